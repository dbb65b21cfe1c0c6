//! Navigation: which screen is showing, and how each one opens.
//!
//! Each screen returns a [`Destination`] when the player leaves it, and [`Flow`] opens whatever that names.

mod aquarium;
mod autosave;
mod benchmark;
mod destination;
mod invitation;
mod lan;
mod loading;
mod match_challenges;
mod menus;
mod mod_offer;
mod room_notices;
mod shortcut;
mod solo;
mod user;

use std::mem::replace;
use std::time::Duration;

use aquarium::AquariumFlow;
use benchmark::BenchmarkFlow;
use destination::{Destination, FailureNotice, RoomRequest};
use lan::{LanFlow, FORGOTTEN_AFTER};
use menus::{MenuScreen, Menus};
use mod_offer::ModOfferFlow;
pub use shortcut::Shortcut;
use solo::SoloFlow;
pub use user::User;

use super::assets::AssetLibrary;
use super::benchmark::BenchmarkConfig;
use super::dive::Dive;
use super::platform::{CrashReport, HostingNotice, Platform, SystemResources};
use super::screens::join::JoinTarget;
use super::screens::link_prompt;
use super::screens::locker::LockerScreen;
use super::screens::login::LoginScreen;
use super::screens::records::RecordsScreen;
use super::screens::room_forms::{HostForm, RoomPasswordForm};
use super::screens::settings::SettingsScreen;
use super::sharing::ShareOffer;
use super::store::{PlayerIdentity, Settings};
use super::viewport::{Backdrop, FrameIo, Presenter};
use super::widgets::Ui;
use crate::engine::content::ContentError;
use crate::engine::profile::FrameHistory;
use crate::game::setup::MatchSetup;
use crate::net::host::HostOptions;
use crate::net::server::ServerTask;
use crate::net::session::{Session, SessionState};
use crate::net::share::JoinLink;
use crate::view::audio::SoundCueTracker;
use crate::view::strings::Strings;

/// How often a hosted room is looked at while the game is out of sight.
const HIDDEN_INTERVAL: Duration = Duration::from_secs(5);

enum ActiveScreen {
    Menu(MenuScreen),
    Solo(Box<SoloFlow>),
    Lan(Box<LanFlow>),
    ModOffer(Box<ModOfferFlow>),
    Aquarium(Box<AquariumFlow>),
    Benchmark(Box<BenchmarkFlow>),
    Quit,
}

/// The player's place in the game.
pub struct Flow {
    screen: ActiveScreen,
    /// The rules and the art that each new screen starts with.
    library: AssetLibrary,
    menus: Menus,
    backdrop: Backdrop,
    /// The host's library, while the backdrop, the presenter and the strings use it.
    borrowed: Option<AssetLibrary>,
    offer: ShareOffer,
    /// A link from outside that the player has yet to answer. The screen runs on unseen meanwhile.
    link: Option<JoinLink>,
}

impl Flow {
    /// Starts wherever `shortcut` leads, or else at the report of a `crash`, or else at the login or the main menu.
    pub fn new(
        shortcut: Option<Shortcut>,
        crash: Option<CrashReport>,
        library: AssetLibrary,
        offer: ShareOffer,
        user: &mut User,
        presenter: &Presenter,
        ui: &mut Ui,
    ) -> Self {
        let backdrop = Backdrop::new(library.clone());
        let mut flow = Self {
            screen: ActiveScreen::Quit,
            library,
            menus: Menus::default(),
            backdrop,
            borrowed: None,
            offer,
            link: None,
        };
        flow.screen = match (shortcut, crash) {
            (Some(shortcut), _) => flow.open(shortcut.into_route(user), user, presenter, ui),
            (None, Some(report)) => ActiveScreen::Menu(MenuScreen::Crash(report)),
            (None, None) => flow.open(Destination::Start, user, presenter, ui),
        };
        flow
    }

    /// Runs the current screen for one frame, and follows any choice that is made on it. The profiler supplies the
    /// `history` for the benchmark, and `is_frozen`, which stops a solo match.
    pub fn frame(
        &mut self,
        history: Option<&FrameHistory>,
        is_frozen: bool,
        user: &mut User,
        platform: &mut dyn Platform,
        io: &mut FrameIo,
    ) {
        if let Err(error) = self.follow_library(io) {
            let cause = mod_offer::explain(&error.into(), &io.ui.strings);
            self.leave_room(
                MenuScreen::Failure(FailureNotice { title: "join-failed", cause, was_joining: true }),
                user,
            );
        }
        let backdrop = &mut self.backdrop;
        let destination = match &mut self.screen {
            // A match that is under way may be played out first. The store keeps nothing of it.
            ActiveScreen::Menu(_) if user.store.is_deleted(&user.identity) => Some(Destination::Login),
            ActiveScreen::Menu(screen) => {
                match screen {
                    MenuScreen::Locker(locker) => {
                        backdrop.show_mannequin(&self.menus.setup.level, locker.mannequin(), io)
                    }
                    _ => backdrop.show_setup(&self.menus.setup_behind(screen, user), io),
                }
                self.menus.show(screen, &self.library, user, platform, io.ui)
            }
            ActiveScreen::Solo(solo) => solo.frame(is_frozen, user, platform, backdrop, io),
            ActiveScreen::Lan(lan) => lan.frame(user, platform, backdrop, io),
            ActiveScreen::ModOffer(offer) => offer.frame(backdrop, io),
            ActiveScreen::Aquarium(aquarium) => aquarium.frame(&self.library, user, backdrop, io),
            ActiveScreen::Benchmark(benchmark) => benchmark.frame(history, user, platform, backdrop, io),
            ActiveScreen::Quit => {
                backdrop.show(Some(&self.menus.setup.level), io);
                None
            }
        };
        if let Some(destination) = destination {
            self.screen = self.open(destination, user, io.presenter, io.ui);
        }
    }

    /// Switches what is drawn and named to a host's library in its room, and back to the player's own afterwards.
    fn follow_library(&mut self, FrameIo { presenter, ui, .. }: &mut FrameIo) -> Result<(), ContentError> {
        let library = match &self.screen {
            ActiveScreen::Lan(lan) => lan.library(),
            _ => &self.library,
        };
        if library.borrowed.is_some() != self.borrowed.is_some() {
            let cues = SoundCueTracker::read(&library.assets)?;
            presenter.reload(&library.art)?;
            presenter.unload_level();
            (presenter.sounds.cues, presenter.has_borrowed_art) = (cues, library.borrowed.is_some());
            ui.strings.set_borrowed(library.borrowed.as_ref().map(|package| package.texts.clone()).unwrap_or_default());
            self.backdrop = Backdrop::new(library.clone());
            self.borrowed = library.borrowed.is_some().then(|| library.clone());
        }
        Ok(())
    }

    fn open(&self, destination: Destination, user: &mut User, presenter: &Presenter, ui: &mut Ui) -> ActiveScreen {
        use ActiveScreen::{Aquarium, Benchmark, Lan, Menu, ModOffer, Quit, Solo};
        let library = &self.library;
        match destination {
            Destination::Start if user.identity != PlayerIdentity::Guest => Menu(MenuScreen::Main),
            Destination::Start | Destination::Login => {
                // Nobody may stay signed in behind the login, since the benchmark can replace it and lead to the menu.
                user.identity = PlayerIdentity::Guest;
                Menu(MenuScreen::Login(Box::new(LoginScreen::new(user.guest_name()))))
            }
            Destination::MainMenu => Menu(MenuScreen::Main),
            Destination::ConfirmNewRun(options) => Menu(MenuScreen::ConfirmNewRun(options)),
            Destination::Records => {
                let name = user.name().to_owned();
                Menu(MenuScreen::Records(Box::new(RecordsScreen::open(&user.identity, &name, &mut user.store))))
            }
            Destination::Locker { shows_challenges } => {
                Menu(MenuScreen::Locker(LockerScreen::open(&user.identity, shows_challenges, library, &mut user.store)))
            }
            Destination::Levels => Menu(MenuScreen::Levels),
            Destination::Mutators => Menu(MenuScreen::Mutators),
            Destination::Daily => Menu(MenuScreen::Daily),
            Destination::Settings => Menu(MenuScreen::Settings(SettingsScreen::default())),
            Destination::HostForm => Menu(MenuScreen::HostForm(HostForm::new(user.name()))),
            Destination::Browse => Menu(MenuScreen::browse(user.store.recent_hosts(), &library.content)),
            Destination::Password { target, was_wrong } => {
                Menu(MenuScreen::Password(target, RoomPasswordForm::new(was_wrong)))
            }
            Destination::Failure(notice) => Menu(MenuScreen::Failure(notice)),
            Destination::Solo(options) => Solo(Box::new(SoloFlow::start(options, user, library, presenter))),
            Destination::Aquarium { level, fish } => {
                Aquarium(Box::new(AquariumFlow::start(&level, fish, library, presenter)))
            }
            Destination::Benchmark(config) => Benchmark(Box::new(BenchmarkFlow::start(config, library, presenter))),
            Destination::Host { name, password, is_public } => {
                let setup = self.menus.setup.clone();
                let options = HostOptions { name, password, is_public, setup, ..HostOptions::default() };
                match LanFlow::host(options, user, library, &self.offer, ui) {
                    Ok(lan) => Lan(Box::new(lan)),
                    Err(notice) => Menu(MenuScreen::Failure(notice)),
                }
            }
            Destination::Join { target, password, auto_ready } => {
                Lan(Box::new(LanFlow::join(RoomRequest { target, password, auto_ready }, user, library, &self.offer)))
            }
            Destination::ModOffer { request, host } => ModOffer(Box::new(ModOfferFlow::new(request, host))),
            Destination::JoinBorrowing { request, library } => {
                Lan(Box::new(LanFlow::join(request, user, &library, &self.offer)))
            }
            Destination::Quit => Quit,
        }
    }

    /// Takes a link that another app has opened. It only raises a question, and none if the player is in that room.
    pub fn open_link(&mut self, link: JoinLink) {
        self.link = Some(link).filter(|link| !matches!(&self.screen, ActiveScreen::Lan(lan) if lan.is_behind(link)));
    }

    pub fn has_link(&self) -> bool {
        self.link.is_some()
    }

    /// Asks about any link, in place of the current screen, and joins its room if the player agrees.
    pub fn ask_about_link(&mut self, user: &mut User, presenter: &Presenter, ui: &mut Ui) {
        let Some(address) = self.link.as_ref().map(JoinLink::address) else { return };
        let would_leave = matches!(self.screen, ActiveScreen::Solo(_) | ActiveScreen::Lan(_));
        let Some(joins) = link_prompt::show(ui, &address, would_leave) else { return };
        self.link = None;
        if joins {
            self.close(user, &ui.strings);
            let target = JoinTarget { address, is_typed: true };
            let join = Destination::Join { target, password: String::new(), auto_ready: false };
            self.screen = self.open(join, user, presenter, ui);
        }
    }

    /// Leaves the current screen for the benchmark.
    pub fn start_benchmark(&mut self, config: BenchmarkConfig, user: &mut User, presenter: &Presenter, ui: &mut Ui) {
        self.close(user, &ui.strings);
        self.screen = self.open(Destination::Benchmark(config), user, presenter, ui);
    }

    /// Leaves the current screen: records a match that is cut short, and tells any guests that the host has left.
    pub fn close(&mut self, user: &mut User, strings: &Strings) {
        match replace(&mut self.screen, ActiveScreen::Quit) {
            ActiveScreen::Solo(mut solo) => solo.record(user),
            ActiveScreen::Lan(lan) => lan.close(user),
            ActiveScreen::Benchmark(benchmark) => benchmark.close(strings),
            _ => {}
        }
    }

    /// How often [`Flow::update_hidden`] has something to do.
    pub fn hidden_interval(&self) -> Option<Duration> {
        self.is_hosting().then_some(HIDDEN_INTERVAL)
    }

    /// Closes a hosted room that has been forgotten in a pocket.
    pub fn update_hidden(&mut self, user: &mut User, strings: &Strings) {
        let ActiveScreen::Lan(lan) = &mut self.screen else { return };
        if lan.poll_forgotten() {
            let cause = strings.format("host-forgotten", &[("minutes", (FORGOTTEN_AFTER.as_secs() / 60).into())]);
            self.leave_room(
                MenuScreen::Failure(FailureNotice { title: "host-closed", cause, was_joining: false }),
                user,
            );
        }
    }

    /// Passes on or closes the room that this device hosts, and goes to the main menu.
    pub fn stop_hosting(&mut self, user: &mut User) {
        if self.is_hosting() {
            self.leave_room(MenuScreen::Main, user);
        }
    }

    fn is_hosting(&self) -> bool {
        matches!(&self.screen, ActiveScreen::Lan(lan) if lan.hosted_room().is_some())
    }

    fn leave_room(&mut self, next: MenuScreen, user: &mut User) {
        if let ActiveScreen::Lan(lan) = replace(&mut self.screen, ActiveScreen::Menu(next)) {
            lan.close(user);
        }
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        matches!(self.screen, ActiveScreen::Quit)
    }

    /// The match on the screen.
    pub fn dive(&self) -> Option<&Dive> {
        match &self.screen {
            ActiveScreen::Solo(solo) => solo.dive(),
            ActiveScreen::Lan(lan) => lan.dive(),
            _ => None,
        }
    }

    /// Whether the player is steering a diver or the aquarium's camera, with no menu open.
    pub fn is_playing(&self) -> bool {
        let is_swimming = matches!(&self.screen, ActiveScreen::Aquarium(aquarium) if aquarium.is_playing());
        !self.has_link() && (is_swimming || self.dive().is_some_and(Dive::is_playing))
    }

    /// Whether one of the menus outside a match or a room is on the screen.
    pub fn shows_menu(&self) -> bool {
        matches!(self.screen, ActiveScreen::Menu(_))
    }

    /// Whether the benchmark or its results are on the screen.
    pub fn shows_benchmark(&self) -> bool {
        matches!(self.screen, ActiveScreen::Benchmark(_))
    }

    /// Whether the benchmark needs frames as fast as they come.
    pub fn lifts_frame_cap(&self) -> bool {
        matches!(&self.screen, ActiveScreen::Benchmark(benchmark) if benchmark.lifts_frame_cap())
    }

    /// Whether the benchmark is timing frames.
    fn is_timing_frames(&self) -> bool {
        matches!(&self.screen, ActiveScreen::Benchmark(benchmark) if benchmark.is_running())
    }

    /// The connection to a LAN room, if there is one.
    pub fn session(&self) -> Option<&Session> {
        match &self.screen {
            ActiveScreen::Lan(lan) => Some(&lan.session),
            _ => None,
        }
    }

    /// Whether the player is a guest in a room whose server runs elsewhere.
    pub fn is_server_remote(&self) -> bool {
        matches!(&self.screen, ActiveScreen::Lan(lan) if lan.hosted_room().is_none())
    }

    /// Queues `task` for the match's server, if that runs in this process.
    pub fn run_on_server(&self, task: ServerTask) {
        match &self.screen {
            ActiveScreen::Solo(solo) => solo.run_on_server(task),
            ActiveScreen::Lan(lan) => lan.run_on_server(task),
            _ => {}
        }
    }

    /// The locks and sensors that the current screen needs on a phone.
    pub fn resources_needed(&self, settings: &Settings, strings: &Strings) -> SystemResources {
        let is_playing = self.is_playing();
        let needs = SystemResources {
            screen_on: is_playing || self.is_timing_frames(),
            gyroscope: is_playing && settings.gyroscope,
            excludes_gestures: is_playing,
            ..SystemResources::default()
        };
        match &self.screen {
            ActiveScreen::Menu(MenuScreen::Browse(_)) => SystemResources { wifi: true, multicast: true, ..needs },
            ActiveScreen::Aquarium(_) => SystemResources { screen_on: true, ..needs },
            ActiveScreen::ModOffer(_) => SystemResources { screen_on: true, wifi: true, ..needs },
            ActiveScreen::Lan(lan) => {
                let hosting = lan.hosted_room().map(|name| HostingNotice {
                    text: strings.format("host-notification", &[("name", name.into())]),
                    stop: strings.get("host-stop"),
                });
                SystemResources {
                    screen_on: true,
                    wifi: true,
                    multicast: hosting.is_some(),
                    // Not while the host's own handshake needs frames, nor in the middle of an inherited match.
                    may_ask_to_notify: hosting.is_some() && lan.session.state() == SessionState::Lobby,
                    hosting,
                    ..needs
                }
            }
            _ => needs,
        }
    }

    pub fn library(&self) -> &AssetLibrary {
        &self.library
    }

    /// The library of a host's mod, while it is in use.
    pub fn borrowed_library(&self) -> Option<&AssetLibrary> {
        self.borrowed.as_ref()
    }

    /// Whether the assets may be hot-reloaded now. Other players on a LAN rely on the content that they were told of,
    /// and a benchmark must measure one thing throughout.
    pub fn can_reload(&self) -> bool {
        match &self.screen {
            ActiveScreen::Solo(solo) => solo.is_in_progress(),
            ActiveScreen::Menu(MenuScreen::Browse(_) | MenuScreen::Password(..))
            | ActiveScreen::Lan(_)
            | ActiveScreen::ModOffer(_)
            | ActiveScreen::Benchmark(_) => false,
            _ => self.borrowed.is_none(),
        }
    }

    /// The mode and the level that the current screen is using, which a hot reload must not remove.
    pub fn active_setup(&self) -> Option<MatchSetup> {
        match &self.screen {
            ActiveScreen::Solo(solo) => Some(solo.setup().clone()),
            ActiveScreen::Aquarium(aquarium) => {
                Some(MatchSetup { level: aquarium.level().to_owned(), ..MatchSetup::default() })
            }
            _ => None,
        }
    }

    /// Carries the current screen over to a hot-reloaded `library`.
    pub fn reload(&mut self, library: AssetLibrary, presenter: &Presenter) {
        let (content, setup) = (&library.content, &mut self.menus.setup);
        if content.mode(&setup.mode).is_err() || content.level(&setup.level).is_err() {
            *setup = MatchSetup::default();
        }
        *setup = setup.clone().without_unsuited_mutators(content);
        self.backdrop = Backdrop::new(library.clone());
        match &mut self.screen {
            ActiveScreen::Solo(solo) => solo.reload(&library, presenter),
            ActiveScreen::Aquarium(aquarium) => aquarium.reload(&library, presenter),
            _ => {}
        }
        self.library = library;
    }
}
