//! The long-range search: which parts to pass through, and where to cross between them.
//!
//! The cost of passing through a part depends on where one enters and leaves, so A* visits a part once for each
//! crossing into it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::atlas::Atlas;
use super::cells::{octile, Bounds};

/// A crossing on the way, and the cost from the start to its far end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stage {
    pub crossing: usize,
    pub cost: u32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this entry.
    search: u32,
    cost: u32,
    came_from: Option<u32>,
}

/// The last search's result, and scratch space for the next.
#[derive(Default)]
pub(super) struct Itinerary {
    /// From the start onward. There are none if start and goal share a part.
    pub stages: Vec<Stage>,
    /// Of the whole way.
    pub cost: u32,
    /// Signposts read, ever. It wraps round.
    pub work: u32,
    visits: Vec<Visit>,
    frontier: BinaryHeap<Reverse<u64>>,
    search: u32,
}

impl Itinerary {
    /// Gives `None` if there is no way.
    pub fn plan(&mut self, atlas: &Atlas, from: IVec2, to: IVec2) -> Option<()> {
        let Atlas { grid, regions, approaches, signposts, .. } = atlas;
        let (start, goal) = (regions.address(from)?, regions.address(to)?);
        self.stages.clear();
        self.cost = octile(to - from);
        if start.part == goal.part || !atlas.can_reach(from, to) {
            return (start.part == goal.part).then_some(());
        }
        self.begin(regions.crossings.len());
        let (column, Bounds { min, max }) = (grid.column_of(to), regions.parts[goal.part as usize].bounds);
        let target = Bounds { min: grid.column_of(min), max: grid.column_of(max) };
        let remaining = |crossing: usize| octile(column - grid.column_of(regions.crossings[crossing].to));
        for exit in regions.parts[start.part as usize].exits.clone() {
            self.reach(exit, approaches.cost(exit, start) + regions.crossings[exit].cost, None, remaining);
        }

        let mut best = (u32::MAX, None);
        while let Some(Reverse(entry)) = self.frontier.pop().filter(|entry| ((entry.0 >> 32) as u32) < best.0) {
            let index = entry as u32 as usize;
            let (crossing, cost) = (&regions.crossings[index], self.visits[index].cost);
            if (entry >> 32) as u32 > cost.saturating_add(remaining(index)) {
                continue;
            }
            self.work = self.work.wrapping_add(1);
            if crossing.into == goal.part as usize {
                best = best.min((cost.saturating_add(approaches.cost(crossing.back, goal)), Some(index as u32)));
            }
            for (exit, arm) in regions.parts[crossing.into].exits.clone().zip(&signposts[index].arms) {
                if arm.serves.meets(&target) && exit != crossing.back {
                    self.reach(exit, cost.saturating_add(arm.cost), Some(index as u32), remaining);
                }
            }
        }

        let backwards = std::iter::successors(best.1, |&index| self.visits[index as usize].came_from);
        let stage = |index: u32| Stage { crossing: index as usize, cost: self.visits[index as usize].cost };
        self.stages.extend(backwards.map(stage));
        self.stages.reverse();
        self.cost = best.0;
        best.1.map(|_| ())
    }

    fn begin(&mut self, crossings: usize) {
        self.search = self.search.wrapping_add(1).max(1);
        if self.search == 1 {
            self.visits.clear();
        }
        if self.visits.len() < crossings {
            self.visits.resize(crossings, Visit::default());
            self.frontier.reserve(crossings);
            self.stages.reserve(crossings);
        }
        self.frontier.clear();
    }

    fn reach(&mut self, crossing: usize, cost: u32, came_from: Option<u32>, remaining: impl Fn(usize) -> u32) {
        let visit = &mut self.visits[crossing];
        if visit.search != self.search || cost < visit.cost {
            *visit = Visit { search: self.search, cost, came_from };
            self.frontier.push(Reverse(u64::from(cost.saturating_add(remaining(crossing))) << 32 | crossing as u64));
        }
    }
}
