//! Quantisation of game state: a value becomes a row of whole numbers, which can be delta-coded.
//!
//! Any numbers unpack to a legal value: there is no way to say NaN or an unknown variant.

use super::bits::{BitReader, BitWriter, MalformedMessage};

/// Game state that travels as a row of whole numbers. Implement it with `net_fields!`.
///
/// Rows of one type may differ in length, as when it holds an enum or an `Option`: unpacking finds where a row ends.
pub trait NetFields: Sized {
    fn write_fields(&self, row: &mut RowWriter);

    fn read_fields(row: &mut RowReader) -> Self;

    /// Appends the value's row to `numbers`.
    fn pack(&self, numbers: &mut Vec<i32>) {
        self.write_fields(&mut RowWriter { numbers, shared: None });
    }

    /// The value that a row stands for. Numbers past its end count as 0.
    fn unpack(numbers: &[i32]) -> Self {
        let mut numbers = numbers.iter();
        Self::unpack_from(&mut || numbers.next().copied().unwrap_or(0))
    }

    /// Unpacks a value, calling `next` once for each number of its row.
    fn unpack_from(next: &mut dyn FnMut() -> i32) -> Self {
        Self::read_fields(&mut RowReader { next, shared: 0, shared_bits_left: 0 })
    }

    /// Writes the value's row as a delta against the row of `baseline`, or against zeros.
    fn write_delta(&self, baseline: Option<&Self>, writer: &mut BitWriter) {
        let mut baseline = row_of(baseline).into_iter();
        for number in row_of(Some(self)) {
            writer.delta(number.wrapping_sub(baseline.next().unwrap_or(0)));
        }
    }

    /// Reads what [`Self::write_delta`] wrote, given the same `baseline`.
    fn read_delta(baseline: Option<&Self>, reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let (mut baseline, mut outcome) = (row_of(baseline).into_iter(), Ok(()));
        let value = Self::unpack_from(&mut || {
            let delta = reader.delta().inspect_err(|&error| outcome = Err(error));
            delta.unwrap_or(0).wrapping_add(baseline.next().unwrap_or(0))
        });
        outcome.map(|()| value)
    }
}

/// Room for nearly any row of `T`, so that packing it need not grow a list: few fields are under two bytes.
pub(super) fn expected_row_length<T>() -> usize {
    size_of::<T>() / 2 + 2
}

fn row_of<T: NetFields>(value: Option<&T>) -> Vec<i32> {
    let Some(value) = value else { return Vec::new() };
    let mut numbers = Vec::with_capacity(expected_row_length::<T>());
    value.pack(&mut numbers);
    numbers
}

/// A keyed value: the row of the key, and then that of the value.
impl<K: NetFields, V: NetFields> NetFields for (K, V) {
    fn write_fields(&self, row: &mut RowWriter) {
        self.0.write_fields(row);
        self.1.write_fields(row);
    }

    fn read_fields(row: &mut RowReader) -> Self {
        (K::read_fields(row), V::read_fields(row))
    }
}

/// How a field of type `T` is quantised to numbers of a row, and restored from them.
pub trait FieldCodec<T> {
    fn pack(&self, value: &T, row: &mut RowWriter);

    /// Takes exactly the numbers and bits that [`Self::pack`] gave, and makes a legal value of whatever they are.
    fn unpack(&self, row: &mut RowReader) -> T;
}

/// Builds one row.
pub struct RowWriter<'a> {
    numbers: &'a mut Vec<i32>,
    /// The index of the number that bit fields are being packed into, and how many of its bits are used.
    shared: Option<(usize, u32)>,
}

impl RowWriter<'_> {
    pub fn number(&mut self, number: i32) {
        self.numbers.push(number);
    }

    /// Packs the low `count` bits of `value`, where `count` is from 1 to 31.
    ///
    /// A row's bit fields share one number, and start another when it is full, since each number costs a changing row
    /// a bit in every snapshot. Earlier fields get the lower bits, where a change is cheapest.
    pub fn bits(&mut self, value: u32, count: u32) {
        let (index, used) = self.shared.filter(|&(_, used)| used + count <= u32::BITS).unwrap_or_else(|| {
            self.numbers.push(0);
            (self.numbers.len() - 1, 0)
        });
        self.numbers[index] |= (low_bits(value, count) << used).cast_signed();
        self.shared = Some((index, used + count));
    }
}

/// Takes one row apart.
pub struct RowReader<'a> {
    next: &'a mut dyn FnMut() -> i32,
    /// The unread bits of the number that bit fields are being taken from.
    shared: u32,
    shared_bits_left: u32,
}

impl RowReader<'_> {
    pub fn number(&mut self) -> i32 {
        (self.next)()
    }

    /// See [`RowWriter::bits`].
    pub fn bits(&mut self, count: u32) -> u32 {
        if self.shared_bits_left < count {
            (self.shared, self.shared_bits_left) = (self.number().cast_unsigned(), u32::BITS);
        }
        let value = low_bits(self.shared, count);
        (self.shared, self.shared_bits_left) = (self.shared >> count, self.shared_bits_left - count);
        value
    }
}

fn low_bits(value: u32, count: u32) -> u32 {
    value & ((1 << count) - 1)
}
