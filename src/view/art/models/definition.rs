//! The format of `models/NAME.ron`. Lengths are in metres from the model's feet, with −Z ahead; angles are in degrees.

use glam::{EulerRot, Quat, Vec3};
use nanoserde::DeRon;

use super::pose::Pose;
use crate::engine::content::{FieldLimit, FromRon};
use crate::view::draw::mesh_builder::{to_linear, Material, Rgb};

pub type Coordinates = [f32; 3];

#[derive(Clone, Debug, DeRon)]
pub struct ModelDef {
    pub paints: Vec<PaintDef>,
    /// The first piece is the body, to which the legs attach.
    pub pieces: Vec<PieceDef>,
    pub gait: Option<GaitDef>,
    /// For a swimmer: the distance that it covers in one beat of its tail.
    pub stroke: Option<f32>,
    #[nserde(default)]
    pub halos: Vec<HaloDef>,
    /// The radius of the model's blob shadow.
    #[nserde(default)]
    pub shadow: f32,
    /// Where a diver's weapon attaches.
    pub grip: Option<Attachment>,
    /// Where a diver wears their team's crest.
    pub crest: Option<Attachment>,
    /// How a weapon's shots look.
    pub muzzle: Option<Muzzle>,
}

impl FromRon for ModelDef {
    const LIMITS: &'static [FieldLimit] = &[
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
pub struct PaintDef {
    pub name: String,
    color: Rgb,
    #[nserde(default)]
    gloss: f32,
    #[nserde(default)]
    glow: f32,
    /// How strongly the paint takes a machine's lamp colour, or a player's colour.
    #[nserde(default)]
    dye: f32,
    /// How chipped and rusty the paint is.
    #[nserde(default)]
    wear: f32,
}

impl PaintDef {
    pub fn material(&self) -> Material {
        Material {
            gloss: self.gloss,
            emission: self.glow,
            dye: self.dye,
            wear: self.wear,
            ..Material::matte(to_linear(self.color))
        }
    }
}

/// One rigid piece of a model.
#[derive(Clone, Debug, DeRon)]
pub struct PieceDef {
    pub name: String,
    /// The name of an earlier piece, to which this one is attached.
    pub parent: Option<String>,
    /// The point that the piece rotates about.
    #[nserde(default)]
    pub pivot: Coordinates,
    #[nserde(default)]
    pub poses: Vec<PoseOffset>,
    /// The piece breaks off once its entity has less than this fraction of its health.
    #[nserde(default)]
    pub breaks_at: f32,
    pub shapes: Vec<ShapeDef>,
}

/// How a piece is moved by one pose at full weight.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct PoseOffset {
    pub pose: Pose,
    #[nserde(default)]
    pub shift: Coordinates,
    /// The rotation about X, Y and Z.
    #[nserde(default)]
    pub turn: Coordinates,
}

#[derive(Clone, Debug, DeRon)]
pub struct ShapeDef {
    pub paint: String,
    pub form: Primitive,
    /// The rotation about the shape's own centre.
    #[nserde(default)]
    pub turn: Coordinates,
    /// Whether a mirrored copy is added at −X.
    #[nserde(default)]
    pub mirror: bool,
}

#[derive(Clone, Debug, DeRon)]
pub enum Primitive {
    /// A smooth ellipsoid.
    Ball { at: Coordinates, size: Coordinates },
    /// An ellipsoid with a few flat faces.
    Shell { at: Coordinates, size: Coordinates },
    /// A box with bevelled edges, whose front narrows by `taper`.
    Block { at: Coordinates, size: Coordinates, taper: Option<f32> },
    /// A capped cylinder or cone: flat-shaded up to 8 sides, and smooth with more.
    Rod { from: Coordinates, to: Coordinates, radii: [f32; 2], sides: Option<u8> },
    /// A smooth body along Z, with these radii at even steps from front to back. `width` scales it along X.
    Spindle { at: Coordinates, length: f32, radii: Vec<f32>, width: Option<f32> },
    /// A triangle that is thickest in its middle.
    Fin { corners: [Coordinates; 3], thickness: f32 },
    /// A torus around the Z axis: its major radius, then its minor radius.
    Ring { at: Coordinates, radii: [f32; 2] },
}

#[derive(Clone, Debug, DeRon)]
pub struct GaitDef {
    /// The distance covered while each foot steps once.
    pub stride: f32,
    /// How high a foot rises.
    pub lift: f32,
    /// How far the body tilts with the ground, from 0 to 1.
    #[nserde(default)]
    pub hug: f32,
    /// The pieces for each leg's two bones. Each is modelled up +Y from its joint, with the knee's side at −Z.
    pub bones: [String; 2],
    /// The lengths of the upper and the lower bone.
    pub lengths: [f32; 2],
    /// The legs on the right. Each is mirrored on the left, half a stride later.
    pub legs: Vec<LegDef>,
}

#[derive(Clone, Copy, Debug, DeRon)]
pub struct LegDef {
    pub hip: Coordinates,
    pub foot: Coordinates,
    /// The direction in which the knee points.
    pub knee: Coordinates,
    #[nserde(default)]
    pub phase: f32,
}

/// The glow sprite around a lamp.
#[derive(Clone, Debug, DeRon)]
pub struct HaloDef {
    pub piece: String,
    pub at: Coordinates,
    pub radius: f32,
    /// If absent, the halo has the machine's current lamp colour.
    pub color: Option<Rgb>,
}

#[derive(Clone, Debug, DeRon)]
pub struct Attachment {
    pub piece: String,
    pub at: Coordinates,
}

/// How a weapon's shots look.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Muzzle {
    /// The point at which shots leave the weapon.
    pub at: Coordinates,
    /// The colour of the muzzle flash and the tracer.
    pub color: Rgb,
    /// The radius of the tracer.
    pub radius: f32,
    /// The strength of the recoil animation and the camera shake; 1 is a heavy gun.
    pub kick: f32,
}

/// The rotation that a model file writes as degrees about X, Y and Z.
pub fn rotation(degrees: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, degrees.y.to_radians(), degrees.x.to_radians(), degrees.z.to_radians())
}
