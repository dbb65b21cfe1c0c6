//! A player's session in a room, from connecting until it ends. No call blocks.

mod connector;
mod link_monitor;
mod multiplexer;
mod room_replica;
mod state;

use std::sync::Arc;

use connector::Connector;
pub use connector::SocketFactory;
use multiplexer::MatchLink;
pub use room_replica::ChatLine;
use room_replica::RoomReplica;
pub use state::SessionState;

use super::client::Client;
use super::disconnect::DisconnectReason;
use super::link::Delivery;
use super::room::{ChatPhrase, HostRequest, MatchId, Member, MemberId, Room, RoomStage, ToGuest, ToHost};
use super::transport::{TrafficStats, UdpSockets};
use super::version::Version;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::player_name;
use crate::game::setup::{MatchSetup, SetupError};

/// A longer frame counts as this many seconds: the device slept, and the network is not to blame.
const MAX_FRAME_SECONDS: f32 = 0.5;

/// The name and secrets with which a player joins a room.
#[derive(Clone, Default)]
pub struct JoinRequest {
    /// The name that the player wants. The host adds a number if it is taken.
    pub name: String,
    /// The room's password; empty if the player has none.
    pub password: String,
    /// The host's secret, for the hosting player; otherwise 0.
    pub host_key: u64,
}

impl JoinRequest {
    /// The request of anyone other than the hosting player.
    pub fn new(name: &str, password: &str) -> Self {
        Self { name: name.to_owned(), password: password.to_owned(), host_key: 0 }
    }
}

/// One player's end of a room. Dropping it leaves.
pub struct Session {
    content: Arc<Content>,
    connector: Connector,
    replica: RoomReplica,
    /// The last match that this session loaded.
    loaded_match: Option<MatchId>,
    disconnect_reason: Option<DisconnectReason>,
}

impl Session {
    /// Starts joining the host at `address`, as a person would type it. Any failure shows in [`Session::state`].
    pub fn join(address: &str, request: JoinRequest, content: Arc<Content>) -> Self {
        Self::join_with_sockets(Box::new(|| Ok(Box::new(UdpSockets::for_joining(0)?))), address, request, content)
    }

    /// Like [`Session::join`], on sockets from `open_socket`.
    pub fn join_with_sockets(
        open_socket: SocketFactory,
        address: &str,
        request: JoinRequest,
        content: Arc<Content>,
    ) -> Self {
        let mut connector = Connector::new(
            open_socket,
            ToHost::Hello { name: player_name::clean(&request.name), host_key: request.host_key },
        );
        let disconnect_reason = connector.connect(address, Version::of(&content), request.password).err();
        Self { content, connector, replica: RoomReplica::default(), loaded_match: None, disconnect_reason }
    }

    /// Advances by `seconds` of real time. Call it in every frame, on every screen, before the client's `update`.
    pub fn update(&mut self, seconds: f32) {
        let seconds = seconds.clamp(0.0, MAX_FRAME_SECONDS);
        self.replica.advance(seconds);
        if self.disconnect_reason.is_none() {
            self.exchange(seconds).unwrap_or_else(|reason| self.end(reason));
        }
    }

    /// The session's state, which decides the screen.
    pub fn state(&self) -> SessionState {
        match (&self.disconnect_reason, self.connector.monitor.problem, self.room().stage) {
            (Some(reason), ..) => SessionState::Ended(reason.clone()),
            _ if self.replica.you.is_none() => SessionState::Connecting,
            (_, Some(problem), _) => {
                SessionState::Reconnecting { problem, seconds_left: self.connector.monitor.seconds_left() }
            }
            (.., RoomStage::Lobby) => SessionState::Lobby,
            (.., RoomStage::Countdown) => SessionState::Countdown { seconds_left: self.replica.seconds_left },
            (.., RoomStage::Playing) if self.loaded_match == Some(self.room().match_id) => SessionState::Playing,
            (.., RoomStage::Loading | RoomStage::Playing) => SessionState::Loading,
            (.., RoomStage::Results) => SessionState::Results { seconds_left: self.replica.seconds_left },
        }
    }

    /// The roster, the set-up and the last scoreboard. It is empty while connecting.
    pub fn room(&self) -> &Room {
        &self.replica.room
    }

    /// This player's line of the roster.
    pub fn me(&self) -> Option<&Member> {
        self.room().member(self.replica.you?)
    }

    /// The latest chat, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.replica.chat
    }

    pub fn traffic(&self) -> TrafficStats {
        self.connector.traffic
    }

    /// The round trip in seconds and the fraction of packets that are lost, while there is a connection.
    pub fn round_trip_and_loss(&self) -> Option<(f32, f32)> {
        let mut multiplexer = self.connector.multiplexer.lock();
        let channels = multiplexer.dialer.as_mut()?.connection()?.channels();
        Some((channels.round_trip_seconds(), channels.loss()))
    }

    /// How often the connection has been interrupted and has recovered.
    pub fn reconnects(&self) -> u32 {
        self.connector.monitor.reconnects
    }

    /// The set-up of the match that is on, if this session has yet to load it. The room's `match_id` tells one match
    /// from the next.
    pub fn match_to_load(&self) -> Option<&MatchSetup> {
        let is_on = self.disconnect_reason.is_none() && self.room().stage.is_match_on();
        (is_on && self.loaded_match != Some(self.room().match_id)).then_some(&self.room().setup)
    }

    /// Tells the host that the match is loaded, and returns its client; `None` if no match on `level` waits to be
    /// loaded. The client lasts through any reconnection, and its link closes when the results are over.
    pub fn enter_match(&mut self, level: Arc<Level>) -> Option<Client> {
        self.match_to_load().filter(|setup| setup.level == level.name)?;
        let match_id = self.room().match_id;
        self.loaded_match = Some(match_id);
        self.connector.multiplexer.lock().select_match(Some(match_id));
        self.send(&ToHost::Loaded(match_id));
        Some(Client::new(
            MatchLink { multiplexer: self.connector.multiplexer.clone(), match_id },
            self.content.clone(),
            level,
        ))
    }

    /// Sets or clears this player's ready mark.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.send(&ToHost::Ready(is_ready));
    }

    /// Says a phrase to everyone. After a burst of four, the host drops what comes faster than one in two seconds.
    pub fn say(&mut self, phrase: ChatPhrase) {
        self.send(&ToHost::Chat(phrase));
    }

    /// Sets up the next match. Only the hosting player may.
    pub fn configure(&mut self, setup: MatchSetup) -> Result<(), SetupError> {
        setup.resolve_mode(&self.content, self.room().members.len())?;
        self.send(&ToHost::Request(HostRequest::Configure(setup)));
        Ok(())
    }

    /// Starts the countdown, whoever is ready. Only the hosting player may.
    pub fn start(&mut self) {
        self.send(&ToHost::Request(HostRequest::Start));
    }

    /// Cancels the countdown or the loading, or ends the match as it stands. Only the hosting player may.
    pub fn stop(&mut self) {
        self.send(&ToHost::Request(HostRequest::Stop));
    }

    /// Removes a member, and bans them for five minutes. Only the hosting player may.
    pub fn kick(&mut self, member: MemberId) {
        self.send(&ToHost::Request(HostRequest::Kick(member)));
    }

    /// Gives up the seat.
    pub fn leave(&mut self) {
        if self.disconnect_reason.is_none() {
            self.end(DisconnectReason::Left);
        }
    }

    fn send(&mut self, message: &ToHost) {
        if self.replica.you.is_some() {
            self.connector.multiplexer.lock().send(Delivery::Reliable, message.encode());
        }
    }

    fn exchange(&mut self, seconds: f32) -> Result<(), DisconnectReason> {
        let polled = self.connector.poll(seconds);
        // Read first: a dismissal may have come before the news that the host no longer knows the connection.
        while let Some(bytes) = self.connector.receive() {
            ToGuest::decode(&bytes).map_or(Ok(()), |message| self.replica.apply(message, &self.content))?;
        }
        polled?;
        self.close_stale_match_link();
        self.connector.flush(seconds, self.replica.you.is_some())
    }

    /// A client lasts from its match's loading to the end of the results.
    fn close_stale_match_link(&self) {
        let (room, mut multiplexer) = (self.room(), self.connector.multiplexer.lock());
        if multiplexer.match_id != Some(room.match_id) || matches!(room.stage, RoomStage::Lobby | RoomStage::Countdown)
        {
            multiplexer.select_match(None);
        }
    }

    fn end(&mut self, reason: DisconnectReason) {
        log::info!("session: {reason}");
        self.connector.disconnect();
        self.disconnect_reason = Some(reason);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.leave();
    }
}
