//! Chooses the vector instructions that the SIMD step runs on, and with them how many fish it handles at once.

use fearless_simd::{dispatch, f32x16, f32x8, prelude::*, Level};

use super::lanes::{SimdLanes, MAX_LANES};

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    /// Such as `avx2` or `neon`.
    pub name: &'static str,
    pub level: Level,
}

impl InstructionSet {
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self { name: "scalar", level: Level::new() })
    }

    /// Every set that this processor has, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let sets = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(target_arch = "aarch64")]
        let sets = [("neon", best.as_neon().map(Level::Neon))];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
        let sets = [("scalar", Some(best))];
        sets.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? }))
    }

    /// Runs `kernel` with these instructions: on 16 lanes where a register holds that many, and otherwise on 8.
    pub fn run<K: SimdKernel>(self, kernel: K) -> K::Output {
        dispatch!(self.level, simd => run_on(simd, kernel))
    }
}

/// Work that is generic over the width of its vectors.
pub trait SimdKernel {
    type Output;

    /// `like` is only proof that the processor has the instructions. An implementation must be `#[inline(always)]`.
    fn run<V: SimdLanes>(self, like: V) -> Self::Output;
}

#[inline(always)]
fn run_on<S: Simd, K: SimdKernel>(simd: S, kernel: K) -> K::Output {
    if const { <S::f32s as SimdBase<S>>::LEN >= MAX_LANES } {
        kernel.run(f32x16::splat(simd, 0.0))
    } else {
        kernel.run(f32x8::splat(simd, 0.0))
    }
}
