//! The commands and flags, and the checks on their values.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::RangedI64ValueParser;
use clap::{value_parser, Args, Parser, Subcommand};
use glam::UVec2;

use super::commands::bench_flock::BenchFlock;
use super::commands::bench_paths::BenchPaths;
use super::commands::bench_scene::BenchSceneArgs;
use super::commands::check::CheckArgs;
use super::commands::host::HostArgs;
use super::commands::join::JoinArgs;
use super::commands::simulate::SimulateArgs;
use crate::app::store::{password_fits, Settings, MAX_PASSWORD_BYTES};
use crate::game::components::MAX_PLAYERS;
use crate::game::content::Difficulty;
use crate::game::player_name;
use crate::game::setup::MatchSetup;

const WINDOW_WIDTHS: RangeInclusive<u32> = 320..=8192;
const WINDOW_HEIGHTS: RangeInclusive<u32> = 180..=8192;
pub const FISH: RangeInclusive<i64> = *Settings::FISH.start() as i64..=*Settings::FISH.end() as i64;
/// One day.
const MAX_SECONDS: f32 = 86_400.0;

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
    /// Print a command's report as one line of JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Say on standard error what the game is doing
    #[arg(long, global = true)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Go straight into a solo match as a guest, or with --mode aquarium into the aquarium
    Play(PlayArgs),
    /// Go straight into a LAN match, or send a bot
    Join(JoinArgs),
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
pub struct MatchArgs {
    /// The rules: the name of a file in modes/
    #[arg(long, value_name = "M", default_value = "survival")]
    pub mode: String,
    /// The map: the name of a file in levels/
    #[arg(long, value_name = "L", default_value = "reef")]
    pub level: String,
    /// How hard the machines are, and outside survival how good the bots are: easy, normal or hard
    #[arg(long, value_name = "D", default_value = "normal", value_parser = difficulty)]
    pub difficulty: Difficulty,
}

impl MatchArgs {
    /// The set-up of this match, with `bots` bots and the mode's own limits.
    pub fn with_bots(&self, bots: u8) -> MatchSetup {
        let (mode, level, difficulty) = (self.mode.clone(), self.level.clone(), self.difficulty);
        MatchSetup { mode, level, difficulty, bots: bots.into(), ..MatchSetup::default() }
    }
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
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Open with the lesson, as a first dive does
    #[arg(long)]
    pub lesson: bool,
    /// How many fish to draw [default: as in the settings]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(FISH))]
    pub fish: Option<u32>,
}

/// Parses a number of bots that leaves a slot for one person.
pub fn bots() -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(0..MAX_PLAYERS as i64)
}

pub fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected a number of seconds from 0 to {MAX_SECONDS}"))
}

fn difficulty(text: &str) -> Result<Difficulty, String> {
    let named = Difficulty::ALL.into_iter().find(|difficulty| difficulty.name() == text);
    named.ok_or_else(|| format!("expected one of: {}", Difficulty::ALL.map(Difficulty::name).join(", ")))
}

pub fn player_name(text: &str) -> Result<String, String> {
    Some(player_name::clean(text))
        .filter(|name| !name.is_empty())
        .ok_or_else(|| "a name needs a visible character".to_owned())
}

/// Parses a password no longer than the game's own fields take, so that every player can type it.
pub fn password(text: &str) -> Result<String, String> {
    password_fits(text).then(|| text.to_owned()).ok_or_else(|| format!("expected {MAX_PASSWORD_BYTES} bytes at most"))
}

fn window_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str, range: RangeInclusive<u32>| digits.parse().ok().filter(|side| range.contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| side(w, WINDOW_WIDTHS).zip(side(h, WINDOW_HEIGHTS)));
    sides.map(UVec2::from).ok_or_else(|| {
        let ((min_w, max_w), (min_h, max_h)) = (WINDOW_WIDTHS.into_inner(), WINDOW_HEIGHTS.into_inner());
        format!("expected a width and height from {min_w}x{min_h} to {max_w}x{max_h}")
    })
}
