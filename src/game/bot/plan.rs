//! [`Plan`]: what a bot means to do now, for its legs and its hands.

use glam::Vec3;

use crate::game::components::Buttons;
use crate::game::state::SchoolShape;

/// A bot that lies in wait holds its fire until a rival is within this many metres.
pub const AMBUSH_RANGE: f32 = 24.0;

/// What the navigator is to do.
#[derive(Clone, Copy)]
pub enum MoveGoal {
    /// Run to a place.
    Reach(Vec3),
    /// Go to a place and stay there, slowing to a creep wherever running would scare fish.
    Sneak(Vec3),
    /// Go to a place and stay there.
    StandAt(Vec3),
    /// Come near enough to hit something that stands still.
    Approach(Vec3),
    /// Strafe round an enemy, between two distances in metres.
    Circle(Vec3, (f32, f32)),
    /// Slip into a school and drift with it.
    Hide(SchoolShape),
    /// Look for something to shoot.
    Roam,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub goal: MoveGoal,
    /// A point to keep an eye on while there is no enemy to aim at.
    pub watch: Option<Vec3>,
    /// A button to press once the bot has turned to a point. It comes before aiming at an enemy.
    pub action: Option<(Buttons, Vec3)>,
    pub boosts: bool,
    /// Whether the bot keeps to a creep, wherever it is going.
    pub creeps: bool,
    /// Whether the bot readies its heaviest shot, and holds it until a rival is near.
    pub lies_in_wait: bool,
}

impl From<MoveGoal> for Plan {
    fn from(goal: MoveGoal) -> Self {
        Self { goal, watch: None, action: None, boosts: false, creeps: false, lies_in_wait: false }
    }
}

/// What a mode asks of a bot. The utility AI weighs it against fighting, healing and rearming.
#[derive(Clone, Copy)]
pub struct Objective {
    pub plan: Plan,
    pub priority: Priority,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// After a fight, and after supplies that are needed.
    Routine,
    /// Before a fight in the open, but after supplies that are badly needed.
    Pressing,
    /// Before anything else.
    Urgent,
}

impl Priority {
    pub fn of(self, plan: impl Into<Plan>) -> Objective {
        Objective { plan: plan.into(), priority: self }
    }
}
