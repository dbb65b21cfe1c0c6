//! The uniforms that every shader of the scene shares. `water.glsl` says what each means.

use glam::{Vec3Swizzles, Vec4};

use crate::view::camera::Camera;
use crate::view::gpu::UniformType::{self, Float1, Float2, Float3, Float4, Mat4};
use crate::view::picture::Blot;
use crate::view::sculpt::linear;
use crate::view::seabed::Water;

/// The shade texture's side, in texels.
pub const SHADE_SIDE: u32 = 1024;
/// Every wave repeats after this many seconds, so that time stays small enough for a float.
const CYCLE_SECONDS: f64 = 600.0;

#[repr(C)]
pub struct Optics {
    view_projection: [f32; 16],
    eye: [f32; 3],
    eye_right: [f32; 3],
    eye_up: [f32; 3],
    lens: [f32; 2],
    cycle: f32,
    to_sun: [f32; 3],
    surface: f32,
    sun_light: [f32; 3],
    ambient_light: [f32; 3],
    water_below: [f32; 3],
    water_level: [f32; 3],
    water_above: [f32; 3],
    absorption: [f32; 3],
    visibility: f32,
    dapple: f32,
    helmet_lamp: f32,
    sand_color: [f32; 3],
    rock_color: [f32; 3],
    moss_color: [f32; 3],
    flare: [f32; 4],
    shade_area: [f32; 3],
}

impl Optics {
    pub const UNIFORMS: &[(&str, UniformType)] = &[
        ("view_projection", Mat4),
        ("eye", Float3),
        ("eye_right", Float3),
        ("eye_up", Float3),
        ("lens", Float2),
        ("cycle", Float1),
        ("to_sun", Float3),
        ("surface", Float1),
        ("sun_light", Float3),
        ("ambient_light", Float3),
        ("water_below", Float3),
        ("water_level", Float3),
        ("water_above", Float3),
        ("absorption", Float3),
        ("visibility", Float1),
        ("dapple", Float1),
        ("helmet_lamp", Float1),
        ("sand_color", Float3),
        ("rock_color", Float3),
        ("moss_color", Float3),
        ("flare", Float4),
        ("shade_area", Float3),
    ];

    pub fn new(camera: &Camera, water: &Water, surface: f32, seconds: f64, flare: Vec4) -> Self {
        // The shade moves by whole texels, or its edges would crawl.
        let texel = Blot::REACH * 2.0 / SHADE_SIDE as f32;
        let shade_middle = (Blot::middle(camera).xz() / texel).round() * texel;
        Self {
            view_projection: camera.view_projection().to_cols_array(),
            eye: camera.eye.into(),
            eye_right: camera.right().into(),
            eye_up: camera.right().cross(camera.forward()).into(),
            lens: camera.lens.into(),
            cycle: (seconds / CYCLE_SECONDS).fract() as f32,
            to_sun: water.to_sun().into(),
            surface: surface + water.overhead,
            sun_light: (linear(water.sun) * water.sun_strength).into(),
            ambient_light: linear(water.ambient).into(),
            water_below: linear(water.below).into(),
            water_level: linear(water.level).into(),
            water_above: linear(water.above).into(),
            absorption: water.absorption,
            visibility: water.visibility,
            dapple: water.caustics,
            helmet_lamp: water.lamp,
            sand_color: linear(water.sand).into(),
            rock_color: linear(water.rock).into(),
            moss_color: linear(water.moss).into(),
            flare: flare.into(),
            shade_area: shade_middle.extend(0.5 / Blot::REACH).into(),
        }
    }
}
