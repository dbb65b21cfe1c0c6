//! Telegraphs, which warn where an area attack will land: a ring on the ground, and a second ring that grows to meet
//! the first.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::game::components::Stance;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::draw::mesh_builder::direction_around_y;
use crate::view::frame::view_frame::ViewFrame;

const SEGMENTS: u8 = 28;
/// The ring follows ground that lies this far above or below its centre, in metres.
const GROUND_SEARCH: f32 = 1.5;
/// A charge that no machine has lobbed falls from this height, in metres.
const FALL_HEIGHT: f32 = 14.0;
const WARNING_COLOR: Vec3 = Vec3::new(1.3, 0.22, 0.1);

pub struct Telegraph {
    /// The id of the machine that swings, or the point from which the projectile was lobbed.
    source: TelegraphSource,
    at: Vec3,
    radius: f32,
    seconds: f32,
    age: f32,
}

enum TelegraphSource {
    Melee(u32),
    Lobbed(Vec3),
}

impl Telegraph {
    pub fn new(by: u32, at: Vec3, radius: f32, seconds: f32, lobbed: bool, frame: &ViewFrame) -> Self {
        let from = frame
            .snapshot
            .entity(by)
            .map_or(at + Vec3::Y * FALL_HEIGHT, |machine| frame.eye_position(machine) + Vec3::Y * 0.6);
        Self {
            source: if lobbed { TelegraphSource::Lobbed(from) } else { TelegraphSource::Melee(by) },
            at,
            radius,
            seconds,
            age: 0.0,
        }
    }

    /// Ages the telegraph. Returns false once the attack has landed, or its machine has been staggered or killed in
    /// mid-swing.
    pub fn update(&mut self, frame: &ViewFrame) -> bool {
        self.age += frame.seconds;
        let is_attacking = |id| {
            frame.snapshot.entity(id).is_some_and(|machine| !matches!(machine.stance, Stance::Hurt | Stance::Dead))
        };
        self.age < self.seconds && if let TelegraphSource::Melee(id) = self.source { is_attacking(id) } else { true }
    }

    /// The current position of a lobbed projectile. `None` for a melee attack.
    pub fn projectile_position(&self) -> Option<Vec3> {
        let (TelegraphSource::Lobbed(from), progress) = (&self.source, self.age / self.seconds) else { return None };
        Some(
            from.lerp(self.at, progress) + Vec3::Y * progress * (1.0 - progress) * (8.0 + from.distance(self.at) * 0.6),
        )
    }

    /// Adds the rings and any projectile. They ignore cover, because every attack is telegraphed.
    pub fn draw(&self, frame: &ViewFrame, sprites: &mut Vec<Sprite>) {
        for (radius, width) in [(self.radius, 0.13), (self.radius * self.age / self.seconds, 0.08)] {
            let point = |step: u8| {
                let level = self.at + direction_around_y(f32::from(step) * TAU / f32::from(SEGMENTS)) * radius;
                frame.level.solids.ground_below(level + Vec3::Y * GROUND_SEARCH, 2.0 * GROUND_SEARCH).unwrap_or(level)
                    + Vec3::Y * 0.16
            };
            let segments = (0..SEGMENTS).map(|step| {
                Sprite::between(SpriteShape::Streak, point(step), point(step + 1), width, WARNING_COLOR.extend(0.9))
            });
            sprites.extend(segments);
        }
        if let Some(projectile) = self.projectile_position() {
            sprites.push(Sprite::round(SpriteShape::Glow, projectile, 1.1, WARNING_COLOR.extend(0.5)));
            sprites.push(Sprite::round(SpriteShape::Glow, projectile, 0.45, Vec3::new(1.8, 1.4, 0.8).extend(1.0)));
        }
    }
}
