//! A client and a server on good links and bad: prediction, lag compensation and the delivery of events.

use glam::{Vec2, Vec3};
use shoalfire::engine::random::Random;
use shoalfire::game::bot::{Bot, BotView};
use shoalfire::game::components::{Body, Buttons, PlayerId};
use shoalfire::game::messages::Command;
use shoalfire::game::state::{MatchPhase, PlayerState};
use shoalfire::net::client::Client;
use shoalfire::net::link::{Delivery, MemoryLink};
use shoalfire::net::protocol::CommandPacket;
use shoalfire::net::server::Server;

use crate::loopback::{untampered, Loopback, Tamper};
use crate::scenario::{going, holding, new_game, CONTENT, RANGE, REEF};

#[test]
fn a_client_moves_shoots_and_kills_without_misprediction_at_any_frame_rate() {
    for fps in [240.0, 60.0, 23.0, 5.0, 2.0] {
        let mut loopback = Loopback::perfect(new_game(&REEF, "survival", 1));
        loopback.play(1.0, fps, |_, _| Command::default());
        let start = loopback.client.render_position().unwrap();
        loopback.play(2.0, fps, |_, _| holding(Buttons::JUMP | Buttons::BOOST, Command::new(Vec2::Y, 0.0, 0.0)));
        assert!(loopback.client.render_position().unwrap().distance(start) > 8.0, "at {fps} fps");

        loopback.play_with_bot(40.0, fps);
        loopback.assert_each_event_arrived_once(fps);
        assert!(loopback.player_state().kills > 0, "at {fps} fps: {:?}", loopback.player_state());
        assert_eq!(loopback.client.corrections(), 0, "at {fps} fps");
    }
}

#[test]
fn lost_and_duplicated_messages_cause_no_misprediction_and_no_repeated_event() {
    let unreliable = |seed: u64| -> Tamper {
        let mut random = Random::new(seed);
        Box::new(move |delivery, message| {
            vec![message; random.index(3).max(usize::from(delivery == Delivery::Reliable))]
        })
    };
    let mut loopback = Loopback::new(new_game(&REEF, "survival", 2), unreliable(1), unreliable(2));
    loopback.play_with_bot(40.0, 60.0);
    loopback.assert_each_event_arrived_once(60.0);
    assert!(loopback.player_state().kills > 0);
    assert_eq!(loopback.client.corrections(), 0);
}

#[test]
fn lag_compensation_hits_a_running_machine_where_the_screen_shows_it() {
    for fps in [144.0, 5.0] {
        let mut range = new_game(&RANGE, "quiet", 1);
        range.add_machine("runner", Body::at(Vec3::new(-12.0, 0.0, -12.0), 0.0)).unwrap();
        let mut loopback = Loopback::perfect(range);
        let harpoon = |command| Command { weapon: 1, ..command };
        loopback.play(1.0, fps, |_, _| harpoon(Command::default()));
        loopback.play(20.0, fps, |shown, own| {
            let runner = shown.enemies(None, &CONTENT).next().unwrap();
            let (_, ball) = runner.hitboxes().next().unwrap();
            let aim = going(Vec3::ZERO, ball.from - own.body.eye(&CONTENT.diver.frame));
            let is_clear = RANGE.solids.is_clear(own.body.eye(&CONTENT.diver.frame), ball.from);
            harpoon(holding(Buttons::ZOOM | Buttons::FIRE.when(is_clear), aim))
        });
        let PlayerState { shots, hits, .. } = loopback.player_state();
        assert!(shots >= 10 && hits == shots, "at {fps} fps, {hits} of {shots} hit");
    }
}

#[test]
fn a_flood_of_commands_moves_a_diver_no_faster() {
    let (mut near, far) = MemoryLink::pair();
    let mut server = Server::new(new_game(&RANGE, "quiet", 1), 0, 1);
    server.add_client("Hasty", far);
    for tick in 1..=180 {
        let commands = vec![Command::new(Vec2::Y, 0.0, 0.0); 10];
        CommandPacket { acked_snapshot: 0, last_command: tick * 10, commands, ..CommandPacket::default() }
            .send(&mut near);
        server.tick();
    }
    let distance = server.game().own_diver(PlayerId(0)).unwrap().body.position.length();
    assert!((13.0..=15.0).contains(&distance), "{distance} m in three seconds");
}

#[test]
fn the_server_cleans_names() {
    let mut server = Server::new(new_game(&RANGE, "quiet", 1), 0, 1);
    let _links = ["  Zoe\u{308}\n\u{202e}the 2nd", "\u{7}"].map(|name| {
        let (near, far) = MemoryLink::pair();
        server.add_client(name, far);
        near
    });
    server.tick();
    assert_eq!(Vec::from_iter(server.game().players().iter().map(|player| &player.name)), ["Zoë the 2nd", "Diver"]);
}

#[test]
fn a_name_too_long_for_a_packet_is_cut_and_still_joins() {
    let (near, far) = MemoryLink::pair();
    let mut client = Client::new(near, CONTENT.clone(), RANGE.clone());
    let mut server = Server::new(new_game(&RANGE, "quiet", 1), 0, 1);
    server.add_client(&"я".repeat(99), far);
    server.tick();
    client.update(0.0, |_, _| Command::default());
    assert_eq!(client.name(client.player().unwrap()), "я".repeat(16));
}

#[test]
fn a_diver_who_dies_sees_their_body_and_the_end_of_the_match() {
    let mut loopback = Loopback::perfect(new_game(&REEF, "survival", 3));
    loopback.play(60.0, 30.0, |_, _| Command::default());
    let Loopback { client, .. } = &loopback;
    assert_eq!(client.interpolated().match_state.phase, MatchPhase::Over);
    assert_eq!((client.own_diver(), loopback.player_state().deaths), (None, 1));
    let corpse = client.interpolated().entity(client.body_id().unwrap()).unwrap();
    assert_eq!((corpse.health, client.render_position()), (0.0, Some(corpse.position)));
    loopback.assert_each_event_arrived_once(30.0);
}

#[test]
fn a_client_who_joins_late_sees_the_match_and_none_of_its_past() {
    let mut server = Server::new(new_game(&REEF, "survival", 1), 1, 1);
    (0..1_500).for_each(|_| server.tick());
    let mut loopback = Loopback::joining(server, untampered(), untampered());
    loopback.play_with_bot(30.0, 60.0);
    assert_eq!(loopback.client.player(), Some(PlayerId(1)));
    assert_eq!(loopback.client.name(PlayerId(0)), "Wrasse");
    assert!(loopback.client.interpolated().match_state.mode.wave().unwrap() >= 2);
    loopback.assert_each_event_arrived_once(60.0);
}

/// Passes the first messages unchanged, so that a match gets going, and then adds corrupt copies of each.
fn corrupting(seed: u64) -> Tamper {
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
fn corrupt_messages_leave_both_ends_running_with_finite_numbers() {
    for seed in 0..60 {
        let (to_server, to_client) =
            if seed % 3 == 0 { (corrupting(seed), untampered()) } else { (untampered(), corrupting(seed)) };
        let mut loopback = Loopback::new(new_game(&REEF, "survival", seed), to_server, to_client);
        let mut bot = Bot::new(seed);
        loopback.play(8.0, 30.0, |snapshot, &own| {
            let eye = own.body.eye(&CONTENT.diver.frame);
            for entity in &snapshot.entities {
                assert!((0.0..=1.0).contains(&snapshot.visibility(entity, eye, &CONTENT)), "seed {seed}");
            }
            bot.think(&BotView { snapshot, own, content: &CONTENT, level: &REEF })
        });
        assert!(loopback.client.render_position().is_none_or(Vec3::is_finite), "seed {seed}");
        let diver = loopback.server.game().own_diver(PlayerId(0));
        assert!(diver.is_none_or(|diver| diver.body.position.length() < 100.0), "seed {seed}");
    }
}
