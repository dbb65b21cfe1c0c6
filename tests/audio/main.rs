//! Sound, checked without a sound card: the samples, the mix, the recipes' validation, and the output to ALSA.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use glam::Vec3;
use shoalfire::engine::content::ContentError;
use shoalfire::engine::random::Random;
use shoalfire::view::audio::{
    AudioCommand, AudioListener, Clip, LoopLevels, Mixer, PackedClip, SoundBank, Stereo, Volumes, LOOP_NAMES,
    MAX_VOICES, MIX_BUFFER_FRAMES, SAMPLE_RATE,
};

use shoalfire::game::built_in::built_in_assets;

static BANK: LazyLock<SoundBank> = LazyLock::new(|| SoundBank::synthesise(&built_in_assets()).unwrap());

/// The built-in sounds, with a Needler whose shot is one sample and then silence.
static CLICKS: LazyLock<SoundBank> = LazyLock::new(|| {
    let mut bank = BANK.clone();
    for clip in &mut bank.clips[bank.one_shots["needler"].variants.clone()] {
        let mut frames = vec![[0.0; 2]; clip.length()];
        frames[0] = [0.1; 2];
        *clip = PackedClip::new(&Clip { frames });
    }
    bank
});

static CLIPS: LazyLock<Vec<Clip>> = LazyLock::new(|| BANK.clips.iter().map(PackedClip::unpack).collect());
static LOOPS: LazyLock<Vec<Clip>> = LazyLock::new(|| BANK.loops.iter().map(|source| source.render()).collect());

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const LISTENER: AudioListener = AudioListener { position: Vec3::new(10.0, 2.0, -5.0), right: Vec3::X };
const FULL: Volumes = Volumes { master: 1.0, effects: 1.0, ambience: 1.0, music: 1.0 };
/// Every loop of a match.
const EVERYTHING: LoopLevels = LoopLevels {
    sea: 1.0,
    breathing: 1.0,
    school: 1.0,
    calm_music: 1.0,
    fight_music: 1.0,
    heartbeat: 1.0,
    aquarium_music: 0.0,
};

fn peak(samples: impl IntoIterator<Item = f32>) -> f32 {
    samples.into_iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The name of each loop in the bank. An ambient bed goes by its level's name.
fn loop_names() -> impl Iterator<Item = &'static str> {
    LOOP_NAMES.into_iter().chain(BANK.beds.iter().map(String::as_str))
}

/// Detects clicks: the second difference is small wherever a low-passed wave is smooth, and large at a step.
fn peak_second_difference(frames: &[Stereo]) -> f32 {
    peak(frames.windows(3).flat_map(|three| [0, 1].map(|ear| three[0][ear] - 2.0 * three[1][ear] + three[2][ear])))
}

/// The built-in sounds with one more, or with one replaced.
fn bank_with(name: &str, recipe: &str) -> Result<SoundBank, ContentError> {
    let mut assets = built_in_assets();
    assets.insert(&format!("sounds/{name}.ron"), recipe);
    SoundBank::synthesise(&assets)
}

mod samples;

mod mix;

mod recipes;

/// These tests run this test binary again under an ALSA configuration of their own, so no sound card is ever opened.
#[cfg(target_os = "linux")]
mod device;
