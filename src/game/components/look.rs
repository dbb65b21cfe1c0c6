//! Which model an entity is drawn with.

use nanoserde::DeRon;

use crate::engine::content::FromRon;

/// The `Look` component. The rules ignore it; the view draws the entity with it.
#[derive(Clone, Debug, DeRon)]
pub struct Look {
    /// The name of a file in `models/`.
    pub model: String,
}

impl FromRon for Look {}
