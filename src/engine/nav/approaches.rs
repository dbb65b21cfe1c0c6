//! The cost from every cell of a part to each of that part's exits.

use std::collections::VecDeque;

use glam::IVec2;
use rayon::prelude::*;

use super::cells::{CORNERS, DIAGONAL_COST, SIDES, STRAIGHT_COST};
use super::grid::Grid;
use super::regions::{Address, Regions};

/// Costs are stored in 16 bits, in units of about an eighth of a cell, rounded up.
const UNIT: u32 = 128;

/// For each crossing, the cost of reaching its start from each slot of the part that it leaves.
#[derive(Debug)]
pub(super) struct Approaches(Vec<Vec<u16>>);

impl Approaches {
    pub fn new(grid: &Grid, regions: &Regions) -> Self {
        Self(regions.crossings.par_iter().map(|crossing| flood(grid, regions, crossing.from)).collect())
    }

    /// Between the start of `exit` and a cell of the same part, either way.
    #[inline]
    pub fn cost(&self, exit: usize, cell: Address) -> u32 {
        u32::from(self.0[exit][cell.slot as usize]) * UNIT
    }
}

/// Dijkstra's search through one part. With only two costs of step, two plain queues stay sorted and replace the heap.
fn flood(grid: &Grid, regions: &Regions, source: IVec2) -> Vec<u16> {
    let part = regions.part_of(source);
    let slot = |cell: IVec2| regions.address(cell).filter(|at| at.part as usize == part).map(|at| at.slot as usize);
    let mut costs = vec![u32::MAX; regions.parts[part].cell_count];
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
        for (queue, (steps, stride)) in queues.iter_mut().zip([(SIDES, STRAIGHT_COST), (CORNERS, DIAGONAL_COST)]) {
            for step in steps {
                let is_better = |&next: &usize| cost + stride < costs[next] && grid.allows(cell, step);
                if let Some(next) = slot(cell + step).filter(is_better) {
                    costs[next] = cost + stride;
                    queue.push_back((cost + stride, cell + step, next));
                }
            }
        }
    }
    costs.into_iter().map(|cost| cost.div_ceil(UNIT).min(u16::MAX.into()) as u16).collect()
}
