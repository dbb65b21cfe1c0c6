//! The messages between a guest and a host. The match's own messages share the connection, and are passed on unread.
//!
//! The last byte of a message is its tag: 0 if it is about the room, and otherwise a mark of the match that it belongs
//! to.

use super::phrase::ChatPhrase;
use super::state::{MatchId, Member, MemberId, Room, RoomStage};
use crate::game::components::MAX_PLAYERS;
use crate::game::content::modes::MatchLimits;
use crate::game::player_name;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::setup::MatchSetup;
use crate::net::wire::codecs::{
    Boxed, Flag, List, Name, Nested, NotSent, Optional, Quantised, Text, Token, UpTo, Variant, Whole,
};
use crate::net::wire::{net_enum, net_message, MalformedMessage, MessageCodec};

const ROOM_TAG: u8 = 0;

/// A message from a guest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ToHost {
    /// Asks for a seat.
    Hello {
        /// The name that the guest wants.
        name: String,
        /// The secret that gives the hosting player's rights; 0 from anyone else.
        host_key: u64,
    },
    /// Sets or clears the guest's ready mark.
    Ready(bool),
    /// Says a phrase to everyone.
    Chat(ChatPhrase),
    /// The guest has loaded this match, and can play it.
    Loaded(MatchId),
    /// The guest gives up its seat.
    Leave,
    Request(HostRequest),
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
}

/// Why a host ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DismissReason {
    Full,
    Kicked,
    HostLeft,
    AwayTooLong,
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
    /// Each member's round trip in milliseconds.
    Pings(Vec<(MemberId, u32)>),
    /// A chat phrase, and the name of its speaker.
    Chat(String, ChatPhrase),
    /// The host ends the connection. No message follows.
    Dismissed(DismissReason),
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
    Hello { name: Name, host_key: Token },
    Ready(is_ready: Flag),
    Chat(phrase: Variant),
    Loaded(match_id: Nested),
    Leave,
    Request(request: Nested),
});
net_message!(enum HostRequest {
    Configure(setup: Nested),
    Start,
    Stop,
    Kick(member: Nested),
});
net_message!(enum ToGuest {
    Room { you: Nested, milliseconds_left: Whole, room: Boxed(Nested) },
    Pings(pings: List(MAX_PLAYERS, (Nested, Whole))),
    Chat(name: Name, phrase: Variant),
    Dismissed(reason: Variant),
});
net_enum!(DismissReason { Full, Kicked, HostLeft, AwayTooLong });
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
        members: List(MAX_PLAYERS, Nested),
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
        // Pings change all the time, so they travel apart, in `ToGuest::Pings`.
        ping_ms: NotSent,
    }
);

net_message!(
    struct MatchSetup {
        mode: Text(player_name::MAX_BYTES),
        level: Text(player_name::MAX_BYTES),
        difficulty: Variant,
        bots: UpTo(MAX_PLAYERS),
        limits: Nested,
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
        lines: List(MAX_PLAYERS + Scoreboard::MAX_LEAVERS, Nested),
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
