//! Goal bounding. For each portal into a region and each exit from that region, a bounding box holds all the goals to
//! which that exit is the best. A search follows only the exits whose box touches its goal.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::bucket_queue::BucketQueue;
use super::clusters::{Clusters, Portal};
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
    let graph = PortalGraph::new(grid, clusters, exit_costs);
    (0..clusters.portals.len())
        .into_par_iter()
        .map_init(Search::default, |search, source| graph.bounds_of(source, search.run(&graph, source)))
        .collect()
}

/// A path to a portal, packed so that the better of two is the lesser, and so that adding an edge extends it. From the
/// top: 32 bits of cost, 16 of the last edge's rank, and 16 for the index of the first edge.
type PathLabel = u64;

const UNREACHED: PathLabel = PathLabel::MAX;
const RANK_BITS: PathLabel = 0xffff_0000;
const FIRST_EDGE_BITS: PathLabel = 0xffff;

fn cost_of(label: PathLabel) -> u32 {
    (label >> 32) as u32
}

/// The edges from each portal through the exits of the region that it enters.
struct PortalGraph<'a> {
    clusters: &'a Clusters,
    /// For each portal, the first of those exits, and the edge to each.
    edges: Vec<(usize, Vec<PathLabel>)>,
    /// The column in which each portal ends.
    ends: Vec<CellRect>,
}

impl<'a> PortalGraph<'a> {
    fn new(grid: &BitGrid, clusters: &'a Clusters, exit_costs: &ExitCosts) -> Self {
        let Clusters { portals, regions, .. } = clusters;
        let exits_after = |portal: &Portal| regions[portal.into].exits.clone();
        let mut edges = Vec::from_iter(portals.iter().map(|portal| (exits_after(portal).start, Vec::new())));
        for exits in regions.iter().map(|region| region.exits.clone()) {
            for exit in exits.clone() {
                let mut arrivals = Vec::from_iter(portals[exits.clone()].iter().map(|way_out| {
                    let entry = clusters.address(way_out.from).expect("a portal ends in an open cell");
                    (Reverse(exit_costs.cost(exit, entry) + portals[exit].cost), way_out.reverse)
                }));
                // Of equal paths, the one whose last edge starts nearest to the source wins, and then the lowest index.
                arrivals.sort_unstable();
                for (rank, (Reverse(cost), portal)) in (0..).zip(arrivals) {
                    edges[portal].1.push(u64::from(cost) << 32 | rank << 16);
                }
            }
        }
        let ends = portals.iter().map(|portal| CellRect::of(grid.column_of(portal.to))).collect();
        Self { clusters, edges, ends }
    }

    fn bounds_of(&self, source: usize, labels: &[PathLabel]) -> GoalBounds {
        let Clusters { portals, regions, .. } = self.clusters;
        let own_edges = self.edges[source].1.iter();
        let mut exits =
            Vec::from_iter(own_edges.map(|&edge| ExitBounds { cost: cost_of(edge), goals: CellRect::EMPTY }));
        // For each region, the cost in the upper half and the portal in the lower.
        let mut nearest = vec![UNREACHED; regions.partition_point(|region| !region.exits.is_empty())];
        for (index, &label) in labels.iter().enumerate().filter(|&(_, &label)| label != UNREACHED) {
            let arrival = &mut nearest[portals[index].into];
            *arrival = (u64::from(cost_of(label)) << 32 | index as u64).min(*arrival);
            if index != source {
                let goals = &mut exits[usize::from(label as u16)].goals;
                *goals = goals.union(self.ends[index]);
            }
        }
        let distances = nearest.iter().zip(regions).map(|(&arrival, region)| match arrival {
            UNREACHED => RegionDistance::default(),
            _ => RegionDistance {
                distance: ((cost_of(arrival) + STRAIGHT_COST / 2) / STRAIGHT_COST).min(u16::MAX.into()) as u16,
                entrance: (portals[arrival as u32 as usize].reverse - region.exits.start) as u16,
            },
        });
        GoalBounds { exits, distances: distances.collect() }
    }
}

/// A delta-stepping search, and the memory that it reuses. Dijkstra's would give the same paths, but spends most of its
/// time on mispredicted branches. So the lists here are filled by writing every entry and counting those that are kept.
#[derive(Default)]
struct Search {
    labels: Vec<PathLabel>,
    /// Each entry is a portal, and the label that it had when it was added.
    open_list: BucketQueue<(usize, PathLabel)>,
    /// The entries of one bucket that are not outdated.
    current: Vec<(usize, PathLabel)>,
    /// The entries that expanding those gives.
    improved: Vec<(usize, PathLabel)>,
}

impl Search {
    /// The best path from `source` to each portal.
    fn run(&mut self, graph: &PortalGraph, source: usize) -> &[PathLabel] {
        let Self { labels, open_list, current, improved } = self;
        labels.clear();
        labels.resize(graph.edges.len(), UNREACHED);
        let (first_exit, edges) = &graph.edges[source];
        for (index, edge) in edges.iter().enumerate() {
            labels[first_exit + index] = edge + index as u64;
            open_list.push(cost_of(*edge), (first_exit + index, edge + index as u64));
        }
        labels[source] = 0;
        // No portal has two entries that are both up to date.
        current.resize(labels.len() + 1, (0, 0));

        loop {
            let Some(bucket) = open_list.take_cheapest() else { return labels };
            let mut count = 0;
            for (portal, label) in bucket {
                current[count] = (portal, label);
                count += usize::from(labels[portal] == label);
            }
            let mut improvements = 0;
            for &(portal, label) in &current[..count] {
                let ((first_exit, edges), way_back) = (&graph.edges[portal], graph.clusters.portals[portal].reverse);
                if improved.len() < improvements + edges.len() {
                    improved.resize(improvements + edges.len(), (0, 0));
                }
                for ((known, edge), exit) in labels[*first_exit..].iter_mut().zip(edges).zip(*first_exit..) {
                    let label = (label & !RANK_BITS).saturating_add(*edge);
                    // The same cost and rank mean the same last edge, from a portal whose own path has changed.
                    let is_better = (label <= *known | FIRST_EDGE_BITS) & (label != *known);
                    *known = select_unpredictable(is_better, label, *known);
                    improved[improvements] = (exit, label);
                    // A path that turns straight back is no start for a better one.
                    improvements += usize::from(is_better & (exit != way_back));
                }
            }
            for &(portal, label) in &improved[..improvements] {
                open_list.push(cost_of(label), (portal, label));
            }
        }
    }
}
