//! Admission: who gets in, under what name, and what the rest are told.

use std::sync::Arc;

use shoalfire::game::content::Content;
use shoalfire::game::player_name;
use shoalfire::net::client::Client;
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::host::HostOptions;
use shoalfire::net::session::{JoinRequest, Session, SessionState};
use shoalfire::net::transport::{Connectionless, Datagram, Dialer};
use shoalfire::net::version::Version;

use crate::sim_network::{LinkConditions, SimPacket};
use crate::sim_room::{host_options, machine, socket_factory, GuestScript, SimRoom, CONTENT, RANGE};
use shoalfire::game::built_in::built_in_assets;

const PASSWORD: &str = "kelp forest";

fn locked() -> SimRoom {
    SimRoom::new(HostOptions { password: PASSWORD.to_owned(), ..host_options("quiet", &RANGE) })
}

fn outcome(room: &mut SimRoom, number: u8, name: &str, password: &str) -> SessionState {
    let guest = room.join_from(machine(number), JoinRequest::new(name, password), GuestScript::Watches);
    room.wait_for_admission(guest)
}

#[test]
fn a_locked_room_takes_only_its_password() {
    let mut room = locked();
    assert_eq!(outcome(&mut room, 2, "Ann", ""), SessionState::Ended(DisconnectReason::Locked));
    assert_eq!(outcome(&mut room, 2, "Ann", "kelp Forest"), SessionState::Ended(DisconnectReason::WrongPassword));
    assert!(room.names().is_empty());
    assert_eq!(outcome(&mut room, 2, "Ann", PASSWORD), SessionState::Lobby);
    assert_eq!(outcome(&mut SimRoom::new(host_options("quiet", &RANGE)), 2, "Ann", "needless"), SessionState::Lobby);
}

#[test]
fn a_recorded_join_shows_no_secret_and_gets_nobody_in_when_played_back() {
    let mut room = locked();
    room.network.state().recording = Some(Vec::new());
    assert_eq!(outcome(&mut room, 2, "Annabelle", PASSWORD), SessionState::Lobby);
    let recording = room.network.state().recording.take().unwrap();
    room.session(0).leave();
    room.within(0.5, |room| room.names().is_empty());

    // Text on the wire is not aligned to bytes, so look for it bit by bit.
    let bits =
        |bytes: &[u8], order: [u8; 8]| Vec::from_iter(bytes.iter().flat_map(|byte| order.map(|bit| byte >> bit & 1)));
    let holds = |packet: &SimPacket, text: &str| {
        let (wire, text) =
            (bits(&packet.bytes, [0, 1, 2, 3, 4, 5, 6, 7]), bits(text.as_bytes(), [7, 6, 5, 4, 3, 2, 1, 0]));
        wire.windows(text.len()).any(|window| window == text)
    };
    assert!(recording.iter().any(|packet| holds(packet, "Shoalfire")), "the room's name is public");
    assert!(!recording.iter().any(|packet| holds(packet, PASSWORD) || holds(packet, "Annabelle")));

    let host = room.address;
    for packet in recording.into_iter().filter(|packet| packet.to == host) {
        room.network.inject(packet);
        room.run(0.1);
    }
    assert!(room.names().is_empty());
}

#[test]
fn passwords_can_be_tried_only_once_a_second() {
    let (mut room, mut guesses) = (locked(), 0);
    let dial = |room: &SimRoom| {
        let mut dialer =
            Dialer::new(Box::new(room.network.socket(machine(9))), Version::of(&CONTENT), "guess".to_owned());
        dialer.dial(vec![room.address]);
        dialer
    };
    let mut dialers = Vec::from_iter((0..10).map(|_| dial(&room)));
    for _ in 0..600 {
        room.tick();
        for dialer in &mut dialers {
            if dialer.poll(1.0 / 60.0) == Err(DisconnectReason::WrongPassword) {
                (guesses, *dialer) = (guesses + 1, dial(&room));
            }
            dialer.flush();
        }
    }
    assert!((10..=18).contains(&guesses), "{guesses} guesses in ten seconds");
}

#[test]
fn sixteen_players_and_eight_watchers_get_in_at_once_on_bad_wifi_and_the_next_is_told_that_it_is_full() {
    let mut room = SimRoom::new(host_options("deathmatch", &RANGE));
    room.network.state().conditions = LinkConditions::BAD_WIFI;
    // The longest names make the longest roster.
    (0..24).for_each(|_| _ = room.join(&"🐠".repeat(16), GuestScript::idles()));
    let sees_all = |client: &&Client| client.interpolated().players.len() == 16;
    room.within(12.0, |room| room.guests.iter().all(|guest| guest.bot.client.as_ref().filter(sees_all).is_some()));
    room.run(1.0);
    assert_eq!((0..24).filter(|&guest| room.client(guest).player().is_none()).count(), 8);
    assert_eq!(room.game().players().iter().len(), 16);
    assert_eq!(outcome(&mut room, 99, "Late", ""), SessionState::Ended(DisconnectReason::Full));
    room.session(0).leave();
    room.run(0.5);
    assert_eq!(outcome(&mut room, 99, "Late", ""), SessionState::Loading);
}

#[test]
fn other_content_is_refused_before_loading_with_both_versions_named() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    let other = Arc::new(Content::load(&built_in_assets()).unwrap());
    let (host, own) = (Version::of(&CONTENT), Version::of(&other));
    let guest = room.join("Ann", GuestScript::Watches);
    *room.session(guest) = Session::join_with_sockets(
        socket_factory(&room.network, machine(2)),
        &room.address.to_string(),
        JoinRequest::new("Ann", ""),
        other,
    );
    let reason = DisconnectReason::WrongVersion { host: host.clone(), own: own.clone(), page: None };
    assert_eq!(room.wait_for_admission(guest), SessionState::Ended(reason.clone()));
    let [message, host, own] = [reason.to_string(), host.to_string(), own.to_string()];
    assert!(host != own && message.contains(&host) && message.contains(&own), "{message}");
}

#[test]
fn the_host_itself_turns_away_another_protocol() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    room.network.state().recording = Some(Vec::new());
    outcome(&mut room, 2, "Ann", "");
    let recording = room.network.state().recording.take().unwrap();
    let request = recording
        .iter()
        .find(|packet| {
            matches!(Datagram::decode(&packet.bytes), Ok(Datagram::Plaintext(Connectionless::ConnectRequest { .. })))
        })
        .unwrap();
    let Ok(Datagram::Plaintext(Connectionless::ConnectRequest { nonce, cookie, version, share })) =
        Datagram::decode(&request.bytes)
    else {
        unreachable!()
    };
    let mut answers = |protocol, cookie| {
        room.network.state().recording = Some(Vec::new());
        let bytes =
            Connectionless::ConnectRequest { nonce, cookie, version: Version { protocol, ..version.clone() }, share }
                .encode();
        room.network.inject(SimPacket { bytes, ..*request });
        room.tick();
        let sent = room.network.state().recording.take().unwrap();
        sent.iter().any(|packet| {
            matches!(Datagram::decode(&packet.bytes), Ok(Datagram::Plaintext(Connectionless::ConnectResponse { .. })))
        })
    };
    assert!(!answers(version.protocol + 1, cookie) && !answers(version.protocol, !cookie));
    assert!(answers(version.protocol, cookie));
}

#[test]
fn a_join_that_goes_one_way_or_nowhere_ends_within_five_seconds() {
    for cut in [(machine(1), machine(2)), (machine(2), machine(1))] {
        let mut room = SimRoom::new(host_options("quiet", &RANGE));
        room.network.state().cuts.push(cut);
        assert_eq!(outcome(&mut room, 2, "Ann", ""), SessionState::Ended(DisconnectReason::NoAnswer));
    }
}

#[test]
fn names_stay_intact_and_are_told_apart() {
    let mut room = SimRoom::new(host_options("deathmatch", &RANGE));
    let long = "Водолаз-глубоководник";
    for name in ["Zoë", "ZOE\u{308}", "Zoë 2", "深海 🐠", long, long, "\u{1b}[2J\u{7}\n", ""] {
        let guest = room.join(name, GuestScript::idles());
        room.wait_for_admission(guest);
    }
    room.wait_for_divers();
    room.run(0.5);
    let expected = ["Zoë", "ZOË 2", "Zoë 2 2", "深海 🐠", "Водолаз-глубоков", "Водолаз-глубок 2", "[2J", "Diver"];
    assert_eq!(room.names(), expected);
    assert!(expected.iter().all(|name| player_name::fits(name)));
    assert_eq!(Vec::from_iter((0..8).map(|guest| room.client(0).name(room.slot(guest)))), expected);
}

#[test]
fn the_kicked_are_told_and_stay_out_for_five_minutes() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    let host = room.join_as_host("Hana", GuestScript::idles());
    let [awake, asleep] = ["Awake", "Asleep"].map(|name| room.join(name, GuestScript::idles()));
    room.wait_for_divers();
    room.guests[asleep].script = GuestScript::Sleeps;
    room.run(10.0);
    for guest in [host, awake, asleep] {
        let member = room.session(guest).me().unwrap().id;
        room.session(host).kick(member);
    }
    room.within(0.5, |room| room.state(awake) == SessionState::Ended(DisconnectReason::Kicked));
    room.run(30.0);
    room.guests[asleep].script = GuestScript::idles();
    room.within(1.0, |room| room.state(asleep) == SessionState::Ended(DisconnectReason::Kicked));
    assert_eq!((room.names(), room.game().players().iter().len()), (vec!["Hana".to_owned()], 1));

    assert_eq!(outcome(&mut room, 3, "Disguised", ""), SessionState::Ended(DisconnectReason::Kicked));
    assert_eq!(outcome(&mut room, 9, "Awake", ""), SessionState::Loading, "another person may have the name");
    room.run(270.0);
    assert_eq!(outcome(&mut room, 3, "Forgiven", ""), SessionState::Loading);
}
