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
    /// Where a diver wears their helmet, which is a model of its own.
    pub helmet: Option<Attachment>,
    /// How a weapon's shots look.
    pub muzzle: Option<Muzzle>,
    /// How much darker creases and covered places are, from 0 to 1.
    #[nserde(default)]
    pub cavity: f32,
    #[nserde(default)]
    pub jets: Vec<JetDef>,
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
        ("cavity", 0.0..=1.0),
        ("edge", 0.0..=1.0),
        ("growth", 0.0..=1.0),
        ("grow", -20.0..=20.0),
        ("wave", 0.0..=30.0),
        ("within", 1.0..=1_000.0),
        ("count", 1.0..=32.0),
        ("about", -20.0..=20.0),
        ("scatter", 0.0..=10.0),
        ("outline", -20.0..=20.0),
        ("sections", -20.0..=20.0),
        ("profile", -20.0..=20.0),
        ("through", -20.0..=20.0),
        ("bevel", 0.0..=1.0),
        ("crown", 0.0..=5.0),
        ("square", 0.0..=1.0),
        ("arc", -360.0..=360.0),
        ("ribs", 0.0..=32.0),
        ("scale", 0.1..=10.0),
        ("speed", 0.1..=50.0),
        ("planted", 0.1..=0.9),
        ("trail", -2.0..=2.0),
        ("upper", -10.0..=10.0),
        ("lower", -10.0..=10.0),
        ("towards", -20.0..=20.0),
        ("rate", 0.0..=60.0),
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
    /// How much weed covers the paint where it faces up.
    #[nserde(default)]
    growth: f32,
    /// How much lighter the paint is on bevels and other narrow faces.
    #[nserde(default)]
    pub edge: f32,
    /// Whether the paint takes the colour of a diver's suit, and no dye.
    #[nserde(default)]
    cloth: bool,
}

impl PaintDef {
    pub fn material(&self) -> Material {
        Material {
            gloss: self.gloss,
            emission: self.glow,
            dye: self.dye,
            wear: self.wear,
            growth: self.growth,
            is_cloth: self.cloth,
            ambient: 0.0,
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
    /// The piece turns about its pivot to keep pointing at this place on an earlier piece, as a piston does.
    pub points_at: Option<Attachment>,
    /// Whether it also stretches, to stay joined to that place.
    #[nserde(default)]
    pub stretches: bool,
    /// Whether a mirrored piece is added at −X, whose name is "left " and then this one's.
    #[nserde(default)]
    pub mirror: bool,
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
    /// The fraction by which the piece grows along X, Y and Z, about its pivot.
    #[nserde(default)]
    pub grow: Coordinates,
    /// Makes the weight oscillate: cycles a second, and the fraction of a cycle by which it lags.
    pub wave: Option<[f32; 2]>,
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
    pub repeat: Option<Repeat>,
    /// A second paint, which a loft, a lathe or a hose blends into towards its end.
    pub fade: Option<String>,
    /// A second paint, for the side of the shape that faces down.
    pub under: Option<String>,
    /// The distance in metres beyond which a level of detail may leave the shape out.
    pub within: Option<f32>,
}

/// Copies of a shape: in a row, round an axis, or strewn.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Repeat {
    /// With the first.
    pub count: u8,
    /// From each copy to the next.
    #[nserde(default)]
    pub shift: Coordinates,
    /// From each copy to the next, about the point `about`.
    #[nserde(default)]
    pub turn: Coordinates,
    #[nserde(default)]
    pub about: Coordinates,
    /// How far each copy may stray along the shape's own X, Y and Z. Strewn copies also differ in size and lean.
    pub scatter: Option<Coordinates>,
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
    /// A slab that faces −Z, cut to an outline of (x, y) corners that can all be seen from their middle. Its front has
    /// a `bevel`, and rises by `crown` to that middle.
    Plate { at: Coordinates, outline: Vec<[f32; 2]>, thickness: f32, bevel: Option<f32>, crown: Option<f32> },
    /// A hull through cross-sections, each (z, width, height, y). An `upright` one has (y, width, depth, z).
    Loft {
        at: Coordinates,
        sections: Vec<[f32; 4]>,
        upright: Option<bool>,
        sides: Option<u8>,
        /// From 0 for an elliptical section to 1 for a rectangle.
        square: Option<f32>,
        /// Keeps only the part between two angles, as a curved plate. 0 is the top, or the front if it is upright.
        arc: Option<[f32; 2]>,
        bevel: Option<f32>,
        smooth: Option<bool>,
    },
    /// A turned shape. Each point of its profile is a fraction of the way from `from` to `to`, and a radius.
    Lathe { from: Coordinates, to: Coordinates, profile: Vec<[f32; 2]>, sides: Option<u8>, smooth: Option<bool> },
    /// A tube that curves through some points, with these radii at even steps along it.
    Hose { through: Vec<Coordinates>, radii: Vec<f32>, sides: Option<u8>, ribs: Option<u8> },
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
    /// The piece at each leg's end, modelled upright about its ankle. It stays level while it is planted.
    pub boot: Option<String>,
    pub strut: Option<StrutDef>,
    /// A second gait, for speed. A walker who has one creeps at any lower speed.
    pub run: Option<RunDef>,
}

/// A piston between each leg's two bones.
#[derive(Clone, Debug, DeRon)]
pub struct StrutDef {
    /// Modelled 1 m long, up +Y from the upper bone's end. It is stretched to fit.
    pub piece: String,
    /// Where it is fixed, in each bone's own coordinates.
    pub upper: Coordinates,
    pub lower: Coordinates,
}

#[derive(Clone, Copy, Debug, DeRon)]
pub struct RunDef {
    /// In m/s.
    pub speed: f32,
    pub stride: f32,
    pub lift: f32,
    /// The fraction of a stride for which a foot is on the ground. Below a half, the runner bounds.
    pub planted: f32,
    /// How far the feet trail behind the body.
    #[nserde(default)]
    pub trail: f32,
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
    /// The pose whose weight is the halo's brightness. If absent, it is always lit.
    pub pose: Option<Pose>,
}

/// A stream of bubbles.
#[derive(Clone, Debug, DeRon)]
pub struct JetDef {
    pub piece: String,
    pub at: Coordinates,
    /// The bubbles' first velocity, in m/s.
    pub towards: Coordinates,
    /// Bubbles a second, while `pose` has over half its weight.
    pub rate: f32,
    pub pose: Pose,
    /// The radius of the largest bubbles.
    pub radius: f32,
}

#[derive(Clone, Debug, DeRon)]
pub struct Attachment {
    pub piece: String,
    pub at: Coordinates,
    /// The scale at which an attached model is drawn.
    pub scale: Option<f32>,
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
