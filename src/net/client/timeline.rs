//! Everyone else, shown a little in the past so that there is always a snapshot on either side.

use std::collections::VecDeque;

use crate::engine::geometry::{angle_between, mix};
use crate::game::schools::Shape;
use crate::game::snapshot::{Figure, Snapshot};
use crate::game::TICKS_PER_SECOND;
use crate::net::protocol::{KEPT_FRAMES, TICKS_PER_FRAME};

/// How far behind the newest snapshot the shown moment lies on average, in ticks.
const DELAY: f64 = TICKS_PER_FRAME as f64 * 1.5;
/// On a link that runs dry, it lies up to this many further behind. More would outrun the 400 ms that shots are
/// judged back, on a round trip of 100 ms with jitter.
const MAX_EXTRA_DELAY: f64 = 4.5;
/// The extra delay shrinks by this many ticks a second, until the link runs dry again.
const RECOVERY: f64 = 0.1;
/// The share of its error that the clock loses in a second. Gentle, so that motion stays even.
const CLOCK_PULL: f64 = 2.0;
/// A clock that is more ticks behind than this jumps.
const MAX_LAG: f64 = 30.0;

#[derive(Default)]
pub struct Timeline {
    /// Oldest first. The first is the newest that is not after the shown moment.
    snapshots: VecDeque<Snapshot>,
    /// The shown moment, in ticks.
    pub clock: f64,
    /// The match at that moment.
    pub shown: Snapshot,
    /// How many ticks are added to the delay, for jitter and loss.
    extra_delay: f64,
}

impl Timeline {
    /// Adds a snapshot that is newer than all before it.
    pub fn push(&mut self, snapshot: Snapshot) {
        self.snapshots.push_back(snapshot);
        self.snapshots.drain(..self.snapshots.len().saturating_sub(KEPT_FRAMES));
    }

    /// Lets time pass. With nothing newer to show, the match holds still: it is never guessed at.
    pub fn advance(&mut self, seconds: f32) {
        let Some(newest) = self.snapshots.back().map(|snapshot| f64::from(snapshot.tick)) else { return };
        let next = self.clock + f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        let shortfall = (next - newest).max(0.0);
        self.extra_delay = (self.extra_delay + shortfall - RECOVERY * f64::from(seconds)).clamp(0.0, MAX_EXTRA_DELAY);
        let lag = newest - DELAY - self.extra_delay - next;
        let pull = if lag > MAX_LAG { 1.0 } else { (CLOCK_PULL * f64::from(seconds)).min(1.0) };
        self.clock = (next + lag * pull).max(self.clock).min(newest);

        while self.snapshots.get(1).is_some_and(|second| f64::from(second.tick) <= self.clock) {
            self.snapshots.pop_front();
        }
        let earlier = &self.snapshots[0];
        let later = self.snapshots.get(1).unwrap_or(earlier);
        let share = (self.clock - f64::from(earlier.tick)) / f64::from((later.tick - earlier.tick).max(1));
        blend(earlier, later, share.clamp(0.0, 1.0) as f32, &mut self.shown);
        self.shown.cover.tick = self.clock;
    }
}

/// Motion blends; everything else is as it was in `earlier`.
fn blend(earlier: &Snapshot, later: &Snapshot, share: f32, out: &mut Snapshot) {
    (out.tick, out.standing) = (earlier.tick, earlier.standing);
    out.tallies.clone_from(&earlier.tallies);

    out.figures.clear();
    out.figures.extend(earlier.figures.iter().map(|from| {
        let to = later.figure(from.id).unwrap_or(from);
        let yaw = from.yaw + angle_between(from.yaw, to.yaw) * share;
        Figure {
            position: from.position.lerp(to.position, share),
            yaw,
            pitch: mix(from.pitch, to.pitch, share),
            ..*from
        }
    }));

    out.cover.schools.clear();
    out.cover.schools.extend(earlier.cover.schools.iter().map(|from| {
        let to = later.cover.schools.iter().find(|to| to.id == from.id).unwrap_or(from);
        let spine = std::array::from_fn(|index| from.spine[index].lerp(to.spine[index], share));
        Shape {
            spine,
            radius: mix(from.radius, to.radius, share),
            alarm: mix(from.alarm, to.alarm, share),
            ball: mix(from.ball, to.ball, share),
            ..*from
        }
    }));
    // A hole carries its own time, and is shut before it.
    out.cover.holes.clone_from(&later.cover.holes);
}
