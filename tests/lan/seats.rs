//! A seat belongs to a device's secret: not to an address, a name, or whoever has seen it claimed.

use shoalfire::game::components::PlayerId;
use shoalfire::game::state::PlayerState;
use shoalfire::game::TICK_SECONDS;
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::identity::{DeviceSecret, Signed};
use shoalfire::net::link::Delivery;
use shoalfire::net::migration::{HostDevice, PeerMessage, PeerStatus, StatusReport, Term};
use shoalfire::net::room::{MatchId, ScoreReceipt, SeatClaim, ToGuest, ToHost};
use shoalfire::net::session::{JoinRequest, SessionState};
use shoalfire::net::transport::{Dialer, PeerSocket};
use shoalfire::net::version::Version;

use crate::sim_room::{host_options, machine, GuestScript, SimRoom, CONTENT, RANGE};

/// A match between two who join with these requests from machines 2 and 3, in which the first has scored.
fn contest(mode: &str, requests: [JoinRequest; 2]) -> SimRoom {
    let mut room = SimRoom::new(host_options(mode, &RANGE));
    for ((request, script), number) in requests.into_iter().zip([GuestScript::Fights, GuestScript::idles()]).zip(2..) {
        let guest = room.join_from(machine(number), request, script);
        room.wait_for_admission(guest);
    }
    room.wait_for_divers();
    room.within(90.0, |room| room.player(0).state.score > 0);
    room.guests[0].script = GuestScript::idles();
    room.run(0.5);
    room
}

/// Joins, and waits for a slot in the match, for no longer than it takes on a perfect network.
#[track_caller]
fn come_back(room: &mut SimRoom, number: u8, request: &JoinRequest) -> usize {
    let guest = room.join_from(machine(number), request.clone(), GuestScript::idles());
    room.within(0.6, |room| room.guests[guest].bot.client.as_ref().is_some_and(|client| client.player().is_some()));
    guest
}

fn standing(room: &SimRoom, guest: usize) -> (PlayerId, [u32; 3]) {
    let PlayerState { score, kills, shots, .. } = room.player(guest).state;
    (room.slot(guest), [score, kills, shots])
}

#[test]
fn a_killed_duellist_gets_their_seat_back_at_once_from_another_address_and_nobody_else_does() {
    let ann = JoinRequest::new("Ann", "");
    let mut room = contest("duel", [ann.clone(), JoinRequest::new("Bob", "")]);
    let before = standing(&room, 0);
    room.guests[0].script = GuestScript::Sleeps;
    room.run(6.0);
    let impostor = room.join_from(machine(2), JoinRequest::new("Ann", ""), GuestScript::Watches);
    room.wait_for_admission(impostor);
    assert!(room.session(impostor).me().is_some_and(|me| me.name == "Ann 2" && !me.plays()));
    room.session(impostor).leave();

    let again = come_back(&mut room, 77, &JoinRequest { name: "Anne".to_owned(), ..ann });
    assert_eq!((standing(&room, again), room.names()), (before, vec!["Ann".to_owned(), "Bob".to_owned()]));
}

#[test]
fn a_second_connection_with_the_same_secret_takes_the_seat_and_the_first_is_told() {
    let ann = JoinRequest::new("Ann", "");
    let mut room = contest("deathmatch", [ann.clone(), JoinRequest::new("Bob", "")]);
    let before = standing(&room, 0);
    let again = come_back(&mut room, 77, &ann);
    assert_eq!((standing(&room, again), room.state(0)), (before, SessionState::Ended(DisconnectReason::Replaced)));
}

#[test]
fn a_player_who_quits_and_joins_again_has_their_score_and_a_namesake_does_not() {
    let ann = JoinRequest::new("Ann", "");
    let mut room = contest("deathmatch", [ann.clone(), JoinRequest::new("Bob", "")]);
    let (_, before) = standing(&room, 0);
    room.session(0).leave();
    room.run(6.0);
    let namesake = come_back(&mut room, 2, &JoinRequest::new("Ann", ""));
    let again = come_back(&mut room, 2, &JoinRequest { name: "Anne".to_owned(), ..ann });
    assert_eq!((standing(&room, namesake).1, standing(&room, again).1), ([0; 3], before));
    assert_eq!(room.names(), ["Bob", "Ann 2", "Ann"]);
    room.server.close();
    assert_eq!(room.server.room().scoreboard.lines.len(), 3);
}

#[test]
fn namesakes_behind_one_address_keep_their_own_seats() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    let twins = [(); 2].map(|()| JoinRequest::new("Guest", ""));
    let first = twins.each_ref().map(|twin| room.join_from(machine(2), twin.clone(), GuestScript::idles()));
    room.wait_for_divers();
    first.iter().for_each(|&guest| room.guests[guest].script = GuestScript::Sleeps);
    room.run(3.0);
    for twin in [1, 0] {
        let again = come_back(&mut room, 2, &twins[twin]);
        assert_eq!(room.slot(again), room.slot(first[twin]));
    }
    assert_eq!(room.names().len(), 2);
}

#[test]
fn a_kick_follows_the_secret_to_another_address_and_spares_the_seated_at_the_same_one() {
    let mut room = SimRoom::new(host_options("quiet", &RANGE));
    let host = room.join_as_host("Hana", GuestScript::idles());
    let [ann, bob] = ["Ann", "Bob"].map(|name| JoinRequest::new(name, ""));
    let [kicked, _] = [&ann, &bob].map(|request| room.join_from(machine(2), request.clone(), GuestScript::idles()));
    room.wait_for_divers();
    let member = room.session(kicked).me().unwrap().id;
    room.session(host).kick(member);
    room.run(0.5);
    let disguised = room.join_from(machine(77), JoinRequest { name: "Eve".to_owned(), ..ann }, GuestScript::Watches);
    assert_eq!(room.wait_for_admission(disguised), SessionState::Ended(DisconnectReason::Kicked));
    come_back(&mut room, 2, &bob);
}

#[test]
fn a_client_that_freezes_at_any_point_of_its_handshake_gets_in() {
    for (frames, seconds) in (1..=4).flat_map(|frames| [(frames, 6.0), (frames, 25.0)]) {
        let mut room = SimRoom::new(host_options("quiet", &RANGE));
        let guest = room.join("Ann", GuestScript::Watches);
        (0..frames).for_each(|_| room.tick());
        room.guests[guest].script = GuestScript::Sleeps;
        room.run(seconds);
        room.guests[guest].script = GuestScript::Watches;
        assert_eq!(room.wait_for_admission(guest), SessionState::Lobby, "frozen for {seconds} s after {frames} frames");
    }
}

/// A modified client, which has made a connection and keeps all that it is sent.
struct ModifiedClient {
    dialer: Dialer,
    secret: DeviceSecret,
    received: Vec<Vec<u8>>,
}

impl ModifiedClient {
    fn connect(room: &mut SimRoom) -> Self {
        let mut dialer = Dialer::new(Box::new(room.network.socket(machine(66))), Version::of(&CONTENT), String::new());
        dialer.dial(vec![room.address]);
        let mut client = Self { dialer, secret: DeviceSecret::random(), received: Vec::new() };
        client.run(room, 10);
        client
    }

    fn claim(&mut self, secret: DeviceSecret) -> Signed<SeatClaim> {
        let binding = self.dialer.connection().unwrap().binding();
        let claim = SeatClaim { binding, name: "Eve".to_owned(), device: Some(HostDevice::Computer) };
        secret.keys_for(self.dialer.room_id().unwrap()).sign(claim)
    }

    fn greet(&mut self, room: &mut SimRoom, claim: Signed<SeatClaim>, receipt: Option<Signed<ScoreReceipt>>) {
        let hello = ToHost::Hello { claim: Box::new(claim), receipts: Vec::from_iter(receipt) };
        for message in [hello, ToHost::Loaded(MatchId(1))] {
            self.dialer.connection().unwrap().send(Delivery::Reliable, message.encode());
        }
        self.run(room, 30);
    }

    fn run(&mut self, room: &mut SimRoom, ticks: u32) {
        for _ in 0..ticks {
            self.dialer.flush();
            room.tick();
            _ = self.dialer.poll(TICK_SECONDS);
            self.received.extend(std::iter::from_fn(|| self.dialer.connection()?.receive()));
        }
    }
}

#[test]
fn what_a_successor_is_told_holds_no_secret_and_claims_no_seat() {
    let ann = JoinRequest::new("Ann", "");
    let mut room = contest("deathmatch", [ann.clone(), JoinRequest::new("Bob", "")]);
    let mut heir = ModifiedClient::connect(&mut room);
    let own_claim = heir.claim(heir.secret);
    heir.greet(&mut room, own_claim, None);

    let bits =
        |bytes: &[u8], order: [u8; 8]| Vec::from_iter(bytes.iter().flat_map(|byte| order.map(|bit| byte >> bit & 1)));
    let was_told = |bytes: &[u8]| {
        let wanted = bits(bytes, [7, 6, 5, 4, 3, 2, 1, 0]);
        heir.received
            .iter()
            .any(|message| bits(message, [0, 1, 2, 3, 4, 5, 6, 7]).windows(wanted.len()).any(|it| it == wanted))
    };
    let key = ann.secret.keys_for(heir.dialer.room_id().unwrap()).public();
    assert!(was_told(&key.0) && !was_told(&ann.secret.0.to_le_bytes()) && !was_told(&ann.secret.0.to_be_bytes()));
    assert_ne!(key, ann.secret.keys_for(0).public(), "another room knows her by another key");

    // A host sees Ann's own claim, on its own connection to her.
    let replayed = heir.claim(ann.secret);
    for is_replay in [true, false] {
        let mut thief = ModifiedClient::connect(&mut room);
        let claim = if is_replay { replayed.clone() } else { Signed { signer: key, ..thief.claim(thief.secret) } };
        thief.greet(&mut room, claim, None);
        assert_eq!((room.state(0), room.names().len(), thief.received.len()), (SessionState::Playing, 3, 0));
    }
}

#[test]
fn a_guest_can_neither_sign_for_its_own_score_nor_talk_the_host_out_of_its_room() {
    let mut room = contest("deathmatch", ["Ann", "Bob"].map(|name| JoinRequest::new(name, "")));
    let mut cheat = ModifiedClient::connect(&mut room);
    let keys = cheat.secret.keys_for(cheat.dialer.room_id().unwrap());
    let state = PlayerState { score: 9, ..PlayerState::default() };
    let receipt = keys.sign(ScoreReceipt { holder: keys.public(), match_id: MatchId(1), player: PlayerId(2), state });
    let claim = cheat.claim(cheat.secret);
    cheat.greet(&mut room, claim, Some(receipt));
    assert_eq!(room.game().players().iter().find(|player| player.name == "Eve").unwrap().state.score, 0);

    let token = cheat.received.iter().find_map(|bytes| match ToGuest::decode(bytes) {
        Ok(ToGuest::Succession(succession)) => Some(succession.peer_token),
        _ => None,
    });
    let (query, mut asked) = (PeerMessage::Query { token: token.unwrap(), nonce: 1, is_from_host: true }, 0);
    // It stops using its connection, and says that it hosts the room, with the strongest claim that there is.
    for _ in 0..600 {
        cheat.dialer.send_to_peer(room.address.into(), &query.encode());
        room.tick();
        _ = cheat.dialer.poll(TICK_SECONDS);
        while let Some((route, bytes)) = cheat.dialer.receive_from_peer() {
            let Ok(PeerMessage::Query { nonce, .. }) = PeerMessage::decode(&bytes) else { continue };
            let status = PeerStatus::Hosting { term: Term { takeovers: u32::MAX, splits: 0 }, has_guests: true };
            cheat.dialer.send_to_peer(route, &PeerMessage::Reply(keys.sign(StatusReport { nonce, status })).encode());
            asked += 1;
        }
    }
    assert!(asked > 3, "its claim was never heard");
    assert_eq!([0, 1].map(|guest| room.state(guest)), [SessionState::Playing, SessionState::Playing]);
}
