//! A* over a grid, with the result pulled straight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};

use super::grid::{Grid, STEPS};

/// Costs are whole numbers so that ties break alike everywhere. 99/70 is √2 to four places.
const STRAIGHT_COST: u32 = 70;
const DIAGONAL_COST: u32 = 99;

/// Scratch space for searches. Keep one and reuse it: only its first searches allocate.
#[derive(Default)]
pub struct Planner {
    visits: Vec<Visit>,
    /// Estimated total cost, estimated remaining cost, and cell.
    frontier: BinaryHeap<Reverse<(u32, u32, u32)>>,
    search: u32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this entry, which spares clearing them all for each.
    search: u32,
    cost: u32,
    came_from: u32,
}

impl Planner {
    /// Fills `corners` with the turning points of a way, last first, and returns the number of cells
    /// examined, for callers that keep a budget. An end in a blocked cell moves to the nearest open one.
    pub fn plan(&mut self, grid: &Grid, from: Vec2, to: Vec2, corners: &mut Vec<Vec2>) -> u32 {
        let (start, goal) = (grid.nearest_open(from), grid.nearest_open(to));
        corners.clear();
        corners.push(goal);
        let mut examined = 0;
        if !grid.is_line_open(start, goal) {
            examined = self.search(grid, grid.cell_at(start), grid.cell_at(goal));
            self.pull_straight(grid, start, goal, corners);
        }
        if start != from {
            corners.push(start);
        }
        examined
    }

    fn search(&mut self, grid: &Grid, start: IVec2, goal: IVec2) -> u32 {
        self.search += 1;
        self.visits.resize(grid.cell_count(), Visit::default());
        self.frontier.clear();
        self.reach(grid, start, start, 0, goal);
        let mut examined = 0;
        while let Some(Reverse((total, remaining, index))) = self.frontier.pop() {
            let (cell, cost) = (grid.cell(index as usize), total - remaining);
            if cell == goal {
                break;
            }
            if cost > self.visits[index as usize].cost {
                continue;
            }
            examined += 1;
            for step in STEPS.into_iter().filter(|&step| grid.allows(cell, step)) {
                self.reach(grid, cell + step, cell, cost + octile(step), goal);
            }
        }
        examined
    }

    fn reach(&mut self, grid: &Grid, cell: IVec2, came_from: IVec2, cost: u32, goal: IVec2) {
        let index = grid.index(cell);
        let visit = &mut self.visits[index];
        if visit.search != self.search || cost < visit.cost {
            *visit = Visit { search: self.search, cost, came_from: grid.index(came_from) as u32 };
            let remaining = octile(goal - cell);
            self.frontier.push(Reverse((cost + remaining, remaining, index as u32)));
        }
    }

    /// Walks back from the goal, and keeps a cell only where the straight line would be blocked without it.
    fn pull_straight(&self, grid: &Grid, start: Vec2, goal: Vec2, corners: &mut Vec<Vec2>) {
        let cells = std::iter::successors(Some(grid.index(grid.cell_at(goal))), |&index| {
            Some(self.visits[index].came_from as usize).filter(|&before| before != index)
        });
        let (mut corner, mut previous) = (goal, goal);
        for point in cells.map(|index| grid.centre(grid.cell(index))).chain([start]) {
            if !grid.is_line_open(point, corner) {
                corner = previous;
                corners.push(corner);
            }
            previous = point;
        }
    }
}

/// The cost of the shortest way across `offset` if nothing is blocked.
fn octile(offset: IVec2) -> u32 {
    let (short, long) = (offset.abs().min_element() as u32, offset.abs().max_element() as u32);
    short * DIAGONAL_COST + (long - short) * STRAIGHT_COST
}
