//! Where bodies lately were, so that a shot is judged against what its shooter saw.

use glam::Vec3;

use crate::engine::geometry::angle_between;
use crate::game::body::Body;
use crate::game::Game;

/// How far back a shot may be judged: 400 ms.
pub const MAX_REWIND_TICKS: usize = 24;

/// A body's position and yaw at the end of each recent tick, newest first.
#[derive(Clone, Debug)]
pub struct History([(Vec3, f32); MAX_REWIND_TICKS + 1]);

impl History {
    /// As if `body` had always been where it is.
    pub fn of(body: &Body) -> Self {
        Self([(body.position, body.yaw); MAX_REWIND_TICKS + 1])
    }

    /// How far back the moment `seen` lies during the tick `now`, when the newest entry is that of the tick before.
    pub fn ticks_back(now: u32, seen: f64) -> f32 {
        (f64::from(now) - 1.0 - seen) as f32
    }

    /// Position and yaw some ticks before the newest entry, or at the oldest.
    pub fn rewound(&self, ticks: f32) -> (Vec3, f32) {
        let ticks = ticks.clamp(0.0, MAX_REWIND_TICKS as f32);
        let (newer, older, share) = (self.0[ticks.floor() as usize], self.0[ticks.ceil() as usize], ticks.fract());
        (newer.0.lerp(older.0, share), newer.1 + angle_between(newer.1, older.1) * share)
    }
}

/// Notes where every target stands at the end of this tick.
pub fn record_history(game: &mut Game) {
    for (history, body) in game.world.each::<(&mut History, &Body)>() {
        history.0.rotate_right(1);
        history.0[0] = (body.position, body.yaw);
    }
}
