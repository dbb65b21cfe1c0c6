//! From game state to bits and back.
//!
//! A value becomes a row of whole numbers ([`Row`]), rows become a [`Table`], and a table is written as
//! its difference from one that the receiver already has. What has not changed costs one bit.

mod bits;
mod codec;
mod delta_table;
mod schema;

pub use bits::{BitReader, BitWriter, MalformedMessage};
pub use codec::{Codec, NetFields};
pub use delta_table::DeltaTable;
