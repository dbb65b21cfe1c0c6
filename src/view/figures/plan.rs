//! A model as `models/NAME.ron` describes it. Lengths are in metres from its feet, with −Z ahead; angles are degrees.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use nanoserde::DeRon;

use super::pose::Pose;
use crate::engine::content::{Limit, Record};
use crate::view::sculpt::{linear, round_y, Rgb, Sculpt, Skin};

type Point = [f32; 3];

/// A spindle uses no more of its radii than this.
const MAX_RINGS: usize = 32;

#[derive(Clone, Debug, DeRon)]
pub struct ModelPlan {
    pub paints: Vec<Paint>,
    /// The first is the body, from which legs hang.
    pub pieces: Vec<PiecePlan>,
    pub gait: Option<GaitPlan>,
    /// For a swimmer: how far it goes in one beat of its tail.
    pub stroke: Option<f32>,
    #[nserde(default)]
    pub halos: Vec<HaloPlan>,
    /// The radius of its shadow.
    #[nserde(default)]
    pub shadow: f32,
    /// Where a diver's weapon goes.
    pub grip: Option<Socket>,
    /// How a weapon shoots.
    pub muzzle: Option<Muzzle>,
}

impl Record for ModelPlan {
    const LIMITS: &'static [Limit] = &[
        ("gloss", 0.0..=1.0),
        ("glow", 0.0..=1.0),
        ("dye", 0.0..=1.0),
        ("wear", 0.0..=1.0),
        ("breaks_at", 0.0..=1.0),
        ("pivot", -20.0..=20.0),
        ("at", -20.0..=20.0),
        ("from", -20.0..=20.0),
        ("to", -20.0..=20.0),
        ("shift", -20.0..=20.0),
        ("hip", -20.0..=20.0),
        ("foot", -20.0..=20.0),
        ("knee", -1.0..=1.0),
        ("turn", -3_600.0..=3_600.0),
        ("size", 0.001..=20.0),
        ("radii", 0.0..=10.0),
        ("radius", 0.001..=10.0),
        ("corners", -20.0..=20.0),
        ("thickness", 0.001..=5.0),
        ("length", 0.01..=20.0),
        ("width", 0.05..=4.0),
        ("stroke", 0.1..=20.0),
        ("sides", 3.0..=32.0),
        ("taper", 0.0..=1.0),
        ("lengths", 0.05..=10.0),
        ("phase", 0.0..=1.0),
        ("stride", 0.1..=20.0),
        ("lift", 0.0..=5.0),
        ("hug", 0.0..=1.0),
        ("shadow", 0.0..=10.0),
        ("kick", 0.0..=10.0),
    ];
}

#[derive(Clone, Debug, DeRon)]
pub struct Paint {
    pub name: String,
    color: Rgb,
    #[nserde(default)]
    gloss: f32,
    #[nserde(default)]
    glow: f32,
    /// How far it takes a machine's lamp colour, or a diver's own.
    #[nserde(default)]
    dye: f32,
    /// How far it is chipped and rusty.
    #[nserde(default)]
    wear: f32,
}

impl Paint {
    pub fn skin(&self) -> Skin {
        Skin { gloss: self.gloss, glow: self.glow, dye: self.dye, wear: self.wear, ..Skin::plain(linear(self.color)) }
    }
}

/// A rigid part.
#[derive(Clone, Debug, DeRon)]
pub struct PiecePlan {
    pub name: String,
    /// An earlier piece that carries it.
    pub parent: Option<String>,
    /// What it turns about.
    #[nserde(default)]
    pub pivot: Point,
    #[nserde(default)]
    pub poses: Vec<Movement>,
    /// It breaks off once its figure has less than this share of its health.
    #[nserde(default)]
    pub breaks_at: f32,
    pub shapes: Vec<ShapePlan>,
}

/// How a piece has moved when a pose is at its full weight.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Movement {
    pub pose: Pose,
    #[nserde(default)]
    pub shift: Point,
    /// About X, Y and Z.
    #[nserde(default)]
    pub turn: Point,
}

#[derive(Clone, Debug, DeRon)]
pub struct ShapePlan {
    pub paint: String,
    form: Solid,
    /// About its own middle.
    #[nserde(default)]
    turn: Point,
    /// Whether it has a twin at −X.
    #[nserde(default)]
    mirror: bool,
}

#[derive(Clone, Debug, DeRon)]
enum Solid {
    /// Smooth.
    Ball { at: Point, size: Point },
    /// A ball of few, flat faces.
    Shell { at: Point, size: Point },
    /// With bevelled edges. Its front narrows by `taper`.
    Block { at: Point, size: Point, taper: Option<f32> },
    /// With flat faces up to 8 sides, and smooth above.
    Rod { from: Point, to: Point, radii: [f32; 2], sides: Option<u8> },
    /// Smooth, along Z, with these radii at even steps from its front to its back. `width` narrows it along X.
    Spindle { at: Point, length: f32, radii: Vec<f32>, width: Option<f32> },
    /// A triangle that is thickest in its middle.
    Fin { corners: [Point; 3], thickness: f32 },
    /// A hoop round the Z axis: its radius, and that of its wire.
    Ring { at: Point, radii: [f32; 2] },
}

#[derive(Clone, Debug, DeRon)]
pub struct GaitPlan {
    /// How far it goes while each foot steps once.
    pub stride: f32,
    /// How high a foot rises.
    pub lift: f32,
    /// How far its body tilts with the ground, from 0 to 1.
    #[nserde(default)]
    pub hug: f32,
    /// The pieces for each leg's two bones. Each is modelled up +Y from its joint, with the knee's side at −Z.
    pub bones: [String; 2],
    /// Of those bones.
    pub lengths: [f32; 2],
    /// Those on the right. Each has a twin that steps half a stride later.
    pub legs: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, DeRon)]
pub struct Leg {
    pub hip: Point,
    pub foot: Point,
    /// The way that the knee points.
    pub knee: Point,
    #[nserde(default)]
    pub phase: f32,
}

/// The glow round a lamp.
#[derive(Clone, Debug, DeRon)]
pub struct HaloPlan {
    pub piece: String,
    pub at: Point,
    pub radius: f32,
    /// Without one, it has a machine's lamp colour.
    pub color: Option<Rgb>,
}

#[derive(Clone, Debug, DeRon)]
pub struct Socket {
    pub piece: String,
    pub at: Point,
}

/// How a weapon's shots look.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Muzzle {
    /// Where they leave it.
    pub at: Point,
    /// Of the flash and the tracer.
    pub color: Rgb,
    /// Of the tracer.
    pub radius: f32,
    /// How hard it jolts the hands and the view; 1 is a heavy gun.
    pub kick: f32,
}

/// The turn that is written as degrees about X, Y and Z.
pub fn rotation(degrees: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, degrees.y.to_radians(), degrees.x.to_radians(), degrees.z.to_radians())
}

impl ShapePlan {
    pub fn add_to(&self, piece: &mut Sculpt, skin: Skin) {
        let ball = |rows, sides, size: Point| Sculpt::ball(rows, sides, |out| (out * Vec3::from(size) / 2.0, skin));
        let (middle, shape) = match self.form {
            Solid::Ball { at, size } => (at.into(), ball(7, 12, size)),
            Solid::Shell { at, size } => (at.into(), ball(5, 8, size).faceted()),
            Solid::Block { at, size, taper } => (at.into(), block(Vec3::from(size) / 2.0, taper.unwrap_or(0.0), skin)),
            Solid::Rod { from, to, radii, sides } => {
                let (from, to) = (Vec3::from(from), Vec3::from(to));
                (from.midpoint(to), rod((to - from) / 2.0, radii, sides.unwrap_or(6).into(), skin))
            }
            Solid::Spindle { at, length, ref radii, width } => {
                (at.into(), spindle(length, radii, width.unwrap_or(1.0), skin))
            }
            Solid::Fin { corners, thickness } => fin(corners.map(Vec3::from), thickness, skin),
            Solid::Ring { at, radii: [radius, wire] } => {
                let hoop = Sculpt::lathe(6, 14, |share, out| {
                    let (out, section) = (Vec3::new(out.x, -out.z, 0.0), round_y(share * TAU) * wire);
                    (out * (radius - section.x) + Vec3::Z * section.z, skin)
                });
                (at.into(), hoop)
            }
        };
        let place = Affine3A::from_rotation_translation(rotation(self.turn.into()), middle);
        piece.add_at(&shape, place);
        if self.mirror {
            piece.add_at(&shape, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * place);
        }
    }
}

fn rod(half: Vec3, [first, last]: [f32; 2], sides: usize, skin: Skin) -> Sculpt {
    let rings = [(-half, 0.0, skin), (-half, first, skin), (half, last, skin), (half, 0.0, skin)];
    if sides <= 8 {
        return Sculpt::tube(&rings, sides).faceted();
    }
    // Doubled rings keep the edge between the side and each end sharp.
    Sculpt::tube(&[rings[0], rings[1], rings[1], rings[2], rings[2], rings[3]], sides)
}

fn spindle(length: f32, radii: &[f32], width: f32, skin: Skin) -> Sculpt {
    let last = radii.len().clamp(2, MAX_RINGS) - 1;
    // The first and last rows close its ends.
    Sculpt::sheet(last + 2, 12, |row, column| {
        let row = (row * (last + 2) as f32).round() as usize;
        let ring = row.clamp(1, last + 1) - 1;
        let radius = radii.get(ring).filter(|_| ring + 1 == row).copied().unwrap_or(0.0);
        let (sine, cosine) = (column * TAU).sin_cos();
        (Vec3::new(cosine * radius * width, sine * radius, (ring as f32 / last as f32 - 0.5) * length), skin)
    })
}

/// Its middle, and its shape about that.
fn fin(corners: [Vec3; 3], thickness: f32, skin: Skin) -> (Vec3, Sculpt) {
    let middle = corners.iter().sum::<Vec3>() / 3.0;
    let bulge = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero() * thickness;
    let shape = Sculpt::sheet(2, 3, |row, column| {
        (if row == 0.5 { corners[(column * 3.0).round() as usize % 3] - middle } else { bulge * (row - 0.5) }, skin)
    });
    (middle, shape.faceted())
}

fn block(half: Vec3, taper: f32, skin: Skin) -> Sculpt {
    const OUTLINE: [(f32, f32, bool); 4] =
        [(1.0, -1.0, false), (1.0, 1.0, true), (-1.0, 1.0, false), (-1.0, -1.0, true)];
    let bevel = half.min_element() * 0.32;
    // From the front to the back: the place along Z, and how far the outline is drawn in.
    let rings = [
        (-half.z, f32::MAX),
        (-half.z, bevel),
        (bevel - half.z, 0.0),
        (half.z - bevel, 0.0),
        (half.z, bevel),
        (half.z, f32::MAX),
    ];
    let shape = Sculpt::sheet(rings.len() - 1, 8, |row, column| {
        let ((z, inset), corner) = (rings[(row * 5.0).round() as usize], (column * 8.0).round() as usize % 8);
        let (x, y, wide_first) = OUTLINE[corner / 2];
        let (cut_x, cut_y) = if wide_first == (corner % 2 == 0) { (0.0, bevel) } else { (bevel, 0.0) };
        let narrow = 1.0 - taper * (half.z - z) / (half.z * 2.0);
        let reach = |half: f32, cut: f32| (half - cut - inset).max(0.0) * narrow;
        (Vec3::new(x * reach(half.x, cut_x), y * reach(half.y, cut_y), z), skin)
    });
    shape.faceted()
}
