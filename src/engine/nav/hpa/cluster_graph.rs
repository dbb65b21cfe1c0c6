//! The abstract graph of HPA* (hierarchical pathfinding A*), with everything that is precomputed for long paths.

use glam::IVec2;

use super::clusters::{Clusters, OffMeshLink};
use super::exit_costs::ExitCosts;
use super::goal_bounds::{self, GoalBounds};
use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::{octile, STRAIGHT_COST};

/// A grid is about this many clusters wide, unless clusters would be smaller than `MIN_CLUSTER_SIDE` cells.
const CLUSTERS_ACROSS: i32 = 16;
const MIN_CLUSTER_SIDE: i32 = 32;
/// Preparation grows with the square of the number of portals, so clusters are enlarged until there are no more than
/// this.
const MAX_PORTALS: usize = 4_000;

/// A grid prepared for HPA*. It never changes, so any number of planners can share it.
#[derive(Debug)]
pub struct ClusterGraph {
    pub grid: BitGrid,
    pub clusters: Clusters,
    pub exit_costs: ExitCosts,
    pub goal_bounds: Vec<GoalBounds>,
    /// Each region's connected component. Two regions are connected if they have the same one.
    components: Vec<usize>,
}

impl ClusterGraph {
    /// Prepares the graph on all threads. Every link must end in open cells.
    pub fn new(grid: BitGrid, links: &[OffMeshLink]) -> Self {
        let size = grid.bounds().max + 1;
        let layer_size = grid.column_of(grid.bounds().max) + 1;
        let mut clusters =
            Clusters::new(&grid, links, (layer_size.max_element() / CLUSTERS_ACROSS).max(MIN_CLUSTER_SIDE));
        while clusters.portals.len() > MAX_PORTALS && clusters.side < size.max_element() {
            clusters = Clusters::new(&grid, links, clusters.side * 3 / 2);
        }
        let exit_costs = ExitCosts::new(&grid, &clusters);
        let goal_bounds = goal_bounds::compute(&grid, &clusters, &exit_costs);
        Self { components: find_components(&clusters), grid, clusters, exit_costs, goal_bounds }
    }

    pub fn grid(&self) -> &BitGrid {
        &self.grid
    }

    /// Whether both cells are open and a path joins them. It is exact, and takes two look-ups.
    pub fn can_reach(&self, from: IVec2, to: IVec2) -> bool {
        let component = |cell| self.clusters.address(cell).map(|at| self.components[at.region as usize]);
        component(from).is_some() && component(from) == component(to)
    }

    /// Estimates the length of the shortest path in cells, without a search.
    ///
    /// Between regions it is the length of a real path, and so errs on the long side. Within one region it ignores
    /// walls.
    pub fn distance(&self, from: IVec2, to: IVec2) -> Option<f32> {
        let (start, goal) = (self.clusters.address(from)?, self.clusters.address(to)?);
        let goal_exits = &self.clusters.regions[goal.region as usize].exits;
        let through = |exit: usize| {
            let to_region = self.goal_bounds[exit].distances[goal.region as usize];
            self.exit_costs.cost(exit, start)
                + self.clusters.portals[exit].cost
                + u32::from(to_region.distance) * STRAIGHT_COST
                + self.exit_costs.cost(goal_exits.start + usize::from(to_region.entrance), goal)
        };
        let cost = match self.can_reach(from, to).then_some(start.region == goal.region)? {
            true => octile(to - from),
            false => self.clusters.regions[start.region as usize].exits.clone().map(through).min()?,
        };
        Some(cost as f32 / STRAIGHT_COST as f32)
    }
}

fn find_components(clusters: &Clusters) -> Vec<usize> {
    let (mut components, mut open_list) = (vec![usize::MAX; clusters.regions.len()], Vec::new());
    for seed in 0..components.len() {
        open_list.push(seed);
        while let Some(region) = open_list.pop() {
            if components[region] == usize::MAX {
                components[region] = seed;
                open_list.extend(clusters.regions[region].exits.clone().map(|exit| clusters.portals[exit].into));
            }
        }
    }
    components
}
