//! Each player's record in the dive of the day: the best of each day, the best ever, and the days played in a row.
//!
//! Nothing here goes by today's date, and what is dropped is what was played longest ago. So a wrong clock adds one
//! stray day, and costs no other.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::format::SaveFormat;
use super::{MatchRecord, PlayerIdentity};
use crate::engine::content::FromRon;
use crate::game::daily::Day;

/// How many days keep their best.
const MAX_DAYS: usize = 60;
/// How many streaks are kept, the longest among them.
const MAX_STREAKS: usize = 16;

/// The best solo run of one day's dive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
pub struct DayBest {
    /// Days since 1970.
    pub day: u32,
    pub score: u32,
    pub wave: u32,
}

/// Days in a row whose dives were played, as days since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
struct Streak {
    first: u32,
    last: u32,
}

impl Streak {
    fn length(self) -> u32 {
        self.last.saturating_sub(self.first).saturating_add(1)
    }

    /// Whether `day` is in the streak, or next to it.
    fn touches(self, day: u32) -> bool {
        (self.first.saturating_sub(1)..=self.last.saturating_add(1)).contains(&day)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[nserde(default)]
pub struct DailyRecords {
    pub best_ever: Option<DayBest>,
    /// The latest played first.
    pub days: Vec<DayBest>,
    /// The latest played first.
    streaks: Vec<Streak>,
}

impl DailyRecords {
    pub fn best_of(&self, day: Day) -> Option<DayBest> {
        self.days.iter().copied().find(|best| best.day == day.number)
    }

    /// How many days in a row have been played, up to `today` or else up to the day before.
    pub fn streak(&self, today: Day) -> u32 {
        let streak = self.streaks.iter().find(|streak| streak.first <= today.number && streak.touches(today.number));
        streak.map_or(0, |&streak| Streak { last: streak.last.min(today.number), ..streak }.length())
    }

    pub fn longest_streak(&self) -> u32 {
        self.streaks.iter().map(|streak| streak.length()).max().unwrap_or(0)
    }

    /// Counts a run of the dive of `day`, or a part of one. A run with others keeps the streak going, and sets no best.
    pub(super) fn add(&mut self, day: u32, &MatchRecord { score, wave, party, .. }: &MatchRecord) {
        self.add_to_streak(day);
        if party.is_some() {
            return;
        }
        let run = DayBest { day, score, wave };
        let better = |old: Option<DayBest>| old.filter(|old| (old.score, old.wave) >= (score, wave)).unwrap_or(run);
        let best = better(self.best_of(Day { number: day }));
        self.best_ever = Some(better(self.best_ever));
        self.days.retain(|other| other.day != day);
        self.days.insert(0, best);
        self.days.truncate(MAX_DAYS);
    }

    fn add_to_streak(&mut self, day: u32) {
        let touched = self.streaks.extract_if(.., |streak| streak.touches(day));
        let joined = touched.fold(Streak { first: day, last: day }, |all, streak| Streak {
            first: all.first.min(streak.first),
            last: all.last.max(streak.last),
        });
        self.streaks.insert(0, joined);
        let longest = self.streaks.iter().copied().max_by_key(|streak| streak.length());
        while self.streaks.len() > MAX_STREAKS {
            let is_last_longest = self.streaks.last().copied() == longest;
            self.streaks.remove(self.streaks.len() - 1 - usize::from(is_last_longest));
        }
    }
}

/// The contents of `days.ron`.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct DaysFile {
    guest: DailyRecords,
    accounts: Vec<AccountDays>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountDays {
    name: String,
    records: DailyRecords,
}

by_player!(DaysFile, AccountDays { records: DailyRecords });

impl FromRon for DaysFile {}

impl SaveFormat for DaysFile {
    const FILE: &'static str = "days.ron";
    const VERSION: u32 = 1;
    const FIRST_RELEASED_VERSION: u32 = 1;
}
