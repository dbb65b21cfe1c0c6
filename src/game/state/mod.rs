//! The state of a match that is on no entity.

mod cover;
mod entity_sets;
mod match_state;
mod mode_state;
mod players;

pub use cover::{Cover, Hole, SchoolShape, MAX_HOLES};
pub use entity_sets::EntitySets;
pub use match_state::{EndReason, MatchPhase, MatchState, Winner};
pub use mode_state::{
    DuelState, HaulState, HuntState, ModeState, SurvivalState, TutorialState, TutorialStep, WaveEvent,
};
pub use players::{Player, PlayerState, Players, StoredDiver};
