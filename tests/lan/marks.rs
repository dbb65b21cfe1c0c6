//! Marks: who gets them, how long they last, and that they tell no more than their marker knows.

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::Ray;
use shoalfire::game::components::{Pickup, PlayerId};
use shoalfire::game::messages::{Mark, MarkAim, MarkKind};
use shoalfire::game::setup::MatchSetup;

use crate::following::Party;
use crate::sim_room::{CONTENT, RANGE};

/// Slot 0 marks, and sees its rival 1. Their mate 2 and the rival 3 are behind the wall. Guest 4 watches.
fn two_teams() -> Party {
    Party::on_the_range(true, &[(0.0, 0.0), (8.0, 0.0), (32.0, 0.0), (25.0, 0.0)], 1)
}

/// Slot 0 marks the way from its eye to `point`, as its own screen has it.
fn mark_towards(party: &mut Party, point: Vec3) {
    let client = &mut party.guests[0].client;
    let (ray, _) = Ray::between(client.own_diver().unwrap().body.eye(&CONTENT.diver.frame), point);
    client.mark(client.interpolated().aim_mark(PlayerId(0), &ray, &CONTENT, &RANGE));
    party.run(0.1);
}

fn chest(party: &Party, slot: u8) -> Vec3 {
    party.truth().diver(PlayerId(slot)).unwrap().chest(&CONTENT)
}

fn marks(party: &Party, guest: usize) -> Vec<Mark> {
    party.guests[guest].client.marks().to_vec()
}

#[test]
fn a_mark_on_a_foe_a_pickup_or_a_place_reaches_only_mates_and_expires() {
    let mut party = two_teams();
    let truth = party.truth();
    let pickup = truth.entities.iter().find(|it| CONTENT.component_of::<Pickup>(it.blueprint).is_some()).unwrap();
    let sand = RANGE.on_floor(Vec2::new(0.0, -9.0));
    for (point, kind) in
        [(chest(&party, 1), MarkKind::Foe), (pickup.position, MarkKind::Pickup), (sand, MarkKind::Place)]
    {
        mark_towards(&mut party, point);
        let [mark] = marks(&party, 2)[..] else { panic!("{:?}", marks(&party, 2)) };
        assert!(mark.kind == kind && mark.at.distance(point) < 1.5, "{mark:?}");
        assert_eq!([0, 1, 3, 4].map(|guest| marks(&party, guest).len()), [1, 0, 0, 1]);
    }
    party.guests[4].client.follow(Some(PlayerId(1)));
    party.run(7.5);
    assert_eq!([2, 4].map(|guest| marks(&party, guest).len()), [1, 0]);
    party.run(0.6);
    assert_eq!(marks(&party, 2), []);
}

#[test]
fn a_mark_follows_a_rival_only_while_its_marker_sees_them() {
    let mut party = two_teams();
    let rival = chest(&party, 1);
    mark_towards(&mut party, rival);
    party.place(1, (10.0, 1.0));
    party.run(0.1);
    let seen = marks(&party, 2)[0];
    assert!((seen.at.x - 10.0).abs() < 0.1 && seen.body.is_some());
    for x in [26.5, 28.0] {
        party.place(1, (x, 0.0));
        party.run(0.5);
        assert_eq!(marks(&party, 0), [Mark { body: None, ..seen }]);
    }
}

#[test]
fn a_client_that_names_a_hidden_rival_marks_only_the_place_that_it_gave() {
    let mut party = two_teams();
    let hidden = party.truth().diver(PlayerId(3)).unwrap().id;
    party.guests[0].client.mark(MarkAim { target: Some(hidden), at: Vec3::X });
    assert!(!party.learns_of(0, 3, 0.2));
    let mark = marks(&party, 0)[0];
    assert_eq!(mark, Mark { by: PlayerId(0), tick: mark.tick, at: Vec3::X, ..Mark::default() });
}

#[test]
fn marks_are_limited_in_rate_and_range_and_to_the_living_who_have_mates() {
    let mut party = two_teams();
    let is_made = |party: &mut Party, guest: usize, x: f32| {
        party.guests[guest].client.mark(MarkAim { target: None, at: Vec3::X * x });
        party.run(0.1);
        marks(party, guest).iter().any(|mark| mark.at.x == x)
    };
    let made = (0..45_u8).filter(|&step| is_made(&mut party, 0, step.into())).count();
    assert_eq!(made, 5, "three at once, and one in two seconds");
    party.server.game_mut().kill_diver(PlayerId(1));
    assert!(!is_made(&mut party, 1, 1.0) && !is_made(&mut party, 4, -2.0) && !is_made(&mut party, 3, 500.0));
    assert!(!is_made(&mut Party::on_the_range(false, &[(0.0, 0.0), (8.0, 0.0)], 0), 0, 1.0));
}

#[test]
fn an_idle_bot_goes_to_a_marked_place_and_among_people_a_mark_changes_nothing_in_the_match() {
    let place = RANGE.on_floor(Vec2::new(-12.0, 14.0));
    let play = |bots: usize, has_mark: bool| {
        let mut party = Party::new(MatchSetup::for_mode("quiet"), &RANGE, 2 - bots, 0);
        party.server.set_bots(bots);
        party.run(0.5);
        if has_mark {
            party.guests[0].client.mark(MarkAim { target: None, at: place });
        }
        party.run(3.5);
        (chest(&party, 1).distance(place), party.server.game().state_hash())
    };
    assert!(play(1, true).0 < 6.0 && play(1, false).0 > 10.0, "{:?} {:?}", play(1, true), play(1, false));
    assert_eq!(play(0, true), play(0, false));
}
