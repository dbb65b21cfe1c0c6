//! The channels inside a connection: packets read back, reliable messages arrive, and no bytes panic either end.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shoalfire::engine::random::Random;
use shoalfire::net::link::Delivery;
use shoalfire::net::transport::{Ack, Channels, Packet, PacketFrame, MAX_FRAME_PAYLOAD};

use crate::decoders::damaged;

/// One end, with the numbering that a connection would give its packets.
#[derive(Default)]
struct ChannelEnd {
    channels: Channels,
    last_number: u32,
}

impl ChannelEnd {
    /// Advances by `seconds`, and returns one packet and any more that are due.
    fn flush(&mut self, seconds: f32) -> Vec<(u32, Vec<u8>)> {
        self.channels.advance(seconds);
        let mut packets = Vec::new();
        while packets.is_empty() || self.channels.is_packet_due() {
            self.last_number += 1;
            packets.push((self.last_number, self.channels.packet(self.last_number)));
        }
        packets
    }
}

/// Sends a batch of reliable messages in each step, over a link that reorders and loses, and returns those that arrive.
fn relay(batches: impl IntoIterator<Item = Vec<Vec<u8>>>, loss: f32, seed: u64) -> Vec<Vec<u8>> {
    let (mut sender, mut receiver, mut random) = (ChannelEnd::default(), ChannelEnd::default(), Random::new(seed));
    let (mut arrived, mut in_flight) = (Vec::new(), Vec::new());
    for batch in batches.into_iter().chain(vec![Vec::new(); 600]) {
        batch.into_iter().for_each(|message| sender.channels.send(Delivery::Reliable, message));
        in_flight.extend(sender.flush(0.05).into_iter().filter(|_| !random.chance(loss)));
        for (number, packet) in in_flight.extract_if(.., |_| random.chance(0.8)) {
            receiver.channels.accept(number, &packet);
        }
        for (number, packet) in receiver.flush(0.05).into_iter().filter(|_| !random.chance(loss)) {
            sender.channels.accept(number, &packet);
        }
        arrived.extend(std::iter::from_fn(|| receiver.channels.receive()));
    }
    assert_eq!(sender.channels.backlog(), 0);
    arrived
}

fn packet_of(frame: PacketFrame) -> Vec<u8> {
    Packet { ack: Ack::default(), frames: vec![frame] }.encode()
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn packets_read_back_and_so_does_whatever_damage_makes_of_them(
        (newest, earlier, delay, poll_interval) in any::<(u32, u32, u8, u8)>(),
        frames in vec((any::<Option<(u16, bool)>>(), vec(any::<u8>(), 1..40)), 0..6),
        seed: u64,
    ) {
        let frames = frames.iter().map(|(piece, bytes)| match *piece {
            Some((sequence, is_last)) => PacketFrame::Piece { sequence, is_last, bytes },
            None => PacketFrame::Unreliable(bytes),
        });
        let packet = Packet { ack: Ack { newest, earlier, delay, poll_interval }, frames: frames.collect() };
        let (bytes, mut random) = (packet.encode(), Random::new(seed));
        prop_assert_eq!(Packet::decode(&bytes), Some(packet));
        prop_assert_eq!(Packet::decode(&bytes[..bytes.len() - 1]), None);
        for other in (0..200).map(|_| damaged(&bytes, &mut random)) {
            prop_assert!(Packet::decode(&other).is_none_or(|packet| packet.encode() == other));
        }
    }

    #[test]
    fn reliable_messages_arrive_once_and_in_order(
        lengths in vec(vec(1..2_000_usize, 0..3), 1..12),
        loss in 0.0..0.4_f32,
        seed: u64,
    ) {
        let message = |&length: &usize| vec![length as u8; length];
        let batches = Vec::from_iter(lengths.iter().map(|batch| Vec::from_iter(batch.iter().map(message))));
        prop_assert_eq!(relay(batches.clone(), loss, seed), batches.concat());
    }
}

#[test]
fn long_messages_arrive_whole_and_in_order() {
    let (piece, mut random) = (MAX_FRAME_PAYLOAD, Random::new(1));
    let messages = [1, piece - 1, piece, piece + 1, 2 * piece, 32 * 1024]
        .map(|length| Vec::from_iter((0..length).map(|_| random.bits() as u8)));
    assert_eq!(relay([messages.to_vec()], 0.3, 1), messages);
}

#[test]
fn order_holds_when_sequence_numbers_wrap() {
    let messages = Vec::from_iter((0..70_000_u32).map(|number| number.to_le_bytes().to_vec()));
    assert!(relay(messages.chunks(10).map(<[_]>::to_vec), 0.1, 1) == messages);
}

#[test]
fn a_stream_of_snapshots_that_are_too_long_for_a_packet_arrives() {
    let (mut sender, mut receiver, mut arrived) = (ChannelEnd::default(), ChannelEnd::default(), 0);
    for _ in 0..200 {
        sender.channels.advance(0.05);
        sender.channels.send(Delivery::Reliable, vec![1; 100]);
        sender.channels.send(Delivery::Unreliable, vec![2; 3_000]);
        sender.flush(0.0).iter().for_each(|(number, packet)| receiver.channels.accept(*number, packet));
        receiver.flush(0.05).iter().for_each(|(number, packet)| sender.channels.accept(*number, packet));
        arrived += std::iter::from_fn(|| receiver.channels.receive()).filter(|message| message.len() == 3_000).count();
    }
    assert!(arrived > 160, "{arrived} of 200");
}

#[test]
fn channels_lag_once_a_message_has_waited_two_seconds_and_until_it_is_sent() {
    let mut end = ChannelEnd::default();
    end.channels.send(Delivery::Reliable, vec![1]);
    let is_busy = [1.9, 0.2].map(|seconds| {
        end.channels.advance(seconds);
        end.channels.is_busy()
    });
    assert_eq!((is_busy, end.channels.is_lagging()), ([false, true], true));
    end.flush(0.0);
    assert!(!end.channels.is_lagging());
}

#[test]
fn an_empty_message_or_a_false_acknowledgement_breaks_the_connection() {
    let false_ack = Packet { ack: Ack { newest: 1, ..Ack::default() }, frames: Vec::new() }.encode();
    let empty = [PacketFrame::Unreliable(&[]), PacketFrame::Piece { sequence: 0, is_last: true, bytes: &[] }];
    for packet in empty.map(packet_of).into_iter().chain([false_ack]) {
        let mut channels = Channels::default();
        channels.accept(1, &packet);
        assert!(channels.is_broken() && channels.receive().is_none());
    }
}

#[test]
fn messages_that_nobody_reads_do_not_pile_up() {
    let bytes = &[7; 1_024];
    for is_reliable in [false, true] {
        let mut channels = Channels::default();
        for sequence in 0..1_000 {
            let piece = PacketFrame::Piece { sequence, is_last: true, bytes };
            let frame = if is_reliable { piece } else { PacketFrame::Unreliable(bytes) };
            channels.accept(u32::from(sequence) + 1, &packet_of(frame));
        }
        assert_eq!((std::iter::from_fn(|| channels.receive()).count(), channels.is_broken()), (128, is_reliable));
    }
}

#[test]
fn damaged_packets_from_a_peer_with_the_key_can_only_break_its_own_connection() {
    let (mut random, mut broken) = (Random::new(1), 0);
    for _ in 0..5_000 {
        let mut ends = [ChannelEnd::default(), ChannelEnd::default()];
        for turn in 0..20 {
            ends.swap(0, 1);
            let [sender, receiver] = &mut ends;
            let delivery = if turn % 3 == 0 { Delivery::Unreliable } else { Delivery::Reliable };
            sender.channels.send(delivery, vec![turn; 1 + random.index(6)]);
            for (number, packet) in sender.flush(random.unit()) {
                let number = if random.chance(0.01) { random.bits() as u32 } else { number };
                let packet = if random.chance(0.1) { damaged(&packet, &mut random) } else { packet };
                receiver.channels.accept(number, &packet);
            }
            while receiver.channels.receive().is_some() {}
        }
        broken += usize::from(ends.iter().any(|end| end.channels.is_broken()));
    }
    assert!((100..4_900).contains(&broken), "the damage was too light or too heavy to explore much: {broken}");
}
