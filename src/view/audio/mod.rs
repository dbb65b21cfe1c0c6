//! Sound: synthesised from recipes at load, placed around the listener, and played through quad-snd.
//!
//! ```text
//! assets/sounds/*.ron → SoundBank → Mixer (decides) → Commands → device thread → quad-snd
//! ```
//!
//! Only the last step needs a sound device. `docs/sound.md` describes the recipes and the mix.

mod bank;
mod clip;
mod cues;
mod device;
mod filter;
mod listener;
mod mixer;
mod note;
mod plan;
mod probe;
mod recipe;
mod room;
mod score;
mod synthesis;

use glam::Vec3;

pub use bank::{Sound, SoundBank, LOOP_NAMES};
pub use clip::{Clip, Stereo, MIX_BUFFER_FRAMES, SAMPLE_RATE};
pub use cues::{Cue, Cues, Heard};
use device::Device;
pub use device::Silencer;
pub use listener::Listener;
pub use mixer::{Ambience, Command, Mixer, Volumes, MAX_VOICES};

use crate::engine::profile;

/// The game's sound output. Without a sound device it takes the same calls and does nothing.
pub struct Audio {
    mixer: Mixer,
    device: Device,
}

impl Audio {
    /// Returns at once: another thread finds the device and hands it the samples. Call this once,
    /// because quad-snd cannot close a device.
    pub fn open(bank: SoundBank) -> Self {
        Self { mixer: Mixer::new(&bank), device: Device::open(bank) }
    }

    /// Stops every sound, and plays from another bank from now on.
    pub fn replace(&mut self, bank: SoundBank) {
        let mixer = Mixer::new(&bank);
        if self.device.load(bank) {
            self.mixer = mixer;
        }
    }

    /// Starts the sounds asked for since the last call, and moves the mix on by `seconds`. Call it
    /// once a frame, after that frame's calls to [`play`](Self::play) and [`play_at`](Self::play_at).
    pub fn update(&mut self, seconds: f32, listener: Listener, ambience: Ambience, volumes: Volumes) {
        profile::scope!("audio");
        self.device.send(self.mixer.update(seconds, listener, ambience, volumes));
    }

    /// A switch with which another thread can stop all sound.
    pub fn silencer(&self) -> Silencer {
        self.device.silencer()
    }

    /// Fades over to the bed of `level`.
    pub fn enter(&mut self, level: &str) {
        self.mixer.enter(level);
    }

    /// Plays a sound in the listener's head. An unknown name is ignored.
    pub fn play(&mut self, name: &str) {
        self.mixer.request(name, None);
    }

    /// Plays a sound at a place in the world. An unknown name is ignored.
    pub fn play_at(&mut self, name: &str, position: Vec3) {
        self.mixer.request(name, Some(position));
    }
}
