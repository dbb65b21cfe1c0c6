//! What the processor tells the GPU's flock in each frame: one block of uniforms.

use std::fmt::Write;

use glam::Vec3;

use crate::engine::flock::{Flock, Surroundings, FIXED_NUMBERS};
use crate::view::camera::Frustum;
use crate::view::fish::cast::Casting;

/// So many of each fit in the 16 KB of uniforms that every driver has.
pub const MAX_SCHOOLS: usize = 24;
const MAX_THREATS: usize = 48;
/// The floats of one school: its joints and the flock's numbers, rounded up to whole vectors.
const SCHOOL_FLOATS: usize = 80;
const HEADER_FLOATS: usize = 8 + MAX_THREATS * 8;
/// The block's size.
pub const STEP_BYTES: usize = (HEADER_FLOATS + MAX_SCHOOLS * SCHOOL_FLOATS) * 4;

/// One frame's orders.
#[derive(Default)]
pub struct GpuFrame {
    /// The `Step` block of `flock.glsl`; empty if no time passes.
    pub(super) step: Vec<f32>,
    /// The eye and its range, and the four sides of its view.
    pub(super) view: [[f32; 4]; 5],
    pub(in crate::view::fish) castings: Vec<Casting>,
}

impl GpuFrame {
    /// Starts the frame's castings.
    pub(in crate::view::fish) fn look_through(&mut self, Frustum { eye, sides, range }: &Frustum) {
        self.view = [
            eye.extend(*range),
            sides[0].extend(0.0),
            sides[1].extend(0.0),
            sides[2].extend(0.0),
            sides[3].extend(0.0),
        ]
        .map(Into::into);
        self.castings.clear();
    }

    /// Moves the schools' shapes on, and notes the step that their fish are to take.
    pub(in crate::view::fish) fn follow(&mut self, flock: &mut Flock, seconds: f32, surroundings: &Surroundings) {
        self.step.clear();
        let Some(seconds) = flock.follow(seconds, surroundings) else { return };
        let threats = &surroundings.threats[..surroundings.threats.len().min(MAX_THREATS)];
        let (origin, spacing) = surroundings.solids.map_or((Vec3::ZERO, 1.0), |field| {
            (field.position(Vec3::ZERO), field.position(Vec3::X).x - field.position(Vec3::ZERO).x)
        });
        self.step.extend(origin.extend(spacing).to_array());
        self.step.extend([seconds, surroundings.ceiling, threats.len() as f32, 0.0]);
        for threat in threats {
            self.step.extend(threat.centre.to_array().into_iter().chain([threat.radius, threat.alarm, 0.0, 0.0, 0.0]));
        }
        self.step.resize(HEADER_FLOATS, 0.0);
        for school in 0..surroundings.guides.len() {
            let end = self.step.len() + SCHOOL_FLOATS;
            self.step.extend(flock.joints(school).as_flattened().iter().flat_map(|vector| vector.to_array()));
            self.step.extend(flock.numbers(school).map(|(_, number)| number));
            self.step.resize(end, 0.0);
        }
    }
}

/// The GLSL that matches that block: the rules' fixed numbers, and the fields of a school by name.
pub fn declarations(flock: &Flock) -> String {
    let mut glsl = format!("#define MAX_SCHOOLS {MAX_SCHOOLS}\n#define MAX_THREATS {MAX_THREATS}\n");
    FIXED_NUMBERS.iter().for_each(|(name, number)| _ = writeln!(glsl, "const float {name} = {number:?};"));
    let names = Vec::from_iter(flock.numbers(0).map(|(name, _)| name));
    assert_eq!((48 + names.len()).next_multiple_of(4), SCHOOL_FLOATS, "a school's size in the block");
    glsl + &format!("struct School {{ vec4 joints[12]; float {}; }};\n", names.join(", "))
}
