//! Mutators: what each does, where it is offered, and what is said of a faulty one.

use std::sync::Arc;

use glam::Vec3;
use shoalfire::game::components::{Buttons, Health};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::rules::visibility::sight_range;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{MatchPhase, SchoolShape};
use shoalfire::game::Game;
use shoalfire::view::art::Art;

use crate::arena::{Arena, ANN, BEN};
use crate::loopback::Loopback;
use crate::scenario::{
    assets, built_in_modes, edited_assets, going, holding, Scenario, CONTENT, LAGOON, LEVELS, RANGE, REEF,
};

const HARPOON: u8 = 1;

fn setup(mode: &str, mutators: &[&str]) -> MatchSetup {
    MatchSetup { mutators: mutators.iter().map(|&name| name.to_owned()).collect(), ..MatchSetup::for_mode(mode) }
}

fn game(level: &Arc<Level>, mode: &str, mutators: &[&str]) -> Game {
    setup(mode, mutators).create_game(&CONTENT, level.clone(), 1).unwrap()
}

fn every_mutator_for(mode: &str) -> MatchSetup {
    setup(mode, &Vec::from_iter(CONTENT.mutators().map(|it| it.name.as_str()))).without_unsuited_mutators(&CONTENT)
}

#[test]
fn one_harpoon_kills_a_rival_with_any_handicap_and_a_needle_does_not() {
    let survives = |mutators: &[&str], weapon: u8| {
        let mut arena = Arena::new(game(&RANGE, "deathmatch", mutators), 2, 0).after_countdown();
        arena.game.set_handicap(BEN, 50);
        arena.place(ANN, 0.0, 5.0);
        arena.place(BEN, 0.0, 0.0);
        let fire = Command { weapon, ..arena.firing_at(ANN, arena.chest(BEN) - Vec3::Y * 0.3) };
        arena.hold(ANN, fire.released(), 3.1);
        arena.hold(ANN, fire, 0.05);
        assert_eq!(arena.player_state(ANN).hits, 1);
        arena.is_alive(BEN)
    };
    assert_eq!(
        [survives(&[], HARPOON), survives(&["one_shot"], 0), survives(&["one_shot"], HARPOON)],
        [true, true, false]
    );
}

#[test]
fn one_harpoon_kills_a_machine_that_would_outlast_it_but_not_a_boss() {
    for (machine, dies) in [("sentry", true), ("hulk", false)] {
        let mut range = Scenario::new(game(&RANGE, "quiet", &["one_shot"]));
        range.equip("harpoon");
        let place = range.feet() - Vec3::Z * 8.0;
        let id = range.add_machine(machine, place, place - Vec3::Z);
        assert!(CONTENT.component::<Health>(machine).unwrap().points > CONTENT.diver.weapon(HARPOON).damage);
        range.tick(holding(Buttons::FIRE, range.aiming_at(range.entity(id).chest(&CONTENT))));
        assert!(range.damage_to(id) > 0.0);
        assert_eq!(range.entity(id).health == 0.0, dies, "{machine}");
    }
}

#[test]
fn bots_take_up_the_harpoon_when_it_kills_with_one_shot() {
    let mut arena = Arena::new(game(&RANGE, "deathmatch", &["one_shot"]), 0, 4);
    arena.wait(30.0);
    let shots = |is_harpoon| {
        arena.count_events(|it| matches!(it, Event::Fired { shot, .. } if (shot.weapon == HARPOON) == is_harpoon))
    };
    assert!(shots(true) >= 10 && shots(true) > shots(false), "{} to {}", shots(true), shots(false));
}

#[test]
fn at_night_machines_and_bots_miss_a_diver_whom_they_see_by_day() {
    let is_noticed = |mutators: &[&str], distance: f32| {
        let mut range = Scenario::new(game(&RANGE, "quiet", mutators));
        range.move_diver(RANGE.on_floor([0.0, 12.0].into()));
        let id = range.add_machine("sentry", range.feet() - Vec3::Z * distance, range.feet());
        let calm = range.entity(id).mood;
        range.play_until(2.0, Scenario::idle, |range| range.entity(id).mood != calm).is_some()
    };
    assert_eq!([is_noticed(&[], 22.0), is_noticed(&["night"], 22.0), is_noticed(&["night"], 8.0)], [true, false, true]);

    let shots = |mutators: &[&str]| {
        let mut arena = Arena::new(game(&RANGE, "duel", mutators), 1, 1).after_countdown();
        for _ in 0..60 {
            arena.place(ANN, 0.0, -12.0);
            arena.place(BEN, 0.0, 12.0);
        }
        arena.player_state(BEN).shots
    };
    assert!(shots(&[]) > 0 && shots(&["night"]) == 0);
    assert_eq!(sight_range(&game(&RANGE, "duel", &["night"]).content().diver), sight_range(&CONTENT.diver) / 2.0);
}

#[test]
fn a_frenzy_bites_a_diver_in_the_open_and_spares_one_in_a_school() {
    let bites = |mutators: &[&str], hides: bool| {
        let mut arena = Arena::new(game(&LAGOON, "salvage", mutators), 1, 0).after_countdown();
        let sharks = Vec::from_iter(arena.snapshot.entities.iter().filter(|it| it.neutral).map(|it| it.id));
        while arena.snapshot.tick < 30 * 60 {
            let school = arena.snapshot.cover.schools[0].centre();
            match arena.is_alive(ANN) && hides {
                true => arena.place(ANN, school.x, school.z),
                false => arena.tick(&[]),
            }
        }
        let diver = arena.snapshot.diver(ANN).unwrap().id;
        arena.count_events(
            |it| matches!(it, Event::Hit { attacker, victim, .. } if sharks.contains(attacker) && *victim == diver),
        )
    };
    let counts = [bites(&[], false), bites(&["frenzy"], true), bites(&["frenzy"], false)];
    assert!(matches!(counts, [0, 0, 1..=99]), "{counts:?}");
}

#[test]
fn a_sardine_run_adds_thicker_schools_on_every_level_and_in_every_mode() {
    for (level, mode) in LEVELS.iter().flat_map(|level| built_in_modes().map(|mode| (level, mode))) {
        let [plain, run] =
            [&[][..], &["sardine_run"]].map(|it| Arena::new(game(level, mode, it), 0, 0).snapshot.cover.schools);
        let density = |schools: &[_]| schools.iter().map(|it: &SchoolShape| it.density).fold(0.0, f32::max);
        assert!(run.len() >= plain.len() + 5 && density(&run) > density(&plain), "{mode} on {}", level.name);
    }
}

#[test]
fn a_lure_comes_back_in_four_seconds_even_where_the_mode_takes_longer() {
    for mode in ["deathmatch", "haul"] {
        let mut arena = Arena::new(game(&REEF, mode, &["endless_lures"]), 2, 0).after_countdown();
        let full = arena.diver(ANN).state.lures;
        arena.hold(ANN, holding(Buttons::LURE, going(Vec3::ZERO, Vec3::X)), 0.1);
        assert_eq!(arena.diver(ANN).state.lures, full - 1);
        let seconds = arena.wait_until(5.0, |arena| arena.diver(ANN).state.lures == full);
        assert!(seconds.is_some_and(|seconds| seconds > 3.5), "{mode}: {seconds:?}");
        arena.wait(4.5);
        assert_eq!(arena.diver(ANN).state.lures, full);
    }
}

#[test]
fn prediction_agrees_with_the_server_on_higher_jumps_and_more_boosts() {
    let play = |mutators: &[&str]| {
        let (mut loopback, mut highest, mut boosts) =
            (Loopback::perfect(game(&RANGE, "deathmatch", mutators)), 0.0_f32, 0);
        loopback.server.game_mut().join("Ben");
        loopback.play(3.5, 60.0, |_, _| Command::default());
        let floor = loopback.client.own_diver().unwrap().body.position.y;
        for frame in 0..150 {
            let buttons = Buttons::JUMP | Buttons::BOOST.when(frame % 20 == 0);
            loopback.play(1.0 / 59.0, 60.0, |_, own| holding(buttons, going(-own.body.position.with_y(0.0), Vec3::X)));
            highest = highest.max(loopback.client.own_diver().unwrap().body.position.y - floor);
            boosts += loopback.client.step_events().iter().filter(|step| step.boosted).count();
        }
        assert_eq!(loopback.client.corrections(), 0);
        (highest, boosts)
    };
    let (plain, mutated) = (play(&[]), play(&["low_gravity", "slipstream"]));
    assert!(mutated.0 > 2.7 * plain.0 && mutated.1 >= plain.1 + 2, "{plain:?} and {mutated:?}");
}

#[test]
fn bots_play_every_mode_with_every_mutator_that_it_offers() {
    for (mode, level) in built_in_modes().into_iter().zip(LEVELS.iter().cycle()) {
        let setup = every_mutator_for(mode);
        assert!(setup.mutators.len() >= 6, "{mode}");
        let game = setup.create_game(&CONTENT, level.clone(), 2).unwrap();
        let bots = *game.match_state().properties().players.end().min(&6);
        let mut arena = Arena::new(game, 0, bots);
        let has_scored = |arena: &Arena| arena.game.players().iter().any(|player| player.state.kills > 0);
        // With night and thick schools, a hunt's first round may pass without a catch.
        assert!(
            arena.wait_until(if mode == "hunt" { 400.0 } else { 150.0 }, has_scored).is_some(),
            "{mode} on {}",
            level.name
        );
    }
}

#[test]
#[ignore = "takes minutes"]
fn bots_make_headway_with_each_mutator_in_each_mode_on_every_level() {
    for (mode, level) in built_in_modes().into_iter().flat_map(|mode| LEVELS.iter().map(move |level| (mode, level))) {
        for name in every_mutator_for(mode).mutators {
            let game = game(level, mode, &[&name]);
            let bots = game.match_state().properties().usual_players.max(2);
            let mut arena = Arena::new(game, 0, bots);
            let is_far = |arena: &Arena| {
                let state = arena.match_state();
                state.phase == MatchPhase::Over
                    || state.mode.wave() > Some(2)
                    || state.mode.round() > Some(1)
                    || state.team_scores.is_some_and(|scores| scores != [0, 0])
                    || (state.mode.wave().is_none()
                        && state.team_scores.is_none()
                        && arena.game.players().iter().any(|it| it.state.score > 2))
            };
            let seconds = arena.wait_until(400.0, is_far);
            println!("{mode} on {} with {name}: {seconds:?}", level.name);
            assert!(seconds.is_some());
        }
    }
}

#[test]
fn a_set_up_with_an_unknown_or_unsuited_mutator_is_refused_by_name() {
    let refusal = |mode, name| setup(mode, &[name]).resolve_mode(&CONTENT).unwrap_err().to_string();
    assert!(refusal("duel", "nigth").contains("no such mutator; the choices are: endless_lures, frenzy,"));
    assert!(refusal("survival", "low_gravity")
        .contains("low_gravity.ron: this mutator is not offered in the mode survival"));
    assert!(refusal("hunt", "one_shot").contains("not offered"));
}

#[test]
fn one_shot_is_not_offered_to_a_diver_without_a_harpoon() {
    let unarmed = edited_assets("blueprints/diver.ron", "\"harpoon\", ", "");
    assert!(setup("duel", &["one_shot"]).resolve_mode(&Content::load(&unarmed).unwrap()).is_err());
}

#[test]
fn switching_mutators_on_twice_does_not_add_them_up() {
    let night = ["night".to_owned()];
    let again = CONTENT.mutated(&night).mutated(&["night".to_owned(), "frenzy".to_owned()]);
    assert_eq!([again.diver.sight, again.mutated(&[]).diver.sight], [0.5, 1.0]);
}

#[test]
fn a_faulty_mutator_is_refused_with_its_line_and_cause() {
    for (field, cause) in [
        ("sigth: 0.5", "did you mean `sight`?"),
        ("sight: 2", "`sight` is 2, but must be from 0.25 to 1"),
        ("modes: [\"dual\"]", "there is no kind of mode called \"dual\"; did you mean `duel`?"),
        ("modes: \"duel\"", "expected a list"),
        ("lethal: [\"harpon\"]", "there is no weapon called \"harpon\""),
        ("animals: [(blueprint: \"skitter\", count: 1)]", "Swimmer"),
        ("animals: [(blueprint: \"shark\", count: 5), (blueprint: \"shark\", count: 5)]", "8 animals at most"),
        ("schools: (width: 9)", "`width` is 9"),
        ("times: (diver: (jump_speed: 2))", "cannot change `jump_speed`"),
    ] {
        let mut assets = assets();
        assets.insert("mutators/mine.ron", format!("(\n    {field},\n)"));
        let error = Content::load(&assets).err().expect(field).to_string();
        assert!(error.starts_with("mutators/mine.ron:2: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn night_darkens_the_water_of_every_level_and_a_faulty_water_is_refused() {
    let (art, night) = (Art::load(&assets(), &CONTENT).unwrap(), CONTENT.mutated(&["night".to_owned()]));
    for level in CONTENT.level_names() {
        let (day, night) = (art.water(level, &CONTENT), art.water(level, &night));
        assert!(night.sun_strength < day.sun_strength && night.visibility < day.visibility && night.sand == day.sand);
    }
    for (field, cause) in [("sun_lean: (0, 0)", "shadows are baked"), ("visibility: 1", "from 20"), ("lmap: 1", "lmap")]
    {
        let mut assets = assets();
        assets.insert("mutators/mine.ron", format!("(\n    water: ({field}),\n)"));
        let error = Art::load(&assets, &Content::load(&assets).unwrap()).err().expect(field).to_string();
        assert!(error.starts_with("mutators/mine.ron:2: ") && error.contains(cause), "{error}");
    }
}
