//! Sight, hearing, and awareness that builds and fades.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{Limit, Record};

/// What an agent can perceive.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Senses {
    /// Metres at which a plain sight fades to nothing.
    pub sight_range: f32,
    /// The full width of the sight cone, in degrees.
    pub field_of_view: f32,
    /// Metres within which it perceives all round.
    pub near_range: f32,
    /// A sight fainter than this, from 0 to 1, goes unnoticed.
    pub faintest: f32,
    /// How long the plainest sight takes to make it sure.
    pub notice_seconds: f32,
    /// How long certainty takes to fade away with nothing in sight.
    pub forget_seconds: f32,
    /// Scales the distance at which noises are heard.
    pub hearing: f32,
}

impl Record for Senses {
    const LIMITS: &'static [Limit] = &[
        ("sight_range", 1.0..=200.0),
        ("field_of_view", 1.0..=360.0),
        ("near_range", 0.0..=200.0),
        ("faintest", 0.001..=1.0),
        ("notice_seconds", 0.01..=60.0),
        ("forget_seconds", 0.1..=600.0),
        ("hearing", 0.0..=10.0),
    ];
}

impl Senses {
    /// How plain a sight `target` is, from 0 (unnoticed) to 1. `transparency` gives the share of light
    /// that gets through whatever is in between; being costly, it is asked only if it can matter.
    pub fn sight(&self, eye: Vec3, facing: Vec3, target: Vec3, transparency: impl FnOnce() -> f32) -> f32 {
        let distance = eye.distance(target);
        let closeness = 1.0 - distance / self.sight_range;
        let in_cone = (target - eye).dot(facing) >= distance * libm::cosf(self.field_of_view.to_radians() / 2.0);
        if closeness < self.faintest || !(in_cone || distance <= self.near_range) {
            return 0.0;
        }
        Some(closeness * transparency()).filter(|&plainness| plainness >= self.faintest).unwrap_or(0.0)
    }

    /// Whether it hears a noise that carries `reach` metres.
    pub fn hears(&self, ear: Vec3, source: Vec3, reach: f32) -> bool {
        ear.distance(source) <= reach * self.hearing
    }
}

/// How sure an agent is that a foe is there. Once sure, it stays so until the level has faded to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Awareness {
    level: f32,
    sure: bool,
}

impl Awareness {
    /// Takes in `seconds` of a sight as plain as [`Senses::sight`] said.
    pub fn observe(&mut self, senses: &Senses, plainness: f32, seconds: f32) {
        let rate = if plainness > 0.0 { plainness / senses.notice_seconds } else { -1.0 / senses.forget_seconds };
        self.level = (self.level + rate * seconds).clamp(0.0, 1.0);
        self.sure = self.level >= 1.0 || (self.sure && self.level > 0.0);
    }

    /// Becomes sure at once, as from a blow.
    pub fn startle(&mut self) {
        *self = Self { level: 1.0, sure: true };
    }

    /// From 0 to 1.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// Whether it has no doubt.
    pub fn is_sure(&self) -> bool {
        self.sure
    }
}
