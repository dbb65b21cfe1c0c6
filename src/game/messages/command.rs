//! [`Command`]: one tick of input from a player or a bot, quantised for the network.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use crate::game::components::{Buttons, UpgradeId};

/// An even number, so that half deflection is exact.
const FULL_STICK: f32 = 126.0;
const STEPS_PER_RADIAN: f32 = 65_536.0 / TAU;

/// One tick of input. Every field is quantised to an integer, so every value is legal, and client-side prediction uses
/// exactly what the authoritative server will read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// Movement rightward and forward, where 126 is full deflection.
    pub stick: [i8; 2],
    /// In 65,536ths of a turn.
    pub yaw: u16,
    /// In 65,536ths of a turn.
    pub pitch: i16,
    /// The buttons that are held down.
    pub buttons: Buttons,
    /// The slot of the weapon to hold.
    pub weapon: u8,
    /// The moment that the sender's screen showed, in sixteenths of a tick. Lag compensation rewinds to it.
    pub view_tick_sixteenths: u32,
    /// The directions that enemies on the sender's screen block. [`Command::with_enemy_collisions`] fills it in.
    pub blocked: BlockedDirections,
    /// The upgrade to take, if it is on offer.
    pub upgrade_pick: Option<UpgradeId>,
}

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

    /// This command, stamped with the fractional tick that the sender's screen shows.
    pub fn with_view_tick(self, tick: f64) -> Self {
        Self { view_tick_sixteenths: (tick * 16.0).round() as u32, ..self }
    }

    /// This command with the stick centred and no buttons held. The view angles and the weapon are kept.
    pub fn released(self) -> Self {
        Self { stick: [0; 2], buttons: Buttons::NONE, ..self }
    }

    /// The stick as a vector, rightward and forward, up to length 1.
    pub fn stick(&self) -> Vec2 {
        (Vec2::from(self.stick.map(f32::from)) / FULL_STICK).clamp_length_max(1.0)
    }

    /// Yaw and pitch in radians.
    pub fn look(&self) -> (f32, f32) {
        let pitch = f32::from(self.pitch) / STEPS_PER_RADIAN;
        (f32::from(self.yaw) / STEPS_PER_RADIAN, pitch.clamp(-Self::MAX_PITCH, Self::MAX_PITCH))
    }

    /// The fractional tick that the sender's screen showed.
    pub fn view_tick(&self) -> f64 {
        f64::from(self.view_tick_sixteenths) / 16.0
    }
}

/// Up to two horizontal directions in which a diver cannot move, each in 255ths of a turn from 1 up, or 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockedDirections(pub [u8; 2]);
