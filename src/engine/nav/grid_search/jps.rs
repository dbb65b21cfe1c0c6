//! Jump point search (JPS): A* on a grid that stops only where a shortest path can turn round a wall.
//!
//! Of all equally short paths it follows the one that takes its diagonal steps first. That path leaves a straight run
//! only where a wall beside the run ends, so no other cell need enter the open list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::bit_grid::BitGrid;
use super::cells::{diagonal_part, octile, CellRect, CORNERS, SIDES};

/// Memory for a window of this many cells is reserved at the first search, so that later searches in a match seldom
/// allocate.
const RESERVED_WINDOW_CELLS: usize = 160 * 160;

/// Scratch space for jump point searches. Keep one and reuse it: only its first searches allocate.
#[derive(Default)]
pub struct JumpPointSearch {
    /// One node for each cell of the window.
    nodes: Vec<JpsNode>,
    /// Each entry has the estimated total cost in its upper 32 bits, and the cell's index in the lower.
    open_list: BinaryHeap<Reverse<u64>>,
    generation: u32,
    /// How many runs have ever been scanned. It wraps round.
    pub work: u32,
}

#[derive(Clone, Copy, Default)]
struct JpsNode {
    /// The search that wrote this entry, which saves clearing every entry for each search.
    generation: u32,
    cost: u32,
    came_from: u32,
}

impl JumpPointSearch {
    /// Finds a shortest path that stays inside `window`, appends its turning points after `start` to `path`, and
    /// returns its cost. If there is no such path, `path` is unchanged.
    pub fn find(
        &mut self,
        grid: &BitGrid,
        window: CellRect,
        start: IVec2,
        goal: IVec2,
        path: &mut Vec<IVec2>,
    ) -> Option<u32> {
        if ![start, goal].iter().all(|&end| window.contains(end) && grid.is_open(end)) {
            return None;
        }
        self.generation = self.generation.wrapping_add(1).max(1);
        if self.generation == 1 {
            self.nodes.clear();
            self.nodes.reserve(RESERVED_WINDOW_CELLS);
            self.open_list.reserve(RESERVED_WINDOW_CELLS / 32);
        }
        if self.nodes.len() < window.area() {
            self.nodes.resize(window.area(), JpsNode::default());
        }
        self.open_list.clear();
        let mut search = JpsQuery { scratch: self, grid, window, goal, origin: start, origin_cost: 0 };
        let cost = search.run()?;
        search.reconstruct_path(start, path);
        Some(cost)
    }
}

struct JpsQuery<'a> {
    scratch: &'a mut JumpPointSearch,
    grid: &'a BitGrid,
    window: CellRect,
    goal: IVec2,
    /// The cell that is being expanded.
    origin: IVec2,
    origin_cost: u32,
}

impl JpsQuery<'_> {
    fn run(&mut self) -> Option<u32> {
        self.relax(self.origin);
        while let Some(Reverse(entry)) = self.scratch.open_list.pop() {
            let index = entry as u32 as usize;
            let (cell, node) = (self.window.cell(index), self.scratch.nodes[index]);
            if cell == self.goal {
                return Some(node.cost);
            }
            let is_stale = (entry >> 32) as u32 > node.cost + octile(self.goal - cell);
            if !is_stale {
                (self.origin, self.origin_cost) = (cell, node.cost);
                let offset = cell - self.window.cell(node.came_from as usize);
                self.expand((offset - diagonal_part(offset)).signum());
            }
        }
        None
    }

    /// Follows every run on which a shortest path can continue, after a straight run along `heading`.
    fn expand(&mut self, heading: IVec2) {
        let cell = self.origin;
        if heading == IVec2::ZERO {
            SIDES.into_iter().for_each(|step| self.jump_straight(cell, step));
            CORNERS.into_iter().for_each(|step| self.jump_diagonally(step));
            return;
        }
        self.jump_straight(cell, heading);
        for side in [heading.perp(), -heading.perp()] {
            if self.grid.is_open_padded(cell + side) && !self.grid.is_open_padded(cell + side - heading) {
                self.jump_straight(cell, side);
                self.jump_diagonally(heading + side);
            }
        }
    }

    /// Scans a diagonal. Its cells never enter the open list: jump points seen from them count as reached from its
    /// start.
    fn jump_diagonally(&mut self, step: IVec2) {
        let mut cell = self.origin;
        while self.grid.can_step(cell, step) && self.window.contains(cell + step) {
            cell += step;
            if cell == self.goal {
                return self.relax(cell);
            }
            self.jump_straight(cell, step.with_y(0));
            self.jump_straight(cell, step.with_x(0));
        }
    }

    #[inline(always)]
    fn jump_straight(&mut self, from: IVec2, step: IVec2) {
        self.scratch.work = self.scratch.work.wrapping_add(1);
        let edge = if step.element_sum() > 0 { self.window.max } else { self.window.min };
        let (steps, is_opening) = self.grid.scan(from, step, (edge - from).dot(step));
        let to_goal = self.goal - from;
        if to_goal.perp_dot(step) == 0 && (1..=steps).contains(&to_goal.dot(step)) {
            self.relax(self.goal);
        } else if is_opening {
            self.relax(from + step * steps);
        }
    }

    fn relax(&mut self, cell: IVec2) {
        let (index, cost) = (self.window.index(cell), self.origin_cost + octile(cell - self.origin));
        let (generation, node) = (self.scratch.generation, &mut self.scratch.nodes[index]);
        if node.generation != generation || cost < node.cost {
            *node = JpsNode { generation, cost, came_from: self.window.index(self.origin) as u32 };
            let total = cost + octile(self.goal - cell);
            self.scratch.open_list.push(Reverse(u64::from(total) << 32 | index as u64));
        }
    }

    fn reconstruct_path(&self, start: IVec2, path: &mut Vec<IVec2>) {
        let (first, mut cell) = (path.len(), self.goal);
        while cell != start {
            let before = self.window.cell(self.scratch.nodes[self.window.index(cell)].came_from as usize);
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
