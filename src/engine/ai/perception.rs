//! Perception: a sight cone, hearing, and awareness of an enemy that builds and fades.

use glam::Vec3;
use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

/// What an agent can perceive.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct Senses {
    /// The distance in metres at which a target's visibility falls to 0.
    pub sight_range: f32,
    /// The full width of the sight cone, in degrees.
    pub field_of_view: f32,
    /// The distance in metres within which the agent sees all round, outside its cone too.
    pub near_range: f32,
    /// A visibility below this, from 0 to 1, goes unnoticed.
    pub faintest: f32,
    /// How long a fully visible target takes to make the agent certain.
    pub notice_seconds: f32,
    /// How long certainty takes to fade away with nothing in sight.
    pub forget_seconds: f32,
    /// Scales the distance at which noises are heard.
    pub hearing: f32,
}

impl FromRon for Senses {
    const LIMITS: &'static [FieldLimit] = &[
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
    /// How visible `target` is, from 0 (unnoticed) to 1. `transparency` gives the share of light that gets through
    /// whatever is in between. It is costly, so it is called only if it can change the answer.
    pub fn visibility(&self, eye: Vec3, facing: Vec3, target: Vec3, transparency: impl FnOnce() -> f32) -> f32 {
        let distance = eye.distance(target);
        let closeness = 1.0 - distance / self.sight_range;
        let is_in_cone = || (target - eye).dot(facing) >= distance * libm::cosf(self.field_of_view.to_radians() / 2.0);
        if closeness < self.faintest || !(distance <= self.near_range || is_in_cone()) {
            return 0.0;
        }
        Some(closeness * transparency()).filter(|&visibility| visibility >= self.faintest).unwrap_or(0.0)
    }

    /// Whether the agent hears a noise that carries `reach` metres.
    pub fn hears(&self, ear: Vec3, source: Vec3, reach: f32) -> bool {
        ear.distance(source) <= reach * self.hearing
    }
}

/// How certain an agent is that an enemy is there. Once certain, it stays so until the level has faded to 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Awareness {
    level: f32,
    certain: bool,
}

impl Awareness {
    /// Updates the level for `seconds` of watching a target whose [`Senses::visibility`] is given.
    pub fn observe(&mut self, senses: &Senses, visibility: f32, seconds: f32) {
        let rate = if visibility > 0.0 { visibility / senses.notice_seconds } else { -1.0 / senses.forget_seconds };
        self.level = (self.level + rate * seconds).clamp(0.0, 1.0);
        self.certain = self.level >= 1.0 || (self.certain && self.level > 0.0);
    }

    /// Makes the agent certain at once, as being hit does.
    pub fn make_certain(&mut self) {
        *self = Self { level: 1.0, certain: true };
    }

    /// The level of awareness, from 0 to 1.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// Whether the level has reached 1, and has not fallen to 0 since.
    pub fn is_certain(&self) -> bool {
        self.certain
    }
}
