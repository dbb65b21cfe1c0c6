//! From a swimmer's intent to its motion, in three dimensions and without gravity.

use glam::{Vec3, Vec3Swizzles};
use nanoserde::DeRon;

use super::{Intent, Walk};
use crate::engine::content::{Limit, Record};
use crate::engine::geometry::{level, pitch_of, turn_towards, yaw_of};
use crate::game::body::{Body, Frame};
use crate::game::level::Level;
use crate::game::schools::Scare;
use crate::game::{Game, TICK_SECONDS};

/// A goal is reached within this many metres.
const GOAL_REACH: f32 = 1.0;
/// It leaves its altitude for a lower goal on a slope of this many metres down for each metre along.
const GLIDE_SLOPE: f32 = 0.6;
/// It feels for rock this many seconds ahead.
const FORESIGHT: f32 = 0.6;
/// The gap in metres at which it begins to shy from rock.
const ROCK_ROOM: f32 = 1.0;
/// The steepest that it points its nose along its way, in radians.
const MAX_PITCH: f32 = 1.0;
/// A swimmer scares fish from this speed up, in m/s.
const SCARING_SPEED: f32 = 0.8;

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
}

/// Turns and moves every swimmer.
pub fn swim(game: &mut Game) {
    for &machine in game.sets.machines.members().iter().chain(game.sets.sharks.members()) {
        let Some((intent, walk, body, frame, swimmer)) =
            game.world.fetch::<(&Intent, &mut Walk, &mut Body, &Frame, &Swimmer)>(machine)
        else {
            continue;
        };
        let goal = intent.goal.filter(|goal| goal.distance(body.position) > GOAL_REACH);
        walk.reached = intent.goal.filter(|_| goal.is_none());
        let mut wanted = goal.map_or(Vec3::ZERO, |goal| {
            let along = level(goal - body.position);
            let cruise = swimmer.station_over(body.position.with_y(goal.y), &game.level).y;
            let height = cruise.min(goal.y + along.length() * GLIDE_SLOPE);
            along.clamp_length_max(5.0).with_y(height - body.position.y).normalize_or_zero() * intent.pace
        });
        let ahead = body.position + Vec3::Y * frame.height / 2.0 + body.velocity * FORESIGHT;
        let closeness = (1.0 - (game.level.solids.distance(ahead) - frame.radius) / ROCK_ROOM).clamp(0.0, 1.0);
        let away = game.level.solids.normal(ahead);
        wanted += (away + Vec3::Y * 0.5) * (-wanted.dot(away)).max(0.0) * closeness;

        let way = intent.look_at.map(|point| point - body.eye(frame)).filter(|_| !swimmer.nose_first || goal.is_none());
        if let Some(facing) = way.unwrap_or(wanted).try_normalize() {
            let limit = swimmer.turn_rate.to_radians() * TICK_SECONDS;
            let pitch = if way.is_some() { pitch_of(facing) } else { pitch_of(facing).clamp(-MAX_PITCH, MAX_PITCH) };
            body.yaw = turn_towards(body.yaw, yaw_of(facing), limit);
            body.pitch = turn_towards(body.pitch, pitch, limit);
        }
        if swimmer.nose_first {
            wanted = body.aim() * (wanted.length() * 0.6 + wanted.dot(body.aim()) * 0.4);
        }
        let change = wanted.clamp_length_max(1.0) * swimmer.speed - body.velocity;
        body.velocity += change.clamp_length_max(swimmer.acceleration * TICK_SECONDS);
        body.velocity = intent.launch.unwrap_or(body.velocity);
        body.advance(&Frame { gravity: 0.0, ..*frame }, &game.level);
        if swimmer.scare > 0.0 && body.velocity.length() > SCARING_SPEED {
            game.signals.send(Scare { at: body.chest(frame), radius: swimmer.scare, by_diver: false });
        }
    }
}
