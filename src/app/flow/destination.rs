//! The places that a screen can lead to. A screen returns a [`Destination`], and so needs to know no other screen.

use crate::app::assets::AssetLibrary;
use crate::app::benchmark::BenchmarkConfig;
use crate::app::screens::join::JoinTarget;
use crate::app::store::SavedRun;
use crate::game::setup::MatchSetup;
use crate::net::version::Version;

/// A screen to open, with what it needs to start.
pub enum Destination {
    /// The main menu for a signed-in player, and otherwise the login.
    Start,
    Login,
    MainMenu,
    /// Asks before starting a run that would replace the saved one.
    ConfirmNewRun(SoloOptions),
    Records,
    /// `shows_challenges` opens it at their list, unless there is a new reward to show.
    Locker {
        shows_challenges: bool,
    },
    Levels,
    Mutators,
    /// Today's dive, with the choice to start or to continue.
    Daily,
    Settings,
    HostForm,
    /// The list of rooms on the LAN.
    Browse,
    /// Asks for a room's password. `was_wrong` if one has just been refused.
    Password {
        target: JoinTarget,
        was_wrong: bool,
    },
    Failure(FailureNotice),
    Solo(SoloOptions),
    /// Without a number of `fish`, it has as many as a match.
    Aquarium {
        level: String,
        fish: Option<u32>,
    },
    Benchmark(BenchmarkConfig),
    /// Opens a room. An empty `name` stands for the player's own.
    Host {
        name: String,
        password: String,
        is_public: bool,
    },
    /// Joins a room. With `auto_ready`, the player is marked as ready on arrival.
    Join {
        target: JoinTarget,
        password: String,
        auto_ready: bool,
    },
    /// Offers the rules of the `host`, which differ from the player's.
    ModOffer {
        request: RoomRequest,
        host: Version,
    },
    /// Joins a room with the assets that its host has sent.
    JoinBorrowing {
        request: RoomRequest,
        library: AssetLibrary,
    },
    Quit,
}

impl Destination {
    /// Shows `cause`, a sentence that says why a match could not load or go on, and then leads to the main menu.
    pub fn match_failed(cause: String) -> Self {
        Self::Failure(FailureNotice { title: "loading-failed", cause, was_joining: false })
    }
}

/// A room that the player has asked to join.
#[derive(Clone)]
pub struct RoomRequest {
    pub target: JoinTarget,
    pub password: String,
    /// Whether the player is marked as ready on arrival.
    pub auto_ready: bool,
}

/// What a solo match is started with.
#[derive(Clone)]
pub struct SoloOptions {
    pub setup: MatchSetup,
    /// Without a seed, each dive gets its own.
    pub seed: Option<u64>,
    pub start: SoloStart,
    /// Whether the saved run is left alone, by this dive and by any that follows from its results.
    pub spares_saved_run: bool,
}

impl SoloOptions {
    pub fn new(setup: MatchSetup, start: SoloStart) -> Self {
        Self { setup, seed: None, start, spares_saved_run: false }
    }
}

/// How a solo match begins.
#[derive(Clone)]
pub enum SoloStart {
    Fresh,
    Tutorial,
    /// From a saved run's checkpoint.
    Resumed(Box<SavedRun>),
}

/// Why a match did not start, or did not go on.
pub struct FailureNotice {
    /// The message key of the heading.
    pub title: &'static str,
    /// A sentence in the player's language.
    pub cause: String,
    /// Whether Back leads to the list of rooms, and not to the main menu.
    pub was_joining: bool,
}
