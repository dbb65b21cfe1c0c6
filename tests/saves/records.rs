//! Totals, best runs and the latest matches.

use std::fs;

use nanoserde::SerRon;
use shoalfire::app::store::{Outcome, Outing, Player, Records, Store, MAX_ACCOUNTS};
use shoalfire::game::difficulty::Difficulty;
use shoalfire::game::modes::{Ending, ModeKind, Standing};
use shoalfire::game::players::{PlayerId, Tally};
use shoalfire::net::room::{ScoreLine, Scoreboard};
use tempfile::tempdir;

use crate::{run, troubles};

#[test]
fn records_add_up_for_each_player_apart() {
    let (folder, ada) = (tempdir().unwrap(), Player::Account("Guest".into()));
    let mut store = Store::open(Some(folder.path()));
    assert!(store.add_outing(&ada, run(900)));
    assert!(!store.add_outing(&ada, Outing { wave: 6, ..run(900) }));
    assert!(store.add_outing(&Player::Guest, run(5)));

    let store = Store::open(Some(folder.path()));
    let Records { dives, best_score, best_wave, kills, shots, hits, .. } = store.records(&ada);
    assert_eq!([dives, best_score, best_wave, kills, shots, hits], [2, 900, 6, 40, 200, 120]);
    assert_eq!(store.records(&Player::Guest).best_score, 5);
}

#[test]
fn each_level_difficulty_and_mode_has_its_own_best_and_a_deathmatch_has_none() {
    let (mut store, guest) = (Store::open(None), &Player::Guest);
    assert!(store.add_outing(guest, run(900)));
    assert!(store.add_outing(guest, Outing { level: "wreck".into(), ..run(300) }));
    assert!(store.add_outing(guest, Outing { difficulty: Some(Difficulty::Hard), ..run(200) }));
    assert!(store.add_outing(guest, Outing { mode: "salvage".into(), ..run(5_000) }));
    assert!(!store.add_outing(guest, Outing { mode: "deathmatch".into(), outcome: Outcome::Won, ..run(9_000) }));
    assert!(store.add_outing(guest, run(901)));
    let records = store.records(guest);
    assert_eq!(Vec::from_iter(records.bests.iter().map(|best| best.score)), [901, 5_000, 200, 300]);
    assert_eq!((records.best_score, records.wins, records.recent.len(), records.recent[0].score), (901, 1, 6, 901));
}

#[test]
fn a_scoreboard_says_who_won_lost_drew_or_left() {
    let line = |slot, name: &str| {
        let tally = Tally { shots: 1, ..Tally::default() };
        ScoreLine { player: PlayerId(slot), name: name.to_owned(), tally, has_left: false }
    };
    let outcomes = |winner, ending| {
        let standing = Standing { kind: ModeKind::Duel, winner, ending, ..Standing::default() };
        let board = Scoreboard { ticks: 600, standing, lines: vec![line(0, "Ada"), line(1, "Ben")] };
        ["Ada", "Ben"].map(|name| Outing::of(&board, name, "reef").unwrap().outcome)
    };
    assert_eq!(outcomes(Some(PlayerId(1)), Some(Ending::ScoreReached)), [Outcome::Lost, Outcome::Won]);
    assert_eq!(outcomes(None, Some(Ending::Stalemate)), [Outcome::Drawn; 2]);
    assert_eq!(outcomes(Some(PlayerId(1)), None), [Outcome::Left; 2]);
}

#[test]
fn the_fullest_records_of_the_most_accounts_can_still_be_saved() {
    let mut store = Store::open(None);
    for level in 0..100 {
        let long = Outing { kills: 999, shots: 9_999, hits: 9_999, ambushes: 999, seconds: 9_999, ..run(999_999) };
        store.add_outing(
            &Player::Guest,
            Outing { level: format!("a_level_{level}"), difficulty: Some(Difficulty::Normal), ..long },
        );
    }
    let fullest = store.records(&Player::Guest).serialize_ron().replace(char::is_whitespace, "");
    let accounts = String::from_iter((0..MAX_ACCOUNTS).map(|number| format!("(name:\"{number}\",records:{fullest}),")));
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("records.ron"), format!("(version:2,data:(guest:{fullest},accounts:[{accounts}]))"))
        .unwrap();

    let mut store = Store::open(Some(folder.path()));
    store.add_outing(&Player::Guest, run(1));
    assert_eq!(troubles(&mut store), []);
    assert_eq!(Store::open(Some(folder.path())).records(&Player::Guest).dives, 101);
}
