//! What is seen and heard. It reads the game's state and writes nothing back.

pub mod audio;
pub mod paint;
pub mod strings;
