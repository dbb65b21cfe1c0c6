//! Starts the sound once its samples have been synthesised, and changes them for the time in a room with a host's mod.

use crate::app::job::Job;
use crate::app::platform::Platform;
use crate::engine::content::{Assets, ContentError};
use crate::view::audio::sound_system::SoundSystem;
use crate::view::audio::SoundBank;

/// Synthesises the sounds on a background thread, so that the first frame does not wait for them.
#[derive(Default)]
pub struct SoundStartup {
    synthesis: Option<Job<Result<SoundBank, ContentError>>>,
    has_begun: bool,
    has_started: bool,
    /// `Some` while a host's assets are in use: whether their sounds differ from the player's own.
    are_borrowed_sounds_other: Option<bool>,
}

impl SoundStartup {
    pub fn begin(&mut self, assets: Assets) {
        self.has_begun = true;
        self.synthesis = Some(Job::start("", move |_| Some(SoundBank::synthesise(&assets))));
    }

    /// Call once a frame. Synthesises the sounds of a host's `borrowed` assets when they come, and the player's `own`
    /// when they go.
    pub fn follow(&mut self, own: &Assets, borrowed: Option<&Assets>) {
        if self.has_begun && borrowed.is_some() != self.are_borrowed_sounds_other.is_some() {
            let are_other = borrowed.map(|assets| !assets.has_same_files_in(own, "sounds"));
            if std::mem::replace(&mut self.are_borrowed_sounds_other, are_other).or(are_other) == Some(true) {
                self.begin(borrowed.unwrap_or(own).clone());
            }
        }
    }

    pub fn is_synthesising(&self) -> bool {
        self.synthesis.is_some()
    }

    /// Call once a frame. Starts `sounds` when the synthesis has finished.
    pub fn poll(&mut self, sounds: &mut SoundSystem, platform: &mut dyn Platform) -> Result<(), ContentError> {
        if let Some(Ok(bank)) = self.synthesis.as_mut().and_then(|job| job.poll(0.0)) {
            if std::mem::replace(&mut self.has_started, true) {
                sounds.replace_bank(bank?);
            } else {
                let mute = sounds.start(bank?);
                platform.on_mute_change(Box::new(move |is_muted| mute.set_muted(is_muted)));
            }
            self.synthesis = None;
        }
        Ok(())
    }
}
