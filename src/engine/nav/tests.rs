use glam::{IVec2, Vec2};

use super::*;
use crate::engine::random::Random;

fn grid(rows: &[&str]) -> Grid {
    let size = IVec2::new(rows[0].len() as i32, rows.len() as i32);
    Grid::new(Vec2::ZERO, 1.0, size, |at| rows[at.y as usize].as_bytes()[at.x as usize] == b'.').unwrap()
}

/// The whole way, from `from` on.
fn way(grid: &Grid, from: Vec2, to: Vec2) -> Vec<Vec2> {
    let mut corners = Vec::new();
    Planner::default().plan(grid, from, to, &mut corners);
    corners.push(from);
    corners.reverse();
    corners
}

#[test]
fn a_way_round_a_wall_takes_the_nearer_gap() {
    let grid = grid(&["..........", ".#######..", ".........."]);
    let way = way(&grid, Vec2::new(2.5, 0.5), Vec2::new(2.5, 2.5));
    assert_eq!(way, [(2.5, 0.5), (0.5, 0.5), (0.5, 2.5), (2.5, 2.5)].map(Vec2::from));
}

#[test]
fn a_walled_in_goal_is_approached_from_outside() {
    let grid = grid(&["....###", "....#.#", "....###"]);
    assert_eq!(way(&grid, Vec2::new(0.5, 1.5), Vec2::new(5.5, 1.5)).last(), Some(&Vec2::new(3.5, 1.5)));
}

#[test]
fn on_random_floors_every_way_arrives_through_open_cells() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let blocked: Vec<bool> = (0..24 * 24).map(|_| random.chance(0.3)).collect();
        let grid =
            Grid::new(Vec2::ZERO, 1.0, IVec2::splat(24), |at| !blocked[at.y as usize * 24 + at.x as usize]).unwrap();
        let [from, to] = [(); 2].map(|()| grid.nearest_open(Vec2::new(random.unit(), random.unit()) * 24.0));
        let way = way(&grid, from, to);
        assert_eq!(way.last(), Some(&to), "seed {seed}");
        for leg in way.windows(2) {
            // An odd count of samples misses the exact corners of cells, which a line may touch.
            let mut samples = (0..=997).map(|step| leg[0].lerp(leg[1], step as f32 / 997.0));
            assert!(samples.all(|point| grid.is_open_at(point)), "seed {seed}: {leg:?} crosses a blocked cell");
        }
    }
}
