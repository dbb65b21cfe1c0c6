//! A player's session in a room, from connecting until it ends. No call blocks.

mod connector;
mod host_seeker;
mod join_request;
mod link_monitor;
mod membership;
mod mod_download;
mod multiplexer;
mod room_replica;
mod state;
mod takeover;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

pub use connector::{system_sockets, SocketFactory};
use connector::{Connector, SeatStage, MAX_FRAME_SECONDS};
pub use join_request::JoinRequest;
use membership::Membership;
pub use mod_download::{DownloadError, ModDownload, ModSize};
use multiplexer::MatchLink;
pub use room_replica::ChatLine;
pub use state::SessionState;

use super::client::Client;
use super::disconnect::DisconnectReason;
use super::host::HostOptions;
use super::lan::address::reachable_addresses;
use super::link::Delivery;
use super::room::{ChatPhrase, HostRequest, MatchId, Member, MemberId, Room, RoomStage, ToHost};
use super::transport::TrafficStats;
use super::version::Version;
use crate::game::components::{Outfit, Team};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::player_name;
use crate::game::setup::{MatchSetup, SetupError};

/// One player's end of a room. Dropping it leaves.
pub struct Session {
    content: Arc<Content>,
    connector: Connector,
    membership: Membership,
    /// The last match that this session loaded.
    loaded_match: Option<MatchId>,
    disconnect_reason: Option<DisconnectReason>,
    /// What the player wears, and what the present host has been told of it.
    outfit: Outfit,
    told_outfit: Option<Outfit>,
}

impl Session {
    /// Starts joining the host at `address`, as a person would type it. Any failure shows in [`Session::state`].
    pub fn join(address: &str, request: JoinRequest, content: Arc<Content>) -> Self {
        Self::join_with_sockets(system_sockets(), address, request, content)
    }

    /// Like [`Session::join`], on sockets from `open_socket`.
    pub fn join_with_sockets(
        open_socket: SocketFactory,
        address: &str,
        request: JoinRequest,
        content: Arc<Content>,
    ) -> Self {
        let mut connector = Connector::new(open_socket);
        let disconnect_reason = connector.connect(address, Version::of(&content), request.password.clone()).err();
        let (membership, outfit) = (Membership::new(request), Outfit::default());
        Self { content, connector, membership, loaded_match: None, disconnect_reason, outfit, told_outfit: None }
    }

    /// Advances by `seconds` of real time. Call it in every frame, on every screen, before the client's `update`.
    pub fn update(&mut self, seconds: f32) {
        let seconds = seconds.clamp(0.0, MAX_FRAME_SECONDS);
        self.membership.replica.advance(seconds);
        if self.disconnect_reason.is_none() {
            self.exchange(seconds).unwrap_or_else(|reason| self.end(reason));
        }
    }

    /// The session's state, which decides the screen.
    pub fn state(&self) -> SessionState {
        match (&self.disconnect_reason, self.connector.monitor.problem, self.room().stage) {
            (Some(reason), ..) => SessionState::Ended(reason.clone()),
            _ if self.membership.replica.you.is_none() => SessionState::Connecting,
            (_, Some(problem), _) => {
                SessionState::Reconnecting { problem, seconds_left: self.connector.monitor.seconds_left() }
            }
            (.., RoomStage::Lobby) => SessionState::Lobby,
            (.., RoomStage::Countdown) => {
                SessionState::Countdown { seconds_left: self.membership.replica.seconds_left }
            }
            (.., RoomStage::Playing) if self.loaded_match == Some(self.room().match_id) => SessionState::Playing,
            (.., RoomStage::Loading | RoomStage::Playing) => SessionState::Loading,
            (.., RoomStage::Results) => SessionState::Results { seconds_left: self.membership.replica.seconds_left },
        }
    }

    /// The roster, the set-up and the last scoreboard. It is empty while connecting.
    pub fn room(&self) -> &Room {
        &self.membership.replica.room
    }

    /// This player's line of the roster.
    pub fn me(&self) -> Option<&Member> {
        self.membership.replica.me()
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The latest chat, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.membership.replica.chat
    }

    pub fn traffic(&self) -> TrafficStats {
        self.connector.traffic()
    }

    /// The round trip in seconds and the fraction of packets that are lost, while there is a connection.
    pub fn round_trip_and_loss(&self) -> Option<(f32, f32)> {
        let mut multiplexer = self.connector.multiplexer.lock();
        let channels = multiplexer.dialer.as_mut()?.connection()?.channels();
        Some((channels.round_trip_seconds(), channels.loss()))
    }

    /// The addresses at which other machines can reach the room, as far as a guest can tell. Each call may ask the system.
    pub fn host_addresses(&self) -> Vec<SocketAddr> {
        let mut multiplexer = self.connector.multiplexer.lock();
        let host = multiplexer.dialer.as_mut().and_then(|dialer| Some(dialer.connection()?.route.remote));
        match host.filter(|_| !self.membership.replica.succession.is_on_one_machine) {
            Some(host) if host.ip().is_loopback() => {
                reachable_addresses(&[(Ipv4Addr::UNSPECIFIED, host.port()).into()], false)
            }
            host => Vec::from_iter(host),
        }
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
    /// loaded. The client lasts through any reconnection or change of host, and its link closes when the results are over.
    pub fn enter_match(&mut self, level: Arc<Level>) -> Option<Client> {
        let content = self.content.mutated(&self.match_to_load().filter(|setup| setup.level == level.name)?.mutators);
        let match_id = self.room().match_id;
        self.loaded_match = Some(match_id);
        self.connector.multiplexer.lock().select_match(Some(match_id));
        self.send(&ToHost::Loaded(match_id));
        Some(Client::new(MatchLink { multiplexer: self.connector.multiplexer.clone(), match_id }, content, level))
    }

    /// Sets or clears this player's ready mark.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.send(&ToHost::Ready(is_ready));
    }

    /// Votes for the set-up with this index in the room's ballot, and marks this player as ready.
    pub fn vote(&mut self, choice: usize) {
        self.send(&ToHost::Vote(choice));
    }

    /// Gives up this player's slot and turn, or joins the queue again.
    pub fn set_watching(&mut self, only_watches: bool) {
        self.send(&ToHost::Watch(only_watches));
    }

    /// Asks for another name, in the lobby. The host adds a number if it is taken.
    pub fn rename(&mut self, name: &str) {
        self.membership.request.name = player_name::clean(name);
        self.send(&ToHost::Rename(self.membership.request.name.clone()));
    }

    /// Dresses this player's diver from now on, under this host and any later one.
    pub fn wear(&mut self, outfit: Outfit) {
        self.outfit = outfit;
    }

    /// Says a phrase to everyone. After a burst of four, the host drops what comes faster than one in two seconds.
    pub fn say(&mut self, phrase: ChatPhrase) {
        self.send(&ToHost::Chat(phrase));
    }

    /// Sets up the next match. Only the hosting player may.
    pub fn configure(&mut self, setup: MatchSetup) -> Result<(), SetupError> {
        setup.resolve_mode(&self.content)?;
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

    /// Makes another member the host. Only the hosting player may.
    pub fn hand_over(&mut self, member: MemberId) {
        self.send(&ToHost::Request(HostRequest::HandOver(member)));
    }

    /// Moves a member to a team, between matches. Only the hosting player may.
    pub fn set_team(&mut self, member: MemberId, team: Team) {
        self.send(&ToHost::Request(HostRequest::SetTeam(member, team)));
    }

    /// Deals the members into teams that are even by the evening's results. Only the hosting player may.
    pub fn shuffle_teams(&mut self) {
        self.send(&ToHost::Request(HostRequest::Shuffle));
    }

    /// Lets the room vote on the next match. Only the hosting player may.
    pub fn call_vote(&mut self) {
        self.send(&ToHost::Request(HostRequest::CallVote));
    }

    /// Switches the handicap on or off, between matches. Only the hosting player may.
    pub fn set_handicap(&mut self, is_on: bool) {
        self.send(&ToHost::Request(HostRequest::SetHandicap(is_on)));
    }

    /// If it has fallen to this device to host the room, the options to do so with. `client` is that of any match.
    /// Open a server with them at once, and call [`Session::finish_taking_over`].
    pub fn take_over(&mut self, client: Option<&Client>) -> Option<HostOptions> {
        self.membership.take_over(&self.connector, client)
    }

    /// Goes on as the hosting player of the server at `address`, or as a guest if none could be opened.
    pub fn finish_taking_over(&mut self, address: Option<SocketAddr>) {
        self.membership.finish_taking_over(&mut self.connector, address);
    }

    /// The room's id, if its host is on another machine and has been lost for long enough to search the LAN for it.
    pub fn lost_room(&self) -> Option<u64> {
        let multiplexer = self.connector.multiplexer.lock();
        multiplexer.dialer.as_ref()?.room_id().filter(|_| self.membership.should_search())
    }

    /// Has `address` asked whether it hosts the lost room.
    pub fn suggest_host(&mut self, address: SocketAddr) {
        self.membership.suggest_host(address);
    }

    /// Gives up the seat.
    pub fn leave(&mut self) {
        if self.disconnect_reason.is_none() {
            self.end(DisconnectReason::Left);
        }
    }

    fn send(&mut self, message: &ToHost) {
        if self.connector.stage() == SeatStage::Seated {
            self.connector.multiplexer.lock().send(Delivery::Reliable, message.encode());
        }
    }

    fn exchange(&mut self, seconds: f32) -> Result<(), DisconnectReason> {
        let was_following = self.connector.stage() == SeatStage::Following;
        self.membership.receive(seconds, &mut self.connector, &self.content)?;
        self.close_stale_match_link();
        self.tell_outfit();
        let must_rejoin = std::mem::take(&mut self.membership.must_rejoin);
        if must_rejoin || (was_following && self.connector.stage() == SeatStage::Seated) {
            self.rejoin_match();
        }
        self.membership.send(seconds, &mut self.connector)
    }

    /// Tells each host of the outfit, and of each change. A new host may have missed the last.
    fn tell_outfit(&mut self) {
        let known = self.told_outfit.or(self.me().map(|me| me.outfit));
        self.told_outfit = (self.connector.stage() == SeatStage::Seated).then_some(self.outfit);
        if known != Some(self.outfit) {
            self.send(&ToHost::Wear(self.outfit));
        }
    }

    /// Under a new host or in a new role, goes on with the match's client if it has one, and otherwise loads the match.
    fn rejoin_match(&mut self) {
        let attached = self.connector.multiplexer.lock().match_id;
        self.loaded_match = attached;
        if let Some(match_id) = attached {
            self.connector.multiplexer.lock().restart_match();
            self.send(&ToHost::Loaded(match_id));
        }
    }

    /// A client lasts from its match's loading to the end of the results.
    fn close_stale_match_link(&self) {
        let (room, mut multiplexer) = (self.room(), self.connector.multiplexer.lock());
        if multiplexer.match_id != Some(room.match_id) || room.stage.is_in_lobby() {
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
