//! The fish that the aquarium's camera rides with.
//!
//! No boid will do: the GPU's are never read back, and any of the CPU's may be thinned out of the picture or shy from the
//! camera. So a companion is one fish more, which the CPU steps by its school's rules and always draws.

use glam::Vec3;

use super::instancing::SchoolDrawParams;
use super::school_view::SchoolView;
use super::sight_cone::SightCone;
use crate::engine::flock::{Fish, FishState, Flock, FlockEnvironment, Threat};
use crate::engine::geometry::{lerp, smoothstep};
use crate::view::draw::draw_list::FishInstance;

/// A new companion grows to its size in this long.
const GROWTH_SECONDS: f32 = 0.4;
/// A companion's length, as a multiple of a filler's.
const SIZE: f32 = 1.15;
/// Fish make way for the sight of a companion that is nearer to the eye than the first of these, in metres, and not at
/// all beyond the second.
const PARTING_RANGE: (f32, f32) = (4.0, 7.0);
/// A companion is shown this many metres above where the rules put it, clear of its school's back.
const LIFT: f32 = 0.45;
/// In metres.
const ELBOW_ROOM: f32 = 0.25;
/// In a school that circles in one place, a companion has this share of the others' pace. A camera that kept up with
/// them would make its viewer dizzy.
const MILLING_PACE: f32 = 0.45;

pub struct Companion {
    /// The index of its school in the flock.
    pub school: usize,
    state: FishState<f32>,
    age_seconds: f32,
}

impl Companion {
    pub fn new(school: usize, near: Vec3, flock: &Flock, environment: &FlockEnvironment) -> Self {
        Self { school, state: flock.spawn_lone_fish(school, near, environment), age_seconds: 0.0 }
    }

    pub fn step(&mut self, seconds: f32, flock: &Flock, environment: &FlockEnvironment) {
        self.age_seconds += seconds;
        let travel = environment.guides.get(self.school).map_or(0.0, |guide| guide.velocity.length());
        let pace = lerp(MILLING_PACE, 1.0, smoothstep(0.2, 0.8, travel));
        flock.step_lone_fish(self.school, &mut self.state, seconds * pace, environment);
    }

    /// The room that other fish leave round this one while `eye` is near, so that it stands out.
    pub fn elbow_room(&self, eye: Vec3) -> Option<Threat> {
        let centre = self.fish().position;
        (eye.distance(centre) < PARTING_RANGE.0).then_some(Threat { centre, radius: ELBOW_ROOM, alarm: 0.0 })
    }

    pub fn fish(&self) -> Fish {
        let fish = Fish::from(self.state);
        Fish { position: fish.position + Vec3::Y * LIFT, ..fish }
    }

    /// In metres.
    pub fn length(school: &SchoolView) -> f32 {
        school.filler_length() * SIZE
    }

    pub fn instance(&self, school: &SchoolView, params: &SchoolDrawParams) -> FishInstance {
        let Fish { position, velocity, bank, tail_phase, .. } = self.fish();
        let length = Self::length(school) * smoothstep(0.0, GROWTH_SECONDS, self.age_seconds);
        let sun = params.sunlight(self.state.position, 1.0).max(0.6);
        FishInstance {
            velocity_bank: velocity.extend(bank).into(),
            ..FishInstance::new(position, length, velocity, [tail_phase, 0.0, 0.0, sun])
        }
    }

    /// The cone that clears the view of this fish from `eye`, if that is near.
    pub fn sight_cone(&self, school: &SchoolView, eye: Vec3) -> Option<SightCone> {
        let position = self.fish().position;
        let openness = smoothstep(PARTING_RANGE.1, PARTING_RANGE.0, eye.distance(position));
        (openness > 0.0).then(|| SightCone::new(eye, position, Self::length(school) * 0.6, openness))
    }
}
