//! A hunt by touch alone, and its words on the smallest screen.

use glam::{Vec2, Vec3};
use shoalfire::app::store::PlayerIdentity;
use shoalfire::app::touch::TouchButton;
use shoalfire::game::components::{PlayerId, Pulse, Role, Team};
use shoalfire::game::messages::{Event, Snapshot};
use shoalfire::game::state::{HuntState, MatchPhase, ModeState, Winner};
use shoalfire::view::paint::Painter;

use crate::hud::{assert_cases_fit, combatant, set_mode, set_teams};
use crate::scene::{test_ui, StagedMatch, BODY, ME, OTHER};
use crate::test_phone::{run_for, run_until, TestPhone};

fn stage(scene: &mut StagedMatch, phase: MatchPhase, team: Team) {
    let last_hider = (phase == MatchPhase::RoundOver).then_some(OTHER);
    set_mode(scene, ModeState::Hunt(HuntState { round: 2, rounds: 4, last_hider, ..HuntState::default() }), phase);
    set_teams(scene, team);
    scene.diver().state.role = if team == Team::HIDERS { Role::Hider } else { Role::Hunter };
}

fn catch(scene: &mut StagedMatch, victim: PlayerId, killer: PlayerId) {
    stage(scene, MatchPhase::Playing, Team::HUNTERS);
    let [victim, killer] = [victim, killer].map(|player| combatant("diver", Some(player)));
    scene.events.push(Event::Died { victim, killer, weapon: Some(2), points: 0, ambush: false });
}

fn end_round(scene: &mut StagedMatch, winner: Team) {
    stage(scene, MatchPhase::RoundOver, Team::HUNTERS);
    scene.events.push(Event::RoundEnded { winner: Some(Winner::Team(winner)) });
}

#[test]
fn no_word_of_a_hunt_is_cut_or_covered_in_any_language() {
    assert_cases_fit(&[
        ("Hide!", |scene| stage(scene, MatchPhase::Countdown, Team::HIDERS)),
        ("You hunt in", |scene| {
            stage(scene, MatchPhase::Countdown, Team::HUNTERS);
            scene.diver = None;
        }),
        ("You are the last", |scene| {
            stage(scene, MatchPhase::Playing, Team::HIDERS);
            scene.events.push(Event::Started);
        }),
        ("One hider left", |scene| stage(scene, MatchPhase::Playing, Team::HUNTERS)),
        ("Pearl +", |scene| {
            stage(scene, MatchPhase::Playing, Team::HIDERS);
            scene.add("diver", Vec3::ZERO).marked = true;
            scene.events.push(Event::PickedUp { diver: BODY, pickup: combatant("hunt_pearl", None).blueprint });
        }),
        ("You caught", |scene| catch(scene, OTHER, ME)),
        ("found you", |scene| {
            catch(scene, ME, OTHER);
            (scene.diver, scene.snapshot.players[0].1.respawn_tick) = (None, Some(240));
        }),
        ("hold out", |scene| end_round(scene, Team::HIDERS)),
        ("All are caught", |scene| end_round(scene, Team::HUNTERS)),
        ("CATCHES", |scene| {
            stage(scene, MatchPhase::Playing, Team::HUNTERS);
            (scene.shows_scores, scene.diver().state.lures, scene.diver().state.restock_tick) = (true, 0, 700);
        }),
    ]);
}

#[test]
fn the_end_of_a_round_shows_the_last_hider() {
    let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
    end_round(&mut scene, Team::HIDERS);
    scene.add("diver", Vec3::ZERO).player = Some(ME);
    let hider = scene.add("diver", Vec3::new(9.0, 0.0, 3.0));
    hider.player = Some(OTHER);
    let chest = hider.position + Vec3::Y;
    let camera = [1.0; 2].map(|seconds| scene.frame(seconds, &mut ui))[1];
    assert!(camera.eye.distance(chest) < 5.0 && camera.project(chest).unwrap().length() < 0.4);
}

#[test]
fn a_whole_hunt_is_played_by_touch_as_hider_and_as_hunter() {
    let edits = [("rounds", "3"), ("seconds", "3"), ("hide_seconds", "3"), ("rest_seconds", "1")];
    let mut phone = TestPhone::loading_mode("hunt", &edits);
    run_until(&mut [&mut phone], "the loaded match", |phone| phone.has_control("loading-dive"));
    run_for(&mut [&mut phone], 4.0);
    assert!(phone.shows("Hiders:") && phone.shows("Hunters:"), "the rules stay to be read");
    phone.assert_text_fits();
    assert_eq!(phone.shell.ui().controls().next().unwrap().0, "loading-dive", "Enter must not cancel");
    phone.tap("loading-dive");

    run_until(&mut [&mut phone], "the hider's hint", |phone| phone.shows("pink button"));
    assert!(!phone.shows("Needler") && !phone.shows("Scatter"));
    let own_diver = |phone: &mut TestPhone| phone.on_server(|game| game.own_diver(PlayerId(0)).unwrap().state);
    let before = own_diver(&mut phone);
    [TouchButton::Fire, TouchButton::Lure, TouchButton::Boost].into_iter().for_each(|button| phone.tap_button(button));
    let after = own_diver(&mut phone);
    assert_eq!((after.role, after.shots_fired, after.lures + 1), (Role::Hider, 0, before.lures));
    assert!(after.boost_charge < 1.0);

    run_until(&mut [&mut phone], "a turn to hunt", |phone| phone.shows("The others are hiding"));
    run_for(&mut [&mut phone], 0.2);
    let start = phone.shell.view().unwrap().0.eye;
    run_for(&mut [&mut phone], 1.0);
    assert!(start.y > 5.0 && phone.shell.view().unwrap().0.eye.distance(start) > 1.0, "the camera flies meanwhile");
    let tint_of_damage = phone.shell.ui().painter.opacity_since(Painter::default().mark(), Vec2::new(2.0, 200.5));
    assert_eq!(tint_of_damage, 0.0);
    run_until(&mut [&mut phone], "the release", |phone| phone.shows("Scatter"));
    phone.tap_button(TouchButton::Lure);
    let has_pulse = phone.on_server(|game| {
        let mut snapshot = Snapshot::default();
        game.capture(&mut snapshot);
        snapshot.entities.iter().any(|entity| game.content().component_of::<Pulse>(entity.blueprint).is_some())
    });
    run_for(&mut [&mut phone], 0.3);
    phone.tap_button(TouchButton::Fire);
    assert!(has_pulse && own_diver(&mut phone).shots_fired == 1);

    phone.wait_for("results");
    run_for(&mut [&mut phone], 1.0);
    phone.assert_text_fits();
    assert_eq!(phone.shell.store().records(&PlayerIdentity::Guest).recent[0].mode, "hunt");
    phone.tap("results-again");
    assert!(
        (0..30).any(|_| {
            run_for(&mut [&mut phone], 0.05);
            phone.screen() == "match"
        }),
        "the rules are not held up twice running"
    );
}
