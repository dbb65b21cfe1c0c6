//! The individual fish. The server is authoritative only for each school's shape; every client runs boids inside the
//! shapes by itself.

mod compute;
mod instancing;
mod species;
mod worker;

use std::sync::Arc;

pub use compute::{GpuFlock, GpuFlockFrame};
use glam::Vec3;
pub use instancing::SightCone;
pub use species::Species;
use worker::{surroundings, FlockJob, FlockWorker};

use super::art::Art;
use crate::engine::flock::{Flock, FlockEnvironment, FlockRules, SchoolGuide, SchoolSpec, Threat};
use crate::engine::geometry::direction;
use crate::engine::profile::scope;
use crate::game::components::School;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::Snapshot;
use crate::game::state::{Cover, SchoolShape};

/// Fish keep this distance from the eye, in metres, so that the view from inside a school is not all tails.
const EYE_CLEARANCE: f32 = 1.0;
/// Three spheres along a shark that fish avoid. Each is a distance ahead of the shark's centre and a radius, in metres,
/// and an alarm.
const SHARK_THREATS: [(f32, f32, f32); 3] = [(2.4, 1.5, 0.6), (0.4, 1.4, 0.0), (-1.4, 1.0, 0.0)];
/// A scare alarms fish for this many seconds. After that they only keep out of its hole.
const ALARM_SECONDS: f32 = 0.45;
/// The smoothing rate of the estimate of a school's velocity, per second.
const VELOCITY_EASING: f32 = 6.0;
/// The density at which fish have their species' own length, in fish per cubic metre.
const NOMINAL_DENSITY: f32 = 4.0;
/// The fewest fish in a match. With more, cover is thinned to look as it does with this many.
pub const MIN_FISH: u32 = 2_000;

/// Simulates and draws every fish on this device.
pub struct FishSimulation {
    /// How long the fish held up the last frame, in seconds: waiting for their step, and building their instances.
    pub frame_seconds: f32,
    /// The number of fish asked for. A level without schools has none all the same.
    requested_count: usize,
    worker: FlockWorker,
    schools: Vec<SchoolView>,
    /// Scratch space for the sight cones that cross the school being drawn.
    cones_in_school: Vec<SightCone>,
    /// Present while the GPU simulates the fish, and the CPU only moves the schools' shapes.
    gpu_frame: Option<GpuFlockFrame>,
}

/// What the view knows of one school, besides its fish.
struct SchoolView {
    /// The id of the school's shape in the snapshot.
    id: u32,
    /// The index of the school's species in [`Art::species`].
    species: usize,
    /// The school's weight when the fish are distributed.
    share: f32,
    /// The radius of the school's shape when it is not being swallowed, in metres.
    radius: f32,
    /// The species' length, and the number of fish in this school at which they have that length.
    nominal: (f32, f32),
    /// The length of the school's fish, in metres. With few fish each is larger, so that the school still looks solid.
    length: f32,
    /// The fraction of the school's fish that would hide as much as the school does with [`MIN_FISH`] in the match.
    density_scale: f32,
}

impl SchoolView {
    fn fish_length_for(&self, fish: f32) -> f32 {
        self.nominal.0 * (self.nominal.1 / fish).powf(0.27).clamp(0.5, 1.45)
    }
}

impl FishSimulation {
    /// Distributes `fish` among the schools of `cover`.
    pub fn new(fish: usize, cover: &Cover, content: &Content, art: &Art, level: &Arc<Level>) -> Self {
        let kind = |shape: &SchoolShape| content.component_of::<School>(shape.blueprint);
        let known = cover.schools.iter().filter_map(|shape| {
            let school = kind(shape)?;
            Some((shape, school, art.species.iter().position(|species| species.name == school.species)?))
        });
        let (mut plans, mut schools, mut guides) = (Vec::new(), Vec::new(), Vec::new());
        for (shape, school, species) in known {
            let volume = std::f32::consts::PI * school.radius.powi(2) * (school.length + school.radius * 4.0 / 3.0);
            let nominal = (art.species[species].look.length, NOMINAL_DENSITY * volume);
            plans.push(SchoolSpec { fish: 0, rules: art.species[species].rules.clone() });
            schools.push(SchoolView {
                id: shape.id,
                species,
                share: school.share,
                radius: school.radius,
                nominal,
                length: nominal.0,
                density_scale: 1.0,
            });
            guides.push(guide(shape, Vec3::ZERO));
        }
        plans.iter_mut().zip(distribute_fish(fish, &mut schools)).for_each(|(plan, fish)| plan.fish = fish);
        let flock = Flock::new(&plans, &surroundings(&guides, &[], level), level.def.seed);
        let worker = FlockWorker::new(FlockJob { flock, guides, threats: Vec::new(), level: level.clone() });
        Self {
            frame_seconds: 0.0,
            requested_count: fish,
            worker,
            schools,
            cones_in_school: Vec::new(),
            gpu_frame: None,
        }
    }

    /// The number of fish being simulated.
    pub fn count(&self) -> usize {
        self.requested_count * usize::from(!self.schools.is_empty())
    }

    /// Adds or removes fish until there are this many. A change returns the simulation to the CPU.
    pub fn resize(&mut self, fish: usize) {
        if self.requested_count != fish {
            self.return_to_cpu();
            self.requested_count = fish;
            let (flock, surroundings) = self.worker.job().parts();
            distribute_fish(fish, &mut self.schools)
                .enumerate()
                .for_each(|(school, fish)| flock.resize(school, fish, &surroundings));
        }
    }

    /// Sets each school's flocking rules to `tune` of its species' rules.
    pub fn tune(&mut self, art: &Art, tune: impl Fn(&FlockRules) -> FlockRules) {
        let flock = &mut self.worker.job().flock;
        self.schools
            .iter()
            .enumerate()
            .for_each(|(index, school)| flock.set_rules(index, tune(&art.species[school.species].rules)));
    }

    /// This frame's input for the GPU's flock, or `None` while the fish are on the CPU.
    pub fn gpu_frame(&self) -> Option<&GpuFlockFrame> {
        self.gpu_frame.as_ref()
    }

    /// Simulates on the CPU again. Nothing is read back from the GPU, so the fish respawn inside their schools' shapes.
    pub fn return_to_cpu(&mut self) {
        if self.gpu_frame.take().is_some() {
            let (flock, surroundings) = self.worker.job().parts();
            for school in 0..self.schools.len() {
                let fish = flock.fish(school).len();
                flock.resize(school, 0, &surroundings);
                flock.resize(school, fish, &surroundings);
            }
        }
    }

    /// Starts a step of `seconds` towards the shapes in `snapshot`, and returns at once. The next access to the fish
    /// waits for the step.
    pub fn step(&mut self, seconds: f32, snapshot: &Snapshot, eye: Option<Vec3>) {
        scope!("shoal");
        let (cover, job) = (&snapshot.cover, self.worker.job());
        for (member, old) in self.schools.iter().zip(&mut job.guides).filter(|_| seconds > 0.0) {
            if let Some(shape) = cover.schools.iter().find(|shape| shape.id == member.id) {
                let velocity = ((shape.spine[0] - old.spine[0]) / seconds).clamp_length_max(15.0);
                *old = guide(shape, velocity.lerp(old.velocity, (-VELOCITY_EASING * seconds).exp()));
            }
        }

        job.threats.clear();
        job.threats.extend(cover.holes.iter().filter(|hole| hole.age(cover.tick) >= 0.0).map(|hole| {
            let fresh = hole.age(cover.tick) < ALARM_SECONDS;
            let radius = if fresh { hole.radius } else { hole.sphere_at(cover.tick).radius };
            Threat { centre: hole.centre, radius, alarm: f32::from(fresh) }
        }));
        // Fish keep only a small distance from a body, with no alarm. A wider gap would give a hidden diver away.
        let bodies =
            snapshot.entities.iter().filter(|entity| entity.health > 0.0).map(|entity| entity.position + Vec3::Y);
        job.threats.extend(bodies.map(|centre| Threat { centre, radius: 0.15, alarm: 0.0 }));
        // Fish keep well clear of a shark's nose and flanks, which is what splits a bait ball.
        let sharks = snapshot.entities.iter().filter(|entity| entity.neutral);
        job.threats.extend(sharks.flat_map(|shark| {
            let (centre, ahead) = (shark.position + Vec3::Y * 0.6, direction(shark.yaw, shark.pitch));
            SHARK_THREATS.map(|(along, radius, alarm)| Threat { centre: centre + ahead * along, radius, alarm })
        }));
        job.threats.extend(eye.map(|centre| Threat { centre, radius: EYE_CLEARANCE, alarm: 0.0 }));
        match &mut self.gpu_frame {
            Some(frame) => {
                let (flock, surroundings) = job.parts();
                frame.prepare_step(flock, seconds, &surroundings);
            }
            None if seconds > 0.0 => self.worker.start(seconds),
            None => {}
        }
    }

    /// The flock, and the surroundings of its last step. Waits for any running step.
    pub fn flock(&mut self) -> (&Flock, FlockEnvironment<'_>) {
        let (flock, surroundings) = self.worker.job().parts();
        (flock, surroundings)
    }
}

/// Yields each school's part of `fish`, and sets the school's fish length and density scale to suit.
fn distribute_fish(fish: usize, schools: &mut [SchoolView]) -> impl Iterator<Item = usize> + '_ {
    let (mut left, mut shares) = (fish, schools.iter().map(|school| school.share).sum::<f32>());
    let min_ratio = (MIN_FISH as f32 / fish as f32).min(1.0);
    schools.iter_mut().map(move |school| {
        let own = ((left as f32 * school.share / shares).round() as usize).min(left);
        (left, shares) = (left - own, shares - school.share);
        school.length = school.fish_length_for(own as f32);
        school.density_scale = min_ratio * (school.fish_length_for(own as f32 * min_ratio) / school.length).powi(2);
        own
    })
}

fn guide(shape: &SchoolShape, velocity: Vec3) -> SchoolGuide {
    SchoolGuide { spine: shape.spine, radius: shape.radius, velocity, ball: shape.ball }
}
