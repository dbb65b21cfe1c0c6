//! A camera's boom: the arm from what it looks at to its eye, which shortens to keep out of rock.

use glam::Vec3;

use crate::engine::geometry::{pitch_of, yaw_of, Ray};
use crate::game::level::Level;
use crate::view::draw::easing::ease;

/// The eye keeps this far from solids, in metres, so that they stay beyond the near plane.
const CLEARANCE: f32 = 0.35;
/// The shortest step along the boom, in metres.
const MIN_STEP: f32 = 0.05;
/// How fast a boom that rock has shortened grows back, per second.
const EXTENSION_RATE: f32 = 4.0;

/// A camera's eye, and its yaw, pitch and roll.
pub type CameraPose = (Vec3, [f32; 3]);

/// The pose of an upright camera at `eye` that looks at `target`.
pub fn look_at(eye: Vec3, target: Vec3) -> CameraPose {
    (eye, [yaw_of(target - eye), pitch_of(target - eye), 0.0])
}

#[derive(Default)]
pub struct Boom {
    /// By how many metres rock keeps the boom short.
    shortfall: f32,
}

impl Boom {
    /// The eye at `offset` from `pivot`, or as near to that as the level allows. It comes in at once, and eases out.
    pub fn eye(&mut self, pivot: Vec3, offset: Vec3, level: &Level, seconds: f32) -> Vec3 {
        let (direction, length) = offset.normalize_and_length();
        let ray = Ray { origin: into_water(pivot, level), direction };
        self.shortfall = ease(self.shortfall, 0.0, EXTENSION_RATE, seconds).max(length - room(&ray, length, level));
        ray.at((length - self.shortfall).max(0.0))
    }
}

/// How far a camera can go along `ray`, up to `length`, with water all round it.
pub fn room(ray: &Ray, length: f32, level: &Level) -> f32 {
    let free = |along| level.solids.distance(ray.at(along));
    // A pivot may itself be closer to rock than an eye should be.
    let (least, mut reached) = (CLEARANCE.min(free(0.0) * 0.9), 0.0);
    while reached < length {
        let next = (reached + ((free(reached) - least) * 0.7).max(MIN_STEP)).min(length);
        if free(next) < least {
            break;
        }
        reached = next;
    }
    reached
}

/// `point`, pushed out of any solid that it is in or next to.
fn into_water(mut point: Vec3, level: &Level) -> Vec3 {
    for _ in 0..8 {
        let depth = CLEARANCE - level.solids.distance(point);
        if depth <= 0.0 {
            break;
        }
        point += level.solids.normal(point) * depth;
    }
    point
}
