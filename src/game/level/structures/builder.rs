//! [`PieceBuilder`]: places primitive pieces, and the small forms that are made of a few.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};

use super::piece::{PieceShape, StructurePiece};
use crate::engine::geometry::{direction, pitch_of, yaw_of};
use crate::engine::random::Random;
use crate::game::content::SurfaceFinish;

/// A container's width and height, in metres.
const CONTAINER_SIZE: Vec2 = Vec2::new(2.5, 2.6);
/// The distance from a basalt column's axis to a corner, in metres.
const COLUMN_RADIUS: f32 = 0.95;

/// Appends pieces to a list, with the current transform, colour and finish.
pub struct PieceBuilder<'a> {
    pub pieces: &'a mut Vec<StructurePiece>,
    pub transform: Affine3A,
    pub color: [u8; 3],
    pub finish: SurfaceFinish,
    pub is_solid: bool,
}

impl PieceBuilder<'_> {
    pub fn add(&mut self, shape: PieceShape) {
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
    pub fn painted(&mut self, color: [u8; 3], finish: SurfaceFinish) -> PieceBuilder<'_> {
        PieceBuilder { pieces: self.pieces, transform: self.transform, color, finish, is_solid: self.is_solid }
    }

    /// A builder for the same list and transform, whose pieces are drawn but do not collide.
    fn non_solid(&mut self) -> PieceBuilder<'_> {
        PieceBuilder { is_solid: false, ..self.painted(self.color, self.finish) }
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, sides: u8) {
        self.add(PieceShape::Pipe { rings: vec![(from, radius), (to, radius)], sides });
    }

    pub fn beam(&mut self, from: Vec3, to: Vec3, size: Vec2) {
        let orientation = Quat::from_euler(EulerRot::YXZ, yaw_of(to - from), pitch_of(to - from), 0.0);
        let half = size.extend(from.distance(to).max(0.02)) / 2.0;
        self.add_at(PieceShape::Box(half), orientation, from.midpoint(to) - orientation * Vec3::Y * half.y);
    }

    pub fn rail(&mut self, from: Vec3, to: Vec3) {
        let (mut builder, gaps) = (self.non_solid(), (from.distance(to) / 2.0).round().max(1.0));
        for foot in (0..=gaps as u32).map(|post| from.lerp(to, post as f32 / gaps)) {
            builder.rod(foot, foot + Vec3::Y, 0.05, 3);
        }
        for (height, radius) in [(0.55, 0.03), (1.0, 0.055)] {
            builder.rod(from + Vec3::Y * height, to + Vec3::Y * height, radius, 3);
        }
    }

    pub fn container(&mut self, length: f32) {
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

    pub fn propeller(&mut self, radius: f32) {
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

    pub fn columns(&mut self, radius: f32, height: f32, random: &mut Random) {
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

pub fn shaded(color: [u8; 3], brightness: f32) -> [u8; 3] {
    color.map(|byte| (f32::from(byte) * brightness) as u8)
}
