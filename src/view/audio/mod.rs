//! Sound: synthesised from recipes at load, positioned around the listener, and played through quad-snd.
//!
//! ```text
//! assets/sounds/*.ron → SoundBank → Mixer → AudioCommands → device thread → quad-snd
//! ```
//!
//! Only the last step needs a sound device. `docs/sound.md` describes the recipes and the mix.

#[cfg(target_os = "linux")]
mod alsa_hook;
mod backend;
mod bank;
mod burst;
mod checked_recipe;
mod clip;
mod cues;
mod device;
mod failure;
mod filter;
mod listener;
mod loop_player;
mod loop_source;
mod mixer;
mod notation;
mod note;
mod output;
mod packed_clip;
mod panned_sound;
#[cfg(not(windows))]
mod probe;
mod recipe;
mod reverb;
pub mod sound_system;
mod synthesis;
#[cfg(windows)]
mod wasapi;
mod wav;

pub use bank::{OneShot, SoundBank, BED_PREFIX, LOOP_NAMES};
pub use burst::BurstPattern;
pub use clip::{Clip, Stereo, MIX_BUFFER_FRAMES, SAMPLE_RATE};
pub use cues::{HeardSound, SoundCueTracker};
pub use device::MuteSwitch;
pub use listener::AudioListener;
pub use mixer::{AudioCommand, LoopLevels, Mixer, Volumes, MAX_VOICES};
pub use output::Audio;
pub use packed_clip::PackedClip;
pub use recipe::SoundCue;
