//! Machines with legs: following a route, leaping where it says, and moving.

use glam::Vec3;
use nanoserde::DeRon;

use super::traffic::{stop_short, SCARING_SPEED};
use super::{Intent, Walk};
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{level, pitch_of, turn_towards, yaw_of};
use crate::engine::nav::{Step, Traveller};
use crate::game::body::{Body, Frame};
use crate::game::level::Level;
use crate::game::schools::Scare;
use crate::game::{Game, TICK_SECONDS};

/// Up on a rock, it comes to each corner slowly enough to stop within this many metres.
const LEDGE_OVERRUN: f32 = 0.1;
/// There it heeds others only while the ground goes on for this many seconds that way.
const LEDGE_FORESIGHT: f32 = 0.25;
/// A body that is off the ground, but slower than this in m/s, is wedged rather than falling.
const WEDGED_SPEED: f32 = 1.0;
/// A walker that is stuck hops away at this many m/s.
const HOP_SPEED: f32 = 2.5;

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

impl Walker {
    /// Sets the velocity that leads along its route, or begins the leap that the route has come to.
    pub(super) fn steer(&self, intent: &Intent, walk: &mut Walk, body: &Body, frame: &Frame, surroundings: &Level) {
        let goal = intent.goal.filter(|_| walk.flight.is_none());
        let step = goal.and_then(|goal| walk.traveller.step(surroundings.chart(frame), body.position, goal));
        walk.reached = goal.filter(|_| step == Some(Step::Arrive) && !walk.is_aloft);
        walk.wanted = match step {
            Some(Step::Walk(point)) => {
                // At a stroll, getting round a big friend would take for ever.
                let pace = if walk.traveller.is_impatient() { intent.pace.ceil() } else { intent.pace };
                let (offset, mut speed) = (level(point - body.position), self.speed * pace);
                if surroundings.is_raised(body.position) {
                    speed = speed.min((self.acceleration * (offset.length() + LEDGE_OVERRUN)).sqrt());
                }
                offset.normalize_or_zero() * speed
            }
            Some(Step::Leap(leap)) if body.grounded => {
                walk.flight = Some(leap);
                Vec3::ZERO
            }
            _ => Vec3::ZERO,
        };
    }

    fn turn(&self, intent: &Intent, walk: &Walk, body: &mut Body, frame: &Frame) {
        let ahead = if walk.flight.is_some() { level(body.velocity) } else { walk.wanted };
        if let Some(facing) = intent.look_at.map_or(ahead, |point| point - body.eye(frame)).try_normalize() {
            let limit = self.turn_rate.to_radians() * TICK_SECONDS;
            body.yaw = turn_towards(body.yaw, yaw_of(facing), limit);
            body.pitch = turn_towards(body.pitch, pitch_of(facing), limit);
        }
    }

    fn drive(&self, intent: &Intent, walk: &mut Walk, body: &mut Body, frame: &Frame, surroundings: &Level) {
        if let Some(velocity) = intent.launch {
            (body.velocity, walk.flight) = (velocity, None);
        } else if let Some(leap) = walk.flight {
            // Gravity acts before a body moves, which costs a leap half a tick of it.
            let lift = leap.lift(body.position.y, frame.gravity) + frame.gravity * TICK_SECONDS / 2.0;
            let climb = if body.grounded { lift } else { body.velocity.y };
            let drift = leap.drift(body.position, climb, frame.gravity);
            body.velocity = drift.unwrap_or(body.velocity).with_y(climb);
            walk.flight = drift.map(|_| leap);
        } else if body.grounded {
            let ahead = body.position + walk.chosen * LEDGE_FORESIGHT;
            let would_fall = walk.chosen != walk.wanted
                && surroundings.is_raised(body.position)
                && !surroundings.chart(frame).is_walk_open(body.position, ahead);
            body.accelerate(if would_fall { walk.wanted } else { walk.chosen }, self.acceleration);
        }
    }
}

/// Turns and moves every walker. No other system does.
pub fn walk(game: &mut Game) {
    for (number, &machine) in game.sets.machines.members().iter().enumerate() {
        let Some((intent, walk, body, frame, walker)) =
            game.world.fetch::<(&Intent, &mut Walk, &mut Body, &Frame, &Walker)>(machine)
        else {
            continue;
        };
        walker.turn(intent, walk, body, frame);
        walker.drive(intent, walk, body, frame, &game.level);
        let before = *body;
        body.advance(frame, &game.level);
        // Only legs can stop short. A body in flight must be able to bite, and to come down.
        let is_on_foot = before.grounded && before.velocity.y <= 0.0;
        let is_stopped = is_on_foot && stop_short(&mut game.traffic.crowd, number, body, before);

        let moved = body.position - before.position;
        let speed = moved.length() / TICK_SECONDS;
        if body.grounded && walk.flight.take().is_some() {
            body.velocity = Vec3::ZERO;
        }
        walk.is_aloft = !body.grounded && speed > WEDGED_SPEED;
        if !walk.is_aloft {
            walk.traveller.note(walk.wanted, moved, is_stopped, TICK_SECONDS);
        }
        if walk.traveller.is_stuck() {
            let aside = level(walk.wanted.normalize_or_zero() + game.random.in_ball()).normalize_or_zero();
            body.velocity = (aside * HOP_SPEED).with_y(frame.gravity * 0.55);
            walk.traveller = Traveller::default();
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
