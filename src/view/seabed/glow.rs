//! Lights that never move: glowing life, vents and lamps. They are baked into whatever is near, and cost nothing to draw.

use std::collections::HashMap;

use glam::{IVec2, Vec3, Vec3Swizzles};

use crate::game::level::Level;
use crate::view::sculpt::to_byte;

/// No glow reaches further, in metres.
const MAX_REACH: f32 = 8.0;
/// The most light that a vertex can hold. `water.glsl` has this too.
const BRIGHTEST: f32 = 3.0;
/// The light of a vent that smokes, and of one that lifts.
const EMBER: Vec3 = Vec3::new(3.0, 0.75, 0.12);
const SPRING: Vec3 = Vec3::new(0.15, 0.75, 0.9);

/// One such light.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    /// Where it is.
    pub at: Vec3,
    /// How far it lights things, in metres.
    pub reach: f32,
    /// Linear.
    pub color: Vec3,
    /// The radius of the water that it is seen to light, in metres.
    pub halo: f32,
}

/// Glows by their square of the map.
pub struct Glows(HashMap<IVec2, Vec<Glow>>);

impl Glows {
    pub fn new(glows: &[Glow]) -> Self {
        let mut squares = HashMap::<_, Vec<_>>::new();
        glows.iter().for_each(|&glow| squares.entry(square(glow.at)).or_default().push(glow));
        Self(squares)
    }

    /// Their light on a surface, as a vertex holds it.
    pub fn on(&self, point: Vec3, normal: Vec3) -> [u8; 4] {
        let around = (0..9).filter_map(|index| self.0.get(&(square(point) + IVec2::new(index % 3, index / 3) - 1)));
        let light = around.flatten().map(|glow| {
            let fading = (1.0 - point.distance(glow.at) / glow.reach.min(MAX_REACH)).max(0.0);
            let facing = (glow.at - point).normalize_or_zero().dot(normal) * 0.45 + 0.55;
            glow.color * fading * fading * facing
        });
        let light = light.sum::<Vec3>();
        // Many together keep their hue.
        (light / (BRIGHTEST + light.max_element())).powf(0.5).extend(0.0).to_array().map(to_byte)
    }
}

/// The light at the mouth of each vent.
pub fn vents(level: &Level) -> impl Iterator<Item = Glow> + '_ {
    level.plan.vents.iter().map(|vent| Glow {
        at: level.mouth_of(vent) + Vec3::Y * 0.7,
        reach: MAX_REACH,
        color: if vent.throw > 0.0 { SPRING } else { EMBER } * 2.0,
        halo: 1.6 + vent.radius * 0.6,
    })
}

fn square(point: Vec3) -> IVec2 {
    (point.xz() / MAX_REACH).floor().as_ivec2()
}
