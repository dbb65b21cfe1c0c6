//! A guest's part in host migration: it answers the other members, and when its host is lost, looks for the next.

use std::net::SocketAddr;

use super::connector::SeatStage;
use super::room_replica::RoomReplica;
use crate::net::identity::{PublicKey, SeatKeys};
use crate::net::migration::{
    Candidacy, Election, Electorate, FoundHost, HostDevice, PeerPoller, PeerStatus, Placement, Term, HOST_LOST_SECONDS,
};
use crate::net::room::RoomStage;
use crate::net::transport::{as_told_by, Dialer};

/// The link to the host is measured only while it is this lively, since its last moments say nothing of the guest.
const LIVELY_SECONDS: f32 = 0.25;
const QUERY_INTERVAL_SECONDS: f32 = 1.0;
/// A host is followed only if it has answered within this long.
const HOST_ANSWER_SECONDS: f32 = 0.5;
/// A room whose host has gone has ended, once there has been no sign of a successor for this long.
const NO_SUCCESSOR_SECONDS: f32 = 10.0;

/// What a guest that has lost its host is to do.
pub enum SeekerDecision {
    Follow(FoundHost),
    TakeOver(Term),
}

pub struct HostSeeker {
    pub key: PublicKey,
    /// Where the host of the replicated state was last heard.
    pub host_address: SocketAddr,
    /// Seconds since the host was lost; 0 while it is not.
    pub lost_seconds: f32,
    poller: PeerPoller,
    election: Election,
    placement: Option<Placement>,
    /// The host that is being followed to, or that the last one named, and its address if that is known.
    next_host: Option<(PublicKey, Option<SocketAddr>)>,
    is_host_gone: bool,
    /// Seconds for which the host has been gone, and no answer has held out hope of another.
    hopeless_seconds: f32,
}

impl HostSeeker {
    pub fn new(keys: SeatKeys, peer_token: u64, host_address: SocketAddr) -> Self {
        Self {
            key: keys.public(),
            host_address,
            lost_seconds: 0.0,
            poller: PeerPoller::new(keys, peer_token),
            election: Election::default(),
            placement: None,
            next_host: None,
            is_host_gone: false,
            hopeless_seconds: 0.0,
        }
    }

    /// Records that the host has gone for good, and whom it named to follow it.
    pub fn note_host_gone(&mut self, successor: Option<(PublicKey, Option<SocketAddr>)>) {
        let at = |address| as_told_by(self.host_address, address);
        self.next_host = successor.map(|(key, address)| (key, address.map(at)));
        self.is_host_gone = true;
    }

    /// Records the host that this guest has begun to follow, of which it will tell the others.
    pub fn note_following(&mut self, host: PublicKey, address: SocketAddr) {
        self.next_host = Some((host, Some(address)));
        self.election = Election::default();
        self.poller.forget();
    }

    pub fn has_room_ended(&self) -> bool {
        self.hopeless_seconds >= NO_SUCCESSOR_SECONDS
    }

    /// Has an address asked at once, where the room's host may be.
    pub fn hint(&mut self, address: SocketAddr) {
        self.poller.hint(address);
    }

    /// Advances by `seconds`, after `dialer` has been polled. A `device` of `None` never takes over.
    pub fn update(
        &mut self,
        seconds: f32,
        (dialer, stage): (&mut Dialer, SeatStage),
        replica: &RoomReplica,
        device: Option<HostDevice>,
    ) -> Option<SeekerDecision> {
        let succession = &replica.succession;
        let followed = match stage {
            SeatStage::Seated => self.observe_host(dialer, device).then_some((succession.host, self.host_address)),
            SeatStage::Following => self.next_host.and_then(|(key, address)| Some((key, address?))),
            SeatStage::Joining | SeatStage::Hostless => None,
        };
        let candidacy = self.candidacy(replica, device);
        let status =
            followed.map_or(PeerStatus::Seeking(candidacy), |(host, address)| PeerStatus::Following { host, address });
        let named = self.next_host.map(|(key, _)| key);
        self.poller.receive(seconds, dialer, Some(status), |key| {
            [Some(succession.host), named].contains(&Some(key))
                || succession.seats.iter().any(|seat| seat.key == key)
                || succession.possible_hosts.iter().any(|known| known.key == key)
        });
        let is_hopeful = |(_, status)| match status {
            PeerStatus::Seeking(other) => other.placement.is_some() || device.is_some(),
            PeerStatus::Hosting { .. } | PeerStatus::Following { .. } => true,
        };
        let is_hopeless = self.is_host_gone && followed.is_none() && !self.poller.statuses().any(is_hopeful);
        self.hopeless_seconds = if is_hopeless { self.hopeless_seconds + seconds } else { 0.0 };
        if followed.is_some() {
            return None;
        }

        self.lost_seconds += seconds;
        self.ask_everyone(dialer, replica);
        if let Some(host) = self.poller.strongest_host(HOST_ANSWER_SECONDS) {
            self.election = Election::default();
            return Some(SeekerDecision::Follow(host));
        }
        let members = &replica.room.members;
        let electorate = Electorate {
            guests: members.iter().filter(|member| !member.is_host && !member.is_away).count(),
            has_hosting_player: replica.room.hosting_player().is_some(),
            is_host_gone: self.is_host_gone,
        };
        let term = self.election.advance(seconds, (self.key, candidacy), self.poller.statuses(), electorate)?;
        Some(SeekerDecision::TakeOver(term))
    }

    /// Returns whether the host is still there.
    fn observe_host(&mut self, dialer: &mut Dialer, device: Option<HostDevice>) -> bool {
        let Some(connection) = dialer.connection() else { return false };
        let (interruption, channels) = (connection.interruption(), connection.channels());
        if interruption < LIVELY_SECONDS {
            self.placement = device.map(|device| Placement::measure(device, channels));
            if std::mem::replace(&mut self.host_address, connection.route.remote) != connection.route.remote {
                log::info!("session: the host is now at {}", self.host_address);
            }
        }
        if interruption < HOST_LOST_SECONDS && std::mem::take(&mut self.lost_seconds) > 0.0 {
            self.election = Election::default();
            self.poller.forget();
        }
        (self.next_host, self.is_host_gone) = (None, false);
        interruption < HOST_LOST_SECONDS
    }

    fn candidacy(&self, replica: &RoomReplica, device: Option<HostDevice>) -> Candidacy {
        // A guest who is still loading has had no snapshot to resume the match from.
        let lacks_match = replica.room.stage == RoomStage::Playing && replica.me().is_some_and(|me| !me.is_loaded);
        Candidacy {
            term: replica.succession.term,
            room_seconds: if lacks_match { 0 } else { replica.room_seconds },
            placement: device.map(|device| self.placement.unwrap_or(Placement { device, link_cost_ms: u32::MAX })),
        }
    }

    fn ask_everyone(&mut self, dialer: &mut Dialer, RoomReplica { succession, .. }: &RoomReplica) {
        let at = |address| as_told_by(self.host_address, address);
        if let Some((key, address)) = self.next_host {
            let as_guest = succession.seats.iter().find(|seat| seat.key == key).map(|seat| at(seat.address));
            if let Some(address) = address.or(as_guest) {
                self.poller.hint(address);
            }
        }
        let guests = succession.seats.iter().filter(|seat| seat.key != self.key).map(|seat| seat.address);
        let others = succession.possible_hosts.iter().filter(|known| known.key != self.key);
        let told = guests.chain(others.flat_map(|known| known.addresses.iter().copied()));
        self.poller.ask(dialer, told.map(at).chain([self.host_address]), QUERY_INTERVAL_SECONDS, false);
    }
}
