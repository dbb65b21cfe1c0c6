//! What every screen may use in one frame.

use super::input::Input;
use super::load::Library;
use super::sea::Sea;
use super::store::Store;
use super::widgets::Ui;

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
}

impl Context {
    /// How many fish there should be.
    pub fn fish(&self) -> u32 {
        self.fixed_fish.unwrap_or(self.store.settings.fish)
    }

    /// The same, unless its slider may be in mid-drag. A new flock in every frame of that would stutter.
    pub fn settled_fish(&self) -> Option<u32> {
        (!self.input.anything_held()).then(|| self.fish())
    }
}
