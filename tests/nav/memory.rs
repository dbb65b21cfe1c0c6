//! A steady tick allocates nothing.

use shoalfire::engine::nav::AvoidanceRole;
use shoalfire::engine::profile::heap;

use crate::scene::{at, wall, Scene};

#[test]
fn planning_and_avoiding_allocate_nothing_once_they_are_warm() {
    let mut scene = Scene::new(wall(&[(0.0, 4.0)]));
    for index in 0..40_u8 {
        let place = at(6.0 + f32::from(index / 8) * 2.0, f32::from(index % 8) * 2.0 - 7.0);
        scene.add(place, Some(-place), 0, AvoidanceRole::Idle);
    }
    let counts = [(); 5].map(|()| {
        let used = heap::used_by(|| _ = scene.play(60.0).unwrap());
        scene.units.iter_mut().for_each(|unit| unit.goal = unit.goal.map(|goal| -goal));
        used.allocations
    });
    assert!(counts[0] > 0 && counts[3..] == [0, 0], "{counts:?}");
}
