//! From game state to bits and back.
//!
//! A value becomes a row of whole numbers ([`Row`]), rows become a [`Table`], and a table is written as
//! its difference from one that the receiver already has. What has not changed costs one bit.

mod bits;
mod cells;
mod rows;
mod table;

pub use bits::{BitReader, BitWriter, Malformed};
pub use cells::{Cells, Row};
pub use table::Table;
