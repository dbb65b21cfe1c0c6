//! The leap and beam attacks, and the system that performs each machine's [`WorldAction`].

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::{blasts, Blackboard, Intent, Stimulus, WorldAction};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, horizontal, Ray};
use crate::game::body::{Body, Frame};
use crate::game::events::Event;
use crate::game::health::Damage;
use crate::game::level::Level;
use crate::game::schools::{Intake, Scare, Suction};
use crate::game::weapons::{hitscan, rewound_target, RayLimits};
use crate::game::Game;

/// Ground this many metres above both the sand and the machine is a perch, which takes a high leap to reach.
const PERCH_HEIGHT: f32 = 1.0;
/// How many metres above a perch a high leap may peak, in order of preference.
const HIGH_LEAP_CLEARANCES: [f32; 3] = [1.2, 2.8, 5.0];
/// A leap aims this many metres above its target's feet.
const BITE_HEIGHT: f32 = 0.7;
/// A leap leads a retreating target by at most this fraction of the leap's speed: enough to catch a run, but not a
/// boost.
const MAX_LEAD_FRACTION: f32 = 0.45;
/// The radius of the hole that a beam opens in a school, in metres.
const BEAM_SCARE_RADIUS: f32 = 1.0;

/// The `Leap` component: a melee attack in which a machine jumps at a diver.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Leap {
    /// How long the machine crouches before leaping.
    pub windup_seconds: f32,
    /// The furthest diver that the machine leaps at on level ground, in metres. The leap goes further if they back
    /// away.
    pub range: f32,
    /// The longest high leap up to a perch, in metres along the ground.
    pub lob_range: f32,
    /// Horizontal speed of the leap, in m/s.
    pub speed: f32,
    /// Damage to the first diver touched during the leap.
    pub damage: f32,
}

impl FromRon for Leap {
    const LIMITS: &'static [FieldLimit] = &[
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

    /// The launch velocity of a leap that reaches `target` without hitting rock, if there is one.
    ///
    /// The leap leads only `retreat`, the target's velocity along the line of the leap, so a sidestep dodges it and
    /// backing away does not.
    pub(super) fn launch_velocity(
        &self,
        body: &Body,
        frame: &Frame,
        target: Vec3,
        retreat: Vec3,
        level: &Level,
    ) -> Option<Vec3> {
        let offset = target + Vec3::Y * BITE_HEIGHT - body.position;
        let arc = |seconds: f32, drift: Vec3| {
            let velocity = offset / seconds + drift + Vec3::Y * frame.gravity * seconds / 2.0;
            let centre_at = |time: f32| {
                body.position + velocity * time + Vec3::Y * (frame.radius - frame.gravity * time * time / 2.0)
            };
            let has_room =
                |step: u32| level.solids.distance(centre_at(seconds * step as f32 / 20.0)) > frame.radius * 0.9;
            (2..20).all(has_room).then_some(velocity)
        };
        let lob = |clearance: f32| {
            let time_to_fall = |height: f32| (2.0 * height / frame.gravity).sqrt();
            arc(time_to_fall(offset.y + clearance) + time_to_fall(clearance), Vec3::ZERO)
        };
        if Self::is_perch(body, target, level) {
            return (horizontal(offset).length() < self.lob_range)
                .then(|| HIGH_LEAP_CLEARANCES.into_iter().find_map(lob))?;
        }
        let retreat = retreat.clamp_length_max(self.speed * MAX_LEAD_FRACTION);
        let seconds = (offset.length() / (self.speed - retreat.length())).max(0.25);
        (horizontal(offset).length() < self.range).then(|| arc(seconds, retreat))?
    }

    /// The launch velocity of a full-range leap straight ahead, for when the target has got out of reach.
    pub(super) fn blind_leap_velocity(&self, body: &Body, frame: &Frame) -> Vec3 {
        direction(body.yaw, 0.0) * self.speed + Vec3::Y * frame.gravity * self.range / self.speed / 2.0
    }
}

/// The `Beam` component: a hitscan attack that a machine telegraphs with a visible line from its eye.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Beam {
    /// How long the aiming line shows before the shot.
    pub windup_seconds: f32,
    /// How long the aim stays locked at the end of the wind-up.
    pub lock_seconds: f32,
    /// The fraction of a moving target's travel that the aim leads by, from 0 to 1.
    pub lead: f32,
    /// The machine opens fire within this many metres.
    pub range: f32,
    /// The beam's radius, in metres.
    pub girth: f32,
    /// Damage to the first diver on the line.
    pub damage: f32,
}

impl FromRon for Beam {
    const LIMITS: &'static [FieldLimit] = &[
        ("windup_seconds", 0.0..=10.0),
        ("lock_seconds", 0.0..=10.0),
        ("lead", 0.0..=1.0),
        ("range", 1.0..=100.0),
        ("girth", 0.0..=2.0),
        ("damage", 0.0..=10_000.0),
    ];
}

impl Beam {
    /// The limits of the beam's ray, which carries further than `range` so that backing away is no dodge.
    pub fn ray_limits(&self) -> RayLimits {
        RayLimits { range: self.range * 1.5, pierces: 0, radius: self.girth }
    }
}

/// Deals the bites of leaping machines, and performs each machine's [`WorldAction`] for this tick.
pub fn attack(game: &mut Game) {
    for index in 0..game.sets.machines.members().len() {
        let machine = game.sets.machines.members()[index];
        bite_during_leap(game, machine);
        perform_world_action(game, machine);
    }
}

fn perform_world_action(game: &mut Game, machine: Handle) -> Option<()> {
    let (intent, &body) = game.world.query_one::<(&Intent, &Body)>(machine)?;
    match intent.world_action? {
        WorldAction::Fire => fire_beam(game, machine)?,
        WorldAction::Slam { at } => blasts::slam(game, machine, at)?,
        WorldAction::Lob { at } => blasts::lob(game, machine, at)?,
        WorldAction::Suck { school } => {
            let intake = game.world.copied::<Intake>(machine)?;
            game.signals.send(Suction { school, mouth: intake.mouth(body.position, body.yaw), intake });
        }
        WorldAction::Call { at, range } => {
            game.events.push(Event::Called { scout: machine.id(), at });
            game.signals.send(Stimulus::cry(body.position, at, range));
        }
    }
    Some(())
}

fn bite_during_leap(game: &mut Game, machine: Handle) -> Option<()> {
    let (_, &body, &frame, &leap) = game
        .world
        .query_one::<(&Blackboard, &Body, &Frame, &Leap)>(machine)
        .filter(|(blackboard, ..)| blackboard.can_bite)?;
    let (jaws, diver_frame) = (body.chest(&frame), &game.content.diver.frame);
    let victim = *game.sets.divers.members().iter().find(|&&diver| {
        game.world.copied::<Body>(diver).is_some_and(|diver| diver.capsule(diver_frame).distance(jaws) < frame.radius)
    })?;
    let from = jaws - horizontal(body.velocity).normalize_or_zero();
    game.signals.send(Damage::new((machine, game.combatant(machine)), victim, leap.damage, from, jaws));

    // The machine bounces off, and so lands in front of its victim, who can then shoot it.
    let (blackboard, body) = game.world.query_one::<(&mut Blackboard, &mut Body)>(machine)?;
    blackboard.can_bite = false;
    body.velocity = (body.velocity * -0.45).with_y(2.5);
    Some(())
}

fn fire_beam(game: &mut Game, machine: Handle) -> Option<()> {
    let (body, frame, &beam) = game.world.query_one::<(&Body, &Frame, &Beam)>(machine)?;
    let ray = Ray { origin: body.eye(frame), direction: body.aim() };
    let divers = game.sets.divers.members();
    let result = hitscan(
        &ray,
        beam.ray_limits(),
        &game.level,
        divers.iter().filter_map(|&diver| rewound_target(&game.world, &game.content, diver, 0.0)),
    );
    let (from, to) = (ray.origin, ray.at(result.length));
    game.events.push(Event::Beamed { from, to });
    for at in game.cover.first_fish_along(&ray, result.length) {
        game.signals.send(Scare { at, radius: BEAM_SCARE_RADIUS, by_diver: false });
    }
    let victim = result.hits().find_map(|hit| divers.iter().find(|diver| diver.id() == hit.id))?;
    game.signals.send(Damage::new((machine, game.combatant(machine)), *victim, beam.damage, from, to));
    Some(())
}
