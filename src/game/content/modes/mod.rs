//! What the files in `assets/modes/` say: each mode's numbers, and the limits that a host may change.

mod config;
mod deathmatch;
mod duel;
mod haul;
mod hunt;
mod limits;
mod properties;
mod salvage;
mod schools;
mod survival;
mod variety;

pub use config::{ModeConfig, ModeKind};
pub use deathmatch::DeathmatchConfig;
pub use duel::DuelConfig;
pub use haul::HaulConfig;
pub use hunt::{HuntConfig, HunterConfig, PearlConfig};
pub use limits::MatchLimits;
pub use properties::{BestRuns, KillScore, ModeProperties, Rivalry, TeamPlay};
pub use salvage::SalvageConfig;
pub use schools::SchoolRules;
pub use survival::{for_wave, RevivalConfig, SurvivalConfig, TutorialConfig, MAX_OF_A_KIND};
pub use variety::{EliteConfig, WaveEventConfig};
