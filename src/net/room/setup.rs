//! The host's choice of match.

use crate::engine::content::ContentError;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::modes::{MatchLimits, ModeConfig};
use crate::game::content::{Content, Difficulty};
use crate::game::player_name;
use crate::net::wire::{BitReader, BitWriter, MalformedMessage};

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
        Self {
            mode: "survival".to_owned(),
            level: "reef".to_owned(),
            difficulty: Difficulty::default(),
            bots: 0,
            limits: MatchLimits::default(),
        }
    }
}

/// Why a room cannot play a set-up.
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

    pub(super) fn write(&self, writer: &mut BitWriter) {
        writer.text(&self.mode);
        writer.text(&self.level);
        writer.number(self.difficulty as u32);
        writer.number(self.bots as u32);
        writer.optional(self.limits.score);
        writer.optional(self.limits.seconds);
    }

    pub(super) fn read(reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        Ok(Self {
            mode: reader.text(player_name::MAX_BYTES)?,
            level: reader.text(player_name::MAX_BYTES)?,
            difficulty: reader.choice(&Difficulty::ALL)?,
            bots: reader.count(MAX_PLAYERS)?,
            limits: MatchLimits { score: reader.optional()?, seconds: reader.optional()? },
        })
    }
}
