//! The single fish. The server says where each school is; this device flocks the fish inside it.

mod cast;
mod compute;
mod species;
mod stepper;

use std::sync::Arc;

pub use cast::Window;
pub use compute::{GpuFlock, GpuFrame};
use glam::Vec3;
pub use species::Species;
use stepper::{surroundings, Stepper, Work};

use super::art::Art;
use crate::engine::flock::{Flock, Guide, Rules, SchoolPlan, Surroundings, Threat};
use crate::engine::geometry::direction;
use crate::engine::profile::scope;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::schools::{Cover, School, Shape};
use crate::game::snapshot::Snapshot;

/// Fish part round the eye by this many metres, so that the view from inside a school is not all tails.
const EYE_ROOM: f32 = 1.0;
/// Three balls along a shark: how far ahead of its middle, their radius in metres, and how much they alarm.
const SHARK_BERTH: [(f32, f32, f32); 3] = [(2.4, 1.5, 0.6), (0.4, 1.4, 0.0), (-1.4, 1.0, 0.0)];
/// A scare alarms fish for this many seconds. After that they only keep out of its hole.
const ALARM_SECONDS: f32 = 0.45;
/// How quickly the estimate of a leader's velocity follows its motion, per second.
const VELOCITY_EASING: f32 = 6.0;
/// Fish have their species' length when a cubic metre of school holds this many.
const USUAL_CROWDING: f32 = 4.0;
/// A match has no fewer fish than this, and cover is made to look as it does among so many.
pub const FEWEST_FISH: u32 = 2_000;

/// Every fish on this device.
pub struct Shoal {
    /// How long the fish held up the last frame: waiting for their step, and putting them in the picture.
    pub frame_seconds: f32,
    /// How many there should be. A level without schools has none all the same.
    wanted: usize,
    stepper: Stepper,
    schools: Vec<Member>,
    /// The windows through the school that is being shown. It is kept for its memory.
    crossing: Vec<Window>,
    /// Present while a GPU has the fish, and this only follows the shapes.
    remote: Option<GpuFrame>,
}

/// One school of the flock.
struct Member {
    /// The id of its shape.
    id: u32,
    /// Its place among the art's species.
    species: usize,
    /// Its weight when the fish are shared out.
    share: f32,
    /// Of its shape, in metres, unless it is being swallowed.
    radius: f32,
    /// Its species' length, and the number of fish at which they have it.
    usual: (f32, f32),
    /// Of its fish, in metres. Few fish are larger, so that a school stays a wall; many are smaller.
    length: f32,
    /// The share of its fish that would hide as much as it does with the fewest fish.
    sparse: f32,
}

impl Member {
    fn length_among(&self, fish: f32) -> f32 {
        self.usual.0 * (self.usual.1 / fish).powf(0.27).clamp(0.5, 1.45)
    }
}

impl Shoal {
    /// Shares `fish` among the schools of `cover`.
    pub fn new(fish: usize, cover: &Cover, content: &Content, art: &Art, level: &Arc<Level>) -> Self {
        let kind = |shape: &Shape| content.component_of::<School>(shape.blueprint);
        let known = cover.schools.iter().filter_map(|shape| {
            let school = kind(shape)?;
            Some((shape, school, art.species.iter().position(|species| species.name == school.species)?))
        });
        let (mut plans, mut schools, mut guides) = (Vec::new(), Vec::new(), Vec::new());
        for (shape, school, species) in known {
            let volume = std::f32::consts::PI * school.radius.powi(2) * (school.length + school.radius * 4.0 / 3.0);
            let usual = (art.species[species].look.length, USUAL_CROWDING * volume);
            plans.push(SchoolPlan { fish: 0, rules: art.species[species].rules.clone() });
            schools.push(Member {
                id: shape.id,
                species,
                share: school.share,
                radius: school.radius,
                usual,
                length: usual.0,
                sparse: 1.0,
            });
            guides.push(guide(shape, Vec3::ZERO));
        }
        plans.iter_mut().zip(share_out(fish, &mut schools)).for_each(|(plan, fish)| plan.fish = fish);
        let flock = Flock::new(&plans, &surroundings(&guides, &[], level), level.plan.seed);
        let stepper = Stepper::new(Work { flock, guides, threats: Vec::new(), level: level.clone() });
        Self { frame_seconds: 0.0, wanted: fish, stepper, schools, crossing: Vec::new(), remote: None }
    }

    /// How many there are.
    pub fn fish(&self) -> usize {
        self.wanted * usize::from(!self.schools.is_empty())
    }

    /// Adds or removes fish, until there are this many. That takes them back from any GPU.
    pub fn resize(&mut self, fish: usize) {
        if self.wanted != fish {
            self.take_back();
            self.wanted = fish;
            let (flock, surroundings) = self.stepper.work().parts();
            share_out(fish, &mut self.schools)
                .enumerate()
                .for_each(|(school, fish)| flock.resize(school, fish, &surroundings));
        }
    }

    /// Makes each school swim by what `tune` makes of its species' rules.
    pub fn tune(&mut self, art: &Art, tune: impl Fn(&Rules) -> Rules) {
        let flock = &mut self.stepper.work().flock;
        self.schools
            .iter()
            .enumerate()
            .for_each(|(index, school)| flock.set_rules(index, tune(&art.species[school.species].rules)));
    }

    /// What a GPU is to do in this frame, if one has the fish.
    pub fn remote(&self) -> Option<&GpuFrame> {
        self.remote.as_ref()
    }

    /// Flocks on the processor again. Nothing is read back from the GPU, so the fish start afresh in their shapes.
    pub fn take_back(&mut self) {
        if self.remote.take().is_some() {
            let (flock, surroundings) = self.stepper.work().parts();
            for school in 0..self.schools.len() {
                let fish = flock.fish(school).len();
                flock.resize(school, 0, &surroundings);
                flock.resize(school, fish, &surroundings);
            }
        }
    }

    /// Begins to let `seconds` pass, towards the moment that `snapshot` shows. The next look at the fish waits for that.
    pub fn step(&mut self, seconds: f32, snapshot: &Snapshot, eye: Option<Vec3>) {
        scope!("shoal");
        let (cover, work) = (&snapshot.cover, self.stepper.work());
        for (member, old) in self.schools.iter().zip(&mut work.guides).filter(|_| seconds > 0.0) {
            if let Some(shape) = cover.schools.iter().find(|shape| shape.id == member.id) {
                let velocity = ((shape.spine[0] - old.spine[0]) / seconds).clamp_length_max(15.0);
                *old = guide(shape, velocity.lerp(old.velocity, (-VELOCITY_EASING * seconds).exp()));
            }
        }

        work.threats.clear();
        work.threats.extend(cover.holes.iter().filter(|hole| hole.age(cover.tick) >= 0.0).map(|hole| {
            let fresh = hole.age(cover.tick) < ALARM_SECONDS;
            let radius = if fresh { hole.radius } else { hole.gap(cover.tick).radius };
            Threat { centre: hole.centre, radius, alarm: f32::from(fresh) }
        }));
        // Fish brush past a body without a fuss. A wider berth would give a hidden diver away.
        let bodies =
            snapshot.figures.iter().filter(|figure| figure.health > 0.0).map(|figure| figure.position + Vec3::Y);
        work.threats.extend(bodies.map(|centre| Threat { centre, radius: 0.15, alarm: 0.0 }));
        // They give a shark's nose and flanks a wide berth, and that is what splits a ball.
        let sharks = snapshot.figures.iter().filter(|figure| figure.neutral);
        work.threats.extend(sharks.flat_map(|shark| {
            let (middle, ahead) = (shark.position + Vec3::Y * 0.6, direction(shark.yaw, shark.pitch));
            SHARK_BERTH.map(|(along, radius, alarm)| Threat { centre: middle + ahead * along, radius, alarm })
        }));
        work.threats.extend(eye.map(|centre| Threat { centre, radius: EYE_ROOM, alarm: 0.0 }));
        match &mut self.remote {
            Some(frame) => {
                let (flock, surroundings) = work.parts();
                frame.follow(flock, seconds, &surroundings);
            }
            None if seconds > 0.0 => self.stepper.start(seconds),
            None => {}
        }
    }

    /// The flock, and what it was last stepped with.
    pub fn flock(&mut self) -> (&Flock, Surroundings<'_>) {
        let (flock, surroundings) = self.stepper.work().parts();
        (flock, surroundings)
    }
}

/// How many of `fish` each school gets. It also sets their length to suit.
fn share_out(fish: usize, schools: &mut [Member]) -> impl Iterator<Item = usize> + '_ {
    let (mut left, mut shares) = (fish, schools.iter().map(|school| school.share).sum::<f32>());
    let fewest = (FEWEST_FISH as f32 / fish as f32).min(1.0);
    schools.iter_mut().map(move |school| {
        let own = ((left as f32 * school.share / shares).round() as usize).min(left);
        (left, shares) = (left - own, shares - school.share);
        school.length = school.length_among(own as f32);
        school.sparse = fewest * (school.length_among(own as f32 * fewest) / school.length).powi(2);
        own
    })
}

fn guide(shape: &Shape, velocity: Vec3) -> Guide {
    Guide { spine: shape.spine, radius: shape.radius, velocity, ball: shape.ball }
}
