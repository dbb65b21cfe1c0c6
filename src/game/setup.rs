//! Setting up a match. Solo play, a LAN host, the benchmark and `simulate` all go from a [`MatchSetup`] to a [`Game`]
//! through [`MatchSetup::create_game`].

use std::sync::Arc;

use crate::engine::content::ContentError;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::modes::{MatchLimits, ModeConfig};
use crate::game::content::{Content, Difficulty};
use crate::game::level::Level;
use crate::game::{player_name, Game};

/// The choices that define a match: mode, level, difficulty, bots and limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSetup {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    pub difficulty: Difficulty,
    /// How many bots play, as far as people leave slots for them.
    pub bots: usize,
    /// Overrides of the mode's limits. One that is `None` stays as the mode has it.
    pub limits: MatchLimits,
}

impl Default for MatchSetup {
    fn default() -> Self {
        Self::for_mode("survival")
    }
}

/// Why a set-up cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unknown(#[from] ContentError),
    #[error("the mode is for {most} divers at most")]
    TooManyPeople { most: usize },
    #[error(
        "bots must number under {MAX_PLAYERS}, and the names of mode and level must fit in {} bytes",
        player_name::MAX_BYTES
    )]
    OutOfRange,
}

impl MatchSetup {
    /// The mode with this name, on the reef, at normal difficulty, with its own limits and no bots.
    pub fn for_mode(mode: &str) -> Self {
        Self {
            mode: mode.to_owned(),
            level: "reef".to_owned(),
            difficulty: Difficulty::default(),
            bots: 0,
            limits: MatchLimits::default(),
        }
    }

    /// The mode's configuration with these limits applied, if the set-up is valid for so many `people`.
    pub fn resolve_mode(&self, content: &Content, people: usize) -> Result<ModeConfig, SetupError> {
        let mode = content.mode(&self.mode)?;
        content.level(&self.level)?;
        let most = *mode.player_range().end();
        if people > most {
            return Err(SetupError::TooManyPeople { most });
        }
        if self.bots >= MAX_PLAYERS || self.mode.len().max(self.level.len()) > player_name::MAX_BYTES {
            return Err(SetupError::OutOfRange);
        }
        Ok(mode.with_limits(self.limits))
    }

    /// The match at tick 0, with nobody in it yet. `level` is the baked level that the set-up names: baking is slow,
    /// so callers do it on a thread of their choice, and reuse the result. Fails if there is no such mode.
    pub fn create_game(&self, content: &Arc<Content>, level: Arc<Level>, seed: u64) -> Result<Game, ContentError> {
        let mode = content.mode(&self.mode)?.with_limits(self.limits);
        Ok(Game::new(content.clone(), level, &mode, self.difficulty, seed))
    }

    /// How many bots to add to `game` beside so many `people`: those asked for, or more if the mode needs more players.
    /// So someone who starts a duel alone gets an opponent.
    pub fn bots_needed(&self, game: &Game, people: usize) -> usize {
        self.bots.max(game.match_state().properties().players.start().saturating_sub(people))
    }
}
