//! The open and blocked cells of a floor.

use glam::{IVec2, Vec2};

/// The eight neighbours of a cell; the straight ones come first.
pub(super) const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(-1, 0),
    IVec2::new(0, 1),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(1, -1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
];

/// Square cells on a plane. Every open cell can be reached from every other, so no search is in vain.
#[derive(Clone, Debug)]
pub struct Grid {
    origin: Vec2,
    cell_size: f32,
    size: IVec2,
    open: Vec<bool>,
}

impl Grid {
    /// Asks `is_open` about the centre of each cell, and keeps the largest connected area.
    /// Gives `None` if no cell is open.
    pub fn new(origin: Vec2, cell_size: f32, size: IVec2, is_open: impl Fn(Vec2) -> bool) -> Option<Self> {
        let mut grid = Self { origin, cell_size, size, open: Vec::new() };
        grid.open = (0..size.element_product() as usize).map(|index| is_open(grid.centre(grid.cell(index)))).collect();
        let mut largest = Vec::new();
        for index in 0..grid.open.len() {
            let area = grid.take_area(grid.cell(index));
            if area.len() > largest.len() {
                largest = area;
            }
        }
        for &cell in &largest {
            let index = grid.index(cell);
            grid.open[index] = true;
        }
        (!largest.is_empty()).then_some(grid)
    }

    /// Whether `point` lies in an open cell.
    pub fn is_open_at(&self, point: Vec2) -> bool {
        self.is_open(self.cell_at(point))
    }

    /// `point` if it is in the open, and otherwise the centre of an open cell in the nearest ring around it.
    pub fn nearest_open(&self, point: Vec2) -> Vec2 {
        if self.is_open_at(point) {
            return point;
        }
        let middle = self.cell_at(point).clamp(IVec2::ZERO, self.size - 1);
        let nearest_in_ring = |radius: i32| {
            (-radius..=radius)
                .flat_map(|along| [(along, radius), (along, -radius), (radius, along), (-radius, along)])
                .map(|offset| middle + IVec2::from(offset))
                .filter(|&cell| self.is_open(cell))
                .map(|cell| self.centre(cell))
                .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        };
        (0..self.size.max_element()).find_map(nearest_in_ring).expect("a grid has an open cell")
    }

    /// Whether every cell that a straight line crosses is open.
    pub fn is_line_open(&self, from: Vec2, to: Vec2) -> bool {
        let (mut cell, last) = (self.cell_at(from), self.cell_at(to));
        let (start, along) = ((from - self.origin) / self.cell_size, (to - from) / self.cell_size);
        let step = (last - cell).signum();
        // The share of the line at which it next crosses a cell's side, for each axis.
        let mut crossing = ((cell + step.max(IVec2::ZERO)).as_vec2() - start) / along;
        while self.is_open(cell) {
            if cell == last {
                return true;
            }
            let axis = usize::from(cell.x == last.x || (cell.y != last.y && crossing.y < crossing.x));
            cell[axis] += step[axis];
            crossing[axis] += 1.0 / along[axis].abs();
        }
        false
    }

    /// Whether one may go from an open cell to its neighbour. A diagonal needs both cells beside it open.
    pub(super) fn allows(&self, cell: IVec2, step: IVec2) -> bool {
        [step, step.with_x(0), step.with_y(0)].iter().all(|&offset| self.is_open(cell + offset))
    }

    pub(super) fn cell_count(&self) -> usize {
        self.open.len()
    }

    pub(super) fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell_size).floor().as_ivec2()
    }

    pub(super) fn centre(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.cell_size
    }

    pub(super) fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    pub(super) fn cell(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    fn is_open(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all() && self.open[self.index(cell)]
    }

    /// Closes the open cells that are connected to `seed`, and returns them.
    fn take_area(&mut self, seed: IVec2) -> Vec<IVec2> {
        let (mut area, mut frontier) = (Vec::new(), vec![seed]);
        while let Some(cell) = frontier.pop() {
            if self.is_open(cell) {
                let index = self.index(cell);
                self.open[index] = false;
                area.push(cell);
                frontier.extend(STEPS[..4].iter().map(|&step| cell + step));
            }
        }
        area
    }
}
