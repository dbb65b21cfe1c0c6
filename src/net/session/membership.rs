//! A guest's membership of a room, which outlasts any one host: it applies the host's messages to the replica, and
//! moves the connection when the host changes.

use std::net::SocketAddr;

use super::connector::{Connector, SeatStage};
use super::host_seeker::{HostSeeker, SeekerDecision};
use super::join_request::JoinRequest;
use super::room_replica::RoomReplica;
use super::takeover::Takeover;
use crate::game::content::Content;
use crate::net::client::Client;
use crate::net::disconnect::DisconnectReason;
use crate::net::host::HostOptions;
use crate::net::identity::PublicKey;
use crate::net::room::{DismissReason, Succession, ToGuest};

/// How long the room's own members are asked for a lost host, before the whole LAN is.
const SEARCH_AFTER_SECONDS: f32 = 1.5;

pub struct Membership {
    pub replica: RoomReplica,
    pub request: JoinRequest,
    /// Set when the host has asked for the match to be joined afresh, until that is done.
    pub must_rejoin: bool,
    /// `None` until a host has given a seat.
    seeker: Option<HostSeeker>,
    /// Set when this device is to host, until it has begun to.
    takeover: Option<Takeover>,
}

impl Membership {
    pub fn new(request: JoinRequest) -> Self {
        Self { replica: RoomReplica::default(), request, must_rejoin: false, seeker: None, takeover: None }
    }

    /// Advances by `seconds`, and applies what the host has sent. Fails if the membership has ended.
    pub fn receive(
        &mut self,
        seconds: f32,
        connector: &mut Connector,
        content: &Content,
    ) -> Result<(), DisconnectReason> {
        let polled = connector.poll(seconds);
        // Read first: a farewell may have come before the news that the host no longer knows the connection.
        while let Some(bytes) = connector.receive() {
            match ToGuest::decode(&bytes) {
                Ok(ToGuest::Dismissed(reason)) => return self.handle_dismissal(reason, connector),
                Ok(ToGuest::HostChanged { successor, address }) if connector.stage() == SeatStage::Seated => {
                    self.handle_host_change(successor, address, connector);
                    return Ok(());
                }
                Ok(message) => self.apply(message, connector, content),
                Err(_) => {}
            }
        }
        polled.or_else(|reason| self.handle_failure(reason, connector))
    }

    /// Answers the other members, looks for a host if there is none, and sends what is due.
    pub fn send(&mut self, seconds: f32, connector: &mut Connector) -> Result<(), DisconnectReason> {
        self.seek_host(seconds, connector);
        if self.seeker.as_ref().is_some_and(HostSeeker::has_room_ended) {
            return Err(DisconnectReason::HostLeft);
        }
        connector.flush(seconds, |room_id, binding| self.request.hello(room_id, binding, &self.replica.receipts))
    }

    /// See `Session::take_over`.
    pub fn take_over(&mut self, connector: &Connector, client: Option<&Client>) -> Option<HostOptions> {
        let takeover = self.takeover.take()?;
        let last_seen = client.filter(|client| !client.is_disconnected()).and_then(Client::newest_scoreboard);
        let multiplexer = connector.multiplexer.lock();
        let dialer = multiplexer.dialer.as_ref()?;
        let options =
            takeover.options(&self.replica, (dialer.room_id()?, self.seeker.as_ref()?.host_address), last_seen);
        Some(HostOptions { password: dialer.password().to_owned(), secret: self.request.secret, ..options })
    }

    /// See `Session::finish_taking_over`.
    pub fn finish_taking_over(&mut self, connector: &mut Connector, address: Option<SocketAddr>) {
        match (&mut self.seeker, address) {
            (Some(seeker), Some(address)) => {
                log::info!("session: taking the room over, on port {}", address.port());
                seeker.note_following(seeker.key, address);
                connector.follow(address);
            }
            _ => self.request.device = None,
        }
    }

    /// Whether a host on another machine has been lost for so long that the LAN should be searched for the room.
    pub fn should_search(&self) -> bool {
        let is_remote = |seeker: &HostSeeker| !seeker.host_address.ip().is_loopback();
        self.seeker.as_ref().is_some_and(|seeker| seeker.lost_seconds >= SEARCH_AFTER_SECONDS && is_remote(seeker))
    }

    pub fn suggest_host(&mut self, address: SocketAddr) {
        if let Some(seeker) = &mut self.seeker {
            seeker.hint(address);
        }
    }

    fn apply(&mut self, message: ToGuest, connector: &mut Connector, content: &Content) {
        match message {
            // An honest host has the same content, so the screens can rely on its set-ups.
            ToGuest::Room { you, milliseconds_left, room }
                if room.ballot.iter().chain([&room.setup]).all(|it| it.resolve_mode(content).is_ok()) =>
            {
                self.replica.set_room(you, milliseconds_left, *room);
                connector.take_seat();
            }
            ToGuest::Succession(succession) => _ = self.set_succession(*succession, connector),
            ToGuest::Receipt(receipt) => self.replica.add_receipt(*receipt),
            ToGuest::Pings { pings, room_seconds } => self.replica.set_pings(&pings, room_seconds),
            ToGuest::Chat(name, phrase) => self.replica.add_chat(name, phrase),
            ToGuest::Rejoin => self.must_rejoin = true,
            ToGuest::Room { .. } | ToGuest::Dismissed(_) | ToGuest::HostChanged { .. } | ToGuest::Mod(_) => {}
        }
    }

    fn set_succession(&mut self, succession: Succession, connector: &Connector) -> Option<()> {
        let mut multiplexer = connector.multiplexer.lock();
        let dialer = multiplexer.dialer.as_mut()?;
        let (room_id, host_address) = (dialer.room_id()?, dialer.connection()?.route.remote);
        let new_seeker = || HostSeeker::new(self.request.secret.keys_for(room_id), succession.peer_token, host_address);
        self.seeker.get_or_insert_with(new_seeker).host_address = host_address;
        self.replica.succession = succession;
        Some(())
    }

    fn handle_host_change(&mut self, successor: PublicKey, address: Option<SocketAddr>, connector: &mut Connector) {
        connector.abandon_host();
        let Some(seeker) = &mut self.seeker else { return };
        seeker.note_host_gone(Some((successor, address)));
        if successor == seeker.key && self.request.device.is_some() {
            self.takeover = Some(Takeover { term: self.replica.succession.term.next(true), is_host_missing: false });
        }
    }

    fn handle_dismissal(&mut self, reason: DismissReason, connector: &mut Connector) -> Result<(), DisconnectReason> {
        match reason {
            DismissReason::Full => Err(DisconnectReason::Full),
            DismissReason::Kicked => Err(DisconnectReason::Kicked),
            DismissReason::Replaced => Err(DisconnectReason::Replaced),
            DismissReason::HostLeft if connector.stage() == SeatStage::Seated => Err(DisconnectReason::HostLeft),
            DismissReason::HostLeft => self.handle_failure(DisconnectReason::HostLeft, connector),
            DismissReason::AwayTooLong => self.handle_failure(DisconnectReason::AwayTooLong, connector),
        }
    }

    /// Recovers from the loss of a connection, if the room may still be had.
    fn handle_failure(&mut self, reason: DisconnectReason, connector: &mut Connector) -> Result<(), DisconnectReason> {
        match (connector.stage(), &reason, &mut self.seeker) {
            (SeatStage::Joining, DisconnectReason::AwayTooLong, _) => {
                return connector.restart_handshake().then_some(()).ok_or(DisconnectReason::NoAnswer);
            }
            (SeatStage::Following, ..) => {}
            (SeatStage::Seated, DisconnectReason::HostLeft, Some(seeker)) if self.replica.can_outlive_host() => {
                seeker.note_host_gone(None);
            }
            _ => return Err(reason),
        }
        connector.abandon_host();
        Ok(())
    }

    fn seek_host(&mut self, seconds: f32, connector: &mut Connector) {
        let stage = connector.stage();
        let Some(seeker) = self.seeker.as_mut().filter(|_| stage != SeatStage::Joining) else { return };
        let mut multiplexer = connector.multiplexer.lock();
        let Some(dialer) = &mut multiplexer.dialer else { return };
        match seeker.update(seconds, (dialer, stage), &self.replica, self.request.device) {
            Some(SeekerDecision::Follow(host)) => match dialer.connection() {
                // The host is the same, and at most its address has changed.
                Some(connection) if host.claim.key == self.replica.succession.host => {
                    if connection.route.remote != host.address {
                        connection.route = host.address.into();
                    }
                }
                _ => {
                    drop(multiplexer);
                    log::info!("session: following the room to {}", host.address);
                    seeker.note_following(host.claim.key, host.address);
                    connector.follow(host.address);
                }
            },
            Some(SeekerDecision::TakeOver(term)) => self.takeover = Some(Takeover { term, is_host_missing: true }),
            None => {}
        }
    }
}
