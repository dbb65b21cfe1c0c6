//! The meshes of coral, sponges, anemones, pebbles and starfish.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};

use super::builder::{tissue, Lod, PlantBuilder};
use crate::engine::geometry::noise;
use crate::view::draw::mesh_builder::{direction_around_y, Material, MeshBuilder};

impl PlantBuilder {
    pub(super) fn staghorn(&mut self) {
        for trunk in 0..5 {
            let out = direction_around_y(trunk as f32 * TAU / 4.0 + self.random.unit());
            let lean = if trunk == 4 { 0.1 } else { self.random.between(0.7, 1.3) };
            self.staghorn_branch(out * 0.04, (Vec3::Y + out * lean).normalize(), 0);
        }
    }

    fn staghorn_branch(&mut self, from: Vec3, heading: Vec3, depth: u8) {
        let radius = 0.052 * 0.8_f32.powi(depth.into());
        let to = from + heading * self.random.between(0.22, 0.36);
        let ring =
            |point: Vec3, radius: f32, pale: f32| (point, radius, tissue(point.length().min(0.7) / 0.7, pale, 0.0));
        let rings = match (depth, self.lod) {
            (2, Lod::Fine) => {
                vec![ring(from, radius, 0.0), ring(to, radius * 0.75, 0.3), ring(to + heading * 0.03, 0.0, 0.7)]
            }
            (2, _) => vec![ring(from, radius * 1.5, 0.0), ring(to + heading * 0.06, 0.0, 0.45)],
            _ => vec![ring(from, radius, 0.0), ring(to + heading * 0.02, radius * 0.8, 0.0)],
        };
        if self.lod == Lod::Far {
            let across = heading.cross(direction_around_y(to.y * 40.0)).normalize_or(Vec3::X) * radius * 2.2;
            self.spike((from, rings[0].2), across, (to + heading * if depth == 2 { 0.06 } else { 0.2 }, rings[1].2));
        } else {
            self.mesh.append(&MeshBuilder::tube(&rings, self.by_lod(5, 3, 3)));
        }
        if depth < 2 {
            let fork = heading.cross(self.random.in_ball()).normalize_or(Vec3::X) * 0.6;
            for side in [fork, -fork] {
                self.staghorn_branch(to, (heading + side + Vec3::Y * 0.35).normalize(), depth + 1);
            }
        }
    }

    /// Adds one rib of a sea fan, and recursively all that fork from it. `lean` is in radians from the vertical.
    pub(super) fn fan_branch(&mut self, from: Vec3, lean: f32, depth: i32) {
        let mut random = self.random.fork();
        let length = if depth == 0 { 0.12 } else { 0.27 * 0.82_f32.powi(depth - 1) * random.between(0.8, 1.2) };
        let to = from + Vec3::new(lean.sin(), lean.cos(), 0.0) * length;
        let across = Vec3::new(lean.cos(), -lean.sin(), 0.0) * 0.026 * self.by_lod(0.84_f32, 0.97, 1.0).powi(depth);
        let corner = |point: Vec3| {
            let rise = point.length().min(1.0);
            (point + Vec3::Z * point.x * point.x * 0.45, tissue(rise.sqrt(), rise.powi(4) * 0.22, rise * rise * 0.07))
        };
        if self.lod == Lod::Far {
            // The last ribs reach as far as those that are left out would.
            let end = from.lerp(to, if depth == 3 { 1.8 } else { 1.1 });
            self.mesh.append(&MeshBuilder::polygon(&[from, end + across * 1.8, end - across * 1.8].map(corner)));
        } else {
            let corners = [from - across, from + across, to + across * 0.8, to - across * 0.8];
            self.mesh.append(&MeshBuilder::polygon(&corners.map(corner)));
        }
        let forks: &[f32] = if depth == 0 { &[-0.95, -0.32, 0.32, 0.95] } else { &[-0.3, 0.3] };
        if depth < self.by_lod(5, 4, 3) {
            for fork in forks {
                self.random = random.fork();
                self.fan_branch(to, lean * 0.92 + fork * random.between(0.7, 1.3), depth + 1);
            }
        }
    }

    pub(super) fn plate_coral(&mut self) {
        for (tier, radius) in [0.55, 0.42, 0.3].into_iter().enumerate() {
            let centre = direction_around_y(tier as f32 * 2.3) * 0.2 + Vec3::Y * (0.13 + tier as f32 * 0.15);
            let seed = self.random.bits();
            // The profile goes up the stem, out beneath the dish and back across its top. Each point is spread, height,
            // light and paleness.
            let fine = [
                (0.14, -0.4, 0.0, 0.0),
                (0.25, -0.07, 0.0, 0.0),
                (1.0, 0.03, 0.7, 0.35),
                (0.95, 0.06, 1.0, 0.5),
                (0.8, 0.035, 1.0, 0.0),
                (0.0, -0.02, 0.4, 0.0),
            ];
            let coarse = vec![(0.1, -0.16, 0.0, 0.0), (1.0, 0.045, 1.0, 0.25), (0.0, 0.0, 0.6, 0.0)];
            let profile = self.by_lod(fine.to_vec(), coarse, vec![(0.0, -0.17, 0.25, 0.0), (1.05, 0.045, 1.0, 0.25)]);
            let rows = profile.len() - 1;
            self.mesh.append(&MeshBuilder::lathe(rows, self.by_lod(16, 8, 6), |fraction, out| {
                let (spread, height, rise, pale) = profile[(fraction * rows as f32).round() as usize];
                let reach = spread * radius * (1.0 + noise::value(out * 1.6, seed) * 0.3);
                let wave = noise::value(out * 2.6, !seed) * spread * spread * 0.06;
                (centre + out * reach + Vec3::Y * (height + wave), tissue(rise, pale, 0.0))
            }));
        }
    }

    pub(super) fn brain_coral(&mut self) {
        for (centre, radius, rows) in [(Vec3::Y * 0.1, 0.42, 12), (Vec3::new(0.42, 0.03, 0.2), 0.22, 7)] {
            let (seed, furrowed) = (self.random.bits(), self.by_lod(1.0, 0.0, 0.0));
            let (rows, sides) = self.by_lod((rows, rows * 2), (rows / 3, rows / 2 + 3), (rows / 6, rows / 3 + 2));
            let radius = radius * self.by_lod(1.0, 1.02, 1.12);
            self.mesh.append(&MeshBuilder::lathe(rows, sides, |fraction, out| {
                let tilt = (fraction * 1.25 - 0.25) * PI / 2.0;
                let direction = out * tilt.cos() + Vec3::Y * tilt.sin();
                let ridge = (noise::value(direction * 2.1, seed) * 11.0).sin() * furrowed;
                let point = centre + direction * Vec3::new(1.0, 0.8, 1.0) * radius * (1.0 + ridge * 0.045);
                (point, tissue(fraction.sqrt() * (0.7 + ridge * 0.3), ridge.max(0.0) * 0.14, 0.0))
            }));
        }
    }

    pub(super) fn sponge(&mut self) {
        for pipe in 0..6 {
            let out = direction_around_y(pipe as f32 * 2.4) * (pipe as f32 / 5.0).sqrt();
            let height = (1.0 - pipe as f32 * 0.12) * self.random.between(0.85, 1.0);
            let girth = 0.055 + height * 0.05;
            let ring = |fraction: f32, radius: f32, rise: f32, pale: f32| {
                let centre = out * (0.1 + fraction.max(0.0).sqrt() * 0.22) + Vec3::Y * fraction * height;
                (centre, radius * girth, tissue(rise, pale, fraction * fraction * 0.015))
            };
            let (foot, belly, lip) = (ring(-0.1, 0.6, 0.0, 0.0), ring(0.55, 1.1, 0.7, 0.0), ring(1.0, 0.92, 1.0, 0.35));
            if self.lod == Lod::Far {
                self.mesh.append(&MeshBuilder::tube(&[ring(-0.6, 0.0, 0.0, 0.0), ring(1.0, 1.25, 1.0, 0.25)], 3));
                continue;
            }
            let sides = self.by_lod(7, 4, 4);
            self.mesh.append(&MeshBuilder::tube(
                &self.by_lod(vec![foot, belly, ring(0.9, 0.9, 1.0, 0.0), lip], vec![foot, lip], vec![]),
                sides,
            ));
            let throat = Material { color: Vec3::splat(0.03), ..tissue(0.0, 0.0, 0.0) };
            self.mesh.append(&MeshBuilder::tube(
                &[(ring(0.86, 0.0, 0.0, 0.0).0, 0.0, throat), (lip.0, lip.1 * 0.97, tissue(0.2, 0.0, 0.015))],
                sides,
            ));
        }
    }

    pub(super) fn anemone(&mut self) {
        let column =
            [(-0.1, 0.2), (0.16, 0.17), (0.2, 0.0)].map(|(y, radius)| (Vec3::Y * y, radius, tissue(0.1, 0.0, 0.0)));
        self.mesh.append(&MeshBuilder::tube(&column[..self.by_lod(3, 3, 2)], self.by_lod(6, 5, 3)));
        for tentacle in (0..34).step_by(self.by_lod(1, 2, 3)) {
            let out = direction_around_y(tentacle as f32 * 2.4) * (tentacle as f32 / 34.0).sqrt();
            let ring = |fraction: f32, radius: f32| {
                let centre = out * (0.14 + fraction * 0.42)
                    + Vec3::Y * (0.15 + fraction * (0.55 - out.length() * fraction * 0.36));
                (
                    centre,
                    radius,
                    Material {
                        emission: fraction.powi(4) * 0.22,
                        ..tissue(fraction, fraction.powi(3) * 0.55, fraction * fraction * 0.11)
                    },
                )
            };
            let (root, tip) = (ring(0.0, 0.07), ring(1.1, 0.0));
            match self.lod {
                Lod::Fine => {
                    let rings = [ring(0.0, 0.03), ring(0.5, 0.028), ring(0.9, 0.032), ring(1.0, 0.0)];
                    self.mesh.append(&MeshBuilder::tube(&rings, 3));
                }
                Lod::Coarse => self.mesh.append(&MeshBuilder::tube(&[root, tip], 3)),
                Lod::Far => self.spike((root.0, root.2), direction_around_y(tentacle as f32) * 0.14, (tip.0, tip.2)),
            }
        }
    }

    pub(super) fn pebbles(&mut self) {
        for stone in 0..self.by_lod(5, 3, 2) {
            let (radius, seed) = (0.24 / (1.0 + stone as f32 * 0.6), self.random.bits());
            let lump = MeshBuilder::sphere(self.by_lod(4, 3, 2), self.by_lod(6, 4, 4), |direction| {
                (
                    direction * (1.0 + noise::value(direction * 1.7, seed) * 0.35),
                    tissue(direction.y.max(0.0).sqrt(), 0.0, 0.0),
                )
            });
            let centre =
                direction_around_y(stone as f32 * 2.4) * (stone as f32).sqrt() * 0.36 + Vec3::Y * (0.05 + radius * 0.2);
            let size = Vec3::new(1.2, 0.7, 0.9) * radius * self.by_lod(1.0, 1.1, 1.25);
            let turn = Quat::from_rotation_y(stone as f32);
            self.mesh
                .append_transformed(&lump.flat_shaded(), Affine3A::from_scale_rotation_translation(size, turn, centre));
        }
    }

    pub(super) fn starfish(&mut self) {
        for arm in 0..5 {
            let (out, curl) = (direction_around_y(arm as f32 * TAU / 5.0), self.random.signed() * 0.14);
            let ring = |fraction: f32, radius: f32| {
                let centre = out * fraction * 0.5 + out.cross(Vec3::Y) * curl * fraction * fraction + Vec3::Y * 0.14;
                (centre, radius, tissue(1.0, fraction * 0.2, 0.0))
            };
            let whole = vec![ring(0.0, 0.1), ring(0.5, 0.07), ring(0.9, 0.035), ring(1.0, 0.0)];
            let rings = self.by_lod(whole.clone(), whole, vec![ring(0.0, 0.13), ring(1.1, 0.0)]);
            self.mesh.append(&MeshBuilder::tube(&rings, self.by_lod(5, 3, 3)));
        }
    }
}
