//! A small seeded pseudo-random generator. It is written here, and not taken from a crate, because a match must repeat
//! from its seed in every release and on every processor.

use glam::Vec3;

/// A SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    /// A generator whose whole sequence follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// An independent generator, so that one caller's draws do not shift another's.
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix_bits(self.state)
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        unit_from_bits(self.bits())
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A number in `-1.0..1.0`.
    pub fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    /// An index in `0..count`, or 0 if `count` is 0.
    pub fn index(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A point drawn uniformly from the unit ball.
    pub fn in_ball(&mut self) -> Vec3 {
        loop {
            let point = Vec3::new(self.signed(), self.signed(), self.signed());
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}

/// SplitMix64's finaliser: mixes `value` so that every input bit affects every output bit.
#[inline]
pub fn mix_bits(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Turns random bits into a number in `0.0..1.0`.
#[inline]
pub fn unit_from_bits(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}
