//! The record of the dive of the day, and what matches with mutators leave alone.

use nanoserde::SerRon;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shoalfire::app::store::{DayBest, MatchRecord, Party, PlayerIdentity, Store, MAX_ACCOUNTS};
use shoalfire::game::daily::Day;
use shoalfire::game::setup::MatchSetup;
use tempfile::tempdir;

use crate::{authenticate, survival_match, take_problems, PASSWORD};

const GUEST: &PlayerIdentity = &PlayerIdentity::Guest;
const TODAY: u32 = 20_819;

fn dive(number: u32, score: u32) -> MatchRecord {
    survival_match(score).under(&MatchSetup::daily(Day { number }))
}

fn streak(store: &Store, number: u32) -> u32 {
    store.daily_records(GUEST).streak(Day { number })
}

#[test]
fn a_match_with_mutators_counts_in_the_totals_and_sets_no_ordinary_best() {
    let mut store = Store::open(None);
    store.add_match(GUEST, survival_match(300));
    let before = store.records(GUEST);
    let night = MatchSetup { mutators: vec!["night".to_owned()], ..MatchSetup::default() };
    for record in [survival_match(900).under(&night), dive(TODAY, 900)].map(|it| MatchRecord { wave: 30, ..it }) {
        store.save_bests(GUEST, record.clone());
        assert!(!store.add_match(GUEST, record));
    }
    let after = store.records(GUEST);
    assert_eq!((after.best_score, after.best_wave, after.bests), (300, before.best_wave, before.bests));
    assert_eq!((after.dives, store.daily_records(GUEST).days.len()), (3, 1));
}

#[test]
fn each_day_keeps_its_best_and_a_run_with_others_only_keeps_the_streak_going() {
    let folder = tempdir().unwrap();
    let mut store = Store::open(Some(folder.path()));
    for (day, score) in [(TODAY, 500), (TODAY, 900), (TODAY, 700), (TODAY + 1, 600)] {
        store.add_match(GUEST, dive(day, score));
    }
    store.add_match(GUEST, MatchRecord { party: Some(Party::Together), ..dive(TODAY + 2, 5_000) });
    let store = Store::open(Some(folder.path()));
    let (records, score) = (store.daily_records(GUEST), |best: Option<DayBest>| best.map(|best| best.score));
    assert_eq!(
        [0, 1, 2].map(|later| score(records.best_of(Day { number: TODAY + later }))),
        [Some(900), Some(600), None]
    );
    assert_eq!(score(records.best_ever), Some(900));
    assert_eq!([2, 3, 4].map(|later| streak(&store, TODAY + later)), [3, 3, 0], "a streak lasts through the next day");
}

#[test]
fn a_wrong_clock_loses_no_record_and_breaks_no_streak() {
    let mut store = Store::open(None);
    for day in (TODAY - 200..TODAY - 20).step_by(2).chain(TODAY - 2..=TODAY) {
        store.add_match(GUEST, dive(day, day));
    }
    for wrong in [0, Day::LAST.number, u32::MAX] {
        store.add_match(GUEST, dive(wrong, 10));
    }
    store.add_match(GUEST, dive(TODAY + 1, 20));
    let records = store.daily_records(GUEST);
    assert_eq!((streak(&store, TODAY + 1), records.best_ever.unwrap().day), (4, TODAY));
    assert!((TODAY - 2..=TODAY + 1).all(|number| records.best_of(Day { number }).is_some()));
}

#[test]
fn an_accounts_days_go_with_the_account() {
    let (folder, zoe) = (tempdir().unwrap(), PlayerIdentity::Account("Zoë".to_owned()));
    std::fs::write(folder.path().join("accounts.ron"), include_str!("samples/accounts.2.ron")).unwrap();
    std::fs::write(folder.path().join("days.ron"), include_str!("samples/days.1.ron")).unwrap();
    let mut store = Store::open(Some(folder.path()));
    assert_eq!(store.daily_records(&zoe).longest_streak(), 12);
    authenticate(&mut store, false, |store| store.delete_account("Zoë", PASSWORD)).unwrap();
    for file in ["days.ron", "days.ron.bak"] {
        assert!(!std::fs::read_to_string(folder.path().join(file)).unwrap().contains("Zoë"));
    }
    assert_eq!(streak(&store, TODAY), 1, "the guest's stay");
}

#[test]
fn the_fullest_days_of_the_most_accounts_can_still_be_saved() {
    let mut store = Store::open(None);
    (0..70).for_each(|day| {
        _ = store.add_match(GUEST, MatchRecord { wave: 999, ..dive(2_000_000 + 2 * day, 999_999_999) })
    });
    let fullest = store.daily_records(GUEST).serialize_ron().replace(char::is_whitespace, "");
    let accounts = String::from_iter((0..MAX_ACCOUNTS).map(|number| format!("(name:\"{number}\",records:{fullest}),")));
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("days.ron"), format!("(version:1,data:(accounts:[{accounts}]))")).unwrap();
    let mut store = Store::open(Some(folder.path()));
    store.add_match(GUEST, dive(TODAY, 1));
    assert_eq!((take_problems(&mut store), streak(&Store::open(Some(folder.path())), TODAY)), (vec![], 1));
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn streaks_are_the_runs_of_days_played_in_whatever_order(days in prop::collection::vec(0..24_u32, 1..30)) {
        let mut store = Store::open(None);
        days.iter().for_each(|&day| _ = store.add_match(GUEST, dive(day, 1)));
        let run_up_to = |last: u32| (0..=last).rev().take_while(|day| days.contains(day)).count() as u32;
        for today in 1..26 {
            prop_assert_eq!(streak(&store, today), run_up_to(today - u32::from(!days.contains(&today))));
        }
        prop_assert_eq!(Some(store.daily_records(GUEST).longest_streak()), (0..24).map(run_up_to).max());
    }
}
