//! Each player's totals, best runs and latest matches.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::file::Saved;
use super::{Outcome, Outing, Player};
use crate::engine::content::Record;
use crate::game::modes::ModeKind;

/// How many best runs are kept: one for each mode, level and difficulty. Beyond it, the oldest goes.
const BESTS: usize = 24;

/// One player's records.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[nserde(default)]
pub struct Records {
    /// Matches played.
    pub dives: u32,
    /// Matches won against other divers.
    pub wins: u32,
    /// The highest score in survival.
    pub best_score: u32,
    /// The furthest wave in survival.
    pub best_wave: u32,
    /// Of machines and divers, in all matches.
    pub kills: u32,
    /// Shots fired in all matches.
    pub shots: u32,
    /// Shots that hit in all matches.
    pub hits: u32,
    /// Kills from inside a school, in all matches.
    pub ambushes: u32,
    /// The length of all matches.
    pub seconds: u32,
    /// The highest-scoring run of each mode, level and difficulty, newest first.
    pub bests: Vec<Outing>,
    /// The latest matches, newest first.
    pub recent: Vec<Outing>,
}

impl Records {
    /// How many of the latest matches are kept.
    pub const RECENT: usize = 12;

    /// Whether `outing` outscores every earlier run of its mode, level and difficulty.
    pub fn is_beaten_by(&self, outing: &Outing) -> bool {
        outing.is_ranked() && self.bests.iter().all(|best| !best.rivals(outing) || best.score < outing.score)
    }

    /// Counts a match that is over. Returns whether it is a new best.
    pub(super) fn add(&mut self, outing: &Outing) -> bool {
        for (total, share) in self.shares_of(outing) {
            *total = total.saturating_add(share);
        }
        self.recent.insert(0, outing.clone());
        self.recent.truncate(Self::RECENT);
        self.raise_bests(outing)
    }

    /// Undoes [`Records::add`] for the first part of a run, except for any best that it set.
    pub(super) fn take_back(&mut self, part: &Outing) {
        for (total, share) in self.shares_of(part) {
            *total = total.saturating_sub(share);
        }
        if let Some(index) = self.recent.iter().position(|listed| *listed == Outing { at: listed.at, ..part.clone() }) {
            self.recent.remove(index);
        }
    }

    /// Each total, with what `outing` gives it.
    fn shares_of(&mut self, outing: &Outing) -> [(&mut u32, u32); 7] {
        [
            (&mut self.dives, 1),
            (&mut self.wins, (outing.outcome == Outcome::Won).into()),
            (&mut self.kills, outing.kills),
            (&mut self.shots, outing.shots),
            (&mut self.hits, outing.hits),
            (&mut self.ambushes, outing.ambushes),
            (&mut self.seconds, outing.seconds),
        ]
    }

    /// Returns whether `outing` is a new best.
    pub(super) fn raise_bests(&mut self, outing: &Outing) -> bool {
        if outing.is(ModeKind::Survival) {
            (self.best_score, self.best_wave) = (self.best_score.max(outing.score), self.best_wave.max(outing.wave));
        }
        let is_best = self.is_beaten_by(outing);
        if is_best {
            self.bests.retain(|best| !best.rivals(outing));
            self.bests.insert(0, outing.clone());
            self.bests.truncate(BESTS);
        }
        is_best
    }
}

/// The records of everyone on this device.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct AllRecords {
    guest: Records,
    accounts: Vec<AccountRecords>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountRecords {
    name: String,
    records: Records,
}

by_player!(AllRecords, AccountRecords { records: Records });

impl Record for AllRecords {}

impl Saved for AllRecords {
    const FILE: &'static str = "records.ron";
    const VERSION: u32 = 2;
}
