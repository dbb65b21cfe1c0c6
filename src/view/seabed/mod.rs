//! Builds a level's static geometry: terrain and structures with baked lighting, and scattered plants. Nothing here
//! needs a GPU.

mod chunked_mesh;
mod forms;
mod influence_grid;
mod occlusion;
mod plant;
mod scenery;
mod static_lights;
mod structure_lod;
mod structures;
mod terrain;
mod terrain_lod;
mod vegetation;

pub use chunked_mesh::{Chunk, ChunkedMesh, SEABED_TOLERANCES};
pub use forms::PLANT_LODS;
pub use occlusion::{ambient_visibility, sun_visibility};
pub use plant::{Plant, PlantInstance, PlantVertex};
pub use scenery::{AmbientAnimal, Scenery, Water};
use static_lights::LightGrid;
pub use static_lights::StaticLight;
use structures::StructureMesh;
pub use structures::StructureVertex;
use terrain::TerrainMesh;
pub use terrain::TerrainVertex;
pub use vegetation::PlantGroup;

use crate::game::level::Level;

/// Everything in a level that is drawn and never changes.
pub struct Seabed {
    /// The level's lighting and water colours.
    pub water: Water,
    /// The sand and rock.
    pub terrain: ChunkedMesh<TerrainVertex>,
    /// The ships, bones and basalt.
    pub structures: ChunkedMesh<StructureVertex>,
    /// One group for each kind of plant in the scenery.
    pub plant_groups: Vec<PlantGroup>,
    /// The static lights. They are already baked into the vertices, and are kept to draw their halos.
    pub lights: Vec<StaticLight>,
}

impl Seabed {
    /// Builds a level's geometry on all threads. `progress` is called from any of them, with the fraction done.
    pub fn build(level: &Level, scenery: &Scenery, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let to_sun = scenery.water.to_sun();
        let ground = level.build_ground();
        let mut terrain = TerrainMesh::build(level, &ground, to_sun, &|share| progress(share * 0.8));
        let mut structures = StructureMesh::build(level, &ground, to_sun);
        drop(ground);
        let plant_groups = vegetation::scatter(level, &terrain, &structures, &scenery.growth);
        progress(0.9);
        vegetation::bake_shadows(&plant_groups, to_sun, &mut terrain.vertices);
        let plant_lights = plant_groups.iter().flat_map(|group| group.lights.iter().copied());
        let lights =
            Vec::from_iter(plant_lights.chain(static_lights::vent_lights(level)).chain(structures::lamp_lights(level)));
        let light_grid = LightGrid::new(&lights);
        terrain.bake_static_lights(&light_grid);
        structures.bake_static_lights(&light_grid);
        drop(light_grid);
        let (terrain, structures) =
            rayon::join(|| terrain_lod::simplify(terrain, level), || structure_lod::simplify(&structures));
        Self { water: scenery.water.clone(), terrain, structures, plant_groups, lights }
    }
}
