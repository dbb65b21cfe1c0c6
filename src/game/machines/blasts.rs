//! Blows that cover an area: the slam, and the charge that a mortar lobs.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, Capsule};
use crate::game::body::{Body, Frame};
use crate::game::events::{Event, Party};
use crate::game::health::Damage;
use crate::game::schools::Scare;
use crate::game::{ticks, Game};

/// The `Slam` component: it strikes the ground.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Slam {
    /// How long the place is marked first.
    pub windup_seconds: f32,
    /// How many metres before its feet the blow lands.
    pub ahead: f32,
    /// Of the blow, in metres.
    pub radius: f32,
    /// To every diver within that.
    pub damage: f32,
}

impl Record for Slam {
    const LIMITS: &'static [Limit] =
        &[("windup_seconds", 0.0..=10.0), ("ahead", 0.0..=10.0), ("radius", 0.5..=20.0), ("damage", 0.0..=10_000.0)];
}

impl Slam {
    /// Where a blow by this body lands.
    pub fn middle(&self, body: &Body) -> Vec3 {
        body.position + direction(body.yaw, 0.0) * self.ahead
    }
}

/// The `Mortar` component: it lobs charges, which come down on any ground, however high or hidden.
#[derive(Clone, Debug, DeRon)]
pub struct Mortar {
    /// The blueprint of what it lobs, which has a `Charge`.
    pub charge: String,
    /// How long it takes to load.
    pub windup_seconds: f32,
    /// How long the place is marked before the charge lands.
    pub flight_seconds: f32,
    /// It lobs at nothing on its own level that is nearer than this, in metres.
    pub min_range: f32,
    /// Nor at anything further than this.
    pub range: f32,
}

impl Record for Mortar {
    const LIMITS: &'static [Limit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("flight_seconds", 0.1..=10.0),
        ("min_range", 0.0..=100.0),
        ("range", 1.0..=100.0),
    ];
}

/// The `Charge` component. While a charge is on its way, its entity lies where it will land, for all to see.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Charge {
    /// Of the blast, in metres.
    pub radius: f32,
    /// To every diver within that.
    pub damage: f32,
}

impl Record for Charge {
    const LIMITS: &'static [Limit] = &[("radius", 0.5..=20.0), ("damage", 0.0..=10_000.0)];
}

/// When a charge lands, and whose it is.
#[derive(Clone, Copy, Debug)]
struct Fuse {
    tick: u32,
    machine: Handle,
    /// The machine may be gone by then.
    party: Party,
}

pub(super) fn slam(game: &mut Game, machine: Handle, at: Vec3) -> Option<()> {
    let Slam { radius, damage, .. } = game.world.copied(machine)?;
    blast(game, (machine, game.party(machine)), at, Charge { radius, damage });
    Some(())
}

pub(super) fn lob(game: &mut Game, machine: Handle, at: Vec3) -> Option<()> {
    let mortar = game.world.get::<Mortar>(machine)?;
    let (blueprint, seconds) = (game.content.blueprints.named(&mortar.charge)?, mortar.flight_seconds);
    let radius = blueprint.get::<Charge>()?.radius;
    game.events.push(Event::Marked { by: machine.id(), at, radius, seconds, lobbed: true });
    let fuse = Fuse { tick: game.tick + ticks(seconds), machine, party: game.party(machine) };
    game.changes.spawn(blueprint, (Body::at(at, 0.0), fuse));
    Some(())
}

/// Sets off the charges that are due.
pub fn detonate(game: &mut Game) {
    for index in 0..game.sets.charges.members().len() {
        let handle = game.sets.charges.members()[index];
        let Some((&fuse, &body, &charge)) = game.world.fetch::<(&Fuse, &Body, &Charge)>(handle) else { continue };
        if game.tick >= fuse.tick {
            blast(game, (fuse.machine, fuse.party), body.position, charge);
            game.changes.despawn(handle);
        }
    }
}

/// Hurts every diver in reach whom rock does not shelter, and scatters the fish.
fn blast(game: &mut Game, attacker: (Handle, Party), at: Vec3, Charge { radius, damage }: Charge) {
    game.events.push(Event::Blasted { at, radius });
    let (from, frame): (Vec3, &Frame) = (at + Vec3::Y, &game.content.diver.frame);
    game.signals.send(Scare { at: from, radius, by_diver: false });
    for &diver in game.sets.divers.members() {
        let Some(body) = game.world.copied::<Body>(diver) else { continue };
        let is_reached = Capsule { radius, ..body.outline(frame) }.distance(at) < 0.0;
        if is_reached && game.level.solids.is_clear(from, body.chest(frame)) {
            game.signals.send(Damage::blow(attacker, diver, damage, from, body.chest(frame)));
        }
    }
}
