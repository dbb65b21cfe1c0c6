//! What the records of a player who has played without challenges prove.

use super::challenge::{Challenge, Venue};
use crate::app::store::{raise_count, Locker, MatchOutcome, MatchRecord, Party, PlayerRecords};
use crate::game::content::Difficulty;
use crate::game::messages::FeatKind;

/// Counts `records` into `locker`, unless that has been done. Later matches count through their feats alone.
pub fn count_records(locker: &mut Locker, records: &PlayerRecords, challenges: &[Challenge]) {
    if !std::mem::replace(&mut locker.has_counted_records, true) {
        for challenge in challenges {
            raise_count(&mut locker.progress, &challenge.name, proved(challenge, records));
        }
    }
}

/// The count that the player has surely reached. The totals say nothing of where or on whom, and the lists are short.
fn proved(challenge: &Challenge, records: &PlayerRecords) -> u32 {
    let is_open = |record: &&MatchRecord| challenge.is_open_at(&venue_of(record));
    let counts_anywhere = challenge.is_open_at(&Venue { difficulty: Difficulty::Easy, ..Venue::default() });
    let total = |total: u32| total * u32::from(counts_anywhere && challenge.victim.is_none());
    let recent = |count: fn(&MatchRecord) -> u32| {
        let counts = records.recent.iter().filter(is_open).filter(|_| challenge.victim.is_none()).map(count);
        counts.fold(0, u32::saturating_add)
    };
    // A record has the wave that was reached, which is one more than was cleared.
    let waves = records.bests.iter().chain(&records.recent).filter(is_open).map(|record| record.wave);
    let cleared = waves.fold(records.best_wave * u32::from(counts_anywhere), u32::max).saturating_sub(1);
    match challenge.feat {
        FeatKind::Kill => total(records.kills).max(recent(|record| record.kills)),
        FeatKind::Ambush => total(records.ambushes).max(recent(|record| record.ambushes)),
        FeatKind::Win => total(records.wins).max(recent(|record| (record.outcome == MatchOutcome::Won).into())),
        FeatKind::Wave => cleared,
        _ => 0,
    }
    .max(challenge.proved_by_wave.is_some_and(|wave| cleared >= wave).into())
}

fn venue_of(record: &MatchRecord) -> Venue {
    Venue {
        mode: record.mode.clone(),
        level: record.level.clone(),
        difficulty: record.difficulty.unwrap_or(Difficulty::Easy),
        has_mutators: record.mutators.is_some(),
        is_daily: record.day.is_some(),
        is_modded: record.party == Some(Party::HostsMod),
    }
}
