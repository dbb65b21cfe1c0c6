//! The aquarium's free-flying camera, which swims wherever the player looks.

use glam::{Vec2, Vec3};

use super::viewpoint::{keep_in_water, Surroundings, Viewpoint};
use crate::engine::geometry::direction;
use crate::game::components::Buttons;
use crate::game::messages::Command;
use crate::view::draw::easing::ease;

/// In m/s: at full stick, and with boost held.
const SPEED: f32 = 4.5;
const DASH_SPEED: f32 = 11.0;
/// The rate, per second, at which the velocity approaches the one that the input asks for.
const RESPONSE_RATE: f32 = 4.0;
/// The rate, per second, at which a shot's zoom gives way to the player's own field of view.
const UNZOOM_RATE: f32 = 2.5;

pub struct FreeCamera {
    viewpoint: Viewpoint,
    velocity: Vec3,
}

impl FreeCamera {
    /// Takes over from another camera, with its `velocity`.
    pub fn new(viewpoint: Viewpoint, velocity: Vec3) -> Self {
        Self { viewpoint, velocity: velocity.clamp_length_max(SPEED) }
    }

    /// Advances by one frame, in which the visitor has `turned`.
    pub fn swim(&mut self, command: &Command, turned: Vec2, sea: &Surroundings) -> Viewpoint {
        let (view, stick, buttons) = (&mut self.viewpoint, command.stick(), command.buttons);
        view.look += turned;
        let (forward, right) = (view.forward(), direction(view.look.x, 0.0).cross(Vec3::Y));
        let wanted = forward * stick.y + right * stick.x + Vec3::Y * f32::from(buttons.contains(Buttons::JUMP));
        let target_velocity = if buttons.contains(Buttons::BOOST) {
            wanted.normalize_or(forward) * DASH_SPEED
        } else {
            wanted.clamp_length_max(1.0) * SPEED
        };
        self.velocity = target_velocity.lerp(self.velocity, (-RESPONSE_RATE * sea.seconds).exp());
        // Substeps keep a dash in a slow frame from tunnelling through an arch.
        (0..4).for_each(|_| view.eye = keep_in_water(view.eye + self.velocity * sea.seconds / 4.0, sea.level));
        view.roll = self.velocity.dot(right) * -0.008 * f32::from(!sea.reduced_motion);
        view.zoom = ease(view.zoom, 1.0, UNZOOM_RATE, sea.seconds);
        *view
    }

    /// The point just ahead of a camera that is dashing.
    pub fn bow_wave(&self) -> Option<Vec3> {
        (self.velocity.length() > SPEED * 1.2).then(|| self.viewpoint.eye + self.velocity * 0.15)
    }
}
