//! The flags that several commands share, and the parsers that check the values of flags.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::{RangedI64ValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{value_parser, Arg, Args, Command};
use glam::UVec2;

use crate::app::store::{password_fits, MAX_PASSWORD_BYTES};
use crate::engine::clock;
use crate::engine::content::Assets;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::Difficulty;
use crate::game::daily::Day;
use crate::game::player_name;
use crate::game::setup::MatchSetup;
use crate::net::share::JoinLink;
use crate::view::fish::{MAX_AQUARIUM_FISH, MAX_MATCH_FISH, MIN_FISH};

const WINDOW_WIDTHS: RangeInclusive<u32> = 320..=8192;
const WINDOW_HEIGHTS: RangeInclusive<u32> = 180..=8192;
/// One day.
const MAX_SECONDS: f32 = 86_400.0;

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
    /// Play deathmatch or salvage in two teams
    #[arg(long)]
    pub teams: bool,
    /// Switch a mutator on: the name of a file in mutators/; may be repeated
    #[arg(long = "mutator", value_name = "NAME")]
    pub mutators: Vec<String>,
    /// Play today's dive of the day, in UTC; simulate also takes a date, such as 2027-01-31
    #[arg(long, value_name = "DATE", conflicts_with_all = ["mode", "level", "difficulty", "teams", "mutators"])]
    pub daily: Option<Option<Day>>,
}

impl MatchArgs {
    /// Spells the mode, the level and the mutators as `assets` do, if they differ only in letter case.
    pub fn respell(&mut self, assets: &Assets) {
        let mutators = self.mutators.iter_mut().map(|name| ("mutators", name));
        for (folder, typed) in [("modes", &mut self.mode), ("levels", &mut self.level)].into_iter().chain(mutators) {
            let alike = assets.names(folder).filter(|name| name.to_lowercase() == typed.to_lowercase());
            if let Some(name) = alike.min_by_key(|name| name != typed) {
                name.clone_into(typed);
            }
        }
    }

    /// The set-up of this match, with `bots` bots and the mode's own limits.
    pub fn with_bots(&self, bots: u8) -> MatchSetup {
        if let Some(date) = self.daily {
            let day = date.unwrap_or_else(|| Day::at(clock::since_epoch().as_secs()));
            return MatchSetup { bots: bots.into(), ..MatchSetup::daily(day) };
        }
        let (mode, level, difficulty) = (self.mode.clone(), self.level.clone(), self.difficulty);
        let mutators = Vec::from_iter(BTreeSet::from_iter(self.mutators.iter().cloned()));
        MatchSetup { mode, level, difficulty, bots: bots.into(), teams: self.teams, mutators, ..MatchSetup::default() }
    }
}

/// Parses a number of bots that leaves a slot for one person.
pub fn bots() -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(0..MAX_PLAYERS as i64)
}

/// Parses a number of fish that the aquarium takes. `Arguments::checked` holds a match to its lower limit.
pub fn fish(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|fish| (MIN_FISH..=MAX_AQUARIUM_FISH).contains(fish)).ok_or_else(fish_limits)
}

pub fn fish_limits() -> String {
    format!("a match takes from {MIN_FISH} to {MAX_MATCH_FISH} fish, and the aquarium up to {MAX_AQUARIUM_FISH}")
}

pub fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected a number of seconds from 0 to {MAX_SECONDS}"))
}

fn difficulty(text: &str) -> Result<Difficulty, String> {
    let named = Difficulty::ALL.into_iter().find(|difficulty| difficulty.name() == text);
    named.ok_or_else(|| format!("expected one of: {}", Difficulty::ALL.map(Difficulty::name).join(", ")))
}

pub fn join_link(text: &str) -> Result<JoinLink, String> {
    JoinLink::parse(text).ok_or_else(|| "expected a link like shoalfire://join/192.168.1.20:47800".to_owned())
}

pub fn player_name(text: &str) -> Result<String, String> {
    Some(player_name::clean(text))
        .filter(|name| !name.is_empty())
        .ok_or_else(|| "a name needs a visible character".to_owned())
}

/// Parses a password no longer than the game's own fields take, so that every player can type it. Clap would quote the
/// value in the error of a plain function.
#[derive(Clone)]
pub struct PasswordParser;

impl TypedValueParser for PasswordParser {
    type Value = String;

    fn parse_ref(&self, command: &Command, _: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        value.to_str().filter(|text| password_fits(text)).map(str::to_owned).ok_or_else(|| {
            let message = format!(
                "invalid value for '--password' or SHOALFIRE_PASSWORD: expected text of {MAX_PASSWORD_BYTES} bytes at most"
            );
            command.clone().error(ErrorKind::ValueValidation, message)
        })
    }
}

pub fn window_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str, range: RangeInclusive<u32>| digits.parse().ok().filter(|side| range.contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| side(w, WINDOW_WIDTHS).zip(side(h, WINDOW_HEIGHTS)));
    sides.map(UVec2::from).ok_or_else(|| {
        let ((min_w, max_w), (min_h, max_h)) = (WINDOW_WIDTHS.into_inner(), WINDOW_HEIGHTS.into_inner());
        format!("expected a width and height from {min_w}x{min_h} to {max_w}x{max_h}")
    })
}
