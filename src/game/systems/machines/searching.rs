//! The actions of a machine that has no target: patrolling, searching round a clue and following a lure.

use glam::Vec3;

use super::agent::{ActionResult, MachineAgent};
use crate::engine::ai::NodeStatus;
use crate::engine::geometry::{direction, horizontal};
use crate::game::TICK_SECONDS;

const LOOK_AROUND_SECONDS: f32 = 1.6;
/// How fast `LookAround` turns, in radians a second.
const LOOK_AROUND_RATE: f32 = 2.2;
/// How far from a clue `Prowl` wanders, in metres.
const PROWL_RADIUS: f32 = 9.0;
/// A machine's front stops this many metres short of a lure, which leaves room for other machines.
const LURE_DISTANCE: f32 = 2.0;

impl MachineAgent<'_> {
    pub fn patrol(&mut self, is_first_tick: bool) -> ActionResult {
        self.wander(Vec3::ZERO, self.level.def.reach, 0.4, is_first_tick)
    }

    pub fn look_around(&mut self, elapsed: f32) -> ActionResult {
        let side = if elapsed < LOOK_AROUND_SECONDS / 3.0 { self.side_bias } else { -self.side_bias }.signum();
        let yaw = self.body.yaw + side * LOOK_AROUND_RATE * TICK_SECONDS;
        self.intent.look_at = Some(self.body.eye(self.frame) + direction(yaw, 0.0));
        Some(NodeStatus::running_until(elapsed >= LOOK_AROUND_SECONDS))
    }

    pub fn take_clue(&mut self) -> ActionResult {
        self.blackboard.clue_is_new = false;
        Some(NodeStatus::Success)
    }

    pub fn investigate(&mut self) -> ActionResult {
        Some(self.go_to(self.blackboard.clue?, 0.7))
    }

    pub fn prowl(&mut self, is_first_tick: bool) -> ActionResult {
        self.wander(self.blackboard.clue?, PROWL_RADIUS, 0.5, is_first_tick)
    }

    pub fn follow_lure(&mut self) -> ActionResult {
        let lure = self.blackboard.lure.recall()?;
        self.intent.look_at = Some(lure.with_y(self.body.eye(self.frame).y));
        if horizontal(lure - self.body.position).length() > LURE_DISTANCE + self.frame.radius {
            self.go_to(lure, 0.6);
        }
        Some(NodeStatus::Running)
    }

    fn wander(&mut self, centre: Vec3, radius: f32, speed_fraction: f32, is_first_tick: bool) -> ActionResult {
        if is_first_tick {
            self.blackboard.action_point = self.level.open_spot_near(centre, radius, self.random);
        }
        Some(self.go_to(self.blackboard.action_point, speed_fraction))
    }
}
