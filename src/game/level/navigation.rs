//! A level's navigation grids, and queries on where bodies of each size can go.

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::terrain::CLIFF_WANDER;
use super::{Level, FIELD_BOTTOM};
use crate::engine::geometry::{horizontal, DistanceField};
use crate::engine::nav::{NavBounds, NavGrid, SwimSpace, WalkerProfile};
use crate::game::components::{Frame, Walker};
use crate::game::content::{Content, LevelDef};

/// Each grid takes time and memory to bake. Walkers of any further size use the closest match.
const MAX_NAV_GRIDS: usize = 12;
/// The width of a navigation cell, as a share of the body's radius.
const CELL_SIZE_PER_RADIUS: f32 = 0.65;
/// The least and greatest width of a navigation cell, in metres. The distance field holds no finer detail than the
/// least.
const CELL_SIZE_RANGE: (f32, f32) = (0.5, 0.8);
/// A walker has reached a place when its side is within the first distance horizontally, and its feet within the second
/// vertically. In metres.
const ARRIVAL_TOLERANCE: (f32, f32) = (1.0, 2.0);
/// Ground this many metres above the sand counts as raised: a body could fall off it.
const RAISED_HEIGHT: f32 = 1.0;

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
    profiles.into_par_iter().filter_map(|profile| NavGrid::new(solids, extent(def), cell(profile), profile)).collect()
}

fn extent(def: &LevelDef) -> NavBounds {
    NavBounds { radius: def.reach + CLIFF_WANDER, bottom: FIELD_BOTTOM, top: def.surface - 0.5 }
}

impl Level {
    /// The navigation grid for a body of this size, or the closest match if it has none of its own.
    pub fn nav_grid(&self, frame: &Frame) -> &NavGrid {
        let own = frame.walker_profile();
        let difference = |grid: &&NavGrid| {
            let WalkerProfile { radius, height, slope, leap } = grid.profile();
            (radius - own.radius).abs() * 4.0
                + (height - own.height).abs()
                + (slope - own.slope).abs()
                + (leap - own.leap).abs()
        };
        self.nav_grids.iter().min_by(|a, b| difference(a).total_cmp(&difference(b))).expect("a level has a chart")
    }

    /// The space in which a body of this size can swim, treating the body as a sphere.
    pub fn water(&self, frame: &Frame) -> SwimSpace<'_> {
        SwimSpace { field: &self.solids, bounds: extent(&self.def), radius: frame.radius.max(frame.height / 2.0) }
    }

    /// Whether a walker of this size can get from `from` to `to`. It runs no path search.
    pub fn can_walk(&self, frame: &Frame, from: Vec3, to: Vec3) -> bool {
        self.walking_distance(frame, from, to).is_some()
    }

    /// The approximate length of the walk in metres, or `None` if there is no way. It runs no path search.
    pub fn walking_distance(&self, frame: &Frame, from: Vec3, to: Vec3) -> Option<f32> {
        let grid = self.nav_grid(frame);
        let miss = grid.nearest_walkable(to) - to;
        let is_on_grid =
            horizontal(miss).length() < frame.radius + ARRIVAL_TOLERANCE.0 && miss.y.abs() < ARRIVAL_TOLERANCE.1;
        is_on_grid.then(|| grid.distance(from, to))?
    }

    /// Whether `feet` is up on a rock, or otherwise well above the sand.
    pub fn is_raised(&self, feet: Vec3) -> bool {
        feet.y > self.on_floor(feet.xz()).y + RAISED_HEIGHT
    }
}
