//! A dedicated host that has yielded its room keeps track of it, so as to send callers there and not open a second.

use std::net::SocketAddr;

use crate::game::TICK_SECONDS;
use crate::net::migration::{FoundHost, PeerPoller, PeerStatus};
use crate::net::room::PossibleHost;
use crate::net::transport::Listener;

const QUERY_INTERVAL_SECONDS: f32 = 2.0;
/// The room counts as ended after this long without a host, which is longer than an election takes.
const ENDED_SECONDS: f32 = 12.0;
/// It is still asked for until this long, in case it was only out of reach.
const GIVE_UP_SECONDS: f32 = 1_800.0;

pub struct Standby {
    poller: PeerPoller,
    /// The room's last known members and hosts.
    members: Vec<PossibleHost>,
    host: FoundHost,
    /// Seconds since a host of the room last answered.
    silence: f32,
}

impl Standby {
    pub fn new(poller: PeerPoller, members: Vec<PossibleHost>, host: FoundHost) -> Self {
        Self { poller, members, host, silence: 0.0 }
    }

    /// Advances by one tick, pointing members to the room's host. Returns its address, unless the room has ended.
    pub fn tick(&mut self, listener: &mut Listener) -> Option<SocketAddr> {
        let Self { poller, members, host, silence } = self;
        let found = poller.strongest_host(QUERY_INTERVAL_SECONDS * 1.5);
        (*host, *silence) = found.map_or((*host, *silence + TICK_SECONDS), |found| (found, 0.0));
        PossibleHost::note(members, host.claim.key, Some(host.address));

        let status = found.map(|FoundHost { claim, address }| PeerStatus::Following { host: claim.key, address });
        poller.receive(TICK_SECONDS, listener, status, |key| members.iter().any(|known| known.key == key));
        let addresses = members.iter().flat_map(|known| known.addresses.iter().copied());
        poller.ask(listener, addresses.filter(|_| *silence < GIVE_UP_SECONDS), QUERY_INTERVAL_SECONDS, false);
        (*silence < ENDED_SECONDS).then_some(host.address)
    }
}
