//! One rigid piece of a model, and how poses move it.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::definition::{rotation, PoseOffset};
use super::pose::{Pose, PoseWeights};
use super::shape::{Shape, MIRROR};
use crate::view::draw::mesh_builder::MeshBuilder;

#[derive(Clone)]
pub struct ModelPiece {
    pub name: String,
    /// The index of the piece's mesh in `Models::meshes`.
    pub mesh: usize,
    pub shapes: Vec<Shape>,
    /// Whether the shapes are drawn mirrored, for the left one of a pair.
    pub is_mirrored: bool,
    /// Whether the piece is part of a leg, which is drawn once for each leg and never by itself.
    pub is_in_leg: bool,
    /// The piece breaks off below this fraction of health.
    pub breaks_at: f32,
    pub parent: Option<usize>,
    pub pivot: Vec3,
    pub poses: Vec<PoseOffset>,
    /// The piece that this one points at, and the place on it.
    pub target: Option<(usize, Vec3)>,
    pub stretches: bool,
}

impl ModelPiece {
    /// The left one of a pair. `twin_of` gives the index of an earlier piece's twin, or its own if it has none.
    pub fn mirrored(&self, twin_of: impl Fn(usize) -> usize) -> Self {
        let mirror = |offset: &PoseOffset| PoseOffset {
            shift: (Vec3::from(offset.shift) * MIRROR).into(),
            turn: (Vec3::from(offset.turn) * -MIRROR).into(),
            ..*offset
        };
        Self {
            name: format!("left {}", self.name),
            mesh: self.mesh + 1,
            is_mirrored: true,
            parent: self.parent.map(&twin_of),
            pivot: self.pivot * MIRROR,
            poses: self.poses.iter().map(mirror).collect(),
            target: self.target.map(|(piece, at)| (twin_of(piece), at * MIRROR)),
            ..self.clone()
        }
    }

    /// The piece's mesh within `tolerance` metres, or `None` as soon as it has over `most_triangles`.
    pub fn build_mesh(&self, tolerance: f32, most_triangles: usize) -> Option<MeshBuilder> {
        let mut mesh = MeshBuilder::default();
        for shape in &self.shapes {
            shape.append_to(&mut mesh, tolerance);
            if triangle_cost(&mesh) > most_triangles {
                return None;
            }
        }
        if self.is_mirrored {
            let right = std::mem::take(&mut mesh);
            mesh.append_transformed(&right, Affine3A::from_scale(MIRROR));
        }
        Some(mesh)
    }

    /// The piece's world transform. `earlier` has those of the pieces before it.
    pub fn transform(&self, root: Affine3A, earlier: &[Affine3A], weights: &PoseWeights) -> Affine3A {
        let (mut shift, mut turn, mut scale) = (Vec3::ZERO, Vec3::ZERO, Vec3::ONE);
        for offset in &self.poses {
            let wave = offset.wave.map_or(1.0, |[rate, lag]| ((weights[Pose::Spin] * rate - lag) * TAU).sin());
            let weight = weights[offset.pose] * wave;
            shift += Vec3::from(offset.shift) * weight;
            turn += Vec3::from(offset.turn) * weight;
            scale += Vec3::from(offset.grow) * weight;
        }
        let joint = self.parent.map_or(root, |parent| earlier[parent])
            * Affine3A::from_scale_rotation_translation(
                scale.max(Vec3::splat(0.01)),
                rotation(turn),
                self.pivot + shift,
            );
        let aim = self.target.and_then(|(piece, at)| {
            let now = joint.inverse().transform_point3(earlier[piece].transform_point3(at));
            let (rest, heading) = ((at - self.pivot).try_normalize()?, now.try_normalize()?);
            let extra = rest * (now.length() / at.distance(self.pivot) - 1.0) * f32::from(self.stretches);
            let stretch = Mat3::IDENTITY + Mat3::from_cols(extra * rest.x, extra * rest.y, extra * rest.z);
            Some(Affine3A::from_mat3(Mat3::from_quat(Quat::from_rotation_arc(rest, heading)) * stretch))
        });
        aim.map_or(joint, |aim| joint * aim) * Affine3A::from_translation(-self.pivot)
    }
}

/// What a mesh counts for against the limit on triangles. A face with no area may have vertices and no triangles.
pub(super) fn triangle_cost(mesh: &MeshBuilder) -> usize {
    mesh.indices.len().max(mesh.vertices.len() / 2) / 3
}
