//! Crates of salvage.

use nanoserde::DeRon;

use super::health::Health;
use crate::engine::content::{FieldLimit, FromRon};

/// The `Crate` component. Its `Health` counts hits, and its bounty is the score for breaking it.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Crate {
    /// The scale of the crate's hitboxes and model once one more hit would break it.
    pub small_scale: f32,
    /// Whether this is a gold crate, which is announced as a prize.
    #[nserde(default)]
    pub gold: bool,
}

impl FromRon for Crate {
    const LIMITS: &'static [FieldLimit] = &[("small_scale", 0.1..=1.0)];
}

impl Crate {
    /// Whether a crate with this health has broken, or breaks at one more hit.
    pub fn is_small(health: Option<&Health>) -> bool {
        health.is_none_or(|health| health.remaining() <= 1.0)
    }
}
