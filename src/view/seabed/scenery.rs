//! The format of `scenery/NAME.ron`: a level's lighting, plants and ambient animals.

use glam::Vec3;
use nanoserde::DeRon;

use super::forms::PlantForm;
use crate::engine::content::{ContentError, FieldLimit, FromRon, RonNode};
use crate::view::draw::mesh_builder::Rgb;

/// The most kinds of plant, and of ambient animal, in one file. Each kind of plant costs three draw calls or so.
const MAX_KINDS: usize = 24;
/// The greatest density of all kinds together, in plants per square metre. It bounds their number, and the time to
/// scatter them.
const MAX_DENSITY: f32 = 16.0;

/// How a level looks. Nothing here affects the rules.
#[derive(Clone, Debug, DeRon)]
pub struct Scenery {
    pub water: Water,
    /// The kinds of plant and coral.
    pub growth: Vec<PlantKind>,
    /// The ambient animals that circle overhead.
    #[nserde(default)]
    pub visitors: Vec<AmbientAnimal>,
}

impl FromRon for Scenery {
    const LIMITS: &'static [FieldLimit] = &[
        ("sun_lean", -1.0..=1.0),
        ("sun_strength", 0.0..=4.0),
        ("absorption", 0.0..=1.0),
        ("visibility", 20.0..=150.0),
        ("shafts", 0.0..=1.0),
        ("caustics", 0.0..=1.0),
        ("overhead", 0.0..=200.0),
        ("lamp", 0.0..=4.0),
        ("beam", 0.0..=1.0),
        ("fish_glow", 0.0..=1.0),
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
    /// Reads and validates a scenery file.
    pub fn read(file: &RonNode) -> Result<Self, ContentError> {
        let scenery: Self = file.read()?;
        for (list, kinds) in [("growth", scenery.growth.len()), ("visitors", scenery.visitors.len())] {
            if kinds > MAX_KINDS {
                return Err(file.field_or_self(list).error(format!("`{list}` may list {MAX_KINDS} kinds at most")));
            }
        }
        if scenery.growth.iter().map(|kind| kind.density).sum::<f32>() > MAX_DENSITY {
            return Err(file
                .field_or_self("growth")
                .error(format!("the densities may add up to {MAX_DENSITY} at most")));
        }
        match file.field_or_self("growth").items().iter().find(|kind| kind.field_or_self("colors").items().is_empty()) {
            Some(kind) => Err(kind.field_or_self("colors").error("this needs at least 1 colour")),
            None => Ok(scenery),
        }
    }
}

/// A level's lighting, and the colours of its water and ground.
#[derive(Clone, Debug, DeRon)]
pub struct Water {
    /// The sun's offset towards +X and +Z for each metre of height.
    pub sun_lean: [f32; 2],
    /// The colour of sunlight at the floor.
    pub sun: Rgb,
    /// The multiplier on `sun`.
    pub sun_strength: f32,
    /// The colour of the ambient light.
    pub ambient: Rgb,
    /// The colour of open water, looking down.
    pub below: Rgb,
    /// The colour of open water, looking at the horizon.
    pub level: Rgb,
    /// The colour of open water, looking up.
    pub above: Rgb,
    /// The fraction of red, green and blue that one metre of water absorbs.
    pub absorption: [f32; 3],
    /// The distance at which fog hides everything, in metres.
    pub visibility: f32,
    /// The brightness of the light shafts, from 0 to 1.
    pub shafts: f32,
    /// The strength of the caustics, from 0 to 1.
    #[nserde(default = "1.0")]
    pub caustics: f32,
    /// How far above the level's `surface` the waves are drawn, in metres, so that a level can look deep without a
    /// taller distance field.
    #[nserde(default)]
    pub overhead: f32,
    /// The brightness of the lamp on the player's helmet.
    #[nserde(default)]
    pub lamp: f32,
    /// The share of the lamp's light that is gathered into a beam ahead.
    #[nserde(default)]
    pub beam: f32,
    /// The colour of glowing specks in the water. Without it, the specks are plain dust.
    pub plankton: Option<Rgb>,
    /// The colour in which frightened fish flash. Without it, they flash white.
    pub flash: Option<Rgb>,
    /// How strongly every fish glows in that colour, from 0 to 1.
    #[nserde(default)]
    pub fish_glow: f32,
    /// The colour of the sea floor.
    pub sand: Rgb,
    /// The colour of bare stone.
    pub rock: Rgb,
    /// The colour of the moss on the tops of rocks.
    pub moss: Rgb,
}

impl FromRon for Water {
    const LIMITS: &'static [FieldLimit] = Scenery::LIMITS;
}

impl Water {
    /// The water of a scenery's `file`, with the fields of `changes` in place of its own.
    pub fn read_changed(file: &RonNode, changes: &RonNode) -> Result<Self, ContentError> {
        if let Some((_, lean)) = changes.fields()?.iter().find(|(name, _)| name == "sun_lean") {
            return Err(lean.error("`sun_lean` cannot change, since the level's shadows are baked"));
        }
        let mut water = file.require("water")?.clone();
        water.overlay(changes);
        water.read()
    }

    /// The unit direction to the sun.
    pub fn to_sun(&self) -> Vec3 {
        Vec3::new(self.sun_lean[0], 1.0, self.sun_lean[1]).normalize()
    }
}

/// A class of surface on which a kind of plant may grow.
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
    /// The sides of rocks.
    Wall,
    /// Sand round a vent, and its cone.
    Vent,
    /// The tops of structures.
    Deck,
    /// The sides of structures.
    Hull,
}

/// One kind of coral, plant or pebble, and the rules that scatter it.
#[derive(Clone, Debug, DeRon)]
pub struct PlantKind {
    pub form: PlantForm,
    /// The habitats in which the kind grows.
    pub on: Vec<Habitat>,
    /// Circles on the map that confine the kind, each `(x, z, radius)`. With none, it grows all over the level.
    #[nserde(default)]
    pub around: Vec<[f32; 3]>,
    /// Plants per square metre, inside a patch.
    pub density: f32,
    /// From 0, where the kind grows everywhere, to 1, where its patches are rare.
    pub patchiness: f32,
    /// The smallest and the largest size, in metres.
    pub size: [f32; 2],
    /// The tints to choose from. Neighbouring plants tend to share one.
    pub colors: Vec<Rgb>,
    /// How strongly each plant glows and lights its surroundings, from 0 to 1.
    #[nserde(default)]
    pub glow: f32,
}

/// A line of large animals that circle out of everyone's way. They are only drawn, and are not entities.
#[derive(Clone, Debug, DeRon)]
pub struct AmbientAnimal {
    /// The name of a file in `models/`.
    pub model: String,
    /// The number of animals in the line.
    pub count: u8,
    /// The scale of the first animal. The others are smaller.
    pub scale: f32,
    /// The circle that the animals follow on the map, as `(x, z, radius)`.
    pub circle: [f32; 3],
    /// The circle's world height, in metres, measured as the level's `surface` is.
    pub height: f32,
    /// The swimming speed, in m/s.
    pub speed: f32,
}
