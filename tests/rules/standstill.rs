//! No match stands still for a minute.

use std::env;
use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use shoalfire::game::bot::{Bot, BotSkill, BotView};
use shoalfire::game::content::{Content, Difficulty};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Event, Snapshot};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::{ticks, Game, TICK_SECONDS};

use crate::arena::{Arena, ANN};
use crate::scenario::{content_on_disk, edited_assets, LEVELS, RANGE};

/// The longest time in which nobody is hit, in an easy survival run of one veteran bot that lasts until wave 10
/// is cleared, or `seconds` at most.
fn longest_lull(content: &Arc<Content>, level: &Arc<Level>, seed: u64, seconds: f32) -> f32 {
    let setup = MatchSetup { difficulty: Difficulty::Easy, ..MatchSetup::for_mode("survival") };
    let mut game = setup.create_game(content, level.clone(), seed).unwrap();
    let (player, mut bot) = (game.join("Bot").unwrap(), Bot::with_skill(seed, BotSkill::Veteran));
    let (mut snapshot, mut last_event, mut longest) = (Snapshot::default(), 0, 0);
    let has_won = |game: &Game| game.events().iter().any(|event| matches!(event, Event::WaveCleared { wave: 10, .. }));
    while game.ticks() < ticks(seconds) && !has_won(&game) && game.match_state().phase != MatchPhase::Over {
        let think = |own| (player, bot.think(&BotView { snapshot: &snapshot, own, content, level }));
        game.tick(game.own_diver(player).map(think).as_slice());
        game.capture(&mut snapshot);
        let is_progress = |event: &Event| matches!(event, Event::Died { .. } | Event::Hit { .. });
        last_event = if game.events().iter().any(is_progress) { game.ticks() } else { last_event };
        longest = longest.max(game.ticks() - last_event);
    }
    longest as f32 * TICK_SECONDS
}

#[test]
fn a_bot_with_no_ammunition_left_does_not_hold_up_a_wave() {
    let mut assets = edited_assets("modes/survival.ron", "waves: [", "waves: [[(\"lancer\", 6), (\"drifter\", 3)], ");
    for weapon in ["needler", "harpoon", "scatter"].map(|name| format!("weapons/{name}.ron")) {
        let text = assets.text(&weapon).unwrap();
        let with_one = |text: String, field: &str| {
            let start = text.find(field).unwrap() + field.len();
            format!("{}1{}", &text[..start], text[start..].trim_start_matches(|it: char| it.is_ascii_digit()))
        };
        assets.insert(&weapon, ["magazine: ", "reserve: "].into_iter().fold(text, with_one));
    }
    let content = Arc::new(Content::load(&assets).unwrap());
    for seed in 1..=3 {
        let lull = longest_lull(&content, &RANGE, seed, 150.0);
        assert!(lull < 60.0, "seed {seed} stood still for {lull} s");
    }
}

#[test]
fn a_quiet_wave_points_the_divers_to_its_nearest_machine_until_something_is_hit() {
    let assets = edited_assets("modes/survival.ron", "[(\"skitter\", 3)],", "[(\"dummy\", 2)],");
    let mut arena = Arena::started_with(&assets, &RANGE, "survival", 1);
    let quiet = arena.wait_until(40.0, |arena| arena.snapshot.straggler().is_some()).unwrap();
    assert!(quiet > 20.0, "the fish must do the work first");
    let machine = *arena.snapshot.straggler().unwrap();
    arena.place(ANN, machine.position.x, machine.position.z + 6.0);
    arena.shoot(ANN, machine.position + Vec3::Y * 1.6);
    assert!(arena.snapshot.straggler().is_none());
}

#[test]
#[ignore = "takes minutes; see docs/testing.md"]
fn no_run_stands_still_on_any_level() {
    let first = env::var("FIRST_SEED").map_or(9_000, |seed| seed.parse().unwrap());
    let seeds = first..first + env::var("SEEDS").map_or(100, |seeds| seeds.parse().unwrap());
    let (content, mut stalled) = (content_on_disk(&[]), Vec::new());
    for level in LEVELS.iter() {
        let lull = |seed| (longest_lull(&content, level, seed, 900.0), seed);
        let mut lulls: Vec<_> = seeds.clone().into_par_iter().map(lull).collect();
        lulls.sort_by(|a, b| b.0.total_cmp(&a.0));
        println!("{}: the longest lulls, with their seeds, are {:.0?}", level.name, &lulls[..lulls.len().min(5)]);
        stalled.extend(lulls.iter().filter(|(lull, _)| *lull >= 60.0).map(|&(_, seed)| (&level.name, seed)));
    }
    assert!(stalled.is_empty(), "these stood still for a minute: {stalled:?}");
}
