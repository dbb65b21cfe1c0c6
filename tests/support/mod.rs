//! Helpers that several test programs share.

pub mod http;
pub mod namespaces;
pub mod program;
pub mod rerun;
pub mod text_fit;
pub mod window;
