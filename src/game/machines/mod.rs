//! The opposition. Each tick a machine perceives, its tree turns what it knows into one [`Intent`],
//! and the walking, swimming and attacking systems carry that out. `docs/ai.md` describes each kind.

mod attacks;
mod blackboard;
mod blasts;
mod brain;
mod leaves;
mod life;
mod manoeuvres;
mod offence;
mod perception;
mod scout;
mod searching;
mod siege;
mod swimming;
mod traffic;
mod walking;

pub(super) use attacks::attack;
pub use attacks::{Beam, Leap};
pub(super) use blackboard::SquadBoard;
pub use blackboard::{Blackboard, Mood};
pub(super) use blasts::detonate;
pub use blasts::{Charge, Mortar, Slam};
pub(super) use brain::decide;
pub use brain::Brain;
use glam::Vec3;
pub use leaves::{Action, Check, MachineTree};
pub(super) use life::Mind;
pub use life::Phases;
pub(super) use perception::{perceive, Disturbance};
pub use scout::Scout;
pub(super) use siege::{besiege, Sieges};
pub(super) use swimming::swim;
pub use swimming::Swimmer;
pub(super) use traffic::{avoid, plan_paths, steer, Traffic, Walk};
pub(super) use walking::walk;
pub use walking::Walker;

use super::body::Body;
use super::health::Health;
use super::weapons::History;
use super::Game;
use crate::engine::ai::SquadId;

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
    /// Leaping, firing, swinging or biting.
    Attacking,
    /// Drawing a school into its intake.
    Sucking,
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
    pub deed: Option<Deed>,
}

/// What a machine does to the world, besides moving.
#[derive(Clone, Copy, Debug)]
pub(super) enum Deed {
    Fire,
    Slam {
        at: Vec3,
    },
    Lob {
        at: Vec3,
    },
    /// Draws on the school with this id.
    Suck {
        school: u32,
    },
    /// Gives a place away to machines within `reach` metres.
    Call {
        at: Vec3,
        reach: f32,
    },
}

/// Adds machines of one kind to a squad, with their health multiplied by `toughness`. They appear at the end of the tick.
pub(super) fn enlist(game: &mut Game, blueprint: &str, bodies: &[Body], squad: SquadId, toughness: f32) -> Option<()> {
    let blueprint = game.content.blueprints.named(blueprint)?;
    let (tree, usual) = (game.content.trees.get(&blueprint.get::<Brain>()?.tree)?, blueprint.get::<Health>()?);
    let health = Health { points: usual.points * toughness, ..*usual };
    let recruit = |body: &Body| {
        game.squads.join(squad);
        let board = Blackboard { squad, ..Blackboard::default() };
        (*body, History::of(body), health, board, Mind::new(tree), Intent::default(), Walk::default())
    };
    game.changes.spawn_batch(blueprint, bodies.iter().map(recruit));
    Some(())
}
