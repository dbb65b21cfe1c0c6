//! Paths on grids: optimal on generated maps in every clone, and on the public Moving AI maps where they are present.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::IVec2;
use shoalfire::engine::nav::moving_ai::{parse_map, parse_scenario, path_length, ScenarioQuery};
use shoalfire::engine::nav::{octile, BitGrid, ClusterGraph, HpaPlanner, JumpPointSearch, OffMeshLink, STRAIGHT_COST};
use shoalfire::engine::random::Random;

use crate::generated_maps::{self, random_cell};
use crate::maps;
use crate::reference::PlainMap;

const PUBLIC_MAPS: [&str; 5] = ["arena", "den520d", "Aftershock", "16room_000", "maze512-8-0"];

/// How far a length may be from the optimal one, as a share of it. The public scenarios give six figures.
const TOLERANCE: f64 = 6e-6;

/// Checks each cell of each run, with nothing but `BitGrid::is_open`.
#[track_caller]
fn assert_legal(grid: &BitGrid, path: &[IVec2], start: IVec2, goal: IVec2) {
    assert_eq!((path[0], path[path.len() - 1]), (start, goal));
    for run in path.windows(2) {
        let (step, count) = ((run[1] - run[0]).signum(), (run[1] - run[0]).abs().max_element());
        assert!(count > 0 && run[0] + step * count == run[1], "{run:?} is no run, in {path:?}");
        let is_free = |cell: IVec2| [step, step.with_x(0), step.with_y(0)].iter().all(|&by| grid.is_open(cell + by));
        assert!((0..count).all(|travelled| is_free(run[0] + step * travelled)), "{run:?} is blocked, in {path:?}");
    }
}

fn assert_jps_is_optimal(name: &str, grid: &BitGrid, queries: &[ScenarioQuery]) {
    assert!(!queries.is_empty(), "{name} has no queries");
    let mut search = JumpPointSearch::default();
    for &ScenarioQuery { start, goal, optimal } in queries {
        let mut path = vec![start];
        search.find(grid, grid.bounds(), start, goal, &mut path).unwrap();
        assert_legal(grid, &path, start, goal);
        let length = path_length(&path);
        assert!((length - optimal).abs() <= optimal * TOLERANCE, "{name}, {start} to {goal}: {length}, not {optimal}");
    }
}

fn assert_hpa_is_near_optimal(name: &str, grid: BitGrid, queries: &[ScenarioQuery]) {
    assert!(!queries.is_empty(), "{name} has no queries");
    let (graph, mut planner) = (ClusterGraph::new(grid, &[]), HpaPlanner::default());
    let (mut excess, mut worst, mut estimate_error) = (0.0, 0.0_f64, 0.0);
    for &ScenarioQuery { start, goal, optimal } in queries {
        let path = planner.find_path(&graph, start, goal).unwrap();
        assert_legal(graph.grid(), path, start, goal);
        excess += (path_length(path) / optimal - 1.0) / queries.len() as f64;
        worst = worst.max(path_length(path) / optimal - 1.0);
        let estimate = f64::from(graph.distance(start, goal).unwrap());
        estimate_error += (estimate / optimal - 1.0).abs() / queries.len() as f64;
    }
    let [mean, most, off] = [excess, worst, estimate_error].map(|share| share * 100.0);
    println!("{name}: {mean:.2}% over optimal, {most:.1}% at worst; distances are off by {off:.1}%");
    assert!(excess < 0.03 && estimate_error < 0.1, "{name}");
}

#[test]
fn jump_point_search_is_exactly_optimal_on_generated_maps() {
    for (name, (grid, queries)) in generated_maps::all() {
        assert_jps_is_optimal(&name, &grid, &queries);
    }
}

#[test]
fn hpa_is_legal_and_within_three_percent_on_generated_maps() {
    for (name, (grid, queries)) in generated_maps::all() {
        assert_hpa_is_near_optimal(&name, grid, &queries);
    }
}

#[test]
#[cfg_attr(not(has = "maps"), ignore = "needs the public maps; see tools/test")]
fn jump_point_search_is_exactly_optimal_on_the_public_maps() {
    for name in PUBLIC_MAPS {
        let (grid, queries) = maps::load(name);
        assert_jps_is_optimal(name, &grid, &queries);
    }
}

#[test]
#[cfg_attr(not(has = "maps"), ignore = "needs the public maps; see tools/test")]
fn hpa_is_legal_and_within_three_percent_on_the_public_maps() {
    for name in PUBLIC_MAPS {
        let (grid, queries) = maps::load(name);
        assert_hpa_is_near_optimal(name, grid, &queries);
    }
}

#[test]
#[cfg_attr(not(has = "maps"), ignore = "needs the public maps; see tools/test")]
fn the_reference_search_finds_the_published_lengths() {
    for name in PUBLIC_MAPS {
        let (grid, queries) = maps::load(name);
        let size = grid.bounds().cells().next_back().unwrap() + 1;
        let map = PlainMap::new(size, |cell| grid.is_open(cell));
        // Each query costs a search of the whole map, so this takes ten, from the shortest to the longest.
        for &ScenarioQuery { start, goal, optimal } in queries.iter().step_by(queries.len().div_ceil(10)) {
            let length = map.lengths_from(start)(goal).unwrap();
            assert!((length - optimal).abs() <= optimal * TOLERANCE, "{name}, {start} to {goal}: {length}");
        }
    }
}

/// A grid of noise, walls or both, from a single cell up to several clusters and several 56-cell scans across.
fn random_grid(random: &mut Random) -> (BitGrid, IVec2) {
    let size = IVec2::new(1 + random.index(140) as i32, 1 + random.index(140) as i32);
    let density = [0.0, 0.02, 0.15, 0.38][random.index(4)];
    let mut blocked = Vec::from_iter((0..size.element_product()).map(|_| random.chance(density)));
    for _ in 0..random.index(30) {
        let (from, step) = (random_cell(size, random), [IVec2::X, IVec2::Y, IVec2::ONE][random.index(3)]);
        for cell in (0..random.index(70) as i32).map(|travelled| (from + step * travelled).min(size - 1)) {
            blocked[(cell.y * size.x + cell.x) as usize] = true;
        }
    }
    (BitGrid::new(size, |cell| !blocked[(cell.y * size.x + cell.x) as usize]), size)
}

/// The planners' own integer cost of the shortest path to each cell that `start` reaches, by Dijkstra's search.
fn true_costs(grid: &BitGrid, start: IVec2) -> BTreeMap<[i32; 2], u32> {
    let (mut costs, mut frontier) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, start.to_array()))]));
    while let Some(Reverse((cost, at))) = frontier.pop() {
        let cell = IVec2::from(at);
        if grid.is_open(cell) && !costs.contains_key(&at) {
            costs.insert(at, cost);
            for step in (0..9).map(|index| IVec2::new(index % 3, index / 3) - 1) {
                if grid.is_open(cell + step.with_x(0)) && grid.is_open(cell + step.with_y(0)) {
                    frontier.push(Reverse((cost + octile(step), (cell + step).to_array())));
                }
            }
        }
    }
    costs
}

#[test]
fn on_random_grids_every_answer_agrees_with_a_plain_search() {
    let (mut search, mut planner, mut stretches) = (JumpPointSearch::default(), HpaPlanner::default(), Vec::new());
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let (grid, size) = random_grid(&mut random);
        let (graph, start) = (ClusterGraph::new(grid.clone(), &[]), random_cell(size, &mut random));
        let costs = true_costs(&grid, start);
        for goal in (0..60).map(|_| random_cell(size, &mut random)) {
            let (truth, mut path) = (costs.get(&goal.to_array()).copied(), vec![start]);
            assert_eq!(search.find(&grid, grid.bounds(), start, goal, &mut path), truth, "seed {seed}, to {goal}");
            assert_eq!(graph.can_reach(start, goal), truth.is_some(), "seed {seed}, to {goal}");
            assert_eq!(graph.distance(start, goal).is_some(), truth.is_some(), "seed {seed}, to {goal}");
            let planned = planner.find_path(&graph, start, goal);
            assert_eq!(planned.is_some(), truth.is_some(), "seed {seed}, to {goal}");
            if let Some(planned) = planned {
                assert_legal(&grid, &path, start, goal);
                assert_legal(&grid, planned, start, goal);
                stretches.extend((start != goal).then(|| path_length(planned) / path_length(&path)));
            }
        }
    }
    let mean = stretches.iter().sum::<f64>() / stretches.len() as f64;
    assert!(stretches.len() > 3_000 && mean < 1.03, "{} paths, {mean} times optimal", stretches.len());
}

#[test]
fn two_halves_of_one_cluster_are_not_mistaken_for_neighbours() {
    let grid = BitGrid::new(IVec2::new(20, 200), |cell| cell.x != 10 || cell.y == 199);
    let (graph, start, goal) = (ClusterGraph::new(grid, &[]), IVec2::new(9, 0), IVec2::new(11, 0));
    assert_eq!(path_length(HpaPlanner::default().find_path(&graph, start, goal).unwrap()), 400.0);
    assert!((400.0..420.0).contains(&graph.distance(start, goal).unwrap()));
}

#[test]
fn a_link_is_taken_both_ways_when_it_is_cheaper_than_the_walk() {
    let grid = BitGrid::new(IVec2::new(20, 60), |cell| cell.x != 10 || cell.y == 59);
    let [start, near, far, goal] = [5, 9, 11, 15].map(|x| IVec2::new(x, 0));
    let mut planner = HpaPlanner::default();
    let graph = ClusterGraph::new(grid.clone(), &[OffMeshLink { ends: [near, far], cost: 10 * STRAIGHT_COST }]);
    assert_eq!(planner.find_path(&graph, start, goal).unwrap(), [start, near, far, goal]);
    assert_eq!(planner.find_path(&graph, goal, start).unwrap(), [goal, far, near, start]);
    let graph = ClusterGraph::new(grid, &[OffMeshLink { ends: [near, far], cost: 200 * STRAIGHT_COST }]);
    assert_legal(graph.grid(), planner.find_path(&graph, start, goal).unwrap(), start, goal);
}

#[test]
fn a_faulty_map_or_scenario_is_refused_with_its_line() {
    const MAP: &str = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@G\r\nS.T\r\n\r\n";
    const SCENARIO: &str = "version 1\n\n0\tmy maps/a.map\t3\t2\t0\t0\t1\t1\t2\n";
    let grid = parse_map("a.map", MAP).unwrap();
    let open = Vec::from_iter(grid.bounds().cells().map(|cell| grid.is_open(cell)));
    assert_eq!(open, [true, false, true, true, true, false]);
    let query = ScenarioQuery { start: IVec2::ZERO, goal: IVec2::ONE, optimal: 2.0 };
    assert_eq!(parse_scenario("a.scen", SCENARIO, &grid), Ok(vec![query]));

    for (from, to, expected) in [
        (MAP, "", "a.map:1: expected a line that begins with `type`"),
        ("height 2", "height 0", "a.map:2: the height must be a number from 1 to 2048"),
        ("width 3", "width 99999999999", "a.map:3: the width must be a number from 1 to 2048"),
        (".@G", ".@", "a.map:5: this row has 2 cells, but the width is 3"),
        (".@G", ".é", "a.map:5: a cell must be one ASCII character"),
        ("S.T\r\n\r\n", "", "a.map:6: the map ends after 1 of its 2 rows"),
        ("S.T", "S.T\n...", "a.map:7: there are more rows than the height of 2"),
    ] {
        assert_eq!(parse_map("a.map", &MAP.replace(from, to)).unwrap_err().to_string(), expected);
    }
    for (from, to, expected) in [
        ("version 1\n", "", "a.scen:1: expected a line that begins with `version`"),
        ("0\tmy maps/a.map", "", "a.scen:3: a query has 9 fields, but this has 7"),
        ("3\t2", "4\t2", "a.scen:3: this is for a map of 4x2, but the map is 3x2"),
        ("1\t1", "1\t-1", "a.scen:3: [1, -1] lies outside the map"),
        ("1\t1", "1\tx", "a.scen:3: `x` is not a whole number"),
        ("1\t2\n", "1\tNaN\n", "a.scen:3: `NaN` is not a length"),
    ] {
        assert_eq!(parse_scenario("a.scen", &SCENARIO.replace(from, to), &grid).unwrap_err().to_string(), expected);
    }
}
