//! The boss: its phases, its suction, and its place in the waves.

use glam::Vec3;
use shoalfire::engine::geometry::{direction, horizontal};
use shoalfire::game::components::{Buttons, HitZone, Intake, Stance};
use shoalfire::game::messages::Event;

use crate::arena::{Arena, ANN};
use crate::scenario::{edited_assets, holding, Scenario, CONTENT, LAGOON, RANGE};

/// A vent, the tank and the core: each one's offset as (right, up, ahead), and the bearing in degrees to shoot it from.
const WEAK_POINTS: [(Vec3, f32); 3] =
    [(Vec3::new(2.15, 3.3, -0.2), -90.0), (Vec3::new(0.0, 3.9, -2.3), 180.0), (Vec3::new(0.0, 2.2, 2.7), 0.0)];

/// Puts the diver where a weak point shows, fires one round at it, and returns the zone that was hit.
fn shoot(range: &mut Scenario, dredger: u32, (point, round): (Vec3, f32)) -> Option<HitZone> {
    let entity = range.entity(dredger);
    let ahead = direction(entity.yaw, 0.0);
    range.move_diver(horizontal(entity.position) + direction(entity.yaw + round.to_radians(), 0.0) * 9.0);
    let point = entity.position + ahead.cross(Vec3::Y) * point.x + Vec3::Y * point.y + ahead * point.z;
    range.tick(holding(Buttons::FIRE, range.aiming_at(point)));
    let zone = |event: &Event| if let Event::Hit { zone, .. } = event { Some(*zone) } else { None };
    let zone_hit = range.game.events().iter().find_map(zone);
    range.play(0.2, Scenario::idle);
    zone_hit
}

#[test]
fn each_phase_opens_its_own_weak_point_and_begins_with_a_stun() {
    let mut range = Scenario::on(&RANGE);
    let dredger = range.add_machine("hulk", Vec3::NEG_Z * 15.0, Vec3::ZERO);
    for phase in 0..3 {
        let zones = WEAK_POINTS.map(|point| shoot(&mut range, dredger, point));
        assert_eq!(zones, [0, 1, 2].map(|open| Some(if open == phase { HitZone::Weak } else { HitZone::Armour })));
        while range.entity(dredger).phase == phase && range.entity(dredger).health > 0.0 {
            shoot(&mut range, dredger, WEAK_POINTS[usize::from(phase)]).expect("there are rounds enough");
        }
        let changes = range.count_events(|event| *event == Event::PhaseChanged { machine: dredger, phase: phase + 1 });
        assert_eq!(changes, usize::from(phase < 2));
        let pause = range.play_until(3.0, Scenario::idle, |range| range.entity(dredger).stance != Stance::Hurt);
        assert!(phase == 2 || pause.unwrap() > 2.0);
    }
    assert_eq!(range.entity(dredger).stance, Stance::Dead);
}

#[test]
fn it_sucks_up_the_school_that_hides_a_diver_which_then_grows_back() {
    let mut lagoon = Scenario::on(&LAGOON);
    let whole = lagoon.snapshot.cover.schools[0];
    lagoon.move_diver(horizontal(whole.centre()));
    let dredger = lagoon.add_machine("dredger", lagoon.feet() + Vec3::NEG_Z * 18.0, lagoon.feet());
    let hidden = |lagoon: &Scenario| lagoon.snapshot.cover.concealment(lagoon.feet() + Vec3::Y * 1.2);
    assert!(hidden(&lagoon) > 0.9);
    lagoon.tick(holding(Buttons::FIRE, lagoon.idle()));
    let is_sucking = |lagoon: &Scenario| lagoon.entity(dredger).stance == Stance::Sucking;
    lagoon.play_until(2.0, Scenario::idle, is_sucking).expect("a shot is clue enough");
    lagoon.play_until(8.0, Scenario::idle, |lagoon| !is_sucking(lagoon)).unwrap();

    let (entity, school) = (lagoon.entity(dredger), lagoon.snapshot.cover.schools[0]);
    let mouth = CONTENT.component::<Intake>("dredger").unwrap().mouth(entity.position, entity.yaw);
    assert!(school.spine[0].distance(mouth) < 0.5 && school.radius < whole.radius / 3.0, "{school:?}");
    assert!(hidden(&lagoon) < 0.2);
    lagoon.game.kill_diver(lagoon.player);
    let is_whole = |lagoon: &Scenario| lagoon.snapshot.cover.schools[0].radius == whole.radius;
    assert!(lagoon.play_until(200.0, Scenario::idle, is_whole).expect("it grows back") > 30.0);
}

#[test]
fn more_divers_meet_a_tougher_boss_and_not_more_bosses() {
    let assets = edited_assets("modes/survival.ron", "[(\"skitter\", 3)],", "[(\"hulk\", 1)],");
    let [alone, together] = [1, 6].map(|humans| {
        let mut arena = Arena::started_with(&assets, &RANGE, "survival", humans);
        assert_eq!(arena.match_state().mode.survival().unwrap().machines_left, 1);
        arena.wait(4.0);
        let boss = *arena.snapshot.entities.iter().find(|entity| arena.snapshot.is_enemy(entity, None)).unwrap();
        arena.shoot(ANN, boss.position + Vec3::Y * 3.0);
        1.0 - arena.snapshot.entity(boss.id).unwrap().health
    });
    assert!(together > 0.0 && (alone / together - 4.0).abs() < 0.01, "{alone} against {together}");
}
