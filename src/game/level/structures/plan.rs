//! A structure as a level's file describes it. Lengths are in metres, with −Z ahead; turns are degrees about X, Y and Z.

use nanoserde::DeRon;

/// A place in a structure's own space, or a size.
pub type Point = [f32; 3];

/// Parts that stand on the floor as one: half a ship, a heap of cargo, a skeleton.
#[derive(Clone, Debug, DeRon)]
pub struct Structure {
    /// Where its origin lies on the map.
    pub at: [f32; 2],
    /// How far that origin is above the floor; negative to bury it.
    #[nserde(default)]
    pub lift: f32,
    /// About its origin.
    #[nserde(default)]
    pub turn: Point,
    /// What it is made of.
    pub parts: Vec<Part>,
}

/// One form, or a row of copies of it.
#[derive(Clone, Debug, DeRon)]
pub struct Part {
    /// Its shape, about its own origin.
    pub form: Form,
    /// Where that origin lies in the structure.
    #[nserde(default)]
    pub at: Point,
    /// About that origin.
    #[nserde(default)]
    pub turn: Point,
    /// As a screen shows it.
    pub color: [u8; 3],
    /// What its surface is like; without one, `Painted`.
    pub finish: Option<Finish>,
    /// Whether it is only seen, and stops nothing.
    #[nserde(default)]
    pub flimsy: bool,
    /// Whether it has a twin at −X.
    #[nserde(default)]
    pub mirror: bool,
    /// How many there are; without this, one.
    pub copies: Option<u8>,
    /// From each copy to the next.
    #[nserde(default)]
    pub step: Point,
    /// The share of its size that each copy loses to the one before.
    #[nserde(default)]
    pub shrink: f32,
}

/// A part's shape.
#[derive(Clone, Debug, DeRon)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Form {
    /// With square corners.
    Box { size: Point },
    /// A box whose top runs between two points, so wide and so thick: a ramp or a girder.
    Beam { from: Point, to: Point, size: [f32; 2] },
    /// An ellipsoid.
    Ball { size: Point },
    /// Through these points, with these radii at its ends. It has flat faces up to 8 `sides`, and is smooth above.
    Pipe { path: Vec<Point>, radii: [f32; 2], sides: Option<u8> },
    /// A hoop round Z: its radius, and that of its wire.
    Ring { radii: [f32; 2] },
    /// Posts and two wires, standing on these points. It stops nothing.
    Rail { path: Vec<Point> },
    /// A freight container of this length along Z, standing on the origin.
    Container { length: f32 },
    /// Four blades round Z.
    Propeller { radius: f32 },
    /// Six-sided columns of basalt, which step down from `height` in the middle to the floor at `radius`.
    Columns { radius: f32, height: f32 },
    /// A ship's plating, ribs and deck.
    Hull(Hull),
}

/// A ship's hull, with the origin on the middle of its keel.
#[derive(Clone, Debug, DeRon)]
pub struct Hull {
    /// Its beam, its depth from keel to deck, and its length.
    pub size: Point,
    /// The stretch of Z that is there. Where that stops short of the bow or the stern, the hull is torn.
    pub keep: [f32; 2],
    /// Its colour below the waterline.
    pub bottom: [u8; 3],
    /// The colour of its deck.
    pub deck: [u8; 3],
    /// Where plates and ribs are gone.
    #[nserde(default)]
    pub holes: Vec<Zone>,
    /// Where the plates are gone, and the ribs still stand.
    #[nserde(default)]
    pub bare: Vec<Zone>,
}

/// A box in a hull's own space.
#[derive(Clone, Debug, DeRon)]
pub struct Zone {
    /// One corner.
    pub from: Point,
    /// The opposite one.
    pub to: Point,
}

/// What a surface is like. `structure.glsl` knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Finish {
    /// Steel under flaking paint.
    Painted,
    /// The same, in riveted plates.
    Plated,
    /// The same, corrugated.
    Ribbed,
    /// Rock or bone, which does not rust.
    Stone,
    /// Glass or bronze, which mirrors.
    Polished,
    /// It shines, and lights what is near.
    Lamp,
}
