//! The feats that challenges count: what earns each, what does not, and that each reaches its player once.

use glam::Vec3;
use shoalfire::engine::random::Random;
use shoalfire::game::components::{Body, Buttons, PlayerId, Twist};
use shoalfire::game::messages::{Command, Feat, FeatKind};
use shoalfire::game::state::MatchPhase;
use shoalfire::net::link::Delivery;
use shoalfire::net::server::Presence;

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::elites::facing_elite;
use crate::loopback::{untampered, Loopback, Tamper};
use crate::scenario::{edited_assets, going, holding, new_game, Scenario, BAY, CONTENT, LAGOON, RANGE};

/// The kinds of the feats so far, but for time in hiding.
fn kinds(feats: &[(PlayerId, Feat)]) -> Vec<FeatKind> {
    feats.iter().map(|(_, feat)| feat.kind).filter(|&kind| kind != FeatKind::Hidden).collect()
}

/// Fires at a point `height` above a machine's feet until it is dead.
fn shoot_dead(scene: &mut Scenario, id: u32, height: f32) {
    let fire = |scene: &Scenario| {
        let command = scene.aiming_at(scene.entity(id).position + Vec3::Y * height);
        holding(Buttons::FIRE.when(scene.snapshot.tick.is_multiple_of(2)), command)
    };
    scene.play_until(8.0, fire, |scene| scene.entity(id).health == 0.0).expect("it dies");
}

fn first_school(scene: &Scenario) -> Vec3 {
    let centre = scene.snapshot.cover.schools[0].centre();
    scene.game.level().on_floor([centre.x, centre.z].into())
}

/// Harpoons a Drifter that looks away, from wherever the diver is.
fn harpoon_a_drifter(scene: &mut Scenario) {
    let drifter = scene.add_machine("drifter", scene.feet() + Vec3::Z * 14.0, Vec3::Z * 99.0);
    shoot_dead(scene, drifter, 0.6);
}

#[test]
fn a_kill_is_an_ambush_only_from_a_school_and_says_of_what_and_from_how_far() {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.equip("harpoon");
    harpoon_a_drifter(&mut lagoon);
    assert_eq!(kinds(&lagoon.feats), [FeatKind::Kill]);

    lagoon.play(2.0, Scenario::idle);
    lagoon.feats.clear();
    lagoon.move_diver(first_school(&lagoon));
    harpoon_a_drifter(&mut lagoon);
    assert_eq!(kinds(&lagoon.feats), [FeatKind::Kill, FeatKind::Ambush, FeatKind::AmbushRange]);
    let (_, range) = lagoon.feats.iter().find(|(_, feat)| feat.kind == FeatKind::AmbushRange).unwrap();
    assert!((13..=14).contains(&range.amount) && range.victim == CONTENT.blueprints.named("drifter").map(|it| it.id));
}

#[test]
fn an_ambush_from_a_school_at_a_lure_is_one_from_a_bait_ball() {
    let mut lagoon = Scenario::on(&LAGOON);
    lagoon.equip("harpoon");
    lagoon.game.drop_lure(Body::at(lagoon.feet() + Vec3::Y, 0.0));
    lagoon.play_until(15.0, Scenario::idle, |it| it.snapshot.cover.schools[0].ball == 1.0).expect("a ball forms");
    lagoon.move_diver(first_school(&lagoon));
    harpoon_a_drifter(&mut lagoon);
    assert!(kinds(&lagoon.feats).contains(&FeatKind::BaitBallAmbush), "{:?}", lagoon.feats);
}

#[test]
fn a_hit_is_blind_only_on_a_foe_whom_a_school_hides() {
    for (aside, expected) in [(0.0, vec![FeatKind::BlindHit]), (8.0, Vec::new())] {
        let mut arena = Arena::started(&LAGOON, "deathmatch", 2);
        arena.wait(3.0);
        let school = arena.snapshot.cover.schools[0];
        for (player, aside) in [(ANN, 14.0), (BEN, aside)] {
            let Vec3 { x, z, .. } = school.centre() + school.flank() * aside;
            arena.place(player, x, z);
        }
        arena.shoot(ANN, arena.chest(BEN));
        assert_eq!((arena.player_state(ANN).hits, kinds(&arena.feats)), (1, expected));
    }
}

#[test]
fn a_bulwark_that_is_finished_from_behind_is_a_weak_point_kill() {
    let mut range = Scenario::on(&RANGE);
    range.equip("harpoon");
    let bulwark = range.add_machine("bulwark", Vec3::NEG_Z * 8.0, Vec3::NEG_Z * 99.0);
    range.game.drop_lure(Body::at(Vec3::new(0.0, 1.0, -16.0), 0.0));
    range.play(1.0, Scenario::idle);
    shoot_dead(&mut range, bulwark, 1.4);
    assert_eq!(kinds(&range.feats), [FeatKind::Kill, FeatKind::WeakPointKill]);
}

#[test]
fn the_kill_of_an_elite_is_a_feat_of_its_own() {
    let (mut range, elite) = facing_elite("sentry", Twist::Mending);
    range.move_diver(range.entity(elite).position + Vec3::X * 4.0);
    range.equip("harpoon");
    shoot_dead(&mut range, elite, 1.2);
    assert_eq!(kinds(&range.feats).into_iter().filter(|&kind| kind == FeatKind::EliteKill).count(), 1);
}

#[test]
fn the_sharks_kill_at_a_lure_is_the_throwers_feat() {
    let mut bay = Scenario::on(&BAY);
    bay.tick(holding(Buttons::LURE, going(Vec3::ZERO, Vec3::X)));
    bay.play(1.8, Scenario::idle);
    let lure = bay.entities_of("lure").next().unwrap().position;
    let sentry = bay.add_machine("sentry", lure + Vec3::X, Vec3::X * 99.0);
    bay.play_until(14.0, Scenario::idle, |bay| bay.entity(sentry).health == 0.0).expect("it is bitten");
    assert_eq!(kinds(&bay.feats), [FeatKind::Kill, FeatKind::SharkKill]);
}

#[test]
fn time_in_hiding_starts_again_after_a_break() {
    let mut arena = Arena::started(&LAGOON, "deathmatch", 2);
    arena.place(BEN, 0.0, 20.0);
    arena.feats.clear();
    for (seconds, aside) in [(4, 0.0), (2, 9.0), (2, 0.0)] {
        for _ in 0..seconds * 60 {
            let school = arena.snapshot.cover.schools[0];
            let Vec3 { x, z, .. } = school.centre() + school.flank() * aside;
            arena.place(ANN, x, z);
        }
    }
    let own = arena.feats.iter().filter(|&&(player, _)| player == ANN);
    assert_eq!(Vec::from_iter(own.map(|(_, feat)| feat.amount)), [1, 2, 3, 4, 1, 2]);
}

#[test]
fn a_boss_and_its_wave_count_for_everyone_who_is_there_and_a_revival_for_the_helper() {
    let mut assets = edited_assets("modes/survival.ron", "[(\"skitter\", 3)],", "[(\"hulk\", 1)],");
    assets.insert("blueprints/hulk.ron", assets.text("blueprints/hulk.ron").unwrap().replace("300", "1"));
    let mut arena = Arena::started_with(&assets, &RANGE, "survival", 3);
    arena.game.set_away(CAT, true);
    arena.game.kill_diver(BEN).unwrap();
    arena.place(ANN, arena.feet(BEN).x + 1.0, arena.feet(BEN).z);
    arena.wait(4.0);
    let boss = *arena.snapshot.entities.iter().find(|entity| arena.snapshot.is_enemy(entity, None)).unwrap();
    arena.shoot(ANN, boss.position + Vec3::Y * 3.0);
    arena.wait(0.5);
    let authors = [FeatKind::Revive, FeatKind::Kill, FeatKind::Boss, FeatKind::Wave].map(|kind| arena.authors_of(kind));
    assert_eq!(authors, [vec![ANN], vec![ANN], vec![ANN, BEN], vec![ANN, BEN]]);
}

#[test]
fn only_a_hider_who_was_never_caught_outlasts_a_round() {
    let assets = edited_assets("modes/hunt.ron", "seconds: 150", "seconds: 12");
    let mut arena = Arena::started_with(&assets, &LAGOON, "hunt", 3);
    arena.tick(&[]);
    arena.kill(BEN, ANN);
    arena.wait_for(MatchPhase::RoundOver);
    assert_eq!(arena.authors_of(FeatKind::Outlast), [CAT]);
}

#[test]
fn the_tutorial_and_bots_have_no_feats() {
    let mut lesson = Scenario::new(new_game(&LAGOON, "survival", 1).with_tutorial());
    lesson.equip("harpoon");
    harpoon_a_drifter(&mut lesson);
    assert!(lesson.snapshot.match_state.mode.tutorial().is_some() && lesson.feats.is_empty());

    let mut bots = Arena::new(new_game(&RANGE, "survival", 1), 0, 2);
    bots.wait_until(60.0, |arena| arena.player_state(ANN).kills + arena.player_state(BEN).kills > 0).unwrap();
    assert_eq!(bots.feats, []);
}

#[test]
fn each_kill_reaches_its_own_player_once_over_a_link_that_loses_and_repeats() {
    let mut random = Random::new(1);
    let to_client: Tamper = Box::new(move |delivery, message| {
        vec![message; random.index(3).max(usize::from(delivery == Delivery::Reliable))]
    });
    let mut loopback = Loopback::new(new_game(&RANGE, "survival", 2), untampered(), to_client);
    loopback.play_with_bot(20.0, 60.0);
    loopback.play(0.5, 60.0, |_, _| Command::default());
    let told = loopback.client.take_feats().iter().filter(|feat| feat.kind == FeatKind::Kill).count() as u32;
    assert!(told > 1 && told == loopback.player_state().kills, "{told}");
    assert_eq!(loopback.client.take_feats(), []);
}

#[test]
fn a_feat_waits_for_a_player_who_is_out_of_reach() {
    let mut loopback = Loopback::perfect(new_game(&RANGE, "survival", 2));
    loopback.server.set_bots(2);
    loopback.server.set_presence(ANN, Presence::Unreachable);
    while loopback.server.game().match_state().mode.wave() < Some(2) {
        loopback.play(1.0, 60.0, |_, _| Command::default());
    }
    assert_eq!(loopback.client.take_feats(), []);
    loopback.server.set_presence(ANN, Presence::Connected);
    loopback.play(0.1, 60.0, |_, _| Command::default());
    assert_eq!(loopback.client.take_feats(), [Feat::new(FeatKind::Wave)]);
}
