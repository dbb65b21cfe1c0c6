//! The game's rules data from `assets/`, loaded and validated once, so that systems can rely on it.

mod catalogue;
mod difficulty;
mod level_def;
mod load;
mod machine_tree;
pub mod modes;
mod modifiers;
mod mutator;
mod references;
mod shark_tree;
mod structure_def;
mod upgrade;
mod validate;

pub use catalogue::Content;
pub use difficulty::{Difficulty, DifficultyScale};
pub use level_def::{AnimalSpawn, DiverSpawn, LevelDef, Mound, PickupSpawn, Rock, SchoolRoute, Vent};
pub use machine_tree::{MachineAction, MachineCheck, MachineTree};
pub use modifiers::{ModifierOp, StatModifier};
pub use mutator::{Mutator, MAX_ACTIVE_MUTATORS};
pub use shark_tree::{SharkAction, SharkCheck, SharkTree};
pub use structure_def::{HullRegion, PartForm, ShipHull, StructureDef, StructurePart, SurfaceFinish, Xyz};
pub use upgrade::{Upgrade, UpgradeFamily};
