//! Whole paths across two Moving AI maps: jump point search and HPA* against the `pathfinding` crate's A*.
//!
//! Only jump point search does the same job as A*: both are exact and prepare nothing. HPA* is approximate, and prepares
//! each map first. The game asks for no whole path; `benches/routes.rs` times the query that it does make.

use std::hint::black_box;
use std::time::Instant;

use glam::IVec2;
use pathfinding::directed::astar::astar;
use shoalfire::engine::nav::moving_ai::{path_length, ScenarioQuery};
use shoalfire::engine::nav::{octile, BitGrid, ClusterGraph, HpaPlanner, JumpPointSearch};

use crate::{maps, time_both};

const MAPS: [&str; 2] = ["Aftershock", "16room_000"];
/// The queries are timed in this many batches, so that a noisy moment spoils only one round of one batch.
const BATCHES: usize = 40;
const ROUNDS: usize = 3;
const STEPS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The peer's time over HPA*'s on the map where HPA* leads by less, or `None` without the maps.
pub fn ratio() -> Option<f64> {
    let ratios: Option<Vec<f64>> = MAPS.into_iter().map(on_map).collect();
    ratios?.into_iter().reduce(f64::min)
}

fn on_map(name: &str) -> Option<f64> {
    let (grid, queries) = maps::try_load(name).inspect_err(|cause| eprintln!("skipped: {cause}")).ok()?;
    let began = Instant::now();
    let (graph, mut planner) = (ClusterGraph::new(grid, &[]), HpaPlanner::default());
    let prepared = began.elapsed().as_secs_f64();

    let grid = graph.grid();
    let (mut jps, mut turns) = (JumpPointSearch::default(), Vec::new());
    let [theirs, exact] = micros_per_query(grid, &queries, |query| {
        turns.clear();
        black_box(jps.find(grid, grid.bounds(), query.start, query.goal, &mut turns));
    });
    println!(
        "paths, {name}, exact: pathfinding {theirs:.0} µs, jump point search {exact:.1} µs, {:.1} times",
        theirs / exact
    );

    let [theirs, ours] =
        micros_per_query(grid, &queries, |query| _ = black_box(planner.find_path(&graph, query.start, query.goal)));
    let stretch = |query: &ScenarioQuery| {
        path_length(planner.find_path(&graph, query.start, query.goal).expect("every query has a path")) / query.optimal
    };
    let excess = queries.iter().map(stretch).sum::<f64>() / queries.len() as f64 - 1.0;
    println!(
        "paths, {name}, approximate: pathfinding {theirs:.0} µs, HPA* {ours:.1} µs, {:.0} times; \
         {:.2}% over optimal; prepared in {prepared:.2} s",
        theirs / ours,
        excess * 100.0,
    );
    Some(theirs / ours)
}

/// The mean time of a query for the peer and for `ours`.
fn micros_per_query(grid: &BitGrid, queries: &[ScenarioQuery], mut ours: impl FnMut(&ScenarioQuery)) -> [f64; 2] {
    let mut seconds = [0.0; 2];
    for batch in queries.chunks(queries.len().div_ceil(BATCHES)) {
        let [their_time, our_time] = time_both(
            ROUNDS,
            || batch.iter().for_each(|query| _ = black_box(peer(grid, query))),
            || batch.iter().for_each(&mut ours),
        );
        seconds = [seconds[0] + their_time, seconds[1] + our_time];
    }
    seconds.map(|total| total / queries.len() as f64 * 1e6)
}

/// The peer's A*, with integer costs, the octile heuristic, and neighbours that need no allocation.
fn peer(grid: &BitGrid, query: &ScenarioQuery) -> Option<(Vec<IVec2>, u32)> {
    let neighbours = |&cell: &IVec2| {
        let steps = STEPS.into_iter().map(IVec2::from).filter(move |&step| grid.can_step(cell, step));
        steps.map(move |step| (cell + step, octile(step)))
    };
    astar(&query.start, neighbours, |&cell| octile(query.goal - cell), |&cell| cell == query.goal)
}
