//! Encodes clips as WAV files in memory, since quad-snd takes no raw samples.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::clip::{to_16_bits, Clip, Stereo, SAMPLE_RATE};

/// Encodes a clip at 16 bits, with a gain on each channel.
pub fn encode(clip: &Clip, gains: Stereo) -> Vec<u8> {
    let spec =
        WavSpec { channels: 2, sample_rate: SAMPLE_RATE as u32, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let written = WavWriter::new(&mut file, spec).and_then(|mut wav| {
        // The writer buffers all that it is given at once.
        for frames in clip.frames.chunks(1 << 14) {
            let mut samples = wav.get_i16_writer(2 * frames.len() as u32);
            for frame in frames {
                for (sample, gain) in frame.iter().zip(gains) {
                    samples.write_sample(to_16_bits(sample * gain));
                }
            }
            samples.flush()?;
        }
        wav.finalize()
    });
    written.expect("writing to memory cannot fail");
    file.into_inner()
}
