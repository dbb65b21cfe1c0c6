//! Chooses the shots that the aquarium shows while it is left alone.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::creatures::{one_of_each, Creature};
use super::follow_camera::Orbit;
use super::viewpoint::{keep_in_water, Surroundings};
use crate::engine::geometry::{direction, horizontal, smoothstep};
use crate::engine::random::Random;

/// How long a shot lasts.
pub const SHOT_SECONDS: f32 = 16.0;
/// How many framings are tried for each shot.
const CANDIDATES: usize = 48;
/// The share of the shots that ride with their creature.
const RIDES: f32 = 0.4;

pub enum Shot<'a> {
    Ride(&'a Creature<'a>),
    Circle(&'a Creature<'a>, Orbit),
    /// From an eye, of a point that a school is at or will pass, with no motion at all.
    Still(Vec3, Vec3),
}

pub struct Tour {
    random: Random,
    /// The species that have yet to be shown in this round.
    unshown: Vec<String>,
}

impl Tour {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), unshown: Vec::new() }
    }

    /// The next shot, which is `None` in a sea with nothing to show. Each species has its turn before any has another.
    pub fn next_shot<'a>(&mut self, sea: &Surroundings<'a>) -> Option<Shot<'a>> {
        if self.unshown.is_empty() {
            // An animal would soon swim out of a still picture.
            let species = one_of_each(sea.creatures).filter(|creature| creature.shape.is_some() || !sea.reduced_motion);
            self.unshown.extend(species.map(|creature| creature.name.to_owned()));
        }
        let index = self.random.index(self.unshown.len());
        let name = (index < self.unshown.len()).then(|| self.unshown.swap_remove(index))?;
        let kin = Vec::from_iter(sea.creatures.iter().filter(|creature| creature.name == name));
        let candidates = (0..CANDIDATES).filter_map(|index| {
            let creature = *kin.get(index % kin.len().max(1))?;
            let orbit = random_orbit(creature, sea.reduced_motion, &mut self.random);
            Some((creature, orbit, merit(creature, orbit, sea)))
        });
        let (creature, orbit, _) = candidates.max_by(|(.., one), (.., other)| one.total_cmp(other))?;
        Some(if sea.reduced_motion {
            let (eye, target) = foresee(creature, orbit, SHOT_SECONDS * 0.3);
            Shot::Still(keep_in_water(eye, sea.level), target)
        } else if self.random.chance(RIDES) {
            Shot::Ride(creature)
        } else {
            Shot::Circle(creature, orbit)
        })
    }
}

fn random_orbit(creature: &Creature, is_still: bool, random: &mut Random) -> Orbit {
    let least = match creature.shape {
        Some(shape) => creature.radius * 2.0 + shape.spine[0].distance(shape.spine[3]) * 0.25 + 1.5,
        None => creature.radius * 3.0 + 3.5,
    };
    Orbit {
        look: Vec2::new(random.signed() * PI, random.between(-0.3, 0.6)),
        distance: least * random.between(1.0, 1.3),
        sweep: if is_still { 0.0 } else { random.between(0.025, 0.05).copysign(random.signed()) },
        zoom: 1.2,
    }
}

/// The eye and the creature's centre, `seconds` into an orbit, if the creature holds its course.
fn foresee(creature: &Creature, orbit: Orbit, seconds: f32) -> (Vec3, Vec3) {
    // Routes bend, so a course is good for only some metres.
    let centre = creature.centre + creature.heading * (creature.speed * seconds).min(8.0);
    (centre - direction(orbit.look.x + orbit.sweep * seconds, orbit.look.y) * orbit.distance, centre)
}

/// How good a picture an orbit makes: a clear one above all, and then one with the level behind it.
fn merit(creature: &Creature, orbit: Orbit, sea: &Surroundings) -> f32 {
    let solids = &sea.level.solids;
    let at = |seconds: f32| {
        let (eye, centre) = foresee(creature, orbit, seconds);
        let forward = (centre - eye).normalize_or(Vec3::X);
        let is_among_fish = sea.creatures.iter().filter_map(|other| other.shape).any(|shape| shape.is_within(1.5, eye));
        let is_clear = keep_in_water(eye, sea.level).distance(eye) < 0.01 && solids.is_clear(eye, centre);
        // Rock just ahead of the lens would fill the picture, and a wall close behind the creature would flatten it.
        let elbow_room = smoothstep(0.5, 1.8, solids.distance(eye).min(solids.distance(eye + forward * 2.5)));
        let depth = f32::from(solids.is_clear(centre, centre + horizontal(forward) * 14.0));
        let inward = horizontal(forward).dot(-horizontal(eye) / sea.level.def.reach);
        let broadside = forward.cross(creature.heading).length() * f32::from(creature.speed > 0.0);
        4.0 * f32::from(is_clear && !is_among_fish) + 1.5 * elbow_room + 0.5 * depth + inward + 0.6 * broadside
    };
    let centrality = 1.0 - horizontal(creature.centre).length() / sea.level.def.reach;
    [0.0, 0.3, 0.6, 1.0].into_iter().map(|share| at(share * SHOT_SECONDS)).sum::<f32>() + centrality
}
