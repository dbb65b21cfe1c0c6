//! Points and directions in [`Lanes`], under the same rule of inlining.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;

use super::lanes::Lanes;

/// A point or direction for each of the fish in hand.
#[derive(Clone, Copy, Debug)]
pub struct Vectors<L> {
    pub x: L,
    pub y: L,
    pub z: L,
}

impl<L: Lanes> Vectors<L> {
    /// `vector` in every lane of the same kind as `like`.
    #[inline(always)]
    pub fn all(like: L, vector: Vec3) -> Self {
        Self { x: like.all(vector.x), y: like.all(vector.y), z: like.all(vector.z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x.times_plus(other.x, self.y.times_plus(other.y, self.z * other.z))
    }

    /// Never zero, so it is safe to divide by.
    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).at_least(1e-12).root()
    }

    /// Of length 1, or shorter if there is no direction to keep.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self * self.length().inverse()
    }

    #[inline(always)]
    pub fn no_longer_than(self, limit: f32) -> Self {
        self * (self.length().inverse() * limit).at_most(1.0)
    }

    #[inline(always)]
    pub fn with_y(self, y: L) -> Self {
        Self { y, ..self }
    }

    /// The level part, turned a quarter turn to the left.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self { x: self.z, y: self.y.all(0.0), z: -self.x }
    }

    /// `self + step * factor`, fused where the processor can.
    #[inline(always)]
    pub fn plus(self, step: Self, factor: L) -> Self {
        Self {
            x: step.x.times_plus(factor, self.x),
            y: step.y.times_plus(factor, self.y),
            z: step.z.times_plus(factor, self.z),
        }
    }

    #[inline(always)]
    pub fn lane(mut self, index: usize) -> Vec3 {
        Vec3::new(*self.x.lane(index), *self.y.lane(index), *self.z.lane(index))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, index: usize, vector: Vec3) {
        (*self.x.lane(index), *self.y.lane(index), *self.z.lane(index)) = vector.into();
    }
}

impl<L: Lanes> Add for Vectors<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<L: Lanes> Sub for Vectors<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<L: Lanes> Mul<L> for Vectors<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl From<Vec3> for Vectors<f32> {
    #[inline(always)]
    fn from(vector: Vec3) -> Self {
        Self::all(0.0, vector)
    }
}

impl From<Vectors<f32>> for Vec3 {
    #[inline(always)]
    fn from(vector: Vectors<f32>) -> Self {
        vector.lane(0)
    }
}
