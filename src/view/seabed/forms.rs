//! The shapes of coral and plants. Each stands on its origin, is about 1 across or high, and is dyed by its instance.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec3};
use nanoserde::DeRon;

use crate::engine::geometry::{noise, smoothstep};
use crate::engine::random::Random;
use crate::view::sculpt::{round_y, Sculpt, Skin};

/// A way to grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Form {
    /// Forking antlers with pale tips.
    Staghorn,
    /// A flat tree of ribs.
    Fan,
    /// Tiers of wavy dishes.
    Plate,
    /// Furrowed domes.
    Brain,
    /// A clump of open pipes.
    Sponge,
    /// A crown of swaying tentacles.
    Anemone,
    /// A tall stalk with long leaves.
    Kelp,
    /// A tuft of blades.
    Grass,
    /// A few loose stones.
    Pebbles,
    /// A starfish.
    Star,
}

/// Both are grown from the same random numbers, so that one can replace the other unnoticed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Fine,
    Coarse,
}

impl Form {
    pub(super) fn sculpt(self, detail: Detail, seed: u64) -> Sculpt {
        let mut plant = Plant { shape: Sculpt::default(), random: Random::new(seed), detail };
        match self {
            Self::Staghorn => plant.staghorn(),
            Self::Fan => plant.rib(Vec3::ZERO, 0.0, 0),
            Self::Plate => plant.plates(),
            Self::Brain => plant.domes(),
            Self::Sponge => plant.pipes(),
            Self::Anemone => plant.anemone(),
            Self::Kelp => plant.kelp(),
            Self::Grass => plant.grass(),
            Self::Pebbles => plant.pebbles(),
            Self::Star => plant.star(),
        }
        plant.shape
    }

    /// From 0, if it grows straight up, to 1, if it lies on whatever slope it finds.
    pub(super) fn clinging(self) -> f32 {
        match self {
            Self::Kelp | Self::Grass => 0.0,
            Self::Plate => 0.15,
            Self::Fan | Self::Sponge | Self::Staghorn => 0.4,
            Self::Anemone => 0.7,
            Self::Brain | Self::Pebbles | Self::Star => 1.0,
        }
    }

    /// Machines see through growth, so where they walk it must stay too low or too thin to hide one.
    pub(super) fn tallest_on_sand(self) -> f32 {
        match self {
            Self::Kelp | Self::Fan => f32::MAX,
            _ => 1.0,
        }
    }

    /// How dark its shadow is.
    pub(super) fn shadow(self) -> f32 {
        match self {
            Self::Pebbles | Self::Star => 0.0,
            Self::Grass => 0.16,
            Self::Fan | Self::Kelp => 0.3,
            Self::Staghorn | Self::Anemone => 0.55,
            Self::Plate | Self::Brain | Self::Sponge => 0.75,
        }
    }
}

/// Living tissue, `rise` of the way from its shaded root to its tip. `pale` washes the dye out.
fn flesh(rise: f32, pale: f32, sway: f32) -> Skin {
    Skin { dye: 1.0 - pale, sway, openness: 0.35 + 0.65 * rise, ..Skin::plain(Vec3::splat(0.62 + 0.38 * rise)) }
}

struct Plant {
    shape: Sculpt,
    random: Random,
    detail: Detail,
}

impl Plant {
    fn pick<T>(&self, fine: T, coarse: T) -> T {
        match self.detail {
            Detail::Fine => fine,
            Detail::Coarse => coarse,
        }
    }

    fn staghorn(&mut self) {
        for trunk in 0..5 {
            let out = round_y(trunk as f32 * TAU / 4.0 + self.random.unit());
            let lean = if trunk == 4 { 0.1 } else { self.random.between(0.7, 1.3) };
            self.antler(out * 0.04, (Vec3::Y + out * lean).normalize(), 0);
        }
    }

    fn antler(&mut self, from: Vec3, heading: Vec3, depth: u8) {
        let radius = 0.052 * 0.8_f32.powi(depth.into());
        let to = from + heading * self.random.between(0.22, 0.36);
        let ring =
            |point: Vec3, radius: f32, pale: f32| (point, radius, flesh(point.length().min(0.7) / 0.7, pale, 0.0));
        let rings = match (depth, self.detail) {
            (2, Detail::Fine) => {
                vec![ring(from, radius, 0.0), ring(to, radius * 0.75, 0.3), ring(to + heading * 0.03, 0.0, 0.7)]
            }
            (2, Detail::Coarse) => vec![ring(from, radius * 1.5, 0.0), ring(to + heading * 0.06, 0.0, 0.45)],
            _ => vec![ring(from, radius, 0.0), ring(to + heading * 0.02, radius * 0.8, 0.0)],
        };
        self.shape.add(&Sculpt::tube(&rings, self.pick(5, 3)));
        if depth < 2 {
            let fork = heading.cross(self.random.in_ball()).normalize_or(Vec3::X) * 0.6;
            for side in [fork, -fork] {
                self.antler(to, (heading + side + Vec3::Y * 0.35).normalize(), depth + 1);
            }
        }
    }

    /// One rib of a fan, and all that fork from it. `lean` is from the vertical.
    fn rib(&mut self, from: Vec3, lean: f32, depth: i32) {
        let mut random = self.random.fork();
        let length = if depth == 0 { 0.12 } else { 0.27 * 0.82_f32.powi(depth - 1) * random.between(0.8, 1.2) };
        let to = from + Vec3::new(lean.sin(), lean.cos(), 0.0) * length;
        let across = Vec3::new(lean.cos(), -lean.sin(), 0.0) * 0.026 * self.pick(0.84_f32, 0.97).powi(depth);
        let corner = |point: Vec3| {
            let rise = point.length().min(1.0);
            (point + Vec3::Z * point.x * point.x * 0.45, flesh(rise.sqrt(), rise.powi(4) * 0.22, rise * rise * 0.07))
        };
        self.shape
            .add(&Sculpt::polygon(&[from - across, from + across, to + across * 0.8, to - across * 0.8].map(corner)));
        let forks: &[f32] = if depth == 0 { &[-0.95, -0.32, 0.32, 0.95] } else { &[-0.3, 0.3] };
        if depth < self.pick(5, 4) {
            for fork in forks {
                self.random = random.fork();
                self.rib(to, lean * 0.92 + fork * random.between(0.7, 1.3), depth + 1);
            }
        }
    }

    fn plates(&mut self) {
        for (tier, radius) in [0.55, 0.42, 0.3].into_iter().enumerate() {
            let middle = round_y(tier as f32 * 2.3) * 0.2 + Vec3::Y * (0.13 + tier as f32 * 0.15);
            let seed = self.random.bits();
            // Up the stem, out beneath the dish, and back across its top: spread, height, light and paleness.
            let fine = [
                (0.14, -0.4, 0.0, 0.0),
                (0.25, -0.07, 0.0, 0.0),
                (1.0, 0.03, 0.7, 0.35),
                (0.95, 0.06, 1.0, 0.5),
                (0.8, 0.035, 1.0, 0.0),
                (0.0, -0.02, 0.4, 0.0),
            ];
            let profile =
                self.pick(fine.to_vec(), vec![(0.1, -0.16, 0.0, 0.0), (1.0, 0.045, 1.0, 0.25), (0.0, 0.0, 0.6, 0.0)]);
            let rows = profile.len() - 1;
            self.shape.add(&Sculpt::lathe(rows, self.pick(16, 8), |share, out| {
                let (spread, height, rise, pale) = profile[(share * rows as f32).round() as usize];
                let reach = spread * radius * (1.0 + noise::value(out * 1.6, seed) * 0.3);
                let wave = noise::value(out * 2.6, !seed) * spread * spread * 0.06;
                (middle + out * reach + Vec3::Y * (height + wave), flesh(rise, pale, 0.0))
            }));
        }
    }

    fn domes(&mut self) {
        for (middle, radius, rows) in [(Vec3::Y * 0.1, 0.42, 12), (Vec3::new(0.42, 0.03, 0.2), 0.22, 7)] {
            let (seed, furrowed) = (self.random.bits(), self.pick(1.0, 0.0));
            let rows = self.pick(rows, rows / 3 + 1);
            self.shape.add(&Sculpt::lathe(rows, rows * 2, |share, out| {
                let tilt = (share * 1.25 - 0.25) * PI / 2.0;
                let direction = out * tilt.cos() + Vec3::Y * tilt.sin();
                let ridge = (noise::value(direction * 2.1, seed) * 11.0).sin() * furrowed;
                let point = middle + direction * Vec3::new(1.0, 0.8, 1.0) * radius * (1.0 + ridge * 0.045);
                (point, flesh(share.sqrt() * (0.7 + ridge * 0.3), ridge.max(0.0) * 0.14, 0.0))
            }));
        }
    }

    fn pipes(&mut self) {
        for pipe in 0..6 {
            let out = round_y(pipe as f32 * 2.4) * (pipe as f32 / 5.0).sqrt();
            let height = (1.0 - pipe as f32 * 0.12) * self.random.between(0.85, 1.0);
            let girth = 0.055 + height * 0.05;
            let ring = |share: f32, radius: f32, rise: f32, pale: f32| {
                let middle = out * (0.1 + share.max(0.0).sqrt() * 0.22) + Vec3::Y * share * height;
                (middle, radius * girth, flesh(rise, pale, share * share * 0.015))
            };
            let (foot, belly, lip) = (ring(-0.1, 0.6, 0.0, 0.0), ring(0.55, 1.1, 0.7, 0.0), ring(1.0, 0.92, 1.0, 0.35));
            let sides = self.pick(7, 4);
            self.shape.add(&Sculpt::tube(
                &self.pick(vec![foot, belly, ring(0.9, 0.9, 1.0, 0.0), lip], vec![foot, lip]),
                sides,
            ));
            let throat = Skin { color: Vec3::splat(0.03), ..flesh(0.0, 0.0, 0.0) };
            self.shape.add(&Sculpt::tube(
                &[(ring(0.86, 0.0, 0.0, 0.0).0, 0.0, throat), (lip.0, lip.1 * 0.97, flesh(0.2, 0.0, 0.015))],
                sides,
            ));
        }
    }

    fn anemone(&mut self) {
        let column =
            [(-0.1, 0.2), (0.16, 0.17), (0.2, 0.0)].map(|(y, radius)| (Vec3::Y * y, radius, flesh(0.1, 0.0, 0.0)));
        self.shape.add(&Sculpt::tube(&column, 6));
        for tentacle in (0..34).step_by(self.pick(1, 2)) {
            let out = round_y(tentacle as f32 * 2.4) * (tentacle as f32 / 34.0).sqrt();
            let ring = |share: f32, radius: f32| {
                let middle =
                    out * (0.14 + share * 0.42) + Vec3::Y * (0.15 + share * (0.55 - out.length() * share * 0.36));
                (
                    middle,
                    radius,
                    Skin { glow: share.powi(4) * 0.22, ..flesh(share, share.powi(3) * 0.55, share * share * 0.11) },
                )
            };
            let rings = self.pick(
                vec![ring(0.0, 0.03), ring(0.5, 0.028), ring(0.9, 0.032), ring(1.0, 0.0)],
                vec![ring(0.0, 0.07), ring(1.1, 0.0)],
            );
            self.shape.add(&Sculpt::tube(&rings, 3));
        }
    }

    fn kelp(&mut self) {
        let stalk = |rise: f32| Vec3::new((rise * 5.0).sin() * 0.02, rise, (rise * 3.7).cos() * 0.02 - 0.02);
        let skin = |rise: f32, pale: f32| flesh(rise.sqrt(), pale, rise * (0.3 + rise * 0.7) * 0.06);
        let rings =
            Vec::from_iter((0..=10).map(|step| step as f32 / 10.0).map(|rise| (stalk(rise), 0.004, skin(rise, 0.0))));
        self.shape.add(&Sculpt::tube(&rings, 3));
        for leaf in 0..30 {
            let root = 0.1 + leaf as f32 * 0.031;
            let (out, length) = (round_y(leaf as f32 * 2.4), self.random.between(0.1, 0.17));
            let twist = self.random.signed();
            self.shape.add(&Sculpt::sheet(self.pick(5, 2), 1, |along, across| {
                let width = (along.powf(0.75) * PI).sin().max(0.03) * 0.017;
                let side = Quat::from_axis_angle(out, twist + along * 1.4) * out.cross(Vec3::Y);
                let spine = stalk(root) + (out * along.sqrt() * 0.55 + Vec3::Y * along * along * 0.85) * length;
                (spine + side * (across * 2.0 - 1.0) * width, skin(root + along * 0.12, along * 0.08))
            }));
        }
    }

    fn grass(&mut self) {
        for blade in 0..self.pick(16, 9) {
            let foot = round_y(blade as f32 * 2.4) * self.random.between(0.05, 0.6);
            let (lean, height) = (round_y(self.random.unit() * TAU), self.random.between(0.5, 1.0));
            let width = self.pick(0.035, 0.06);
            self.shape.add(&Sculpt::sheet(self.pick(3, 1), 1, |along, across| {
                let spine = foot + (Vec3::Y * along + lean * along * along * 0.35) * height;
                let side = lean.cross(Vec3::Y) * (across * 2.0 - 1.0) * width * smoothstep(1.05, 0.4, along);
                (spine + side, flesh(along.sqrt(), along * along * 0.1, along * along * 0.2))
            }));
        }
    }

    fn pebbles(&mut self) {
        for stone in 0..self.pick(5, 2) {
            let (radius, seed) = (0.24 / (1.0 + stone as f32 * 0.6), self.random.bits());
            let lump = Sculpt::ball(self.pick(4, 3), self.pick(6, 4), |direction| {
                (
                    direction * (1.0 + noise::value(direction * 1.7, seed) * 0.35),
                    flesh(direction.y.max(0.0).sqrt(), 0.0, 0.0),
                )
            });
            let middle = round_y(stone as f32 * 2.4) * (stone as f32).sqrt() * 0.36 + Vec3::Y * (0.05 + radius * 0.2);
            let size = Vec3::new(1.2, 0.7, 0.9) * radius;
            let turn = Quat::from_rotation_y(stone as f32);
            self.shape.add_at(&lump.faceted(), Affine3A::from_scale_rotation_translation(size, turn, middle));
        }
    }

    fn star(&mut self) {
        for arm in 0..5 {
            let (out, curl) = (round_y(arm as f32 * TAU / 5.0), self.random.signed() * 0.14);
            let ring = |share: f32, radius: f32| {
                let middle = out * share * 0.5 + out.cross(Vec3::Y) * curl * share * share + Vec3::Y * 0.14;
                (middle, radius, flesh(1.0, share * 0.2, 0.0))
            };
            self.shape.add(&Sculpt::tube(
                &[ring(0.0, 0.1), ring(0.5, 0.07), ring(0.9, 0.035), ring(1.0, 0.0)],
                self.pick(5, 3),
            ));
        }
    }
}
