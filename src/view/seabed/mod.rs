//! The level as it is seen: its surface with light baked in, and all that grows on it. No GPU is needed here.

mod forms;
mod growth;
mod light;
mod scenery;
mod surface;

pub use growth::Bed;
pub use light::{openness, sunlight};
pub use scenery::{Scenery, Water};
pub use surface::{Chunk, Ground, Surface};

use crate::game::level::Level;

/// Everything about a level that is drawn and never changes.
pub struct Seabed {
    /// Its water and light.
    pub water: Water,
    /// Its sand and rock.
    pub surface: Surface,
    /// One for each kind of growth.
    pub beds: Vec<Bed>,
}

impl Seabed {
    /// Builds it on all threads, calling `progress` from any of them with the share done.
    pub fn build(level: &Level, scenery: &Scenery, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let to_sun = scenery.water.to_sun();
        let mut surface = Surface::trace(level, to_sun, &|share| progress(share * 0.8));
        let beds = growth::sow(level, &surface, &scenery.growth);
        progress(0.9);
        growth::cast_shadows(&beds, to_sun, &mut surface.vertices);
        Self { water: scenery.water.clone(), surface, beds }
    }
}
