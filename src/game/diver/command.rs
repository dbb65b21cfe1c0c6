//! What a player or a bot asks of a diver for one tick.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::BitOr;

use glam::Vec2;

use super::Barred;
use crate::game::upgrades::UpgradeId;

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

#[allow(missing_docs, reason = "each is named for what it does")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const FIRE: Self = Self(1);
    pub const ZOOM: Self = Self(1 << 1);
    pub const JUMP: Self = Self(1 << 2);
    pub const BOOST: Self = Self(1 << 3);
    pub const RELOAD: Self = Self(1 << 4);
    pub const LURE: Self = Self(1 << 5);
    pub const STRIKE: Self = Self(1 << 6);
    /// Ends the lesson.
    pub const SKIP: Self = Self(1 << 7);
}

impl Buttons {
    /// Whether `button` is in the set.
    pub fn has(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }

    /// This set if `held`, and otherwise none.
    pub fn when(self, held: bool) -> Self {
        Self(self.0 * u8::from(held))
    }

    /// Those of this set that are not in `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One tick of input. It holds only whole numbers, so every value is a legal one, and the client
/// predicts with exactly what the server will read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// Rightward and forward, where 126 is all the way.
    pub stick: [i8; 2],
    /// 65,536ths of a turn.
    pub yaw: u16,
    /// 65,536ths of a turn.
    pub pitch: i16,
    /// What is held.
    pub buttons: Buttons,
    /// The slot of the weapon to hold.
    pub weapon: u8,
    /// The moment of the match that the sender's screen showed, in sixteenths of a tick.
    pub seen: u32,
    /// The ways that foes on that screen bar. [`Command::among`] finds them.
    pub barred: Barred,
    /// The upgrade to take, if it is on offer.
    pub pick: Option<UpgradeId>,
}

/// Even, so that half a stick is exact.
const FULL_STICK: f32 = 126.0;
const STEPS_PER_RADIAN: f32 = 65_536.0 / TAU;

impl Command {
    /// A diver cannot look quite straight up or down, where yaw would lose its meaning.
    pub const MAX_PITCH: f32 = FRAC_PI_2 - 0.02;

    /// A command to move and look, with nothing pressed. `stick` is rightward and forward, up to length 1.
    pub fn new(stick: Vec2, yaw: f32, pitch: f32) -> Self {
        Self {
            stick: (stick.clamp_length_max(1.0) * FULL_STICK).to_array().map(|axis| axis as i8),
            yaw: (yaw * STEPS_PER_RADIAN).round() as i64 as u16,
            pitch: (pitch * STEPS_PER_RADIAN).round() as i16,
            ..Self::default()
        }
    }

    /// The same, sent by someone whose screen shows the match at `tick`.
    pub fn seen_at(self, tick: f64) -> Self {
        Self { seen: (tick * 16.0).round() as u32, ..self }
    }

    /// The same look and weapon, with everything let go.
    pub fn released(self) -> Self {
        Self { stick: [0; 2], buttons: Buttons::NONE, ..self }
    }

    /// Rightward and forward, up to length 1.
    pub fn stick(&self) -> Vec2 {
        (Vec2::from(self.stick.map(f32::from)) / FULL_STICK).clamp_length_max(1.0)
    }

    /// Yaw and pitch in radians.
    pub fn look(&self) -> (f32, f32) {
        let pitch = f32::from(self.pitch) / STEPS_PER_RADIAN;
        (f32::from(self.yaw) / STEPS_PER_RADIAN, pitch.clamp(-Self::MAX_PITCH, Self::MAX_PITCH))
    }

    /// The tick that the sender's screen showed.
    pub fn seen_tick(&self) -> f64 {
        f64::from(self.seen) / 16.0
    }
}
