//! Steering and movement for machines with legs: following a route, and leaping where the route does.

use glam::Vec3;

use super::avoidance::undo_move_if_blocked;
use crate::engine::ecs::{Signals, World};
use crate::engine::geometry::{horizontal, pitch_of, turn_towards, yaw_of};
use crate::engine::nav::{Crowd, PathFollower, RouteStep};
use crate::engine::random::Random;
use crate::game::components::{Body, Frame, Intent, Locomotion, Walker};
use crate::game::level::Level;
use crate::game::messages::Scare;
use crate::game::state::EntitySets;
use crate::game::TICK_SECONDS;

/// On raised ground, a walker nears each corner slowly enough to stop within this many metres past it.
const LEDGE_OVERRUN: f32 = 0.1;
/// On raised ground, a walker swerves to avoid others only if the ground continues for this many seconds that way.
const LEDGE_LOOKAHEAD_SECONDS: f32 = 0.25;
/// A body that is off the ground, but slower than this in m/s, is wedged rather than falling.
const WEDGED_SPEED: f32 = 1.0;
/// A walker that is stuck hops away at this many m/s.
const HOP_SPEED: f32 = 2.5;

/// Gives each walker the desired velocity along its route.
pub fn steer_walkers(level: &Level, world: &mut World) {
    type Parts<'a> = (&'a Walker, &'a Intent, &'a mut Locomotion, &'a Body, &'a Frame);
    for (walker, intent, locomotion, body, frame) in world.query::<Parts>() {
        walker.steer(intent, locomotion, body, frame, level);
    }
}

/// Turns and moves every walker. No other system moves them.
pub fn move_walkers(
    level: &Level,
    sets: &EntitySets,
    world: &mut World,
    crowd: &mut Crowd,
    random: &mut Random,
    signals: &mut Signals,
) {
    type Parts<'a> = (&'a Walker, &'a Intent, &'a mut Locomotion, &'a mut Body, &'a Frame);
    for (index, &machine) in sets.machines.members().iter().enumerate() {
        let Some((walker, intent, locomotion, body, frame)) = world.query_one::<Parts>(machine) else { continue };
        walker.turn(intent, locomotion, body, frame);
        walker.accelerate(intent, locomotion, body, frame, level);
        let before = *body;
        body.move_and_slide(frame, level);
        // Only a walker on foot is stopped by a diver. One in flight must be able to bite, and to land.
        let is_on_foot = before.grounded && before.velocity.y <= 0.0;
        let is_stopped = is_on_foot && undo_move_if_blocked(crowd, index, body, before);

        let moved = body.position - before.position;
        let speed = moved.length() / TICK_SECONDS;
        if body.grounded && locomotion.active_leap.take().is_some() {
            body.velocity = Vec3::ZERO;
        }
        locomotion.is_airborne = !body.grounded && speed > WEDGED_SPEED;
        if !locomotion.is_airborne {
            locomotion.follower.record_progress(locomotion.desired_velocity, moved, is_stopped, TICK_SECONDS);
        }
        if locomotion.follower.is_stuck() {
            let aside =
                horizontal(locomotion.desired_velocity.normalize_or_zero() + random.in_ball()).normalize_or_zero();
            body.velocity = (aside * HOP_SPEED).with_y(frame.gravity * 0.55);
            locomotion.follower = PathFollower::default();
        }
        if speed > Scare::MIN_SPEED {
            let at = body.position + Vec3::Y * frame.eye.clamp(0.9, 1.5);
            signals.send(Scare { at, radius: walker.scare, velocity: horizontal(body.velocity), by_diver: false });
        }
    }
}

impl Walker {
    /// Sets the desired velocity along the route, or begins the leap that the route has reached.
    pub fn steer(&self, intent: &Intent, locomotion: &mut Locomotion, body: &Body, frame: &Frame, level: &Level) {
        let goal = intent.goal.filter(|_| locomotion.active_leap.is_none());
        let step = goal.and_then(|goal| locomotion.follower.step(level.nav_grid(frame), body.position, goal));
        locomotion.reached_goal = goal.filter(|_| step == Some(RouteStep::Arrive) && !locomotion.is_airborne);
        locomotion.desired_velocity = match step {
            Some(RouteStep::Walk(point)) => {
                // Use full speed when held up, since getting round a large machine at a stroll would take too long.
                let speed_fraction =
                    if locomotion.follower.is_pushing() { intent.speed_fraction.ceil() } else { intent.speed_fraction };
                let (offset, mut speed) = (horizontal(point - body.position), self.speed * speed_fraction);
                if level.is_raised(body.position) {
                    speed = speed.min((self.acceleration * (offset.length() + LEDGE_OVERRUN)).sqrt());
                }
                offset.normalize_or_zero() * speed
            }
            Some(RouteStep::Leap(leap)) if body.grounded => {
                locomotion.active_leap = Some(leap);
                Vec3::ZERO
            }
            _ => Vec3::ZERO,
        };
    }

    fn turn(&self, intent: &Intent, locomotion: &Locomotion, body: &mut Body, frame: &Frame) {
        let ahead =
            if locomotion.active_leap.is_some() { horizontal(body.velocity) } else { locomotion.desired_velocity };
        if let Some(facing) = intent.look_at.map_or(ahead, |point| point - body.eye(frame)).try_normalize() {
            let limit = self.turn_rate.to_radians() * TICK_SECONDS;
            body.yaw = turn_towards(body.yaw, yaw_of(facing), limit);
            body.pitch = turn_towards(body.pitch, pitch_of(facing), limit);
        }
    }

    fn accelerate(&self, intent: &Intent, locomotion: &mut Locomotion, body: &mut Body, frame: &Frame, level: &Level) {
        if let Some(velocity) = intent.launch_velocity {
            (body.velocity, locomotion.active_leap) = (velocity, None);
        } else if let Some(leap) = locomotion.active_leap {
            // Gravity acts before a body moves, so add back the half tick of it that a leap would lose.
            let lift = leap.launch_speed(body.position.y, frame.gravity) + frame.gravity * TICK_SECONDS / 2.0;
            let climb = if body.grounded { lift } else { body.velocity.y };
            let drift = leap.horizontal_velocity(body.position, climb, frame.gravity);
            body.velocity = drift.unwrap_or(body.velocity).with_y(climb);
            locomotion.active_leap = drift.map(|_| leap);
        } else if body.grounded {
            let ahead = body.position + locomotion.safe_velocity * LEDGE_LOOKAHEAD_SECONDS;
            let would_fall = locomotion.safe_velocity != locomotion.desired_velocity
                && level.is_raised(body.position)
                && !level.nav_grid(frame).is_walk_open(body.position, ahead);
            body.accelerate(
                if would_fall { locomotion.desired_velocity } else { locomotion.safe_velocity },
                self.acceleration,
            );
        }
    }
}
