//! The outcome of a match. The host sends it whole, so that everyone ends with the same one.

use std::cmp::Reverse;

use crate::game::modes::Standing;
use crate::game::players::{Player, PlayerId, Tally, MAX_PLAYERS};
use crate::game::Game;
use crate::net::wire::{BitReader, BitWriter, Malformed, Row};

/// One player's line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreLine {
    /// Their slot in the match. One who has left may share it with one who came later.
    pub player: PlayerId,
    /// What they were called.
    pub name: String,
    /// What they did.
    pub tally: Tally,
    /// Whether they left before the end.
    pub has_left: bool,
}

impl From<&Player> for ScoreLine {
    fn from(player: &Player) -> Self {
        Self { player: player.id, name: player.name.clone(), tally: player.tally, has_left: false }
    }
}

/// How a match stood.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoreboard {
    /// How long it had run.
    pub ticks: u32,
    /// The wave, and whether it was over.
    pub standing: Standing,
    /// The best first, and those who left last.
    pub lines: Vec<ScoreLine>,
}

impl Scoreboard {
    /// The most lines of players who have left.
    pub const MAX_LEAVERS: usize = MAX_PLAYERS;

    /// That of a match on its server.
    pub fn of(game: &Game, leavers: &[ScoreLine]) -> Self {
        let lines = game.players().iter().map(ScoreLine::from).chain(leavers.iter().cloned());
        Self::ranked(game.ticks(), game.standing(), lines.collect())
    }

    /// Puts `lines` in order.
    pub(in crate::net) fn ranked(ticks: u32, standing: Standing, mut lines: Vec<ScoreLine>) -> Self {
        lines.sort_by_key(|ScoreLine { tally, has_left, .. }| {
            (*has_left, Reverse((tally.score, tally.kills)), tally.deaths)
        });
        Self { ticks, standing, lines }
    }

    pub(super) fn write(&self, writer: &mut BitWriter) {
        writer.number(self.ticks);
        self.standing.write(None, writer);
        writer.list(&self.lines, |line, writer| {
            (line.player, line.tally).write(None, writer);
            writer.text(&line.name);
            writer.flag(line.has_left);
        });
    }

    pub(super) fn read(reader: &mut BitReader) -> Result<Self, Malformed> {
        let line = |reader: &mut BitReader| {
            let (player, tally) = Row::read(None, reader)?;
            Ok(ScoreLine { player, tally, name: reader.name()?, has_left: reader.flag()? })
        };
        Ok(Self {
            ticks: reader.number()?,
            standing: Standing::read(None, reader)?,
            lines: reader.list(MAX_PLAYERS + Self::MAX_LEAVERS, line)?,
        })
    }
}
