//! The room's server: the tick that runs admission, the lobby and the match, and the messages to and from members.

use std::sync::Arc;

use super::admission::{dismiss, Admission};
use super::lobby::{Lobby, MatchChange};
use super::options::HostOptions;
use super::roster::Roster;
use super::running_match::RunningMatch;
use super::seat::Seat;
use crate::engine::profile::scope;
use crate::engine::random::Random;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::SetupError;
use crate::game::{player_name, Game, TICKS_PER_SECOND, TICK_SECONDS};
use crate::net::link::Delivery;
use crate::net::room::{DismissReason, HostRequest, MemberId, Room, ToGuest, ToHost};
use crate::net::server::{Presence, Server};
use crate::net::transport::{random_token, Connection, Listener, ServerInfo, Socket, TIMEOUT_SECONDS};
use crate::net::version::Version;

/// A client sends one message a tick. Beyond this many, the rest of that tick's are dropped unread.
const MAX_MESSAGES_PER_TICK: usize = 64;
/// However fast the room changes, it is sent on one tick in this many at most.
const TICKS_PER_ROOM_UPDATE: u64 = 6;

/// Runs a room. It has no clock: its owner calls [`RoomServer::tick`] sixty times a second.
pub struct RoomServer {
    content: Arc<Content>,
    /// Draws the seed of each match.
    random: Random,
    ticks: u64,
    listener: Listener,
    info: ServerInfo,
    roster: Roster,
    admission: Admission,
    lobby: Lobby,
    /// `Some` exactly while [`Lobby::has_match`].
    running: Option<RunningMatch>,
    /// The outcome of the last match; empty during a match.
    scoreboard: Scoreboard,
    last_published: Room,
}

impl RoomServer {
    /// Opens a room on `socket`.
    pub fn new(options: HostOptions, content: Arc<Content>, socket: Box<dyn Socket>) -> Result<Self, SetupError> {
        let info = ServerInfo {
            room_id: random_token(),
            version: Version::of(&content),
            name: player_name::clean(&options.name),
            is_locked: !options.password.is_empty(),
            ..ServerInfo::default()
        };
        Ok(Self {
            lobby: Lobby::new(&options, content.clone())?,
            content,
            random: Random::new(options.seed.unwrap_or_else(random_token)),
            ticks: 0,
            listener: Listener::new(socket, options.password, options.is_public),
            info,
            roster: Roster::default(),
            admission: Admission::new(),
            running: None,
            scoreboard: Scoreboard::default(),
            last_published: Room::default(),
        })
    }

    /// Reads from everyone, advances the room and its match by one tick, and writes to them.
    pub fn tick(&mut self) {
        scope!("room");
        self.ticks += 1;
        self.update_info();
        let arrivals = self.listener.poll(TICK_SECONDS, &self.info);
        self.update_presence();
        self.admission.tick(arrivals, &mut self.listener, &mut self.roster, self.lobby.capacity());
        self.receive_messages();
        let change = self.lobby.tick(&mut self.roster, self.running.as_ref().is_some_and(RunningMatch::is_undecided));
        self.follow_lobby(change);
        self.tick_match();
        if self.ticks.is_multiple_of(TICKS_PER_ROOM_UPDATE) {
            self.publish_room();
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.publish_pings();
        }
        self.listener.flush();
    }

    /// Gives everyone the scoreboard, and tells them that the host left. Further ticks deliver those messages.
    pub fn close(&mut self) {
        self.stop();
        self.admission.close();
        let room = self.room();
        for seat in self.roster.remove_all() {
            if let Some(connection) = self.listener.connection(seat.connection) {
                send_room(connection, seat.member.id, &room, self.lobby.seconds_left());
            }
            dismiss(&mut self.listener, seat.connection, DismissReason::HostLeft);
        }
    }

    /// Whether any reachable guest has yet to acknowledge a reliable message.
    pub fn is_delivering(&self) -> bool {
        self.listener.is_delivering()
    }

    /// The secret that gives a guest the hosting player's rights.
    pub fn host_key(&self) -> u64 {
        self.admission.host_key()
    }

    /// The match, while there is one.
    pub fn game(&self) -> Option<&Game> {
        self.running.as_ref().map(|running| running.server.game())
    }

    /// The match, for tests and tools that set a scene by hand.
    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.match_server().map(Server::game_mut)
    }

    /// The room as its guests are to see it.
    pub fn room(&self) -> Room {
        Room {
            name: self.info.name.clone(),
            setup: self.lobby.setup().clone(),
            stage: self.lobby.stage(),
            match_id: self.lobby.match_id(),
            members: self.roster.members().cloned().collect(),
            scoreboard: self.scoreboard.clone(),
        }
    }

    pub(super) fn match_server(&mut self) -> Option<&mut Server> {
        self.running.as_mut().map(|running| &mut running.server)
    }

    fn update_info(&mut self) {
        self.info.mode.clone_from(&self.lobby.setup().mode);
        self.info.level.clone_from(&self.lobby.setup().level);
        (self.info.players, self.info.max_players) = (self.roster.seats().len(), self.lobby.capacity());
        self.info.is_playing = self.lobby.stage().is_match_on();
    }

    /// Tells the match who can be reached, and frees the seats of those who are gone for good.
    fn update_presence(&mut self) {
        let mut gone = Vec::new();
        for seat in self.roster.seats_mut() {
            let Some(connection) = self.listener.connection(seat.connection) else { continue };
            let presence = seat.update_presence(connection, TICK_SECONDS);
            if let Some(running) = &mut self.running {
                running.set_presence(seat.member.id, if seat.member.is_loaded { presence } else { Presence::Away });
            }
            // The hosting player's screen may be off for a whole match.
            if connection.channels().is_broken() || seat.interruption > TIMEOUT_SECONDS && !seat.member.is_host {
                gone.push(seat.member.id);
            }
        }
        for member in gone {
            self.remove_member(member, Some(DismissReason::AwayTooLong));
        }
    }

    /// Passes command packets on to the match, and handles the messages about the room.
    fn receive_messages(&mut self) {
        let mut messages = Vec::new();
        for Seat { member, connection, .. } in self.roster.seats() {
            let Some(connection) = self.listener.connection(*connection) else { continue };
            for bytes in std::iter::from_fn(|| connection.receive()).take(MAX_MESSAGES_PER_TICK) {
                match (self.lobby.match_id().untag(&bytes), &mut self.running) {
                    (Some(packet), Some(running)) if member.is_loaded => running.deliver(member.id, packet),
                    _ => messages.extend(ToHost::decode(&bytes).map(|message| (member.id, message))),
                }
            }
            while connection.receive().is_some() {}
        }
        for (sender, message) in messages {
            self.handle_message(sender, message);
        }
    }

    fn handle_message(&mut self, sender: MemberId, message: ToHost) {
        let Some(Seat { member, chat_limit, .. }) = self.roster.seat_mut(sender) else { return };
        let is_match_on = self.lobby.stage().is_match_on();
        match message {
            ToHost::Ready(is_ready) if !is_match_on => member.is_ready = is_ready,
            ToHost::Loaded(match_id) if is_match_on && match_id == self.lobby.match_id() && !member.is_loaded => {
                member.is_loaded = true;
                if let Some(running) = &mut self.running {
                    running.join(member);
                }
            }
            ToHost::Chat(phrase) if chat_limit.try_take() => {
                let message = ToGuest::Chat(member.name.clone(), phrase);
                self.broadcast(Delivery::Reliable, &message);
            }
            ToHost::Leave => self.remove_member(sender, None),
            ToHost::Request(request) if member.is_host => match request {
                HostRequest::Configure(_) | HostRequest::Start if is_match_on => {}
                HostRequest::Configure(setup) => self.lobby.configure(setup, &mut self.roster),
                HostRequest::Start => {
                    self.lobby.force_start(&mut self.roster);
                    self.follow_lobby(MatchChange::None);
                }
                HostRequest::Stop => self.stop(),
                HostRequest::Kick(other) => self.kick(other),
            },
            ToHost::Hello { .. } | ToHost::Ready(_) | ToHost::Loaded(_) | ToHost::Chat(_) | ToHost::Request(_) => {}
        }
    }

    fn kick(&mut self, member: MemberId) {
        if let Some(seat) = self.roster.seat_mut(member).filter(|seat| !seat.member.is_host) {
            self.admission.ban(seat.origin.clone());
            self.remove_member(member, Some(DismissReason::Kicked));
        }
    }

    /// Frees a member's seat and slot. Without a `reason` the member has left, and there is nobody to tell.
    fn remove_member(&mut self, member: MemberId, reason: Option<DismissReason>) {
        let Some(seat) = self.roster.remove(member) else { return };
        log::info!("host: {} left{}", seat.member.name, reason.map_or(String::new(), |it| format!(" ({it:?})")));
        if let Some(running) = &mut self.running {
            running.leave(member);
        }
        match reason {
            Some(reason) => dismiss(&mut self.listener, seat.connection, reason),
            None => self.listener.abort(seat.connection),
        }
    }

    fn stop(&mut self) {
        let change = self.lobby.stop(&mut self.roster);
        self.follow_lobby(change);
    }

    /// Starts, scores or drops the running match, after the lobby may have changed stage.
    fn follow_lobby(&mut self, change: MatchChange) {
        match (change, &self.running) {
            (MatchChange::Begin(level), _) => self.begin_match(level),
            (MatchChange::End, Some(running)) => self.scoreboard = running.scoreboard(),
            (MatchChange::End | MatchChange::None, _) => {}
        }
        if !self.lobby.has_match() {
            self.running = None;
        }
    }

    fn begin_match(&mut self, level: Arc<Level>) {
        let (setup, seed) = (self.lobby.setup(), self.random.bits());
        let game = setup.create_game(&self.content, level, seed).expect("the lobby only takes a valid set-up");
        let bots = setup.bots_needed(&game, self.roster.seats().len());
        let running = self.running.insert(RunningMatch::new(Server::new(game, 0, seed)));
        for member in self.roster.members().filter(|member| member.is_loaded) {
            running.join(member);
        }
        running.server.set_bots(bots);
        self.scoreboard = Scoreboard::default();
    }

    /// Ticks the match, and relays the server's messages to each member.
    fn tick_match(&mut self) {
        let Some(running) = &mut self.running else { return };
        running.server.tick();
        for seat in self.roster.seats() {
            let Some(connection) = self.listener.connection(seat.connection) else { continue };
            while let Some((delivery, message)) = running.next_message(seat.member.id) {
                connection.send(delivery, self.lobby.match_id().tag(message));
            }
        }
    }

    /// Sends the room to each member who lacks its latest state. One who is out of reach gets only the latest, on
    /// their return.
    fn publish_room(&mut self) {
        let room = self.room();
        let has_changed = room != self.last_published;
        for seat in self.roster.seats_mut() {
            seat.has_latest_room &= !has_changed;
            let Some(connection) = self.listener.connection(seat.connection) else { continue };
            if !seat.has_latest_room && connection.is_keeping_up() {
                seat.has_latest_room = true;
                send_room(connection, seat.member.id, &room, self.lobby.seconds_left());
            }
        }
        self.last_published = room;
    }

    fn publish_pings(&mut self) {
        let ping = |seat: &Seat| {
            let seconds = self.listener.connection(seat.connection)?.channels().round_trip_seconds();
            Some((seat.member.id, (seconds * 1e3) as u32))
        };
        let pings = ToGuest::Pings(self.roster.seats().iter().filter_map(ping).collect());
        self.broadcast(Delivery::Unreliable, &pings);
    }

    /// Sends a message to every member whose connection is keeping up.
    fn broadcast(&mut self, delivery: Delivery, message: &ToGuest) {
        let bytes = message.encode();
        for seat in self.roster.seats() {
            if let Some(connection) = self.listener.connection(seat.connection).filter(|it| it.is_keeping_up()) {
                connection.send(delivery, bytes.clone());
            }
        }
    }
}

fn send_room(connection: &mut Connection, you: MemberId, room: &Room, seconds_left: f32) {
    let message = ToGuest::Room { you, milliseconds_left: (seconds_left * 1e3) as u32, room: Box::new(room.clone()) };
    connection.send(Delivery::Reliable, message.encode());
}
