//! The meshes of deep-water life: urchins, tube worms, sea pens, lanterns and jellyfish.

use std::f32::consts::PI;

use glam::Vec3;

use super::builder::{tissue, Lod, PlantBuilder};
use crate::view::draw::mesh_builder::{direction_around_y, Material, MeshBuilder};

/// How high a jellyfish floats above its instance's origin, in model units. Its bell is about a tenth of that across.
pub const JELLY_HEIGHT: f32 = 0.95;

/// The material of a stalk, which stays dark where the rest of a plant glows.
fn stem_material(sway: f32) -> Material {
    Material { color: Vec3::splat(0.3), ..tissue(0.3, 0.35, sway) }
}

impl PlantBuilder {
    pub(super) fn urchins(&mut self) {
        for (centre, size) in [(Vec3::Y * 0.1, 1.0), (Vec3::new(0.5, 0.06, 0.25), 0.65)] {
            let (rows, sides, radius) = self.by_lod((3, 5, 0.17), (2, 5, 0.19), (2, 3, 0.23));
            self.mesh
                .append(&MeshBuilder::sphere(rows, sides, |out| (centre + out * radius * size, tissue(0.1, 0.0, 0.0))));
            for spine in (0..26).step_by(self.by_lod(1, 3, 5)) {
                let up = spine as f32 / 26.0;
                let out = direction_around_y(spine as f32 * 2.4) * (1.0 - up * up).sqrt() + Vec3::Y * up;
                let (root, radius) = (tissue(0.2, 0.0, 0.0), self.by_lod(0.035, 0.08, 0.16) * size);
                let (tip, pale) = (centre + out * 0.45 * size, tissue(1.0, 0.15, 0.0));
                match self.lod {
                    Lod::Far => self.spike((centre, root), out.any_orthonormal_vector() * radius, (tip, pale)),
                    _ => self.mesh.append(&MeshBuilder::tube(&[(centre, radius, root), (tip, 0.0, pale)], 3)),
                }
            }
        }
    }

    pub(super) fn tubeworms(&mut self) {
        for worm in 0..9 {
            let (out, height) =
                (direction_around_y(worm as f32 * 2.4) * (worm as f32 / 8.0).sqrt(), self.random.between(0.5, 1.0));
            let at = |fraction: f32| out * (0.2 + fraction * fraction * 0.2) + Vec3::Y * fraction * height;
            let tube = |fraction: f32| (at(fraction), 0.03, tissue(fraction * 0.5, 1.0, fraction * fraction * 0.03));
            let plume =
                |fraction: f32, radius: f32| (at(fraction), radius, tissue(1.0, 0.0, fraction * fraction * 0.04));
            let fine =
                vec![tube(-0.1), tube(0.4), tube(0.74), plume(0.76, 0.035), plume(0.88, 0.062), plume(1.08, 0.0)];
            let coarse = vec![tube(-0.1), tube(0.7), plume(0.82, 0.07), plume(1.08, 0.0)];
            if self.lod == Lod::Far {
                let ((neck, _, shell), (foot, _, dark)) = (tube(0.8), tube(-0.5));
                self.spike((neck, shell), direction_around_y(worm as f32) * 0.05, (foot, dark));
            }
            let rings = self.by_lod(fine, coarse, vec![plume(0.74, 0.085), plume(1.08, 0.0)]);
            self.mesh.append(&MeshBuilder::tube(&rings, self.by_lod(5, 3, 3)));
        }
    }

    pub(super) fn sea_pen(&mut self) {
        let quill = |rise: f32| Vec3::new(0.0, rise, rise.powi(3) * 0.2);
        let sway = |rise: f32| rise * rise * 0.1;
        let stem = [-0.1, 0.3, 0.65, 1.0].map(|rise| (quill(rise), 0.02 - rise * 0.016, stem_material(sway(rise))));
        match self.lod {
            Lod::Far => self.spike((stem[0].0, stem[0].2), Vec3::X * 0.025, (stem[2].0, stem[2].2)),
            _ => self.mesh.append(&MeshBuilder::tube(&stem, 3)),
        }
        let barbs = self.by_lod(15, 7, 4);
        for (barb, side) in (0..barbs).flat_map(|barb| [(barb, -1.0), (barb, 1.0)]) {
            let fraction = barb as f32 / barbs as f32;
            let (rise, width) = (0.25 + fraction * 0.75, ((fraction * 0.85 + 0.12) * PI).sin() * 0.2);
            let tip = quill(rise + 0.11) + Vec3::new(side, 0.0, -0.4) * width;
            let root = |rise: f32| (quill(rise), tissue(0.6, 0.0, sway(rise)));
            self.mesh.append(&MeshBuilder::polygon(&[
                root(rise),
                (tip, tissue(1.0, 0.12, sway(rise + 0.11))),
                root(rise + 0.7 / barbs as f32),
            ]));
        }
    }

    pub(super) fn lanterns(&mut self) {
        for stalk in 0..4 {
            let (out, height) = (direction_around_y(stalk as f32 * 2.4), 1.0 - stalk as f32 * 0.17);
            let at =
                |fraction: f32| (out * (0.03 + fraction.powi(3) * 0.3) + Vec3::Y * (fraction * 1.9).sin()) * height;
            let (rows, sway) = (self.by_lod(5, 2, 2), height * 0.07);
            let fractions = (0..=rows).map(|row| row as f32 / rows as f32);
            let rings =
                Vec::from_iter(fractions.map(|fraction| {
                    (at(fraction), 0.016 - fraction * 0.009, stem_material(fraction * fraction * sway))
                }));
            if self.lod == Lod::Far {
                for pair in rings.windows(2) {
                    self.spike((pair[0].0, pair[0].2), out.cross(Vec3::Y) * pair[0].1 * 2.0, (pair[1].0, pair[1].2));
                }
            } else {
                self.mesh.append(&MeshBuilder::tube(&rings, 3));
            }
            self.mesh.append(&MeshBuilder::sphere(self.by_lod(5, 2, 2), self.by_lod(8, 4, 4), |round| {
                (at(1.0) + round * Vec3::new(0.05, 0.07, 0.05) - Vec3::Y * 0.05, tissue(1.0, 0.1 - round.y * 0.1, sway))
            }));
        }
    }

    pub(super) fn jelly(&mut self) {
        const BELL: f32 = 0.06;
        let centre = Vec3::Y * JELLY_HEIGHT;
        self.mesh.append(&MeshBuilder::lathe(self.by_lod(5, 2, 2), self.by_lod(12, 6, 5), |fraction, out| {
            let (sin, cos) = ((fraction * 1.2 - 0.2) * PI / 2.0).sin_cos();
            (
                centre + (out * cos + Vec3::Y * sin * 0.8) * BELL,
                tissue(1.0 - (fraction * PI).sin() * 0.3, (1.0 - fraction).powi(4) * 0.4, 0.05),
            )
        }));
        for tentacle in (0..10).step_by(self.by_lod(1, 2, 3)) {
            let (out, is_arm) = (direction_around_y(tentacle as f32 * 2.4), tentacle % 3 == 0);
            let (spread, length, width) = if is_arm { (0.25, 0.24, 0.007) } else { (0.9, 0.17, 0.0018) };
            self.mesh.append(&MeshBuilder::sheet(self.by_lod(6, 2, 1), 1, |along, across| {
                let wave = (along * 7.0 + tentacle as f32).sin() * along * 0.012;
                let spine =
                    centre + out * (BELL * spread * (1.0 - along * 0.4) + wave) - Vec3::Y * (0.012 + along * length);
                let side = out.cross(Vec3::Y) * (across * 2.0 - 1.0) * width * (1.1 - along);
                (spine + side, tissue(1.0 - along * 0.45, 0.1, 0.05 + along * 0.02))
            }));
        }
    }
}
