//! A kind of fish, as `species/NAME.ron` describes it, and its mesh.

use std::f32::consts::TAU;

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{Fault, Limit, Node, Record};
use crate::engine::flock::Rules;
use crate::engine::geometry::smoothstep;
use crate::view::sculpt::{linear, Rgb, Sculpt, Skin};

/// Where along a fish its body ends and its tail begins. The nose is at −0.5.
const TAIL_ROOT: f32 = 0.3;

/// A kind of fish.
#[derive(Clone, Debug)]
pub struct Species {
    /// Its file's name.
    pub name: String,
    /// How it swims.
    pub rules: Rules,
    /// How it looks.
    pub look: FishLook,
}

/// A fish's build and colours.
#[derive(Clone, Debug, DeRon)]
pub struct FishLook {
    /// From nose to tail, in metres.
    pub length: f32,
    /// From back to belly, as a share of its length.
    depth: f32,
    /// From flank to flank, as a share of its length.
    width: f32,
    /// How much its scales mirror, from 0 to 1.
    gloss: f32,
    /// How far its belly and fins shine, from 0 to 1.
    #[nserde(default)]
    glow: f32,
    back: Rgb,
    /// Between the back and the flank.
    stripe: Rgb,
    flank: Rgb,
    belly: Rgb,
    fins: Rgb,
}

impl Record for FishLook {
    const LIMITS: &'static [Limit] = &[
        ("length", 0.05..=3.0),
        ("depth", 0.05..=1.0),
        ("width", 0.02..=1.0),
        ("gloss", 0.0..=1.0),
        ("glow", 0.0..=1.0),
    ];
}

impl Species {
    /// Reads and checks a file.
    pub fn read(name: &str, file: &Node) -> Result<Self, Fault> {
        file.allow_fields(&["look", "rules"])?;
        Ok(Self { name: name.to_owned(), rules: file.require("rules")?.read()?, look: file.require("look")?.read()? })
    }

    /// Its mesh from near, and from afar. Each is 1 long, with its nose towards −Z.
    pub fn shapes(&self) -> [Sculpt; 2] {
        let look = &self.look;
        let mut fine =
            look.body(&[(-0.5, 0.0), (-0.41, 0.58), (-0.22, 1.0), (0.03, 0.86), (TAIL_ROOT + 0.02, 0.17)], 8);
        let (top, side) = (look.depth / 2.0, look.width / 2.0);
        fine.add(&look.fin(&[(0.0, top * 0.9, -0.2), (0.0, top * 1.55, -0.06), (0.0, top * 0.6, 0.13)]));
        fine.add(&look.fin(&[(0.0, -top * 0.8, 0.02), (0.0, -top * 1.15, 0.16), (0.0, -top * 0.4, 0.2)]));
        for sign in [-1.0, 1.0] {
            fine.add(&look.fin(&[
                (0.0, 0.0, TAIL_ROOT - 0.05),
                (0.0, sign * (0.09 + top * 0.5), 0.52),
                (0.0, 0.0, 0.4),
            ]));
            fine.add(&look.fin(&[
                (sign * side * 0.9, -top * 0.3, -0.27),
                (sign * (side + 0.08), -top * 0.8, -0.1),
                (sign * side * 0.9, -top * 0.35, -0.19),
            ]));
            // A dark pupil that shades into its iris: one vertex in the middle, and six round it.
            let eye = |up: f32, back: f32, bulge: f32| {
                Vec3::new(sign * (side * 0.7 + back * side * 2.2 + bulge), top * 0.14 + up, back - 0.395)
            };
            let pupil = (eye(0.0, 0.0, 0.006), Skin::plain(Vec3::ZERO));
            let iris = |corner: u8| {
                let (up, back) = (f32::from(corner) * TAU / 6.0).sin_cos();
                (eye(up * 0.022, back * 0.022, 0.0), Skin::plain(Vec3::splat(0.1)))
            };
            fine.add(&Sculpt::polygon(&Vec::from_iter([pupil].into_iter().chain((0..=6).map(iris)))));
        }
        let mut coarse = look.body(&[(-0.5, 0.0), (-0.17, 1.2), (TAIL_ROOT + 0.08, 0.0)], 4);
        coarse.add(&look.fin(&[(0.0, 0.0, TAIL_ROOT - 0.06), (0.0, 0.13, 0.5), (0.0, -0.13, 0.5)]));
        [fine, coarse]
    }
}

impl FishLook {
    /// `rings` are places along the fish, each with a share of its full girth.
    fn body(&self, rings: &[(f32, f32)], sides: usize) -> Sculpt {
        let rows = rings.len() - 1;
        Sculpt::lathe(rows, sides, |share, out| {
            let (along, girth) = rings[(share * rows as f32).round() as usize];
            let up = if girth > 0.0 { -out.z } else { 0.3 };
            let bands = [(-1.0, self.belly), (0.0, self.flank), (0.7, self.stripe), (1.0, self.back)];
            let color = bands.windows(2).fold(linear(self.belly), |color, band| {
                color.lerp(linear(band[1].1), smoothstep(band[0].0, band[1].0, up))
            });
            let (gloss, glow) = (self.gloss * smoothstep(1.1, 0.3, up), self.glow * smoothstep(0.4, -0.9, up));
            let skin = Skin { gloss, glow, ..Skin::plain(color) };
            (Vec3::new(out.x * self.width / 2.0 * girth, -out.z * self.depth / 2.0 * girth, along), skin)
        })
    }

    fn fin(&self, corners: &[(f32, f32, f32); 3]) -> Sculpt {
        // To the fish's shader, any sway marks a sheet that has two faces.
        let skin = Skin { sway: 1.0, gloss: self.gloss * 0.2, glow: self.glow * 0.5, ..Skin::plain(linear(self.fins)) };
        Sculpt::polygon(&corners.map(|corner| (corner.into(), skin)))
    }
}
