//! A visitor who swims wherever they look.

use glam::{Vec2, Vec3};

use crate::engine::geometry::direction;
use crate::game::body::Body;
use crate::game::diver::{Buttons, Command};
use crate::game::level::Level;
use crate::game::Game;
use crate::view::camera::Camera;
use crate::view::comfort::Comfort;
use crate::view::soundscape::Soundscape;

/// In m/s: with the stick pushed all the way, and with the boost held too.
const SPEED: f32 = 4.5;
const DASH: f32 = 11.0;
/// How quickly the velocity follows the wish, per second.
const DRAG: f32 = 4.0;
/// The room that the eye keeps from rock and from the surface, in metres.
const RADIUS: f32 = 0.5;
/// The radius of the hole that a dash opens in a school.
const SCARE: f32 = 2.6;

pub struct Swimmer {
    eye: Vec3,
    velocity: Vec3,
    held: Buttons,
}

impl Swimmer {
    /// Over the first diver's start. `look` gets that diver's facing.
    pub fn arrive(level: &Level, look: &mut Vec2) -> Self {
        let start = &level.plan.diver_spawns[0];
        *look = Vec2::X * start.facing.to_radians();
        Self { eye: level.on_floor(start.at.into()) + Vec3::Y * 2.2, velocity: Vec3::ZERO, held: Buttons::NONE }
    }

    pub fn swim(&mut self, command: &Command, seconds: f32, game: &mut Game, sounds: &mut Soundscape) {
        let ((yaw, pitch), stick, buttons) = (command.look(), command.stick(), command.buttons);
        let (forward, seconds) = (direction(yaw, pitch), seconds.min(0.1));
        let way = forward * stick.y
            + direction(yaw, 0.0).cross(Vec3::Y) * stick.x
            + Vec3::Y * f32::from(buttons.has(Buttons::JUMP));
        let wish = if buttons.has(Buttons::BOOST) {
            way.normalize_or(forward) * DASH
        } else {
            way.clamp_length_max(1.0) * SPEED
        };
        self.velocity = wish.lerp(self.velocity, (-DRAG * seconds).exp());
        // Short moves, so that a dash in a slow frame does not pass through an arch.
        (0..4).for_each(|_| self.eye = keep_clear(self.eye + self.velocity * seconds / 4.0, game.level()));

        if self.velocity.length() > SPEED * 1.2 {
            game.scare_fish(self.eye + self.velocity * 0.15, SCARE);
        }
        if buttons.without(std::mem::replace(&mut self.held, buttons)).has(Buttons::LURE) {
            let velocity = self.velocity + forward * game.content().diver.abilities.throw_speed;
            game.drop_lure(Body { velocity, ..Body::at(self.eye - Vec3::Y * 0.4, yaw) });
            sounds.play("lure_throw");
        }
    }

    /// `field_of_view` is vertical, in radians.
    pub fn camera(&self, look: Vec2, field_of_view: f32, aspect: f32, comfort: Comfort) -> Camera {
        let lean = self.velocity.dot(direction(look.x, 0.0).cross(Vec3::Y)) * -0.008 * comfort.motion();
        Camera::new(self.eye, [look.x, look.y, lean], field_of_view, aspect)
    }
}

/// The nearest place to `eye` that is out of rock, under the surface, and inside the cliffs.
fn keep_clear(eye: Vec3, level: &Level) -> Vec3 {
    let eye = eye.with_y(0.0).clamp_length_max(level.plan.reach).with_y(eye.y.min(level.plan.surface - RADIUS));
    eye + level.solids.normal(eye) * (RADIUS - level.solids.distance(eye)).max(0.0)
}
