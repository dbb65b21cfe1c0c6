//! Divers and enemies are solid to each other, while prediction stays exact and no diver can be trapped.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::{direction, horizontal, yaw_of, Ray};
use shoalfire::game::components::{Body, Buttons};
use shoalfire::game::content::Content;
use shoalfire::game::messages::{BlockedDirections, Command};
use shoalfire::game::rules::DiverStats;
use shoalfire::game::ticks;
use shoalfire::net::link::Delivery;

use crate::loopback::{Loopback, Tamper};
use crate::scenario::{edited_assets, going, holding, new_game, Scenario, CONTENT, RANGE};
use shoalfire::game::setup::MatchSetup;

/// The distance at which a diver and a sentry touch: the sum of their radii.
const TOUCHING: f32 = 0.42 + 0.6;

/// Repeats one command with its blocked directions filled in, as an honest client would send it.
fn play_as_client(range: &mut Scenario, seconds: f32, command: Command) {
    range.play(seconds, |range| {
        let (own, content) = (range.diver(), range.game.content());
        command.with_enemy_collisions(
            &range.snapshot,
            &own,
            &DiverStats::new(content, own.state.upgrades),
            content,
            &RANGE,
        )
    });
}

fn forward() -> Command {
    going(Vec3::NEG_Z, Vec3::NEG_Z)
}

#[test]
fn a_diver_stops_at_an_enemy_and_slides_round_one_that_is_off_their_line() {
    for (aside, passes) in [(0.0, false), (0.4, true)] {
        let mut range = Scenario::on(&RANGE);
        let sentry = range.add_machine("sentry", Vec3::new(aside, 0.0, -4.0), Vec3::ZERO);
        for _ in 0..ticks(1.5) {
            play_as_client(&mut range, 1.0 / 60.0, forward());
            assert!(horizontal(range.feet() - range.entity(sentry).position).length() > TOUCHING - 0.03);
        }
        assert_eq!(range.feet().z < -4.0, passes, "{}", range.feet());
    }
}

#[test]
fn a_command_that_ignores_an_enemy_does_not_get_through_it() {
    for blocked in [[0, 0], [128, 128]].map(BlockedDirections) {
        let mut range = Scenario::on(&RANGE);
        range.add_machine("sentry", Vec3::NEG_Z * 4.0, Vec3::ZERO);
        range.play(1.5, |_| Command { blocked, ..forward() });
        assert!(range.feet().z > -4.0 + TOUCHING * 0.7, "{}", range.feet());
    }
}

#[test]
fn a_surrounded_diver_can_boost_out_and_one_who_is_landed_on_can_walk_out() {
    let mut range = Scenario::on(&RANGE);
    for place in (0..6_u8).map(|sixth| direction((f32::from(sixth) + 0.3) * TAU / 6.0, 0.0) * 1.3) {
        range.add_machine("sentry", place, Vec3::ZERO);
    }
    play_as_client(&mut range, 2.0, forward());
    assert!(range.feet().length() < 1.0);
    play_as_client(&mut range, 1.0, holding(Buttons::BOOST, forward()));
    assert!(range.feet().length() > 4.0);

    let mut range = Scenario::on(&RANGE);
    range.add_machine("sentry", Vec3::NEG_Z * 0.2, Vec3::Z);
    play_as_client(&mut range, 1.0, forward());
    assert!(range.feet().z < -3.0);
}

#[test]
fn a_bulwark_stops_a_boost_unless_it_has_the_diver_against_rock() {
    let assets = edited_assets("blueprints/bulwark.ron", "tree: \"bulwark\"", "tree: \"still\"");
    let content = Arc::new(Content::load(&assets).unwrap());
    let wall = RANGE.solids.raycast(&Ray { origin: Vec3::Y, direction: Vec3::X }, 30.0).unwrap();
    for (x, passes) in [(5.0, false), (wall - 0.7, true)] {
        let mut range = Scenario::new(MatchSetup::for_mode("quiet").create_game(&content, RANGE.clone(), 1).unwrap());
        range.move_diver(Vec3::X * x);
        range.add_machine("bulwark", Vec3::X * (x - 1.65), Vec3::X * x);
        play_as_client(&mut range, 0.4, holding(Buttons::BOOST, going(Vec3::NEG_X, Vec3::NEG_X)));
        assert_eq!(range.feet().x < x - 1.65, passes, "{}", range.feet());
    }
}

#[test]
fn machines_that_crowd_a_diver_never_walk_into_them() {
    let mut range = Scenario::on(&RANGE);
    let runners = Vec::from_iter(
        (0..20_u8).map(|index| range.add_machine("courier", direction(index.into(), 0.0) * 9.0, Vec3::ZERO)),
    );
    range.game.alert_machines(range.feet());
    let mut nearest = f32::MAX;
    for _ in 0..ticks(8.0) {
        range.tick(range.idle());
        let on_ground = runners.iter().map(|&id| range.entity(id).position).filter(|feet| feet.y < 0.05);
        nearest = on_ground.map(|feet| horizontal(feet - range.feet()).length()).fold(nearest, f32::min);
    }
    assert!((TOUCHING - 1e-4..TOUCHING + 0.3).contains(&nearest), "{nearest}");
}

#[test]
fn prediction_stays_exact_while_a_diver_barges_through_a_moving_crowd() {
    let mut game = new_game(&RANGE, "quiet", 1);
    for index in 0..40_u8 {
        let place = direction(index.into(), 0.0) * (2.0 + f32::from(index) * 0.12);
        game.add_machine(if index % 2 == 0 { "sentry" } else { "runner" }, Body::at(place, 0.0));
    }
    // Every third unreliable message is lost, so the two ends do not even have the same snapshots.
    let lossy = || -> Tamper {
        let mut count = 0;
        Box::new(move |delivery, message| {
            count += 1;
            Vec::from_iter((count % 3 != 0 || delivery == Delivery::Reliable).then_some(message))
        })
    };
    let (mut loopback, mut touches) = (Loopback::new(game, lossy(), lossy()), 0);
    loopback.play(30.0, 45.0, |shown, own| {
        let enemies = shown.entities.iter().filter(|entity| shown.is_enemy(entity, Some(own.id)));
        let target = enemies.cycle().nth(shown.tick as usize / 60).map_or(Vec3::ZERO, |entity| entity.position);
        let command = Command {
            buttons: Buttons::BOOST.when(shown.tick % 200 < 5),
            ..Command::new(Vec2::Y, yaw_of(target - own.body.position), 0.0)
        };
        touches += u32::from(
            command
                .with_view_tick(shown.tick.into())
                .with_enemy_collisions(shown, own, &CONTENT.diver, &CONTENT, &RANGE)
                .blocked
                != BlockedDirections::default(),
        );
        command
    });
    assert!(touches > 200, "only {touches} commands met an enemy");
    assert_eq!(loopback.client.corrections(), 0);
}
