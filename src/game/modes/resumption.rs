//! [`Resumption`]: what a mode knows of a match that it takes over from another server.

use crate::game::content::{Content, DifficultyScale};
use crate::game::state::{MatchState, PlayerState};
use crate::game::ticks;

/// The replicated state of a match when its last server was lost. It is of the right mode, but comes from the network:
/// its phase and its numbers may be any.
pub struct Resumption<'a> {
    /// The tick from which the match goes on.
    pub tick: u32,
    /// How long the phase had to run.
    pub ticks_left: u32,
    pub old: MatchState,
    /// Those who were in the match. They have yet to rejoin it.
    pub players: &'a [PlayerState],
    pub content: &'a Content,
    pub scale: DifficultyScale,
}

impl Resumption<'_> {
    /// The deadline that keeps the clock, in a phase that lasts `seconds` at most.
    pub fn deadline_within(&self, seconds: f32) -> u32 {
        self.tick + self.ticks_left.min(ticks(seconds))
    }
}
