//! The single fish. The server says where each school is; this device flocks the fish inside it.

mod cast;
mod species;

pub use cast::Window;
use glam::Vec3;
pub use species::Species;

use super::art::Art;
use crate::engine::flock::{Flock, Guide, SchoolPlan, Surroundings, Threat};
use crate::engine::profile::scope;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::schools::{Cover, School, Shape};
use crate::game::snapshot::Snapshot;

/// Fish part round the eye by this many metres, so that the view from inside a school is not all tails.
const EYE_ROOM: f32 = 1.0;
/// A scare alarms fish for this many seconds. After that they only keep out of its hole.
const ALARM_SECONDS: f32 = 0.45;
/// How quickly the estimate of a leader's velocity follows its motion, per second.
const VELOCITY_EASING: f32 = 6.0;
/// Fish have their species' length when a cubic metre of school holds this many.
const USUAL_CROWDING: f32 = 4.0;

/// Every fish on this device.
pub struct Shoal {
    /// How many it was made for. A level without schools has none all the same.
    pub wanted: usize,
    flock: Flock,
    schools: Vec<Member>,
    guides: Vec<Guide>,
    threats: Vec<Threat>,
}

/// One school of the flock.
struct Member {
    /// The id of its shape.
    id: u32,
    /// Its place among the art's species.
    species: usize,
    /// Of its fish, in metres. Few fish are larger, so that a school stays a wall; many are smaller.
    length: f32,
}

impl Shoal {
    /// Shares `fish` among the schools of `cover`.
    pub fn new(fish: usize, cover: &Cover, content: &Content, art: &Art, level: &Level) -> Self {
        let kind = |shape: &Shape| content.blueprints.get(shape.blueprint)?.get::<School>();
        let known = cover.schools.iter().filter_map(|shape| {
            let school = kind(shape)?;
            Some((shape, school, art.species.iter().position(|species| species.name == school.species)?))
        });
        let known = Vec::from_iter(known);
        let (mut fish_left, mut shares_left) = (fish, known.iter().map(|(_, school, _)| school.share).sum::<f32>());
        let (mut plans, mut schools) = (Vec::new(), Vec::new());
        for &(shape, school, species) in &known {
            let fish = ((fish_left as f32 * school.share / shares_left).round() as usize).min(fish_left);
            (fish_left, shares_left) = (fish_left - fish, shares_left - school.share);
            let volume = std::f32::consts::PI * school.radius.powi(2) * (school.length + school.radius * 4.0 / 3.0);
            let scale = (USUAL_CROWDING * volume / fish as f32).powf(0.27).clamp(0.5, 1.45);
            plans.push(SchoolPlan { fish, rules: art.species[species].rules.clone() });
            schools.push(Member { id: shape.id, species, length: art.species[species].look.length * scale });
        }
        let guides = Vec::from_iter(known.iter().map(|(shape, ..)| guide(shape, Vec3::ZERO)));
        let flock = Flock::new(&plans, &surroundings(&guides, &[], level), level.plan.seed);
        Self { wanted: fish, flock, schools, guides, threats: Vec::new() }
    }

    /// Lets `seconds` pass, towards the moment that `snapshot` shows.
    pub fn step(&mut self, seconds: f32, snapshot: &Snapshot, eye: Option<Vec3>, level: &Level) {
        scope!("shoal");
        if seconds <= 0.0 {
            return;
        }
        let cover = &snapshot.cover;
        for (member, old) in self.schools.iter().zip(&mut self.guides) {
            if let Some(shape) = cover.schools.iter().find(|shape| shape.id == member.id) {
                let velocity = ((shape.spine[0] - old.spine[0]) / seconds).clamp_length_max(15.0);
                *old = guide(shape, velocity.lerp(old.velocity, (-VELOCITY_EASING * seconds).exp()));
            }
        }

        self.threats.clear();
        self.threats.extend(cover.holes.iter().filter(|hole| hole.age(cover.tick) >= 0.0).map(|hole| {
            let fresh = hole.age(cover.tick) < ALARM_SECONDS;
            let radius = if fresh { hole.radius } else { hole.gap(cover.tick).radius };
            Threat { centre: hole.centre, radius, alarm: f32::from(fresh) }
        }));
        // Fish brush past a body without a fuss. A wider berth would give a hidden diver away.
        let bodies =
            snapshot.figures.iter().filter(|figure| figure.health > 0.0).map(|figure| figure.position + Vec3::Y);
        self.threats.extend(bodies.map(|centre| Threat { centre, radius: 0.15, alarm: 0.0 }));
        self.threats.extend(eye.map(|centre| Threat { centre, radius: EYE_ROOM, alarm: 0.0 }));
        self.flock.step(seconds, &surroundings(&self.guides, &self.threats, level));
    }

    /// The flock, and what it was last stepped with.
    pub fn flock<'a>(&'a self, level: &'a Level) -> (&'a Flock, Surroundings<'a>) {
        (&self.flock, surroundings(&self.guides, &self.threats, level))
    }
}

fn guide(shape: &Shape, velocity: Vec3) -> Guide {
    Guide { spine: shape.spine, radius: shape.radius, velocity, ball: shape.ball }
}

fn surroundings<'a>(guides: &'a [Guide], threats: &'a [Threat], level: &'a Level) -> Surroundings<'a> {
    Surroundings { guides, threats, solids: Some(&level.solids), ceiling: level.plan.surface }
}
