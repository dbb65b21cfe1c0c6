//! Single fish that the caller keeps. They obey every rule of their school except those that need neighbours.

use glam::Vec3;

use super::boids::NeighbourSums;
use super::steering::Steering;
use super::{clamp_step, FishState, Flock, FlockEnvironment};
use crate::engine::random::Random;

/// How many stations are tried for a new fish.
const CANDIDATES: usize = 200;

impl Flock {
    /// A new fish at a station of `school` that is near `point`. It is not added to the flock.
    pub fn spawn_lone_fish(&self, school: usize, point: Vec3, environment: &FlockEnvironment) -> FishState<f32> {
        let (params, mut random) = (&self.schools[school].params, Random::new(school as u64));
        let mut spawn = || params.spawn_fish(random.index(params.fish_count), environment, &mut random);
        let distance = |fish: &FishState<f32>| point.distance_squared(fish.position.into());
        let first = spawn();
        let nearer = |one, other| if distance(&other) < distance(&one) { other } else { one };
        std::iter::repeat_with(spawn).take(CANDIDATES).fold(first, nearer)
    }

    /// Advances a fish of [`Flock::spawn_lone_fish`] by `seconds`, which is capped as a step's length is.
    pub fn step_lone_fish(
        &self,
        school: usize,
        fish: &mut FishState<f32>,
        seconds: f32,
        environment: &FlockEnvironment,
    ) {
        if let Some(seconds) = clamp_step(seconds) {
            let steering = Steering { school: &self.schools[school].params, environment, seconds };
            steering.advance_among(fish, &NeighbourSums::new(0.0), environment.threats);
        }
    }
}
