//! The wire format: from values to bits and back.
//!
//! Each replicated type has one description, which both packs and unpacks it, and which must name every field and
//! variant or fail to compile. A description gives each field a codec from [`codecs`].
//!
//! - Game state is described with `net_fields!`, in `schema.rs`. It is quantised to rows of whole numbers
//!   ([`NetFields`]), which are delta-coded against a baseline that the receiver already has ([`DeltaTable`]). A number
//!   that has not changed costs one bit, and a row that has not changed costs two.
//! - A message is described with `net_message!`, beside its type. It goes straight to bits ([`MessageCodec`]).
//! - An enum without fields is listed with `net_enum!`, for use in either.

mod bits;
pub mod codecs;
mod delta_table;
mod enums;
mod fields;
mod macros;
mod message;
mod schema;
#[cfg(test)]
mod tests;

pub use bits::{BitReader, BitWriter, MalformedMessage};
pub use delta_table::DeltaTable;
pub(crate) use enums::net_enum;
pub use enums::NetEnum;
pub use fields::{FieldCodec, NetFields, RowReader, RowWriter};
pub(crate) use macros::net_message;
pub use message::MessageCodec;
