//! Carries out the machines' attacks: bites, beams, slams and mortar charges.

use glam::Vec3;

use crate::engine::ecs::{DeferredChanges, Handle, Signals, World};
use crate::engine::geometry::{horizontal, Capsule, Ray};
use crate::game::components::{
    Beam, Blackboard, Body, Charge, Combatant, Frame, Fuse, Intake, Intent, Leap, Mortar, Slam, Suction, WorldAction,
};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Damage, Event, Scare, Stimulus};
use crate::game::rules::hitscan;
use crate::game::state::{Cover, EntitySets};
use crate::game::systems::lag_compensation::RewoundPose;
use crate::game::ticks;

/// The radius of the hole that a beam opens in a school, in metres.
const BEAM_SCARE_RADIUS: f32 = 1.0;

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
        match intent.world_action? {
            WorldAction::Fire => self.fire_beam(machine)?,
            WorldAction::Slam { at } => {
                let Slam { radius, damage, .. } = self.world.copied(machine)?;
                self.blast(self.attacker(machine), at, Charge { radius, damage });
            }
            WorldAction::Lob { at } => self.lob(machine, at)?,
            WorldAction::Suck { school } => {
                let intake = self.world.copied::<Intake>(machine)?;
                self.signals.send(Suction { school, mouth: intake.mouth(body.position, body.yaw), intake });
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
        let radius = blueprint.get::<Charge>()?.radius;
        self.events.push(Event::AttackTelegraphed { by: machine.id(), at, radius, seconds, lobbed: true });
        let source = Combatant::of(self.world, machine);
        let fuse = Fuse { detonation_tick: self.tick + ticks(seconds), machine, source };
        self.changes.spawn(blueprint, (Body::at(at, 0.0), fuse));
        Some(())
    }

    fn detonate_if_due(&mut self, handle: Handle) {
        let Some((&fuse, &body, &charge)) = self.world.query_one::<(&Fuse, &Body, &Charge)>(handle) else { return };
        if self.tick >= fuse.detonation_tick {
            self.blast((fuse.machine, fuse.source), body.position, charge);
            self.changes.despawn(handle);
        }
    }

    /// Damages every diver within the radius whom rock does not shelter, and scares the fish.
    fn blast(&mut self, attacker: (Handle, Combatant), at: Vec3, Charge { radius, damage }: Charge) {
        self.events.push(Event::Blasted { at, radius });
        let (from, frame) = (at + Vec3::Y, &self.content.diver.frame);
        self.signals.send(Scare::burst(from, radius));
        for &diver in self.sets.divers.members() {
            let Some(body) = self.world.copied::<Body>(diver) else { continue };
            let is_reached = Capsule { radius, ..body.capsule(frame) }.distance(at) < 0.0;
            if is_reached && self.level.solids.is_clear(from, body.chest(frame)) {
                self.signals.send(Damage::new(attacker, diver, damage, from, body.chest(frame)));
            }
        }
    }
}
