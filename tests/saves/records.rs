//! Totals, best runs and the latest matches.

use std::fs;

use nanoserde::SerRon;
use shoalfire::app::store::{MatchOutcome, MatchRecord, Party, PlayerIdentity, PlayerRecords, Store, MAX_ACCOUNTS};
use shoalfire::game::components::{PlayerId, Team};
use shoalfire::game::content::Difficulty;
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::state::{EndReason, MatchState, PlayerState, Winner};
use tempfile::tempdir;

use crate::{survival_match, take_problems};
use shoalfire::game::state::{DuelState, ModeState};

#[test]
fn records_add_up_for_each_player_apart() {
    let (folder, ada) = (tempdir().unwrap(), PlayerIdentity::Account("Guest".into()));
    let mut store = Store::open(Some(folder.path()));
    assert!(store.add_match(&ada, survival_match(900)));
    assert!(!store.add_match(&ada, MatchRecord { wave: 6, ..survival_match(900) }));
    assert!(store.add_match(&PlayerIdentity::Guest, survival_match(5)));

    let store = Store::open(Some(folder.path()));
    let PlayerRecords { dives, best_score, best_wave, kills, shots, hits, .. } = store.records(&ada);
    assert_eq!([dives, best_score, best_wave, kills, shots, hits], [2, 900, 6, 40, 200, 120]);
    assert_eq!(store.records(&PlayerIdentity::Guest).best_score, 5);
}

#[test]
fn each_level_difficulty_and_mode_has_its_own_best_and_a_deathmatch_has_none() {
    let (mut store, guest) = (Store::open(None), &PlayerIdentity::Guest);
    assert!(store.add_match(guest, survival_match(900)));
    assert!(store.add_match(guest, MatchRecord { level: "wreck".into(), ..survival_match(300) }));
    assert!(store.add_match(guest, MatchRecord { difficulty: Some(Difficulty::Hard), ..survival_match(200) }));
    assert!(store.add_match(guest, MatchRecord { mode: "salvage".into(), ..survival_match(5_000) }));
    assert!(!store.add_match(
        guest,
        MatchRecord { mode: "deathmatch".into(), outcome: MatchOutcome::Won, ..survival_match(9_000) }
    ));
    assert!(store.add_match(guest, survival_match(901)));
    let records = store.records(guest);
    assert_eq!(Vec::from_iter(records.bests.iter().map(|best| best.score)), [901, 5_000, 200, 300]);
    assert_eq!((records.best_score, records.wins, records.recent.len(), records.recent[0].score), (901, 1, 6, 901));
}

#[test]
fn a_scoreboard_says_who_won_lost_drew_or_left() {
    let line = |slot, name: &str| {
        let state = PlayerState { shots: 1, ..PlayerState::default() };
        ScoreLine { player: PlayerId(slot), name: name.to_owned(), state, has_left: false }
    };
    let outcomes = |winner, end_reason| {
        let match_state = MatchState {
            mode: ModeState::Duel(DuelState { round: 1, exposed: false }),
            winner,
            end_reason,
            ..MatchState::default()
        };
        let board = Scoreboard { ticks: 600, match_state, lines: vec![line(0, "Ada"), line(1, "Ben")] };
        ["Ada", "Ben"].map(|name| MatchRecord::from_scoreboard(&board, name, "reef").unwrap().outcome)
    };
    assert_eq!(
        outcomes(Some(Winner::Player(PlayerId(1))), Some(EndReason::ScoreReached)),
        [MatchOutcome::Lost, MatchOutcome::Won]
    );
    assert_eq!(outcomes(None, Some(EndReason::Stalemate)), [MatchOutcome::Drawn; 2]);
    assert_eq!(outcomes(Some(Winner::Player(PlayerId(1))), None), [MatchOutcome::Left; 2]);
}

#[test]
fn a_teams_win_counts_for_all_of_it_even_for_one_who_never_fired() {
    let line = |(slot, name, team): (u8, &str, Team)| {
        let state = PlayerState { team: Some(team), shots: u32::from(slot), ..PlayerState::default() };
        ScoreLine { player: PlayerId(slot), name: name.to_owned(), state, has_left: false }
    };
    let match_state = MatchState {
        mode: ModeState::Deathmatch,
        team_scores: Some([1, 3]),
        winner: Some(Winner::Team(Team::Second)),
        end_reason: Some(EndReason::TimeUp),
        ..MatchState::default()
    };
    let lines = [(0, "Ada", Team::Second), (1, "Ben", Team::First), (2, "Cy", Team::Second)].map(line).into();
    let board = Scoreboard { ticks: 600, match_state, lines };
    let outcomes = ["Ada", "Ben", "Cy"].map(|name| MatchRecord::from_scoreboard(&board, name, "reef").unwrap().outcome);
    assert_eq!(outcomes, [MatchOutcome::Won, MatchOutcome::Lost, MatchOutcome::Won]);
}

#[test]
fn the_fullest_records_of_the_most_accounts_can_still_be_saved() {
    let mut store = Store::open(None);
    for level in 0..100 {
        let long = MatchRecord {
            party: Some(Party::Together),
            kills: 999,
            shots: 9_999,
            hits: 9_999,
            ambushes: 999,
            seconds: 9_999,
            ..survival_match(999_999)
        };
        store.add_match(
            &PlayerIdentity::Guest,
            MatchRecord { level: format!("a_level_{level}"), difficulty: Some(Difficulty::Normal), ..long },
        );
    }
    for _ in 0..12 {
        let latest = store.records(&PlayerIdentity::Guest).recent[0].clone();
        store.add_match(&PlayerIdentity::Guest, MatchRecord { mutators: Some(8), day: Some(99_999), ..latest });
    }
    let fullest = store.records(&PlayerIdentity::Guest).serialize_ron().replace(char::is_whitespace, "");
    let accounts = String::from_iter((0..MAX_ACCOUNTS).map(|number| format!("(name:\"{number}\",records:{fullest}),")));
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("records.ron"), format!("(version:2,data:(guest:{fullest},accounts:[{accounts}]))"))
        .unwrap();

    let mut store = Store::open(Some(folder.path()));
    store.add_match(&PlayerIdentity::Guest, survival_match(1));
    assert_eq!(take_problems(&mut store), []);
    assert_eq!(Store::open(Some(folder.path())).records(&PlayerIdentity::Guest).dives, 113);
}

#[test]
fn a_run_with_others_never_replaces_a_solo_best_and_a_hosts_mod_sets_none() {
    let (mut store, guest) = (Store::open(None), &PlayerIdentity::Guest);
    let in_party = |party, score| MatchRecord { party: Some(party), wave: 9, ..survival_match(score) };
    assert!(store.add_match(guest, survival_match(300)));
    assert!(store.add_match(guest, in_party(Party::Together, 900)));
    assert!(store.add_match(guest, survival_match(400)), "nor does it raise the bar");
    assert!(!store.add_match(guest, in_party(Party::HostsMod, 99_000)));
    let records = store.records(guest);
    assert_eq!((records.best_score, records.best_wave, records.dives), (400, 4, 4));
    assert_eq!(records.best_together().map(|best| best.score), Some(900));
    for level in 0..30 {
        store.add_match(guest, MatchRecord { level: level.to_string(), ..in_party(Party::Together, 5) });
    }
    assert!(store.records(guest).bests.iter().any(|best| best.score == 400), "nor do many crowd it out");
}
