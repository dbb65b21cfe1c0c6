//! The machines: the game's enemy AI.
//!
//! Each tick a machine perceives, its behaviour tree turns what it knows into one [`Intent`], and the movement and
//! attack systems carry that out. `docs/ai.md` describes each kind of machine.

mod attack_actions;
mod attack_slots;
mod attacks;
mod blackboard;
mod blasts;
mod brain;
mod leaves;
mod lifecycle;
mod locomotion;
mod perception;
mod positioning;
mod scout;
mod searching;
mod swimming;
mod walking;

pub(super) use attack_slots::{assign_attack_slots, AttackCoordinator};
pub(super) use attacks::attack;
pub use attacks::{Beam, Leap};
pub(super) use blackboard::SquadBlackboard;
pub use blackboard::{Blackboard, Mood};
pub(super) use blasts::detonate;
pub use blasts::{Charge, Mortar, Slam};
pub(super) use brain::decide;
pub use brain::Brain;
use glam::Vec3;
pub use leaves::{MachineAction, MachineCheck, MachineTree};
pub(super) use lifecycle::AiState;
pub use lifecycle::Phases;
pub(super) use locomotion::{avoid_collisions, plan_paths, steer, Locomotion, SharedNavigation};
pub(super) use perception::{perceive, Stimulus};
pub use scout::Scout;
pub(super) use swimming::move_swimmers;
pub use swimming::Swimmer;
pub(super) use walking::move_walkers;
pub use walking::Walker;

use super::body::Body;
use super::health::Health;
use super::weapons::LagCompensation;
use super::Game;
use crate::engine::ai::SquadId;

/// The animation state that clients are told for an entity. Walking is not a stance, since it shows in the motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    /// Standing or walking.
    #[default]
    Ready,
    /// Telegraphing an attack, and still turning to follow the target.
    WindingUp,
    /// About to attack, with the aim locked.
    Locked,
    /// Leaping, firing, swinging or biting.
    Attacking,
    /// Sucking a school into an intake.
    Sucking,
    /// Staggered by a hard hit.
    Hurt,
    /// A wreck or a corpse.
    Dead,
}

/// The output of a machine's or shark's AI for one tick, which the movement and attack systems carry out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// Where to walk or swim to.
    pub goal: Option<Vec3>,
    /// How fast to move, as a fraction of top speed.
    pub speed_fraction: f32,
    /// The point to face. With `None`, the body faces the way that it moves.
    pub look_at: Option<Vec3>,
    pub stance: Stance,
    /// A velocity to take at once, for a leap or a lunge.
    pub launch_velocity: Option<Vec3>,
    pub world_action: Option<WorldAction>,
}

/// Something that a machine does to the world in one tick, other than moving.
#[derive(Clone, Copy, Debug)]
pub(super) enum WorldAction {
    Fire,
    Slam {
        at: Vec3,
    },
    Lob {
        at: Vec3,
    },
    /// Sucks at the school with this id.
    Suck {
        school: u32,
    },
    /// Reveals the place `at` to machines within `range` metres.
    Call {
        at: Vec3,
        range: f32,
    },
}

/// Spawns machines of one blueprint into a squad, with their health scaled. They appear at the end of the tick.
pub(super) fn spawn_machines(
    game: &mut Game,
    blueprint: &str,
    bodies: &[Body],
    squad: SquadId,
    health_multiplier: f32,
) -> Option<()> {
    let blueprint = game.content.blueprints.named(blueprint)?;
    let (tree, base_health) = (game.content.trees.get(&blueprint.get::<Brain>()?.tree)?, blueprint.get::<Health>()?);
    let health = Health { points: base_health.points * health_multiplier, ..*base_health };
    let components = |body: &Body| {
        game.squads.join(squad);
        let blackboard = Blackboard { squad, ..Blackboard::default() };
        (
            *body,
            LagCompensation::new(body),
            health,
            blackboard,
            AiState::new(tree),
            Intent::default(),
            Locomotion::default(),
        )
    };
    game.changes.spawn_batch(blueprint, bodies.iter().map(components));
    Some(())
}
