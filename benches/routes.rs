//! Times the path query that the game really makes: every call of `RoutePlanner::plan` in matches on each level.
//!
//! Nothing is replayed or made up. Bots and machines play, and the profiler's scope round each call gives its time. The
//! last line is JSON: each level's mean, in microseconds.

use std::sync::Arc;

use shoalfire::engine::profile::Recorder;
use shoalfire::game::bot::BotRoster;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::ticks;

/// The profiler scope in `RoutePlanner::plan`.
const SCOPE: &str = "plan route";
/// Each level gets one match of survival for each seed, with this many bots and at least this many machines.
const SEEDS: [u64; 3] = [1, 2, 3];
const BOTS: usize = 4;
const MACHINES: usize = 40;
const MATCH_SECONDS: f32 = 60.0;

fn main() {
    let content = Arc::new(Content::load(&built_in_assets()).expect("the built-in content"));
    let mut fields = Vec::new();
    for name in content.level_names() {
        let level = Arc::new(Level::bake(&content, name, &|_| {}).expect("a built-in level"));
        let mut micros = Vec::from_iter(SEEDS.into_iter().flat_map(|seed| query_times(&content, &level, seed)));
        assert!(!micros.is_empty(), "no `{SCOPE}` scope ran on {name}");
        micros.sort_by(f64::total_cmp);
        let count = micros.len() as f64;
        let rate = count / (SEEDS.len() as f64 * f64::from(MATCH_SECONDS));
        let mean = micros.iter().sum::<f64>() / count;
        let [median, p99] = [50, 99].map(|percent| micros[micros.len() * percent / 100]);
        println!(
            "{name}: {rate:.0} queries a second; median {median:.1} µs, mean {mean:.1} µs, 99th percentile {p99:.1} µs"
        );
        fields.push(format!("\"{name}\":{mean:.2}"));
    }
    println!("{{{}}}", fields.join(","));
}

/// Plays one match, and returns the microseconds that each of its path queries took.
fn query_times(content: &Arc<Content>, level: &Arc<Level>, seed: u64) -> Vec<f64> {
    let mut game = MatchSetup::for_mode("survival").create_game(content, level.clone(), seed).expect("a built-in mode");
    let mut bots = BotRoster::new(seed);
    bots.fill(&mut game, BOTS);
    let (mut snapshot, mut commands, mut micros) = (Snapshot::default(), Vec::new(), Vec::new());
    let mut recorder = Recorder::start();
    for _ in 0..ticks(MATCH_SECONDS) {
        game.top_up_machines(MACHINES);
        commands.clear();
        bots.think(&game, &snapshot, &mut commands);
        game.tick(&commands);
        game.capture(&mut snapshot);
        recorder.end_frame([]);
        let spans = recorder.history().recent(1).flat_map(|frame| &frame.spans);
        micros.extend(spans.filter(|span| span.name == SCOPE).map(|span| span.duration_ns as f64 / 1e3));
    }
    micros
}
