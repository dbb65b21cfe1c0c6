//! The rules between two fish: separation, alignment, cohesion and the passing of alarm.
//!
//! Every weight falls to zero at the edge of its range. So a fish that comes into sight causes no jerk,
//! and a search may offer fish that are out of range, or the fish itself, without harm.

use glam::Vec3;

use super::lanes::Lanes;
use super::vectors::Vectors;
use super::Rules;

/// Added to squared distances, in m², so that fish in one place push each other finitely.
pub const SOFTENING: f32 = 1e-4;
/// The mean of the weight `1 - (distance / sight)²` over a ball.
const MEAN_WEIGHT: f32 = 0.4;
/// Alarm is heard in full until the weight falls below one over this.
pub const HEARING: f32 = 4.0;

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

    /// The pull for each metre of offset, which is never above zero.
    #[inline(always)]
    fn rate<L: Lanes>(&self, squared: L) -> L {
        (squared.all(self.at_range) - squared.all(self.strength) / squared).at_most(0.0)
    }
}

/// A school's rules for pairs of its own fish, at its present sight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manners {
    /// In metres.
    pub sight: f32,
    weight_slope: f32,
    attraction: f32,
    attraction_slope: f32,
    repulsion: Repulsion,
}

impl Manners {
    pub fn new(rules: &Rules, sight: f32) -> Self {
        let attraction = rules.cohesion / (sight * rules.neighbours * MEAN_WEIGHT * rules.cohesion_reach.powi(3));
        Self {
            sight,
            weight_slope: -1.0 / (sight * rules.alignment_reach).powi(2),
            attraction,
            attraction_slope: -attraction / (sight * rules.cohesion_reach).powi(2),
            repulsion: Repulsion::new(sight * rules.spacing, rules.separation),
        }
    }

    /// By the names that the compute shader uses.
    pub fn numbers(&self) -> [(&'static str, f32); 6] {
        [
            ("sight", self.sight),
            ("weight_slope", self.weight_slope),
            ("attraction", self.attraction),
            ("attraction_slope", self.attraction_slope),
            ("repulsion", self.repulsion.strength),
            ("repulsion_at_range", self.repulsion.at_range),
        ]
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

    /// Takes in a fish of the same school that lies at `offset`, whose [`softened_square`] is given. Returns its weight.
    #[inline(always)]
    pub fn add_mate(&mut self, manners: &Manners, offset: Vectors<L>, squared: L, velocity: Vec3) -> L {
        let weight = squared.times_plus(squared.all(manners.weight_slope), squared.all(1.0)).at_least(0.0);
        let attraction = squared.times_plus(squared.all(manners.attraction_slope), squared.all(manners.attraction));
        self.pull = self.pull.plus(offset, attraction.at_least(0.0) + manners.repulsion.rate(squared));
        self.flow = self.flow.plus(Vectors::all(weight, velocity), weight);
        self.weight = self.weight + weight;
        weight
    }

    /// Takes in the alarm of a mate that has this weight.
    #[inline(always)]
    pub fn hear(&mut self, weight: L, alarm: f32) {
        self.alarm = self.alarm.greater((weight * HEARING).at_most(alarm));
    }

    /// Takes in a fish of another school that lies at `offset`.
    #[inline(always)]
    pub fn add_stranger(&mut self, repulsion: &Repulsion, offset: Vectors<L>) {
        self.pull = self.pull.plus(offset, repulsion.rate(softened_square(offset)));
    }
}

#[inline(always)]
pub fn softened_square<L: Lanes>(Vectors { x, y, z }: Vectors<L>) -> L {
    x.times_plus(x, y.times_plus(y, z.times_plus(z, x.all(SOFTENING))))
}
