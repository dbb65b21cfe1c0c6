//! What upgrades can grant that a plain diver lacks, and the system for those that act by themselves.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{Limit, Record};
use crate::engine::ecs::{Handle, Tag};
use crate::game::body::{Body, Frame};
use crate::game::diver::Revealed;
use crate::game::events::Event;
use crate::game::health::{Damage, Health};
use crate::game::machines::Phases;
use crate::game::modes::Phase;
use crate::game::schools::Thrower;
use crate::game::weapons::Zone;
use crate::game::{Game, TICKS_PER_SECOND, TICK_SECONDS};

/// How far each kind of shock reaches, and how near a kill must be to heal, in metres.
const STING_REACH: f32 = 6.0;
const BACKWASH_REACH: f32 = 5.0;
const VOLATILE_REACH: f32 = 4.5;
const LEECH_REACH: f32 = 7.0;

/// Each is 0 for a diver who lacks it, and those of several upgrades add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, DeRon)]
pub struct Perks {
    /// Health a second while among fish during a wave, unless revealed.
    #[nserde(default)]
    pub mending: f32,
    /// The share of a blow that the fish take, for a diver among them.
    #[nserde(default)]
    pub shelter: f32,
    /// The share that is added to the damage of any shot from among fish.
    #[nserde(default)]
    pub cover_damage: f32,
    /// A diver among fish knows of every machine within this many metres.
    #[nserde(default)]
    pub sense: f32,
    /// A low school that is within this many metres leaves its route, and keeps the diver company at a creep.
    #[nserde(default)]
    pub escort: f32,
    /// The share of a shot's damage that goes to every machine in each school that the shot enters.
    #[nserde(default)]
    pub stampede: f32,
    /// Damage each second to the machines around the diver's lure.
    #[nserde(default)]
    pub sting: f32,
    /// The shark spares the diver, and takes machines this many metres further from their lure.
    #[nserde(default)]
    pub chum: f32,
    /// Damage to the machines around a diver who boosts.
    #[nserde(default)]
    pub backwash: f32,
    /// The share of the magazine in hand that a boost loads.
    #[nserde(default)]
    pub boost_reload: f32,
    /// Health for each kill at close quarters.
    #[nserde(default)]
    pub leech: f32,
    /// Damage to the machines around one that the diver kills.
    #[nserde(default)]
    pub volatile: f32,
}

impl Record for Perks {
    const LIMITS: &'static [Limit] = &[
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

/// The signal of a diver's blow to every machine in an area. Unlike a shot, it does not give the diver away.
#[derive(Clone, Copy, Debug)]
pub struct Shock {
    by: Handle,
    area: Area,
    points: f32,
}

#[derive(Clone, Copy, Debug)]
enum Area {
    /// Within so many metres of a point.
    Around(Vec3, f32),
    /// In whatever school holds this point.
    School(Vec3),
}

impl Shock {
    /// That of a diver who boosts.
    pub fn backwash(by: Handle, at: Vec3, perks: &Perks) -> Self {
        Self { by, area: Area::Around(at, BACKWASH_REACH), points: perks.backwash }
    }

    /// That of fish which bolt from a shot of so many `points`, that has entered their school `at` a point.
    pub fn stampede(by: Handle, at: Vec3, points: f32, perks: &Perks) -> Self {
        Self { by, area: Area::School(at), points: points * perks.stampede }
    }
}

/// Mends divers, lets lures sting, and turns shocks into damage.
pub fn work_perks(game: &mut Game) {
    for &diver in game.sets.divers.members() {
        let (mending, is_on) = (game.perks(diver).mending, game.standing.phase == Phase::Fighting);
        if mending > 0.0 && is_on && game.is_among_fish(diver) && !game.world.has::<Tag<Revealed>>(diver) {
            game.world.fetch::<&mut Health>(diver).into_iter().for_each(|health| health.heal(mending * TICK_SECONDS));
        }
    }
    for &bait in game.sets.baits.members().iter().filter(|_| game.tick.is_multiple_of(TICKS_PER_SECOND)) {
        if let Some((&Thrower(by), &Body { position, .. })) = game.world.fetch::<(&Thrower, &Body)>(bait) {
            let area = Area::Around(position + Vec3::Y * 0.6, STING_REACH);
            game.signals.send(Shock { by, area, points: game.perks(by).sting });
        }
    }
    while let Some(shock) = game.signals.receive::<Shock>() {
        if shock.points > 0.0 {
            spread(game, shock);
        }
    }
}

fn spread(game: &mut Game, Shock { by, area, points }: Shock) {
    let (Area::Around(from, _) | Area::School(from)) = area;
    if let Area::Around(at, radius) = area {
        game.events.push(Event::Shocked { at, radius });
    }
    for &machine in game.sets.machines.members() {
        let Some((body, &frame)) = game.world.fetch::<(&Body, &Frame)>(machine) else { continue };
        let chest = body.chest(&frame);
        let is_reached = match area {
            Area::Around(at, radius) => {
                chest.distance(at) < radius + frame.radius && game.level.solids.is_clear(at, chest)
            }
            Area::School(at) => game
                .cover
                .schools
                .iter()
                .any(|school| school.distance(at) <= 0.0 && school.distance(chest) < frame.radius),
        };
        if is_reached {
            // A boss is beaten through its weak points.
            let zone = if game.world.has::<Phases>(machine) { Zone::Armour } else { Zone::Body };
            let blow = Damage::blow((by, game.party(by)), machine, points * zone.multiplier(), from, chest);
            game.signals.send(Damage { zone, ..blow });
        }
    }
}

/// Gives a diver what their perks promise for a machine that has died `at` a point.
pub fn reward_kill(game: &mut Game, diver: Handle, at: Vec3) {
    let Perks { leech, volatile, .. } = game.perks(diver);
    game.signals.send(Shock { by: diver, area: Area::Around(at, VOLATILE_REACH), points: volatile });
    if let Some((body, health)) = game.world.fetch::<(&Body, &mut Health)>(diver) {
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
