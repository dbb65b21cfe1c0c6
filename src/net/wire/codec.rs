//! One description of a value serves both to pack it into whole numbers and to unpack it.
//!
//! Every list of numbers unpacks to a legal value: there is no way to say NaN or an unknown variant.

use std::f32::consts::TAU;

use glam::Vec3;

use super::{BitReader, BitWriter, MalformedMessage};

/// No length, speed or time in a match comes near this. Larger ones from a peer are cut down to it.
const LARGEST_REAL: f32 = 10_000.0;

/// A value that travels as a row of whole numbers.
pub trait NetFields: Copy + Default {
    /// Shows `cells` each field in turn. In a table, the first is the key.
    fn describe(&mut self, codec: &mut Codec);

    /// Appends its numbers to `numbers`.
    fn pack(mut self, numbers: &mut Vec<i32>) {
        self.describe(&mut Codec::Packing(numbers));
    }

    /// The value that `numbers` stand for.
    fn unpack(numbers: &[i32]) -> Self {
        let (mut row, mut numbers) = (Self::default(), numbers.iter());
        row.describe(&mut Codec::Reading(&mut || numbers.next().copied().unwrap_or(0)));
        row
    }

    /// How many numbers the default value packs to, and so every row of a table.
    fn width() -> usize {
        let mut numbers = Vec::new();
        Self::default().pack(&mut numbers);
        numbers.len()
    }

    /// Writes it alone, as its difference from `base`. Rows written so may differ in width.
    fn write(self, baseline: Option<Self>, writer: &mut BitWriter) {
        let [numbers, baseline] = [Some(self), baseline].map(numbers_of);
        for (index, number) in numbers.into_iter().enumerate() {
            writer.delta(number.wrapping_sub(baseline.get(index).copied().unwrap_or(0)));
        }
    }

    /// Reads what [`Row::write`] wrote.
    fn read(baseline: Option<Self>, reader: &mut BitReader) -> Result<Self, MalformedMessage> {
        let (mut row, baseline, mut outcome) = (Self::default(), numbers_of(baseline), Ok(()));
        let mut baseline = baseline.into_iter();
        let mut next = || {
            let change = reader.delta().inspect_err(|&error| outcome = Err(error));
            change.unwrap_or(0).wrapping_add(baseline.next().unwrap_or(0))
        };
        row.describe(&mut Codec::Reading(&mut next));
        outcome.map(|()| row)
    }
}

fn numbers_of(row: Option<impl NetFields>) -> Vec<i32> {
    let mut numbers = Vec::new();
    row.into_iter().for_each(|row| row.pack(&mut numbers));
    numbers
}

/// Where a row's numbers go to, or come from.
pub enum Codec<'a> {
    /// Each field is appended.
    Packing(&'a mut Vec<i32>),
    /// Each field is overwritten with the next number.
    Reading(&'a mut dyn FnMut() -> i32),
}

impl Codec<'_> {
    /// A field that has its own way to a number and back.
    pub fn cell<T: Copy>(&mut self, field: &mut T, pack: impl Fn(T) -> i32, unpack: impl Fn(i32) -> T) {
        match self {
            Self::Packing(numbers) => numbers.push(pack(*field)),
            Self::Reading(next) => *field = unpack(next()),
        }
    }

    /// A whole number. One that does not fit its field reads as zero.
    pub fn whole<T: Copy + Default + Into<i32> + TryFrom<i32>>(&mut self, field: &mut T) {
        self.cell(field, T::into, |number| T::try_from(number).unwrap_or_default());
    }

    /// An id, a tick or a count.
    pub fn counter(&mut self, field: &mut u32) {
        self.cell(field, u32::cast_signed, i32::cast_unsigned);
    }

    /// True or false.
    pub fn flag(&mut self, field: &mut bool) {
        self.cell(field, i32::from, |number| number != 0);
    }

    /// One of `choices`, told apart by variant alone. An unknown one reads as the first.
    pub fn choice<T: Copy>(&mut self, field: &mut T, choices: &[T]) {
        let place =
            |value| choices.iter().position(|choice| std::mem::discriminant(choice) == std::mem::discriminant(&value));
        let pack = |value| place(value).expect("every variant is listed") as i32;
        self.cell(field, pack, |number| *choices.get(number as usize).unwrap_or(&choices[0]));
    }

    /// A real number, to the nearest of `steps` in each unit.
    pub fn real(&mut self, field: &mut f32, steps: f32) {
        self.cell(
            field,
            |value| (value * steps).round() as i32,
            |number| (number as f32 / steps).clamp(-LARGEST_REAL, LARGEST_REAL),
        );
    }

    /// A real number that cannot be negative, such as a radius.
    pub fn amount(&mut self, field: &mut f32, steps: f32) {
        self.real(field, steps);
        *field = field.max(0.0);
    }

    /// A share from 0 to 1 in `steps` steps, of which only nothing at all reads as 0.
    pub fn share(&mut self, field: &mut f32, steps: f32) {
        self.cell(field, |value| (value * steps).ceil() as i32, |number| (number as f32 / steps).clamp(0.0, 1.0));
    }

    /// A point, to the nearest of `steps` in each metre.
    pub fn point(&mut self, field: &mut Vec3, steps: f32) {
        field.as_mut().iter_mut().for_each(|axis| self.real(axis, steps));
    }

    /// An angle, to the nearest of `steps` in a turn. It reads as from −π to π.
    pub fn angle(&mut self, field: &mut f32, steps: i32) {
        let wrapped = |number: i32| number.wrapping_add(steps / 2).rem_euclid(steps) - steps / 2;
        self.cell(
            field,
            |value| wrapped((value / TAU * steps as f32).round() as i32),
            |number| wrapped(number) as f32 * TAU / steps as f32,
        );
    }

    /// A real number to the last bit, for what prediction resumes from.
    pub fn exact(&mut self, field: &mut f32) {
        let unpack = |number: i32| {
            Some(f32::from_bits(number.cast_unsigned())).filter(|value| value.abs() <= LARGEST_REAL).unwrap_or(0.0)
        };
        self.cell(field, |value| value.to_bits().cast_signed(), unpack);
    }
}
