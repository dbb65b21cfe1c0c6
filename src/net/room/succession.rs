//! What a guest needs, beyond the [`Room`], to find the others if the host is lost, and to take the room over.
//!
//! It holds no secret: seats are known by public keys, and every guest has already given the password.

use std::net::{IpAddr, SocketAddr};

use super::state::{MemberId, Room};
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::net::identity::PublicKey;
use crate::net::migration::Term;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Succession {
    /// The key of the present host, which is also that of any hosting player.
    pub host: PublicKey,
    pub term: Term,
    /// Lets members query one another.
    pub peer_token: u64,
    /// Whether the room serves only loopback, as its successors then do.
    pub is_on_one_machine: bool,
    pub seats: Vec<SeatRecord>,
    /// Oldest first.
    pub possible_hosts: Vec<PossibleHost>,
    /// Oldest first.
    pub bans: Vec<Ban>,
    /// The lines of those who have left the match, oldest first.
    pub leavers: Vec<(PublicKey, ScoreLine)>,
    /// The match as it stands, while it is between two hosts. Otherwise its snapshots tell.
    pub suspended_match: Option<Scoreboard>,
}

/// Whose seat a member has, and where they were last heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatRecord {
    pub member: MemberId,
    pub key: PublicKey,
    pub address: SocketAddr,
}

/// Someone who has hosted this room, or who was cut off along with another member and so may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PossibleHost {
    pub key: PublicKey,
    /// Where to ask, newest first: as a host and as a guest. Empty for someone who is known to have left.
    pub addresses: Vec<SocketAddr>,
}

impl PossibleHost {
    /// The most that a room remembers.
    pub const MAX: usize = 24;
    pub const MAX_ADDRESSES: usize = 2;

    /// Adds to a `list`, or to the addresses of one who is on it.
    pub fn note(list: &mut Vec<Self>, key: PublicKey, address: Option<SocketAddr>) {
        if list.iter().all(|known| known.key != key) {
            list.drain(..list.len().saturating_sub(Self::MAX - 1));
            list.push(Self { key, addresses: Vec::new() });
        }
        for known in list.iter_mut().filter(|known| known.key == key) {
            if let Some(address) = address.filter(|address| !known.addresses.contains(address)) {
                known.addresses.insert(0, address);
                known.addresses.truncate(Self::MAX_ADDRESSES);
            }
        }
    }
}

/// Keeps out someone who was kicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban {
    pub key: PublicKey,
    /// `None` for a player on the host's own machine, whose address the others there share.
    pub ip: Option<IpAddr>,
    /// The room's age in seconds at which the ban ends.
    pub until: u32,
}

impl Ban {
    /// The most that a room keeps.
    pub const MAX: usize = 32;
}

/// A room as its next host receives it.
#[derive(Clone, Debug)]
pub struct Inheritance {
    pub room_id: u64,
    pub room: Room,
    /// Until the room's stage runs out.
    pub seconds_left: f32,
    /// The room's age.
    pub room_seconds: u32,
    /// The last host's, but with the new term, the last host among the possible ones, and the newest known match.
    pub succession: Succession,
}
