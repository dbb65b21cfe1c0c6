//! Carries out the machines' attacks: bites, beams, slams and mortar charges.

use glam::Vec3;

use super::charges::FallingCharge;
use crate::engine::ecs::{DeferredChanges, Handle, Signals, World};
use crate::engine::geometry::{horizontal, Capsule, Ray};
use crate::game::components::{
    Beam, Blackboard, Body, Charge, Combatant, Frame, Fuse, Intake, Intent, Leap, Mortar, Phases, Revealed, Slam,
    Suction, WorldAction,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Damage, Event, Scare, Stimulus};
use crate::game::rules::hitscan;
use crate::game::state::{Cover, EntitySets};
use crate::game::systems::lag_compensation::RewoundPose;

/// The radius of the hole that a beam opens in a school, in metres.
const BEAM_SCARE_RADIUS: f32 = 1.0;
/// A thrashing machine opens a hole of this many times its own radius.
const THRASH_SCARE_FACTOR: f32 = 3.5;

/// What [`attack`] reads and writes.
pub struct MachineAttacks<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub cover: &'a Cover,
    pub sets: &'a EntitySets,
    pub world: &'a mut World,
    pub changes: &'a mut DeferredChanges,
    pub signals: &'a mut Signals,
    pub events: &'a mut Vec<Event>,
}

/// Deals the bites of leaping machines, performs each machine's [`WorldAction`], and detonates the charges that land.
pub fn attack(mut attacks: MachineAttacks) {
    for &machine in attacks.sets.machines.members() {
        attacks.bite_during_leap(machine);
        attacks.perform_world_action(machine);
    }
    for &charge in attacks.sets.charges.members() {
        attacks.detonate_if_due(charge);
    }
}

impl MachineAttacks<'_> {
    fn attacker(&self, machine: Handle) -> (Handle, Combatant) {
        (machine, Combatant::of(self.world, machine))
    }

    fn perform_world_action(&mut self, machine: Handle) -> Option<()> {
        let (intent, &body) = self.world.query_one::<(&Intent, &Body)>(machine)?;
        if let Some(tow) = intent.tow {
            self.signals.send(tow);
        }
        match intent.world_action? {
            WorldAction::Fire => self.fire_beam(machine)?,
            WorldAction::Slam { at } => {
                let Slam { radius, damage, .. } = self.world.copied(machine)?;
                self.blast(self.attacker(machine), at, Charge { radius, damage, machine_damage: 0.0 }, None);
            }
            WorldAction::Lob { at } => self.lob(machine, at)?,
            WorldAction::Suck { school } => {
                let intake = self.world.copied::<Intake>(machine)?;
                self.signals.send(Suction { school, mouth: intake.mouth(body.position, body.yaw), intake });
            }
            WorldAction::Thrash => {
                let frame = self.world.copied::<Frame>(machine)?;
                self.signals.send(Scare::burst(body.chest(&frame), frame.radius * THRASH_SCARE_FACTOR));
                self.changes.hold_tag::<Revealed>(machine, 1);
            }
            WorldAction::Call { at, range } => {
                self.events.push(Event::ScoutCalled { scout: machine.id(), at });
                self.signals.send(Stimulus::cry(body.position, at, range));
            }
        }
        Some(())
    }

    fn bite_during_leap(&mut self, machine: Handle) -> Option<()> {
        let (blackboard, &body, &frame, &leap) =
            self.world.query_one::<(&Blackboard, &Body, &Frame, &Leap)>(machine)?;
        blackboard.can_bite.then_some(())?;
        let (jaws, diver_frame) = (body.chest(&frame), &self.content.diver.frame);
        let is_bitten = |diver: Body| diver.capsule(diver_frame).distance(jaws) < frame.radius;
        let victim =
            *self.sets.divers.members().iter().find(|&&diver| self.world.copied(diver).is_some_and(is_bitten))?;
        let from = jaws - horizontal(body.velocity).normalize_or_zero();
        self.signals.send(Damage::new(self.attacker(machine), victim, leap.damage, from, jaws));

        // The machine bounces off, and so lands in front of its victim, who can then shoot it.
        let (blackboard, body) = self.world.query_one::<(&mut Blackboard, &mut Body)>(machine)?;
        blackboard.can_bite = false;
        body.velocity = (body.velocity * -0.45).with_y(2.5);
        Some(())
    }

    fn fire_beam(&mut self, machine: Handle) -> Option<()> {
        let (body, frame, &beam) = self.world.query_one::<(&Body, &Frame, &Beam)>(machine)?;
        let (ray, divers) = (Ray { origin: body.eye(frame), direction: body.aim() }, self.sets.divers.members());
        let targets = divers.iter().filter_map(|&diver| RewoundPose::of(self.world, diver, 0.0)?.target(self.content));
        let result = hitscan(&ray, beam.ray_limits(), self.level, targets);
        let (from, to) = (ray.origin, ray.at(result.length));
        self.events.push(Event::Beamed { from, to });
        for at in self.cover.first_fish_along(&ray, result.length) {
            self.signals.send(Scare::burst(at, BEAM_SCARE_RADIUS));
        }
        let victim = result.hits().find_map(|hit| divers.iter().find(|diver| diver.id() == hit.id))?;
        self.signals.send(Damage::new(self.attacker(machine), *victim, beam.damage, from, to));
        Some(())
    }

    fn lob(&mut self, machine: Handle, at: Vec3) -> Option<()> {
        let mortar = self.world.get::<Mortar>(machine)?;
        let (blueprint, seconds) = (self.content.blueprints.named(&mortar.charge)?, mortar.flight_seconds);
        let source = Some((machine, Combatant::of(self.world, machine)));
        FallingCharge { blueprint, at, seconds, source, credited_to: None }.release(
            self.tick,
            self.changes,
            self.events,
        )
    }

    fn detonate_if_due(&mut self, handle: Handle) {
        let Some((&fuse, &body, &charge)) = self.world.query_one::<(&Fuse, &Body, &Charge)>(handle) else { return };
        if self.tick >= fuse.detonation_tick {
            self.blast(fuse.source.unwrap_or(self.attacker(handle)), body.position, charge, fuse.credited_to);
            self.changes.despawn(handle);
        }
    }

    /// Damages everything within the radius that rock does not shelter, and scares the fish.
    fn blast(&mut self, attacker: (Handle, Combatant), at: Vec3, charge: Charge, credited_to: Option<Handle>) {
        let (radius, from) = (charge.radius, at + Vec3::Y);
        self.events.push(Event::Blasted { at, radius });
        self.signals.send(Scare::burst(from, radius));
        let divers = self.sets.divers.members().iter().map(|&diver| (diver, charge.damage, None));
        let is_hurt = |&&machine: &&Handle| charge.machine_damage > 0.0 && !self.world.has::<Phases>(machine);
        let machines = self.sets.machines.members().iter().filter(is_hurt);
        for (victim, points, credited_to) in divers.chain(machines.map(|&it| (it, charge.machine_damage, credited_to)))
        {
            let Some((body, frame)) = self.world.copied::<Body>(victim).zip(self.world.copied::<Frame>(victim)) else {
                continue;
            };
            let is_reached = Capsule { radius, ..body.capsule(&frame) }.distance(at) < 0.0;
            if is_reached && self.level.solids.is_clear(from, body.chest(&frame)) {
                self.signals
                    .send(Damage { credited_to, ..Damage::new(attacker, victim, points, from, body.chest(&frame)) });
            }
        }
    }
}
