//! The camera that flies by itself: round a diver whom the mode shows to everyone, to a killer, behind a followed diver,
//! or over the level for someone who has nobody to follow.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::boom::{look_at, Boom, CameraPose};
use super::chase_camera::ChaseCamera;
use super::killer_camera::KillerCamera;
use crate::engine::geometry::direction;
use crate::game::level::Level;
use crate::view::draw::easing::ease;
use crate::view::frame::own_player::OwnPlayer;
use crate::view::frame::spectating::Subject;
use crate::view::frame::view_frame::ViewFrame;

/// The speed of the flight over the level, in m/s.
const FLIGHT_SPEED: f32 = 2.6;
/// The flight keeps this far from the floor if it can, in metres.
const FLIGHT_HEIGHT: f32 = 7.0;
/// The radii that are tried for the flight's circle, as shares of the level's reach.
const FLIGHT_RADII: [f32; 4] = [0.42, 0.34, 0.5, 0.26];
/// The flight keeps this far from solids, which clears most of what grows on them, in metres.
const FLIGHT_CLEARANCE: f32 = 3.0;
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
    orbit_boom: Boom,
    chase: Option<ChaseCamera>,
    killer: Option<KillerCamera>,
}

impl Spectator {
    pub fn is_active(&self) -> bool {
        self.seconds.is_some()
    }

    /// Advances by one frame, in which the player has `turned`. Returns `None` while the player has the camera.
    pub fn update(&mut self, frame: &ViewFrame, own: &OwnPlayer, turned: Vec2) -> Option<CameraPose> {
        let (snapshot, seconds) = (frame.snapshot, self.seconds.take().unwrap_or(0.0));
        let seconds = seconds + frame.seconds * frame.accessibility.motion_scale();
        let watched = snapshot.match_state.mode.last_hider().and_then(|player| snapshot.diver(player));
        self.orbit.take_if(|_| watched.is_none());
        let (chase, killer_camera) = (self.chase.take(), self.killer.take());
        let is_due_later = snapshot.player_state(own.player).respawn_tick.is_none_or(|tick| tick > snapshot.tick + 1);
        let waits = own.diver.is_none() && snapshot.diver(own.player).is_none() && is_due_later;
        let pose = match (watched, &own.spectating.subject) {
            (Some(diver), _) => {
                let chest = diver.chest(frame.content);
                look_at(self.circle_diver(chest, diver.yaw, seconds, frame), chest + Vec3::Y * LOOK_ABOVE)
            }
            (_, Some(Subject::Killer(killer))) => {
                let camera = killer_camera.filter(|camera| camera.body == killer.body.id);
                self.killer.insert(camera.unwrap_or_else(|| KillerCamera::new(killer, frame))).update(killer, frame)
            }
            (_, Some(Subject::Followed(_, diver))) => {
                let camera = chase.filter(|camera| camera.body == diver.id);
                self.chase.insert(camera.unwrap_or_else(|| ChaseCamera::behind(diver))).update(diver, turned, frame)
            }
            _ if waits || own.spectating.watcher.is_some() => {
                let (radius, height) = *self.flight.get_or_insert_with(|| plan_flight(frame.level));
                let angle = seconds * FLIGHT_SPEED / radius;
                let ahead = direction(angle + 1.5, 0.0) * radius * 0.4;
                look_at(direction(angle, 0.0) * radius + Vec3::Y * height, ahead + Vec3::Y * (height - radius * 0.3))
            }
            _ => return None,
        };
        self.seconds = Some(seconds);
        Some(pose)
    }

    /// The eye's place as it circles from in front of a diver.
    fn circle_diver(&mut self, chest: Vec3, yaw: f32, seconds: f32, frame: &ViewFrame) -> Vec3 {
        let (start, distance) = self.orbit.get_or_insert((yaw - 0.8 - seconds * ORBIT.1, ORBIT.0 * 2.0));
        *distance =
            if frame.accessibility.reduced_motion { ORBIT.0 } else { ease(*distance, ORBIT.0, 3.0, frame.seconds) };
        let offset = direction(*start + seconds * ORBIT.1, 0.25) * *distance;
        self.orbit_boom.eye(chest, offset, frame.level, frame.seconds)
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
