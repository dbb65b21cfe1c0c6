//! The thin layer over quad-snd: a thread that loads the samples and then carries out [`Command`]s.

use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};

use super::bank::SoundBank;
use super::clip::{Clip, Stereo, SAMPLE_RATE};
use super::mixer::Command;
use super::probe;

/// Frames of commands that may wait, which bounds the queue should a sound server never answer.
const MAX_WAITING_FRAMES: usize = 256;

/// The way to the device's thread. Dropping it ends all sound.
pub struct Device {
    commands: SyncSender<Vec<Command>>,
}

impl Device {
    /// Starts the thread, which ends at once if there is no device.
    pub fn open(bank: SoundBank) -> Self {
        let (commands, inbox) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        // A thread that cannot start leaves the game silent, as a missing device does.
        let _ = thread::Builder::new().name("sound".to_owned()).spawn(move || {
            if probe::has_device() {
                serve(bank, &inbox);
            }
        });
        Self { commands }
    }

    /// Passes on one frame's commands. It never waits, and without a device they are discarded.
    pub fn send(&self, commands: Vec<Command>) {
        let _ = self.commands.try_send(commands);
    }
}

fn serve(bank: SoundBank, inbox: &Receiver<Vec<Command>>) {
    // On Android, quad-snd's own thread panics when its context is dropped.
    let context = &*ManuallyDrop::new(AudioContext::new());
    let load = |clip: &Clip, channels| Sound::load(context, &wav_file(clip, channels));
    // quad-snd cannot pan, so a one-shot is a left and a right copy, each with its own volume.
    let clips: Vec<[Sound; 2]> =
        bank.clips.into_iter().map(|clip| [load(&clip, [1.0, 0.0]), load(&clip, [0.0, 1.0])]).collect();
    let loops: Vec<Sound> = bank.loops.into_iter().map(|clip| load(&clip, [1.0, 1.0])).collect();

    // What was asked for during loading would come late and all at once.
    inbox.try_iter().for_each(drop);
    for sound in &loops {
        sound.play(context, PlaySoundParams { looped: true, volume: 0.0 });
    }

    let mut voices: HashMap<u64, [Playback; 2]> = HashMap::new();
    for command in inbox.iter().flatten() {
        match command {
            Command::Start { voice, clip, gains } => {
                let start =
                    |ear: usize| clips[clip][ear].play(context, PlaySoundParams { looped: false, volume: gains[ear] });
                voices.insert(voice, [start(0), start(1)]);
            }
            Command::Adjust(voice, gains) => {
                for (copy, gain) in voices.get(&voice).into_iter().flatten().zip(gains) {
                    copy.set_volume(context, gain);
                }
            }
            Command::Stop(voice) => voices.remove(&voice).into_iter().flatten().for_each(|copy| copy.stop(context)),
            Command::Loops(gains) => loops.iter().zip(gains).for_each(|(sound, gain)| sound.set_volume(context, gain)),
        }
    }
    clips.iter().flatten().chain(&loops).for_each(|sound| sound.delete(context));
}

/// A clip, with a gain on each channel, as a 16-bit WAV file: quad-snd takes no bare samples.
fn wav_file(clip: &Clip, gains: Stereo) -> Vec<u8> {
    const FRAME_BYTES: u16 = 4;
    const HEADER_BYTES: u32 = 44;
    let data_bytes = clip.frames.len() as u32 * u32::from(FRAME_BYTES);
    let rate = SAMPLE_RATE as u32;

    let mut file = Vec::with_capacity((HEADER_BYTES + data_bytes) as usize);
    file.extend(b"RIFF");
    file.extend((HEADER_BYTES - 8 + data_bytes).to_le_bytes());
    file.extend(b"WAVEfmt ");
    file.extend(16_u32.to_le_bytes()); // The size of this chunk.
    file.extend([1, 2].into_iter().flat_map(u16::to_le_bytes)); // Whole-number samples; two channels.
    file.extend([rate, rate * u32::from(FRAME_BYTES)].into_iter().flat_map(u32::to_le_bytes));
    file.extend([FRAME_BYTES, 16].into_iter().flat_map(u16::to_le_bytes)); // Bytes a frame; bits a sample.
    file.extend(b"data");
    file.extend(data_bytes.to_le_bytes());
    for frame in &clip.frames {
        for (sample, gain) in frame.iter().zip(gains) {
            file.extend_from_slice(&((sample * gain * f32::from(i16::MAX)) as i16).to_le_bytes());
        }
    }
    file
}
