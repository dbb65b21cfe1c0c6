//! Goal bounding. For each portal into a region and each exit from that region, a bounding box holds all the goals to
//! which that exit is the best. A search follows only the exits whose box touches its goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::clusters::Clusters;
use super::exit_costs::ExitCosts;
use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::{CellRect, STRAIGHT_COST};

/// The edge from the end of a portal through one exit of the region that it entered.
#[derive(Clone, Copy, Debug)]
pub struct ExitBounds {
    /// The cost to the far end of the exit.
    pub cost: u32,
    /// The box round the goals to which this exit is the best. It is in columns, so that it covers every layer.
    pub goals: CellRect,
}

/// The shortest path from a portal to a distant region.
#[derive(Clone, Copy, Debug, Default)]
pub struct RegionDistance {
    /// The path's length, in whole cells.
    pub distance: u16,
    /// The index, among the distant region's exits, of the one that the path enters by.
    pub entrance: u16,
}

/// The goal bounds and distance table of one portal.
#[derive(Debug)]
pub struct GoalBounds {
    /// In the order of the exits of the region that the portal enters.
    pub exits: Vec<ExitBounds>,
    /// One for each region that has exits. The entries for unreachable regions mean nothing.
    pub distances: Vec<RegionDistance>,
}

/// The bounds of every portal. Each takes a whole search, so time grows with the square of their number.
pub fn compute(grid: &BitGrid, clusters: &Clusters, exit_costs: &ExitCosts) -> Vec<GoalBounds> {
    let edge_costs = Vec::from_iter(clusters.portals.iter().map(|portal| {
        let entry = clusters.address(portal.to).expect("a portal ends in an open cell");
        let exits = clusters.regions[portal.into].exits.clone();
        Vec::from_iter(exits.map(|exit| exit_costs.cost(exit, entry) + clusters.portals[exit].cost))
    }));
    let ends = Vec::from_iter(clusters.portals.iter().map(|portal| CellRect::of(grid.column_of(portal.to))));
    (0..clusters.portals.len())
        .into_par_iter()
        .map(|source| compute_for_portal(clusters, &edge_costs, &ends, source))
        .collect()
}

/// Dijkstra's search from one portal to all others, which remembers the edge that each path began with.
fn compute_for_portal(clusters: &Clusters, edge_costs: &[Vec<u32>], ends: &[CellRect], source: usize) -> GoalBounds {
    let mut exit_bounds =
        Vec::from_iter(edge_costs[source].iter().map(|&cost| ExitBounds { cost, goals: CellRect::EMPTY }));
    let mut distances = vec![None; clusters.regions.partition_point(|region| !region.exits.is_empty())];
    let (mut costs, mut first_edges) = (vec![u32::MAX; ends.len()], vec![0; ends.len()]);
    let mut open_list = BinaryHeap::from([Reverse(source as u64)]);
    costs[source] = 0;
    while let Some(Reverse(entry)) = open_list.pop() {
        let (cost, index) = ((entry >> 32) as u32, entry as u32 as usize);
        if cost > costs[index] {
            continue;
        }
        let (portal, first_edge) = (&clusters.portals[index], first_edges[index]);
        let exits = clusters.regions[portal.into].exits.clone();
        distances[portal.into].get_or_insert(RegionDistance {
            distance: ((cost + STRAIGHT_COST / 2) / STRAIGHT_COST).min(u16::MAX.into()) as u16,
            entrance: (portal.reverse - exits.start) as u16,
        });
        if index != source {
            let edge: &mut ExitBounds = &mut exit_bounds[first_edge];
            edge.goals = edge.goals.union(ends[index]);
        }
        for (edge, (exit, &edge_cost)) in exits.zip(&edge_costs[index]).enumerate() {
            let total = cost.saturating_add(edge_cost);
            if total < costs[exit] {
                (costs[exit], first_edges[exit]) = (total, if index == source { edge } else { first_edge });
                open_list.push(Reverse(u64::from(total) << 32 | exit as u64));
            }
        }
    }
    GoalBounds { exits: exit_bounds, distances: distances.into_iter().map(Option::unwrap_or_default).collect() }
}
