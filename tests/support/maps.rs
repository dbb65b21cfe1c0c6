//! Finds and loads the Moving AI benchmark maps. They are not in the repository, so they may be absent.

use std::path::{Path, PathBuf};

use shoalfire::engine::nav::moving_ai::{self, ScenarioQuery};
use shoalfire::engine::nav::BitGrid;

/// The folder that `SHOALFIRE_MAPS` names, or else `../shared/maps` beside the repository.
pub fn folder() -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/maps");
    std::env::var_os("SHOALFIRE_MAPS").map_or_else(beside, PathBuf::from)
}

/// A map and its queries, or `None`, with a word on standard error, if the map is not there.
pub fn load(name: &str) -> Option<(BitGrid, Vec<ScenarioQuery>)> {
    let map = folder().join(format!("{name}.map"));
    if !map.exists() {
        // Past the test harness, which hides what a passing test prints.
        let note = format!("skipped: there is no {}; set SHOALFIRE_MAPS to its folder\n", map.display());
        _ = std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes());
        return None;
    }
    Some(moving_ai::load(&map, &map.with_extension("map.scen")).unwrap())
}
