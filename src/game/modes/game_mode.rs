//! [`GameMode`]: the interface between a mode's rules and the tick.

use super::context::ModeContext;
use super::resumption::Resumption;
use crate::game::state::{MatchState, ModeState};
use crate::game::systems::spawn_points::SpawnRules;

/// The running rules of one mode. An implementation owns all of the mode's state, and says in [`GameMode::state`] which
/// part of it clients see.
pub trait GameMode: Send + Sync {
    /// The length of the countdown that opens the match.
    fn countdown_seconds(&self) -> f32;

    fn spawn_rules(&self) -> SpawnRules;

    /// The state to replicate. It is copied into the `MatchState` after every call that can change it.
    fn state(&self) -> ModeState;

    /// Runs the rules for one tick, after the tick's damage and before its spawns. Not called once the match is over.
    fn update(&mut self, context: &mut ModeContext);

    /// Makes a match that has yet to tick go on from where another server left it. `match_state` is that of the opening
    /// countdown, and the mode sets the phase and the deadline. A match that was over is ended again afterwards.
    fn resume(&mut self, from: &Resumption, match_state: &mut MatchState);

    /// Opens the match with the tutorial, if the mode has one.
    fn begin_tutorial(&mut self) {}

    /// Makes a match that has yet to tick go on after so many waves. Returns `false` if the mode has no waves.
    fn skip_waves(&mut self, _cleared: u16) -> bool {
        false
    }
}
