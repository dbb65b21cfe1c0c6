//! What is seen and heard.

pub mod audio;
