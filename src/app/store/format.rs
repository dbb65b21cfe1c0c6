//! The text of a save: a format version, and the data.

use nanoserde::SerRon;

use crate::engine::content::{decode_text, parse, Fault, Node, Record};

/// A type with a file of its own. Fields that the file lacks come from its `Default`.
pub(super) trait Saved: Record + SerRon + Default + Clone + PartialEq + 'static {
    const FILE: &'static str;
    /// Raise it with every new field, so that an older game leaves the file alone.
    const VERSION: u32;
    /// Whether damage is likely to be a slip of the player's, who will want its line and cause.
    const IS_EDITED_BY_HAND: bool = false;
}

/// Fails if the text could not be read back, as when it is too long or holds a number out of range.
pub fn encode<T: Saved>(value: &T) -> Result<String, Fault> {
    let root = parse(T::FILE, &format!("(version: {}, data: {})", T::VERSION, value.serialize_ron()))?;
    let text = format!("{root}\n");
    decode::<T>(text.as_bytes()).map(|_| text)
}

/// Gives `None` for a file from a newer version of the game.
pub fn decode<T: Saved>(bytes: &[u8]) -> Result<Option<T>, Fault> {
    if leading_version(bytes) > Some(T::VERSION) {
        return Ok(None);
    }
    let root = parse(T::FILE, &decode_text(T::FILE, bytes)?)?;
    if root.require("version")?.read::<u32>()? > T::VERSION {
        return Ok(None);
    }
    root.allow_fields(&["version", "data"])?;
    patched(&T::default(), root.require("data")?).map(Some)
}

/// `value`, with the fields of `patch` in place of its own.
pub fn patched<T: Saved>(value: &T, patch: &Node) -> Result<T, Fault> {
    let mut data = node(value)?;
    data.overlay(patch);
    data.read()
}

/// The fields in which `after` differs from `before`.
pub fn difference<T: Saved>(before: &T, after: &T) -> Result<Node, Fault> {
    Ok(node(after)?.changed_since(&node(before)?))
}

fn node<T: Saved>(value: &T) -> Result<Node, Fault> {
    parse(T::FILE, &value.serialize_ron())
}

/// The version as the game writes it, first in the file. What follows may be beyond this version's parser.
fn leading_version(bytes: &[u8]) -> Option<u32> {
    let start: String = bytes.iter().take(64).map(|&byte| char::from(byte)).filter(char::is_ascii_graphic).collect();
    start.strip_prefix("(version:")?.split_once(',')?.0.parse().ok()
}
