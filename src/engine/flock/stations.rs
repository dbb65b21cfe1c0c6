//! Where in its school's shape each fish belongs.
//!
//! Neighbours alone cannot fill a shape: their pushes reach only as far as sight, which is short in a
//! dense school. So each fish has a station, which it follows loosely. Stations lie evenly through the
//! shape and travel on level tracks round the spine, up one side and down the other, which keeps them
//! even. As the spine collapses the tracks become circles, and the school a milling ball.

use std::array;
use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use super::lanes::Lanes;
use super::vectors::Vectors;
use super::{Guide, Rules, Surroundings};
use crate::engine::geometry::{direction, level, smoothstep, turn_towards, yaw_of};

/// The smallest shape, in metres.
const MIN_RADIUS: f32 = 0.2;
/// How often the streams swing from side to side, each second.
pub const WEAVE_HERTZ: f32 = 0.3;
/// The length of one swing along the spine, in radii.
pub const WEAVE_LENGTH: f32 = 3.5;
/// How fast the tracks may turn to follow the spine, in radians a second.
const SWIVEL_RATE: f32 = 2.0;
/// Inner tracks are slower, so that no bend is taken much faster than this, in radians a second.
pub const BEND_RATE: f32 = 1.3;

/// The stations of the fish in hand.
pub struct Station<L> {
    pub position: Vectors<L>,
    pub velocity: Vectors<L>,
    /// Towards the inside of a bend, in m/s².
    pub acceleration: Vectors<L>,
    pub laps_per_second: L,
}

/// A spine point, as the tracks see it.
#[derive(Clone, Copy, Debug, Default)]
struct Joint {
    position: Vec3,
    velocity: Vec3,
    /// Level, and towards the leader.
    forward: Vec3,
    /// Along the spine, in metres.
    from_leader: f32,
}

/// The tracks of one school.
#[derive(Clone, Debug, Default)]
pub struct Tracks {
    guide: Guide,
    joints: [Joint; 4],
    /// The tracks' direction at each joint. It is remembered because a collapsed spine has none.
    yaws: [f32; 4],
    /// Of the outermost track, in metres.
    radius: f32,
    /// The share of the tracks' area that is in the bends: 1 for a ball.
    roundness: f32,
    /// The part of the shape between floor and ceiling, by volume, from −1 at its bottom to 1 at its top.
    open: (f32, f32),
    /// Along the outer tracks and along the innermost, in m/s.
    speeds: (f32, f32),
    /// In metres.
    weave: f32,
    /// In turns.
    weave_phase: f32,
}

impl Tracks {
    /// Tracks that already lie along `guide`.
    pub fn new(guide: Option<&Guide>, rules: &Rules, surroundings: &Surroundings, weave_phase: f32) -> Self {
        let guide_if_none = Guide { radius: MIN_RADIUS, ..Guide::default() };
        let mut tracks = Self { guide: guide_if_none, weave_phase, ..Self::default() };
        tracks.follow(guide, rules, surroundings, PI / SWIVEL_RATE);
        tracks
    }

    /// Moves the tracks to where the school is after `seconds` more.
    pub fn follow(&mut self, guide: Option<&Guide>, rules: &Rules, surroundings: &Surroundings, seconds: f32) {
        if let Some(guide) = guide.filter(|guide| guide.is_usable()) {
            self.guide = Guide { radius: guide.radius.max(MIN_RADIUS), ball: guide.ball.clamp(0.0, 1.0), ..*guide };
        }
        self.place_joints(seconds);

        // Behind a leader, the stream that falls back must still face forward, so it drifts only slowly.
        // Where the leader is too slow for that, the school mills.
        let pace = level(self.guide.velocity).length();
        let milling = smoothstep(rules.min_speed * 1.7, rules.min_speed * 1.3, pace).max(self.guide.ball);
        let drift = (pace * 0.35).min(rules.cruise_speed * 0.5);
        self.speeds = (drift + (rules.cruise_speed - drift) * milling, rules.min_speed * milling);

        self.weave = rules.weave * self.guide.radius * (1.0 - 0.6 * milling);
        self.weave_phase = (self.weave_phase + WEAVE_HERTZ * seconds).fract();
        // Tracks stop short of the edge, to leave room for weaving and jostling.
        self.radius = self.guide.radius * 0.98 - self.weave * 0.4;
        self.roundness = PI * self.radius / (2.0 * self.length() + PI * self.radius);
        self.open = self.open_part(rules, surroundings);
    }

    /// The volume that the fish share, in m³.
    pub fn volume(&self) -> f32 {
        let radius = self.guide.radius;
        PI * radius * radius * (self.length() + radius * 4.0 / 3.0) * (self.open.1 - self.open.0) / 2.0
    }

    /// For each joint: its position and how far it is behind the leader, its velocity, and its forward direction.
    pub fn joints(&self) -> [[Vec4; 3]; 4] {
        self.joints.map(|joint| {
            [joint.position.extend(joint.from_leader), joint.velocity.extend(0.0), joint.forward.extend(0.0)]
        })
    }

    /// By the names that the compute shader uses.
    pub fn numbers(&self) -> [(&'static str, f32); 8] {
        [
            ("radius", self.radius),
            ("roundness", self.roundness),
            ("open_below", self.open.0),
            ("open_above", self.open.1),
            ("outer_speed", self.speeds.0),
            ("inner_speed", self.speeds.1),
            ("weave", self.weave),
            ("weave_phase", self.weave_phase),
        ]
    }

    /// The stations of fish that are `lap` of the way round the tracks which their `variety` picks.
    #[inline(always)]
    pub fn station<L: Lanes>(&self, variety: L, lap: L) -> Station<L> {
        let length = self.length();
        let (height, width) = self.track(variety);

        // Each half lap is a quarter circle, a straight and a quarter circle; the second mirrors the first.
        let half_lap = width * PI + length;
        let side = lap.all(1.0).with_sign_of(-lap + 0.5);
        let first_half = (side + 1.0) * 0.5;
        let from_middle = (lap * 2.0 + first_half - 1.5) * half_lap;
        let straight = from_middle.between(-length / 2.0, length / 2.0);
        let (sine, cosine) = ((from_middle - straight) / (width * TAU)).sine_and_cosine();
        let from_leader = -straight * side + length / 2.0;

        let (centre, carried, forward) = self.along_spine(from_leader);
        let left = forward.left();
        let outward = (left * cosine).plus(forward, sine) * side;
        let onward = (forward * cosine).plus(left, -sine) * side;
        let speed = (width * BEND_RATE + self.speeds.1).at_most(self.speeds.0);
        // 1 in a bend and all round a ball; near 0 on the straights of a long school.
        let bending = (sine.magnitude() * 4.0 + self.roundness.powi(3)).at_most(1.0);

        // The weave runs down the spine and lags with height, so that layers slide over one another.
        let phase = height * 0.3 - from_leader * (1.0 / (WEAVE_LENGTH * self.radius)) + self.weave_phase;
        let (swing, swing_rate) = phase.sine_and_cosine();
        let weave_speed = self.weave * WEAVE_HERTZ * TAU;
        let rise = height * self.radius + swing_rate * (self.weave * 0.3);
        let position = centre.plus(outward, width).plus(left, swing * self.weave);
        let velocity = carried.plus(onward, speed).plus(left, swing_rate * weave_speed);
        Station {
            position: position.with_y(position.y + rise),
            velocity: velocity.with_y(velocity.y - swing * (weave_speed * 0.3)),
            acceleration: outward * (-bending * speed * speed / width.at_least(0.4)),
            laps_per_second: speed / (half_lap * 2.0),
        }
    }

    /// A track's height above the spine in radii, and its distance to the side in metres.
    #[inline(always)]
    fn track<L: Lanes>(&self, variety: L) -> (L, L) {
        // Low digits of the variety, so that a fish's size and tint say nothing of its place.
        let (height_share, area_share) = ((variety * 32.0).fraction(), (variety * 2048.0).fraction());
        let rank = height_share * (self.open.1 - self.open.0) + self.open.0;
        let height = height_of_rank(rank, self.roundness);

        // A track of width w encloses 2·length·w + π·w². Solve that for an even share of the area.
        let length = self.length();
        let widest = (-height * height + 1.0).root() * self.radius;
        let area = widest * (widest * PI + 2.0 * length) * area_share;
        (height, (((area * PI + length * length).root() - length) * (1.0 / PI)).at_least(0.02))
    }

    /// The position, velocity and forward direction of the spine at a distance behind the leader.
    #[inline(always)]
    fn along_spine<L: Lanes>(&self, from_leader: L) -> (Vectors<L>, Vectors<L>, Vectors<L>) {
        let leader = &self.joints[0];
        let mut position = Vectors::all(from_leader, leader.position);
        let mut velocity = Vectors::all(from_leader, leader.velocity);
        let mut forward = Vectors::all(from_leader, leader.forward);
        for (front, back) in self.joints.iter().zip(&self.joints[1..]) {
            let per_metre = 1.0 / (back.from_leader - front.from_leader).max(0.01);
            let passed = ((from_leader - front.from_leader) * per_metre).between(0.0, 1.0);
            position = position.plus(Vectors::all(passed, back.position - front.position), passed);
            velocity = velocity.plus(Vectors::all(passed, back.velocity - front.velocity), passed);
            forward = forward.plus(Vectors::all(passed, back.forward - front.forward), passed);
        }
        (position, velocity, forward.unit())
    }

    #[inline(always)]
    fn length(&self) -> f32 {
        self.joints[3].from_leader
    }

    fn place_joints(&mut self, seconds: f32) {
        let Guide { spine, radius, velocity, ball } = self.guide;
        let mut from_leader = 0.0;
        self.joints = array::from_fn(|index| {
            let ahead = spine[index.saturating_sub(1)];
            let trail = ahead - spine[(index + 1).min(3)];
            from_leader += ahead.distance(spine[index]);
            if level(trail).length() > 0.05 * radius {
                self.yaws[index] = turn_towards(self.yaws[index], yaw_of(trail), SWIVEL_RATE * seconds) % TAU;
            }
            // The tail goes where the leader went, not where it is going; a short spine moves as one.
            let trailing = if index == 0 { 0.0 } else { smoothstep(0.0, radius / 2.0, trail.length()) * (1.0 - ball) };
            let velocity = velocity.lerp(trail.normalize_or_zero() * velocity.length(), trailing);
            Joint { position: spine[index], velocity, forward: direction(self.yaws[index], 0.0), from_leader }
        });
    }

    /// Leaving out what the floor and ceiling cut off keeps fish from piling up against them.
    fn open_part(&self, rules: &Rules, surroundings: &Surroundings) -> (f32, f32) {
        let (reach, margin) = (self.radius + 2.0 * rules.clearance, 1.5 * rules.clearance);
        let (mut below, mut above) = (0.0, 0.0);
        for point in self.guide.spine {
            let ground = surroundings.solids.and_then(|solids| solids.ground_below(point, reach));
            below += ground.map_or(reach, |ground| point.y - ground.y) / 4.0;
            above += (surroundings.ceiling - point.y).min(reach) / 4.0;
        }
        let rank = |room: f32| rank_of_height(((room - margin) / self.radius).clamp(0.1, 1.0));
        (-rank(below), rank(above))
    }
}

/// The height, in radii, that has `rank` (−1 to 1) of a shape's volume below it. A fitted curve.
#[inline(always)]
fn height_of_rank<L: Lanes>(rank: L, roundness: f32) -> L {
    let slope = 0.79 - 0.11 * roundness;
    let squared = rank * rank;
    rank * (squared * squared * (0.97 - slope) + slope)
}

/// The inverse of [`height_of_rank`]: exact for a ball, and near enough for a tube.
fn rank_of_height(height: f32) -> f32 {
    height * (3.0 - height * height) / 2.0
}
