//! Balance sweeps: a lone bot plays survival on many seeds. `docs/balance.md` has the command, and says what each checks.
//!
//! They read `assets/` from disk, so tuning needs no build. `SEEDS` and `LEVEL` override the defaults, 50 and `reef`.

use std::env;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use shoalfire::game::bot::{Bot, BotSkill, BotView};
use shoalfire::game::content::{Content, Difficulty};
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::modes::Checkpoint;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::{ticks, TICK_SECONDS};

use shoalfire::game::setup::MatchSetup;

use crate::scenario::content_on_disk;

/// A run that lasts longer than this many seconds has stalled.
const STALL_SECONDS: f32 = 2_400.0;

static LEVEL: LazyLock<Arc<Level>> = LazyLock::new(|| {
    Arc::new(Level::bake(&content_on_disk(&[]), &env::var("LEVEL").unwrap_or("reef".to_owned()), &|_| ()).unwrap())
});

const NO_PICKS: (&str, &str, &str) = ("modes/survival.ron", "choice_seconds:", "// ");

struct Run {
    /// The wave in which the bot died; 11 if it cleared the tenth.
    wave: u16,
    score: f32,
    seconds: f32,
}

fn play(content: &Arc<Content>, skill: BotSkill, difficulty: Difficulty, from: Option<&Checkpoint>) -> Vec<Run> {
    // Baking uses the thread pool too, so it must finish before the runs fill the pool.
    LazyLock::force(&LEVEL);
    let run = |seed: u64| {
        let setup = MatchSetup { difficulty, ..MatchSetup::for_mode("survival") };
        let mut game = setup.create_game(content, LEVEL.clone(), seed).unwrap();
        let (player, mut bot, mut snapshot) =
            (game.join("Bot").unwrap(), Bot::with_skill(seed, skill), Snapshot::default());
        if let Some(checkpoint) = from {
            game.resume(player, checkpoint);
        }
        let has_won = |snapshot: &Snapshot| {
            snapshot.match_state.phase == MatchPhase::Countdown && snapshot.match_state.mode.wave() == Some(10)
        };
        while snapshot.match_state.phase != MatchPhase::Over && !has_won(&snapshot) {
            assert!(
                snapshot.tick < ticks(STALL_SECONDS),
                "seed {seed} stalled in wave {}",
                snapshot.match_state.mode.wave().unwrap()
            );
            let think = |own| (player, bot.think(&BotView { snapshot: &snapshot, own, content, level: &LEVEL }));
            game.tick(game.own_diver(player).map(think).as_slice());
            game.capture(&mut snapshot);
        }
        let wave = snapshot.match_state.mode.wave().unwrap() + u16::from(has_won(&snapshot));
        Run { wave, score: snapshot.player_state(player).score as f32, seconds: snapshot.tick as f32 * TICK_SECONDS }
    };
    (1..=env::var("SEEDS").map_or(50, |seeds| seeds.parse().unwrap())).into_par_iter().map(run).collect()
}

/// Prints a summary line for some runs, and returns their mean score.
fn report(what: &str, runs: &[Run]) -> f32 {
    let (count, mean) =
        (runs.len() as f32, |of: &dyn Fn(&Run) -> f32| runs.iter().map(of).sum::<f32>() / runs.len() as f32);
    let score = mean(&|run| run.score);
    let error = (mean(&|run| (run.score - score).powi(2)) / (count - 1.0)).sqrt();
    let falls = Vec::from_iter((1..=11).map(|wave| runs.iter().filter(|run| run.wave == wave).count()));
    let seconds = mean(&|run| run.seconds);
    println!(
        "{what:16} score {score:6.0} ± {error:4.0}  {seconds:4.0} s  fell in waves 1-10 {:?}, cleared {}",
        &falls[..10],
        falls[10]
    );
    score
}

fn fraction_of(runs: &[Run], holds: impl Fn(&Run) -> bool) -> f32 {
    runs.iter().filter(|run| holds(run)).count() as f32 / runs.len() as f32
}

#[test]
#[ignore = "a sweep"]
fn on_normal_a_novice_usually_falls_in_waves_3_to_6_and_a_veteran_usually_clears_the_tenth() {
    let [novice, regular, veteran] = [BotSkill::Novice, BotSkill::Regular, BotSkill::Veteran].map(|skill| {
        let runs = play(&content_on_disk(&[]), skill, Difficulty::Normal, None);
        report(&format!("{skill:?}"), &runs);
        runs
    });
    assert!(fraction_of(&novice, |run| (3..=6).contains(&run.wave)) >= 0.7);
    assert!(fraction_of(&veteran, |run| run.wave > 10) >= 0.7);
    assert!(fraction_of(&regular, |run| run.wave > 6) > fraction_of(&novice, |run| run.wave > 6));
}

#[test]
#[ignore = "a sweep"]
fn easy_takes_a_novice_past_the_first_boss_and_hard_usually_stops_a_veteran() {
    let easy = play(&content_on_disk(&[]), BotSkill::Novice, Difficulty::Easy, None);
    let hard = play(&content_on_disk(&[]), BotSkill::Veteran, Difficulty::Hard, None);
    report("Novice, easy", &easy);
    report("Veteran, hard", &hard);
    assert!(fraction_of(&easy, |run| run.wave > 5) > 0.5 && fraction_of(&hard, |run| run.wave > 10) < 0.5);
}

/// A weapon dominates if a bot scores 10% more with it alone than with all three, or 50% more than with the next best.
#[test]
#[ignore = "a sweep"]
fn no_weapon_dominates() {
    let all = report("all three", &play(&content_on_disk(&[NO_PICKS]), BotSkill::Regular, Difficulty::Normal, None));
    let mut alone = ["needler", "harpoon", "scatter"].map(|weapon| {
        // The weapon goes in every slot, so that the bot has three weapons' worth of ammunition.
        let slots = format!("[\"{weapon}\", \"{weapon}\", \"{weapon}\"]");
        let edits = [NO_PICKS, ("blueprints/diver.ron", "[\"needler\", \"harpoon\", \"scatter\"]", &slots)];
        report(weapon, &play(&content_on_disk(&edits), BotSkill::Regular, Difficulty::Normal, None))
    });
    alone.sort_by(f32::total_cmp);
    assert!(alone[2] < all * 1.1 && alone[2] < alone[1] * 1.5);
}

/// An upgrade dominates if a bot that holds only that one scores 50% more than with the median upgrade. The runs start
/// at the ninth wave, which has every kind of machine, so that no easy wave pads the scores.
#[test]
#[ignore = "a sweep"]
fn no_upgrade_dominates() {
    let content = content_on_disk(&[NO_PICKS]);
    let holding = |name: Option<&str>| {
        let upgrades = Vec::from_iter(name.map(str::to_owned));
        let start = Checkpoint { cleared: 8, upgrades, health: 100, lures: 9, ..Checkpoint::default() };
        report(name.unwrap_or("none"), &play(&content, BotSkill::Regular, Difficulty::Normal, Some(&start)))
    };
    let none = holding(None);
    let mut scores = Vec::from_iter(content.upgrades().map(|(_, upgrade)| holding(Some(&upgrade.name))));
    scores.sort_by(f32::total_cmp);
    let (median, best) = (scores[scores.len() / 2], scores[scores.len() - 1]);
    println!("the best scores {:.2} times the median, and that {:.2} times none", best / median, median / none);
    assert!(best < median * 1.5 && median > none);
}
