//! Rendered stereo samples, in the format that quad-snd requires, and helpers for peaks and panning.

/// Stereo frames a second. quad-snd plays at no other rate.
pub const SAMPLE_RATE: f32 = 44_100.0;
/// The frames that quad-snd mixes at a time: 93 ms. Android's buffer of 1,024 divides this number.
pub const MIX_BUFFER_FRAMES: usize = 4096;

/// A left and a right value: one frame of samples, or a pair of gains.
pub type Stereo = [f32; 2];

/// The samples of one variant of a sound.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The samples, with full scale at ±1.
    pub frames: Vec<Stereo>,
}

/// For each mix buffer of a clip, the largest sample from there to the clip's end.
#[derive(Clone, Debug)]
pub(super) struct PeakEnvelope {
    peaks_ahead: Vec<f32>,
}

impl Clip {
    pub(super) fn peak_envelope(&self) -> PeakEnvelope {
        let mut peaks_ahead: Vec<f32> =
            self.frames.chunks(MIX_BUFFER_FRAMES).map(|buffer| peak_of(buffer.as_flattened())).collect();
        for index in (1..peaks_ahead.len()).rev() {
            peaks_ahead[index - 1] = peaks_ahead[index - 1].max(peaks_ahead[index]);
        }
        PeakEnvelope { peaks_ahead }
    }
}

impl PeakEnvelope {
    /// The largest sample yet to be mixed, `age` seconds after the clip was started; `None` once the clip is over.
    pub(super) fn peak_ahead(&self, age: f32) -> Option<f32> {
        // The device starts a clip at its next buffer, so playback may be one buffer behind.
        self.peaks_ahead.get((frames_in(age) / MIX_BUFFER_FRAMES).saturating_sub(1)).copied()
    }

    /// No sample from `frame` on is larger than this.
    pub(super) fn peak_from(&self, frame: usize) -> f32 {
        self.peaks_ahead.get(frame / MIX_BUFFER_FRAMES).copied().unwrap_or(0.0)
    }
}

pub(super) fn to_16_bits(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX) + 0.5f32.copysign(sample)) as i16
}

pub(super) fn frames_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE) as usize
}

/// The largest magnitude among `samples`.
pub(super) fn peak_of(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Scales `samples` so that the largest is `peak`. Silence stays silent.
pub(super) fn normalise(samples: &mut [f32], peak: f32) {
    let found = peak_of(samples);
    let scale = if found > 1e-9 { peak / found } else { 0.0 };
    samples.iter_mut().for_each(|sample| *sample *= scale);
}

/// Constant-power panning: the gain in each ear for a source at `side`, from -1 (left) to 1 (right). Both gains are 1
/// in the middle.
pub(super) fn pan(side: f32) -> Stereo {
    [(1.0 - side).sqrt(), (1.0 + side).sqrt()]
}
