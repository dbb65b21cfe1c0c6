//! Machines and bots get where they are going, on the real levels.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use shoalfire::engine::content::Assets;
use shoalfire::engine::random::Random;
use shoalfire::game::body::{Body, Frame};
use shoalfire::game::bot::Crew;
use shoalfire::game::content::Content;
use shoalfire::game::level::{Level, Rock};
use shoalfire::game::modes::Phase;
use shoalfire::game::snapshot::Snapshot;
use shoalfire::game::{ticks, Game};

use crate::levels::hold_every_level;
use crate::scenario::{assets, built_in, game, CONTENT, REEF};

const WALKERS: [&str; 4] = ["skitter", "lancer", "bulwark", "dredger"];

/// For each machine, a `KIND_runner` that does nothing but run errands.
static RUNNERS: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let mut assets = assets();
    for kind in WALKERS.into_iter().chain(["drifter"]) {
        let blueprint = format!("(extends: \"{kind}\", components: (Brain: (tree: \"errand\")))");
        assets.insert(&format!("blueprints/{kind}_runner.ron"), blueprint);
    }
    Arc::new(Content::load(&assets).unwrap())
});

fn frame(kind: &str) -> &'static Frame {
    CONTENT.component(kind).unwrap()
}

/// Sends one machine on an errand, and gives every place that it passes until it thinks that it has arrived.
fn errand(kind: &str, from: Vec3, to: Vec3, seconds: f32) -> Vec<Vec3> {
    let mut game = Game::new(RUNNERS.clone(), REEF.clone(), RUNNERS.mode("quiet").unwrap(), 1);
    let (mut now, mut trail) = (Snapshot::default(), Vec::new());
    game.add_machine(&format!("{kind}_runner"), Body::at(from, 0.0)).unwrap();
    game.tick(&[]);
    game.capture(&mut now);
    let id = now.figures.last().unwrap().id;
    game.tip_off(to);
    for tick in 0..ticks(seconds) {
        game.tick(&[]);
        game.capture(&mut now);
        trail.push(now.figure(id).unwrap().position);
        if tick > ticks(1.0) && game.travellers().all(|other| other != id) {
            break;
        }
    }
    trail
}

fn end_of(trail: &[Vec3]) -> Vec3 {
    trail[trail.len() - 1]
}

#[test]
fn every_size_of_walker_crosses_the_reef_in_about_the_distance_that_it_was_told() {
    let mut random = Random::new(1);
    for kind in WALKERS {
        let (chart, mut stretch) = (REEF.chart(frame(kind)), 0.0);
        for _ in 0..12 {
            let [from, to] = [(); 2].map(|()| chart.spot_near(REEF.open_spot_near(Vec3::ZERO, 60.0, &mut random)));
            let trail = errand(kind, from, to, 150.0);
            assert!(end_of(&trail).distance(to) < 1.5, "a {kind} from {from} to {to} ends at {}", end_of(&trail));
            let walked: f32 = trail.windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
            stretch += (walked + 1.0) / REEF.walking_distance(frame(kind), from, to).unwrap() / 12.0;
        }
        assert!((0.8..1.05).contains(&stretch), "a {kind} walks {stretch} times what it was told");
    }
}

#[test]
fn a_skitter_gets_on_to_every_table_arch_and_ramp_and_down_again() {
    let sand = REEF.on_floor(Vec2::new(0.0, 10.0));
    for rock in REEF.plan.rocks.iter().filter(|rock| !matches!(rock, Rock::Stack { .. })) {
        let top = REEF.on_top(rock.summit());
        assert!(REEF.can_walk(frame("skitter"), sand, top), "{rock:?}");
        for (from, to) in [(sand, top), (top, sand)] {
            let end = end_of(&errand("skitter", from, to, 40.0));
            assert!(end.distance(to) < 1.6, "{rock:?}: bound for {to}, it ends at {end}");
        }
    }
}

#[test]
fn a_bulwark_walks_up_the_ramp_and_knows_that_a_table_is_beyond_it() {
    let sand = REEF.on_floor(Vec2::new(15.0, 15.0));
    let [lookout, table] = [(25.5, 25.5), (26.0, -27.0)].map(|place| REEF.on_top(place.into()));
    assert!(end_of(&errand("bulwark", sand, lookout, 90.0)).distance(lookout) < 1.5);
    assert!(REEF.walking_distance(frame("bulwark"), sand, lookout).unwrap() > sand.distance(lookout) + 10.0);
    assert!(!REEF.can_walk(frame("bulwark"), sand, table));
}

#[test]
fn nearly_every_leap_on_the_chart_lands() {
    for kind in ["skitter", "lancer"] {
        let leaps = Vec::from_iter(REEF.chart(frame(kind)).leaps().filter(|leap| leap.from.distance(leap.to) > 2.0));
        let missed = Vec::from_iter(
            leaps.iter().filter(|leap| end_of(&errand(kind, leap.from, leap.to, 12.0)).distance(leap.to) > 1.5),
        );
        assert!(leaps.len() > 50 && missed.len() * 100 <= leaps.len(), "{kind}, of {}: {missed:?}", leaps.len());
    }
}

#[test]
fn a_bot_jumps_from_rock_to_rock_to_a_mate_who_fell_on_a_perch() {
    for (place, seed) in [(26.0, -27.0), (33.0, -32.0), (25.5, 25.5), (8.0, 23.5), (-24.0, -31.0)].into_iter().zip(0..)
    {
        let (mut game, mut crew, perch) = (game(&REEF, "quiet", seed), Crew::new(seed), REEF.on_top(place.into()));
        let mate = game.join("Fallen").unwrap();
        crew.fill(&mut game, 2);
        game.tick(&[]);
        game.place_diver(mate, Body::at(perch, 0.0)).unwrap();
        game.fell(mate);
        let (mut now, mut commands) = (Snapshot::default(), Vec::new());
        let arrives = (0..ticks(45.0)).any(|_| {
            commands.clear();
            crew.think(&game, &now, &mut commands);
            game.tick(&commands);
            game.capture(&mut now);
            commands.iter().any(|&(bot, _)| now.diver(bot).unwrap().position.distance(perch) < 1.6)
        });
        assert!(arrives, "no bot gets to {perch}");
    }
}

#[test]
fn whoever_stands_on_the_sand_is_charted_there_and_not_on_a_ramp_overhead() {
    hold_every_level(|level, faults| {
        let chart = level.chart(frame("lancer"));
        let sand = chart.cells_near(Vec3::ZERO, level.plan.reach).filter(|&cell| !level.is_raised(cell));
        // A body can be jostled a little way off the chart.
        let places = sand.flat_map(|cell| [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| cell + side * 0.5));
        let lifted = places.filter(|&place| chart.spot_near(place).y > place.y + 2.0);
        faults.extend(lifted.take(5).map(|place| format!("{place} is taken for {}", chart.spot_near(place))));
    });
}

#[test]
fn a_bot_gets_out_of_a_crevice() {
    let crevices = [("trench", 56.7, 1.7, -14.7), ("trench", 38.92, 1.08, 6.4), ("wreck", -23.41, -0.03, -26.6)];
    for ((name, x, y, z), seed) in crevices.into_iter().flat_map(|crevice| (0..4).map(move |seed| (crevice, seed))) {
        let (mut game, mut crew, crevice) = (game(built_in(name), "quiet", seed), Crew::new(seed), Vec3::new(x, y, z));
        crew.fill(&mut game, 1);
        game.tick(&[]);
        let bot = game.players().iter().next().unwrap().id;
        game.place_diver(bot, Body::at(crevice, 0.0)).unwrap();
        let (mut now, mut commands) = (Snapshot::default(), Vec::new());
        let escapes = (0..ticks(4.0)).any(|_| {
            game.capture(&mut now);
            commands.clear();
            crew.think(&game, &now, &mut commands);
            game.tick(&commands);
            now.diver(bot).unwrap().position.xz().distance(crevice.xz()) > 1.5
        });
        assert!(escapes, "seed {seed}: it stays at {crevice} in {name}");
    }
}

#[test]
fn a_swimmer_rounds_a_stack_without_touching_it_and_stays_under_the_surface() {
    let [from, to] = [(-27.0, -15.0), (-27.0, -36.0)].map(|place| REEF.on_floor(place.into()));
    let (trail, water) = (errand("drifter", from + Vec3::Y * 4.0, to, 20.0), REEF.water(frame("drifter")));
    assert!(end_of(&trail).xz().distance(to.xz()) < 1.2 && end_of(&trail).y > to.y + 3.0, "{}", end_of(&trail));
    assert!(trail.iter().all(|&feet| water.room(feet + Vec3::Y * water.radius) > 0.0));
    assert!(trail.iter().any(|feet| (feet.x + 27.0).abs() > 2.0 || feet.y > 12.0), "the stack is not in the way");
}

/// Plays a match, and describes each machine or bot that wanted to go somewhere for 5 s and stayed within a metre.
fn stuck_in(level: &Arc<Level>, seed: u64, seconds: f32) -> Vec<String> {
    let (mode, bots, machines) =
        [("survival", 4, 40), ("survival", 3, 0), ("salvage", 4, 0), ("deathmatch", 8, 0)][seed as usize % 4];
    let content = Arc::new(Content::load(&Assets::built_in()).unwrap());
    let mut game = Game::new(content.clone(), level.clone(), content.mode(mode).unwrap(), seed);
    let mut crew = Crew::new(seed);
    crew.fill(&mut game, bots);
    let (mut now, mut commands, mut stuck) = (Snapshot::default(), Vec::new(), Vec::new());
    // Where each has been since some tick, and for how many of those ticks it did not want to move.
    let mut anchors = BTreeMap::<u32, (Vec3, u32, u32)>::new();
    while game.ticks() < ticks(seconds) && game.standing().phase != Phase::Over {
        if machines > 0 {
            game.sustain(machines);
        }
        if machines > 0 && game.ticks() == 1 {
            let spawn = level.on_floor(level.plan.machine_spawns[seed as usize / 4 % 12].into());
            game.add_machine("dredger", Body::at(spawn, 0.0));
        }
        commands.clear();
        crew.think(&game, &now, &mut commands);
        game.tick(&commands);
        game.capture(&mut now);
        let running = commands.iter().filter(|(_, command)| command.stick().length() > 0.6);
        let going =
            Vec::from_iter(running.filter_map(|(player, _)| Some(now.diver(*player)?.id)).chain(game.travellers()));
        for figure in now.figures.iter().filter(|figure| figure.health > 0.0) {
            let fresh = (figure.position, now.tick, 0);
            let (place, since, idle) = anchors.entry(figure.id).or_insert(fresh);
            *idle += u32::from(!going.contains(&figure.id));
            // A hop is no headway, and a moment's rest is no end of wanting.
            let has_left = (figure.position - *place).xz().length() > 1.0 || (figure.position.y - place.y).abs() > 3.0;
            let is_stuck = now.tick - *since >= ticks(5.0);
            if is_stuck {
                let kind = &content.blueprints.get(figure.blueprint).unwrap().name;
                stuck.push(format!("seed {seed}, {mode}, tick {}: {kind} {} at {place}", now.tick, figure.id));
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
    hold_every_level(|level, stuck| stuck.extend((0..4).flat_map(|seed| stuck_in(level, seed, 90.0))));
}

#[test]
#[ignore = "it plays fifty matches on each level"]
fn nobody_is_stuck_for_five_seconds_in_fifty_matches() {
    hold_every_level(|level, stuck| {
        stuck.par_extend((0..50_u64).into_par_iter().flat_map(|seed| stuck_in(level, seed, 180.0)))
    });
}

#[test]
fn a_match_with_two_hundred_machines_repeats() {
    let play = || {
        let (mut game, mut now) = (game(&REEF, "quiet", 7), Snapshot::default());
        game.join("Bait");
        for _ in 0..ticks(4.0) {
            game.sustain(200);
            game.tick(&[]);
        }
        game.capture(&mut now);
        assert!(now.figures.iter().filter(|figure| now.is_foe(figure, None)).count() >= 200);
        game.state_hash()
    };
    assert_eq!(play(), play());
}
