//! The leaves of the shark's behaviour tree.

use glam::{Vec3, Vec3Swizzles};

use crate::engine::ai::{Agent, NodeStatus};
use crate::engine::geometry::{direction, horizontal, yaw_of};
use crate::engine::random::Random;
use crate::game::components::{Body, Drive, Frame, Intent, JawState, Locomotion, Shark, SharkBlackboard, Stance};
use crate::game::content::{SharkAction, SharkCheck};
use crate::game::level::Level;
use crate::game::state::{Cover, SchoolShape};

/// The shark circles a lure this many metres out, clear of the bait ball.
const CIRCLE_RADIUS: f32 = 8.0;
/// Metres above the sand or rock at which the shark roams and flees, and at which it rests.
const ROAM_AND_REST_HEIGHTS: (f32, f32) = (6.0, 11.0);
/// The shark winds up once the cosine of the angle between its nose and its prey exceeds this.
const LINED_UP_COSINE: f32 = 0.95;

/// Everything that the shark's behaviour tree may read or write.
pub struct SharkAgent<'a> {
    pub drive: Drive,
    pub blackboard: &'a mut SharkBlackboard,
    pub intent: &'a mut Intent,
    pub locomotion: &'a Locomotion,
    pub shark: &'a Shark,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub random: &'a mut Random,
}

impl Agent for SharkAgent<'_> {
    type Action = SharkAction;
    type Check = SharkCheck;

    fn check(&self, check: SharkCheck) -> bool {
        match check {
            SharkCheck::Wants(drive) => self.drive == drive,
            SharkCheck::HasPrey => self.blackboard.prey.is_some(),
            SharkCheck::Prowls => self.shark.prowl_range > 0.0 && self.blackboard.lure.is_none(),
        }
    }

    fn act(&mut self, action: SharkAction, elapsed: f32) -> NodeStatus {
        let is_first_tick = elapsed == 0.0;
        let status = match action {
            SharkAction::Flee => self.flee(),
            SharkAction::CircleLure => self.circle_lure(),
            SharkAction::SwimThroughLure => self.swim_through_lure(is_first_tick),
            SharkAction::Stalk => self.stalk(),
            SharkAction::WindUp => self.wind_up(elapsed),
            SharkAction::Lunge => self.lunge(elapsed),
            SharkAction::ChaseSchool => self.chase_school(is_first_tick),
            SharkAction::BiteSchool => self.bite_school(elapsed),
            SharkAction::Rest => self.wander(ROAM_AND_REST_HEIGHTS.1, 0.12, is_first_tick),
            SharkAction::Roam => self.wander(ROAM_AND_REST_HEIGHTS.0, 0.3, is_first_tick),
        };
        status.unwrap_or(NodeStatus::Failure)
    }

    fn interrupted(&mut self, _: SharkAction) {
        (self.blackboard.jaws, self.blackboard.is_attacking_diver) = (JawState::Shut, false);
    }

    fn random(&mut self) -> &mut Random {
        self.random
    }
}

impl SharkAgent<'_> {
    /// Steers the shark's centre towards `point`. Succeeds on arrival.
    fn swim_to(&mut self, point: Vec3, speed_fraction: f32) -> Option<NodeStatus> {
        let goal = point - Vec3::Y * self.frame.eye;
        (self.intent.goal, self.intent.speed_fraction) = (Some(goal), speed_fraction);
        Some(NodeStatus::running_until(self.locomotion.has_reached(goal)))
    }

    /// The point `height` metres above the ground at `place`, pulled in from the level's edge and kept below the
    /// surface.
    fn point_above(&self, place: Vec3, height: f32) -> Vec3 {
        let top = self.level.on_top(place.xz().clamp_length_max(self.level.def.reach * 0.85));
        top.with_y((top.y + height).min(self.level.def.surface - 2.0))
    }

    fn wander(&mut self, height: f32, speed_fraction: f32, is_first_tick: bool) -> Option<NodeStatus> {
        if is_first_tick {
            let place = self.level.open_spot_near(Vec3::ZERO, self.level.def.reach, self.random);
            self.blackboard.action_point = self.point_above(place, height);
        }
        self.swim_to(self.blackboard.action_point, speed_fraction)
    }

    fn flee(&mut self) -> Option<NodeStatus> {
        let away = horizontal(self.body.position - self.blackboard.threat_position).normalize_or(Vec3::X);
        self.swim_to(self.point_above(self.body.position + away * 15.0, ROAM_AND_REST_HEIGHTS.0), 1.0);
        Some(NodeStatus::Running)
    }

    fn circle_lure(&mut self) -> Option<NodeStatus> {
        let (_, lure) = self.blackboard.lure?;
        let outward = horizontal(self.body.position - lure);
        let speed_fraction = if outward.length() > CIRCLE_RADIUS * 1.5 { 1.0 } else { 0.45 };
        self.swim_to(
            self.point_above(lure + direction(yaw_of(outward) + 0.7, 0.0) * CIRCLE_RADIUS, 3.0),
            speed_fraction,
        );
        Some(NodeStatus::Running)
    }

    /// Swims through the bait ball at a lure that has no prey, and out on the other side.
    fn swim_through_lure(&mut self, is_first_tick: bool) -> Option<NodeStatus> {
        let (_, lure) = self.blackboard.lure.filter(|_| self.blackboard.prey.is_none())?;
        if is_first_tick {
            self.blackboard.action_point =
                self.point_above(lure + horizontal(lure - self.body.position).normalize_or_zero() * CIRCLE_RADIUS, 1.8);
        }
        self.swim_to(self.blackboard.action_point, 0.75)
    }

    fn stalk(&mut self) -> Option<NodeStatus> {
        let (prey, eye) = (self.blackboard.prey?.chest, self.body.eye(self.frame));
        let (towards, distance) = (prey - eye).normalize_and_length();
        if distance > self.shark.lunge_range || !self.level.solids.is_clear(eye, prey) {
            self.swim_to(prey, if distance > self.shark.lunge_range * 1.6 { 1.0 } else { 0.5 });
            return Some(NodeStatus::Running);
        }
        self.intent.look_at = Some(prey);
        Some(NodeStatus::running_until(towards.dot(self.body.aim()) > LINED_UP_COSINE))
    }

    fn wind_up(&mut self, elapsed: f32) -> Option<NodeStatus> {
        if elapsed == 0.0 {
            let prey = self.blackboard.prey?;
            (self.blackboard.action_point, self.blackboard.is_attacking_diver) = (prey.chest, prey.is_diver);
        }
        (self.intent.look_at, self.intent.stance) = (Some(self.blackboard.action_point), Stance::WindingUp);
        Some(NodeStatus::running_until(elapsed >= self.shark.windup_seconds))
    }

    fn lunge(&mut self, elapsed: f32) -> Option<NodeStatus> {
        let eye = self.body.eye(self.frame);
        if elapsed == 0.0 {
            (self.blackboard.action_point, self.blackboard.jaws) =
                ((self.blackboard.action_point - eye).normalize_or_zero(), JawState::Open);
        }
        self.intent.stance = Stance::Attacking;
        if self.blackboard.jaws == JawState::Open && elapsed < self.shark.lunge_range / self.shark.lunge_speed {
            self.intent.launch_velocity = Some(self.blackboard.action_point * self.shark.lunge_speed);
            self.intent.look_at = Some(eye + self.blackboard.action_point);
            return Some(NodeStatus::Running);
        }
        if self.blackboard.jaws == JawState::Open {
            self.blackboard.jaws = JawState::Snapping;
        }
        (self.blackboard.is_attacking_diver, self.blackboard.prowl_wait_seconds) = (false, self.shark.prowl_seconds);
        Some(NodeStatus::Success)
    }

    fn chase_school(&mut self, is_first_tick: bool) -> Option<NodeStatus> {
        let jaws = self.shark.jaw_position(self.body, self.frame);
        if is_first_tick {
            // Prefer a different school from the last one.
            let cost = |school: &&SchoolShape| {
                school.distance(jaws) + if school.id == self.blackboard.chased_school { 30.0 } else { 0.0 }
            };
            self.blackboard.chased_school = self.cover.schools.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))?.id;
        }
        let school = self.cover.schools.iter().find(|school| school.id == self.blackboard.chased_school)?;
        self.swim_to(school.centre(), if school.distance(jaws) < 10.0 { 1.0 } else { 0.6 });
        Some(NodeStatus::running_until(school.distance(jaws) < 0.0))
    }

    fn bite_school(&mut self, elapsed: f32) -> Option<NodeStatus> {
        if elapsed == 0.0 {
            self.blackboard.jaws = JawState::Snapping;
            self.blackboard.needs.feed();
        }
        self.intent.stance = Stance::Attacking;
        self.swim_to(self.body.eye(self.frame) + horizontal(self.body.aim()) * 5.0, 0.8);
        Some(NodeStatus::running_until(elapsed >= 0.4))
    }
}
