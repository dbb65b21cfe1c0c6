//! 3D vectors of [`Lanes`]. As there, every function must be `#[inline(always)]`.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

use super::lanes::Lanes;

/// One point or direction in each lane of `L`.
#[derive(Clone, Copy, Debug)]
pub struct Vec3Lanes<L> {
    pub x: L,
    pub y: L,
    pub z: L,
}

impl<L: Lanes> Vec3Lanes<L> {
    /// `vector` in every lane of the same kind as `like`.
    #[inline(always)]
    pub fn broadcast(like: L, vector: Vec3) -> Self {
        Self { x: like.broadcast(vector.x), y: like.broadcast(vector.y), z: like.broadcast(vector.z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x.fma(other.x, self.y.fma(other.y, self.z * other.z))
    }

    /// The length, which is never zero, so it is safe to divide by.
    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).at_least(1e-12).lane_sqrt()
    }

    /// Scaled to length 1; shorter only if the vector is nearly zero.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        self * self.length().reciprocal()
    }

    #[inline(always)]
    pub fn clamp_length(self, limit: f32) -> Self {
        self * (self.length().reciprocal() * limit).at_most(1.0)
    }

    #[inline(always)]
    pub fn with_y(self, y: L) -> Self {
        Self { y, ..self }
    }

    /// The horizontal part, turned a quarter turn to the left.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self { x: self.z, y: self.y.broadcast(0.0), z: -self.x }
    }

    /// `self + step * factor`, fused where the processor can.
    #[inline(always)]
    pub fn add_scaled(self, step: Self, factor: L) -> Self {
        Self { x: step.x.fma(factor, self.x), y: step.y.fma(factor, self.y), z: step.z.fma(factor, self.z) }
    }

    /// See [`Lanes::replaced`].
    #[inline(always)]
    pub fn replaced(self, mask: u64, other: Self) -> Self {
        Self { x: self.x.replaced(mask, other.x), y: self.y.replaced(mask, other.y), z: self.z.replaced(mask, other.z) }
    }

    #[inline(always)]
    pub fn lane(&mut self, index: usize) -> Vec3 {
        Vec3::new(*self.x.lane(index), *self.y.lane(index), *self.z.lane(index))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, index: usize, vector: Vec3) {
        (*self.x.lane(index), *self.y.lane(index), *self.z.lane(index)) = vector.into();
    }
}

impl<L: Lanes> Add for Vec3Lanes<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<L: Lanes> Sub for Vec3Lanes<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<L: Lanes> Mul<L> for Vec3Lanes<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl From<Vec3> for Vec3Lanes<f32> {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        Self::broadcast(0.0, vector)
    }
}

impl From<Vec3Lanes<f32>> for Vec3 {
    #[inline(always)]
    fn from(mut vector: Vec3Lanes<f32>) -> Self {
        vector.lane(0)
    }
}
