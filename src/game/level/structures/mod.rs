//! What is built rather than weathered: ships, cargo, bones and basalt.
//!
//! The level's field is too coarse to be drawn with sharp edges. So a structure is cut into simple pieces, which the
//! level measures into its field and the view draws exactly.

mod hull;
mod piece;
mod plan;

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
pub(super) use piece::{ellipsoid, Obstacle};
pub use piece::{facing, Piece, Shape};
pub use plan::{Finish, Structure};
use plan::{Form, Part, Point};

use super::terrain::floor_height;
use super::LevelPlan;
use crate::engine::content::{Fault, Node};
use crate::engine::geometry::{direction, pitch_of, yaw_of};
use crate::engine::random::Random;

/// These bound the time and memory that a level takes to load. The second is for the pieces' widths added up, in metres.
const MAX_PIECES: usize = 8_000;
const MAX_EXTENT: f32 = 30_000.0;
const MAX_PATH: usize = 32;
/// A container's width and height.
const CONTAINER: Vec2 = Vec2::new(2.5, 2.6);
/// From the middle of a basalt column to a corner.
const COLUMN_RADIUS: f32 = 0.95;

/// Every piece of every structure in a plan that was read from `source`.
pub fn assemble(plan: &LevelPlan, source: &Node) -> Result<Vec<Piece>, Fault> {
    let (mut pieces, mut extent, mut random) = (Vec::new(), 0.0, Random::new(plan.seed));
    for (structure, node) in plan.structures.iter().zip(source.at("structures").items()) {
        let [x, z] = structure.at;
        let origin = Vec3::new(x, floor_height(plan, structure.at.into()) + structure.lift, z);
        let root = Affine3A::from_rotation_translation(rotation(structure.turn), origin);
        for (part, node) in structure.parts.iter().zip(node.at("parts").items()) {
            if let Form::Pipe { path, .. } | Form::Rail { path } = &part.form {
                if !(2..=MAX_PATH).contains(&path.len()) {
                    return Err(node.fault(format!("a `path` has from 2 to {MAX_PATH} points")));
                }
            }
            for place in part.places() {
                let first = pieces.len();
                let (finish, is_solid) = (part.finish.unwrap_or(Finish::Painted), !part.flimsy);
                Yard { pieces: &mut pieces, place: root * place, color: part.color, finish, is_solid }
                    .build(&part.form, &mut random);
                extent += pieces[first..].iter().map(Piece::bounds).map(|(low, high)| low.distance(high)).sum::<f32>();
                if pieces.len() > MAX_PIECES || extent > MAX_EXTENT {
                    return Err(node.fault("with this part, the structures are too many or too large for one level"));
                }
            }
        }
    }
    Ok(pieces)
}

fn rotation(degrees: Point) -> Quat {
    let [x, y, z] = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

impl Part {
    /// Of each copy and each twin, in the structure's space.
    fn places(&self) -> impl Iterator<Item = Affine3A> + '_ {
        let copies = (0..self.copies.unwrap_or(1)).map(f32::from).map(|copy| {
            let scale = Vec3::splat(libm::powf(1.0 - self.shrink, copy).max(0.05));
            let at = Vec3::from(self.at) + Vec3::from(self.step) * copy;
            Affine3A::from_scale_rotation_translation(scale, rotation(self.turn), at)
        });
        let flip = Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
        copies.flat_map(move |place| [Some(place), self.mirror.then(|| flip * place)]).flatten()
    }
}

/// Where pieces go, and what the next is like.
struct Yard<'a> {
    pieces: &'a mut Vec<Piece>,
    place: Affine3A,
    color: [u8; 3],
    finish: Finish,
    is_solid: bool,
}

impl Yard<'_> {
    fn build(&mut self, form: &Form, random: &mut Random) {
        match *form {
            Form::Box { size } => self.add(Shape::Box(Vec3::from(size) / 2.0)),
            Form::Beam { from, to, size } => self.beam(from.into(), to.into(), size.into()),
            Form::Ball { size } => self.add(Shape::Ball(Vec3::from(size) / 2.0)),
            Form::Pipe { ref path, radii: [first, last], sides } => {
                let radius = |index: usize| first + (last - first) * index as f32 / (path.len() - 1) as f32;
                let rings = path.iter().enumerate().map(|(index, &point)| (point.into(), radius(index))).collect();
                self.add(Shape::Pipe { rings, sides: sides.unwrap_or(10) });
            }
            Form::Ring { radii: [radius, wire] } => {
                let ring = |step: u8| (Vec2::from_angle(f32::from(step) * TAU / 10.0).extend(0.0) * radius, wire);
                self.add(Shape::Pipe { rings: (0..=10).map(ring).collect(), sides: 4 });
            }
            Form::Rail { ref path } => path.windows(2).for_each(|pair| self.rail(pair[0].into(), pair[1].into())),
            Form::Container { length } => self.container(length),
            Form::Propeller { radius } => self.propeller(radius),
            Form::Columns { radius, height } => self.columns(radius, height, random),
            Form::Hull(ref plan) => hull::build(plan, self, random),
        }
    }

    fn add(&mut self, shape: Shape) {
        self.add_at(shape, Quat::IDENTITY, Vec3::ZERO);
    }

    fn add_at(&mut self, shape: Shape, turn: Quat, at: Vec3) {
        let place = self.place * Affine3A::from_rotation_translation(turn, at);
        self.pieces.push(Piece { shape, place, color: self.color, finish: self.finish, is_solid: self.is_solid });
    }

    /// The same yard, for pieces of another colour and finish.
    fn painted(&mut self, color: [u8; 3], finish: Finish) -> Yard<'_> {
        Yard { pieces: self.pieces, place: self.place, color, finish, is_solid: self.is_solid }
    }

    /// The same yard, for pieces that are only seen.
    fn flimsy(&mut self) -> Yard<'_> {
        Yard { is_solid: false, ..self.painted(self.color, self.finish) }
    }

    fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, sides: u8) {
        self.add(Shape::Pipe { rings: vec![(from, radius), (to, radius)], sides });
    }

    fn beam(&mut self, from: Vec3, to: Vec3, size: Vec2) {
        let turn = Quat::from_euler(EulerRot::YXZ, yaw_of(to - from), pitch_of(to - from), 0.0);
        let half = size.extend(from.distance(to).max(0.02)) / 2.0;
        self.add_at(Shape::Box(half), turn, from.midpoint(to) - turn * Vec3::Y * half.y);
    }

    fn rail(&mut self, from: Vec3, to: Vec3) {
        let (mut yard, gaps) = (self.flimsy(), (from.distance(to) / 2.0).round().max(1.0));
        for foot in (0..=gaps as u32).map(|post| from.lerp(to, post as f32 / gaps)) {
            yard.rod(foot, foot + Vec3::Y, 0.05, 3);
        }
        for (height, radius) in [(0.55, 0.03), (1.0, 0.055)] {
            yard.rod(from + Vec3::Y * height, to + Vec3::Y * height, radius, 3);
        }
    }

    fn container(&mut self, length: f32) {
        let half = CONTAINER.extend(length) / 2.0;
        let middle = Vec3::Y * half.y;
        self.painted(self.color, Finish::Ribbed).add_at(Shape::Box(half), Quat::IDENTITY, middle);
        let mut frame = self.painted(shaded(self.color, 0.8), Finish::Painted);
        let mut frame = frame.flimsy();
        for (axis, signs) in (0..3).flat_map(|axis| {
            [Vec2::ONE, -Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)].map(|signs| (axis, signs))
        }) {
            let edge = (Vec3::AXES[(axis + 1) % 3] * signs.x + Vec3::AXES[(axis + 2) % 3] * signs.y) * (half - 0.05);
            frame.rod(middle + edge - Vec3::AXES[axis] * half, middle + edge + Vec3::AXES[axis] * half, 0.14, 4);
        }
        // The bars that lock its doors.
        let mut bars = frame.painted([190, 190, 180], Finish::Painted);
        for x in [-0.8, -0.25, 0.25, 0.8] {
            bars.rod(Vec3::new(x, 0.1, half.z + 0.05), Vec3::new(x, CONTAINER.y - 0.1, half.z + 0.05), 0.04, 3);
        }
    }

    fn propeller(&mut self, radius: f32) {
        self.add(Shape::Ball(Vec3::new(0.22, 0.22, 0.4) * radius));
        for blade in 0..4_u8 {
            let spoke = Quat::from_rotation_z(f32::from(blade) * FRAC_PI_2);
            let turn = spoke * Quat::from_rotation_y(0.5) * Quat::from_rotation_z(0.25);
            self.add_at(Shape::Ball(Vec3::new(0.27, 0.48, 0.05) * radius), turn, spoke * Vec3::Y * radius * 0.55);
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
                // The slope outweighs the scatter, so that no column is the floor of a well.
                let top = height * (share + random.signed() * 0.4 * pitch / radius).max(0.0) + 0.4;
                let color = shaded(self.color, random.between(0.82, 1.1));
                self.painted(color, Finish::Stone).rod(foot - Vec3::Y * 3.0, foot + Vec3::Y * top, COLUMN_RADIUS, 6);
            }
        }
    }
}

fn shaded(color: [u8; 3], brightness: f32) -> [u8; 3] {
    color.map(|byte| (f32::from(byte) * brightness) as u8)
}
