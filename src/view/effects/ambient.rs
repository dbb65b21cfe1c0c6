//! What is always in the water. It follows from the place and the time alone, so nothing is stored.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::engine::geometry::smoothstep;
use crate::engine::random::Random;
use crate::view::camera::Camera;
use crate::view::moment::Moment;
use crate::view::picture::{Shape, Sprite};
use crate::view::sculpt::linear;
use crate::view::seabed::Water;

const DUST: Vec4 = Vec4::new(0.6, 0.7, 0.66, 0.2);
const SPECKS: usize = 420;
/// Specks repeat in cubes of this side, in metres. One such cube is drawn, round the eye.
const SPECK_CUBE: f32 = 16.0;
/// Each square of the surface with this side has one shaft, in metres.
const SHAFT_SPACING: f32 = 9.0;
/// Shafts are drawn this many squares out from the eye.
const SHAFT_SQUARES: i32 = 5;

pub fn specks(water: &Water, camera: &Camera, clock: f64, sprites: &mut Vec<Sprite>) {
    let (color, size) = water.plankton.map_or((DUST, 1.0), |color| ((linear(color).powf(0.5) * 1.4).extend(0.0), 1.6));
    let (mut random, frustum) = (Random::new(7), camera.frustum(SPECK_CUBE / 2.0));
    for _ in 0..SPECKS {
        let home = Vec3::new(random.unit(), random.unit(), random.unit()) * SPECK_CUBE;
        let current = (Vec3::new(0.11, -0.03, 0.05) + random.in_ball() * 0.07).as_dvec3() * clock;
        let drifted = home + current.rem_euclid(glam::DVec3::splat(SPECK_CUBE.into())).as_vec3();
        let offset = (drifted - camera.eye).rem_euclid(Vec3::splat(SPECK_CUBE)) - SPECK_CUBE / 2.0;
        let radius = random.between(0.012, 0.03) * size;
        if frustum.touches(camera.eye + offset, 0.0) {
            let strength = smoothstep(SPECK_CUBE / 2.0, 3.0, offset.length()) * smoothstep(0.4, 1.2, offset.length());
            sprites.push(Sprite::round(Shape::Glow, camera.eye + offset, radius, color * strength));
        }
    }
}

pub fn shafts(moment: &Moment, camera: &Camera, clock: f64, sprites: &mut Vec<Sprite>) {
    let (to_sun, surface) = (moment.water.to_sun(), moment.level.plan.surface);
    let (reach, color) =
        (SHAFT_SPACING * SHAFT_SQUARES as f32, linear(moment.water.sun).powf(0.5) * moment.water.shafts);
    let overhead = (camera.eye + to_sun * (surface - camera.eye.y) / to_sun.y).xz();
    let (middle, frustum) = ((overhead / SHAFT_SPACING).round().as_ivec2(), camera.frustum(reach));
    let squares = -SHAFT_SQUARES..=SHAFT_SQUARES;
    for square in squares.clone().flat_map(|x| squares.clone().map(move |y| middle + IVec2::new(x, y))) {
        let mut random = Random::new(u64::from(square.x as u32) << 32 | u64::from(square.y as u32));
        let place = (square.as_vec2() + Vec2::new(random.signed(), random.signed()) * 0.5) * SHAFT_SPACING;
        let top = Vec3::new(place.x, surface + 2.0, place.y);
        let bottom = top - to_sun * (surface + 2.0) * random.between(0.8, 1.15);
        let range = place.distance(overhead);
        let pulse = (clock * f64::from(random.between(0.2, 0.5)) + f64::from(random.unit()) * 7.0).sin() as f32;
        let strength =
            smoothstep(-0.5, 0.9, pulse) * smoothstep(3.0, 10.0, range) * smoothstep(reach * 0.9, reach * 0.5, range);
        if strength > 0.02 && frustum.touches(top.midpoint(bottom), surface * 0.6) {
            let shaft =
                Sprite::between(Shape::Shaft, bottom, top, random.between(1.0, 2.6), (color * strength).extend(0.0));
            sprites.push(shaft.varied(random.unit()));
        }
    }
}
