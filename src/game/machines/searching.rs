//! The actions of a machine that has no quarry.

use glam::Vec3;

use super::brain::{Machine, Outcome};
use crate::engine::ai::Status;
use crate::engine::geometry::{direction, level};
use crate::game::TICK_SECONDS;

const LOOK_AROUND_SECONDS: f32 = 1.6;
/// In radians a second.
const LOOK_AROUND_RATE: f32 = 2.2;
/// How far from a clue it casts about, in metres.
const PROWL_REACH: f32 = 9.0;
/// Its front stops this many metres short of a lure, which leaves room round it for others.
const LURE_DISTANCE: f32 = 2.0;

impl Machine<'_> {
    /// Heads for a place on the ground, or for a swimmer the water above it, at a share of its top speed.
    pub fn go_to(&mut self, place: Vec3, pace: f32) -> Status {
        let goal = match self.kit.swimmer {
            Some(swimmer) => swimmer.station_over(place + Vec3::Y * swimmer.altitude, self.level),
            None => place,
        };
        (self.intent.goal, self.intent.pace) = (Some(goal), pace);
        Status::until(self.walk.has_reached(goal))
    }

    pub fn patrol(&mut self, is_first_turn: bool) -> Outcome {
        self.wander(Vec3::ZERO, self.level.plan.reach, 0.4, is_first_turn)
    }

    pub fn look_around(&mut self, elapsed: f32) -> Outcome {
        let side = if elapsed < LOOK_AROUND_SECONDS / 3.0 { self.bent } else { -self.bent }.signum();
        let yaw = self.body.yaw + side * LOOK_AROUND_RATE * TICK_SECONDS;
        self.intent.look_at = Some(self.body.eye(self.frame) + direction(yaw, 0.0));
        Some(Status::until(elapsed >= LOOK_AROUND_SECONDS))
    }

    pub fn take_clue(&mut self) -> Outcome {
        self.board.clue_is_new = false;
        Some(Status::Success)
    }

    pub fn investigate(&mut self) -> Outcome {
        Some(self.go_to(self.board.clue?, 0.7))
    }

    pub fn prowl(&mut self, is_first_turn: bool) -> Outcome {
        self.wander(self.board.clue?, PROWL_REACH, 0.5, is_first_turn)
    }

    pub fn give_up(&mut self) -> Outcome {
        (self.board.clue, self.board.clue_is_new) = (None, false);
        Some(Status::Success)
    }

    pub fn follow_lure(&mut self) -> Outcome {
        let lure = self.board.lure.recall()?;
        self.intent.look_at = Some(lure.with_y(self.body.eye(self.frame).y));
        if level(lure - self.body.position).length() > LURE_DISTANCE + self.frame.radius {
            self.go_to(lure, 0.6);
        }
        Some(Status::Running)
    }

    fn wander(&mut self, middle: Vec3, radius: f32, pace: f32, is_first_turn: bool) -> Outcome {
        if is_first_turn {
            self.board.spot = self.level.open_spot_near(middle, radius, self.random);
        }
        Some(self.go_to(self.board.spot, pace))
    }
}
