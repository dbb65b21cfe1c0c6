//! The server's model of schools: a virtual leader with a trailing spine, and the scares that open holes. The
//! individual fish (boids) are simulated only by the view.

mod cover;
mod escort;
mod lure;
mod scares;
mod suction;

pub use cover::{
    Cover, Hole, SchoolShape, CLEAR_DISTANCE, HIDDEN_CONCEALMENT, MAX_HOLES, SPINE_POINTS, VISIBLE_TRANSPARENCY,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
pub(super) use lure::{update_lures, Thrower};
pub use lure::{Bait, Lure};
use nanoserde::DeRon;
pub(super) use scares::{apply_scares, Scare};
pub use suction::Intake;
pub(super) use suction::Suction;

use super::body::Body;
use super::level::Level;
use super::{Game, TICK_SECONDS};
use crate::engine::content::{FieldLimit, FromRon};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, horizontal, turn_towards, yaw_of};

/// A leader has passed a waypoint once it is within this many metres.
const WAYPOINT_RADIUS: f32 = 3.0;
/// How long a school's alarm takes to fade.
const ALARM_SECONDS: f32 = 2.0;
/// How much wider a bait ball is than the streaming school.
const BALL_RADIUS_FACTOR: f32 = 1.3;
/// The fraction of their speed that floor-level schools keep in the tutorial, so that a player can stop to read.
const TUTORIAL_SPEED_FACTOR: f32 = 0.15;

/// The `School` component: the size, speed and density of a kind of school. Lengths are in metres.
#[derive(Clone, Debug, DeRon)]
pub struct School {
    /// The name of the file in `species/` that says how the fish look and flock.
    pub species: String,
    /// This school's weight when a client divides its fish budget among the schools.
    pub share: f32,
    /// Half the school's width.
    pub radius: f32,
    /// The distance from the leader to the end of the trail.
    pub length: f32,
    /// The height of the spine above the floor.
    pub altitude: f32,
    /// The leader's cruising speed, in m/s.
    pub speed: f32,
    /// The leader's speed on the way to a lure, in m/s. Without it, the school ignores lures.
    pub rush_speed: Option<f32>,
    /// Each metre of the school lets through e^−density of the light.
    pub density: f32,
}

impl FromRon for School {
    const LIMITS: &'static [FieldLimit] = &[
        ("share", 0.01..=1_000.0),
        ("radius", 0.5..=8.0),
        ("length", 0.5..=40.0),
        ("altitude", 0.5..=35.0),
        ("speed", 0.0..=10.0),
        ("rush_speed", 0.1..=15.0),
        ("density", 0.0..=10.0),
    ];
}

impl School {
    /// Whether the school reaches down to the floor, where it can hide a diver.
    pub fn hugs_floor(&self) -> bool {
        self.altitude < self.radius
    }
}

/// The position and steering state of one school.
#[derive(Clone, Debug, Default)]
pub(super) struct SchoolState {
    spine: [Vec3; SPINE_POINTS],
    yaw: f32,
    speed: f32,
    /// The index of the school's route in the level. `waypoint` is the next point on that route.
    route: usize,
    waypoint: usize,
    alarm: f32,
    ball: f32,
    /// The bait that has drawn the school off its route.
    bait: Option<Handle>,
    /// The intake that is sucking at the school in this tick.
    suction: Option<Suction>,
    /// The fraction of the school that intakes have swallowed, from 0 to 1.
    swallowed: f32,
}

/// Spawns each of the level's schools at the start of its route.
pub(super) fn spawn_schools(game: &mut Game) {
    for (route, plan) in game.level.def.schools.iter().enumerate() {
        let Some(blueprint) = game.content.blueprints.named(&plan.blueprint) else { continue };
        let (Some(school), [first, .., last]) = (blueprint.get::<School>(), &plan.route[..]) else { continue };
        let backward = (Vec2::from(*last) - Vec2::from(*first)).normalize_or(Vec2::X);
        let spine = std::array::from_fn(|index| {
            let behind = school.length * index as f32 / (SPINE_POINTS - 1) as f32;
            game.level.on_floor(Vec2::from(*first) + backward * behind) + Vec3::Y * school.altitude
        });
        let yaw = yaw_of(spine[0] - spine[1]);
        let state = SchoolState { spine, yaw, speed: school.speed, route, waypoint: 1, ..SchoolState::default() };
        game.changes.spawn(blueprint, (state,));
    }
}

/// Moves every leader, drags its trail after it, and publishes the shapes as this tick's [`Cover`].
pub(super) fn move_schools(game: &mut Game) {
    game.cover.tick = game.tick.into();
    game.cover.schools.clear();
    while let Some(suction) = game.signals.receive::<Suction>() {
        let school = game.sets.schools.members().iter().find(|school| school.id() == suction.school);
        if let Some(state) = school.and_then(|&school| game.world.query_one::<&mut SchoolState>(school)) {
            state.suction = Some(suction);
        }
    }
    let speed_factor = if game.match_state.task.is_some() { TUTORIAL_SPEED_FACTOR } else { 1.0 };
    for &handle in game.sets.schools.members() {
        let bait = game.world.get::<SchoolState>(handle).and_then(|state| game.world.copied::<Body>(state.bait?));
        let blueprint = game.combatant(handle).blueprint;
        let escorted = escort::escort_target(game, handle);
        let Some((school, state)) = game.world.query_one::<(&School, &mut SchoolState)>(handle) else { continue };
        match (state.suction.take(), bait, escorted) {
            (Some(suction), ..) => state.apply_suction(suction),
            (None, Some(bait), _) => state.rush_to(bait.position, school, &game.level),
            (None, None, Some(diver)) => state.escort(diver, school, &game.level),
            (None, None, None) => state.cruise(school, speed_factor, &game.level),
        }
        state.drag_trail(school);
        state.alarm = (state.alarm - TICK_SECONDS / ALARM_SECONDS).max(0.0);

        let SchoolState { spine, alarm, ball, .. } = *state;
        let radius = school.radius * state.size_fraction() * (1.0 + (BALL_RADIUS_FACTOR - 1.0) * ball);
        game.cover.schools.push(SchoolShape {
            id: handle.id(),
            blueprint,
            spine,
            radius,
            density: school.density,
            alarm,
            ball,
        });
    }
}

impl SchoolState {
    fn cruise(&mut self, school: &School, speed_factor: f32, level: &Level) {
        let route = &level.def.schools[self.route].route;
        let waypoint = Vec2::from(route[self.waypoint]);
        if waypoint.distance(self.spine[0].xz()) < WAYPOINT_RADIUS {
            self.waypoint = (self.waypoint + 1) % route.len();
        }
        // A turning circle smaller than the reach of a waypoint, so that the leader never orbits one.
        let turn_rate = self.speed.max(0.5) / (WAYPOINT_RADIUS * 0.9);
        let goal = level.on_floor(waypoint);
        self.steer(
            goal,
            school.speed * if school.hugs_floor() { speed_factor } else { 1.0 },
            turn_rate,
            level.on_floor(self.spine[0].xz()).y + school.altitude,
            level,
        );
        self.recover();
    }

    /// Lets a bait ball disperse and a swallowed school grow back, by one tick's worth.
    fn recover(&mut self) {
        self.ball = (self.ball - TICK_SECONDS / 3.0).max(0.0);
        self.regrow();
    }

    /// The distance from `place` to the nearest point of the spine.
    fn distance(&self, place: Vec3) -> f32 {
        self.spine.iter().map(|point| point.distance(place)).fold(f32::MAX, f32::min)
    }

    fn rush_to(&mut self, bait: Vec3, school: &School, level: &Level) {
        let distance = horizontal(bait - self.spine[0]).length();
        let speed = school.rush_speed.unwrap_or(school.speed).min(distance * 1.5);
        let ground = if distance < school.length { bait } else { level.on_floor(self.spine[0].xz()) };
        self.steer(bait, speed, 5.0, ground.y + school.altitude, level);
        if distance < school.length {
            self.ball = (self.ball + TICK_SECONDS / 1.2).min(1.0);
        }
    }

    /// Steers the leader towards `goal` at about `height`, climbing over any rock in the way.
    fn steer(&mut self, goal: Vec3, speed: f32, turn_rate: f32, height: f32, level: &Level) {
        let leader = self.spine[0];
        self.yaw = turn_towards(self.yaw, yaw_of(goal - leader), turn_rate * TICK_SECONDS);
        self.speed += (speed - self.speed).clamp(-12.0 * TICK_SECONDS, 6.0 * TICK_SECONDS);
        let heading = direction(self.yaw, 0.0);
        let is_blocked = [0.0, 1.5].iter().any(|ahead| level.solids.distance(leader + heading * ahead) < 0.4);
        let climb_limit = self.speed.max(1.0);
        let climb =
            if is_blocked { climb_limit } else { ((height - leader.y) * 1.5).clamp(-climb_limit * 0.6, climb_limit) };
        self.spine[0] += (heading * self.speed + Vec3::Y * climb) * TICK_SECONDS;
        self.spine[0].y = self.spine[0].y.min(level.def.surface - 1.0);
    }

    /// Pulls each point of the spine after the one before it, like a chain. A bait ball shortens the links.
    fn drag_trail(&mut self, school: &School) {
        let link = school.length * self.size_fraction() / (SPINE_POINTS - 1) as f32 * (1.0 - 0.95 * self.ball);
        for index in 1..SPINE_POINTS {
            let ahead = self.spine[index - 1];
            self.spine[index] = ahead + (self.spine[index] - ahead).clamp_length_max(link);
        }
    }
}
