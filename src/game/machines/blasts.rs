//! Area attacks: the ground slam, and the charge that a mortar lobs.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, Capsule};
use crate::game::body::{Body, Frame};
use crate::game::events::{Combatant, Event};
use crate::game::health::Damage;
use crate::game::schools::Scare;
use crate::game::{ticks, Game};

/// The `Slam` component: an area attack on the ground in front of a machine.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Slam {
    /// How long the area is marked before the slam.
    pub windup_seconds: f32,
    /// How many metres in front of the machine's feet the slam lands.
    pub ahead: f32,
    /// The radius of the area, in metres.
    pub radius: f32,
    /// Damage to every diver in the area.
    pub damage: f32,
}

impl FromRon for Slam {
    const LIMITS: &'static [FieldLimit] =
        &[("windup_seconds", 0.0..=10.0), ("ahead", 0.0..=10.0), ("radius", 0.5..=20.0), ("damage", 0.0..=10_000.0)];
}

impl Slam {
    /// The centre of the area that a slam by `body` hits.
    pub fn impact_point(&self, body: &Body) -> Vec3 {
        body.position + direction(body.yaw, 0.0) * self.ahead
    }
}

/// The `Mortar` component: a machine lobs charges, which can land on any ground, however high or hidden.
#[derive(Clone, Debug, DeRon)]
pub struct Mortar {
    /// The name of the blueprint to lob, which has a `Charge`.
    pub charge: String,
    /// How long loading takes.
    pub windup_seconds: f32,
    /// How long the area is marked before the charge lands.
    pub flight_seconds: f32,
    /// The nearest target, in metres. A target on a perch may be nearer.
    pub min_range: f32,
    /// The furthest target, in metres.
    pub range: f32,
}

impl FromRon for Mortar {
    const LIMITS: &'static [FieldLimit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("flight_seconds", 0.1..=10.0),
        ("min_range", 0.0..=100.0),
        ("range", 1.0..=100.0),
    ];
}

/// The `Charge` component: a mortar shell. While it flies, its entity lies where it will land, so clients see the spot.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Charge {
    /// The radius of the blast, in metres.
    pub radius: f32,
    /// Damage to every diver in the blast.
    pub damage: f32,
}

impl FromRon for Charge {
    const LIMITS: &'static [FieldLimit] = &[("radius", 0.5..=20.0), ("damage", 0.0..=10_000.0)];
}

/// When a charge detonates, and which machine lobbed it.
#[derive(Clone, Copy, Debug)]
struct Fuse {
    detonation_tick: u32,
    machine: Handle,
    /// A copy of the machine's identity, since the machine may be destroyed before the charge lands.
    source: Combatant,
}

pub(super) fn slam(game: &mut Game, machine: Handle, at: Vec3) -> Option<()> {
    let Slam { radius, damage, .. } = game.world.copied(machine)?;
    blast(game, (machine, game.combatant(machine)), at, Charge { radius, damage });
    Some(())
}

pub(super) fn lob(game: &mut Game, machine: Handle, at: Vec3) -> Option<()> {
    let mortar = game.world.get::<Mortar>(machine)?;
    let (blueprint, seconds) = (game.content.blueprints.named(&mortar.charge)?, mortar.flight_seconds);
    let radius = blueprint.get::<Charge>()?.radius;
    game.events.push(Event::Marked { by: machine.id(), at, radius, seconds, lobbed: true });
    let fuse = Fuse { detonation_tick: game.tick + ticks(seconds), machine, source: game.combatant(machine) };
    game.changes.spawn(blueprint, (Body::at(at, 0.0), fuse));
    Some(())
}

/// Detonates the charges that land in this tick.
pub fn detonate(game: &mut Game) {
    for index in 0..game.sets.charges.members().len() {
        let handle = game.sets.charges.members()[index];
        let Some((&fuse, &body, &charge)) = game.world.query_one::<(&Fuse, &Body, &Charge)>(handle) else { continue };
        if game.tick >= fuse.detonation_tick {
            blast(game, (fuse.machine, fuse.source), body.position, charge);
            game.changes.despawn(handle);
        }
    }
}

/// Damages every diver within the radius whom rock does not shelter, and scares the fish.
fn blast(game: &mut Game, attacker: (Handle, Combatant), at: Vec3, Charge { radius, damage }: Charge) {
    game.events.push(Event::Blasted { at, radius });
    let (from, frame): (Vec3, &Frame) = (at + Vec3::Y, &game.content.diver.frame);
    game.signals.send(Scare { at: from, radius, by_diver: false });
    for &diver in game.sets.divers.members() {
        let Some(body) = game.world.copied::<Body>(diver) else { continue };
        let is_reached = Capsule { radius, ..body.capsule(frame) }.distance(at) < 0.0;
        if is_reached && game.level.solids.is_clear(from, body.chest(frame)) {
            game.signals.send(Damage::new(attacker, diver, damage, from, body.chest(frame)));
        }
    }
}
