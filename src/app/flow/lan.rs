//! The way through a LAN room, as its host or as a guest. The room's replicated stage decides which screen shows.

use super::destination::{Destination, FailureNotice};
use super::loading::show_loading;
use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::dive::{log_scores, Dive, DiveRequest};
use crate::app::platform::Platform;
use crate::app::screens::errors;
use crate::app::screens::join::JoinTarget;
use crate::app::screens::lobby::{self, LobbyScreen, LobbyView};
use crate::app::screens::results::{self, AfterMatch, MatchSummary};
use crate::app::viewport::{Backdrop, FrameIo, MatchLoader};
use crate::app::widgets::Ui;

use crate::app::screens::roster::{RoomAction, RoomView};
use crate::app::store::{RecentHost, Store};
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;
use crate::net::disconnect::DisconnectReason;
use crate::net::host::{Host, HostOptions};
use crate::net::lan::address::shortest_text;
use crate::net::room::{MatchId, RoomStage};
use crate::net::server::ServerTask;
use crate::net::session::{JoinRequest, Session, SessionState};
use crate::view::hud::score_table::ScoreTable;

/// The interval at which a host looks up its own addresses, since a hotspot may be switched on at any time.
const ADDRESS_REFRESH_SECONDS: f32 = 1.0;

enum LanRole {
    Guest(JoinTarget),
    /// `addresses` are what the lobby tells guests to type, and are refreshed after `seconds_left`.
    Host {
        host: Host,
        room: String,
        addresses: Vec<String>,
        seconds_left: f32,
    },
}

/// One match in the room.
struct LanMatch {
    id: MatchId,
    loader: MatchLoader,
    dive: Option<Dive>,
    /// The final scoreboard once the match has been recorded, and whether the player set a new best.
    outcome: Option<(Scoreboard, bool)>,
}

pub struct LanFlow {
    library: AssetLibrary,
    /// Whether to mark the player as ready on joining.
    auto_ready: bool,
    /// Declared before `session`, and so dropped first: a host closes the room before leaving it, and so is on the
    /// last scoreboard.
    role: LanRole,
    pub session: Session,
    has_joined: bool,
    lobby: LobbyScreen,
    current: Option<LanMatch>,
}

impl LanFlow {
    pub fn join(
        target: JoinTarget,
        password: &str,
        auto_ready: bool,
        player_name: &str,
        library: &AssetLibrary,
    ) -> Self {
        let session = Session::join(&target.address, JoinRequest::new(player_name, password), library.content.clone());
        Self { auto_ready, ..Self::new(LanRole::Guest(target), session, library) }
    }

    /// Opens a room with the mode and level of `setup`, but no bots. A level that is already `baked` is reused.
    pub fn host(
        options: HostOptions,
        player_name: &str,
        library: &AssetLibrary,
        ui: &mut Ui,
    ) -> Result<Self, FailureNotice> {
        let room = if options.name.is_empty() { player_name.to_owned() } else { options.name };
        let setup = MatchSetup { bots: 0, ..options.setup };
        let options = HostOptions { name: room.clone(), setup, ..options };
        let host = Host::start(options, library.content.clone()).map_err(|error| FailureNotice {
            title: "host-failed",
            cause: error.to_string(),
            was_joining: false,
        })?;
        log::info!("hosting on {}", host.bound());
        if !host.is_discoverable() {
            ui.notify(ui.strings.get("host-unlisted"));
        }
        let session = host.join(player_name);
        Ok(Self::new(LanRole::Host { host, room, addresses: Vec::new(), seconds_left: 0.0 }, session, library))
    }

    fn new(role: LanRole, session: Session, library: &AssetLibrary) -> Self {
        Self {
            library: library.clone(),
            auto_ready: false,
            role,
            session,
            has_joined: false,
            lobby: LobbyScreen::default(),
            current: None,
        }
    }

    /// The room's name, if this player hosts it.
    pub fn hosted_room(&self) -> Option<&str> {
        if let LanRole::Host { room, .. } = &self.role {
            Some(room)
        } else {
            None
        }
    }

    pub fn dive(&self) -> Option<&Dive> {
        self.current.as_ref()?.dive.as_ref()
    }

    pub fn run_on_server(&self, task: ServerTask) {
        if let LanRole::Host { host, .. } = &self.role {
            host.run_task(task);
        }
    }

    /// Leaves, and waits until any guests have heard.
    pub fn close(mut self, user: &mut User) {
        self.record(user);
        if let LanRole::Host { host, .. } = self.role {
            host.close();
        }
    }

    pub fn frame(
        &mut self,
        user: &mut User,
        platform: &mut dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        self.session.update(io.seconds);
        self.handle_joining(&mut user.store);
        let (state, room) = (self.session.state(), self.session.room());
        let stage = room.stage;
        let is_between_matches = matches!(stage, RoomStage::Lobby | RoomStage::Countdown);
        let is_stale = self.current.as_ref().is_some_and(|current| current.id != room.match_id || is_between_matches);
        if is_stale && !matches!(state, SessionState::Ended(_)) {
            self.record(user);
            self.current = None;
        }
        let destination = match (&state, stage) {
            (SessionState::Ended(reason), _) => self.show_disconnection(reason, user, backdrop, io),
            (SessionState::Connecting, _) => self.show_connecting(backdrop, io),
            (SessionState::Countdown { seconds_left }, _) => self.show_lobby(Some(*seconds_left), backdrop, io),
            (_, RoomStage::Lobby | RoomStage::Countdown) => self.show_lobby(None, backdrop, io),
            (_, RoomStage::Loading | RoomStage::Playing) => {
                self.play(user, platform, backdrop, io).unwrap_or_else(|cause| Some(Destination::match_failed(cause)))
            }
            (SessionState::Results { seconds_left }, _) => self.offer_rematch(*seconds_left, user, backdrop, io),
            (_, RoomStage::Results) => self.offer_rematch(0.0, user, backdrop, io),
        };
        if let SessionState::Reconnecting { problem, seconds_left } = state {
            errors::show_reconnecting(io.ui, problem, seconds_left);
        }
        destination.inspect(|_| self.record(user))
    }

    /// Acts once on being admitted to the room: remembers a typed address, and marks the player as ready if asked to.
    fn handle_joining(&mut self, store: &mut Store) {
        if self.has_joined || self.session.me().is_none() {
            return;
        }
        self.has_joined = true;
        if let LanRole::Guest(JoinTarget { address, is_typed: true }) = &self.role {
            store.add_recent_host(RecentHost { address: address.clone(), name: self.session.room().name.clone() });
        }
        if self.auto_ready {
            self.session.set_ready(true);
        }
    }

    fn show_connecting(&self, backdrop: &mut Backdrop, io: &mut FrameIo) -> Option<Destination> {
        backdrop.show(None, io);
        match &self.role {
            LanRole::Guest(target) => errors::show_connecting(io.ui, &target.address).then_some(Destination::Browse),
            LanRole::Host { room, .. } => errors::show_connecting(io.ui, room).then_some(Destination::MainMenu),
        }
    }

    fn show_lobby(&mut self, countdown: Option<f32>, backdrop: &mut Backdrop, io: &mut FrameIo) -> Option<Destination> {
        backdrop.show(Some(&self.session.room().setup.level), io);
        let addresses: &[String] = match &mut self.role {
            LanRole::Host { host, addresses, seconds_left, .. } => {
                *seconds_left -= io.seconds;
                if *seconds_left <= 0.0 {
                    (*addresses, *seconds_left) =
                        (host.addresses().into_iter().map(shortest_text).collect(), ADDRESS_REFRESH_SECONDS);
                }
                addresses
            }
            LanRole::Guest(_) => &[],
        };
        let view = LobbyView { room_view: room_view(&self.session)?, library: &self.library, countdown, addresses };
        match self.lobby.show(io.ui, view)? {
            lobby::LobbyChoice::Room(action) => self.act(action),
            lobby::LobbyChoice::Leave => Some(Destination::MainMenu),
        }
    }

    fn play(
        &mut self,
        user: &mut User,
        platform: &mut dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Result<Option<Destination>, String> {
        let room = self.session.room();
        let current = self.current.get_or_insert_with(|| {
            self.lobby = LobbyScreen::default();
            let loader = MatchLoader::start(&room.setup, None, &self.library, io.presenter);
            LanMatch { id: room.match_id, loader, dive: None, outcome: None }
        });
        if let Some(loaded) = current.loader.poll(io)? {
            let client = self.session.enter_match(loaded.game.level().clone());
            current.dive = client.map(|client| Dive::new(client, loaded.fish, loaded.library, &user.records()));
        }
        let has_joined = current.dive.as_mut().is_some_and(Dive::poll_joined);
        let Some(dive) = current.dive.as_mut().filter(|_| has_joined) else {
            let waiting = if current.dive.is_some() { "stage-others" } else { "stage-join" };
            let cancelled = show_loading(&current.loader, waiting, user, backdrop, io);
            return Ok(match self.role {
                _ if !cancelled => None,
                LanRole::Host { .. } => self.act(RoomAction::Stop),
                LanRole::Guest(_) => Some(Destination::MainMenu),
            });
        };
        let request = dive.play(room_view(&self.session), false, &mut user.store, platform, io);
        Ok(request.and_then(|request| match request {
            DiveRequest::Room(action) => self.act(action),
            DiveRequest::Leave => Some(Destination::MainMenu),
        }))
    }

    fn offer_rematch(
        &mut self,
        seconds: f32,
        user: &mut User,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        let (is_ready, members) = (self.session.me()?.is_ready, &self.session.room().members);
        let (ready, people) = (members.iter().filter(|member| member.is_ready).count(), members.len());
        self.show_results(AfterMatch::Rematch { is_ready, ready, people, seconds }, user, backdrop, io)?;
        self.act(RoomAction::SetReady(!is_ready))
    }

    /// Shows why the connection ended, along with the scoreboard if the player was in a match.
    fn show_disconnection(
        &mut self,
        reason: &DisconnectReason,
        user: &mut User,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        let cause = errors::failure_text(reason, &io.ui.strings);
        self.record(user);
        if self.current.as_ref().is_some_and(|current| current.outcome.is_some()) {
            return self.show_results(AfterMatch::Closed(&cause), user, backdrop, io).map(|_| Destination::MainMenu);
        }
        backdrop.show(None, io);
        let title = if self.has_joined { "join-ended" } else { "join-failed" };
        Some(match (&self.role, reason) {
            (LanRole::Guest(target), DisconnectReason::Locked | DisconnectReason::WrongPassword) => {
                Destination::Password { target: target.clone(), was_wrong: *reason == DisconnectReason::WrongPassword }
            }
            (role, _) => {
                Destination::Failure(FailureNotice { title, cause, was_joining: matches!(role, LanRole::Guest(_)) })
            }
        })
    }

    fn show_results(
        &mut self,
        next: AfterMatch,
        user: &mut User,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<results::ResultsChoice> {
        self.record(user);
        match &mut self.current {
            Some(LanMatch { dive: Some(dive), outcome: Some(_), .. }) => {
                dive.run_behind_results(&user.store.settings, io)
            }
            _ => backdrop.show(None, io),
        }
        let outcome = self.current.as_ref().and_then(|current| current.outcome.as_ref());
        let (scoreboard, new_best) =
            outcome.map_or((&self.session.room().scoreboard, false), |(scoreboard, best)| (scoreboard, *best));
        let table = ScoreTable { scoreboard, own_name: &self.session.me()?.name };
        let upgrades = &self.library.art.badges(table.own_upgrades().iter());
        results::show(io.ui, MatchSummary { table, upgrades, new_best, next })
    }

    /// Adds the match to the player's records, once: as the host scored it, or failing that as it was last seen.
    fn record(&mut self, user: &mut User) {
        let Some(LanMatch { id, dive: Some(dive), outcome: outcome @ None, .. }) = &mut self.current else { return };
        let room = self.session.room();
        let is_final = room.match_id == *id && !room.scoreboard.lines.is_empty();
        if dive.poll_joined() {
            let scoreboard = if is_final { room.scoreboard.clone() } else { dive.scoreboard() };
            log_scores(&scoreboard);
            let new_best =
                dive.match_record(&scoreboard).is_some_and(|record| user.store.add_match(&user.identity, record));
            *outcome = Some((scoreboard, new_best));
        }
    }

    /// Sends a request to the room. It never leads anywhere: the screen changes when the room's stage does.
    fn act(&mut self, action: RoomAction) -> Option<Destination> {
        match action {
            RoomAction::SetReady(is_ready) => self.session.set_ready(is_ready),
            RoomAction::Say(phrase) => self.session.say(phrase),
            // The pickers offer only what the room can play, unless someone joined in this very frame.
            RoomAction::Configure(setup) => _ = self.session.configure(setup),
            RoomAction::Start => self.session.start(),
            RoomAction::Stop => self.session.stop(),
            RoomAction::Kick(member) => self.session.kick(member),
        }
        None
    }
}

fn room_view(session: &Session) -> Option<RoomView<'_>> {
    Some(RoomView { room: session.room(), me: session.me()?, chat: session.chat() })
}
