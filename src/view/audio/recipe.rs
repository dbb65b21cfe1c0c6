//! The format of the files in `assets/sounds/`.

#![allow(clippy::question_mark, reason = "nanoserde derives such code for an optional field")]

use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

/// The folder of the assets that holds the recipes.
pub const FOLDER: &str = "sounds";

/// How to synthesise one sound: the layers are summed, then saturated, low-pass filtered and given reverb.
#[derive(Debug, DeRon)]
pub struct SoundRecipe {
    /// The largest sample of the result, as a share of full scale.
    pub peak: f32,
    /// The distance at which the sound has faded to nothing, in metres.
    #[nserde(default = "30.0")]
    pub range: f32,
    /// What the HUD shows for the sound when visual sound cues are on.
    pub cue: Option<SoundCue>,
    /// The number of renderings at slightly different pitches, so that repeats do not sound mechanical.
    #[nserde(default = "1")]
    pub variants: usize,
    /// The length of a loop. One-shots have none: they last until their reverb has died away.
    pub loop_seconds: Option<f32>,
    /// The amount of saturation, which makes a sound denser and brings bass within reach of a phone's speaker.
    #[nserde(default = "0.0")]
    pub drive: f32,
    /// The cutoff of the low-pass filter that imitates water, in hertz.
    #[nserde(default = "3200.0")]
    pub muffle: f32,
    /// The reverb's wet level; near 0.5 the reverb is as loud as the dry sound.
    #[nserde(default = "0.25")]
    pub room: f32,
    /// The reverb time: seconds in which the reverb falls by 60 dB.
    #[nserde(default = "0.7")]
    pub echo: f32,
    pub layers: Vec<SoundLayer>,
}

/// One instrument and the notes that it plays. A list of hertz is a sweep through those values,
/// spread evenly over each note.
#[derive(Debug, DeRon)]
pub struct SoundLayer {
    pub wave: Waveform,
    /// The length of each note, in seconds.
    pub seconds: f32,
    /// The pitch sweep. A named note transposes the whole sweep so that it starts on that note.
    #[nserde(default_with = "concert_pitch")]
    pub hertz: Vec<f32>,
    /// The peak of each note, relative to the other layers.
    #[nserde(default = "1.0")]
    pub gain: f32,
    /// The stereo position, from -1 (left) to 1 (right).
    #[nserde(default = "0.0")]
    pub pan: f32,
    /// Seconds before the first step.
    #[nserde(default = "0.0")]
    pub start: f32,
    /// Seconds in which a note rises to its peak.
    #[nserde(default = "0.002")]
    pub attack: f32,
    /// The exponent of the decay after the attack: 0 sustains, 1 is linear, 4 is percussive.
    #[nserde(default = "3.0")]
    pub fall: f32,
    /// The cutoff sweep of a low-pass filter, in hertz. Empty for no filter.
    #[nserde(default)]
    pub low_pass: Vec<f32>,
    /// The centre frequency sweep of a band-pass filter, in hertz. Empty for no filter.
    #[nserde(default)]
    pub band_pass: Vec<f32>,
    /// The Q of both filters.
    #[nserde(default = "0.8")]
    pub resonance: f32,
    /// The rate sweep of the low-frequency oscillator behind `tremolo` and `vibrato`, in hertz.
    #[nserde(default)]
    pub flutter: Vec<f32>,
    /// The depth of amplitude modulation, as a share of the amplitude.
    #[nserde(default = "0.0")]
    pub tremolo: f32,
    /// The depth of pitch modulation, as a share of the pitch.
    #[nserde(default = "0.0")]
    pub vibrato: f32,
    /// Bubbles a second, for [`Waveform::Bubbles`].
    #[nserde(default = "40.0")]
    pub density: f32,
    /// Bars of steps, in the format of the `notation` module. With none, the layer plays one note.
    #[nserde(default)]
    pub notes: Vec<String>,
    /// Seconds from one step to the next.
    #[nserde(default = "0.1")]
    pub step: f32,
    /// How many times the bars are played.
    #[nserde(default = "1")]
    pub times: usize,
}

/// The oscillator or noise source of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Waveform {
    /// Pure: thumps and pings.
    Sine,
    /// Buzzing: motors and basses.
    Saw,
    /// Hollow: the voices of machines.
    Square,
    /// Three saws, slightly out of tune with one another.
    Strings,
    /// A bell that starts bright and mellows.
    Glass,
    /// A struck bar, whose overtones are not harmonic.
    Metal,
    /// White noise, to be shaped by the filters.
    Noise,
    /// Rising chirps at random times, within an octave of the pitch.
    Bubbles,
}

/// What a sound means to the player, ordered from the least urgent to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, DeRon)]
pub enum SoundCue {
    Lure,
    Fish,
    Steps,
    Bubbles,
    Searching,
    Shots,
    Suction,
    Blast,
    Alarm,
    Attack,
}

fn concert_pitch() -> Vec<f32> {
    vec![440.0]
}

impl FromRon for SoundRecipe {
    const LIMITS: &'static [FieldLimit] = &[
        ("peak", 0.001..=0.7),
        ("range", 1.0..=500.0),
        ("variants", 1.0..=6.0),
        ("loop_seconds", 0.5..=60.0),
        ("drive", 0.0..=10.0),
        ("muffle", 100.0..=16_000.0),
        ("room", 0.0..=2.0),
        ("echo", 0.1..=5.0),
        ("seconds", 0.005..=20.0),
        ("hertz", 20.0..=12_000.0),
        ("gain", 0.001..=4.0),
        ("pan", -1.0..=1.0),
        ("start", 0.0..=60.0),
        ("attack", 0.0005..=20.0),
        ("fall", 0.0..=12.0),
        ("low_pass", 20.0..=16_000.0),
        ("band_pass", 20.0..=16_000.0),
        ("resonance", 0.3..=30.0),
        ("flutter", 0.05..=200.0),
        ("tremolo", 0.0..=1.0),
        ("vibrato", 0.0..=0.5),
        ("density", 1.0..=500.0),
        ("step", 0.01..=20.0),
        ("times", 1.0..=256.0),
    ];
}
