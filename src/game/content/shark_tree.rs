//! The shark's behaviour tree, which acts on the chosen [`Drive`].

use crate::engine::ai::{Abort, Behaviour, BehaviourTree};
use crate::game::components::Drive;

pub type SharkTree = BehaviourTree<SharkAction, SharkCheck>;

#[derive(Clone, Copy, Debug)]
pub enum SharkCheck {
    Wants(Drive),
    /// A diver or a machine is at the lure that the shark smells, or in the open near one that prowls.
    HasPrey,
    /// The shark attacks away from lures, and smells none.
    Prowls,
}

#[derive(Clone, Copy, Debug)]
pub enum SharkAction {
    Flee,
    CircleLure,
    SwimThroughLure,
    /// Closes to lunging range, and turns to face the prey.
    Stalk,
    /// Opens its jaws to telegraph a lunge at where the prey is now.
    WindUp,
    Lunge,
    /// Swims into the nearest school.
    ChaseSchool,
    /// Eats a mouthful of fish, which lowers hunger.
    BiteSchool,
    Rest,
    Roam,
}

pub fn build_tree() -> SharkTree {
    let act = Behaviour::action;
    let driven = |drive, behaviour: Behaviour<_, _>| behaviour.when(SharkCheck::Wants(drive), Abort::Both);
    let attack =
        Behaviour::sequence([act(SharkAction::Stalk).timeout(12.0), act(SharkAction::WindUp), act(SharkAction::Lunge)]);
    let patrol_lure = Behaviour::sequence([
        act(SharkAction::CircleLure).timeout(1.5).always_succeed(),
        act(SharkAction::SwimThroughLure).timeout(5.0),
    ]);
    let raid = Behaviour::selector([
        attack.cooldown(2.5).when(SharkCheck::HasPrey, Abort::LowerPriority),
        act(SharkAction::Roam).timeout(3.0).always_succeed().when(SharkCheck::Prowls, Abort::Both),
        patrol_lure.always_succeed(),
    ]);
    let hunt = Behaviour::sequence([
        act(SharkAction::ChaseSchool).timeout(25.0),
        act(SharkAction::BiteSchool),
        act(SharkAction::Roam).timeout(2.0),
    ]);
    BehaviourTree::from(Behaviour::selector([
        driven(Drive::Flee, act(SharkAction::Flee)),
        driven(Drive::Raid, raid),
        driven(Drive::Hunt, hunt.always_succeed()),
        driven(Drive::Rest, act(SharkAction::Rest).timeout(20.0)),
        act(SharkAction::Roam).timeout(20.0),
    ]))
}
