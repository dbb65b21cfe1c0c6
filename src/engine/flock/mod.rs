//! Flocking (boids): schools of fish that fill the shapes they are given. See `docs/flocking.md`.
//!
//! The rules are in `boids`, `formation`, `steering` and `obstacles`, written once for any number of `lanes`.
//! `simd_step` runs them 8 or 16 fish at a time over `soa` columns sorted into a `spatial_grid`; `baseline` runs them
//! one fish at a time; `gpu_export` hands them to compute shaders; `breakdown` explains them for one fish.

mod aabb;
mod baseline;
mod bench;
mod boids;
mod breakdown;
mod environment;
mod field_sampler;
mod formation;
mod gpu_export;
mod instruction_set;
mod lanes;
mod lone_fish;
mod neighbour_search;
mod obstacles;
mod rules;
mod schedule;
mod school;
mod school_fish;
mod simd_step;
mod soa;
mod spatial_grid;
mod steering;
mod vectors;

pub use baseline::{BaselineFlock, NeighbourSearch};
pub use bench::{measure, FlockMeasurement, UniformScene};
pub use breakdown::SteeringBreakdown;
pub use environment::{FlockEnvironment, SchoolGuide, Threat};
pub use formation::Formation;
pub use gpu_export::{PackedFish, SHADER_CONSTANTS};
pub use instruction_set::{InstructionSet, SimdKernel};
pub use lanes::{set_lanes, Lanes, SimdLanes};
pub use rules::{FlockRules, SchoolSpec};
pub use school_fish::SchoolFish;
pub use soa::{Fish, FishState};
pub use vectors::Vec3Lanes;

use rayon::prelude::*;

use self::schedule::{StepSchedule, MAX_STEP_SECONDS};
use self::school::SchoolParams;
use self::simd_step::{SchoolStep, SortedSchool};
use self::soa::FishColumns;
use self::spatial_grid::SpatialGrid;
use self::steering::Steering;
use super::profile;
use super::random::Random;

/// A shorter step than this many seconds changes nothing.
const MIN_STEP_SECONDS: f32 = 1e-6;

/// Every fish of every school.
#[derive(Clone, Debug)]
pub struct Flock {
    /// Each school's fish. A step sorts them into `schools`, then reads from there and writes here.
    fish: Vec<FishColumns>,
    schools: Vec<SortedSchool>,
    /// What the step runs on: the processor's best, unless it is changed.
    pub instructions: InstructionSet,
}

impl Flock {
    /// Spawns each school's fish spread through its guide's shape, clear of solids and already swimming.
    pub fn new(specs: &[SchoolSpec], environment: &FlockEnvironment, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let create_school = |(index, spec): (usize, &SchoolSpec)| {
            let mut random = random.fork();
            let params = SchoolParams::new(spec, environment.guides.get(index), environment, &mut random);
            let fish = FishColumns::new((0..spec.fish).map(|index| params.spawn_fish(index, environment, &mut random)));
            (
                fish.clone(),
                SortedSchool {
                    params,
                    grid: SpatialGrid::new(spec.fish),
                    fish,
                    is_calm: true,
                    schedule: StepSchedule::new(index),
                    step_seconds: None,
                },
            )
        };
        let (fish, schools) = specs.iter().enumerate().map(create_school).unzip();
        Self { fish, schools, instructions: InstructionSet::best() }
    }

    /// Advances every fish by `seconds`, which is capped at 0.1, on the current rayon pool.
    pub fn step(&mut self, seconds: f32, environment: &FlockEnvironment) {
        profile::scope!("flock");
        let Some(seconds) = clamp_step(seconds) else { return };
        self.schools.par_iter_mut().zip(&self.fish).enumerate().for_each(|(index, (sorted, fish))| {
            profile::scope!("sort school");
            sorted.step_seconds = sorted.schedule.advance(seconds);
            let Some(seconds) = sorted.step_seconds else { return };
            sorted.params.follow(environment.guides.get(index), environment, seconds);
            sorted.grid.sort(self.instructions, fish, sorted.params.weights.sight, &mut sorted.fish);
            sorted.is_calm = fish.slices().alarm[..fish.len()].iter().fold(0, |any, alarm| any | alarm.to_bits()) == 0;
            sorted.params.select_threats(environment.threats, &sorted.grid.bounds);
        });
        self.fish.par_iter_mut().enumerate().for_each(|(own, next)| {
            profile::scope!("steer school");
            let Some(seconds) = self.schools[own].step_seconds else { return };
            let steering = Steering { school: &self.schools[own].params, environment, seconds };
            SchoolStep { schools: &self.schools, own, steering, instructions: self.instructions }.run(next);
        });
    }

    /// Lets a school take steps of up to this many `seconds`, ahead of time, and rest in the frames between.
    pub fn set_step_interval(&mut self, school: usize, seconds: f32) {
        self.schools[school].schedule.interval = seconds;
    }

    /// Whether no fish of a school was alarmed, or near an alarming threat, when its last step began.
    pub fn is_calm(&self, school: usize) -> bool {
        let SortedSchool { is_calm, params, .. } = &self.schools[school];
        *is_calm && params.threats.iter().all(|threat| threat.alarm <= 0.0)
    }

    pub fn rules(&self, school: usize) -> &FlockRules {
        &self.schools[school].params.rules
    }

    /// A school's formation, as of its last step.
    pub fn formation(&self, school: usize) -> &Formation {
        &self.schools[school].params.formation
    }

    /// Changes how a school swims, from the next step on.
    pub fn set_rules(&mut self, school: usize, rules: FlockRules) {
        let school = &mut self.schools[school].params;
        (school.max_slope, school.rules) = (libm::tanf(rules.max_pitch), rules);
    }

    /// Changes a school's number of fish. Those that stay are not disturbed, and are an even sample of the old ones.
    pub fn resize(&mut self, school: usize, fish: usize, environment: &FlockEnvironment) {
        let (sorted, old, had) = (&mut self.schools[school], self.fish[school].slices(), self.fish[school].len());
        let mut random = Random::new(fish as u64);
        sorted.params.fish_count = fish;
        self.fish[school] = FishColumns::new((0..fish).map(|index| match index < had {
            true => old.at((index as u64 * had.max(fish) as u64 / fish as u64) as usize),
            false => sorted.params.spawn_fish(random.index(fish), environment, &mut random),
        }));
        (sorted.fish, sorted.grid) = (self.fish[school].clone(), SpatialGrid::new(fish));
    }

    /// How many fish there are in all.
    pub fn len(&self) -> usize {
        self.fish.iter().map(FishColumns::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The fish of the school that had this index among the specs. Their order changes at every step.
    pub fn fish(&self, school: usize) -> impl ExactSizeIterator<Item = Fish> + '_ {
        self.school_fish(school).iter().map(Fish::from)
    }

    /// The same fish, for reading a vector at a time.
    #[inline(always)]
    pub fn school_fish(&self, school: usize) -> SchoolFish<'_> {
        let SortedSchool { schedule, params, .. } = &self.schools[school];
        SchoolFish::new(&self.fish[school], schedule.lead, params.rules.stride)
    }
}

fn clamp_step(seconds: f32) -> Option<f32> {
    (seconds >= MIN_STEP_SECONDS).then_some(seconds.min(MAX_STEP_SECONDS))
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn fish_come_and_go_without_disturbing_the_rest() {
        let guides = [SchoolGuide { radius: 3.0, ..SchoolGuide::default() }];
        let environment = FlockEnvironment { guides: &guides, threats: &[], solids: None, ceiling: f32::INFINITY };
        let mut flock = Flock::new(&[SchoolSpec { fish: 500, rules: FlockRules::default() }], &environment, 1);
        for fish in [301, 777, 0, 9] {
            let before = Vec::from_iter(flock.fish(0).map(|fish| fish.position));
            flock.resize(0, fish, &environment);
            let kept = flock.fish(0).filter(|fish| before.contains(&fish.position)).count();
            assert_eq!((flock.len(), kept), (fish, fish.min(before.len())));
            flock.step(0.02, &environment);
            assert!(flock.fish(0).all(|fish| fish.position.length() < 4.0));
        }
    }

    #[test]
    fn a_crowd_in_one_place_with_one_velocity_spreads_out() {
        let guides = [SchoolGuide { radius: 3.0, ..SchoolGuide::default() }];
        let environment = FlockEnvironment { guides: &guides, threats: &[], solids: None, ceiling: f32::INFINITY };
        let mut flock = Flock::new(&[SchoolSpec { fish: 2000, rules: FlockRules::default() }], &environment, 1);
        let (position, velocity) = (Vec3::ZERO.into(), Vec3::X.into());
        flock.fish[0] = FishColumns::new(flock.fish[0].iter().map(|state| FishState { position, velocity, ..state }));
        for _ in 0..90 {
            flock.step(1.0 / 30.0, &environment);
        }
        let mean_distance = flock.fish(0).map(|fish| fish.position.length()).sum::<f32>() / 2000.0;
        assert!((1.8..2.5).contains(&mean_distance), "{mean_distance} m, where an even ball has 2.25");
    }
}
