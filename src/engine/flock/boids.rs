//! The boids rules between two fish: separation, alignment and cohesion, and the spread of alarm.
//!
//! Every weight falls to zero at the edge of its range. So a fish that comes into sight causes no jerk, and a search
//! may harmlessly offer fish that are out of range, or the fish itself.

use glam::Vec3;

use super::lanes::Lanes;
use super::vectors::Vec3Lanes;
use super::FlockRules;

/// Added to squared distances, in m², so that fish in one place push each other finitely.
pub const SOFTENING: f32 = 1e-4;
/// The mean of the weight `1 - (distance / sight)²` over a ball.
const MEAN_WEIGHT: f32 = 0.4;
/// The alarm that a fish takes from a neighbour is capped at this times that neighbour's weight.
pub const ALARM_WEIGHT_GAIN: f32 = 4.0;

/// Separation: a push that grows as one over the distance, and ends at a range.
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

    /// The factor on the offset to the other fish, at this squared distance. It is never above zero.
    #[inline(always)]
    fn rate<L: Lanes>(&self, squared: L) -> L {
        (squared.broadcast(self.at_range) - squared.broadcast(self.strength) / squared).at_most(0.0)
    }
}

/// The coefficients of the boids rules within one school, at its current range of sight.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoidWeights {
    /// In metres.
    pub sight: f32,
    /// Neighbours that are all beyond this many metres may be summed as [`FarSums`].
    pub near_range: f32,
    weight_slope: f32,
    attraction: f32,
    attraction_slope: f32,
    repulsion: Repulsion,
}

impl BoidWeights {
    pub fn new(rules: &FlockRules, sight: f32) -> Self {
        let attraction = rules.cohesion / (sight * rules.neighbours * MEAN_WEIGHT * rules.cohesion_reach.powi(3));
        Self {
            sight,
            near_range: sight
                * if rules.cohesion_reach == rules.alignment_reach { rules.spacing.min(1.0) } else { 1.0 },
            weight_slope: -1.0 / (sight * rules.alignment_reach).powi(2),
            attraction,
            attraction_slope: -attraction / (sight * rules.cohesion_reach).powi(2),
            repulsion: Repulsion::new(sight * rules.spacing, rules.separation),
        }
    }

    /// The coefficients, by their names in the compute shader.
    pub fn uniforms(&self) -> [(&'static str, f32); 6] {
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

/// The sums over a fish's neighbours that the boids rules need, for each lane.
#[derive(Clone, Copy, Debug)]
pub struct NeighbourSums<L> {
    /// Cohesion and both kinds of separation, in m/s. One sum for all three leaves registers free.
    pub force: Vec3Lanes<L>,
    /// The weighted sum of the neighbours' velocities.
    pub velocity_sum: Vec3Lanes<L>,
    /// The sum of the neighbours' weights.
    pub weight: L,
    /// The greatest alarm in sight.
    pub alarm: L,
}

impl<L: Lanes> NeighbourSums<L> {
    /// Empty sums, in lanes of the same kind as `like`.
    #[inline(always)]
    pub fn new(like: L) -> Self {
        let zero = Vec3Lanes::broadcast(like, Vec3::ZERO);
        Self { force: zero, velocity_sum: zero, weight: zero.x, alarm: zero.x }
    }

    /// Adds a fish of the same school at `offset`. Returns its weight.
    #[inline(always)]
    pub fn add_neighbour(&mut self, weights: &BoidWeights, offset: Vec3Lanes<L>, velocity: Vec3) -> L {
        let squared = softened_distance_squared(offset);
        let weight = squared.fma(squared.broadcast(weights.weight_slope), squared.broadcast(1.0)).at_least(0.0);
        let attraction =
            squared.fma(squared.broadcast(weights.attraction_slope), squared.broadcast(weights.attraction));
        self.force = self.force.add_scaled(offset, attraction.at_least(0.0) + weights.repulsion.rate(squared));
        self.velocity_sum = self.velocity_sum.add_scaled(Vec3Lanes::broadcast(weight, velocity), weight);
        self.weight = self.weight + weight;
        weight
    }

    /// Adds the alarm of a neighbour that has this weight.
    #[inline(always)]
    pub fn add_alarm(&mut self, weight: L, alarm: f32) {
        self.alarm = self.alarm.lane_max((weight * ALARM_WEIGHT_GAIN).at_most(alarm));
    }

    /// Adds a fish of another school at `offset`.
    #[inline(always)]
    pub fn add_stranger(&mut self, repulsion: &Repulsion, offset: Vec3Lanes<L>) {
        self.force = self.force.add_scaled(offset, repulsion.rate(softened_distance_squared(offset)));
    }
}

/// The sums over neighbours that are too far away for separation, where cohesion and alignment have the same range.
/// Both rules then have one weight, whose scale is applied once at the end, and nothing is divided.
pub struct FarSums<L> {
    scaled: NeighbourSums<L>,
    /// The softening, less the square of the range.
    bias: L,
    alarm_gain: f32,
}

impl<L: Lanes> FarSums<L> {
    #[inline(always)]
    pub fn new(like: L, weights: &BoidWeights) -> Self {
        let bias = like.broadcast(SOFTENING + 1.0 / weights.weight_slope);
        Self { scaled: NeighbourSums::new(like), bias, alarm_gain: ALARM_WEIGHT_GAIN * weights.weight_slope }
    }

    /// Adds a fish of the same school at `offset`. Returns its weight, in the scale that `add_alarm` takes.
    #[inline(always)]
    pub fn add_neighbour(&mut self, offset: Vec3Lanes<L>, velocity: Vec3) -> L {
        let (Vec3Lanes { x, y, z }, sums) = (offset, &mut self.scaled);
        let weight = x.fma(x, y.fma(y, z.fma(z, self.bias))).at_most(0.0);
        sums.force = sums.force.add_scaled(offset, weight);
        sums.velocity_sum = sums.velocity_sum.add_scaled(Vec3Lanes::broadcast(weight, velocity), weight);
        sums.weight = sums.weight + weight;
        weight
    }

    #[inline(always)]
    pub fn add_alarm(&mut self, weight: L, alarm: f32) {
        self.scaled.alarm = self.scaled.alarm.lane_max((weight * self.alarm_gain).at_most(alarm));
    }

    /// What [`NeighbourSums`] would have made of the same neighbours.
    #[inline(always)]
    pub fn finish(self, weights: &BoidWeights) -> NeighbourSums<L> {
        let NeighbourSums { force, velocity_sum, weight, alarm } = self.scaled;
        NeighbourSums {
            force: force * alarm.broadcast(weights.attraction_slope),
            velocity_sum: velocity_sum * alarm.broadcast(weights.weight_slope),
            weight: weight * weights.weight_slope,
            alarm,
        }
    }
}

#[inline(always)]
fn softened_distance_squared<L: Lanes>(Vec3Lanes { x, y, z }: Vec3Lanes<L>) -> L {
    x.fma(x, y.fma(y, z.fma(z, x.broadcast(SOFTENING))))
}
