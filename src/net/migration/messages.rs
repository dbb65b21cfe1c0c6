//! The two datagrams that members of a room send one another, outside any connection.

use super::status::{Candidacy, HostDevice, PeerStatus, Placement, Term};
use crate::net::identity::{Signed, Statement, WithSignature};
use crate::net::transport::Unicast;
use crate::net::wire::codecs::{Flag, Nested, Optional, Token, Variant, Whole};
use crate::net::wire::{net_enum, net_message, BitReader, MalformedMessage, MessageCodec};

/// A query is padded to the length of the longest reply, so that a member cannot amplify a forged sender's traffic.
pub const QUERY_BYTES: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PeerMessage {
    /// Asks a member for its status. Only the room's members are told its `token`.
    Query {
        token: u64,
        nonce: u64,
        is_from_host: bool,
    },
    Reply(Signed<StatusReport>),
}

/// A member's status, in reply to the query that had this `nonce`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatusReport {
    pub nonce: u64,
    pub status: PeerStatus,
}

impl Statement for StatusReport {
    const DOMAIN: &'static str = "status";
}

impl PeerMessage {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Nested.encode(self);
        if let Self::Query { .. } = self {
            bytes.resize(QUERY_BYTES, 0);
        }
        bytes
    }

    /// Decodes untrusted bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        match Nested.read(&mut BitReader::new(bytes))? {
            Self::Query { .. } if bytes.len() < QUERY_BYTES => Err(MalformedMessage),
            message => Ok(message),
        }
    }
}

net_message!(enum PeerMessage {
    Query { token: Token, nonce: Token, is_from_host: Flag },
    Reply(report: WithSignature(Nested)),
});
net_message!(
    struct StatusReport {
        nonce: Token,
        status: Nested,
    }
);
net_message!(enum PeerStatus {
    Hosting { term: Nested, has_guests: Flag },
    Following { host: Nested, address: Unicast },
    Seeking(candidacy: Nested),
});
net_message!(
    struct Term {
        takeovers: Whole,
        splits: Whole,
    }
);
net_message!(
    struct Candidacy {
        term: Nested,
        room_seconds: Whole,
        placement: Optional(Nested),
    }
);
net_message!(
    struct Placement {
        device: Variant,
        link_cost_ms: Whole,
    }
);
net_enum!(HostDevice { Phone, Computer });
