//! The single fish. The server says where each school is; this device flocks the fish inside it.

mod cast;
mod species;

pub use cast::Window;
use std::time::Instant;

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
    /// How long the last step took.
    pub step_seconds: f32,
    /// How many there should be. A level without schools has none all the same.
    wanted: usize,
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
    /// Its weight when the fish are shared out.
    share: f32,
    /// Its species' length, and the number of fish at which they have it.
    usual: (f32, f32),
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
        let (mut plans, mut schools, mut guides) = (Vec::new(), Vec::new(), Vec::new());
        for (shape, school, species) in known {
            let volume = std::f32::consts::PI * school.radius.powi(2) * (school.length + school.radius * 4.0 / 3.0);
            let usual = (art.species[species].look.length, USUAL_CROWDING * volume);
            plans.push(SchoolPlan { fish: 0, rules: art.species[species].rules.clone() });
            schools.push(Member { id: shape.id, species, share: school.share, usual, length: usual.0 });
            guides.push(guide(shape, Vec3::ZERO));
        }
        plans.iter_mut().zip(share_out(fish, &mut schools)).for_each(|(plan, fish)| plan.fish = fish);
        let flock = Flock::new(&plans, &surroundings(&guides, &[], level), level.plan.seed);
        Self { wanted: fish, step_seconds: 0.0, flock, schools, guides, threats: Vec::new() }
    }

    /// Adds or removes fish, until there are this many.
    pub fn resize(&mut self, fish: usize, level: &Level) {
        if std::mem::replace(&mut self.wanted, fish) != fish {
            for (school, fish) in share_out(fish, &mut self.schools).enumerate() {
                self.flock.resize(school, fish, &surroundings(&self.guides, &[], level));
            }
        }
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
        let start = Instant::now();
        self.flock.step(seconds, &surroundings(&self.guides, &self.threats, level));
        self.step_seconds = start.elapsed().as_secs_f32();
    }

    /// The flock, and what it was last stepped with.
    pub fn flock<'a>(&'a self, level: &'a Level) -> (&'a Flock, Surroundings<'a>) {
        (&self.flock, surroundings(&self.guides, &self.threats, level))
    }
}

/// How many of `fish` each school gets. It also sets their length to suit.
fn share_out(mut fish: usize, schools: &mut [Member]) -> impl Iterator<Item = usize> + '_ {
    let mut shares: f32 = schools.iter().map(|school| school.share).sum();
    schools.iter_mut().map(move |school| {
        let own = ((fish as f32 * school.share / shares).round() as usize).min(fish);
        (fish, shares) = (fish - own, shares - school.share);
        school.length = school.usual.0 * (school.usual.1 / own as f32).powf(0.27).clamp(0.5, 1.45);
        own
    })
}

fn guide(shape: &Shape, velocity: Vec3) -> Guide {
    Guide { spine: shape.spine, radius: shape.radius, velocity, ball: shape.ball }
}

fn surroundings<'a>(guides: &'a [Guide], threats: &'a [Threat], level: &'a Level) -> Surroundings<'a> {
    Surroundings { guides, threats, solids: Some(&level.solids), ceiling: level.plan.surface }
}
