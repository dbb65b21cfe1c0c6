//! The commands that need no window, run as a script would run them.

use std::fs;
use std::process::{Command, Output};

use nanoserde::DeJson;

#[derive(DeJson)]
struct Simulation {
    ticks: u32,
    state_hash: String,
    wave: u32,
    players: Vec<PlayerRow>,
    tick_us: Percentiles,
}

#[derive(DeJson)]
struct PlayerRow {
    name: String,
    score: u32,
    kills: u32,
    deaths: u32,
    shots: u32,
    hits: u32,
}

#[derive(DeJson)]
struct Percentiles {
    p50: f64,
    p99: f64,
}

#[derive(DeJson)]
struct FlockTiming {
    ns_per_fish: f64,
    baseline_ns_per_fish: f64,
    mean_neighbours: f64,
    instructions: String,
}

fn run(line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_shoalfire")).args(line.split(' ')).env_remove("DISPLAY").output().unwrap()
}

fn report<T: DeJson>(line: &str) -> T {
    let output = run(&format!("{line} --json"));
    assert!(output.status.success() && output.stderr.is_empty(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    T::deserialize_json(String::from_utf8(output.stdout).unwrap().lines().last().unwrap()).unwrap()
}

fn failure(line: &str) -> String {
    let output = run(line);
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), stderr.lines().count()), (Some(1), 1), "{line}: {stderr}");
    stderr
}

#[test]
fn one_seed_gives_one_match_in_which_bots_clear_waves() {
    let [first, again, other] =
        [4, 4, 5].map(|seed| report::<Simulation>(&format!("simulate --bots 2 --seed {seed} --seconds 120")));
    assert_eq!(first.state_hash, again.state_hash);
    assert_ne!(first.state_hash, other.state_hash);
    assert_eq!((first.ticks, first.players.len()), (120 * 60, 2));
    assert!(first.wave >= 3 && first.tick_us.p50 <= first.tick_us.p99);
    for PlayerRow { name, score, kills, deaths, shots, hits } in first.players {
        assert!(!name.is_empty() && score > 0 && kills > deaths && shots >= hits && hits >= kills, "{name}");
    }
}

#[test]
fn every_flock_scene_is_timed() {
    for scene in ["uniform", "reef", "ball"] {
        let timing: FlockTiming = report(&format!("bench flock --scene {scene} --fish 1500 --threads 1"));
        assert!(timing.ns_per_fish > 0.0 && timing.baseline_ns_per_fish > 0.0 && !timing.instructions.is_empty());
        let neighbours = if scene == "uniform" { 28.0..32.0 } else { 3.0..60.0 };
        assert!(neighbours.contains(&timing.mean_neighbours), "{scene}: {}", timing.mean_neighbours);
    }
}

#[test]
fn an_unknown_mode_or_level_is_named_with_the_choices_before_any_window_opens() {
    for command in ["simulate", "play"] {
        assert!(failure(&format!("{command} --level moon")).contains("reef"));
        assert!(failure(&format!("{command} --mode golf")).contains("survival"));
    }
}

#[derive(DeJson)]
struct Twists {
    level: String,
    mutators: Vec<String>,
    daily: Option<String>,
    state_hash: String,
}

#[test]
fn mutators_and_the_dive_of_a_date_change_the_match_and_are_reported() {
    let [plain, mutated, daily] =
        ["--seed 1", "--mutator Night --mutator frenzy --mutator night", "--daily 2027-01-02"]
            .map(|flags| report::<Twists>(&format!("simulate --seconds 1 {flags}")));
    assert_eq!((plain.mutators.len(), plain.daily), (0, None));
    assert!(mutated.mutators == ["frenzy", "night"] && mutated.state_hash != plain.state_hash);
    assert_eq!((daily.level.as_str(), daily.daily.as_deref()), ("reef", Some("2027-01-02")));
    assert_eq!(daily.mutators, ["endless_lures", "night"]);
}

#[test]
fn a_wrong_mutator_or_date_is_refused_before_anything_starts() {
    for command in ["simulate", "play", "host --bind 127.0.0.1 --port 0 --seconds 0"] {
        assert!(
            failure(&format!("{command} --mutator nite")).contains("no such mutator; the choices are: endless_lures")
        );
        assert!(failure(&format!("{command} --mutator low_gravity")).contains("not offered in the mode survival"));
    }
    for line in [
        "simulate --daily 2027-02-30",
        "simulate --daily --level wreck",
        "play --daily 2027-01-02",
        "play --daily --seed 1",
    ] {
        assert_eq!(run(line).status.code(), Some(2), "{line}");
    }
}

#[test]
fn a_faulty_asset_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("weapons")).unwrap();
    fs::write(folder.path().join("weapons/needler.ron"), "(\n    magazine: many,\n)").unwrap();
    assert!(failure(&format!("simulate --assets {}", folder.path().display())).contains("weapons/needler.ron:2"));
    assert!(failure("simulate --assets no/such/folder").contains("no/such/folder"));
}

#[test]
fn values_out_of_range_are_wrong_usage() {
    let lines = [
        "simulate --bots 0",
        "simulate --bots 17",
        "simulate --seconds NaN",
        "simulate --seconds=-1",
        "play --fish 0",
        "play --name \u{200b}",
        "bench flock --threads 0",
        "bench flock --scene lake",
        "bench flock --instructions mmx",
        "bench",
    ];
    for line in lines {
        assert_eq!(run(line).status.code(), Some(2), "{line}");
    }
}

#[test]
fn more_fish_than_a_match_or_the_aquarium_takes_are_refused_with_both_limits() {
    for (command, most) in [("play", 250_000), ("bench scene", 250_000), ("play --mode aquarium", 1_000_000)] {
        let refused = run(&format!("{command} --fish {}", most + 1));
        let message = String::from_utf8(refused.stderr).unwrap();
        assert_eq!(refused.status.code(), Some(2), "{command}");
        assert!(message.contains("250000 fish, and the aquarium up to 1000000"), "{message}");
        // At the limit it gets as far as looking for the level.
        assert!(failure(&format!("{command} --fish {most} --level moon")).contains("reef"));
    }
}

#[derive(DeJson)]
struct PathAnswers {
    prepare_ms: f64,
    mean_us: f64,
    paths: Vec<Option<Vec<[i32; 2]>>>,
}

#[test]
fn bench_paths_answers_each_query_in_order_and_names_a_faulty_line() {
    let folder = tempfile::tempdir().unwrap();
    let [map, scenario] = ["a.map", "a.scen"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&map, "type octile\nheight 3\nwidth 5\nmap\n...@.\n@@.@.\n...@.\n").unwrap();
    let queries =
        "version 1\n0 a.map 5 3 0 0 0 2 6\n0 a.map 5 3 0 0 4 0 0\n0 a.map 5 3 0 1 0 0 0\n0 a.map 5 3 4 1 4 1 0\n";
    fs::write(&scenario, queries).unwrap();
    let answers: PathAnswers = report(&format!("bench paths {map} {scenario}"));
    assert_eq!(answers.paths, [Some(vec![[0, 0], [2, 0], [2, 2], [0, 2]]), None, None, Some(vec![[4, 1]])]);
    assert!(answers.prepare_ms > 0.0 && answers.mean_us > 0.0);

    fs::write(&scenario, queries.replace("0 0 4 0", "0 0 5 0")).unwrap();
    let output = run(&format!("bench paths {map} {scenario}"));
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        format!("shoalfire: {scenario}:3: [5, 0] lies outside the map\n")
    );
}
