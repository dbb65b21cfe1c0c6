//! What several test programs share.

pub mod namespaces;
pub mod program;
pub mod proof;
pub mod window;
