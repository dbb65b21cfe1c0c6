//! A grid of the open sand, on which things can be placed. Reachability is left to the navigation grids.

use glam::{IVec2, Vec2, Vec3};

use super::terrain::{floor_height, CLIFF_WANDER};
use crate::engine::geometry::DistanceField;
use crate::engine::nav::BitGrid;
use crate::game::content::LevelDef;

/// The width of a grid cell, in metres.
const CELL_SIZE: f32 = 0.75;
/// Heights above the sand and the room needed there for a Lancer, with some to spare.
const CLEARANCE: [(f32, f32); 3] = [(1.0, 0.85), (1.7, 1.0), (2.4, 0.7)];

/// The largest connected area of sand that is clear of rock. Places are `(x, z)`.
pub struct OpenFloor {
    half_width: f32,
    cells: BitGrid,
}

impl OpenFloor {
    /// Returns `None` if rock covers all the sand.
    pub(super) fn new(def: &LevelDef, solids: &DistanceField) -> Option<Self> {
        let half_width = def.reach + CLIFF_WANDER;
        let cells = BitGrid::new(IVec2::splat((half_width * 2.0 / CELL_SIZE) as i32), |cell| {
            let place = centre(half_width, cell);
            let sand = Vec3::new(place.x, floor_height(def, place), place.y);
            CLEARANCE.iter().all(|&(height, room)| solids.distance(sand + Vec3::Y * height) > room)
        });
        Some(Self { half_width, cells: cells.largest_area()? })
    }

    pub fn is_open_at(&self, place: Vec2) -> bool {
        self.cells.is_open(self.cell_at(place))
    }

    /// `place` if it is in the open, and otherwise the centre of an open cell in the nearest ring around it.
    pub fn nearest_open(&self, place: Vec2) -> Vec2 {
        if self.is_open_at(place) {
            return place;
        }
        let side = (self.half_width * 2.0 / CELL_SIZE) as i32;
        let middle = self.cell_at(place).clamp(IVec2::ZERO, IVec2::splat(side - 1));
        let nearest_in_ring = |radius: i32| {
            (-radius..=radius)
                .flat_map(|along| [(along, radius), (along, -radius), (radius, along), (-radius, along)])
                .map(|offset| middle + IVec2::from(offset))
                .filter(|&cell| self.cells.is_open(cell))
                .map(|cell| centre(self.half_width, cell))
                .min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)))
        };
        (0..side).find_map(nearest_in_ring).expect("a floor has an open cell")
    }

    fn cell_at(&self, place: Vec2) -> IVec2 {
        ((place + self.half_width) / CELL_SIZE).floor().as_ivec2()
    }
}

fn centre(half_width: f32, cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL_SIZE - half_width
}
