//! The game's own content: the files under `assets/`, which `build.rs` embeds in the binary.

use crate::engine::content::{Assets, EmbeddedFiles};

/// Every built-in file, by its path under `assets/`.
pub const BUILT_IN_FILES: EmbeddedFiles = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The built-in files as assets. [`Assets::with_folder`] lays a mod over them.
pub fn built_in_assets() -> Assets {
    Assets::embedded(BUILT_IN_FILES)
}
