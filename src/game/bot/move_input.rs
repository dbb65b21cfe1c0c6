//! The movement half of a bot's command.

use glam::{Vec2, Vec3};

use crate::engine::geometry::direction;
use crate::game::components::Buttons;

/// Movement in world space. It becomes a stick position only once the aim has decided where the bot faces.
#[derive(Default)]
pub struct MoveInput {
    /// The direction to move in. Its length is the share of full speed.
    pub heading: Vec3,
    /// The direction to look in when there is no enemy.
    pub gaze: Vec3,
    pub buttons: Buttons,
}

impl MoveInput {
    /// The stick position that gives this heading to a diver who faces `yaw`.
    pub fn stick(&self, yaw: f32) -> Vec2 {
        let forward = direction(yaw, 0.0);
        Vec2::new(self.heading.dot(forward.cross(Vec3::Y)), self.heading.dot(forward))
    }
}
