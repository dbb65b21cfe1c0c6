//! TODO: say what this folder is for.

pub mod aim;
pub mod view_frame;
