//! The layer over quad-snd: one open output, which executes [`AudioCommand`]s and holds only what was played lately.

use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::panic;
use std::time::{Duration, Instant};

use quad_snd::AudioContext;

use super::burst::BurstPattern;
use super::clip::SAMPLE_RATE;
use super::loop_player::LoopPlayer;
use super::loop_source::LoopSource;
use super::mixer::{AudioCommand, STALL_SECONDS};
use super::packed_clip::PackedClip;
use super::panned_sound::{PannedPlayback, PannedSound};

/// One-shots that have ended are freed while all that are loaded take more than this.
const CACHE_BYTES: usize = 3_500_000;
/// How long after its command a one-shot may start.
const START_MARGIN: Duration = Duration::from_millis(200);
/// The lanes of other divers' fire are freed after this long unheard.
const PATTERN_LIFETIME: Duration = Duration::from_secs(20);
/// How many burst patterns stay loaded, unless more are playing.
const MAX_PATTERNS: usize = 4;

pub struct QuadSndBackend {
    context: OutputContext,
    /// By their index in the bank, and whether they are positional.
    one_shots: HashMap<(usize, bool), LoadedOneShot>,
    /// From the least recently used.
    patterns: Vec<LoadedPattern>,
    loops: LoopPlayer,
    voices: HashMap<u64, PannedPlayback>,
    bursts: HashMap<u64, PlayingBurst>,
    muted: bool,
}

/// On Android, quad-snd's own thread panics when its context is dropped.
struct OutputContext(ManuallyDrop<AudioContext>);

impl Drop for OutputContext {
    fn drop(&mut self) {
        if !cfg!(target_os = "android") {
            // SAFETY: the context is not used again.
            unsafe { ManuallyDrop::drop(&mut self.0) };
        }
    }
}

struct LoadedOneShot {
    sound: PannedSound,
    /// When its latest voice will have ended.
    ends: Instant,
}

struct LoadedPattern {
    pattern: BurstPattern,
    lanes: Vec<PannedSound>,
    last_used: Instant,
}

struct PlayingBurst {
    pattern: BurstPattern,
    lanes: Vec<PannedPlayback>,
    last_set: Instant,
}

impl QuadSndBackend {
    /// Starts quad-snd. `None` if it fails at once, as it does on an Apple system with no output.
    pub fn open() -> Option<Self> {
        let context = OutputContext(ManuallyDrop::new(panic::catch_unwind(AudioContext::new).ok()?));
        let (one_shots, patterns, loops, voices, bursts) = Default::default();
        Some(Self { context, one_shots, patterns, loops, voices, bursts, muted: false })
    }

    /// Stops and frees every sound. Later commands index `loops`.
    pub fn reset(&mut self, loops: &[LoopSource]) {
        (self.voices, self.bursts) = Default::default();
        let lanes = self.patterns.drain(..).flat_map(|loaded| loaded.lanes);
        let one_shots = self.one_shots.drain().map(|(_, loaded)| loaded.sound);
        one_shots.chain(lanes).for_each(|sound| sound.delete(&self.context.0));
        self.loops.replace(&self.context.0, loops);
    }

    /// Executes one frame's commands, which index `clips`. While muted, it sends quad-snd nothing.
    pub fn execute(&mut self, commands: &[AudioCommand], clips: &[PackedClip]) {
        if self.muted {
            return commands.iter().for_each(|&command| self.send(command));
        }
        // Loading comes first, so that all which starts in a frame starts in one buffer.
        for command in commands {
            match *command {
                AudioCommand::Start { clip, is_positional, .. } => self.load_one_shot(clip, is_positional, clips),
                AudioCommand::PrepareBurst(pattern) | AudioCommand::StartBurst(_, pattern) => {
                    self.load_pattern(pattern, clips)
                }
                _ => {}
            }
        }
        commands.iter().for_each(|&command| self.send(command));
        self.loops.update(&self.context.0);
        // Lanes are loops, which would fire for ever if the frames stopped or a full queue lost their `Stop`.
        let is_abandoned = |burst: &PlayingBurst| burst.last_set.elapsed() > Duration::from_secs_f32(STALL_SECONDS);
        for (_, burst) in self.bursts.extract_if(|_, burst| is_abandoned(burst)) {
            burst.lanes.into_iter().for_each(|lane| lane.stop(&self.context.0));
        }
        self.evict_one_shots();
        self.evict_pattern();
    }

    /// Whether [`execute`](Self::execute) has work to do even with no commands.
    pub fn needs_polling(&self) -> bool {
        !self.muted && (!self.bursts.is_empty() || self.loops.is_busy())
    }

    pub fn set_muted(&mut self, muted: bool) {
        if std::mem::replace(&mut self.muted, muted) == muted {
            return;
        }
        let lanes = self.bursts.drain().flat_map(|(_, burst)| burst.lanes);
        self.voices.drain().map(|(_, voice)| voice).chain(lanes).for_each(|voice| voice.stop(&self.context.0));
        self.loops.silence(&self.context.0);
        // A stream of zeros would still keep a phone awake.
        #[cfg(target_os = "android")]
        if muted {
            self.context.0.pause();
        } else {
            self.context.0.resume();
        }
    }

    fn send(&mut self, command: AudioCommand) {
        let Self { context: OutputContext(context), voices, bursts, .. } = self;
        match command {
            AudioCommand::PrepareBurst(_) => {}
            AudioCommand::Start { .. } | AudioCommand::StartBurst(..) if self.muted => {}
            AudioCommand::Start { voice, clip, gains, is_positional } => {
                voices.insert(voice, self.one_shots[&(clip, is_positional)].sound.play(context, false, gains));
            }
            AudioCommand::StartBurst(voice, pattern) => {
                let loaded = self.patterns.iter().filter(|loaded| loaded.pattern == pattern);
                let lanes = loaded.flat_map(|loaded| &loaded.lanes).map(|lane| lane.play(context, true, [0.0; 2]));
                bursts.insert(voice, PlayingBurst { pattern, lanes: lanes.collect(), last_set: Instant::now() });
            }
            AudioCommand::SetGains(voice, gains) => {
                if let Some(voice) = voices.get_mut(&voice) {
                    voice.set_gains(context, gains);
                }
            }
            AudioCommand::SetBurst { voice, gains, open_lanes } => {
                let Some(burst) = bursts.get_mut(&voice) else { return };
                burst.last_set = Instant::now();
                for (index, lane) in burst.lanes.iter_mut().enumerate() {
                    lane.set_gains(context, if open_lanes >> index & 1 == 1 { gains } else { [0.0; 2] });
                }
            }
            AudioCommand::Stop(voice) => {
                let lanes = bursts.remove(&voice).into_iter().flat_map(|burst| burst.lanes);
                lanes.chain(voices.remove(&voice)).for_each(|voice| voice.stop(context));
            }
            AudioCommand::SetLoopGain(index, gain) => self.loops.set_gain(index, gain),
        }
    }

    fn load_one_shot(&mut self, clip: usize, is_positional: bool, clips: &[PackedClip]) {
        let loaded = self.one_shots.remove(&(clip, is_positional)).map(|loaded| loaded.sound);
        let sound = loaded.unwrap_or_else(|| PannedSound::load(&self.context.0, &clips[clip].unpack(), is_positional));
        let ends = Instant::now() + START_MARGIN + Duration::from_secs_f32(clips[clip].length() as f32 / SAMPLE_RATE);
        self.one_shots.insert((clip, is_positional), LoadedOneShot { sound, ends });
    }

    fn load_pattern(&mut self, pattern: BurstPattern, clips: &[PackedClip]) {
        let load = |lane| PannedSound::load(&self.context.0, &lane, !pattern.is_own());
        let lanes = match self.patterns.iter().position(|loaded| loaded.pattern == pattern) {
            Some(index) => self.patterns.remove(index).lanes,
            None => pattern.render(clips).map(load).collect(),
        };
        self.patterns.push(LoadedPattern { pattern, lanes, last_used: Instant::now() });
    }

    fn evict_one_shots(&mut self) {
        while self.one_shots.values().map(|loaded| loaded.sound.bytes).sum::<usize>() > CACHE_BYTES {
            let oldest = self.one_shots.iter().min_by_key(|(_, loaded)| loaded.ends);
            let ended = oldest.filter(|(_, loaded)| loaded.ends < Instant::now()).map(|(&key, _)| key);
            let Some(loaded) = ended.and_then(|key| self.one_shots.remove(&key)) else { return };
            loaded.sound.delete(&self.context.0);
        }
    }

    /// The player's latest pattern always stays, so that their first shot never waits for it.
    fn evict_pattern(&mut self) {
        let own = self.patterns.iter().rposition(|loaded| loaded.pattern.is_own());
        let surplus = self.patterns.len().saturating_sub(MAX_PATTERNS);
        let unwanted = self.patterns.iter().enumerate().position(|(index, loaded)| {
            let is_stale = index < surplus || loaded.pattern.is_own() || loaded.last_used.elapsed() > PATTERN_LIFETIME;
            is_stale && Some(index) != own && self.bursts.values().all(|burst| burst.pattern != loaded.pattern)
        });
        if let Some(index) = unwanted {
            self.patterns.remove(index).lanes.into_iter().for_each(|lane| lane.delete(&self.context.0));
        }
    }
}
