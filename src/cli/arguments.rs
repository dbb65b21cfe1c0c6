//! The top of the command line: the global flags, and the list of commands.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};
use glam::UVec2;

use super::commands::bench_flock::BenchFlock;
use super::commands::bench_paths::BenchPaths;
use super::commands::bench_scene::BenchSceneArgs;
use super::commands::check::CheckArgs;
use super::commands::host::HostArgs;
use super::commands::join::JoinArgs;
use super::commands::simulate::SimulateArgs;
use super::values::{bots, fish, fish_limits, join_link, player_name, window_size, MatchArgs};
use crate::net::share::JoinLink;
use crate::view::fish::MAX_MATCH_FISH;

/// The `--mode` with which `play` opens the aquarium.
pub const AQUARIUM_MODE: &str = "aquarium";

#[derive(Parser)]
#[command(version, about, after_help = "With no command, it starts the game.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    /// Where accounts, settings and records live [default: the platform's usual place]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Files here replace the built-in ones of the same path under assets/
    #[arg(long, global = true, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// The window's size in pixels, such as 1280x720
    #[arg(long, global = true, value_name = "WxH", value_parser = window_size)]
    pub window: Option<UVec2>,
    /// The language of the text: en, es, ru, zh, or one that --assets adds [default: as in the settings]
    #[arg(long, global = true, value_name = "CODE")]
    pub language: Option<String>,
    /// Use the phone's controls and layout, with the mouse as a finger
    #[arg(long, global = true)]
    pub touch: bool,
    /// Offer this file on the web page of a hosted room; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub share: Vec<PathBuf>,
    /// Serve no web page when hosting
    #[arg(long, global = true, conflicts_with = "share")]
    pub no_share: bool,
    /// Print a command's report as one line of JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Say on standard error what the game is doing
    #[arg(long, global = true)]
    pub verbose: bool,
}

impl Arguments {
    /// Reads the process's arguments. A desktop passes a link with no command before it, which stands for `open`.
    pub fn from_process() -> Result<Self, clap::Error> {
        let is_link = |word: &OsString| word.to_string_lossy().to_ascii_lowercase().starts_with(JoinLink::SCHEME);
        let mut words = Vec::from_iter(env::args_os());
        let parsed = Self::try_parse_from(&words);
        match (&parsed, words.iter().position(is_link)) {
            (Err(error), Some(index)) if error.kind() == ErrorKind::InvalidSubcommand => {
                words.insert(index, "open".into());
                Self::try_parse_from(words)
            }
            _ => parsed?.checked(),
        }
    }

    /// Refuses what depends on two flags: another day's dive where people would play it, a mutator in the aquarium, and
    /// more fish than a match takes anywhere else.
    fn checked(self) -> Result<Self, clap::Error> {
        if let Some(CliCommand::Play(PlayArgs { game, .. }) | CliCommand::Host(HostArgs { game, .. })) = &self.command {
            let refusal = |message| Err(clap::Error::raw(ErrorKind::ValueValidation, message));
            if game.daily.flatten().is_some() {
                return refusal("'--daily' takes a date only with simulate: people play today's dive\n");
            } else if game.mode == AQUARIUM_MODE && !game.mutators.is_empty() {
                return refusal("the aquarium takes no '--mutator'\n");
            }
        }
        let in_match = match &self.command {
            Some(CliCommand::Play(PlayArgs { game, fish, .. })) if game.mode != AQUARIUM_MODE => *fish,
            Some(CliCommand::Bench(BenchCommand::Scene(BenchSceneArgs { fish, .. }))) => *fish,
            _ => None,
        };
        match in_match.filter(|&fish| fish > MAX_MATCH_FISH) {
            Some(fish) => {
                let message = format!("invalid value '{fish}' for '--fish <N>': {}\n", fish_limits());
                Err(clap::Error::raw(ErrorKind::ValueValidation, message))
            }
            None => Ok(self),
        }
    }

    #[cfg(windows)]
    pub fn opens_window(&self) -> bool {
        match &self.command {
            None | Some(CliCommand::Play(_) | CliCommand::Open { .. } | CliCommand::Bench(BenchCommand::Scene(_))) => {
                true
            }
            Some(CliCommand::Join(join)) => !join.bot,
            Some(_) => false,
        }
    }
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Go straight into a solo match as a guest, or with --mode aquarium into the aquarium
    Play(PlayArgs),
    /// Go straight into a LAN match, or send a bot
    Join(JoinArgs),
    /// Start the game, and ask whether to join a link's room. A link alone does the same
    Open {
        /// As a room's web page has it: shoalfire://join/ADDRESS
        #[arg(value_parser = join_link)]
        link: JoinLink,
    },
    /// Host LAN matches, without a window
    Host(HostArgs),
    /// Search the LAN for hosts
    List,
    /// Play bots through a match at full speed, without a window
    Simulate(SimulateArgs),
    /// Name every fault in the content, with --assets applied
    Check(CheckArgs),
    /// Time a part of the game
    #[command(subcommand)]
    Bench(BenchCommand),
}

impl CliCommand {
    /// The flags that choose a match, if the command has them.
    pub fn match_args(&mut self) -> Option<&mut MatchArgs> {
        match self {
            Self::Play(PlayArgs { game, .. })
            | Self::Host(HostArgs { game, .. })
            | Self::Simulate(SimulateArgs { game, .. })
            | Self::Bench(BenchCommand::Scene(BenchSceneArgs { game, .. })) => Some(game),
            _ => None,
        }
    }
}

#[derive(Subcommand)]
pub enum BenchCommand {
    /// Time whole flock steps against a plain scalar grid with the same rules
    Flock(BenchFlock),
    /// Answer a Moving AI pathfinding scenario with the game's own planner
    Paths(BenchPaths),
    /// Fly a fixed route through a fight, in a window, and time the frames
    Scene(BenchSceneArgs),
}

#[derive(Args)]
pub struct PlayArgs {
    /// What to call your diver
    #[arg(long, value_name = "N", value_parser = player_name)]
    pub name: Option<String>,
    #[command(flatten)]
    pub game: MatchArgs,
    /// How many bots dive with you
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = bots())]
    pub bots: u8,
    /// Decides where machines arrive and what they drop [default: a new one for each dive]
    #[arg(long, value_name = "N", conflicts_with = "daily")]
    pub seed: Option<u64>,
    /// Open with the lesson, as a first dive does
    #[arg(long, conflicts_with = "daily")]
    pub lesson: bool,
    /// How many fish to draw [default: as in the settings]
    #[arg(long, value_name = "N", value_parser = fish)]
    pub fish: Option<u32>,
}
