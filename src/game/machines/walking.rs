//! From a machine's intent to its motion: plan a path, steer along it, and move.

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::Intent;
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{level, pitch_of, turn_towards, yaw_of};
use crate::engine::nav::Route;
use crate::game::body::{Body, Frame};
use crate::game::level::Level;
use crate::game::schools::Scare;
use crate::game::{Game, TICK_SECONDS};

/// No new search begins in a tick once this many cells have been examined.
const PLANNING_BUDGET: u32 = 2_000;
/// A goal is reached within this many metres.
const GOAL_REACH: f32 = 0.9;
/// A goal this near, with nothing in the way, is walked to directly, on or off the grid.
const DIRECT_RANGE: f32 = 6.0;
/// The gap in metres at which bodies begin to shy from each other.
const ELBOW_ROOM: f32 = 0.9;
/// A walker that has got nowhere for this many seconds jumps free and plans again.
const STALL_SECONDS: f32 = 0.8;
/// A machine scares fish from this speed up, in m/s.
const SCARING_SPEED: f32 = 0.8;

/// The `Walker` component: how a machine gets about.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Walker {
    /// At most, in m/s.
    pub speed: f32,
    /// In m/s².
    pub acceleration: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// How near to its quarry it likes to stand, in metres.
    pub keep_distance: f32,
    /// The radius of the hole that it opens in a school as it moves.
    pub scare: f32,
}

impl Record for Walker {
    const LIMITS: &'static [Limit] = &[
        ("speed", 0.0..=20.0),
        ("acceleration", 1.0..=200.0),
        ("turn_rate", 1.0..=3_600.0),
        ("keep_distance", 0.0..=100.0),
        ("scare", 0.0..=10.0),
    ];
}

/// How a walker's journey is going.
#[derive(Clone, Debug, Default)]
pub struct Walk {
    route: Route,
    /// The goal that it has come as near to as it can.
    pub(super) reached: Option<Vec3>,
    /// The velocity that steering asks for.
    wanted: Vec3,
    stalled_seconds: f32,
}

impl Walk {
    pub fn has_reached(&self, goal: Vec3) -> bool {
        self.reached == Some(goal)
    }

    pub fn stop(&mut self) {
        self.route.forget();
        self.reached = None;
    }

    /// The point to head for now, or `None` to stand.
    fn next_point(&mut self, position: Vec3, goal: Vec3, surroundings: &Level) -> Option<Vec3> {
        let next = if level(goal - position).length() < GOAL_REACH {
            None
        } else if is_direct(position, goal, surroundings) {
            Some(goal)
        } else if self.route.leads_to(position.xz(), goal.xz()) {
            self.route
                .next_corner(&surroundings.floor, position.xz())
                .map(|corner| Vec3::new(corner.x, goal.y, corner.y))
        } else {
            // Its turn to plan has not come yet.
            Some(goal)
        };
        self.reached = next.is_none().then_some(goal);
        next
    }
}

fn is_direct(position: Vec3, goal: Vec3, surroundings: &Level) -> bool {
    let has_room =
        |step: u8| surroundings.solids.distance(position.lerp(goal, f32::from(step) / 8.0) + Vec3::Y * 0.9) > 0.55;
    position.distance(goal) < DIRECT_RANGE && (goal.y - position.y).abs() < 1.2 && (1..=8).all(has_room)
}

/// Plans for walkers whose goal has moved, within a budget, beginning with a different one each tick.
pub fn plan_paths(game: &mut Game) {
    let machines = game.sets.machines.members();
    let mut work = 0;
    for &machine in machines.iter().cycle().skip(game.tick as usize % machines.len().max(1)).take(machines.len()) {
        let Some((intent, walk, body)) = game.world.fetch::<(&Intent, &mut Walk, &Body)>(machine) else { continue };
        let Some(goal) = intent.goal.filter(|_| body.grounded && work < PLANNING_BUDGET) else { continue };
        if !walk.route.leads_to(body.position.xz(), goal.xz()) {
            work += walk.route.plan(&mut game.planner, &game.level.floor, body.position.xz(), goal.xz());
        }
    }
}

/// Chooses each walker's velocity: along its path, and away from bodies that are too close.
pub fn steer(game: &mut Game) {
    let bodies = game.sets.machines.members().iter().chain(game.sets.divers.members());
    game.crowd.clear();
    game.crowd.extend(bodies.filter_map(|&handle| {
        Some((game.world.copied::<Body>(handle)?.position, game.world.copied::<Frame>(handle)?.radius))
    }));

    for (intent, walk, body, frame, walker) in game.world.each::<(&Intent, &mut Walk, &Body, &Frame, &Walker)>() {
        let next = intent.goal.and_then(|goal| walk.next_point(body.position, goal, &game.level));
        let ahead = next.map_or(Vec3::ZERO, |next| level(next - body.position).normalize_or_zero()) * intent.pace;
        let shoves = game.crowd.iter().map(|&(other, radius)| {
            let gap = body.position.distance(other) - frame.radius - radius;
            level(body.position - other).normalize_or_zero() * (1.0 - gap / ELBOW_ROOM).max(0.0)
        });
        // A machine that is taking aim holds its ground, or its line would move.
        let aside = if intent.goal.is_some() || intent.look_at.is_none() { shoves.sum() } else { Vec3::ZERO };
        walk.wanted = (ahead + aside * 0.6).clamp_length_max(1.0) * walker.speed;
    }
}

/// Turns and moves every machine. No other system does.
pub fn walk(game: &mut Game) {
    for &machine in game.sets.machines.members() {
        let Some((intent, walk, body, frame, walker)) =
            game.world.fetch::<(&Intent, &mut Walk, &mut Body, &Frame, &Walker)>(machine)
        else {
            continue;
        };
        let ahead = Some(walk.wanted).filter(|_| intent.goal.is_some());
        if let Some(facing) =
            intent.look_at.map(|point| point - body.eye(frame)).or(ahead).and_then(Vec3::try_normalize)
        {
            let limit = walker.turn_rate.to_radians() * TICK_SECONDS;
            body.yaw = turn_towards(body.yaw, yaw_of(facing), limit);
            body.pitch = turn_towards(body.pitch, pitch_of(facing), limit);
        }
        if let Some(velocity) = intent.launch {
            body.velocity = velocity;
        } else if body.grounded {
            body.accelerate(walk.wanted, walker.acceleration);
        }

        let before = body.position;
        body.advance(frame, &game.level);
        let speed = before.distance(body.position) / TICK_SECONDS;
        let is_stalled = speed < walk.wanted.length() * 0.2 && walk.wanted.length() > walker.speed * 0.25;
        walk.stalled_seconds = if is_stalled { walk.stalled_seconds + TICK_SECONDS } else { 0.0 };
        if walk.stalled_seconds > STALL_SECONDS {
            body.velocity =
                (walk.wanted.normalize_or_zero() * 1.5 + game.random.in_ball() * 4.0).with_y(frame.gravity * 0.55);
            walk.stalled_seconds = 0.0;
            walk.stop();
        }
        if speed > SCARING_SPEED {
            game.signals.send(Scare {
                at: body.position + Vec3::Y * frame.eye.clamp(0.9, 1.5),
                radius: walker.scare,
                by_diver: false,
            });
        }
    }
}
