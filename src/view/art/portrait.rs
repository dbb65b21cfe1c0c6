//! Portraits of models for the HUD, rasterised on the processor. Each is drawn once, and costs no draw call.

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::models::{Model, Models, PieceTransforms, Pose, PoseWeights};
use crate::view::draw::mesh_builder::{to_linear, MeshBuilder, MeshVertex};

/// The turn about the vertical and the tilt, in radians, that show a model's front, one side and its top.
const VIEW_ANGLES: (f32, f32) = (3.75, 0.3);
/// The share of the picture's side that the model spans.
const FILL: f32 = 0.94;
/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
/// The most visits to each sample, on average. It bounds the time that a mod's model can take.
const MAX_OVERDRAW: usize = 64;
const RIM_LIGHT: Vec3 = Vec3::new(0.1, 0.3, 0.36);

/// The colours of dyed paint and of cloth, in linear light.
#[derive(Clone, Copy)]
pub(super) struct Paintwork {
    pub dye: Vec3,
    pub cloth: Vec3,
}

impl Paintwork {
    /// The dye is a hunting machine's lamp.
    const MACHINE: Self = Self { dye: Vec3::new(1.0, 0.06, 0.02), cloth: Vec3::ONE };
}

/// A vertex in view space, where Z points at the eye, and its lit colour in linear light.
#[derive(Clone, Copy)]
pub(super) struct LitVertex {
    position: Vec3,
    color: Vec3,
}

/// A square picture of `model` standing still: rows of RGBA from the top, premultiplied by alpha.
pub fn portrait(models: &Models, model: &Model, side_px: usize) -> Vec<[u8; 4]> {
    let mut weights = PoseWeights::default();
    weights[Pose::First] = 1.0;
    let parts = standing_parts(model, &model.pose(Affine3A::IDENTITY, &weights));
    rasterise(lit_triangles(models, &parts, VIEW_ANGLES, Paintwork::MACHINE), side_px)
}

/// A [`portrait`] of a fish's `mesh`, from the side.
pub fn fish_portrait(mesh: &MeshBuilder, side_px: usize) -> Vec<[u8; 4]> {
    let view = Affine3A::from_mat3(Mat3::from_rotation_z(0.2) * Mat3::from_rotation_y(-1.75));
    let triangles = mesh.indices.as_chunks().0.iter();
    rasterise(
        triangles
            .map(|corners| corners.map(|at| light(&mesh.vertices[at as usize], view, Paintwork::MACHINE)))
            .collect(),
        side_px,
    )
}

/// Draws triangles as large as they fit.
fn rasterise(triangles: Vec<[LitVertex; 3]>, side_px: usize) -> Vec<[u8; 4]> {
    let corners = triangles.iter().flatten().map(|vertex| vertex.position.xy());
    let bounds = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    rasterise_within(triangles, bounds, side_px)
}

/// Draws the part of view space between two corners.
pub(super) fn rasterise_within(
    triangles: Vec<[LitVertex; 3]>,
    (low, high): (Vec2, Vec2),
    side_px: usize,
) -> Vec<[u8; 4]> {
    let side = side_px * SAMPLES;
    let scale = Vec2::new(1.0, -1.0) * side as f32 * FILL / (high - low).max_element();
    let mut canvas = SampleGrid { side, samples: vec![None; side * side], visits_left: side * side * MAX_OVERDRAW };
    for triangle in triangles {
        canvas.fill(triangle.map(|LitVertex { position, color }| {
            let place = (position.xy() - low.midpoint(high)) * scale + side as f32 / 2.0;
            LitVertex { position: place.extend(position.z), color }
        }));
    }
    (0..side_px * side_px).map(|pixel| canvas.resolve(pixel % side_px, pixel / side_px)).collect()
}

/// The meshes of a posed model and of its legs at rest, each with its transform.
pub(super) fn standing_parts(model: &Model, transforms: &PieceTransforms) -> Vec<(usize, Affine3A)> {
    let legs = model.gait.iter().flat_map(|gait| gait.standing_bones(transforms[0]));
    model.posed_meshes(transforms).chain(legs).collect()
}

/// `parts` as they are seen after a `turn` about the vertical and a `tilt`, in radians.
pub(super) fn lit_triangles(
    models: &Models,
    parts: &[(usize, Affine3A)],
    (turn, tilt): (f32, f32),
    paintwork: Paintwork,
) -> Vec<[LitVertex; 3]> {
    let view = Affine3A::from_mat3(Mat3::from_rotation_x(tilt) * Mat3::from_rotation_y(turn));
    let mut triangles = Vec::new();
    for &(mesh, transform) in parts {
        let mesh = &models.meshes[mesh];
        let vertices = Vec::from_iter(mesh.vertices.iter().map(|vertex| light(vertex, view * transform, paintwork)));
        triangles.extend(mesh.indices.as_chunks().0.iter().map(|corners| corners.map(|at| vertices[at as usize])));
    }
    triangles
}

/// Lights a vertex from above the eye's left, with a rim that parts dark paint from the HUD's dark cards.
fn light(vertex: &MeshVertex, to_view: Affine3A, paintwork: Paintwork) -> LitVertex {
    let ([red, green, blue, dye], [emission, gloss, _, last]) = (vertex.color, vertex.material);
    let [dye, emission, gloss] = [dye, emission, gloss].map(|byte| f32::from(byte) / 255.0);
    let albedo = to_linear([red, green, blue])
        * if last & 1 == 1 { paintwork.cloth } else { Vec3::ONE.lerp(paintwork.dye, dye) };
    let normal = to_view.transform_vector3(vertex.normal.into()).normalize_or(Vec3::Z);
    let to_light = Vec3::new(-0.4, 0.7, 0.6).normalize();
    let highlight = normal.dot((to_light + Vec3::Z).normalize()).max(0.0).powi(24) * gloss * 0.3;
    let lit =
        albedo * (0.4 + 1.3 * normal.dot(to_light).max(0.0)) + highlight + RIM_LIGHT * (1.0 - normal.z.abs()).powi(3);
    LitVertex { position: to_view.transform_point3(vertex.position.into()), color: lit.lerp(albedo * 2.0, emission) }
}

/// A depth buffer, with the colour of the nearest surface at each sample.
struct SampleGrid {
    side: usize,
    samples: Vec<Option<(f32, Vec3)>>,
    visits_left: usize,
}

impl SampleGrid {
    fn fill(&mut self, corners: [LitVertex; 3]) {
        let [a, b, c] = corners.map(|corner| corner.position.xy());
        let (low, high) = (a.min(b).min(c).as_usizevec2(), a.max(b).max(c).ceil().as_usizevec2());
        let (columns, rows) = (low.x..high.x.min(self.side), low.y..high.y.min(self.side));
        let Some(visits_left) = self.visits_left.checked_sub(columns.len() * rows.len()) else { return };
        self.visits_left = visits_left;
        let depths = Vec3::from(corners.map(|corner| corner.position.z));
        let colors = Mat3::from_cols(corners[0].color, corners[1].color, corners[2].color);
        let per_area = (b - a).perp_dot(c - a).recip();
        for row in rows {
            for column in columns.clone() {
                let point = Vec2::new(column as f32, row as f32) + 0.5;
                let (a, b, c) = (a - point, b - point, c - point);
                let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) * per_area;
                let (depth, sample) = (weights.dot(depths), &mut self.samples[row * self.side + column]);
                let is_inside = weights.cmpge(Vec3::ZERO).all() && depth.is_finite();
                if is_inside && sample.is_none_or(|(nearest, _)| depth > nearest) {
                    *sample = Some((depth, colors * weights));
                }
            }
        }
    }

    /// The mean of a pixel's samples, in display space.
    fn resolve(&self, column: usize, row: usize) -> [u8; 4] {
        let samples = (0..SAMPLES * SAMPLES).filter_map(|index| {
            self.samples[(row * SAMPLES + index / SAMPLES) * self.side + column * SAMPLES + index % SAMPLES]
        });
        let displayed = samples.map(|(_, color)| color.clamp(Vec3::ZERO, Vec3::ONE).map(f32::sqrt).extend(1.0));
        (displayed.sum::<Vec4>() * 255.0 / (SAMPLES * SAMPLES) as f32).to_array().map(|channel| channel.round() as u8)
    }
}
