//! The dive of the day: what each date gives.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shoalfire::game::content::modes::ModeKind;
use shoalfire::game::daily::Day;
use shoalfire::game::setup::MatchSetup;

use crate::arena::Arena;
use crate::scenario::{seeded, CONTENT, RANGE};

/// A change to any of these would give devices with two releases of the game different dives.
#[test]
fn the_dives_of_these_dates_never_change() {
    let describe = |date: &str| {
        let MatchSetup { mode, level, difficulty, bots, mutators, day, .. } = MatchSetup::daily(date.parse().unwrap());
        format!("{date}: {mode} {difficulty:?} {bots} {level} {} {:016x}", mutators.join("+"), day.unwrap().seed())
    };
    assert_eq!(
        ["1970-01-01", "2027-01-01", "2027-01-02", "2028-02-29", "2040-12-31", "9999-12-31"].map(describe),
        [
            "1970-01-01: survival Normal 0 reef night+slipstream 41d30b0665c6efa2",
            "2027-01-01: survival Normal 0 trench endless_lures+frenzy 15b72591d54491f2",
            "2027-01-02: survival Normal 0 reef endless_lures+night 6d04d46cef5a6026",
            "2028-02-29: survival Normal 0 reef endless_lures+sardine_run 487efbf9c4c3244f",
            "2040-12-31: survival Normal 0 reef frenzy 3a79eeb54500b5a1",
            "9999-12-31: survival Normal 0 reef one_shot d59a99420d5eb14f"
        ]
    );
}

#[test]
fn a_year_of_dives_can_all_be_played_and_no_day_is_like_the_last() {
    let year = Vec::from_iter((20_819..20_819 + 365).map(|number| MatchSetup::daily(Day { number })));
    for (yesterday, today) in year.iter().zip(&year[1..]) {
        assert!(today.resolve_mode(&CONTENT).is_ok() && today.level != yesterday.level);
        assert!(today.mutators.iter().all(|name| CONTENT.mutator(name).unwrap().suits(ModeKind::Survival)));
        assert!(matches!(&today.mutators[..], [_]) || matches!(&today.mutators[..], [first, second] if first < second));
    }
    let kinds = BTreeSet::from_iter(year.iter().map(|setup| (&setup.level, &setup.mutators)));
    assert!(kinds.len() >= 55, "only {} of the 63 kinds of dive came up", kinds.len());
}

#[test]
fn the_date_decides_the_seed_whatever_a_host_would_choose() {
    let start = |number, seed| {
        let game = MatchSetup::daily(Day { number }).create_game(&CONTENT, RANGE.clone(), seed).unwrap();
        Arena::new(game, 1, 0).game.state_hash()
    };
    assert!(start(20_819, 1) == start(20_819, 2) && start(20_819, 1) != start(20_820, 1));
}

#[test]
fn the_day_changes_at_midnight_in_utc_and_any_clock_gives_one() {
    let midnight = 1_798_761_600;
    assert_eq!([midnight - 1, midnight].map(|now| Day::at(now).to_string()), ["2026-12-31", "2027-01-01"]);
    assert_eq!([midnight - 1, midnight].map(Day::seconds_left), [1, 86_400]);
    assert_eq!([0, u64::MAX].map(|now| Day::at(now).to_string()), ["1970-01-01", "9999-12-31"]);
    for wrong in ["2027-02-29", "1969-12-31", "+10000-01-01", "01/02/2027", "today", ""] {
        assert!(wrong.parse::<Day>().is_err(), "{wrong}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_day_reads_back_as_it_is_written_and_any_number_has_a_dive(number in 0..=Day::LAST.number, wild: u32) {
        prop_assert_eq!(Day { number }.to_string().parse(), Ok(Day { number }));
        let setup = MatchSetup::daily(Day { number: wild });
        prop_assert!(setup.resolve_mode(&CONTENT).is_ok());
    }
}
