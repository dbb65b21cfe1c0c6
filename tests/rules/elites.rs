//! Elite machines, and what each twist does.

use std::sync::Arc;

use glam::Vec3;
use shoalfire::game::components::{Buttons, Twist};
use shoalfire::game::content::Content;
use shoalfire::game::messages::{EntityState, Event};
use shoalfire::game::setup::MatchSetup;

use crate::scenario::{assets, holding, Scenario, CONTENT, RANGE};

/// The range, with a wave of one elite of this kind and twist, which has just landed.
pub fn facing_elite(kind: &str, twist: Twist) -> (Scenario, u32) {
    let mut assets = assets();
    let mode = assets.text("modes/quiet.ron").unwrap().replace("first_rest_seconds: 3600", "first_rest_seconds: 0");
    // The wave introduces its first kind, of which there are no elites.
    let wave = format!("[(\"dummy\", 1), (\"{kind}\", 1)]], elites: (per_wave: [1], twists: [{twist:?}], toughness: 1, reward: 3, charge: \"volatile_core\")");
    let mode = mode.replace("[(\"skitter\", 1)]]", &wave).replace("squad_size: 1,", "squad_size: 2,");
    assets.insert("modes/quiet.ron", mode);
    let content = Arc::new(Content::load(&assets).unwrap());
    let range = Scenario::new(MatchSetup::for_mode("quiet").create_game(&content, RANGE.clone(), 1).unwrap());
    let elite = range.snapshot.entities.iter().find(|entity| entity.elite == Some(twist)).expect("an elite comes").id;
    (range, elite)
}

/// Puts the diver 6 m from `target`, on the side away from the other machines' spawn, and fires until `is_done`.
fn shoot(range: &mut Scenario, target: u32, is_done: impl Fn(EntityState) -> bool) -> Option<f32> {
    let others = range.snapshot.entities.iter().filter(|it| it.player.is_none() && it.id != target && it.health > 0.0);
    let place = range.entity(target).position;
    let away = others.map(|other| (place - other.position).with_y(0.0)).next().unwrap_or(Vec3::X).normalize();
    range.move_diver(place + away * 7.0);
    let fire = |it: &Scenario| holding(Buttons::FIRE, it.aiming_at(it.entity(target).chest(&CONTENT)));
    range.play_until(20.0, fire, |it| is_done(it.entity(target)))
}

#[test]
fn a_swift_one_covers_more_ground() {
    let [swift, usual] = [Twist::Swift, Twist::Mending].map(|twist| {
        let (mut range, elite) = facing_elite("lancer", twist);
        let strides = (0..12).map(|_| {
            let start = range.entity(elite).position;
            range.play(0.25, Scenario::idle);
            (range.entity(elite).position - start).with_y(0.0).length()
        });
        strides.fold(0.0, f32::max)
    });
    assert!(swift > usual * 1.3, "{swift} against {usual}");
}

#[test]
fn a_bubble_takes_the_hits_until_it_bursts_and_the_kill_is_worth_more() {
    let (mut range, elite) = facing_elite("skitter", Twist::Shielded);
    assert!(range.entity(elite).shielded);
    shoot(&mut range, elite, |it| it.health < 1.0).unwrap();
    let hits = range.count_events(|event| matches!(event, Event::Hit { victim, .. } if *victim == elite));
    assert!(hits >= 2 && !range.entity(elite).shielded, "{hits} hits");
    shoot(&mut range, elite, |it| it.health == 0.0).unwrap();
    let is_its_death =
        |event: &Event| matches!(event, Event::Died { victim, points: 150, .. } if victim.elite.is_some());
    assert_eq!(range.count_events(is_its_death), 1);
}

#[test]
fn a_volatile_wreck_warns_and_then_blasts_the_machines_beside_it_for_its_killer() {
    let (mut range, elite) = facing_elite("sentry", Twist::Volatile);
    shoot(&mut range, elite, |it| it.health == 0.0).unwrap();
    range.play(0.1, Scenario::idle);
    let beside = range.add_machine("sentry", range.entity(elite).position + Vec3::X * 1.5, Vec3::NEG_Z * 99.0);
    assert_eq!(range.count_events(|event| matches!(event, Event::AttackTelegraphed { radius: 4.5, .. })), 1);
    let kills = range.snapshot.player_state(range.player).kills;
    let fuse = range.play_until(3.0, Scenario::idle, |it| it.entity(beside).health == 0.0).expect("the blast kills");
    assert!(fuse > 1.0 && range.snapshot.player_state(range.player).kills > kills);
}

#[test]
fn a_mender_repairs_others_while_it_lives_and_never_itself() {
    let (mut range, elite) = facing_elite("sentry", Twist::Mending);
    let patient = range.add_machine("sentry", range.entity(elite).position + Vec3::X * 5.0, Vec3::ZERO);
    for (target, recovers) in [(patient, true), (elite, false)] {
        shoot(&mut range, target, |it| it.health < 0.8).unwrap();
        let hurt = range.entity(target).health;
        range.play(0.5, Scenario::idle);
        assert_eq!(range.entity(target).health > hurt, recovers);
    }
    shoot(&mut range, elite, |it| it.health == 0.0).unwrap();
    shoot(&mut range, patient, |it| it.health < 0.6).unwrap();
    let hurt = range.entity(patient).health;
    range.play(0.5, Scenario::idle);
    assert_eq!(range.entity(patient).health, hurt);
}
