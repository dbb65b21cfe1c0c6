//! Jump point search: A* that stops only where a shortest way can turn round a wall.
//!
//! Of all equally short ways it follows the one that takes its diagonal steps first. That way leaves a straight
//! run only where a wall beside the run ends, so no other cell need enter the queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::cells::{diagonal_part, octile, Bounds, CORNERS, SIDES};
use super::grid::Grid;

/// Room for a window of this many cells is set aside at once, so that a match does not keep setting new records.
const USUAL_WINDOW: usize = 160 * 160;

/// Scratch space for searches. Keep one and reuse it: only its first searches allocate.
#[derive(Default)]
pub struct JumpSearch {
    /// For each cell of the window.
    visits: Vec<Visit>,
    /// The estimated total cost in the upper half, and the cell in the lower.
    frontier: BinaryHeap<Reverse<u64>>,
    search: u32,
    /// Runs scanned, ever. It wraps round.
    pub(super) work: u32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this entry, which spares clearing them all for each.
    search: u32,
    cost: u32,
    came_from: u32,
}

impl JumpSearch {
    /// Finds a shortest way that stays inside `window`, adds its turning points after `start` to `path`, and gives
    /// its cost. With no such way it leaves `path` alone.
    pub fn find(
        &mut self,
        grid: &Grid,
        window: Bounds,
        start: IVec2,
        goal: IVec2,
        path: &mut Vec<IVec2>,
    ) -> Option<u32> {
        if ![start, goal].iter().all(|&end| window.contains(end) && grid.is_open(end)) {
            return None;
        }
        self.search = self.search.wrapping_add(1).max(1);
        if self.search == 1 {
            self.visits.clear();
            self.visits.reserve(USUAL_WINDOW);
            self.frontier.reserve(USUAL_WINDOW / 32);
        }
        if self.visits.len() < window.area() {
            self.visits.resize(window.area(), Visit::default());
        }
        self.frontier.clear();
        let mut search = Search { scratch: self, grid, window, goal, origin: start, origin_cost: 0 };
        let cost = search.run()?;
        search.trace(start, path);
        Some(cost)
    }
}

struct Search<'a> {
    scratch: &'a mut JumpSearch,
    grid: &'a Grid,
    window: Bounds,
    goal: IVec2,
    /// The cell that is being expanded.
    origin: IVec2,
    origin_cost: u32,
}

impl Search<'_> {
    fn run(&mut self) -> Option<u32> {
        self.reach(self.origin);
        while let Some(Reverse(entry)) = self.scratch.frontier.pop() {
            let index = entry as u32 as usize;
            let (cell, visit) = (self.window.cell(index), self.scratch.visits[index]);
            if cell == self.goal {
                return Some(visit.cost);
            }
            let is_stale = (entry >> 32) as u32 > visit.cost + octile(self.goal - cell);
            if !is_stale {
                (self.origin, self.origin_cost) = (cell, visit.cost);
                let offset = cell - self.window.cell(visit.came_from as usize);
                self.expand((offset - diagonal_part(offset)).signum());
            }
        }
        None
    }

    /// Follows every run on which a shortest way can go on, after a straight run along `heading`.
    fn expand(&mut self, heading: IVec2) {
        let cell = self.origin;
        if heading == IVec2::ZERO {
            SIDES.into_iter().for_each(|step| self.go_straight(cell, step));
            CORNERS.into_iter().for_each(|step| self.go_diagonally(step));
            return;
        }
        self.go_straight(cell, heading);
        for side in [heading.perp(), -heading.perp()] {
            if self.grid.is_open_nearby(cell + side) && !self.grid.is_open_nearby(cell + side - heading) {
                self.go_straight(cell, side);
                self.go_diagonally(heading + side);
            }
        }
    }

    /// The cells of a diagonal never enter the queue: what is seen from them counts as reached from its start.
    fn go_diagonally(&mut self, step: IVec2) {
        let mut cell = self.origin;
        while self.grid.allows(cell, step) && self.window.contains(cell + step) {
            cell += step;
            if cell == self.goal {
                return self.reach(cell);
            }
            self.go_straight(cell, step.with_y(0));
            self.go_straight(cell, step.with_x(0));
        }
    }

    #[inline(always)]
    fn go_straight(&mut self, from: IVec2, step: IVec2) {
        self.scratch.work = self.scratch.work.wrapping_add(1);
        let edge = if step.element_sum() > 0 { self.window.max } else { self.window.min };
        let (steps, is_opening) = self.grid.scan(from, step, (edge - from).dot(step));
        let to_goal = self.goal - from;
        if to_goal.perp_dot(step) == 0 && (1..=steps).contains(&to_goal.dot(step)) {
            self.reach(self.goal);
        } else if is_opening {
            self.reach(from + step * steps);
        }
    }

    fn reach(&mut self, cell: IVec2) {
        let (index, cost) = (self.window.index(cell), self.origin_cost + octile(cell - self.origin));
        let (search, visit) = (self.scratch.search, &mut self.scratch.visits[index]);
        if visit.search != search || cost < visit.cost {
            *visit = Visit { search, cost, came_from: self.window.index(self.origin) as u32 };
            let total = cost + octile(self.goal - cell);
            self.scratch.frontier.push(Reverse(u64::from(total) << 32 | index as u64));
        }
    }

    fn trace(&self, start: IVec2, path: &mut Vec<IVec2>) {
        let (first, mut cell) = (path.len(), self.goal);
        while cell != start {
            let before = self.window.cell(self.scratch.visits[self.window.index(cell)].came_from as usize);
            let turn = before + diagonal_part(cell - before);
            path.push(cell);
            if turn != cell && turn != before {
                path.push(turn);
            }
            cell = before;
        }
        path[first..].reverse();
    }
}
