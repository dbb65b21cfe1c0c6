//! How one school's virtual leader steers: along its route, to a lure, after a diver or a machine, or into an intake.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::engine::geometry::{direction, horizontal, turn_towards, yaw_of};
use crate::game::components::{School, SchoolState, Suction, Tow, SPINE_POINTS};
use crate::game::level::Level;
use crate::game::TICK_SECONDS;

/// A leader has passed a waypoint once it is within this many metres.
const WAYPOINT_RADIUS: f32 = 3.0;

/// The fraction of its size that a fully swallowed school keeps.
const MIN_SIZE_FRACTION: f32 = 0.2;
/// An intake swallows fish once the school's leader is within this many metres of its mouth.
const SWALLOW_RANGE: f32 = 7.0;
/// How long a fully swallowed school takes to grow back.
const REGROWTH_SECONDS: f32 = 45.0;
/// How long a school takes to form a ball.
const BALLING_SECONDS: f32 = 1.2;
/// A towed school changes size by this fraction a second.
const SWELLING_RATE: f32 = 0.4;
/// A towed leader stays on its mark at up to this speed, in m/s.
const TOW_SPEED: f32 = 9.0;

impl SchoolState {
    pub fn cruise(&mut self, school: &School, speed_factor: f32, level: &Level) {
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
    pub fn distance(&self, place: Vec3) -> f32 {
        self.spine.iter().map(|point| point.distance(place)).fold(f32::MAX, f32::min)
    }

    pub fn rush_to(&mut self, bait: Vec3, school: &School, level: &Level) {
        let distance = horizontal(bait - self.spine[0]).length();
        let speed = school.rush_speed.unwrap_or(school.speed).min(distance * 1.5);
        let ground = if distance < school.length { bait } else { level.on_floor(self.spine[0].xz()) };
        self.steer(bait, speed, 5.0, ground.y + school.altitude, level);
        if distance < school.length {
            self.ball = (self.ball + TICK_SECONDS / BALLING_SECONDS).min(1.0);
        }
    }

    /// Rushes to the machine as to a lure, and from close by keeps exactly with it, since the machine minds the rocks.
    pub fn follow_tow(&mut self, Tow { to, is_netted, .. }: Tow, school: &School, level: &Level) {
        let offset = to - self.spine[0];
        if !is_netted && horizontal(offset).length() > school.radius * 1.5 {
            return self.rush_to(level.on_floor(to.xz()), school, level);
        }
        self.spine[0] += offset.clamp_length_max(TOW_SPEED * TICK_SECONDS);
        self.ball = (self.ball + TICK_SECONDS / BALLING_SECONDS).min(1.0);
    }

    /// Brings the school nearer to `size`, a multiple of its own, by one tick's worth.
    pub fn resize(&mut self, size: f32) {
        let step = SWELLING_RATE * TICK_SECONDS;
        self.swelling += (size - 1.0 - self.swelling).clamp(-step, step);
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
    pub fn drag_trail(&mut self, school: &School) {
        let link = school.length * self.size_fraction() / (SPINE_POINTS - 1) as f32 * (1.0 - 0.95 * self.ball);
        for index in 1..SPINE_POINTS {
            let ahead = self.spine[index - 1];
            self.spine[index] = ahead + (self.spine[index] - ahead).clamp_length_max(link);
        }
    }

    /// Steers the leader over a diver. The school does not form a ball, so the diver can still see out.
    pub fn escort(&mut self, feet: Vec3, max_speed: f32, school: &School, level: &Level) {
        let speed = (horizontal(feet - self.spine[0]).length() * 2.0 - 0.5).clamp(0.0, max_speed);
        self.steer(feet, speed, 4.0, level.on_floor(self.spine[0].xz()).y + school.altitude, level);
        self.recover();
    }

    /// Drags the leader to the mouth, overriding its steering, and shrinks the school once it is close.
    pub fn apply_suction(&mut self, Suction { mouth, intake, .. }: Suction) {
        let offset = mouth - self.spine[0];
        self.spine[0] += offset.clamp_length_max(intake.pull * TICK_SECONDS);
        self.yaw = horizontal(offset).try_normalize().map_or(self.yaw, yaw_of);
        self.alarm = 1.0;
        if offset.length() < SWALLOW_RANGE {
            self.swallowed = (self.swallowed + TICK_SECONDS / intake.swallow_seconds).min(1.0);
        }
    }

    fn regrow(&mut self) {
        self.swallowed = (self.swallowed - TICK_SECONDS / REGROWTH_SECONDS).max(0.0);
    }

    /// The fraction of the school's radius and length that it has now.
    pub fn size_fraction(&self) -> f32 {
        (1.0 - (1.0 - MIN_SIZE_FRACTION) * self.swallowed) * (1.0 + self.swelling)
    }
}
