//! Navigation grids and swimming: size, slope, layers and leaps, in worlds whose answers are known.

use glam::Vec3;
use shoalfire::engine::geometry::{horizontal, DistanceField};
use shoalfire::engine::nav::{NavGrid, Route, RoutePlanner, RouteStep, SwimPlanner, SwimSpace, WalkerProfile};

use crate::scene::{at, bake_grid, block, field, wall, BOUNDS, SMALL};

/// The positions that a walker passes if it follows its routes exactly, and how often it leaps.
fn follow_route(nav_grid: &NavGrid, mut position: Vec3, goal: Vec3) -> (Vec<Vec3>, u32) {
    let (mut planner, mut route, mut positions, mut leaps) = (RoutePlanner::default(), Route::default(), Vec::new(), 0);
    while positions.len() < 3_000 {
        positions.push(position);
        if route.needs_replan(position, goal) {
            route = planner.plan(nav_grid, position, goal);
        }
        match route.follow(nav_grid, position, goal) {
            RouteStep::Walk(point) => {
                position += horizontal(point - position).clamp_length_max(0.1);
                position.y = nav_grid.nearest_walkable(position).y;
            }
            RouteStep::Leap(leap) => (position, leaps) = (leap.to, leaps + 1),
            RouteStep::Arrive => return (positions, leaps),
        }
    }
    panic!("it never arrives, and is at {position}");
}

#[test]
fn each_body_takes_the_nearest_gap_that_it_fits_and_never_touches_the_wall() {
    let field = wall(&[(0.0, 1.8), (8.0, 3.6), (20.0, 6.6)]);
    for (radius, gap) in [(0.4, 0.0), (1.2, 8.0), (2.6, 20.0)] {
        let nav_grid = bake_grid(&field, WalkerProfile { radius, height: radius * 2.0, ..SMALL });
        let (positions, _) = follow_route(&nav_grid, at(-10.0, -3.0), at(10.0, -3.0));
        let crossing = positions.iter().find(|place| place.x > 0.0).unwrap();
        assert!((crossing.z - gap).abs() < 1.0, "a radius of {radius} crosses at {crossing}");
        for place in &positions {
            assert!(field.distance(*place + Vec3::Y * (radius + 0.4)) > radius - 0.15, "{radius} at {place}");
        }
        let (walked, guess) = (positions.len() as f32 * 0.1, nav_grid.distance(positions[0], at(10.0, -3.0)).unwrap());
        assert!((0.95..1.3).contains(&(guess / walked)), "{walked} m were guessed to be {guess}");
    }
}

/// A deck 4 m up, with room beneath, and a ramp of 22° that rises to it along X.
fn bridge() -> DistanceField {
    field(|point| {
        let incline = (point.y - (point.x + 15.0) * 0.4) * 0.928;
        let ramp = block(point, [-16.0, -1.0, -2.0], [-4.5, 4.0, 2.0]).max(incline);
        ramp.min(block(point, [-5.0, 3.0, -2.0], [10.0, 4.0, 2.0]))
    })
}

#[test]
fn a_deck_is_reached_by_its_ramp_and_walked_under_by_those_who_are_low_enough() {
    let (field, above) = (bridge(), Vec3::new(6.0, 4.0, 0.0));
    let small = bake_grid(&field, SMALL);
    for (from, to) in [(horizontal(above), above), (above, horizontal(above))] {
        let (positions, leaps) = follow_route(&small, from, to);
        assert!(positions.last().unwrap().distance(to) < 1.0 && leaps == 0);
        assert!(positions.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.5), "it fell");
        assert!(positions.iter().any(|place| place.x < -13.0));
    }
    let (from, to) = (at(3.0, -8.0), at(3.0, 8.0));
    assert!(small.is_walk_open(from, to));
    assert!(!bake_grid(&field, WalkerProfile { height: 3.2, ..SMALL }).is_walk_open(from, to));
}

#[test]
fn a_ramp_that_is_too_steep_leads_nowhere_unless_one_can_leap() {
    let (field, above) = (bridge(), Vec3::new(6.0, 4.0, 0.0));
    for (leap, height, expected_leaps) in [(0.0, 0.0, 0), (3.0, 0.0, 0), (5.0, 4.0, 1)] {
        let (positions, leaps) =
            follow_route(&bake_grid(&field, WalkerProfile { slope: 0.3, leap, ..SMALL }), at(6.0, 12.0), above);
        assert!((positions.last().unwrap().y - height).abs() < 0.1 && leaps == expected_leaps, "with a leap of {leap}");
    }
}

#[test]
fn a_world_with_no_ground_has_no_grid_and_any_point_has_a_nearest_cell() {
    assert!(NavGrid::new(&field(|_| -1.0), BOUNDS, 0.5, SMALL).is_none());
    let nav_grid = bake_grid(&bridge(), SMALL);
    for point in [Vec3::splat(1e30), Vec3::splat(-1e30), Vec3::NAN] {
        assert!(nav_grid.distance(point, Vec3::ZERO).is_some());
    }
}

#[test]
fn a_swimmer_leaves_a_cave_by_its_mouth_and_crosses_a_wall_by_a_hole_that_fits_or_over_the_top() {
    let cave = |point| {
        block(point, [-14.0, -1.0, -5.0], [-6.0, 6.0, 5.0]).max(-block(point, [-25.0, -2.0, -4.0], [-7.0, 5.0, 4.0]))
    };
    let holed = |point| {
        block(point, [-1.0, -1.0, -40.0], [1.0, 7.5, 40.0]).max(-block(point, [-9.0, 1.0, -1.5], [9.0, 4.0, 1.5]))
    };
    let (caved, walled) = (field(cave), field(holed));
    for (field, radius, heights) in [(&caved, 0.6, 0.0..12.0), (&walled, 0.4, 1.0..4.0), (&walled, 1.6, 9.0..12.0)] {
        let (space, mut planner) = (SwimSpace { field, bounds: BOUNDS, radius }, SwimPlanner::default());
        let (mut position, goal) = (Vec3::new(-9.0, 2.5, 2.0), space.nearest_free_point(Vec3::new(9.0, -1.0, 5.0)));
        let mut path = planner.plan(&space, position, goal);
        for _ in 0..200 {
            let before = position;
            position += (path.follow(&space, position, goal).unwrap_or(goal) - position).clamp_length_max(0.25);
            assert!(space.clearance(position) > -0.05, "a radius of {radius} touches rock at {position}");
            assert!(before.x * position.x > 0.0 || heights.contains(&position.y), "{radius} crosses at {position}");
        }
        assert!(position.distance(goal) < 0.01 && goal.y < radius + 0.5, "{radius} ends at {position}");
    }
}
