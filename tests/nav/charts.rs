//! Size, slope, decks, leaps and open water, in worlds whose answers are known.

use glam::Vec3;
use shoalfire::engine::geometry::{level, DistanceField};
use shoalfire::engine::nav::{Chart, Gait, Route, Router, Sounder, Step, Water};

use crate::yard::{at, block, chart, field, wall, EXTENT, SMALL};

/// The places that a walker passes who follows its routes exactly, and how often it leaps.
fn journey(chart: &Chart, mut position: Vec3, goal: Vec3) -> (Vec<Vec3>, u32) {
    let (mut router, mut route, mut trail, mut leaps) = (Router::default(), Route::default(), Vec::new(), 0);
    while trail.len() < 3_000 {
        trail.push(position);
        if route.is_due(position, goal) {
            route = router.plan(chart, position, goal);
        }
        match route.follow(chart, position, goal) {
            Step::Walk(point) => {
                position += level(point - position).clamp_length_max(0.1);
                position.y = chart.spot_near(position).y;
            }
            Step::Leap(leap) => (position, leaps) = (leap.to, leaps + 1),
            Step::Arrive => return (trail, leaps),
        }
    }
    panic!("it never arrives, and is at {position}");
}

#[test]
fn each_body_takes_the_nearest_gap_that_it_fits_and_never_touches_the_wall() {
    let field = wall(&[(0.0, 1.8), (8.0, 3.6), (20.0, 6.6)]);
    for (radius, gap) in [(0.4, 0.0), (1.2, 8.0), (2.6, 20.0)] {
        let chart = chart(&field, Gait { radius, height: radius * 2.0, ..SMALL });
        let (trail, _) = journey(&chart, at(-10.0, -3.0), at(10.0, -3.0));
        let crossing = trail.iter().find(|place| place.x > 0.0).unwrap();
        assert!((crossing.z - gap).abs() < 1.0, "a radius of {radius} crosses at {crossing}");
        for place in &trail {
            assert!(field.distance(*place + Vec3::Y * (radius + 0.4)) > radius - 0.15, "{radius} at {place}");
        }
        let (walked, guess) = (trail.len() as f32 * 0.1, chart.distance(trail[0], at(10.0, -3.0)).unwrap());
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
    let small = chart(&field, SMALL);
    for (from, to) in [(level(above), above), (above, level(above))] {
        let (trail, leaps) = journey(&small, from, to);
        assert!(trail.last().unwrap().distance(to) < 1.0 && leaps == 0);
        assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.5), "it fell");
        assert!(trail.iter().any(|place| place.x < -13.0));
    }
    let (from, to) = (at(3.0, -8.0), at(3.0, 8.0));
    assert!(small.is_walk_open(from, to));
    assert!(!chart(&field, Gait { height: 3.2, ..SMALL }).is_walk_open(from, to));
}

#[test]
fn a_ramp_that_is_too_steep_leads_nowhere_unless_one_can_leap() {
    let (field, above) = (bridge(), Vec3::new(6.0, 4.0, 0.0));
    for (leap, height, expected_leaps) in [(0.0, 0.0, 0), (3.0, 0.0, 0), (5.0, 4.0, 1)] {
        let (trail, leaps) = journey(&chart(&field, Gait { slope: 0.3, leap, ..SMALL }), at(6.0, 12.0), above);
        assert!((trail.last().unwrap().y - height).abs() < 0.1 && leaps == expected_leaps, "with a leap of {leap}");
    }
}

#[test]
fn a_world_with_no_ground_has_no_chart_and_a_wild_point_has_a_spot() {
    assert!(Chart::new(&field(|_| -1.0), EXTENT, 0.5, SMALL).is_none());
    let chart = chart(&bridge(), SMALL);
    for point in [Vec3::splat(1e30), Vec3::splat(-1e30), Vec3::NAN] {
        assert!(chart.distance(point, Vec3::ZERO).is_some());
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
        let (water, mut sounder) = (Water { field, extent: EXTENT, radius }, Sounder::default());
        let (mut position, goal) = (Vec3::new(-9.0, 2.5, 2.0), water.spot_near(Vec3::new(9.0, -1.0, 5.0)));
        let mut passage = sounder.plan(&water, position, goal);
        for _ in 0..200 {
            let before = position;
            position += (passage.follow(&water, position, goal).unwrap_or(goal) - position).clamp_length_max(0.25);
            assert!(water.room(position) > -0.05, "a radius of {radius} touches rock at {position}");
            assert!(before.x * position.x > 0.0 || heights.contains(&position.y), "{radius} crosses at {position}");
        }
        assert!(position.distance(goal) < 0.01 && goal.y < radius + 0.5, "{radius} ends at {position}");
    }
}
