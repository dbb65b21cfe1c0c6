//! What someone with no living diver may look at: whom they can follow, and who killed them.

use crate::game::components::PlayerId;
use crate::game::messages::{EntityState, Event, Snapshot};

impl Snapshot {
    /// Whether a client may be told what `other` knows. `own` is its slot; a watcher has none, and may follow anyone. A
    /// player may follow only a mate, and only while they have no living diver.
    pub fn may_follow(&self, own: Option<PlayerId>, other: PlayerId) -> bool {
        let is_present = self.players.iter().any(|(id, state)| *id == other && !state.is_away);
        let is_alive = |own| self.diver(own).is_some_and(|diver| diver.health > 0.0);
        is_present && own.is_none_or(|own| own != other && self.are_mates(own, other) && !is_alive(own))
    }

    /// Whether a player is in the match and is not waiting for a body.
    pub fn is_in_play(&self, player: PlayerId) -> bool {
        self.players.iter().any(|(id, state)| *id == player && state.respawn_tick.is_none() && !state.is_away)
    }

    /// Whether a player has a living diver, in this snapshot or hidden from it.
    pub fn is_up(&self, player: PlayerId) -> bool {
        self.is_in_play(player) && self.diver(player).is_none_or(|diver| diver.health > 0.0)
    }
}

/// The [`Event::KilledBy`] and its tick, if `victim` died in `events`. `snapshot` is the whole match just after them.
pub fn killed_by(victim: PlayerId, events: &[(u32, Event)], snapshot: &Snapshot) -> Option<(u32, Event)> {
    let corpse = snapshot.diver(victim).filter(|diver| diver.health == 0.0)?;
    let (tick, source) = events.iter().find_map(|&(tick, event)| match event {
        Event::Died { victim: dead, killer, .. } if dead.player == Some(victim) => Some((tick, killer)),
        _ => None,
    })?;
    let attacker = events.iter().find_map(|&(_, event)| match event {
        Event::Hit { attacker, victim, fatal: true, .. } if victim == corpse.id => Some(attacker),
        _ => None,
    });
    let fits = |entity: &&EntityState| (entity.blueprint, entity.player) == (source.blueprint, source.player);
    // A lobbed charge can outlive its machine. Then no other of that kind is blamed.
    let killer = snapshot.entity(attacker?).filter(fits).filter(|killer| killer.id != corpse.id)?;
    Some((tick, Event::KilledBy { victim, killer: *killer }))
}
