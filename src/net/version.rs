//! What two programs must agree on to play together.

use std::fmt;
use std::sync::LazyLock;

use super::wire::codecs::{Name, Token, Whole};
use super::wire::net_message;
use crate::game::built_in::built_in_assets;
use crate::game::content::Content;

/// Raise this with any change to a message, or to a rule that prediction shares with the server.
pub const PROTOCOL_VERSION: u32 = 8;

/// The version of a program, and of the content that it has loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Version {
    /// The release, such as `0.1.0`. It is only for people to read.
    pub release: String,
    pub protocol: u32,
    /// The [`Content::digest`].
    pub content: u64,
}

// This is part of `InfoResponse`, which must read the same in every version.
net_message!(
    struct Version {
        release: Name,
        protocol: Whole,
        content: Token,
    }
);

impl Version {
    /// This program's version, with `content`.
    pub fn of(content: &Content) -> Self {
        Self { release: env!("CARGO_PKG_VERSION").to_owned(), protocol: PROTOCOL_VERSION, content: content.digest() }
    }

    /// Whether the two are the same program, whatever content they have loaded.
    pub fn is_same_release(&self, other: &Self) -> bool {
        (&self.release, self.protocol) == (&other.release, other.protocol)
    }

    /// Whether the two programs can share a match.
    pub fn is_compatible_with(&self, other: &Self) -> bool {
        (self.protocol, self.content) == (other.protocol, other.content)
    }

    /// Whether the two are one program with different mods, so that either could play with the other's.
    pub fn differs_only_by_mod(&self, other: &Self) -> bool {
        self.is_same_release(other) && self.content != other.content
    }

    /// Whether the rules are other than this program's built-in ones. The first call loads those.
    pub fn has_mod(&self) -> bool {
        static BUILT_IN: LazyLock<Option<u64>> =
            LazyLock::new(|| Content::load(&built_in_assets()).ok().map(|content| content.digest()));
        Some(self.content) != *BUILT_IN
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} (protocol {}, content {:08x})", self.release, self.protocol, self.content >> 32)
    }
}
