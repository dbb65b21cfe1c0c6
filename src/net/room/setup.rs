//! The host's choice of match.

use crate::engine::content::Fault;
use crate::engine::name;
use crate::game::content::Content;
use crate::game::difficulty::Difficulty;
use crate::game::modes::{Limits, ModePlan};
use crate::game::players::MAX_PLAYERS;
use crate::net::wire::{BitReader, BitWriter, Malformed};

/// What to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// How many bots dive too, as far as people leave places for them.
    pub bots: usize,
    /// Each that is `None` stays as the mode has it.
    pub limits: Limits,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mode: "survival".to_owned(),
            level: "reef".to_owned(),
            difficulty: Difficulty::default(),
            bots: 0,
            limits: Limits::default(),
        }
    }
}

/// Why a room cannot play a set-up.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum SetupFault {
    #[error(transparent)]
    Unknown(#[from] Fault),
    #[error("the mode is for {most} divers at most")]
    TooManyPeople { most: usize },
    #[error(
        "bots must number under {MAX_PLAYERS}, and the names of mode and level must fit in {} bytes",
        name::MAX_BYTES
    )]
    OutOfRange,
}

impl Setup {
    /// The rules to play by, if a room of so many `people` can.
    pub fn plan(&self, content: &Content, people: usize) -> Result<ModePlan, SetupFault> {
        let mode = content.mode(&self.mode)?;
        content.level(&self.level)?;
        let most = *mode.divers().end();
        if people > most {
            return Err(SetupFault::TooManyPeople { most });
        }
        if self.bots >= MAX_PLAYERS || self.mode.len().max(self.level.len()) > name::MAX_BYTES {
            return Err(SetupFault::OutOfRange);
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

    pub(super) fn read(reader: &mut BitReader) -> Result<Self, Malformed> {
        Ok(Self {
            mode: reader.text(name::MAX_BYTES)?,
            level: reader.text(name::MAX_BYTES)?,
            difficulty: reader.choice(&Difficulty::ALL)?,
            bots: reader.count(MAX_PLAYERS)?,
            limits: Limits { score: reader.optional()?, seconds: reader.optional()? },
        })
    }
}
