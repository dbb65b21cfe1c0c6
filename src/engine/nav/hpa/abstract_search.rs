//! The high-level search of HPA*: A* over portals, pruned by goal bounding, which picks the regions to pass through.
//!
//! The cost of passing through a region depends on where one enters and leaves, so the search visits a region once for
//! each portal into it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::cluster_graph::ClusterGraph;
use crate::engine::nav::grid_search::cells::{octile, CellRect};

/// One portal on the abstract path, and the cost from the start to the portal's far end.
#[derive(Clone, Copy, Debug, Default)]
pub struct AbstractStep {
    pub portal: usize,
    pub cost: u32,
}

#[derive(Clone, Copy, Default)]
struct PortalNode {
    /// The search that wrote this entry, which saves clearing every entry for each search.
    generation: u32,
    cost: u32,
    came_from: Option<u32>,
}

/// The last search's result, and scratch space for the next.
#[derive(Default)]
pub struct AbstractSearch {
    /// The abstract path, from the start onward. It is empty if start and goal share a region.
    pub steps: Vec<AbstractStep>,
    /// The cost of the whole abstract path.
    pub cost: u32,
    /// How many portals have ever been expanded. It wraps round.
    pub work: u32,
    nodes: Vec<PortalNode>,
    open_list: BinaryHeap<Reverse<u64>>,
    generation: u32,
}

impl AbstractSearch {
    /// Searches from `from` to `to`, and leaves the result in `steps` and `cost`. Returns `None` if there is no path.
    pub fn plan(&mut self, graph: &ClusterGraph, from: IVec2, to: IVec2) -> Option<()> {
        let ClusterGraph { grid, clusters, exit_costs, goal_bounds, .. } = graph;
        let (start, goal) = (clusters.address(from)?, clusters.address(to)?);
        self.steps.clear();
        self.cost = octile(to - from);
        if start.region == goal.region || !graph.can_reach(from, to) {
            return (start.region == goal.region).then_some(());
        }
        self.begin(clusters.portals.len());
        let (column, CellRect { min, max }) = (grid.column_of(to), clusters.regions[goal.region as usize].bounds);
        let target = CellRect { min: grid.column_of(min), max: grid.column_of(max) };
        let heuristic = |portal: usize| octile(column - grid.column_of(clusters.portals[portal].to));
        for exit in clusters.regions[start.region as usize].exits.clone() {
            self.relax(exit, exit_costs.cost(exit, start) + clusters.portals[exit].cost, None, heuristic);
        }

        let mut best = (u32::MAX, None);
        while let Some(Reverse(entry)) = self.open_list.pop().filter(|entry| ((entry.0 >> 32) as u32) < best.0) {
            let index = entry as u32 as usize;
            let (portal, cost) = (&clusters.portals[index], self.nodes[index].cost);
            if (entry >> 32) as u32 > cost.saturating_add(heuristic(index)) {
                continue;
            }
            self.work = self.work.wrapping_add(1);
            if portal.into == goal.region as usize {
                best = best.min((cost.saturating_add(exit_costs.cost(portal.reverse, goal)), Some(index as u32)));
            }
            for (exit, exit_bounds) in clusters.regions[portal.into].exits.clone().zip(&goal_bounds[index].exits) {
                if exit_bounds.goals.intersects(&target) && exit != portal.reverse {
                    self.relax(exit, cost.saturating_add(exit_bounds.cost), Some(index as u32), heuristic);
                }
            }
        }

        let backwards = std::iter::successors(best.1, |&index| self.nodes[index as usize].came_from);
        let step = |index: u32| AbstractStep { portal: index as usize, cost: self.nodes[index as usize].cost };
        self.steps.extend(backwards.map(step));
        self.steps.reverse();
        self.cost = best.0;
        best.1.map(|_| ())
    }

    fn begin(&mut self, portals: usize) {
        self.generation = self.generation.wrapping_add(1).max(1);
        if self.generation == 1 {
            self.nodes.clear();
        }
        if self.nodes.len() < portals {
            self.nodes.resize(portals, PortalNode::default());
            self.open_list.reserve(portals);
            self.steps.reserve(portals);
        }
        self.open_list.clear();
    }

    fn relax(&mut self, portal: usize, cost: u32, came_from: Option<u32>, heuristic: impl Fn(usize) -> u32) {
        let node = &mut self.nodes[portal];
        if node.generation != self.generation || cost < node.cost {
            *node = PortalNode { generation: self.generation, cost, came_from };
            self.open_list.push(Reverse(u64::from(cost.saturating_add(heuristic(portal))) << 32 | portal as u64));
        }
    }
}
