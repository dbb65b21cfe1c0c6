//! What a member says of itself when asked, and the orders in which hosts and candidates are ranked.

use std::cmp::Reverse;
use std::net::SocketAddr;

use crate::net::identity::PublicKey;
use crate::net::transport::Channels;

/// Each hundredth of its packets that a link loses counts as this many milliseconds of round trip.
const MILLISECONDS_PER_PERCENT_LOST: f32 = 10.0;

/// A member's answer to the question of who hosts the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeerStatus {
    /// The member is a host.
    Hosting { term: Term, has_guests: bool },
    /// The member is in touch with this host.
    Following { host: PublicKey, address: SocketAddr },
    /// The member has lost its host.
    Seeking(Candidacy),
}

impl PeerStatus {
    pub fn is_seeking(self) -> bool {
        matches!(self, Self::Seeking(_))
    }
}

/// A host's place in the line of a room's hosts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Term {
    /// How often the room has been handed over, or taken over by most of its people.
    pub takeovers: u32,
    /// How often since then a minority has gone on without its host.
    pub splits: u32,
}

impl Term {
    /// A successor's term. It ranks above this one if it has the room's people behind it, and otherwise below.
    pub fn next(self, is_majority: bool) -> Self {
        if is_majority {
            Self { takeovers: self.takeovers.saturating_add(1), splits: 0 }
        } else {
            Self { splits: self.splits.saturating_add(1), ..self }
        }
    }

    pub fn rank(self) -> impl Ord {
        (self.takeovers, Reverse(self.splits))
    }
}

/// One host's claim to a room that has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostClaim {
    pub key: PublicKey,
    pub term: Term,
    /// Whether anyone but the hosting player is in touch with it.
    pub has_guests: bool,
}

impl HostClaim {
    /// The stronger claim keeps the room. Both hosts work out the same order.
    pub fn strength(self) -> impl Ord {
        (self.has_guests, self.term.rank(), self.key)
    }
}

/// What a member who has lost the host has to offer as the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Candidacy {
    /// The term of the host that was lost.
    pub term: Term,
    /// The room's age when the member last knew all of its state.
    pub room_seconds: u32,
    /// `None` if the member may not host.
    pub placement: Option<Placement>,
}

/// The kinds of device that may take a room over, the worse first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HostDevice {
    Phone,
    Computer,
}

/// How well placed a guest is to host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub device: HostDevice,
    /// The round trip to the host, with a penalty for loss.
    pub link_cost_ms: u32,
}

impl Placement {
    /// The placement of a `device` whose connection to the host has these `channels`.
    pub fn measure(device: HostDevice, channels: &Channels) -> Self {
        let cost = channels.round_trip_seconds() * 1e3 + channels.loss() * 100.0 * MILLISECONDS_PER_PERCENT_LOST;
        Self { device, link_cost_ms: cost as u32 }
    }

    /// The greater, the better.
    pub fn merit(self) -> impl Ord {
        (self.device, Reverse(self.link_cost_ms))
    }
}
