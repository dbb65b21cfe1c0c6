//! The outcome of a match. The host sends it whole, so that everyone ends with the same one.

use std::cmp::Reverse;

use crate::game::components::{PlayerId, MAX_PLAYERS};
use crate::game::state::{MatchState, Player, PlayerState};
use crate::game::Game;
use crate::net::wire::{BitReader, BitWriter, MalformedMessage, NetFields};

/// One player's line on a scoreboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreLine {
    /// The player's slot in the match. One who has left may share it with one who came later.
    pub player: PlayerId,
    pub name: String,
    pub tally: PlayerState,
    /// Whether the player left before the end.
    pub has_left: bool,
}

impl From<&Player> for ScoreLine {
    fn from(player: &Player) -> Self {
        Self { player: player.id, name: player.name.clone(), tally: player.state, has_left: false }
    }
}

/// The ranked players of a match, and the match's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoreboard {
    /// How long the match had run.
    pub ticks: u32,
    pub match_state: MatchState,
    /// The best first, and those who left last.
    pub lines: Vec<ScoreLine>,
}

impl Scoreboard {
    /// The most lines that are kept for players who have left.
    pub const MAX_LEAVERS: usize = MAX_PLAYERS;

    /// The scoreboard of `game`, with the lines of the players who have left it.
    pub fn of(game: &Game, leavers: &[ScoreLine]) -> Self {
        let lines = game.players().iter().map(ScoreLine::from).chain(leavers.iter().cloned());
        Self::ranked(game.ticks(), game.match_state(), lines.collect())
    }

    /// Ranks `lines` by score, then kills, then fewest deaths.
    pub(in crate::net) fn ranked(ticks: u32, match_state: MatchState, mut lines: Vec<ScoreLine>) -> Self {
        lines.sort_by_key(|ScoreLine { tally, has_left, .. }| {
            (*has_left, Reverse((tally.score, tally.kills)), tally.deaths)
        });
        Self { ticks, match_state, lines }
    }

    pub(super) fn write(&self, writer: &mut BitWriter) {
        writer.number(self.ticks);
        self.match_state.write(None, writer);
        writer.list(&self.lines, |line, writer| {
            (line.player, line.tally).write(None, writer);
            writer.text(&line.name);
            writer.flag(line.has_left);
        });
    }

    pub(super) fn read(reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let line = |reader: &mut BitReader| {
            let (player, tally) = NetFields::read(None, reader)?;
            Ok(ScoreLine { player, tally, name: reader.name()?, has_left: reader.flag()? })
        };
        Ok(Self {
            ticks: reader.number()?,
            match_state: MatchState::read(None, reader)?,
            lines: reader.list(MAX_PLAYERS + Self::MAX_LEAVERS, line)?,
        })
    }
}
