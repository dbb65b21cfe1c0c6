//! From a swimmer's intent to its motion, in three dimensions and without gravity.

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::traffic::{stop_short, SCARING_SPEED};
use super::{Intent, Walk};
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{level, pitch_of, turn_towards, yaw_of};
use crate::engine::nav::{Passage, Sounder};
use crate::game::body::{Body, Frame};
use crate::game::level::Level;
use crate::game::schools::Scare;
use crate::game::{Game, TICK_SECONDS};

/// A goal is reached within this many metres.
const GOAL_REACH: f32 = 1.0;
/// It leaves its altitude for a lower goal on a slope of this many metres down for each metre along.
const GLIDE_SLOPE: f32 = 0.6;
/// It climbs or sinks to its altitude over about this many metres.
const LEVELLING: f32 = 8.0;
/// It looks for a way again after this many seconds, or when its goal has moved by this many metres.
const REPLAN: (f32, f32) = (1.0, 3.0);
/// A way round rock lasts this many times as long while it moves, or it would waver between over and under.
const COMMITMENT: f32 = 3.0;
/// It feels for rock this many seconds ahead.
const FORESIGHT: f32 = 0.6;
/// The gap in metres at which it begins to shy from rock.
const ROCK_ROOM: f32 = 1.0;
/// The steepest that it points its nose along its way, in radians.
const MAX_PITCH: f32 = 1.0;
/// A fish must spiral to climb out from among rocks, so it takes at least this share of its speed there.
const ROUNDING_PACE: f32 = 0.3;

/// The `Swimmer` component: it floats, and goes to the goal in its intent at whatever height that lies.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Swimmer {
    /// At most, in m/s.
    pub speed: f32,
    /// In m/s².
    pub acceleration: f32,
    /// In degrees a second.
    pub turn_rate: f32,
    /// How many metres above the sand it travels. It comes lower only on the last stretch to a low goal.
    pub altitude: f32,
    /// The radius of the hole that it opens in a school as it moves.
    #[nserde(default)]
    pub scare: f32,
    /// Whether it swims only where its nose points, as a fish does, and so must turn in an arc.
    #[nserde(default)]
    pub nose_first: bool,
}

impl Record for Swimmer {
    const LIMITS: &'static [Limit] = &[
        ("speed", 0.0..=20.0),
        ("acceleration", 1.0..=200.0),
        ("turn_rate", 1.0..=3_600.0),
        ("altitude", 0.0..=40.0),
        ("scare", 0.0..=10.0),
    ];
}

impl Swimmer {
    /// The goal at which it floats over `place`, at its own altitude.
    pub fn station_over(&self, place: Vec3, surroundings: &Level) -> Vec3 {
        let height = (surroundings.on_floor(place.xz()).y + self.altitude).max(place.y);
        place.with_y(height.min(surroundings.plan.surface - 2.0))
    }

    /// Where its middle is to go for now: to the goal, but no lower than its altitude until the last stretch.
    fn course_to(&self, goal: Vec3, body: &Body, frame: &Frame, surroundings: &Level) -> Vec3 {
        let along = level(goal - body.position);
        let ahead = body.position.with_y(goal.y) + along.clamp_length_max(LEVELLING);
        let ceiling = goal.y + (along.length() - LEVELLING).max(0.0) * GLIDE_SLOPE;
        let point = ahead.with_y(self.station_over(ahead, surroundings).y.min(ceiling)) + to_middle(frame);
        let water = surroundings.water(frame);
        // A point in rock is no use to steer by, so then the search is for the goal itself.
        if water.room(point) > ROCK_ROOM {
            point
        } else {
            water.spot_near(goal + to_middle(frame))
        }
    }

    /// Sets the velocity that leads along its passage, bent away from any rock that it would graze.
    pub(super) fn steer(&self, intent: &Intent, walk: &mut Walk, body: &Body, frame: &Frame, surroundings: &Level) {
        let (water, middle) = (surroundings.water(frame), body.position + to_middle(frame));
        let is_afar = |goal: &Vec3| water.spot_near(*goal + to_middle(frame)).distance(middle) > GOAL_REACH;
        let goal = intent.goal.filter(|&goal| is_afar(&goal) && !walk.voyage.has_given_up(goal));
        walk.reached = intent.goal.filter(|_| goal.is_none());
        let is_rounding = walk.voyage.passage.corners().next().is_some();
        let keeps_its_way = is_rounding && body.velocity.length() > SCARING_SPEED;
        walk.voyage.freshness -= TICK_SECONDS / if keeps_its_way { COMMITMENT } else { 1.0 };
        let heading = goal.map_or(Vec3::ZERO, |goal| {
            let course = self.course_to(goal, body, frame, surroundings);
            (walk.voyage.passage.follow(&water, middle, course).unwrap_or(course) - middle).normalize_or_zero()
        });
        let ahead = middle + body.velocity * FORESIGHT;
        let closeness = (1.0 - (surroundings.solids.distance(ahead) - water.radius) / ROCK_ROOM).clamp(0.0, 1.0);
        let away = surroundings.solids.normal(ahead);
        let bent = heading + away * (-heading.dot(away)).max(0.0) * closeness * 0.7;
        // What it cannot get round, it rises over.
        let lift = Vec3::Y * f32::from(walk.traveller.is_stuck() && goal.is_some());
        walk.wanted = (bent + lift)
            * self.speed
            * if is_rounding && self.nose_first { intent.pace.max(ROUNDING_PACE) } else { intent.pace };
        walk.chosen = walk.wanted;
    }

    fn drive(&self, intent: &Intent, walk: &Walk, body: &mut Body, frame: &Frame) {
        let is_free_to_look = !self.nose_first || walk.wanted == Vec3::ZERO;
        let gaze = intent.look_at.filter(|_| is_free_to_look).map(|point| point - body.eye(frame));
        if let Some(facing) = gaze.unwrap_or(walk.wanted).try_normalize() {
            let limit = self.turn_rate.to_radians() * TICK_SECONDS;
            let pitch = if gaze.is_some() { pitch_of(facing) } else { pitch_of(facing).clamp(-MAX_PITCH, MAX_PITCH) };
            body.yaw = turn_towards(body.yaw, yaw_of(facing), limit);
            body.pitch = turn_towards(body.pitch, pitch, limit);
        }
        // A fish slows for a sharp turn, which tightens it.
        let onward = body.aim() * (walk.chosen.length() * 0.6 + walk.chosen.dot(body.aim()) * 0.4);
        let change = if self.nose_first { onward } else { walk.chosen }.clamp_length_max(self.speed) - body.velocity;
        body.velocity =
            intent.launch.unwrap_or(body.velocity + change.clamp_length_max(self.acceleration * TICK_SECONDS));
    }
}

/// A swimmer's way round the rock between it and its goal.
#[derive(Clone, Debug, Default)]
pub(super) struct Voyage {
    pub passage: Passage,
    /// The goal that it was planned for.
    goal: Vec3,
    /// Seconds until it is planned again.
    freshness: f32,
    /// Where it last made headway from, and how many plans for this goal have begun there.
    stall: (Vec3, u8),
}

impl Voyage {
    pub fn plan_if_due(
        &mut self,
        sounder: &mut Sounder,
        swimmer: &Swimmer,
        body: &Body,
        frame: &Frame,
        goal: Vec3,
        level: &Level,
    ) {
        if self.freshness > 0.0 && self.goal.distance(goal) < REPLAN.1 {
            return;
        }
        let is_stalled = self.goal.distance(goal) < GOAL_REACH && self.stall.0.distance(body.position) < GOAL_REACH;
        self.stall = if is_stalled { (self.stall.0, self.stall.1.saturating_add(1)) } else { (body.position, 0) };
        let (from, to) = (body.position + to_middle(frame), swimmer.course_to(goal, body, frame, level));
        (self.passage, self.goal, self.freshness) = (sounder.plan(&level.water(frame), from, to), goal, REPLAN.0);
    }

    /// Whether several plans have brought it no nearer, as with a goal that a diver occupies or rock shuts in.
    fn has_given_up(&self, goal: Vec3) -> bool {
        self.stall.1 >= 3 && self.goal.distance(goal) < GOAL_REACH
    }
}

/// From a body's feet.
fn to_middle(frame: &Frame) -> Vec3 {
    Vec3::Y * frame.height / 2.0
}

/// Turns and moves every swimmer.
pub fn swim(game: &mut Game) {
    let machines = game.sets.machines.members();
    for (number, &handle) in machines.iter().chain(game.sets.sharks.members()).enumerate() {
        let Some((intent, walk, body, frame, swimmer)) =
            game.world.fetch::<(&Intent, &mut Walk, &mut Body, &Frame, &Swimmer)>(handle)
        else {
            continue;
        };
        swimmer.drive(intent, walk, body, frame);
        let before = *body;
        body.advance(&Frame { gravity: 0.0, ..*frame }, &game.level);
        // An animal is in no crowd: it must be able to close its jaws on a body.
        if number < machines.len() {
            let is_stopped = stop_short(&mut game.traffic.crowd, number, body, before);
            walk.traveller.note(level(walk.wanted), body.position - before.position, is_stopped, TICK_SECONDS);
        }
        if swimmer.scare > 0.0 && body.velocity.length() > SCARING_SPEED {
            game.signals.send(Scare { at: body.chest(frame), radius: swimmer.scare, by_diver: false });
        }
    }
}
