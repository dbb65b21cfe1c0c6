//! The camera over the shoulder of a followed diver. The viewer can swing it round, and it drifts back behind them.

use glam::{Vec2, Vec3};

use super::boom::{Boom, CameraPose};
use crate::engine::geometry::{angle_between, direction};
use crate::game::messages::EntityState;
use crate::view::draw::easing::ease;
use crate::view::frame::view_frame::ViewFrame;

/// How far the camera is behind the diver's head in the open and among fish, which would veil a longer view, in metres.
const DISTANCE: (f32, f32) = (2.9, 1.7);
/// How far it is to the right and above, as shares of that distance.
const SHOULDER: Vec2 = Vec2::new(0.4, 0.03);
/// It looks this many radians below the diver's own gaze.
const TILT: f32 = 0.14;
const MAX_PITCH: f32 = 1.1;
/// How fast it takes up the diver's gaze, per second. A bot's turns would otherwise whip it round.
const TURN_RATE: f32 = 6.0;
/// It stays where the viewer has swung it for this long.
const HOLD_SECONDS: f32 = 1.5;

pub struct ChaseCamera {
    /// The id of the diver's body.
    pub body: u32,
    /// Yaw and pitch, in radians.
    look: Vec2,
    distance: f32,
    seconds_held: f32,
    boom: Boom,
}

impl ChaseCamera {
    pub fn behind(diver: &EntityState) -> Self {
        let look = Vec2::new(diver.yaw, -TILT);
        Self { body: diver.id, look, distance: DISTANCE.0, seconds_held: 0.0, boom: Boom::default() }
    }

    /// Advances by one frame, in which the viewer has `turned`. With reduced motion, nothing else turns the camera.
    pub fn update(&mut self, diver: &EntityState, turned: Vec2, frame: &ViewFrame) -> CameraPose {
        let seconds = frame.seconds * frame.accessibility.motion_scale();
        self.seconds_held = if turned == Vec2::ZERO { self.seconds_held - seconds } else { HOLD_SECONDS };
        let lag = Vec2::new(angle_between(self.look.x, diver.yaw), diver.pitch * 0.7 - TILT - self.look.y);
        self.look += turned + lag * ease(0.0, f32::from(self.seconds_held <= 0.0), TURN_RATE, seconds);
        self.look.y = self.look.y.clamp(-MAX_PITCH, MAX_PITCH);

        let head = frame.eye_position(diver);
        let distance = if frame.snapshot.cover.is_among_fish(head) { DISTANCE.1 } else { DISTANCE.0 };
        self.distance = ease(self.distance, distance, 3.0, seconds);
        let right = direction(self.look.x, 0.0).cross(Vec3::Y);
        let offset = right * SHOULDER.x + Vec3::Y * SHOULDER.y - direction(self.look.x, self.look.y);
        (self.boom.eye(head, offset * self.distance, frame.level, frame.seconds), [self.look.x, self.look.y, 0.0])
    }
}
