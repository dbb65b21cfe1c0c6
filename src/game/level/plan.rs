//! A level as its file describes it. Places are `(x, z)` in metres from the middle; heights follow the floor.

use glam::Vec2;
use nanoserde::DeRon;

use super::structures::Structure;
use crate::engine::content::{Limit, Record};

/// The contents of `levels/NAME.ron`.
#[derive(Clone, Debug, DeRon)]
pub struct LevelPlan {
    /// Decides the dunes, the rocks' roughness and where loose boulders lie.
    pub seed: u64,
    /// From the middle to the cliffs that close the level in.
    pub reach: f32,
    /// The height of the sea's surface.
    pub surface: f32,
    /// The lowest and the highest that the cliffs stand.
    pub cliff_heights: [f32; 2],
    /// How far the sand rises and falls.
    pub dune_height: f32,
    /// From one dune's crest to its trough.
    pub dune_length: f32,
    /// Hills and hollows in the sand.
    pub mounds: Vec<Mound>,
    /// The landmarks.
    pub rocks: Vec<Rock>,
    /// Ships, cargo, bones and basalt.
    #[nserde(default)]
    pub structures: Vec<Structure>,
    /// Chimneys that smoke, and springs that throw a diver up.
    #[nserde(default)]
    pub vents: Vec<Vent>,
    /// How many more boulders to strew, clear of spawns, pickups and the routes of low schools.
    pub loose_boulders: u32,
    /// Where divers start.
    pub diver_spawns: Vec<DiverSpawn>,
    /// Where machines sink in.
    pub machine_spawns: Vec<[f32; 2]>,
    /// What lies about.
    pub pickups: Vec<PickupSpot>,
    /// The schools, and the loops that they swim.
    pub schools: Vec<SchoolRoute>,
    /// The sharks that live here, in every mode.
    #[nserde(default)]
    pub animals: Vec<AnimalSpot>,
}

impl Record for LevelPlan {
    const LIMITS: &'static [Limit] = &[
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
    /// Its middle.
    pub at: [f32; 2],
    /// Where it meets the plain.
    pub radius: f32,
    /// Its height; negative for a hollow.
    pub rise: f32,
}

/// A rock. `radius` is half its width, and `height` is measured from the floor.
#[derive(Clone, Debug, DeRon)]
#[allow(missing_docs, reason = "the fields mean the same in every variant")]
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
    /// The place on the map where it is highest.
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
    /// Its middle.
    pub at: [f32; 2],
    /// Of its foot.
    pub radius: f32,
    /// From the floor to its mouth.
    pub height: f32,
    /// How far above its mouth it throws a diver. One that throws nobody smokes, and any other bubbles.
    #[nserde(default)]
    pub throw: f32,
}

/// A diver's starting place.
#[derive(Clone, Debug, DeRon)]
pub struct DiverSpawn {
    /// Where.
    pub at: [f32; 2],
    /// Degrees to the left of −Z.
    pub facing: f32,
}

/// A pickup's place.
#[derive(Clone, Debug, DeRon)]
pub struct PickupSpot {
    /// What lies there.
    pub blueprint: String,
    /// Where.
    pub at: [f32; 2],
    /// On top of any rock there, not on the sand beneath it.
    #[nserde(default)]
    pub on_top: bool,
}

/// Where an animal starts.
#[derive(Clone, Debug, DeRon)]
pub struct AnimalSpot {
    /// What kind.
    pub blueprint: String,
    /// Where.
    pub at: [f32; 2],
}

/// One school's loop.
#[derive(Clone, Debug, DeRon)]
pub struct SchoolRoute {
    /// The kind of school.
    pub blueprint: String,
    /// The points that it passes, starting at the first and returning to it.
    pub route: Vec<[f32; 2]>,
}
