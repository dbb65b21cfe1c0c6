//! TODO: say what this folder is for.

pub mod first_person;
pub mod scene_state;
