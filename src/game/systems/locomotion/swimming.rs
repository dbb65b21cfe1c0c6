//! Steering and movement for swimmers, in three dimensions and without gravity.

use glam::{Vec3, Vec3Swizzles};

use super::avoidance::undo_move_if_blocked;
use crate::engine::ecs::{Signals, World};
use crate::engine::geometry::{horizontal, pitch_of, turn_towards, yaw_of};
use crate::engine::nav::{Crowd, SwimPlanner};
use crate::game::components::{Body, Frame, Intent, Locomotion, SwimPlan, Swimmer};
use crate::game::level::Level;
use crate::game::messages::Scare;
use crate::game::state::EntitySets;
use crate::game::TICK_SECONDS;

/// A swimmer has reached its goal within this many metres.
const ARRIVAL_RADIUS: f32 = 1.0;
/// A swimmer descends from its altitude to a lower goal by this many metres for each metre along.
const GLIDE_SLOPE: f32 = 0.6;
/// A swimmer climbs or sinks to its altitude over about this many metres.
const LEVELLING_DISTANCE: f32 = 8.0;
/// A swimmer plans again after this many seconds, or when its goal has moved by this many metres.
const REPLAN_SECONDS_AND_DISTANCE: (f32, f32) = (1.0, 3.0);
/// A detour round rock lasts this many times longer while the swimmer moves, or it would waver between over and under.
const DETOUR_LIFETIME_FACTOR: f32 = 3.0;
/// How far ahead a swimmer probes for rock.
const LOOKAHEAD_SECONDS: f32 = 0.6;
/// The gap at which a swimmer begins to steer away from rock, in metres.
const ROCK_CLEARANCE: f32 = 1.0;
/// The steepest pitch of a swimmer that faces along its path, in radians.
const MAX_PITCH: f32 = 1.0;
/// A nose-first swimmer must spiral to climb out from among rocks, so on a detour it keeps at least this fraction of
/// its top speed.
const MIN_DETOUR_SPEED_FRACTION: f32 = 0.3;

/// A swimmer that is faster than this, in m/s, is making headway on its detour.
const HEADWAY_SPEED: f32 = 0.8;

/// Gives each swimmer the desired velocity along its path.
pub fn steer_swimmers(level: &Level, world: &mut World) {
    type Parts<'a> = (&'a Swimmer, &'a Intent, &'a mut Locomotion, &'a Body, &'a Frame);
    for (swimmer, intent, locomotion, body, frame) in world.query::<Parts>() {
        swimmer.steer(intent, locomotion, body, frame, level);
    }
}

/// Turns and moves every swimmer.
pub fn move_swimmers(level: &Level, sets: &EntitySets, world: &mut World, crowd: &mut Crowd, signals: &mut Signals) {
    type Parts<'a> = (&'a Swimmer, &'a Intent, &'a mut Locomotion, &'a mut Body, &'a Frame);
    let machines = sets.machines.members();
    for (index, &handle) in machines.iter().chain(sets.sharks.members()).enumerate() {
        let Some((swimmer, intent, locomotion, body, frame)) = world.query_one::<Parts>(handle) else { continue };
        swimmer.turn_and_accelerate(intent, locomotion, body, frame);
        let before = *body;
        body.move_and_slide(&Frame { gravity: 0.0, ..*frame }, level);
        // A shark is not in the avoidance crowd, and a lunging machine ignores it, since both must get close enough to bite.
        if index < machines.len() && intent.launch_velocity.is_none() {
            let is_stopped = undo_move_if_blocked(crowd, index, body, before);
            let (wanted, moved) = (horizontal(locomotion.desired_velocity), body.position - before.position);
            locomotion.follower.record_progress(wanted, moved, is_stopped, TICK_SECONDS);
        }
        if swimmer.scare > 0.0 && body.velocity.length() > Scare::MIN_SPEED {
            signals.send(Scare {
                at: body.chest(frame),
                radius: swimmer.scare,
                velocity: body.velocity,
                by_diver: false,
            });
        }
    }
}

impl Swimmer {
    /// The point over `place` at the swimmer's altitude, kept below the surface.
    pub fn hover_point_over(&self, place: Vec3, level: &Level) -> Vec3 {
        let height = (level.on_floor(place.xz()).y + self.altitude).max(place.y);
        place.with_y(height.min(level.def.surface - 2.0))
    }

    /// Where the swimmer's centre should head for now: towards the goal, but at cruising altitude until the last
    /// stretch.
    fn steering_target(&self, goal: Vec3, body: &Body, frame: &Frame, level: &Level) -> Vec3 {
        let along = horizontal(goal - body.position);
        let ahead = body.position.with_y(goal.y) + along.clamp_length_max(LEVELLING_DISTANCE);
        let ceiling = goal.y + (along.length() - LEVELLING_DISTANCE).max(0.0) * GLIDE_SLOPE;
        let point = ahead.with_y(self.hover_point_over(ahead, level).y.min(ceiling)) + feet_to_centre(frame);
        let water = level.water(frame);
        // A point inside rock is useless to steer by, so then plan for the goal itself.
        if water.clearance(point) > ROCK_CLEARANCE {
            point
        } else {
            water.nearest_free_point(goal + feet_to_centre(frame))
        }
    }

    /// Sets the desired velocity: along the planned path, deflected from any rock that the swimmer would graze.
    pub fn steer(&self, intent: &Intent, locomotion: &mut Locomotion, body: &Body, frame: &Frame, level: &Level) {
        let (water, centre) = (level.water(frame), body.position + feet_to_centre(frame));
        let is_far =
            |goal: &Vec3| water.nearest_free_point(*goal + feet_to_centre(frame)).distance(centre) > ARRIVAL_RADIUS;
        let goal = intent.goal.filter(|&goal| is_far(&goal) && !locomotion.swim_plan.has_given_up(goal));
        locomotion.reached_goal = intent.goal.filter(|_| goal.is_none());
        let is_detouring = locomotion.swim_plan.path.corners().next().is_some();
        let is_committed = is_detouring && body.velocity.length() > HEADWAY_SPEED;
        locomotion.swim_plan.replan_in_seconds -=
            TICK_SECONDS / if is_committed { DETOUR_LIFETIME_FACTOR } else { 1.0 };
        let heading = goal.map_or(Vec3::ZERO, |goal| {
            let target = self.steering_target(goal, body, frame, level);
            (locomotion.swim_plan.path.follow(&water, centre, target).unwrap_or(target) - centre).normalize_or_zero()
        });
        let ahead = centre + body.velocity * LOOKAHEAD_SECONDS;
        let closeness = (1.0 - (level.solids.distance(ahead) - water.radius) / ROCK_CLEARANCE).clamp(0.0, 1.0);
        let away = level.solids.normal(ahead);
        let deflected = heading + away * (-heading.dot(away)).max(0.0) * closeness * 0.7;
        // A swimmer that is stuck rises over the obstacle.
        let lift = Vec3::Y * f32::from(locomotion.follower.is_stuck() && goal.is_some());
        locomotion.desired_velocity = (deflected + lift)
            * self.speed
            * if is_detouring && self.nose_first {
                intent.speed_fraction.max(MIN_DETOUR_SPEED_FRACTION)
            } else {
                intent.speed_fraction
            };
        locomotion.safe_velocity = locomotion.desired_velocity;
    }

    fn turn_and_accelerate(&self, intent: &Intent, locomotion: &Locomotion, body: &mut Body, frame: &Frame) {
        let is_free_to_look = !self.nose_first || locomotion.desired_velocity == Vec3::ZERO;
        let gaze = intent.look_at.filter(|_| is_free_to_look).map(|point| point - body.eye(frame));
        if let Some(facing) = gaze.unwrap_or(locomotion.desired_velocity).try_normalize() {
            let limit = self.turn_rate.to_radians() * TICK_SECONDS;
            let pitch = if gaze.is_some() { pitch_of(facing) } else { pitch_of(facing).clamp(-MAX_PITCH, MAX_PITCH) };
            body.yaw = turn_towards(body.yaw, yaw_of(facing), limit);
            body.pitch = turn_towards(body.pitch, pitch, limit);
        }
        // A nose-first swimmer slows for a sharp turn, which tightens the turn.
        let onward =
            body.aim() * (locomotion.safe_velocity.length() * 0.6 + locomotion.safe_velocity.dot(body.aim()) * 0.4);
        let change = if self.nose_first { onward } else { locomotion.safe_velocity }.clamp_length_max(self.speed)
            - body.velocity;
        body.velocity =
            intent.launch_velocity.unwrap_or(body.velocity + change.clamp_length_max(self.acceleration * TICK_SECONDS));
    }
}

impl SwimPlan {
    pub fn plan_if_due(
        &mut self,
        planner: &mut SwimPlanner,
        swimmer: &Swimmer,
        body: &Body,
        frame: &Frame,
        goal: Vec3,
        level: &Level,
    ) {
        if self.replan_in_seconds > 0.0 && self.goal.distance(goal) < REPLAN_SECONDS_AND_DISTANCE.1 {
            return;
        }
        let is_stalled =
            self.goal.distance(goal) < ARRIVAL_RADIUS && self.stall.0.distance(body.position) < ARRIVAL_RADIUS;
        self.stall = if is_stalled { (self.stall.0, self.stall.1.saturating_add(1)) } else { (body.position, 0) };
        let (from, to) = (body.position + feet_to_centre(frame), swimmer.steering_target(goal, body, frame, level));
        (self.path, self.goal, self.replan_in_seconds) =
            (planner.plan(&level.water(frame), from, to), goal, REPLAN_SECONDS_AND_DISTANCE.0);
    }

    /// Whether three plans in a row made no progress, as when a diver occupies the goal or rock encloses it.
    fn has_given_up(&self, goal: Vec3) -> bool {
        self.stall.1 >= 3 && self.goal.distance(goal) < ARRIVAL_RADIUS
    }
}

/// The offset from a body's feet to its centre.
fn feet_to_centre(frame: &Frame) -> Vec3 {
    Vec3::Y * frame.height / 2.0
}
