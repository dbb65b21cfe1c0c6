//! Where the aquarium's camera is, and what it needs to know of the sea to move.

use glam::{Vec2, Vec3};

use super::creatures::{Creature, CreatureId};
use crate::engine::geometry::{angle_between, direction, pitch_of, yaw_of};
use crate::game::level::Level;
use crate::view::draw::camera::Camera;
use crate::view::fish::FishSimulation;

/// The clearance between the camera and rock or the surface, in metres.
const RADIUS: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub eye: Vec3,
    /// Yaw and pitch, in radians.
    pub look: Vec2,
    pub roll: f32,
    /// The magnification of the player's own field of view.
    pub zoom: f32,
}

impl Viewpoint {
    pub fn looking_at(eye: Vec3, target: Vec3, zoom: f32) -> Self {
        Self { eye, look: Vec2::new(yaw_of(target - eye), pitch_of(target - eye)), roll: 0.0, zoom }
    }

    pub fn forward(&self) -> Vec3 {
        direction(self.look.x, self.look.y)
    }

    /// `field_of_view` is vertical, in radians.
    pub fn camera(&self, field_of_view: f32, aspect: f32) -> Camera {
        Camera::new(self.eye, [self.look.x, self.look.y, self.roll], field_of_view, aspect).zoomed(self.zoom)
    }
}

/// The shortest change of yaw and pitch from one look to another.
pub fn turn_between(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(angle_between(from.x, to.x), to.y - from.y)
}

/// The sea in one frame, as a camera sees it.
pub struct Surroundings<'a> {
    pub seconds: f32,
    pub level: &'a Level,
    pub creatures: &'a [Creature<'a>],
    pub fish: &'a mut FishSimulation,
    pub reduced_motion: bool,
}

impl<'a> Surroundings<'a> {
    pub fn creature(&self, id: CreatureId) -> Option<&'a Creature<'a>> {
        self.creatures.iter().find(|creature| creature.id == id)
    }
}

/// The point nearest to `eye` that is outside rock, below the surface, and within the level's bounds.
pub fn keep_in_water(eye: Vec3, level: &Level) -> Vec3 {
    let eye = eye.with_y(0.0).clamp_length_max(level.def.reach).with_y(eye.y.min(level.def.surface - RADIUS));
    eye + level.solids.normal(eye) * (RADIUS - level.solids.distance(eye)).max(0.0)
}
