//! Arithmetic that is generic over scalar and SIMD lanes, so that each flocking rule is written once.
//!
//! A function that takes [`Lanes`] must be `#[inline(always)]` and keep its arithmetic out of closures: only code that
//! is inlined into the dispatched function may use that function's vector instructions.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x8, prelude::*, Level};

/// How many fish the SIMD step handles at once.
pub const SIMD_WIDTH: usize = 8;

/// The instruction set that the SIMD step runs on, and its name.
pub fn simd_level() -> (Level, &'static str) {
    let best = Level::new();
    // Eight lanes fill an AVX2 register, so processors that have AVX-512 share that path.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let named = (best.as_avx2().map(|avx2| (Level::Avx2(avx2), "avx2")))
        .or(best.as_sse4_2().map(|_| (best, "sse4.2")))
        .or(best.as_sse2().map(|_| (best, "sse2")));
    #[cfg(target_arch = "aarch64")]
    let named = best.as_neon().map(|_| (best, "neon"));
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
    let named = None;
    named.unwrap_or((best, "scalar"))
}

/// One number for each fish being processed: `f32` for one fish, `f32x8` for eight.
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

    /// The sine and cosine of an angle given in whole turns, accurate to about 0.001.
    #[inline(always)]
    fn sin_cos_turns(self) -> (Self, Self) {
        (sin_turns(self), sin_turns(self + 0.25))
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
    fn lane(&mut self, _: usize) -> &mut f32 {
        self
    }
}

impl<S: Simd> Lanes for f32x8<S> {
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
    fn lane(&mut self, index: usize) -> &mut f32 {
        &mut self[index]
    }
}

/// The indices of the lanes whose bits are set in a mask, lowest first.
pub fn set_lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
