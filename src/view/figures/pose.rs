//! The poses that a model's pieces can answer to, and how much of each a figure is in.

use std::ops::{Index, IndexMut};

use nanoserde::DeRon;

use crate::view::easing::ease;

/// Something that moves pieces. Poses add up, so any number blend at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Pose {
    /// Swings slowly from −1 to 1, always.
    Idle,
    /// Grows by 1 a second, for what spins.
    Spin,
    /// Rises to 1 with speed.
    Move,
    /// Swings from −1 to 1 with each footfall.
    Step,
    /// Swings from −1 to 1 with each stride, or beat of a tail.
    Swing,
    /// The same, a quarter of a beat later.
    Sway,
    /// The pitch of its aim, in radians.
    Aim,
    /// Swings from −1 to 1 while a machine is suspicious.
    Search,
    /// An attack is coming.
    WindUp,
    /// It attacks, or a weapon fires.
    Attack,
    /// It sucks in the water ahead.
    Suck,
    /// It is in the first, second or third of its phases.
    First,
    Second,
    Third,
    /// It reels from a blow.
    Hurt,
    /// It is a wreck.
    Dead,
    /// Rises and falls once in the middle of a reload.
    Reload,
    /// A weapon has nothing ready to fire.
    Empty,
    /// A lure is being thrown.
    Throw,
}

/// A weight for each pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights([f32; Pose::Throw as usize + 1]);

impl Weights {
    /// Moves one weight towards `goal`, closing all but a third of the gap in 1 / `rate` seconds.
    pub fn ease(&mut self, pose: Pose, goal: f32, rate: f32, seconds: f32) {
        self[pose] = ease(self[pose], goal, rate, seconds);
    }
}

impl Index<Pose> for Weights {
    type Output = f32;

    fn index(&self, pose: Pose) -> &f32 {
        &self.0[pose as usize]
    }
}

impl IndexMut<Pose> for Weights {
    fn index_mut(&mut self, pose: Pose) -> &mut f32 {
        &mut self.0[pose as usize]
    }
}
