//! Steering behaviours: one step of one fish, from its desired velocity to the motion that its body allows.
//!
//! Each rule adds to or corrects the desired velocity. Later rules overrule earlier ones.

use super::boids::NeighbourSums;
use super::environment::THREAT_MARGIN;
use super::lanes::{set_lanes, Lanes};
use super::obstacles::{self, ObstacleProbe};
use super::school::SchoolParams;
use super::soa::FishState;
use super::vectors::Vec3Lanes;
use super::{FlockEnvironment, Threat};

/// Fish try to stay this far outside a threat, in metres.
pub const THREAT_CLEARANCE: f32 = 0.5;
/// A calm fish takes about this long to reach its desired velocity, in seconds.
pub const RESPONSE_SECONDS: f32 = 0.2;
/// Full alarm makes a fish respond and turn this many times faster.
pub const ALARMED_AGILITY: f32 = 4.0;
/// How far a wave of alarm moves, in multiples of sight, while one fish's alarm rises to its neighbours'. Found by
/// measurement.
pub const SIGHTS_PER_RISE: f32 = 1.35;
/// Within about this many metres of its station, a fish follows mostly its neighbours.
pub const SLACK: f32 = 0.4;
/// A fish probes as far as it swims in this many seconds.
pub const FORESIGHT_SECONDS: f32 = 0.5;
/// The greatest roll, in radians.
pub const MAX_BANK: f32 = 0.9;
/// A tail beats no faster than this, or a screen could not show it.
pub const MAX_STROKE_HERTZ: f32 = 10.0;

/// How often the tail beats at a `speed`, where one beat carries a fish `stride` metres.
#[inline(always)]
pub fn stroke_hertz<L: Lanes>(speed: L, stride: f32) -> L {
    (speed * (1.0 / stride)).at_most(MAX_STROKE_HERTZ)
}

/// Everything that the fish of one school share in one step.
#[derive(Clone, Copy)]
pub struct Steering<'a> {
    pub school: &'a SchoolParams,
    pub environment: &'a FlockEnvironment<'a>,
    /// The step's length, which is more than zero.
    pub seconds: f32,
}

impl Steering<'_> {
    /// Steps the fish in each lane, given the sums over its neighbours.
    #[inline(always)]
    pub fn advance<L: Lanes>(&self, fish: &mut FishState<L>, sums: &NeighbourSums<L>) {
        self.advance_among(fish, sums, &self.school.threats);
    }

    /// The same, with other `threats` than those that were selected for the school.
    #[inline(always)]
    pub fn advance_among<L: Lanes>(&self, fish: &mut FishState<L>, sums: &NeighbourSums<L>, threats: &[Threat]) {
        self.spread_alarm(fish, sums);
        let mut desired = self.keep_station(fish) + self.flock_with_neighbours(fish, sums);
        for threat in threats {
            desired = self.flee(fish, threat, desired);
        }
        desired = self.avoid_obstacles(fish, desired, |_, _| {});
        self.steer(fish, desired);
        self.integrate(fish);
    }

    /// Alarm loses some strength at each hop and always fades, so it cannot echo for ever.
    #[inline(always)]
    fn spread_alarm<L: Lanes>(&self, fish: &mut FishState<L>, sums: &NeighbourSums<L>) {
        let SchoolParams { rules, weights, alarm_passed, .. } = self.school;
        let uptake = self.seconds * rules.alarm_speed / (weights.sight * SIGHTS_PER_RISE);
        let fade = self.seconds / rules.alarm_seconds;
        let heard = sums.alarm * *alarm_passed;
        let raised = (fish.alarm + heard * uptake).lane_min(heard - fade);
        fish.alarm = (fish.alarm - fade).lane_max(raised).at_least(0.0);
    }

    #[inline(always)]
    pub fn keep_station<L: Lanes>(&self, fish: &mut FishState<L>) -> Vec3Lanes<L> {
        let rules = &self.school.rules;
        let station = self.school.formation.station(fish.variation, fish.lap);
        fish.lap = (fish.lap + station.laps_per_second * self.seconds).lane_fract();

        let to_station = station.position - fish.position;
        let distance = to_station.length();
        let return_speed = (distance * distance / (distance + SLACK) * rules.following).at_most(rules.max_speed * 0.6);
        // Turning early for a bend makes up for the time that the body takes to respond.
        station
            .velocity
            .add_scaled(station.acceleration, return_speed.broadcast(RESPONSE_SECONDS))
            .add_scaled(to_station, return_speed / distance)
    }

    #[inline(always)]
    pub fn flock_with_neighbours<L: Lanes>(&self, fish: &FishState<L>, sums: &NeighbourSums<L>) -> Vec3Lanes<L> {
        let rules = &self.school.rules;
        let velocity_difference = sums.velocity_sum.add_scaled(fish.velocity, -sums.weight);
        let alignment = sums.weight.at_least(1.0).reciprocal() * rules.alignment;
        sums.force.clamp_length(rules.cruise_speed).add_scaled(velocity_difference, alignment)
    }

    /// Enforces a minimum speed away from the threat: fleeing inside it, and outside it a limit on approaching.
    #[inline(always)]
    pub fn flee<L: Lanes>(&self, fish: &mut FishState<L>, threat: &Threat, desired: Vec3Lanes<L>) -> Vec3Lanes<L> {
        let offset = fish.position - Vec3Lanes::broadcast(desired.x, threat.centre);
        if offset.dot(offset).less_than_mask(offset.x.broadcast((threat.radius + THREAT_MARGIN).powi(2))) == 0 {
            return desired;
        }
        let outside = offset.length() - threat.radius;
        let rules = &self.school.rules;
        let alarm = threat.alarm.clamp(0.0, 1.0);
        let depth = -outside + THREAT_CLEARANCE;
        fish.alarm = fish.alarm.lane_max((depth * (1.0 / THREAT_CLEARANCE)).clamped(0.0, 1.0) * alarm);

        // Fish climb badly, so they leave mostly sideways; one at the very centre goes straight on.
        let away = offset.with_y(offset.y * 0.5).add_scaled(fish.velocity, depth.broadcast(0.01)).normalised();
        let top_speed = rules.max_speed * (0.55 + 0.45 * alarm);
        let least_speed = (depth * top_speed).at_most(top_speed);
        let falloff = (-outside + THREAT_MARGIN).clamped(0.0, 1.0);
        let shortfall = (least_speed - desired.dot(away)).at_least(0.0) * falloff;

        // A fish that is held back slides round the threat in the direction it was going, and does not hover.
        let tangent = away.left();
        let slide = (fish.velocity.dot(tangent) * 2.0).clamped(-1.0, 1.0) * shortfall.at_most(rules.cruise_speed) * 0.6;
        desired.add_scaled(away, shortfall).add_scaled(tangent, slide)
    }

    /// Steers round solids. Only a fish that has used up its last measured free distance samples the distance field.
    #[inline(always)]
    pub fn avoid_obstacles<L: Lanes>(
        &self,
        fish: &mut FishState<L>,
        desired: Vec3Lanes<L>,
        on_probe: impl FnMut(Vec3Lanes<L>, bool),
    ) -> Vec3Lanes<L> {
        let rules = &self.school.rules;
        // Probe half way between the heading and the desired velocity, so that a fish keeps to its chosen side of a
        // rock.
        let course = fish.velocity + desired;
        let speed = (course.length() * 0.5).at_most(rules.max_speed);
        let reach = speed * FORESIGHT_SECONDS + rules.clearance;
        let near = fish.free_distance.less_than_mask(reach + rules.clearance);
        if near == 0 {
            return desired;
        }
        let free_distance = obstacles::free_distance(self.environment, fish.position, near);
        fish.free_distance = fish.free_distance.replaced(near, free_distance);
        let probe = ObstacleProbe { from: fish.position, ahead: course.normalised(), reach, free_distance };
        let (blocked, detour) = probe.detour(near, rules, self.environment, on_probe);
        desired.replaced(blocked, detour * speed.at_least(rules.min_speed))
    }

    /// Moves the velocity towards the desired one, within the limits on turning, pitch and speed.
    #[inline(always)]
    fn steer<L: Lanes>(&self, fish: &mut FishState<L>, desired: Vec3Lanes<L>) {
        let rules = &self.school.rules;
        let agility = fish.alarm * (ALARMED_AGILITY - 1.0) + 1.0;
        // Implicit Euler, which does not overshoot however long the step or strong the alignment.
        let response = agility * (self.seconds / RESPONSE_SECONDS);
        let eased =
            fish.velocity.add_scaled(desired - fish.velocity, response / (response * (1.0 + rules.alignment) + 1.0));

        let heading = fish.velocity.with_y(agility.broadcast(0.0)).normalised();
        let left = heading.left();
        // The tangent of the turn, which is never less than the angle.
        let turn = (eased.dot(left) / eased.dot(heading).at_least(1e-3))
            .clamped_symmetric(agility * (rules.turn_rate * self.seconds));
        let heading = heading.add_scaled(left, turn).normalised();
        let speed = eased.dot(heading).at_least(rules.min_speed);
        let climb = eased.y.clamped_symmetric(speed * self.school.max_slope);
        fish.velocity = (heading * speed).with_y(climb).clamp_length(rules.max_speed);

        let target_bank = (turn * speed * (rules.banking / self.seconds)).clamped(-MAX_BANK, MAX_BANK);
        fish.bank = fish.bank + (target_bank - fish.bank) * (self.seconds / (self.seconds + RESPONSE_SECONDS));
    }

    #[inline(always)]
    fn integrate<L: Lanes>(&self, fish: &mut FishState<L>) {
        let (mut from, speed) = (fish.position, fish.velocity.length());
        fish.tail_phase = (fish.tail_phase + stroke_hertz(speed, self.school.rules.stride) * self.seconds).lane_fract();
        fish.position = from.add_scaled(fish.velocity, speed.broadcast(self.seconds));
        // The ceiling costs nothing to check, and may have moved.
        fish.free_distance =
            (fish.free_distance - speed * self.seconds).lane_min(-fish.position.y + self.environment.ceiling);
        for lane in set_lanes(fish.free_distance.less_than_mask(speed.broadcast(obstacles::SKIN))) {
            let settled = obstacles::resolve_penetration(self.environment, from.lane(lane), fish.position.lane(lane));
            fish.position.set_lane(lane, settled);
        }
    }
}
