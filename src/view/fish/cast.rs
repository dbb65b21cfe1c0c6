//! Which fish go into the picture, at what size, and with what light and shadow.

use std::time::Instant;

use glam::{Vec3, Vec3Swizzles};

use super::{Member, Shoal};
use crate::engine::flock::{Fish, Guide};
use crate::engine::geometry::{smoothstep, Capsule, Ray};
use crate::engine::profile::scope;
use crate::game::level::Level;
use crate::view::camera::{Camera, Frustum};
use crate::view::picture::{Blot, Picture, Swimmer};
use crate::view::sculpt::to_byte;
use crate::view::seabed::{sunlight, Water};

/// A fish has its fine shape while its length is more than this share of half the screen's height.
const FINE_SIZE: f32 = 0.055;
/// About how many fish of a school cast a shadow.
const SHADOW_CASTERS: f32 = 450.0;
/// How far fish may stray from their school's shape, in metres.
const STRAYING: f32 = 4.0;

/// A window ends at this many times the width of the body behind it.
const EDGE: f32 = 1.7;

/// A school that cannot be seen steps once in this many seconds.
const UNSEEN_PATIENCE: f32 = 0.06;

/// The line of sight to a body that the rule of cover shows. Fish thin out along it, however many there are.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    sight: Ray,
    range: f32,
    /// The tangent of the angle that the body covers.
    spread: f32,
    /// The share of the fish in the way that vanish.
    thinning: f32,
    /// From 0 to 1: how far a dense school is also thinned to what it would be with the fewest fish.
    levelling: f32,
}

impl Window {
    /// From `eye` to a body of which `showing` gets through.
    pub fn new(eye: Vec3, body: Vec3, radius: f32, showing: f32) -> Self {
        let (sight, range) = Ray::between(eye, body);
        Self {
            sight,
            range,
            spread: radius / range.max(radius),
            thinning: smoothstep(0.1, 0.8, showing) * 0.92,
            levelling: smoothstep(0.08, 0.2, showing),
        }
    }

    /// What becomes of a fish's size.
    #[inline]
    fn scale(&self, position: Vec3, variety: f32, sparse: f32) -> f32 {
        let offset = position - self.sight.origin;
        let along = offset.dot(self.sight.direction);
        let (gap_squared, width) = (offset.length_squared() - along * along, along * self.spread + 0.15);
        if gap_squared > (width * EDGE) * (width * EDGE) || along <= 0.0 || along > self.range {
            return 1.0;
        }
        let aside = gap_squared.max(0.0).sqrt() / width;
        let kept = (1.0 - self.thinning) * (1.0 + (sparse - 1.0) * self.levelling);
        let kept = 1.0 + (kept - 1.0) * smoothstep(EDGE, 1.0, aside);
        // A middle digit of the variety, so that the fish which stay are of every size and from every part of the shape.
        smoothstep(kept * 1.25, kept, (variety * 509.0).fract())
    }
}

/// How the fish of one school are shown in one frame. `flock_show.glsl` has the same fields.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Casting {
    /// The share of the sun at each point of the spine.
    suns: [f32; 4],
    head: [f32; 3],
    /// Of a fish.
    length: f32,
    /// Towards the tail, and as long as one over the distance to it.
    spine: [f32; 3],
    /// Within this many metres a fish has its fine shape.
    fine_range: f32,
    /// The height of the school's middle, and its radius.
    height: f32,
    radius: f32,
    /// The share of the fish that cast a shadow, and how much wider than usual that is.
    casters: f32,
    blur: f32,
}

impl Casting {
    fn new(member: &Member, guide: &Guide, fish: usize, camera: &Camera, level: &Level, water: &Water) -> Self {
        let ((middle, reach), [head, .., tail]) = (bounds(guide), guide.spine);
        let is_over_shade = (middle - Blot::middle(camera)).xz().length() < Blot::REACH + reach;
        Self {
            suns: guide.spine.map(|point| sunlight(&level.solids, point, water.to_sun())),
            head: head.into(),
            // The fish of a school that is being swallowed dwindle with it.
            length: member.length * smoothstep(0.1, 0.6, guide.radius / member.radius),
            spine: ((tail - head) / head.distance_squared(tail).max(0.01)).into(),
            fine_range: member.length / (FINE_SIZE * camera.lens.y),
            height: middle.y,
            radius: guide.radius,
            casters: if is_over_shade { SHADOW_CASTERS / fish as f32 } else { 0.0 },
            // From higher up, a shadow is wider and fainter.
            blur: 1.0 + (middle.y - level.on_floor(middle.xz()).y).max(0.0) * 0.2,
        }
    }

    fn swimmer(&self, fish: &Fish, scale: f32) -> Swimmer {
        let along = (fish.position - Vec3::from(self.head)).dot(self.spine.into()).clamp(0.0, 0.999) * 3.0;
        let (before, after) = (self.suns[along as usize], self.suns[along as usize + 1]);
        // Those lower down swim in the shade of the rest.
        let lofty = 0.72 + 0.28 * ((fish.position.y - self.height) / self.radius * 1.5).clamp(-1.0, 1.0);
        let sun = (0.3 + (before + (after - before) * (along - (along as usize) as f32)) * 0.7) * lofty;
        Swimmer {
            place: fish.position.extend(self.length * (0.8 + fish.variety * 0.4) * scale).into(),
            motion: fish.velocity.extend(fish.bank).into(),
            state: [fish.stroke, fish.alarm, fish.variety, sun].map(to_byte),
        }
    }

    fn shadow(&self, fish: &Fish) -> Blot {
        let half = fish.velocity.normalize_or_zero() * 0.15;
        Blot::of_fish(fish.position - half, fish.position + half, 0.11 * self.blur, 0.8 / (self.blur * self.blur))
    }
}

impl Shoal {
    /// Adds the fish that `camera` sees, and their shadows. With a GPU's fish, it only says how to.
    pub fn show(&mut self, camera: &Camera, windows: &[Window], water: &Water, picture: &mut Picture) {
        scope!("show fish");
        let (start, frustum, work) = (Instant::now(), camera.frustum(water.visibility), self.stepper.work());
        self.remote.iter_mut().for_each(|frame| frame.look_through(&frustum));
        for (index, (member, guide)) in self.schools.iter().zip(&work.guides).enumerate() {
            let casting = Casting::new(member, guide, work.flock.fish(index).len(), camera, &work.level, water);
            if let Some(frame) = &mut self.remote {
                frame.castings.push(casting);
                continue;
            }
            let (middle, reach) = bounds(guide);
            let is_seen = frustum.touches(middle, reach);
            work.flock.set_patience(index, if is_seen || casting.casters > 0.0 { 0.0 } else { UNSEEN_PATIENCE });
            if casting.casters > 0.0 {
                let casters = work.flock.fish(index).filter(|fish| fish.variety < casting.casters);
                picture.blots.extend(casters.map(|fish| casting.shadow(&fish)));
            }
            if is_seen {
                let ball = Capsule::sphere(middle, reach);
                self.crossing.clear();
                self.crossing.extend(
                    windows
                        .iter()
                        .filter(|window| ball.crossing(&window.sight).is_some_and(|span| span.enter < window.range)),
                );
                cast(
                    work.flock.fish(index),
                    member,
                    &casting,
                    &frustum,
                    &self.crossing,
                    &mut picture.fish[member.species],
                );
            }
        }
        self.frame_seconds = start.elapsed().as_secs_f32();
    }
}

/// Sorts the fish in view into the near and the far.
fn cast(
    fish: impl Iterator<Item = Fish>,
    member: &Member,
    casting: &Casting,
    frustum: &Frustum,
    windows: &[Window],
    lists: &mut [Vec<Swimmer>; 2],
) {
    for fish in fish.filter(|fish| frustum.touches(fish.position, member.length)) {
        let range = fish.position.distance(frustum.eye);
        // The clearest window counts, so that a crowd of bodies does not empty a school.
        let thinned =
            windows.iter().map(|window| window.scale(fish.position, fish.variety, member.sparse)).fold(1.0, f32::min);
        let scale = thinned * smoothstep(0.35, 1.2, range);
        if scale > 0.0 {
            lists[usize::from(range > casting.fine_range)].push(casting.swimmer(&fish, scale));
        }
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
            (0..100).map(|fish| window.scale(position, fish as f32 / 100.0, 1.0)).sum::<f32>()
        };
        assert!(kept(1.0, Vec3::Z * 5.0) < 20.0);
        assert_eq!(kept(0.05, Vec3::Z * 5.0), 100.0, "a hidden body leaves no gap");
        assert_eq!(kept(1.0, Vec3::Z * 11.0), 100.0, "behind it");
        assert_eq!(kept(1.0, Vec3::new(2.0, 0.0, 5.0)), 100.0, "beside it");
    }
}
