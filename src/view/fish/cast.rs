//! Which fish go into the picture, at what size, and with what light and shadow.

use glam::Vec3;

use super::Shoal;
use crate::engine::flock::Guide;
use crate::engine::geometry::{smoothstep, Capsule, Ray};
use crate::engine::profile::scope;
use crate::game::level::Level;
use crate::view::camera::Camera;
use crate::view::picture::{Blot, Picture, Swimmer};
use crate::view::sculpt::to_byte;
use crate::view::seabed::{sunlight, Water};

/// A fish has its fine shape while its length is more than this share of half the screen's height.
const FINE_SIZE: f32 = 0.055;
/// About how many fish of a school cast a shadow.
const SHADOW_CASTERS: f32 = 450.0;
/// How far fish may stray from their school's shape, in metres.
const STRAYING: f32 = 4.0;

/// The line of sight to a body that the rule of cover shows. Fish thin out along it, however many there are.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    sight: Ray,
    range: f32,
    /// The tangent of the angle that the body covers.
    spread: f32,
    /// The share of the fish in the way that vanish.
    thinning: f32,
}

impl Window {
    /// From `eye` to a body of which `showing` gets through.
    pub fn new(eye: Vec3, body: Vec3, radius: f32, showing: f32) -> Self {
        let (sight, range) = Ray::between(eye, body);
        Self { sight, range, spread: radius / range.max(radius), thinning: smoothstep(0.1, 0.8, showing) * 0.92 }
    }

    /// What becomes of a fish's size.
    fn scale(&self, position: Vec3, variety: f32) -> f32 {
        let offset = position - self.sight.origin;
        let along = offset.dot(self.sight.direction);
        if along <= 0.0 || along > self.range {
            return 1.0;
        }
        let aside = (offset - self.sight.direction * along).length() / (along * self.spread + 0.15);
        smoothstep(-0.15, 0.0, variety - self.thinning * smoothstep(1.5, 0.9, aside))
    }
}

impl Shoal {
    /// Adds the fish that `camera` sees, and their shadows.
    pub fn show(&self, camera: &Camera, windows: &[Window], level: &Level, water: &Water, picture: &mut Picture) {
        scope!("show fish");
        let (frustum, to_sun) = (camera.frustum(water.visibility), water.to_sun());
        let mut crossing = Vec::new();
        for (index, (member, guide)) in self.schools.iter().zip(&self.guides).enumerate() {
            let (middle, reach) = bounds(guide);
            if (middle - Blot::middle(camera)).with_y(0.0).length() < Blot::REACH + reach {
                self.cast_shadows(index, level, picture);
            }
            if !frustum.touches(middle, reach) {
                continue;
            }
            crossing.clear();
            let school = Capsule::sphere(middle, reach);
            crossing.extend(
                windows
                    .iter()
                    .filter(|window| school.crossing(&window.sight).is_some_and(|span| span.enter < window.range)),
            );

            let suns = guide.spine.map(|point| sunlight(&level.solids, point, to_sun));
            let (head, tail) = (guide.spine[0], guide.spine[3]);
            let spine = (tail - head) / head.distance_squared(tail).max(0.01);
            let fine_range = member.length / (FINE_SIZE * camera.lens.y);
            for fish in self.flock.fish(index).filter(|fish| frustum.touches(fish.position, member.length)) {
                let range = fish.position.distance(camera.eye);
                let thinned: f32 =
                    crossing.iter().map(|window: &&Window| window.scale(fish.position, fish.variety)).product();
                let length = member.length * (0.8 + fish.variety * 0.4) * thinned * smoothstep(0.35, 1.2, range);
                if length <= 0.0 {
                    continue;
                }
                let along = (fish.position - head).dot(spine).clamp(0.0, 0.999) * 3.0;
                let sun = suns[along as usize] + (suns[along as usize + 1] - suns[along as usize]) * along.fract();
                // Those lower down swim in the shade of the rest.
                let lofty = 0.72 + 0.28 * ((fish.position.y - middle.y) / guide.radius * 1.5).clamp(-1.0, 1.0);
                picture.fish[member.species][usize::from(range > fine_range)].push(Swimmer {
                    place: fish.position.extend(length).into(),
                    motion: fish.velocity.extend(fish.bank).into(),
                    state: [fish.stroke, fish.alarm, fish.variety, (0.3 + sun * 0.7) * lofty].map(to_byte),
                });
            }
        }
    }

    fn cast_shadows(&self, school: usize, level: &Level, picture: &mut Picture) {
        let (fish, (middle, _)) = (self.flock.fish(school), bounds(&self.guides[school]));
        let share = SHADOW_CASTERS / fish.len() as f32;
        // From higher up, a shadow is wider and fainter.
        let blur = 1.0 + (middle.y - level.on_floor(glam::Vec2::new(middle.x, middle.z)).y).max(0.0) * 0.2;
        picture.blots.extend(fish.filter(|fish| fish.variety < share).map(|fish| {
            let half = fish.velocity.normalize_or_zero() * 0.15;
            Blot::of_fish(fish.position - half, fish.position + half, 0.11 * blur, 0.8 / (blur * blur))
        }));
    }
}

/// The middle and radius of a ball that holds a school's fish.
fn bounds(guide: &Guide) -> (Vec3, f32) {
    let middle = guide.spine.iter().sum::<Vec3>() / guide.spine.len() as f32;
    (middle, guide.spine.iter().map(|point| point.distance(middle)).fold(0.0, f32::max) + guide.radius + STRAYING)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fish_thin_out_only_in_front_of_a_body_that_shows() {
        let kept = |showing: f32, position: Vec3| {
            let window = Window::new(Vec3::ZERO, Vec3::Z * 10.0, 1.0, showing);
            (0..100).map(|fish| window.scale(position, fish as f32 / 100.0)).sum::<f32>()
        };
        assert!(kept(1.0, Vec3::Z * 5.0) < 20.0);
        assert_eq!(kept(0.05, Vec3::Z * 5.0), 100.0, "a hidden body leaves no gap");
        assert_eq!(kept(1.0, Vec3::Z * 11.0), 100.0, "behind it");
        assert_eq!(kept(1.0, Vec3::new(2.0, 0.0, 5.0)), 100.0, "beside it");
    }
}
