//! Damage and death.

use glam::Vec3;
use nanoserde::DeRon;

use super::body::Body;
use super::diver::Suit;
use super::events::Event;
use super::machines::Blackboard;
use super::players::PlayerId;
use super::weapons::Zone;
use super::{ticks, Game, TICK_SECONDS};
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Handle;

/// What a living body can take. Death removes this component and wakes the blueprint's `death` group.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Health {
    /// When unhurt.
    pub points: f32,
    /// One blow of this much staggers it.
    pub stagger_at: f32,
    /// For how long.
    pub stagger_seconds: f32,
    /// The score for killing it.
    #[nserde(default)]
    pub bounty: u32,
    /// Damage taken and not healed.
    #[nserde(skip)]
    pub lost: f32,
}

impl Record for Health {
    const LIMITS: &'static [Limit] = &[
        ("points", 1.0..=60_000.0),
        ("stagger_at", 0.0..=60_000.0),
        ("stagger_seconds", 0.0..=10.0),
        ("bounty", 0.0..=100_000.0),
    ];
}

impl Health {
    /// The points that are left.
    pub fn left(&self) -> f32 {
        (self.points - self.lost).max(0.0)
    }

    /// The share that is left, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.left() / self.points
    }
}

/// The tag of a body that reels from a blow.
pub struct Staggered;

/// Removes an entity after a time.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Expires {
    /// The time that is left.
    pub seconds: f32,
}

impl Record for Expires {
    const LIMITS: &'static [Limit] = &[("seconds", 0.0..=3_600.0)];
}

/// The signal of a blow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Damage {
    pub victim: Handle,
    pub attacker: Handle,
    pub points: f32,
    pub zone: Zone,
    /// Where it landed.
    pub at: Vec3,
    /// Where it came from.
    pub from: Vec3,
    pub ambush: bool,
}

/// Takes each blow off its victim's health.
pub(super) fn take_damage(game: &mut Game) {
    while let Some(blow) = game.signals.receive::<Damage>() {
        // Health stays until the end of the tick, and only the first fatal blow may count.
        let Some(health) = game.world.fetch::<&mut Health>(blow.victim).filter(|health| health.left() > 0.0) else {
            continue;
        };
        health.lost += blow.points;
        let health = *health;
        let Damage { victim, attacker, zone, at, from, ambush, .. } = blow;
        let fatal = health.left() <= 0.0;
        game.events.push(Event::Hit { attacker: attacker.id(), victim: victim.id(), zone, at, from, ambush, fatal });

        if fatal {
            die(game, &blow, health.bounty);
            continue;
        }
        if blow.points >= health.stagger_at {
            game.changes.hold::<Staggered>(victim, ticks(health.stagger_seconds));
        }
        let attacker_feet = game.world.copied::<Body>(attacker).map_or(from, |body| body.position);
        if let Some(board) = game.world.fetch::<&mut Blackboard>(victim) {
            board.struck_by(attacker, attacker_feet);
        }
    }
}

fn die(game: &mut Game, blow: &Damage, bounty: u32) {
    game.changes.remove::<Health>(blow.victim);
    game.changes.remove::<Suit>(blow.victim);
    game.changes.remove::<Blackboard>(blow.victim);
    game.changes.wake(blow.victim, "death");

    let [victim, killer] = [blow.victim, blow.attacker].map(|handle| game.party(handle));
    let points = if blow.ambush { bounty * 2 } else { bounty };
    if let Some(player) = game.world.copied::<PlayerId>(blow.victim).and_then(|id| game.players.get_mut(id)) {
        player.tally.deaths += 1;
    }
    if let Some(player) = killer.player.and_then(|id| game.players.get_mut(id)) {
        player.tally.kills += 1;
        player.tally.ambushes += u32::from(blow.ambush);
        player.tally.score = player.tally.score.saturating_add(points);
    }
    game.events.push(Event::Died { victim, killer, points, ambush: blow.ambush });
}

/// Clears away whatever has had its time.
pub(super) fn expire(game: &mut Game) {
    for &handle in game.sets.expiring.members() {
        let Some(expires) = game.world.fetch::<&mut Expires>(handle) else { continue };
        expires.seconds -= TICK_SECONDS;
        if expires.seconds <= 0.0 {
            game.changes.despawn(handle);
        }
    }
}
