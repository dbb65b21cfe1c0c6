//! Property tests and fuzzing: datagrams, room messages and addresses decode as they were encoded, and no bytes panic a
//! decoder.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Outfit, PlayerId, Team};
use shoalfire::game::content::modes::MatchLimits;
use shoalfire::game::content::Difficulty;
use shoalfire::game::daily::Day;
use shoalfire::game::player_name;
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::PlayerState;
use shoalfire::net::identity::{DeviceSecret, PublicKey, SeatKeys, Signed};
use shoalfire::net::lan::address::{shortest_text, HostAddress, DEFAULT_PORT};
use shoalfire::net::migration::{
    Candidacy, HostDevice, PeerMessage, PeerStatus, Placement, StatusReport, Term, QUERY_BYTES,
};
use shoalfire::net::room::{
    Ban, ChatPhrase, DismissReason, FormerMember, HostRequest, MatchId, Member, MemberId, ModReply, Participation,
    PossibleHost, Room, RoomStage, ScoreReceipt, SeatClaim, SeatRecord, Succession, Tally, ToGuest, ToHost,
};
use shoalfire::net::transport::{ConnectionId, Connectionless, Datagram, ServerInfo, MAX_DATAGRAM_BYTES};
use shoalfire::net::version::Version;

/// A copy of `bytes` with one random mutation.
pub fn damaged(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut bytes, place) = (bytes.to_vec(), random.index(bytes.len()));
    match random.index(12) {
        _ if bytes.is_empty() => bytes.push(0),
        0 => bytes.truncate(place),
        1 => bytes.insert(place, random.bits() as u8),
        2 => bytes[place..].fill_with(|| random.bits() as u8),
        3 => bytes.resize(random.index(3_000), 0xff),
        4 => bytes[place] = [0, 1, 2, 3, 0xff][random.index(5)],
        _ => bytes[place] ^= 1 << random.index(8),
    }
    bytes
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![".{0,20}".prop_map(|typed| player_name::clean(&typed)), Just("🐠".repeat(16))]
}

fn setup() -> impl Strategy<Value = MatchSetup> {
    (text(), text(), 0..16_usize, any::<(Option<u32>, Option<u32>)>()).prop_map(
        |(mode, level, bots, (score, seconds))| MatchSetup {
            mutators: vec![level.clone(); bots % 9],
            day: score.map(|number| Day { number }),
            mode,
            level,
            difficulty: Difficulty::ALL[bots % 3],
            bots,
            limits: MatchLimits { score, seconds },
            teams: bots % 2 == 1,
        },
    )
}

fn line() -> impl Strategy<Value = ScoreLine> {
    (0..16_u8, text(), any::<(u32, u32, bool)>()).prop_map(|(slot, name, (score, hits, has_left))| ScoreLine {
        player: PlayerId(slot),
        name,
        state: PlayerState { score, hits, ..PlayerState::default() },
        has_left,
    })
}

fn key() -> impl Strategy<Value = PublicKey> {
    any::<[u8; 32]>().prop_map(PublicKey)
}

fn address() -> impl Strategy<Value = SocketAddr> {
    let ip = prop_oneof![any::<[u8; 4]>().prop_map(IpAddr::from), any::<[u8; 16]>().prop_map(IpAddr::from)];
    (ip.prop_filter("unicast", |ip| !ip.is_multicast() && *ip != Ipv4Addr::BROADCAST), any::<u16>())
        .prop_map(Into::into)
}

fn term() -> impl Strategy<Value = Term> {
    prop_oneof![any::<(u32, u32)>(), Just((u32::MAX, u32::MAX))]
        .prop_map(|(takeovers, splits)| Term { takeovers, splits })
}

fn device() -> impl Strategy<Value = Option<HostDevice>> {
    prop::sample::select(vec![None, Some(HostDevice::Phone), Some(HostDevice::Computer)])
}

fn keys() -> SeatKeys {
    DeviceSecret(1).keys_for(1)
}

fn receipt() -> impl Strategy<Value = Box<Signed<ScoreReceipt>>> {
    (key(), any::<u32>(), line()).prop_map(|(holder, number, ScoreLine { player, state, .. })| {
        Box::new(keys().sign(ScoreReceipt { holder, match_id: MatchId(number), player, state }))
    })
}

fn succession() -> impl Strategy<Value = Succession> {
    let seat = (any::<u32>(), key(), address()).prop_map(|(id, key, address)| SeatRecord {
        member: MemberId(id),
        key,
        address,
    });
    let possible = (key(), vec(address(), 0..=2)).prop_map(|(key, addresses)| PossibleHost { key, addresses });
    let ban = (key(), option::of(address()), any::<u32>()).prop_map(|(key, address, until)| Ban {
        key,
        ip: address.map(|address| address.ip()),
        until,
    });
    let lists =
        (vec(seat, 0..=16), vec(possible, 0..=PossibleHost::MAX), vec(ban, 0..=Ban::MAX), vec((key(), line()), 0..=16));
    (key(), term(), any::<(u64, bool)>(), lists, option::of(vec(line(), 0..=32))).prop_map(
        |(host, term, (peer_token, is_on_one_machine), (seats, possible_hosts, bans, leavers), lines)| {
            let suspended_match = lines.map(|lines| Scoreboard { lines, ..Scoreboard::default() });
            Succession {
                host,
                term,
                peer_token,
                is_on_one_machine,
                seats,
                possible_hosts,
                bans,
                leavers,
                suspended_match,
            }
        },
    )
}

fn peer_message() -> impl Strategy<Value = PeerMessage> {
    let status = prop_oneof![
        (term(), any::<bool>()).prop_map(|(term, has_guests)| PeerStatus::Hosting { term, has_guests }),
        (key(), address()).prop_map(|(host, address)| PeerStatus::Following { host, address }),
        (term(), any::<(u32, u32)>(), device()).prop_map(|(term, (room_seconds, link_cost_ms), device)| {
            let placement = device.map(|device| Placement { device, link_cost_ms });
            PeerStatus::Seeking(Candidacy { term, room_seconds, placement })
        }),
    ];
    prop_oneof![
        any::<(u64, u64, bool)>().prop_map(|(token, nonce, is_from_host)| PeerMessage::Query {
            token,
            nonce,
            is_from_host
        }),
        (any::<u64>(), status)
            .prop_map(|(nonce, status)| PeerMessage::Reply(keys().sign(StatusReport { nonce, status }))),
    ]
}

fn room() -> impl Strategy<Value = Room> {
    use Participation::{Idles, Plays, Waits, Watches};
    let member = (any::<(u32, [bool; 5])>(), text()).prop_map(
        |((id, [is_host, is_ready, is_loaded, is_away, may_host]), name)| Member {
            id: MemberId(id),
            name,
            is_host,
            is_ready,
            is_loaded,
            is_away,
            may_host,
            participation: [Plays, Waits, Watches, Idles][id as usize % 4],
            ticket: id / 7,
            vote: is_ready.then_some(id as usize % 3),
            handicap: (id % 101) as u8,
            team: Team::ALL[id as usize % 2],
            outfit: Outfit([id as u16, (id >> 16) as u16, 0]),
            tally: Tally { matches: id, wins: id / 3, points: !id },
            ping_ms: 0,
        },
    );
    let stage = prop::sample::select(vec![
        RoomStage::Lobby,
        RoomStage::Countdown,
        RoomStage::Loading,
        RoomStage::Playing,
        RoomStage::Results,
    ]);
    (text(), setup(), stage, any::<u32>(), vec(member, 0..=24), vec(line(), 0..=32)).prop_map(
        |(name, setup, stage, number, members, lines)| {
            let scoreboard = Scoreboard { ticks: number, lines, ..Scoreboard::default() };
            let former =
                |it: &Member| FormerMember { key: !u64::from(it.ticket), name: it.name.clone(), tally: it.tally };
            let (former_members, ballot) =
                (members.iter().map(former).collect(), vec![setup.clone(); number as usize % 4]);
            let (match_id, has_handicap) = (MatchId(number), number % 5 == 0);
            Room {
                name,
                setup,
                stage,
                match_id,
                members,
                former_members,
                ballot,
                has_handicap,
                has_page: !has_handicap,
                scoreboard,
            }
        },
    )
}

fn to_host() -> impl Strategy<Value = ToHost> {
    prop_oneof![
        (any::<[u8; 32]>(), text(), device(), vec(receipt().prop_map(|it| *it), 0..3)).prop_map(
            |(binding, name, device, receipts)| {
                ToHost::Hello { claim: Box::new(keys().sign(SeatClaim { binding, name, device })), receipts }
            }
        ),
        any::<u32>().prop_map(|member| ToHost::Request(HostRequest::HandOver(MemberId(member)))),
        prop_oneof![any::<bool>().prop_map(ToHost::Ready), any::<bool>().prop_map(ToHost::Watch)],
        (0..3_usize).prop_map(ToHost::Vote),
        prop_oneof![text().prop_map(ToHost::Rename), any::<[u16; 3]>().prop_map(|ids| ToHost::Wear(Outfit(ids)))],
        prop::sample::select(&ChatPhrase::ALL[..]).prop_map(ToHost::Chat),
        any::<u32>().prop_map(|match_id| ToHost::Loaded(MatchId(match_id))),
        Just(ToHost::Leave),
        any::<bool>().prop_map(|wants_files| ToHost::AskForMod { wants_files }),
        setup().prop_map(|setup| ToHost::Request(HostRequest::Configure(setup))),
        prop::sample::select(vec![
            HostRequest::Start,
            HostRequest::Stop,
            HostRequest::Kick(MemberId(u32::MAX)),
            HostRequest::Shuffle,
            HostRequest::CallVote,
            HostRequest::SetHandicap(true),
            HostRequest::SetTeam(MemberId(7), Team::Second)
        ])
        .prop_map(ToHost::Request),
    ]
}

fn to_guest() -> impl Strategy<Value = ToGuest> {
    use DismissReason::{AwayTooLong, Full, HostLeft, Kicked, Replaced};
    prop_oneof![
        any::<(u32, u32)>().prop_map(|(files, bytes)| ToGuest::Mod(ModReply::Size { files, bytes })),
        any::<Vec<u8>>().prop_map(|bytes| ToGuest::Mod(ModReply::Chunk(bytes))),
        (any::<u32>(), room()).prop_map(|(number, room)| ToGuest::Room {
            you: MemberId(number),
            milliseconds_left: !number,
            room: Box::new(room)
        }),
        (vec(any::<(u32, u32)>().prop_map(|(id, ping)| (MemberId(id), ping)), 0..=16), any::<u32>())
            .prop_map(|(pings, room_seconds)| ToGuest::Pings { pings, room_seconds }),
        succession().prop_map(|succession| ToGuest::Succession(Box::new(succession))),
        receipt().prop_map(ToGuest::Receipt),
        Just(ToGuest::Rejoin),
        (key(), option::of(address())).prop_map(|(successor, address)| ToGuest::HostChanged { successor, address }),
        (text(), prop::sample::select(&ChatPhrase::ALL[..])).prop_map(|(name, phrase)| ToGuest::Chat(name, phrase)),
        prop::sample::select(vec![Full, Kicked, HostLeft, AwayTooLong, Replaced]).prop_map(ToGuest::Dismissed),
    ]
}

fn datagram() -> impl Strategy<Value = Datagram<'static>> {
    let parts = (0..7, any::<(u64, u64, u32, u8, bool)>(), [text(), text(), text(), text()], address());
    parts.prop_map(|(kind, numbers, texts, address)| {
        let ((nonce, cookie, number, byte, is_locked), [release, name, mode, level]) = (numbers, texts);
        let (version, connection) = (Version { release, protocol: number, content: !nonce }, ConnectionId(number));
        match kind {
            0 => Datagram::Plaintext(Connectionless::InfoRequest { nonce }),
            1 => {
                let (players, is_playing) = (byte.into(), !is_locked);
                let mutators = vec![mode.clone(); players % 9];
                let mut info = ServerInfo {
                    room_id: !cookie,
                    version,
                    name,
                    mode,
                    level,
                    players,
                    max_players: 256,
                    is_locked,
                    is_playing,
                    has_page: number % 2 == 0,
                    is_daily: number % 3 == 0,
                    mutators: Vec::new(),
                };
                info.list_mutators(&mutators);
                Datagram::Plaintext(Connectionless::InfoResponse { nonce, cookie, info })
            }
            2 => Datagram::Plaintext(Connectionless::ConnectRequest { nonce, cookie, version, share: [byte; 33] }),
            3 => Datagram::Plaintext(Connectionless::ConnectResponse {
                nonce,
                server_id: cookie,
                connection,
                share: [byte; 33],
                proof: [!byte; 16],
            }),
            4 => Datagram::Encrypted { connection, counter: !number, body: &[7; 17] },
            5 => Datagram::Plaintext(Connectionless::Redirect { nonce, address }),
            _ => Datagram::Plaintext(Connectionless::UnknownConnection { connection, server_id: cookie }),
        }
    })
}

fn is_text(text: &str) -> bool {
    player_name::clean(text) == text
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn datagrams_read_back_and_damage_yields_only_text(datagram in datagram(), seed: u64) {
        let (bytes, mut random) = (datagram.encode(), Random::new(seed));
        // Without the fields that were added after the first release, a listing is that release's.
        let is_listing = matches!(datagram, Datagram::Plaintext(Connectionless::InfoResponse { .. }));
        let is_old_listing = |cut: Datagram| {
            is_listing && matches!(cut, Datagram::Plaintext(Connectionless::InfoResponse { info, .. }) if info.mutators.is_empty())
        };
        prop_assert_eq!(Datagram::decode(&bytes), Ok(datagram));
        prop_assert!(bytes.len() <= Connectionless::InfoRequest { nonce: 0 }.encode().len(), "a reply outgrew its request");
        let mut oversized = bytes.clone();
        oversized.resize(MAX_DATAGRAM_BYTES + 1, 0);
        prop_assert!(Datagram::decode(&oversized).is_err());
        prop_assert!(Datagram::decode(&bytes[..bytes.len() - 1]).map_or(true, is_old_listing));
        for _ in 0..200 {
            if let Ok(Datagram::Plaintext(Connectionless::InfoResponse { info, .. })) = Datagram::decode(&damaged(&bytes, &mut random)) {
                prop_assert!([info.name, info.mode, info.level, info.version.release].iter().chain(&info.mutators).all(|text| is_text(text)));
            }
        }
    }

    #[test]
    fn a_guests_messages_read_back_and_so_does_whatever_damage_makes_of_them(message in to_host(), seed: u64) {
        let (bytes, mut random) = (message.encode(), Random::new(seed));
        prop_assert_eq!(ToHost::decode(&bytes), Ok(message));
        for other in (0..200).filter_map(|_| ToHost::decode(&damaged(&bytes, &mut random)).ok()) {
            prop_assert_eq!(ToHost::decode(&other.encode()), Ok(other));
        }
    }

    #[test]
    fn a_hosts_messages_read_back_and_damage_yields_only_text(message in to_guest(), seed: u64) {
        let (bytes, mut random) = (message.encode(), Random::new(seed));
        prop_assert_eq!(ToGuest::decode(&bytes), Ok(message));
        for _ in 0..50 {
            match ToGuest::decode(&damaged(&bytes, &mut random)) {
                Ok(ToGuest::Chat(name, _)) => prop_assert!(is_text(&name)),
                Ok(ToGuest::Room { room, .. }) => {
                    prop_assert!(is_text(&room.name) && room.members.iter().all(|member| is_text(&member.name)));
                    prop_assert!(room.scoreboard.lines.iter().all(|line| is_text(&line.name)));
                }
                Ok(ToGuest::Succession(succession)) => {
                    prop_assert!(succession.leavers.iter().all(|(_, line)| is_text(&line.name)));
                    prop_assert!(succession.seats.iter().all(|seat| !seat.address.ip().is_multicast()));
                }
                _ => {}
            }
        }
    }

    #[test]
    fn peer_messages_read_back_and_no_damaged_one_passes_for_signed(message in peer_message(), seed: u64) {
        let (bytes, mut random) = (message.encode(), Random::new(seed));
        prop_assert_eq!(PeerMessage::decode(&bytes), Ok(message.clone()));
        prop_assert!(bytes.len() <= QUERY_BYTES, "a reply outgrew its query");
        prop_assert!(PeerMessage::decode(&bytes[..bytes.len() - 1]).is_err());
        let datagram = Datagram::Peer(&bytes).encode();
        prop_assert_eq!(Datagram::decode(&datagram), Ok(Datagram::Peer(&bytes)));
        for other in (0..30).filter_map(|_| PeerMessage::decode(&damaged(&bytes, &mut random)).ok()) {
            prop_assert_eq!(PeerMessage::decode(&other.encode()), Ok(other.clone()));
            if let PeerMessage::Reply(report) = &other {
                prop_assert_eq!(report.is_authentic(), other == message);
            }
        }
    }

    #[test]
    fn a_matchs_messages_pass_for_no_other_kind(match_id: u32, message in vec(any::<u8>(), 0..20)) {
        let tagged = MatchId(match_id).tag(message.clone());
        prop_assert_eq!(MatchId(match_id).untag(&tagged), Some(&message[..]));
        prop_assert_eq!(MatchId(match_id ^ 1).untag(&tagged), None);
        prop_assert!(ToHost::decode(&tagged).is_err() && ToGuest::decode(&tagged).is_err());
    }

    #[test]
    fn any_text_is_read_as_an_address_or_refused(typed in "[0-9a-f:.%\\[\\] é，]{0,30}") {
        if let Some(HostAddress::Numeric(address)) = HostAddress::parse(&typed) {
            prop_assert_eq!(HostAddress::parse(&shortest_text(address)), Some(HostAddress::Numeric(address)));
        }
    }
}

/// Programs of any two versions must be able to list each other, and to say how they differ.
#[test]
fn discovery_has_the_same_bytes_as_in_the_first_release() {
    let hex = |message: Connectionless| String::from_iter(message.encode().iter().map(|byte| format!("{byte:02x}")));
    assert_eq!(hex(Connectionless::InfoRequest { nonce: 1 }), format!("{:0<640}", "53484f414c010000000000000004"));
    let info = ServerInfo {
        room_id: 3,
        version: Version { release: "0.1.0".to_owned(), protocol: 3, content: 4 },
        name: "A".to_owned(),
        mode: "duel".to_owned(),
        level: "reef".to_owned(),
        players: 1,
        max_players: 2,
        is_locked: true,
        ..ServerInfo::default()
    };
    let response = Connectionless::InfoResponse { nonce: 1, cookie: 2, info };
    let first_release = "53484f414c05000000000000000400000000000000020000000000000096\
                         0c748c740c0700000000000000a9a0307135b5114ea6a6665d";
    // The fields that were added since are zero bits at the end, which that release ignores.
    assert_eq!(hex(response.clone()), format!("{first_release}00"));
    assert_eq!(Datagram::decode(&response.encode()[..first_release.len() / 2]), Ok(Datagram::Plaintext(response)));
}

#[test]
fn addresses_are_read_as_people_type_them() {
    let numeric = |text: &str| Some(HostAddress::Numeric(text.parse::<SocketAddr>().unwrap()));
    for (typed, expected) in [
        (" 192.168. 1.20 : 4000\n", numeric("192.168.1.20:4000")),
        ("192,168,1,20", numeric("192.168.1.20:47800")),
        ("１９２。１６８。１。２０：４０００", numeric("192.168.1.20:4000")),
        ("fd00::2", numeric("[fd00::2]:47800")),
        ("[fd00::2]", numeric("[fd00::2]:47800")),
        ("[fe80::2%3]:4000", numeric("[fe80::2%3]:4000")),
        ("::ffff:10.0.0.1", numeric("10.0.0.1:47800")),
        ("fe80::2%wlan0", Some(HostAddress::Named("fe80::2%wlan0".to_owned(), DEFAULT_PORT))),
        (" den-pc.local ", Some(HostAddress::Named("den-pc.local".to_owned(), DEFAULT_PORT))),
        ("den:4000", Some(HostAddress::Named("den".to_owned(), 4_000))),
    ] {
        assert_eq!(HostAddress::parse(typed), expected, "{typed}");
    }
    for typed in [
        "",
        " ",
        "192.168.1",
        "192.168.1.300",
        "den:0",
        "den:99999",
        "[::1]4000",
        "255.255.255.255",
        "ff02::1",
        "a/b",
        "\u{1b}c",
    ] {
        assert_eq!(HostAddress::parse(typed), None, "{typed}");
    }
}
