//! The diver whom the locker shows in the menus' level, and the camera that frames them.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};

use super::local_match::LocalMatch;
use crate::engine::geometry::{direction, horizontal, smoothstep};
use crate::game::components::{Outfit, PlayerId};
use crate::game::level::Level;
use crate::game::messages::EntityState;
use crate::game::state::PlayerState;
use crate::view::draw::camera::Camera;
use crate::view::draw::easing::ease;

const FIELD_OF_VIEW: f32 = 0.62;
/// How far ahead of the level's first diver spawn the mannequin stands, in metres. The camera is between the two.
const AHEAD: f32 = 5.5;
/// The radius of the circle that the mannequin runs in to show a trail, in metres, and its speed in m/s.
const LAP: (f32, f32) = (1.25, 3.6);
/// Schools within the first distance of the mannequin swim over it, at the second. In metres.
const CLEARING: (f32, f32) = (5.0, 3.2);
/// The brightness of the lamp at the camera, since the sun may be behind the mannequin.
const LAMP: f32 = 0.55;
/// How long the camera takes to fly from the menus' view.
const ARRIVAL_SECONDS: f32 = 0.7;

/// What the camera is to show of the mannequin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Framing {
    #[default]
    Whole,
    Head,
    Running,
}

/// How the locker wants its diver in this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MannequinPose {
    pub outfit: Outfit,
    pub framing: Framing,
    /// The turn away from facing the camera, in radians.
    pub turn: f32,
    /// Where the diver is across the window, from −1 to 1.
    pub across: f32,
}

/// The eased state of the mannequin and its camera.
#[derive(Default)]
pub struct Mannequin {
    /// The pose for the next frame, which takes it. Without one the mannequin leaves.
    pub wanted: Option<MannequinPose>,
    pose: MannequinPose,
    is_shown: bool,
    /// Each from 0 to 1.
    arrival: f32,
    closeness: f32,
    running: f32,
    lap_angle: f32,
}

impl Mannequin {
    /// Advances by `seconds`. With `is_calm`, the camera cuts where it would fly.
    pub fn update(&mut self, seconds: f32, is_calm: bool) {
        self.is_shown = self.wanted.is_some();
        self.pose = self.wanted.take().unwrap_or(self.pose);
        let camera_seconds = if is_calm { 10.0 } else { seconds };
        let step = camera_seconds / ARRIVAL_SECONDS;
        self.arrival = (self.arrival + if self.is_shown { step } else { -step }).clamp(0.0, 1.0);
        self.closeness = ease(self.closeness, f32::from(self.pose.framing == Framing::Head), 6.0, camera_seconds);
        self.running = ease(self.running, f32::from(self.pose.framing == Framing::Running), 4.0, seconds);
    }

    /// The menus' `camera`, as far as it has flown to the mannequin.
    pub fn camera(&self, camera: Camera, level: &Level) -> Camera {
        let (stand, facing) = stand(level);
        let mix = |whole: f32, head: f32, running: f32| {
            whole + (head - whole) * self.closeness + (running - whole) * self.running
        };
        let (distance, height, pitch) = (mix(4.7, 2.9, 6.6), mix(1.08, 1.62, 0.9), mix(-0.02, -0.04, -0.14));
        let aspect = camera.tan_half_fov.x / camera.tan_half_fov.y;
        let yaw = facing + (self.pose.across * aspect * (FIELD_OF_VIEW / 2.0).tan()).atan();
        // The camera follows half of a lap, which keeps the runner off the panel.
        let eye = stand + self.lap_offset() * 0.5 + Vec3::Y * height - direction(facing, pitch) * distance;
        let eye = eye.max(level.on_floor(Vec2::new(eye.x, eye.z)) + Vec3::Y * 0.5);
        let (close, amount) =
            (Camera::new(eye, [yaw, pitch, 0.0], FIELD_OF_VIEW, aspect), smoothstep(0.0, 1.0, self.arrival));
        Camera {
            eye: camera.eye.lerp(close.eye, amount),
            rotation: camera.rotation.slerp(close.rotation, amount),
            tan_half_fov: camera.tan_half_fov.lerp(close.tan_half_fov, amount),
        }
    }

    fn lap_offset(&self) -> Vec3 {
        direction(self.lap_angle, 0.0) * LAP.0 * self.running
    }

    /// Lights the stage in the frame that `shown` has begun, keeps the schools off it, and adds the mannequin.
    pub fn add_to(&mut self, shown: &mut LocalMatch) {
        self.lap_angle = (self.lap_angle + shown.frame_seconds() * self.running * LAP.1 / LAP.0) % (2.0 * PI);
        let (level, blueprint) = (shown.game.level().clone(), shown.game.content().diver_blueprint().id);
        let (stand, facing) = stand(&level);
        shown.scene.draw_list.extra_lamp = LAMP * self.arrival;
        let snapshot = shown.snapshot_mut();
        for school in &mut snapshot.cover.schools {
            for point in &mut school.spine {
                let gap = horizontal(*point - stand).length() - school.radius;
                let height = (stand.y + CLEARING.1 + school.radius - point.y).max(0.0);
                point.y += height * smoothstep(2.0 * CLEARING.0, CLEARING.0, gap) * self.arrival;
            }
        }
        if !self.is_shown {
            return;
        }
        let place = stand + self.lap_offset();
        let yaw = if self.running > 0.3 { self.lap_angle + FRAC_PI_2 } else { facing + PI + self.pose.turn };
        snapshot.players.push((PlayerId(0), PlayerState { outfit: self.pose.outfit, ..PlayerState::default() }));
        snapshot.entities.push(EntityState {
            id: u32::MAX,
            blueprint,
            position: level.on_floor(Vec2::new(place.x, place.z)),
            yaw,
            // The weapon is lowered, clear of the suit.
            pitch: -0.2,
            health: 1.0,
            revealed: true,
            player: Some(PlayerId(0)),
            ..EntityState::default()
        });
    }
}

/// Where the mannequin stands, and the camera's heading towards it.
fn stand(level: &Level) -> (Vec3, f32) {
    let (start, facing) = (Vec2::from(level.def.diver_spawns[0].at), level.def.diver_spawns[0].facing.to_radians());
    let ahead = direction(facing, 0.0) * AHEAD;
    (level.on_floor(start + Vec2::new(ahead.x, ahead.z)), facing)
}
