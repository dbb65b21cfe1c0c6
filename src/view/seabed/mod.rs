//! The level as it is seen: its surface with light baked in, and all that grows on it. No GPU is needed here.

mod forms;
mod glow;
mod growth;
mod light;
mod scenery;
mod structures;
mod surface;

pub use glow::Glow;
use glow::Glows;
pub use growth::Bed;
pub use light::{openness, sunlight};
pub use scenery::{Scenery, Water};
pub use structures::{Built, Structures};
pub use surface::{Chunk, Ground, Surface};

use crate::game::level::Level;

/// Everything about a level that is drawn and never changes.
pub struct Seabed {
    /// Its water and light.
    pub water: Water,
    /// Its sand and rock.
    pub surface: Surface,
    /// Its ships, bones and basalt.
    pub structures: Structures,
    /// One for each kind of growth.
    pub beds: Vec<Bed>,
    /// All that shines in it.
    pub glows: Vec<Glow>,
}

impl Seabed {
    /// Builds it on all threads, calling `progress` from any of them with the share done.
    pub fn build(level: &Level, scenery: &Scenery, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let to_sun = scenery.water.to_sun();
        let mut surface = Surface::trace(level, to_sun, &|share| progress(share * 0.8));
        let mut structures = Structures::build(level, to_sun);
        let beds = growth::sow(level, &surface, &structures, &scenery.growth);
        progress(0.9);
        growth::cast_shadows(&beds, to_sun, &mut surface.vertices);
        let living = beds.iter().flat_map(|bed| bed.glows.iter().copied());
        let glows = Vec::from_iter(living.chain(glow::vents(level)).chain(structures::lamps(level)));
        let by_square = Glows::new(&glows);
        surface.light_with(&by_square);
        structures.light_with(&by_square);
        Self { water: scenery.water.clone(), surface, structures, beds, glows }
    }
}
