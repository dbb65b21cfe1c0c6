//! The messages between a guest and a host. The match's own messages share the connection, and are passed on unread.
//!
//! The last byte of a message is its tag: 0 if it is about the room, and otherwise a mark of the match that it belongs
//! to.

use std::net::SocketAddr;

use super::phrase::ChatPhrase;
use super::state::{MatchId, Member, MemberId, Participation, Room, RoomStage, BALLOT_SIZE, MAX_MEMBERS};
use super::statements::{ScoreReceipt, SeatClaim};
use super::succession::{Ban, PossibleHost, SeatRecord, Succession};
use super::tally::{FormerMember, Tally};
use crate::game::components::{Outfit, Team, MAX_PLAYERS};
use crate::game::content::modes::MatchLimits;
use crate::game::content::MAX_ACTIVE_MUTATORS;
use crate::game::daily::Day;
use crate::game::player_name;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::setup::MatchSetup;
use crate::net::identity::{PublicKey, Signed, WithSignature};
use crate::net::transport::Unicast;
use crate::net::wire::codecs::{
    Blob, Boxed, Bytes, Flag, List, Name, Nested, NotSent, Optional, Quantised, Text, Token, UpTo, Variant, Whole,
};
use crate::net::wire::{net_enum, net_message, MalformedMessage, MessageCodec};

const ROOM_TAG: u8 = 0;

/// A message from a guest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToHost {
    /// Asks for a seat, and shows any scores that an earlier host of the room has signed for.
    Hello {
        claim: Box<Signed<SeatClaim>>,
        receipts: Vec<Signed<ScoreReceipt>>,
    },
    /// Sets or clears the guest's ready mark.
    Ready(bool),
    /// Votes for this index in the ballot, and marks the guest as ready.
    Vote(usize),
    /// Says whether the guest only wants to watch.
    Watch(bool),
    /// Changes the guest's name, in the lobby.
    Rename(String),
    /// Changes what the guest's diver wears.
    Wear(Outfit),
    /// Says a phrase to everyone.
    Chat(ChatPhrase),
    /// The guest has loaded this match, and can play it.
    Loaded(MatchId),
    /// The guest gives up its seat.
    Leave,
    Request(HostRequest),
    /// In place of `Hello`: asks how large the host's mod is, or for the mod itself.
    AskForMod {
        wants_files: bool,
    },
}

/// What only the hosting player may ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostRequest {
    /// Sets up the next match.
    Configure(MatchSetup),
    /// Starts the countdown, whoever is ready.
    Start,
    /// Cancels the countdown or the loading, or ends the match as it stands.
    Stop,
    /// Removes a member, and bans them for a while.
    Kick(MemberId),
    /// Makes a member the host. The hosting player stays, as a guest.
    HandOver(MemberId),
    /// Moves a member to a team for the next match.
    SetTeam(MemberId, Team),
    /// Deals the members into two teams of even strength.
    Shuffle,
    /// Lets the room vote on the next match.
    CallVote,
    /// Switches the handicap on or off.
    SetHandicap(bool),
}

/// Why a host ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DismissReason {
    Full,
    Kicked,
    HostLeft,
    AwayTooLong,
    /// Another connection has shown the seat's key.
    Replaced,
}

/// A message from a host.
#[derive(Clone, Debug, PartialEq)]
pub enum ToGuest {
    /// The room has changed.
    Room {
        /// Which member the guest is.
        you: MemberId,
        /// The time that is left of the countdown or the results.
        milliseconds_left: u32,
        room: Box<Room>,
    },
    /// Each member's round trip in milliseconds, and the room's age.
    Pings {
        pings: Vec<(MemberId, u32)>,
        room_seconds: u32,
    },
    /// A chat phrase, and the name of its speaker.
    Chat(String, ChatPhrase),
    /// The guest has gone from playing to watching, or back. Its client is to start afresh, and say `Loaded` again.
    Rejoin,
    /// The host ends the connection. No message follows.
    Dismissed(DismissReason),
    /// The state for a change of host has changed.
    Succession(Box<Succession>),
    /// The guest's score has changed; or, from a host that yields, the score of someone who is absent.
    Receipt(Box<Signed<ScoreReceipt>>),
    /// The room goes on under `successor`, which already hosts at `address`, or else is a guest that is to begin. No
    /// message follows.
    HostChanged {
        successor: PublicKey,
        address: Option<SocketAddr>,
    },
    Mod(ModReply),
}

/// The answers to `AskForMod`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModReply {
    /// The first answer: how many files the package has, and its length.
    Size { files: u32, bytes: u32 },
    /// Others are being sent the mod first. It repeats while that lasts.
    Queued,
    /// Too many are waiting. No message follows.
    Busy,
    /// The next bytes of the package.
    Chunk(Vec<u8>),
}

impl ModReply {
    /// A chunk fits in one datagram.
    pub const MAX_CHUNK_BYTES: usize = 1_200;
}

impl ToHost {
    pub fn encode(&self) -> Vec<u8> {
        tagged(Nested.encode(self))
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        Nested.decode(untagged(bytes)?)
    }
}

impl ToGuest {
    pub fn encode(&self) -> Vec<u8> {
        tagged(Nested.encode(self))
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        Nested.decode(untagged(bytes)?)
    }
}

fn tagged(mut message: Vec<u8>) -> Vec<u8> {
    message.push(ROOM_TAG);
    message
}

fn untagged(bytes: &[u8]) -> Result<&[u8], MalformedMessage> {
    bytes.strip_suffix(&[ROOM_TAG]).ok_or(MalformedMessage)
}

net_message!(enum ToHost {
    Hello { claim: Boxed(WithSignature(Nested)), receipts: List(Scoreboard::MAX_LINES, WithSignature(Nested)) },
    Ready(is_ready: Flag),
    Vote(choice: UpTo(BALLOT_SIZE - 1)),
    Watch(only_watches: Flag),
    Rename(name: Name),
    Chat(phrase: Variant),
    Loaded(match_id: Nested),
    Leave,
    Request(request: Nested),
    AskForMod { wants_files: Flag },
    Wear(outfit: Quantised),
});
net_message!(enum HostRequest {
    Configure(setup: Nested),
    Start,
    Stop,
    Kick(member: Nested),
    HandOver(member: Nested),
    SetTeam(member: Nested, team: Variant),
    Shuffle,
    CallVote,
    SetHandicap(is_on: Flag),
});
net_message!(enum ToGuest {
    Room { you: Nested, milliseconds_left: Whole, room: Boxed(Nested) },
    Pings { pings: List(MAX_MEMBERS, (Nested, Whole)), room_seconds: Whole },
    Chat(name: Name, phrase: Variant),
    Rejoin,
    Dismissed(reason: Variant),
    Succession(succession: Boxed(Nested)),
    Receipt(receipt: Boxed(WithSignature(Nested))),
    HostChanged { successor: Nested, address: Optional(Unicast) },
    Mod(reply: Nested),
});
net_message!(enum ModReply {
    Size { files: Whole, bytes: Whole },
    Queued,
    Busy,
    Chunk(bytes: Blob(ModReply::MAX_CHUNK_BYTES)),
});
net_enum!(DismissReason { Full, Kicked, HostLeft, AwayTooLong, Replaced });
net_enum!(ChatPhrase {
    Hello,
    LetsGo,
    OneMoment,
    GoodLuck,
    FollowMe,
    Help,
    NiceShot,
    Thanks,
    Sorry,
    GoodGame,
    Rematch,
    Goodbye
});

net_message!(
    struct Room {
        name: Name,
        setup: Nested,
        stage: Variant,
        match_id: Nested,
        members: List(MAX_MEMBERS, Nested),
        former_members: List(MAX_MEMBERS, Nested),
        ballot: List(BALLOT_SIZE, Nested),
        has_handicap: Flag,
        has_page: Flag,
        scoreboard: Nested,
    }
);
net_enum!(RoomStage { Lobby, Countdown, Loading, Playing, Results });
net_message!(struct MatchId { 0: Whole });
net_message!(struct MemberId { 0: Whole });
net_message!(
    struct Member {
        id: Nested,
        name: Name,
        is_host: Flag,
        is_ready: Flag,
        is_loaded: Flag,
        is_away: Flag,
        may_host: Flag,
        participation: Variant,
        ticket: Whole,
        vote: Optional(UpTo(BALLOT_SIZE - 1)),
        handicap: UpTo(100),
        team: Variant,
        outfit: Quantised,
        tally: Nested,
        // Pings change all the time, so they travel apart, in `ToGuest::Pings`.
        ping_ms: NotSent,
    }
);
net_enum!(Participation { Plays, Waits, Watches, Idles });
net_message!(
    struct FormerMember {
        key: Token,
        name: Name,
        tally: Nested,
    }
);
net_message!(
    struct Tally {
        matches: Whole,
        wins: Whole,
        points: Whole,
    }
);

net_message!(
    struct MatchSetup {
        mode: Text(player_name::MAX_BYTES),
        level: Text(player_name::MAX_BYTES),
        difficulty: Variant,
        bots: UpTo(MAX_PLAYERS),
        limits: Nested,
        teams: Flag,
        mutators: List(MAX_ACTIVE_MUTATORS, Text(player_name::MAX_BYTES)),
        day: Optional(Nested),
    }
);
net_message!(
    struct Day {
        number: Whole,
    }
);
net_message!(
    struct MatchLimits {
        score: Optional(Whole),
        seconds: Optional(Whole),
    }
);

net_message!(
    struct Scoreboard {
        ticks: Whole,
        match_state: Quantised,
        lines: List(Scoreboard::MAX_LINES, Nested),
    }
);
net_message!(
    struct ScoreLine {
        player: Nested,
        name: Name,
        state: Quantised,
        has_left: Flag,
    }
);

net_message!(
    struct SeatClaim {
        binding: Bytes,
        name: Name,
        device: Optional(Variant),
    }
);
net_message!(
    struct ScoreReceipt {
        holder: Nested,
        match_id: Nested,
        player: Nested,
        state: Quantised,
    }
);
net_message!(
    struct Succession {
        host: Nested,
        term: Nested,
        peer_token: Token,
        is_on_one_machine: Flag,
        seats: List(MAX_MEMBERS, Nested),
        possible_hosts: List(PossibleHost::MAX, Nested),
        bans: List(Ban::MAX, Nested),
        leavers: List(Scoreboard::MAX_LEAVERS, (Nested, Nested)),
        suspended_match: Optional(Nested),
    }
);
net_message!(
    struct SeatRecord {
        member: Nested,
        key: Nested,
        address: Unicast,
    }
);
net_message!(
    struct PossibleHost {
        key: Nested,
        addresses: List(PossibleHost::MAX_ADDRESSES, Unicast),
    }
);
net_message!(
    struct Ban {
        key: Nested,
        ip: Optional(Unicast),
        until: Whole,
    }
);
