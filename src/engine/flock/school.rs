//! The values that the fish of one school share during a step, and the spawning of new fish.

use std::f32::consts::PI;

use glam::Vec3;

use super::aabb::Aabb;
use super::boids::{BoidWeights, Repulsion};
use super::environment::THREAT_MARGIN;
use super::formation::Formation;
use super::soa::FishState;
use super::{obstacles, FlockEnvironment, FlockRules, SchoolGuide, SchoolSpec, Threat};
use crate::engine::geometry::horizontal;
use crate::engine::random::Random;

/// Sight shrinks no further than this, in metres.
const MIN_SIGHT: f32 = 0.05;

/// Everything about a school except its fish.
#[derive(Clone, Debug)]
pub struct SchoolParams {
    pub rules: FlockRules,
    pub formation: Formation,
    pub weights: BoidWeights,
    /// The threats that some fish of the school may be near.
    pub threats: Vec<Threat>,
    /// The share of a neighbour's alarm that a fish takes on.
    pub alarm_passed: f32,
    /// The steepest climb, in metres for each horizontal metre.
    pub max_slope: f32,
    pub fish_count: usize,
}

impl SchoolParams {
    pub fn new(
        spec: &SchoolSpec,
        guide: Option<&SchoolGuide>,
        environment: &FlockEnvironment,
        random: &mut Random,
    ) -> Self {
        let mut school = Self {
            rules: spec.rules.clone(),
            formation: Formation::new(guide, &spec.rules, environment, random.unit()),
            weights: BoidWeights::default(),
            threats: Vec::new(),
            alarm_passed: 0.0,
            max_slope: libm::tanf(spec.rules.max_pitch),
            fish_count: spec.fish,
        };
        school.fit_sight();
        school
    }

    /// A new fish with this index, swimming at its station.
    pub fn spawn_fish(&self, index: usize, environment: &FlockEnvironment, random: &mut Random) -> FishState<f32> {
        let variation = ((index as f32 + random.unit()) / self.fish_count as f32).min(1.0_f32.next_down());
        let lap = random.unit();
        let station = self.formation.station(variation, lap);
        let (place, flow) = (Vec3::from(station.position), horizontal(station.velocity.into()));
        let speed = flow.length().max(self.rules.min_speed).min(self.rules.max_speed);
        FishState {
            position: obstacles::resolve_penetration(environment, place, place).into(),
            velocity: (flow.normalize_or(Vec3::X) * speed).into(),
            alarm: 0.0,
            bank: 0.0,
            tail_phase: random.unit(),
            variation,
            lap,
            free_distance: 0.0,
        }
    }

    /// Moves the formation to `guide`, `seconds` after the last call, and refits sight to the new density.
    pub fn follow(&mut self, guide: Option<&SchoolGuide>, environment: &FlockEnvironment, seconds: f32) {
        self.formation.follow(guide, &self.rules, environment, seconds);
        self.fit_sight();
    }

    /// Keeps the threats that can affect fish within `bounds`.
    pub fn select_threats(&mut self, threats: &[Threat], bounds: &Aabb) {
        self.threats.clear();
        self.threats.reserve(threats.len());
        self.threats.extend(threats.iter().filter(|threat| {
            (threat.centre + threat.radius + threat.alarm).is_finite()
                && threat.radius > 0.0
                && bounds.is_near(&Aabb::point(threat.centre), threat.radius + THREAT_MARGIN)
        }));
    }

    /// The separation of this school's fish from `other`'s. The denser school sets the range, which bounds the cost.
    pub fn repulsion_from(&self, other: &Self) -> Repulsion {
        let sight = self.weights.sight.min(other.weights.sight);
        Repulsion::new(sight * self.rules.stranger_spacing, self.rules.stranger_separation)
    }

    fn fit_sight(&mut self) {
        let neighbourhood = self.formation.volume() * self.rules.neighbours / self.fish_count.max(1) as f32;
        let sight = libm::cbrtf(neighbourhood * 0.75 / PI).min(self.rules.sight).max(MIN_SIGHT);
        self.weights = BoidWeights::new(&self.rules, sight);
        self.alarm_passed = libm::expf(-sight / self.rules.alarm_reach);
    }
}
