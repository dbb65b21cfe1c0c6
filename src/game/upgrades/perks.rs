//! Perks: abilities that only upgrades grant, and the system that runs the passive ones.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::{Handle, Tag};
use crate::game::body::{Body, Frame};
use crate::game::diver::Revealed;
use crate::game::events::Event;
use crate::game::health::{Damage, Health};
use crate::game::machines::Phases;
use crate::game::modes::MatchPhase;
use crate::game::schools::Thrower;
use crate::game::weapons::HitZone;
use crate::game::{Game, TICKS_PER_SECOND, TICK_SECONDS};

/// The radius of each kind of shock, and how near a kill must be to heal, in metres.
const STING_REACH: f32 = 6.0;
const BACKWASH_REACH: f32 = 5.0;
const VOLATILE_REACH: f32 = 4.5;
const LEECH_REACH: f32 = 7.0;

/// The strength of each perk: 0 for a diver who lacks it, and summed over their upgrades.
#[derive(Clone, Copy, Debug, Default, PartialEq, DeRon)]
pub struct Perks {
    /// Health regained each second while among fish during a wave, unless revealed.
    #[nserde(default)]
    pub mending: f32,
    /// The share of incoming damage that is absorbed while among fish.
    #[nserde(default)]
    pub shelter: f32,
    /// The share that is added to the damage of any shot from among fish.
    #[nserde(default)]
    pub cover_damage: f32,
    /// A diver among fish senses every machine within this many metres.
    #[nserde(default)]
    pub sense: f32,
    /// A low school within this many metres leaves its route, and follows the diver at creeping speed.
    #[nserde(default)]
    pub escort: f32,
    /// The share of a shot's damage that goes to every machine in each school that the shot enters.
    #[nserde(default)]
    pub stampede: f32,
    /// Damage each second to the machines around the diver's lure.
    #[nserde(default)]
    pub sting: f32,
    /// The shark spares the diver, and attacks machines this many metres further from the diver's lure.
    #[nserde(default)]
    pub chum: f32,
    /// Damage to the machines around a diver who boosts.
    #[nserde(default)]
    pub backwash: f32,
    /// The share of the current weapon's magazine that a boost reloads.
    #[nserde(default)]
    pub boost_reload: f32,
    /// Health regained for each kill at close range.
    #[nserde(default)]
    pub leech: f32,
    /// Damage to the machines around one that the diver kills.
    #[nserde(default)]
    pub volatile: f32,
}

impl FromRon for Perks {
    const LIMITS: &'static [FieldLimit] = &[
        ("mending", 0.0..=1_000.0),
        ("shelter", 0.0..=0.9),
        ("cover_damage", 0.0..=10.0),
        ("sense", 0.0..=200.0),
        ("escort", 0.0..=30.0),
        ("stampede", 0.0..=10.0),
        ("sting", 0.0..=10_000.0),
        ("chum", 0.0..=100.0),
        ("backwash", 0.0..=10_000.0),
        ("boost_reload", 0.0..=1.0),
        ("leech", 0.0..=1_000.0),
        ("volatile", 0.0..=10_000.0),
    ];
}

/// A signal that deals a diver's area damage to machines. Unlike a shot, it does not reveal the diver.
#[derive(Clone, Copy, Debug)]
pub struct Shock {
    attacker: Handle,
    area: ShockArea,
    damage: f32,
}

#[derive(Clone, Copy, Debug)]
enum ShockArea {
    /// A sphere: its centre, and its radius in metres.
    Around(Vec3, f32),
    /// Every school that contains this point.
    School(Vec3),
}

impl Shock {
    /// The shock around a diver who boosts.
    pub fn backwash(attacker: Handle, at: Vec3, perks: &Perks) -> Self {
        Self { attacker, area: ShockArea::Around(at, BACKWASH_REACH), damage: perks.backwash }
    }

    /// The shock through a school that a shot of `points` damage has entered at `at`.
    pub fn stampede(attacker: Handle, at: Vec3, points: f32, perks: &Perks) -> Self {
        Self { attacker, area: ShockArea::School(at), damage: points * perks.stampede }
    }
}

/// Runs the passive perks: heals divers in cover, makes lures sting, and turns [`Shock`] signals into damage.
pub fn apply_perks(game: &mut Game) {
    for &diver in game.sets.divers.members() {
        let (mending, is_playing) = (game.perks(diver).mending, game.match_state.phase == MatchPhase::Playing);
        if mending > 0.0 && is_playing && game.is_among_fish(diver) && !game.world.has::<Tag<Revealed>>(diver) {
            game.world
                .query_one::<&mut Health>(diver)
                .into_iter()
                .for_each(|health| health.heal(mending * TICK_SECONDS));
        }
    }
    for &bait in game.sets.baits.members().iter().filter(|_| game.tick.is_multiple_of(TICKS_PER_SECOND)) {
        if let Some((&Thrower(attacker), &Body { position, .. })) = game.world.query_one::<(&Thrower, &Body)>(bait) {
            let area = ShockArea::Around(position + Vec3::Y * 0.6, STING_REACH);
            game.signals.send(Shock { attacker, area, damage: game.perks(attacker).sting });
        }
    }
    while let Some(shock) = game.signals.receive::<Shock>() {
        if shock.damage > 0.0 {
            apply_shock(game, shock);
        }
    }
}

fn apply_shock(game: &mut Game, Shock { attacker, area, damage }: Shock) {
    let (ShockArea::Around(from, _) | ShockArea::School(from)) = area;
    if let ShockArea::Around(at, radius) = area {
        game.events.push(Event::Shocked { at, radius });
    }
    for &machine in game.sets.machines.members() {
        let Some((body, &frame)) = game.world.query_one::<(&Body, &Frame)>(machine) else { continue };
        let chest = body.chest(&frame);
        let is_reached = match area {
            ShockArea::Around(at, radius) => {
                chest.distance(at) < radius + frame.radius && game.level.solids.is_clear(at, chest)
            }
            ShockArea::School(at) => game
                .cover
                .schools
                .iter()
                .any(|school| school.distance(at) <= 0.0 && school.distance(chest) < frame.radius),
        };
        if is_reached {
            // Shocks count as armour hits on a boss, which must be beaten through its weak points.
            let zone = if game.world.has::<Phases>(machine) { HitZone::Armour } else { HitZone::Body };
            let hit =
                Damage::new((attacker, game.combatant(attacker)), machine, damage * zone.multiplier(), from, chest);
            game.signals.send(Damage { zone, ..hit });
        }
    }
}

/// Applies a diver's on-kill perks, for a machine that died at `at`.
pub fn reward_kill(game: &mut Game, diver: Handle, at: Vec3) {
    let Perks { leech, volatile, .. } = game.perks(diver);
    game.signals.send(Shock { attacker: diver, area: ShockArea::Around(at, VOLATILE_REACH), damage: volatile });
    if let Some((body, health)) = game.world.query_one::<(&Body, &mut Health)>(diver) {
        health.heal(leech * f32::from(body.position.distance(at) < LEECH_REACH));
    }
}

impl Game {
    /// Whether a diver stands within a school's shape.
    pub(in crate::game) fn is_among_fish(&self, diver: Handle) -> bool {
        self.world
            .copied::<Body>(diver)
            .is_some_and(|body| self.cover.is_among_fish(body.chest(&self.content.diver.frame)))
    }
}
