//! Whole paths across two Moving AI maps: the game's planner against the `pathfinding` crate's A*.

use std::hint::black_box;
use std::time::Instant;

use glam::IVec2;
use pathfinding::directed::astar::astar;
use shoalfire::engine::nav::moving_ai::{path_length, ScenarioQuery};
use shoalfire::engine::nav::{octile, BitGrid, ClusterGraph, HpaPlanner};

use crate::{maps, time_both};

const MAPS: [&str; 2] = ["Aftershock", "16room_000"];
/// The queries are timed in this many batches, so that a noisy moment spoils only one round of one batch.
const BATCHES: usize = 40;
const ROUNDS: usize = 3;
const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The peer's time over ours on the map where we lead by less, or `None` without the maps.
pub fn ratio() -> Option<f64> {
    let ratios: Option<Vec<f64>> = MAPS.into_iter().map(on_map).collect();
    ratios?.into_iter().reduce(f64::min)
}

fn on_map(name: &str) -> Option<f64> {
    let (grid, queries) = maps::try_load(name).inspect_err(|cause| eprintln!("skipped: {cause}")).ok()?;
    let began = Instant::now();
    let (graph, mut planner) = (ClusterGraph::new(grid, &[]), HpaPlanner::default());
    let prepared = began.elapsed().as_secs_f64();

    let (mut theirs, mut ours) = (0.0, 0.0);
    for batch in queries.chunks(queries.len().div_ceil(BATCHES)) {
        let [their_time, our_time] = time_both(
            ROUNDS,
            || batch.iter().for_each(|query| _ = black_box(peer(graph.grid(), query))),
            || batch.iter().for_each(|query| _ = black_box(planner.find_path(&graph, query.start, query.goal))),
        );
        (theirs, ours) = (theirs + their_time, ours + our_time);
    }
    let stretch = |query: &ScenarioQuery| {
        path_length(planner.find_path(&graph, query.start, query.goal).expect("every query has a way")) / query.optimal
    };
    let count = queries.len() as f64;
    let excess = queries.iter().map(stretch).sum::<f64>() / count - 1.0;
    println!(
        "paths, {name}: pathfinding {:.0} µs, ours {:.1} µs, {:.0} times; {:.2}% over optimal; prepared in {prepared:.2} s",
        theirs / count * 1e6,
        ours / count * 1e6,
        theirs / ours,
        excess * 100.0,
    );
    Some(theirs / ours)
}

/// The peer's A*, with integer costs, the octile heuristic, and neighbours that need no allocation.
fn peer(grid: &BitGrid, query: &ScenarioQuery) -> Option<(Vec<IVec2>, u32)> {
    let neighbours = |&cell: &IVec2| {
        let steps = STEPS.into_iter().map(IVec2::from).filter(move |&step| grid.can_step(cell, step));
        steps.map(move |step| (cell + step, octile(step)))
    };
    astar(&query.start, neighbours, |&cell| octile(query.goal - cell), |&cell| cell == query.goal)
}
