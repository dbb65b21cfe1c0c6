//! What a player brings to a room.

use crate::game::player_name;
use crate::net::identity::{DeviceSecret, Signed};
use crate::net::migration::HostDevice;
use crate::net::room::{ScoreReceipt, SeatClaim, ToHost};
use crate::net::transport::ChannelBinding;

/// The name and secrets with which a player joins a room.
#[derive(Clone)]
pub struct JoinRequest {
    /// The name that the player wants. The host adds a number if it is taken.
    pub name: String,
    /// The room's password; empty if the player has none.
    pub password: String,
    /// Owns the player's seat.
    pub secret: DeviceSecret,
    /// What this device is, if it may take the room over. The session then needs a `Failover`.
    pub device: Option<HostDevice>,
}

impl JoinRequest {
    /// The request of a device that no room has met, and that never hosts.
    pub fn new(name: &str, password: &str) -> Self {
        Self { name: name.to_owned(), password: password.to_owned(), secret: DeviceSecret::random(), device: None }
    }

    /// The first message on the connection that has this `binding`.
    pub(super) fn hello(&self, room_id: u64, binding: ChannelBinding, receipts: &[Signed<ScoreReceipt>]) -> ToHost {
        let claim = SeatClaim { binding, name: player_name::clean(&self.name), device: self.device };
        ToHost::Hello { claim: Box::new(self.secret.keys_for(room_id).sign(claim)), receipts: receipts.to_vec() }
    }
}
