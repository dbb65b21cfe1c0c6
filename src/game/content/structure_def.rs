//! A structure as a level's file describes it. Lengths are in metres, with −Z ahead; turns are degrees about X, Y and Z.

use nanoserde::DeRon;

/// A position, a size or a rotation in a structure's local space.
pub type Xyz = [f32; 3];

/// A group of parts that stands on the floor as one: half a ship, a heap of cargo, a skeleton.
#[derive(Clone, Debug, DeRon)]
pub struct StructureDef {
    /// The `(x, z)` of the structure's origin in the level.
    pub at: [f32; 2],
    /// The height of the structure's origin above the floor; negative to bury it.
    #[nserde(default)]
    pub lift: f32,
    /// The structure's rotation about its origin.
    #[nserde(default)]
    pub turn: Xyz,
    pub parts: Vec<StructurePart>,
}

/// One form, or a row of copies of it.
#[derive(Clone, Debug, DeRon)]
pub struct StructurePart {
    pub form: PartForm,
    /// The position of the part's origin in the structure.
    #[nserde(default)]
    pub at: Xyz,
    /// The part's rotation about its origin.
    #[nserde(default)]
    pub turn: Xyz,
    /// The colour as a screen shows it.
    pub color: [u8; 3],
    /// The surface material; `Painted` if omitted.
    pub finish: Option<SurfaceFinish>,
    /// Whether the part is only drawn, and stops nothing.
    #[nserde(default)]
    pub flimsy: bool,
    /// Whether the part has a mirror image across X = 0.
    #[nserde(default)]
    pub mirror: bool,
    /// The number of copies; one if omitted.
    pub copies: Option<u8>,
    /// The offset from each copy to the next.
    #[nserde(default)]
    pub step: Xyz,
    /// The share by which each copy is smaller than the one before.
    #[nserde(default)]
    pub shrink: f32,
}

/// A part's shape.
#[derive(Clone, Debug, DeRon)]
pub enum PartForm {
    /// A box with square corners.
    Box { size: Xyz },
    /// A box whose top runs between two points, with `size` as its width and thickness: a ramp or a girder.
    Beam { from: Xyz, to: Xyz, size: [f32; 2] },
    /// An ellipsoid.
    Ball { size: Xyz },
    /// A pipe through `path`, with `radii` at its two ends. It has flat faces up to 8 `sides`, and is smooth above.
    Pipe { path: Vec<Xyz>, radii: [f32; 2], sides: Option<u8> },
    /// A hoop round Z: its radius, and that of its wire.
    Ring { radii: [f32; 2] },
    /// A railing of posts and two wires along `path`. It stops nothing.
    Rail { path: Vec<Xyz> },
    /// A freight container of this length along Z, standing on the origin.
    Container { length: f32 },
    /// Four blades round Z.
    Propeller { radius: f32 },
    /// Six-sided columns of basalt, which step down from `height` in the middle to the floor at `radius`.
    Columns { radius: f32, height: f32 },
    /// A ship's plating, ribs and deck.
    Hull(ShipHull),
}

/// A ship's hull, with the origin on the middle of its keel.
#[derive(Clone, Debug, DeRon)]
pub struct ShipHull {
    /// The hull's beam, its depth from keel to deck, and its length.
    pub size: Xyz,
    /// The range of Z that is built. Where the range stops short of the bow or the stern, the hull is torn.
    pub keep: [f32; 2],
    /// The colour below the waterline.
    pub bottom: [u8; 3],
    /// The colour of the deck.
    pub deck: [u8; 3],
    /// Where plates and ribs are gone.
    #[nserde(default)]
    pub holes: Vec<HullRegion>,
    /// Where the plates are gone, and the ribs still stand.
    #[nserde(default)]
    pub bare: Vec<HullRegion>,
}

/// A box in a hull's local space, given by two opposite corners.
#[derive(Clone, Debug, DeRon)]
pub struct HullRegion {
    pub from: Xyz,
    pub to: Xyz,
}

/// A surface material. `structure.glsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum SurfaceFinish {
    /// Steel under flaking paint.
    Painted,
    /// Painted steel in riveted plates.
    Plated,
    /// Painted, corrugated steel.
    Ribbed,
    /// Rock or bone, which does not rust.
    Stone,
    /// Glass or bronze, which reflects.
    Polished,
    /// Emissive, and lights what is near.
    Lamp,
}
