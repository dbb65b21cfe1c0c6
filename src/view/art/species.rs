//! The format of `species/NAME.ron`, and the procedural mesh of a fish.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{ContentError, FieldLimit, FromRon, RonNode};
use crate::engine::flock::FlockRules;
use crate::engine::geometry::smoothstep;
use crate::view::draw::draw_list::{FISH_LODS, FISH_MESHES};
use crate::view::draw::mesh_builder::{to_linear, Material, MeshBuilder, Rgb};

/// The Z coordinate at which a fish's body ends and its tail begins. The nose is at −0.5.
const TAIL_ROOT: f32 = 0.3;

/// A kind of fish.
#[derive(Clone, Debug)]
pub struct Species {
    /// The name of the species' file.
    pub name: String,
    /// The species' boids parameters.
    pub rules: FlockRules,
    pub look: FishLook,
}

/// A fish's proportions and colours.
#[derive(Clone, Debug, DeRon)]
pub struct FishLook {
    /// The length from nose to tail, in metres.
    pub length: f32,
    /// The height from back to belly, as a fraction of the length.
    depth: f32,
    /// The width from flank to flank, as a fraction of the length.
    width: f32,
    /// How strongly the scales reflect, from 0 to 1.
    gloss: f32,
    /// How strongly the belly and fins glow, from 0 to 1.
    #[nserde(default)]
    glow: f32,
    back: Rgb,
    /// The colour of the band between the back and the flank.
    stripe: Rgb,
    flank: Rgb,
    belly: Rgb,
    fins: Rgb,
}

impl FromRon for FishLook {
    const LIMITS: &'static [FieldLimit] = &[
        ("length", 0.05..=3.0),
        ("depth", 0.05..=1.0),
        ("width", 0.02..=1.0),
        ("gloss", 0.0..=1.0),
        ("glow", 0.0..=1.0),
    ];
}

impl Species {
    /// Reads and validates a species file.
    pub fn read(name: &str, file: &RonNode) -> Result<Self, ContentError> {
        file.allow_fields(&["look", "rules"])?;
        Ok(Self { name: name.to_owned(), rules: file.require("rules")?.read()?, look: file.require("look")?.read()? })
    }

    /// The levels of detail, from the finest. Each mesh is 1 long, with its nose towards −Z.
    pub fn meshes(&self) -> [MeshBuilder; FISH_LODS] {
        let look = &self.look;
        let mut fine =
            look.body(&[(-0.5, 0.0), (-0.41, 0.58), (-0.22, 1.0), (0.03, 0.86), (TAIL_ROOT + 0.02, 0.17)], 8);
        let (top, side) = (look.depth / 2.0, look.width / 2.0);
        fine.append(&look.fin(&[(0.0, top * 0.9, -0.2), (0.0, top * 1.55, -0.06), (0.0, top * 0.6, 0.13)]));
        fine.append(&look.fin(&[(0.0, -top * 0.8, 0.02), (0.0, -top * 1.15, 0.16), (0.0, -top * 0.4, 0.2)]));
        for sign in [-1.0, 1.0] {
            fine.append(&look.fin(&[
                (0.0, 0.0, TAIL_ROOT - 0.05),
                (0.0, sign * (0.09 + top * 0.5), 0.52),
                (0.0, 0.0, 0.4),
            ]));
            fine.append(&look.fin(&[
                (sign * side * 0.9, -top * 0.3, -0.27),
                (sign * (side + 0.08), -top * 0.8, -0.1),
                (sign * side * 0.9, -top * 0.35, -0.19),
            ]));
            // A dark pupil that shades into its iris: one vertex in the centre, and six around it.
            let eye = |up: f32, back: f32, bulge: f32| {
                Vec3::new(sign * (side * 0.7 + back * side * 2.2 + bulge), top * 0.14 + up, back - 0.395)
            };
            let pupil = (eye(0.0, 0.0, 0.006), Material::matte(Vec3::ZERO));
            let iris = |corner: u8| {
                let (up, back) = (f32::from(corner) * TAU / 6.0).sin_cos();
                (eye(up * 0.022, back * 0.022, 0.0), Material::matte(Vec3::splat(0.1)))
            };
            fine.append(&MeshBuilder::polygon(&Vec::from_iter([pupil].into_iter().chain((0..=6).map(iris)))));
        }
        let mut coarse = look.body(&[(-0.5, 0.0), (-0.17, 1.2), (TAIL_ROOT + 0.08, 0.0)], 4);
        coarse.append(&look.fin(&[(0.0, 0.0, TAIL_ROOT - 0.06), (0.0, 0.13, 0.5), (0.0, -0.13, 0.5)]));
        [fine.welded(), coarse.welded(), look.flat_body()]
    }

    /// Those meshes, and then the outline of a filler, which is always seen from near its side.
    pub fn all_meshes(&self) -> [MeshBuilder; FISH_MESHES] {
        let [fine, coarse, flat] = self.meshes();
        [fine, coarse, flat, self.look.flat_outline()]
    }
}

impl FishLook {
    /// The area of a fish 1 m long from the side and from above, in m². Every mesh has about these.
    pub fn silhouette(&self) -> (f32, f32) {
        ((self.depth * 0.6 + 0.012) * 1.02, self.width * 0.7 * 0.84)
    }

    /// Nine triangles: a rounded body and a forked tail from the side, and the outline from above.
    fn flat_outline(&self) -> MeshBuilder {
        let (top, side) = (self.depth * 0.44, self.width * 0.7);
        let flank = |z: f32| (Vec3::Z * z, Vec3::X, Material { sway: 0.5, ..self.skin(0.15) });
        let edge = |up: f32, z: f32| (Vec3::new(0.0, top * up, z), Vec3::Y * up.signum(), self.skin(up.signum()));
        let tip = |up: f32| (Vec3::new(0.0, up * (0.08 + top * 0.5), 0.52), Vec3::X, self.fin_material());
        let width = |x: f32| (Vec3::new(side * x, 0.0, -0.3), Vec3::X * x, self.skin(0.3));
        let corners = [
            flank(-0.16),
            flank(-0.5),
            edge(0.85, -0.35),
            edge(1.1, -0.05),
            flank(0.38),
            edge(-1.1, -0.05),
            edge(-0.85, -0.35),
            flank(0.24),
            tip(1.0),
            tip(-1.0),
            width(1.0),
            width(-1.0),
        ];
        let body = (1..=6).flat_map(|corner| [0, corner, corner % 6 + 1]);
        flat_mesh(&corners, Vec::from_iter(body.chain([7, 8, 4, 7, 4, 9, 10, 11, 4])))
    }

    /// The mesh of the body. Each of `rings` is a Z coordinate, and the fraction of the full girth there.
    fn body(&self, rings: &[(f32, f32)], sides: usize) -> MeshBuilder {
        let rows = rings.len() - 1;
        MeshBuilder::lathe(rows, sides, |share, out| {
            let (along, girth) = rings[(share * rows as f32).round() as usize];
            let material = self.skin(if girth > 0.0 { -out.z } else { 0.3 });
            (Vec3::new(out.x * self.width / 2.0 * girth, -out.z * self.depth / 2.0 * girth, along), material)
        })
    }

    /// Three triangles for a fish a few pixels long: its outline from the side, and from above.
    fn flat_body(&self) -> MeshBuilder {
        let (top, side) = (self.depth * 0.6 + 0.012, self.width * 0.7);
        // `fish.glsl` takes half a sway as the mark of a normal that it must turn towards the eye.
        let flank = Material { sway: 0.5, ..self.skin(0.15) };
        let corners = [
            (Vec3::Z * -0.5, Vec3::X, flank),
            (Vec3::new(0.0, top, -0.17), Vec3::Y, self.skin(1.0)),
            (Vec3::Z * 0.52, Vec3::X, flank),
            (Vec3::new(0.0, -top, -0.17), Vec3::NEG_Y, self.skin(-1.0)),
            (Vec3::new(side, 0.0, -0.32), Vec3::X, self.skin(0.3)),
            (Vec3::new(-side, 0.0, -0.32), Vec3::NEG_X, self.skin(0.3)),
        ];
        flat_mesh(&corners, vec![0, 1, 2, 0, 2, 3, 4, 5, 2])
    }

    /// The material at a height from −1 for the belly to 1 for the back.
    fn skin(&self, up: f32) -> Material {
        let bands = [(-1.0, self.belly), (0.0, self.flank), (0.7, self.stripe), (1.0, self.back)];
        let color = bands.windows(2).fold(to_linear(self.belly), |color, band| {
            color.lerp(to_linear(band[1].1), smoothstep(band[0].0, band[1].0, up))
        });
        let (gloss, emission) = (self.gloss * smoothstep(1.1, 0.3, up), self.glow * smoothstep(0.4, -0.9, up));
        Material { gloss, emission, ..Material::matte(color) }
    }

    fn fin(&self, corners: &[(f32, f32, f32); 3]) -> MeshBuilder {
        MeshBuilder::polygon(&corners.map(|corner| (corner.into(), self.fin_material())))
    }

    fn fin_material(&self) -> Material {
        // `fish.glsl` takes a whole sway as the mark of a thin, two-sided fin.
        Material {
            sway: 1.0,
            gloss: self.gloss * 0.2,
            emission: self.glow * 0.5,
            ..Material::matte(to_linear(self.fins))
        }
    }
}

/// A mesh of `corners`, each a position, a normal and a material.
fn flat_mesh(corners: &[(Vec3, Vec3, Material)], indices: Vec<u32>) -> MeshBuilder {
    let mut mesh =
        MeshBuilder::polygon(&Vec::from_iter(corners.iter().map(|&(position, _, material)| (position, material))));
    mesh.vertices.iter_mut().zip(corners).for_each(|(vertex, &(_, normal, _))| vertex.normal = normal.into());
    MeshBuilder { indices, ..mesh }
}
