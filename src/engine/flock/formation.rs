//! Formation keeping: each fish's station, or slot, in its school's shape.
//!
//! The boids rules alone cannot fill a shape: their pushes reach only as far as sight, which is short in a dense
//! school. So each fish has a station, which it follows loosely. Stations lie evenly through the shape and travel on
//! horizontal tracks round the spine, up one side and down the other, which keeps them even. As the spine collapses the
//! tracks become circles, and the school a circling bait ball.

use std::array;
use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use super::lanes::Lanes;
use super::vectors::Vec3Lanes;
use super::{FlockEnvironment, FlockRules, SchoolGuide};
use crate::engine::geometry::{direction, horizontal, smoothstep, turn_towards, yaw_of};

/// The smallest radius of a shape, in metres.
const MIN_RADIUS: f32 = 0.2;
/// How often the formation weaves from side to side, each second.
pub const WEAVE_HERTZ: f32 = 0.3;
/// The wavelength of the weave along the spine, in radii.
pub const WEAVE_LENGTH: f32 = 3.5;
/// How fast the tracks may turn to follow the spine, in radians a second.
const MAX_YAW_RATE: f32 = 2.0;
/// Inner tracks are slower, so that no bend is taken much faster than this, in radians a second.
pub const BEND_RATE: f32 = 1.3;

/// The moving point of the formation that a fish follows, for each lane.
pub struct Station<L> {
    pub position: Vec3Lanes<L>,
    pub velocity: Vec3Lanes<L>,
    /// Towards the inside of a bend, in m/s².
    pub acceleration: Vec3Lanes<L>,
    pub laps_per_second: L,
}

/// A point of the spine, with its motion.
#[derive(Clone, Copy, Debug, Default)]
struct SpineJoint {
    position: Vec3,
    velocity: Vec3,
    /// A horizontal unit vector towards the leader.
    forward: Vec3,
    /// The distance behind the leader along the spine, in metres.
    from_leader: f32,
}

/// The formation of one school: the tracks that its stations travel on.
#[derive(Clone, Debug, Default)]
pub struct Formation {
    guide: SchoolGuide,
    joints: [SpineJoint; 4],
    /// The tracks' direction at each joint. It is remembered because a collapsed spine has none.
    yaws: [f32; 4],
    /// The radius of the outermost track, in metres.
    radius: f32,
    /// The share of the tracks' area that is in the bends: 1 for a ball.
    roundness: f32,
    /// The part of the shape between floor and ceiling, by volume, from −1 at its bottom to 1 at its top.
    open_range: (f32, f32),
    /// The stations' speed along the outer tracks and along the innermost, in m/s.
    speeds: (f32, f32),
    /// The weave's amplitude, in metres.
    weave: f32,
    /// In turns.
    weave_phase: f32,
}

impl Formation {
    /// A formation that already lies along `guide`.
    pub fn new(
        guide: Option<&SchoolGuide>,
        rules: &FlockRules,
        environment: &FlockEnvironment,
        weave_phase: f32,
    ) -> Self {
        let fallback_guide = SchoolGuide { radius: MIN_RADIUS, ..SchoolGuide::default() };
        let mut formation = Self { guide: fallback_guide, weave_phase, ..Self::default() };
        formation.follow(guide, rules, environment, PI / MAX_YAW_RATE);
        formation
    }

    /// Moves the formation to `guide`, `seconds` after the last call.
    pub fn follow(
        &mut self,
        guide: Option<&SchoolGuide>,
        rules: &FlockRules,
        environment: &FlockEnvironment,
        seconds: f32,
    ) {
        if let Some(guide) = guide.filter(|guide| guide.is_usable()) {
            self.guide =
                SchoolGuide { radius: guide.radius.max(MIN_RADIUS), ball: guide.ball.clamp(0.0, 1.0), ..*guide };
        }
        self.place_joints(seconds);

        // Behind a leader, the stream that falls back must still face forward, so it drifts only slowly. Where the
        // leader is too slow for that, the school circles (mills).
        let leader_speed = horizontal(self.guide.velocity).length();
        let milling = smoothstep(rules.min_speed * 1.7, rules.min_speed * 1.3, leader_speed).max(self.guide.ball);
        let drift = (leader_speed * 0.35).min(rules.cruise_speed * 0.5);
        self.speeds = (drift + (rules.cruise_speed - drift) * milling, rules.min_speed * milling);

        self.weave = rules.weave * self.guide.radius * (1.0 - 0.6 * milling);
        self.weave_phase = (self.weave_phase + WEAVE_HERTZ * seconds).fract();
        // Tracks stop short of the edge, to leave room for weaving and jostling.
        self.radius = self.guide.radius * 0.98 - self.weave * 0.4;
        self.roundness = PI * self.radius / (2.0 * self.length() + PI * self.radius);
        self.open_range = self.find_open_range(rules, environment);
    }

    /// The volume that the fish share, in m³.
    pub fn volume(&self) -> f32 {
        let radius = self.guide.radius;
        PI * radius * radius * (self.length() + radius * 4.0 / 3.0) * (self.open_range.1 - self.open_range.0) / 2.0
    }

    /// For each joint: its position and how far it is behind the leader, its velocity, and its forward direction.
    pub fn joints(&self) -> [[Vec4; 3]; 4] {
        self.joints.map(|joint| {
            [joint.position.extend(joint.from_leader), joint.velocity.extend(0.0), joint.forward.extend(0.0)]
        })
    }

    /// The formation's values, by their names in the compute shader.
    pub fn uniforms(&self) -> [(&'static str, f32); 8] {
        [
            ("radius", self.radius),
            ("roundness", self.roundness),
            ("open_below", self.open_range.0),
            ("open_above", self.open_range.1),
            ("outer_speed", self.speeds.0),
            ("inner_speed", self.speeds.1),
            ("weave", self.weave),
            ("weave_phase", self.weave_phase),
        ]
    }

    /// The stations of fish that are `lap` of the way round the tracks which their `variation` picks.
    #[inline(always)]
    pub fn station<L: Lanes>(&self, variation: L, lap: L) -> Station<L> {
        let length = self.length();
        let (height, width) = self.track(variation);

        // Each half lap is a quarter circle, a straight and a quarter circle; the second mirrors the first.
        let half_lap = width * PI + length;
        let side = lap.broadcast(1.0).lane_copysign(-lap + 0.5);
        let first_half = (side + 1.0) * 0.5;
        let from_middle = (lap * 2.0 + first_half - 1.5) * half_lap;
        let straight = from_middle.clamped(-length / 2.0, length / 2.0);
        let (sine, cosine) = ((from_middle - straight) / (width * TAU)).sin_cos_turns();
        let from_leader = -straight * side + length / 2.0;

        let (centre, carried, forward) = self.along_spine(from_leader);
        let left = forward.left();
        let outward = (left * cosine).add_scaled(forward, sine) * side;
        let onward = (forward * cosine).add_scaled(left, -sine) * side;
        let speed = (width * BEND_RATE + self.speeds.1).at_most(self.speeds.0);
        // 1 in a bend and all round a ball; near 0 on the straights of a long school.
        let bending = (sine.lane_abs() * 4.0 + self.roundness.powi(3)).at_most(1.0);

        // The weave runs down the spine and lags with height, so that layers slide over one another.
        let phase = height * 0.3 - from_leader * (1.0 / (WEAVE_LENGTH * self.radius)) + self.weave_phase;
        let (swing, swing_rate) = phase.sin_cos_turns();
        let weave_speed = self.weave * WEAVE_HERTZ * TAU;
        let rise = height * self.radius + swing_rate * (self.weave * 0.3);
        let position = centre.add_scaled(outward, width).add_scaled(left, swing * self.weave);
        let velocity = carried.add_scaled(onward, speed).add_scaled(left, swing_rate * weave_speed);
        Station {
            position: position.with_y(position.y + rise),
            velocity: velocity.with_y(velocity.y - swing * (weave_speed * 0.3)),
            acceleration: outward * (-bending * speed * speed / width.at_least(0.4)),
            laps_per_second: speed / (half_lap * 2.0),
        }
    }

    /// A track's height above the spine in radii, and its distance to the side in metres.
    #[inline(always)]
    fn track<L: Lanes>(&self, variation: L) -> (L, L) {
        // Use the low digits of the variation, so that a fish's size and tint are unrelated to its place.
        let (height_share, area_share) = ((variation * 32.0).lane_fract(), (variation * 2048.0).lane_fract());
        let rank = height_share * (self.open_range.1 - self.open_range.0) + self.open_range.0;
        let height = height_of_rank(rank, self.roundness);

        // A track of width w encloses 2·length·w + π·w². Solve that for an even share of the area.
        let length = self.length();
        let widest = (-height * height + 1.0).lane_sqrt() * self.radius;
        let area = widest * (widest * PI + 2.0 * length) * area_share;
        (height, (((area * PI + length * length).lane_sqrt() - length) * (1.0 / PI)).at_least(0.02))
    }

    /// The position, velocity and forward direction of the spine at a distance behind the leader.
    #[inline(always)]
    fn along_spine<L: Lanes>(&self, from_leader: L) -> (Vec3Lanes<L>, Vec3Lanes<L>, Vec3Lanes<L>) {
        let leader = &self.joints[0];
        let mut position = Vec3Lanes::broadcast(from_leader, leader.position);
        let mut velocity = Vec3Lanes::broadcast(from_leader, leader.velocity);
        let mut forward = Vec3Lanes::broadcast(from_leader, leader.forward);
        for (front, back) in self.joints.iter().zip(&self.joints[1..]) {
            let per_metre = 1.0 / (back.from_leader - front.from_leader).max(0.01);
            let passed = ((from_leader - front.from_leader) * per_metre).clamped(0.0, 1.0);
            position = position.add_scaled(Vec3Lanes::broadcast(passed, back.position - front.position), passed);
            velocity = velocity.add_scaled(Vec3Lanes::broadcast(passed, back.velocity - front.velocity), passed);
            forward = forward.add_scaled(Vec3Lanes::broadcast(passed, back.forward - front.forward), passed);
        }
        (position, velocity, forward.normalised())
    }

    #[inline(always)]
    fn length(&self) -> f32 {
        self.joints[3].from_leader
    }

    fn place_joints(&mut self, seconds: f32) {
        let SchoolGuide { spine, radius, velocity, ball } = self.guide;
        let mut from_leader = 0.0;
        self.joints = array::from_fn(|index| {
            let ahead = spine[index.saturating_sub(1)];
            let trail = ahead - spine[(index + 1).min(3)];
            from_leader += ahead.distance(spine[index]);
            // In a ball, a joint goes by the whole spine. If only some joints turned, the two halves would not face apart.
            if let Some(way) =
                [trail, spine[0] - spine[3]].into_iter().find(|way| horizontal(*way).length() > 0.05 * radius)
            {
                self.yaws[index] = turn_towards(self.yaws[index], yaw_of(way), MAX_YAW_RATE * seconds) % TAU;
            }
            // The tail goes where the leader went, not where it is going; a short spine moves as one.
            let trailing = if index == 0 { 0.0 } else { smoothstep(0.0, radius / 2.0, trail.length()) * (1.0 - ball) };
            let velocity = velocity.lerp(trail.normalize_or_zero() * velocity.length(), trailing);
            SpineJoint { position: spine[index], velocity, forward: direction(self.yaws[index], 0.0), from_leader }
        });
    }

    /// The range of the shape between floor and ceiling. Using only this keeps fish from piling up against either.
    fn find_open_range(&self, rules: &FlockRules, environment: &FlockEnvironment) -> (f32, f32) {
        let (reach, margin) = (self.radius + 2.0 * rules.clearance, 1.5 * rules.clearance);
        let (mut below, mut above) = (0.0, 0.0);
        for point in self.guide.spine {
            let ground = environment.solids.and_then(|solids| solids.ground_below(point, reach));
            below += ground.map_or(reach, |ground| point.y - ground.y) / 4.0;
            above += (environment.ceiling - point.y).min(reach) / 4.0;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_that_turns_back_is_still_filled_all_round() {
        let rules = FlockRules::default();
        let environment = FlockEnvironment { guides: &[], threats: &[], solids: None, ceiling: 99.0 };
        let heading = |way: Vec3, link: f32| {
            let spine = array::from_fn(|index| way * -link * index as f32);
            SchoolGuide { spine, radius: 5.0, velocity: way, ball: 1.0 }
        };
        let mut formation = Formation::new(Some(&heading(Vec3::X, 3.0)), &rules, &environment, 0.0);
        formation.follow(Some(&heading(Vec3::NEG_X, 0.2)), &rules, &environment, 2.0);
        let place = |index: u16| formation.station((f32::from(index) * 0.618).fract(), f32::from(index) / 1e3).position;
        let in_front = (0..1_000).filter(|&index| place(index).x < 0.0).count();
        assert!((400..600).contains(&in_front), "{in_front} of 1,000 stations are in its front half");
    }
}
