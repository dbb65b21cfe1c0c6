//! What the server keeps of how well a diver is hiding: how near they are to being marked, and their ambush.

use crate::game::{ticks, TICK_SECONDS};

/// Exposure drains this many times as fast as it fills.
const DRAIN_FACTOR: f32 = 4.0;
/// A marked diver stays marked until their exposure has drained to this level.
const UNMARKED_LEVEL: f32 = 0.5;
/// How long after an ambush's first shot its hits still count, so that a burst gains as much as one heavy shot.
const AMBUSH_SECONDS: f32 = 0.6;
/// How long a diver must hold their fire before another ambush.
const AMBUSH_REST_SECONDS: f32 = 2.5;

/// A meter that marks a diver to everyone once it is full. The mode says what fills it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    /// From 0 to 1.
    pub level: f32,
    pub is_marked: bool,
}

impl Exposure {
    pub const MARKED: Self = Self { level: 1.0, is_marked: true };

    /// Fills or drains the meter for one tick. It takes `seconds` to fill.
    pub fn update(&mut self, is_filling: bool, seconds: f32) {
        let rate = if is_filling { 1.0 } else { -DRAIN_FACTOR };
        self.level = (self.level + rate * TICK_SECONDS / seconds).clamp(0.0, 1.0);
        self.is_marked = self.level >= 1.0 || (self.is_marked && self.level > UNMARKED_LEVEL);
    }

    pub fn percent(&self) -> u8 {
        (self.level * 100.0) as u8
    }
}

/// Which of a diver's shots ambush a rival: those that open fire from hiding.
#[derive(Clone, Copy, Debug, Default)]
pub struct AmbushWindow {
    closes_at: u32,
    may_open_at: u32,
}

impl AmbushWindow {
    /// Notes a shot at `tick`, and returns whether it is part of an ambush.
    pub fn fire(&mut self, tick: u32, is_hidden: impl FnOnce() -> bool) -> bool {
        if tick >= self.may_open_at && is_hidden() {
            self.closes_at = tick + ticks(AMBUSH_SECONDS);
        }
        self.may_open_at = tick + ticks(AMBUSH_REST_SECONDS);
        tick < self.closes_at
    }
}
