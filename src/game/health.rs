//! Damage and death, and the clearing away of what is left.

use glam::Vec3;
use nanoserde::DeRon;

use super::body::Body;
use super::crates::{self, Crate};
use super::diver::Suit;
use super::events::{Event, Party};
use super::machines::Blackboard;
use super::modes::{ModeKind, Phase};
use super::shark::{Instinct, Shark};
use super::weapons::Zone;
use super::{ticks, upgrades, Game, TICK_SECONDS};
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::{Handle, World};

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

    /// Gives points back, unless the body has died.
    pub fn heal(&mut self, points: f32) {
        if self.left() > 0.0 {
            self.lost = (self.lost - points).max(0.0);
        }
    }
}

/// Whether a body lives. One that is killed keeps its `Health` until the end of the tick, with none left.
pub(super) fn is_alive(world: &World, body: Handle) -> bool {
    world.copied::<Health>(body).is_some_and(|health| health.left() > 0.0)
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
    /// What the attacker is, or was.
    pub party: Party,
    /// Who has the credit for a kill, if not the attacker.
    pub sponsor: Option<Handle>,
    /// The slot, if a diver dealt it.
    pub weapon: Option<u8>,
    pub points: f32,
    pub zone: Zone,
    /// Where it landed.
    pub at: Vec3,
    /// Where it came from.
    pub from: Vec3,
    pub ambush: bool,
}

impl Damage {
    /// One that no diver's weapon dealt.
    pub fn blow((attacker, party): (Handle, Party), victim: Handle, points: f32, from: Vec3, at: Vec3) -> Self {
        Self { victim, attacker, party, sponsor: None, weapon: None, points, zone: Zone::Body, at, from, ambush: false }
    }
}

/// Takes each blow off its victim's health.
pub(super) fn take_damage(game: &mut Game) {
    while let Some(blow) = game.signals.receive::<Damage>() {
        let is_shielded = game.world.copied::<Suit>(blow.victim).is_some_and(|suit| suit.is_shielded(game.tick));
        if is_shielded || game.standing.phase == Phase::Over {
            continue;
        }
        let cost = match game.world.fetch::<(&mut Instinct, &Shark)>(blow.victim) {
            Some((instinct, shark)) => {
                instinct.hurt(shark, blow.points, blow.from);
                0.0
            }
            None => blow.points * share_felt(game, &blow),
        };
        let is_crate = game.world.has::<Crate>(blow.victim);
        // Health stays until the end of the tick, and only the first fatal blow may count.
        let Some(health) = game.world.fetch::<&mut Health>(blow.victim).filter(|health| health.left() > 0.0) else {
            continue;
        };
        health.lost += if is_crate { 1.0 } else { cost };
        let health = *health;
        let Damage { victim, attacker, zone, at, from, ambush, .. } = blow;
        let fatal = health.left() <= 0.0;
        game.events.push(Event::Hit { attacker: attacker.id(), victim: victim.id(), zone, at, from, ambush, fatal });

        if fatal {
            make_wreck(game, victim);
            let credit = if is_crate { crates::credit_salvage } else { credit_kill };
            credit(game, &blow, health.bounty);
            continue;
        }
        if blow.points >= health.stagger_at {
            game.changes.hold::<Staggered>(victim, ticks(health.stagger_seconds));
        }
        let diver = game.world.copied::<Body>(attacker).filter(|_| blow.weapon.is_some());
        if let (Some(diver), Some(board)) = (diver, game.world.fetch::<&mut Blackboard>(victim)) {
            board.struck_by(attacker, diver.position, diver.yaw);
        }
    }
}

/// What the difficulty and a diver's perks leave of a blow.
fn share_felt(game: &Game, blow: &Damage) -> f32 {
    if !game.world.has::<Suit>(blow.victim) || blow.party.player.is_some() {
        return 1.0;
    }
    game.odds().damage
        * game.fury
        * (1.0 - game.perks(blow.victim).shelter * f32::from(game.is_among_fish(blow.victim)))
}

pub(super) fn make_wreck(game: &mut Game, body: Handle) {
    game.changes.remove::<Health>(body);
    game.changes.remove::<Suit>(body);
    game.changes.wake(body, "death");
}

fn credit_kill(game: &mut Game, blow: &Damage, bounty: u32) {
    let &Damage { victim, attacker, party, sponsor, weapon, ambush, .. } = blow;
    let points = game.standing.kind.points_for_kill(if ambush { bounty * 2 } else { bounty });
    let points = if game.standing.kind == ModeKind::Survival { game.odds().points(points) } else { points };
    upgrades::reward_kill(game, sponsor.unwrap_or(attacker), blow.at);
    if let Some(tally) = game.tally_of(victim) {
        tally.deaths += 1;
    }
    if let Some(tally) = game.tally_of(sponsor.unwrap_or(attacker)) {
        tally.kills += 1;
        tally.ambushes += u32::from(ambush);
        tally.score = tally.score.saturating_add(points);
    }
    game.events.push(Event::Died { victim: game.party(victim), killer: party, weapon, points, ambush });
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
