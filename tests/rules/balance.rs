//! Sweeps of lone bots through survival. `docs/modes.md` has the command, and says what each asks.
//!
//! They read `assets/` from the disk, so tuning needs no build. `SEEDS` and `LEVEL` replace 50 and `reef`.

use std::env;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use shoalfire::engine::content::Assets;
use shoalfire::game::bot::{Bot, Knowledge, Skill};
use shoalfire::game::content::Content;
use shoalfire::game::difficulty::Difficulty;
use shoalfire::game::level::Level;
use shoalfire::game::modes::{Checkpoint, Phase};
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::{ticks, Game, TICK_SECONDS};

/// A run that lasts longer than this many seconds has stalled.
const PATIENCE: f32 = 2_400.0;

static LEVEL: LazyLock<Arc<Level>> = LazyLock::new(|| {
    Arc::new(Level::bake(&content(&[]), &env::var("LEVEL").unwrap_or("reef".to_owned()), &|_| ()).unwrap())
});

/// The game's content, with some text of some files replaced.
fn content(edits: &[(&str, &str, &str)]) -> Arc<Content> {
    let mut assets = Assets::with_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")).unwrap();
    for &(path, from, to) in edits {
        let text = assets.text(path).unwrap();
        assert!(text.contains(from), "{path} no longer holds `{from}`");
        assets.insert(path, text.replacen(from, to, 1));
    }
    Arc::new(Content::load(&assets).unwrap())
}

const NO_PICKS: (&str, &str, &str) = ("modes/survival.ron", "choice_seconds:", "// ");

struct Run {
    /// The wave that it fell in; 11 if it cleared the tenth.
    wave: u16,
    score: f32,
    seconds: f32,
}

fn play(content: &Arc<Content>, skill: Skill, difficulty: Difficulty, from: Option<&Checkpoint>) -> Vec<Run> {
    // Baking uses the thread pool too, so it must be done before the runs fill that.
    LazyLock::force(&LEVEL);
    let run = |seed: u64| {
        let mut game = Game::new(content.clone(), LEVEL.clone(), content.mode("survival").unwrap(), seed)
            .with_difficulty(difficulty);
        let (player, mut bot, mut now) = (game.join("Bot").unwrap(), Bot::with_skill(seed, skill), Snapshot::default());
        from.inspect(|checkpoint| game.resume(player, checkpoint));
        let has_won = |now: &Snapshot| now.standing.phase == Phase::Resting && now.standing.wave == 10;
        while now.standing.phase != Phase::Over && !has_won(&now) {
            assert!(now.tick < ticks(PATIENCE), "seed {seed} stalled in wave {}", now.standing.wave);
            let think = |own| (player, bot.think(&Knowledge { snapshot: &now, own, content, level: &LEVEL }));
            game.tick(game.own_diver(player).map(think).as_slice());
            game.capture(&mut now);
        }
        let wave = now.standing.wave + u16::from(has_won(&now));
        Run { wave, score: now.tally(player).score as f32, seconds: now.tick as f32 * TICK_SECONDS }
    };
    (1..=env::var("SEEDS").map_or(50, |seeds| seeds.parse().unwrap())).into_par_iter().map(run).collect()
}

/// Prints a line about some runs, and gives their mean score.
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

fn share(runs: &[Run], holds: impl Fn(&Run) -> bool) -> f32 {
    runs.iter().filter(|run| holds(run)).count() as f32 / runs.len() as f32
}

#[test]
#[ignore = "a sweep"]
fn on_normal_a_novice_usually_falls_in_waves_3_to_6_and_a_veteran_usually_clears_the_tenth() {
    let [novice, regular, veteran] = [Skill::Novice, Skill::Regular, Skill::Veteran].map(|skill| {
        let runs = play(&content(&[]), skill, Difficulty::Normal, None);
        report(&format!("{skill:?}"), &runs);
        runs
    });
    assert!(share(&novice, |run| (3..=6).contains(&run.wave)) >= 0.7);
    assert!(share(&veteran, |run| run.wave > 10) >= 0.7);
    assert!(share(&regular, |run| run.wave > 6) > share(&novice, |run| run.wave > 6));
}

#[test]
#[ignore = "a sweep"]
fn easy_takes_a_novice_past_the_first_boss_and_hard_usually_stops_a_veteran() {
    let easy = play(&content(&[]), Skill::Novice, Difficulty::Easy, None);
    let hard = play(&content(&[]), Skill::Veteran, Difficulty::Hard, None);
    report("Novice, easy", &easy);
    report("Veteran, hard", &hard);
    assert!(share(&easy, |run| run.wave > 5) > 0.5 && share(&hard, |run| run.wave > 10) < 0.5);
}

/// A weapon dominates if a bot does better with it alone than with all three, or half as well again as with the next.
#[test]
#[ignore = "a sweep"]
fn no_weapon_dominates() {
    let all = report("all three", &play(&content(&[NO_PICKS]), Skill::Regular, Difficulty::Normal, None));
    let mut alone = ["needler", "harpoon", "scatter"].map(|weapon| {
        // In every slot, so that it has three weapons' worth of ammunition.
        let slots = format!("[\"{weapon}\", \"{weapon}\", \"{weapon}\"]");
        let edits = [NO_PICKS, ("blueprints/diver.ron", "[\"needler\", \"harpoon\", \"scatter\"]", &slots)];
        report(weapon, &play(&content(&edits), Skill::Regular, Difficulty::Normal, None))
    });
    alone.sort_by(f32::total_cmp);
    assert!(alone[2] < all * 1.1 && alone[2] < alone[1] * 1.5);
}

/// An upgrade dominates if a bot that holds only it scores half as much again as with the median one.
/// The runs start at the ninth wave, which has every kind of machine, so that no easy wave pads the scores.
#[test]
#[ignore = "a sweep"]
fn no_upgrade_dominates() {
    let content = content(&[NO_PICKS]);
    let holding = |name: Option<&str>| {
        let upgrades = Vec::from_iter(name.map(str::to_owned));
        let start = Checkpoint { cleared: 8, upgrades, health: 100, lures: 9, ..Checkpoint::default() };
        report(name.unwrap_or("none"), &play(&content, Skill::Regular, Difficulty::Normal, Some(&start)))
    };
    let none = holding(None);
    let mut scores = Vec::from_iter(content.upgrades().map(|(_, upgrade)| holding(Some(&upgrade.name))));
    scores.sort_by(f32::total_cmp);
    let (median, best) = (scores[scores.len() / 2], scores[scores.len() - 1]);
    println!("the best scores {:.2} times the median, and that {:.2} times none", best / median, median / none);
    assert!(best < median * 1.5 && median > none);
}
