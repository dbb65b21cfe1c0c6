//! The parts of a survival mode file that make one run differ from the next: elites and events.

use nanoserde::DeRon;

use crate::game::components::Twist;

/// The `elites` record of a survival mode file.
#[derive(Clone, Debug, DeRon)]
pub struct EliteConfig {
    /// For each wave, how many of its machines are elites, with one diver. The last serves for all later waves.
    pub per_wave: Vec<u16>,
    /// The twists that an elite may have.
    pub twists: Vec<Twist>,
    /// Multiplies an elite's health.
    pub toughness: f32,
    /// Multiplies the score for an elite.
    pub reward: u32,
    /// The blueprint of the charge that a volatile elite leaves.
    pub charge: String,
}

/// One of the `events` of a survival mode file. Distances are in metres.
#[derive(Clone, Debug, DeRon)]
pub enum WaveEventConfig {
    /// The schools along the floor grow wider by the share `swell`.
    FishRun { swell: f32 },
    /// `count` charges fall, one every `seconds`, each within `spread` of a diver or of a machine.
    DepthCharges { charge: String, count: u16, seconds: f32, sink_seconds: f32, spread: f32 },
    /// `count` crates sink within `spread` of the divers.
    Jetsam { blueprint: String, count: u16, spread: f32 },
}
