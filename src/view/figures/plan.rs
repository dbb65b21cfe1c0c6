//! A model as `models/NAME.ron` describes it. Lengths are in metres from its feet, with −Z ahead; angles are degrees.

use glam::{EulerRot, Quat, Vec3};
use nanoserde::DeRon;

use super::pose::Pose;
use crate::engine::content::{Limit, Record};
use crate::view::sculpt::{linear, Rgb, Skin};

pub type Point = [f32; 3];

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
    pub form: Solid,
    /// About its own middle.
    #[nserde(default)]
    pub turn: Point,
    /// Whether it has a twin at −X.
    #[nserde(default)]
    pub mirror: bool,
}

#[derive(Clone, Debug, DeRon)]
pub enum Solid {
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
