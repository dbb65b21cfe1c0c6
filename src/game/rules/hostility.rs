//! Hostility: who can hurt whom. The server asks about its entities, and clients and bots about a snapshot. Both come
//! down to `are_rivals`.

use super::hitscan::HitTarget;
use crate::engine::ecs::{Handle, OrderedQuery, World};
use crate::game::components::{Allegiance, DiverState, Mood, PlayerId, Team};
use crate::game::content::Content;
use crate::game::messages::{EntityState, Snapshot};
use crate::game::state::{EntitySets, MatchPhase, MatchState};

/// A diver's entity id, and their team.
type Side = (u32, Option<Team>);

/// Whether two divers are on opposing sides now. An `attacker` of `None` is a viewer with no body.
fn are_rivals(match_state: &MatchState, attacker: Option<Side>, (diver, team): Side) -> bool {
    let is_own_side = attacker.is_some_and(|(id, own_team)| id == diver || (team.is_some() && own_team == team));
    match_state.properties().is_versus() && match_state.phase == MatchPhase::Playing && !is_own_side
}

/// Whether the diver `attacker` may hurt the diver `victim` now.
pub(in crate::game) fn may_hurt(world: &World, match_state: &MatchState, attacker: Handle, victim: Handle) -> bool {
    let side = |diver: Handle| (diver.id(), match_state.team_scores.and_then(|_| world.copied::<Allegiance>(diver)?.0));
    are_rivals(match_state, Some(side(attacker)), side(victim))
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
        may_hurt(world, match_state, diver, other)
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
    /// Whether two players are on one side, and so always know where each other is.
    pub fn are_mates(&self, player: PlayerId, other: PlayerId) -> bool {
        let team = |player| self.match_state.team_scores.and_then(|_| self.player_state(player).team);
        player == other
            || self.match_state.properties().is_cooperative()
            || team(player).is_some_and(|own| team(other) == Some(own))
    }

    /// Whether shots from the body whose id is `viewer` can hit `entity` now: a machine, a crate, a rival or an animal.
    pub fn is_target(&self, entity: &EntityState, viewer: Option<u32>) -> bool {
        let is_rival = || {
            let viewer = viewer.map(|id| (id, entity.team.and_then(|_| self.entity(id)?.team)));
            are_rivals(&self.match_state, viewer, (entity.id, entity.team)) && !entity.shielded
        };
        entity.health > 0.0 && (entity.player.is_none() || is_rival())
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
