//! The aquarium's free-flying camera, which swims wherever the player looks.

use glam::{Vec2, Vec3};

use crate::engine::geometry::direction;
use crate::game::components::{Body, Buttons};
use crate::game::level::Level;
use crate::game::messages::Command;
use crate::game::Game;
use crate::view::accessibility::Accessibility;
use crate::view::audio::sound_system::SoundSystem;
use crate::view::draw::camera::Camera;

/// In m/s: at full stick, and with boost held.
const SPEED: f32 = 4.5;
const DASH_SPEED: f32 = 11.0;
/// The rate, per second, at which the velocity approaches the one that the input asks for.
const RESPONSE_RATE: f32 = 4.0;
/// The clearance between the camera and rock or the surface, in metres.
const RADIUS: f32 = 0.5;
/// The radius of the hole that a dash opens in a school, in metres.
const SCARE_RADIUS: f32 = 2.6;

pub struct FreeCamera {
    eye: Vec3,
    velocity: Vec3,
    held: Buttons,
}

impl FreeCamera {
    /// Starts above the first diver spawn, and sets `look` to that spawn's facing.
    pub fn spawn(level: &Level, look: &mut Vec2) -> Self {
        let start = &level.def.diver_spawns[0];
        *look = Vec2::X * start.facing.to_radians();
        Self { eye: level.on_floor(start.at.into()) + Vec3::Y * 2.2, velocity: Vec3::ZERO, held: Buttons::NONE }
    }

    pub fn swim(&mut self, command: &Command, seconds: f32, game: &mut Game, sounds: &mut SoundSystem) {
        let ((yaw, pitch), stick, buttons) = (command.look(), command.stick(), command.buttons);
        let (forward, seconds) = (direction(yaw, pitch), seconds.min(0.1));
        let direction_wanted = forward * stick.y
            + direction(yaw, 0.0).cross(Vec3::Y) * stick.x
            + Vec3::Y * f32::from(buttons.contains(Buttons::JUMP));
        let target_velocity = if buttons.contains(Buttons::BOOST) {
            direction_wanted.normalize_or(forward) * DASH_SPEED
        } else {
            direction_wanted.clamp_length_max(1.0) * SPEED
        };
        self.velocity = target_velocity.lerp(self.velocity, (-RESPONSE_RATE * seconds).exp());
        // Substeps keep a dash in a slow frame from tunnelling through an arch.
        (0..4).for_each(|_| self.eye = push_out_of_solids(self.eye + self.velocity * seconds / 4.0, game.level()));

        if self.velocity.length() > SPEED * 1.2 {
            game.scare_fish(self.eye + self.velocity * 0.15, SCARE_RADIUS);
        }
        if buttons.without(std::mem::replace(&mut self.held, buttons)).contains(Buttons::LURE) {
            let velocity = self.velocity + forward * game.content().diver.abilities.throw_speed;
            game.drop_lure(Body { velocity, ..Body::at(self.eye - Vec3::Y * 0.4, yaw) });
            sounds.play("lure_throw");
        }
    }

    /// `field_of_view` is vertical, in radians.
    pub fn camera(&self, look: Vec2, field_of_view: f32, aspect: f32, accessibility: Accessibility) -> Camera {
        let lean = self.velocity.dot(direction(look.x, 0.0).cross(Vec3::Y)) * -0.008 * accessibility.motion_scale();
        Camera::new(self.eye, [look.x, look.y, lean], field_of_view, aspect)
    }
}

/// The point nearest to `eye` that is outside rock, below the surface, and within the level's bounds.
fn push_out_of_solids(eye: Vec3, level: &Level) -> Vec3 {
    let eye = eye.with_y(0.0).clamp_length_max(level.def.reach).with_y(eye.y.min(level.def.surface - RADIUS));
    eye + level.solids.normal(eye) * (RADIUS - level.solids.distance(eye)).max(0.0)
}
