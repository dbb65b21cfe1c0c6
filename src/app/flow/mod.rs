//! Which screen is showing, and where each choice leads.

mod menus;
mod progress;
mod reload;
mod solo;
mod visit;

use std::mem::replace;

use solo::{Opening, Solo};
use visit::Visit;

use super::aquarium::Aquarium;
use super::benchmark::{Benchmark, Ending, Plan};
use super::context::Context;
use super::dive::Dive;
use super::platform::{CrashReport, Needs};
use super::screens::browse::{Browse, Destination};
use super::screens::host::{HostForm, PasswordForm};
use super::screens::login::Login;
use super::screens::records::RecordsScreen;
use super::screens::settings::SettingsScreen;
use super::store::Player;
use crate::engine::profile::History;
use crate::net::address::Address;
use crate::net::discovery::Browser;
use crate::net::room::Setup;
use crate::net::server::Errand;
use crate::net::session::Session;

enum Screen {
    Crash(CrashReport),
    Login(Box<Login>),
    Menu,
    /// Asks before a new run of survival, which would replace the saved one.
    Replacing(Setup, Opening),
    Records(Box<RecordsScreen>),
    Levels,
    Settings(SettingsScreen),
    Solo(Box<Solo>),
    Aquarium(Box<Aquarium>),
    Benchmark(Box<Benchmark>),
    Hosting(HostForm),
    /// Without a search, as when there is no network, an address can still be typed.
    Browsing(Option<Browser>),
    Password(Destination, PasswordForm),
    Visit(Box<Visit>),
    Failed(Setback),
    /// The player has quit.
    Gone,
}

impl Screen {
    /// Says why a match could not load or go on, and leads back to the menu.
    fn failed(cause: String) -> Self {
        Self::Failed(Setback { title: "loading-failed", cause, was_joining: false })
    }
}

/// Why a match did not start, or did not go on.
struct Setback {
    /// The key of the heading.
    title: &'static str,
    cause: String,
    /// Whether Back leads to the list of rooms, and not to the menu.
    was_joining: bool,
}

/// A wish from the command line to skip the login and the menu, as a guest.
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Shortcut {
    /// A solo match, which may open with the `lesson`. Without a seed, each dive has its own.
    Play { setup: Setup, seed: Option<u64>, lesson: bool },
    /// The aquarium on this level.
    Aquarium { level: String },
    /// The benchmark.
    Benchmark(Plan),
    /// The room at this address.
    Join { address: String, password: String },
}

/// The player's place in the game.
pub struct Flow {
    screen: Screen,
    /// What Play starts, and what a new room is set up with.
    setup: Setup,
    /// It outlasts its screen, so that a mistyped address can be mended.
    browse: Browse,
}

impl Flow {
    /// Wherever `shortcut` leads; otherwise at the news of a crash, the login, or the menu for a remembered player.
    pub fn new(context: &mut Context, shortcut: Option<Shortcut>, crash: Option<CrashReport>) -> Self {
        let screen = match (shortcut, crash) {
            (Some(Shortcut::Aquarium { level }), _) => Screen::Aquarium(Box::new(Aquarium::start(&level, context))),
            (Some(Shortcut::Benchmark(plan)), _) => Screen::Benchmark(Box::new(Benchmark::start(plan, context))),
            (Some(Shortcut::Play { setup, seed, lesson }), _) => {
                let solo = Solo::start(setup, seed, if lesson { Opening::Lesson } else { Opening::Plain }, context);
                Screen::Solo(Box::new(solo.sparing_saved_run(context.store.saved_run(&context.player).is_some())))
            }
            (Some(Shortcut::Join { address, password }), _) => {
                let mut visit = Visit::join(Destination { address, is_typed: true }, &password, context);
                visit.is_eager = true;
                Screen::Visit(Box::new(visit))
            }
            (None, Some(report)) => Screen::Crash(report),
            (None, None) => entrance(context),
        };
        Self { screen, setup: Setup::default(), browse: Browse::default() }
    }

    /// Whether the player has asked to leave the game.
    pub fn has_quit(&self) -> bool {
        matches!(self.screen, Screen::Gone)
    }

    /// The match on the screen.
    pub fn dive(&self) -> Option<&Dive> {
        match &self.screen {
            Screen::Solo(solo) => solo.dive(),
            Screen::Visit(visit) => visit.dive(),
            _ => None,
        }
    }

    /// The benchmark, if that is on the screen.
    pub fn benchmark(&self) -> Option<&Benchmark> {
        match &self.screen {
            Screen::Benchmark(benchmark) => Some(benchmark),
            _ => None,
        }
    }

    /// Leaves whatever is on the screen for the benchmark.
    pub fn start_benchmark(&mut self, context: &mut Context) {
        self.close(context);
        self.screen = Screen::Benchmark(Box::new(Benchmark::start(Plan::default(), context)));
    }

    /// The connection to a room, if there is one.
    pub fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Visit(visit) => Some(&visit.session),
            _ => None,
        }
    }

    /// Whether any match's server runs in this program.
    pub fn has_server(&self) -> bool {
        !matches!(&self.screen, Screen::Visit(visit) if visit.hosted_room().is_none())
    }

    /// Has that server run `errand` soon.
    pub fn visit_server(&self, errand: Errand) {
        match &self.screen {
            Screen::Solo(solo) => solo.visit_server(errand),
            Screen::Visit(visit) => visit.visit_server(errand),
            _ => {}
        }
    }

    /// Whether the player is steering a diver, and no menu is open.
    pub fn is_playing(&self) -> bool {
        self.dive().is_some_and(Dive::is_playing)
            || matches!(&self.screen, Screen::Aquarium(aquarium) if aquarium.is_playing())
    }

    /// What the present screen needs of a phone.
    pub fn needs(&self, context: &Context) -> Needs {
        let (is_playing, settings) = (self.is_playing(), &context.store.settings);
        let needs = Needs { screen_on: is_playing, gyroscope: is_playing && settings.gyroscope, ..Needs::default() };
        match &self.screen {
            Screen::Benchmark(benchmark) => Needs { screen_on: benchmark.is_running(), ..needs },
            Screen::Browsing(_) => Needs { wifi: true, multicast: true, ..needs },
            Screen::Visit(visit) => {
                let notice = |name: &str| context.ui.strings.with("host-notification", &[("name", name.into())]);
                let hosting = visit.hosted_room().map(notice);
                Needs { screen_on: true, wifi: true, multicast: hosting.is_some(), hosting, ..needs }
            }
            _ => needs,
        }
    }

    /// Records a match that closing the window cuts short, and lets any guests hear that the host left.
    pub fn close(&mut self, context: &mut Context) {
        match replace(&mut self.screen, Screen::Gone) {
            Screen::Solo(mut solo) => solo.record(context),
            Screen::Visit(visit) => visit.close(context),
            Screen::Benchmark(benchmark) => benchmark.close(context),
            _ => {}
        }
    }

    /// Shows the present screen, and follows any choice that is made on it. `history` is the profiler's.
    pub fn frame(&mut self, history: Option<&History>, context: &mut Context) {
        let mut screen = replace(&mut self.screen, Screen::Gone);
        let next = match &mut screen {
            Screen::Solo(solo) => solo.frame(context),
            Screen::Visit(visit) => visit.frame(context),
            Screen::Aquarium(aquarium) => match aquarium.frame(context) {
                Ok(leaves) => leaves.then_some(Screen::Menu),
                Err(cause) => Some(Screen::failed(cause)),
            },
            Screen::Benchmark(benchmark) => benchmark.frame(history, context).map(|ending| match ending {
                Ending::Left => Screen::Menu,
                Ending::Quit => Screen::Gone,
                Ending::Failed(cause) => Screen::failed(cause),
            }),
            other => self.show_over_backdrop(other, context),
        };
        self.screen = next.unwrap_or(screen);
    }
}

fn dive(setup: Setup, opening: Opening, context: &mut Context) -> Screen {
    Screen::Solo(Box::new(Solo::start(setup, None, opening, context)))
}

/// The login, or the menu for a remembered player.
fn entrance(context: &mut Context) -> Screen {
    match context.player {
        Player::Guest => login(context),
        Player::Account(_) => Screen::Menu,
    }
}

/// Nobody is signed in behind it, since the benchmark can take its place and lead on to the menu.
fn login(context: &mut Context) -> Screen {
    context.player = Player::Guest;
    Screen::Login(Box::default())
}

/// The list of rooms. Recent hosts are asked by address too, in case broadcasts are dropped.
fn search(context: &Context) -> Screen {
    let known = context.store.recent_hosts().iter().filter_map(|host| match Address::parse(&host.address)? {
        Address::Numeric(address) => Some(address),
        _ => None,
    });
    let browser = Browser::start(&context.library.content, known.collect());
    Screen::Browsing(browser.inspect_err(|cause| log::warn!("cannot search: {cause}")).ok())
}
