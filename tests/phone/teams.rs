//! Teams and name tags, as a player meets them: on the HUD, in the menu and in the lobby.

use glam::Vec3;
use shoalfire::game::components::{HitZone, Mood, Team};
use shoalfire::game::messages::Event;
use shoalfire::game::state::ModeState;
use shoalfire::view::paint::Painter;

use crate::scene::{test_ui, StagedMatch, BODY, ME, OTHER};
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, TestPhone};

/// A deathmatch with the other diver `metres` ahead, and high enough to be clear of any rock.
fn facing(metres: f32) -> StagedMatch {
    let mut scene = StagedMatch::new(false);
    scene.snapshot.match_state.mode = ModeState::Deathmatch;
    scene.diver().body.position.y += 12.0;
    scene.add("diver", Vec3::ZERO).player = Some(ME);
    scene.add("diver", Vec3::NEG_Z * metres).player = Some(OTHER);
    scene
}

/// How opaque the HUD is over the head of the last entity, after `seconds`.
fn tag_opacity(scene: &mut StagedMatch, height: f32, seconds: f32) -> f32 {
    let mut ui = test_ui();
    let camera = scene.frame(seconds, &mut ui);
    let head = scene.snapshot.entities.last().unwrap().position + Vec3::Y * height;
    let place = camera.project_to_screen(ui.painter.screen(), head).unwrap();
    // Beside the crosshair's own ticks.
    let samples = (-30..4).map(|down| place + glam::Vec2::new(3.0, down as f32));
    samples.map(|at| ui.painter.opacity_since(Painter::default().mark(), at)).fold(0.0, f32::max)
}

/// Puts the last entity to one side, where no other part of the HUD lies.
fn aside(mut scene: StagedMatch) -> StagedMatch {
    let ahead = scene.diver().body.position.z - scene.snapshot.entities.last().unwrap().position.z;
    scene.snapshot.entities.last_mut().unwrap().position.x += ahead * 0.3;
    scene
}

#[test]
fn a_rival_is_tagged_only_nearby_or_just_after_a_hit() {
    assert!(tag_opacity(&mut aside(facing(7.0)), 2.2, 0.1) > 0.4);
    let mut scene = aside(facing(11.0));
    assert_eq!(tag_opacity(&mut scene, 2.2, 0.1), 0.0);
    let (at, from) = (Vec3::ZERO, Vec3::X);
    scene.events.push(Event::Hit {
        attacker: BODY,
        victim: BODY + 1,
        zone: HitZone::Body,
        at,
        from,
        ambush: false,
        fatal: false,
    });
    assert!(tag_opacity(&mut scene, 2.2, 0.1) > 0.4);
    assert_eq!(tag_opacity(&mut scene, 2.2, 2.0), 0.0);
}

#[test]
fn a_mate_is_marked_at_any_distance_even_to_a_player_with_no_body() {
    let mut scene = aside(facing(45.0));
    scene.snapshot.match_state.team_scores = Some([0; 2]);
    scene.snapshot.players.iter_mut().for_each(|(_, state)| state.team = Some(Team::Second));
    assert!(tag_opacity(&mut scene, 2.2, 0.1) > 0.4);
    scene.snapshot.entities.remove(0);
    // A body is due, or the camera would fly off.
    (scene.diver, scene.snapshot.players[0].1.respawn_tick) = (None, Some(0));
    assert!(tag_opacity(&mut scene, 2.2, 0.0) > 0.4);
    scene.snapshot.players[1].1.team = Some(Team::First);
    assert_eq!(tag_opacity(&mut scene, 2.2, 0.0), 0.0);
}

#[test]
fn the_mark_over_a_machine_fades_with_distance() {
    let [near, middling, far] = [8.0, 22.0, 34.0].map(|metres| {
        let mut scene = facing(-5.0);
        scene.add("skitter", Vec3::NEG_Z * metres).mood = Mood::Suspicious;
        tag_opacity(&mut aside(scene), 1.0, 0.1)
    });
    assert!(near > 0.95 && (0.1..0.9).contains(&middling) && far == 0.0, "{near} {middling} {far}");
}

#[test]
fn the_sound_closes_in_on_a_hidden_diver() {
    let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
    scene.diver().body.position.y += 12.0;
    scene.frame(0.1, &mut ui);
    let open = scene.sounds.ambience;
    scene.diver().body.position = scene.snapshot.cover.schools[0].centre() - Vec3::Y;
    scene.frame(0.1, &mut ui);
    let hidden = scene.sounds.ambience;
    assert!(
        hidden.sea < open.sea / 2.0 && hidden.calm_music < open.calm_music / 2.0 && hidden.school > 0.9,
        "{hidden:?}"
    );
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_host_switches_teams_on_moves_a_guest_and_shuffles_by_touch() {
    on_a_private_network(|| {
        let [mut host, mut guest] = ["Ada", "Magdalena"].map(TestPhone::new);
        host.tap("login-guest");
        assert!(!host.has_control("setup-teams"), "survival has no teams");
        ["setup-mode", "setup-mode", "setup-teams"].iter().for_each(|key| host.tap(key));
        host.assert_text_fits();
        ["menu-host", "host-open"].iter().for_each(|key| host.tap(key));
        host.wait_for("lobby");
        ["login-guest", "menu-join"].iter().for_each(|key| guest.tap(key));
        run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
        guest.tap("join-title");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.shows("Ada") && phone.shows("Magdalena"));
        [&mut host, &mut guest].into_iter().for_each(TestPhone::assert_text_fits);
        assert!(!guest.has_control("lobby-shuffle"));

        let are_mates =
            |phone: &TestPhone| phone.shell.room().is_some_and(|it| it.members[0].team == it.members[1].team);
        assert!(!are_mates(&guest));
        ["member_card", "lobby-change-team"].iter().for_each(|key| host.tap(key));
        run_until(&mut [&mut host, &mut guest], "one team", are_mates);
        host.tap("lobby-shuffle");
        run_until(&mut [&mut host, &mut guest], "two teams", |phone| !are_mates(phone));

        host.tap("lobby-start");
        run_until(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
        run_for(&mut [&mut host, &mut guest], 0.3);
        assert!(guest.shows("0 – 0") && guest.shows("Team against team"));
        guest.assert_text_fits();
    });
}
