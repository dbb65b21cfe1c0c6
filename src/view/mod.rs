//! What is seen and heard.

pub mod audio;
//! What is seen and heard. It reads the game's state and writes nothing back.

pub mod paint;
pub mod strings;
