//! Health, damage and death, and the despawning of entities whose time is up.

use glam::Vec3;
use nanoserde::DeRon;

use super::body::Body;
use super::crates::{self, Crate};
use super::diver::DiverState;
use super::events::{Combatant, Event};
use super::machines::Blackboard;
use super::modes::{MatchPhase, ModeKind};
use super::shark::{Shark, SharkBlackboard};
use super::weapons::HitZone;
use super::{ticks, upgrades, Game, TICK_SECONDS};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::{Handle, World};

/// The `Health` component. Death removes it, and wakes the blueprint's `death` group.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Health {
    /// Maximum health.
    pub points: f32,
    /// A single hit of at least this much damage staggers the body.
    pub stagger_at: f32,
    /// How long a stagger lasts.
    pub stagger_seconds: f32,
    /// The score for the kill.
    #[nserde(default)]
    pub bounty: u32,
    /// Damage taken and not healed.
    #[nserde(skip)]
    pub lost: f32,
}

impl FromRon for Health {
    const LIMITS: &'static [FieldLimit] = &[
        ("points", 1.0..=60_000.0),
        ("stagger_at", 0.0..=60_000.0),
        ("stagger_seconds", 0.0..=10.0),
        ("bounty", 0.0..=100_000.0),
    ];
}

impl Health {
    /// The health points that remain.
    pub fn remaining(&self) -> f32 {
        (self.points - self.lost).max(0.0)
    }

    /// The fraction of health that remains, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.remaining() / self.points
    }

    /// Restores health points, unless the body has died.
    pub fn heal(&mut self, points: f32) {
        if self.remaining() > 0.0 {
            self.lost = (self.lost - points).max(0.0);
        }
    }
}

/// Whether a body is alive. A body that is killed keeps its `Health`, at zero, until the end of the tick.
pub(super) fn is_alive(world: &World, body: Handle) -> bool {
    world.copied::<Health>(body).is_some_and(|health| health.remaining() > 0.0)
}

/// The tag of a body that is stunned by a hard hit.
pub struct Staggered;

/// The `Expires` component: despawns an entity after a time.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Expires {
    /// The time that remains.
    pub seconds: f32,
}

impl FromRon for Expires {
    const LIMITS: &'static [FieldLimit] = &[("seconds", 0.0..=3_600.0)];
}

/// The signal for one hit on one victim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Damage {
    pub victim: Handle,
    pub attacker: Handle,
    /// The attacker's blueprint and player, copied since the attacker may be gone when the hit lands.
    pub source: Combatant,
    /// Who gets the credit for a kill, if not the attacker.
    pub credited_to: Option<Handle>,
    /// The weapon's slot, if a diver's weapon dealt the hit.
    pub weapon: Option<u8>,
    pub points: f32,
    pub zone: HitZone,
    /// Where the hit landed.
    pub at: Vec3,
    /// Where the hit came from.
    pub from: Vec3,
    pub ambush: bool,
}

impl Damage {
    /// A body hit that no diver's weapon dealt, such as a bite or a blast.
    pub fn new((attacker, source): (Handle, Combatant), victim: Handle, points: f32, from: Vec3, at: Vec3) -> Self {
        Self {
            victim,
            attacker,
            source,
            credited_to: None,
            weapon: None,
            points,
            zone: HitZone::Body,
            at,
            from,
            ambush: false,
        }
    }
}

/// Applies each [`Damage`] signal: health, staggering, death and score.
pub(super) fn apply_damage(game: &mut Game) {
    while let Some(damage) = game.signals.receive::<Damage>() {
        let is_shielded =
            game.world.copied::<DiverState>(damage.victim).is_some_and(|state| state.is_shielded(game.tick));
        if is_shielded || game.match_state.phase == MatchPhase::Over {
            continue;
        }
        let cost = match game.world.query_one::<(&mut SharkBlackboard, &Shark)>(damage.victim) {
            Some((blackboard, shark)) => {
                blackboard.note_hit(shark, damage.points, damage.from);
                0.0
            }
            None => damage.points * damage_multiplier(game, &damage),
        };
        let is_crate = game.world.has::<Crate>(damage.victim);
        // `Health` stays until the end of the tick, so skip the dead: only the first fatal hit may count.
        let Some(health) = game.world.query_one::<&mut Health>(damage.victim).filter(|health| health.remaining() > 0.0)
        else {
            continue;
        };
        health.lost += if is_crate { 1.0 } else { cost };
        let health = *health;
        let Damage { victim, attacker, zone, at, from, ambush, .. } = damage;
        let fatal = health.remaining() <= 0.0;
        game.events.push(Event::Hit { attacker: attacker.id(), victim: victim.id(), zone, at, from, ambush, fatal });

        if fatal {
            kill(game, victim);
            let credit = if is_crate { crates::credit_salvage } else { credit_kill };
            credit(game, &damage, health.bounty);
            continue;
        }
        if damage.points >= health.stagger_at {
            game.changes.hold_tag::<Staggered>(victim, ticks(health.stagger_seconds));
        }
        let diver = game.world.copied::<Body>(attacker).filter(|_| damage.weapon.is_some());
        if let (Some(diver), Some(blackboard)) = (diver, game.world.query_one::<&mut Blackboard>(victim)) {
            blackboard.note_hit(attacker, diver.position, diver.yaw);
        }
    }
}

/// The factor by which the difficulty and a diver's perks scale a hit. It is 1 unless a non-player hits a diver.
fn damage_multiplier(game: &Game, damage: &Damage) -> f32 {
    if !game.world.has::<DiverState>(damage.victim) || damage.source.player.is_some() {
        return 1.0;
    }
    game.difficulty_scale().damage
        * game.machine_damage_scale
        * (1.0 - game.perks(damage.victim).shelter * f32::from(game.is_among_fish(damage.victim)))
}

pub(super) fn kill(game: &mut Game, body: Handle) {
    game.changes.remove::<Health>(body);
    game.changes.remove::<DiverState>(body);
    game.changes.activate(body, "death");
}

fn credit_kill(game: &mut Game, damage: &Damage, bounty: u32) {
    let &Damage { victim, attacker, source, credited_to, weapon, ambush, .. } = damage;
    let points = game.match_state.kind.points_for_kill(if ambush { bounty * 2 } else { bounty });
    let points =
        if game.match_state.kind == ModeKind::Survival { game.difficulty_scale().scale_score(points) } else { points };
    upgrades::reward_kill(game, credited_to.unwrap_or(attacker), damage.at);
    if let Some(tally) = game.player_state_of(victim) {
        tally.deaths += 1;
    }
    if let Some(tally) = game.player_state_of(credited_to.unwrap_or(attacker)) {
        tally.kills += 1;
        tally.ambushes += u32::from(ambush);
        tally.score = tally.score.saturating_add(points);
    }
    game.events.push(Event::Died { victim: game.combatant(victim), killer: source, weapon, points, ambush });
}

/// Counts down every [`Expires`], and despawns the entities whose time is up.
pub(super) fn despawn_expired(game: &mut Game) {
    for &handle in game.sets.expiring.members() {
        let Some(expires) = game.world.query_one::<&mut Expires>(handle) else { continue };
        expires.seconds -= TICK_SECONDS;
        if expires.seconds <= 0.0 {
            game.changes.despawn(handle);
        }
    }
}
