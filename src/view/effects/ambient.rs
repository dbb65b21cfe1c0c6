//! Drifting specks and shafts of sunlight. Both are functions of position and time alone, so nothing is stored.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::engine::geometry::smoothstep;
use crate::engine::random::Random;
use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{Sprite, SpriteShape};
use crate::view::draw::mesh_builder::to_linear;
use crate::view::frame::view_frame::ViewFrame;
use crate::view::seabed::Water;

const DUST_COLOR: Vec4 = Vec4::new(0.6, 0.7, 0.66, 0.2);
const SPECK_COUNT: usize = 420;
/// The specks repeat in cubes with this side, in metres. Only one cube is drawn, centred on the eye.
const SPECK_TILE_SIZE: f32 = 16.0;
/// The sea's surface is a grid of cells with this side, in metres, and each cell has one shaft.
const SHAFT_SPACING: f32 = 9.0;
/// Shafts are drawn up to this many cells from the eye.
const SHAFT_RANGE_CELLS: i32 = 5;

pub fn add_specks(water: &Water, camera: &Camera, clock: f64, sprites: &mut Vec<Sprite>) {
    let (color, size) =
        water.plankton.map_or((DUST_COLOR, 1.0), |color| ((to_linear(color).powf(0.5) * 1.4).extend(0.0), 1.6));
    let (mut random, frustum) = (Random::new(7), camera.frustum(SPECK_TILE_SIZE / 2.0));
    for _ in 0..SPECK_COUNT {
        let home = Vec3::new(random.unit(), random.unit(), random.unit()) * SPECK_TILE_SIZE;
        let current = (Vec3::new(0.11, -0.03, 0.05) + random.in_ball() * 0.07).as_dvec3() * clock;
        let drifted = home + current.rem_euclid(glam::DVec3::splat(SPECK_TILE_SIZE.into())).as_vec3();
        let offset = (drifted - camera.eye).rem_euclid(Vec3::splat(SPECK_TILE_SIZE)) - SPECK_TILE_SIZE / 2.0;
        let radius = random.between(0.012, 0.03) * size;
        if frustum.intersects_sphere(camera.eye + offset, 0.0) {
            let strength =
                smoothstep(SPECK_TILE_SIZE / 2.0, 3.0, offset.length()) * smoothstep(0.4, 1.2, offset.length());
            sprites.push(Sprite::round(SpriteShape::Glow, camera.eye + offset, radius, color * strength));
        }
    }
}

pub fn add_light_shafts(frame: &ViewFrame, camera: &Camera, clock: f64, sprites: &mut Vec<Sprite>) {
    let (to_sun, surface) = (frame.water.to_sun(), frame.level.def.surface);
    let (reach, color) =
        (SHAFT_SPACING * SHAFT_RANGE_CELLS as f32, to_linear(frame.water.sun).powf(0.5) * frame.water.shafts);
    let overhead = (camera.eye + to_sun * (surface - camera.eye.y) / to_sun.y).xz();
    let (centre, frustum) = ((overhead / SHAFT_SPACING).round().as_ivec2(), camera.frustum(reach));
    let cells = -SHAFT_RANGE_CELLS..=SHAFT_RANGE_CELLS;
    for cell in cells.clone().flat_map(|x| cells.clone().map(move |y| centre + IVec2::new(x, y))) {
        let mut random = Random::new(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32));
        let place = (cell.as_vec2() + Vec2::new(random.signed(), random.signed()) * 0.5) * SHAFT_SPACING;
        let top = Vec3::new(place.x, surface + 2.0, place.y);
        let bottom = top - to_sun * (surface + 2.0) * random.between(0.8, 1.15);
        let range = place.distance(overhead);
        let pulse = (clock * f64::from(random.between(0.2, 0.5)) + f64::from(random.unit()) * 7.0).sin() as f32;
        let strength =
            smoothstep(-0.5, 0.9, pulse) * smoothstep(3.0, 10.0, range) * smoothstep(reach * 0.9, reach * 0.5, range);
        if strength > 0.02 && frustum.intersects_sphere(top.midpoint(bottom), surface * 0.6) {
            let shaft = Sprite::between(
                SpriteShape::Shaft,
                bottom,
                top,
                random.between(1.0, 2.6),
                (color * strength).extend(0.0),
            );
            sprites.push(shaft.with_variation(random.unit()));
        }
    }
}
