//! The opposition. Each tick a machine perceives, its tree turns what it knows into one [`Intent`],
//! and the walking and attacking systems carry that out.

mod attacks;
mod blackboard;
mod brain;
mod perception;
mod swimming;
mod traffic;
mod walking;

pub(super) use attacks::attack;
pub use attacks::{Beam, Leap};
pub use blackboard::{Blackboard, Mood};
pub(super) use brain::decide;
pub use brain::{Action, Brain, Check, MachineTree};
use glam::Vec3;
pub(super) use perception::{perceive, Disturbance};
pub(super) use swimming::swim;
pub use swimming::Swimmer;
pub(super) use traffic::{avoid, plan_paths, steer, Traffic, Walk};
pub(super) use walking::walk;
pub use walking::Walker;

use super::body::Body;
use super::weapons::History;
use crate::engine::ai::Progress;

/// What a body is doing, as far as an onlooker can tell. Whether it walks shows in its motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    /// Standing or walking.
    #[default]
    Ready,
    /// Announcing an attack, and still turning to follow its target.
    WindingUp,
    /// About to attack, along a line that no longer moves.
    Locked,
    /// Leaping or firing.
    Attacking,
    /// Reeling from a blow.
    Hurt,
    /// A wreck or a corpse.
    Dead,
}

/// What a machine wants of its body in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// Where to walk.
    pub goal: Option<Vec3>,
    /// A share of its top speed.
    pub pace: f32,
    /// What to face, if not the way ahead.
    pub look_at: Option<Vec3>,
    pub stance: Stance,
    /// The velocity to leave the ground with.
    pub launch: Option<Vec3>,
    pub fire: bool,
}

/// The components that a machine needs besides its blueprint's.
pub(super) fn arrival(body: Body) -> (Body, History, Blackboard, Progress, Intent, Walk) {
    (body, History::of(&body), Blackboard::default(), Progress::default(), Intent::default(), Walk::default())
}
