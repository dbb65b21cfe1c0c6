//! The shark. It takes no side and cannot be killed: it hunts schools, bites whoever is at a lure, and flees from pain.
//!
//! Utility weighs its urges and picks a [`Drive`]; a tree, built in Rust, carries that out.

mod instincts;
mod urges;

use glam::Vec3;
use instincts::Animal;
pub(super) use instincts::{tree, SharkTree};
use nanoserde::DeRon;
use urges::{Drive, Urges};

use super::body::{Body, Frame};
use super::events::Event;
use super::health::Damage;
use super::inspect::Dossier;
use super::machines::{Intent, Mood, Swimmer, Walk};
use super::schools::{Scare, Thrower};
use super::weapons::History;
use super::{Game, TICK_SECONDS};
use crate::engine::ai::Progress;
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Handle;
use crate::engine::geometry::yaw_of;

/// Jaws close on a body that comes within this many metres of them.
const JAW_REACH: f32 = 0.6;
/// The radius of the hole that a bite opens in a school.
const BITE_SCARE: f32 = 3.5;

/// The `Shark` component. Distances are in metres.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Shark {
    /// From fed to starving.
    pub hunger_seconds: f32,
    /// How long it can swim flat out.
    pub stamina_seconds: f32,
    /// The damage that terrifies it.
    pub nerve: f32,
    /// From terrified to calm.
    pub fear_seconds: f32,
    /// How far it smells a lure.
    pub smell: f32,
    /// Whoever is this near to a lure is prey.
    pub lure_radius: f32,
    /// From its middle to its jaws.
    pub snout: f32,
    /// How long it gapes at one spot before it lunges there.
    pub windup_seconds: f32,
    /// It lunges from this far.
    pub lunge_range: f32,
    /// In m/s.
    pub lunge_speed: f32,
    /// Of a bite, to a diver.
    pub damage: f32,
    /// Of a bite, to a machine.
    pub machine_damage: f32,
}

impl Record for Shark {
    const LIMITS: &'static [Limit] = &[
        ("hunger_seconds", 1.0..=3_600.0),
        ("stamina_seconds", 1.0..=3_600.0),
        ("nerve", 1.0..=60_000.0),
        ("fear_seconds", 0.1..=600.0),
        ("smell", 0.0..=300.0),
        ("lure_radius", 0.0..=30.0),
        ("snout", 0.0..=10.0),
        ("windup_seconds", 0.0..=10.0),
        ("lunge_range", 1.0..=30.0),
        ("lunge_speed", 1.0..=30.0),
        ("damage", 0.0..=10_000.0),
        ("machine_damage", 0.0..=10_000.0),
    ];
}

impl Shark {
    fn jaws(&self, body: &Body, frame: &Frame) -> Vec3 {
        body.eye(frame) + body.aim() * self.snout
    }
}

/// A body at a lure.
#[derive(Clone, Copy, Debug)]
struct Prey {
    chest: Vec3,
    is_diver: bool,
}

/// One shark's blackboard.
#[derive(Clone, Debug, Default)]
pub(super) struct Instinct {
    urges: Urges,
    /// Where it was last hurt from.
    threat: Vec3,
    /// The nearest lure that it smells, and where that lies.
    lure: Option<(Handle, Vec3)>,
    prey: Option<Prey>,
    /// Where the running action is headed, or the way that it lunges.
    spot: Vec3,
    /// The id of the school that it chases, or last did.
    school: u32,
    jaws: Jaws,
    /// Whether its present attack is on a diver.
    menaces_diver: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Jaws {
    #[default]
    Shut,
    /// They close on the first body that they meet.
    Open,
    /// They close in this tick, on whatever is there.
    Snapping,
}

impl Instinct {
    pub fn mood(&self) -> Mood {
        if self.menaces_diver {
            Mood::Hunting
        } else {
            Mood::Calm
        }
    }

    /// Adds itself and its urges.
    pub fn describe(&self, dossier: &mut Dossier) {
        self.urges.describe(dossier);
        dossier.add_blackboard(self);
        dossier.blackboard.retain(|(key, _)| key != "urges");
    }

    /// A blow costs it no health, only nerve.
    pub fn hurt(&mut self, shark: &Shark, points: f32, from: Vec3) {
        self.urges.frighten(points / shark.nerve);
        self.threat = from;
    }
}

/// Sets each of the level's animals in the water.
pub(super) fn place(game: &mut Game) {
    for plan in &game.level.plan.animals {
        let Some(blueprint) = game.content.blueprints.named(&plan.blueprint) else { continue };
        let Some(swimmer) = blueprint.get::<Swimmer>() else { continue };
        let position = swimmer.station_over(game.level.on_top(plan.at.into()) + Vec3::Y, &game.level);
        let (body, progress) = (Body::at(position, yaw_of(-position)), Progress::new(&game.content.shark_tree));
        game.changes.spawn(
            blueprint,
            (body, History::of(&body), progress, Instinct::default(), Intent::default(), Walk::default()),
        );
    }
}

/// Lets each shark smell, choose a drive, and act on it.
pub(super) fn prowl(game: &mut Game) {
    type Parts<'a> = ((&'a mut Instinct, &'a mut Progress, &'a mut Intent, &'a Walk), (&'a Shark, &'a Body, &'a Frame));
    for &handle in game.sets.sharks.members() {
        let lure = nearest_lure(game, handle);
        let prey = lure.and_then(|lure| prey_at(game, handle, lure));
        let Some(((instinct, progress, intent, walk), (shark, body, frame))) = game.world.fetch::<Parts>(handle) else {
            continue;
        };
        (instinct.lure, instinct.prey) = (lure, prey);
        let drive = instinct.urges.weigh(shark, intent.pace, lure.is_some(), !game.cover.schools.is_empty());
        *intent = Intent::default();
        let (level, cover, random) = (&*game.level, &game.cover, &mut game.random);
        let mut animal = Animal { drive, instinct, intent, walk, shark, body, frame, level, cover, random };
        game.content.shark_tree.tick(progress, &mut animal, TICK_SECONDS);
    }
}

/// Shuts the jaws that have met a body or are due.
pub(super) fn bite(game: &mut Game) {
    for index in 0..game.sets.sharks.members().len() {
        shut_jaws(game, game.sets.sharks.members()[index]);
    }
}

fn shut_jaws(game: &mut Game, handle: Handle) -> Option<()> {
    let (instinct, &shark, &body, frame) = game.world.fetch::<(&Instinct, &Shark, &Body, &Frame)>(handle)?;
    let (state, lure, jaws) = (instinct.jaws, instinct.lure, shark.jaws(&body, frame));
    let is_in_jaws = |(_, body, frame): &(Handle, Body, Frame)| {
        state == Jaws::Open && body.outline(frame).distance(jaws) < JAW_REACH
    };
    let victim = edible(game).find(is_in_jaws).map(|(victim, ..)| victim);
    if victim.is_none() && state != Jaws::Snapping {
        return None;
    }
    game.world.fetch::<&mut Instinct>(handle)?.jaws = Jaws::Shut;
    game.events.push(Event::Bit { shark: handle.id(), at: jaws });
    game.signals.send(Scare { at: jaws, radius: BITE_SCARE, by_diver: false });

    let victim = victim?;
    let is_diver = game.party(victim).player.is_some();
    // Whoever threw the lure has the credit, unless it is their own side that is bitten.
    let sponsor = lure.and_then(|(lure, _)| game.world.copied::<Thrower>(lure)).map(|Thrower(diver)| diver);
    let sponsor = sponsor.filter(|&diver| !is_diver || (diver != victim && game.standing.divers_are_foes()));
    let points = if is_diver { shark.damage } else { shark.machine_damage };
    let blow = Damage::blow((handle, game.party(handle)), victim, points, body.position, jaws);
    game.signals.send(Damage { sponsor, ..blow });
    Some(())
}

/// Every living machine, and every living diver whom it does not spare.
fn edible(game: &Game) -> impl Iterator<Item = (Handle, Body, Frame)> + '_ {
    let divers = game.sets.divers.members().iter().filter(|&&diver| game.perks(diver).chum == 0.0);
    let bodies = divers.chain(game.sets.machines.members());
    bodies.filter_map(|&handle| Some((handle, game.world.copied(handle)?, game.world.copied(handle)?)))
}

fn nearest_lure(game: &Game, shark: Handle) -> Option<(Handle, Vec3)> {
    let (nose, smell) = (game.world.copied::<Body>(shark)?.position, game.world.copied::<Shark>(shark)?.smell);
    let lures =
        game.sets.baits.members().iter().filter_map(|&bait| Some((bait, game.world.copied::<Body>(bait)?.position)));
    lures
        .filter(|(_, place)| place.distance(nose) < smell)
        .min_by(|a, b| a.1.distance(nose).total_cmp(&b.1.distance(nose)))
}

/// Whoever is nearest to a lure. Fish hide nobody from a nose.
fn prey_at(game: &Game, shark: Handle, (bait, lure): (Handle, Vec3)) -> Option<Prey> {
    let radius = game.world.copied::<Shark>(shark)?.lure_radius;
    let chum = game.world.copied::<Thrower>(bait).map_or(0.0, |Thrower(diver)| game.perks(diver).chum);
    let reach = |prey: Handle| radius + chum * f32::from(game.party(prey).player.is_none());
    let gaps = edible(game)
        .map(|(handle, body, frame)| (body.position.distance(lure) - frame.radius, handle, body.chest(&frame)));
    let (_, handle, chest) = gaps.filter(|&(gap, prey, _)| gap < reach(prey)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Prey { chest, is_diver: game.party(handle).player.is_some() })
}
