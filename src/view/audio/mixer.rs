//! The mixing decisions: which sounds play, and how loudly in each ear. It touches no samples and no device.

use std::collections::BTreeMap;

use glam::Vec3;

use super::bank::{Sound, SoundBank};
use super::clip::{Clip, Outline, Stereo};
use super::listener::Listener;
use crate::engine::random::Random;

/// The most one-shots that play at once.
pub const MAX_VOICES: usize = 24;
/// Copies of a sound that start in one frame merge into one loud blow; nine pellets need not be nine voices.
const MAX_COPIES_PER_FRAME: usize = 2;
/// The share of full scale that the mix never passes.
const CEILING: f32 = 0.98;
/// The time constant with which the mix returns to full strength after making room, in seconds.
const RECOVERY_SECONDS: f32 = 0.5;
/// The time constant of a loop's volume, in seconds. quad-snd applies a volume once a buffer, so a
/// faster glide would be heard as steps.
const GLIDE_SECONDS: f32 = 0.7;
/// The same for the player's volume settings, which must follow a slider more closely.
const SETTING_SECONDS: f32 = 0.15;
/// The share of the sea that is left under a level's own bed.
const SEA_UNDER_BED: f32 = 0.55;

/// The player's settings, each a factor on the amplitude from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Volumes {
    /// Of everything.
    pub master: f32,
    /// Of the one-shots, the rush of fish and the heartbeat: all that tells the player something.
    pub effects: f32,
    /// Of the sea, the level's bed and the breathing.
    pub ambience: f32,
    /// Of both layers of music.
    pub music: f32,
}

/// How strongly each loop should sound, from 0 to 1. The mix glides towards these.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ambience {
    /// The swell of the water, and with it the level's bed.
    pub sea: f32,
    /// The diver's regulator.
    pub breathing: f32,
    /// The rush of nearby fish.
    pub school: f32,
    /// The music's chords and tune.
    pub calm_music: f32,
    /// Drums and bass, in time and in key with `calm_music`.
    pub fight_music: f32,
    /// The warning of low health.
    pub heartbeat: f32,
}

/// An order for the sound device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Plays a one-shot.
    Start {
        /// A number that no other voice has had.
        voice: u64,
        /// An index into [`SoundBank::clips`].
        clip: usize,
        /// The factor on each channel.
        gains: Stereo,
    },
    /// Gives a voice new gains.
    Adjust(u64, Stereo),
    /// Ends a voice, which has finished or lost its place.
    Stop(u64),
    /// Sets the gain of one of [`SoundBank::loops`]. They all run from the start, which keeps the music in time.
    Loop(usize, f32),
}

/// Turns requests for sounds into [`Command`]s, frame by frame.
pub struct Mixer {
    sounds: BTreeMap<String, Sound>,
    outlines: Vec<Outline>,
    loop_peaks: Vec<f32>,
    /// At the index of each sound's first clip, which of its variants played last.
    last_variants: Vec<usize>,
    random: Random,
    voices: Vec<Voice>,
    voices_made: u64,
    loop_levels: Vec<f32>,
    /// Each level that has a bed, and whether the listener is there.
    beds: Vec<(String, bool)>,
    /// The gains of effects, ambience and music; `None` until the first frame tells them.
    settings: Option<[f32; 3]>,
    /// The factor by which everything is turned down to stay under the ceiling.
    ducking: f32,
}

struct Voice {
    id: u64,
    /// The index of its sound's first clip, which all variants share.
    sound: usize,
    clip: usize,
    range: f32,
    /// `None` for a sound in the head.
    position: Option<Vec3>,
    /// Seconds since it was started; `None` while it is only a request.
    age: Option<f32>,
    /// The gain in each ear that follows from its place.
    placement: Stereo,
    /// The largest sample that it can still give each ear.
    reach: Stereo,
}

impl Mixer {
    /// A mixer with nothing playing and every loop at zero.
    pub fn new(bank: &SoundBank) -> Self {
        Self {
            sounds: bank.sounds.clone(),
            outlines: bank.clips.iter().map(Clip::outline).collect(),
            loop_peaks: bank.loops.iter().map(Clip::peak).collect(),
            last_variants: vec![0; bank.clips.len()],
            random: Random::new(0),
            voices: Vec::new(),
            voices_made: 0,
            loop_levels: vec![0.0; bank.loops.len()],
            beds: bank.beds.iter().map(|level| (level.clone(), false)).collect(),
            settings: None,
            ducking: 1.0,
        }
    }

    /// Fades over to the bed of `level`. Without one, the sea is heard alone.
    pub fn enter(&mut self, level: &str) {
        self.beds.iter_mut().for_each(|(name, is_here)| *is_here = name == level);
    }

    /// Asks for a one-shot at the next update, in the world or else in the head. An unknown name is ignored.
    pub fn request(&mut self, name: &str, position: Option<Vec3>) {
        let Some(Sound { range, variants }) = self.sounds.get(name) else { return };
        // Any variant but the last one: a fixed order would be heard as a tune.
        let variant = &mut self.last_variants[variants.start];
        *variant = (*variant + 1 + self.random.index(variants.len() - 1)) % variants.len();
        self.voices_made += 1;
        self.voices.push(Voice {
            id: self.voices_made,
            sound: variants.start,
            clip: variants.start + *variant,
            range: *range,
            position,
            age: None,
            placement: [0.0; 2],
            reach: [0.0; 2],
        });
    }

    /// Moves on by `seconds` and returns what the device must do, in order.
    pub fn update(&mut self, seconds: f32, listener: Listener, ambience: Ambience, volumes: Volumes) -> Vec<Command> {
        let seconds = seconds.max(0.0);
        let mut commands = Vec::new();
        self.place_voices(seconds, listener);
        self.drop_voices(&mut commands);

        let settings @ [effects, ..] = self.glide_settings(seconds, volumes);
        let loop_gains = self.glide_loops(seconds, ambience, settings);
        self.duck(seconds, effects, &loop_gains);

        // Room is made before it is used: whatever plays is turned down before anything starts.
        commands.extend(loop_gains.iter().enumerate().map(|(index, gain)| Command::Loop(index, gain * self.ducking)));
        self.voices.sort_by_key(|voice| voice.id);
        for voice in &mut self.voices {
            let gains = voice.placement.map(|gain| gain * effects * self.ducking);
            commands.push(match voice.age {
                Some(_) => Command::Adjust(voice.id, gains),
                None => Command::Start { voice: voice.id, clip: voice.clip, gains },
            });
            voice.age.get_or_insert(0.0);
        }
        commands
    }

    fn place_voices(&mut self, seconds: f32, listener: Listener) {
        for voice in &mut self.voices {
            voice.age = voice.age.map(|age| age + seconds);
            voice.placement = voice.position.map_or([1.0; 2], |position| listener.hears(position, voice.range));
            let peak = self.outlines[voice.clip].peak_ahead(voice.age.unwrap_or(0.0)).unwrap_or(0.0);
            voice.reach = voice.placement.map(|gain| gain * peak);
        }
    }

    /// Keeps the most audible voices. Those that have ended or are out of range always go.
    fn drop_voices(&mut self, commands: &mut Vec<Command>) {
        self.voices.sort_by(|a, b| b.audibility().total_cmp(&a.audibility()));
        let mut kept = 0;
        let mut starting = Vec::new();
        self.voices.retain(|voice| {
            let copies = starting.iter().filter(|&&sound| sound == voice.sound).count();
            let is_surplus = voice.age.is_none() && copies >= MAX_COPIES_PER_FRAME;
            let keep = kept < MAX_VOICES && voice.audibility() > 0.0 && !is_surplus;
            match (keep, voice.age) {
                (true, None) => starting.push(voice.sound),
                (false, Some(_)) => commands.push(Command::Stop(voice.id)),
                _ => {}
            }
            kept += usize::from(keep);
            keep
        });
    }

    fn glide_settings(&mut self, seconds: f32, volumes: Volumes) -> [f32; 3] {
        let targets =
            [volumes.effects, volumes.ambience, volumes.music].map(|volume| unit(volume) * unit(volumes.master));
        let settings = self.settings.get_or_insert(targets);
        for (setting, target) in settings.iter_mut().zip(targets) {
            *setting = glide(*setting, target, seconds / SETTING_SECONDS);
        }
        *settings
    }

    fn glide_loops(&mut self, seconds: f32, ambience: Ambience, [effects, around, music]: [f32; 3]) -> Vec<f32> {
        let Ambience { sea, breathing, school, calm_music, fight_music, heartbeat } = ambience;
        let swell = if self.beds.iter().any(|&(_, is_here)| is_here) { sea * SEA_UNDER_BED } else { sea };
        let everywhere = [
            (swell, around),
            (breathing, around),
            (school, effects),
            (calm_music, music),
            (fight_music, music),
            (heartbeat, effects),
        ];
        let beds = self.beds.iter().map(|&(_, is_here)| (sea * f32::from(is_here), around));
        let follow = |(level, (target, setting)): (&mut f32, (f32, f32))| {
            *level = glide(*level, unit(target), seconds / GLIDE_SECONDS);
            *level * setting
        };
        self.loop_levels.iter_mut().zip(everywhere.into_iter().chain(beds)).map(follow).collect()
    }

    /// quad-snd has no limiter and shows no output. But no sum exceeds the sum of its parts' peaks,
    /// and those are known, so the mix can be turned down before it would clip.
    fn duck(&mut self, seconds: f32, effects: f32, loop_gains: &[f32]) {
        let loops: f32 = loop_gains.iter().zip(&self.loop_peaks).map(|(gain, peak)| gain * peak).sum();
        let [left, right] = [0, 1].map(|ear| self.voices.iter().map(|voice| voice.reach[ear]).sum::<f32>());
        let worst_peak = loops + effects * left.max(right);
        self.ducking = glide(self.ducking, 1.0, seconds / RECOVERY_SECONDS).min(CEILING / worst_peak.max(CEILING));
    }
}

impl Voice {
    fn audibility(&self) -> f32 {
        self.reach[0].hypot(self.reach[1])
    }
}

/// Moves `value` towards `target` for a number of time constants, at any frame rate alike.
fn glide(value: f32, target: f32, time_constants: f32) -> f32 {
    const ARRIVED: f32 = 1e-4;
    let gap = (value - target) * (-time_constants).exp();
    if gap.abs() < ARRIVED {
        target
    } else {
        target + gap
    }
}

/// Clamps to 0..1. NaN becomes 0, because a gliding level would keep it for ever.
fn unit(value: f32) -> f32 {
    if value > 0.0 {
        value.min(1.0)
    } else {
        0.0
    }
}
