//! Who gets in, under what name, and what the rest are told.

use std::sync::Arc;

use shoalfire::engine::content::Assets;
use shoalfire::engine::name;
use shoalfire::game::content::Content;
use shoalfire::net::failure::Failure;
use shoalfire::net::host::HostPlan;
use shoalfire::net::session::{Guest, Session, State};
use shoalfire::net::transport::{Datagram, Dialer};
use shoalfire::net::version::Version;

use crate::air::{Packet, Weather};
use crate::party::{machine, plan, Habit, Party, CONTENT, RANGE};

const PASSWORD: &str = "kelp forest";

fn locked() -> Party {
    Party::new(HostPlan { password: PASSWORD.to_owned(), ..plan("quiet", &RANGE) })
}

fn outcome(party: &mut Party, number: u8, name: &str, password: &str) -> State {
    let guest = party.invite_from(machine(number), Guest::new(name, password), Habit::Watches);
    party.settle(guest)
}

#[test]
fn a_locked_room_takes_only_its_password() {
    let mut party = locked();
    assert_eq!(outcome(&mut party, 2, "Ann", ""), State::Ended(Failure::Locked));
    assert_eq!(outcome(&mut party, 2, "Ann", "kelp Forest"), State::Ended(Failure::WrongPassword));
    assert!(party.names().is_empty());
    assert_eq!(outcome(&mut party, 2, "Ann", PASSWORD), State::Lobby);
    assert_eq!(outcome(&mut Party::new(plan("quiet", &RANGE)), 2, "Ann", "needless"), State::Lobby);
}

#[test]
fn a_recorded_join_shows_no_secret_and_gets_nobody_in_when_played_back() {
    let mut party = locked();
    party.air.medium().recording = Some(Vec::new());
    assert_eq!(outcome(&mut party, 2, "Annabelle", PASSWORD), State::Lobby);
    let recording = party.air.medium().recording.take().unwrap();
    party.session(0).leave();
    party.within(0.5, |party| party.names().is_empty());

    // Text on the wire is not aligned to bytes, so look for it bit by bit.
    let bits =
        |bytes: &[u8], order: [u8; 8]| Vec::from_iter(bytes.iter().flat_map(|byte| order.map(|bit| byte >> bit & 1)));
    let holds = |packet: &Packet, text: &str| {
        let (wire, text) =
            (bits(&packet.bytes, [0, 1, 2, 3, 4, 5, 6, 7]), bits(text.as_bytes(), [7, 6, 5, 4, 3, 2, 1, 0]));
        wire.windows(text.len()).any(|window| window == text)
    };
    assert!(recording.iter().any(|packet| holds(packet, "Shoalfire")), "the room's name is public");
    assert!(!recording.iter().any(|packet| holds(packet, PASSWORD) || holds(packet, "Annabelle")));

    let host = party.address;
    for packet in recording.into_iter().filter(|packet| packet.to == host) {
        party.air.inject(packet);
        party.run(0.1);
    }
    assert!(party.names().is_empty());
}

#[test]
fn passwords_can_be_tried_only_once_a_second() {
    let (mut party, mut guesses) = (locked(), 0);
    let dial = |party: &Party| {
        let mut dialer = Dialer::new(Box::new(party.air.socket(machine(9))), Version::of(&CONTENT), "guess".to_owned());
        dialer.call(vec![party.address]);
        dialer
    };
    let mut dialers = Vec::from_iter((0..10).map(|_| dial(&party)));
    for _ in 0..600 {
        party.tick();
        for dialer in &mut dialers {
            if dialer.poll(1.0 / 60.0) == Err(Failure::WrongPassword) {
                (guesses, *dialer) = (guesses + 1, dial(&party));
            }
            dialer.flush();
        }
    }
    assert!((10..=18).contains(&guesses), "{guesses} guesses in ten seconds");
}

#[test]
fn sixteen_get_in_at_once_on_bad_wifi_and_the_next_is_told_that_it_is_full() {
    let mut party = Party::new(plan("deathmatch", &RANGE));
    party.air.medium().weather = Weather::BAD_WIFI;
    // The longest names make the longest roster.
    (0..16).for_each(|_| _ = party.invite(&"🐠".repeat(16), Habit::idles()));
    party.begin();
    assert_eq!(party.game().players().iter().len(), 16);
    assert_eq!(outcome(&mut party, 99, "Late", ""), State::Ended(Failure::Full));
    party.session(0).leave();
    party.run(0.5);
    assert_eq!(outcome(&mut party, 99, "Late", ""), State::Loading);
}

#[test]
fn other_content_is_refused_before_loading_with_both_versions_named() {
    let mut party = Party::new(plan("quiet", &RANGE));
    let other = Arc::new(Content::load(&Assets::built_in()).unwrap());
    let (host, own) = (Version::of(&CONTENT), Version::of(&other));
    let guest = party.invite("Ann", Habit::Watches);
    *party.session(guest) =
        Session::join_through(party.opener(machine(2)), &party.address.to_string(), Guest::default(), other);
    let failure = Failure::WrongVersion { host: host.clone(), own: own.clone() };
    assert_eq!(party.settle(guest), State::Ended(failure.clone()));
    let [message, host, own] = [failure.to_string(), host.to_string(), own.to_string()];
    assert!(host != own && message.contains(&host) && message.contains(&own), "{message}");
}

#[test]
fn the_host_itself_turns_away_another_protocol() {
    let mut party = Party::new(plan("quiet", &RANGE));
    party.air.medium().recording = Some(Vec::new());
    outcome(&mut party, 2, "Ann", "");
    let recording = party.air.medium().recording.take().unwrap();
    let offer =
        recording.iter().find(|packet| matches!(Datagram::decode(&packet.bytes), Ok(Datagram::Offer { .. }))).unwrap();
    let Ok(Datagram::Offer { nonce, cookie, version, share }) = Datagram::decode(&offer.bytes) else { unreachable!() };
    let mut answers = |protocol, cookie| {
        party.air.medium().recording = Some(Vec::new());
        let bytes = Datagram::Offer { nonce, cookie, version: Version { protocol, ..version.clone() }, share }.encode();
        party.air.inject(Packet { bytes, ..*offer });
        party.tick();
        let sent = party.air.medium().recording.take().unwrap();
        sent.iter().any(|packet| matches!(Datagram::decode(&packet.bytes), Ok(Datagram::Answer { .. })))
    };
    assert!(!answers(version.protocol + 1, cookie) && !answers(version.protocol, !cookie));
    assert!(answers(version.protocol, cookie));
}

#[test]
fn a_join_that_goes_one_way_or_nowhere_ends_within_five_seconds() {
    for cut in [(machine(1), machine(2)), (machine(2), machine(1))] {
        let mut party = Party::new(plan("quiet", &RANGE));
        party.air.medium().cuts.push(cut);
        assert_eq!(outcome(&mut party, 2, "Ann", ""), State::Ended(Failure::NoAnswer));
    }
}

#[test]
fn names_stay_intact_and_are_told_apart() {
    let mut party = Party::new(plan("deathmatch", &RANGE));
    let long = "Водолаз-глубоководник";
    for name in ["Zoë", "ZOE\u{308}", "Zoë 2", "深海 🐠", long, long, "\u{1b}[2J\u{7}\n", ""] {
        let guest = party.invite(name, Habit::idles());
        party.settle(guest);
    }
    party.begin();
    party.run(0.5);
    let expected = ["Zoë", "ZOË 2", "Zoë 2 2", "深海 🐠", "Водолаз-глубоков", "Водолаз-глубок 2", "[2J", "Diver"];
    assert_eq!(party.names(), expected);
    assert!(expected.iter().all(|name| name::fits(name)));
    assert_eq!(Vec::from_iter((0..8).map(|guest| party.client(0).name(party.slot(guest)))), expected);
}

#[test]
fn the_kicked_are_told_and_stay_out_for_five_minutes() {
    let mut party = Party::new(plan("quiet", &RANGE));
    let host = party.invite_host("Hana", Habit::idles());
    let [awake, asleep] = ["Awake", "Asleep"].map(|name| party.invite(name, Habit::idles()));
    party.begin();
    party.guests[asleep].habit = Habit::Sleeps;
    party.run(10.0);
    for guest in [host, awake, asleep] {
        let member = party.session(guest).me().unwrap().id;
        party.session(host).kick(member);
    }
    party.within(0.5, |party| party.state(awake) == State::Ended(Failure::Kicked));
    party.run(30.0);
    party.guests[asleep].habit = Habit::idles();
    party.within(1.0, |party| party.state(asleep) == State::Ended(Failure::Kicked));
    assert_eq!((party.names(), party.game().players().iter().len()), (vec!["Hana".to_owned()], 1));

    assert_eq!(outcome(&mut party, 3, "Disguised", ""), State::Ended(Failure::Kicked));
    assert_eq!(outcome(&mut party, 9, "Awake", ""), State::Loading, "another person may have the name");
    party.run(270.0);
    assert_eq!(outcome(&mut party, 3, "Forgiven", ""), State::Loading);
}
