//! Where an area blow is about to land: a ring on the ground, and a second that grows to meet it.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::game::machines::Stance;
use crate::view::moment::Moment;
use crate::view::picture::{Shape, Sprite};
use crate::view::sculpt::round_y;

const SEGMENTS: u8 = 28;
/// The ring follows ground this far above and below its middle, in metres.
const STEP: f32 = 1.5;
const WARNING: Vec3 = Vec3::new(1.3, 0.22, 0.1);

pub struct Omen {
    /// The id of the machine whose swing it is, or the place from which it was lobbed.
    source: Source,
    at: Vec3,
    radius: f32,
    seconds: f32,
    age: f32,
}

enum Source {
    Swing(u32),
    Lobbed(Vec3),
}

impl Omen {
    pub fn new(by: u32, at: Vec3, radius: f32, seconds: f32, lobbed: bool, moment: &Moment) -> Self {
        let from = moment.snapshot.figure(by).map_or(at, |machine| moment.eye_of(machine) + Vec3::Y * 0.6);
        Self { source: if lobbed { Source::Lobbed(from) } else { Source::Swing(by) }, at, radius, seconds, age: 0.0 }
    }

    /// Returns whether the blow is still to come.
    pub fn wait(&mut self, moment: &Moment) -> bool {
        self.age += moment.seconds;
        let is_meant = |id| {
            moment.snapshot.figure(id).is_some_and(|machine| !matches!(machine.stance, Stance::Hurt | Stance::Dead))
        };
        self.age < self.seconds && if let Source::Swing(id) = self.source { is_meant(id) } else { true }
    }

    /// Where a lobbed charge is now.
    pub fn charge(&self) -> Option<Vec3> {
        let (Source::Lobbed(from), share) = (&self.source, self.age / self.seconds) else { return None };
        Some(from.lerp(self.at, share) + Vec3::Y * share * (1.0 - share) * (8.0 + from.distance(self.at) * 0.6))
    }

    /// It ignores cover: every attack is announced.
    pub fn draw(&self, moment: &Moment, sprites: &mut Vec<Sprite>) {
        for (radius, width) in [(self.radius, 0.13), (self.radius * self.age / self.seconds, 0.08)] {
            let point = |step: u8| {
                let level = self.at + round_y(f32::from(step) * TAU / f32::from(SEGMENTS)) * radius;
                moment.level.solids.ground_below(level + Vec3::Y * STEP, 2.0 * STEP).unwrap_or(level) + Vec3::Y * 0.16
            };
            let segments = (0..SEGMENTS)
                .map(|step| Sprite::between(Shape::Streak, point(step), point(step + 1), width, WARNING.extend(0.9)));
            sprites.extend(segments);
        }
        if let Some(charge) = self.charge() {
            sprites.push(Sprite::round(Shape::Glow, charge, 1.1, WARNING.extend(0.5)));
            sprites.push(Sprite::round(Shape::Glow, charge, 0.45, Vec3::new(1.8, 1.4, 0.8).extend(1.0)));
        }
    }
}
