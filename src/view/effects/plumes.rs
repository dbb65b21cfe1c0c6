//! The plumes of vents: smoke from a chimney, and a column of bubbles from a spring that launches divers.
//!
//! A plume is a function of time alone, so nothing is stored.

use glam::{Vec3, Vec4};

use crate::engine::geometry::smoothstep;
use crate::engine::random::Random;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::frame::view_frame::ViewFrame;

const PUFF_COUNT: usize = 26;
const BUBBLE_COUNT: usize = 70;
/// How high smoke rises, in metres, and the seconds that it takes.
const SMOKE: (f32, f64) = (19.0, 12.0);
const BUBBLE_SECONDS: f64 = 1.9;
/// The colour of smoke as it leaves the vent. It blends into `COLD_SMOKE` as it rises.
const HOT_SMOKE: Vec4 = Vec4::new(1.0, 0.42, 0.12, 0.7);
const COLD_SMOKE: Vec4 = Vec4::new(0.13, 0.08, 0.15, 0.62);

pub fn draw(frame: &ViewFrame, camera: &Camera, clock: f64, sprites: &mut Vec<Sprite>) {
    let frustum = camera.frustum(frame.water.visibility);
    for (vent, seed) in frame.level.def.vents.iter().zip(0..) {
        let (mouth, random) = (frame.level.vent_mouth(vent), Random::new(seed));
        if !frustum.intersects_sphere(mouth + Vec3::Y * SMOKE.0 / 2.0, SMOKE.0) {
            continue;
        }
        if vent.throw > 0.0 {
            add_bubble_column(mouth, vent.radius * 0.6, vent.throw + 2.0, clock, random, sprites);
        } else {
            add_smoke(mouth, vent.radius * 0.4, camera.eye, clock, random, sprites);
        }
    }
}

/// The ages, from 0 to 1, of `count` evenly staggered particles that each live for `seconds` and then restart.
fn ages(count: usize, seconds: f64, clock: f64) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (clock / seconds + index as f64 / count as f64).fract() as f32)
}

fn add_smoke(mouth: Vec3, width: f32, eye: Vec3, clock: f64, mut random: Random, sprites: &mut Vec<Sprite>) {
    for age in ages(PUFF_COUNT, SMOKE.1, clock) {
        let (rise, radius) = (age * (0.5 + age * 0.5), width + age * 4.0);
        let centre = mouth + Vec3::new(rise * 0.25, 1.0, rise * 0.1) * rise * SMOKE.0 + random.in_ball() * age * 1.6;
        let strength = smoothstep(0.0, 0.03, age)
            * smoothstep(1.0, 0.55, age)
            * smoothstep(radius, radius * 3.0, centre.distance(eye));
        let color = HOT_SMOKE.lerp(COLD_SMOKE, smoothstep(0.0, 0.5, age).sqrt()) * strength;
        sprites.push(Sprite::round(SpriteShape::Puff, centre, radius, color).with_variation(random.unit()));
    }
}

fn add_bubble_column(mouth: Vec3, width: f32, height: f32, clock: f64, mut random: Random, sprites: &mut Vec<Sprite>) {
    let top = mouth + Vec3::Y * height;
    sprites.push(Sprite::between(
        SpriteShape::Shaft,
        top,
        mouth - Vec3::Y,
        width * 1.5,
        Vec4::new(0.16, 0.42, 0.48, 0.0),
    ));
    for age in ages(BUBBLE_COUNT, BUBBLE_SECONDS, clock) {
        let centre =
            mouth.lerp(top, age * (1.4 - age * 0.4)) + random.in_ball().with_y(0.0) * width * (0.7 + age * 0.6);
        let color = Vec4::new(0.6, 0.95, 1.0, 0.35) * smoothstep(0.0, 0.05, age) * smoothstep(1.0, 0.6, age);
        sprites.push(Sprite::round(SpriteShape::Bubble, centre, 0.04 + random.unit().powi(3) * 0.16, color));
    }
}
