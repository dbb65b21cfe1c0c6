//! Panning, which quad-snd lacks: a positional sound is a left and a right copy, each with its own volume.

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};

use super::clip::{Clip, Stereo};
use super::wav;

/// A clip that quad-snd holds: as two copies, or as one if it has no position.
pub struct PannedSound {
    copies: Vec<Sound>,
    /// The memory that quad-snd holds for it.
    pub bytes: usize,
}

pub struct PannedPlayback {
    copies: Vec<Playback>,
    gains: Stereo,
}

impl PannedSound {
    pub fn load(context: &AudioContext, clip: &Clip, is_positional: bool) -> Self {
        let channels: &[Stereo] = if is_positional { &[[1.0, 0.0], [0.0, 1.0]] } else { &[[1.0; 2]] };
        Self {
            copies: channels.iter().map(|&gains| Sound::load(context, &wav::encode(clip, gains))).collect(),
            bytes: channels.len() * size_of_val(clip.frames.as_slice()),
        }
    }

    pub fn play(&self, context: &AudioContext, looped: bool, gains: Stereo) -> PannedPlayback {
        let play = |(copy, volume): (&Sound, f32)| copy.play(context, PlaySoundParams { looped, volume });
        PannedPlayback { copies: self.copies.iter().zip(gains).map(play).collect(), gains }
    }

    /// Frees the samples, which also stops them.
    pub fn delete(self, context: &AudioContext) {
        self.copies.iter().for_each(|copy| copy.delete(context));
    }
}

impl PannedPlayback {
    /// Sends nothing if the gains are as they were: quad-snd's queue has no limit.
    pub fn set_gains(&mut self, context: &AudioContext, gains: Stereo) {
        if std::mem::replace(&mut self.gains, gains) != gains {
            self.copies.iter().zip(gains).for_each(|(copy, gain)| copy.set_volume(context, gain));
        }
    }

    pub fn stop(self, context: &AudioContext) {
        self.copies.into_iter().for_each(|copy| copy.stop(context));
    }
}
