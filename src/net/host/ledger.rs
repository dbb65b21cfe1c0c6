//! The scores of a match's players who have no slot in it now, each kept for its player's key.

use super::roster::Roster;
use crate::game::player_name;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::net::identity::PublicKey;
use crate::net::room::{ScoreReceipt, Succession};

/// The lines of those who have left the match, and of everyone while it waits to be resumed.
#[derive(Default)]
pub struct ScoreLedger {
    /// Oldest first.
    lines: Vec<(PublicKey, ScoreLine)>,
}

impl ScoreLedger {
    /// The scores that the last host's guests knew of. A snapshot names its players, and the `roster` has their keys.
    pub fn inherit(succession: &Succession, roster: &Roster) -> Self {
        let mut ledger = Self { lines: succession.leavers.clone() };
        let lines = succession.suspended_match.iter().flat_map(|scoreboard| &scoreboard.lines);
        for line in lines.filter(|line| !line.state.is_bot && !line.has_left) {
            if let Some(seat) = roster.seats().iter().find(|seat| seat.member.name == line.name) {
                ledger.take(seat.key);
                ledger.lines.push((seat.key, line.clone()));
            }
        }
        ledger
    }

    /// Keeps the line of a player who leaves.
    pub fn keep(&mut self, key: PublicKey, line: ScoreLine) {
        self.take(key);
        if self.leavers().count() >= Scoreboard::MAX_LEAVERS {
            self.lines.extract_if(.., |(_, line)| line.has_left).next();
        }
        self.lines.push((key, ScoreLine { has_left: true, ..line }));
    }

    pub fn take(&mut self, key: PublicKey) -> Option<ScoreLine> {
        self.lines.extract_if(.., |(owner, _)| *owner == key).last().map(|(_, line)| line)
    }

    /// Merges a receipt into its holder's line, which is made if there is none.
    pub fn credit(&mut self, &ScoreReceipt { holder, player, state, .. }: &ScoreReceipt, name: &str) {
        match self.lines.iter_mut().find(|(owner, _)| *owner == holder) {
            Some((_, line)) => line.state.merge(&state),
            None => self.keep(holder, ScoreLine { player, name: name.to_owned(), state, has_left: true }),
        }
    }

    pub fn name_of(&self, key: PublicKey) -> Option<&String> {
        self.lines.iter().find(|(owner, _)| *owner == key).map(|(_, line)| &line.name)
    }

    /// Whether `key` had a slot when the match was suspended.
    pub fn was_playing(&self, key: PublicKey) -> bool {
        self.lines.iter().any(|(owner, line)| *owner == key && !line.has_left)
    }

    /// Whether `name` is on the scoreboard for someone other than `key`.
    pub fn is_anothers(&self, name: &str, key: PublicKey) -> bool {
        self.lines.iter().any(|(owner, line)| *owner != key && player_name::same(&line.name, name))
    }

    pub fn leavers(&self) -> impl Iterator<Item = &(PublicKey, ScoreLine)> {
        self.lines.iter().filter(|(_, line)| line.has_left)
    }

    pub fn lines(&self) -> impl Iterator<Item = &ScoreLine> {
        self.lines.iter().map(|(_, line)| line)
    }
}
