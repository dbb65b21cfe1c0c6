//! Baking a level's navigation grids.

use rayon::prelude::*;

use super::distance_field::FIELD_BOTTOM;
use super::terrain::CLIFF_WANDER;
use crate::engine::geometry::DistanceField;
use crate::engine::nav::{NavBounds, NavGrid, WalkerProfile};
use crate::game::components::{Frame, Walker};
use crate::game::content::{Content, LevelDef};

/// Each grid takes time and memory to bake. Walkers of any further size use the closest match.
const MAX_NAV_GRIDS: usize = 12;
/// The width of a navigation cell, as a share of the body's radius.
const CELL_SIZE_PER_RADIUS: f32 = 0.65;
/// The least and greatest width of a navigation cell, in metres. The distance field holds no finer detail than the
/// least.
const CELL_SIZE_RANGE: (f32, f32) = (0.5, 0.8);

/// Bakes one navigation grid for the diver, and one for each other size of walker that has anywhere to stand.
pub(super) fn bake_nav_grids(def: &LevelDef, solids: &DistanceField, content: &Content) -> Vec<NavGrid> {
    let walkers = content.blueprints.iter().filter(|blueprint| blueprint.get::<Walker>().is_some());
    let mut profiles = vec![content.diver.frame.walker_profile()];
    for profile in walkers.filter_map(|blueprint| blueprint.get().map(Frame::walker_profile)) {
        if !profiles.contains(&profile) && profiles.len() < MAX_NAV_GRIDS {
            profiles.push(profile);
        }
    }
    let cell =
        |profile: WalkerProfile| (profile.radius * CELL_SIZE_PER_RADIUS).clamp(CELL_SIZE_RANGE.0, CELL_SIZE_RANGE.1);
    profiles
        .into_par_iter()
        .filter_map(|profile| NavGrid::new(solids, nav_bounds(def), cell(profile), profile))
        .collect()
}

/// The part of the level in which bodies navigate.
pub(super) fn nav_bounds(def: &LevelDef) -> NavBounds {
    NavBounds { radius: def.reach + CLIFF_WANDER, bottom: FIELD_BOTTOM, top: def.surface - 0.5 }
}
