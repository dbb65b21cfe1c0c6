//! A stay in a room, as its host or as a guest. The room says what is on; this shows it.

use super::{ActiveScreen, FailureNotice};
use crate::app::context::Context;
use crate::app::dive::{Dive, DiveRequest};
use crate::app::presentation::match_loader::MatchLoader;
use crate::app::screens::errors;
use crate::app::screens::join::JoinTarget;
use crate::app::screens::lobby::{self, LobbyScreen, LobbyView};
use crate::app::screens::results::{self, AfterMatch, MatchSummary};
use crate::app::screens::room_forms::RoomPasswordForm;
use crate::app::screens::roster::{RoomAction, RoomView};
use crate::app::store::RecentHost;
use crate::net::disconnect::DisconnectReason;
use crate::net::host::{Host, HostOptions};
use crate::net::lan::address::shortest_text;
use crate::net::room::{MatchId, MatchSetup, RoomStage, Scoreboard};
use crate::net::server::ServerTask;
use crate::net::session::{JoinRequest, Session, SessionState};
use crate::view::hud::score_table::ScoreTable;

/// How often a host looks up its own addresses, in seconds: a hotspot may be switched on at any time.
const ADDRESS_REFRESH_SECONDS: f32 = 1.0;

enum LanRole {
    Guest(JoinTarget),
    Host { host: Host, room: String, addresses: Vec<String>, seconds_left: f32 },
}

/// One match in the room.
struct LanMatch {
    round: MatchId,
    loader: MatchLoader,
    dive: Option<Dive>,
    /// How it ended, once that has been recorded, and whether with the player's best score.
    outcome: Option<(Scoreboard, bool)>,
}

pub struct LanFlow {
    /// Whether to say that the player is ready on arriving, as the command line wants.
    pub auto_ready: bool,
    /// Before the session, so that a host closes the room before leaving it, and is on the last scoreboard.
    role: LanRole,
    pub session: Session,
    has_joined: bool,
    lobby: LobbyScreen,
    current: Option<LanMatch>,
}

impl LanFlow {
    pub fn join(destination: JoinTarget, password: &str, context: &Context) -> Self {
        let guest = JoinRequest::new(context.player_name(), password);
        let session = Session::join(&destination.address, guest, context.library.content.clone());
        Self::new(LanRole::Guest(destination), session)
    }

    /// Opens a room with the mode and level of `setup`. Its places are left for people.
    pub fn host(
        (name, password): (String, String),
        setup: &MatchSetup,
        context: &mut Context,
    ) -> Result<Self, FailureNotice> {
        let room = if name.is_empty() { context.player_name().to_owned() } else { name };
        let (setup, baked) = (MatchSetup { bots: 0, ..setup.clone() }, context.presenter.level.clone());
        let plan = HostOptions { name: room.clone(), password, setup, baked, ..HostOptions::default() };
        let host = Host::start(plan, context.library.content.clone()).map_err(|fault| FailureNotice {
            title: "host-failed",
            cause: fault.to_string(),
            was_joining: false,
        })?;
        log::info!("hosting on {}", host.bound());
        if !host.is_discoverable() {
            context.ui.notify(context.ui.strings.get("host-unlisted"));
        }
        let session = host.join(context.player_name());
        Ok(Self::new(LanRole::Host { host, room, addresses: Vec::new(), seconds_left: 0.0 }, session))
    }

    fn new(role: LanRole, session: Session) -> Self {
        Self { auto_ready: false, role, session, has_joined: false, lobby: LobbyScreen::default(), current: None }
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

    pub fn run_on_server(&self, errand: ServerTask) {
        if let LanRole::Host { host, .. } = &self.role {
            host.run_task(errand);
        }
    }

    /// Leaves, and waits until any guests have heard.
    pub fn close(mut self, context: &mut Context) {
        self.record(context);
        if let LanRole::Host { host, .. } = self.role {
            host.close();
        }
    }

    /// Returns any screen that it leads to.
    pub fn frame(&mut self, context: &mut Context) -> Option<ActiveScreen> {
        self.session.update(context.seconds);
        self.handle_joining(context);
        let (state, room) = (self.session.state(), self.session.room());
        let (stage, round) = (room.stage, room.match_id);
        if self
            .current
            .as_ref()
            .is_some_and(|current| current.round != round || matches!(stage, RoomStage::Lobby | RoomStage::Countdown))
            && !matches!(state, SessionState::Ended(_))
        {
            self.record(context);
            self.current = None;
        }
        let next = match (&state, stage) {
            (SessionState::Ended(failure), _) => self.show_disconnection(failure, context),
            (SessionState::Connecting, _) => self.show_connecting(context),
            (SessionState::Countdown { seconds_left }, _) => self.show_lobby(Some(*seconds_left), context),
            (_, RoomStage::Lobby | RoomStage::Countdown) => self.show_lobby(None, context),
            (_, RoomStage::Loading | RoomStage::Playing) => {
                self.play(context).unwrap_or_else(|cause| Some(ActiveScreen::failed(cause)))
            }
            (SessionState::Results { seconds_left }, _) => self.offer_rematch(*seconds_left, context),
            (_, RoomStage::Results) => self.offer_rematch(0.0, context),
        };
        if let SessionState::Reconnecting { problem, seconds_left } = state {
            errors::show_reconnecting(&mut context.ui, problem, seconds_left);
        }
        next.inspect(|_| self.record(context))
    }

    fn handle_joining(&mut self, context: &mut Context) {
        if self.has_joined || self.session.me().is_none() {
            return;
        }
        self.has_joined = true;
        if let LanRole::Guest(JoinTarget { address, is_typed: true }) = &self.role {
            context
                .store
                .add_recent_host(RecentHost { address: address.clone(), name: self.session.room().name.clone() });
        }
        if self.auto_ready {
            self.session.set_ready(true);
        }
    }

    fn show_connecting(&self, context: &mut Context) -> Option<ActiveScreen> {
        context.show_backdrop(None);
        match &self.role {
            LanRole::Guest(destination) => {
                errors::show_connecting(&mut context.ui, &destination.address).then(|| super::search(context))
            }
            LanRole::Host { room, .. } => errors::show_connecting(&mut context.ui, room).then_some(ActiveScreen::Menu),
        }
    }

    fn show_lobby(&mut self, countdown: Option<f32>, context: &mut Context) -> Option<ActiveScreen> {
        context.show_backdrop(Some(&self.session.room().setup.level));
        let addresses: &[String] = match &mut self.role {
            LanRole::Host { host, addresses, seconds_left, .. } => {
                *seconds_left -= context.seconds;
                if *seconds_left <= 0.0 {
                    (*addresses, *seconds_left) =
                        (host.addresses().into_iter().map(shortest_text).collect(), ADDRESS_REFRESH_SECONDS);
                }
                addresses
            }
            LanRole::Guest(_) => &[],
        };
        let gathering =
            LobbyView { room_view: company(&self.session)?, library: &context.library, countdown, addresses };
        match self.lobby.show(&mut context.ui, gathering)? {
            lobby::LobbyChoice::Room(action) => self.act(action),
            lobby::LobbyChoice::Leave => Some(ActiveScreen::Menu),
        }
    }

    fn play(&mut self, context: &mut Context) -> Result<Option<ActiveScreen>, String> {
        let room = self.session.room();
        let current = self.current.get_or_insert_with(|| {
            self.lobby = LobbyScreen::default();
            LanMatch {
                round: room.match_id,
                loader: MatchLoader::start(&room.setup, None, context),
                dive: None,
                outcome: None,
            }
        });
        if let Some(loaded) = current.loader.poll(context)? {
            current.dive = self
                .session
                .enter_match(loaded.game.level().clone())
                .map(|client| Dive::new(client, loaded.shoal, context));
        }
        let has_arrived = current.dive.as_mut().is_some_and(Dive::has_joined);
        let Some(dive) = current.dive.as_mut().filter(|_| has_arrived) else {
            let cancelled = current.loader.show(current.dive.as_ref().map(|_| "stage-others"), context);
            return Ok(match self.role {
                _ if !cancelled => None,
                LanRole::Host { .. } => self.act(RoomAction::Stop),
                LanRole::Guest(_) => Some(ActiveScreen::Menu),
            });
        };
        Ok(dive.play(company(&self.session), context).and_then(|wanted| match wanted {
            DiveRequest::Room(action) => self.act(action),
            DiveRequest::Leave => Some(ActiveScreen::Menu),
        }))
    }

    fn offer_rematch(&mut self, seconds: f32, context: &mut Context) -> Option<ActiveScreen> {
        let (is_ready, members) = (self.session.me()?.is_ready, &self.session.room().members);
        let (ready, people) = (members.iter().filter(|member| member.is_ready).count(), members.len());
        self.show_results(AfterMatch::Rematch { is_ready, ready, people, seconds }, context)?;
        self.act(RoomAction::SetReady(!is_ready))
    }

    /// Whoever was in a match gets its scoreboard with the reason.
    fn show_disconnection(&mut self, failure: &DisconnectReason, context: &mut Context) -> Option<ActiveScreen> {
        let cause = errors::failure_text(failure, &context.ui.strings);
        self.record(context);
        if self.current.as_ref().is_some_and(|current| current.outcome.is_some()) {
            return self.show_results(AfterMatch::Closed(&cause), context).map(|_| ActiveScreen::Menu);
        }
        context.show_backdrop(None);
        let title = if self.has_joined { "join-ended" } else { "join-failed" };
        Some(match (&self.role, failure) {
            (LanRole::Guest(destination), DisconnectReason::Locked | DisconnectReason::WrongPassword) => {
                ActiveScreen::Password(
                    destination.clone(),
                    RoomPasswordForm::new(*failure == DisconnectReason::WrongPassword),
                )
            }
            (role, _) => {
                ActiveScreen::Failed(FailureNotice { title, cause, was_joining: matches!(role, LanRole::Guest(_)) })
            }
        })
    }

    fn show_results(&mut self, next: AfterMatch, context: &mut Context) -> Option<results::ResultsChoice> {
        self.record(context);
        match self
            .current
            .as_mut()
            .filter(|current| current.outcome.is_some())
            .and_then(|current| current.dive.as_mut())
        {
            Some(dive) => dive.run_behind_results(context),
            None => context.show_backdrop(None),
        }
        let outcome = self.current.as_ref().and_then(|current| current.outcome.as_ref());
        let (board, new_best) =
            outcome.map_or((&self.session.room().scoreboard, false), |(board, best)| (board, *best));
        let table = ScoreTable { board, own_name: &self.session.me()?.name };
        let upgrades = &context.library.art.badges(table.own_upgrades().iter());
        results::show(&mut context.ui, MatchSummary { table, upgrades, new_best, next })
    }

    /// Adds the match to the player's records, once: as the host scored it, or failing that as it was last seen.
    fn record(&mut self, context: &mut Context) {
        let Some(LanMatch { round, dive: Some(dive), outcome: outcome @ None, .. }) = &mut self.current else { return };
        let room = self.session.room();
        let is_final = room.match_id == *round && !room.scoreboard.lines.is_empty();
        if dive.has_joined() {
            let board = if is_final { room.scoreboard.clone() } else { dive.scoreboard() };
            let outing = context.log_and_score(&board, dive.own_name());
            let new_best = outing.is_some_and(|outing| context.store.add_match(&context.player, outing));
            *outcome = Some((board, new_best));
        }
    }

    /// The player stays where they are until the room answers.
    fn act(&mut self, action: RoomAction) -> Option<ActiveScreen> {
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

fn company(session: &Session) -> Option<RoomView<'_>> {
    Some(RoomView { room: session.room(), me: session.me()?, chat: session.chat() })
}
