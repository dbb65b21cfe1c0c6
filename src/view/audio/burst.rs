//! Automatic fire in an even rhythm.
//!
//! quad-snd starts a sound only at its next buffer, and does not say when that is. But sounds that start together stay
//! in step to the sample. So a burst is a set of loops that start together, its *lanes*, which take turns to hold a
//! shot. A lane is turned up only for the shots that are really fired.

use super::clip::{frames_in, Clip, PeakEnvelope, MIX_BUFFER_FRAMES, SAMPLE_RATE};
use super::packed_clip::PackedClip;
use crate::engine::random::Random;

/// The longest that a command waits for quad-snd's next buffer, in seconds. Windows' buffers are shorter still.
const BUFFER_WAIT: f32 =
    if cfg!(any(target_os = "android", windows)) { 1024 } else { MIX_BUFFER_FRAMES } as f32 / SAMPLE_RATE;
/// A lane is set this many seconds before it must be, in case the next frame is slow.
const FRAME_MARGIN: f32 = 0.05;
/// Another diver's burst begins with this many seconds of silence, so that each shot is known before it is mixed.
const OTHERS_LEAD: f32 = BUFFER_WAIT + 0.04;
/// A shot continues a burst if it comes within this many seconds of when it is due. Ticks and frames move it that much.
const TOLERANCE: f32 = 0.07;
/// Slower weapons play each shot by itself.
const MIN_SHOTS_PER_SECOND: f32 = 2.0;
/// Upgrades can multiply a rate, but a diver fires at most once in a tick.
const MAX_SHOTS_PER_SECOND: f32 = crate::game::TICKS_PER_SECOND as f32;
/// A shot in a burst fades out within this many seconds and this many later shots, which bounds the lanes.
const MAX_RING: (f32, f32) = (0.8, 6.0);
/// The faint end of a shot, after this share of it, is given up where that saves lanes.
const MIN_RING_SHARE: f32 = 0.75;
/// A loop holds more than one shot for each lane only while it is shorter than this, which bounds its memory.
const MAX_LOOP_SECONDS: f32 = 2.0;
/// A tempo this much slower than the weapon's is near enough.
const GOOD_STRETCH: f32 = 1.005;

/// How one weapon's shots at one rate lie in the lanes. Lengths are in stereo frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BurstPattern {
    /// The sound's variants in [`SoundBank::clips`](super::SoundBank::clips): the first, and how many.
    variants: (usize, usize),
    /// The weapon's time from shot to shot.
    interval: usize,
    /// The silence before the first shot.
    lead: usize,
    /// The longest that a shot sounds.
    ring: usize,
    /// The length of each lane: whole buffers, since quad-snd garbles a buffer in which a loop wraps.
    length: usize,
    /// The shots in one turn of the loop, in all lanes together.
    slots: usize,
    lanes: usize,
}

impl BurstPattern {
    /// The pattern for `variants` that last up to `clip_frames`. `None` if the weapon is too slow to have a rhythm.
    pub(super) fn new(
        variants: (usize, usize),
        clip_frames: usize,
        shots_per_second: f32,
        is_own: bool,
    ) -> Option<Self> {
        (shots_per_second >= MIN_SHOTS_PER_SECOND).then_some(())?;
        let interval = (SAMPLE_RATE / shots_per_second.min(MAX_SHOTS_PER_SECOND)).round() as usize;
        let ring = clip_frames.min(frames_in(MAX_RING.0)).min((interval as f32 * MAX_RING.1) as usize);
        let lead = if is_own { 0 } else { frames_in(OTHERS_LEAD) };
        // A lane's volume changes at an uncertain moment, all of which must fall in the silence between its shots.
        let gap = frames_in(2.0 * BUFFER_WAIT + FRAME_MARGIN);
        let fewest = ((ring as f32 * MIN_RING_SHARE) as usize + gap).div_ceil(interval);
        let candidates = (fewest..fewest + 6).flat_map(|lanes| {
            let most = (frames_in(MAX_LOOP_SECONDS) / interval).max(lanes);
            let ring = ring.min(lanes * interval - gap);
            (lanes..=most).step_by(lanes).map(move |slots| {
                let length = (slots * interval).next_multiple_of(MIX_BUFFER_FRAMES);
                Self { variants, interval, lead, ring, length, slots, lanes }
            })
        });
        candidates.min_by_key(|pattern| (pattern.stretch().max(GOOD_STRETCH).to_bits(), pattern.length * pattern.lanes))
    }

    /// The samples of each lane.
    pub fn render(&self, clips: &[PackedClip]) -> impl Iterator<Item = Clip> + '_ {
        let (first, count) = self.variants;
        let variants = Vec::from_iter(clips[first..][..count].iter().map(PackedClip::unpack));
        (0..self.lanes).map(move |lane| {
            let (mut frames, mut random, mut variant) = (vec![[0.0; 2]; self.length], Random::new(0), 0);
            for slot in 0..self.slots {
                variant = (variant + 1 + random.index(count - 1)) % count;
                if slot % self.lanes != lane {
                    continue;
                }
                let onset = self.lead + slot * self.length / self.slots;
                for (index, frame) in variants[variant].frames.iter().take(self.ring).enumerate() {
                    let fade = (4.0 * (1.0 - index as f32 / self.ring as f32)).min(1.0);
                    frames[(onset + index) % self.length] = frame.map(|sample| sample * fade);
                }
            }
            Clip { frames }
        })
    }

    /// Whether this is the player's own fire, which has no position.
    pub(super) fn is_own(&self) -> bool {
        self.lead == 0
    }

    /// How much longer the time between slots is than the weapon's, as a factor. It is never below 1.
    fn stretch(&self) -> f32 {
        self.length as f32 / (self.slots * self.interval) as f32
    }

    fn slot_seconds(&self) -> f32 {
        self.length as f32 / self.slots as f32 / SAMPLE_RATE
    }
}

/// One diver's unbroken fire. An `age` is in seconds since its first shot.
pub(super) struct Burst {
    pub pattern: BurstPattern,
    /// How many shots have been fired.
    pub shots: u32,
    /// How many more the player will fire if they keep the trigger down. Always 0 for another diver.
    pub expected: u32,
    /// The length of the frame in which it began. The first shot may have been fired that much earlier.
    first_frame_seconds: f32,
}

impl Burst {
    pub fn new(pattern: BurstPattern, expected: u32, first_frame_seconds: f32) -> Self {
        Self { pattern, shots: 1, expected, first_frame_seconds }
    }

    /// Whether a shot now would be in time with those before it.
    pub fn is_due(&self, age: f32) -> bool {
        (-TOLERANCE - self.first_frame_seconds..=TOLERANCE).contains(&self.lateness(age))
    }

    pub fn is_overdue(&self, age: f32) -> bool {
        self.lateness(age) > TOLERANCE
    }

    /// A bit for each lane, set if the last of its slots that may be mixed before the next frame has a shot.
    pub fn open_lanes(&self, age: f32) -> u64 {
        let reached = (age + BUFFER_WAIT + FRAME_MARGIN - seconds(self.pattern.lead)) / self.pattern.slot_seconds();
        let (newest, lanes) = (reached.floor() as i64, self.pattern.lanes as i64);
        // The player's first shot is a one-shot, which rings out in full and varies from tap to tap.
        let first = i64::from(self.pattern.is_own()).max(newest - lanes + 1);
        (first..=newest.min(self.last_slot())).fold(0, |open, slot| open | 1 << (slot % lanes))
    }

    /// The largest sample that is yet to be mixed, given the envelope of each clip. It is 0 once the burst is over.
    pub fn peak_ahead(&self, age: f32, envelopes: &[PeakEnvelope]) -> f32 {
        let BurstPattern { variants: (first, count), interval, lead, ring, .. } = self.pattern;
        let since_last = age - seconds(lead) - self.last_slot() as f32 * self.pattern.slot_seconds();
        if since_last > seconds(ring) + BUFFER_WAIT && self.is_overdue(age) {
            return 0.0;
        }
        let played = frames_in(since_last - BUFFER_WAIT);
        let loudest = |frame| envelopes[first..][..count].iter().map(|clip| clip.peak_from(frame)).fold(0.0, f32::max);
        (played..ring).step_by(interval).map(loudest).sum::<f32>().max(f32::EPSILON)
    }

    /// The slot of the last shot. Where the tempo is stretched, two shots now and then share one, so none lags far.
    fn last_slot(&self) -> i64 {
        ((self.shots - 1 + self.expected) as f32 / self.pattern.stretch()).ceil() as i64
    }

    fn lateness(&self, age: f32) -> f32 {
        age - self.shots as f32 * seconds(self.pattern.interval)
    }
}

fn seconds(frames: usize) -> f32 {
    frames as f32 / SAMPLE_RATE
}
