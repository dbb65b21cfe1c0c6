//! Goal bounding. Whoever enters a part finds a signpost with one arm for each exit, and on each arm a box around
//! all the places to which that exit is the best. A search follows only the arms whose box touches its goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::approaches::Approaches;
use super::cells::{Bounds, STRAIGHT_COST};
use super::grid::Grid;
use super::regions::Regions;

/// The way from the end of a crossing through one exit of the part that it entered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arm {
    /// To the far end of that exit.
    pub cost: u32,
    /// In columns, so that it covers every deck.
    pub serves: Bounds,
}

/// How a far part is first reached.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Milestone {
    /// In whole cells.
    pub distance: u16,
    /// Which of that part's exits one comes in by.
    pub door: u16,
}

/// What stands at the end of one crossing.
#[derive(Debug)]
pub(super) struct Signpost {
    /// In the order of the part's exits.
    pub arms: Vec<Arm>,
    /// For each part that has exits. Those on other islands mean nothing.
    pub milestones: Vec<Milestone>,
}

/// One for each crossing. It takes a whole search from each, so time grows with the square of their number.
pub(super) fn erect(grid: &Grid, regions: &Regions, approaches: &Approaches) -> Vec<Signpost> {
    let arm_costs = Vec::from_iter(regions.crossings.iter().map(|crossing| {
        let entry = regions.address(crossing.to).expect("a crossing ends in an open cell");
        let exits = regions.parts[crossing.into].exits.clone();
        Vec::from_iter(exits.map(|exit| approaches.cost(exit, entry) + regions.crossings[exit].cost))
    }));
    let ends = Vec::from_iter(regions.crossings.iter().map(|crossing| Bounds::of(grid.column_of(crossing.to))));
    (0..regions.crossings.len()).into_par_iter().map(|source| survey(regions, &arm_costs, &ends, source)).collect()
}

/// Dijkstra's search from one crossing to all others, which remembers the arm that each way began with.
fn survey(regions: &Regions, arm_costs: &[Vec<u32>], ends: &[Bounds], source: usize) -> Signpost {
    let mut arms = Vec::from_iter(arm_costs[source].iter().map(|&cost| Arm { cost, serves: Bounds::EMPTY }));
    let mut milestones = vec![None; regions.parts.partition_point(|part| !part.exits.is_empty())];
    let (mut costs, mut first_arms) = (vec![u32::MAX; ends.len()], vec![0; ends.len()]);
    let mut frontier = BinaryHeap::from([Reverse(source as u64)]);
    costs[source] = 0;
    while let Some(Reverse(entry)) = frontier.pop() {
        let (cost, index) = ((entry >> 32) as u32, entry as u32 as usize);
        if cost > costs[index] {
            continue;
        }
        let (crossing, first_arm) = (&regions.crossings[index], first_arms[index]);
        let exits = regions.parts[crossing.into].exits.clone();
        milestones[crossing.into].get_or_insert(Milestone {
            distance: ((cost + STRAIGHT_COST / 2) / STRAIGHT_COST).min(u16::MAX.into()) as u16,
            door: (crossing.back - exits.start) as u16,
        });
        if index != source {
            let arm: &mut Arm = &mut arms[first_arm];
            arm.serves = arm.serves.union(ends[index]);
        }
        for (arm, (exit, &stride)) in exits.zip(&arm_costs[index]).enumerate() {
            let total = cost.saturating_add(stride);
            if total < costs[exit] {
                (costs[exit], first_arms[exit]) = (total, if index == source { arm } else { first_arm });
                frontier.push(Reverse(u64::from(total) << 32 | exit as u64));
            }
        }
    }
    Signpost { arms, milestones: milestones.into_iter().map(Option::unwrap_or_default).collect() }
}
