//! How the camera gets from one shot to the next: it flies if the water between them is open, and otherwise cuts.

use std::f32::consts::PI;

use glam::Vec3;

use super::viewpoint::{keep_in_water, turn_between, Surroundings, Viewpoint};
use crate::engine::geometry::{angle_between, lerp, smoothstep};

/// How high a flight may arch over rock, in metres.
const LIFTS: [f32; 4] = [0.0, 2.0, 5.0, 9.0];
/// A flight is tested for rock at this many points.
const SAMPLES: u8 = 48;
/// The old shot's velocity dies away with this time constant, in seconds.
const COAST_SECONDS: f32 = 0.6;

/// How fast a transition goes.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The mean speed of a flight in m/s, and of its turn in radians a second.
    speed: f32,
    turn_rate: f32,
    longest_flight_seconds: f32,
    cut_seconds: f32,
}

impl Pace {
    /// For a visitor who has asked to be somewhere else.
    pub const BRISK: Self = Self { speed: 11.0, turn_rate: 1.2, longest_flight_seconds: 3.6, cut_seconds: 0.7 };
    pub const LEISURELY: Self = Self { speed: 3.0, turn_rate: 0.3, longest_flight_seconds: 8.0, cut_seconds: 2.0 };
}

pub struct Transition {
    from: Viewpoint,
    velocity: Vec3,
    /// How high the flight arches, in metres. `None` for a cut.
    lift: Option<f32>,
    /// The yaw that the flight is turning to, without the wrap that would reverse its turn on the way.
    final_yaw: f32,
    seconds: f32,
    duration: f32,
}

impl Transition {
    /// From a camera that has this `velocity`.
    pub fn new(from: Viewpoint, velocity: Vec3, to: Viewpoint, pace: Pace, sea: &Surroundings) -> Self {
        let turn = turn_between(from.look, to.look);
        let flight_seconds = (from.eye.distance(to.eye) / pace.speed).max(turn.length() / pace.turn_rate) + 0.8;
        let is_open = |&lift: &f32| {
            (1..SAMPLES).map(|sample| f32::from(sample) / f32::from(SAMPLES)).all(|share| {
                let eye = from.eye.lerp(to.eye, share) + arch(lift, share);
                // The ends may be as near to rock as any camera is.
                sea.level.solids.distance(eye) > 0.4 + (share * PI).sin()
            })
        };
        let may_fly = !sea.reduced_motion && flight_seconds <= pace.longest_flight_seconds;
        let lift = LIFTS.into_iter().filter(|_| may_fly).find(is_open);
        let duration = if lift.is_some() { flight_seconds } else { pace.cut_seconds };
        Self { from, velocity, lift, final_yaw: from.look.x + turn.x, seconds: 0.0, duration }
    }

    /// Advances by one frame towards the new shot, which is now at `to`.
    pub fn update(&mut self, to: Viewpoint, sea: &Surroundings) -> Viewpoint {
        self.seconds += sea.seconds;
        self.from.eye += self.velocity * sea.seconds * (-self.seconds / COAST_SECONDS).exp();
        self.final_yaw += angle_between(self.final_yaw, to.look.x);
        let share = smoothstep(0.0, self.duration, self.seconds);
        let view = match self.lift {
            Some(lift) => Viewpoint {
                eye: self.from.eye.lerp(to.eye, share) + arch(lift, share),
                look: self.from.look.lerp(to.look.with_x(self.final_yaw), share),
                roll: self.from.roll * (1.0 - share),
                zoom: lerp(self.from.zoom, to.zoom, share),
            },
            None if share < 0.5 => self.from,
            None => return to,
        };
        Viewpoint { eye: keep_in_water(view.eye, sea.level), ..view }
    }

    /// How far a cut has faded the picture out, from 0 to 1.
    pub fn veil(&self) -> f32 {
        let from_middle = (self.seconds / self.duration - 0.5).abs();
        smoothstep(0.5, 0.06, from_middle) * f32::from(self.lift.is_none())
    }

    /// How much of the transition has passed, from 0 to 1 and beyond.
    pub fn progress(&self) -> f32 {
        self.seconds / self.duration
    }
}

fn arch(lift: f32, share: f32) -> Vec3 {
    Vec3::Y * lift * (share * PI).sin()
}
