//! A level as its file describes it. Places are `(x, z)` in metres from the level's centre; heights are measured from
//! the floor.

use glam::Vec2;
use nanoserde::DeRon;

use super::structure_def::StructureDef;
use crate::engine::content::{FieldLimit, FromRon};

/// The contents of `levels/NAME.ron`.
#[derive(Clone, Debug, DeRon)]
pub struct LevelDef {
    /// Decides the dunes, the rocks' roughness and where loose boulders lie.
    pub seed: u64,
    /// The distance from the centre to the cliffs that enclose the level.
    pub reach: f32,
    /// The height of the sea's surface.
    pub surface: f32,
    /// The lowest and the highest height of the cliffs.
    pub cliff_heights: [f32; 2],
    /// How far the sand rises and falls.
    pub dune_height: f32,
    /// The horizontal distance from a dune's crest to its trough.
    pub dune_length: f32,
    /// Hills and hollows in the sand.
    pub mounds: Vec<Mound>,
    /// Rocks with set places, which serve as landmarks.
    pub rocks: Vec<Rock>,
    /// Ships, cargo, bones and basalt.
    #[nserde(default)]
    pub structures: Vec<StructureDef>,
    /// Chimneys that smoke, and springs that throw a diver up.
    #[nserde(default)]
    pub vents: Vec<Vent>,
    /// How many more boulders to scatter at random, clear of spawns, pickups and the routes of low schools.
    pub loose_boulders: u32,
    pub diver_spawns: Vec<DiverSpawn>,
    /// The places above which machines spawn.
    pub machine_spawns: Vec<[f32; 2]>,
    pub pickups: Vec<PickupSpawn>,
    /// The schools, and the loops that they swim.
    pub schools: Vec<SchoolRoute>,
    /// The sharks that live in the level, in every mode.
    #[nserde(default)]
    pub animals: Vec<AnimalSpawn>,
    /// Where pearls may lie in a hunt. With none, they lie at the spawn points.
    #[nserde(default)]
    pub pearls: Vec<[f32; 2]>,
    /// Where the strongbox of a haul lands. Without it, the box lands at the level's centre.
    pub strongbox: Option<[f32; 2]>,
    /// The two teams' diving bells. Without them, the bells stand at two spawn points.
    pub bells: Option<[[f32; 2]; 2]>,
}

impl FromRon for LevelDef {
    const LIMITS: &'static [FieldLimit] = &[
        ("reach", 15.0..=90.0),
        ("surface", 8.0..=40.0),
        ("cliff_heights", 3.0..=24.0),
        ("dune_height", 0.0..=3.0),
        ("dune_length", 4.0..=100.0),
        ("loose_boulders", 0.0..=400.0),
        ("at", -100.0..=100.0),
        ("from", -100.0..=100.0),
        ("to", -100.0..=100.0),
        ("route", -100.0..=100.0),
        ("machine_spawns", -100.0..=100.0),
        ("pearls", -100.0..=100.0),
        ("strongbox", -100.0..=100.0),
        ("bells", -100.0..=100.0),
        ("radius", 0.5..=60.0),
        ("height", 0.5..=24.0),
        ("rise", -4.0..=8.0),
        ("facing", -360.0..=360.0),
        ("throw", 0.0..=12.0),
        ("lift", -12.0..=24.0),
        ("turn", -360.0..=360.0),
        ("size", 0.02..=120.0),
        ("path", -100.0..=100.0),
        ("radii", 0.01..=12.0),
        ("sides", 3.0..=32.0),
        ("length", 1.0..=20.0),
        ("keep", -60.0..=60.0),
        ("copies", 1.0..=64.0),
        ("step", -50.0..=50.0),
        ("shrink", 0.0..=0.5),
    ];
}

/// A smooth hill, or a hollow.
#[derive(Clone, Debug, DeRon)]
pub struct Mound {
    pub at: [f32; 2],
    /// The distance from its centre at which the mound meets the plain.
    pub radius: f32,
    /// The mound's height; negative for a hollow.
    pub rise: f32,
}

/// A rock. `radius` is half its width, and `height` is measured from the floor.
#[derive(Clone, Debug, DeRon)]
pub enum Rock {
    /// A rounded heap.
    Boulder { at: [f32; 2], radius: f32, height: f32 },
    /// A leaning tower of slabs.
    Stack { at: [f32; 2], radius: f32, height: f32 },
    /// A flat top on a stem, with room to walk beneath.
    Table { at: [f32; 2], radius: f32, height: f32 },
    /// A span between two feet.
    Arch { from: [f32; 2], to: [f32; 2], radius: f32, height: f32 },
    /// A wall that rises from the floor at `from` to its height at `to`, and can be walked up.
    Ramp { from: [f32; 2], to: [f32; 2], radius: f32, height: f32 },
    /// A long cliff with a level top.
    Wall { from: [f32; 2], to: [f32; 2], radius: f32, height: f32 },
}

impl Rock {
    /// The `(x, z)` of the rock's highest point.
    pub fn summit(&self) -> Vec2 {
        match *self {
            Self::Boulder { at, .. } | Self::Stack { at, .. } | Self::Table { at, .. } | Self::Ramp { to: at, .. } => {
                at.into()
            }
            Self::Arch { from, to, .. } | Self::Wall { from, to, .. } => Vec2::from(from).midpoint(to.into()),
        }
    }
}

/// A cone of rock with a plume.
#[derive(Clone, Debug, DeRon)]
pub struct Vent {
    pub at: [f32; 2],
    /// The radius of the cone's base.
    pub radius: f32,
    /// The height of the vent's mouth above the floor.
    pub height: f32,
    /// How far above its mouth the vent throws a diver. With 0 the vent smokes; otherwise it bubbles.
    #[nserde(default)]
    pub throw: f32,
}

/// A spawn point for divers.
#[derive(Clone, Debug, DeRon)]
pub struct DiverSpawn {
    pub at: [f32; 2],
    /// The diver's heading, in degrees to the left of −Z.
    pub facing: f32,
}

/// A pickup that the level places.
#[derive(Clone, Debug, DeRon)]
pub struct PickupSpawn {
    pub blueprint: String,
    pub at: [f32; 2],
    /// Whether the pickup lies on top of any rock there, instead of on the sand beneath.
    #[nserde(default)]
    pub on_top: bool,
}

/// An animal that the level places.
#[derive(Clone, Debug, DeRon)]
pub struct AnimalSpawn {
    pub blueprint: String,
    pub at: [f32; 2],
}

/// A school, and the loop that it swims.
#[derive(Clone, Debug, DeRon)]
pub struct SchoolRoute {
    pub blueprint: String,
    /// The waypoints. The school starts at the first, and returns to it after the last.
    pub route: Vec<[f32; 2]>,
}
