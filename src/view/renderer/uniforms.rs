//! The uniforms that every shader of the scene shares. `water.glsl` documents each one.

use glam::Vec3Swizzles;

use crate::view::draw::camera::Camera;
use crate::view::draw::draw_list::{BlobShadow, Daylight, DrawList};
use crate::view::draw::mesh_builder::to_linear;
use crate::view::gpu::UniformType::{self, Float1, Float2, Float3, Float4, Mat4};
use crate::view::seabed::Water;

/// The width and height of the shadow map, in texels.
pub const SHADOW_MAP_SIZE: u32 = 1024;
/// Every wave repeats after this many seconds, so that time stays small enough for a 32-bit float.
const CYCLE_SECONDS: f64 = 600.0;
/// The share of the depth range that the view model takes. The world has only its nearest 6 mm there.
const VIEW_MODEL_DEPTH_SHARE: f32 = 0.05;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SceneUniforms {
    view_projection: [f32; 16],
    eye: [f32; 3],
    eye_right: [f32; 3],
    eye_up: [f32; 3],
    tan_half_fov: [f32; 2],
    cycle: f32,
    to_sun: [f32; 3],
    sun_lean: [f32; 2],
    surface_height: f32,
    sun_light: [f32; 3],
    ambient_light: [f32; 3],
    water_below: [f32; 3],
    water_level: [f32; 3],
    water_above: [f32; 3],
    absorption: [f32; 3],
    visibility: f32,
    caustic_strength: f32,
    caustic_drift: [f32; 4],
    wave_drift: [f32; 2],
    helmet_lamp: [f32; 2],
    fish_light: [f32; 4],
    sand_color: [f32; 3],
    rock_color: [f32; 3],
    moss_color: [f32; 3],
    dynamic_light: [f32; 4],
    shadow_map_transform: [f32; 3],
}

impl SceneUniforms {
    pub const UNIFORMS: &[(&str, UniformType)] = &[
        ("view_projection", Mat4),
        ("eye", Float3),
        ("eye_right", Float3),
        ("eye_up", Float3),
        ("tan_half_fov", Float2),
        ("cycle", Float1),
        ("to_sun", Float3),
        ("sun_lean", Float2),
        ("surface_height", Float1),
        ("sun_light", Float3),
        ("ambient_light", Float3),
        ("water_below", Float3),
        ("water_level", Float3),
        ("water_above", Float3),
        ("absorption", Float3),
        ("visibility", Float1),
        ("caustic_strength", Float1),
        ("caustic_drift", Float4),
        ("wave_drift", Float2),
        ("helmet_lamp", Float2),
        ("fish_light", Float4),
        ("sand_color", Float3),
        ("rock_color", Float3),
        ("moss_color", Float3),
        ("dynamic_light", Float4),
        ("shadow_map_transform", Float3),
    ];

    pub fn new(camera: &Camera, water: &Water, surface_height: f32, seconds: f64, draw_list: &DrawList) -> Self {
        let Daylight { ambient, sun } = draw_list.daylight;
        let dimmed = |color| (to_linear(color) * ambient).into();
        // The shadow map moves in whole texels, or the edges of shadows would shimmer.
        let texel = BlobShadow::RANGE * 2.0 / SHADOW_MAP_SIZE as f32;
        let shadow_map_centre = (BlobShadow::map_centre(camera).xz() / texel).round() * texel;
        let shadow_map_scale = 0.5 / BlobShadow::RANGE;
        let drift = |tiles_a_cycle: f64| (seconds / CYCLE_SECONDS * tiles_a_cycle).rem_euclid(1.0) as f32;
        Self {
            view_projection: camera.view_projection().to_cols_array(),
            eye: camera.eye.into(),
            eye_right: camera.right().into(),
            eye_up: camera.right().cross(camera.forward()).into(),
            tan_half_fov: camera.tan_half_fov.into(),
            cycle: drift(1.0),
            to_sun: water.to_sun().into(),
            sun_lean: water.sun_lean,
            surface_height: surface_height + water.overhead,
            sun_light: (to_linear(water.sun) * water.sun_strength * sun).into(),
            ambient_light: dimmed(water.ambient),
            water_below: dimmed(water.below),
            water_level: dimmed(water.level),
            water_above: dimmed(water.above),
            absorption: water.absorption,
            visibility: water.visibility,
            caustic_strength: water.caustics,
            caustic_drift: [11.0, 5.0, -4.0, -9.0].map(drift),
            wave_drift: [19.0, 13.0].map(drift),
            helmet_lamp: [water.lamp * (1.0 - water.beam) + draw_list.extra_lamp, water.lamp * water.beam],
            fish_light: to_linear(water.flash.unwrap_or([255; 3])).extend(water.fish_glow).into(),
            sand_color: to_linear(water.sand).into(),
            rock_color: to_linear(water.rock).into(),
            moss_color: to_linear(water.moss).into(),
            dynamic_light: draw_list.dynamic_light().into(),
            shadow_map_transform: (0.5 - shadow_map_centre * shadow_map_scale).extend(shadow_map_scale).into(),
        }
    }

    /// These uniforms with depth squeezed up against the near plane, so that what they draw is in front of the world.
    /// Clearing the depth buffer in mid-pass would cost a tiled GPU a full-screen draw.
    pub fn in_front_of_the_world(&self) -> Self {
        let mut uniforms = *self;
        for column in uniforms.view_projection.chunks_exact_mut(4) {
            column[2] = (column[2] + column[3]) * VIEW_MODEL_DEPTH_SHARE - column[3];
        }
        uniforms
    }
}
