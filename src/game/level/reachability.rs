//! Queries on where in a level a body of some size can go.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::baked::Level;
use super::nav_grids::nav_bounds;
use crate::engine::geometry::horizontal;
use crate::engine::nav::{NavGrid, SwimSpace, WalkerProfile};
use crate::game::components::Frame;

/// A walker has reached a place when its side is within the first distance horizontally, and its feet within the second
/// vertically. In metres.
const ARRIVAL_TOLERANCE: (f32, f32) = (1.0, 2.0);
/// Ground this many metres above the sand counts as raised: a body could fall off it.
const RAISED_HEIGHT: f32 = 1.0;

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
        self.nav_grids
            .iter()
            .min_by(|a, b| difference(a).total_cmp(&difference(b)))
            .expect("a level has a navigation grid")
    }

    /// The space in which a body of this size can swim, treating the body as a sphere.
    pub fn water(&self, frame: &Frame) -> SwimSpace<'_> {
        SwimSpace { field: &self.solids, bounds: nav_bounds(&self.def), radius: frame.radius.max(frame.height / 2.0) }
    }

    /// Whether a walker of this size can get from `from` to `to`. It runs no path search.
    pub fn can_walk(&self, frame: &Frame, from: Vec3, to: Vec3) -> bool {
        let grid = self.nav_grid(frame);
        arrival_cell(grid, frame, to).is_some_and(|goal| grid.graph.can_reach(grid.locate(from), goal))
    }

    /// The approximate length of the walk in metres, or `None` if there is no way. It runs no path search.
    pub fn walking_distance(&self, frame: &Frame, from: Vec3, to: Vec3) -> Option<f32> {
        let grid = self.nav_grid(frame);
        arrival_cell(grid, frame, to).and_then(|_| grid.distance(from, to))
    }

    /// Whether `feet` is up on a rock, or otherwise well above the sand.
    pub fn is_raised(&self, feet: Vec3) -> bool {
        feet.y > self.on_floor(feet.xz()).y + RAISED_HEIGHT
    }
}

/// The open cell from which a walker has reached `place`, if there is one.
fn arrival_cell(grid: &NavGrid, frame: &Frame, place: Vec3) -> Option<IVec2> {
    let cell = grid.locate(place);
    let miss = grid.point_in(cell, place) - place;
    (horizontal(miss).length() < frame.radius + ARRIVAL_TOLERANCE.0 && miss.y.abs() < ARRIVAL_TOLERANCE.1)
        .then_some(cell)
}
