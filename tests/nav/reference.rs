//! An exact search to check the planners against: Dijkstra's algorithm over plain booleans, with real lengths.
//!
//! It shares no code with `engine::nav`: neither the grid, nor the rule for diagonal steps, nor the integer costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

/// A rectangle of cells, each open or blocked. Everything outside it is blocked.
pub struct PlainMap {
    pub size: IVec2,
    open: Vec<bool>,
}

impl PlainMap {
    /// Asks `is_open` about each cell once, row by row.
    pub fn new(size: IVec2, is_open: impl FnMut(IVec2) -> bool) -> Self {
        let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        Self { size, open: cells.map(is_open).collect() }
    }

    pub fn is_open(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size).all() && self.open[self.index(cell)]
    }

    pub fn set(&mut self, cell: IVec2, is_open: bool) {
        let index = self.index(cell);
        self.open[index] = is_open;
    }

    /// A function that gives the length of the shortest path from the open cell `start` to a cell, if there is one.
    /// A diagonal step is √2 long, and needs both cells beside it open.
    pub fn lengths_from(&self, start: IVec2) -> impl Fn(IVec2) -> Option<f64> + '_ {
        let mut lengths = vec![None; self.open.len()];
        // The bits of a number that is not negative sort as the number does.
        let mut open_list = BinaryHeap::from([Reverse((0.0_f64.to_bits(), start.to_array()))]);
        while let Some(Reverse((bits, cell))) = open_list.pop() {
            let (length, cell) = (f64::from_bits(bits), IVec2::from(cell));
            if lengths[self.index(cell)].is_some() {
                continue;
            }
            lengths[self.index(cell)] = Some(length);
            for step in (0..9).map(|index| IVec2::new(index % 3, index / 3) - 1) {
                let can_step = [step, step.with_x(0), step.with_y(0)].iter().all(|&by| self.is_open(cell + by));
                if can_step && lengths[self.index(cell + step)].is_none() {
                    open_list.push(Reverse(((length + step.as_dvec2().length()).to_bits(), (cell + step).to_array())));
                }
            }
        }
        move |goal| lengths[self.index(goal)]
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}
