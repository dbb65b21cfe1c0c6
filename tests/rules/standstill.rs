//! No match stands still for a minute.

use std::sync::Arc;

use rayon::prelude::*;
use shoalfire::game::bot::{Bot, BotSkill, BotView};
use shoalfire::game::content::{Content, Difficulty};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Event, Snapshot};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::{ticks, TICK_SECONDS};

use crate::scenario::{built_in_level, edited_assets, CONTENT, RANGE};

/// The longest time in which nobody is hit, in an easy survival run of one veteran bot that lasts `seconds` at most.
fn longest_lull(content: &Arc<Content>, level: &Arc<Level>, seed: u64, seconds: f32) -> f32 {
    let setup = MatchSetup { difficulty: Difficulty::Easy, ..MatchSetup::for_mode("survival") };
    let mut game = setup.create_game(content, level.clone(), seed).unwrap();
    let (player, mut bot) = (game.join("Bot").unwrap(), Bot::with_skill(seed, BotSkill::Veteran));
    let (mut snapshot, mut last_event, mut longest) = (Snapshot::default(), 0, 0);
    while game.ticks() < ticks(seconds) && game.match_state().phase != MatchPhase::Over {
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
#[ignore = "takes minutes; see docs/testing.md"]
fn no_run_stands_still_on_any_level() {
    let runs = [("trench", 9000..9023), ("wreck", 9000..9006), ("reef", 9000..9003)];
    let runs = runs.into_iter().flat_map(|(name, seeds)| seeds.map(move |seed| (built_in_level(name), seed)));
    let lull =
        |(level, seed): (&Arc<Level>, u64)| (level.name.clone(), seed, longest_lull(&CONTENT, level, seed, 600.0));
    let lulls: Vec<_> = Vec::from_iter(runs).into_par_iter().map(lull).collect();
    println!("{lulls:?}");
    assert!(lulls.iter().all(|&(.., lull)| lull < 60.0));
}
