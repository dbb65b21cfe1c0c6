//! The one reader for content and saves.
//!
//! nanoserde can hang or overflow the stack on hostile text, and loses line numbers once blueprints
//! are merged. So text is first scanned, within limits, into a tree of [`Node`]s that remember their
//! file and line. nanoserde only ever sees clean text printed from that tree.

mod assets;
mod digest;
mod fault;
mod node;
mod syntax;

pub use assets::Assets;
pub use digest::Digest;
pub use fault::Fault;
pub use node::{Limit, Node, Record};
pub use syntax::{decode_text, parse, read_limited, MAX_FILE_BYTES};
