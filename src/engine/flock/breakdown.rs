//! Breaks one fish's steering down by rule, for the inspector. It runs the same code that steps the fish.

use glam::Vec3;

use super::boids::NeighbourSums;
use super::steering::Steering;
use super::{Fish, Flock, FlockEnvironment};

/// What one fish sees, and the velocity that each rule asks of it, in m/s.
#[derive(Clone, Debug)]
pub struct SteeringBreakdown {
    pub fish: Fish,
    /// How far the fish sees, in metres.
    pub sight: f32,
    /// The positions of the fish of its own school that it sees.
    pub neighbours: Vec<Vec3>,
    /// The velocity that keeps the fish at its station in the school's formation.
    pub station_keeping: Vec3,
    /// The velocity from separation, alignment and cohesion.
    pub flocking: Vec3,
    /// The velocity added to get away from threats.
    pub fleeing: Vec3,
    /// Each obstacle probe in order: the offset from the fish to its end, and whether it was clear.
    pub probes: Vec<(Vec3, bool)>,
}

impl Flock {
    /// The steering of the fish in `school` whose variation is nearest to the one given.
    pub fn inspect(&self, school: usize, variation: f32, environment: &FlockEnvironment) -> Option<SteeringBreakdown> {
        let difference = |other: f32| (other - variation).abs();
        let mut fish = (school < self.schools.len())
            .then(|| self.school_fish(school))?
            .iter()
            .min_by(|one, other| difference(one.variation).total_cmp(&difference(other.variation)))?;
        let (own, before) = (&self.schools[school].params, Fish::from(fish));
        let (mut sums, mut neighbours) = (NeighbourSums::new(0.0), Vec::new());
        for (index, sorted) in self.schools.iter().enumerate() {
            let repulsion = own.repulsion_from(&sorted.params);
            for other in self
                .fish(index)
                .filter(|other| other.position.distance(before.position) < own.weights.sight.max(repulsion.range))
            {
                let offset = other.position - before.position;
                if index != school {
                    sums.add_stranger(&repulsion, offset.into());
                } else if offset.length() < own.weights.sight {
                    sums.add_neighbour(&own.weights, offset.into(), other.velocity);
                    neighbours.extend((offset != Vec3::ZERO).then_some(other.position));
                }
            }
        }

        // The desired velocities do not depend on the length of the step.
        let steering = Steering { school: own, environment, seconds: 1.0 / 60.0 };
        let (station_keeping, flocking) =
            (steering.keep_station(&mut fish), steering.flock_with_neighbours(&fish, &sums));
        let desired = environment
            .threats
            .iter()
            .fold(station_keeping + flocking, |desired, threat| steering.flee(&mut fish, threat, desired));
        // A free distance of zero forces the obstacle probes to run.
        let mut probes = Vec::new();
        fish.free_distance = 0.0;
        steering.avoid_obstacles(&mut fish, desired, |offset, is_clear| probes.push((offset.into(), is_clear)));
        let fleeing = (desired - station_keeping - flocking).into();
        Some(SteeringBreakdown {
            fish: before,
            sight: own.weights.sight,
            neighbours,
            station_keeping: station_keeping.into(),
            flocking: flocking.into(),
            fleeing,
            probes,
        })
    }
}
