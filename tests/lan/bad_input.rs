//! A match survives malformed and hostile traffic, from outside or from a member.

use shoalfire::engine::random::Random;
use shoalfire::game::components::Buttons;
use shoalfire::game::messages::Command;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::TICK_SECONDS;
use shoalfire::net::identity::DeviceSecret;
use shoalfire::net::link::{Delivery, MemoryLink};
use shoalfire::net::protocol::CommandPacket;
use shoalfire::net::room::{ChatPhrase, HostRequest, MatchId, MemberId, SeatClaim, ToHost};
use shoalfire::net::session::SessionState;
use shoalfire::net::transport::{Connectionless, Dialer};
use shoalfire::net::version::Version;

use crate::decoders::damaged;
use crate::sim_network::SimPacket;
use crate::sim_room::{host_options, machine, GuestScript, SimRoom, CONTENT, RANGE};

/// Two guests who walk in circles, so that any command that is lost or repeated shows as a correction.
fn bystanders() -> SimRoom {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    for name in ["Ann", "Bob"] {
        room.join(name, GuestScript::Steers(Box::new(|_, own| Command::new(glam::Vec2::Y, own.body.yaw + 0.03, 0.0))));
    }
    room.wait_for_divers();
    room
}

#[track_caller]
fn assert_unharmed(room: &mut SimRoom) {
    for guest in 0..2 {
        assert_eq!((room.state(guest), room.session(guest).reconnects()), (SessionState::Playing, 0));
        assert_eq!(room.client(guest).corrections(), 0);
        assert!(room.game().ticks() - room.client(guest).interpolated().tick < 12);
    }
}

#[test]
fn damaged_replayed_and_reflected_datagrams_harm_neither_end() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    room.network.state().recording = Some(Vec::new());
    room.join("Ann", GuestScript::Fights);
    room.join("Bob", GuestScript::Fights);
    room.wait_for_divers();
    let mut random = Random::new(1);
    for _ in 0..600 {
        for _ in 0..200 {
            let packet =
                room.network.state().recording.as_ref().map(|all| all[random.index(all.len())].clone()).unwrap();
            room.network.inject(match random.index(4) {
                0 => packet,
                1 => SimPacket { from: packet.to, to: packet.from, ..packet },
                2 => SimPacket { from: (machine(66), 6).into(), ..packet },
                _ => SimPacket { bytes: damaged(&packet.bytes, &mut random), ..packet },
            });
        }
        room.tick();
    }
    assert_unharmed(&mut room);
    assert_eq!(room.names().len(), 2);
}

#[test]
fn a_flood_of_info_requests_earns_few_replies_and_fewer_bytes_than_it_cost() {
    let mut room = bystanders();
    let (request, mut random) = (Connectionless::InfoRequest { nonce: 1 }.encode(), Random::new(1));
    room.network.state().recording = Some(Vec::new());
    for _ in 0..300 {
        for port in 0..1_000 {
            let bytes = if port % 2 == 0 { request.clone() } else { vec![random.bits() as u8; random.index(2_000)] };
            room.network.inject(SimPacket { from: (machine(66), port).into(), to: room.address, bytes });
        }
        room.tick();
    }
    let sent = room.network.state().recording.take().unwrap();
    let replies = Vec::from_iter(sent.iter().filter(|packet| packet.to.ip() == machine(66)));
    assert!((100..=600).contains(&replies.len()), "{} replies in five seconds", replies.len());
    assert!(replies.iter().all(|reply| reply.bytes.len() <= request.len()));
    assert_unharmed(&mut room);
}

/// A member whose program sends whatever the test likes.
struct RogueClient(Dialer);

impl RogueClient {
    fn enter(room: &mut SimRoom) -> Self {
        let mut rogue =
            Self(Dialer::new(Box::new(room.network.socket(machine(66))), Version::of(&CONTENT), String::new()));
        rogue.0.dial(vec![room.address]);
        (0..30).for_each(|_| rogue.tick(room));
        let hello = rogue.hello("Rogue");
        rogue.send(Delivery::Reliable, hello);
        rogue.send(Delivery::Reliable, ToHost::Loaded(MatchId(1)).encode());
        (0..30).for_each(|_| rogue.tick(room));
        assert_eq!(room.game().players().iter().len(), 3);
        rogue
    }

    /// A true claim to a new seat.
    fn hello(&mut self, name: &str) -> Vec<u8> {
        let claim = SeatClaim { binding: self.0.connection().unwrap().binding(), name: name.to_owned(), device: None };
        let claim = Box::new(DeviceSecret::random().keys_for(self.0.room_id().unwrap()).sign(claim));
        ToHost::Hello { claim, receipts: Vec::new() }.encode()
    }

    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.0.connection().unwrap().send(delivery, message);
    }

    fn tick(&mut self, room: &mut SimRoom) {
        self.0.flush();
        // A rogue does not pace itself.
        self.0.transmit();
        room.tick();
        _ = self.0.poll(TICK_SECONDS);
        while self.0.connection().and_then(|connection| connection.receive()).is_some() {}
    }
}

fn command_message(last_command: u32, commands: Vec<Command>) -> Vec<u8> {
    let (mut near, mut far) = MemoryLink::pair();
    CommandPacket { acked_snapshot: 0, last_command, commands, ..CommandPacket::default() }.send(&mut near);
    MatchId(1).tag(far.receive_with_delivery().unwrap().1)
}

#[test]
fn a_member_who_floods_commands_fires_no_faster_than_the_rules() {
    let mut room = bystanders();
    let mut rogue = RogueClient::enter(&mut room);
    for batch in 1..=1_200 {
        rogue.send(
            Delivery::Unreliable,
            command_message(batch * 40, vec![Command { buttons: Buttons::FIRE, ..Command::default() }; 40]),
        );
        rogue.0.transmit();
        if batch % 10 == 0 {
            rogue.tick(&mut room);
        }
    }
    let shots = room.game().players().iter().find(|player| player.name == "Rogue").unwrap().state.shots;
    assert!((15..=24).contains(&shots), "{shots} shots in two seconds, and half a second of credit");
    assert_unharmed(&mut room);
}

#[test]
fn a_member_who_says_anything_at_all_harms_nobody_else() {
    let mut room = bystanders();
    let (mut rogue, mut random) = (RogueClient::enter(&mut room), Random::new(1));
    room.network.state().bytes_to.clear();
    for tick in 1..=600_u32 {
        let number = random.bits();
        let wild = Command {
            upgrade_pick: Some(random.bits() as u8),
            stick: [number as i8; 2],
            yaw: number as u16,
            pitch: i16::MIN,
            buttons: Buttons(number as u16),
            weapon: 255,
            view_tick_sixteenths: number as u32,
            blocked: shoalfire::game::messages::BlockedDirections([number as u8, (number >> 8) as u8]),
        };
        let messages = [
            command_message(tick.wrapping_mul(40 << (tick % 28)), vec![wild; 40]),
            ToHost::Chat(ChatPhrase::Help).encode(),
            ToHost::Ready(tick % 2 == 0).encode(),
            ToHost::Loaded(MatchId(1)).encode(),
            ToHost::Request(HostRequest::Stop).encode(),
            ToHost::Request(HostRequest::Configure(MatchSetup::default())).encode(),
            ToHost::Request(HostRequest::HandOver(MemberId(tick % 4))).encode(),
            rogue.hello("Again"),
        ];
        for message in messages.iter().cycle().take(70) {
            let bytes = if random.chance(0.5) { damaged(message, &mut random) } else { message.clone() };
            if !matches!(ToHost::decode(&bytes), Ok(ToHost::Leave | ToHost::Watch(true))) && bytes.len() <= 1_200 {
                rogue.send(Delivery::Unreliable, bytes);
            }
        }
        rogue.tick(&mut room);
    }
    assert_unharmed(&mut room);
    assert_eq!(room.game().players().iter().len(), 3);
    assert!(room.client(0).interpolated().entities.iter().all(|entity| entity.position.length() < 100.0));
    let bytes = room.network.state().bytes_to[&machine(2)];
    assert!(bytes < 50_000, "a bystander was sent {bytes} bytes in ten seconds");
}

#[test]
fn a_member_whose_message_never_ends_loses_their_place() {
    let mut room = bystanders();
    let mut rogue = RogueClient::enter(&mut room);
    rogue.send(Delivery::Reliable, vec![7; 100_000]);
    (0..120).for_each(|_| rogue.tick(&mut room));
    assert_eq!(room.names().len(), 2);
    assert_unharmed(&mut room);
}
