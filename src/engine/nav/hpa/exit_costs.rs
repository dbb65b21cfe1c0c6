//! The precomputed cost from every cell of a region to each of that region's exits.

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
        let regions = clusters.regions.par_iter().enumerate().filter(|(_, region)| !region.exits.is_empty());
        let costs = regions.flat_map_iter(|(index, region)| {
            let neighbours = neighbours_in_region(grid, clusters, index);
            let starts = clusters.portals[region.exits.clone()].iter().map(|portal| clusters.address(portal.from));
            starts.map(move |start| dijkstra(&neighbours, start.expect("a portal starts in an open cell").slot))
        });
        Self(costs.collect())
    }

    /// The cost between the start of the portal `exit` and a cell of the same region, in either direction.
    #[inline]
    pub fn cost(&self, exit: usize, cell: CellAddress) -> u32 {
        u32::from(self.0[exit][cell.slot as usize]) * COST_UNIT
    }
}

/// For each slot of a region, the slots that its straight steps and its diagonal steps lead to. A step that cannot be
/// taken leads back to the same slot.
fn neighbours_in_region(grid: &BitGrid, clusters: &Clusters, region: usize) -> Vec<[[u32; 4]; 2]> {
    let slot = |cell: IVec2| clusters.address(cell).filter(|at| at.region as usize == region).map(|at| at.slot);
    let mut neighbours = vec![[[0; 4]; 2]; clusters.regions[region].cell_count];
    for (cell, own) in clusters.regions[region].bounds.cells().filter_map(|cell| Some((cell, slot(cell)?))) {
        let after = |step: IVec2| slot(cell + step).filter(|_| grid.can_step(cell, step)).unwrap_or(own);
        neighbours[own as usize] = [SIDES.map(after), CORNERS.map(after)];
    }
    neighbours
}

/// Dijkstra's search through one region. With only two step costs, two FIFO queues stay sorted and replace the heap.
fn dijkstra(neighbours: &[[[u32; 4]; 2]], source: u32) -> Vec<u16> {
    let mut costs = vec![u32::MAX; neighbours.len()];
    // Each queue gets a slot once at most, since its first offer is its cheapest.
    let mut queues = [(); 2].map(|()| vec![(0, source); neighbours.len() + 1]);
    let (mut heads, mut tails) = ([0, 0], [1, 0]);
    costs[source as usize] = 0;
    while heads != tails {
        let front = |kind: usize| if heads[kind] < tails[kind] { queues[kind][heads[kind]].0 } else { u32::MAX };
        let cheaper = usize::from(front(1) < front(0));
        let (cost, slot) = queues[cheaper][heads[cheaper]];
        heads[cheaper] += 1;
        if cost > costs[slot as usize] {
            continue;
        }
        for (kind, total) in [cost + STRAIGHT_COST, cost + DIAGONAL_COST].into_iter().enumerate() {
            // Without a branch, which would often be mispredicted.
            for next in neighbours[slot as usize][kind] {
                let known = &mut costs[next as usize];
                queues[kind][tails[kind]] = (total, next);
                tails[kind] += usize::from(total < *known);
                *known = total.min(*known);
            }
        }
    }
    costs.iter().map(|cost| cost.div_ceil(COST_UNIT).min(u16::MAX.into()) as u16).collect()
}
