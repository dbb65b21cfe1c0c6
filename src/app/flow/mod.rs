//! Which screen is showing, and where each choice leads.

mod autosave;
mod lan;
mod menus;
mod reload;
mod solo;

use std::mem::replace;

use lan::LanFlow;
use solo::{SoloFlow, SoloStart};

use super::aquarium::Aquarium;
use super::benchmark::{Benchmark, BenchmarkConfig, BenchmarkExit};
use super::context::Context;
use super::dive::Dive;
use super::platform::{CrashReport, SystemResources};
use super::screens::join::{JoinScreen, JoinTarget};
use super::screens::login::LoginScreen;
use super::screens::records::RecordsScreen;
use super::screens::room_forms::{HostForm, RoomPasswordForm};
use super::screens::settings::SettingsScreen;
use super::store::PlayerIdentity;
use crate::engine::profile::FrameHistory;
use crate::net::lan::address::HostAddress;
use crate::net::lan::discovery::ServerBrowser;
use crate::net::room::MatchSetup;
use crate::net::server::ServerTask;
use crate::net::session::Session;

enum ActiveScreen {
    Crash(CrashReport),
    Login(Box<LoginScreen>),
    Menu,
    /// Asks before a new run of survival, which would replace the saved one.
    ConfirmNewRun(MatchSetup, SoloStart),
    Records(Box<RecordsScreen>),
    Levels,
    Settings(SettingsScreen),
    Solo(Box<SoloFlow>),
    Aquarium(Box<Aquarium>),
    Benchmark(Box<Benchmark>),
    Hosting(HostForm),
    /// Without a search, as when there is no network, an address can still be typed.
    Browsing(Option<ServerBrowser>),
    Password(JoinTarget, RoomPasswordForm),
    Lan(Box<LanFlow>),
    Failed(FailureNotice),
    /// The player has quit.
    Quit,
}

impl ActiveScreen {
    /// Says why a match could not load or go on, and leads back to the menu.
    fn failed(cause: String) -> Self {
        Self::Failed(FailureNotice { title: "loading-failed", cause, was_joining: false })
    }
}

/// Why a match did not start, or did not go on.
struct FailureNotice {
    /// The key of the heading.
    title: &'static str,
    cause: String,
    /// Whether Back leads to the list of rooms, and not to the menu.
    was_joining: bool,
}

/// A wish from the command line to skip the login and the menu, as a guest.
pub enum Shortcut {
    /// A solo match, which may open with the `lesson`. Without a seed, each dive has its own.
    Play { setup: MatchSetup, seed: Option<u64>, tutorial: bool },
    /// The aquarium on this level.
    Aquarium { level: String },
    /// The benchmark.
    Benchmark(BenchmarkConfig),
    /// The room at this address.
    Join { address: String, password: String },
}

/// The player's place in the game.
pub struct Flow {
    screen: ActiveScreen,
    /// What Play starts, and what a new room is set up with.
    setup: MatchSetup,
    /// It outlasts its screen, so that a mistyped address can be mended.
    browse: JoinScreen,
}

impl Flow {
    /// Wherever `shortcut` leads; otherwise at the news of a crash, the login, or the menu for a remembered player.
    pub fn new(context: &mut Context, shortcut: Option<Shortcut>, crash: Option<CrashReport>) -> Self {
        let screen = match (shortcut, crash) {
            (Some(Shortcut::Aquarium { level }), _) => {
                ActiveScreen::Aquarium(Box::new(Aquarium::start(&level, context)))
            }
            (Some(Shortcut::Benchmark(plan)), _) => ActiveScreen::Benchmark(Box::new(Benchmark::start(plan, context))),
            (Some(Shortcut::Play { setup, seed, tutorial }), _) => {
                let solo = SoloFlow::start(
                    setup,
                    seed,
                    if tutorial { SoloStart::Tutorial } else { SoloStart::Fresh },
                    context,
                );
                ActiveScreen::Solo(Box::new(solo.sparing_saved_run(context.store.saved_run(&context.player).is_some())))
            }
            (Some(Shortcut::Join { address, password }), _) => {
                let mut visit = LanFlow::join(JoinTarget { address, is_typed: true }, &password, context);
                visit.auto_ready = true;
                ActiveScreen::Lan(Box::new(visit))
            }
            (None, Some(report)) => ActiveScreen::Crash(report),
            (None, None) => entrance(context),
        };
        Self { screen, setup: MatchSetup::default(), browse: JoinScreen::default() }
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        matches!(self.screen, ActiveScreen::Quit)
    }

    /// The match on the screen.
    pub fn dive(&self) -> Option<&Dive> {
        match &self.screen {
            ActiveScreen::Solo(solo) => solo.dive(),
            ActiveScreen::Lan(visit) => visit.dive(),
            _ => None,
        }
    }

    /// The benchmark, if that is on the screen.
    pub fn benchmark(&self) -> Option<&Benchmark> {
        match &self.screen {
            ActiveScreen::Benchmark(benchmark) => Some(benchmark),
            _ => None,
        }
    }

    /// Leaves whatever is on the screen for the benchmark.
    pub fn start_benchmark(&mut self, context: &mut Context) {
        self.close(context);
        self.screen = ActiveScreen::Benchmark(Box::new(Benchmark::start(BenchmarkConfig::default(), context)));
    }

    /// The connection to a room, if there is one.
    pub fn session(&self) -> Option<&Session> {
        match &self.screen {
            ActiveScreen::Lan(visit) => Some(&visit.session),
            _ => None,
        }
    }

    /// Whether any match's server runs in this program.
    pub fn has_server(&self) -> bool {
        !matches!(&self.screen, ActiveScreen::Lan(visit) if visit.hosted_room().is_none())
    }

    /// Has that server run `errand` soon.
    pub fn run_on_server(&self, errand: ServerTask) {
        match &self.screen {
            ActiveScreen::Solo(solo) => solo.run_on_server(errand),
            ActiveScreen::Lan(visit) => visit.run_on_server(errand),
            _ => {}
        }
    }

    /// Whether the player is steering a diver, and no menu is open.
    pub fn is_playing(&self) -> bool {
        self.dive().is_some_and(Dive::is_playing)
            || matches!(&self.screen, ActiveScreen::Aquarium(aquarium) if aquarium.is_playing())
    }

    /// What the present screen needs of a phone.
    pub fn needs(&self, context: &Context) -> SystemResources {
        let (is_playing, settings) = (self.is_playing(), &context.store.settings);
        let needs = SystemResources {
            screen_on: is_playing,
            gyroscope: is_playing && settings.gyroscope,
            ..SystemResources::default()
        };
        match &self.screen {
            ActiveScreen::Benchmark(benchmark) => SystemResources { screen_on: benchmark.is_running(), ..needs },
            ActiveScreen::Browsing(_) => SystemResources { wifi: true, multicast: true, ..needs },
            ActiveScreen::Lan(visit) => {
                let notice = |name: &str| context.ui.strings.format("host-notification", &[("name", name.into())]);
                let hosting = visit.hosted_room().map(notice);
                SystemResources { screen_on: true, wifi: true, multicast: hosting.is_some(), hosting, ..needs }
            }
            _ => needs,
        }
    }

    /// Records a match that closing the window cuts short, and lets any guests hear that the host left.
    pub fn close(&mut self, context: &mut Context) {
        match replace(&mut self.screen, ActiveScreen::Quit) {
            ActiveScreen::Solo(mut solo) => solo.record(context),
            ActiveScreen::Lan(visit) => visit.close(context),
            ActiveScreen::Benchmark(benchmark) => benchmark.close(context),
            _ => {}
        }
    }

    /// Shows the present screen, and follows any choice that is made on it. `history` is the profiler's.
    pub fn frame(&mut self, history: Option<&FrameHistory>, context: &mut Context) {
        let mut screen = replace(&mut self.screen, ActiveScreen::Quit);
        let next = match &mut screen {
            ActiveScreen::Solo(solo) => solo.frame(context),
            ActiveScreen::Lan(visit) => visit.frame(context),
            ActiveScreen::Aquarium(aquarium) => match aquarium.frame(context) {
                Ok(leaves) => leaves.then_some(ActiveScreen::Menu),
                Err(cause) => Some(ActiveScreen::failed(cause)),
            },
            ActiveScreen::Benchmark(benchmark) => benchmark.frame(history, context).map(|ending| match ending {
                BenchmarkExit::Left => ActiveScreen::Menu,
                BenchmarkExit::Quit => ActiveScreen::Quit,
                BenchmarkExit::Failed(cause) => ActiveScreen::failed(cause),
            }),
            other => self.show_over_backdrop(other, context),
        };
        self.screen = next.unwrap_or(screen);
    }
}

fn dive(setup: MatchSetup, opening: SoloStart, context: &mut Context) -> ActiveScreen {
    ActiveScreen::Solo(Box::new(SoloFlow::start(setup, None, opening, context)))
}

/// The login, or the menu for a remembered player.
fn entrance(context: &mut Context) -> ActiveScreen {
    match context.player {
        PlayerIdentity::Guest => login(context),
        PlayerIdentity::Account(_) => ActiveScreen::Menu,
    }
}

/// Nobody is signed in behind it, since the benchmark can take its place and lead on to the menu.
fn login(context: &mut Context) -> ActiveScreen {
    context.player = PlayerIdentity::Guest;
    ActiveScreen::Login(Box::default())
}

/// The list of rooms. Recent hosts are asked by address too, in case broadcasts are dropped.
fn search(context: &Context) -> ActiveScreen {
    let known = context.store.recent_hosts().iter().filter_map(|host| match HostAddress::parse(&host.address)? {
        HostAddress::Numeric(address) => Some(address),
        _ => None,
    });
    let browser = ServerBrowser::start(&context.library.content, known.collect());
    ActiveScreen::Browsing(browser.inspect_err(|cause| log::warn!("cannot search: {cause}")).ok())
}
