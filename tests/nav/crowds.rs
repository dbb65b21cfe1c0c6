//! Avoidance and path following among units that get in each other's way.

use glam::{Vec2, Vec3};
use shoalfire::engine::nav::{AvoidanceRole, Crowd, CrowdAgent, PathScheduler, RoutePlanner, TempObstacle};
use shoalfire::engine::random::Random;

use crate::scene::{at, bake_grid, field, wall, Scene, BUDGET, SMALL};

/// A hundred units on each side of a wall, each bound for the place of one opposite.
fn two_armies(gap: f32, seed: u64, factions: [u32; 2]) -> Scene {
    let (mut scene, mut random) = (Scene::new(wall(&[(0.0, gap)])), Random::new(seed));
    for index in 0..200_u8 {
        let (side, rank, file) = (index % 2, f32::from(index / 20), f32::from(index / 2 % 10));
        let place = at(8.0 + rank * 1.8, file * 1.8 - 8.1) + random.in_ball().with_y(0.0) * 0.3;
        let place = place * if side == 0 { 1.0 } else { -1.0 };
        scene.add(place, Some(place.with_x(-place.x)), factions[usize::from(side)], AvoidanceRole::Idle);
    }
    scene
}

#[test]
fn two_hundred_swap_sides_through_a_gap_and_enemies_never_overlap() {
    for (gap, seed, factions) in [(6.0, 1, [0, 1]), (4.0, 2, [0, 1]), (2.0, 3, [1, 0]), (4.0, 4, [0, 0])] {
        let mut scene = two_armies(gap, seed, factions);
        let seconds = scene.play(240.0);
        println!("factions {factions:?} cross a gap of {gap} m in {seconds:.0?} s");
        assert!(seconds.is_some());
        for unit in &scene.units {
            assert!(unit.agent.position.distance(unit.goal.unwrap()) < 3.0);
        }
    }
}

#[test]
fn a_whole_army_that_sets_off_at_once_plans_within_the_budget_and_nobody_starves() {
    let mut scene = two_armies(4.0, 1, [0, 1]);
    let mut served = Vec::new();
    for _ in 0..60 {
        let before = scene.planner.work();
        scene.tick();
        assert!(scene.planner.work() - before < BUDGET * 2);
        served.push(scene.units.iter().filter(|unit| unit.plans > 0).count());
    }
    assert!(served[0] < 50 && served[59] == 200, "{served:?}");
}

#[test]
fn the_scheduler_resumes_where_its_budget_ran_out() {
    let (mut scheduler, mut turns) = (PathScheduler::default(), Vec::new());
    for count in [5, 5, 0, 3] {
        scheduler.run(count, 10, |index| {
            turns.push(index);
            4
        });
    }
    assert_eq!(turns, [0, 1, 2, 3, 4, 0, 1, 2, 0]);
}

#[test]
fn an_enemy_plugs_a_passage_and_a_friend_is_nudged_aside() {
    for (faction, role, passes) in [(1, AvoidanceRole::Fixed, false), (0, AvoidanceRole::Idle, true)] {
        let mut scene = Scene::new(wall(&[(0.0, 2.0)]));
        scene.add(at(-8.0, 0.0), Some(at(8.0, 0.0)), 0, AvoidanceRole::Idle);
        scene.add(at(0.0, 0.05), None, faction, role);
        assert_eq!(scene.play(15.0).is_some(), passes);
        assert_eq!(scene.units[1].agent.position.distance(at(0.0, 0.05)) > 0.1, passes);
    }
}

#[test]
fn a_walker_whose_gap_is_plugged_on_the_way_stops_and_takes_the_next() {
    let mut scene = Scene::new(wall(&[(0.0, 2.0), (6.0, 2.0)]));
    scene.add(at(-3.5, 0.0), Some(at(6.0, 0.0)), 0, AvoidanceRole::Idle);
    scene.tick();
    scene.add(at(-1.0, 0.0), None, 1, AvoidanceRole::Fixed);
    let paused = (0..85).position(|_| {
        scene.tick();
        scene.units[0].follower.is_paused()
    });
    assert!(paused.is_some() && scene.units[0].plans == 1);
    scene.tick();
    scene.tick();
    assert!(scene
        .planner
        .obstacles
        .iter()
        .any(|obstacle| obstacle.position.distance(scene.units[0].agent.position) < 0.01));
    (0..4).for_each(|_| scene.tick());
    assert_eq!(scene.units[0].plans, 2);
    assert!(scene.play(6.0).is_some());
}

#[test]
fn a_route_goes_round_standing_bodies_but_not_round_its_own_walker_or_its_target() {
    let (nav_grid, mut planner) = (bake_grid(&field(|_| 99.0), SMALL), RoutePlanner::default());
    let (from, to) = (at(-6.0, 0.0), at(6.0, 0.0));
    planner.obstacles = [from, to].map(|position| TempObstacle { position, radius: 0.5 }).into();
    let corners = planner.plan(&nav_grid, from, to).corners().to_vec();
    assert!(corners.len() == 1 && corners[0].distance(to) < 0.05);

    planner.obstacles.extend((-3..=3_i8).map(|z| TempObstacle { position: at(0.0, z.into()), radius: 0.5 }));
    let path = [&[from], planner.plan(&nav_grid, from, to).corners()].concat();
    for point in path.windows(2).flat_map(|line| (0..100_u8).map(|step| line[0].lerp(line[1], f32::from(step) / 100.0)))
    {
        assert!(planner.obstacles[2..].iter().all(|obstacle| obstacle.position.distance(point) > 0.7), "{path:?}");
    }
    assert!(path.len() <= 5, "{path:?} is not smooth");
}

#[test]
fn bodies_at_different_heights_pass_and_two_on_one_spot_part() {
    let agent =
        CrowdAgent { radius: 0.5, height: 1.0, max_speed: 3.0, role: AvoidanceRole::Idle, ..CrowdAgent::default() };
    let mut crowd = Crowd::new(1.0, 2.0);
    for (height, is_free) in [(0.9, false), (1.1, true)] {
        crowd.set_agents([agent, CrowdAgent { position: Vec3::new(1.05, height, 0.0), faction: 1, ..agent }]);
        assert_eq!(crowd.try_move(0, Vec3::X * 0.1), is_free);
    }
    crowd.set_agents([agent; 2]);
    assert!(crowd.avoid(0).length() > 1.0 && crowd.avoid(0) + crowd.avoid(1) == Vec2::ZERO);
}
