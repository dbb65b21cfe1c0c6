//! The dive of the day: a run of survival whose level, mutators and seed follow from the date alone.
//!
//! Nothing here reads the content, so a mod that adds a level or a mutator does not move a device to another dive.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};

use crate::engine::random::{mix_bits, Random};

const LEVELS: [&str; 3] = ["reef", "wreck", "trench"];
/// Each leads one day of every round of this many days.
const MUTATORS: [&str; 6] = ["endless_lures", "frenzy", "night", "one_shot", "sardine_run", "slipstream"];
/// The chance that a day has a second mutator.
const PAIR_CHANCE: f32 = 0.5;
const SECONDS_A_DAY: u64 = 86_400;

/// A date in UTC, so that two devices whose clocks agree have one dive whatever their time zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    /// Days since 1970.
    pub number: u32,
}

impl Day {
    /// The last day of the year 9999.
    pub const LAST: Self = Self { number: 2_932_896 };

    /// The day at this many `seconds` since 1970.
    pub fn at(seconds: u64) -> Self {
        Self { number: (seconds / SECONDS_A_DAY).min(Self::LAST.number.into()) as u32 }
    }

    /// How many seconds are left of the day that it is at this many `seconds` since 1970.
    pub fn seconds_left(seconds: u64) -> u64 {
        SECONDS_A_DAY - seconds % SECONDS_A_DAY
    }

    /// The month and the day of the month, each from 1.
    pub fn month_and_day(self) -> (u32, u32) {
        (self.date().month(), self.date().day())
    }

    /// The seed of the day's match.
    pub fn seed(self) -> u64 {
        mix_bits(u64::from(self.number) ^ 0xda11_d17e)
    }

    /// The name of the day's level. No two days in a row have the same.
    pub fn level(self) -> &'static str {
        LEVELS[self.number as usize % LEVELS.len()]
    }

    /// The names of the day's one or two mutators, in alphabetical order.
    pub fn mutators(self) -> Vec<String> {
        let (round, turn) = (self.number as usize / MUTATORS.len(), self.number as usize % MUTATORS.len());
        let (mut order, mut shuffler) = (MUTATORS, Random::new(mix_bits(round as u64)));
        order.sort_by_cached_key(|_| shuffler.bits());
        let mut random = Random::new(!self.seed());
        let second = order[(turn + 1 + random.index(order.len() - 1)) % order.len()];
        let mut names = vec![order[turn].to_owned()];
        names.extend(random.chance(PAIR_CHANCE).then(|| second.to_owned()));
        names.sort();
        names
    }

    fn date(self) -> NaiveDate {
        NaiveDate::from_epoch_days(self.min(Self::LAST).number as i32).unwrap_or_default()
    }
}

/// As in 2027-01-31.
impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.date().fmt(formatter)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = NaiveDate::from_str(text).ok().and_then(|date| u32::try_from(date.to_epoch_days()).ok());
        let day = number.map(|number| Self { number }).filter(|&day| day <= Self::LAST);
        day.ok_or("expected a date like 2027-01-31, in the years 1970 to 9999")
    }
}
