//! Structures: ships, cargo, bones and basalt.
//!
//! The level's distance field is too coarse to draw sharp edges. So a structure is cut into simple pieces, which are
//! baked into the field for collision, and which the view draws exactly.

mod builder;
mod piece;
mod piece_sdf;
mod ship_hull;

use std::f32::consts::TAU;

use builder::PieceBuilder;
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
pub use piece::{plate_normal, PieceShape, StructurePiece};
pub(super) use piece_sdf::{ellipsoid_distance, PieceSdf};

use super::terrain::floor_height;
use crate::engine::content::{ContentError, RonNode};

use crate::engine::random::Random;
use crate::game::content::{LevelDef, PartForm, StructurePart, SurfaceFinish, Xyz};

/// Limits on the time and memory that a level takes to load. `MAX_EXTENT` is for the sum of the pieces' widths, in
/// metres.
const MAX_PIECES: usize = 8_000;
const MAX_EXTENT: f32 = 30_000.0;
const MAX_PATH: usize = 32;

/// Cuts every structure of a level into pieces. `source` is the level's file, for error messages.
pub fn build_pieces(def: &LevelDef, source: &RonNode) -> Result<Vec<StructurePiece>, ContentError> {
    let (mut pieces, mut extent, mut random) = (Vec::new(), 0.0, Random::new(def.seed));
    for (structure, node) in def.structures.iter().zip(source.field_or_self("structures").items()) {
        let [x, z] = structure.at;
        let origin = Vec3::new(x, floor_height(def, structure.at.into()) + structure.lift, z);
        let root = Affine3A::from_rotation_translation(rotation(structure.turn), origin);
        for (part, node) in structure.parts.iter().zip(node.field_or_self("parts").items()) {
            if let PartForm::Pipe { path, .. } | PartForm::Rail { path } = &part.form {
                if !(2..=MAX_PATH).contains(&path.len()) {
                    return Err(node.error(format!("a `path` has from 2 to {MAX_PATH} points")));
                }
            }
            for transform in part.transforms() {
                let first = pieces.len();
                let (finish, is_solid) = (part.finish.unwrap_or(SurfaceFinish::Painted), !part.flimsy);
                let (transform, color) = (root * transform, part.color);
                let mut builder = PieceBuilder { pieces: &mut pieces, transform, color, finish, is_solid };
                build_form(&mut builder, &part.form, &mut random);
                extent += pieces[first..]
                    .iter()
                    .map(StructurePiece::bounds)
                    .map(|(low, high)| low.distance(high))
                    .sum::<f32>();
                if pieces.len() > MAX_PIECES || extent > MAX_EXTENT {
                    return Err(node.error("with this part, the structures are too many or too large for one level"));
                }
            }
        }
    }
    Ok(pieces)
}

fn rotation(degrees: Xyz) -> Quat {
    let [x, y, z] = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

impl StructurePart {
    /// The transform of each copy of the part and of each mirror image, in the structure's space.
    fn transforms(&self) -> impl Iterator<Item = Affine3A> + '_ {
        let copies = (0..self.copies.unwrap_or(1)).map(f32::from).map(|copy| {
            let scale = Vec3::splat(libm::powf(1.0 - self.shrink, copy).max(0.05));
            let at = Vec3::from(self.at) + Vec3::from(self.step) * copy;
            Affine3A::from_scale_rotation_translation(scale, rotation(self.turn), at)
        });
        let flip = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        copies.flat_map(move |transform| [Some(transform), self.mirror.then(|| flip * transform)]).flatten()
    }
}

/// Cuts one form into pieces.
fn build_form(builder: &mut PieceBuilder, form: &PartForm, random: &mut Random) {
    match *form {
        PartForm::Box { size } => builder.add(PieceShape::Box(Vec3::from(size) / 2.0)),
        PartForm::Beam { from, to, size } => builder.beam(from.into(), to.into(), size.into()),
        PartForm::Ball { size } => builder.add(PieceShape::Ball(Vec3::from(size) / 2.0)),
        PartForm::Pipe { ref path, radii: [first, last], sides } => {
            let radius = |index: usize| first + (last - first) * index as f32 / (path.len() - 1) as f32;
            let rings = path.iter().enumerate().map(|(index, &point)| (point.into(), radius(index))).collect();
            builder.add(PieceShape::Pipe { rings, sides: sides.unwrap_or(10) });
        }
        PartForm::Ring { radii: [radius, wire] } => {
            let ring = |step: u8| (Vec2::from_angle(f32::from(step) * TAU / 10.0).extend(0.0) * radius, wire);
            builder.add(PieceShape::Pipe { rings: (0..=10).map(ring).collect(), sides: 4 });
        }
        PartForm::Rail { ref path } => {
            for pair in path.windows(2) {
                builder.rail(pair[0].into(), pair[1].into());
            }
        }
        PartForm::Container { length } => builder.container(length),
        PartForm::Propeller { radius } => builder.propeller(radius),
        PartForm::Columns { radius, height } => builder.columns(radius, height, random),
        PartForm::Hull(ref def) => ship_hull::build(def, builder, random),
    }
}
