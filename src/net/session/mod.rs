//! A player's stay in a room, from dialling to the reason that it ended. No call blocks.

mod line;
mod watch;

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::{channel, Receiver, TryRecvError};
use std::sync::Arc;
use std::thread;

use line::{MatchLink, SharedLine};
use watch::Watch;

use super::address::{from_here, Address};
use super::client::Client;
use super::failure::{Failure, Trouble};
use super::link::Delivery;
use super::room::{
    Dismissal, Member, MemberId, Phrase, Request, Room, Round, Setup, SetupFault, Stage, ToGuest, ToHost,
};
use super::transport::{Dialer, Socket, Traffic, Udp};
use super::version::Version;
use crate::engine::name;
use crate::game::content::Content;
use crate::game::level::Level;

/// How long a host has to give a seat or a reason.
const CONNECT_SECONDS: f32 = 4.0;
const LOOKUP_SECONDS: f32 = 10.0;
/// A longer frame counts as this many seconds: the device slept, and the network is not to blame.
const MAX_FRAME_SECONDS: f32 = 0.5;
const MAX_CHAT_LINES: usize = 32;
/// Nobody waits to see a goodbye arrive, so it is sent this many times.
const GOODBYES: usize = 3;

/// Makes a socket, at first and whenever the last seems dead.
pub type Opener = Box<dyn FnMut() -> io::Result<Box<dyn Socket>> + Send>;

/// Who is joining.
#[derive(Clone, Default)]
pub struct Guest {
    /// What they want to be called. The host adds a number if that is taken.
    pub name: String,
    /// The room's password; empty if they have none.
    pub password: String,
    /// The host's secret, for the hosting player; otherwise 0.
    pub key: u64,
}

impl Guest {
    /// Someone other than the hosting player.
    pub fn new(name: &str, password: &str) -> Self {
        Self { name: name.to_owned(), password: password.to_owned(), key: 0 }
    }
}

/// What to show.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum State {
    /// Looking up the host, or waiting for it to answer.
    Connecting,
    /// Waiting for people to be ready.
    Lobby,
    /// A match is about to load.
    Countdown { seconds_left: f32 },
    /// Either [`Session::match_to_load`] has something, or others are still loading.
    Loading,
    /// The client that [`Session::loaded`] gave is in a match.
    Playing,
    /// The room's scoreboard is final. Ready marks ask for a rematch, and the lobby follows.
    Results { seconds_left: f32 },
    /// The seat is kept for `seconds_left`. The room, and any client, carry on afterwards as they were.
    Reconnecting { trouble: Trouble, seconds_left: f32 },
    /// For good. The room stays as it was last seen, with the scoreboard if the host left.
    Ended(Failure),
}

/// Something that was said.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatLine {
    /// By whom.
    pub name: String,
    /// What.
    pub phrase: Phrase,
    /// How long ago.
    pub seconds: f32,
}

/// One player's end of a room. Dropping it leaves.
pub struct Session {
    content: Arc<Content>,
    line: SharedLine,
    open: Opener,
    lookup: Option<Receiver<io::Result<Vec<SocketAddr>>>>,
    /// Until there is a connection to send it on.
    hello: Option<ToHost>,
    /// Until the look-up, the wait for a seat, or the room's stage runs out.
    seconds_left: f32,
    you: Option<MemberId>,
    room: Room,
    /// The last match that this end loaded.
    entered: Option<Round>,
    chat: Vec<ChatLine>,
    watch: Watch,
    host_address: Option<SocketAddr>,
    traffic: Traffic,
    ending: Option<Failure>,
}

impl Session {
    /// Starts joining the host at `address`, as a person would type it. Any failure shows in [`Session::state`].
    pub fn join(address: &str, guest: Guest, content: Arc<Content>) -> Self {
        Self::join_through(Box::new(|| Ok(Box::new(Udp::for_joining()?))), address, guest, content)
    }

    /// The same, on sockets from `open`.
    pub fn join_through(open: Opener, address: &str, guest: Guest, content: Arc<Content>) -> Self {
        let mut session = Self {
            content,
            line: SharedLine::default(),
            open,
            lookup: None,
            hello: Some(ToHost::Hello { name: name::clean(&guest.name), key: guest.key }),
            seconds_left: CONNECT_SECONDS,
            you: None,
            room: Room::default(),
            entered: None,
            chat: Vec::new(),
            watch: Watch::default(),
            host_address: None,
            traffic: Traffic::default(),
            ending: None,
        };
        session.ending = session.dial(address, guest.password).err();
        session
    }

    /// Lets `seconds` of real time pass. Call it in every frame, on every screen, before the client's `update`.
    pub fn update(&mut self, seconds: f32) {
        let seconds = seconds.clamp(0.0, MAX_FRAME_SECONDS);
        self.chat.iter_mut().for_each(|line| line.seconds += seconds);
        if self.ending.is_none() {
            self.seconds_left = (self.seconds_left - seconds).max(0.0);
            self.exchange(seconds).unwrap_or_else(|failure| self.end(failure));
        }
    }

    /// What to show.
    pub fn state(&self) -> State {
        match (&self.ending, self.watch.trouble, self.room.stage) {
            (Some(failure), ..) => State::Ended(failure.clone()),
            _ if self.you.is_none() => State::Connecting,
            (_, Some(trouble), _) => State::Reconnecting { trouble, seconds_left: self.watch.seconds_left() },
            (.., Stage::Lobby) => State::Lobby,
            (.., Stage::Countdown) => State::Countdown { seconds_left: self.seconds_left },
            (.., Stage::Playing) if self.entered == Some(self.room.round) => State::Playing,
            (.., Stage::Loading | Stage::Playing) => State::Loading,
            (.., Stage::Results) => State::Results { seconds_left: self.seconds_left },
        }
    }

    /// The roster, the set-up and the last scoreboard. It is empty while connecting.
    pub fn room(&self) -> &Room {
        &self.room
    }

    /// This player's line of the roster.
    pub fn me(&self) -> Option<&Member> {
        self.room.member(self.you?)
    }

    /// The latest things said, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.chat
    }

    /// The address that answered, for remembering.
    pub fn host_address(&self) -> Option<SocketAddr> {
        self.host_address
    }

    /// What the connection has carried.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// The round trip in seconds and the share of packets that are lost, while there is a connection.
    pub fn round_trip_and_loss(&self) -> Option<(f32, f32)> {
        let mut line = self.line.lock();
        let channels = line.dialer.as_mut()?.connection()?.channels();
        Some((channels.round_trip_seconds(), channels.loss()))
    }

    /// How often the connection has been interrupted and come back.
    pub fn reconnects(&self) -> u32 {
        self.watch.recoveries
    }

    /// The match that is on and that this end has yet to load. The room's round tells one from the next.
    pub fn match_to_load(&self) -> Option<&Setup> {
        let is_on = self.ending.is_none() && matches!(self.room.stage, Stage::Loading | Stage::Playing);
        (is_on && self.entered != Some(self.room.round)).then_some(&self.room.setup)
    }

    /// Joins the match that is to be loaded, and gives its client; `None` if there is no such match on `level`.
    /// The client lasts through any reconnecting, and is cut off when the results are over.
    pub fn loaded(&mut self, level: Arc<Level>) -> Option<Client> {
        self.match_to_load().filter(|setup| setup.level == level.name)?;
        let round = self.room.round;
        self.entered = Some(round);
        self.line.lock().tune_to(Some(round));
        self.tell(&ToHost::Loaded(round));
        Some(Client::seated(MatchLink { line: self.line.clone(), round }, self.content.clone(), level))
    }

    /// Marks this player as wanting the next match, or not.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.tell(&ToHost::Ready(is_ready));
    }

    /// Says something to everyone. The host drops what comes faster than one phrase in two seconds, after four.
    pub fn say(&mut self, phrase: Phrase) {
        self.tell(&ToHost::Say(phrase));
    }

    /// Chooses the next match. The host heeds this and the next three only from the hosting player.
    pub fn configure(&mut self, setup: Setup) -> Result<(), SetupFault> {
        setup.plan(&self.content, self.room.members.len())?;
        self.tell(&ToHost::Request(Request::Configure(setup)));
        Ok(())
    }

    /// Starts the countdown, whoever is ready.
    pub fn start(&mut self) {
        self.tell(&ToHost::Request(Request::Start));
    }

    /// Calls off the countdown or the loading, or ends the match as it stands.
    pub fn stop(&mut self) {
        self.tell(&ToHost::Request(Request::Stop));
    }

    /// Sends someone away, for five minutes.
    pub fn kick(&mut self, member: MemberId) {
        self.tell(&ToHost::Request(Request::Kick(member)));
    }

    /// Gives up the seat.
    pub fn leave(&mut self) {
        if self.ending.is_none() {
            self.end(Failure::Left);
        }
    }

    fn tell(&mut self, message: &ToHost) {
        if self.you.is_some() {
            self.line.lock().send(Delivery::Reliable, message.encode());
        }
    }

    fn dial(&mut self, typed: &str, password: String) -> Result<(), Failure> {
        let no_network = |error: io::Error| Failure::NoNetwork(error.to_string());
        let address = Address::parse(typed).ok_or(Failure::BadAddress)?;
        let mut dialer = Dialer::new((self.open)().map_err(no_network)?, Version::of(&self.content), password);
        if let Address::Numeric(address) = address {
            // A host that serves every address says that it listens on 0.0.0.0, and people copy that.
            dialer.call(vec![from_here(address)]);
        } else {
            let (found, lookup) = channel();
            thread::Builder::new()
                .name("lookup".to_owned())
                .spawn(move || _ = found.send(address.resolve()))
                .map_err(no_network)?;
            (self.lookup, self.seconds_left) = (Some(lookup), LOOKUP_SECONDS);
        }
        self.line.lock().dialer = Some(dialer);
        Ok(())
    }

    fn exchange(&mut self, seconds: f32) -> Result<(), Failure> {
        let shared = self.line.clone();
        let mut line = shared.lock();
        let Some(dialer) = &mut line.dialer else { return Ok(()) };
        self.look_up(dialer)?;
        let polled = dialer.poll(seconds);
        // A farewell may have come before the news that the host no longer knows us.
        while let Some(bytes) = line.receive() {
            ToGuest::decode(&bytes).map_or(Ok(()), |message| self.hear(message))?;
        }
        polled?;
        if line.round != Some(self.room.round) || matches!(self.room.stage, Stage::Lobby | Stage::Countdown) {
            line.tune_to(None);
        }
        line.dialer.as_mut().map_or(Ok(()), |dialer| self.tend(dialer, seconds))
    }

    fn look_up(&mut self, dialer: &mut Dialer) -> Result<(), Failure> {
        match self.lookup.as_ref().map(Receiver::try_recv) {
            None => {}
            Some(Err(TryRecvError::Empty)) if self.seconds_left > 0.0 => {}
            Some(Ok(Ok(addresses))) if !addresses.is_empty() => {
                dialer.call(addresses);
                (self.lookup, self.seconds_left) = (None, CONNECT_SECONDS);
            }
            Some(_) => return Err(Failure::UnknownName),
        }
        Ok(())
    }

    fn tend(&mut self, dialer: &mut Dialer, seconds: f32) -> Result<(), Failure> {
        if self.you.is_none() && self.seconds_left == 0.0 {
            return Err(Failure::NoAnswer);
        }
        if let Some(connection) = dialer.connection() {
            self.hello.take().into_iter().for_each(|hello| connection.send(Delivery::Reliable, hello.encode()));
            (self.host_address, self.traffic) = (Some(connection.address), connection.traffic);
            let is_socket_suspect = self.watch.observe(connection, seconds);
            if self.watch.seconds_left() == 0.0 || connection.channels().is_broken() {
                return Err(Failure::Lost(self.watch.trouble.unwrap_or(Trouble::Silence)));
            }
            if let Some(Ok(socket)) = is_socket_suspect.then(&mut self.open) {
                dialer.replace_socket(socket);
            }
        }
        dialer.flush();
        Ok(())
    }

    fn hear(&mut self, message: ToGuest) -> Result<(), Failure> {
        match message {
            // An honest host has the same content, so the screens can rely on its set-up.
            ToGuest::Room { room, .. } if room.setup.plan(&self.content, 0).is_err() => {}
            ToGuest::Room { you, milliseconds_left, mut room } => {
                for member in &mut room.members {
                    member.ping_ms = self.room.member(member.id).map_or(0, |known| known.ping_ms);
                }
                (self.you, self.seconds_left, self.room) = (Some(you), milliseconds_left as f32 / 1e3, *room);
            }
            ToGuest::Pings(pings) => {
                for member in &mut self.room.members {
                    member.ping_ms = pings.iter().find(|(id, _)| *id == member.id).map_or(0, |&(_, ping)| ping);
                }
            }
            ToGuest::Said(name, phrase) => {
                self.chat.drain(..self.chat.len().saturating_sub(MAX_CHAT_LINES - 1));
                self.chat.push(ChatLine { name, phrase, seconds: 0.0 });
            }
            ToGuest::Farewell(Dismissal::Full) => return Err(Failure::Full),
            ToGuest::Farewell(Dismissal::Kicked) => return Err(Failure::Kicked),
            ToGuest::Farewell(Dismissal::HostLeft) => return Err(Failure::HostLeft),
            ToGuest::Farewell(Dismissal::AwayTooLong) => return Err(Failure::AwayTooLong),
        }
        Ok(())
    }

    /// The goodbyes also confirm any farewell of the host's.
    fn end(&mut self, failure: Failure) {
        log::info!("session: {failure}");
        let mut line = self.line.lock();
        for _ in 0..GOODBYES {
            line.send(Delivery::Latest, ToHost::Leave.encode());
            line.dialer.iter_mut().for_each(Dialer::transmit);
        }
        line.tune_to(None);
        (line.dialer, self.ending) = (None, Some(failure));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.leave();
    }
}
