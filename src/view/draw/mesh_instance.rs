//! The placement and lighting of one piece of an entity's model.

use glam::{Affine3A, Mat4};

use super::mesh_builder::Rgb;

/// The colour of a diver's suit, unless they have chosen another.
pub const STANDARD_CLOTH: Rgb = [214, 208, 190];

/// One instance of a mesh. Every field but the transform and the cloth runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct MeshInstance {
    /// The three rows of the matrix from model space to world space.
    pub transform_rows: [[f32; 4]; 3],
    /// The linear colour that multiplies the mesh's dyed vertices.
    pub tint: [f32; 3],
    /// The colour that multiplies the mesh's cloth.
    pub cloth: Rgb,
    /// How strongly the instance is set off from the scenery, by a rim light and by thinner fog.
    pub standout: f32,
    /// The fraction of direct sunlight that reaches the instance.
    pub sun: f32,
    /// The fraction of ambient light that reaches the instance.
    pub ambient: f32,
    /// How much of the instance is drawn. Below 1 it dissolves, as when fish hide it.
    pub visibility: f32,
    /// The brightness of the hit flash.
    pub flash: f32,
}

impl MeshInstance {
    /// An instance that is untinted, fully lit and fully visible.
    pub fn new(transform: Affine3A) -> Self {
        let [x, y, z, _] = Mat4::from(transform).transpose().to_cols_array_2d();
        Self {
            transform_rows: [x, y, z],
            tint: [1.0; 3],
            cloth: STANDARD_CLOTH,
            standout: 0.0,
            sun: 1.0,
            ambient: 1.0,
            visibility: 1.0,
            flash: 0.0,
        }
    }

    /// A copy with another transform.
    pub fn with_transform(self, transform: Affine3A) -> Self {
        Self { transform_rows: Self::new(transform).transform_rows, ..self }
    }

    /// The transform from model space to world space.
    pub fn transform(&self) -> Affine3A {
        let [x, y, z] = self.transform_rows;
        Affine3A::from_mat4(Mat4::from_cols_array_2d(&[x, y, z, [0.0, 0.0, 0.0, 1.0]]).transpose())
    }
}
