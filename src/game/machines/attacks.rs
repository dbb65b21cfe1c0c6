//! The leap and the beam, and the system that carries out whatever machines do besides moving.

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::{blasts, Blackboard, Deed, Disturbance, Intent};
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, level, Ray};
use crate::game::body::{Body, Frame};
use crate::game::events::Event;
use crate::game::health::Damage;
use crate::game::level::Level;
use crate::game::schools::{Intake, Scare, Suction};
use crate::game::weapons::{cast, target, Reach};
use crate::game::Game;

/// Ground this many metres above both the sand and a machine is a perch, to be reached by a lob.
const PERCH_HEIGHT: f32 = 1.0;
/// How far above a perch a lob may peak, in order of preference.
const LOB_CLEARANCES: [f32; 3] = [1.2, 2.8, 5.0];
/// A leap aims this far above its target's feet.
const BITE_HEIGHT: f32 = 0.7;
/// A leap follows a retreat of up to this share of its own speed: a run, but not a boost.
const MAX_PURSUIT: f32 = 0.45;
/// The radius of the hole that a beam opens in a school.
const BEAM_SCARE: f32 = 1.0;

/// The `Leap` component: it throws itself at a diver.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Leap {
    /// How long it crouches first.
    pub windup_seconds: f32,
    /// On level ground, it leaps at a diver within this many metres. It flies further after one who backs off.
    pub range: f32,
    /// The longest lob up to a perch, measured along the ground.
    pub lob_range: f32,
    /// Along the ground, in m/s.
    pub speed: f32,
    /// To the first diver that it touches.
    pub damage: f32,
}

impl Record for Leap {
    const LIMITS: &'static [Limit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("range", 0.5..=30.0),
        ("lob_range", 0.0..=30.0),
        ("speed", 1.0..=30.0),
        ("damage", 0.0..=10_000.0),
    ];
}

impl Leap {
    pub(super) fn is_perch(body: &Body, place: Vec3, level: &Level) -> bool {
        place.y > body.position.y.max(level.on_floor(place.xz()).y) + PERCH_HEIGHT
    }

    /// The velocity of a leap that reaches `target` without striking rock, if there is one.
    ///
    /// It allows for the target's `retreat` along the line of the leap and for no other motion, so a
    /// step aside dodges it and backing away does not.
    pub(super) fn launch(
        &self,
        body: &Body,
        frame: &Frame,
        target: Vec3,
        retreat: Vec3,
        surroundings: &Level,
    ) -> Option<Vec3> {
        let offset = target + Vec3::Y * BITE_HEIGHT - body.position;
        let arc = |seconds: f32, drift: Vec3| {
            let velocity = offset / seconds + drift + Vec3::Y * frame.gravity * seconds / 2.0;
            let middle_at = |time: f32| {
                body.position + velocity * time + Vec3::Y * (frame.radius - frame.gravity * time * time / 2.0)
            };
            let has_room =
                |step: u32| surroundings.solids.distance(middle_at(seconds * step as f32 / 20.0)) > frame.radius * 0.9;
            (2..20).all(has_room).then_some(velocity)
        };
        let lob = |clearance: f32| {
            let time_to_fall = |height: f32| (2.0 * height / frame.gravity).sqrt();
            arc(time_to_fall(offset.y + clearance) + time_to_fall(clearance), Vec3::ZERO)
        };
        if Self::is_perch(body, target, surroundings) {
            return (level(offset).length() < self.lob_range).then(|| LOB_CLEARANCES.into_iter().find_map(lob))?;
        }
        let retreat = retreat.clamp_length_max(self.speed * MAX_PURSUIT);
        let seconds = (offset.length() / (self.speed - retreat.length())).max(0.25);
        (level(offset).length() < self.range).then(|| arc(seconds, retreat))?
    }

    /// The velocity of the longest leap straight ahead.
    pub(super) fn lunge(&self, body: &Body, frame: &Frame) -> Vec3 {
        direction(body.yaw, 0.0) * self.speed + Vec3::Y * frame.gravity * self.range / self.speed / 2.0
    }
}

/// The `Beam` component: it aims a visible line from its eye, and fires along it.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Beam {
    /// How long the line shows before the shot.
    pub windup_seconds: f32,
    /// For the last part of that, the line holds still.
    pub lock_seconds: f32,
    /// How much of a moving target's travel it allows for, from 0 to 1.
    pub lead: f32,
    /// It opens fire within this many metres.
    pub range: f32,
    /// The beam's radius.
    pub girth: f32,
    /// To the first diver on the line.
    pub damage: f32,
}

impl Record for Beam {
    const LIMITS: &'static [Limit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("lock_seconds", 0.0..=10.0),
        ("lead", 0.0..=1.0),
        ("range", 1.0..=100.0),
        ("girth", 0.0..=2.0),
        ("damage", 0.0..=10_000.0),
    ];
}

impl Beam {
    /// A shot carries further than the range at which it is taken, so backing off is no dodge.
    pub fn reach(&self) -> Reach {
        Reach { range: self.range * 1.5, pierces: 0, girth: self.girth }
    }
}

/// Lands the bites of leaping machines, and carries out every machine's deed.
pub fn attack(game: &mut Game) {
    for index in 0..game.sets.machines.members().len() {
        let machine = game.sets.machines.members()[index];
        bite(game, machine);
        carry_out_deed(game, machine);
    }
}

fn carry_out_deed(game: &mut Game, machine: Handle) -> Option<()> {
    let (intent, &body) = game.world.fetch::<(&Intent, &Body)>(machine)?;
    match intent.deed? {
        Deed::Fire => fire_beam(game, machine)?,
        Deed::Slam { at } => blasts::slam(game, machine, at)?,
        Deed::Lob { at } => blasts::lob(game, machine, at)?,
        Deed::Suck { school } => {
            let intake = game.world.copied::<Intake>(machine)?;
            game.signals.send(Suction { school, mouth: intake.mouth(body.position, body.yaw), intake });
        }
        Deed::Call { at, reach } => {
            game.events.push(Event::Called { scout: machine.id(), at });
            game.signals.send(Disturbance::cry(body.position, at, reach));
        }
    }
    Some(())
}

fn bite(game: &mut Game, machine: Handle) -> Option<()> {
    let (_, &body, &frame, &leap) =
        game.world.fetch::<(&Blackboard, &Body, &Frame, &Leap)>(machine).filter(|(board, ..)| board.can_bite)?;
    let (jaws, diver_frame) = (body.chest(&frame), &game.content.diver.frame);
    let victim = *game.sets.divers.members().iter().find(|&&diver| {
        game.world.copied::<Body>(diver).is_some_and(|diver| diver.outline(diver_frame).distance(jaws) < frame.radius)
    })?;
    let from = jaws - level(body.velocity).normalize_or_zero();
    game.signals.send(Damage::blow((machine, game.party(machine)), victim, leap.damage, from, jaws));

    // It bounces off, and so ends in front of its victim, where they can shoot it.
    let (board, body) = game.world.fetch::<(&mut Blackboard, &mut Body)>(machine)?;
    board.can_bite = false;
    body.velocity = (body.velocity * -0.45).with_y(2.5);
    Some(())
}

fn fire_beam(game: &mut Game, machine: Handle) -> Option<()> {
    let (body, frame, &beam) = game.world.fetch::<(&Body, &Frame, &Beam)>(machine)?;
    let ray = Ray { origin: body.eye(frame), direction: body.aim() };
    let divers = game.sets.divers.members();
    let flight = cast(
        &ray,
        beam.reach(),
        &game.level,
        divers.iter().filter_map(|&diver| target(&game.world, &game.content, diver, 0.0)),
    );
    let (from, to) = (ray.origin, ray.at(flight.length));
    game.events.push(Event::Beamed { from, to });
    for at in game.cover.first_fish_along(&ray, flight.length) {
        game.signals.send(Scare { at, radius: BEAM_SCARE, by_diver: false });
    }
    let victim = flight.strikes().find_map(|strike| divers.iter().find(|diver| diver.id() == strike.id))?;
    game.signals.send(Damage::blow((machine, game.party(machine)), *victim, beam.damage, from, to));
    Some(())
}
