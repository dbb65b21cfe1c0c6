//! Balance sweeps: a lone bot plays survival on many seeds. `docs/balance.md` has the command, and says what each checks.
//!
//! They read `assets/` from disk, so tuning needs no build. `SEEDS`, `FIRST_SEED`, `LEVEL` and `UPGRADES` override the
//! defaults.

use std::collections::BTreeMap;
use std::env;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use shoalfire::game::bot::{Bot, BotSkill, BotView};
use shoalfire::game::content::{Content, Difficulty};
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::modes::Checkpoint;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::{ticks, TICK_SECONDS};

use crate::scenario::content_on_disk;

/// A run that lasts longer than this many seconds has stalled.
const STALL_SECONDS: f32 = 2_400.0;

static LEVELS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let content = content_on_disk(&[]);
    let names = content.level_names().filter(|name| env::var("LEVEL").ok().is_none_or(|only| only == *name));
    names.map(|name| Arc::new(Level::bake(&content, name, &|_| ()).unwrap())).collect()
});

const NO_PICKS: (&str, &str, &str) = ("modes/survival.ron", "choice_seconds:", "// ");

struct Run {
    /// The wave in which the bot died; one more than the last if it cleared that.
    wave: u16,
    score: f32,
    seconds: f32,
}

/// What the runs of one case have in common.
#[derive(Clone, Copy)]
struct Case<'a> {
    content: &'a Arc<Content>,
    level: &'a Arc<Level>,
    skill: BotSkill,
    difficulty: Difficulty,
    from: Option<&'a Checkpoint>,
    /// A run ends once this wave is cleared.
    last_wave: u16,
    seeds: u64,
}

impl<'a> Case<'a> {
    fn new(content: &'a Arc<Content>, level: &'a Arc<Level>) -> Self {
        Self {
            content,
            level,
            skill: BotSkill::Regular,
            difficulty: Difficulty::Normal,
            from: None,
            last_wave: 10,
            seeds: 50,
        }
    }

    /// Plays every seed, in order, and prints a summary line.
    fn play(self, what: &str) -> Vec<Run> {
        let number = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
        let first = number("FIRST_SEED", 1);
        let runs: Vec<_> =
            (first..first + number("SEEDS", self.seeds)).into_par_iter().map(|seed| self.run(seed)).collect();
        let (score, error) = mean_and_error(runs.iter().map(|run| run.score));
        let (seconds, _) = mean_and_error(runs.iter().map(|run| run.seconds));
        let mut reached = BTreeMap::<u16, usize>::new();
        runs.iter().for_each(|run| *reached.entry(run.wave).or_default() += 1);
        println!(
            "{:6} {what:16} score {score:6.0} ± {error:4.0}  {seconds:4.0} s  runs by wave reached {reached:?}",
            self.level.name
        );
        runs
    }

    fn run(self, seed: u64) -> Run {
        let Self { content, level, skill, difficulty, from, last_wave, .. } = self;
        let setup = MatchSetup { difficulty, ..MatchSetup::for_mode("survival") };
        let mut game = setup.create_game(content, level.clone(), seed).unwrap();
        let (player, mut bot, mut snapshot) =
            (game.join("Bot").unwrap(), Bot::with_skill(seed, skill), Snapshot::default());
        if let Some(checkpoint) = from {
            game.resume(player, checkpoint);
        }
        let has_won = |snapshot: &Snapshot| {
            snapshot.match_state.phase == MatchPhase::Countdown && snapshot.match_state.mode.wave() == Some(last_wave)
        };
        while snapshot.match_state.phase != MatchPhase::Over && !has_won(&snapshot) {
            let wave = snapshot.match_state.mode.wave().unwrap();
            assert!(snapshot.tick < ticks(STALL_SECONDS), "seed {seed} stalled in wave {wave} on {}", level.name);
            let think = |own| (player, bot.think(&BotView { snapshot: &snapshot, own, content, level }));
            game.tick(game.own_diver(player).map(think).as_slice());
            game.capture(&mut snapshot);
        }
        let wave = snapshot.match_state.mode.wave().unwrap() + u16::from(has_won(&snapshot));
        Run { wave, score: snapshot.player_state(player).score as f32, seconds: snapshot.tick as f32 * TICK_SECONDS }
    }
}

/// The mean of some samples, and its standard error.
fn mean_and_error(samples: impl Iterator<Item = f32> + Clone) -> (f32, f32) {
    let count = samples.clone().count() as f32;
    let mean = samples.clone().sum::<f32>() / count;
    (mean, (samples.map(|sample| (sample - mean).powi(2)).sum::<f32>() / (count - 1.0) / count).sqrt())
}

fn mean_score(runs: &[Run]) -> f32 {
    mean_and_error(runs.iter().map(|run| run.score)).0
}

fn fraction_of(runs: &[Run], holds: impl Fn(&Run) -> bool) -> f32 {
    runs.iter().filter(|run| holds(run)).count() as f32 / runs.len() as f32
}

/// Judges every level before it fails, so that one run prints all the figures.
#[track_caller]
fn assert_on_every_level(holds: impl Fn(&Arc<Level>) -> bool) {
    assert!(!LEVELS.is_empty(), "LEVEL names no level");
    let failed = Vec::from_iter(LEVELS.iter().filter(|level| !holds(level)).map(|level| &level.name));
    assert!(failed.is_empty(), "it does not hold on {failed:?}");
}

#[test]
#[ignore = "a sweep"]
fn on_normal_a_novice_usually_falls_in_waves_3_to_6_and_a_veteran_usually_clears_the_tenth() {
    let content = content_on_disk(&[]);
    assert_on_every_level(|level| {
        let [novice, regular, veteran] = [BotSkill::Novice, BotSkill::Regular, BotSkill::Veteran]
            .map(|skill| Case { skill, ..Case::new(&content, level) }.play(&format!("{skill:?}")));
        fraction_of(&novice, |run| (3..=6).contains(&run.wave)) >= 0.7
            && fraction_of(&veteran, |run| run.wave > 10) >= 0.7
            && fraction_of(&veteran, |run| run.wave > 10) > fraction_of(&regular, |run| run.wave > 10)
            && fraction_of(&regular, |run| run.wave > 6) > fraction_of(&novice, |run| run.wave > 6)
    });
}

#[test]
#[ignore = "a sweep"]
fn easy_takes_a_novice_past_the_first_boss_and_hard_usually_stops_a_veteran() {
    let content = content_on_disk(&[]);
    assert_on_every_level(|level| {
        let case = |skill, difficulty| Case { skill, difficulty, ..Case::new(&content, level) };
        let easy = case(BotSkill::Novice, Difficulty::Easy).play("Novice, easy");
        let hard = case(BotSkill::Veteran, Difficulty::Hard).play("Veteran, hard");
        fraction_of(&easy, |run| run.wave > 5) > 0.5 && fraction_of(&hard, |run| run.wave > 10) < 0.5
    });
}

/// A weapon dominates if a bot scores 10% more with it alone than with all three, or 50% more than with the next best.
#[test]
#[ignore = "a sweep"]
fn no_weapon_dominates() {
    assert_on_every_level(|level| {
        let all = mean_score(&Case::new(&content_on_disk(&[NO_PICKS]), level).play("all three"));
        let mut alone =
            [("needler", 120, 420), ("harpoon", 16, 56), ("scatter", 24, 84)].map(|(weapon, reserve, tripled)| {
                // The bot has three weapons' worth of ammunition, but one magazine: with three it would never stop to reload.
                let (slots, file) = (format!("[\"{weapon}\"]"), format!("weapons/{weapon}.ron"));
                let [from, to] = [reserve, tripled].map(|rounds| format!("reserve: {rounds},"));
                let edits = [
                    NO_PICKS,
                    ("blueprints/diver.ron", "[\"needler\", \"harpoon\", \"scatter\"]", &slots),
                    (&file, &from, &to),
                ];
                mean_score(&Case::new(&content_on_disk(&edits), level).play(weapon))
            });
        alone.sort_by(f32::total_cmp);
        alone[2] < all * 1.1 && alone[2] < alone[1] * 1.5
    });
}

/// Each upgrade plays the same seeds as none, and so the same waves, and is judged by the mean of the differences. The runs
/// start at wave 11, from where every kind of machine comes and the waves soon outgrow any bot, so that a score is a
/// fine measure and no boss makes it lumpy.
///
/// Some upgrades send a bot into the schools, which might help by itself. So there is a second control, a placebo that
/// sends it there and does nothing else, and an upgrade must beat the better of the two.
#[test]
#[ignore = "a sweep"]
fn nearly_every_upgrade_beats_none_and_none_dominates() {
    let content = content_on_disk(&[NO_PICKS]);
    let placebo = content_on_disk(&[NO_PICKS, ("upgrades/living_shield.ron", "shelter: 0.", "shelter: 0.0000")]);
    let is_wanted = |name: &&str| env::var("UPGRADES").ok().is_none_or(|only| only.split(',').any(|it| it == *name));
    // The runs of every level, one level after another.
    let holding = |content, upgrade: Option<&str>, what| {
        let upgrades = Vec::from_iter(upgrade.map(str::to_owned));
        let start = Checkpoint { cleared: 10, upgrades, health: 100, lures: 9, ..Checkpoint::default() };
        let play =
            |level| Case { from: Some(&start), last_wave: 14, seeds: 80, ..Case::new(content, level) }.play(what);
        Vec::from_iter(LEVELS.iter().flat_map(play))
    };
    let controls = [holding(&content, None, "none"), holding(&placebo, Some("living_shield"), "placebo")];
    let control = controls.iter().max_by(|a, b| mean_score(a).total_cmp(&mean_score(b))).unwrap();
    let names = content.upgrades().map(|(_, upgrade)| upgrade.name.as_str()).filter(is_wanted);
    let upgrades = Vec::from_iter(names.map(|name| (name, holding(&content, Some(name), name))));
    println!("none scores {:.0}, and the placebo {:.0}", mean_score(&controls[0]), mean_score(&controls[1]));
    let gainful = upgrades.iter().filter(|(name, runs)| {
        let (gain, error) = mean_and_error(runs.iter().zip(control).map(|(run, control)| run.score - control.score));
        println!("{name:16} gains {gain:6.0} ± {error:4.0}, or {:4.1} errors", gain / error);
        gain > 2.0 * error
    });
    let gainful = gainful.count();
    let dominance = Vec::from_iter((0..LEVELS.len()).map(|level| {
        let on_level = |runs: &[Run]| runs.chunks(runs.len() / LEVELS.len()).nth(level).map_or(0.0, mean_score);
        let mut scores = Vec::from_iter(upgrades.iter().map(|(_, runs)| on_level(runs)));
        scores.sort_by(f32::total_cmp);
        scores[scores.len() - 1] / scores[scores.len() / 2]
    }));
    println!("{gainful} of {} gain; on each level the best scores {dominance:.2?} times the median", upgrades.len());
    assert!(gainful + 3 >= upgrades.len() && dominance.iter().all(|&ratio| ratio < 1.5));
}
