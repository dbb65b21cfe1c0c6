//! What two programs must agree on to play together.

use std::fmt;

use super::wire::{BitReader, BitWriter, Malformed};
use crate::game::content::Content;

/// Raise this with any change to a message, or to a rule that prediction shares with the server.
pub const PROTOCOL: u32 = 3;

/// A program and the content that it has loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Version {
    /// The release, such as `0.1.0`. It is only for people to read.
    pub release: String,
    /// See [`PROTOCOL`].
    pub protocol: u32,
    /// See [`Content::digest`].
    pub content: u64,
}

impl Version {
    /// That of this program, with `content`.
    pub fn of(content: &Content) -> Self {
        Self { release: env!("CARGO_PKG_VERSION").to_owned(), protocol: PROTOCOL, content: content.digest() }
    }

    /// Whether the two can share a match.
    pub fn plays_with(&self, other: &Self) -> bool {
        (self.protocol, self.content) == (other.protocol, other.content)
    }

    pub(super) fn write(&self, writer: &mut BitWriter) {
        writer.text(&self.release);
        writer.number(self.protocol);
        writer.token(self.content);
    }

    pub(super) fn read(reader: &mut BitReader) -> Result<Self, Malformed> {
        Ok(Self { release: reader.name()?, protocol: reader.number()?, content: reader.token()? })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} (protocol {}, content {:08x})", self.release, self.protocol, self.content >> 32)
    }
}
