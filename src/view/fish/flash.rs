//! Radar: the flash of frightened fish, which is brightest at its cause, and the fish that dart away from that cause.

use glam::Vec3;

use crate::engine::flock::{Lanes, Vec3Lanes};
use crate::engine::geometry::smoothstep;
use crate::engine::random::Random;
use crate::game::rules::visibility::CLEAR_DISTANCE;
use crate::game::state::{Hole, SchoolShape};
use crate::view::draw::draw_list::{FishInstance, Sprite, SpriteShape};

/// A flash has half its brightness this long after its cause has passed, in seconds.
const HALF_LIFE: f32 = 0.3;
/// The brightness of the flash of a shot or a blast, which must not blind whoever aims there.
const BURST_BRIGHTNESS: f32 = 0.6;
/// A flash fades in between these distances from the eye, in metres. A runner's own would fill their view.
const NEAR_FADE: (f32, f32) = (1.5, 4.5);
/// How many fish dart out of a hole, for each metre of its radius, in a school whose density is 1 or more.
const DARTERS_A_METRE: f32 = 22.0;
/// How long each darts before it is lost among the rest, in seconds.
const DART_SECONDS: f32 = 0.7;
/// A mover's darters go no further than this, in metres, so that they trail it in a narrow V.
const WAKE_HALF_WIDTH: f32 = 1.7;

/// The flash along the path of one hole. It falls off with the distance from that path on the screen, so it points to
/// its cause from any side.
#[derive(Clone, Copy, Debug)]
pub struct Flash {
    /// The direction from the eye to where the hole opened.
    start: Vec3,
    /// From `start` to the direction of the hole now.
    path: Vec3,
    /// The brightness at each end of the path.
    ends: (f32, f32),
    /// The angle from the path at which a quarter of the brightness is left, in radians.
    spread: f32,
}

impl Flash {
    pub fn new(hole: &Hole, tick: f64, eye: Vec3, scale: f32) -> Self {
        let (age, offset) = (hole.age(tick), hole.centre_at(tick) - eye);
        let (start, range) = ((hole.centre - eye).normalize_or_zero(), offset.length().max(1.0));
        let ends = [age, head_age(hole, tick)].map(|age| strength(hole, tick, eye) * scale * afterglow(hole, age));
        Self {
            start,
            path: offset.normalize_or_zero() - start,
            ends: ends.into(),
            spread: (0.7 + hole.radius * 0.2) * (0.55 + 0.45 * ends[1]) / range,
        }
    }

    /// From 0 to 1, for fish in a unit `direction` from the eye.
    #[inline(always)]
    pub fn brightness<L: Lanes>(&self, direction: Vec3Lanes<L>) -> L {
        let (offset, path) =
            (direction - Vec3Lanes::broadcast(direction.x, self.start), Vec3Lanes::broadcast(direction.x, self.path));
        let along = ((offset.dot(path) + 1e-8) * (self.path.length_squared() + 1e-8).recip()).clamped(0.0, 1.0);
        let aside = offset.add_scaled(path, -along);
        let falloff = aside.dot(aside) * self.spread.powi(-2) + 1.0;
        (along * (self.ends.1 - self.ends.0) + self.ends.0) / (falloff * falloff)
    }
}

/// How hard the fish round a hole are fleeing: 1 while its cause is there, and then falling to 0.
pub fn panic(hole: &Hole, tick: f64) -> f32 {
    afterglow(hole, head_age(hole, tick))
}

fn strength(hole: &Hole, tick: f64, eye: Vec3) -> f32 {
    let far_enough = smoothstep(NEAR_FADE.0, NEAR_FADE.1, hole.centre_at(tick).distance(eye));
    far_enough * if hole.is_wake() { 1.0 } else { BURST_BRIGHTNESS }
}

/// The seconds since the cause was at the hole's centre.
fn head_age(hole: &Hole, tick: f64) -> f32 {
    (hole.age(tick) - if hole.is_wake() { Hole::TRAVEL_SECONDS } else { 0.0 }).max(0.0)
}

/// The brightness at a place that the cause left this many `seconds` ago. It is 0 before the hole has closed.
fn afterglow(hole: &Hole, seconds: f32) -> f32 {
    smoothstep(hole.closing_seconds().1 - Hole::TRAVEL_SECONDS, HALF_LIFE, seconds) / (1.0 + seconds / HALF_LIFE)
}

/// The fish that dart out of one hole in one school. A wide hole has no other fish near its cause to show it.
pub struct Darters<'a> {
    pub hole: &'a Hole,
    pub tick: f64,
    pub eye: Vec3,
    pub school: &'a SchoolShape,
    /// Of a fish, in metres.
    pub length: f32,
    pub flash_scale: f32,
}

impl Darters<'_> {
    /// Each fish's course follows from the hole's id, so nothing is kept between frames.
    pub fn draw(&self, fish: &mut Vec<FishInstance>, sprites: &mut Vec<Sprite>) {
        let &Self { hole, tick, eye, school, length, flash_scale } = self;
        let flash_scale = flash_scale * strength(hole, tick, eye);
        let (age, thickness) = (hole.age(tick), school.density.min(1.0));
        let among_fish = |point: Vec3| smoothstep(hole.radius * 0.4, 0.0, school.distance(point));
        let (spell, reach) =
            if hole.is_wake() { (Hole::TRAVEL_SECONDS, hole.radius.min(WAKE_HALF_WIDTH)) } else { (0.1, hole.radius) };
        if !(0.0..spell + DART_SECONDS).contains(&age) || !school.is_within(hole.radius, hole.centre) {
            return;
        }
        let centre = hole.centre_at(tick);
        let to_centre = (centre - eye).normalize_or_zero();
        let mut random = Random::new(u64::from(hole.id) << 32 | u64::from(school.id));
        for _ in 0..(DARTERS_A_METRE * hole.radius.min(4.0) * thickness) as u32 {
            let (start, away, variation) = (random.unit() * spell, random.in_ball(), random.unit());
            let progress = (age - start) / DART_SECONDS;
            if !(0.0..1.0).contains(&progress) {
                continue;
            }
            let origin = hole.centre + hole.velocity * start;
            let away = away.reject_from_normalized(hole.velocity.normalize_or_zero()).normalize_or(Vec3::X);
            let position =
                origin + away * Vec3::new(1.0, 0.75, 1.0) * (0.45 + reach * progress * (0.6 + 0.4 * variation));
            let heading = away.with_y(away.y * 0.7) + hole.velocity * -0.12 + Vec3::X * 0.01;
            // None darts across the cause, which may be in plain sight.
            let aside = (position - eye).reject_from_normalized(to_centre).length();
            let size = smoothstep(0.0, 0.06, progress)
                * smoothstep(1.0, 0.7, progress)
                * smoothstep(0.35, 0.6, aside)
                * smoothstep(1.0, CLEAR_DISTANCE, position.distance(eye))
                * among_fish(origin);
            let flash = (1.0 - progress).powi(2) * flash_scale;
            fish.push(FishInstance::new(
                position,
                length * size,
                heading,
                [(age * 9.0 + variation).fract(), flash, 0.0, 0.8],
            ));
        }
        // The glare of their scales, which is set back so that a body shows against it.
        let glare = smoothstep(0.15, 0.0, head_age(hole, tick)) * among_fish(centre) * thickness * flash_scale;
        let glare = glare * if hole.is_wake() { smoothstep(0.0, 0.15, age) } else { 1.0 };
        if glare > 0.0 {
            let color = Vec3::new(0.36, 0.42, 0.45) * glare;
            sprites.push(Sprite::round(
                SpriteShape::Glow,
                centre + to_centre * 0.7,
                0.7 + hole.radius * 0.25,
                color.extend(0.0),
            ));
        }
    }
}
