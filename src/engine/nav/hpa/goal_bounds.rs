//! Goal bounding. For each portal into a region and each exit from that region, a bounding box holds all the goals to
//! which that exit is the best. A search follows only the exits whose box touches its goal.

use rayon::prelude::*;

use super::bucket_queue::BucketQueue;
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
        .map_init(BucketQueue::default, |open_list, source| {
            compute_for_portal(clusters, &edge_costs, &ends, source, open_list)
        })
        .collect()
}

/// Dijkstra's search from one portal to all others, which remembers the edge that each path began with.
fn compute_for_portal(
    clusters: &Clusters,
    edge_costs: &[Vec<u32>],
    ends: &[CellRect],
    source: usize,
    open_list: &mut BucketQueue,
) -> GoalBounds {
    let mut exit_bounds =
        Vec::from_iter(edge_costs[source].iter().map(|&cost| ExitBounds { cost, goals: CellRect::EMPTY }));
    let mut distances = vec![None; clusters.regions.partition_point(|region| !region.exits.is_empty())];
    let (mut costs, mut first_edges) = (vec![u32::MAX; ends.len()], vec![0; ends.len()]);
    open_list.restart(source);
    costs[source] = 0;
    while let Some((cost, index)) = open_list.pop(&costs) {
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
        for (edge, (known, &edge_cost)) in costs[exits.clone()].iter_mut().zip(&edge_costs[index]).enumerate() {
            let total = cost.saturating_add(edge_cost);
            if total < *known {
                (*known, first_edges[exits.start + edge]) = (total, if index == source { edge } else { first_edge });
                open_list.push(total, exits.start + edge);
            }
        }
    }
    GoalBounds { exits: exit_bounds, distances: distances.iter().map(|found| found.unwrap_or_default()).collect() }
}
