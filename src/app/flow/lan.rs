//! The way through a LAN room, as its host or as a guest. The room's replicated stage decides which screen shows.

use std::time::{Duration, Instant};

use super::destination::{Destination, FailureNotice, RoomRequest};
use super::invitation::{room_addresses, InvitationCache};
use super::loading::PrimedLoader;
use super::match_challenges::MatchChallenges;
use super::room_notices::RoomNotices;
use super::user::User;
use crate::app::assets::AssetLibrary;
use crate::app::dive::{log_scores, Dive, DiveRequest};
use crate::app::platform::{Platform, IS_PHONE};
use crate::app::screens::errors;
use crate::app::screens::join::JoinTarget;
use crate::app::screens::locker::earned::Earned;
use crate::app::screens::locker::LockerScreen;
use crate::app::screens::room::lobby::{LobbyChoice, LobbyScreen, LobbyView};
use crate::app::screens::room::recap::{AfterRecap, RecapChoice, RecapScreen, RecapView};
use crate::app::screens::room::{RoomAction, RoomView};
use crate::app::sharing::ShareOffer;
use crate::app::store::{MatchRecord, Party, PlayerIdentity, RecentHost, SecretLease};
use crate::app::viewport::{Backdrop, FrameIo, MatchLoader};
use crate::app::widgets::Ui;
use crate::engine::clock;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;
use crate::net::disconnect::DisconnectReason;
use crate::net::failover::Failover;
use crate::net::host::{Host, HostOptions};
use crate::net::lan::address::HostAddress;
use crate::net::migration::HostDevice;
use crate::net::room::{MatchId, Member, Room, RoomStage, Tally, TallyLine};
use crate::net::server::ServerTask;
use crate::net::session::{JoinRequest, Session, SessionState};
use crate::net::share::JoinLink;
use crate::view::hud::score_table::ScoreTable;

/// A hosted room closes when it has had no guest, and the game has been out of sight, for this long.
pub const FORGOTTEN_AFTER: Duration = Duration::from_secs(10 * 60);

/// One match in the room.
struct LanMatch {
    id: MatchId,
    setup: MatchSetup,
    loader: PrimedLoader,
    dive: Option<Dive>,
    challenges: MatchChallenges,
    /// The final scoreboard once the match has been recorded, and whether the player set a new best.
    outcome: Option<(Scoreboard, bool)>,
    /// Whether the match is in the records already, although it has turned out to go on under another host.
    is_recorded: bool,
}

pub struct LanFlow {
    library: AssetLibrary,
    /// `None` if this player opened the room.
    request: Option<RoomRequest>,
    /// Declared before `session`, and so dropped first: a host passes the room on or closes it before leaving, and so
    /// is on the last scoreboard.
    failover: Failover,
    pub session: Session,
    secret: SecretLease,
    /// The room's name: as it was chosen, until the room has told it.
    room_name: String,
    has_joined: bool,
    notices: RoomNotices,
    invitation: InvitationCache,
    offer: ShareOffer,
    lobby: LobbyScreen,
    /// It shows in place of the lobby.
    locker: Option<LockerScreen>,
    recap: RecapScreen,
    current: Option<LanMatch>,
    /// Since when the hosted room has been idle with the game out of sight.
    forgotten_since: Option<Instant>,
}

impl LanFlow {
    pub fn join(room: RoomRequest, user: &User, library: &AssetLibrary, offer: &ShareOffer) -> Self {
        let (request, secret) = join_request(user, &room.password);
        let failover = Failover::new(library.level_cache.clone(), library.shared_mod());
        let session = Session::join(&room.target.address, request, library.content.clone());
        Self { request: Some(room), ..Self::new(failover, session, secret, library, offer) }
    }

    /// Opens a room with `options`, but no bots. An empty name stands for the player's own.
    pub fn host(
        options: HostOptions,
        user: &User,
        library: &AssetLibrary,
        offer: &ShareOffer,
        ui: &mut Ui,
    ) -> Result<Self, FailureNotice> {
        let room_name = if options.name.is_empty() { user.name().to_owned() } else { options.name };
        let (request, secret) = join_request(user, &options.password);
        let (setup, level_cache) = (MatchSetup { bots: 0, ..options.setup }, library.level_cache.clone());
        let options =
            HostOptions { name: room_name.clone(), setup, level_cache, shared_mod: library.shared_mod(), ..options };
        let (failover, session) = Failover::open_room(options, request, library.content.clone())
            .map_err(|error| FailureNotice { title: "host-failed", cause: error.to_string(), was_joining: false })?;
        if let Some(host) = failover.host() {
            log::info!("hosting on {}", host.bound());
            if !host.is_discoverable() {
                ui.notify(ui.strings.get("host-unlisted"));
            }
        }
        Ok(Self { room_name, ..Self::new(failover, session, secret, library, offer) })
    }

    fn new(
        mut failover: Failover,
        session: Session,
        secret: SecretLease,
        library: &AssetLibrary,
        offer: &ShareOffer,
    ) -> Self {
        failover.share(offer.site_for_player());
        Self {
            library: library.clone(),
            request: None,
            failover,
            session,
            secret,
            room_name: String::new(),
            has_joined: false,
            notices: RoomNotices::default(),
            invitation: InvitationCache::default(),
            offer: offer.clone(),
            lobby: LobbyScreen::default(),
            locker: None,
            recap: RecapScreen::default(),
            current: None,
            forgotten_since: None,
        }
    }

    /// The room's name, while this device hosts it.
    pub fn hosted_room(&self) -> Option<&str> {
        self.failover.host().map(|_| self.room_name.as_str())
    }

    pub fn library(&self) -> &AssetLibrary {
        &self.library
    }

    /// Whether `link` leads to this very room.
    pub fn is_behind(&self, link: &JoinLink) -> bool {
        matches!(link.host(), HostAddress::Numeric(address) if room_addresses(&self.failover, &self.session).contains(address))
    }

    pub fn dive(&self) -> Option<&Dive> {
        self.current.as_ref()?.dive.as_ref()
    }

    pub fn run_on_server(&self, task: ServerTask) {
        if let Some(host) = self.failover.host() {
            host.run_task(task);
        }
    }

    /// Stands in for [`LanFlow::frame`] while the game is out of sight. Returns whether the hosted room should close.
    pub fn poll_forgotten(&mut self) -> bool {
        self.failover.forget_ended_host();
        let is_idle = self.failover.host().is_some_and(Host::is_idle);
        self.forgotten_since = is_idle.then(|| self.forgotten_since.unwrap_or_else(clock::now));
        self.forgotten_since.is_some_and(|since| clock::elapsed(since) >= FORGOTTEN_AFTER)
    }

    /// Leaves, and waits until any guests have heard.
    pub fn close(mut self, user: &mut User) {
        self.record(user);
        self.failover.close();
    }

    pub fn frame(
        &mut self,
        user: &mut User,
        platform: &mut dyn Platform,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        self.forgotten_since = None;
        self.session.update(io.seconds);
        let dive = self.current.as_ref().and_then(|current| current.dive.as_ref());
        self.failover.update(&mut self.session, dive.map(Dive::client));
        self.handle_joining(user);
        let is_in_match = self.dive().is_some_and(Dive::is_in_progress);
        self.notices.update(&self.session, is_in_match, io.ui);
        self.announce_share_error(io.ui);
        if self.session.me().is_some() && !self.dive().is_some_and(Dive::is_playing) {
            self.invitation.update(io.seconds, &self.failover, &self.session);
        }
        let (state, room) = (self.session.state(), self.session.room());
        let stage = room.stage;
        let is_between_matches = stage.is_in_lobby();
        let is_stale = self.current.as_ref().is_some_and(|current| current.id != room.match_id || is_between_matches);
        if is_stale && !matches!(state, SessionState::Ended(_)) {
            self.record(user);
            self.current = None;
        }
        let destination = match (&state, stage) {
            (SessionState::Ended(reason), _) => self.show_disconnection(reason, user, backdrop, io),
            (SessionState::Connecting, _) => self.show_connecting(backdrop, io),
            (SessionState::Countdown { seconds_left }, _) => self.show_lobby(Some(*seconds_left), user, backdrop, io),
            (_, RoomStage::Lobby | RoomStage::Countdown) => self.show_lobby(None, user, backdrop, io),
            (_, RoomStage::Loading | RoomStage::Playing) => {
                self.play(user, platform, backdrop, io).unwrap_or_else(|cause| Some(Destination::match_failed(cause)))
            }
            (SessionState::Results { seconds_left }, _) => {
                self.show_recap(AfterRecap::Vote(*seconds_left), user, backdrop, io)
            }
            (_, RoomStage::Results) => self.show_recap(AfterRecap::Vote(0.0), user, backdrop, io),
        };
        if let SessionState::Reconnecting { problem, seconds_left } = state {
            errors::show_reconnecting(io.ui, problem, seconds_left);
        }
        destination.inspect(|_| self.record(user))
    }

    /// Acts once on being admitted to the room: remembers a typed address, and marks the player as ready if asked to.
    fn handle_joining(&mut self, user: &mut User) {
        if self.has_joined || self.session.me().is_none() {
            return;
        }
        self.has_joined = true;
        user.keep_suggested_name();
        self.session.wear(self.library.achievements(&user.identity, &user.store).outfit());
        self.room_name.clone_from(&self.session.room().name);
        let Some(RoomRequest { target, auto_ready, .. }) = &self.request else { return };
        if let JoinTarget { address, is_typed: true } = target {
            user.store.add_recent_host(RecentHost { address: address.clone(), name: self.room_name.clone() });
        }
        if *auto_ready {
            self.session.set_ready(true);
        }
    }

    fn announce_share_error(&mut self, ui: &mut Ui) {
        if let (Some(cause), Some(host)) = (self.failover.take_share_error(), self.failover.host()) {
            let arguments = [("port", host.bound().port().to_string().into()), ("cause", cause.to_string().into())];
            ui.notify(ui.strings.format("invite-failed", &arguments));
        }
    }

    fn show_connecting(&self, backdrop: &mut Backdrop, io: &mut FrameIo) -> Option<Destination> {
        backdrop.show(None, io);
        match &self.request {
            Some(RoomRequest { target, .. }) => {
                errors::show_connecting(io.ui, &target.address).then_some(Destination::Browse)
            }
            None => errors::show_connecting(io.ui, &self.room_name).then_some(Destination::MainMenu),
        }
    }

    fn show_lobby(
        &mut self,
        countdown: Option<f32>,
        user: &mut User,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        if let Some(locker) = &mut self.locker {
            backdrop.show_mannequin(&self.session.room().setup.level, locker.mannequin(), io);
            if locker.show(io.ui, &self.library, &mut user.store) {
                self.locker = None;
            }
            self.session.wear(self.library.achievements(&user.identity, &user.store).outfit());
            return None;
        }
        backdrop.show_setup(&self.session.room().setup, io);
        let view = LobbyView {
            room_view: room_view(&self.session, user, &self.invitation)?,
            library: &self.library,
            countdown,
            achievements: &self.library.achievements(&user.identity, &user.store),
        };
        match self.lobby.show(io.ui, view)? {
            LobbyChoice::Room(action) => self.act(action, user),
            LobbyChoice::Locker => {
                self.locker = Some(LockerScreen::open(&user.identity, false, &self.library, &mut user.store));
                None
            }
            LobbyChoice::Leave => Some(Destination::MainMenu),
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
            (self.lobby, self.locker, self.recap) = Default::default();
            let loader = MatchLoader::start(&room.setup, None, &self.library, io.presenter);
            let loader = PrimedLoader::new(loader, &room.setup, &self.library, &user.records());
            let challenges = MatchChallenges::start(&room.setup, &self.library, user);
            LanMatch {
                id: room.match_id,
                setup: room.setup.clone(),
                loader,
                dive: None,
                challenges,
                outcome: None,
                is_recorded: false,
            }
        });
        current.outcome = None;
        if let Some(loaded) = current.loader.poll(io)? {
            let client = self.session.enter_match(loaded.game.level().clone());
            current.dive = client.map(|client| Dive::new(client, loaded.fish, loaded.library, user.coaching()));
        }
        let has_joined = current.dive.as_mut().is_some_and(Dive::poll_joined);
        let Some(dive) = current.dive.as_mut().filter(|_| has_joined) else {
            let waiting = if current.dive.is_some() { "stage-others" } else { "stage-join" };
            let cancelled = current.loader.show(waiting, user, backdrop, io);
            return Ok(match self.session.me() {
                _ if !cancelled => None,
                Some(Member { is_host: true, .. }) => self.act(RoomAction::Stop, user),
                _ => Some(Destination::MainMenu),
            });
        };
        let request = dive.play(room_view(&self.session, user, &self.invitation), false, &mut user.store, platform, io);
        current.challenges.update(dive, user, io);
        Ok(request.and_then(|request| match request {
            DiveRequest::Room(action) => self.act(action, user),
            DiveRequest::Leave => Some(Destination::MainMenu),
        }))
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
            return self.show_recap(AfterRecap::Closed(&cause), user, backdrop, io);
        }
        backdrop.show(None, io);
        let title = if self.has_joined { "join-ended" } else { "join-failed" };
        let may_borrow = !self.has_joined && self.library.borrowed.is_none();
        Some(match (&self.request, reason) {
            (Some(request), DisconnectReason::WrongVersion { host, own, .. })
                if may_borrow && own.differs_only_by_mod(host) =>
            {
                Destination::ModOffer { request: request.clone(), host: host.clone() }
            }
            (Some(RoomRequest { target, .. }), DisconnectReason::Locked | DisconnectReason::WrongPassword) => {
                Destination::Password { target: target.clone(), was_wrong: *reason == DisconnectReason::WrongPassword }
            }
            (request, _) => Destination::Failure(FailureNotice { title, cause, was_joining: request.is_some() }),
        })
    }

    fn show_recap(
        &mut self,
        next: AfterRecap,
        user: &mut User,
        backdrop: &mut Backdrop,
        io: &mut FrameIo,
    ) -> Option<Destination> {
        self.record(user);
        match &mut self.current {
            Some(LanMatch { dive: Some(dive), challenges, outcome: Some(_), .. }) => {
                dive.run_behind_results(&user.store.settings, io);
                challenges.finish(dive, None, user);
            }
            _ => backdrop.show(None, io),
        }
        let (room, current) = (self.session.room(), self.current.as_ref());
        let (scoreboard, new_best) = match current.and_then(|current| Some((current.id, current.outcome.as_ref()?))) {
            // The host's scoreboard may still gain what someone earned under another host.
            Some((id, (_, is_best))) if id == room.match_id && !room.scoreboard.lines.is_empty() => {
                (&room.scoreboard, *is_best)
            }
            Some((_, (scoreboard, is_best))) => (scoreboard, *is_best),
            None => (&room.scoreboard, false),
        };
        let room_view = room_view(&self.session, user, &self.invitation)?;
        let table = ScoreTable { scoreboard, own_name: &room_view.me.name };
        let advances = current.map(|current| current.challenges.advances()).unwrap_or_default();
        let earned = Earned::new(&advances, &self.library);
        match self.recap.show(io.ui, RecapView { room_view, table, library: &self.library, new_best, earned, next })? {
            RecapChoice::Room(action) => self.act(action, user),
            RecapChoice::Close => Some(Destination::MainMenu),
        }
    }

    /// Adds the match to the player's records, once: as the host scored it, or failing that as it was last seen.
    fn record(&mut self, user: &mut User) {
        let Some(LanMatch { id, setup, dive: Some(dive), challenges, outcome: outcome @ None, is_recorded, .. }) =
            &mut self.current
        else {
            return;
        };
        let room = self.session.room();
        let is_final = room.match_id == *id && !room.scoreboard.lines.is_empty();
        if dive.poll_joined() {
            let scoreboard = if is_final { room.scoreboard.clone() } else { dive.scoreboard() };
            log_scores(&scoreboard);
            log_tally(room);
            let record = dive.match_record(&scoreboard).filter(|_| !std::mem::replace(is_recorded, true));
            challenges.finish(dive, record.as_ref(), user);
            let is_modded = self.library.borrowed.as_ref().is_some_and(|package| !package.files.is_empty());
            let party = Some(if is_modded { Party::HostsMod } else { Party::Together });
            let new_best =
                record.is_some_and(|it| user.store.add_match(&user.identity, MatchRecord { party, ..it.under(setup) }));
            *outcome = Some((scoreboard, new_best));
        }
    }

    /// Sends a request to the room. It never leads anywhere: the screen changes when the room's stage does.
    fn act(&mut self, action: RoomAction, user: &mut User) -> Option<Destination> {
        match action {
            RoomAction::SetReady(is_ready) => self.session.set_ready(is_ready),
            RoomAction::Vote(choice) => self.session.vote(choice),
            RoomAction::SetWatching(only_watches) => self.session.set_watching(only_watches),
            RoomAction::Rename(name) => {
                self.session.rename(&name);
                self.secret.rename(&name);
                user.set_nickname(&name);
            }
            RoomAction::CallVote => self.session.call_vote(),
            RoomAction::SetHandicap(is_on) => self.session.set_handicap(is_on),
            RoomAction::SetSharing(is_on) => {
                self.failover.share(is_on.then(|| self.offer.site()));
                self.invitation.expire();
            }
            RoomAction::Say(phrase) => self.session.say(phrase),
            // The pickers offer only what the room can play.
            RoomAction::Configure(setup) => _ = self.session.configure(setup),
            RoomAction::Start => self.session.start(),
            RoomAction::Stop => self.session.stop(),
            RoomAction::Kick(member) => self.session.kick(member),
            RoomAction::HandOver(member) => self.session.hand_over(member),
            RoomAction::SetTeam(member, team) => self.session.set_team(member, team),
            RoomAction::Shuffle => self.session.shuffle_teams(),
        }
        None
    }
}

/// Logs the evening's results for scripts, the best first.
fn log_tally(room: &Room) {
    log::info!("tally: after match {}", room.match_id.0);
    for TallyLine { name, tally: Tally { matches, wins, points }, .. } in room.tally() {
        log::info!("tally: {wins} {points} {matches} {name}");
    }
}

/// The player's request to join a room, and the lease on the secret in it.
fn join_request(user: &User, password: &str) -> (JoinRequest, SecretLease) {
    let lease = user.store.lease_secret(user.name());
    let device = Some(if IS_PHONE { HostDevice::Phone } else { HostDevice::Computer });
    (JoinRequest { secret: lease.secret, device, ..JoinRequest::new(user.name(), password) }, lease)
}

fn room_view<'a>(session: &'a Session, user: &User, invitation: &'a InvitationCache) -> Option<RoomView<'a>> {
    let has_nickname = user.identity == PlayerIdentity::Guest;
    let has_teams = session.room().setup.picks_teams(session.content());
    Some(RoomView {
        room: session.room(),
        me: session.me()?,
        chat: session.chat(),
        has_teams,
        has_nickname,
        invitation: invitation.view(),
    })
}
