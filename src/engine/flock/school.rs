//! What the fish of one school have in common during a step, and how they begin.

use std::f32::consts::PI;

use glam::Vec3;

use super::bounds::Bounds;
use super::columns::State;
use super::senses::{Manners, Repulsion};
use super::stations::Tracks;
use super::steering::THREAT_MARGIN;
use super::{solids, Guide, Rules, SchoolPlan, Surroundings, Threat};
use crate::engine::geometry::level;
use crate::engine::random::Random;

/// Sight shrinks no further than this, in metres.
const MIN_SIGHT: f32 = 0.05;

/// A school, without its fish.
#[derive(Clone, Debug)]
pub struct School {
    pub rules: Rules,
    pub tracks: Tracks,
    pub manners: Manners,
    /// Only those that some fish of the school may be near.
    pub threats: Vec<Threat>,
    /// The share of a neighbour's alarm that a fish takes on.
    pub alarm_passed: f32,
    /// The steepest climb, in metres for each level metre.
    pub max_slope: f32,
    pub fish: usize,
}

impl School {
    pub fn new(plan: &SchoolPlan, guide: Option<&Guide>, surroundings: &Surroundings, random: &mut Random) -> Self {
        let mut school = Self {
            rules: plan.rules.clone(),
            tracks: Tracks::new(guide, &plan.rules, surroundings, random.unit()),
            manners: Manners::default(),
            threats: Vec::new(),
            alarm_passed: 0.0,
            max_slope: libm::tanf(plan.rules.max_pitch),
            fish: plan.fish,
        };
        school.fit_sight();
        school
    }

    /// Fish number `index`, swimming at its station.
    pub fn hatch(&self, index: usize, surroundings: &Surroundings, random: &mut Random) -> State<f32> {
        let variety = ((index as f32 + random.unit()) / self.fish as f32).min(1.0_f32.next_down());
        let lap = random.unit();
        let station = self.tracks.station(variety, lap);
        let (place, flow) = (Vec3::from(station.position), level(station.velocity.into()));
        let speed = flow.length().max(self.rules.min_speed).min(self.rules.max_speed);
        State {
            position: solids::settle(surroundings, place, place).into(),
            velocity: (flow.normalize_or(Vec3::X) * speed).into(),
            alarm: 0.0,
            bank: 0.0,
            stroke: random.unit(),
            variety,
            lap,
            room: 0.0,
        }
    }

    /// Takes in where the school is to be after `seconds`.
    pub fn follow(&mut self, guide: Option<&Guide>, surroundings: &Surroundings, seconds: f32) {
        self.tracks.follow(guide, &self.rules, surroundings, seconds);
        self.fit_sight();
    }

    /// Picks out the threats that matter to fish within `bounds`.
    pub fn watch(&mut self, threats: &[Threat], bounds: &Bounds) {
        self.threats.clear();
        self.threats.reserve(threats.len());
        self.threats.extend(threats.iter().filter(|threat| {
            (threat.centre + threat.radius + threat.alarm).is_finite()
                && threat.radius > 0.0
                && bounds.is_near(&Bounds::point(threat.centre), threat.radius + THREAT_MARGIN)
        }));
    }

    /// How this school's fish avoid another's. The denser school sets the scale, which bounds the cost.
    pub fn wariness_of(&self, other: &Self) -> Repulsion {
        let sight = self.manners.sight.min(other.manners.sight);
        Repulsion::new(sight * self.rules.stranger_spacing, self.rules.stranger_separation)
    }

    fn fit_sight(&mut self) {
        let neighbourhood = self.tracks.volume() * self.rules.neighbours / self.fish.max(1) as f32;
        let sight = libm::cbrtf(neighbourhood * 0.75 / PI).min(self.rules.sight).max(MIN_SIGHT);
        self.manners = Manners::new(&self.rules, sight);
        self.alarm_passed = libm::expf(-sight / self.rules.alarm_reach);
    }
}
