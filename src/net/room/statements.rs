//! What is signed in a room: a guest's claim to its seat, and a host's receipt for a guest's score.

use super::state::MatchId;
use crate::game::components::PlayerId;
use crate::game::state::PlayerState;
use crate::net::identity::{PublicKey, Statement};
use crate::net::migration::HostDevice;
use crate::net::transport::ChannelBinding;

/// A guest's request for the seat of the key that signs it, or else for a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatClaim {
    /// Ties the claim to one connection, so that no host can replay it to another.
    pub binding: ChannelBinding,
    /// The name that the guest wants.
    pub name: String,
    /// `None` if the guest may not take the room over.
    pub device: Option<HostDevice>,
}

impl Statement for SeatClaim {
    const DOMAIN: &'static str = "seat";
}

/// A host's word on one player's score. The player shows it to the next host, which may have missed the last points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreReceipt {
    pub holder: PublicKey,
    pub match_id: MatchId,
    pub player: PlayerId,
    pub state: PlayerState,
}

impl Statement for ScoreReceipt {
    const DOMAIN: &'static str = "score";
}
