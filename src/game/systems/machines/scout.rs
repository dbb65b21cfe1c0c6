//! The scout's actions: sweeping its lamp, shadowing a diver and calling its squad.

use glam::Vec3;

use super::agent::{ActionResult, MachineAgent};
use crate::engine::ai::NodeStatus;
use crate::engine::geometry::{direction, horizontal, yaw_of};
use crate::game::components::WorldAction;
use crate::game::TICK_SECONDS;

/// How far below the horizon a sweeping lamp points, in radians.
const LAMP_PITCH_DOWN: f32 = 0.4;
/// How fast a sweep goes, in radians a second.
const SWEEP_RATE: f32 = 1.2;

impl MachineAgent<'_> {
    pub fn sweep(&mut self, elapsed: f32) -> ActionResult {
        let swing = self.capabilities.scout?.sweep.to_radians() * libm::sinf(elapsed * SWEEP_RATE);
        let yaw = match self.intent.goal {
            Some(goal) => yaw_of(goal - self.body.position) + swing,
            None => self.body.yaw + self.side_bias.signum() * SWEEP_RATE * TICK_SECONDS,
        };
        self.intent.look_at = Some(self.body.eye(self.frame) + direction(yaw, -LAMP_PITCH_DOWN));
        Some(NodeStatus::Running)
    }

    pub fn shadow(&mut self) -> ActionResult {
        let target = self.face_target()?;
        let bearing = yaw_of(horizontal(self.body.position - target.ground).normalize_or(Vec3::X))
            + self.side_bias.signum() * 0.3;
        self.go_to(target.ground + direction(bearing, 0.0) * self.preferred_distance(), 0.6);
        Some(NodeStatus::Running)
    }

    pub fn call(&mut self, is_first_tick: bool) -> ActionResult {
        let (target, range) = (self.target()?, self.capabilities.scout?.call_reach);
        self.squad.report.adopt_if_newer(&self.blackboard.known_diver);
        if is_first_tick {
            self.intent.world_action = Some(WorldAction::Call { at: target.ground, range });
        }
        Some(NodeStatus::Running)
    }
}
