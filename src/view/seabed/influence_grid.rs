//! A grid over the sea floor that lists, for each cell, the things that reach into it.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// In metres.
const CELL_SIZE: f32 = 2.0;
/// The cells this far from the origin also hold all that lies beyond them.
const LAST_CELL: i32 = 100;

pub struct InfluenceGrid<T> {
    first_cell: IVec2,
    size: IVec2,
    cells: Vec<Vec<T>>,
}

impl<T: Copy> InfluenceGrid<T> {
    /// `reach` gives an item's position, and how many metres from there it matters.
    pub fn new(items: &[T], reach: impl Fn(&T) -> (Vec3, f32)) -> Self {
        let corners = |item: &T| {
            let (centre, radius) = reach(item);
            [cell_of(centre.xz() - radius), cell_of(centre.xz() + radius)]
        };
        let around_origin = [IVec2::ZERO; 2];
        let [first_cell, last_cell] =
            items.iter().map(corners).fold(around_origin, |[low, high], [from, to]| [low.min(from), high.max(to)]);
        let size = last_cell - first_cell + 1;
        let mut cells = vec![Vec::new(); size.element_product() as usize];
        for item in items {
            let [from, to] = corners(item).map(|cell| cell - first_cell);
            for (x, y) in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| (x, y))) {
                cells[(y * size.x + x) as usize].push(*item);
            }
        }
        Self { first_cell, size, cells }
    }

    /// All that may reach `point`.
    pub fn near(&self, point: Vec3) -> &[T] {
        let cell = cell_of(point.xz()) - self.first_cell;
        let is_inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        if is_inside {
            &self.cells[(cell.y * self.size.x + cell.x) as usize]
        } else {
            &[]
        }
    }
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL_SIZE).floor().as_ivec2().clamp(IVec2::splat(-LAST_CELL), IVec2::splat(LAST_CELL))
}
