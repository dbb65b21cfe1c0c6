//! Rows in order of key, and their difference from an earlier table.

use std::marker::PhantomData;

use super::{BitReader, BitWriter, Malformed, Row};

/// More than any match holds of anything.
const MAX_ROWS: usize = 2_048;

/// Rows as the wire has rounded them. Both ends keep these, so both subtract the same numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T> {
    width: usize,
    numbers: Vec<i32>,
    row: PhantomData<T>,
}

impl<T: Row> Default for Table<T> {
    fn default() -> Self {
        Self { width: T::width(), numbers: Vec::new(), row: PhantomData }
    }
}

impl<T: Row> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(rows: I) -> Self {
        let mut table = Self::default();
        rows.into_iter().take(MAX_ROWS).for_each(|row| row.pack(&mut table.numbers));
        table
    }
}

impl<T: Row> Table<T> {
    /// The values that its rows stand for.
    pub fn rows(&self) -> impl Iterator<Item = T> + '_ {
        self.numbers.chunks(self.width).map(T::unpack)
    }

    /// Writes each row as its difference from the row of `base` that has the same key.
    pub fn write(&self, base: &Self, writer: &mut BitWriter) {
        writer.change((self.numbers.len() / self.width) as i32 - (base.numbers.len() / self.width) as i32);
        let mut known = KnownRows { width: self.width, rest: &base.numbers, last_key: 0 };
        for row in self.numbers.chunks(self.width) {
            writer.change(row[0].wrapping_sub(known.likely_key()));
            let changes = row[1..].iter().zip(known.take(row[0])).map(|(new, old)| new.wrapping_sub(old));
            let has_changed = changes.clone().any(|change| change != 0);
            writer.flag(has_changed);
            changes.filter(|_| has_changed).for_each(|change| writer.change(change));
        }
    }

    /// Reads what [`Table::write`] wrote, given the same `base`.
    pub fn read(base: &Self, reader: &mut BitReader) -> Result<Self, Malformed> {
        let count = (base.numbers.len() / base.width).checked_add_signed(reader.change()? as isize);
        let mut known = KnownRows { width: base.width, rest: &base.numbers, last_key: 0 };
        let mut numbers = Vec::new();
        for _ in 0..count.filter(|&count| count <= MAX_ROWS).ok_or(Malformed)? {
            let key = known.likely_key().wrapping_add(reader.change()?);
            let has_changed = reader.flag()?;
            numbers.push(key);
            for old in known.take(key) {
                numbers.push(if has_changed { old.wrapping_add(reader.change()?) } else { old });
            }
        }
        Ok(Self { numbers, ..*base })
    }
}

/// A walk through the base table, in step with the new one.
struct KnownRows<'a> {
    width: usize,
    rest: &'a [i32],
    last_key: i32,
}

impl<'a> KnownRows<'a> {
    /// The next row usually has the next key of the base, or else one just above the last.
    fn likely_key(&self) -> i32 {
        self.rest.first().copied().unwrap_or(self.last_key)
    }

    /// The numbers after the key of the row that has this key; zeros if there is none.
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
