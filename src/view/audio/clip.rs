//! Finished samples, and the format that quad-snd fixes for them.

/// Frames a second. quad-snd plays at no other rate.
pub const SAMPLE_RATE: f32 = 44_100.0;
/// Frames that quad-snd mixes at a time: 93 ms. Android's 1,024 divides it.
pub const MIX_BUFFER_FRAMES: usize = 4096;

/// A value for the left ear and one for the right.
pub type Stereo = [f32; 2];

/// One rendering of a recipe.
#[derive(Clone, Debug)]
pub struct Clip {
    /// The samples, with full scale at ±1.
    pub frames: Vec<Stereo>,
}

/// How loud a clip can still become, from each mix buffer to its end.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    peaks_ahead: Vec<f32>,
}

impl Clip {
    /// The largest sample, as a share of full scale.
    pub fn peak(&self) -> f32 {
        peak_of(self.frames.as_flattened())
    }

    pub(super) fn outline(&self) -> Outline {
        let mut peaks_ahead: Vec<f32> =
            self.frames.chunks(MIX_BUFFER_FRAMES).map(|buffer| peak_of(buffer.as_flattened())).collect();
        for index in (1..peaks_ahead.len()).rev() {
            peaks_ahead[index - 1] = peaks_ahead[index - 1].max(peaks_ahead[index]);
        }
        Outline { peaks_ahead }
    }
}

impl Outline {
    /// The largest sample yet to be mixed, `age` seconds after the clip was started; `None` once it is over.
    pub(super) fn peak_ahead(&self, age: f32) -> Option<f32> {
        // The device takes a clip up at its next buffer, so it may be one behind.
        self.peaks_ahead.get((frames_in(age) / MIX_BUFFER_FRAMES).saturating_sub(1)).copied()
    }
}

/// The number of whole frames in a time.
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

/// The gain in each ear for a source at `side`, from -1 (left) to 1 (right). The power is the same
/// on every side, and both gains are 1 in the middle.
pub(super) fn pan(side: f32) -> Stereo {
    [(1.0 - side).sqrt(), (1.0 + side).sqrt()]
}
