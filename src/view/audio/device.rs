//! The thin layer over quad-snd: a thread that loads the samples and then carries out [`Command`]s.

use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};

use super::bank::SoundBank;
use super::clip::{Clip, Stereo, SAMPLE_RATE};
use super::mixer::Command;
use super::probe;

/// Frames of commands that may wait, which bounds the queue should a sound server never answer.
const MAX_WAITING_FRAMES: usize = 256;

enum Order {
    /// One frame's commands.
    Play(Vec<Command>),
    /// The commands that follow are about this bank.
    Load(Box<SoundBank>),
}

/// The way to the device's thread. Dropping it ends all sound.
pub struct Device {
    commands: Arc<SyncSender<Order>>,
    silent: Arc<AtomicBool>,
}

/// Stops and restarts all sound, from any thread and with no frame running.
#[derive(Clone)]
pub struct Silencer {
    commands: Weak<SyncSender<Order>>,
    silent: Arc<AtomicBool>,
}

impl Silencer {
    /// Sounds that are playing, or are asked for in the silence, are dropped. Loops come back after it.
    pub fn set_silent(&self, silent: bool) {
        self.silent.store(silent, Ordering::Release);
        // This only wakes the thread, and a full queue will do that anyway.
        let _ = self.commands.upgrade().map(|commands| commands.try_send(Order::Play(Vec::new())));
    }
}

impl Device {
    /// Starts the thread, which ends at once if there is no device.
    pub fn open(bank: SoundBank) -> Self {
        let (commands, inbox) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        let silent = Arc::new(AtomicBool::new(false));
        let device = Self { commands: Arc::new(commands), silent: silent.clone() };
        // A thread that cannot start leaves the game silent, as a missing device does.
        let _ = thread::Builder::new().name("sound".to_owned()).spawn(move || {
            if probe::has_device() {
                serve(bank, &inbox, &silent);
            }
        });
        device
    }

    /// A switch for this device, which does not keep it open.
    pub fn silencer(&self) -> Silencer {
        Silencer { commands: Arc::downgrade(&self.commands), silent: self.silent.clone() }
    }

    /// Passes on one frame's commands. It never waits, and without a device they are discarded.
    pub fn send(&self, commands: Vec<Command>) {
        let _ = self.commands.try_send(Order::Play(commands));
    }

    /// Has the thread change to another bank. Returns whether it will.
    pub fn load(&self, bank: SoundBank) -> bool {
        self.commands.try_send(Order::Load(Box::new(bank))).is_ok()
    }
}

fn serve(bank: SoundBank, inbox: &Receiver<Order>, silent: &AtomicBool) {
    let context = ManuallyDrop::new(AudioContext::new());
    let (clips, loops, loop_gains, voices) = Default::default();
    let mut speaker = Speaker { context, clips, loops, loop_gains, voices, silent: false };
    speaker.load(bank);
    // What was asked for during loading would come late and all at once.
    let waiting = Vec::from_iter(inbox.try_iter().filter(|order| matches!(order, Order::Load(_))));
    for order in waiting.into_iter().chain([Order::Play(Vec::new())]).chain(inbox) {
        speaker.set_silent(silent.load(Ordering::Acquire));
        match order {
            Order::Play(commands) => commands.into_iter().for_each(|command| speaker.obey(command)),
            Order::Load(bank) => speaker.load(*bank),
        }
    }
    speaker.unload();
}

struct Speaker {
    /// On Android, quad-snd's own thread panics when its context is dropped.
    context: ManuallyDrop<AudioContext>,
    /// quad-snd cannot pan, so a one-shot is a left and a right copy, each with its own volume.
    clips: Vec<[Sound; 2]>,
    loops: Vec<Sound>,
    loop_gains: Vec<f32>,
    voices: HashMap<u64, [Playback; 2]>,
    silent: bool,
}

impl Speaker {
    fn load(&mut self, bank: SoundBank) {
        self.unload();
        let load = |clip: &Clip, channels| Sound::load(&self.context, &wav_file(clip, channels));
        self.clips = bank.clips.into_iter().map(|clip| [load(&clip, [1.0, 0.0]), load(&clip, [0.0, 1.0])]).collect();
        self.loops = bank.loops.into_iter().map(|clip| load(&clip, [1.0, 1.0])).collect();
        for sound in &self.loops {
            sound.play(&self.context, PlaySoundParams { looped: true, volume: 0.0 });
        }
        self.loop_gains = vec![0.0; self.loops.len()];
    }

    /// Deleting a sound also stops it.
    fn unload(&mut self) {
        self.voices.clear();
        self.clips.drain(..).flatten().chain(self.loops.drain(..)).for_each(|sound| sound.delete(&self.context));
    }

    fn obey(&mut self, command: Command) {
        let Self { context, clips, voices, .. } = self;
        match command {
            Command::Start { .. } if self.silent => {}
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
            Command::Loop(index, gain) => {
                self.loop_gains[index] = gain;
                self.apply_loop_gain(index);
            }
        }
    }

    fn set_silent(&mut self, silent: bool) {
        if std::mem::replace(&mut self.silent, silent) == silent {
            return;
        }
        self.voices.drain().flat_map(|(_, copies)| copies).for_each(|copy| copy.stop(&self.context));
        (0..self.loops.len()).for_each(|index| self.apply_loop_gain(index));
        // A stream of zeros would still keep a phone awake.
        #[cfg(target_os = "android")]
        if silent {
            self.context.pause();
        } else {
            self.context.resume();
        }
    }

    fn apply_loop_gain(&self, index: usize) {
        self.loops[index].set_volume(&self.context, if self.silent { 0.0 } else { self.loop_gains[index] });
    }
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
