//! A stay in a room, as its host or as a guest. The room says what is on; this shows it.

use super::{Screen, Setback};
use crate::app::context::Context;
use crate::app::dive::{Dive, Wanted};
use crate::app::load::Loading;
use crate::app::screens::browse::Destination;
use crate::app::screens::host::PasswordForm;
use crate::app::screens::lobby::{self, Gathering, Lobby};
use crate::app::screens::results::{self, Sequel, Summary};
use crate::app::screens::roster::{Action, Company};
use crate::app::screens::trouble;
use crate::app::store::RecentHost;
use crate::net::address::to_type;
use crate::net::failure::Failure;
use crate::net::host::{Host, HostPlan};
use crate::net::room::{Round, Scoreboard, Setup, Stage};
use crate::net::server::Errand;
use crate::net::session::{Guest, Session, State};
use crate::view::scores::Table;

/// How often a host looks up its own addresses, in seconds: a hotspot may be switched on at any time.
const ADDRESS_SECONDS: f32 = 1.0;

enum Role {
    Guest(Destination),
    Host { host: Host, room: String, addresses: Vec<String>, seconds_left: f32 },
}

/// One match in the room.
struct Match {
    round: Round,
    loading: Loading,
    dive: Option<Dive>,
    /// How it ended, once that has been recorded, and whether with the player's best score.
    outcome: Option<(Scoreboard, bool)>,
}

pub struct Visit {
    /// Whether to say that the player is ready on arriving, as the command line wants.
    pub is_eager: bool,
    /// Before the session, so that a host closes the room before leaving it, and is on the last scoreboard.
    role: Role,
    pub session: Session,
    has_arrived: bool,
    lobby: Lobby,
    current: Option<Match>,
}

impl Visit {
    pub fn join(destination: Destination, password: &str, context: &Context) -> Self {
        let guest = Guest::new(context.player_name(), password);
        let session = Session::join(&destination.address, guest, context.library.content.clone());
        Self::new(Role::Guest(destination), session)
    }

    /// Opens a room with the mode and level of `setup`. Its places are left for people.
    pub fn host((name, password): (String, String), setup: &Setup, context: &mut Context) -> Result<Self, Setback> {
        let room = if name.is_empty() { context.player_name().to_owned() } else { name };
        let (setup, baked) = (Setup { bots: 0, ..setup.clone() }, context.sea.level.clone());
        let plan = HostPlan { name: room.clone(), password, setup, baked, ..HostPlan::default() };
        let host = Host::start(plan, context.library.content.clone()).map_err(|fault| Setback {
            title: "host-failed",
            cause: fault.to_string(),
            was_joining: false,
        })?;
        log::info!("hosting on {}", host.bound());
        if !host.is_listed() {
            context.ui.notify(context.ui.strings.get("host-unlisted"));
        }
        let session = host.join(context.player_name());
        Ok(Self::new(Role::Host { host, room, addresses: Vec::new(), seconds_left: 0.0 }, session))
    }

    fn new(role: Role, session: Session) -> Self {
        Self { is_eager: false, role, session, has_arrived: false, lobby: Lobby::default(), current: None }
    }

    /// The room's name, if this player hosts it.
    pub fn hosted_room(&self) -> Option<&str> {
        if let Role::Host { room, .. } = &self.role {
            Some(room)
        } else {
            None
        }
    }

    pub fn dive(&self) -> Option<&Dive> {
        self.current.as_ref()?.dive.as_ref()
    }

    pub fn visit_server(&self, errand: Errand) {
        if let Role::Host { host, .. } = &self.role {
            host.visit(errand);
        }
    }

    /// Leaves, and waits until any guests have heard.
    pub fn close(mut self, context: &mut Context) {
        self.record(context);
        if let Role::Host { host, .. } = self.role {
            host.close();
        }
    }

    /// Returns any screen that it leads to.
    pub fn frame(&mut self, context: &mut Context) -> Option<Screen> {
        self.session.update(context.seconds);
        self.notice_arrival(context);
        let (state, room) = (self.session.state(), self.session.room());
        let (stage, round) = (room.stage, room.round);
        if self
            .current
            .as_ref()
            .is_some_and(|current| current.round != round || matches!(stage, Stage::Lobby | Stage::Countdown))
            && !matches!(state, State::Ended(_))
        {
            self.record(context);
            self.current = None;
        }
        let next = match (&state, stage) {
            (State::Ended(failure), _) => self.explain(failure, context),
            (State::Connecting, _) => self.wait_for_answer(context),
            (State::Countdown { seconds_left }, _) => self.gather(Some(*seconds_left), context),
            (_, Stage::Lobby | Stage::Countdown) => self.gather(None, context),
            (_, Stage::Loading | Stage::Playing) => {
                self.play(context).unwrap_or_else(|cause| Some(Screen::failed(cause)))
            }
            (State::Results { seconds_left }, _) => self.offer_rematch(*seconds_left, context),
            (_, Stage::Results) => self.offer_rematch(0.0, context),
        };
        if let State::Reconnecting { trouble, seconds_left } = state {
            trouble::show_reconnecting(&mut context.ui, trouble, seconds_left);
        }
        next.inspect(|_| self.record(context))
    }

    fn notice_arrival(&mut self, context: &mut Context) {
        if self.has_arrived || self.session.me().is_none() {
            return;
        }
        self.has_arrived = true;
        if let Role::Guest(Destination { address, is_typed: true }) = &self.role {
            context
                .store
                .add_recent_host(RecentHost { address: address.clone(), name: self.session.room().name.clone() });
        }
        if self.is_eager {
            self.session.set_ready(true);
        }
    }

    fn wait_for_answer(&self, context: &mut Context) -> Option<Screen> {
        context.show_backdrop(None);
        match &self.role {
            Role::Guest(destination) => {
                trouble::show_connecting(&mut context.ui, &destination.address).then(|| super::search(context))
            }
            Role::Host { room, .. } => trouble::show_connecting(&mut context.ui, room).then_some(Screen::Menu),
        }
    }

    fn gather(&mut self, countdown: Option<f32>, context: &mut Context) -> Option<Screen> {
        context.show_backdrop(Some(&self.session.room().setup.level));
        let addresses: &[String] = match &mut self.role {
            Role::Host { host, addresses, seconds_left, .. } => {
                *seconds_left -= context.seconds;
                if *seconds_left <= 0.0 {
                    (*addresses, *seconds_left) =
                        (host.addresses().into_iter().map(to_type).collect(), ADDRESS_SECONDS);
                }
                addresses
            }
            Role::Guest(_) => &[],
        };
        let gathering = Gathering { company: company(&self.session)?, library: &context.library, countdown, addresses };
        match self.lobby.show(&mut context.ui, gathering)? {
            lobby::Choice::Act(action) => self.act(action),
            lobby::Choice::Leave => Some(Screen::Menu),
        }
    }

    fn play(&mut self, context: &mut Context) -> Result<Option<Screen>, String> {
        let room = self.session.room();
        let current = self.current.get_or_insert_with(|| {
            self.lobby = Lobby::default();
            Match { round: room.round, loading: Loading::start(&room.setup, None, context), dive: None, outcome: None }
        });
        if let Some(loaded) = current.loading.poll(context)? {
            current.dive =
                self.session.loaded(loaded.game.level().clone()).map(|client| Dive::new(client, loaded.shoal, context));
        }
        let has_arrived = current.dive.as_mut().is_some_and(Dive::has_arrived);
        let Some(dive) = current.dive.as_mut().filter(|_| has_arrived) else {
            let cancelled = current.loading.show(current.dive.as_ref().map(|_| "stage-others"), context);
            return Ok(match self.role {
                _ if !cancelled => None,
                Role::Host { .. } => self.act(Action::Stop),
                Role::Guest(_) => Some(Screen::Menu),
            });
        };
        Ok(dive.play(company(&self.session), context).and_then(|wanted| match wanted {
            Wanted::Act(action) => self.act(action),
            Wanted::Leave => Some(Screen::Menu),
        }))
    }

    fn offer_rematch(&mut self, seconds: f32, context: &mut Context) -> Option<Screen> {
        let (is_ready, members) = (self.session.me()?.is_ready, &self.session.room().members);
        let (ready, people) = (members.iter().filter(|member| member.is_ready).count(), members.len());
        self.show_results(Sequel::Rematch { is_ready, ready, people, seconds }, context)?;
        self.act(Action::Ready(!is_ready))
    }

    /// Whoever was in a match gets its scoreboard with the reason.
    fn explain(&mut self, failure: &Failure, context: &mut Context) -> Option<Screen> {
        let cause = trouble::explain(failure, &context.ui.strings);
        self.record(context);
        if self.current.as_ref().is_some_and(|current| current.outcome.is_some()) {
            return self.show_results(Sequel::Nothing(&cause), context).map(|_| Screen::Menu);
        }
        context.show_backdrop(None);
        let title = if self.has_arrived { "join-ended" } else { "join-failed" };
        Some(match (&self.role, failure) {
            (Role::Guest(destination), Failure::Locked | Failure::WrongPassword) => {
                Screen::Password(destination.clone(), PasswordForm::new(*failure == Failure::WrongPassword))
            }
            (role, _) => Screen::Failed(Setback { title, cause, was_joining: matches!(role, Role::Guest(_)) }),
        })
    }

    fn show_results(&mut self, sequel: Sequel, context: &mut Context) -> Option<results::Choice> {
        self.record(context);
        match self
            .current
            .as_mut()
            .filter(|current| current.outcome.is_some())
            .and_then(|current| current.dive.as_mut())
        {
            Some(dive) => dive.linger(context),
            None => context.show_backdrop(None),
        }
        let outcome = self.current.as_ref().and_then(|current| current.outcome.as_ref());
        let (board, new_best) =
            outcome.map_or((&self.session.room().scoreboard, false), |(board, best)| (board, *best));
        let table = Table { board, own_name: &self.session.me()?.name };
        let upgrades = &context.library.art.emblems(table.own_upgrades().iter());
        results::show(&mut context.ui, Summary { table, upgrades, new_best, sequel })
    }

    /// Adds the match to the player's records, once: as the host scored it, or failing that as it was last seen.
    fn record(&mut self, context: &mut Context) {
        let Some(Match { round, dive: Some(dive), outcome: outcome @ None, .. }) = &mut self.current else { return };
        let room = self.session.room();
        let is_final = room.round == *round && !room.scoreboard.lines.is_empty();
        if dive.has_arrived() {
            let board = if is_final { room.scoreboard.clone() } else { dive.scoreboard() };
            let outing = context.conclude(&board, dive.own_name());
            let new_best = outing.is_some_and(|outing| context.store.add_outing(&context.player, outing));
            *outcome = Some((board, new_best));
        }
    }

    /// The player stays where they are until the room answers.
    fn act(&mut self, action: Action) -> Option<Screen> {
        match action {
            Action::Ready(is_ready) => self.session.set_ready(is_ready),
            Action::Say(phrase) => self.session.say(phrase),
            // The pickers offer only what the room can play, unless someone joined in this very frame.
            Action::Configure(setup) => _ = self.session.configure(setup),
            Action::Start => self.session.start(),
            Action::Stop => self.session.stop(),
            Action::Kick(member) => self.session.kick(member),
        }
        None
    }
}

fn company(session: &Session) -> Option<Company<'_>> {
    Some(Company { room: session.room(), me: session.me()?, chat: session.chat() })
}
