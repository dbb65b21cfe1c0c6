//! Hostility: who can hurt whom. The server asks about its entities, and clients and bots about a snapshot. Both come
//! down to [`are_rivals`].

use super::hitscan::HitTarget;
use crate::engine::ecs::{Handle, OrderedQuery, World};
use crate::game::components::{DiverState, Mood, PlayerId};
use crate::game::content::Content;
use crate::game::messages::{EntityState, Snapshot};
use crate::game::state::{EntitySets, MatchPhase, MatchState};

/// Whether the divers with these entity ids are on opposing sides now. An `attacker` of `None` is a viewer with no body.
pub fn are_rivals(match_state: &MatchState, attacker: Option<u32>, diver: u32) -> bool {
    match_state.properties().is_versus() && match_state.phase == MatchPhase::Playing && attacker != Some(diver)
}

/// Whether two players are on one side for the whole match, and so always know where each other is.
pub fn are_mates(match_state: &MatchState, player: PlayerId, other: PlayerId) -> bool {
    player == other || match_state.properties().is_cooperative()
}

/// The rivals of `diver` who have no spawn shield at `tick`, in order of age.
pub(in crate::game) fn enemy_divers<'a>(
    world: &'a World,
    sets: &'a EntitySets,
    match_state: &'a MatchState,
    diver: Handle,
    tick: u32,
) -> impl Iterator<Item = &'a Handle> + Clone {
    sets.divers.members().iter().filter(move |&&other| {
        are_rivals(match_state, Some(diver.id()), other.id())
            && world.get::<DiverState>(other).is_some_and(|state| !state.is_shielded(tick))
    })
}

/// The entities that a diver's shots can hit at `tick`. It is [`Snapshot::is_target`], as the server asks it.
pub(in crate::game) fn shootable_by<'a>(
    world: &'a World,
    sets: &'a EntitySets,
    match_state: &'a MatchState,
    shooter: Handle,
    tick: u32,
) -> impl Iterator<Item = &'a Handle> {
    let others = [&sets.machines, &sets.crates, &sets.sharks].into_iter().flat_map(OrderedQuery::members);
    enemy_divers(world, sets, match_state, shooter, tick).chain(others)
}

impl Snapshot {
    /// Whether shots from the body whose id is `viewer` can hit `entity` now: a machine, a crate, a rival or an animal.
    pub fn is_target(&self, entity: &EntityState, viewer: Option<u32>) -> bool {
        let is_rival = are_rivals(&self.match_state, viewer, entity.id) && !entity.shielded;
        entity.health > 0.0 && (entity.player.is_none() || is_rival)
    }

    /// Whether `entity` is a target that is worth aiming at. An animal is one only while it goes for a diver.
    pub fn is_enemy(&self, entity: &EntityState, viewer: Option<u32>) -> bool {
        self.is_target(entity, viewer) && (!entity.neutral || entity.mood == Mood::Hunting)
    }

    /// The hitboxes that shots from the body whose id is `viewer` can hit.
    pub fn targets<'a>(&'a self, viewer: Option<u32>, content: &'a Content) -> impl Iterator<Item = HitTarget<'a>> {
        let targets = self.entities.iter().filter(move |entity| self.is_target(entity, viewer));
        targets.filter_map(|entity| entity.target(content))
    }

    /// The hitboxes of the enemies of the body whose id is `viewer`. See [`Self::is_enemy`].
    pub fn enemies<'a>(&'a self, viewer: Option<u32>, content: &'a Content) -> impl Iterator<Item = HitTarget<'a>> {
        let enemies = self.entities.iter().filter(move |entity| self.is_enemy(entity, viewer));
        enemies.filter_map(|entity| entity.target(content))
    }
}
