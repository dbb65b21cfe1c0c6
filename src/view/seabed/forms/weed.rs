//! The meshes of kelp, sea grass and ferns.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::builder::{tissue, PlantBuilder};
use crate::engine::geometry::smoothstep;
use crate::view::draw::mesh_builder::{direction_around_y, Material, MeshBuilder};

impl PlantBuilder {
    pub(super) fn kelp(&mut self) {
        let stalk = |rise: f32| Vec3::new((rise * 5.0).sin() * 0.02, rise, (rise * 3.7).cos() * 0.02 - 0.02);
        let material = |rise: f32, pale: f32| tissue(rise.sqrt(), pale, rise * (0.3 + rise * 0.7) * 0.06);
        let rings = Vec::from_iter(
            (0..=10).map(|step| step as f32 / 10.0).map(|rise| (stalk(rise), 0.004, material(rise, 0.0))),
        );
        self.mesh.append(&MeshBuilder::tube(&rings, 3));
        for leaf in 0..30 {
            let root = 0.1 + leaf as f32 * 0.031;
            let (out, length) = (direction_around_y(leaf as f32 * 2.4), self.random.between(0.1, 0.17));
            let twist = self.random.signed();
            self.mesh.append(&MeshBuilder::sheet(self.by_lod(5, 2), 1, |along, across| {
                let width = (along.powf(0.75) * PI).sin().max(0.03) * 0.017;
                let side = Quat::from_axis_angle(out, twist + along * 1.4) * out.cross(Vec3::Y);
                let spine = stalk(root) + (out * along.sqrt() * 0.55 + Vec3::Y * along * along * 0.85) * length;
                (spine + side * (across * 2.0 - 1.0) * width, material(root + along * 0.12, along * 0.08))
            }));
        }
    }

    pub(super) fn grass(&mut self) {
        for blade in 0..self.by_lod(16, 9) {
            let foot = direction_around_y(blade as f32 * 2.4) * self.random.between(0.05, 0.6);
            let (lean, height) = (direction_around_y(self.random.unit() * TAU), self.random.between(0.5, 1.0));
            let width = self.by_lod(0.035, 0.06);
            self.mesh.append(&MeshBuilder::sheet(self.by_lod(3, 1), 1, |along, across| {
                let spine = foot + (Vec3::Y * along + lean * along * along * 0.35) * height;
                let side = lean.cross(Vec3::Y) * (across * 2.0 - 1.0) * width * smoothstep(1.05, 0.4, along);
                (spine + side, tissue(along.sqrt(), along * along * 0.1, along * along * 0.2))
            }));
        }
    }

    pub(super) fn giant_kelp(&mut self) {
        // Near its top the stalk lies over with the current, and its blades make a canopy.
        let stalk = |rise: f32| {
            Vec3::new(
                (rise * 6.0).sin() * 0.015 + rise.powi(6) * 0.13,
                rise - rise.powi(6) * 0.06,
                (rise * 4.3).sin() * 0.02,
            )
        };
        // A little emission stands in for sunlight that passes through thin blades.
        let material = |rise: f32, tip: f32| Material {
            emission: rise * tip * 0.07,
            ..tissue(rise.min(1.0).powf(0.7), tip * 0.04, rise * (0.3 + rise * 0.7) * 0.045 + tip * 0.008)
        };
        let rows = self.by_lod(12, 6);
        let rings = Vec::from_iter(
            (0..=rows).map(|row| row as f32 / rows as f32).map(|rise| (stalk(rise), 0.0019, material(rise, 0.0))),
        );
        self.mesh.append(&MeshBuilder::tube(&rings, 3));
        for blade in 0..44 {
            // The lowest blades are above a diver's head, so that a grove hides nothing that machines can see.
            let root = 0.17 + 0.83 * (blade as f32 / 43.0).powf(0.8);
            let out = (direction_around_y(blade as f32 * 2.4) + Vec3::X * 0.55).normalize();
            let (length, twist) = (self.random.between(0.07, 0.11) * (0.8 + root * 0.5), self.random.signed());
            self.mesh.append(&MeshBuilder::sheet(self.by_lod(4, 2), 1, |along, across| {
                let width = (along.powf(0.8) * PI).sin().max(0.04) * 0.0135;
                let side = Quat::from_axis_angle(out, 0.9 + twist + along * 1.2) * out.cross(Vec3::Y);
                let droop = (along * 2.4).sin() * 0.42 - along * along * 0.2;
                (
                    stalk(root) + (out * along + Vec3::Y * droop) * length + side * (across * 2.0 - 1.0) * width,
                    material(root, along),
                )
            }));
        }
    }

    pub(super) fn fern(&mut self) {
        for frond in 0..9 {
            let (out, lean) = (direction_around_y(frond as f32 * 2.4), 0.25 + frond as f32 * 0.075);
            let (length, rows) = (self.random.between(0.75, 1.0), self.by_lod(10, 3));
            self.mesh.append(&MeshBuilder::sheet(rows, self.by_lod(2, 1), |along, across| {
                let lobe =
                    if rows > 3 && ((along * rows as f32).round() as u32).is_multiple_of(2) { 0.55 } else { 1.0 };
                let (side, width) = (across * 2.0 - 1.0, (along.powf(1.1) * PI).sin().max(0.1) * 0.13 * lobe);
                let spine = out * lean * along.powf(1.4) + Vec3::Y * (along - lean * along.powi(3) * 0.55);
                let point = (spine + (out.cross(Vec3::Y) * side + Vec3::Y * side.abs() * 0.4) * width) * length;
                (point, tissue(along.sqrt(), along * side.abs() * 0.1, along * along * 0.12))
            }));
        }
    }
}
