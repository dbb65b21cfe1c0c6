//! One placed copy of a sculpted mesh: a plant, or a piece of a figure.

use glam::{Affine3A, Mat4, Vec3};

use super::gpu::{Layout, VertexFormat};

/// An instance, as the GPU reads it. All but its place run from 0 to 1.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Prop {
    /// The rows of the matrix from its own space to the world.
    pub rows: [[f32; 4]; 3],
    /// What dyes it. Linear.
    pub tint: [f32; 3],
    /// The share of the sun that reaches it.
    pub sun: f32,
    /// The share of light from all around that does.
    pub openness: f32,
    /// How much of it shows through the fish.
    pub showing: f32,
    /// How brightly a figure flashes from a blow, or a plant shines.
    pub flash: f32,
}

impl Prop {
    /// For a program's recipe.
    pub const LAYOUT: Layout = &[
        ("row_x", VertexFormat::Float4),
        ("row_y", VertexFormat::Float4),
        ("row_z", VertexFormat::Float4),
        ("tint", VertexFormat::Float3),
        ("state", VertexFormat::Float4),
    ];

    /// Undyed, in full light and in plain sight.
    pub fn at(place: Affine3A) -> Self {
        let [x, y, z, _] = Mat4::from(place).transpose().to_cols_array_2d();
        Self { rows: [x, y, z], tint: [1.0; 3], sun: 1.0, openness: 1.0, showing: 1.0, flash: 0.0 }
    }

    /// The same, somewhere else.
    pub fn moved_to(self, place: Affine3A) -> Self {
        Self { rows: Self::at(place).rows, ..self }
    }

    /// The same, scaled about its origin.
    pub fn scaled(self, scale: f32) -> Self {
        Self { rows: self.rows.map(|[x, y, z, origin]| [x * scale, y * scale, z * scale, origin]), ..self }
    }

    /// Where its origin lies.
    pub fn origin(&self) -> Vec3 {
        Vec3::from(self.rows.map(|row| row[3]))
    }
}
