//! Salvage: breaking crates against the clock.

use glam::Vec3;
use shoalfire::game::messages::{Command, EntityState, Event, FeatKind};
use shoalfire::game::state::{EndReason, MatchPhase, Winner};
use shoalfire::game::ticks;

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{assert_near, edited_assets, new_game, CONTENT, LAGOON, LEVELS, REEF};

/// Two divers, no machines, and crates that have all landed.
fn without_machines() -> Arena {
    let assets = edited_assets("modes/salvage.ron", "squad_seconds: 14", "squad_seconds: 3600");
    let mut arena = Arena::started_with(&assets, &LAGOON, "salvage", 2);
    arena.wait(2.0);
    arena
}

fn crates(arena: &Arena) -> impl Iterator<Item = EntityState> + '_ {
    arena.snapshot.entities.iter().copied().filter(|entity| entity.health > 0.0 && entity.as_crate(&CONTENT).is_some())
}

fn is_gold(entity: &EntityState) -> bool {
    entity.as_crate(&CONTENT).unwrap().gold
}

/// Places Ann 3 m from a crate, and returns the crate.
fn approach(arena: &mut Arena, gold: bool) -> EntityState {
    let found = crates(arena).find(|entity| is_gold(entity) == gold).unwrap();
    let stand = found.position - found.position.with_y(0.0).normalize() * 3.0;
    arena.place(ANN, stand.x, stand.z);
    found
}

fn centre(entity: &EntityState) -> Vec3 {
    entity.position + Vec3::Y * 0.4
}

#[test]
fn with_any_weapon_one_hit_shrinks_a_crate_and_the_next_breaks_it() {
    for weapon in 0..3 {
        let mut arena = without_machines();
        let large = approach(&mut arena, false);
        let fire = Command { weapon, ..arena.firing_at(ANN, centre(&large)) };
        let mut hit = || {
            arena.hold(ANN, fire.released(), 1.1);
            arena.tick(&[(ANN, fire)]);
            let entity = arena.snapshot.entity(large.id).unwrap();
            (entity.scale(&CONTENT), entity.health > 0.0, arena.player_state(ANN).score)
        };
        assert_eq!((large.scale(&CONTENT), hit(), hit()), (1.0, (0.6, true, 0), (0.6, false, 100)));
        assert_eq!((arena.player_state(ANN).kills, arena.player_state(ANN).hits), (0, 2));
    }
}

#[test]
fn a_shrunken_crate_has_a_smaller_hitbox() {
    let mut arena = without_machines();
    let top = approach(&mut arena, false).position + Vec3::Y * 1.2;
    arena.shoot(ANN, top);
    arena.shoot(ANN, top);
    assert_eq!((arena.player_state(ANN).shots, arena.player_state(ANN).hits), (2, 1));
}

#[test]
fn a_few_crates_start_small_and_gold_and_score_double_at_the_first_hit() {
    let mut arena = without_machines();
    assert!(crates(&arena).all(|entity| entity.small == is_gold(&entity)));
    assert!((3..=4).contains(&crates(&arena).filter(is_gold).count()));
    let gold = approach(&mut arena, true);
    arena.shoot(ANN, centre(&gold));
    assert_eq!(arena.player_state(ANN).score, 200);
    assert_eq!([FeatKind::GoldCrate, FeatKind::Kill].map(|kind| arena.authors_of(kind).len()), [1, 0]);
    assert_eq!(
        arena.count_events(|event| matches!(event, Event::Salvaged { player: ANN, points: 200, gold: true, .. })),
        1
    );
}

#[test]
fn a_broken_crate_is_replaced_elsewhere_and_more_divers_bring_more() {
    let mut arena = without_machines();
    let gold = approach(&mut arena, true);
    arena.shoot(ANN, centre(&gold));
    assert_eq!(crates(&arena).count(), 19);
    assert_near(arena.wait_until(9.0, |arena| crates(arena).count() == 20).unwrap(), 2.8, 0.1);
    assert!(crates(&arena).last().unwrap().position.distance(gold.position) > 10.0);
    (0..14).for_each(|_| _ = arena.game.join("Late"));
    arena.wait(1.0);
    assert_eq!(crates(&arena).count(), 50);
}

#[test]
fn salvage_lasts_three_minutes_and_the_best_score_wins() {
    let mut arena = without_machines();
    let gold = approach(&mut arena, true);
    arena.shoot(ANN, centre(&gold));
    arena.wait_for(MatchPhase::Over);
    assert_eq!(arena.snapshot.tick, ticks(3.0 + 180.0));
    assert_eq!(
        (arena.match_state().end_reason, arena.match_state().winner),
        (Some(EndReason::TimeUp), Some(Winner::Player(ANN)))
    );
}

#[test]
fn machines_hunt_down_idle_divers_who_then_respawn() {
    let mut arena = Arena::started(&REEF, "salvage", 2);
    let is_down = |arena: &Arena| [ANN, BEN].into_iter().find(|&player| !arena.is_alive(player));
    arena.wait_until(120.0, |arena| is_down(arena).is_some()).expect("a machine finds one of them");
    let fallen = is_down(&arena).unwrap();
    assert_near(arena.wait_until(9.0, |arena| arena.is_alive(fallen)).unwrap(), 4.0, 0.02);
    assert_eq!((arena.player_state(fallen).deaths, arena.match_state().phase), (1, MatchPhase::Playing));
}

#[test]
fn every_crate_lands_where_a_diver_can_walk() {
    for (level, seed) in LEVELS.iter().flat_map(|level| (1..=4).map(move |seed| (level, seed))) {
        let mut arena = Arena::new(new_game(level, "salvage", seed), 1, 0);
        arena.wait(6.0);
        let is_in_reach = |it: &EntityState| level.can_walk(&CONTENT.diver.frame, arena.feet(ANN), it.position);
        assert_eq!(crates(&arena).filter(is_in_reach).count(), 18, "{} with seed {seed}", level.name);
    }
}
