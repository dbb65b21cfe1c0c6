//! The standards that every built-in level must meet.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};
use shoalfire::engine::geometry::{direction, Ray};
use shoalfire::engine::nav::{NavBounds, NavGrid, WalkerProfile};
use shoalfire::game::bot::{BotRoster, BotSkill};
use shoalfire::game::components::{Frame, School};
use shoalfire::game::level::Level;
use shoalfire::game::messages::Event;
use shoalfire::game::state::MatchPhase;

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{built_in_modes, new_game, Scenario, CONTENT, LEVELS};

/// Fails with every problem that `check` finds in any level, so that one run lists them all.
#[track_caller]
pub fn check_every_level(check: impl Fn(&Arc<Level>, &mut Vec<String>)) {
    let mut report = String::new();
    for level in LEVELS.iter() {
        let mut problems = Vec::new();
        check(level, &mut problems);
        report.extend(problems.iter().map(|problem| format!("\n{}: {problem}", level.name)));
    }
    assert!(report.is_empty(), "{report}");
}

fn frame(kind: &str) -> &'static Frame {
    CONTENT.component(kind).unwrap()
}

fn diver_spawns(level: &Level) -> Vec<Vec3> {
    level.def.diver_spawns.iter().map(|spawn| level.on_floor(spawn.at.into())).collect()
}

/// A square lattice of places over the map, `step` metres apart.
fn lattice(level: &Level, step: f32) -> impl Iterator<Item = Vec2> {
    let half = (level.boundary() / step) as i32;
    (-half..=half).flat_map(move |x| (-half..=half).map(move |z| IVec2::new(x, z).as_vec2() * step))
}

fn open_floor(level: &Level) -> Vec<Vec2> {
    lattice(level, 2.0).filter(|&place| level.floor.is_open_at(place)).collect()
}

#[test]
fn each_of_sixteen_divers_has_a_spawn_with_room_and_a_view() {
    check_every_level(|level, problems| {
        let spawns = diver_spawns(level);
        problems.extend((spawns.len() < 16).then(|| format!("{} spawns", spawns.len())));
        for (index, (&feet, spawn)) in spawns.iter().zip(&level.def.diver_spawns).enumerate() {
            let eye = feet + Vec3::Y * CONTENT.diver.frame.eye;
            let ahead = Ray { origin: eye, direction: direction(spawn.facing.to_radians(), 0.0) };
            problems.extend((level.solids.distance(eye) < 1.3).then(|| format!("{feet:.0} is cramped")));
            problems.extend(level.solids.raycast(&ahead, 5.0).map(|_| format!("{feet:.0} faces a wall")));
            let crowding = spawns[..index].iter().find(|other| other.distance(feet) < 8.0);
            problems.extend(crowding.map(|other| format!("{feet:.0} is too near {other:.0}")));
        }
    });
}

#[test]
fn duellists_start_far_apart_and_never_in_sight_of_each_other_at_close_range() {
    check_every_level(|level, problems| {
        for seed in 0..40 {
            let duel = Arena::new(new_game(level, "duel", seed), 2, 0);
            let [ann, ben] = [ANN, BEN].map(|player| duel.feet(player) + Vec3::Y * CONTENT.diver.frame.eye);
            let least = if level.solids.is_clear(ann, ben) { 55.0 } else { 30.0 };
            problems.extend((!(least..85.0).contains(&ann.distance(ben))).then(|| format!("{ann:.0} and {ben:.0}")));
        }
    });
}

#[test]
fn a_bot_can_get_from_every_spawn_to_every_pickup_and_no_spawn_is_far_from_any_kind() {
    check_every_level(|level, problems| {
        for (kind, furthest) in [("ammo_cache", 50.0), ("health_cache", 55.0), ("lure_cache", 55.0)] {
            let pickups = level.def.pickups.iter().filter(|pickup| pickup.blueprint == kind);
            let places = Vec::from_iter(pickups.map(|pickup| level.pickup_position(pickup)));
            for feet in diver_spawns(level) {
                let distances =
                    places.iter().map(|&place| level.walking_distance(&CONTENT.diver.frame, feet, place).ok_or(place));
                match distances
                    .collect::<Result<Vec<f32>, Vec3>>()
                    .map(|distances| distances.into_iter().fold(f32::MAX, f32::min))
                {
                    Err(place) => problems.push(format!("no path leads to the {kind} at {place:.0}")),
                    Ok(distance) if distance > furthest => {
                        problems.push(format!("{feet:.0} is {distance:.0} m from any {kind}"))
                    }
                    Ok(_) => {}
                }
            }
        }
        let raised = level.def.pickups.iter().filter(|pickup| level.is_raised(level.pickup_position(pickup))).count();
        problems.extend((raised < 2).then(|| "too little rewards a climb".to_owned()));
        problems.dedup();
    });
}

#[test]
fn every_walker_can_get_from_every_machine_spawn_to_every_diver_spawn_and_over_most_of_the_floor() {
    check_every_level(|level, problems| {
        let (floor, divers) = (open_floor(level), diver_spawns(level));
        for kind in ["skitter", "lancer", "bulwark", "dredger"] {
            let reaches = |place: Vec3| level.can_walk(frame(kind), divers[0], place);
            let machines = level.def.machine_spawns.iter().map(|&place| level.on_floor(place.into()));
            let missed = machines.chain(divers.iter().copied()).filter(|&place| !reaches(place));
            problems.extend(missed.map(|place| format!("a {kind} cannot get to {place:.0}")));
            let percent = floor.iter().filter(|&&place| reaches(level.on_floor(place))).count() * 100 / floor.len();
            problems.extend((percent < 92).then(|| format!("a {kind} gets to {percent}% of the floor")));
        }
    });
}

/// The square metres of floor that are cut off from the rest when a circle round `block` is blocked.
fn cut_off_by(block: Vec2, open: &[bool], side: usize) -> usize {
    let place = |cell: usize| Vec2::new((cell / side) as f32, (cell % side) as f32) - (side / 2) as f32;
    let mut unseen = Vec::from_iter((0..open.len()).map(|cell| open[cell] && place(cell).distance(block) > 2.5));
    let (mut areas, mut edge) = (Vec::new(), Vec::new());
    for seed in 0..unseen.len() {
        let mut area = 0;
        edge.push(seed);
        while let Some(cell) = edge.pop() {
            if unseen.get_mut(cell).is_some_and(std::mem::take) {
                area += 1;
                edge.extend([cell + 1, cell + side, cell.wrapping_sub(1), cell.wrapping_sub(side)]);
            }
        }
        areas.extend((area > 0).then_some(area));
    }
    areas.sort_unstable();
    areas.iter().rev().nth(1).copied().unwrap_or(0)
}

#[test]
fn no_one_bulwark_can_shut_a_diver_into_a_dead_end() {
    check_every_level(|level, problems| {
        let open = Vec::from_iter(lattice(level, 1.0).map(|place| level.floor.is_open_at(place)));
        let is_by_a_wall = |place: &Vec2| level.solids.distance(level.on_floor(*place) + Vec3::Y * 2.5) < 2.2;
        for block in open_floor(level).into_iter().filter(is_by_a_wall) {
            // Anything smaller is a nook, which one boost escapes.
            let area = cut_off_by(block, &open, open.len().isqrt());
            problems.extend((area > 40).then(|| format!("{block} shuts off {area} m²")));
        }
    });
}

#[test]
fn cover_passes_within_a_dash_of_most_of_the_floor() {
    check_every_level(|level, problems| {
        let low = level
            .def
            .schools
            .iter()
            .filter(|school| CONTENT.component::<School>(&school.blueprint).unwrap().hugs_floor());
        let legs = low.flat_map(|school| school.route.iter().zip(school.route.iter().cycle().skip(1)));
        let points = Vec::from_iter(legs.flat_map(|(&from, &to)| {
            (0..8_u8).map(move |step| Vec2::from(from).lerp(to.into(), f32::from(step) / 8.0))
        }));
        let floor = open_floor(level);
        let served = floor.iter().filter(|place| points.iter().any(|point| point.distance(**place) < 12.0));
        let percent = served.count() * 100 / floor.len();
        problems.extend((percent < 80).then(|| format!("{percent}% of the floor")));
    });
}

/// High places that a good jumper can reach, each as far as possible from those before it.
fn perches(level: &Level, count: usize) -> Vec<Vec3> {
    let extent = NavBounds { radius: level.boundary(), bottom: -8.0, top: level.def.surface - 0.5 };
    let grid =
        NavGrid::new(&level.solids, extent, 0.5, WalkerProfile { leap: 2.8, ..CONTENT.diver.frame.walker_profile() })
            .unwrap();
    let tops = lattice(level, 1.5).map(|place| level.on_top(place));
    let tops = Vec::from_iter(
        tops.filter(|&top| level.is_raised(top - Vec3::Y * 1.5) && grid.nearest_walkable(top).distance(top) < 0.5),
    );
    let mut chosen = Vec::from_iter(tops.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)));
    // Height counts for more than distance, since it is what keeps a machine away.
    let stretch = Vec3::new(1.0, 5.0, 1.0);
    while chosen.len() < count {
        let gap = |top: &Vec3| chosen.iter().map(|other| ((*top - *other) * stretch).length()).fold(f32::MAX, f32::min);
        chosen.push(tops.iter().copied().max_by(|a, b| gap(a).total_cmp(&gap(b))).expect("a level has height"));
    }
    chosen
}

fn no_perch_is_safe(count: usize) {
    check_every_level(|level, problems| {
        let springs = level.def.vents.iter().filter(|vent| vent.throw > 0.0).map(|vent| level.vent_mouth(vent));
        for (perch, seed) in perches(level, count).into_iter().chain(springs).zip(0..) {
            let mut dive = Scenario::new(new_game(level, "survival", seed));
            dive.move_diver(perch + Vec3::Y * 0.3);
            let is_safe = dive.play_until(120.0, Scenario::idle, |dive| dive.hits_taken() > 0).is_none();
            problems.extend(is_safe.then(|| format!("nothing reaches {:.1}", dive.feet())));
        }
    });
}

#[test]
fn the_first_wave_reaches_a_diver_on_any_deck_shelf_or_spring() {
    no_perch_is_safe(12);
}

#[test]
#[ignore = "it plays three hundred waves"]
fn sweep_of_a_hundred_perches_on_every_level() {
    no_perch_is_safe(100);
}

/// Plays survival until `wave` begins or the bots die, and the other modes for `seconds` or to their end.
fn bots_play_every_mode(seed: u64, seconds: f32, wave: u16, must_end: bool) {
    check_every_level(|level, problems| {
        for mode in built_in_modes() {
            let bots = match mode {
                "survival" => 3,
                "deathmatch" => 6,
                "duel" => 2,
                _ => 4,
            };
            let mut arena = Arena::new(new_game(level, mode, seed), 0, 0);
            arena.bots = BotRoster::with_skill(seed, BotSkill::Regular);
            arena.bots.fill(&mut arena.game, bots);
            let is_done = |arena: &Arena| {
                arena.match_state().phase == MatchPhase::Over || arena.match_state().mode.wave() >= Some(wave)
            };
            let plays_to_end = must_end || matches!(mode, "survival" | "duel");
            // A hunt has a head start, and few deaths.
            let seconds = if mode == "hunt" { seconds * 4.0 } else { seconds };
            let ended = arena.wait_until(if plays_to_end { 2_400.0 } else { seconds }, is_done).is_some();
            let kills_and_crates =
                arena.count_events(|event| matches!(event, Event::Died { .. } | Event::Salvaged { .. }));
            if (plays_to_end && !ended) || kills_and_crates < 3 {
                problems.push(format!(
                    "{mode}, seed {seed}: {kills_and_crates} kills and crates, and then {:?}",
                    arena.match_state()
                ));
            }
        }
    });
}

#[test]
fn bots_find_one_another_and_the_machines_in_every_mode() {
    bots_play_every_mode(1, 60.0, 4, false);
}

#[test]
#[ignore = "it plays sixty whole matches"]
fn sweep_of_whole_matches_on_every_level() {
    (0..5).for_each(|seed| bots_play_every_mode(seed, 0.0, 11, true));
}
