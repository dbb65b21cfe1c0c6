//! A haul by touch alone, and its words on the smallest screen.

use glam::Vec3;
use shoalfire::app::store::{MatchOutcome, PlayerIdentity};
use shoalfire::app::touch::TouchButton;
use shoalfire::game::components::{Bell, Body, PlayerId, Role, Strongbox, Team};
use shoalfire::game::messages::{EntityState, Event, Snapshot, StrongboxAction};
use shoalfire::game::state::{HaulState, MatchPhase, ModeState};
use shoalfire::game::Game;
use shoalfire::view::paint::Painter;

use crate::hud::{assert_cases_fit, set_mode, set_teams};
use crate::scene::{test_ui, StagedMatch, ME, OTHER};
use crate::test_phone::{run_for, run_until, TestPhone};

fn stage(scene: &mut StagedMatch, action: StrongboxAction, player: Option<PlayerId>) {
    let carrier = player.filter(|_| action == StrongboxAction::Taken);
    let next_box_tick = (action == StrongboxAction::Delivered).then_some(480);
    set_mode(scene, ModeState::Haul(HaulState { carrier, next_box_tick }), MatchPhase::Playing);
    set_teams(scene, Team::First);
    scene.events.push(Event::Strongbox { action, player });
}

fn score(scene: &mut StagedMatch, player: PlayerId, scores: [u32; 2]) {
    stage(scene, StrongboxAction::Delivered, Some(player));
    (scene.snapshot.match_state.score_limit, scene.snapshot.match_state.team_scores) = (Some(3), Some(scores));
}

#[test]
fn no_word_of_a_haul_is_cut_or_covered_in_any_language() {
    assert_cases_fit(&[
        ("Carry the strongbox", |scene| {
            stage(scene, StrongboxAction::Arrived, None);
            scene.snapshot.match_state.phase = MatchPhase::Countdown;
        }),
        ("is sinking", |scene| stage(scene, StrongboxAction::Arrived, None)),
        ("to the middle", |scene| stage(scene, StrongboxAction::Returned, None)),
        ("is down", |scene| stage(scene, StrongboxAction::Dropped, Some(OTHER))),
        ("MARKED", |scene| {
            stage(scene, StrongboxAction::Taken, Some(ME));
            scene.diver().state.role = Role::Carrier;
            let own = scene.add("diver", Vec3::ZERO);
            (own.role, own.marked) = (Role::Carrier, true);
        }),
        ("Shoot a hole", |scene| stage(scene, StrongboxAction::Taken, Some(OTHER))),
        ("Guard your carrier", |scene| {
            stage(scene, StrongboxAction::Taken, Some(OTHER));
            scene.snapshot.players[1].1.team = Some(Team::First);
        }),
        ("and you win", |scene| score(scene, ME, [2, 0])),
        ("and they win", |scene| score(scene, OTHER, [1, 2])),
        ("The next box wins", |scene| score(scene, OTHER, [2, 2])),
    ]);
}

#[test]
fn the_other_teams_carrier_is_pinned_only_while_the_rules_mark_them() {
    let [marked, hidden] = [true, false].map(|is_marked| {
        let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
        stage(&mut scene, StrongboxAction::Taken, Some(OTHER));
        scene.add("diver", Vec3::ZERO).player = Some(ME);
        let carrier = scene.add("diver", Vec3::X * 14.0);
        (carrier.player, carrier.role, carrier.marked) = (Some(OTHER), Role::Carrier, is_marked);
        scene.frame(0.0, &mut ui);
        let to_the_right = (30..130).map(|across| ui.painter.screen().center() + glam::Vec2::new(across as f32, 0.3));
        to_the_right.filter(|&at| ui.painter.opacity_since(Painter::default().mark(), at) > 0.5).count()
    });
    assert!(marked > 20 && hidden == 0, "{marked} {hidden}");
}

fn find(game: &Game, is_wanted: impl Fn(&EntityState) -> bool) -> Option<EntityState> {
    let mut snapshot = Snapshot::default();
    game.capture(&mut snapshot);
    snapshot.entities.into_iter().find(is_wanted)
}

fn loose_box(game: &mut Game) -> Option<EntityState> {
    find(game, |entity| game.content().component_of::<Strongbox>(entity.blueprint).is_some())
}

/// Waits until the diver may take the box again, and puts them on it.
fn take_box(phone: &mut TestPhone) {
    let is_taken = (0..40).any(|_| {
        phone.on_server(|game| loose_box(game).and_then(|it| game.place_diver(ME, Body::at(it.position, 0.0))));
        run_for(&mut [phone], 0.25);
        phone.shows("WE HAVE IT")
    });
    assert!(is_taken);
    run_for(&mut [phone], 1.0);
}

#[test]
fn a_haul_is_won_by_touch_with_a_pass_and_a_drop_on_the_way() {
    let mut phone = TestPhone::loading_mode("haul", &[("score", "1"), ("countdown_seconds", "1")]);
    run_until(&mut [&mut phone], "the loaded match", |phone| phone.has_control("loading-dive"));
    phone.assert_text_fits();
    phone.wait_for("match");
    // The rival sits out, so that the box stays where it falls.
    phone.on_server(|game| game.set_away(PlayerId(1), true));
    take_box(&mut phone);
    run_until(&mut [&mut phone], "the carrier's hint", |phone| phone.shows("passes the box"));
    assert!(!phone.shows("Needler"));
    let throw = |phone: &mut TestPhone, button| {
        phone.tap_button(button);
        run_for(&mut [phone], 1.0);
        let shown = Vec::from_iter(phone.shell.ui().painter.painted_lines().map(|line| line.text));
        assert!(phone.shows("Needler") && phone.shows("BOX IS FREE"), "after {button:?}: {shown:?}");
        phone.on_server(|game| {
            let diver = game.own_diver(ME).unwrap();
            assert_eq!((diver.state.shots_fired, diver.state.weapon), (0, 0));
            (loose_box(game).unwrap().position - diver.body.position).with_y(0.0).length()
        })
    };
    assert!(throw(&mut phone, TouchButton::Fire) > 3.0);
    take_box(&mut phone);
    assert!(throw(&mut phone, TouchButton::Weapon) < 1.0);
    take_box(&mut phone);

    phone.on_server(|game| {
        let team = game.players().get(ME).unwrap().state.team;
        let bell = find(game, |it| it.team == team && game.content().component_of::<Bell>(it.blueprint).is_some());
        game.place_diver(ME, Body::at(bell.unwrap().position, 0.0))
    });
    phone.wait_for("results");
    assert!(phone.shows("Your team wins"));
    let record = &phone.shell.store().records(&PlayerIdentity::Guest).recent[0];
    assert_eq!((record.mode.as_str(), record.outcome), ("haul", MatchOutcome::Won));
}
