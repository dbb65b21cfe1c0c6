//! The wire format of a [`MatchSetup`].

use crate::game::components::MAX_PLAYERS;
use crate::game::content::modes::MatchLimits;
use crate::game::content::Difficulty;
use crate::game::player_name;
use crate::game::setup::MatchSetup;
use crate::net::wire::{BitReader, BitWriter, MalformedMessage};

impl MatchSetup {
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
