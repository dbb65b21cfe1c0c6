//! Delta coding of a list of keyed values against a baseline.

use std::marker::PhantomData;

use super::{BitReader, BitWriter, MalformedMessage, NetFields};

/// More rows than any match has of anything.
const MAX_ROWS: usize = 2_048;

/// Quantised values, one row each, in order of key. Both ends keep these, so both compute deltas from the same numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct DeltaTable<T> {
    width: usize,
    numbers: Vec<i32>,
    row: PhantomData<T>,
}

impl<T: NetFields> Default for DeltaTable<T> {
    fn default() -> Self {
        Self { width: T::width(), numbers: Vec::new(), row: PhantomData }
    }
}

impl<T: NetFields> FromIterator<T> for DeltaTable<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut table = Self::default();
        rows.into_iter().take(MAX_ROWS).for_each(|row| row.pack(&mut table.numbers));
        table
    }
}

impl<T: NetFields> DeltaTable<T> {
    /// The dequantised values.
    pub fn rows(&self) -> impl Iterator<Item = T> + '_ {
        self.numbers.chunks(self.width).map(T::unpack)
    }

    /// Writes each row as its delta from the row of `baseline` that has the same key.
    pub fn write(&self, baseline: &Self, writer: &mut BitWriter) {
        writer.delta((self.numbers.len() / self.width) as i32 - (baseline.numbers.len() / self.width) as i32);
        let mut cursor = BaselineCursor { width: self.width, rest: &baseline.numbers, last_key: 0 };
        for row in self.numbers.chunks(self.width) {
            writer.delta(row[0].wrapping_sub(cursor.likely_key()));
            let changes = row[1..].iter().zip(cursor.take(row[0])).map(|(new, old)| new.wrapping_sub(old));
            let has_changed = changes.clone().any(|change| change != 0);
            writer.flag(has_changed);
            changes.filter(|_| has_changed).for_each(|change| writer.delta(change));
        }
    }

    /// Reads what [`DeltaTable::write`] wrote, given the same `baseline`.
    pub fn read(baseline: &Self, reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let count = (baseline.numbers.len() / baseline.width).checked_add_signed(reader.delta()? as isize);
        let mut cursor = BaselineCursor { width: baseline.width, rest: &baseline.numbers, last_key: 0 };
        let mut numbers = Vec::new();
        for _ in 0..count.filter(|&count| count <= MAX_ROWS).ok_or(MalformedMessage)? {
            let key = cursor.likely_key().wrapping_add(reader.delta()?);
            let has_changed = reader.flag()?;
            numbers.push(key);
            for old in cursor.take(key) {
                numbers.push(if has_changed { old.wrapping_add(reader.delta()?) } else { old });
            }
        }
        Ok(Self { numbers, ..*baseline })
    }
}

/// Walks through the baseline's rows, in step with the new table's.
struct BaselineCursor<'a> {
    width: usize,
    rest: &'a [i32],
    last_key: i32,
}

impl<'a> BaselineCursor<'a> {
    /// Predicts the next key: the baseline's next, or else the last key, which a new one is just above.
    fn likely_key(&self) -> i32 {
        self.rest.first().copied().unwrap_or(self.last_key)
    }

    /// The numbers that follow the key in the baseline's row for `key`; zeros if there is no such row.
    fn take(&mut self, key: i32) -> impl Iterator<Item = i32> + Clone + 'a {
        self.last_key = key;
        let mut found: &[i32] = &[];
        while let Some((row, rest)) = self.rest.split_at_checked(self.width).filter(|(row, _)| row[0] <= key) {
            self.rest = rest;
            if row[0] == key {
                found = &row[1..];
            }
        }
        found.iter().copied().chain(std::iter::repeat(0)).take(self.width - 1)
    }
}
