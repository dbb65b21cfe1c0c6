//! The uniform data that the CPU sends to the GPU's flock in each frame.

use std::fmt::Write;

use glam::Vec3;

use crate::engine::flock::{Flock, FlockEnvironment, SHADER_CONSTANTS};
use crate::view::draw::camera::Frustum;
use crate::view::fish::instancing::SchoolDrawParams;

/// With `MAX_THREATS`, the most that fit in the 16 KB uniform block that every driver supports.
pub const MAX_SCHOOLS: usize = 24;
const MAX_THREATS: usize = 48;
/// The length of the list of shadows, which is far more than all the schools cast. With room for every fish, the lists
/// of a million would outgrow the 128 MiB that some drivers allow a buffer.
pub const MAX_SHADOWS: usize = 1 << 15;
/// The floats of one school in the block: its joints and the flock's parameters, rounded up to whole vectors.
const SCHOOL_FLOATS: usize = 80;
const HEADER_FLOATS: usize = 8 + MAX_THREATS * 8;
/// The size of the `Step` uniform block.
pub const STEP_BLOCK_BYTES: usize = (HEADER_FLOATS + MAX_SCHOOLS * SCHOOL_FLOATS) * 4;

/// One frame's input to the GPU's flock.
#[derive(Default)]
pub struct GpuFlockFrame {
    /// The contents of the `Step` block of `flock.glsl`; empty if no time passes.
    pub step: Vec<f32>,
    /// The frustum: the eye with the range in w, then the normals of the four side planes.
    pub view: [[f32; 4]; 5],
    pub(super) draw_params: Vec<SchoolDrawParams>,
}

impl GpuFlockFrame {
    /// Records the frustum to cull with, and clears the schools' draw parameters.
    pub(super) fn set_frustum(&mut self, Frustum { eye, plane_normals, range }: &Frustum) {
        self.view = [
            eye.extend(*range),
            plane_normals[0].extend(0.0),
            plane_normals[1].extend(0.0),
            plane_normals[2].extend(0.0),
            plane_normals[3].extend(0.0),
        ]
        .map(Into::into);
        self.draw_params.clear();
    }

    /// Advances the schools' shapes on the CPU, and fills the `Step` block with which the GPU will move their fish.
    pub(super) fn prepare_step(&mut self, flock: &mut Flock, seconds: f32, environment: &FlockEnvironment) {
        self.step.clear();
        let Some(seconds) = flock.follow_guides(seconds, environment) else { return };
        let threats = &environment.threats[..environment.threats.len().min(MAX_THREATS)];
        let (origin, spacing) = environment.solids.map_or((Vec3::ZERO, 1.0), |field| (field.origin(), field.spacing()));
        self.step.extend(origin.extend(spacing).to_array());
        self.step.extend([seconds, environment.ceiling, threats.len() as f32, 0.0]);
        for threat in threats {
            self.step.extend(threat.centre.to_array().into_iter().chain([threat.radius, threat.alarm, 0.0, 0.0, 0.0]));
        }
        self.step.resize(HEADER_FLOATS, 0.0);
        for school in 0..environment.guides.len() {
            let end = self.step.len() + SCHOOL_FLOATS;
            self.step.extend(flock.joints(school).as_flattened().iter().flat_map(|vector| vector.to_array()));
            self.step.extend(flock.uniforms(school).map(|(_, number)| number));
            self.step.resize(end, 0.0);
        }
    }
}

/// The GLSL declarations that match the `Step` block: the flocking constants, and a `School` struct with named fields.
pub fn glsl_declarations(flock: &Flock) -> String {
    let mut glsl = format!("#define MAX_SCHOOLS {MAX_SCHOOLS}\n#define MAX_THREATS {MAX_THREATS}\n");
    _ = writeln!(glsl, "#define MAX_SHADOWS {MAX_SHADOWS}u");
    SHADER_CONSTANTS.iter().for_each(|(name, number)| _ = writeln!(glsl, "const float {name} = {number:?};"));
    let names = Vec::from_iter(flock.uniforms(0).map(|(name, _)| name));
    assert_eq!((48 + names.len()).next_multiple_of(4), SCHOOL_FLOATS, "a school's size in the block");
    glsl + &format!("struct School {{ vec4 joints[12]; float {}; }};\n", names.join(", "))
}
