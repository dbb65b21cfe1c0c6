//! How players come by bodies: on joining, after a death, and on returning from an absence.

use super::body::Body;
use super::diver::Suit;
use super::health::Health;
use super::players::PlayerId;
use super::weapons::History;
use super::Game;

/// All that a diver is, apart from any entity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kept {
    pub body: Body,
    pub suit: Suit,
    pub health: Health,
}

/// Puts away the divers of players who are away, and gives a body to each player who is due one.
pub(super) fn tend(game: &mut Game) {
    for slot in 0..*game.divers_allowed.end() {
        let id = PlayerId(slot as u8);
        let Some(player) = game.players.get(id) else { continue };
        if player.is_away() {
            put_away(game, id);
        } else if player.tally.returns_at.is_some_and(|tick| tick <= game.tick) {
            let body = start(game, id);
            embody(game, id, Kept { body, suit: Suit::new(&game.content.diver), health: game.content.diver.health });
        } else if let Some(kept) = player.kept {
            embody(game, id, kept);
        }
    }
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
fn embody(game: &mut Game, id: PlayerId, Kept { body, suit, health }: Kept) {
    let Some(player) = game.players.get_mut(id) else { return };
    (player.kept, player.tally.returns_at) = (None, None);
    if let Some(old) = player.body {
        game.changes.despawn(old);
    }
    game.changes.spawn(game.content.diver_blueprint(), (id, body, History::of(&body), suit, health));
}

fn start(game: &mut Game, id: PlayerId) -> Body {
    let spawns = &game.level.plan.diver_spawns;
    let spawn = &spawns[usize::from(id.0) % spawns.len()];
    let mut position = game.level.on_floor(spawn.at.into());
    if usize::from(id.0) >= spawns.len() {
        position = game.level.open_spot_near(position, 3.0, &mut game.random);
    }
    Body::at(position, spawn.facing.to_radians())
}

/// Hands each diver that has just appeared to its player.
pub(super) fn claim_bodies(game: &mut Game) {
    for &diver in game.sets.divers.entered() {
        if let Some(player) = game.world.copied::<PlayerId>(diver).and_then(|id| game.players.get_mut(id)) {
            player.body = Some(diver);
        }
    }
}
