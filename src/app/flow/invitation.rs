//! What a room's invitation shows, kept between frames since asking the system for its addresses can take milliseconds.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use crate::app::screens::room::InvitationView;
use crate::net::failover::Failover;
use crate::net::host::Host;
use crate::net::session::Session;
use crate::net::share::{OperatingSystem, SharedFile};

/// A hotspot may be switched on at any time.
const REFRESH_SECONDS: f32 = 1.0;

#[derive(Default)]
pub struct InvitationCache {
    addresses: Vec<SocketAddr>,
    systems: Vec<OperatingSystem>,
    seconds_left: f32,
}

impl InvitationCache {
    pub fn update(&mut self, seconds: f32, failover: &Failover, session: &Session) {
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            let files = failover.site().into_iter().flat_map(|site| &site.files);
            let systems = Vec::from_iter(BTreeSet::from_iter(files.filter_map(SharedFile::system)));
            *self = Self { addresses: room_addresses(failover, session), systems, seconds_left: REFRESH_SECONDS };
        }
    }

    pub fn expire(&mut self) {
        self.seconds_left = 0.0;
    }

    pub fn view(&self) -> InvitationView<'_> {
        InvitationView { addresses: &self.addresses, systems: &self.systems }
    }
}

/// Where other machines reach the room, whether this device hosts it or is a guest.
pub fn room_addresses(failover: &Failover, session: &Session) -> Vec<SocketAddr> {
    failover.host().map_or_else(|| session.host_addresses(), Host::addresses)
}
