//! Each player's totals, best runs and latest matches.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::format::SaveFormat;
use super::{MatchOutcome, MatchRecord, PlayerIdentity};
use crate::engine::content::FromRon;
use crate::game::content::modes::ModeKind;

/// How many best runs are kept, at one for each mode, level, difficulty and party. Beyond this, the oldest is dropped,
/// and one that was played together before any solo one.
const MAX_BESTS: usize = 24;

/// One player's totals, best runs and latest matches.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[nserde(default)]
pub struct PlayerRecords {
    /// Matches played.
    pub dives: u32,
    /// Matches won against other divers.
    pub wins: u32,
    /// The highest score in solo survival.
    pub best_score: u32,
    /// The furthest wave in solo survival.
    pub best_wave: u32,
    /// Machines and divers killed in all matches.
    pub kills: u32,
    /// Shots fired in all matches.
    pub shots: u32,
    /// Shots that hit in all matches.
    pub hits: u32,
    /// Kills from inside a school, in all matches.
    pub ambushes: u32,
    /// The length of all matches.
    pub seconds: u32,
    /// The highest-scoring run of each mode, level, difficulty and party, newest first.
    pub bests: Vec<MatchRecord>,
    /// The latest matches, newest first.
    pub recent: Vec<MatchRecord>,
    /// The file names of the species and animals that the aquarium has named to the player.
    pub species_met: Vec<String>,
}

impl PlayerRecords {
    /// How many of the latest matches are kept.
    pub const MAX_RECENT: usize = 12;

    /// Whether `record` outscores every earlier run of its mode, level, difficulty and party.
    pub fn is_new_best(&self, record: &MatchRecord) -> bool {
        record.is_ranked() && self.bests.iter().all(|best| !best.is_same_category(record) || best.score < record.score)
    }

    /// The highest-scoring run of survival that was played together.
    pub fn best_together(&self) -> Option<&MatchRecord> {
        let runs = self.bests.iter().filter(|best| best.party.is_some() && best.is_mode(ModeKind::Survival));
        runs.max_by_key(|best| best.score)
    }

    /// Counts a match that is over. Returns whether it is a new best.
    pub(super) fn add(&mut self, record: &MatchRecord) -> bool {
        for (total, amount) in self.totals_with_amounts(record) {
            *total = total.saturating_add(amount);
        }
        self.recent.insert(0, record.clone());
        self.recent.truncate(Self::MAX_RECENT);
        self.update_bests(record)
    }

    /// Undoes [`PlayerRecords::add`] for the first part of a continued run, except for any best that it set.
    pub(super) fn subtract(&mut self, part: &MatchRecord) {
        for (total, amount) in self.totals_with_amounts(part) {
            *total = total.saturating_sub(amount);
        }
        if let Some(index) =
            self.recent.iter().position(|listed| *listed == MatchRecord { at: listed.at, ..part.clone() })
        {
            self.recent.remove(index);
        }
    }

    /// Each total, with the amount that `record` adds to it.
    fn totals_with_amounts(&mut self, record: &MatchRecord) -> [(&mut u32, u32); 7] {
        [
            (&mut self.dives, 1),
            (&mut self.wins, (record.outcome == MatchOutcome::Won).into()),
            (&mut self.kills, record.kills),
            (&mut self.shots, record.shots),
            (&mut self.hits, record.hits),
            (&mut self.ambushes, record.ambushes),
            (&mut self.seconds, record.seconds),
        ]
    }

    /// Updates the best score, wave and runs from `record`. Returns whether it is a new best run.
    pub(super) fn update_bests(&mut self, record: &MatchRecord) -> bool {
        if record.is_mode(ModeKind::Survival) && record.party.is_none() && record.is_ordinary() {
            (self.best_score, self.best_wave) = (self.best_score.max(record.score), self.best_wave.max(record.wave));
        }
        let is_best = self.is_new_best(record);
        if is_best {
            self.bests.retain(|best| !best.is_same_category(record));
            self.bests.insert(0, record.clone());
            while self.bests.len() > MAX_BESTS {
                self.bests.remove(self.bests.iter().rposition(|best| best.party.is_some()).unwrap_or(MAX_BESTS));
            }
        }
        is_best
    }
}

/// The contents of `records.ron`: the records of everyone on this device.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct RecordsFile {
    guest: PlayerRecords,
    accounts: Vec<AccountRecords>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountRecords {
    name: String,
    records: PlayerRecords,
}

by_player!(RecordsFile, AccountRecords { records: PlayerRecords });

impl FromRon for RecordsFile {}

impl SaveFormat for RecordsFile {
    const FILE: &'static str = "records.ron";
    const VERSION: u32 = 3;
    const FIRST_RELEASED_VERSION: u32 = 2;
}
