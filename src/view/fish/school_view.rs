//! Distributes a device's fish among the schools, and sizes them to suit their number.

use std::f32::consts::PI;

use crate::game::components::School;
use crate::view::art::species::FishLook;

/// The density at which fish have their species' own length, in fish per cubic metre.
const NOMINAL_DENSITY: f32 = 4.0;
/// The fewest fish in a match.
pub const MIN_FISH: u32 = 2_000;
/// The most fish in a match.
pub const MAX_MATCH_FISH: u32 = 250_000;
/// The most fish in the aquarium.
pub const MAX_AQUARIUM_FISH: u32 = 1_000_000;
/// A fish's length goes as the density of its school to the power of minus this.
const LENGTH_EXPONENT: f32 = 0.27;
/// Up to this many fish in all, none is under half its species' length. Beyond it all shrink, or they would overlap.
const CROWDED_FISH: f32 = 100_000.0;
/// Boids supply no more than this share of a school's density.
const BOID_SHARE: f32 = 0.8;
/// Boids of this density are drawn even where the rule says that they hide nothing.
const LEAST_DENSITY: f32 = 0.05;
/// To hide less, boids shrink to no less than this share of their length.
const LEAST_LENGTH: f32 = 0.7;

/// What the view knows of one school, besides its fish.
pub struct SchoolView {
    /// The id of the school's shape in the snapshot.
    pub id: u32,
    /// The index of the school's species in `Art::species`.
    pub species: usize,
    /// The school's weight when the fish are distributed.
    share: f32,
    /// The radius of the school's shape when it is not being swallowed, in metres.
    pub radius: f32,
    /// The species' length, and the number of fish in this school at which they have that length.
    nominal: (f32, f32),
    /// The length of the school's fish, in metres. With few fish each is larger, so that the school still looks solid.
    pub length: f32,
    /// The area of a fish 1 m long from the side and from above, in m².
    pub silhouette: (f32, f32),
    /// Whether the school swims by other rules than its species'. It then shows only its boids, which obey them.
    pub is_tuned: bool,
}

impl SchoolView {
    /// The view of a school whose species has the index `species`.
    pub fn new(id: u32, school: &School, species: usize, look: &FishLook) -> Self {
        let volume = PI * school.radius.powi(2) * (school.length + school.radius * 4.0 / 3.0);
        Self {
            id,
            species,
            share: school.share,
            radius: school.radius,
            nominal: (look.length, NOMINAL_DENSITY * volume),
            length: look.length,
            silhouette: look.silhouette(),
            is_tuned: false,
        }
    }

    /// The length of a filler near the eye, in metres: about a boid's, unless that would take too many.
    pub fn filler_length(&self) -> f32 {
        self.length.clamp(self.nominal.0 * 0.7, self.nominal.0 * 1.2) * 1.08
    }

    /// Keeps the boids from hiding more than the rule's `density` says, by lowering their `length` and then drawing
    /// fewer. `area_density` is their area in a cubic metre if each were 1 m long. Returns the density that they then
    /// supply, and the shares of them to draw in the rule's clear space round the eye and beyond it.
    pub fn fit_boids(&self, length: &mut f32, area_density: f32, density: f32) -> (f32, (f32, f32)) {
        let most = (density * BOID_SHARE).max(LEAST_DENSITY);
        if self.is_tuned {
            return (0.0, (1.0, 1.0));
        }
        *length = (most / area_density).sqrt().max(*length * LEAST_LENGTH).min(*length);
        let all = area_density * *length * *length;
        (all.min(most), ((LEAST_DENSITY / all).min(1.0), (most / all).min(1.0)))
    }

    /// The length of this school's fish when it has `own` of `all` the fish.
    fn fish_length_for(&self, own: f32, all: f32) -> f32 {
        let smallest = 0.5 * (CROWDED_FISH / all).min(1.0).powf(LENGTH_EXPONENT);
        self.nominal.0 * (self.nominal.1 / own).powf(LENGTH_EXPONENT).clamp(smallest, 1.45)
    }
}

/// Yields each school's part of `fish`, and sets the school's fish length to suit.
pub fn distribute_fish(fish: usize, schools: &mut [SchoolView]) -> impl Iterator<Item = usize> + '_ {
    let (mut left, mut shares) = (fish, schools.iter().map(|school| school.share).sum::<f32>());
    schools.iter_mut().map(move |school| {
        let own = ((left as f32 * school.share / shares).round() as usize).min(left);
        (left, shares) = (left - own, shares - school.share);
        school.length = school.fish_length_for(own as f32, fish as f32);
        own
    })
}
