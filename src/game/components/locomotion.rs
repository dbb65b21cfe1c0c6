//! How machines and sharks get about: their speeds, and the paths that they are following.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::nav::{LeapArc, PathFollower, SwimPath};

/// The `Walker` component: the machine moves along the ground.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Walker {
    /// Top speed, in m/s.
    pub speed: f32,
    /// In m/s².
    pub acceleration: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// The distance that the machine prefers to keep from its target, in metres.
    pub keep_distance: f32,
    /// The radius of the hole that the moving machine opens in a school, in metres.
    pub scare: f32,
}

impl FromRon for Walker {
    const LIMITS: &'static [FieldLimit] = &[
        ("speed", 0.0..=20.0),
        ("acceleration", 1.0..=200.0),
        ("turn_rate", 1.0..=3_600.0),
        ("keep_distance", 0.0..=100.0),
        ("scare", 0.0..=10.0),
    ];
}

/// The `Swimmer` component: the body floats, and moves to its intent's goal at any height.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Swimmer {
    /// Top speed, in m/s.
    pub speed: f32,
    /// In m/s².
    pub acceleration: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// Cruising height above the sand, in metres. The swimmer comes lower only on the last stretch to a low goal.
    pub altitude: f32,
    /// The radius of the hole that the moving swimmer opens in a school, in metres.
    #[nserde(default)]
    pub scare: f32,
    /// Whether the swimmer moves only where its nose points, as a fish does, and so must turn in an arc.
    #[nserde(default)]
    pub nose_first: bool,
    /// The distance that a machine prefers to keep from its target, in metres.
    #[nserde(default)]
    pub keep_distance: f32,
}

impl FromRon for Swimmer {
    const LIMITS: &'static [FieldLimit] = &[
        ("speed", 0.0..=20.0),
        ("acceleration", 1.0..=200.0),
        ("turn_rate", 1.0..=3_600.0),
        ("altitude", 0.0..=40.0),
        ("keep_distance", 0.0..=100.0),
        ("scare", 0.0..=10.0),
    ];
}

/// The path-following state of one walker or swimmer.
#[derive(Clone, Debug, Default)]
pub struct Locomotion {
    pub follower: PathFollower,
    pub swim_plan: SwimPlan,
    /// The current goal, once the body is as near to it as it can get.
    pub reached_goal: Option<Vec3>,
    /// The velocity along the path, before collision avoidance.
    pub desired_velocity: Vec3,
    /// The velocity after collision avoidance.
    pub safe_velocity: Vec3,
    /// The leap on its route that a walker is in the middle of.
    pub active_leap: Option<LeapArc>,
    /// Whether a walker is falling or leaping, and so cannot steer.
    pub is_airborne: bool,
}

impl Locomotion {
    pub fn has_reached(&self, goal: Vec3) -> bool {
        self.reached_goal == Some(goal)
    }

    /// The remaining corners of the path, nearest first.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.follower.route().corners().iter().copied().chain(self.swim_plan.path.corners())
    }

    /// Drops the current path. A leap that has begun continues.
    pub fn stop(&mut self) {
        self.follower.clear_route();
        (self.swim_plan, self.reached_goal) = Default::default();
    }
}

/// A swimmer's path round the rock between it and its goal, and when to plan again.
#[derive(Clone, Debug, Default)]
pub struct SwimPlan {
    pub path: SwimPath,
    /// The goal that `path` was planned for.
    pub goal: Vec3,
    pub replan_in_seconds: f32,
    /// Where the swimmer last made progress, and how many plans for this goal have started there.
    pub stall: (Vec3, u8),
}
