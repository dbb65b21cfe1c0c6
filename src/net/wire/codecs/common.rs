//! Codecs that serve both game state and messages.

use crate::net::wire::bits::{BitReader, BitWriter, MalformedMessage};
use crate::net::wire::enums::NetEnum;
use crate::net::wire::fields::{FieldCodec, NetFields, RowReader, RowWriter};
use crate::net::wire::message::MessageCodec;

/// An integer, exactly. In a row, a number that does not fit its field reads as 0.
pub struct Whole;

macro_rules! whole_fields {
    ($($integer:ty),+) => {$(
        impl FieldCodec<$integer> for Whole {
            fn pack(&self, value: &$integer, row: &mut RowWriter) {
                row.number((*value).into());
            }

            fn unpack(&self, row: &mut RowReader) -> $integer {
                row.number().try_into().unwrap_or(0)
            }
        }
    )+};
}
whole_fields!(i8, u8, i16, u16);

impl FieldCodec<u32> for Whole {
    fn pack(&self, value: &u32, row: &mut RowWriter) {
        row.number(value.cast_signed());
    }

    fn unpack(&self, row: &mut RowReader) -> u32 {
        row.number().cast_unsigned()
    }
}

impl FieldCodec<u64> for Whole {
    fn pack(&self, value: &u64, row: &mut RowWriter) {
        row.number(*value as i32);
        row.number((value >> 32) as i32);
    }

    fn unpack(&self, row: &mut RowReader) -> u64 {
        let [low, high] = [row.number(), row.number()].map(|half| u64::from(half.cast_unsigned()));
        low | high << 32
    }
}

impl MessageCodec<u32> for Whole {
    fn write(&self, value: &u32, writer: &mut BitWriter) {
        writer.number(*value);
    }

    fn read(&self, reader: &mut BitReader) -> Result<u32, MalformedMessage> {
        reader.number()
    }
}

/// An integer from 0 to this maximum. In a row it is a bit field, and is clamped; in a message, more is malformed.
pub struct UpTo<T>(pub T);

impl FieldCodec<u8> for UpTo<u8> {
    fn pack(&self, value: &u8, row: &mut RowWriter) {
        row.bits(self.0.min(*value).into(), bits_for(self.0.into()));
    }

    fn unpack(&self, row: &mut RowReader) -> u8 {
        self.0.min(row.bits(bits_for(self.0.into())) as u8)
    }
}

impl<T: Copy + Into<usize> + TryFrom<usize>> MessageCodec<T> for UpTo<T> {
    fn write(&self, value: &T, writer: &mut BitWriter) {
        writer.number((*value).into() as u32);
    }

    fn read(&self, reader: &mut BitReader) -> Result<T, MalformedMessage> {
        reader.count(self.0.into())?.try_into().map_err(|_| MalformedMessage)
    }
}

/// The width of a bit field that holds any number up to `max`; at least 1.
pub(super) fn bits_for(max: u32) -> u32 {
    max.max(1).ilog2() + 1
}

/// A `bool`, as one bit. A row may have any number of them: see [`RowWriter::bits`].
pub struct Flag;

impl FieldCodec<bool> for Flag {
    fn pack(&self, value: &bool, row: &mut RowWriter) {
        row.bits((*value).into(), 1);
    }

    fn unpack(&self, row: &mut RowReader) -> bool {
        row.bits(1) == 1
    }
}

impl MessageCodec<bool> for Flag {
    fn write(&self, value: &bool, writer: &mut BitWriter) {
        writer.flag(*value);
    }

    fn read(&self, reader: &mut BitReader) -> Result<bool, MalformedMessage> {
        reader.flag()
    }
}

/// An enum that `net_enum!` lists. An unknown variant reads as the first in a row, and is malformed in a message.
pub struct Variant;

impl<T: NetEnum> FieldCodec<T> for Variant {
    fn pack(&self, value: &T, row: &mut RowWriter) {
        row.number(value.index().cast_signed());
    }

    fn unpack(&self, row: &mut RowReader) -> T {
        T::at_or_first(row.number().cast_unsigned())
    }
}

impl<T: NetEnum> MessageCodec<T> for Variant {
    fn write(&self, value: &T, writer: &mut BitWriter) {
        writer.number(value.index());
    }

    fn read(&self, reader: &mut BitReader) -> Result<T, MalformedMessage> {
        T::VARIANTS.get(reader.number()? as usize).copied().ok_or(MalformedMessage)
    }
}

/// A struct or an enum that has its own description, from the same macro.
pub struct Nested;

impl<T: NetFields> FieldCodec<T> for Nested {
    fn pack(&self, value: &T, row: &mut RowWriter) {
        value.write_fields(row);
    }

    fn unpack(&self, row: &mut RowReader) -> T {
        T::read_fields(row)
    }
}

/// An `Option`: a flag, and then any value, by the inner codec.
///
/// In a row, the fields after it shift when the value comes or goes, which makes their deltas large for one round trip.
pub struct Optional<C>(pub C);

impl<T, C: FieldCodec<T>> FieldCodec<Option<T>> for Optional<C> {
    fn pack(&self, value: &Option<T>, row: &mut RowWriter) {
        Flag.pack(&value.is_some(), row);
        if let Some(value) = value {
            self.0.pack(value, row);
        }
    }

    fn unpack(&self, row: &mut RowReader) -> Option<T> {
        Flag.unpack(row).then(|| self.0.unpack(row))
    }
}

impl<T, C: MessageCodec<T>> MessageCodec<Option<T>> for Optional<C> {
    fn write(&self, value: &Option<T>, writer: &mut BitWriter) {
        writer.flag(value.is_some());
        if let Some(value) = value {
            self.0.write(value, writer);
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<Option<T>, MalformedMessage> {
        reader.flag()?.then(|| self.0.read(reader)).transpose()
    }
}

/// A field that is left out on purpose. The receiver gets its default value.
pub struct NotSent;

impl<T: Default> FieldCodec<T> for NotSent {
    fn pack(&self, _: &T, _: &mut RowWriter) {}

    fn unpack(&self, _: &mut RowReader) -> T {
        T::default()
    }
}

impl<T: Default> MessageCodec<T> for NotSent {
    fn write(&self, _: &T, _: &mut BitWriter) {}

    fn read(&self, _: &mut BitReader) -> Result<T, MalformedMessage> {
        Ok(T::default())
    }
}
