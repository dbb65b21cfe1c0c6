//! HPA*: an abstract search over portals, refined by jump point search one segment at a time, and then smoothed. Paths
//! are near-optimal, not exact.

use glam::IVec2;

use super::abstract_search::AbstractSearch;
use super::cluster_graph::ClusterGraph;
use crate::engine::nav::grid_search::bit_grid::BitGrid;
use crate::engine::nav::grid_search::cells::{octile, CellRect, STRAIGHT_COST};
use crate::engine::nav::grid_search::jps::JumpPointSearch;

/// A segment looks this many clusters ahead.
const SEGMENT_CLUSTERS: u32 = 2;
/// A segment's search may stray this many cells outside the regions on the abstract path.
const WINDOW_MARGIN: i32 = 6;
/// Expanding a portal takes about as long as scanning this many runs.
const PORTAL_WORK: u32 = 4;

/// Scratch space for HPA* searches. Keep one and reuse it: only its first searches allocate.
#[derive(Default)]
pub struct HpaPlanner {
    pub abstract_search: AbstractSearch,
    jps: JumpPointSearch,
    /// The turning points of the path that is being planned.
    pub turns: Vec<IVec2>,
}

/// The part of an abstract path that one jump point search refines.
#[derive(Clone, Copy, Debug)]
pub struct PathSegment {
    pub end: IVec2,
    /// The cells to search, which are known to hold a path to `end`.
    pub window: CellRect,
    pub then: SegmentEnd,
}

/// What follows a segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentEnd {
    Arrival,
    /// Another segment, which begins with the abstract step of this index.
    Step(usize),
    /// The abstract step of this index, which is an off-mesh link.
    Link(usize),
}

impl HpaPlanner {
    /// The turning points of a whole path, both ends included, or `None` if there is none. Each is joined to the next
    /// by a straight or diagonal run, or by a link.
    pub fn find_path(&mut self, graph: &ClusterGraph, start: IVec2, goal: IVec2) -> Option<&[IVec2]> {
        self.abstract_search.plan(graph, start, goal)?;
        self.turns.clear();
        self.turns.push(start);
        // Turns before `settled` lie behind a link, and smoothing must not cut across a link.
        let (mut from, mut step, mut settled) = (start, 0, 0);
        loop {
            let segment = self.segment(graph, from, step, goal);
            self.refine(&graph.grid, from, &segment)?;
            (from, step) = match segment.then {
                SegmentEnd::Step(next) => (segment.end, next),
                SegmentEnd::Link(link) => {
                    self.smooth(&graph.grid, settled);
                    settled = self.turns.len();
                    self.turns.push(graph.clusters.portals[self.abstract_search.steps[link].portal].to);
                    (self.turns[settled], link + 1)
                }
                SegmentEnd::Arrival => break,
            };
        }
        self.smooth(&graph.grid, settled);
        Some(&self.turns)
    }

    /// A deterministic count of the work done, which wraps round. A unit is one scan of a run: some tens of
    /// nanoseconds.
    pub fn work(&self) -> u32 {
        self.abstract_search.work.wrapping_mul(PORTAL_WORK).wrapping_add(self.jps.work)
    }

    /// The segment of the current abstract path that starts at `from`, before the step of index `first`.
    pub fn segment(&self, graph: &ClusterGraph, from: IVec2, first: usize, goal: IVec2) -> PathSegment {
        let (clusters, steps) = (&graph.clusters, &self.abstract_search.steps);
        let spent = first.checked_sub(1).map_or(0, |last| steps[last].cost);
        let horizon = spent.saturating_add(SEGMENT_CLUSTERS * clusters.side as u32 * STRAIGHT_COST);
        // Go on to the goal rather than leave a short last segment, which would bend the path for nothing.
        let is_last = self.abstract_search.cost <= horizon.saturating_add(clusters.side as u32 * STRAIGHT_COST);
        let mut window = clusters.regions[clusters.region_of(from)].bounds;
        let (mut end, mut then) = (goal, SegmentEnd::Arrival);
        for (index, step) in steps.iter().enumerate().skip(first) {
            let portal = &clusters.portals[step.portal];
            if portal.link.is_some() {
                (end, then) = (portal.from, SegmentEnd::Link(index));
                break;
            }
            if !is_last && steps.get(index + 1).map_or(self.abstract_search.cost, |next| next.cost) > horizon {
                window = window.union(CellRect::of(portal.to));
                (end, then) = (portal.to, SegmentEnd::Step(index + 1));
                break;
            }
            window = window.union(clusters.regions[portal.into].bounds);
        }
        PathSegment { end, window: window.grown(WINDOW_MARGIN, graph.grid.bounds()), then }
    }

    /// Appends the turns of a shortest path along one segment. It fails only if `grid` blocks more than the graph's own
    /// grid.
    pub fn refine(&mut self, grid: &BitGrid, from: IVec2, segment: &PathSegment) -> Option<()> {
        match grid.dogleg(from, segment.end) {
            Some(turn) => self.turns.extend([turn, segment.end]),
            None => _ = self.jps.find(grid, segment.window, from, segment.end, &mut self.turns)?,
        }
        Some(())
    }

    /// Path smoothing. Segments meet at portals, which a shortest path need not touch. This replaces each detour from
    /// `first` on by a dogleg where one is free, and drops the points at which the path does not turn.
    fn smooth(&mut self, grid: &BitGrid, first: usize) {
        let turns = &mut self.turns;
        let mut kept = first + 1;
        for next in first + 1..turns.len() {
            let point = turns[next];
            turns[kept] = point;
            kept += 1;
            for span in [3, 2] {
                let Some(back) = kept.checked_sub(span + 1).filter(|&back| back >= first) else { continue };
                let cost: u32 = turns[back..kept].windows(2).map(|run| octile(run[1] - run[0])).sum();
                let is_detour = cost > octile(point - turns[back]);
                if let Some(turn) = is_detour.then(|| grid.dogleg(turns[back], point)).flatten() {
                    turns[back + 1..back + 3].copy_from_slice(&[turn, point]);
                    kept = back + 3;
                }
            }
            kept = drop_collinear_points(turns, first.max(kept.saturating_sub(4)), kept);
        }
        turns.truncate(kept);
    }
}

/// Removes from `turns[first..end]` the points that repeat or lie along a run, and returns the new end.
fn drop_collinear_points(turns: &mut [IVec2], first: usize, end: usize) -> usize {
    let mut kept = first + 1;
    for next in first + 1..end {
        let (last, point) = (turns[kept - 1], turns[next]);
        if point != last {
            kept -= usize::from(kept > first + 1 && (last - turns[kept - 2]).signum() == (point - last).signum());
            turns[kept] = point;
            kept += 1;
        }
    }
    kept
}
