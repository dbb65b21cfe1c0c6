//! The rules of a hunt.

use glam::{Vec2, Vec3};
use shoalfire::game::components::{Buttons, Pickup, PlayerId, Role, Team};
use shoalfire::game::messages::{Command, EntityState, Event};
use shoalfire::game::rules::interest::{Interest, Situation, Viewer};
use shoalfire::game::scoreboard::{ScoreLine, Scoreboard};
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{HuntState, MatchPhase, ModeState, Winner};

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{assert_near, edited_assets, going, holding, new_game, CONTENT, LAGOON, LEVELS};

/// Ben has just been released, to hunt Ann and Cat.
fn released() -> Arena {
    let mut arena = Arena::started(&LAGOON, "hunt", 3);
    arena.tick(&[]);
    arena
}

fn state(arena: &Arena) -> HuntState {
    let ModeState::Hunt(state) = arena.match_state().mode else { panic!("this is no hunt") };
    state
}

fn hunters(arena: &Arena) -> Vec<PlayerId> {
    arena.game.players().on_team(Team::HUNTERS).map(|player| player.id).collect()
}

/// Stands a diver so many metres to the side of the school's middle.
fn place_by_school(arena: &mut Arena, player: PlayerId, aside: f32) {
    let school = arena.snapshot.cover.schools[0];
    let Vec3 { x, z, .. } = school.centre() + school.flank() * aside;
    arena.place(player, x, z);
}

fn knows_of(arena: &Arena, player: PlayerId, other: PlayerId) -> bool {
    let mut interest = Interest::default();
    let viewer = Viewer { player, diver: arena.game.own_diver(player), lag_seconds: 0.0, range: 5.0 };
    interest.update(&viewer, Situation { snapshot: &arena.snapshot, content: &CONTENT, level: arena.game.level() });
    !Vec::from_iter(interest.hidden_entities()).contains(&arena.snapshot.diver(other).unwrap().id)
}

fn pearls(arena: &Arena) -> Vec<EntityState> {
    let is_pearl =
        |entity: &&EntityState| CONTENT.component_of::<Pickup>(entity.blueprint).is_some_and(|it| it.points > 0);
    arena.snapshot.entities.iter().filter(is_pearl).copied().collect()
}

#[test]
fn one_in_four_hunts_and_learns_nothing_of_the_hiders_head_start() {
    for (divers, count) in [(3, 1), (5, 1), (8, 2), (12, 3), (16, 4)] {
        assert_eq!(hunters(&Arena::new(new_game(&LAGOON, "hunt", 1), divers, 0)).len(), count, "{divers}");
    }
    let mut arena = Arena::new(new_game(&LAGOON, "hunt", 1), 3, 0);
    let start = arena.feet(ANN);
    arena.hold(ANN, Command::new(Vec2::Y, 0.0, 0.0), 1.0);
    assert!(arena.feet(ANN).distance(start) > 3.0);
    assert!(arena.snapshot.diver(BEN).is_none() && !knows_of(&arena, BEN, ANN) && knows_of(&arena, CAT, ANN));
    assert_near(arena.wait_until(20.0, |arena| arena.is_alive(BEN)).unwrap(), 14.0, 0.1);
}

#[test]
fn a_hider_can_only_lure_and_a_hunter_has_a_few_shells_that_come_back() {
    let mut arena = released();
    let everything =
        Command { weapon: 1, ..holding(Buttons::FIRE | Buttons::LURE, Command::new(Vec2::ZERO, 0.0, 1.0)) };
    arena.hold(ANN, holding(Buttons::STRIKE | everything.buttons, everything), 1.0);
    assert_eq!((arena.player_state(ANN).shots, arena.diver(ANN).state.lures), (0, 1));

    arena.hold(BEN, everything, 1.5);
    let shells = |arena: &Arena| arena.diver(BEN).state.ammo_in_hand().magazine;
    assert_eq!((CONTENT.diver.weapon(arena.diver(BEN).state.weapon).name.as_str(), shells(&arena)), ("scatter", 1));
    arena.hold(BEN, everything, 0.5);
    assert!(shells(&arena) == 0 && arena.wait_until(3.0, |arena| shells(arena) > 0).is_none());
    assert!(arena.wait_until(35.0, |arena| shells(arena) == 3 && arena.diver(ANN).state.lures == 2).is_some());
}

#[test]
fn the_caught_join_the_hunters_and_the_last_is_shown_when_the_round_ends() {
    let mut arena = released();
    arena.kill(BEN, ANN);
    assert_eq!((hunters(&arena), arena.player_state(BEN).score), (vec![ANN, BEN], 40));
    assert_eq!(arena.diver(BEN).state.ammo_in_hand().magazine, 3, "a catch gives the shells back");
    arena.wait_until(5.0, |arena| arena.is_alive(ANN)).unwrap();
    assert!(arena.diver(ANN).state.role == Role::Hunter && !arena.is_enemy(BEN, ANN) && arena.is_enemy(ANN, CAT));

    arena.place(BEN, 20.0, 20.0);
    arena.kill(ANN, CAT);
    let over = arena.match_state();
    assert_eq!((over.phase, over.winner), (MatchPhase::RoundOver, Some(Winner::Team(Team::HUNTERS))));
    assert!(state(&arena).last_hider == Some(CAT) && knows_of(&arena, BEN, CAT));
}

#[test]
fn everyone_hunts_first_in_turn_and_the_best_score_wins() {
    let mut arena = Arena::new(new_game(&LAGOON, "hunt", 1), 4, 0);
    let first_hunters = [(); 4].map(|()| {
        arena.wait_for(MatchPhase::Playing);
        let hunters = hunters(&arena);
        if state(&arena).round == 1 {
            arena.tick(&[]);
            arena.kill(BEN, CAT);
        }
        arena.wait_for(MatchPhase::RoundOver);
        hunters
    });
    assert_eq!(first_hunters, [1, 2, 3, 0].map(|slot| vec![PlayerId(slot)]));
    arena.wait_for(MatchPhase::Over);
    // Three rounds of 150 s, each with the bonus for lasting; and one catch.
    assert_eq!([ANN, BEN].map(|id| arena.player_state(id).score), [540, 580]);
    assert_eq!(
        (arena.match_state().winner, arena.match_state().team_scores),
        (Some(Winner::Player(BEN)), Some([4, 0]))
    );
    assert_near(arena.match_state().mode.mean_hider_seconds().unwrap(), 150.0 * 11.0 / 12.0, 0.5);
}

#[test]
fn a_hider_in_the_open_trails_bubbles_after_eight_seconds_until_a_school_has_them() {
    let mut arena = released();
    arena.place(BEN, 20.0, 20.0);
    let is_marked = |arena: &Arena| arena.snapshot.diver(ANN).unwrap().marked;
    let mut seconds = 0.0;
    while !is_marked(&arena) {
        assert!(!knows_of(&arena, BEN, ANN));
        place_by_school(&mut arena, ANN, 6.0);
        seconds += 1.0 / 60.0;
    }
    assert_near(seconds, 8.0, 0.1);
    assert!(knows_of(&arena, BEN, ANN));
    (0..70).for_each(|_| place_by_school(&mut arena, ANN, 0.0));
    assert!(!is_marked(&arena));
}

#[test]
fn the_schools_thin_out_and_a_sonar_breaks_a_long_quiet() {
    let mut arena = released();
    let density = arena.snapshot.cover.schools[0].density;
    while arena.count_events(|event| *event == Event::Sonar) == 0 {
        assert!(!arena.snapshot.diver(ANN).unwrap().marked);
        place_by_school(&mut arena, ANN, 0.0);
    }
    assert!(arena.snapshot.diver(ANN).unwrap().marked && state(&arena).elapsed_seconds == 25);
    arena.wait_for(MatchPhase::RoundOver);
    arena.tick(&[]);
    assert!(arena.snapshot.cover.schools[0].density < density * 0.8);
    arena.wait_for(MatchPhase::Playing);
    assert_eq!(arena.snapshot.cover.schools[0].density, density);
}

#[test]
fn a_pulse_shows_a_hunter_who_is_in_a_school() {
    let mut arena = released();
    place_by_school(&mut arena, ANN, 0.0);
    place_by_school(&mut arena, BEN, 10.0);
    let eye = arena.diver(BEN).body.eye(&CONTENT.diver.frame);
    let is_hidden = |arena: &Arena| arena.snapshot.is_hidden_by_fish(arena.snapshot.diver(ANN).unwrap(), eye, &CONTENT);
    assert!(is_hidden(&arena));
    arena.tick(&[(BEN, holding(Buttons::LURE, going(Vec3::ZERO, arena.chest(ANN) - eye)))]);
    let seconds = arena.wait_until(3.0, |arena| !is_hidden(arena)).expect("the school parts");
    assert!(seconds > 0.7 && arena.diver(BEN).state.lures == 0, "a hider has time to move");
}

#[test]
fn fish_hold_a_hunter_to_a_creep_and_let_a_hider_run() {
    for (player, aside, speed) in [(BEN, 0.0, 2.0), (BEN, 8.0, 5.0), (ANN, 0.0, 5.0)] {
        let mut arena = released();
        place_by_school(&mut arena, player, aside);
        let along = arena.snapshot.cover.schools[0].flank().cross(Vec3::Y);
        arena.hold(player, going(along, along), 0.6);
        assert_near(arena.diver(player).body.velocity.with_y(0.0).length(), speed, 0.2);
    }
}

#[test]
fn pearls_lie_in_the_open_on_every_level_and_only_hiders_take_them() {
    for level in LEVELS.iter() {
        let mut arena = Arena::started(level, "hunt", 3);
        arena.wait(0.5);
        let lying = pearls(&arena);
        let is_open = |pearl: &&EntityState| !arena.snapshot.cover.is_among_fish(pearl.position + Vec3::Y);
        assert!(lying.len() == 5 && lying.iter().filter(is_open).count() == 5, "{}", level.name);
        for (player, gain) in [(BEN, 0), (ANN, 20)] {
            let score = arena.player_state(player).score;
            arena.place(player, lying[0].position.x, lying[0].position.z);
            assert_eq!(arena.player_state(player).score - score, gain);
        }
        arena.wait(1.0);
        assert!(pearls(&arena).len() == 4 && arena.wait_until(11.0, |arena| pearls(arena).len() == 5).is_some());
    }
}

#[test]
fn a_latecomer_hunts_and_so_does_a_hider_who_quits_and_returns() {
    let mut arena = released();
    let line = ScoreLine::from(arena.game.players().get(ANN).unwrap());
    arena.game.leave(ANN);
    arena.wait(2.0);
    let (back, late) = (arena.game.rejoin(&line).unwrap(), arena.game.join("Late").unwrap());
    arena.tick(&[]);
    assert_eq!([back, late].map(|id| arena.diver(id).state.role), [Role::Hunter; 2]);
}

#[test]
fn a_round_goes_on_when_its_hunter_leaves_and_ends_when_its_hiders_stay_away() {
    let mut arena = released();
    arena.game.leave(BEN);
    arena.wait(0.1);
    assert!(hunters(&arena) == [CAT] && arena.diver(CAT).state.role == Role::Hunter);

    arena.game.set_away(ANN, true);
    arena.wait(5.0);
    arena.game.set_away(ANN, false);
    arena.tick(&[]);
    assert!(arena.diver(ANN).state.role == Role::Hider && arena.player_state(ANN).score == 0);
    arena.game.set_away(ANN, true);
    assert_near(arena.wait_for(MatchPhase::RoundOver), 10.0, 0.1);
    assert_eq!(arena.match_state().winner, Some(Winner::Team(Team::HUNTERS)));
}

#[test]
fn under_a_new_host_everyone_keeps_their_side_and_the_hiders_hide_again() {
    let mut arena = released();
    arena.kill(BEN, ANN);
    arena.wait_until(60.0, |arena| state(arena).elapsed_seconds == 30).unwrap();
    let from = Scoreboard::of(&arena.game, &[]);
    let mut game = MatchSetup::for_mode("hunt").resume_game(&CONTENT, LAGOON.clone(), 2, &from).unwrap();
    from.lines.iter().for_each(|line| _ = game.rejoin(line).unwrap());

    let mut resumed = Arena::new(game, 0, 0);
    assert!(hunters(&resumed) == [ANN, BEN] && resumed.is_alive(CAT) && !resumed.is_alive(BEN));
    assert_near(resumed.wait_for(MatchPhase::Playing), 15.0, 0.1);
    assert_near(resumed.wait_for(MatchPhase::RoundOver), 120.0, 0.1);
    assert_eq!(resumed.player_state(CAT).score, 180);
}

#[test]
fn a_mod_whose_diver_lacks_the_scatter_still_loads_and_hunts() {
    let mut assets = edited_assets("blueprints/diver.ron", r#""harpoon", "scatter"]"#, r#""harpoon"]"#);
    assets.insert("upgrades/choke.ron", assets.text("upgrades/barbs.ron").unwrap());
    let mut arena = Arena::started_with(&assets, &LAGOON, "hunt", 3);
    arena.tick(&[]);
    assert_eq!((arena.diver(BEN).state.weapon, arena.diver(BEN).state.ammo_in_hand().magazine), (1, 3));
}
