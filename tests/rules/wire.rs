//! Messages survive being encoded, and no bytes upset a reader.

use std::collections::VecDeque;

use proptest::collection::vec;
use proptest::prelude::*;
use shoalfire::engine::geometry::angle_between;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::players::PlayerId;
use shoalfire::game::snapshot::{Figure, OwnDiver, Snapshot};
use shoalfire::net::link::{Link, MemoryLink};
use shoalfire::net::protocol::{Frame, Input, ToClient, MAX_COMMANDS};
use shoalfire::net::server::Server;
use shoalfire::net::wire::{BitReader, BitWriter, Malformed, Row};

use crate::scenario::{game, seeded, REEF};

fn encoded(send: impl FnOnce(&mut dyn Link)) -> Vec<u8> {
    let (mut near, mut far) = MemoryLink::pair();
    send(&mut near);
    far.receive().unwrap()
}

fn command() -> impl Strategy<Value = Command> {
    any::<([i8; 2], u16, i16, u8, u8, u32, [u8; 2])>().prop_map(|(stick, yaw, pitch, buttons, weapon, seen, barred)| {
        Command {
            stick,
            yaw,
            pitch,
            buttons: Buttons(buttons),
            weapon,
            seen,
            barred: shoalfire::game::diver::Barred(barred),
            pick: weapon.checked_sub(200),
        }
    })
}

/// Numbers of every length, and the extremes.
fn number() -> impl Strategy<Value = u32> {
    prop_oneof![(any::<u32>(), 0..32).prop_map(|(bits, shift)| bits >> shift), Just(u32::MAX), Just(1 << 31)]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn numbers_and_text_read_back(number in number(), change in number(), text in ".{0,16}") {
        let mut writer = BitWriter::default();
        writer.number(number);
        writer.change(change.cast_signed());
        writer.text(&text);
        let bytes = writer.finish();
        let mut reader = BitReader::new(&bytes);
        prop_assert_eq!((reader.number(), reader.change()), (Ok(number), Ok(change.cast_signed())));
        prop_assert_eq!(reader.text(64), Ok(text));
        prop_assert_eq!(reader.finish(()), Ok(()));
    }

    #[test]
    fn commands_arrive_exactly_or_not_at_all(
        frame in number(),
        last_command in MAX_COMMANDS as u32..,
        commands in vec(command(), 0..=MAX_COMMANDS),
    ) {
        let message = Input { frame, last_command, commands };
        let bytes = encoded(|link| message.send(link));
        prop_assert_eq!(Input::read(&bytes), Ok(message));
        prop_assert_eq!(Input::read(&bytes[..bytes.len() - 1]), Err(Malformed));
        prop_assert_eq!(Input::read(&[&bytes[..], &[0]].concat()), Err(Malformed));
    }

    #[test]
    fn events_of_every_kind_read_back(first in number(), rows in vec((number(), 0..19, vec(-900..900, 12)), 0..20)) {
        let event = |(tick, kind, cells): (u32, i32, Vec<i32>)| (tick, Event::unpack(&[vec![kind], cells].concat()));
        let message = ToClient::Events { first, events: rows.into_iter().map(event).collect() };
        prop_assert_eq!(ToClient::read(&encoded(|link| message.send(None, link)), []), Ok(message));
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn arbitrary_bytes_are_refused_or_mean_something_that_can_be_said_again(bytes in vec(any::<u8>(), 0..12)) {
        if let Ok(message) = Input::read(&bytes) {
            prop_assert_eq!(Input::read(&encoded(|link| message.send(link))), Ok(message));
        }
        if let Ok(message) = ToClient::read(&bytes, []) {
            prop_assert!(ToClient::read(&encoded(|link| message.send(None, link)), []).is_ok());
        }
    }
}

#[test]
fn every_frame_of_a_fight_reads_back_from_any_base() {
    let mut server = Server::new(game(&REEF, "survival", 1), 2, 1);
    let (mut snapshot, mut sent) = (Snapshot::default(), VecDeque::new());
    for index in 0..600 {
        (0..3).for_each(|_| server.tick());
        server.game().capture(&mut snapshot);
        let own = server.game().own_diver(PlayerId(0));
        let frame = Frame::new(&snapshot, own, index as u32, index as u32 % 7);
        let message = ToClient::Frame(Box::new(frame.clone()));
        let base = sent.get(index % 9);
        let bytes = encoded(|link| message.send(base, link));
        assert_eq!(ToClient::read(&bytes, &sent), Ok(message));
        assert_eq!(ToClient::read(&bytes, []).is_err(), base.is_some(), "a difference is useless without its base");

        let exact = |own: Option<_>| own.map(|OwnDiver { body, suit, .. }| (body.position, body.velocity, suit));
        assert_eq!(exact(frame.own()), exact(own));
        let rounded = frame.snapshot();
        assert_eq!((rounded.standing, &rounded.tallies), (snapshot.standing, &snapshot.tallies));
        assert_eq!(rounded.figures.len(), snapshot.figures.len());
        for (rounded, &truth) in rounded.figures.iter().zip(&snapshot.figures) {
            assert!(rounded.position.distance(truth.position) < 0.014);
            assert!(angle_between(rounded.yaw, truth.yaw).abs() < 0.002);
            assert_eq!(rounded.health > 0.0, truth.health > 0.0);
            let Figure { position, yaw, pitch, health, .. } = truth;
            assert_eq!(Figure { position, yaw, pitch, health, ..*rounded }, truth);
        }
        sent.push_front(frame);
        sent.truncate(8);
    }
}
