//! Structures: ships, cargo, bones and basalt.
//!
//! The level's distance field is too coarse to draw sharp edges. So a structure is cut into simple pieces, which are
//! baked into the field for collision, and which the view draws exactly.

mod piece;
mod ship_hull;

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
pub(super) use piece::{ellipsoid_distance, PieceSdf};
pub use piece::{plate_normal, PieceShape, StructurePiece};

use super::terrain::floor_height;
use crate::engine::content::{ContentError, RonNode};
use crate::engine::geometry::{direction, pitch_of, yaw_of};
use crate::engine::random::Random;
use crate::game::content::{LevelDef, PartForm, StructurePart, SurfaceFinish, Xyz};

/// Limits on the time and memory that a level takes to load. `MAX_EXTENT` is for the sum of the pieces' widths, in
/// metres.
const MAX_PIECES: usize = 8_000;
const MAX_EXTENT: f32 = 30_000.0;
const MAX_PATH: usize = 32;
/// A container's width and height, in metres.
const CONTAINER_SIZE: Vec2 = Vec2::new(2.5, 2.6);
/// The distance from a basalt column's axis to a corner, in metres.
const COLUMN_RADIUS: f32 = 0.95;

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
                PieceBuilder { pieces: &mut pieces, transform: root * transform, color: part.color, finish, is_solid }
                    .build(&part.form, &mut random);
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

/// Appends pieces to a list, with the current transform, colour and finish.
struct PieceBuilder<'a> {
    pieces: &'a mut Vec<StructurePiece>,
    transform: Affine3A,
    color: [u8; 3],
    finish: SurfaceFinish,
    is_solid: bool,
}

impl PieceBuilder<'_> {
    fn build(&mut self, form: &PartForm, random: &mut Random) {
        match *form {
            PartForm::Box { size } => self.add(PieceShape::Box(Vec3::from(size) / 2.0)),
            PartForm::Beam { from, to, size } => self.beam(from.into(), to.into(), size.into()),
            PartForm::Ball { size } => self.add(PieceShape::Ball(Vec3::from(size) / 2.0)),
            PartForm::Pipe { ref path, radii: [first, last], sides } => {
                let radius = |index: usize| first + (last - first) * index as f32 / (path.len() - 1) as f32;
                let rings = path.iter().enumerate().map(|(index, &point)| (point.into(), radius(index))).collect();
                self.add(PieceShape::Pipe { rings, sides: sides.unwrap_or(10) });
            }
            PartForm::Ring { radii: [radius, wire] } => {
                let ring = |step: u8| (Vec2::from_angle(f32::from(step) * TAU / 10.0).extend(0.0) * radius, wire);
                self.add(PieceShape::Pipe { rings: (0..=10).map(ring).collect(), sides: 4 });
            }
            PartForm::Rail { ref path } => path.windows(2).for_each(|pair| self.rail(pair[0].into(), pair[1].into())),
            PartForm::Container { length } => self.container(length),
            PartForm::Propeller { radius } => self.propeller(radius),
            PartForm::Columns { radius, height } => self.columns(radius, height, random),
            PartForm::Hull(ref def) => ship_hull::build(def, self, random),
        }
    }

    fn add(&mut self, shape: PieceShape) {
        self.add_at(shape, Quat::IDENTITY, Vec3::ZERO);
    }

    fn add_at(&mut self, shape: PieceShape, orientation: Quat, at: Vec3) {
        let transform = self.transform * Affine3A::from_rotation_translation(orientation, at);
        self.pieces.push(StructurePiece {
            shape,
            transform,
            color: self.color,
            finish: self.finish,
            is_solid: self.is_solid,
        });
    }

    /// A builder for the same list and transform, with another colour and finish.
    fn painted(&mut self, color: [u8; 3], finish: SurfaceFinish) -> PieceBuilder<'_> {
        PieceBuilder { pieces: self.pieces, transform: self.transform, color, finish, is_solid: self.is_solid }
    }

    /// A builder for the same list and transform, whose pieces are drawn but do not collide.
    fn non_solid(&mut self) -> PieceBuilder<'_> {
        PieceBuilder { is_solid: false, ..self.painted(self.color, self.finish) }
    }

    fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, sides: u8) {
        self.add(PieceShape::Pipe { rings: vec![(from, radius), (to, radius)], sides });
    }

    fn beam(&mut self, from: Vec3, to: Vec3, size: Vec2) {
        let orientation = Quat::from_euler(EulerRot::YXZ, yaw_of(to - from), pitch_of(to - from), 0.0);
        let half = size.extend(from.distance(to).max(0.02)) / 2.0;
        self.add_at(PieceShape::Box(half), orientation, from.midpoint(to) - orientation * Vec3::Y * half.y);
    }

    fn rail(&mut self, from: Vec3, to: Vec3) {
        let (mut builder, gaps) = (self.non_solid(), (from.distance(to) / 2.0).round().max(1.0));
        for foot in (0..=gaps as u32).map(|post| from.lerp(to, post as f32 / gaps)) {
            builder.rod(foot, foot + Vec3::Y, 0.05, 3);
        }
        for (height, radius) in [(0.55, 0.03), (1.0, 0.055)] {
            builder.rod(from + Vec3::Y * height, to + Vec3::Y * height, radius, 3);
        }
    }

    fn container(&mut self, length: f32) {
        let half = CONTAINER_SIZE.extend(length) / 2.0;
        let middle = Vec3::Y * half.y;
        self.painted(self.color, SurfaceFinish::Ribbed).add_at(PieceShape::Box(half), Quat::IDENTITY, middle);
        let mut frame = self.painted(shaded(self.color, 0.8), SurfaceFinish::Painted);
        let mut frame = frame.non_solid();
        for (axis, signs) in (0..3).flat_map(|axis| {
            [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)].map(|signs| (axis, signs))
        }) {
            let edge = (Vec3::AXES[(axis + 1) % 3] * signs.x + Vec3::AXES[(axis + 2) % 3] * signs.y) * (half - 0.05);
            frame.rod(middle + edge - Vec3::AXES[axis] * half, middle + edge + Vec3::AXES[axis] * half, 0.14, 4);
        }
        // The bars that lock its doors.
        let mut bars = frame.painted([190, 190, 180], SurfaceFinish::Painted);
        for x in [-0.8, -0.25, 0.25, 0.8] {
            bars.rod(Vec3::new(x, 0.1, half.z + 0.05), Vec3::new(x, CONTAINER_SIZE.y - 0.1, half.z + 0.05), 0.04, 3);
        }
    }

    fn propeller(&mut self, radius: f32) {
        self.add(PieceShape::Ball(Vec3::new(0.22, 0.22, 0.4) * radius));
        for blade in 0..4_u8 {
            let spoke = Quat::from_rotation_z(f32::from(blade) * FRAC_PI_2);
            let orientation = spoke * Quat::from_rotation_y(0.5) * Quat::from_rotation_z(0.25);
            self.add_at(
                PieceShape::Ball(Vec3::new(0.27, 0.48, 0.05) * radius),
                orientation,
                spoke * Vec3::Y * radius * 0.55,
            );
        }
    }

    fn columns(&mut self, radius: f32, height: f32, random: &mut Random) {
        let pitch = COLUMN_RADIUS * 3.0_f32.sqrt();
        let (across, slanted) = (direction(FRAC_PI_2, 0.0) * pitch, direction(FRAC_PI_2 + TAU / 6.0, 0.0) * pitch);
        let rows = (radius / pitch * 1.2) as i32 + 1;
        for (column, row) in (-rows..=rows).flat_map(|column| (-rows..=rows).map(move |row| (column, row))) {
            let foot = across * column as f32 + slanted * row as f32;
            let share = 1.0 - foot.length() / radius;
            if share > 0.0 {
                // The slope outweighs the random offset, so that no column is lower than all its neighbours and traps a
                // diver.
                let top = height * (share + random.signed() * 0.4 * pitch / radius).max(0.0) + 0.4;
                let color = shaded(self.color, random.between(0.82, 1.1));
                self.painted(color, SurfaceFinish::Stone).rod(
                    foot - Vec3::Y * 3.0,
                    foot + Vec3::Y * top,
                    COLUMN_RADIUS,
                    6,
                );
            }
        }
    }
}

fn shaded(color: [u8; 3], brightness: f32) -> [u8; 3] {
    color.map(|byte| (f32::from(byte) * brightness) as u8)
}
