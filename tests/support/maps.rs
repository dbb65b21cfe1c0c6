//! Finds and loads the Moving AI benchmark maps. They are not in the repository, so they may be absent.

use std::path::{Path, PathBuf};

use shoalfire::engine::nav::moving_ai::{self, ScenarioQuery};
use shoalfire::engine::nav::BitGrid;

/// The folder that `SHOALFIRE_MAPS` names, or else `../shared/maps` beside the repository.
pub fn folder() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/maps");
    std::env::var_os("SHOALFIRE_MAPS").map_or_else(beside, PathBuf::from)
}

/// A map and its queries, or why they cannot be read.
pub fn try_load(name: &str) -> Result<(BitGrid, Vec<ScenarioQuery>), String> {
    let map = folder().join(format!("{name}.map"));
    moving_ai::load(&map, &map.with_extension("map.scen"))
        .map_err(|error| format!("{error}; SHOALFIRE_MAPS names the folder of the Moving AI maps"))
}

/// A map and its queries, for a test that has the prerequisite `maps`. Panics if they cannot be read.
#[allow(dead_code, reason = "the benchmarks use only `try_load`")]
pub fn load(name: &str) -> (BitGrid, Vec<ScenarioQuery>) {
    try_load(name).unwrap_or_else(|cause| panic!("{cause}"))
}
