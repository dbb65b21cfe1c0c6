//! The rules between two fish: separation, alignment, cohesion and the passing of alarm.
//!
//! Every weight falls to zero at the edge of its range. So a fish that comes into sight causes no jerk,
//! and a search may offer fish that are out of range, or the fish itself, without harm.

use glam::Vec3;

use super::lanes::{Lanes, Vectors};
use super::Rules;

/// Added to squared distances, in m², so that fish in one place push each other finitely.
const SOFTENING: f32 = 1e-4;
/// The mean of the weight `1 - (distance / sight)²` over a ball.
const MEAN_WEIGHT: f32 = 0.4;
/// Alarm is heard in full until the weight falls below one over this.
const HEARING: f32 = 4.0;

/// A push that grows as one over the distance, and ends at a range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Repulsion {
    /// In metres.
    pub range: f32,
    strength: f32,
    at_range: f32,
}

impl Repulsion {
    /// `speed` is in m/s, and is the push at about 0.6 of the range.
    pub fn new(range: f32, speed: f32) -> Self {
        Self { range, strength: speed * range, at_range: speed / range }
    }

    /// The push for each metre of offset.
    #[inline(always)]
    fn rate<L: Lanes>(&self, squared: L) -> L {
        (squared.all(self.strength) / squared - self.at_range).at_least(0.0)
    }
}

/// A school's rules for pairs of its own fish, at its present sight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manners {
    /// In metres.
    pub sight: f32,
    weight_slope: f32,
    attraction: f32,
    repulsion: Repulsion,
}

impl Manners {
    pub fn new(rules: &Rules, sight: f32) -> Self {
        Self {
            sight,
            weight_slope: -1.0 / (sight * sight),
            attraction: rules.cohesion / (sight * rules.neighbours * MEAN_WEIGHT),
            repulsion: Repulsion::new(sight * rules.spacing, rules.separation),
        }
    }
}

/// What the fish in hand have gathered from those around them.
#[derive(Clone, Copy, Debug)]
pub struct Senses<L> {
    /// Cohesion and both kinds of separation, in m/s. One sum for all three leaves registers free.
    pub pull: Vectors<L>,
    /// The weighted sum of the neighbours' velocities.
    pub flow: Vectors<L>,
    /// The sum of those weights.
    pub weight: L,
    /// The greatest alarm in sight.
    pub alarm: L,
}

impl<L: Lanes> Senses<L> {
    /// Nothing sensed yet, in lanes of the same kind as `like`.
    #[inline(always)]
    pub fn new(like: L) -> Self {
        let none = Vectors::all(like, Vec3::ZERO);
        Self { pull: none, flow: none, weight: none.x, alarm: none.x }
    }

    /// Takes in a fish of the same school that lies at `offset`.
    #[inline(always)]
    pub fn add_mate(&mut self, manners: &Manners, offset: Vectors<L>, velocity: Vec3, alarm: f32) {
        let squared = softened_square(offset);
        let weight = squared.times_plus(squared.all(manners.weight_slope), squared.all(1.0)).at_least(0.0);
        self.pull = self.pull.plus(offset, weight * manners.attraction - manners.repulsion.rate(squared));
        self.flow = self.flow.plus(Vectors::all(weight, velocity), weight);
        self.weight = self.weight + weight;
        self.alarm = self.alarm.greater((weight * HEARING).at_most(alarm));
    }

    /// Takes in a fish of another school that lies at `offset`.
    #[inline(always)]
    pub fn add_stranger(&mut self, repulsion: &Repulsion, offset: Vectors<L>) {
        self.pull = self.pull.plus(offset, -repulsion.rate(softened_square(offset)));
    }
}

#[inline(always)]
fn softened_square<L: Lanes>(Vectors { x, y, z }: Vectors<L>) -> L {
    x.times_plus(x, y.times_plus(y, z.times_plus(z, x.all(SOFTENING))))
}
