//! Diver movement: running, jumping, boosting and collision with the level.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use shoalfire::engine::geometry::{direction, horizontal};
use shoalfire::engine::nav::{PathFollower, RoutePlanner, RouteStep};
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, Buttons, DiverState};
use shoalfire::game::level::Level;
use shoalfire::game::messages::Command;
use shoalfire::game::rules::{step, StepEvents};
use shoalfire::game::{ticks, TICK_SECONDS};

use crate::scenario::{assert_near, going, holding, CONTENT, LEVELS, RANGE, REEF};

/// A diver with no match around them, as in client-side prediction.
struct LoneDiver {
    level: &'static Level,
    body: Body,
    state: DiverState,
}

impl LoneDiver {
    fn at(level: &'static Level, feet: Vec3) -> Self {
        let mut diver = Self { level, body: Body::at(feet, 0.0), state: DiverState::new(&CONTENT.diver) };
        diver.run_for(0.5, Command::default());
        diver
    }

    fn step(&mut self, command: Command) -> StepEvents {
        step(&mut self.body, &mut self.state, &command, &CONTENT.diver, self.level)
    }

    /// Repeats one command for a while, and returns the displacement.
    fn run_for(&mut self, seconds: f32, command: Command) -> Vec3 {
        let start = self.body.position;
        (0..ticks(seconds)).for_each(|_| _ = self.step(command));
        self.body.position - start
    }

    /// How many metres the body is sunk into sand or rock.
    fn penetration(&self) -> f32 {
        let frame = CONTENT.diver.frame;
        let heights = [frame.radius, frame.height / 2.0, frame.height - frame.radius];
        let depth = |height| frame.radius - self.level.solids.distance(self.body.position + Vec3::Y * height);
        heights.map(depth).into_iter().fold(0.0, f32::max)
    }
}

fn towards(heading: Vec3) -> Command {
    going(heading, Vec3::NEG_Z)
}

#[test]
fn a_full_stick_runs_and_half_a_stick_creeps_in_any_direction() {
    for (stick, speed) in [(Vec2::Y, 5.0), (Vec2::ONE, 5.0), (Vec2::NEG_Y, 5.0), (Vec2::NEG_X * 0.5, 2.0)] {
        let (mut diver, command) = (LoneDiver::at(&RANGE, Vec3::ZERO), Command::new(stick, 0.0, 0.0));
        diver.run_for(0.25, command);
        let displacement = diver.run_for(1.0, command);
        assert!(
            displacement.distance(Vec3::new(stick.x, 0.0, -stick.y).normalize() * speed) < 0.06,
            "{stick} went {displacement}"
        );
        assert_eq!(CONTENT.diver.is_noisy(&diver.body), speed > 2.0);
        assert!(diver.run_for(1.0, Command::default()).length() < 0.5, "letting go stops the diver");
    }
}

#[test]
fn a_jump_is_high_and_slow_and_lands_once() {
    let mut diver = LoneDiver::at(&RANGE, Vec3::ZERO);
    let jump = holding(Buttons::JUMP, Command::default());
    assert!(diver.step(jump).jumped);
    let flight = Vec::from_iter((0..180).map(|tick| {
        let events = diver.step(if tick < 60 { jump } else { Command::default() });
        assert!(!events.jumped, "there is no jumping off water");
        (diver.body.position.y, events.landed)
    }));
    assert_near(flight.iter().map(|&(height, _)| height).fold(0.0, f32::max), 2.4, 0.2);
    let landings = Vec::from_iter((0..flight.len()).filter(|&tick| flight[tick].1));
    assert_eq!(landings.len(), 1);
    assert_near(landings[0] as f32 * TICK_SECONDS, 1.7, 0.1);
}

#[test]
fn two_boosts_empty_the_charge_and_it_comes_back() {
    let mut diver = LoneDiver::at(&RANGE, Vec3::Z * 20.0);
    let mut boost = |pause: f32| {
        let displacement = diver.run_for(0.25, holding(Buttons::BOOST, towards(Vec3::NEG_Z)));
        diver.run_for(pause, Command::default());
        displacement.length()
    };
    let distances = [0.6, 0.6, 2.0, 0.6].map(&mut boost);
    assert_eq!(distances.map(|displacement| displacement > 3.0), [true, true, false, true], "{distances:?}");
}

#[test]
fn a_diver_at_rest_stays_put_on_any_slope_of_sand() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let mut diver = LoneDiver::at(&REEF, REEF.open_spot_near(Vec3::ZERO, 60.0, &mut random));
        let drift = diver.run_for(3.0, Command::default());
        assert!(drift.length() < 0.01 && diver.body.grounded, "{drift} at {}", diver.body.position);
    }
}

#[test]
fn a_diver_who_runs_along_the_cliffs_slides_right_round_the_level() {
    for side in [1.0, -1.0] {
        let mut diver = LoneDiver::at(&RANGE, Vec3::Z * 34.0);
        let mut turned = 0.0;
        for _ in 0..ticks(100.0) {
            let outward = horizontal(diver.body.position).normalize();
            diver.step(towards((outward.cross(Vec3::Y) * side + outward * 0.35).normalize()));
            turned += outward.cross(horizontal(diver.body.position).normalize()).y * -side;
        }
        assert!(turned > TAU, "stuck at {} after {turned} radians", diver.body.position);
    }
}

#[test]
fn the_ramp_can_be_walked_up_and_the_great_arch_walked_under() {
    for (from, to, rise) in [([36.0, 37.2], [25.5, 25.5], 4.0), ([0.0, 5.0], [0.0, -11.0], 0.0)] {
        let (mut diver, goal) = (LoneDiver::at(&REEF, REEF.on_floor(from.into())), REEF.on_floor(to.into()));
        for _ in 0..ticks(4.5) {
            diver.step(towards(horizontal(goal - diver.body.position).clamp_length_max(1.0)));
        }
        assert!(diver.body.position.distance(goal + Vec3::Y * rise) < 0.8, "ended at {}", diver.body.position);
    }
}

#[test]
fn a_run_between_any_two_places_loses_no_time_to_the_ground_or_to_rocks() {
    let (mut random, mut planner) = (Random::new(2), RoutePlanner::default());
    for level in LEVELS.iter().flat_map(|level| [level; 150]) {
        let grid = level.nav_grid(&CONTENT.diver.frame);
        let [from, to] = [(); 2].map(|()| level.open_spot_near(Vec3::ZERO, 60.0, &mut random));
        let (mut diver, mut follower, mut slow_ticks) = (LoneDiver::at(level, from), PathFollower::default(), 0);
        loop {
            if follower.wants_plan(diver.body.position, to) {
                follower.plan(&mut planner, grid, diver.body.position, to);
            }
            let Some(RouteStep::Walk(corner)) = follower.step(grid, diver.body.position, to) else { break };
            let heading = horizontal(corner - diver.body.position).normalize();
            slow_ticks += u32::from(diver.run_for(TICK_SECONDS, towards(heading)).length() < 3.0 * TICK_SECONDS);
            assert!(slow_ticks < 30, "{}: from {from} to {to}, snagged at {}", level.name, diver.body.position);
        }
    }
}

#[test]
fn no_random_walk_sinks_into_rock_teleports_or_gets_trapped() {
    for (seed, level) in (0..900).zip(LEVELS.iter().cycle()) {
        let mut random = Random::new(seed);
        let start = level.on_top((direction(random.unit() * TAU, 0.0) * random.unit().sqrt() * 58.0).xz());
        let mut diver = LoneDiver::at(level, start + Vec3::Y);
        for _ in 0..25 {
            let buttons = Buttons::JUMP.when(random.chance(0.3)) | Buttons::BOOST.when(random.chance(0.4));
            // Mostly into the nearest rock, since that is where things go wrong.
            let rock = -horizontal(level.solids.normal(diver.body.position + Vec3::Y * 3.0)).normalize_or_zero();
            let command = holding(buttons, towards(horizontal(rock + random.in_ball() * 2.0).normalize_or_zero()));
            for _ in 0..ticks(random.between(0.2, 2.0)) {
                let (stride, place) = (diver.run_for(TICK_SECONDS, command).length(), diver.body.position);
                assert!(diver.penetration() < 0.2, "seed {seed}: {} m deep at {place}", diver.penetration());
                assert!(stride < 0.5, "seed {seed}: thrown {stride} m at {place}");
                assert!(place.y > level.on_floor(place.xz()).y - 0.1 && place.y < level.def.surface);
            }
            let escapes = |eighth: u8| {
                let command = holding(Buttons::JUMP, towards(direction(f32::from(eighth) * TAU / 8.0, 0.0)));
                LoneDiver { ..diver }.run_for(2.0, command).length() > 3.0
            };
            assert!((0..8).any(escapes), "seed {seed}: trapped at {}", diver.body.position);
        }
    }
}
