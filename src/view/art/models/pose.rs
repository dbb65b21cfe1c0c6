//! Additive poses: the channels that animate a model's pieces, and an entity's weight in each.

use std::ops::{Index, IndexMut};

use nanoserde::DeRon;

use crate::view::draw::easing::ease;

/// An animation channel. Poses are additive, so any number blend at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon)]
pub enum Pose {
    /// Always oscillates slowly between −1 and 1.
    Idle,
    /// Grows by 1 each second, for pieces that spin.
    Spin,
    /// Rises from 0 to 1 with the entity's speed.
    Move,
    /// Oscillates between −1 and 1 once for each footfall.
    Step,
    /// Oscillates between −1 and 1 once for each stride, or beat of a tail.
    Swing,
    /// `Swing`, a quarter of a cycle later.
    Sway,
    /// The pitch of the entity's aim, in radians.
    Aim,
    /// Oscillates between −1 and 1 while a machine is suspicious.
    Search,
    /// 1 while an attack is being wound up.
    WindUp,
    /// 1 during an attack, or as a weapon fires.
    Attack,
    /// 1 while a machine sucks in the water ahead.
    Suck,
    /// 1 during a boss's first phase. `Second` and `Third` are the phases that follow.
    First,
    Second,
    Third,
    /// 1 while the entity staggers from a hit.
    Hurt,
    /// 1 once the entity is dead.
    Dead,
    /// Rises and falls once in the middle of a reload.
    Reload,
    /// 1 while a weapon has nothing ready to fire.
    Empty,
    /// 1 until the entity dies. With a `wave`, it is any steady rhythm.
    Alive,
    /// The velocity forwards, and to the right, from −1 to 1 at 5 m/s.
    Ahead,
    Aside,
    /// How fast the entity turns left, from −1 to 1 at a quarter of a turn a second.
    Turn,
    /// The metres travelled so far, for wheels and gears.
    Roll,
    /// The seconds so far of winding up, attacking and sucking, for pieces that spin faster then.
    Rev,
    /// 1 at the speed of a gait's `run`.
    Run,
    /// `Step`, only in a run.
    Bound,
    /// 1 while a walker who can run goes slowly, and after they stop from that.
    Creep,
    /// 1 while a walker is off the ground.
    Leap,
    /// Rises and falls once as a walker lands.
    Land,
    /// 1 above 10 m/s.
    Boost,
    /// Rises and falls once as a lure is thrown.
    Throw,
}

/// The blend weight of each pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct PoseWeights([f32; Pose::Throw as usize + 1]);

impl PoseWeights {
    /// Eases one weight towards `target`. About a third of the gap remains after 1 / `rate` seconds.
    pub fn ease(&mut self, pose: Pose, target: f32, rate: f32, seconds: f32) {
        self[pose] = ease(self[pose], target, rate, seconds);
    }
}

impl Index<Pose> for PoseWeights {
    type Output = f32;

    fn index(&self, pose: Pose) -> &f32 {
        &self.0[pose as usize]
    }
}

impl IndexMut<Pose> for PoseWeights {
    fn index_mut(&mut self, pose: Pose) -> &mut f32 {
        &mut self.0[pose as usize]
    }
}
