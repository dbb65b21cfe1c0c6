//! A thousand agents cross a circle: our ORCA against `dodgy_2d`'s.
//!
//! `dodgy_2d`'s own simulator has no spatial grid, so it is given ours. Both then avoid the same ten nearest
//! neighbours.

use std::borrow::Cow;
use std::f32::consts::TAU;

use dodgy_2d::{Agent, AvoidanceOptions};
use glam::{Vec2, Vec3Swizzles};
use shoalfire::engine::nav::{AvoidanceRole, Crowd, CrowdAgent, NearestSet, NeighbourGrid};
use shoalfire::engine::random::Random;

use crate::time_both;

const AGENTS: usize = 1_000;
/// The circle's radius. Lengths here are in metres and times in seconds.
const CIRCLE: f32 = 200.0;
const RADIUS: f32 = 0.5;
const SPEED: f32 = 2.0;
const HORIZON: f32 = 2.0;
/// The gap within which a neighbour is avoided.
const RANGE: f32 = 4.0;
const STEP: f32 = 0.1;
/// Enough steps for both crowds to get across.
const STEPS: usize = 4_000;
/// The two take turns in this many segments, each of them run `ROUNDS` times from the same state.
const SEGMENTS: usize = 40;
const ROUNDS: usize = 3;

#[derive(Clone, Copy)]
struct Walker {
    position: Vec2,
    velocity: Vec2,
    goal: Vec2,
}

impl Walker {
    fn preferred_velocity(&self) -> Vec2 {
        (self.goal - self.position).clamp_length_max(SPEED)
    }

    fn advance(&mut self, velocity: Vec2) {
        (self.position, self.velocity) = (self.position + velocity * STEP, velocity);
    }
}

/// The peer's time over ours.
pub fn ratio() -> f64 {
    let mut random = Random::new(1);
    let start = Vec::from_iter((0..AGENTS).map(|index| {
        // A perfect circle would jam in perfect symmetry.
        let position = Vec2::from_angle(index as f32 / AGENTS as f32 * TAU) * (CIRCLE + random.signed());
        Walker { position, velocity: Vec2::ZERO, goal: -position }
    }));
    let (mut states, mut seconds) = ([start.clone(), start], [0.0; 2]);
    let (mut grid, mut agents, mut crowd) = (NeighbourGrid::default(), Vec::new(), Crowd::new(HORIZON, RANGE));
    for _ in 0..SEGMENTS {
        let before = states.clone();
        let [theirs, ours] = &mut states;
        let times = time_both(
            ROUNDS,
            || {
                theirs.clone_from(&before[0]);
                (0..STEPS / SEGMENTS).for_each(|_| step_peer(theirs, &mut grid, &mut agents));
            },
            || {
                ours.clone_from(&before[1]);
                (0..STEPS / SEGMENTS).for_each(|_| step_ours(ours, &mut crowd));
            },
        );
        seconds = [seconds[0] + times[0], seconds[1] + times[1]];
    }
    let arrived = states.map(|state| state.iter().filter(|walker| walker.position.distance(walker.goal) < 2.0).count());
    let [theirs, ours] = seconds.map(|total| total / (STEPS * AGENTS) as f64 * 1e9);
    println!(
        "crowd: dodgy_2d {theirs:.0} ns an agent, ours {ours:.0} ns, {:.2} times; {} and {} of {AGENTS} arrived",
        theirs / ours,
        arrived[0],
        arrived[1]
    );
    theirs / ours
}

fn step_ours(walkers: &mut [Walker], crowd: &mut Crowd) {
    crowd.set_agents(walkers.iter().map(|walker| CrowdAgent {
        position: walker.position.extend(0.0).xzy(),
        velocity: walker.velocity,
        preferred_velocity: walker.preferred_velocity(),
        max_speed: SPEED,
        radius: RADIUS,
        height: 1.0,
        faction: 0,
        role: AvoidanceRole::Moving,
    }));
    walkers.iter_mut().enumerate().for_each(|(index, walker)| walker.advance(crowd.avoid(index)));
}

fn step_peer(walkers: &mut [Walker], grid: &mut NeighbourGrid, agents: &mut Vec<Agent>) {
    let theirs = |vector: Vec2| dodgy_2d::Vec2::from(vector.to_array());
    let options = AvoidanceOptions { obstacle_margin: 0.0, time_horizon: HORIZON, obstacle_time_horizon: HORIZON };
    grid.rebuild(walkers.iter().map(|walker| walker.position), RANGE);
    agents.clear();
    agents.extend(walkers.iter().map(|walker| Agent {
        position: theirs(walker.position),
        velocity: theirs(walker.velocity),
        radius: RADIUS,
        avoidance_responsibility: 1.0,
    }));
    let mut others = Vec::new();
    for (index, walker) in walkers.iter_mut().enumerate() {
        let mut nearest = NearestSet::default();
        grid.for_each_within(walker.position, RANGE + 2.0 * RADIUS, |other, distance_squared| {
            if other != index {
                nearest.insert(other, distance_squared);
            }
        });
        others.clear();
        others.extend(nearest.indices().map(|other| Cow::Borrowed(&agents[other])));
        let preferred = theirs(walker.preferred_velocity());
        let velocity = agents[index].compute_avoiding_velocity(&others, &[], preferred, SPEED, STEP, &options);
        walker.advance(velocity.to_array().into());
    }
}
