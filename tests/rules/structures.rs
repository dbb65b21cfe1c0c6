//! Ships and springs: what they stop, where they lead, and the files that describe them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use shoalfire::engine::geometry::horizontal;
use shoalfire::engine::random::Random;
use shoalfire::game::content::Content;
use shoalfire::game::level::{plate_normal, Level, PieceShape};

use crate::scenario::{assets, built_in_level, going, seeded, Scenario};

/// Runs through these places on the map without jumping, and returns the height above the sand at each but the first.
fn run_through(name: &str, places: &[(f32, f32)]) -> Vec<f32> {
    let (level, mut dive) = (built_in_level(name), Scenario::on(built_in_level(name)));
    dive.move_diver(level.on_floor(places[0].into()));
    let run_to = |&place: &(f32, f32)| {
        let offset = |dive: &Scenario| horizontal(level.on_floor(place.into()) - dive.feet());
        let arrived = dive.play_until(
            12.0,
            |dive| going(offset(dive).normalize(), offset(dive)),
            |dive| offset(dive).length() < 0.4,
        );
        assert!(arrived.is_some(), "bound for {place:?}, stopped at {}", dive.feet());
        dive.feet().y - level.on_floor(place.into()).y
    };
    places[1..].iter().map(run_to).collect()
}

#[test]
fn a_diver_runs_through_the_break_and_both_holds_of_the_wreck() {
    let heights = run_through("wreck", &[(-19.0, 12.0), (-21.0, -0.5), (0.0, -4.0), (19.0, -2.0), (21.0, -13.0)]);
    assert!(heights.iter().all(|&height| height < 0.6), "{heights:?}");
}

#[test]
fn a_diver_runs_up_one_half_of_the_wreck_over_the_catwalk_and_down_the_other() {
    let route = [(-11.0, 17.0), (-13.9, 3.6), (-10.6, 1.0), (-10.5, -5.6), (9.5, -6.8), (11.0, -9.0), (14.6, -26.0)];
    let heights = run_through("wreck", &route);
    assert!(heights[..5].iter().all(|&height| height > 4.0) && heights[5] < 0.6, "{heights:?}");
}

#[test]
fn no_shot_slips_through_a_plate() {
    let (wreck, mut random, mut plates) = (built_in_level("wreck"), Random::new(1), 0);
    for piece in &wreck.pieces {
        let PieceShape::Plate(corners) = piece.shape else { continue };
        let corners = corners.map(|corner| piece.transform.transform_point3(corner));
        let behind = corners.iter().sum::<Vec3>() / 4.0 - plate_normal(&corners) * 0.3;
        let is_whole = (0..4).all(|corner| corners[corner].distance(corners[(corner + 1) % 4]) > 1.0);
        for _ in (0..20).filter(|_| is_whole) {
            let slant = (plate_normal(&corners) + random.in_ball() * 0.7) * 2.0;
            assert!(!wreck.solids.is_clear(behind + slant, behind - slant), "at {behind}");
        }
        plates += usize::from(is_whole);
    }
    assert!(plates > 300);
}

#[test]
fn every_spring_throws_a_diver_on_to_the_shelf_beside_it() {
    let trench = built_in_level("trench");
    let springs = Vec::from_iter(trench.def.vents.iter().filter(|vent| vent.throw > 0.0));
    assert_eq!(springs.len(), 4);
    for spring in springs {
        let (mouth, mut dive) = (trench.vent_mouth(spring), Scenario::on(trench));
        dive.move_diver(mouth + Vec3::Y * 0.1);
        dive.play(0.5, Scenario::idle);
        let shelf = trench.on_top(mouth.xz().signum() * Vec2::new(16.0, 19.0));
        dive.play(4.0, |dive| going(horizontal(shelf - dive.feet()).clamp_length_max(1.0), shelf - mouth));
        assert!(shelf.y > mouth.y + 4.0 && dive.feet().distance(shelf) < 1.0, "from {mouth} to {}", dive.feet());
    }
}

/// Bakes a small level with one structure, whose parts start on line 4 of its file.
fn bake_with(parts: &str) -> Result<Level, String> {
    let mut assets = assets();
    let level = format!(
        "(seed: 1, reach: 15, surface: 8, cliff_heights: (3, 3), dune_height: 0, dune_length: 9, mounds: [], rocks: [],
        loose_boulders: 0, diver_spawns: [(at: (0, 9), facing: 0)], machine_spawns: [(0, 9)], pickups: [], schools: [],
        structures: [(at: (0, -4), parts: [
        {parts}])])"
    );
    assets.insert("levels/yard.ron", level);
    Content::load(&assets).and_then(|content| Level::bake(&content, "yard", &|_| ())).map_err(|error| error.to_string())
}

#[test]
fn an_invalid_part_is_refused_with_its_line() {
    let mistakes = [
        ("form: Pipe(path: [(0, 0, 0)], radii: (1, 1))", "from 2 to 32 points"),
        ("form: Box(size: (1, 0, 1))", "`size` is 0"),
        ("form: Columns(radius: 60, height: 5), copies: 64", "too many or too large"),
        ("form: Box(size: (1, 1, 1)), finish: Velvet", "`Velvet`"),
    ];
    for (part, cause) in mistakes {
        let error = bake_with(&format!("(color: (9, 9, 9), {part})")).err().expect(part);
        assert!(error.contains("levels/yard.ron:4") && error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn parts_of_any_allowed_size_make_a_level_or_an_error(numbers in [
        prop::sample::select(&[0.02_f32, 1.0, 5.0][..]),
        prop::sample::select(&[0.02_f32, 1.0, 5.0][..]),
        prop::sample::select(&[0.02_f32, 1.0, 5.0][..]),
    ]) {
        let [a, b, c] = numbers;
        let forms = [
            format!("Hull((size: ({a}, {b}, {c}), keep: (-9, 9), bottom: (1, 1, 1), deck: (1, 1, 1)))"),
            format!("Beam(from: (0, {a}, 0), to: (0, {b}, 0), size: ({c}, {a}))"),
            format!("Pipe(path: [({a}, 1, 0), ({b}, 1, 0), ({c}, 1, 0)], radii: ({a}, {b}))"),
            format!("Rail(path: [({a}, 1, 0), ({b}, 1, 0)])"),
            format!("Ball(size: ({a}, {b}, {c}))"),
        ];
        match bake_with(&forms.map(|form| format!("(color: (9, 9, 9), form: {form}),")).concat()) {
            Ok(yard) => {
                prop_assert!(yard.pieces.iter().map(|piece| piece.bounds()).all(|(low, high)| (high - low).is_finite()));
                prop_assert!(yard.on_top(Vec2::new(0.0, 9.0)).y.abs() < 0.1);
            }
            Err(error) => prop_assert!(error.contains("levels/yard.ron"), "{}", error),
        }
    }
}
