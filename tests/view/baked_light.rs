//! The sunlight and the ambient light that are baked into the terrain.

use glam::{Vec2, Vec3Swizzles};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::view::seabed::Seabed;

use crate::REEF;

/// A small level with flat cliffs. On top of them, 14 m beyond its boundary, a roof stands 4 m above (24, 24).
const OUTPOST: &str = "(
    seed: 1, reach: 15, surface: 12, cliff_heights: (3, 3), dune_height: 0, dune_length: 10, mounds: [], rocks: [],
    structures: [(at: (24, 24), lift: 7, parts: [(form: Box(size: (8, 1, 8)), color: (90, 90, 90))])],
    loose_boulders: 0, diver_spawns: [(at: (0, 0), facing: 0), (at: (4, 0), facing: 0)], machine_spawns: [(0, -4)],
    pickups: [], schools: [],
)";

#[test]
fn what_stands_far_beyond_the_boundary_casts_a_shadow_too() {
    let mut assets = built_in_assets();
    assets.insert("levels/outpost.ron", OUTPOST);
    let level = Level::bake(&Content::load(&assets).unwrap(), "outpost", &|_| {}).unwrap();
    let mut scenery = REEF.0.art.scenery("reef").clone();
    (scenery.water.sun_lean, scenery.growth) = ([0.0; 2], Vec::new());
    let terrain = Seabed::build(&level, &scenery, &|_| {}).terrain;
    let light_near = |place: Vec2| {
        let distance = |index: &usize| terrain.vertices[*index].position().xz().distance(place).to_bits();
        let vertex = terrain.vertices[(0..terrain.vertices.len()).min_by_key(distance).unwrap()];
        (vertex.sun, vertex.ambient)
    };
    let (roofed, open) = (light_near(Vec2::splat(24.0)), light_near(Vec2::splat(-24.0)));
    assert!(roofed.0 < 60 && open.0 > 200 && roofed.1 < open.1, "{roofed:?} under the roof, and {open:?} in the open");
}
