//! A player's stay in a room, from dialling to the reason that it ended. No call blocks.

mod call;
mod line;
mod state;
mod tidings;
mod watch;

use std::sync::Arc;

use call::Call;
pub use call::Opener;
use line::MatchLink;
pub use state::State;
pub use tidings::ChatLine;
use tidings::Tidings;

use super::client::Client;
use super::failure::Failure;
use super::link::Delivery;
use super::room::{Member, MemberId, Phrase, Request, Room, Round, Setup, SetupFault, Stage, ToGuest, ToHost};
use super::transport::{Traffic, Udp};
use super::version::Version;
use crate::engine::name;
use crate::game::content::Content;
use crate::game::level::Level;

/// A longer frame counts as this many seconds: the device slept, and the network is not to blame.
const MAX_FRAME_SECONDS: f32 = 0.5;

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

/// One player's end of a room. Dropping it leaves.
pub struct Session {
    content: Arc<Content>,
    call: Call,
    tidings: Tidings,
    /// The last match that this end loaded.
    entered: Option<Round>,
    ending: Option<Failure>,
}

impl Session {
    /// Starts joining the host at `address`, as a person would type it. Any failure shows in [`Session::state`].
    pub fn join(address: &str, guest: Guest, content: Arc<Content>) -> Self {
        Self::join_through(Box::new(|| Ok(Box::new(Udp::for_joining()?))), address, guest, content)
    }

    /// The same, on sockets from `open`.
    pub fn join_through(open: Opener, address: &str, guest: Guest, content: Arc<Content>) -> Self {
        let mut call = Call::new(open, ToHost::Hello { name: name::clean(&guest.name), key: guest.key });
        let ending = call.dial(address, Version::of(&content), guest.password).err();
        Self { content, call, tidings: Tidings::default(), entered: None, ending }
    }

    /// Lets `seconds` of real time pass. Call it in every frame, on every screen, before the client's `update`.
    pub fn update(&mut self, seconds: f32) {
        let seconds = seconds.clamp(0.0, MAX_FRAME_SECONDS);
        self.tidings.advance(seconds);
        if self.ending.is_none() {
            self.exchange(seconds).unwrap_or_else(|failure| self.end(failure));
        }
    }

    /// What to show.
    pub fn state(&self) -> State {
        match (&self.ending, self.call.watch.trouble, self.room().stage) {
            (Some(failure), ..) => State::Ended(failure.clone()),
            _ if self.tidings.you.is_none() => State::Connecting,
            (_, Some(trouble), _) => State::Reconnecting { trouble, seconds_left: self.call.watch.seconds_left() },
            (.., Stage::Lobby) => State::Lobby,
            (.., Stage::Countdown) => State::Countdown { seconds_left: self.tidings.seconds_left },
            (.., Stage::Playing) if self.entered == Some(self.room().round) => State::Playing,
            (.., Stage::Loading | Stage::Playing) => State::Loading,
            (.., Stage::Results) => State::Results { seconds_left: self.tidings.seconds_left },
        }
    }

    /// The roster, the set-up and the last scoreboard. It is empty while connecting.
    pub fn room(&self) -> &Room {
        &self.tidings.room
    }

    /// This player's line of the roster.
    pub fn me(&self) -> Option<&Member> {
        self.room().member(self.tidings.you?)
    }

    /// The latest things said, oldest first.
    pub fn chat(&self) -> &[ChatLine] {
        &self.tidings.chat
    }

    /// What the connection has carried.
    pub fn traffic(&self) -> Traffic {
        self.call.traffic
    }

    /// The round trip in seconds and the share of packets that are lost, while there is a connection.
    pub fn round_trip_and_loss(&self) -> Option<(f32, f32)> {
        let mut line = self.call.line.lock();
        let channels = line.dialer.as_mut()?.connection()?.channels();
        Some((channels.round_trip_seconds(), channels.loss()))
    }

    /// How often the connection has been interrupted and come back.
    pub fn reconnects(&self) -> u32 {
        self.call.watch.recoveries
    }

    /// The match that is on and that this end has yet to load. The room's round tells one from the next.
    pub fn match_to_load(&self) -> Option<&Setup> {
        let is_on = self.ending.is_none() && self.room().stage.is_match_on();
        (is_on && self.entered != Some(self.room().round)).then_some(&self.room().setup)
    }

    /// Joins the match that is to be loaded, and gives its client; `None` if there is no such match on `level`.
    /// The client lasts through any reconnecting, and is cut off when the results are over.
    pub fn loaded(&mut self, level: Arc<Level>) -> Option<Client> {
        self.match_to_load().filter(|setup| setup.level == level.name)?;
        let round = self.room().round;
        self.entered = Some(round);
        self.call.line.lock().tune_to(Some(round));
        self.tell(&ToHost::Loaded(round));
        Some(Client::seated(MatchLink { line: self.call.line.clone(), round }, self.content.clone(), level))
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
        setup.plan(&self.content, self.room().members.len())?;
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
        if self.tidings.you.is_some() {
            self.call.line.lock().send(Delivery::Reliable, message.encode());
        }
    }

    fn exchange(&mut self, seconds: f32) -> Result<(), Failure> {
        let polled = self.call.poll(seconds);
        // A farewell may have come before the news that the host no longer knows us.
        while let Some(bytes) = self.call.receive() {
            ToGuest::decode(&bytes).map_or(Ok(()), |message| self.tidings.hear(message, &self.content))?;
        }
        polled?;
        self.cut_off_old_client();
        self.call.tend(seconds, self.tidings.you.is_some())
    }

    /// A client lasts from its match's loading to the end of the results.
    fn cut_off_old_client(&self) {
        let (room, mut line) = (self.room(), self.call.line.lock());
        if line.round != Some(room.round) || matches!(room.stage, Stage::Lobby | Stage::Countdown) {
            line.tune_to(None);
        }
    }

    fn end(&mut self, failure: Failure) {
        log::info!("session: {failure}");
        self.call.hang_up();
        self.ending = Some(failure);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.leave();
    }
}
