//! The scout: its lamp, and its call.

use glam::Vec3;
use nanoserde::DeRon;

use super::brain::{Machine, Outcome};
use super::Deed;
use crate::engine::ai::Status;
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{direction, level, yaw_of};
use crate::game::TICK_SECONDS;

/// How far below the horizon a sweeping lamp points, in radians.
const LAMP_DIP: f32 = 0.4;
/// The pace of a sweep, in radians a second.
const SWEEP_RATE: f32 = 1.2;

/// The `Scout` component: it looks where its lamp points, and tells its squad what it sees.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Scout {
    /// How many degrees the lamp swings to each side of its way.
    pub sweep: f32,
    /// How far from a diver it circles, in metres.
    pub keep_distance: f32,
    /// Its squad hears it anywhere. Other machines do within this many metres, and come to search.
    pub call_reach: f32,
}

impl Record for Scout {
    const LIMITS: &'static [Limit] =
        &[("sweep", 0.0..=180.0), ("keep_distance", 1.0..=100.0), ("call_reach", 0.0..=200.0)];
}

impl Machine<'_> {
    pub fn sweep(&mut self, elapsed: f32) -> Outcome {
        let swing = self.kit.scout?.sweep.to_radians() * libm::sinf(elapsed * SWEEP_RATE);
        let yaw = match self.intent.goal {
            Some(goal) => yaw_of(goal - self.body.position) + swing,
            None => self.body.yaw + self.bent.signum() * SWEEP_RATE * TICK_SECONDS,
        };
        self.intent.look_at = Some(self.body.eye(self.frame) + direction(yaw, -LAMP_DIP));
        Some(Status::Running)
    }

    pub fn shadow(&mut self) -> Outcome {
        let quarry = self.face_quarry()?;
        let bearing =
            yaw_of(level(self.body.position - quarry.footing).normalize_or(Vec3::X)) + self.bent.signum() * 0.3;
        self.go_to(quarry.footing + direction(bearing, 0.0) * self.kept_distance(), 0.6);
        Some(Status::Running)
    }

    pub fn call(&mut self, is_first_turn: bool) -> Outcome {
        let (quarry, reach) = (self.quarry()?, self.kit.scout?.call_reach);
        self.squad.report.hear(&self.board.contact);
        if is_first_turn {
            self.intent.deed = Some(Deed::Call { at: quarry.footing, reach });
        }
        Some(Status::Running)
    }
}
