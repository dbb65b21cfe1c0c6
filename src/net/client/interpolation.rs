//! Snapshot interpolation: other entities are drawn slightly in the past, so that there is a snapshot on either side of
//! the drawn moment.

use std::collections::VecDeque;

use crate::engine::geometry::{angle_between, lerp};
use crate::game::messages::{EntityState, Snapshot};
use crate::game::state::{Cover, SchoolShape};
use crate::game::TICKS_PER_SECOND;
use crate::net::protocol::{MAX_BASELINES, TICKS_PER_SNAPSHOT};

/// How far the drawn moment lies behind the newest snapshot, on average.
const INTERPOLATION_DELAY_TICKS: f64 = TICKS_PER_SNAPSHOT as f64 * 1.5;
/// The most delay that is added when the buffer runs dry. More would exceed the 400 ms that lag compensation rewinds,
/// on a round trip of 100 ms with jitter.
const MAX_EXTRA_DELAY_TICKS: f64 = 4.5;
/// The extra delay shrinks by this many ticks a second, until the buffer runs dry again.
const EXTRA_DELAY_DECAY: f64 = 0.1;
/// The fraction of its error that the render clock loses in a second. It is low, so that motion stays even.
const CLOCK_CORRECTION_RATE: f64 = 2.0;
/// A render clock that is further behind than this jumps forward.
const MAX_CLOCK_LAG_TICKS: f64 = 30.0;

#[derive(Default)]
pub struct InterpolationBuffer {
    /// Oldest first. The first is the newest that is not after `render_tick`.
    snapshots: VecDeque<Snapshot>,
    /// The drawn moment, in fractional ticks.
    pub render_tick: f64,
    /// The match at `render_tick`.
    pub interpolated: Snapshot,
    /// Ticks added to the interpolation delay, for jitter and loss.
    extra_delay: f64,
    /// The tick of the first snapshot that was made for the player's latest body.
    cut_tick: u32,
}

impl InterpolationBuffer {
    /// Adds a snapshot that is newer than all before it.
    pub fn push(&mut self, snapshot: Snapshot) {
        self.snapshots.push_back(snapshot);
        self.snapshots.drain(..self.snapshots.len().saturating_sub(MAX_BASELINES));
    }

    pub fn newest(&self) -> Option<&Snapshot> {
        self.snapshots.back()
    }

    /// Notes that the camera has jumped to a new body, which the older snapshots were not made for.
    pub fn cut_to_newest(&mut self) {
        self.cut_tick = self.newest().map_or(0, |snapshot| snapshot.tick);
    }

    /// Advances the render clock. With no newer snapshot the match holds still: there is no extrapolation.
    pub fn advance(&mut self, seconds: f32) {
        let Some(newest) = self.snapshots.back().map(|snapshot| f64::from(snapshot.tick)) else { return };
        let next = self.render_tick + f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        let shortfall = (next - newest).max(0.0);
        self.extra_delay =
            (self.extra_delay + shortfall - EXTRA_DELAY_DECAY * f64::from(seconds)).clamp(0.0, MAX_EXTRA_DELAY_TICKS);
        let lag = newest - INTERPOLATION_DELAY_TICKS - self.extra_delay - next;
        let correction =
            if lag > MAX_CLOCK_LAG_TICKS { 1.0 } else { (CLOCK_CORRECTION_RATE * f64::from(seconds)).min(1.0) };
        self.render_tick = (next + lag * correction).max(self.render_tick).min(newest);

        while self.snapshots.get(1).is_some_and(|second| f64::from(second.tick) <= self.render_tick) {
            self.snapshots.pop_front();
        }
        let earlier = &self.snapshots[0];
        let later = self.snapshots.get(1).unwrap_or(earlier);
        let fraction = (self.render_tick - f64::from(earlier.tick)) / f64::from((later.tick - earlier.tick).max(1));
        interpolate(earlier, later, fraction.clamp(0.0, 1.0) as f32, &mut self.interpolated);
        let after_cut = self.snapshots.iter().skip(2).find(|snapshot| snapshot.tick == self.cut_tick);
        for snapshot in [later].into_iter().chain(after_cut) {
            add_divers_coming_into_view(snapshot, &mut self.interpolated);
        }
        self.interpolated.cover.tick = self.render_tick;
    }
}

/// Adds the divers of a `later` snapshot whose players have no body in `out`. The server leaves out a rival until a
/// snapshot finds them in sight, and they came into sight at some time before that.
fn add_divers_coming_into_view(later: &Snapshot, out: &mut Snapshot) {
    for &diver in &later.entities {
        if diver.player.is_some_and(|player| out.diver(player).is_none()) {
            if let Err(index) = out.entities.binary_search_by_key(&diver.id, |entity| entity.id) {
                out.entities.insert(index, diver);
            }
        }
    }
}

/// Interpolates entities' motion and schools' shapes. Discrete state is taken from `earlier`.
#[deny(unused_variables, reason = "a field that is not copied would be shown as its default")]
fn interpolate(earlier: &Snapshot, later: &Snapshot, fraction: f32, out: &mut Snapshot) {
    let Snapshot { tick, match_state, players, entities, cover } = earlier;
    // The caller sets the cover's tick, and the holes come from `later`.
    let Cover { tick: _, schools, holes: _ } = cover;
    (out.tick, out.match_state) = (*tick, *match_state);
    out.players.clone_from(players);

    out.entities.clear();
    out.entities.extend(entities.iter().map(|from| {
        let to = later.entity(from.id).unwrap_or(from);
        let yaw = from.yaw + angle_between(from.yaw, to.yaw) * fraction;
        EntityState {
            position: from.position.lerp(to.position, fraction),
            yaw,
            pitch: lerp(from.pitch, to.pitch, fraction),
            ..*from
        }
    }));

    out.cover.schools.clear();
    out.cover.schools.extend(schools.iter().map(|from| {
        let to = later.cover.schools.iter().find(|to| to.id == from.id).unwrap_or(from);
        let spine = std::array::from_fn(|index| from.spine[index].lerp(to.spine[index], fraction));
        SchoolShape {
            spine,
            radius: lerp(from.radius, to.radius, fraction),
            alarm: lerp(from.alarm, to.alarm, fraction),
            ball: lerp(from.ball, to.ball, fraction),
            ..*from
        }
    }));
    // A hole carries the tick at which it opens, so one from the later snapshot does not show early.
    out.cover.holes.clone_from(&later.cover.holes);
}
