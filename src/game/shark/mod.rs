//! The shark: neutral and unkillable. It hunts schools, bites whoever is at a lure, and flees when hurt.
//!
//! Utility AI scores its needs and picks a [`Drive`], which a behaviour tree built in Rust carries out.

mod behaviour;
mod needs;

use behaviour::SharkAgent;
pub(super) use behaviour::{build_tree, SharkTree};
use glam::Vec3;
use nanoserde::DeRon;
use needs::{Drive, SharkNeeds};

use super::body::{Body, Frame};
use super::events::Event;
use super::health::Damage;
use super::inspect::Inspection;
use super::machines::{Intent, Locomotion, Mood, Swimmer};
use super::schools::{Scare, Thrower};
use super::weapons::LagCompensation;
use super::{Game, TICK_SECONDS};
use crate::engine::ai::TreeState;
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;
use crate::engine::geometry::yaw_of;

/// Open jaws close on a body within this many metres of them.
const JAW_REACH: f32 = 0.6;
/// The radius of the hole that a bite opens in a school, in metres.
const BITE_SCARE_RADIUS: f32 = 3.5;

/// The `Shark` component. Distances are in metres.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Shark {
    /// How long hunger takes to rise from none to full.
    pub hunger_seconds: f32,
    /// How long the shark can swim at top speed before it is exhausted.
    pub stamina_seconds: f32,
    /// The damage that raises fear from none to full.
    pub nerve: f32,
    /// How long fear takes to fade from full to none.
    pub fear_seconds: f32,
    /// How far away the shark smells a lure.
    pub smell: f32,
    /// A diver or a machine this near to a lure is prey.
    pub lure_radius: f32,
    /// The distance from the shark's centre to its jaws.
    pub snout: f32,
    /// How long the shark faces one spot with open jaws before lunging there.
    pub windup_seconds: f32,
    /// The distance from which the shark lunges.
    pub lunge_range: f32,
    /// In m/s.
    pub lunge_speed: f32,
    /// Damage of a bite to a diver.
    pub damage: f32,
    /// Damage of a bite to a machine.
    pub machine_damage: f32,
}

impl FromRon for Shark {
    const LIMITS: &'static [FieldLimit] = &[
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
    fn jaw_position(&self, body: &Body, frame: &Frame) -> Vec3 {
        body.eye(frame) + body.aim() * self.snout
    }
}

/// The diver or machine that the shark has picked out at a lure.
#[derive(Clone, Copy, Debug)]
struct Prey {
    chest: Vec3,
    is_diver: bool,
}

/// Everything that one shark knows, and the scratch state of its running action.
#[derive(Clone, Debug, Default)]
pub(super) struct SharkBlackboard {
    needs: SharkNeeds,
    /// Where the last hit on the shark came from.
    threat_position: Vec3,
    /// The nearest lure that the shark smells, and its position.
    lure: Option<(Handle, Vec3)>,
    prey: Option<Prey>,
    /// The point that the running action heads for; during a lunge, the direction.
    action_point: Vec3,
    /// The id of the school that the shark chases, or last chased.
    chased_school: u32,
    jaws: JawState,
    /// Whether the current attack is on a diver, which makes the shark an enemy for aim assist and bots.
    is_attacking_diver: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum JawState {
    #[default]
    Shut,
    /// The jaws close on the first body that they meet.
    Open,
    /// The jaws close in this tick, with or without a victim.
    Snapping,
}

impl SharkBlackboard {
    pub fn mood(&self) -> Mood {
        if self.is_attacking_diver {
            Mood::Hunting
        } else {
            Mood::Calm
        }
    }

    /// Adds the blackboard and the utility scores to the inspector's report.
    pub fn describe(&self, dossier: &mut Inspection) {
        self.needs.describe(dossier);
        dossier.add_blackboard(self);
        dossier.blackboard.retain(|(key, _)| key != "urges");
    }

    /// Frightens the shark, which takes no damage from a hit.
    pub fn note_hit(&mut self, shark: &Shark, points: f32, from: Vec3) {
        self.needs.frighten(points / shark.nerve);
        self.threat_position = from;
    }
}

/// Spawns each of the level's animals at its swimming altitude.
pub(super) fn spawn_sharks(game: &mut Game) {
    for plan in &game.level.def.animals {
        let Some(blueprint) = game.content.blueprints.named(&plan.blueprint) else { continue };
        let Some(swimmer) = blueprint.get::<Swimmer>() else { continue };
        let position = swimmer.hover_point_over(game.level.on_top(plan.at.into()) + Vec3::Y, &game.level);
        let (body, progress) = (Body::at(position, yaw_of(-position)), TreeState::new(&game.content.shark_tree));
        game.changes.spawn(
            blueprint,
            (
                body,
                LagCompensation::new(&body),
                progress,
                SharkBlackboard::default(),
                Intent::default(),
                Locomotion::default(),
            ),
        );
    }
}

/// Ticks every shark's AI: smells for lures, picks a drive, and runs the behaviour tree to set the intent.
pub(super) fn decide(game: &mut Game) {
    type Parts<'a> = (
        (&'a mut SharkBlackboard, &'a mut TreeState, &'a mut Intent, &'a Locomotion),
        (&'a Shark, &'a Body, &'a Frame),
    );
    for &handle in game.sets.sharks.members() {
        let lure = nearest_lure(game, handle);
        let prey = lure.and_then(|lure| prey_at(game, handle, lure));
        let Some(((blackboard, progress, intent, locomotion), (shark, body, frame))) =
            game.world.query_one::<Parts>(handle)
        else {
            continue;
        };
        (blackboard.lure, blackboard.prey) = (lure, prey);
        let drive =
            blackboard.needs.choose_drive(shark, intent.speed_fraction, lure.is_some(), !game.cover.schools.is_empty());
        *intent = Intent::default();
        let (level, cover, random) = (&*game.level, &game.cover, &mut game.random);
        let mut agent = SharkAgent { drive, blackboard, intent, locomotion, shark, body, frame, level, cover, random };
        game.content.shark_tree.tick(progress, &mut agent, TICK_SECONDS);
    }
}

/// Closes the jaws of each shark that has reached a body or is snapping, and damages any victim.
pub(super) fn bite(game: &mut Game) {
    for index in 0..game.sets.sharks.members().len() {
        shut_jaws(game, game.sets.sharks.members()[index]);
    }
}

fn shut_jaws(game: &mut Game, handle: Handle) -> Option<()> {
    let (blackboard, &shark, &body, frame) =
        game.world.query_one::<(&SharkBlackboard, &Shark, &Body, &Frame)>(handle)?;
    let (state, lure, jaws) = (blackboard.jaws, blackboard.lure, shark.jaw_position(&body, frame));
    let is_in_jaws = |(_, body, frame): &(Handle, Body, Frame)| {
        state == JawState::Open && body.capsule(frame).distance(jaws) < JAW_REACH
    };
    let victim = possible_victims(game).find(is_in_jaws).map(|(victim, ..)| victim);
    if victim.is_none() && state != JawState::Snapping {
        return None;
    }
    game.world.query_one::<&mut SharkBlackboard>(handle)?.jaws = JawState::Shut;
    game.events.push(Event::Bit { shark: handle.id(), at: jaws });
    game.signals.send(Scare { at: jaws, radius: BITE_SCARE_RADIUS, by_diver: false });

    let victim = victim?;
    let is_diver = game.combatant(victim).player.is_some();
    // The lure's thrower gets the credit, unless the victim is the thrower or an ally.
    let credited_to = lure.and_then(|(lure, _)| game.world.copied::<Thrower>(lure)).map(|Thrower(diver)| diver);
    let credited_to = credited_to.filter(|&diver| !is_diver || (diver != victim && game.match_state.divers_are_foes()));
    let points = if is_diver { shark.damage } else { shark.machine_damage };
    let damage = Damage::new((handle, game.combatant(handle)), victim, points, body.position, jaws);
    game.signals.send(Damage { credited_to, ..damage });
    Some(())
}

/// Every living machine, and every living diver without the `chum` perk.
fn possible_victims(game: &Game) -> impl Iterator<Item = (Handle, Body, Frame)> + '_ {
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

/// The possible victim nearest to a lure. The shark hunts by smell, so fish hide nobody from it.
fn prey_at(game: &Game, shark: Handle, (bait, lure): (Handle, Vec3)) -> Option<Prey> {
    let radius = game.world.copied::<Shark>(shark)?.lure_radius;
    let chum = game.world.copied::<Thrower>(bait).map_or(0.0, |Thrower(diver)| game.perks(diver).chum);
    let reach = |prey: Handle| radius + chum * f32::from(game.combatant(prey).player.is_none());
    let gaps = possible_victims(game)
        .map(|(handle, body, frame)| (body.position.distance(lure) - frame.radius, handle, body.chest(&frame)));
    let (_, handle, chest) = gaps.filter(|&(gap, prey, _)| gap < reach(prey)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Prey { chest, is_diver: game.combatant(handle).player.is_some() })
}
