//! The killer's camera, following a player, and the watcher's screen.

use glam::{Vec2, Vec3};
use shoalfire::app::input::{InputEvent, Key, MouseButton, PadButton};
use shoalfire::app::store::PlayerIdentity;
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, PlayerId};
use shoalfire::game::level::Level;
use shoalfire::game::messages::{EntityState, Snapshot};
use shoalfire::game::state::{MatchPhase, ModeState, PlayerState};
use shoalfire::net::server::Server;
use shoalfire::view::draw::camera::NEAR;
use shoalfire::view::frame::spectating::{Killer, Spectating, Subject, WatcherStatus};
use shoalfire::view::hud::SpectatorBar;

use crate::hud::{assert_cases_fit, set_mode};
use crate::lan::playing;
use crate::scene::{test_ui, StagedMatch, BODY, OTHER, TEST_LEVEL};
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, TestPhone};

fn other_diver(scene: &mut StagedMatch) -> EntityState {
    let diver = scene.add("diver", Vec3::NEG_Z * 6.0);
    diver.player = Some(OTHER);
    *diver
}

fn follow(scene: &mut StagedMatch, watcher: Option<WatcherStatus>) {
    let subject = Some(Subject::Followed(OTHER, other_diver(scene)));
    (scene.diver, scene.spectating) = (None, Spectating { subject, can_step: true, watcher });
}

fn show_killer(scene: &mut StagedMatch, school: Option<u32>) {
    let killer = Killer { body: other_diver(scene), school, victim: BODY, seen_from: Vec3::Y };
    (scene.diver, scene.spectating.subject) = (None, Some(Subject::Killer(killer)));
    set_mode(scene, ModeState::Deathmatch, MatchPhase::Playing);
    scene.snapshot.players[0].1.respawn_tick = Some(180);
}

#[test]
fn no_word_of_a_spectators_screen_is_cut_or_covered_in_any_language() {
    assert_cases_fit(&[
        ("Hidden in a school", |scene| show_killer(scene, Some(scene.snapshot.cover.schools[0].id))),
        ("Killed by: Magdalena", |scene| show_killer(scene, None)),
        ("A mate can revive", |scene| follow(scene, None)),
        ("Being revived: 40%", |scene| {
            follow(scene, None);
            scene.snapshot.players[0].1.revival_percent = 40;
        }),
        ("You play next", |scene| follow(scene, Some(WatcherStatus::Waiting(0)))),
        ("No. 3 in line", |scene| follow(scene, Some(WatcherStatus::Waiting(2)))),
        ("Play (Space)", |scene| follow(scene, Some(WatcherStatus::Watching))),
        ("You stood still", |scene| follow(scene, Some(WatcherStatus::Idled))),
    ]);
}

#[test]
fn no_spectators_camera_is_ever_in_rock_and_each_has_a_clear_line_to_its_subject() {
    let content = &TEST_LEVEL.0.content;
    let wreck = Level::bake(content, "wreck", &|_| {}).unwrap();
    let (mut scene, mut ui, mut random) = (StagedMatch::new(false), test_ui(), Random::new(1));
    let mut body = other_diver(&mut scene);
    (scene.diver, scene.level) = (None, wreck.into());
    let (level, mut cramped) = (scene.level.clone(), 0);
    while cramped < 150 {
        let feet = level.on_floor(Vec2::new(random.signed(), random.signed()) * level.def.reach);
        let [chest, head] = [1.0, content.diver.frame.eye].map(|up| level.solids.distance(feet + Vec3::Y * up));
        if chest < 0.4 || !(0.3..1.2).contains(&head) {
            continue;
        }
        cramped += 1;
        body =
            EntityState { id: body.id + 1, position: feet, yaw: random.signed() * 3.0, pitch: random.signed(), ..body };
        let killer = Killer { body, school: None, victim: BODY, seen_from: feet + random.in_ball() * 25.0 };
        for (subject, pivot) in
            [(Subject::Killer(killer), body.chest(content)), (Subject::Followed(OTHER, body), feet + Vec3::Y * 1.6)]
        {
            scene.spectating.subject = Some(subject);
            for _ in 0..5 {
                let eye = scene.frame(0.2, &mut ui).eye;
                assert!(level.solids.distance(eye) > NEAR * 2.0 && level.solids.is_clear(eye, pivot), "{subject:?}");
            }
        }
    }
}

#[test]
fn with_reduced_motion_the_killers_camera_cuts_and_a_followed_divers_turns_do_not_turn_the_view() {
    for reduced_motion in [false, true] {
        let (mut scene, mut ui) = (StagedMatch::new(false), test_ui());
        ui.painter.accessibility.reduced_motion = reduced_motion;
        show_killer(&mut scene, None);
        let [first, later] = [0.02, 1.0].map(|seconds| scene.frame(seconds, &mut ui));
        assert_eq!(first.eye == later.eye, reduced_motion);
        let body = *scene.spectating.subject.unwrap().body();
        let [first, later] = [0.0, 1.5].map(|yaw| {
            scene.spectating.subject = Some(Subject::Followed(OTHER, EntityState { yaw, ..body }));
            scene.frame(0.5, &mut ui).forward()
        });
        assert_eq!(first == later, reduced_motion);
    }
}

#[test]
fn after_a_solo_death_the_camera_is_on_the_machine_that_did_it() {
    let mut phone = TestPhone::loading_mode("survival", &[]);
    phone.wait_for("match");
    phone.on_server(|game| {
        let body = Body::at(game.level().on_floor(Vec2::new(0.0, 14.0)), 0.0);
        (0..4).for_each(|_| game.add_machine("lancer", body).unwrap());
    });
    run_until(&mut [&mut phone], "the killer", |phone| phone.shows("Killed by: Lancer"));
    run_for(&mut [&mut phone], 1.5);
    let chests = phone.on_server(|game| {
        let mut truth = Snapshot::default();
        game.capture(&mut truth);
        let lancer = game.content().blueprints.named("lancer").unwrap().id;
        Vec::from_iter(truth.entities.iter().filter(|it| it.blueprint == lancer).map(|it| it.chest(game.content())))
    });
    let camera = phone.shell.view().unwrap().0;
    let is_framed = |&chest: &Vec3| camera.project(chest).is_some_and(|place| place.length() < 0.3);
    assert!(chests.iter().any(|chest| is_framed(chest) && chest.distance(camera.eye) < 7.0));
}

/// The name on the spectator's card.
fn followed(phone: &TestPhone) -> Option<String> {
    let painter = &phone.shell.ui().painter;
    let bar = SpectatorBar::new(painter);
    let is_on_card = |at: Vec2| at.x > bar.previous.max.x && at.x < bar.next.min.x && at.y > bar.next.min.y;
    painter.painted_lines().find(|line| is_on_card(line.area.center())).map(|line| line.text.to_owned())
}

#[test]
fn a_downed_player_follows_a_mate_and_sees_the_revival_until_they_are_back() {
    // The wave must last, since its end would bring the fallen back.
    let waves = ("waves", r#"[[("target", 40), ("target""#);
    let revival = ("wave_bonus", "100, revival: (seconds: 3, reach: 2.5, health: 0.5, bonus: 100)");
    let mut phone = TestPhone::loading_mode("survival", &[waves, revival]);
    phone.wait_for("match");
    phone.shell.run_on_server(Box::new(|server: &mut Server| server.set_bots(1)));
    run_for(&mut [&mut phone], 1.0);
    phone.on_server(|game| {
        game.place_diver(PlayerId(0), Body::at(game.level().on_floor(Vec2::new(0.0, -12.0)), 0.0));
        game.kill_diver(PlayerId(0))
    });
    run_until(&mut [&mut phone], "a revival, seen from the mate", |phone| {
        phone.shows("Being revived") && followed(phone).is_some_and(|name| name == "Wrasse")
    });
    run_until(&mut [&mut phone], "the return", |phone| phone.shows("Needler") && !phone.shows("Place"));
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_player_goes_to_watch_steps_by_every_device_comes_back_with_one_press_and_keeps_the_match_in_their_records() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        host.shell.run_on_server(Box::new(|server: &mut Server| {
            server.set_bots(2);
            let earned = PlayerState { shots: 9, ..Default::default() };
            (0..2).for_each(|slot| server.credit(PlayerId(slot), &earned));
        }));
        let watch = |host: &mut TestPhone, guest: &mut TestPhone| {
            run_for(&mut [&mut *host, &mut *guest], 0.5);
            guest.back();
            guest.tap("lobby-divers");
            guest.tap("own_card");
            guest.tap("room-watch");
            run_for(&mut [host, guest], 1.0);
        };
        watch(&mut host, &mut guest);
        assert!(guest.shows("You are only watching") && guest.screen() == "match");
        let bar = SpectatorBar::new(&guest.shell.ui().painter);
        let tap = |at| [InputEvent::FingerDown(0, at), InputEvent::FingerUp(0)];
        let mut names = vec![followed(&guest).unwrap()];
        for step in 0..8 {
            match step {
                0 => guest.send(&tap(bar.next.center())),
                1 => guest.send(&tap(bar.previous.center())),
                2 => guest.click(MouseButton::Left),
                3 => guest.click(MouseButton::Right),
                4 => guest.key(Key::D),
                5 => guest.key(Key::Left),
                6 => guest.pad(PadButton::Right),
                _ => guest.pad(PadButton::Left),
            }
            run_for(&mut [&mut host, &mut guest], 0.2);
            names.push(followed(&guest).unwrap());
        }
        assert!(names[0] != names[1] && names.windows(3).all(|three| three[0] == three[2]), "{names:?}");

        guest.send(&tap(bar.rejoin.center()));
        run_until(&mut [&mut guest], "a diver", |phone| phone.shows("Needler"));
        watch(&mut host, &mut guest);
        guest.back();
        ["pause-leave", "leave-confirm"].iter().for_each(|key| guest.tap(key));
        let records = guest.shell.store().records(&PlayerIdentity::Guest);
        assert_eq!((records.dives, records.shots), (1, 9));
    });
}
