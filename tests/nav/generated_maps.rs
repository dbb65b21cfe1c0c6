//! Seeded maps of the same kinds as the public benchmarks, with queries whose shortest lengths are known.

use glam::IVec2;
use shoalfire::engine::nav::moving_ai::ScenarioQuery;
use shoalfire::engine::nav::BitGrid;
use shoalfire::engine::random::Random;

use crate::reference::PlainMap;

/// Several clusters each way, and no multiple of a cluster's side.
const SIZE: IVec2 = IVec2::new(271, 217);
const SEEDS: [u64; 3] = [1, 2, 3];
/// Each map has queries from this many starts, to this many goals each.
const STARTS: usize = 8;
const GOALS: usize = 50;

type Generator = fn(&mut Random) -> PlainMap;

/// Each map's name, its grid and its queries.
pub fn all() -> impl Iterator<Item = (String, (BitGrid, Vec<ScenarioQuery>))> {
    let generators: [(&str, Generator); 4] = [("rooms", rooms), ("maze", maze), ("caves", caves), ("noise", noise)];
    generators.into_iter().flat_map(|(kind, generate)| {
        SEEDS.into_iter().map(move |seed| {
            let mut random = Random::new(seed);
            let map = generate(&mut random);
            (format!("{kind} {seed}"), (BitGrid::new(SIZE, |cell| map.is_open(cell)), queries(&map, &mut random)))
        })
    })
}

fn queries(map: &PlainMap, random: &mut Random) -> Vec<ScenarioQuery> {
    let mut queries = Vec::new();
    while queries.len() < STARTS * GOALS {
        let start = random_cell(map.size, random);
        if !map.is_open(start) {
            continue;
        }
        let length_to = map.lengths_from(start);
        let goals = (0..GOALS * 10).map(|_| random_cell(map.size, random)).filter(|&goal| goal != start);
        let found = goals.filter_map(|goal| Some(ScenarioQuery { start, goal, optimal: length_to(goal)? }));
        let found = Vec::from_iter(found.take(GOALS));
        // A start in a small pocket reaches too few goals, all of them near.
        if found.len() == GOALS {
            queries.extend(found);
        }
    }
    queries
}

pub fn random_cell(size: IVec2, random: &mut Random) -> IVec2 {
    IVec2::new(random.index(size.x as usize) as i32, random.index(size.y as usize) as i32)
}

/// Square rooms, in which four walls out of five have a door of one cell.
fn rooms(random: &mut Random) -> PlainMap {
    const PITCH: i32 = 18;
    let mut map = PlainMap::new(SIZE, |cell| (cell % PITCH).min_element() > 0);
    for corner in (0..SIZE.y / PITCH).flat_map(|y| (0..SIZE.x / PITCH).map(move |x| IVec2::new(x, y) * PITCH)) {
        for along in [IVec2::X, IVec2::Y] {
            let door = corner + along * (1 + random.index(PITCH as usize - 1) as i32);
            map.set(door, random.chance(0.8));
        }
    }
    map
}

/// A maze without loops, of corridors five cells wide, dug by a depth-first search.
fn maze(random: &mut Random) -> PlainMap {
    const PITCH: i32 = 6;
    let mut map = PlainMap::new(SIZE, |cell| (cell % PITCH).min_element() > 0);
    let mut unvisited = PlainMap::new(SIZE / PITCH, |junction| junction != IVec2::ZERO);
    let mut stack = vec![IVec2::ZERO];
    while let Some(&junction) = stack.last() {
        let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
        let steps = Vec::from_iter(sides.filter(|&step| unvisited.is_open(junction + step)));
        let Some(&step) = steps.get(random.index(steps.len())) else {
            stack.pop();
            continue;
        };
        let wall = junction.max(junction + step) * PITCH;
        (1..PITCH).for_each(|along| map.set(wall + step.perp().abs() * along, true));
        unvisited.set(junction + step, false);
        stack.push(junction + step);
    }
    map
}

/// Winding caves: noise, smoothed by a cellular automaton in which each cell follows the majority round it.
fn caves(random: &mut Random) -> PlainMap {
    let mut map = PlainMap::new(SIZE, |_| random.chance(0.55));
    for _ in 0..4 {
        let open_around =
            |cell: IVec2| (0..9).filter(|index| map.is_open(cell + IVec2::new(index % 3, index / 3) - 1)).count();
        map = PlainMap::new(SIZE, |cell| open_around(cell) >= 5);
    }
    map
}

/// Open ground on which a fifth of the cells are blocked, one by one.
fn noise(random: &mut Random) -> PlainMap {
    PlainMap::new(SIZE, |_| random.chance(0.8))
}
