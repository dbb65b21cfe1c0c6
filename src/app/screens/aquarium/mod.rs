//! The aquarium's screens, which lie over the living sea.

pub mod guide;
pub mod sliders;
pub mod toolbar;
