//! How a level looks, as `scenery/NAME.ron` describes it.

use glam::Vec3;
use nanoserde::DeRon;

use super::forms::Form;
use crate::engine::content::{Fault, Limit, Node, Record};
use crate::view::sculpt::Rgb;

/// Each kind costs two draw calls.
const MAX_KINDS: usize = 24;
/// Of all kinds together, in plants to a square metre. It bounds their number, and the time to sow them.
const MAX_DENSITY: f32 = 16.0;

/// A level's look.
#[derive(Clone, Debug, DeRon)]
pub struct Scenery {
    /// Its light.
    pub water: Water,
    /// Its life.
    pub growth: Vec<Growth>,
    /// What circles over it.
    #[nserde(default)]
    pub visitors: Vec<Visitor>,
}

impl Record for Scenery {
    const LIMITS: &'static [Limit] = &[
        ("sun_lean", -1.0..=1.0),
        ("sun_strength", 0.0..=4.0),
        ("absorption", 0.0..=1.0),
        ("visibility", 20.0..=150.0),
        ("shafts", 0.0..=1.0),
        ("caustics", 0.0..=1.0),
        ("overhead", 0.0..=200.0),
        ("lamp", 0.0..=4.0),
        ("glow", 0.0..=1.0),
        ("around", -200.0..=200.0),
        ("circle", -200.0..=200.0),
        ("height", 0.0..=80.0),
        ("count", 1.0..=8.0),
        ("scale", 0.1..=4.0),
        ("speed", 0.1..=10.0),
        ("density", 0.0..=4.0),
        ("patchiness", 0.0..=1.0),
        ("size", 0.05..=20.0),
    ];
}

impl Scenery {
    /// Reads and checks a file.
    pub fn read(file: &Node) -> Result<Self, Fault> {
        let scenery: Self = file.read()?;
        for (list, kinds) in [("growth", scenery.growth.len()), ("visitors", scenery.visitors.len())] {
            if kinds > MAX_KINDS {
                return Err(file.at(list).fault(format!("`{list}` may list {MAX_KINDS} kinds at most")));
            }
        }
        if scenery.growth.iter().map(|kind| kind.density).sum::<f32>() > MAX_DENSITY {
            return Err(file.at("growth").fault(format!("the densities may add up to {MAX_DENSITY} at most")));
        }
        match file.at("growth").items().iter().find(|kind| kind.at("colors").items().is_empty()) {
            Some(kind) => Err(kind.at("colors").fault("this needs at least 1 colour")),
            None => Ok(scenery),
        }
    }
}

/// The light of a level, and the colours of its ground.
#[derive(Clone, Debug, DeRon)]
pub struct Water {
    /// How far the sun stands to +X and +Z for each metre of height.
    pub sun_lean: [f32; 2],
    /// The colour of sunlight at the floor.
    pub sun: Rgb,
    /// What that is multiplied by.
    pub sun_strength: f32,
    /// The light that comes from all around.
    pub ambient: Rgb,
    /// Open water, looking down.
    pub below: Rgb,
    /// Open water, looking level.
    pub level: Rgb,
    /// Open water, looking up.
    pub above: Rgb,
    /// The share of red, green and blue that a metre of water takes.
    pub absorption: [f32; 3],
    /// Nothing shows from further than this many metres.
    pub visibility: f32,
    /// How bright the shafts of light are, from 0 to 1.
    pub shafts: f32,
    /// How far the waves pattern the sunlight, from 0 to 1.
    #[nserde(default = "1.0")]
    pub caustics: f32,
    /// How many metres above the level's own `surface` the waves are seen. A deep level needs no taller a field.
    #[nserde(default)]
    pub overhead: f32,
    /// How bright the lamp on the player's helmet is.
    #[nserde(default)]
    pub lamp: f32,
    /// The colour of drifting specks that shine. Without it they are dust.
    pub plankton: Option<Rgb>,
    /// The floor.
    pub sand: Rgb,
    /// Bare stone.
    pub rock: Rgb,
    /// What coats the tops of rocks.
    pub moss: Rgb,
}

impl Water {
    /// The unit direction to the sun.
    pub fn to_sun(&self) -> Vec3 {
        Vec3::new(self.sun_lean[0], 1.0, self.sun_lean[1]).normalize()
    }
}

/// Where something grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Habitat {
    /// Open sand.
    Sand,
    /// Sand at the foot of rocks.
    Foot,
    /// Sand under the cliffs.
    Rim,
    /// The tops and shoulders of rocks.
    Top,
    /// Their sides.
    Wall,
    /// Sand round a vent, and its cone.
    Vent,
    /// The tops of structures.
    Deck,
    /// Their sides.
    Hull,
}

/// One kind of coral, plant or litter.
#[derive(Clone, Debug, DeRon)]
pub struct Growth {
    /// Its shape.
    pub form: Form,
    /// Its habitats.
    pub on: Vec<Habitat>,
    /// Circles on the map that it keeps to, each `(x, z, radius)`. With none, it grows all over the level.
    #[nserde(default)]
    pub around: Vec<[f32; 3]>,
    /// How many stand on a square metre, inside a patch.
    pub density: f32,
    /// From 0, where it grows everywhere, to 1, where its patches are rare.
    pub patchiness: f32,
    /// Of the smallest and of the largest, in metres.
    pub size: [f32; 2],
    /// Neighbours tend to share one.
    pub colors: Vec<Rgb>,
    /// How far it shines and lights what is near, from 0 to 1.
    #[nserde(default)]
    pub glow: f32,
}

/// A line of large animals that swim round and round, out of everyone's way.
#[derive(Clone, Debug, DeRon)]
pub struct Visitor {
    /// The name of a file in `models/`.
    pub model: String,
    /// How many.
    pub count: u8,
    /// What the first one's size is multiplied by. The others are smaller.
    pub scale: f32,
    /// Their way on the map, as `(x, z, radius)`.
    pub circle: [f32; 3],
    /// In the level's own metres, as its `surface` is.
    pub height: f32,
    /// In m/s.
    pub speed: f32,
}
