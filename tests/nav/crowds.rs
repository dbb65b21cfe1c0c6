//! Units that get in each other's way.

use glam::{Vec2, Vec3};
use shoalfire::engine::nav::{Crowd, Mark, Member, Role, Rota, Router};
use shoalfire::engine::random::Random;

use crate::yard::{at, chart, field, wall, Yard, BUDGET, SMALL};

/// A hundred on each side of a wall, each bound for the place of one opposite.
fn two_armies(gap: f32, seed: u64, factions: [u32; 2]) -> Yard {
    let (mut yard, mut random) = (Yard::new(wall(&[(0.0, gap)])), Random::new(seed));
    for index in 0..200_u8 {
        let (side, rank, file) = (index % 2, f32::from(index / 20), f32::from(index / 2 % 10));
        let place = at(8.0 + rank * 1.8, file * 1.8 - 8.1) + random.in_ball().with_y(0.0) * 0.3;
        let place = place * if side == 0 { 1.0 } else { -1.0 };
        yard.add(place, Some(place.with_x(-place.x)), factions[usize::from(side)], Role::Idle);
    }
    yard
}

#[test]
fn two_hundred_swap_sides_through_a_gap_and_foes_never_overlap() {
    for (gap, seed, factions) in [(6.0, 1, [0, 1]), (4.0, 2, [0, 1]), (2.0, 3, [1, 0]), (4.0, 4, [0, 0])] {
        let mut yard = two_armies(gap, seed, factions);
        let seconds = yard.play(240.0);
        println!("factions {factions:?} cross a gap of {gap} m in {seconds:.0?} s");
        assert!(seconds.is_some());
        for unit in &yard.units {
            assert!(unit.member.position.distance(unit.goal.unwrap()) < 3.0);
        }
    }
}

#[test]
fn a_whole_army_that_sets_off_at_once_plans_within_the_budget_and_nobody_starves() {
    let mut yard = two_armies(4.0, 1, [0, 1]);
    let mut served = Vec::new();
    for _ in 0..60 {
        let before = yard.router.work();
        yard.tick();
        assert!(yard.router.work() - before < BUDGET * 2);
        served.push(yard.units.iter().filter(|unit| unit.plans > 0).count());
    }
    assert!(served[0] < 50 && served[59] == 200, "{served:?}");
}

#[test]
fn a_rota_resumes_where_its_budget_ran_out() {
    let (mut rota, mut turns) = (Rota::default(), Vec::new());
    for count in [5, 5, 0, 3] {
        rota.serve(count, 10, |index| {
            turns.push(index);
            4
        });
    }
    assert_eq!(turns, [0, 1, 2, 3, 4, 0, 1, 2, 0]);
}

#[test]
fn a_foe_plugs_a_passage_and_a_friend_is_nudged_aside() {
    for (faction, role, passes) in [(1, Role::Fixed, false), (0, Role::Idle, true)] {
        let mut yard = Yard::new(wall(&[(0.0, 2.0)]));
        yard.add(at(-8.0, 0.0), Some(at(8.0, 0.0)), 0, Role::Idle);
        yard.add(at(0.0, 0.05), None, faction, role);
        assert_eq!(yard.play(15.0).is_some(), passes);
        assert_eq!(yard.units[1].member.position.distance(at(0.0, 0.05)) > 0.1, passes);
    }
}

#[test]
fn a_walker_whose_gap_is_plugged_on_the_way_stops_and_takes_the_next() {
    let mut yard = Yard::new(wall(&[(0.0, 2.0), (6.0, 2.0)]));
    yard.add(at(-3.5, 0.0), Some(at(6.0, 0.0)), 0, Role::Idle);
    yard.tick();
    yard.add(at(-1.0, 0.0), None, 1, Role::Fixed);
    let paused = (0..85).position(|_| {
        yard.tick();
        yard.units[0].traveller.is_paused()
    });
    assert!(paused.is_some() && yard.units[0].plans == 1);
    yard.tick();
    yard.tick();
    assert!(yard.router.marks.iter().any(|mark| mark.position.distance(yard.units[0].member.position) < 0.01));
    (0..4).for_each(|_| yard.tick());
    assert_eq!(yard.units[0].plans, 2);
    assert!(yard.play(6.0).is_some());
}

#[test]
fn a_route_goes_round_those_who_stand_but_not_round_its_own_walker_or_its_quarry() {
    let (chart, mut router) = (chart(&field(|_| 99.0), SMALL), Router::default());
    let (from, to) = (at(-6.0, 0.0), at(6.0, 0.0));
    router.marks = [from, to].map(|position| Mark { position, radius: 0.5 }).into();
    let corners = router.plan(&chart, from, to).corners().to_vec();
    assert!(corners.len() == 1 && corners[0].distance(to) < 0.05);

    router.marks.extend((-3..=3_i8).map(|z| Mark { position: at(0.0, z.into()), radius: 0.5 }));
    let way = [&[from], router.plan(&chart, from, to).corners()].concat();
    for point in way.windows(2).flat_map(|leg| (0..100_u8).map(|step| leg[0].lerp(leg[1], f32::from(step) / 100.0))) {
        assert!(router.marks[2..].iter().all(|mark| mark.position.distance(point) > 0.7), "{way:?}");
    }
    assert!(way.len() <= 5, "{way:?} is not smooth");
}

#[test]
fn bodies_at_different_heights_pass_and_two_on_one_spot_part() {
    let member = Member { radius: 0.5, height: 1.0, max_speed: 3.0, role: Role::Idle, ..Member::default() };
    let mut crowd = Crowd::new(1.0, 2.0);
    for (height, is_free) in [(0.9, false), (1.1, true)] {
        crowd.gather([member, Member { position: Vec3::new(1.05, height, 0.0), faction: 1, ..member }]);
        assert_eq!(crowd.try_move(0, Vec3::X * 0.1), is_free);
    }
    crowd.gather([member; 2]);
    assert!(crowd.avoid(0).length() > 1.0 && crowd.avoid(0) + crowd.avoid(1) == Vec2::ZERO);
}
