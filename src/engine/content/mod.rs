//! The one reader for content and saves.
//!
//! nanoserde can hang or overflow the stack on hostile text, and loses line numbers once blueprints
//! are merged. So text is first scanned, within limits, into a tree of [`Node`]s that remember their
//! file and line. nanoserde only ever sees clean text printed from that tree.

mod assets;
mod digest;
mod fault;
mod listing;
mod node;
mod print;
mod spelling;
mod syntax;
mod text;
mod typed;

pub use assets::Assets;
pub use digest::Digest;
pub use fault::Fault;
pub use listing::Listing;
pub use node::Node;
pub use spelling::did_you_mean;
pub use syntax::parse;
pub use text::{decode_text, read_limited, MAX_FILE_BYTES};
pub use typed::{Limit, Record};
