//! Counts one player's feats through one match.

use std::sync::Arc;

use super::achievements::ChallengeProgress;
use super::challenge::{Challenge, Venue};
use super::from_records::count_records;
use crate::app::store::{count_of, raise_count, Counts, Locker, PlayerIdentity, PlayerRecords, Store, WaveAttempt};
use crate::game::content::Content;
use crate::game::messages::Feat;

/// How far one match has moved a challenge that was not yet done.
#[derive(Clone, Copy, Debug)]
pub struct Advance<'a> {
    pub now: ChallengeProgress<'a>,
    /// The count when the match began.
    pub before: u32,
}

/// The progress of one match. It reaches the disk only in [`ChallengeTracker::save`], which is too slow for each feat.
pub struct ChallengeTracker {
    challenges: Arc<[Challenge]>,
    venue: Venue,
    player: PlayerIdentity,
    /// The records from before this match, until the locker on the disk has counted them.
    uncounted_records: Option<PlayerRecords>,
    /// The counts when the match began, as they were last saved, and now.
    before: Counts,
    saved: Counts,
    now: Counts,
    /// In a solo run that can be continued: the wave that would restart, and the counts of this attempt at it.
    attempt: Option<(WaveAttempt, Counts)>,
    /// The attempts that the store had when the match began, and the one that it was last given.
    earlier_attempts: Vec<WaveAttempt>,
    saved_attempt: Option<WaveAttempt>,
}

impl ChallengeTracker {
    pub fn start(challenges: Arc<[Challenge]>, venue: Venue, player: &PlayerIdentity, store: &Store) -> Self {
        let (mut locker, records) = (store.locker(player), store.records(player));
        let has_counted_records = locker.has_counted_records;
        count_records(&mut locker, &records, &challenges);
        Self {
            challenges,
            venue,
            player: player.clone(),
            uncounted_records: (!has_counted_records).then_some(records),
            before: locker.progress.clone(),
            saved: locker.progress.clone(),
            now: locker.progress,
            attempt: None,
            earlier_attempts: locker.attempts,
            saved_attempt: None,
        }
    }

    /// Goes on with a saved run, which restarts this `wave`. What earlier attempts at it have earned is not earned again.
    pub fn resume_wave(&mut self, seed: u64, wave: u16) {
        let earlier =
            self.earlier_attempts.iter().find(|attempt| (attempt.seed, attempt.wave) == (seed, wave)).cloned();
        self.attempt = Some((earlier.unwrap_or(WaveAttempt { seed, wave, counted: Counts::new() }), Counts::new()));
    }

    /// Notes that the run would be continued from this `wave` if it were left now.
    pub fn reach_wave(&mut self, seed: u64, wave: u16) {
        if self.attempt.as_ref().is_none_or(|(attempt, _)| attempt.wave != wave) {
            self.attempt = Some((WaveAttempt { seed, wave, counted: Counts::new() }, Counts::new()));
        }
    }

    /// Counts a feat of the player's. Returns the challenges that it completes.
    pub fn count(&mut self, feat: Feat, content: &Content) -> Vec<&Challenge> {
        let victim = feat.victim.and_then(|id| content.blueprints.get(id)).map(|blueprint| &blueprint.name);
        let counts = |challenge: &&Challenge| {
            challenge.feat == feat.kind
                && challenge.is_open_at(&self.venue)
                && challenge.victim.as_ref().is_none_or(|wanted| Some(wanted) == victim)
        };
        let mut completed = Vec::new();
        for challenge @ Challenge { name, goal, .. } in self.challenges.iter().filter(counts) {
            let old = count_of(&self.now, name);
            let new = match &mut self.attempt {
                _ if feat.kind.keeps_best() => feat.amount,
                None => old.saturating_add(1),
                Some((WaveAttempt { counted, .. }, in_this)) => {
                    let count = count_of(in_this, name).saturating_add(1);
                    let is_further = count > count_of(counted, name);
                    raise_count(in_this, name, count);
                    raise_count(counted, name, count);
                    old.saturating_add(is_further.into())
                }
            };
            raise_count(&mut self.now, name, new);
            completed.extend((old < *goal && new >= *goal).then_some(challenge));
        }
        completed
    }

    /// Adds what has been earned since the last call to the locker. Call it before the match enters the records.
    pub fn save(&mut self, store: &mut Store) {
        let attempt = self.attempt.as_ref().map(|(attempt, _)| attempt.clone());
        let attempt = attempt.filter(|attempt| Some(attempt) != self.saved_attempt.as_ref());
        if self.now == self.saved && self.uncounted_records.is_none() && attempt.is_none() {
            return;
        }
        let (challenges, records) = (self.challenges.clone(), self.uncounted_records.take());
        let (saved, now) = (std::mem::replace(&mut self.saved, self.now.clone()), self.now.clone());
        self.saved_attempt = attempt.clone().or(self.saved_attempt.take());
        // Another copy of the game may have added to the counts meanwhile.
        store.change_locker(&self.player, move |locker: &mut Locker| {
            if let Some(records) = &records {
                count_records(locker, records, &challenges);
            }
            for Challenge { name, feat, .. } in challenges.iter() {
                let (stored, now) = (count_of(&locker.progress, name), count_of(&now, name));
                let count = if feat.keeps_best() { now } else { stored.saturating_add(now - count_of(&saved, name)) };
                raise_count(&mut locker.progress, name, count);
            }
            if let Some(attempt) = &attempt {
                locker.note_attempt(attempt.clone());
            }
        });
    }

    /// The challenges that this match has moved: those that it completed, and then the nearest to done.
    pub fn advances(&self) -> Vec<Advance<'_>> {
        let advance = |challenge| {
            let now = ChallengeProgress { challenge, count: count_of(&self.now, &challenge.name) };
            Advance { now, before: count_of(&self.before, &challenge.name) }
        };
        let has_moved = |it: &Advance| it.before < it.now.count.min(it.now.challenge.goal);
        let mut advances = Vec::from_iter(self.challenges.iter().map(advance).filter(has_moved));
        advances.sort_by(|first, second| second.now.fraction().total_cmp(&first.now.fraction()));
        advances
    }
}
