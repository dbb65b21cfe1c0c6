//! How a mode or a mutator changes a level's low schools.

use nanoserde::DeRon;

use crate::engine::content::{FieldLimit, FromRon};

pub(super) const AT_LEAST: FieldLimit = ("at_least", 0.0..=24.0);
pub(super) const WIDTH: FieldLimit = ("width", 0.5..=2.0);
pub(super) const DENSITY: FieldLimit = ("density", 0.0..=4.0);

/// The `schools` record of a mode or a mutator. It applies to the schools that travel along the floor.
#[derive(Clone, Copy, Debug, DeRon)]
pub struct SchoolRules {
    /// Schools are added to the level's routes until there are this many.
    #[nserde(default)]
    pub at_least: u8,
    /// Multiplies each school's radius.
    #[nserde(default = "1.0")]
    pub width: f32,
    /// Multiplies each school's density.
    #[nserde(default = "1.0")]
    pub density: f32,
}

impl Default for SchoolRules {
    fn default() -> Self {
        Self { at_least: 0, width: 1.0, density: 1.0 }
    }
}

impl FromRon for SchoolRules {
    const LIMITS: &'static [FieldLimit] = &[AT_LEAST, WIDTH, DENSITY];
}

impl SchoolRules {
    /// Both sets of changes at once, within the limits of one.
    pub fn combined_with(self, other: Self) -> Self {
        let within = |factor: f32, (_, range): FieldLimit| factor.clamp(*range.start() as f32, *range.end() as f32);
        Self {
            at_least: self.at_least.max(other.at_least),
            width: within(self.width * other.width, WIDTH),
            density: within(self.density * other.density, DENSITY),
        }
    }
}
