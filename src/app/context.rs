//! What every screen may use in one frame.

use super::assets::library::AssetLibrary;
use super::frame_rate::governor::{FrameSample, Governor};
use super::input::Input;
use super::platform::Platform;
use super::presentation::backdrop::Backdrop;
use super::presentation::presenter::Presenter;
use super::store::{MatchRecord, PlayerIdentity, Store};
use super::widgets::Ui;
use crate::net::room::{ScoreLine, Scoreboard};
use crate::view::renderer::RenderQuality;

/// The parts of the program that outlast any screen.
pub struct Context {
    /// The rules and the art.
    pub library: AssetLibrary,
    /// The saves.
    pub store: Store,
    /// Who is playing.
    pub player: PlayerIdentity,
    /// What they are called if they are a guest.
    pub guest_name: String,
    /// The system.
    pub platform: Box<dyn Platform>,
    /// What shows behind menus.
    pub backdrop: Backdrop,
    /// The widgets.
    pub ui: Ui,
    /// The 3D view and the sound.
    pub presenter: Presenter,
    /// What the player did in this frame.
    pub input: Input,
    /// Since the last frame.
    pub seconds: f32,
    /// Whether the profiler has stopped time, which only a solo match heeds.
    pub is_frozen: bool,
    /// The number of fish from the command line, which overrules the setting.
    pub fish_override: Option<u32>,
    /// What is being given up for a steady frame.
    pub governor: Governor,
}

impl Context {
    /// What the player is called.
    pub fn player_name(&self) -> &str {
        match &self.player {
            PlayerIdentity::Guest => &self.guest_name,
            PlayerIdentity::Account(name) => name,
        }
    }

    /// Logs a final scoreboard, and gives what its line called `name` is to be recorded as.
    pub fn log_and_score(&self, board: &Scoreboard, name: &str) -> Option<MatchRecord> {
        for ScoreLine { name, tally, .. } in &board.lines {
            log::info!("score: {} {} {} {} {} {name}", tally.score, tally.kills, tally.deaths, tally.shots, tally.hits);
        }
        self.match_record(board, name)
    }

    /// Saves the line called `name` of a match that may never get to finish, if it is the player's best.
    pub fn keep_bests(&mut self, board: &Scoreboard, name: &str) {
        if let Some(record) = self.match_record(board, name) {
            self.store.save_bests(&self.player, record);
        }
    }

    /// What the line called `name` did in the match on the screen, if anything.
    pub fn match_record(&self, board: &Scoreboard, name: &str) -> Option<MatchRecord> {
        MatchRecord::from_scoreboard(board, name, &self.presenter.level.as_ref()?.name)
    }

    /// Fills the screen with the living sea, and meanwhile loads `level` for it.
    pub fn show_backdrop(&mut self, level: Option<&str>) {
        let mut backdrop = std::mem::take(&mut self.backdrop);
        backdrop.prepare(level, self);
        backdrop.draw(self);
        self.backdrop = backdrop;
    }

    /// How many fish there should be.
    pub fn fish_count(&self) -> u32 {
        self.governor.fish_count(self.wanted_fish())
    }

    /// Starts a frame, `seconds` after the last, with the detail that the settings and the governor allow.
    pub fn govern(&mut self, seconds: f32) {
        let settings = &self.store.settings;
        let target = 1.0 / settings.frame_cap.rate().unwrap_or(60) as f32;
        match self.presenter.flocking_seconds.take() {
            _ if !settings.governor => self.governor = Governor::default(),
            Some(flocking) => {
                self.governor.observe(FrameSample { total: seconds, target, flocking }, self.wanted_fish())
            }
            None => {}
        }
        self.presenter.quality = RenderQuality { scale: self.governor.resolution_scale(), ..settings.quality.detail() };
        self.seconds = seconds;
    }

    fn wanted_fish(&self) -> u32 {
        self.fish_override.unwrap_or(self.store.settings.fish)
    }
}
