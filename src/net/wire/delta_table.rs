//! Delta coding of a list of keyed values against a baseline.

use std::iter::{repeat, Peekable};
use std::marker::PhantomData;
use std::sync::Arc;

use super::bits::{BitReader, BitWriter, MalformedMessage};
use super::fields::{expected_row_length, NetFields};
use super::message::MessageCodec;

/// More rows than any match has of anything.
const MAX_ROWS: usize = 2_048;

/// Quantised values, one row each, in order of key. A row's first number is its key.
///
/// Both ends keep these, so both compute deltas from the same numbers. Clones share their rows, as the packets of all
/// clients do for what all are told.
#[derive(Clone, Debug, PartialEq)]
pub struct DeltaTable<T> {
    rows: Arc<Rows>,
    value: PhantomData<T>,
}

#[derive(Debug, Default, PartialEq)]
struct Rows {
    numbers: Vec<i32>,
    /// Where each row ends in `numbers`.
    ends: Vec<usize>,
}

impl Rows {
    fn with_capacity(rows: usize, numbers: usize) -> Self {
        Self { numbers: Vec::with_capacity(numbers), ends: Vec::with_capacity(rows) }
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn iter(&self) -> impl Iterator<Item = &[i32]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.numbers[std::mem::replace(start, end)..end]))
    }

    /// Adds the row that `fill` appends, unless the table is full.
    fn push(&mut self, fill: impl FnOnce(&mut Vec<i32>)) {
        if self.len() < MAX_ROWS {
            fill(&mut self.numbers);
            self.ends.push(self.numbers.len());
        }
    }
}

impl<T> DeltaTable<T> {
    fn of(rows: Rows) -> Self {
        Self { rows: Arc::new(rows), value: PhantomData }
    }
}

impl<T> Default for DeltaTable<T> {
    fn default() -> Self {
        Self::of(Rows::default())
    }
}

impl<'a, T: NetFields> FromIterator<&'a T> for DeltaTable<T> {
    fn from_iter<I: IntoIterator<Item = &'a T>>(values: I) -> Self {
        let values = values.into_iter();
        let count = values.size_hint().0.min(MAX_ROWS);
        let mut rows = Rows::with_capacity(count, count * expected_row_length::<T>());
        values.for_each(|value| rows.push(|numbers| value.pack(numbers)));
        Self::of(rows)
    }
}

impl<T: NetFields> DeltaTable<T> {
    /// The dequantised values.
    pub fn values(&self) -> impl Iterator<Item = T> + '_ {
        self.rows.iter().map(T::unpack)
    }

    /// This table without the rows whose keys are `dropped`, and with `added`, which are in order of key and not in it.
    pub fn edited<'a>(&self, dropped: impl Iterator<Item = u32>, added: impl IntoIterator<Item = &'a T>) -> Self
    where
        T: 'a,
    {
        let (mut dropped, mut added) = (Vec::from_iter(dropped.map(u32::cast_signed)), added.into_iter().peekable());
        if dropped.is_empty() && added.peek().is_none() {
            return Self { rows: self.rows.clone(), value: PhantomData };
        }
        dropped.sort_unstable();
        let added = Self::from_iter(added);
        let mut added = added.rows.iter().peekable();
        let mut rows = Rows::with_capacity(self.rows.len(), self.rows.numbers.len());
        let mut push = |row: &[i32]| rows.push(|numbers| numbers.extend_from_slice(row));
        for row in self.rows.iter().filter(|row| dropped.binary_search(&row[0]).is_err()) {
            while let Some(earlier) = added.next_if(|added| added[0] < row[0]) {
                push(earlier);
            }
            push(row);
        }
        added.for_each(push);
        Self::of(rows)
    }
}

/// A baseline is the codec of a later table: each row travels as its delta against the baseline's row of the same key.
impl<T: NetFields> MessageCodec<DeltaTable<T>> for DeltaTable<T> {
    fn write(&self, table: &Self, writer: &mut BitWriter) {
        writer.delta(table.rows.len() as i32 - self.rows.len() as i32);
        let mut baseline = BaselineCursor { rows: self.rows.iter().peekable(), last_key: 0 };
        for row in table.rows.iter() {
            writer.delta(row[0].wrapping_sub(baseline.likely_key()));
            let (new, old) = (&row[1..], baseline.take(row[0]));
            let deltas = new.iter().zip(padded(old)).map(|(new, old)| new.wrapping_sub(old));
            let has_changed = new != old && deltas.clone().any(|delta| delta != 0);
            writer.flag(has_changed);
            if has_changed {
                deltas.for_each(|delta| writer.delta(delta));
            }
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let count = self.rows.len().checked_add_signed(reader.delta()? as isize);
        let mut baseline = BaselineCursor { rows: self.rows.iter().peekable(), last_key: 0 };
        let mut table = Rows::default();
        for _ in 0..count.filter(|&count| count <= MAX_ROWS).ok_or(MalformedMessage)? {
            let key = baseline.likely_key().wrapping_add(reader.delta()?);
            let (has_changed, mut outcome) = (reader.flag()?, Ok(()));
            let rest = padded(baseline.take(key)).map(|old| {
                let delta = if has_changed { reader.delta() } else { Ok(0) };
                old.wrapping_add(delta.inspect_err(|&error| outcome = Err(error)).unwrap_or(0))
            });
            // A row's length is not sent: unpacking it takes exactly its numbers.
            let mut row = [key].into_iter().chain(rest).inspect(|&number| table.numbers.push(number));
            T::unpack_from(&mut || row.next().unwrap_or(0));
            outcome?;
            table.ends.push(table.numbers.len());
        }
        Ok(Self::of(table))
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

    /// The numbers after the key in the baseline's row for `key`, if it has one.
    fn take(&mut self, key: i32) -> &'a [i32] {
        self.last_key = key;
        let mut found: &[i32] = &[];
        while let Some(row) = self.rows.next_if(|row| row[0] <= key) {
            if row[0] == key {
                found = &row[1..];
            }
        }
        found
    }
}

/// `numbers`, and then zeros for ever.
fn padded(numbers: &[i32]) -> impl Iterator<Item = i32> + Clone + '_ {
    numbers.iter().copied().chain(repeat(0))
}
