//! A match goes on whatever is thrown at it, from outside or by someone who has joined.

use shoalfire::engine::random::Random;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::TICK_SECONDS;
use shoalfire::net::link::{Delivery, MemoryLink};
use shoalfire::net::protocol::Input;
use shoalfire::net::room::{Phrase, Request, Round, Setup, ToHost};
use shoalfire::net::session::State;
use shoalfire::net::transport::{Datagram, Dialer};
use shoalfire::net::version::Version;

use crate::air::Packet;
use crate::decoders::damaged;
use crate::party::{machine, plan, Habit, Party, CONTENT, RANGE};

/// Two guests who walk in circles, so that any command that is lost or repeated shows as a correction.
fn bystanders() -> Party {
    let mut party = Party::new(plan("quiet", &RANGE));
    for name in ["Ann", "Bob"] {
        party.invite(name, Habit::Steers(Box::new(|_, own| Command::new(glam::Vec2::Y, own.body.yaw + 0.03, 0.0))));
    }
    party.begin();
    party
}

#[track_caller]
fn assert_unharmed(party: &mut Party) {
    for guest in 0..2 {
        assert_eq!((party.state(guest), party.session(guest).reconnects()), (State::Playing, 0));
        assert_eq!(party.client(guest).corrections(), 0);
        assert!(party.game().ticks() - party.client(guest).shown().tick < 12);
    }
}

#[test]
fn damaged_replayed_and_reflected_datagrams_harm_neither_end() {
    let mut party = Party::new(plan("quiet", &RANGE));
    party.air.medium().recording = Some(Vec::new());
    party.invite("Ann", Habit::Fights);
    party.invite("Bob", Habit::Fights);
    party.begin();
    let mut random = Random::new(1);
    for _ in 0..600 {
        for _ in 0..200 {
            let packet = party.air.medium().recording.as_ref().map(|all| all[random.index(all.len())].clone()).unwrap();
            party.air.inject(match random.index(4) {
                0 => packet,
                1 => Packet { from: packet.to, to: packet.from, ..packet },
                2 => Packet { from: (machine(66), 6).into(), ..packet },
                _ => Packet { bytes: damaged(&packet.bytes, &mut random), ..packet },
            });
        }
        party.tick();
    }
    assert_unharmed(&mut party);
    assert_eq!(party.names().len(), 2);
}

#[test]
fn a_flood_of_knocks_earns_few_replies_and_fewer_bytes_than_it_cost() {
    let mut party = bystanders();
    let (knock, mut random) = (Datagram::Knock { nonce: 1 }.encode(), Random::new(1));
    party.air.medium().recording = Some(Vec::new());
    for _ in 0..300 {
        for port in 0..1_000 {
            let bytes = if port % 2 == 0 { knock.clone() } else { vec![random.bits() as u8; random.index(2_000)] };
            party.air.inject(Packet { from: (machine(66), port).into(), to: party.address, bytes });
        }
        party.tick();
    }
    let sent = party.air.medium().recording.take().unwrap();
    let replies = Vec::from_iter(sent.iter().filter(|packet| packet.to.ip() == machine(66)));
    assert!((100..=600).contains(&replies.len()), "{} replies in five seconds", replies.len());
    assert!(replies.iter().all(|reply| reply.bytes.len() <= knock.len()));
    assert_unharmed(&mut party);
}

/// A member whose program says whatever the test likes.
struct Rogue(Dialer);

impl Rogue {
    fn enter(party: &mut Party) -> Self {
        let mut rogue =
            Self(Dialer::new(Box::new(party.air.socket(machine(66))), Version::of(&CONTENT), String::new()));
        rogue.0.call(vec![party.address]);
        (0..30).for_each(|_| rogue.tick(party));
        rogue.send(Delivery::Reliable, ToHost::Hello { name: "Rogue".to_owned(), key: 0 }.encode());
        rogue.send(Delivery::Reliable, ToHost::Loaded(Round(1)).encode());
        (0..30).for_each(|_| rogue.tick(party));
        assert_eq!(party.game().players().iter().len(), 3);
        rogue
    }

    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.0.connection().unwrap().send(delivery, message);
    }

    fn tick(&mut self, party: &mut Party) {
        self.0.flush();
        party.tick();
        _ = self.0.poll(TICK_SECONDS);
        while self.0.connection().and_then(|connection| connection.receive()).is_some() {}
    }
}

fn input(last_command: u32, commands: Vec<Command>) -> Vec<u8> {
    let (mut near, mut far) = MemoryLink::pair();
    Input { frame: 0, last_command, commands }.send(&mut near);
    Round(1).label(far.take().unwrap().1)
}

#[test]
fn a_member_who_floods_commands_fires_no_faster_than_the_rules() {
    let mut party = bystanders();
    let mut rogue = Rogue::enter(&mut party);
    for batch in 1..=1_200 {
        rogue.send(
            Delivery::Latest,
            input(batch * 40, vec![Command { buttons: Buttons::FIRE, ..Command::default() }; 40]),
        );
        rogue.0.transmit();
        if batch % 10 == 0 {
            rogue.tick(&mut party);
        }
    }
    let shots = party.game().players().iter().find(|player| player.name == "Rogue").unwrap().tally.shots;
    assert!((15..=24).contains(&shots), "{shots} shots in two seconds, and half a second of credit");
    assert_unharmed(&mut party);
}

#[test]
fn a_member_who_says_anything_at_all_harms_nobody_else() {
    let mut party = bystanders();
    let (mut rogue, mut random) = (Rogue::enter(&mut party), Random::new(1));
    party.air.medium().bytes_to.clear();
    for tick in 1..=600_u32 {
        let number = random.bits();
        let wild = Command {
            pick: Some(random.bits() as u8),
            stick: [number as i8; 2],
            yaw: number as u16,
            pitch: i16::MIN,
            buttons: Buttons(number as u8),
            weapon: 255,
            seen: number as u32,
            barred: shoalfire::game::diver::Barred([number as u8, (number >> 8) as u8]),
        };
        let messages = [
            input(tick.wrapping_mul(40 << (tick % 28)), vec![wild; 40]),
            ToHost::Say(Phrase::Help).encode(),
            ToHost::Ready(tick % 2 == 0).encode(),
            ToHost::Loaded(Round(1)).encode(),
            ToHost::Request(Request::Stop).encode(),
            ToHost::Request(Request::Configure(Setup::default())).encode(),
            ToHost::Hello { name: "Again".to_owned(), key: number }.encode(),
        ];
        for message in messages.iter().cycle().take(70) {
            let bytes = if random.chance(0.5) { damaged(message, &mut random) } else { message.clone() };
            if ToHost::decode(&bytes) != Ok(ToHost::Leave) && bytes.len() <= 1_200 {
                rogue.send(Delivery::Latest, bytes);
            }
        }
        rogue.tick(&mut party);
    }
    assert_unharmed(&mut party);
    assert_eq!(party.game().players().iter().len(), 3);
    assert!(party.client(0).shown().figures.iter().all(|figure| figure.position.length() < 100.0));
    let bytes = party.air.medium().bytes_to[&machine(2)];
    assert!(bytes < 50_000, "a bystander was sent {bytes} bytes in ten seconds");
}

#[test]
fn a_member_whose_message_never_ends_loses_their_place() {
    let mut party = bystanders();
    let mut rogue = Rogue::enter(&mut party);
    rogue.send(Delivery::Reliable, vec![7; 100_000]);
    (0..120).for_each(|_| rogue.tick(&mut party));
    assert_eq!(party.names().len(), 2);
    assert_unharmed(&mut party);
}
