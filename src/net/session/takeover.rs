//! Turns a guest's replica of a room into the options with which it hosts that room.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use super::room_replica::RoomReplica;
use crate::game::scoreboard::Scoreboard;
use crate::net::host::HostOptions;
use crate::net::lan::address::DEFAULT_PORT;
use crate::net::migration::Term;
use crate::net::room::{Inheritance, PossibleHost};
use crate::net::transport::{as_told_by, NEARBY_PORTS};

/// A decision to take the room over.
#[derive(Clone, Copy)]
pub struct Takeover {
    pub term: Term,
    /// Whether the last host was lost, and so may still be running.
    pub is_host_missing: bool,
}

impl Takeover {
    /// The options for the room `room_id`, which was hosted at `host`, but for the secrets and the baked level.
    /// `last_seen` is the match in this guest's newest snapshot.
    pub fn options(
        self,
        replica: &RoomReplica,
        (room_id, host): (u64, SocketAddr),
        last_seen: Option<Scoreboard>,
    ) -> HostOptions {
        let (mut room, mut succession) = (replica.room.clone(), replica.succession.clone());
        let possible = succession.possible_hosts.iter_mut().flat_map(|known| &mut known.addresses);
        for address in succession.seats.iter_mut().map(|seat| &mut seat.address).chain(possible) {
            *address = as_told_by(host, *address);
        }
        PossibleHost::note(&mut succession.possible_hosts, succession.host, self.is_host_missing.then_some(host));
        room.members.iter_mut().for_each(|member| member.is_away |= member.is_host && self.is_host_missing);
        succession.term = self.term;
        succession.suspended_match = succession.suspended_match.or(last_seen).filter(|_| room.stage.is_match_on());

        let loopback = if host.ip().is_loopback() { host.ip() } else { IpAddr::from(Ipv4Addr::LOCALHOST) };
        // A host on the next port had found the default one taken, which it may not be here.
        let usual_ports = DEFAULT_PORT..=DEFAULT_PORT + NEARBY_PORTS;
        let RoomReplica { seconds_left, room_seconds, .. } = *replica;
        HostOptions {
            name: room.name.clone(),
            setup: room.setup.clone(),
            ip: succession.is_on_one_machine.then_some(loopback),
            port: if usual_ports.contains(&host.port()) { DEFAULT_PORT } else { host.port() },
            inheritance: Some(Box::new(Inheritance { room_id, room, seconds_left, room_seconds, succession })),
            ..HostOptions::default()
        }
    }
}
