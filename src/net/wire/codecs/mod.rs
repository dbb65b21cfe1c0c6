//! The codecs that a description can give a field.
//!
//! | Codec | For a field that is | In `net_fields!` | In `net_message!` |
//! | --- | --- | --- | --- |
//! | [`Whole`], [`UpTo`] | an integer | yes | yes |
//! | [`Flag`] | a `bool` | yes | yes |
//! | [`Variant`] | an enum without fields | yes | yes |
//! | [`Nested`] | a type with its own description | yes | yes |
//! | [`Optional`] | an `Option` | yes | yes |
//! | [`NotSent`] | left out on purpose | yes | yes |
//! | [`PackedVariant`], [`Each`] | a small enum; an array | yes | |
//! | [`Fixed`], [`NonNegative`], [`Fraction`], [`Angle`], [`Lossless`] | an `f32` or a vector | yes | |
//! | [`Name`], [`Text`], [`Token`], [`Bytes`], [`Blob`] | text or raw bits | | yes |
//! | [`Added`] | a last field that an older release does not send | | yes |
//! | [`List`], [`Boxed`], a pair of codecs | a `Vec`, a `Box` or a pair | | yes |
//! | [`Quantised`], [`DeltaList`], [`Since`] | game state, or a counter with a baseline | | yes |

mod common;
mod for_fields;
mod for_messages;

pub use common::{Flag, Nested, NotSent, Optional, UpTo, Variant, Whole};
pub use for_fields::{Angle, Each, Fixed, Fraction, Lossless, NonNegative, PackedVariant};
pub use for_messages::{Added, Blob, Boxed, Bytes, DeltaList, List, Name, Quantised, Since, Text, Token};
