//! The room's state, and the tick that orders its work.

use std::sync::Arc;

use super::admission::{Applicant, Ban};
use super::seat::Seat;
use super::HostOptions;
use crate::engine::profile::scope;
use crate::engine::random::Random;
use crate::game::content::modes::ModeConfig;
use crate::game::content::Content;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::setup::{MatchSetup, SetupError};
use crate::game::{player_name, Game, TICKS_PER_SECOND, TICK_SECONDS};
use crate::net::level_baker::LevelBaker;
use crate::net::link::{Delivery, Link};
use crate::net::room::{DismissReason, HostRequest, MatchId, MemberId, Room, RoomStage, ToGuest, ToHost};
use crate::net::server::{Presence, Server};
use crate::net::transport::{random_token, ConnectionId, Listener, ServerInfo, Socket, TIMEOUT_SECONDS};
use crate::net::version::Version;

/// A client sends one a tick. Beyond this many, the rest of that tick's are thrown away unread.
const MAX_MESSAGES_PER_TICK: usize = 64;
/// However fast someone changes their mind, the room is sent on one tick in this many at most.
const TICKS_PER_ROOM_UPDATE: u64 = 6;

/// Keeps a room. It has no clock: whoever owns it calls [`RoomServer::tick`] sixty times a second.
pub struct RoomServer {
    pub(super) content: Arc<Content>,
    pub(super) listener: Listener,
    pub(super) is_dedicated: bool,
    pub(super) is_closed: bool,
    pub(super) ticks: u64,
    pub(super) random: Random,
    host_key: u64,
    info: ServerInfo,
    /// The room as it was last sent.
    bulletin: Room,

    pub(super) visitors: Vec<Applicant>,
    pub(super) bans: Vec<Ban>,
    pub(super) seats: Vec<Seat>,
    pub(super) last_member: MemberId,

    pub(super) setup: MatchSetup,
    /// The rules that `setup` stands for.
    pub(super) plan: ModeConfig,
    pub(super) stage: RoomStage,
    /// Until the stage ends of itself.
    pub(super) seconds_left: f32,
    /// Whether the hosting player started this countdown, so that ready marks do not matter.
    pub(super) is_forced: bool,
    pub(super) match_id: MatchId,
    pub(super) levels: LevelBaker,
    /// Present while playing, and behind the results.
    pub(super) server: Option<Server>,
    /// The lines of those who have left this match.
    pub(super) leavers: Vec<ScoreLine>,
    pub(super) scoreboard: Scoreboard,
}

impl RoomServer {
    /// Opens a room on `socket`.
    pub fn new(host: HostOptions, content: Arc<Content>, socket: Box<dyn Socket>) -> Result<Self, SetupError> {
        let info = ServerInfo {
            room_id: random_token(),
            version: Version::of(&content),
            name: player_name::clean(&host.name),
            is_locked: !host.password.is_empty(),
            ..ServerInfo::default()
        };
        Ok(Self {
            plan: host.setup.resolve_mode(&content, 0)?,
            content,
            listener: Listener::new(socket, host.password),
            is_dedicated: host.is_dedicated,
            is_closed: false,
            ticks: 0,
            random: Random::new(host.seed.unwrap_or_else(random_token)),
            // Never 0, which is what guests send.
            host_key: random_token() | 1,
            info,
            bulletin: Room::default(),
            visitors: Vec::new(),
            bans: Vec::new(),
            seats: Vec::new(),
            last_member: MemberId::default(),
            setup: host.setup,
            stage: RoomStage::Lobby,
            seconds_left: 0.0,
            is_forced: false,
            match_id: MatchId::default(),
            levels: LevelBaker::new(host.baked),
            server: None,
            leavers: Vec::new(),
            scoreboard: Scoreboard::default(),
        })
    }

    /// Reads from everyone, advances the room and its match by one tick, and writes to them.
    pub fn tick(&mut self) {
        scope!("room");
        self.ticks += 1;
        self.update_card();
        let arrivals = self.listener.poll(TICK_SECONDS, &self.info);
        self.check_attendance();
        self.attend_door(arrivals);
        self.listen();
        self.advance_stage();
        self.play();
        if self.ticks.is_multiple_of(TICKS_PER_ROOM_UPDATE) {
            self.publish();
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.publish_pings();
        }
        self.listener.flush();
    }

    /// Gives everyone the scoreboard, and tells them that the host left. Further ticks deliver that.
    pub fn close(&mut self) {
        self.stop();
        self.is_closed = true;
        let room = self.room();
        for seat in std::mem::take(&mut self.seats) {
            self.tell_of(&room, seat.member.id, seat.connection);
            self.send_away(seat.connection, DismissReason::HostLeft);
        }
    }

    /// Whether anyone within reach has yet to confirm a message.
    pub fn is_delivering(&self) -> bool {
        self.listener.is_delivering()
    }

    /// The secret that gives a guest the hosting player's rights.
    pub fn host_key(&self) -> u64 {
        self.host_key
    }

    /// The match, while there is one.
    pub fn game(&self) -> Option<&Game> {
        self.server.as_ref().map(Server::game)
    }

    /// The same, for setting a scene by hand.
    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.server.as_mut().map(Server::game_mut)
    }

    /// The room as its guests are to see it.
    pub fn room(&self) -> Room {
        Room {
            name: self.info.name.clone(),
            setup: self.setup.clone(),
            stage: self.stage,
            match_id: self.match_id,
            members: self.seats.iter().map(|seat| seat.member.clone()).collect(),
            scoreboard: self.scoreboard.clone(),
        }
    }

    fn update_card(&mut self) {
        self.info.mode.clone_from(&self.setup.mode);
        self.info.level.clone_from(&self.setup.level);
        (self.info.players, self.info.max_players) = (self.seats.len(), *self.plan.player_range().end());
        self.info.is_playing = self.stage.is_match_on();
    }

    fn check_attendance(&mut self) {
        let mut gone = Vec::new();
        for seat in &mut self.seats {
            let Some(connection) = self.listener.connection(seat.connection) else { continue };
            let presence = seat.update_presence(connection, TICK_SECONDS);
            if let Some((server, (player, _))) = self.server.as_mut().zip(seat.diver.as_ref()) {
                server.set_presence(*player, if seat.member.is_loaded { presence } else { Presence::Away });
            }
            // The hosting player's screen may be off for a whole match.
            if connection.channels().is_broken() || seat.interruption > TIMEOUT_SECONDS && !seat.member.is_host {
                gone.push(seat.member.id);
            }
        }
        gone.into_iter().for_each(|member| self.unseat(member, Some(DismissReason::AwayTooLong)));
    }

    fn listen(&mut self) {
        let mut heard = Vec::new();
        for seat in &mut self.seats {
            let Some(connection) = self.listener.connection(seat.connection) else { continue };
            for bytes in std::iter::from_fn(|| connection.receive()).take(MAX_MESSAGES_PER_TICK) {
                match (self.match_id.untag(&bytes), &mut seat.diver) {
                    (Some(input), Some((_, link))) if seat.member.is_loaded => {
                        link.send(Delivery::Unreliable, input.to_vec())
                    }
                    _ => heard.extend(ToHost::decode(&bytes).map(|message| (seat.member.id, message))),
                }
            }
            while connection.receive().is_some() {}
        }
        heard.into_iter().for_each(|(member, message)| self.obey(member, message));
    }

    fn obey(&mut self, member: MemberId, message: ToHost) {
        let Some(seat) = self.seats.iter_mut().find(|seat| seat.member.id == member) else { return };
        let is_match_on = self.stage.is_match_on();
        match message {
            ToHost::Ready(is_ready) if !is_match_on => seat.member.is_ready = is_ready,
            ToHost::Loaded(round) if is_match_on && round == self.match_id && !seat.member.is_loaded => {
                self.note_loaded(member)
            }
            ToHost::Chat(phrase) if seat.chat_limit.try_take() => {
                let message = ToGuest::Chat(seat.member.name.clone(), phrase);
                self.broadcast(Delivery::Reliable, &message);
            }
            ToHost::Leave => self.unseat(member, None),
            ToHost::Request(request) if seat.member.is_host => match request {
                HostRequest::Configure(setup) if !is_match_on => self.configure(setup),
                HostRequest::Start if !is_match_on => self.force_start(),
                HostRequest::Stop => self.stop(),
                HostRequest::Kick(other) => self.kick(other),
                HostRequest::Configure(_) | HostRequest::Start => {}
            },
            _ => {}
        }
    }

    /// Ticks the match, and passes on what the server says to each diver.
    fn play(&mut self) {
        let Some(server) = &mut self.server else { return };
        server.tick();
        for seat in &mut self.seats {
            let (Some((_, link)), Some(connection)) = (&mut seat.diver, self.listener.connection(seat.connection))
            else {
                continue;
            };
            while let Some((delivery, message)) = link.receive_with_delivery() {
                connection.send(delivery, self.match_id.tag(message));
            }
        }
    }

    /// Whoever is out of reach gets only the latest room, on their return.
    fn publish(&mut self) {
        let room = self.room();
        let has_changed = room != self.bulletin;
        for index in 0..self.seats.len() {
            let seat = &mut self.seats[index];
            seat.has_latest_room &= !has_changed;
            let (member, id) = (seat.member.id, seat.connection);
            if !seat.has_latest_room
                && self.listener.connection(id).is_some_and(|connection| connection.is_keeping_up())
            {
                seat.has_latest_room = true;
                self.tell_of(&room, member, id);
            }
        }
        self.bulletin = room;
    }

    fn tell_of(&mut self, room: &Room, you: MemberId, id: ConnectionId) {
        let message =
            ToGuest::Room { you, milliseconds_left: (self.seconds_left * 1e3) as u32, room: Box::new(room.clone()) };
        if let Some(connection) = self.listener.connection(id) {
            connection.send(Delivery::Reliable, message.encode());
        }
    }

    fn publish_pings(&mut self) {
        let ping = |seat: &Seat| {
            let seconds = self.listener.connection(seat.connection)?.channels().round_trip_seconds();
            Some((seat.member.id, (seconds * 1e3) as u32))
        };
        let pings = ToGuest::Pings(self.seats.iter().filter_map(ping).collect());
        self.broadcast(Delivery::Unreliable, &pings);
    }

    fn broadcast(&mut self, delivery: Delivery, message: &ToGuest) {
        let bytes = message.encode();
        for seat in &self.seats {
            if let Some(connection) =
                self.listener.connection(seat.connection).filter(|connection| connection.is_keeping_up())
            {
                connection.send(delivery, bytes.clone());
            }
        }
    }
}
