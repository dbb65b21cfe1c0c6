//! How a mode changes a level's low schools.

use nanoserde::DeRon;

use crate::engine::content::FieldLimit;

pub(super) const AT_LEAST: FieldLimit = ("at_least", 0.0..=24.0);
pub(super) const WIDTH: FieldLimit = ("width", 0.5..=2.0);
pub(super) const DENSITY: FieldLimit = ("density", 0.0..=4.0);

/// The `schools` record of a mode file. It applies to the schools that travel along the floor.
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
