//! Static point lights: glowing life, vents and lamps. Their light is baked into nearby vertices, so it costs nothing
//! in a frame.

use glam::Vec3;

use super::influence_grid::InfluenceGrid;
use crate::game::level::Level;
use crate::view::draw::mesh_builder::to_byte;

/// The greatest range of a static light, in metres.
const MAX_RANGE: f32 = 8.0;
/// The most baked light that a vertex can hold. `water.glsl` repeats this number.
const MAX_INTENSITY: f32 = 3.0;
/// The light of a vent that smokes. `SPRING_COLOR` is that of a vent that launches divers.
const CHIMNEY_COLOR: Vec3 = Vec3::new(3.0, 0.75, 0.12);
const SPRING_COLOR: Vec3 = Vec3::new(0.15, 0.75, 0.9);

/// A point light that never moves.
#[derive(Clone, Copy, Debug)]
pub struct StaticLight {
    pub position: Vec3,
    /// The distance at which the light falls to zero, in metres.
    pub range: f32,
    /// The colour and intensity, in linear light.
    pub color: Vec3,
    /// The radius of the halo sprite around the light, in metres.
    pub halo_radius: f32,
}

/// Static lights, by where they reach.
pub struct LightGrid(InfluenceGrid<StaticLight>);

impl LightGrid {
    pub fn new(lights: &[StaticLight]) -> Self {
        Self(InfluenceGrid::new(lights, |light| (light.position, light.range.min(MAX_RANGE))))
    }

    /// The summed light on a surface at `point`, encoded as a vertex attribute.
    pub fn light_at(&self, point: Vec3, normal: Vec3) -> [u8; 4] {
        let mut light = Vec3::ZERO;
        for source in self.0.near(point) {
            let (offset, range) = (source.position - point, source.range.min(MAX_RANGE));
            if offset.length_squared() < range * range {
                let distance = offset.length_squared().sqrt().max(1e-4);
                let (falloff, facing) = (1.0 - distance / range, offset.dot(normal) / distance * 0.45 + 0.55);
                light += source.color * (falloff * falloff * facing);
            }
        }
        // Tone-maps by the brightest channel, so that many lights together keep their hue.
        (light / (MAX_INTENSITY + light.max_element())).map(f32::sqrt).extend(0.0).to_array().map(to_byte)
    }
}

/// A light at the mouth of each vent.
pub fn vent_lights(level: &Level) -> impl Iterator<Item = StaticLight> + '_ {
    level.def.vents.iter().map(|vent| StaticLight {
        position: level.vent_mouth(vent) + Vec3::Y * 0.7,
        range: MAX_RANGE,
        color: if vent.throw > 0.0 { SPRING_COLOR } else { CHIMNEY_COLOR } * 2.0,
        halo_radius: 1.6 + vent.radius * 0.6,
    })
}
