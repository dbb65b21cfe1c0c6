//! The precomputed cost from every cell of a region to each of that region's exits.

use std::collections::VecDeque;

use glam::IVec2;
use rayon::prelude::*;

use super::clusters::{CellAddress, Clusters};
use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::{CORNERS, DIAGONAL_COST, SIDES, STRAIGHT_COST};

/// Costs are stored in 16 bits, in units of about an eighth of a cell, rounded up.
const COST_UNIT: u32 = 128;

/// For each portal, the cost of reaching its start from each cell of the region that it leaves, by the cell's slot.
#[derive(Debug)]
pub struct ExitCosts(Vec<Vec<u16>>);

impl ExitCosts {
    pub fn new(grid: &BitGrid, clusters: &Clusters) -> Self {
        Self(clusters.portals.par_iter().map(|portal| dijkstra_in_region(grid, clusters, portal.from)).collect())
    }

    /// The cost between the start of the portal `exit` and a cell of the same region, in either direction.
    #[inline]
    pub fn cost(&self, exit: usize, cell: CellAddress) -> u32 {
        u32::from(self.0[exit][cell.slot as usize]) * COST_UNIT
    }
}

/// Dijkstra's search through one region. With only two step costs, two FIFO queues stay sorted and replace the heap.
fn dijkstra_in_region(grid: &BitGrid, clusters: &Clusters, source: IVec2) -> Vec<u16> {
    let region = clusters.region_of(source);
    let slot =
        |cell: IVec2| clusters.address(cell).filter(|at| at.region as usize == region).map(|at| at.slot as usize);
    let mut costs = vec![u32::MAX; clusters.regions[region].cell_count];
    let mut queues = [VecDeque::new(), VecDeque::new()];
    if let Some(slot) = slot(source) {
        costs[slot] = 0;
        queues[0].push_back((0, source, slot));
    }
    loop {
        let [straight, diagonal] = queues.each_ref().map(|queue| queue.front().map_or(u32::MAX, |entry| entry.0));
        let Some((cost, cell, at)) = queues[usize::from(diagonal < straight)].pop_front() else { break };
        if cost > costs[at] {
            continue;
        }
        for (queue, (steps, step_cost)) in queues.iter_mut().zip([(SIDES, STRAIGHT_COST), (CORNERS, DIAGONAL_COST)]) {
            for step in steps {
                let is_better = |&next: &usize| cost + step_cost < costs[next] && grid.can_step(cell, step);
                if let Some(next) = slot(cell + step).filter(is_better) {
                    costs[next] = cost + step_cost;
                    queue.push_back((cost + step_cost, cell + step, next));
                }
            }
        }
    }
    costs.into_iter().map(|cost| cost.div_ceil(COST_UNIT).min(u16::MAX.into()) as u16).collect()
}
