//! Arithmetic that reads the same for one fish and for eight, so that each rule is written once.
//!
//! Whatever takes [`Lanes`] must be `#[inline(always)]` and keep its arithmetic out of closures: only
//! code that is inlined into the dispatched function may use that function's vector instructions.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x8, prelude::*, Level};

/// How many fish the vector step handles at once.
pub const WIDTH: usize = 8;

/// The instruction set that the vector step runs on, and its name.
pub fn instructions() -> (Level, &'static str) {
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

/// One number for each of the fish in hand: `f32` for one, `f32x8` for eight.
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
    /// `value` in every lane. `self` only proves that the instructions exist.
    fn all(self, value: f32) -> Self;
    // These are `min`, `max`, `sqrt`, `floor`, `copysign` and `mul_add`, renamed so as not to clash with them.
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn root(self) -> Self;
    fn rounded_down(self) -> Self;
    fn with_sign_of(self, other: Self) -> Self;
    fn times_plus(self, factor: Self, addend: Self) -> Self;
    /// One bit for each lane that is less than `other`'s.
    fn lanes_below(self, other: Self) -> u64;
    fn lane(&mut self, index: usize) -> &mut f32;

    #[inline(always)]
    fn at_least(self, low: f32) -> Self {
        self.greater(self.all(low))
    }

    #[inline(always)]
    fn at_most(self, high: f32) -> Self {
        self.lesser(self.all(high))
    }

    #[inline(always)]
    fn between(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    /// Clamped to `limit` either side of zero.
    #[inline(always)]
    fn within(self, limit: Self) -> Self {
        self.greater(-limit).lesser(limit)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.greater(-self)
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        self.all(1.0) / self
    }

    #[inline(always)]
    fn fraction(self) -> Self {
        self - self.rounded_down()
    }

    /// The sine and cosine of this many whole turns, to about 0.001.
    #[inline(always)]
    fn sine_and_cosine(self) -> (Self, Self) {
        (sine(self), sine(self + 0.25))
    }
}

/// A parabola for each half wave, bent a little to fit.
#[inline(always)]
fn sine<L: Lanes>(turns: L) -> L {
    let centred = turns.fraction() - 0.5;
    let parabola = centred * (centred.magnitude() * 16.0 - 8.0);
    parabola * (parabola.magnitude() * 0.225 + 0.775)
}

impl Lanes for f32 {
    #[inline(always)]
    fn all(self, value: f32) -> Self {
        value
    }
    /// Not `min`, whose care for NaN costs extra instructions that the vector form does not pay.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if self < other {
            self
        } else {
            other
        }
    }
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if self > other {
            self
        } else {
            other
        }
    }
    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
    #[inline(always)]
    fn rounded_down(self) -> Self {
        self.floor()
    }
    #[inline(always)]
    fn with_sign_of(self, other: Self) -> Self {
        self.copysign(other)
    }
    /// Not `mul_add`, which is a slow library call where the build cannot assume the instruction.
    #[inline(always)]
    fn times_plus(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }
    #[inline(always)]
    fn lanes_below(self, other: Self) -> u64 {
        u64::from(self < other)
    }
    #[inline(always)]
    fn lane(&mut self, _: usize) -> &mut f32 {
        self
    }
}

impl<S: Simd> Lanes for f32x8<S> {
    #[inline(always)]
    fn all(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }
    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
    #[inline(always)]
    fn rounded_down(self) -> Self {
        self.floor()
    }
    #[inline(always)]
    fn with_sign_of(self, other: Self) -> Self {
        self.copysign(other)
    }
    #[inline(always)]
    fn times_plus(self, factor: Self, addend: Self) -> Self {
        self.mul_add(factor, addend)
    }
    #[inline(always)]
    fn lanes_below(self, other: Self) -> u64 {
        self.simd_lt(other).to_bitmask()
    }
    #[inline(always)]
    fn lane(&mut self, index: usize) -> &mut f32 {
        &mut self[index]
    }
}

/// The indices of the bits that are set, from the lowest.
pub fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
