//! The per-instance data of a mesh: a plant, or a piece of an entity's model.

use glam::{Affine3A, Mat4, Vec3};

use crate::view::gpu::{VertexFormat, VertexLayout};

/// One instance of a mesh, laid out as `mesh.glsl` reads it. Every field but the transform runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct MeshInstance {
    /// The three rows of the matrix from model space to world space.
    pub transform_rows: [[f32; 4]; 3],
    /// The linear colour that multiplies the mesh's dyed vertices.
    pub tint: [f32; 3],
    /// The fraction of direct sunlight that reaches the instance.
    pub sun: f32,
    /// The fraction of ambient light that reaches the instance.
    pub ambient: f32,
    /// How much of the instance is drawn. Below 1 it dissolves, as when fish hide it.
    pub visibility: f32,
    /// For an entity, the brightness of its hit flash. For a plant, its emission.
    pub flash: f32,
}

impl MeshInstance {
    /// The vertex attributes that match the fields.
    pub const LAYOUT: VertexLayout = &[
        ("row_x", VertexFormat::Float4),
        ("row_y", VertexFormat::Float4),
        ("row_z", VertexFormat::Float4),
        ("tint", VertexFormat::Float3),
        ("state", VertexFormat::Float4),
    ];

    /// An instance that is untinted, fully lit and fully visible.
    pub fn new(transform: Affine3A) -> Self {
        let [x, y, z, _] = Mat4::from(transform).transpose().to_cols_array_2d();
        Self { transform_rows: [x, y, z], tint: [1.0; 3], sun: 1.0, ambient: 1.0, visibility: 1.0, flash: 0.0 }
    }

    /// A copy with another transform.
    pub fn with_transform(self, transform: Affine3A) -> Self {
        Self { transform_rows: Self::new(transform).transform_rows, ..self }
    }

    /// A copy scaled about its own origin.
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            transform_rows: self.transform_rows.map(|[x, y, z, origin]| [x * scale, y * scale, z * scale, origin]),
            ..self
        }
    }

    /// The instance's origin, in world space.
    pub fn origin(&self) -> Vec3 {
        Vec3::from(self.transform_rows.map(|row| row[3]))
    }
}
