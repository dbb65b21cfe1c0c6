//! One painted shape of a piece, with its repeats and its mirror image.

use glam::{Affine3A, Quat, Vec3};

use super::definition::{rotation, PaintDef, Primitive, ShapeDef};
use super::mesher::PrimitiveMesher;
use super::skin::Coat;
use crate::engine::content::{ContentError, RonNode};
use crate::engine::geometry::smoothstep;
use crate::engine::random::Random;
use crate::view::draw::mesh_builder::{MeshBuilder, MeshVertex};

/// The most points in an outline, a profile, a hose or a loft.
const MAX_POINTS: usize = 32;
/// A shape is left out if its longest side is under this multiple of the tolerance, unless it glows.
const SMALLEST_SHAPE: f32 = 2.5;
/// A little over the distance at which a phone changes to a level of detail, as a multiple of that level's tolerance.
const DISTANCE_PER_TOLERANCE: f32 = 520.0;
pub const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);

#[derive(Clone)]
pub struct Shape {
    definition: ShapeDef,
    coat: Coat,
}

impl Shape {
    pub fn read(definition: &ShapeDef, paints: &[PaintDef], node: &RonNode) -> Result<Self, ContentError> {
        let paint = |field: &str, name: &String| {
            let names = paints.iter().map(|paint| &paint.name);
            let missing = || node.field_or_self(field).unknown_name_error("paint", name, names);
            paints.iter().find(|paint| paint.name == *name).ok_or_else(missing)
        };
        let lists = match &definition.form {
            Primitive::Plate { outline, .. } => vec![("outline", outline.len(), 3)],
            Primitive::Loft { sections, .. } => vec![("sections", sections.len(), 2)],
            Primitive::Lathe { profile, .. } => vec![("profile", profile.len(), 2)],
            Primitive::Hose { through, radii, .. } => vec![("through", through.len(), 2), ("radii", radii.len(), 1)],
            _ => Vec::new(),
        };
        if let Some((list, _, least)) = lists.iter().find(|&&(_, count, least)| !(least..=MAX_POINTS).contains(&count))
        {
            return Err(node.field_or_self("form").error(format!("`{list}` has from {least} to {MAX_POINTS} items")));
        }
        let base = paint("paint", &definition.paint)?;
        let end = definition.fade.as_ref().map_or(Ok(base), |name| paint("fade", name))?;
        let under = definition.under.as_ref().map(|name| paint("under", name)).transpose()?;
        let coat =
            Coat { base: base.material(), end: end.material(), under: under.map(PaintDef::material), edge: base.edge };
        Ok(Self { definition: definition.clone(), coat })
    }

    /// Appends a mesh that strays from the whole shape by about `tolerance` metres.
    pub fn append_to(&self, piece: &mut MeshBuilder, tolerance: f32) {
        let ShapeDef { ref form, turn, mirror, repeat, within, .. } = self.definition;
        if within.is_some_and(|within| within < tolerance * DISTANCE_PER_TOLERANCE) {
            return;
        }
        let (centre, shape) = PrimitiveMesher { coat: self.coat, tolerance }.mesh(form);
        let glows = self.coat.base.emission + self.coat.end.emission > 0.0;
        if !glows && shape.bounds().1.max_element() * 2.0 < tolerance * SMALLEST_SHAPE {
            return;
        }
        let first_vertex = piece.vertices.len();
        let placed = Affine3A::from_rotation_translation(rotation(turn.into()), centre);
        let mut random = Random::new(u64::from(centre.dot(Vec3::new(1.0, 3.1, 7.3)).to_bits()));
        for copy in (0..repeat.map_or(1, |repeat| repeat.count)).map(f32::from) {
            let transform = repeat.map_or(placed, |repeat| {
                let (turn, about) = (rotation(Vec3::from(repeat.turn) * copy), Vec3::from(repeat.about));
                let strewn = repeat.scatter.map_or(Affine3A::IDENTITY, |scatter| {
                    let (size, lean) = (random.between(0.55, 1.25), Quat::from_scaled_axis(random.in_ball() * 0.45));
                    Affine3A::from_scale_rotation_translation(
                        Vec3::splat(size),
                        lean,
                        random.in_ball() * Vec3::from(scatter),
                    )
                });
                Affine3A::from_rotation_translation(turn, about - turn * about + Vec3::from(repeat.shift) * copy)
                    * placed
                    * strewn
            });
            piece.append_transformed(&shape, transform);
            if mirror {
                piece.append_transformed(&shape, Affine3A::from_scale(MIRROR) * transform);
            }
        }
        if let Some(under) = self.coat.under {
            for vertex in &mut piece.vertices[first_vertex..] {
                let material = self.coat.base.lerp(under, smoothstep(0.05, -0.3, vertex.normal[1]));
                *vertex = MeshVertex { normal: vertex.normal, ..MeshVertex::new(vertex.position.into(), material) };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::content::parse;
    use crate::view::art::models::definition::ModelDef;
    use crate::view::art::models::MODEL_TOLERANCES;

    fn mesh_of(shape: &str, tolerance: f32) -> MeshBuilder {
        let text = format!(
            r#"(paints: [(name: "a", color: (9, 9, 9))], pieces: [(name: "b", shapes: [(paint: "a", {shape})])])"#
        );
        let (file, mut mesh) = (parse("model.ron", &text).unwrap(), MeshBuilder::default());
        let model: ModelDef = file.read().unwrap();
        Shape::read(&model.pieces[0].shapes[0], &model.paints, &file).unwrap().append_to(&mut mesh, tolerance);
        mesh
    }

    #[test]
    fn each_swept_form_has_its_volume_and_faces_outward_at_every_level_whichever_way_it_is_written() {
        let forms = [
            ("Plate(at: (0, 0, 0), outline: [(0, 0), (2, 0), (2, 1), (0, 1)], thickness: 1)", 2.0),
            (
                "Plate(at: (0, 0, 0), outline: [(0, 2), (2, 2), (1.5, 1), (2, 0), (0, 0)], thickness: 1, bevel: 0.02)",
                3.5,
            ),
            ("Loft(at: (0, 0, 0), sections: [(0, 2, 1, 0), (2, 2, 1, 1)], square: 1, sides: 8, bevel: 0.02)", 4.0),
            ("Loft(at: (0, 0, 0), sections: [(1, 2, 2, 0), (0, 2, 2, 0)], upright: true, sides: 32)", 3.15),
            ("Loft(at: (0, 0, 0), sections: [(0, 2, 2, 0), (1, 2, 2, 0)], arc: (90, -90), sides: 16)", 1.65),
            ("Lathe(from: (0, 0, 0), to: (0, -3, 0), profile: [(0, 1), (1, 0)], sides: 32)", 3.12),
            (
                "Lathe(from: (0, 0, 0), to: (1, 0, 0), profile: [(0, 2), (0, 1), (1, 1), (1, 2), (0, 2)], sides: 32)",
                9.36,
            ),
            ("Hose(through: [(0, 0, 0), (0, 2, 0), (0, 4, 1)], radii: [0.5], sides: 32)", 3.3),
        ];
        for ((form, volume), tolerance) in forms.into_iter().flat_map(|form| MODEL_TOLERANCES.map(|it| (form, it))) {
            let mesh = mesh_of(&format!("form: {form}, mirror: true, repeat: (count: 3, turn: (0, 40, 0))"), tolerance);
            assert!(
                (mesh.volume() / 6.0 / volume - 1.0).abs() < 0.1 + tolerance,
                "{form} at {tolerance}: {}",
                mesh.volume() / 6.0
            );
            for triangle in mesh.indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|corner| Vec3::from(mesh.vertices[corner as usize].position));
                assert!((b - a).cross(c - a).dot(mesh.vertices[triangle[0] as usize].normal.into()) > 0.0, "{form}");
            }
        }
    }

    #[test]
    fn swept_forms_of_any_numbers_have_finite_vertices() {
        let mut random = Random::new(19);
        for _ in 0..200 {
            let mut list = |items: usize, parts: usize| {
                let mut item =
                    || Vec::from_iter((0..parts).map(|_| ["0", "0", "1", "-2", "0.01"][random.index(5)])).join(", ");
                Vec::from_iter((0..items).map(|_| format!("({})", item()))).join(", ")
            };
            let forms = [
                format!("Plate(at: (0, 0, 0), outline: [{}], thickness: 1, bevel: 1)", list(4, 2)),
                format!("Loft(at: (0, 0, 0), sections: [{}], bevel: 0.5, arc: {})", list(2, 4), list(1, 2)),
                format!("Loft(at: (0, 0, 0), sections: [{}], bevel: 0.5, smooth: true)", list(3, 4)),
                format!("Lathe(from: {}, to: {}, profile: [{}])", list(1, 3), list(1, 3), list(3, 2)),
                format!("Hose(through: [{}], radii: [0, 1])", list(3, 3)),
            ];
            for form in forms {
                let mesh = mesh_of(&format!("form: {form}"), MODEL_TOLERANCES[random.index(4)]);
                let mut numbers = mesh.vertices.iter().flat_map(|vertex| [vertex.position, vertex.normal]).flatten();
                assert!(numbers.all(f32::is_finite), "{form}");
            }
        }
    }
}
