//! The `simulate` command, in every mode.

use std::cmp::Reverse;
use std::process::Command;

/// Runs `simulate`, and returns its exit status and all that it printed.
fn simulate(mode: &str, bots: &str) -> (Option<i32>, String) {
    let arguments = ["simulate", "--mode", mode, "--bots", bots, "--seconds", "400"];
    let output = Command::new(env!("CARGO_BIN_EXE_shoalfire")).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn it_plays_each_contest_to_its_end_and_names_the_winner() {
    for (mode, opening) in
        [("salvage", "Ended after 183.0 s."), ("deathmatch", "Ended after"), ("duel", "Ended in round")]
    {
        let (status, text) = simulate(mode, "2");
        assert!(status == Some(0) && text.starts_with(opening), "{text}");
        let mut rows = Vec::from_iter(text.lines().skip(3).take(2).map(|row| Vec::from_iter(row.split_whitespace())));
        rows.sort_by_key(|row| Reverse(row[0].parse::<u32>().unwrap()));
        let verdict =
            if rows[0][0] == rows[1][0] { "It is a draw.".to_owned() } else { format!("{} won.", rows[0][5]) };
        assert!(text.contains(&verdict), "{text}");
    }
}

#[test]
fn bots_of_the_chosen_skill_play() {
    let hits = ["novice", "veteran"].map(|skill| {
        let arguments = ["simulate", "--mode", "deathmatch", "--bots", "6", "--seconds", "60", "--skill", skill];
        let text =
            String::from_utf8(Command::new(env!("CARGO_BIN_EXE_shoalfire")).args(arguments).output().unwrap().stdout);
        let column = |index: usize| -> f32 {
            let rows = text.as_ref().unwrap().lines().skip(3).take(6);
            rows.map(|row| row.split_whitespace().nth(index).unwrap().parse::<f32>().unwrap()).sum()
        };
        column(4) / column(3)
    });
    assert!(hits[0] * 2.0 < hits[1], "shares of shots that hit: {hits:?}");
}

#[test]
fn it_says_how_many_divers_a_mode_is_for() {
    for (mode, bots, allowed) in
        [("duel", "3", "exactly 2"), ("deathmatch", "1", "2 to 16"), ("survival", "9", "1 to 8")]
    {
        let cause = format!("shoalfire: modes/{mode}.ron: this mode is for {allowed} divers, but --bots is {bots}\n");
        assert_eq!(simulate(mode, bots), (Some(1), cause));
    }
}

#[test]
fn the_difficulty_sets_the_score_of_survival_and_a_wrong_one_is_refused() {
    let run = |difficulty| {
        let arguments = ["simulate", "--bots", "1", "--seconds", "25", "--difficulty", difficulty];
        Command::new(env!("CARGO_BIN_EXE_shoalfire")).args(arguments).output().unwrap()
    };
    let [easy, hard] = ["easy", "hard"].map(|difficulty| {
        let text = String::from_utf8(run(difficulty).stdout).unwrap();
        text.lines().nth(3).unwrap().split_whitespace().nth(1).unwrap().parse::<u32>().unwrap()
    });
    assert!(easy > 0 && hard > 2 * easy, "{easy} {hard}");
    let refused = run("brutal");
    assert!(
        refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("easy, normal, hard")
    );
}
