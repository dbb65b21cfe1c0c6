//! Schools: their virtual leaders, their shapes, and the scares that open holes in them.

mod cover;
mod escort;
mod lure;
mod scares;
mod suction;

pub use cover::{Cover, Hole, Shape, CLEAR_DISTANCE, HIDDEN, MAX_HOLES, SEEN, SPINE_POINTS};
use glam::{Vec2, Vec3, Vec3Swizzles};
pub(super) use lure::{work_lures, Thrower};
pub use lure::{Bait, Lure};
use nanoserde::DeRon;
pub(super) use scares::{scare, Scare};
pub use suction::Intake;
pub(super) use suction::Suction;

use super::body::Body;
use super::level::Level;
use super::{Game, TICK_SECONDS};
use crate::engine::content::{Limit, Record};
use crate::engine::ecs::Handle;
use crate::engine::geometry::{direction, level, turn_towards, yaw_of};

/// A leader has passed a point of its route once it is this near, in metres.
const WAYPOINT_REACH: f32 = 3.0;
/// How long a school's alarm takes to fade.
const ALARM_SECONDS: f32 = 2.0;
/// How much wider a bait ball is than the streaming school.
const BALL_SWELL: f32 = 1.3;
/// The share of their speed that low schools keep in the lesson, so that a player can stop to read.
const LESSON_PACE: f32 = 0.15;

/// The `School` component: a kind of school.
#[derive(Clone, Debug, DeRon)]
pub struct School {
    /// The name of the file in `species/` that says how its fish look and flock.
    pub species: String,
    /// Its share of a device's fish, against the other schools.
    pub share: f32,
    /// Half its width.
    pub radius: f32,
    /// From its leader to the end of its trail.
    pub length: f32,
    /// From the floor to its spine.
    pub altitude: f32,
    /// Of its leader, in m/s.
    pub speed: f32,
    /// Of its leader on the way to a lure; without this it ignores lures.
    pub rush_speed: Option<f32>,
    /// Each metre of it leaves e^−density of the light.
    pub density: f32,
}

impl Record for School {
    const LIMITS: &'static [Limit] = &[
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
    /// Whether it reaches down to the floor, where it can hide a diver.
    pub fn hugs_floor(&self) -> bool {
        self.altitude < self.radius
    }
}

/// Where one school is, and where it is going.
#[derive(Clone, Debug, Default)]
pub(super) struct Swim {
    spine: [Vec3; SPINE_POINTS],
    yaw: f32,
    speed: f32,
    /// Which of the level's routes it follows, and the point of it that comes next.
    route: usize,
    waypoint: usize,
    alarm: f32,
    ball: f32,
    /// The lure that has drawn it away from its route.
    bait: Option<Handle>,
    /// What draws on it in this tick.
    suction: Option<Suction>,
    /// How much of it has been sucked up, from 0 to 1.
    eaten: f32,
}

/// Sets each of the level's schools at the start of its route.
pub(super) fn place(game: &mut Game) {
    for (route, plan) in game.level.plan.schools.iter().enumerate() {
        let Some(blueprint) = game.content.blueprints.named(&plan.blueprint) else { continue };
        let (Some(school), [first, .., last]) = (blueprint.get::<School>(), &plan.route[..]) else { continue };
        let backward = (Vec2::from(*last) - Vec2::from(*first)).normalize_or(Vec2::X);
        let spine = std::array::from_fn(|index| {
            let behind = school.length * index as f32 / (SPINE_POINTS - 1) as f32;
            game.level.on_floor(Vec2::from(*first) + backward * behind) + Vec3::Y * school.altitude
        });
        let yaw = yaw_of(spine[0] - spine[1]);
        let swim = Swim { spine, yaw, speed: school.speed, route, waypoint: 1, ..Swim::default() };
        game.changes.spawn(blueprint, (swim,));
    }
}

/// Moves every leader, draws its trail after it, and publishes the shapes as this tick's cover.
pub(super) fn swim(game: &mut Game) {
    game.cover.tick = game.tick.into();
    game.cover.schools.clear();
    while let Some(suction) = game.signals.receive::<Suction>() {
        let school = game.sets.schools.members().iter().find(|school| school.id() == suction.school);
        if let Some(swim) = school.and_then(|&school| game.world.fetch::<&mut Swim>(school)) {
            swim.suction = Some(suction);
        }
    }
    let pace = if game.standing.task.is_some() { LESSON_PACE } else { 1.0 };
    for &handle in game.sets.schools.members() {
        let bait = game.world.get::<Swim>(handle).and_then(|swim| game.world.copied::<Body>(swim.bait?));
        let blueprint = game.party(handle).blueprint;
        let companion = escort::companion(game, handle);
        let Some((school, swim)) = game.world.fetch::<(&School, &mut Swim)>(handle) else { continue };
        match (swim.suction.take(), bait, companion) {
            (Some(suction), ..) => swim.yield_to(suction),
            (None, Some(bait), _) => swim.rush_to(bait.position, school, &game.level),
            (None, None, Some(diver)) => swim.accompany(diver, school, &game.level),
            (None, None, None) => swim.cruise(school, pace, &game.level),
        }
        swim.draw_trail(school);
        swim.alarm = (swim.alarm - TICK_SECONDS / ALARM_SECONDS).max(0.0);

        let Swim { spine, alarm, ball, .. } = *swim;
        let radius = school.radius * swim.size() * (1.0 + (BALL_SWELL - 1.0) * ball);
        game.cover.schools.push(Shape {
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

impl Swim {
    fn cruise(&mut self, school: &School, pace: f32, surroundings: &Level) {
        let route = &surroundings.plan.schools[self.route].route;
        let waypoint = Vec2::from(route[self.waypoint]);
        if waypoint.distance(self.spine[0].xz()) < WAYPOINT_REACH {
            self.waypoint = (self.waypoint + 1) % route.len();
        }
        // A turning circle smaller than the reach of a waypoint, so that the leader never orbits one.
        let turn_rate = self.speed.max(0.5) / (WAYPOINT_REACH * 0.9);
        let goal = surroundings.on_floor(waypoint);
        self.steer(
            goal,
            school.speed * if school.hugs_floor() { pace } else { 1.0 },
            turn_rate,
            surroundings.on_floor(self.spine[0].xz()).y + school.altitude,
            surroundings,
        );
        self.recover();
    }

    /// Left alone, a ball comes apart and what was sucked up grows back.
    fn recover(&mut self) {
        self.ball = (self.ball - TICK_SECONDS / 3.0).max(0.0);
        self.regrow();
    }

    /// From `place` to the nearest point of its spine.
    fn distance(&self, place: Vec3) -> f32 {
        self.spine.iter().map(|point| point.distance(place)).fold(f32::MAX, f32::min)
    }

    fn rush_to(&mut self, bait: Vec3, school: &School, surroundings: &Level) {
        let distance = level(bait - self.spine[0]).length();
        let speed = school.rush_speed.unwrap_or(school.speed).min(distance * 1.5);
        let ground = if distance < school.length { bait } else { surroundings.on_floor(self.spine[0].xz()) };
        self.steer(bait, speed, 5.0, ground.y + school.altitude, surroundings);
        if distance < school.length {
            self.ball = (self.ball + TICK_SECONDS / 1.2).min(1.0);
        }
    }

    /// Heads for `goal` at about `height`, and swims up and over any rock in the way.
    fn steer(&mut self, goal: Vec3, speed: f32, turn_rate: f32, height: f32, surroundings: &Level) {
        let leader = self.spine[0];
        self.yaw = turn_towards(self.yaw, yaw_of(goal - leader), turn_rate * TICK_SECONDS);
        self.speed += (speed - self.speed).clamp(-12.0 * TICK_SECONDS, 6.0 * TICK_SECONDS);
        let heading = direction(self.yaw, 0.0);
        let is_blocked = [0.0, 1.5].iter().any(|ahead| surroundings.solids.distance(leader + heading * ahead) < 0.4);
        let climb_limit = self.speed.max(1.0);
        let climb =
            if is_blocked { climb_limit } else { ((height - leader.y) * 1.5).clamp(-climb_limit * 0.6, climb_limit) };
        self.spine[0] += (heading * self.speed + Vec3::Y * climb) * TICK_SECONDS;
        self.spine[0].y = self.spine[0].y.min(surroundings.plan.surface - 1.0);
    }

    /// The trail is a chain: each point is pulled along by the one before it. A ball shortens the links.
    fn draw_trail(&mut self, school: &School) {
        let link = school.length * self.size() / (SPINE_POINTS - 1) as f32 * (1.0 - 0.95 * self.ball);
        for index in 1..SPINE_POINTS {
            let ahead = self.spine[index - 1];
            self.spine[index] = ahead + (self.spine[index] - ahead).clamp_length_max(link);
        }
    }
}
