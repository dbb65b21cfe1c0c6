//! The wire format: messages round-trip through delta coding and quantisation, and no bytes make a reader panic.

use proptest::collection::vec;
use proptest::prelude::*;
use shoalfire::engine::geometry::{angle_between, direction, yaw_of};
use shoalfire::game::components::{Buttons, PlayerId};
use shoalfire::game::messages::{Command, EntityState, Event, OwnDiver, Snapshot, Sound, SoundSource};
use shoalfire::game::state::Hole;
use shoalfire::net::link::{Link, MemoryLink};
use shoalfire::net::protocol::{CommandPacket, SnapshotPacket, ToClient, MAX_COMMANDS};
use shoalfire::net::server::Server;
use shoalfire::net::wire::{BitReader, BitWriter, DeltaTable, MalformedMessage, NetFields};

use crate::scenario::{new_game, seeded, REEF};

fn encoded(send: impl FnOnce(&mut dyn Link)) -> Vec<u8> {
    let (mut near, mut far) = MemoryLink::pair();
    send(&mut near);
    far.receive().unwrap()
}

fn command() -> impl Strategy<Value = Command> {
    any::<([i8; 2], u16, i16, u16, u8, u32, [u8; 2])>().prop_map(
        |(stick, yaw, pitch, buttons, weapon, view_tick_sixteenths, blocked)| Command {
            stick,
            yaw,
            pitch,
            buttons: Buttons(buttons),
            weapon,
            view_tick_sixteenths,
            blocked: shoalfire::game::messages::BlockedDirections(blocked),
            upgrade_pick: weapon.checked_sub(200),
        },
    )
}

/// Numbers of every bit length, and the extremes.
fn number() -> impl Strategy<Value = u32> {
    prop_oneof![(any::<u32>(), 0..32).prop_map(|(bits, shift)| bits >> shift), Just(u32::MAX), Just(1 << 31)]
}

/// How many variants `Event` has on the wire, where a number past the last reads as the first.
fn event_kinds() -> i32 {
    let variant = |number| std::mem::discriminant(&Event::unpack(&[number]));
    (1..).find(|&number| variant(number) == variant(0)).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn numbers_and_text_read_back(number in number(), delta in number(), text in ".{0,16}") {
        let mut writer = BitWriter::default();
        writer.number(number);
        writer.delta(delta.cast_signed());
        writer.text(&text);
        let bytes = writer.finish();
        let mut reader = BitReader::new(&bytes);
        prop_assert_eq!((reader.number(), reader.delta()), (Ok(number), Ok(delta.cast_signed())));
        prop_assert_eq!(reader.text(64), Ok(text));
        prop_assert_eq!(reader.finish(()), Ok(()));
    }

    #[test]
    fn commands_arrive_exactly_or_not_at_all(
        acked_snapshot in number(),
        last_command in MAX_COMMANDS as u32..,
        commands in vec(command(), 0..=MAX_COMMANDS),
    ) {
        let message = CommandPacket { acked_snapshot, last_command, commands, ..CommandPacket::default() };
        let bytes = encoded(|link| message.send(link));
        prop_assert_eq!(CommandPacket::read(&bytes), Ok(message));
        prop_assert_eq!(CommandPacket::read(&bytes[..bytes.len() - 1]), Err(MalformedMessage));
        prop_assert_eq!(CommandPacket::read(&[&bytes[..], &[0]].concat()), Err(MalformedMessage));
    }

    #[test]
    fn events_of_every_kind_read_back(first in number(), rows in vec((number(), 0..event_kinds(), vec(-900..900, 12)), 0..20)) {
        let event = |(tick, kind, fields): (u32, i32, Vec<i32>)| (tick, Event::unpack(&[vec![kind], fields].concat()));
        let message = ToClient::Events { first, events: rows.into_iter().map(event).collect() };
        prop_assert_eq!(ToClient::read(&encoded(|link| message.send(None, link)), &[]), Ok(message));
    }

    #[test]
    fn any_numbers_unpack_to_a_sound_within_earshot_that_reads_back(source in 0..7, rest in vec(number(), 2)) {
        let sound = Sound::unpack(&[source, rest[0].cast_signed(), rest[1].cast_signed()]);
        prop_assert!(sound.bearing < Sound::BEARINGS && sound.band < Sound::BANDS && sound.offset().length() < 96.0);
        let message = ToClient::Events { first: 0, events: vec![(1, Event::Heard(sound))] };
        prop_assert_eq!(ToClient::read(&encoded(|link| message.send(None, link)), &[]), Ok(message));
    }

    #[test]
    fn a_sound_seems_to_come_from_about_where_it_did(yaw in -7.0..7.0_f32, distance in 3.0..89.0_f32) {
        let source = SoundSource::Shot { weapon: 0 };
        let seems = Sound::heard(source, direction(yaw, 0.0) * distance).unwrap().offset();
        prop_assert!(angle_between(yaw_of(seems), yaw).abs() < 0.2 && (0.7..1.42).contains(&(seems.length() / distance)));
        prop_assert_eq!(Sound::heard(source, direction(yaw, 0.0) * (distance + source.range())), None);
    }

    #[test]
    fn an_edited_table_is_the_table_of_the_edited_values(fates in vec(0..4, 0..40)) {
        let holes = |wanted: &[i32]| {
            let ids = (0..).zip(&fates).filter(|(_, fate)| wanted.contains(fate));
            Vec::from_iter(ids.map(|(id, _)| Hole { id, tick: id * 7, ..Hole::default() }))
        };
        let (kept, dropped, added) = (0, 1, 2);
        let edited = DeltaTable::from_iter(&holes(&[kept, dropped])).edited(holes(&[dropped]).iter().rev().map(|hole| hole.id), &holes(&[added]));
        prop_assert_eq!(edited, DeltaTable::from_iter(&holes(&[kept, added])));
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn arbitrary_bytes_are_refused_or_decode_to_something_that_encodes_again(bytes in vec(any::<u8>(), 0..12)) {
        if let Ok(message) = CommandPacket::read(&bytes) {
            prop_assert_eq!(CommandPacket::read(&encoded(|link| message.send(link))), Ok(message));
        }
        if let Ok(message) = ToClient::read(&bytes, &[]) {
            prop_assert!(ToClient::read(&encoded(|link| message.send(None, link)), &[]).is_ok());
        }
    }
}

#[test]
fn every_delta_snapshot_of_a_fight_reads_back_from_any_baseline() {
    let mut server = Server::new(new_game(&REEF, "survival", 1), 2, 1);
    let (mut snapshot, mut sent) = (Snapshot::default(), Vec::new());
    for index in 0..600 {
        (0..3).for_each(|_| server.tick());
        server.game().capture(&mut snapshot);
        let own = server.game().own_diver(PlayerId(0));
        let packet = SnapshotPacket::new(&snapshot, own, index as u32, index as u32 % 7);
        let message = ToClient::Snapshot(Box::new(packet.clone()));
        let baseline = sent.get(index % 9);
        let bytes = encoded(|link| message.send(baseline, link));
        assert_eq!(ToClient::read(&bytes, &sent), Ok(message));
        assert_eq!(
            ToClient::read(&bytes, &[]).is_err(),
            baseline.is_some(),
            "a delta cannot be read without its baseline"
        );

        let exact = |own: Option<_>| own.map(|OwnDiver { body, state, .. }| (body.position, body.velocity, state));
        assert_eq!(exact(packet.own_diver()), exact(own));
        let quantised = packet.snapshot();
        assert_eq!((quantised.match_state, &quantised.players), (snapshot.match_state, &snapshot.players));
        assert_eq!(quantised.entities.len(), snapshot.entities.len());
        for (quantised, &original) in quantised.entities.iter().zip(&snapshot.entities) {
            assert!(quantised.position.distance(original.position) < 0.014);
            assert!(angle_between(quantised.yaw, original.yaw).abs() < 0.002);
            assert_eq!(quantised.health > 0.0, original.health > 0.0);
            let EntityState { position, yaw, pitch, health, .. } = original;
            assert_eq!(EntityState { position, yaw, pitch, health, ..*quantised }, original);
        }
        sent.insert(0, packet);
        sent.truncate(8);
    }
}
