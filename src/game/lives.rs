//! How players come by bodies: on joining, after a death, and on returning from an absence.

use glam::Vec3;

use super::body::Body;
use super::diver::{Mooring, Suit};
use super::health::{is_alive, Health};
use super::players::{PlayerId, MAX_PLAYERS};
use super::upgrades::Outfit;
use super::weapons::History;
use super::{spawns, ticks, Game};

/// All that a diver is, apart from any entity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub body: Body,
    pub suit: Suit,
    pub health: Health,
}

/// Puts away the divers of players who are away, and gives a body to each player who is due one.
pub(super) fn tend(game: &mut Game) {
    // Bodies appear only at the end of the tick, so those who come together must be told of one another.
    let mut newcomers = Vec::new();
    for id in (0..MAX_PLAYERS as u8).map(PlayerId) {
        let Some(player) = game.players.get(id) else { continue };
        if player.is_away() {
            put_away(game, id);
        } else if player.tally.returns_at.is_some_and(|tick| tick <= game.tick) {
            let body = starting_place(game, id, &newcomers);
            newcomers.push(body.position);
            begin(game, id, body, 1.0);
        } else if let Some(kept) = player.kept {
            embody(game, id, kept);
        }
    }
}

/// Gives a player a fresh, shielded diver with a share of full health.
pub(super) fn begin(game: &mut Game, id: PlayerId, body: Body, health_share: f32) {
    let upgrades = game.players.get(id).map(|player| player.tally.upgrades).unwrap_or_default();
    let rules = &Outfit::new(&game.content, upgrades);
    let mooring = Mooring { from: 0, until: game.standing.countdown_end().unwrap_or(0) };
    let shield = ticks(game.arrivals.shield_seconds);
    let shielded_until = if shield > 0 { mooring.until.max(game.tick) + shield } else { 0 };
    let suit = Suit { mooring, shielded_until, upgrades, ..Suit::new(rules) };
    let health = Health { lost: rules.health.points * (1.0 - health_share), ..rules.health };
    embody(game, id, Kept { body, suit, health });
}

/// A fallen diver needs no keeping: nothing can happen to it, and snapshots leave it out.
fn put_away(game: &mut Game, id: PlayerId) -> Option<()> {
    let player = game.players.get_mut(id)?;
    let diver = player.body?;
    let health = game.world.copied::<Health>(diver).filter(|health| health.left() > 0.0)?;
    player.kept = Some(Kept { body: game.world.copied(diver)?, suit: game.world.copied(diver)?, health });
    player.body = None;
    game.changes.despawn(diver);
    Some(())
}

/// Gives a player this diver, in place of any that they had.
fn embody(game: &mut Game, id: PlayerId, Kept { body, mut suit, health }: Kept) {
    let Some(player) = game.players.get_mut(id) else { return };
    let old = player.body.take();
    // Only a player who has had a body can have commands for it on their way.
    if old.is_some() || player.kept.is_some() {
        suit.born = game.tick;
    }
    (player.kept, player.tally.returns_at, player.tally.revival) = (None, None, 0);
    if let Some(old) = old {
        game.changes.despawn(old);
    }
    let outfit = Outfit::new(&game.content, suit.upgrades);
    game.changes.spawn(game.content.diver_blueprint(), (id, body, History::of(&body), suit, outfit, health));
}

fn starting_place(game: &mut Game, id: PlayerId, newcomers: &[Vec3]) -> Body {
    let staying = game.players.iter().filter(|player| player.tally.returns_at.is_none());
    let living = staying.filter_map(|player| player.body).filter(|&diver| is_alive(&game.world, diver));
    let mut divers = living.filter_map(|diver| game.world.copied::<Body>(diver));
    let Some(distance) = game.arrivals.apart else { return spawns::beside(&game.level, divers.next(), id) };

    let machines = game.sets.machines.members().iter().filter_map(|&machine| game.world.copied::<Body>(machine));
    let absent = game.players.iter().filter_map(|player| Some(player.kept?.body));
    let others = divers.chain(machines).chain(absent).map(|body| body.position).chain(newcomers.iter().copied());
    let others = Vec::from_iter(others);
    spawns::apart(game, &others, distance)
}

/// Hands each diver that has just appeared to its player.
pub(super) fn claim_bodies(game: &mut Game) {
    for &diver in game.sets.divers.entered() {
        if let Some(player) = game.world.copied::<PlayerId>(diver).and_then(|id| game.players.get_mut(id)) {
            player.body = Some(diver);
        }
    }
}

/// Holds every diver in place through a countdown. A mooring changes only from this tick on, never in the past.
pub(super) fn moor(game: &mut Game) {
    let (now, end) = (game.tick, game.standing.countdown_end());
    let end = end.map(|end| if game.standing.paused { u32::MAX } else { end });
    for Suit { mooring, .. } in game.world.each::<&mut Suit>() {
        match end {
            Some(until) if mooring.until < now => *mooring = Mooring { from: now, until },
            Some(until) => mooring.until = until,
            None => mooring.until = mooring.until.min(now),
        }
    }
}
