//! The screens that the command line can open directly.

use super::destination::{Destination, SoloOptions, SoloStart};
use super::user::User;
use crate::app::benchmark::BenchmarkConfig;
use crate::app::screens::join::JoinTarget;
use crate::engine::content::ContentError;
use crate::game::content::Content;
use crate::game::setup::MatchSetup;

/// A screen to open as a guest, skipping the login and the main menu.
pub enum Shortcut {
    /// A solo match, which may open with the `tutorial`. Without a `seed`, each dive gets its own.
    Play {
        setup: MatchSetup,
        seed: Option<u64>,
        tutorial: bool,
    },
    /// Without a number of `fish`, it has as many as a match.
    Aquarium {
        level: String,
        fish: Option<u32>,
    },
    Benchmark(BenchmarkConfig),
    /// The room at `address`.
    Join {
        address: String,
        password: String,
    },
}

impl Shortcut {
    /// Fails if the shortcut names a mode, a level or a mutator that `content` lacks.
    pub(in crate::app) fn check(&self, content: &Content) -> Result<(), ContentError> {
        match self {
            Self::Play { setup, .. } | Self::Benchmark(BenchmarkConfig { setup, .. }) => {
                setup.mode_config(content)?;
                content.level(&setup.level).map(drop)
            }
            Self::Aquarium { level, .. } => content.level(level).map(drop),
            Self::Join { .. } => Ok(()),
        }
    }

    /// If the guest has a saved run of its kind, a solo match leaves it alone, because there is no screen on which to ask.
    pub(super) fn into_route(self, user: &User) -> Destination {
        match self {
            Self::Play { setup, seed, tutorial } => {
                let start = if tutorial { SoloStart::Tutorial } else { SoloStart::Fresh };
                let spares_saved_run = user.run_of_kind(setup.day.is_some()).is_some();
                Destination::Solo(SoloOptions { setup, seed, start, spares_saved_run })
            }
            Self::Aquarium { level, fish } => Destination::Aquarium { level, fish },
            Self::Benchmark(config) => Destination::Benchmark(config),
            Self::Join { address, password } => {
                Destination::Join { target: JoinTarget { address, is_typed: true }, password, auto_ready: true }
            }
        }
    }
}
