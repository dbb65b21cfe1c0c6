//! Each player's progress in the challenges, and what they wear.

use nanoserde::{DeRon, SerRon};

use super::by_player::by_player;
use super::format::SaveFormat;
use super::PlayerIdentity;
use crate::engine::content::FromRon;

/// One player's challenges and cosmetics, by the names of their files. Names that no file has are kept, since a mod may.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[nserde(default)]
pub struct Locker {
    /// Whether `progress` includes what the player's records proved when they first played for challenges.
    pub has_counted_records: bool,
    pub progress: Counts,
    /// At most one cosmetic of each kind.
    pub worn: Vec<String>,
    /// The unlocked cosmetics that the player has looked at.
    pub seen: Vec<String>,
    /// What has been counted of the waves that saved runs would restart, the latest last.
    pub attempts: Vec<WaveAttempt>,
}

impl Locker {
    /// A player has two saved runs at most. The rest is room for runs that were begun since, and never saved.
    const MAX_ATTEMPTS: usize = 8;

    /// Keeps `attempt` in place of any earlier one of its run.
    pub fn note_attempt(&mut self, attempt: WaveAttempt) {
        self.attempts.retain(|earlier| earlier.seed != attempt.seed);
        self.attempts.push(attempt);
        self.attempts.drain(..self.attempts.len().saturating_sub(Self::MAX_ATTEMPTS));
    }
}

/// A count for each challenge that has one.
pub type Counts = Vec<(String, u32)>;

/// The most that any one attempt at a wave of a solo run has earned. A later attempt earns only what it adds to that.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub struct WaveAttempt {
    /// The run's seed.
    pub seed: u64,
    pub wave: u16,
    pub counted: Counts,
}

pub fn count_of(counts: &Counts, challenge: &str) -> u32 {
    counts.iter().find(|(name, _)| name == challenge).map_or(0, |&(_, count)| count)
}

/// Raises a challenge's count to `count`, unless it is higher already.
pub fn raise_count(counts: &mut Counts, challenge: &str, count: u32) {
    match counts.iter_mut().find(|(name, _)| name == challenge) {
        Some((_, old)) => *old = count.max(*old),
        None => counts.extend((count > 0).then(|| (challenge.to_owned(), count))),
    }
}

/// The contents of `lockers.ron`.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct LockersFile {
    guest: Locker,
    accounts: Vec<AccountLocker>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountLocker {
    name: String,
    locker: Locker,
}

by_player!(LockersFile, AccountLocker { locker: Locker });

impl FromRon for LockersFile {}

impl SaveFormat for LockersFile {
    const FILE: &'static str = "lockers.ron";
    const VERSION: u32 = 1;
    const FIRST_RELEASED_VERSION: u32 = 1;
}
