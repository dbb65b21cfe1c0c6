//! Spawning players' divers: on joining, after a death, and on returning from an absence.

use glam::Vec3;

use super::body::Body;
use super::diver::{DiverState, Freeze};
use super::health::{is_alive, Health};
use super::players::{PlayerId, MAX_PLAYERS};
use super::upgrades::DiverStats;
use super::weapons::LagCompensation;
use super::{spawn_points, ticks, Game};

/// A diver's components, held outside the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredDiver {
    pub body: Body,
    pub state: DiverState,
    pub health: Health,
}

/// Stores the divers of players who are away, and spawns a diver for each player who is due one.
pub(super) fn respawn_divers(game: &mut Game) {
    // Spawns are deferred to the end of the tick, so divers who spawn together must be told of one another.
    let mut newcomers = Vec::new();
    for id in (0..MAX_PLAYERS as u8).map(PlayerId) {
        let Some(player) = game.players.get(id) else { continue };
        if player.is_away() {
            store_diver(game, id);
        } else if player.state.respawn_tick.is_some_and(|tick| tick <= game.tick) {
            let body = spawn_position(game, id, &newcomers);
            newcomers.push(body.position);
            spawn_fresh_diver(game, id, body, 1.0);
        } else if let Some(stored) = player.stored_diver {
            spawn_diver(game, id, stored);
        }
    }
}

/// Spawns a new diver for a player, with spawn protection and `health_share` of full health.
pub(super) fn spawn_fresh_diver(game: &mut Game, id: PlayerId, body: Body, health_share: f32) {
    let upgrades = game.players.get(id).map(|player| player.state.upgrades).unwrap_or_default();
    let rules = &DiverStats::new(&game.content, upgrades);
    let freeze = Freeze { from: 0, until: game.match_state.countdown_end().unwrap_or(0) };
    let shield = ticks(game.spawn_rules.shield_seconds);
    let shielded_until = if shield > 0 { freeze.until.max(game.tick) + shield } else { 0 };
    let state = DiverState { freeze, shielded_until, upgrades, ..DiverState::new(rules) };
    let health = Health { lost: rules.health.points * (1.0 - health_share), ..rules.health };
    spawn_diver(game, id, StoredDiver { body, state, health });
}

/// Moves an absent player's living diver out of the world. A fallen diver stays: nothing can happen to it, and
/// snapshots leave it out.
fn store_diver(game: &mut Game, id: PlayerId) -> Option<()> {
    let player = game.players.get_mut(id)?;
    let diver = player.body?;
    let health = game.world.copied::<Health>(diver).filter(|health| health.remaining() > 0.0)?;
    player.stored_diver =
        Some(StoredDiver { body: game.world.copied(diver)?, state: game.world.copied(diver)?, health });
    player.body = None;
    game.changes.despawn(diver);
    Some(())
}

/// Spawns this diver for a player, in place of any that they had.
fn spawn_diver(game: &mut Game, id: PlayerId, StoredDiver { body, mut state, health }: StoredDiver) {
    let Some(player) = game.players.get_mut(id) else { return };
    let old = player.body.take();
    // Only a player who has had a body can have commands for it in flight.
    if old.is_some() || player.stored_diver.is_some() {
        state.spawn_tick = game.tick;
    }
    (player.stored_diver, player.state.respawn_tick, player.state.revival_percent) = (None, None, 0);
    if let Some(old) = old {
        game.changes.despawn(old);
    }
    let stats = DiverStats::new(&game.content, state.upgrades);
    game.changes.spawn(game.content.diver_blueprint(), (id, body, LagCompensation::new(&body), state, stats, health));
}

fn spawn_position(game: &mut Game, id: PlayerId, newcomers: &[Vec3]) -> Body {
    let staying = game.players.iter().filter(|player| player.state.respawn_tick.is_none());
    let living = staying.filter_map(|player| player.body).filter(|&diver| is_alive(&game.world, diver));
    let mut divers = living.filter_map(|diver| game.world.copied::<Body>(diver));
    let Some(distance) = game.spawn_rules.enemy_distance else {
        return spawn_points::beside_teammate(&game.level, divers.next(), id);
    };

    let machines = game.sets.machines.members().iter().filter_map(|&machine| game.world.copied::<Body>(machine));
    let absent = game.players.iter().filter_map(|player| Some(player.stored_diver?.body));
    let others = divers.chain(machines).chain(absent).map(|body| body.position).chain(newcomers.iter().copied());
    let others = Vec::from_iter(others);
    spawn_points::away_from(game, &others, distance)
}

/// Records each diver that has just spawned as its player's body.
pub(super) fn link_divers_to_players(game: &mut Game) {
    for &diver in game.sets.divers.entered() {
        if let Some(player) = game.world.copied::<PlayerId>(diver).and_then(|id| game.players.get_mut(id)) {
            player.body = Some(diver);
        }
    }
}

/// Freezes every diver during a countdown. A freeze changes only from this tick on, never in the past.
pub(super) fn freeze_divers(game: &mut Game) {
    let (now, end) = (game.tick, game.match_state.countdown_end());
    let end = end.map(|end| if game.match_state.paused { u32::MAX } else { end });
    for DiverState { freeze, .. } in game.world.query::<&mut DiverState>() {
        match end {
            Some(until) if freeze.until < now => *freeze = Freeze { from: now, until },
            Some(until) => freeze.until = until,
            None => freeze.until = freeze.until.min(now),
        }
    }
}
