//! What every screen may use in one frame.

use super::governor::{FrameTimes, Governor};
use super::input::Input;
use super::load::Library;
use super::sea::Sea;
use super::store::Store;
use super::widgets::Ui;
use crate::view::scene::Detail;

/// The parts of the program that outlast any screen.
pub struct Context {
    /// The rules and the art.
    pub library: Library,
    /// Accounts, settings and records.
    pub store: Store,
    /// The widgets.
    pub ui: Ui,
    /// The 3D view and the sound.
    pub sea: Sea,
    /// What the player did in this frame.
    pub input: Input,
    /// Since the last frame.
    pub seconds: f32,
    /// The number of fish from the command line, which overrules the setting.
    pub fixed_fish: Option<u32>,
    /// What is being given up for a steady frame.
    pub governor: Governor,
}

impl Context {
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
