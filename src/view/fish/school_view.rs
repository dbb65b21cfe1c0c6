//! Distributes a device's fish among the schools, and sizes them so that a school hides as much at any count.

use std::f32::consts::PI;

use crate::game::components::School;

/// The density at which fish have their species' own length, in fish per cubic metre.
const NOMINAL_DENSITY: f32 = 4.0;
/// The fewest fish in a match. With more, cover is thinned to look as it does with this many.
pub const MIN_FISH: u32 = 2_000;
/// The most fish in a match.
pub const MAX_MATCH_FISH: u32 = 250_000;
/// The most fish in the aquarium.
pub const MAX_AQUARIUM_FISH: u32 = 1_000_000;
/// A fish's length goes as the density of its school to the power of minus this.
const LENGTH_EXPONENT: f32 = 0.27;
/// Up to this many fish in all, none is under half its species' length. Beyond it all shrink, or they would overlap.
const CROWDED_FISH: f32 = 100_000.0;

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
    /// The fraction of the school's fish that would hide as much as the school does with [`MIN_FISH`] in the match.
    pub density_scale: f32,
}

impl SchoolView {
    /// The view of a school whose species has the index `species`, and fish of `species_length` metres.
    pub fn new(id: u32, school: &School, species: usize, species_length: f32) -> Self {
        let volume = PI * school.radius.powi(2) * (school.length + school.radius * 4.0 / 3.0);
        Self {
            id,
            species,
            share: school.share,
            radius: school.radius,
            nominal: (species_length, NOMINAL_DENSITY * volume),
            length: species_length,
            density_scale: 1.0,
        }
    }

    /// The length of this school's fish when it has `own` of `all` the fish.
    fn fish_length_for(&self, own: f32, all: f32) -> f32 {
        let smallest = 0.5 * (CROWDED_FISH / all).min(1.0).powf(LENGTH_EXPONENT);
        self.nominal.0 * (self.nominal.1 / own).powf(LENGTH_EXPONENT).clamp(smallest, 1.45)
    }
}

/// Yields each school's part of `fish`, and sets the school's fish length and density scale to suit.
pub fn distribute_fish(fish: usize, schools: &mut [SchoolView]) -> impl Iterator<Item = usize> + '_ {
    let (mut left, mut shares) = (fish, schools.iter().map(|school| school.share).sum::<f32>());
    let min_ratio = (MIN_FISH as f32 / fish as f32).min(1.0);
    schools.iter_mut().map(move |school| {
        let own = ((left as f32 * school.share / shares).round() as usize).min(left);
        (left, shares) = (left - own, shares - school.share);
        school.length = school.fish_length_for(own as f32, fish as f32);
        school.density_scale = min_ratio
            * (school.fish_length_for(own as f32 * min_ratio, fish as f32 * min_ratio) / school.length).powi(2);
        own
    })
}
