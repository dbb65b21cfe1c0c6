//! One run of survival differs from the next, and is the same for everyone who plays its seed.

use std::collections::{BTreeMap, BTreeSet};

use shoalfire::game::components::{Health, School, Twist};
use shoalfire::game::content::modes::ModeConfig;
use shoalfire::game::content::Content;
use shoalfire::game::messages::Event;
use shoalfire::game::modes::{Checkpoint, RunSchedule};
use shoalfire::game::state::{MatchPhase, WaveEvent};
use shoalfire::game::TICK_SECONDS;

use crate::arena::{Arena, ANN};
use crate::scenario::{edited_assets, new_game, CONTENT, LAGOON};

fn schedule(seed: u32) -> RunSchedule<'static> {
    let Ok(ModeConfig::Survival(config)) = CONTENT.mode("survival") else { panic!("survival is survival") };
    RunSchedule { config, content: &CONTENT, seed }
}

fn name_of(machine: Option<u16>) -> &'static str {
    machine.map_or("", |id| &CONTENT.blueprints.get(id).unwrap().name)
}

#[test]
fn every_run_brings_its_machines_one_at_a_time_and_its_two_bosses_take_turns() {
    for run in (0..200).map(schedule) {
        let mut featured = Vec::from_iter((1..=20).map(|wave| name_of(run.featured_machine(wave))));
        featured[2..4].sort_unstable();
        let first_ten = ["skitter", "lancer", "bulwark", "drifter", "dredger", "trawler", "", "", "", "angler"];
        assert_eq!(featured, [&first_ten[..], &["", "", "", "", "dredger", "", "", "", "", "angler"]].concat());
    }
}

#[test]
fn runs_differ_in_order_mix_elites_and_events_but_a_wave_keeps_its_strength() {
    let bounty = |(name, count): (&str, f32)| CONTENT.component::<Health>(name).unwrap().bounty as f32 * count;
    let (mut orders, mut mixes, mut elites, mut events) =
        <(BTreeSet<_>, BTreeSet<_>, BTreeSet<_>, BTreeSet<_>)>::default();
    for run in (0..200).map(schedule) {
        for wave in 1..=10 {
            let listed =
                run.config.waves[usize::from(wave) - 1].iter().map(|(name, count)| (&**name, f32::from(*count)));
            let (found, wanted): (f32, f32) =
                (run.machines(wave).into_iter().map(bounty).sum(), listed.map(bounty).sum());
            assert!((found / wanted - 1.0).abs() < 0.001, "wave {wave}: {found} against {wanted}");
        }
        let kinds = |wave| Vec::from_iter(run.machines(wave).into_iter().map(|(name, _)| name));
        assert_eq!(BTreeSet::from_iter((6..=9).map(kinds)).len(), 4, "each of waves 6 to 9 comes once");
        orders.insert(Vec::from_iter((1..=10).map(kinds)));
        mixes.insert(Vec::from_iter(run.machines(9).into_iter().map(|(_, count)| count.round() as u16)));
        elites.extend(run.elites(9, 1.0).iter().map(|elite| (elite.blueprint, elite.twist as u8)));
        let happenings = Vec::from_iter((1..=10).filter_map(|wave| Some((wave, format!("{:?}", run.event(wave)?)))));
        assert!(matches!(&happenings[..], [(2..=4, first), (6..=9, second)] if first != second), "{happenings:?}");
        events.insert(happenings);
    }
    let found = [orders.len(), mixes.len(), elites.len(), events.len()];
    assert!(found.iter().zip([40, 15, 20, 30]).all(|(&found, least)| found >= least), "{found:?}");
}

/// The rest after wave `cleared`, for a person who does nothing.
fn wave_after(cleared: u16, seed: u64) -> Arena {
    let mut game = new_game(&LAGOON, "survival", seed);
    game.join("Ann").unwrap();
    game.resume(ANN, &Checkpoint { cleared, health: 100, ..Checkpoint::default() });
    Arena::new(game, 0, 0)
}

/// Lets time pass with the diver kept alive.
fn survive_for(arena: &mut Arena, seconds: f32, mut each_tick: impl FnMut(&Arena)) {
    for _ in 0..(seconds / TICK_SECONDS) as u32 {
        arena.game.top_up_machines(0);
        arena.tick(&[]);
        each_tick(arena);
    }
}

#[test]
fn two_people_who_play_one_seed_differently_get_the_same_cards_and_the_same_machines() {
    let run = |seed, shots: u32| {
        let mut arena = wave_after(5, seed);
        (0..shots).for_each(|_| arena.shoot(ANN, arena.snapshot.cover.schools[0].centre()));
        arena.wait(0.1);
        let cards = arena.diver(ANN).state.offer;
        arena.wait_for(MatchPhase::Playing);
        arena.place(ANN, shots as f32 * 3.0, 10.0);
        let mut machines = BTreeMap::<u32, (u16, Option<Twist>)>::new();
        survive_for(&mut arena, 8.0, |arena| {
            let enemies = arena.snapshot.entities.iter().filter(|it| arena.snapshot.is_enemy(it, None) && !it.neutral);
            machines.extend(enemies.map(|it| (it.id, (it.blueprint, it.elite))));
        });
        (cards, Vec::from_iter(machines.into_values()))
    };
    let first = run(3, 0);
    assert!(!first.0.is_empty() && first.1.len() >= 8);
    assert_eq!(first, run(3, 4));
    assert_ne!(first, run(4, 0));
}

/// A wave whose event has just begun.
fn wave_with(event: WaveEvent) -> Arena {
    let has_it = |arena: &Arena| {
        let planned = schedule(arena.match_state().mode.survival().unwrap().seed).event(2);
        planned.is_some_and(|planned| format!("{planned:?}").starts_with(&format!("{event:?}")))
    };
    let mut arena = (0..100).map(|seed| wave_after(1, seed)).find(has_it).unwrap().after_countdown();
    survive_for(&mut arena, 6.1, |_| ());
    assert_eq!(arena.count_events(|it| *it == Event::WaveEventBegan(event)), 1);
    arena
}

#[test]
fn however_many_divers_there_are_the_decoys_leave_the_angler_a_school_on_every_level() {
    let wisps = |wave| schedule(1).machines(wave).into_iter().find(|(name, _)| *name == "wisp").unwrap().1;
    assert!(schedule(1).has_fixed_count("wisp") && wisps(10) == wisps(20));
    for name in ["reef", "trench", "wreck"] {
        let schools =
            CONTENT.level(name).unwrap().0.schools.iter().filter_map(|def| CONTENT.component::<School>(&def.blueprint));
        assert!(schools.filter(|it| it.hugs_floor() && it.rush_speed.is_some()).count() as f32 > wisps(10), "{name}");
    }
}

#[test]
fn a_fish_run_swells_the_schools_smoothly_for_its_wave() {
    let mut arena = wave_with(WaveEvent::FishRun);
    let mut radii = Vec::new();
    survive_for(&mut arena, 6.0, |arena| radii.push(arena.snapshot.cover.schools[0].radius));
    assert!(radii[radii.len() - 1] > radii[0] * 1.5 && radii.windows(2).all(|pair| pair[1] - pair[0] < 0.05));
}

#[test]
fn depth_charges_are_marked_before_they_land_and_wreck_machines_too() {
    let mut arena = wave_with(WaveEvent::DepthCharges);
    survive_for(&mut arena, 25.0, |_| ());
    let charge = CONTENT.blueprints.named("barrage_charge").unwrap().id;
    let is_warning =
        |it: &Event| matches!(it, Event::AttackTelegraphed { by: Event::UNKNOWN_BODY, seconds: 2.0.., .. });
    let is_wreck = |it: &Event| matches!(it, Event::Died { victim, killer, .. } if killer.blueprint == charge && victim.player.is_none());
    assert!(
        arena.count_events(is_warning) >= arena.count_events(|it| matches!(it, Event::Blasted { radius: 3.2, .. }))
    );
    assert!(arena.count_events(is_wreck) > 0);
}

#[test]
fn jetsam_sinks_once_and_is_gone_if_nobody_takes_it() {
    let mut arena = wave_with(WaveEvent::Jetsam);
    let crates = |arena: &Arena| arena.snapshot.entities.iter().filter(|it| it.as_crate(&CONTENT).is_some()).count();
    survive_for(&mut arena, 30.0, |arena| assert_eq!(crates(arena), 4));
    survive_for(&mut arena, 11.0, |_| ());
    assert_eq!(crates(&arena), 0);
}

#[test]
fn a_wave_number_or_a_blueprint_that_does_not_fit_is_refused_by_name() {
    for (from, to, cause) in [
        ("(6, 9)],\n    mix", "(6, 11)],\n    mix", "`shuffles` may only name waves from 1 to 10"),
        ("[(3, 4), (6, 9)]", "[(3, 6), (6, 9)]", "must not overlap"),
        ("[(2, 4),", "[(4, 2),", "`event_spans` may only name waves"),
        ("[5, 10]", "[0]", "`endless_bosses` may only name waves"),
        ("[Swift, Volatile, Shielded, Mending]", "[]", "at least 1 twist"),
        ("\"volatile_core\"", "\"skitter\"", "needs a `Charge`"),
        ("\"barrage_charge\"", "\"lure\"", "needs a `Charge`"),
        ("\"jetsam_crate\"", "\"skitter\"", "needs a `Crate`"),
    ] {
        let error = Content::load(&edited_assets("modes/survival.ron", from, to)).err().expect(to).to_string();
        assert!(error.starts_with("modes/survival.ron:") && error.contains(cause), "{error}");
    }
}
