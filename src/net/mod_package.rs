//! A mod as it travels from a host to a guest: content files, and plain text for what they name.
//!
//! A package is never written to a disk. It can hold no code and no Fluent, so it cannot reword a guest's menus.

use std::sync::Arc;

use super::version::Version;
use super::wire::codecs::{Blob, List, Nested, Text};
use super::wire::{net_message, MalformedMessage, MessageCodec};
use crate::engine::content::{Assets, ContentError, MAX_FILE_BYTES};
use crate::game::built_in::{built_in_assets, BUILT_IN_FILES};
use crate::game::content::Content;

/// The largest package that is sent: about ten times the game's own rules, models and sounds.
pub const MAX_MOD_BYTES: usize = 2 << 20;
pub const MAX_TEXT_BYTES: usize = 600;
const MAX_FILES: usize = 4_000;
const MAX_TEXTS: usize = 8_000;
/// A folder, and the longest name that a file system allows.
const MAX_PATH_BYTES: usize = 280;

/// What a mod changes in the built-in content.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModPackage {
    /// Each file's path and bytes, in order of path.
    pub files: Vec<(String, Vec<u8>)>,
    pub texts: Vec<ContentText>,
}

/// The title or the description of a mode, level, weapon, blueprint or upgrade, in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContentText {
    pub language: String,
    /// `title-` or `about-`, and the name of a file.
    pub key: String,
    pub text: String,
}

/// A package, encoded once for all the guests who ask. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct SharedMod {
    pub files: usize,
    pub bytes: Arc<[u8]>,
}

/// Why a guest cannot play with a host's mod. The text is for the terminal.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ModError {
    #[error("the host's mod has {} KiB, and one that is sent may have {} KiB at most", .0.div_ceil(1024), MAX_MOD_BYTES / 1024)]
    TooLarge(usize),
    #[error("the host is busy sending its mod to others")]
    Busy,
    #[error("the host's mod cannot be used: {0}")]
    Faulty(String),
}

impl From<ContentError> for ModError {
    fn from(error: ContentError) -> Self {
        Self::Faulty(printable(&error.to_string()))
    }
}

net_message!(
    struct ModPackage {
        files: List(MAX_FILES, (Text(MAX_PATH_BYTES), Blob(MAX_FILE_BYTES))),
        texts: List(MAX_TEXTS, Nested),
    }
);
net_message!(
    struct ContentText {
        language: Text(MAX_PATH_BYTES),
        key: Text(MAX_PATH_BYTES),
        text: Text(MAX_TEXT_BYTES),
    }
);

impl ModPackage {
    pub fn encode(&self) -> SharedMod {
        SharedMod { files: self.files.len(), bytes: Nested.encode(self).into() }
    }

    /// Decodes untrusted bytes. What the files say is checked as they load.
    pub fn decode(bytes: &[u8]) -> Result<Self, ModError> {
        if bytes.len() > MAX_MOD_BYTES {
            return Err(ModError::TooLarge(bytes.len()));
        }
        let faulty = |cause: String| Err(ModError::Faulty(cause));
        let package: Self = match Nested.decode(bytes) {
            Ok(package) => package,
            Err(MalformedMessage) => {
                return faulty("it is malformed, or has too many files or too large a one".to_owned())
            }
        };
        if let Some((path, _)) = package.files.iter().find(|(path, _)| !is_content_path(path)) {
            return faulty(format!("{path:?} is not the path of a content file"));
        }
        if let Some(pair) = package.files.windows(2).find(|pair| pair[0].0 >= pair[1].0) {
            return faulty(format!("{:?} comes twice, or out of order", pair[1].0));
        }
        match package.texts.iter().find(|text| !text.is_valid()) {
            Some(ContentText { key, .. }) => faulty(format!("{key:?} is not a title or a description in plain text")),
            None => Ok(package),
        }
    }

    /// The built-in assets with these files laid over them.
    pub fn assets(&self) -> Assets {
        let mut assets = built_in_assets();
        self.files.iter().for_each(|(path, bytes)| assets.insert(path, bytes.as_slice()));
        assets
    }
}

impl Default for SharedMod {
    fn default() -> Self {
        ModPackage::default().encode()
    }
}

impl ContentText {
    fn is_valid(&self) -> bool {
        ["title-", "about-"].iter().any(|prefix| self.key.starts_with(prefix)) && !self.text.contains(char::is_control)
    }
}

/// Fails unless `content`, which was loaded from a package, has the rules of the `host` that sent it.
pub fn check_same_rules(content: &Content, host: &Version) -> Result<(), ModError> {
    let cause = "it does not give the host's rules, so the host's game must be another build";
    Version::of(content).is_compatible_with(host).then_some(()).ok_or(ModError::Faulty(cause.to_owned()))
}

/// What is in these folders would end up in a guest's saves, so no host may send it.
const PERSONAL_FOLDERS: [&str; 2] = ["challenges", "cosmetics"];

/// Whether `path` names a RON file directly in a folder that has built-in ones, and that a host may send.
fn is_content_path(path: &str) -> bool {
    let split = |path| str::strip_suffix(path, ".ron")?.split_once('/');
    split(path).is_some_and(|(folder, name)| {
        let is_plain = !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\']);
        let is_known = BUILT_IN_FILES.iter().filter_map(|&(known, _)| split(known)).any(|(known, _)| known == folder);
        is_plain && is_known && !PERSONAL_FOLDERS.contains(&folder) && !name.contains(char::is_control)
    })
}

/// An error may quote a host's file, whose control characters must not reach a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
