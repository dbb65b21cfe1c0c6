//! The Angler: it hunts from inside a ball of fish, among decoys, and is beaten by reading them.

use glam::Vec3;
use shoalfire::game::components::{Body, Buttons, Stance};
use shoalfire::game::state::{Hole, SchoolShape};

use crate::scenario::{going, holding, Scenario, CONTENT, LAGOON, RANGE};

fn ball_round(lagoon: &Scenario, machine: u32) -> Option<SchoolShape> {
    let chest = lagoon.entity(machine).chest(&CONTENT);
    lagoon
        .snapshot
        .cover
        .schools
        .iter()
        .find(|school| school.ball > 0.95 && school.centre().distance(chest) < 1.5)
        .copied()
}

fn is_seen(lagoon: &Scenario, machine: u32) -> bool {
    !lagoon.snapshot.is_hidden_by_fish(&lagoon.entity(machine), lagoon.eye(), &CONTENT)
}

/// The lagoon, with a machine that has put on a school and is creeping up on the diver, 15 m away.
fn stalked_by(kind: &str) -> (Scenario, u32) {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.move_diver(Vec3::new(25.0, 0.0, 12.0));
    let machine = lagoon.add_machine(kind, Vec3::new(-20.0, 0.0, -5.0), lagoon.feet());
    let is_near =
        |it: &Scenario| ball_round(it, machine).is_some() && it.entity(machine).position.distance(it.feet()) < 15.0;
    lagoon.play_until(40.0, Scenario::idle, is_near).expect("it comes");
    (lagoon, machine)
}

#[test]
fn the_angler_and_its_decoy_come_in_like_balls_of_fish_and_only_the_angler_leaves_a_wake() {
    let [angler, wisp] = ["angler", "wisp"].map(|kind| {
        let (lagoon, machine) = stalked_by(kind);
        assert!(!is_seen(&lagoon, machine), "the {kind} shows");
        // Its nearest parts lie under too many fish to show as well.
        for (_, part) in lagoon.entity(machine).target(&CONTENT).unwrap().hitboxes() {
            let front = part.from + (lagoon.eye() - part.from).normalize() * part.radius;
            assert!(lagoon.snapshot.cover.transparency(lagoon.eye(), front) < 0.1, "the {kind} shows at {front}");
        }
        let ball = ball_round(&lagoon, machine).unwrap();
        let is_its_wake = |hole: &Hole| hole.is_wake() && ball.is_within(0.0, hole.centre);
        (ball.radius, lagoon.snapshot.cover.holes.iter().any(is_its_wake))
    });
    assert!((angler.0 - wisp.0).abs() < 0.1 && angler.1 && !wisp.1, "{angler:?} against {wisp:?}");
}

#[test]
fn its_lunge_is_announced_and_bites_a_diver_who_stands_but_not_one_who_boosts_aside() {
    let bites = [false, true].map(|dodges| {
        let (mut lagoon, angler) = stalked_by("angler");
        lagoon.play_until(10.0, Scenario::idle, |it| it.entity(angler).stance == Stance::WindingUp).unwrap();
        let warning =
            lagoon.play_until(3.0, Scenario::idle, |it| it.entity(angler).stance == Stance::Attacking).unwrap();
        assert!(warning > 0.8);
        let ahead = lagoon.entity(angler).position - lagoon.feet();
        let dodge = holding(Buttons::BOOST, going(ahead.cross(Vec3::Y).normalize(), ahead));
        lagoon.play(1.2, |it| if dodges { dodge } else { it.idle() });
        assert!(lagoon.entity(angler).stance == Stance::Hurt && is_seen(&lagoon, angler), "it is left in the open");
        lagoon.hits_taken()
    });
    assert_eq!(bites, [1, 0]);
}

#[test]
fn shots_into_the_right_ball_flush_it_out_before_it_bites_and_it_flees_to_another_school() {
    let (mut lagoon, angler) = stalked_by("angler");
    let first = ball_round(&lagoon, angler).unwrap().id;
    let fire = |it: &Scenario| holding(Buttons::FIRE, it.aiming_at(it.entity(angler).chest(&CONTENT)));
    lagoon.play_until(1.5, fire, |it| it.entity(angler).stance == Stance::Hurt).expect("it is flushed out");
    lagoon.play(0.1, Scenario::idle);
    let helpless =
        lagoon.play_until(5.0, Scenario::idle, |it| !is_seen(it, angler) || it.entity(angler).stance != Stance::Hurt);
    assert!(helpless.unwrap() > 2.5 && lagoon.hits_taken() == 0);
    let is_elsewhere = |it: &Scenario| ball_round(it, angler).is_some_and(|ball| ball.id != first);
    lagoon.play_until(14.0, Scenario::idle, is_elsewhere).expect("it hides again");
}

#[test]
fn a_lure_draws_its_cloak_off() {
    let (mut lagoon, angler) = stalked_by("angler");
    let beside = lagoon.entity(angler).position.with_y(0.3) + Vec3::NEG_Z * 9.0;
    lagoon.game.drop_lure(Body::at(beside, 0.0));
    let is_bare = |it: &Scenario| it.entity(angler).stance == Stance::Hurt && is_seen(it, angler);
    lagoon.play_until(2.5, Scenario::idle, is_bare).expect("it is stripped");
    assert_eq!(lagoon.hits_taken(), 0);
}

#[test]
fn two_that_hide_take_a_school_each_and_one_with_no_school_still_attacks() {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.move_diver(Vec3::new(38.0, 0.0, -12.0));
    let pair = lagoon.add_squad([("wisp", Vec3::new(-20.0, 1.0, 12.0)), ("wisp", Vec3::new(-22.0, 1.0, 12.0))]);
    let balls = |it: &Scenario| pair.map(|wisp| ball_round(it, wisp).map(|ball| ball.id));
    lagoon.play_until(14.0, Scenario::idle, |it| balls(it).iter().all(Option::is_some)).expect("both hide");
    assert_ne!(balls(&lagoon)[0], balls(&lagoon)[1]);

    let mut range = Scenario::on(&RANGE);
    assert!(range.snapshot.cover.schools.is_empty());
    range.add_machine("angler", range.feet() + Vec3::NEG_Z * 20.0, range.feet());
    range.play_until(12.0, Scenario::idle, |it| it.hits_taken() > 0).expect("it bites");
}
