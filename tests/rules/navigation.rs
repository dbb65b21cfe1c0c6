//! Machines and bots get where they are going, on the real levels.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use shoalfire::engine::random::Random;
use shoalfire::game::bot::BotRoster;
use shoalfire::game::components::{Body, Frame};
use shoalfire::game::content::{Content, Rock};
use shoalfire::game::level::Level;
use shoalfire::game::messages::Snapshot;
use shoalfire::game::state::MatchPhase;
use shoalfire::game::ticks;

use crate::levels::check_every_level;
use crate::scenario::{assets, built_in_level, new_game, CONTENT, REEF};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::setup::MatchSetup;

const WALKERS: [&str; 4] = ["skitter", "lancer", "bulwark", "dredger"];

/// Content with a `KIND_runner` for each machine, whose tree only travels to its clue.
static RUNNERS: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let mut assets = assets();
    for kind in WALKERS.into_iter().chain(["drifter"]) {
        let blueprint = format!("(extends: \"{kind}\", components: (Brain: (tree: \"travel\")))");
        assets.insert(&format!("blueprints/{kind}_runner.ron"), blueprint);
    }
    Arc::new(Content::load(&assets).unwrap())
});

fn frame(kind: &str) -> &'static Frame {
    CONTENT.component(kind).unwrap()
}

/// Sends one machine from `from` to `to`, and returns its position at each tick until it stops.
fn travel(kind: &str, from: Vec3, to: Vec3, seconds: f32) -> Vec<Vec3> {
    let mut game = MatchSetup::for_mode("quiet").create_game(&RUNNERS, REEF.clone(), 1).unwrap();
    let (mut snapshot, mut trail) = (Snapshot::default(), Vec::new());
    game.add_machine(&format!("{kind}_runner"), Body::at(from, 0.0)).unwrap();
    game.tick(&[]);
    game.capture(&mut snapshot);
    let id = snapshot.entities.last().unwrap().id;
    game.alert_machines(to);
    for tick in 0..ticks(seconds) {
        game.tick(&[]);
        game.capture(&mut snapshot);
        trail.push(snapshot.entity(id).unwrap().position);
        if tick > ticks(1.0) && game.moving_entities().all(|other| other != id) {
            break;
        }
    }
    trail
}

fn end_of(trail: &[Vec3]) -> Vec3 {
    trail[trail.len() - 1]
}

#[test]
fn every_size_of_walker_crosses_the_reef_in_about_the_planned_distance() {
    let mut random = Random::new(1);
    for kind in WALKERS {
        let (grid, mut stretch) = (REEF.nav_grid(frame(kind)), 0.0);
        for _ in 0..12 {
            let [from, to] =
                [(); 2].map(|()| grid.nearest_walkable(REEF.open_spot_near(Vec3::ZERO, 60.0, &mut random)));
            let trail = travel(kind, from, to, 150.0);
            assert!(end_of(&trail).distance(to) < 1.5, "a {kind} from {from} to {to} ends at {}", end_of(&trail));
            let walked: f32 = trail.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
            stretch += (walked + 1.0) / REEF.walking_distance(frame(kind), from, to).unwrap() / 12.0;
        }
        assert!((0.8..1.05).contains(&stretch), "a {kind} walks {stretch} times the planned distance");
    }
}

#[test]
fn a_skitter_gets_on_to_every_table_arch_and_ramp_and_down_again() {
    let sand = REEF.on_floor(Vec2::new(0.0, 10.0));
    for rock in REEF.def.rocks.iter().filter(|rock| !matches!(rock, Rock::Stack { .. })) {
        let top = REEF.on_top(rock.summit());
        assert!(REEF.can_walk(frame("skitter"), sand, top), "{rock:?}");
        for (from, to) in [(sand, top), (top, sand)] {
            let end = end_of(&travel("skitter", from, to, 40.0));
            assert!(end.distance(to) < 1.6, "{rock:?}: bound for {to}, it ends at {end}");
        }
    }
}

#[test]
fn a_bulwark_walks_up_the_ramp_and_knows_that_a_table_is_beyond_it() {
    let sand = REEF.on_floor(Vec2::new(15.0, 15.0));
    let [lookout, table] = [(25.5, 25.5), (26.0, -27.0)].map(|place| REEF.on_top(place.into()));
    assert!(end_of(&travel("bulwark", sand, lookout, 90.0)).distance(lookout) < 1.5);
    assert!(REEF.walking_distance(frame("bulwark"), sand, lookout).unwrap() > sand.distance(lookout) + 10.0);
    assert!(!REEF.can_walk(frame("bulwark"), sand, table));
}

#[test]
fn nearly_every_leap_on_the_nav_grid_lands() {
    for kind in ["skitter", "lancer"] {
        let leaps = Vec::from_iter(REEF.nav_grid(frame(kind)).leaps().filter(|leap| leap.from.distance(leap.to) > 2.0));
        let missed = Vec::from_iter(
            leaps.iter().filter(|leap| end_of(&travel(kind, leap.from, leap.to, 12.0)).distance(leap.to) > 1.5),
        );
        assert!(leaps.len() > 50 && missed.len() * 100 <= leaps.len(), "{kind}, of {}: {missed:?}", leaps.len());
    }
}

#[test]
fn a_bot_jumps_from_rock_to_rock_to_a_teammate_who_died_on_a_perch() {
    for (place, seed) in [(26.0, -27.0), (33.0, -32.0), (25.5, 25.5), (8.0, 23.5), (-24.0, -31.0)].into_iter().zip(0..)
    {
        let (mut game, mut roster, perch) =
            (new_game(&REEF, "quiet", seed), BotRoster::new(seed), REEF.on_top(place.into()));
        let teammate = game.join("Fallen").unwrap();
        roster.fill(&mut game, 2);
        game.tick(&[]);
        game.place_diver(teammate, Body::at(perch, 0.0)).unwrap();
        game.kill_diver(teammate);
        let (mut snapshot, mut commands) = (Snapshot::default(), Vec::new());
        let arrives = (0..ticks(45.0)).any(|_| {
            commands.clear();
            roster.think(&game, &snapshot, &mut commands);
            game.tick(&commands);
            game.capture(&mut snapshot);
            commands.iter().any(|&(bot, _)| snapshot.diver(bot).unwrap().position.distance(perch) < 1.6)
        });
        assert!(arrives, "no bot gets to {perch}");
    }
}

#[test]
fn a_body_on_the_sand_snaps_to_the_sand_and_not_to_a_ramp_overhead() {
    check_every_level(|level, problems| {
        let grid = level.nav_grid(frame("lancer"));
        let sand = grid.cells_near(Vec3::ZERO, level.def.reach).filter(|&cell| !level.is_raised(cell));
        // A body can be pushed a little way off the nav grid.
        let places = sand.flat_map(|cell| [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| cell + side * 0.5));
        let lifted = places.filter(|&place| grid.nearest_walkable(place).y > place.y + 2.0);
        problems.extend(lifted.take(5).map(|place| format!("{place} is taken for {}", grid.nearest_walkable(place))));
    });
}

#[test]
fn a_bot_gets_out_of_a_crevice() {
    let crevices = [("trench", 56.7, 1.7, -14.7), ("trench", 38.92, 1.08, 6.4), ("wreck", -23.41, -0.03, -26.6)];
    for ((name, x, y, z), seed) in crevices.into_iter().flat_map(|crevice| (0..4).map(move |seed| (crevice, seed))) {
        let (mut game, mut roster, crevice) =
            (new_game(built_in_level(name), "quiet", seed), BotRoster::new(seed), Vec3::new(x, y, z));
        roster.fill(&mut game, 1);
        game.tick(&[]);
        let bot = game.players().iter().next().unwrap().id;
        game.place_diver(bot, Body::at(crevice, 0.0)).unwrap();
        let (mut snapshot, mut commands) = (Snapshot::default(), Vec::new());
        let escapes = (0..ticks(4.0)).any(|_| {
            game.capture(&mut snapshot);
            commands.clear();
            roster.think(&game, &snapshot, &mut commands);
            game.tick(&commands);
            snapshot.diver(bot).unwrap().position.xz().distance(crevice.xz()) > 1.5
        });
        assert!(escapes, "seed {seed}: it stays at {crevice} in {name}");
    }
}

#[test]
fn a_swimmer_rounds_a_stack_without_touching_it_and_stays_under_the_surface() {
    let [from, to] = [(-27.0, -15.0), (-27.0, -36.0)].map(|place| REEF.on_floor(place.into()));
    let (trail, water) = (travel("drifter", from + Vec3::Y * 4.0, to, 20.0), REEF.water(frame("drifter")));
    assert!(end_of(&trail).xz().distance(to.xz()) < 1.2 && end_of(&trail).y > to.y + 3.0, "{}", end_of(&trail));
    assert!(trail.iter().all(|&feet| water.clearance(feet + Vec3::Y * water.radius) > 0.0));
    assert!(trail.iter().any(|feet| (feet.x + 27.0).abs() > 2.0 || feet.y > 12.0), "the stack is not in the way");
}

/// Plays a match, and describes each machine or bot that wanted to go somewhere for 5 s and stayed within a metre.
fn stuck_in(level: &Arc<Level>, seed: u64, seconds: f32) -> Vec<String> {
    let (mode, bots, machines) =
        [("survival", 4, 40), ("survival", 3, 0), ("salvage", 4, 0), ("deathmatch", 8, 0)][seed as usize % 4];
    let content = Arc::new(Content::load(&built_in_assets()).unwrap());
    let mut game = MatchSetup::for_mode(mode).create_game(&content, level.clone(), seed).unwrap();
    let mut roster = BotRoster::new(seed);
    roster.fill(&mut game, bots);
    let (mut snapshot, mut commands, mut stuck) = (Snapshot::default(), Vec::new(), Vec::new());
    // For each entity: where it has been since which tick, and for how many of those ticks it did not want to move.
    let mut anchors = BTreeMap::<u32, (Vec3, u32, u32)>::new();
    while game.ticks() < ticks(seconds) && game.match_state().phase != MatchPhase::Over {
        if machines > 0 {
            game.top_up_machines(machines);
        }
        if machines > 0 && game.ticks() == 1 {
            let spawn = level.on_floor(level.def.machine_spawns[seed as usize / 4 % 12].into());
            game.add_machine("dredger", Body::at(spawn, 0.0));
        }
        commands.clear();
        roster.think(&game, &snapshot, &mut commands);
        game.tick(&commands);
        game.capture(&mut snapshot);
        let running = commands.iter().filter(|(_, command)| command.stick().length() > 0.6);
        let going = Vec::from_iter(
            running.filter_map(|(player, _)| Some(snapshot.diver(*player)?.id)).chain(game.moving_entities()),
        );
        for entity in snapshot.entities.iter().filter(|entity| entity.health > 0.0) {
            let fresh = (entity.position, snapshot.tick, 0);
            let (place, since, idle) = anchors.entry(entity.id).or_insert(fresh);
            *idle += u32::from(!going.contains(&entity.id));
            // A hop does not count as progress, and a brief rest does not reset the clock.
            let has_left = (entity.position - *place).xz().length() > 1.0 || (entity.position.y - place.y).abs() > 3.0;
            let is_stuck = snapshot.tick - *since >= ticks(5.0);
            if is_stuck {
                let kind = &content.blueprints.get(entity.blueprint).unwrap().name;
                stuck.push(format!("seed {seed}, {mode}, tick {}: {kind} {} at {place}", snapshot.tick, entity.id));
            }
            if has_left || is_stuck || *idle > ticks(0.5) {
                (*place, *since, *idle) = fresh;
            }
        }
    }
    stuck
}

#[test]
fn nobody_is_stuck_for_five_seconds() {
    check_every_level(|level, stuck| stuck.extend((0..4).flat_map(|seed| stuck_in(level, seed, 90.0))));
}

#[test]
#[ignore = "it plays fifty matches on each level"]
fn nobody_is_stuck_for_five_seconds_in_fifty_matches() {
    check_every_level(|level, stuck| {
        stuck.par_extend((0..50_u64).into_par_iter().flat_map(|seed| stuck_in(level, seed, 180.0)))
    });
}

#[test]
fn a_match_with_two_hundred_machines_is_deterministic() {
    let play = || {
        let (mut game, mut snapshot) = (new_game(&REEF, "quiet", 7), Snapshot::default());
        game.join("Bait");
        for _ in 0..ticks(4.0) {
            game.top_up_machines(200);
            game.tick(&[]);
        }
        game.capture(&mut snapshot);
        assert!(snapshot.entities.iter().filter(|entity| snapshot.is_enemy(entity, None)).count() >= 200);
        game.state_hash()
    };
    assert_eq!(play(), play());
}
