//! What every screen may use in one frame.

use super::backdrop::Backdrop;
use super::governor::{FrameTimes, Governor};
use super::input::Input;
use super::library::Library;
use super::platform::Platform;
use super::sea::Sea;
use super::store::{Outing, Player, Store};
use super::widgets::Ui;
use crate::net::room::{ScoreLine, Scoreboard};
use crate::view::scene::Detail;

/// The parts of the program that outlast any screen.
pub struct Context {
    /// The rules and the art.
    pub library: Library,
    /// The saves.
    pub store: Store,
    /// Who is playing.
    pub player: Player,
    /// What they are called if they are a guest.
    pub guest_name: String,
    /// The system.
    pub platform: Box<dyn Platform>,
    /// What shows behind menus.
    pub backdrop: Backdrop,
    /// The widgets.
    pub ui: Ui,
    /// The 3D view and the sound.
    pub sea: Sea,
    /// What the player did in this frame.
    pub input: Input,
    /// Since the last frame.
    pub seconds: f32,
    /// Whether the profiler has stopped time, which only a solo match heeds.
    pub is_frozen: bool,
    /// The number of fish from the command line, which overrules the setting.
    pub fixed_fish: Option<u32>,
    /// What is being given up for a steady frame.
    pub governor: Governor,
}

impl Context {
    /// What the player is called.
    pub fn player_name(&self) -> &str {
        match &self.player {
            Player::Guest => &self.guest_name,
            Player::Account(name) => name,
        }
    }

    /// Logs a final scoreboard, and gives what its line called `name` is to be recorded as.
    pub fn conclude(&self, board: &Scoreboard, name: &str) -> Option<Outing> {
        for ScoreLine { name, tally, .. } in &board.lines {
            log::info!("score: {} {} {} {} {} {name}", tally.score, tally.kills, tally.deaths, tally.shots, tally.hits);
        }
        self.outing(board, name)
    }

    /// Saves the line called `name` of a match that may never get to finish, if it is the player's best.
    pub fn keep_bests(&mut self, board: &Scoreboard, name: &str) {
        if let Some(outing) = self.outing(board, name) {
            self.store.keep_bests(&self.player, outing);
        }
    }

    /// What the line called `name` did in the match on the screen, if anything.
    pub fn outing(&self, board: &Scoreboard, name: &str) -> Option<Outing> {
        Outing::of(board, name, &self.sea.level.as_ref()?.name)
    }

    /// Fills the screen with the living sea, and meanwhile loads `level` for it.
    pub fn show_backdrop(&mut self, level: Option<&str>) {
        let mut backdrop = std::mem::take(&mut self.backdrop);
        backdrop.prepare(level, self);
        backdrop.draw(self);
        self.backdrop = backdrop;
    }

    /// How many fish there should be.
    pub fn fish(&self) -> u32 {
        self.governor.fish(self.wanted_fish())
    }

    /// Starts a frame, `seconds` after the last, with the detail that the settings and the governor allow.
    pub fn govern(&mut self, seconds: f32) {
        let settings = &self.store.settings;
        let target = 1.0 / settings.frame_cap.rate().unwrap_or(60) as f32;
        match self.sea.flocking_seconds.take() {
            _ if !settings.governor => self.governor = Governor::default(),
            Some(flocking) => {
                self.governor.observe(FrameTimes { whole: seconds, target, flocking }, self.wanted_fish())
            }
            None => {}
        }
        self.sea.detail = Detail { scale: self.governor.scale(), ..settings.quality.detail() };
        self.seconds = seconds;
    }

    fn wanted_fish(&self) -> u32 {
        self.fixed_fish.unwrap_or(self.store.settings.fish)
    }
}
