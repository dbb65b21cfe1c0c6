//! What a player gets from a client and a server, on good links and bad.

use glam::{Vec2, Vec3};
use shoalfire::engine::random::Random;
use shoalfire::game::body::Body;
use shoalfire::game::bot::{Bot, Knowledge};
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::modes::Phase;
use shoalfire::game::players::{PlayerId, Tally};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, MemoryLink};
use shoalfire::net::protocol::Input;
use shoalfire::net::server::Server;

use crate::scenario::{game, going, holding, CONTENT, RANGE, REEF};
use crate::session::{faithful, Session, Tamper};

#[test]
fn a_client_moves_shoots_and_kills_uncorrected_at_any_frame_rate() {
    for fps in [240.0, 60.0, 23.0, 5.0, 2.0] {
        let mut session = Session::plain(game(&REEF, "survival", 1));
        session.play(1.0, fps, |_, _| Command::default());
        let start = session.client.position().unwrap();
        session.play(2.0, fps, |_, _| holding(Buttons::JUMP | Buttons::BOOST, Command::new(Vec2::Y, 0.0, 0.0)));
        assert!(session.client.position().unwrap().distance(start) > 8.0, "at {fps} fps");

        session.fight(40.0, fps);
        session.assert_told_each_event_once(fps);
        assert!(session.tally().kills > 0, "at {fps} fps: {:?}", session.tally());
        assert_eq!(session.client.corrections(), 0, "at {fps} fps");
    }
}

#[test]
fn lost_and_repeated_messages_neither_correct_the_diver_nor_repeat_events() {
    let unreliable = |seed: u64| -> Tamper {
        let mut random = Random::new(seed);
        Box::new(move |delivery, message| {
            vec![message; random.index(3).max(usize::from(delivery == Delivery::Reliable))]
        })
    };
    let mut session = Session::new(game(&REEF, "survival", 2), unreliable(1), unreliable(2));
    session.fight(40.0, 60.0);
    session.assert_told_each_event_once(60.0);
    assert!(session.tally().kills > 0);
    assert_eq!(session.client.corrections(), 0);
}

#[test]
fn a_shot_hits_a_running_machine_where_the_screen_shows_it() {
    for fps in [144.0, 5.0] {
        let mut range = game(&RANGE, "quiet", 1);
        range.add_machine("runner", Body::at(Vec3::new(-12.0, 0.0, -12.0), 0.0)).unwrap();
        let mut session = Session::plain(range);
        let harpoon = |command| Command { weapon: 1, ..command };
        session.play(1.0, fps, |_, _| harpoon(Command::default()));
        session.play(20.0, fps, |shown, own| {
            let runner = shown.foes(None, &CONTENT).next().unwrap();
            let (_, ball) = runner.parts().next().unwrap();
            let aim = going(Vec3::ZERO, ball.from - own.body.eye(&CONTENT.diver.frame));
            let is_clear = RANGE.solids.is_clear(own.body.eye(&CONTENT.diver.frame), ball.from);
            harpoon(holding(Buttons::ZOOM | Buttons::FIRE.when(is_clear), aim))
        });
        let Tally { shots, hits, .. } = session.tally();
        assert!(shots >= 10 && hits == shots, "at {fps} fps, {hits} of {shots} hit");
    }
}

#[test]
fn a_flood_of_commands_moves_a_diver_no_faster() {
    let (mut near, far) = MemoryLink::pair();
    let mut server = Server::new(game(&RANGE, "quiet", 1), 0, 1);
    server.admit_as("Hasty", far);
    for tick in 1..=180 {
        let commands = vec![Command::new(Vec2::Y, 0.0, 0.0); 10];
        Input { frame: 0, last_command: tick * 10, commands }.send(&mut near);
        server.tick();
    }
    let distance = server.game().own_diver(PlayerId(0)).unwrap().body.position.length();
    assert!((13.0..=15.0).contains(&distance), "{distance} m in three seconds");
}

#[test]
fn the_server_cleans_names() {
    let mut server = Server::new(game(&RANGE, "quiet", 1), 0, 1);
    let _links = ["  Zoe\u{308}\n\u{202e}the 2nd", "\u{7}"].map(|name| {
        let (near, far) = MemoryLink::pair();
        server.admit_as(name, far);
        near
    });
    server.tick();
    assert_eq!(Vec::from_iter(server.game().players().iter().map(|player| &player.name)), ["Zoë the 2nd", "Diver"]);
}

#[test]
fn a_name_too_long_for_a_packet_is_cut_and_still_joins() {
    let (near, far) = MemoryLink::pair();
    let mut client = Client::seated(near, CONTENT.clone(), RANGE.clone());
    let mut server = Server::new(game(&RANGE, "quiet", 1), 0, 1);
    server.admit_as(&"я".repeat(99), far);
    server.tick();
    client.update(0.0, |_, _| Command::default());
    assert_eq!(client.name(client.player().unwrap()), "я".repeat(16));
}

#[test]
fn a_diver_who_dies_sees_their_body_and_the_end_of_the_match() {
    let mut session = Session::plain(game(&REEF, "survival", 3));
    session.play(60.0, 30.0, |_, _| Command::default());
    let Session { client, .. } = &session;
    assert_eq!(client.shown().standing.phase, Phase::Over);
    assert_eq!((client.own(), session.tally().deaths), (None, 1));
    let corpse = client.shown().figure(client.body().unwrap()).unwrap();
    assert_eq!((corpse.health, client.position()), (0.0, Some(corpse.position)));
    session.assert_told_each_event_once(30.0);
}

#[test]
fn a_client_who_joins_late_sees_the_match_and_none_of_its_past() {
    let mut server = Server::new(game(&REEF, "survival", 1), 1, 1);
    (0..1_500).for_each(|_| server.tick());
    let mut session = Session::joining(server, faithful(), faithful());
    session.fight(30.0, 60.0);
    assert_eq!(session.client.player(), Some(PlayerId(1)));
    assert_eq!(session.client.name(PlayerId(0)), "Wrasse");
    assert!(session.client.shown().standing.wave >= 2);
    session.assert_told_each_event_once(60.0);
}

/// Lets the first messages through, so that there is a match to disturb, and then adds damaged copies of each.
fn vandal(seed: u64) -> Tamper {
    let (mut random, mut count) = (Random::new(seed), 0);
    Box::new(move |_, message| {
        count += 1;
        let mut damaged = |_| {
            let (mut bytes, place) = (message.clone(), random.index(message.len()));
            match random.index(8) {
                0 => bytes.truncate(place),
                1 => bytes.insert(place, random.bits() as u8),
                2 => bytes[place..].fill_with(|| random.bits() as u8),
                _ => bytes[place] ^= 1 << random.index(8),
            }
            bytes
        };
        (0..if count > 30 { 4 } else { 0 }).map(&mut damaged).chain([message.clone()]).collect()
    })
}

#[test]
fn damaged_messages_leave_both_ends_running_with_finite_numbers() {
    for seed in 0..60 {
        let (upward, downward) = if seed % 3 == 0 { (vandal(seed), faithful()) } else { (faithful(), vandal(seed)) };
        let mut session = Session::new(game(&REEF, "survival", seed), upward, downward);
        let mut bot = Bot::new(seed);
        session.play(8.0, 30.0, |snapshot, &own| {
            let eye = own.body.eye(&CONTENT.diver.frame);
            for figure in &snapshot.figures {
                assert!((0.0..=1.0).contains(&snapshot.showing(figure, eye, &CONTENT)), "seed {seed}");
            }
            bot.think(&Knowledge { snapshot, own, content: &CONTENT, level: &REEF })
        });
        assert!(session.client.position().is_none_or(Vec3::is_finite), "seed {seed}");
        let diver = session.server.game().own_diver(PlayerId(0));
        assert!(diver.is_none_or(|diver| diver.body.position.length() < 100.0), "seed {seed}");
    }
}
