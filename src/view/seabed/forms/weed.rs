//! The meshes of kelp, sea grass and ferns.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::builder::{tissue, Lod, PlantBuilder};
use crate::engine::geometry::smoothstep;
use crate::view::draw::mesh_builder::{direction_around_y, Material, MeshBuilder};

impl PlantBuilder {
    pub(super) fn kelp(&mut self) {
        let stalk = |rise: f32| Vec3::new((rise * 5.0).sin() * 0.02, rise, (rise * 3.7).cos() * 0.02 - 0.02);
        let material = |rise: f32, pale: f32| tissue(rise.sqrt(), pale, rise * (0.3 + rise * 0.7) * 0.06);
        self.stalk(self.by_lod(10, 6, 3), 0.004, |rise| (stalk(rise), material(rise, 0.0)));
        for leaf in 0..30 {
            let root = 0.1 + leaf as f32 * 0.031;
            let (out, length) = (direction_around_y(leaf as f32 * 2.4), self.random.between(0.1, 0.17));
            let twist = self.random.signed();
            self.leaf(leaf, 5, |along| {
                let width = (along.powf(0.75) * PI).sin().max(0.03) * 0.017;
                let side = Quat::from_axis_angle(out, twist + along * 1.4) * out.cross(Vec3::Y);
                let spine = stalk(root) + (out * along.sqrt() * 0.55 + Vec3::Y * along * along * 0.85) * length;
                (spine, side * width, material(root + along * 0.12, along * 0.08))
            });
        }
    }

    pub(super) fn grass(&mut self) {
        for blade in 0..self.by_lod(16, 9, 5) {
            let foot = direction_around_y(blade as f32 * 2.4) * self.random.between(0.05, 0.6);
            let (lean, height) = (direction_around_y(self.random.unit() * TAU), self.random.between(0.5, 1.0));
            let half_width = lean.cross(Vec3::Y) * self.by_lod(0.035, 0.06, 0.11);
            let spine = |along: f32| {
                let material = tissue(along.sqrt(), along * along * 0.1, along * along * 0.2);
                (foot + (Vec3::Y * along + lean * along * along * 0.35) * height, material)
            };
            match self.lod {
                Lod::Fine => self.mesh.append(&MeshBuilder::sheet(3, 1, |along, across| {
                    let (middle, material) = spine(along);
                    (middle + half_width * (across * 2.0 - 1.0) * smoothstep(1.05, 0.4, along), material)
                })),
                _ => self.spike(spine(0.0), half_width, spine(1.0)),
            }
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
        self.stalk(self.by_lod(12, 6, 4), 0.0019, |rise| (stalk(rise), material(rise, 0.0)));
        for blade in 0..44 {
            // The lowest blades are above a diver's head, so that a grove hides nothing that machines can see.
            let root = 0.17 + 0.83 * (blade as f32 / 43.0).powf(0.8);
            let out = (direction_around_y(blade as f32 * 2.4) + Vec3::X * 0.55).normalize();
            let (length, twist) = (self.random.between(0.07, 0.11) * (0.8 + root * 0.5), self.random.signed());
            self.leaf(blade, 4, |along| {
                let width = (along.powf(0.8) * PI).sin().max(0.04) * 0.0135;
                let side = Quat::from_axis_angle(out, 0.9 + twist + along * 1.2) * out.cross(Vec3::Y);
                let droop = (along * 2.4).sin() * 0.42 - along * along * 0.2;
                (stalk(root) + (out * along + Vec3::Y * droop) * length, side * width, material(root, along))
            });
        }
    }

    pub(super) fn fern(&mut self) {
        for frond in 0..9 {
            let (out, lean) = (direction_around_y(frond as f32 * 2.4), 0.25 + frond as f32 * 0.075);
            let (length, rows) = (self.random.between(0.75, 1.0), self.by_lod(10, 3, 2));
            let end_width = self.by_lod(0.1, 0.0, 0.0);
            self.mesh.append(&MeshBuilder::sheet(rows, self.by_lod(2, 1, 1), |along, across| {
                let lobe =
                    if rows > 3 && ((along * rows as f32).round() as u32).is_multiple_of(2) { 0.55 } else { 1.0 };
                let (side, width) = (across * 2.0 - 1.0, (along.powf(1.1) * PI).sin().max(end_width) * 0.13 * lobe);
                let spine = out * lean * along.powf(1.4) + Vec3::Y * (along - lean * along.powi(3) * 0.55);
                let point = (spine + (out.cross(Vec3::Y) * side + Vec3::Y * side.abs() * 0.4) * width) * length;
                (point, tissue(along.sqrt(), along * side.abs() * 0.1, along * along * 0.12))
            }));
        }
    }

    /// Adds a stalk through `point`, from 0 at its foot to 1. From far it is a ribbon that twists as it rises.
    fn stalk(&mut self, rows: usize, radius: f32, point: impl Fn(f32) -> (Vec3, Material)) {
        let rises = (0..=rows).map(|row| row as f32 / rows as f32);
        self.mesh.append(&match self.lod {
            Lod::Far => MeshBuilder::sheet(rows, 1, |rise, across| {
                let (middle, material) = point(rise);
                (middle + direction_around_y(rise * 2.5) * radius * 1.3 * (across * 2.0 - 1.0), material)
            }),
            _ => MeshBuilder::tube(&Vec::from_iter(rises.map(point).map(|(at, material)| (at, radius, material))), 3),
        });
    }

    /// Adds the leaf with this `number`. `section` gives the spine, half the width and the material, from 0 at the
    /// root to 1. A coarse leaf is a diamond. From far, two leaves in three are each one wider triangle.
    fn leaf(&mut self, number: usize, fine_rows: usize, section: impl Fn(f32) -> (Vec3, Vec3, Material)) {
        let [(root, _, dark), (middle, half_width, green), (tip, _, pale)] = [0.0, 0.5, 1.0].map(&section);
        match self.lod {
            Lod::Fine => self.mesh.append(&MeshBuilder::sheet(fine_rows, 1, |along, across| {
                let (spine, half_width, material) = section(along);
                (spine + half_width * (across * 2.0 - 1.0), material)
            })),
            Lod::Coarse => {
                let corners = [(middle - half_width, green), (root, dark), (middle + half_width, green), (tip, pale)];
                self.mesh.append(&MeshBuilder::polygon(&corners));
            }
            Lod::Far if number % 3 != 1 => self.spike((root.lerp(middle, 0.3), green), half_width * 1.7, (tip, pale)),
            Lod::Far => {}
        }
    }
}
