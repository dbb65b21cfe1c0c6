//! Property tests of geometry and cover, against slow and obvious reference versions.

use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{UVec3, Vec3};
use proptest::prelude::*;
use shoalfire::engine::geometry::{
    angle_between, direction, pitch_of, turn_towards, yaw_of, Capsule, DistanceField, Ray,
};
use shoalfire::game::rules::visibility::CLEAR_DISTANCE;
use shoalfire::game::state::{Cover, Hole, SchoolShape};

use crate::scenario::seeded;

const LOG: Capsule = Capsule { from: Vec3::new(-2.0, -1.0, 0.0), to: Vec3::new(2.0, 1.0, 1.0), radius: 2.0 };

static FIELD: LazyLock<DistanceField> = LazyLock::new(|| {
    DistanceField::bake(Vec3::splat(-8.0), 0.5, UVec3::splat(33), |foot, distances| {
        for (step, distance) in distances.iter_mut().enumerate() {
            *distance = LOG.distance(foot + Vec3::Y * step as f32 * 0.5);
        }
    })
});

/// Random points. Half lie on a coarse lattice, where rays run along axes and segments shrink to points.
fn point() -> impl Strategy<Value = Vec3> {
    let whole = prop::array::uniform3(-2_i8..=2).prop_map(|axes: [i8; 3]| axes.map(|axis| f32::from(axis) * 3.0));
    prop_oneof![prop::array::uniform3(-7.0_f32..7.0), whole].prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_ray_is_inside_a_capsule_exactly_along_its_intersection(
        [from, to, origin, towards] in prop::array::uniform4(point()),
        radius in 0.1_f32..5.0,
    ) {
        let (capsule, (ray, _)) = (Capsule { from, to, radius }, Ray::between(origin, towards));
        let span = capsule.intersect(&ray);
        for distance in (1..300).map(|step| step as f32 * 0.1) {
            let depth = -capsule.distance(ray.at(distance));
            let is_within = span.is_some_and(|span| (span.enter..=span.exit).contains(&distance));
            prop_assert!(depth.abs() < 1e-3 || is_within == (depth > 0.0), "{:?} at {}", span, distance);
        }
    }

    #[test]
    fn a_baked_field_gives_the_distance_and_normal_of_its_solid(point in point()) {
        prop_assume!(LOG.distance(point) > -0.5);
        prop_assert!((FIELD.distance(point) - LOG.distance(point)).abs() < 0.05);
        prop_assert!(FIELD.normal(point).dot((point - LOG.nearest_on_axis(point)).normalize()) > 0.99);
    }

    #[test]
    fn a_ray_stops_at_the_surface_of_a_baked_solid_and_nowhere_else(from in point(), to in point()) {
        prop_assume!(LOG.distance(from) > 0.0);
        let (ray, length) = Ray::between(from, to);
        let core = Capsule { radius: 1.85, ..LOG };
        match FIELD.raycast(&ray, length) {
            Some(distance) => prop_assert!(LOG.distance(ray.at(distance)).abs() < 0.06),
            None => prop_assert!(core.intersect(&ray).is_none_or(|span| span.enter > length)),
        }
    }

    #[test]
    fn a_direction_gives_back_its_angles(yaw in -20.0_f32..20.0, pitch in -1.5_f32..1.5) {
        let vector = direction(yaw, pitch) * 3.0;
        prop_assert!(angle_between(yaw_of(vector), yaw).abs() < 1e-3 && (pitch_of(vector) - pitch).abs() < 1e-3);
    }

    #[test]
    fn a_turn_goes_the_short_way_and_no_further_than_allowed(
        [from, to] in prop::array::uniform2(-20.0_f32..20.0),
        limit in 0.0..PI,
    ) {
        let gap = |yaw| direction(yaw, 0.0).angle_between(direction(to, 0.0));
        prop_assert!((gap(turn_towards(from, to, limit)) - (gap(from) - limit).max(0.0)).abs() < 2e-3);
    }

    #[test]
    fn sight_fades_with_the_length_of_fish_that_it_crosses(
        spine in prop::array::uniform4(point()),
        [eye, target, first, second] in prop::array::uniform4(point()),
    ) {
        let school = SchoolShape { spine, radius: 2.8, density: 0.7, ..SchoolShape::default() };
        let holes = [first, second].map(|centre| Hole { centre, radius: 2.5, ..Hole::default() });
        let cover = Cover { tick: 30.0, schools: vec![school], holes: holes.into() };
        let (ray, length) = Ray::between(eye, target);
        let is_in_hole = |point: Vec3| holes.iter().any(|hole| hole.centre.distance(point) < hole.radius);
        let steps = (0..).map(|step| CLEAR_DISTANCE + step as f32 * 0.01).take_while(|&distance| distance < length);
        let fish = steps.map(|step| ray.at(step)).filter(|&point| school.distance(point) < 0.0 && !is_in_hole(point));
        let expected = fish.count() as f32 * 0.01 * school.density;
        prop_assert!((-cover.transparency(eye, target).ln() - expected).abs() < 0.03);
    }
}
