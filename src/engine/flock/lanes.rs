//! Arithmetic that is generic over scalar and SIMD lanes, so that each flocking rule is written once.
//!
//! A function that takes [`Lanes`] must be `#[inline(always)]` and keep its arithmetic out of closures: only code that
//! is inlined into the dispatched function may use that function's vector instructions.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x16, f32x8, i32x16, i32x8, mask32x16, mask32x8, prelude::*, u32x16, u32x8};

/// The most fish that are handled at once.
pub const MAX_LANES: usize = 16;

/// One number for each fish being processed: `f32` for one fish, or [`SimdLanes`].
pub trait Lanes:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// `value` in every lane. `self` serves only as proof that the processor has the instructions.
    fn broadcast(self, value: f32) -> Self;
    // `min`, `max`, `sqrt`, `floor`, `copysign` and `mul_add`, under names that do not clash with the types' own.
    fn lane_min(self, other: Self) -> Self;
    fn lane_max(self, other: Self) -> Self;
    fn lane_sqrt(self) -> Self;
    fn lane_floor(self) -> Self;
    fn lane_copysign(self, other: Self) -> Self;
    fn fma(self, factor: Self, addend: Self) -> Self;
    /// A bit mask with one bit set for each lane that is less than `other`'s.
    fn less_than_mask(self, other: Self) -> u64;
    /// These lanes, but with `other`'s in place of those whose bits are set in `mask`.
    fn replaced(self, mask: u64, other: Self) -> Self;
    /// Reads the bits of each lane as two `i16`s: the low one, and the high one.
    fn unpack_i16s(self) -> (Self, Self);
    fn lane(&mut self, index: usize) -> &mut f32;

    #[inline(always)]
    fn at_least(self, low: f32) -> Self {
        self.lane_max(self.broadcast(low))
    }

    #[inline(always)]
    fn at_most(self, high: f32) -> Self {
        self.lane_min(self.broadcast(high))
    }

    #[inline(always)]
    fn clamped(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    /// Clamped to the range from `-limit` to `limit`.
    #[inline(always)]
    fn clamped_symmetric(self, limit: Self) -> Self {
        self.lane_max(-limit).lane_min(limit)
    }

    #[inline(always)]
    fn lane_abs(self) -> Self {
        self.lane_max(-self)
    }

    #[inline(always)]
    fn reciprocal(self) -> Self {
        self.broadcast(1.0) / self
    }

    #[inline(always)]
    fn lane_fract(self) -> Self {
        self - self.lane_floor()
    }

    /// Rises smoothly from 0 to 1 as the value does, and is level outside that range.
    #[inline(always)]
    fn smoothstep(self) -> Self {
        let share = self.clamped(0.0, 1.0);
        share * share * (share * -2.0 + 3.0)
    }

    /// The sine and cosine of an angle given in whole turns, accurate to about 0.001.
    #[inline(always)]
    fn sin_cos_turns(self) -> (Self, Self) {
        (sin_turns(self), sin_turns(self + 0.25))
    }
}

/// [`Lanes`] that are a SIMD vector, and so are loaded from columns and stored to them.
pub trait SimdLanes: Lanes {
    const COUNT: usize;
    /// How many lanes one register holds.
    const PER_REGISTER: usize;

    /// Loads the values of a column from index `first` on. As in `broadcast`, `self` is only proof.
    fn load(self, column: &[f32], first: usize) -> Self;
    fn store(self, column: &mut [f32], first: usize);
    /// Writes `first` plus the index of each lane that is set in `mask` to the front of `list`, and returns how many
    /// there are. It overwrites [`Self::COUNT`] entries in all.
    fn store_indices(self, mask: u64, first: u32, list: &mut [u32]) -> usize;
    fn least(self) -> f32;
    fn greatest(self) -> f32;
    /// Quantises four fractions from 0 to 1 into the four bytes of each lane, lowest first.
    fn pack_bytes(fractions: [Self; 4]) -> Self;
    /// Proof for vectors of [`MAX_LANES`], which may take several registers each.
    fn widest(self) -> impl SimdLanes;
    /// Runs `work`, which must be `#[inline(always)]`, in a function of its own that has these vector instructions. A
    /// hot loop then has all the registers to itself.
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R;

    /// A bit mask of the first `count` lanes, or of all if there are no more.
    #[inline(always)]
    fn first_lanes(count: usize) -> u64 {
        (1 << count.min(Self::COUNT)) - 1
    }
}

/// A fast sine of an angle in turns: a parabola for each half wave, with a correction term.
#[inline(always)]
fn sin_turns<L: Lanes>(turns: L) -> L {
    let centred = turns.lane_fract() - 0.5;
    let parabola = centred * (centred.lane_abs() * 16.0 - 8.0);
    parabola * (parabola.lane_abs() * 0.225 + 0.775)
}

impl Lanes for f32 {
    #[inline(always)]
    fn broadcast(self, value: f32) -> Self {
        value
    }
    /// Not `f32::min`, whose handling of NaN costs extra instructions that the SIMD form does not pay.
    #[inline(always)]
    fn lane_min(self, other: Self) -> Self {
        if self < other {
            self
        } else {
            other
        }
    }
    #[inline(always)]
    fn lane_max(self, other: Self) -> Self {
        if self > other {
            self
        } else {
            other
        }
    }
    #[inline(always)]
    fn lane_sqrt(self) -> Self {
        self.sqrt()
    }
    #[inline(always)]
    fn lane_floor(self) -> Self {
        self.floor()
    }
    #[inline(always)]
    fn lane_copysign(self, other: Self) -> Self {
        self.copysign(other)
    }
    /// Not `mul_add`, which is a slow library call where the build cannot assume the instruction.
    #[inline(always)]
    fn fma(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }
    #[inline(always)]
    fn less_than_mask(self, other: Self) -> u64 {
        u64::from(self < other)
    }
    #[inline(always)]
    fn replaced(self, mask: u64, other: Self) -> Self {
        if mask & 1 == 0 {
            self
        } else {
            other
        }
    }
    #[inline(always)]
    fn unpack_i16s(self) -> (Self, Self) {
        (f32::from(self.to_bits() as i16), f32::from((self.to_bits() >> 16) as i16))
    }
    #[inline(always)]
    fn lane(&mut self, _: usize) -> &mut f32 {
        self
    }
}

macro_rules! impl_simd_lanes {
    ($floats:ident, $integers:ident, $mask:ident, $indices:ident) => {
        impl<S: Simd> Lanes for $floats<S> {
            #[inline(always)]
            fn broadcast(self, value: f32) -> Self {
                Self::splat(self.simd, value)
            }
            #[inline(always)]
            fn lane_min(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline(always)]
            fn lane_max(self, other: Self) -> Self {
                self.max(other)
            }
            #[inline(always)]
            fn lane_sqrt(self) -> Self {
                self.sqrt()
            }
            #[inline(always)]
            fn lane_floor(self) -> Self {
                self.floor()
            }
            #[inline(always)]
            fn lane_copysign(self, other: Self) -> Self {
                self.copysign(other)
            }
            #[inline(always)]
            fn fma(self, factor: Self, addend: Self) -> Self {
                self.mul_add(factor, addend)
            }
            #[inline(always)]
            fn less_than_mask(self, other: Self) -> u64 {
                self.simd_lt(other).to_bitmask()
            }
            #[inline(always)]
            fn replaced(self, mask: u64, other: Self) -> Self {
                $mask::from_bitmask(self.simd, mask).select(other, self)
            }
            #[inline(always)]
            fn unpack_i16s(self) -> (Self, Self) {
                let pairs: $integers<S> = self.bitcast();
                (((pairs << 16) >> 16).to_float(), (pairs >> 16).to_float())
            }
            #[inline(always)]
            fn lane(&mut self, index: usize) -> &mut f32 {
                &mut self[index]
            }
        }

        impl<S: Simd> SimdLanes for $floats<S> {
            const COUNT: usize = <Self as SimdBase<S>>::LEN;
            const PER_REGISTER: usize = <S::f32s as SimdBase<S>>::LEN;

            #[inline(always)]
            fn load(self, column: &[f32], first: usize) -> Self {
                Self::from_slice(self.simd, &column[first..first + Self::COUNT])
            }
            #[inline(always)]
            fn store(self, column: &mut [f32], first: usize) {
                self.store_slice(&mut column[first..first + Self::COUNT]);
            }
            #[inline(always)]
            fn store_indices(self, mask: u64, first: u32, list: &mut [u32]) -> usize {
                $indices(self.simd, mask, first).store_slice(&mut list[..Self::COUNT]);
                mask.count_ones() as usize
            }
            #[inline(always)]
            fn least(self) -> f32 {
                self.reduce_min()
            }
            #[inline(always)]
            fn greatest(self) -> f32 {
                self.reduce_max()
            }
            #[inline(always)]
            fn pack_bytes(fractions: [Self; 4]) -> Self {
                let mut packed = $integers::splat(fractions[0].simd, 0);
                for fraction in fractions.into_iter().rev() {
                    packed = (packed << 8) | (fraction.clamped(0.0, 1.0) * 255.0 + 0.5).to_int::<$integers<S>>();
                }
                packed.bitcast()
            }
            #[inline(always)]
            fn widest(self) -> impl SimdLanes {
                f32x16::splat(self.simd, 0.0)
            }
            #[inline(always)]
            fn outlined<R>(self, work: impl FnOnce() -> R) -> R {
                outlined(self.simd, work)
            }
        }
    };
}

impl_simd_lanes!(f32x8, i32x8, mask32x8, indices_of_8);
impl_simd_lanes!(f32x16, i32x16, mask32x16, indices_of_16);

#[inline(never)]
fn outlined<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}

/// By a table, since only AVX-512 has an instruction to compress a vector.
#[inline(always)]
fn indices_of_8<S: Simd>(simd: S, mask: u64, first: u32) -> u32x8<S> {
    static SET_LANES: [[u32; 8]; 256] = {
        let (mut table, mut mask) = ([[0; 8]; 256], 0);
        while mask < table.len() {
            let (mut bits, mut count) = (mask, 0);
            while bits != 0 {
                table[mask][count] = bits.trailing_zeros();
                (bits, count) = (bits & (bits - 1), count + 1);
            }
            mask += 1;
        }
        table
    };
    u32x8::from_slice(simd, &SET_LANES[usize::from(mask as u8)]) + first
}

#[inline(always)]
fn indices_of_16<S: Simd>(simd: S, mask: u64, first: u32) -> u32x16<S> {
    let lanes = u32x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    (lanes + first).compress(mask32x16::from_bitmask(simd, mask))
}

/// The indices of the lanes whose bits are set in a mask, lowest first.
#[inline(always)]
pub fn set_lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
