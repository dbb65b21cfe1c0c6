//! Plays the loops. Each is rendered when it is first to be heard, and quad-snd then holds the only copy.

use std::thread::{self, JoinHandle};
use std::time::Instant;

use quad_snd::{AudioContext, PlaySoundParams, Sound};

use super::bank::{is_ambient, AQUARIUM_MUSIC, MUSIC};
use super::loop_source::LoopSource;
use super::wav;

/// A loop may be ready after its gain has risen, so it fades in over this many seconds.
const FADE_IN_SECONDS: f32 = 0.7;
/// An ambient loop, or the aquarium's music, is freed once it has faded to this share (-30 dB) of the one that replaces it.
const FADED_SHARE: f32 = 0.03;

#[derive(Default)]
pub struct LoopPlayer {
    loops: Vec<LoopSlot>,
    /// The index of the loop that is being rendered, and the thread that returns its WAV file.
    rendering: Option<(usize, JoinHandle<Vec<u8>>)>,
}

struct LoopSlot {
    source: LoopSource,
    /// The gain that the mixer asks for.
    gain: f32,
    /// Whether another loop has taken over from this one.
    is_replaced: bool,
    sound: Option<Sound>,
    started: Option<Instant>,
    /// The volume that quad-snd was last given.
    volume: f32,
}

impl LoopPlayer {
    /// Stops and frees every loop, and takes these instead.
    pub fn replace(&mut self, context: &AudioContext, sources: &[LoopSource]) {
        self.loops.iter_mut().for_each(|slot| slot.unload(context));
        let slot = |source| LoopSlot { source, gain: 0.0, is_replaced: false, sound: None, started: None, volume: 0.0 };
        *self = Self { loops: sources.iter().cloned().map(slot).collect(), rendering: None };
    }

    /// Takes effect at the next [`update`](Self::update).
    pub fn set_gain(&mut self, index: usize, gain: f32) {
        if let Some(slot) = self.loops.get_mut(index) {
            slot.gain = gain;
        }
    }

    /// Whether a loop is being rendered or fading in, which needs updates even if no frames run.
    pub fn is_busy(&self) -> bool {
        let is_fading_in = |slot: &LoopSlot| slot.started.is_some() && slot.volume != slot.gain;
        self.rendering.is_some() || self.loops.iter().any(is_fading_in)
    }

    pub fn silence(&mut self, context: &AudioContext) {
        self.loops.iter_mut().for_each(|slot| slot.set_volume(context, 0.0));
    }

    pub fn update(&mut self, context: &AudioContext) {
        self.finish_rendering(context);
        let loudest_ambient = self.ambient().map(|slot| slot.gain).fold(0.0, f32::max);
        let calm_music = self.loops.get(MUSIC.start).map_or(0.0, |slot| slot.gain);
        for (index, slot) in self.loops.iter_mut().enumerate() {
            let successor = match index {
                AQUARIUM_MUSIC => calm_music,
                _ if is_ambient(index) => loudest_ambient,
                _ => 0.0,
            };
            slot.is_replaced = slot.gain < FADED_SHARE * successor;
            if slot.is_replaced {
                slot.unload(context);
            }
            let fade = slot.started.map_or(0.0, |started| started.elapsed().as_secs_f32() / FADE_IN_SECONDS);
            slot.set_volume(context, slot.gain * fade.min(1.0));
        }
        if self.rendering.is_none() {
            self.rendering = self.next_to_render().and_then(|index| {
                let source = self.loops[index].source.clone();
                let thread = thread::Builder::new().name("sound loops".to_owned());
                Some((index, thread.spawn(move || wav::encode(&source.render(), [1.0; 2])).ok()?))
            });
        }
    }

    fn ambient(&self) -> impl Iterator<Item = &LoopSlot> {
        self.loops.iter().enumerate().filter(|&(index, _)| is_ambient(index)).map(|(_, slot)| slot)
    }

    /// The ambient loop comes first, since the music takes longest.
    fn next_to_render(&self) -> Option<usize> {
        let is_wanted = |index: usize| self.loops[index].gain > 0.0 && !self.loops[index].is_replaced;
        let missing = (0..self.loops.len()).filter(|&index| self.loops[index].sound.is_none());
        missing.filter(|&index| started_with(index).any(is_wanted)).min_by_key(|&index| !is_ambient(index))
    }

    fn finish_rendering(&mut self, context: &AudioContext) {
        let Some((index, thread)) = self.rendering.take_if(|(_, thread)| thread.is_finished()) else { return };
        let file = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.loops[index].sound = Some(Sound::load(context, &file));
        let group = &mut self.loops[started_with(index)];
        if group.iter().all(|slot| slot.sound.is_some()) {
            for sound in group.iter().filter_map(|slot| slot.sound.as_ref()) {
                sound.play(context, PlaySoundParams { looped: true, volume: 0.0 });
            }
            group.iter_mut().for_each(|slot| slot.started = Some(Instant::now()));
        }
    }
}

/// The loops that start together with loop `index`, itself included: the layers of music must stay in time.
fn started_with(index: usize) -> std::ops::Range<usize> {
    if MUSIC.contains(&index) {
        MUSIC
    } else {
        index..index + 1
    }
}

impl LoopSlot {
    fn set_volume(&mut self, context: &AudioContext, volume: f32) {
        if let Some(sound) = self.sound.as_ref().filter(|_| self.volume != volume) {
            sound.set_volume(context, volume);
            self.volume = volume;
        }
    }

    fn unload(&mut self, context: &AudioContext) {
        if let Some(sound) = self.sound.take() {
            sound.delete(context);
        }
        (self.started, self.volume) = (None, 0.0);
    }
}
