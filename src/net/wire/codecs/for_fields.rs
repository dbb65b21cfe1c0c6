//! Codecs for game state only, chiefly those that quantise real numbers.

use std::f32::consts::TAU;

use glam::Vec3;

use super::common::bits_for;
use crate::net::wire::enums::NetEnum;
use crate::net::wire::fields::{FieldCodec, RowReader, RowWriter};

/// No length, speed or time in a match comes near this, and no larger one is accepted from a peer.
const LARGEST_REAL: f32 = 10_000.0;

/// A real number or a vector in fixed point: quantised to the nearest of this many steps per unit.
pub struct Fixed(pub f32);

impl FieldCodec<f32> for Fixed {
    fn pack(&self, value: &f32, row: &mut RowWriter) {
        row.number((value * self.0).round() as i32);
    }

    fn unpack(&self, row: &mut RowReader) -> f32 {
        (row.number() as f32 / self.0).clamp(-LARGEST_REAL, LARGEST_REAL)
    }
}

impl FieldCodec<Vec3> for Fixed {
    fn pack(&self, value: &Vec3, row: &mut RowWriter) {
        Each(Self(self.0)).pack(&value.to_array(), row);
    }

    fn unpack(&self, row: &mut RowReader) -> Vec3 {
        Vec3::from_array(Each(Self(self.0)).unpack(row))
    }
}

/// Like [`Fixed`], for a real number that cannot be negative, such as a radius.
pub struct NonNegative(pub f32);

impl FieldCodec<f32> for NonNegative {
    fn pack(&self, value: &f32, row: &mut RowWriter) {
        Fixed(self.0).pack(value, row);
    }

    fn unpack(&self, row: &mut RowReader) -> f32 {
        f32::max(Fixed(self.0).unpack(row), 0.0)
    }
}

/// A fraction from 0 to 1, quantised upward to this many steps, so that only 0 reads as 0.
pub struct Fraction(pub f32);

impl FieldCodec<f32> for Fraction {
    fn pack(&self, value: &f32, row: &mut RowWriter) {
        row.number((value * self.0).ceil() as i32);
    }

    fn unpack(&self, row: &mut RowReader) -> f32 {
        (row.number() as f32 / self.0).clamp(0.0, 1.0)
    }
}

/// An angle in radians, quantised to the nearest of this many steps per turn. It reads as from −π to π.
pub struct Angle(pub i32);

impl Angle {
    fn wrap(&self, steps: i32) -> i32 {
        steps.wrapping_add(self.0 / 2).rem_euclid(self.0) - self.0 / 2
    }
}

impl FieldCodec<f32> for Angle {
    fn pack(&self, value: &f32, row: &mut RowWriter) {
        row.number(self.wrap((value / TAU * self.0 as f32).round() as i32));
    }

    fn unpack(&self, row: &mut RowReader) -> f32 {
        self.wrap(row.number()) as f32 * TAU / self.0 as f32
    }
}

/// A real number or a vector to the last bit, for the state that prediction resumes from. NaN or an absurd size reads
/// as 0.
pub struct Lossless;

impl FieldCodec<f32> for Lossless {
    fn pack(&self, value: &f32, row: &mut RowWriter) {
        row.number(value.to_bits().cast_signed());
    }

    fn unpack(&self, row: &mut RowReader) -> f32 {
        Some(f32::from_bits(row.number().cast_unsigned())).filter(|value| value.abs() <= LARGEST_REAL).unwrap_or(0.0)
    }
}

impl FieldCodec<Vec3> for Lossless {
    fn pack(&self, value: &Vec3, row: &mut RowWriter) {
        Each(Self).pack(&value.to_array(), row);
    }

    fn unpack(&self, row: &mut RowReader) -> Vec3 {
        Vec3::from_array(Each(Self).unpack(row))
    }
}

/// An enum that `net_enum!` lists, as a bit field just wide enough for its variants. See [`RowWriter::bits`].
pub struct PackedVariant;

impl<T: NetEnum> FieldCodec<T> for PackedVariant {
    fn pack(&self, value: &T, row: &mut RowWriter) {
        row.bits(value.index(), bits_for(T::VARIANTS.len() as u32 - 1));
    }

    fn unpack(&self, row: &mut RowReader) -> T {
        T::at_or_first(row.bits(bits_for(T::VARIANTS.len() as u32 - 1)))
    }
}

/// An array: each element by the inner codec.
pub struct Each<C>(pub C);

impl<T, C: FieldCodec<T>, const LENGTH: usize> FieldCodec<[T; LENGTH]> for Each<C> {
    fn pack(&self, values: &[T; LENGTH], row: &mut RowWriter) {
        for value in values {
            self.0.pack(value, row);
        }
    }

    fn unpack(&self, row: &mut RowReader) -> [T; LENGTH] {
        std::array::from_fn(|_| self.0.unpack(row))
    }
}
