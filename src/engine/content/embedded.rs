//! Files that are compiled into the program. The program supplies them: the engine embeds none of its own.

/// Each file's path, with forward slashes, and its bytes, sorted by path.
pub type EmbeddedFiles = &'static [(&'static str, &'static [u8])];
