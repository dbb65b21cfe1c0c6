//! The wire format of a [`Scoreboard`]. The host sends the final one whole, so that everyone ends with the same result.

use crate::game::components::MAX_PLAYERS;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::state::MatchState;
use crate::net::wire::{BitReader, BitWriter, MalformedMessage, NetFields};

impl Scoreboard {
    pub(super) fn write(&self, writer: &mut BitWriter) {
        writer.number(self.ticks);
        self.match_state.write(None, writer);
        writer.list(&self.lines, |line, writer| {
            (line.player, line.state).write(None, writer);
            writer.text(&line.name);
            writer.flag(line.has_left);
        });
    }

    pub(super) fn read(reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let line = |reader: &mut BitReader| {
            let (player, state) = NetFields::read(None, reader)?;
            Ok(ScoreLine { player, state, name: reader.name()?, has_left: reader.flag()? })
        };
        Ok(Self {
            ticks: reader.number()?,
            match_state: MatchState::read(None, reader)?,
            lines: reader.list(MAX_PLAYERS + Self::MAX_LEAVERS, line)?,
        })
    }
}
