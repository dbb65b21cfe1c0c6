//! The camera that flies by itself: over the level for a player who waits for a body, and round a diver whom the mode
//! shows to everyone.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::engine::geometry::{direction, yaw_of, Ray};
use crate::game::level::Level;
use crate::game::state::MatchPhase;
use crate::view::draw::easing::ease;
use crate::view::frame::own_player::OwnPlayer;
use crate::view::frame::view_frame::ViewFrame;

/// The speed of the flight over the level, in m/s.
const FLIGHT_SPEED: f32 = 2.6;
/// The flight keeps this far from the floor if it can, in metres.
const FLIGHT_HEIGHT: f32 = 7.0;
/// The radii that are tried for the flight's circle, as shares of the level's reach.
const FLIGHT_RADII: [f32; 4] = [0.42, 0.34, 0.5, 0.26];
/// The flight keeps this far from solids, which clears most of what grows on them, in metres.
const FLIGHT_CLEARANCE: f32 = 3.0;
/// The camera that circles a diver keeps this far from solids, in metres.
const CLEARANCE: f32 = 0.6;
/// How far the camera circles from a diver, and how fast, in metres and in radians a second.
const ORBIT: (f32, f32) = (4.2, 0.45);
/// The camera looks this many metres above their chest, so that they stand under the banner.
const LOOK_ABOVE: f32 = 0.8;

#[derive(Default)]
pub struct Spectator {
    /// For how long the camera has been flying. `None` while the player has it.
    seconds: Option<f32>,
    /// The radius and the height of the flight over the level, once it has been needed.
    flight: Option<(f32, f32)>,
    /// The heading from the watched diver to the camera when it arrived, and the camera's present distance.
    orbit: Option<(f32, f32)>,
}

impl Spectator {
    pub fn is_active(&self) -> bool {
        self.seconds.is_some()
    }

    /// Advances by one frame. Returns the eye and its yaw, pitch and roll, unless the player has the camera.
    pub fn update(&mut self, frame: &ViewFrame, own: &OwnPlayer) -> Option<(Vec3, [f32; 3])> {
        let (snapshot, seconds) = (frame.snapshot, self.seconds.take().unwrap_or(0.0));
        let seconds = seconds + frame.seconds * frame.accessibility.motion_scale();
        let watched = snapshot.match_state.mode.last_hider().and_then(|player| snapshot.diver(player));
        self.orbit.take_if(|_| watched.is_none());
        let is_due_later = snapshot.player_state(own.player).respawn_tick.is_none_or(|tick| tick > snapshot.tick + 1);
        let waits = own.diver.is_none() && snapshot.diver(own.player).is_none() && is_due_later;
        let (eye, target) = match watched {
            Some(diver) => {
                let chest = diver.chest(frame.content);
                (self.circle_diver(chest, diver.yaw, seconds, frame), chest + Vec3::Y * LOOK_ABOVE)
            }
            None if waits && snapshot.match_state.phase == MatchPhase::Countdown => {
                let (radius, height) = *self.flight.get_or_insert_with(|| plan_flight(frame.level));
                let angle = seconds * FLIGHT_SPEED / radius;
                let ahead = direction(angle + 1.5, 0.0) * radius * 0.4;
                (direction(angle, 0.0) * radius + Vec3::Y * height, ahead + Vec3::Y * (height - radius * 0.3))
            }
            None => return None,
        };
        self.seconds = Some(seconds);
        let (Ray { direction: ahead, .. }, _) = Ray::between(eye, target);
        Some((eye, [yaw_of(ahead), ahead.y.clamp(-1.0, 1.0).asin(), 0.0]))
    }

    /// The eye's place as it circles from in front of a diver. It comes closer at once where a solid is in the way.
    fn circle_diver(&mut self, chest: Vec3, yaw: f32, seconds: f32, frame: &ViewFrame) -> Vec3 {
        let (start, distance) = self.orbit.get_or_insert((yaw - 0.8 - seconds * ORBIT.1, ORBIT.0 * 2.0));
        let ray = Ray { origin: chest, direction: direction(*start + seconds * ORBIT.1, 0.25) };
        let room = frame.level.solids.raycast(&ray, ORBIT.0 * 2.0).map_or(f32::INFINITY, |hit| hit - CLEARANCE);
        let eased =
            if frame.accessibility.reduced_motion { ORBIT.0 } else { ease(*distance, ORBIT.0, 3.0, frame.seconds) };
        *distance = eased.min(room).max(1.2);
        ray.at(*distance)
    }
}

/// The radius and the height of the lowest circle round the level's middle that meets no solid.
fn plan_flight(level: &Level) -> (f32, f32) {
    let (lowest, highest) = (level.on_floor(Vec2::ZERO).y + FLIGHT_HEIGHT, level.def.surface - 1.0);
    let is_clear = |&(radius, height): &(f32, f32)| {
        let point = |step: u8| direction(f32::from(step) * TAU / 200.0, 0.0) * radius + Vec3::Y * height;
        (0..200).all(|step| level.solids.distance(point(step)) > FLIGHT_CLEARANCE)
    };
    let heights = (0..64_u8).map(|metres| lowest + f32::from(metres)).take_while(|&height| height < highest);
    let mut circles = heights.flat_map(|height| FLIGHT_RADII.map(|share| (share * level.def.reach, height)));
    circles.find(is_clear).unwrap_or((FLIGHT_RADII[0] * level.def.reach, highest))
}
