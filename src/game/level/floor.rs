//! The open sand, on which things are put down. Where they can go from there is for the charts to say.

use glam::{IVec2, Vec2, Vec3};

use super::terrain::{floor_height, CLIFF_WANDER};
use super::LevelPlan;
use crate::engine::geometry::DistanceField;
use crate::engine::nav::Grid;

/// In metres.
const CELL: f32 = 0.75;
/// Heights above the sand and the room needed there for a Lancer, with some to spare.
const CLEARANCE: [(f32, f32); 3] = [(1.0, 0.85), (1.7, 1.0), (2.4, 0.7)];

/// The largest stretch of sand that is clear of rock, as `(x, z)`.
pub struct Floor {
    half_width: f32,
    cells: Grid,
}

impl Floor {
    /// Gives `None` if rock covers all the sand.
    pub(super) fn new(plan: &LevelPlan, solids: &DistanceField) -> Option<Self> {
        let half_width = plan.reach + CLIFF_WANDER;
        let cells = Grid::new(IVec2::splat((half_width * 2.0 / CELL) as i32), |cell| {
            let place = centre(half_width, cell);
            let sand = Vec3::new(place.x, floor_height(plan, place), place.y);
            CLEARANCE.iter().all(|&(height, room)| solids.distance(sand + Vec3::Y * height) > room)
        });
        Some(Self { half_width, cells: cells.largest_area()? })
    }

    /// Whether `place` is on it.
    pub fn is_open_at(&self, place: Vec2) -> bool {
        self.cells.is_open(self.cell_at(place))
    }

    /// `place` if it is in the open, and otherwise the centre of an open cell in the nearest ring around it.
    pub fn nearest_open(&self, place: Vec2) -> Vec2 {
        if self.is_open_at(place) {
            return place;
        }
        let side = (self.half_width * 2.0 / CELL) as i32;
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
        ((place + self.half_width) / CELL).floor().as_ivec2()
    }
}

fn centre(half_width: f32, cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL - half_width
}
