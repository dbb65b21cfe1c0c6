//! Delta coding of a list of keyed values against a baseline.

use std::iter::{repeat, Peekable};
use std::marker::PhantomData;

use super::bits::{BitReader, BitWriter, MalformedMessage};
use super::fields::NetFields;
use super::message::MessageCodec;

/// More rows than any match has of anything.
const MAX_ROWS: usize = 2_048;

/// Quantised values, one row each, in order of key. A row's first number is its key.
///
/// Both ends keep these, so both compute deltas from the same numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct DeltaTable<T> {
    numbers: Vec<i32>,
    /// Where each row ends in `numbers`.
    row_ends: Vec<usize>,
    value: PhantomData<T>,
}

impl<T> Default for DeltaTable<T> {
    fn default() -> Self {
        Self { numbers: Vec::new(), row_ends: Vec::new(), value: PhantomData }
    }
}

impl<'a, T: NetFields> FromIterator<&'a T> for DeltaTable<T> {
    fn from_iter<I: IntoIterator<Item = &'a T>>(values: I) -> Self {
        let values = values.into_iter().take(MAX_ROWS);
        let mut table = Self { row_ends: Vec::with_capacity(values.size_hint().0), ..Self::default() };
        for value in values {
            value.pack(&mut table.numbers);
            table.row_ends.push(table.numbers.len());
        }
        table
    }
}

impl<T: NetFields> DeltaTable<T> {
    /// The dequantised values.
    pub fn values(&self) -> impl Iterator<Item = T> + '_ {
        self.rows().map(T::unpack)
    }

    fn rows(&self) -> impl Iterator<Item = &[i32]> {
        self.row_ends.iter().scan(0, |start, &end| Some(&self.numbers[std::mem::replace(start, end)..end]))
    }
}

/// A baseline is the codec of a later table: each row travels as its delta against the baseline's row of the same key.
impl<T: NetFields> MessageCodec<DeltaTable<T>> for DeltaTable<T> {
    fn write(&self, table: &Self, writer: &mut BitWriter) {
        writer.delta(table.row_ends.len() as i32 - self.row_ends.len() as i32);
        let mut baseline = BaselineCursor { rows: self.rows().peekable(), last_key: 0 };
        for row in table.rows() {
            writer.delta(row[0].wrapping_sub(baseline.likely_key()));
            let deltas = row[1..].iter().zip(baseline.take(row[0])).map(|(new, old)| new.wrapping_sub(old));
            let has_changed = deltas.clone().any(|delta| delta != 0);
            writer.flag(has_changed);
            if has_changed {
                deltas.for_each(|delta| writer.delta(delta));
            }
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let count = self.row_ends.len().checked_add_signed(reader.delta()? as isize);
        let mut baseline = BaselineCursor { rows: self.rows().peekable(), last_key: 0 };
        let mut table = Self::default();
        for _ in 0..count.filter(|&count| count <= MAX_ROWS).ok_or(MalformedMessage)? {
            let key = baseline.likely_key().wrapping_add(reader.delta()?);
            let (has_changed, mut outcome) = (reader.flag()?, Ok(()));
            let rest = baseline.take(key).map(|old| {
                let delta = if has_changed { reader.delta() } else { Ok(0) };
                old.wrapping_add(delta.inspect_err(|&error| outcome = Err(error)).unwrap_or(0))
            });
            // A row's length is not sent: unpacking it takes exactly its numbers.
            let mut row = [key].into_iter().chain(rest).inspect(|&number| table.numbers.push(number));
            T::unpack_from(&mut || row.next().unwrap_or(0));
            outcome?;
            table.row_ends.push(table.numbers.len());
        }
        Ok(table)
    }
}

/// Walks through the baseline's rows, in step with the new table's.
struct BaselineCursor<I: Iterator> {
    rows: Peekable<I>,
    last_key: i32,
}

impl<'a, I: Iterator<Item = &'a [i32]>> BaselineCursor<I> {
    /// Predicts the next key: the baseline's next, or else the last key, which a new one is just above.
    fn likely_key(&mut self) -> i32 {
        self.rows.peek().map_or(self.last_key, |row| row[0])
    }

    /// The numbers after the key in the baseline's row for `key`, if it has one, and then zeros for ever.
    fn take(&mut self, key: i32) -> impl Iterator<Item = i32> + Clone + 'a {
        self.last_key = key;
        let mut found: &[i32] = &[];
        while let Some(row) = self.rows.next_if(|row| row[0] <= key) {
            if row[0] == key {
                found = &row[1..];
            }
        }
        found.iter().copied().chain(repeat(0))
    }
}
