//! The mixer: voice limiting, spatial gains, loop fades and ducking. It only decides, and touches no samples and no
//! device.

use std::collections::BTreeMap;

use glam::Vec3;

use super::bank::{OneShot, SoundBank};
use super::burst::{Burst, BurstPattern};
use super::clip::{PeakEnvelope, Stereo};
use super::listener::AudioListener;
use super::loop_source::LoopSource;
use super::packed_clip::PackedClip;
use crate::engine::random::Random;

/// The most one-shots and bursts that play at once.
pub const MAX_VOICES: usize = 24;
/// Copies of a sound that start in one frame merge into one loud hit, so nine pellets need not take nine voices.
const MAX_COPIES_PER_FRAME: usize = 2;
/// The share of full scale that the mix never exceeds.
const PEAK_CEILING: f32 = 0.98;
/// The time constant with which the mix returns to full volume after ducking.
const DUCKING_RECOVERY_SECONDS: f32 = 0.5;
/// The time constant of a loop's volume. quad-snd applies a volume once a buffer, so a faster fade would be heard as
/// steps.
const LOOP_FADE_SECONDS: f32 = 0.7;
/// The time constant of the player's volume settings, which must follow a slider closely.
const VOLUME_FADE_SECONDS: f32 = 0.15;
/// A frame that takes this long ends every burst.
pub(super) const STALL_SECONDS: f32 = 0.4;
/// A shot continues another diver's burst from within this many metres, plus this share of its distance: an unseen
/// diver's place is known only roughly.
const SAME_SHOOTER: (f32, f32) = (3.0, 0.5);

/// The player's volume settings, each a factor on the amplitude from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Volumes {
    /// Scales the other three.
    pub master: f32,
    /// Scales the one-shots, the rush of fish and the heartbeat: all that tells the player something.
    pub effects: f32,
    /// Scales the sea, the level's ambient bed and the breathing.
    pub ambience: f32,
    /// Scales all music.
    pub music: f32,
}

/// The target level of each loop, from 0 to 1. The mixer fades towards these.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoopLevels {
    /// The swell of the water. It also sets the level's ambient bed.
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
    /// What the aquarium plays in place of the other music.
    pub aquarium_music: f32,
}

/// An instruction from the mixer to the sound device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AudioCommand {
    /// Plays a one-shot.
    Start {
        /// An id that no other voice has had.
        voice: u64,
        /// An index into [`SoundBank::clips`].
        clip: usize,
        gains: Stereo,
        /// If false, the two gains will always be equal.
        is_positional: bool,
    },
    /// Changes the gains of the voice with this id.
    SetGains(u64, Stereo),
    /// Loads a pattern, so that its first burst need not wait for that.
    PrepareBurst(BurstPattern),
    /// Starts every lane of a pattern in silence, as the voice with this id.
    StartBurst(u64, BurstPattern),
    /// Gives `gains` to the lanes whose bit is set, and silences the rest. A burst must get this in every frame.
    SetBurst { voice: u64, gains: Stereo, open_lanes: u64 },
    /// Stops the voice with this id, which has finished or been culled.
    Stop(u64),
    /// Sets the gain of one of [`SoundBank::loops`].
    SetLoopGain(usize, f32),
}

/// Turns requests for sounds into [`AudioCommand`]s, frame by frame.
pub struct Mixer {
    one_shots: BTreeMap<String, OneShot>,
    peak_envelopes: Vec<PeakEnvelope>,
    clip_lengths: Vec<usize>,
    loop_peaks: Vec<f32>,
    /// At the index of each sound's first clip, which of its variants played last.
    last_variants: Vec<usize>,
    random: Random,
    voices: Vec<Voice>,
    last_voice_id: u64,
    /// This frame's shots of automatic weapons, each with its sound and place.
    shots: Vec<(BurstPattern, OneShot, Option<Vec3>)>,
    /// The player's automatic weapon in this frame, and how many more shots they are set to fire.
    own_weapon: Option<(BurstPattern, u32)>,
    prepared: Option<BurstPattern>,
    loop_levels: Vec<f32>,
    /// The name of each level that has an ambient bed, and whether it is the current level.
    beds: Vec<(String, bool)>,
    /// The smoothed gains of effects, ambience and music; `None` until the first update.
    bus_gains: Option<[f32; 3]>,
    /// The factor by which the whole mix is turned down to stay under [`PEAK_CEILING`].
    ducking: f32,
}

struct Voice {
    id: u64,
    /// Identifies the sound: the index of its first clip, whichever variant is playing.
    sound: usize,
    clip: usize,
    range: f32,
    /// `None` for a non-positional sound.
    position: Option<Vec3>,
    /// Seconds since the voice started; `None` while it is only a request.
    age: Option<f32>,
    /// The gain in each ear from distance and panning.
    spatial_gains: Stereo,
    /// The largest sample that the voice can still give each ear.
    peaks_ahead: Stereo,
    /// `None` for a one-shot.
    burst: Option<Burst>,
}

impl Mixer {
    /// A mixer with nothing playing and every loop at zero.
    pub fn new(bank: &SoundBank) -> Self {
        Self {
            one_shots: bank.one_shots.clone(),
            peak_envelopes: bank.clips.iter().map(|clip| clip.envelope.clone()).collect(),
            clip_lengths: bank.clips.iter().map(PackedClip::length).collect(),
            loop_peaks: bank.loops.iter().map(LoopSource::peak).collect(),
            last_variants: vec![0; bank.clips.len()],
            random: Random::new(0),
            voices: Vec::new(),
            last_voice_id: 0,
            shots: Vec::new(),
            own_weapon: None,
            prepared: None,
            loop_levels: vec![0.0; bank.loops.len()],
            beds: bank.beds.iter().map(|level| (level.clone(), false)).collect(),
            bus_gains: None,
            ducking: 1.0,
        }
    }

    /// Cross-fades to the ambient bed of `level`. If it has none, the sea is heard alone.
    pub fn set_level(&mut self, level: &str) {
        self.beds.iter_mut().for_each(|(name, is_current)| *is_current = name == level);
    }

    /// Requests a one-shot for the next update. With no `position` it is non-positional. An unknown name is ignored.
    pub fn request(&mut self, name: &str, position: Option<Vec3>) {
        if let Some(sound) = self.one_shots.get(name).cloned() {
            self.add_voice(&sound, position, None);
        }
    }

    /// Requests a weapon's shot, which is the player's own if it has no `position`. Shots that follow one another at
    /// `shots_per_second` are played in an even rhythm.
    pub fn request_shot(&mut self, name: &str, shots_per_second: f32, position: Option<Vec3>) {
        match self.pattern(name, shots_per_second, position.is_none()) {
            Some(pattern) => self.shots.push((pattern, self.one_shots[name].clone(), position)),
            None => self.request(name, position),
        }
    }

    /// Says which weapon the player holds in this frame, and how many more shots it will fire unless they let go.
    pub fn set_own_weapon(&mut self, name: &str, shots_per_second: f32, shots_to_come: u32) {
        self.own_weapon = self.pattern(name, shots_per_second, true).map(|pattern| (pattern, shots_to_come));
    }

    fn pattern(&self, name: &str, shots_per_second: f32, is_own: bool) -> Option<BurstPattern> {
        let variants = &self.one_shots.get(name)?.variants;
        let longest = *self.clip_lengths[variants.clone()].iter().max()?;
        BurstPattern::new((variants.start, variants.len()), longest, shots_per_second, is_own)
    }

    fn add_voice(&mut self, OneShot { range, variants }: &OneShot, position: Option<Vec3>, burst: Option<Burst>) {
        // A random variant other than the last one played: a fixed order would be heard as a tune.
        let variant = &mut self.last_variants[variants.start];
        if burst.is_none() {
            *variant = (*variant + 1 + self.random.index(variants.len() - 1)) % variants.len();
        }
        self.last_voice_id += 1;
        self.voices.push(Voice {
            id: self.last_voice_id,
            sound: variants.start,
            clip: variants.start + *variant,
            range: *range,
            position,
            age: None,
            spatial_gains: [0.0; 2],
            peaks_ahead: [0.0; 2],
            burst,
        });
    }

    /// Advances the mix by `seconds`, and returns the commands for the device, in order.
    pub fn update(
        &mut self,
        seconds: f32,
        listener: AudioListener,
        levels: LoopLevels,
        volumes: Volumes,
    ) -> Vec<AudioCommand> {
        let seconds = seconds.max(0.0);
        let mut commands = Vec::new();
        self.age_voices(seconds, &mut commands);
        self.follow_own_fire(seconds, &mut commands);
        self.follow_others_fire(seconds, listener.position);
        self.spatialise_voices(listener);
        self.cull_voices(&mut commands);

        let bus_gains @ [effects, ..] = self.fade_buses(seconds, volumes);
        let loop_gains = self.fade_loops(seconds, levels, bus_gains);
        self.duck(seconds, effects, &loop_gains);

        // Playing sounds are turned down before new ones start, so that the sum never clips in between.
        commands.extend(
            loop_gains.iter().enumerate().map(|(index, gain)| AudioCommand::SetLoopGain(index, gain * self.ducking)),
        );
        self.voices.sort_by_key(|voice| voice.id);
        for voice in &mut self.voices {
            let gains = voice.spatial_gains.map(|gain| gain * effects * self.ducking);
            let (id, is_new, age) = (voice.id, voice.age.is_none(), *voice.age.get_or_insert(0.0));
            match &voice.burst {
                Some(burst) => {
                    commands.extend(is_new.then_some(AudioCommand::StartBurst(id, burst.pattern)));
                    commands.push(AudioCommand::SetBurst { voice: id, gains, open_lanes: burst.open_lanes(age) });
                }
                None if is_new => {
                    let is_positional = voice.position.is_some();
                    commands.push(AudioCommand::Start { voice: id, clip: voice.clip, gains, is_positional });
                }
                None => commands.push(AudioCommand::SetGains(id, gains)),
            }
        }
        commands
    }

    fn age_voices(&mut self, seconds: f32, commands: &mut Vec<AudioCommand>) {
        self.voices.iter_mut().for_each(|voice| voice.age = voice.age.map(|age| age + seconds));
        let stalled = self.voices.extract_if(.., |voice| voice.burst.is_some() && seconds > STALL_SECONDS);
        commands.extend(stalled.map(|voice| AudioCommand::Stop(voice.id)));
    }

    /// The player's shots are played before they are known, for as long as the trigger is down, so none is delayed.
    fn follow_own_fire(&mut self, seconds: f32, commands: &mut Vec<AudioCommand>) {
        let weapon = self.own_weapon.take();
        let to_come = |pattern| weapon.filter(|&(held, _)| held == pattern).map_or(0, |(_, count)| count);
        while let Some(index) = self.shots.iter().position(|(.., position)| position.is_none()) {
            let (pattern, sound, _) = self.shots.remove(index);
            let mut bursts = self.voices.iter_mut().filter_map(|voice| voice.burst.as_mut());
            if let Some(burst) = bursts.find(|burst| burst.pattern == pattern && burst.expected > 0) {
                burst.shots += 1;
                continue;
            }
            self.add_voice(&sound, None, None);
            if to_come(pattern) > 0 {
                self.add_voice(&sound, None, Some(Burst::new(pattern, to_come(pattern), seconds)));
            }
        }
        for voice in &mut self.voices {
            if let Some(burst) = voice.burst.as_mut().filter(|burst| burst.expected > 0) {
                burst.expected = if burst.is_overdue(voice.age.unwrap_or(0.0)) { 0 } else { to_come(burst.pattern) };
            }
        }
        if let Some((pattern, _)) = weapon.filter(|&(pattern, _)| self.prepared != Some(pattern)) {
            self.prepared = Some(pattern);
            commands.push(AudioCommand::PrepareBurst(pattern));
        }
    }

    /// Each shot joins the nearest burst that it is in time with, since the sound of an unseen diver names nobody.
    fn follow_others_fire(&mut self, seconds: f32, listener: Vec3) {
        while let Some((pattern, sound, Some(position))) = self.shots.pop() {
            let reach = SAME_SHOOTER.0 + SAME_SHOOTER.1 * position.distance(listener);
            let in_time = self.voices.iter_mut().filter_map(|voice| {
                let (burst, place) = (voice.burst.as_mut()?, voice.position.as_mut()?);
                let distance = place.distance(position);
                let fits = burst.pattern == pattern && burst.is_due(voice.age.unwrap_or(0.0)) && distance < reach;
                fits.then_some((distance, burst, place))
            });
            match in_time.min_by(|one, other| one.0.total_cmp(&other.0)) {
                Some((_, burst, place)) => (burst.shots, *place) = (burst.shots + 1, position),
                None => self.add_voice(&sound, Some(position), Some(Burst::new(pattern, 0, seconds))),
            }
        }
    }

    fn spatialise_voices(&mut self, listener: AudioListener) {
        for voice in &mut self.voices {
            voice.spatial_gains = voice.position.map_or([1.0; 2], |position| listener.gains_for(position, voice.range));
            let age = voice.age.unwrap_or(0.0);
            let peak = match &voice.burst {
                Some(burst) => burst.peak_ahead(age, &self.peak_envelopes),
                None => self.peak_envelopes[voice.clip].peak_ahead(age).unwrap_or(0.0),
            };
            voice.peaks_ahead = voice.spatial_gains.map(|gain| gain * peak);
        }
    }

    /// Keeps the most audible voices. Those that have ended or are out of range are always dropped.
    fn cull_voices(&mut self, commands: &mut Vec<AudioCommand>) {
        self.voices.sort_by(|a, b| b.audibility().total_cmp(&a.audibility()));
        let mut kept = 0;
        let mut starting = Vec::new();
        self.voices.retain(|voice| {
            let copies = starting.iter().filter(|&&sound| sound == voice.sound).count();
            let is_surplus = voice.age.is_none() && voice.burst.is_none() && copies >= MAX_COPIES_PER_FRAME;
            let keep = kept < MAX_VOICES && voice.audibility() > 0.0 && !is_surplus;
            match (keep, voice.age) {
                (true, None) if voice.burst.is_none() => starting.push(voice.sound),
                (false, Some(_)) => commands.push(AudioCommand::Stop(voice.id)),
                _ => {}
            }
            kept += usize::from(keep);
            keep
        });
    }

    fn fade_buses(&mut self, seconds: f32, volumes: Volumes) -> [f32; 3] {
        let targets = [volumes.effects, volumes.ambience, volumes.music]
            .map(|volume| clamp_to_unit(volume) * clamp_to_unit(volumes.master));
        let bus_gains = self.bus_gains.get_or_insert(targets);
        for (bus_gain, target) in bus_gains.iter_mut().zip(targets) {
            *bus_gain = approach(*bus_gain, target, seconds / VOLUME_FADE_SECONDS);
        }
        *bus_gains
    }

    fn fade_loops(&mut self, seconds: f32, levels: LoopLevels, [effects, ambience_gain, music]: [f32; 3]) -> Vec<f32> {
        let LoopLevels { sea, breathing, school, calm_music, fight_music, heartbeat, aquarium_music } = levels;
        // A bed has the sea mixed in.
        let swell = if self.beds.iter().any(|&(_, is_current)| is_current) { 0.0 } else { sea };
        let everywhere = [
            (swell, ambience_gain),
            (breathing, ambience_gain),
            (school, effects),
            (calm_music, music),
            (fight_music, music),
            (heartbeat, effects),
            (aquarium_music, music),
        ];
        let beds = self.beds.iter().map(|&(_, is_current)| (sea * f32::from(is_current), ambience_gain));
        let follow = |(level, (target, bus_gain)): (&mut f32, (f32, f32))| {
            *level = approach(*level, clamp_to_unit(target), seconds / LOOP_FADE_SECONDS);
            *level * bus_gain
        };
        self.loop_levels.iter_mut().zip(everywhere.into_iter().chain(beds)).map(follow).collect()
    }

    /// Turns the mix down before it would clip. quad-snd has no limiter and does not expose its output, but a sum never
    /// exceeds the sum of its parts' peaks, and those are known.
    fn duck(&mut self, seconds: f32, effects: f32, loop_gains: &[f32]) {
        let loops: f32 = loop_gains.iter().zip(&self.loop_peaks).map(|(gain, peak)| gain * peak).sum();
        let [left, right] = [0, 1].map(|ear| self.voices.iter().map(|voice| voice.peaks_ahead[ear]).sum::<f32>());
        let worst_peak = loops + effects * left.max(right);
        self.ducking = approach(self.ducking, 1.0, seconds / DUCKING_RECOVERY_SECONDS)
            .min(PEAK_CEILING / worst_peak.max(PEAK_CEILING));
    }
}

impl Voice {
    fn audibility(&self) -> f32 {
        self.peaks_ahead[0].hypot(self.peaks_ahead[1])
    }
}

/// Moves `value` exponentially towards `target` for a number of time constants, independently of the frame rate.
fn approach(value: f32, target: f32, time_constants: f32) -> f32 {
    const ARRIVED: f32 = 1e-4;
    let gap = (value - target) * (-time_constants).exp();
    if gap.abs() < ARRIVED {
        target
    } else {
        target + gap
    }
}

/// Clamps to 0..1. NaN becomes 0, because a fading level would stay NaN for ever.
fn clamp_to_unit(value: f32) -> f32 {
    if value > 0.0 {
        value.min(1.0)
    } else {
        0.0
    }
}
