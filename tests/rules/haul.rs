//! The rules of a haul.

use glam::{Quat, Vec2, Vec3};
use hecs::Component;
use shoalfire::game::components::{Bell, Body, Buttons, PlayerId, Role, Strongbox, Team};
use shoalfire::game::messages::{Command, EntityState, Event, FeatKind, StrongboxAction};
use shoalfire::game::scoreboard::Scoreboard;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{EndReason, Winner};

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{assert_near, going, holding, new_game, BAY, CONTENT, LAGOON, LEVELS, NARROWS, RANGE, REEF};

fn with<T: Component>(arena: &Arena) -> Vec<EntityState> {
    let has_it = |entity: &&EntityState| CONTENT.component_of::<T>(entity.blueprint).is_some();
    arena.snapshot.entities.iter().filter(has_it).copied().collect()
}

fn bell(arena: &Arena, team: Team) -> Vec3 {
    with::<Bell>(arena).iter().find(|bell| bell.team == Some(team)).unwrap().position
}

fn carrier(arena: &Arena) -> Option<PlayerId> {
    arena.match_state().mode.haul().unwrap().carrier
}

fn last_action(arena: &Arena) -> Option<StrongboxAction> {
    arena.events.iter().rev().find_map(|event| match event {
        Event::Strongbox { action, .. } => Some(*action),
        _ => None,
    })
}

fn go_to(arena: &mut Arena, player: PlayerId, place: Vec3) {
    arena.place(player, place.x, place.z);
}

fn take_box(arena: &mut Arena, player: PlayerId) {
    arena.wait_until(15.0, |arena| !with::<Strongbox>(arena).is_empty()).unwrap();
    go_to(arena, player, with::<Strongbox>(arena)[0].position);
    arena.wait_until(5.0, |arena| carrier(arena) == Some(player)).expect("the diver takes the box");
    arena.hold(player, Command::default(), 0.6);
}

/// Ann and Cat against Ben on the reef, with the box in Ann's hands.
fn carrying() -> Arena {
    let mut arena = Arena::started(&REEF, "haul", 3);
    arena.wait(2.5);
    take_box(&mut arena, ANN);
    arena
}

#[test]
fn every_level_has_a_box_between_two_bells_with_much_the_same_walk_to_each() {
    for level in LEVELS.iter().chain([&*RANGE, &*LAGOON, &*BAY, &*NARROWS]) {
        let arena = Arena::started(level, "haul", 4);
        let middle = with::<Strongbox>(&arena)[0].position;
        let walks = Team::ALL.map(|team| level.walking_distance(&CONTENT.diver.frame, middle, bell(&arena, team)));
        let [first, second] = walks.map(|walk| walk.unwrap_or_else(|| panic!("{}: no way to a bell", level.name)));
        let is_built_in = LEVELS.iter().any(|it| it.name == level.name);
        assert!(
            !is_built_in || (first.min(second) > 25.0 && (first - second).abs() < 5.0),
            "{}: {walks:?}",
            level.name
        );
        for (id, state) in &arena.snapshot.players {
            assert!(arena.feet(*id).distance(bell(&arena, state.team.unwrap())) < 7.0, "{}", level.name);
        }
    }
}

#[test]
fn a_carrier_creeps_and_cannot_shoot_or_boost() {
    let mut arena = carrying();
    arena.hold(ANN, holding(Buttons::BOOST | Buttons::STRIKE, going(Vec3::Z, Vec3::Z)), 0.2);
    assert_near(arena.diver(ANN).body.velocity.with_y(0.0).length(), CONTENT.diver.abilities.creep_speed, 0.1);
    assert_eq!((arena.player_state(ANN).shots, carrier(&arena)), (0, Some(ANN)));
    assert!(with::<Strongbox>(&arena).is_empty());
}

#[test]
fn a_carrier_is_marked_unless_a_school_hides_them_and_not_for_ever() {
    let mut arena = carrying();
    let stay = |arena: &mut Arena, aside: f32, seconds: f32| {
        for _ in 0..(seconds * 60.0) as u32 {
            let school = arena.snapshot.cover.schools[2];
            go_to(arena, ANN, school.centre() + school.flank() * aside);
        }
        arena.snapshot.diver(ANN).unwrap().marked
    };
    let marks = [(7.0, 1.0), (0.0, 0.5), (7.0, 1.0), (0.0, 40.0), (0.0, 10.0)]
        .map(|(aside, time)| stay(&mut arena, aside, time));
    assert_eq!(marks, [true, false, true, false, true]);
}

#[test]
fn a_school_that_the_team_has_lured_goes_along_with_the_carrier_for_a_while() {
    let hidden_seconds = |lurer: Option<PlayerId>| {
        let mut arena = carrying();
        let home = bell(&arena, Team::First);
        if let Some(player) = lurer {
            let (at, back) = (arena.feet(ANN), arena.feet(player));
            go_to(&mut arena, player, at + Vec3::Z * 1.5);
            arena.tick(&[(player, holding(Buttons::LURE, Command::new(Vec2::ZERO, 0.0, -1.2)))]);
            go_to(&mut arena, player, back);
            arena.wait_until(6.0, |arena| !arena.snapshot.diver(ANN).unwrap().marked).expect("a school comes");
        }
        let mut hidden_ticks = 0;
        for _ in 0..7 * 60 {
            let way = (home + Vec3::Z * 12.0 - arena.feet(ANN)).with_y(0.0).normalize();
            arena.tick(&[(ANN, going(way, way))]);
            hidden_ticks += u32::from(!arena.snapshot.diver(ANN).unwrap().marked);
        }
        hidden_ticks as f32 / 60.0
    };
    let seconds = [Some(CAT), Some(BEN), None].map(hidden_seconds);
    assert!(seconds[0] > 6.5 && seconds[1] < 4.5 && seconds[2] < 4.5, "{seconds:?}");
}

#[test]
fn a_roughly_aimed_pass_finds_a_mate_at_any_range() {
    for (distance, error) in [(4.0, 0.3), (8.0, -0.3), (13.0, 0.2)] {
        let mut arena = carrying();
        let feet = arena.feet(ANN);
        go_to(&mut arena, CAT, feet + Vec3::Z * distance);
        arena.tick(&[(ANN, holding(Buttons::FIRE, going(Vec3::ZERO, Quat::from_rotation_y(error) * Vec3::Z)))]);
        assert_eq!((last_action(&arena), arena.diver(ANN).state.role), (Some(StrongboxAction::Passed), Role::Armed));
        assert!(arena.wait_until(2.0, |arena| carrier(arena) == Some(CAT)).is_some(), "{distance} m");
        assert_eq!(arena.player_state(ANN).shots, 0);
    }
}

#[test]
fn a_trigger_that_was_held_before_the_box_is_no_pass() {
    let mut arena = Arena::started(&REEF, "haul", 2);
    let firing = holding(Buttons::FIRE, Command::new(Vec2::ZERO, 0.0, 1.0));
    arena.hold(ANN, firing, 1.0);
    arena.game.place_diver(ANN, Body::at(with::<Strongbox>(&arena)[0].position, 0.0)).unwrap();
    arena.hold(ANN, firing, 2.0);
    assert_eq!(carrier(&arena), Some(ANN));
}

#[test]
fn the_box_falls_where_its_carrier_drops_it_dies_drops_out_leaves_or_changes_sides() {
    let mishaps: [fn(&mut Arena); 5] = [
        |arena| arena.tick(&[(ANN, holding(Buttons::RELOAD, Command::default()))]),
        |arena| arena.game.kill_diver(ANN).unwrap(),
        |arena| arena.game.set_away(ANN, true),
        |arena| arena.game.leave(ANN),
        |arena| arena.game.set_team(ANN, Team::Second),
    ];
    for (index, mishap) in mishaps.into_iter().enumerate() {
        let mut arena = carrying();
        arena.place(ANN, 5.0, 8.0);
        let feet = arena.feet(ANN);
        mishap(&mut arena);
        arena.wait(1.5);
        arena.game.set_away(ANN, false);
        arena.tick(&[]);
        assert_eq!((carrier(&arena), last_action(&arena)), (None, Some(StrongboxAction::Dropped)), "{index}");
        assert!(with::<Strongbox>(&arena)[0].position.distance(feet) < 1.0, "{index}");
        assert!(arena.snapshot.entities.iter().all(|entity| entity.role != Role::Carrier && !entity.marked), "{index}");
    }
}

#[test]
fn a_box_that_nobody_touches_goes_back_to_the_middle() {
    let mut arena = carrying();
    let middle = arena.feet(ANN);
    arena.place(ANN, 5.0, 8.0);
    arena.game.leave(ANN);
    assert_near(
        arena.wait_until(30.0, |arena| last_action(arena) == Some(StrongboxAction::Returned)).unwrap(),
        20.0,
        0.1,
    );
    arena.wait(30.0);
    let boxes = with::<Strongbox>(&arena);
    assert!(boxes.len() == 1 && boxes[0].position.distance(middle) < 1.0);
}

#[test]
fn three_boxes_at_the_teams_own_bell_win_and_a_new_host_keeps_the_count() {
    let mut arena = carrying();
    let (home, away) = (bell(&arena, Team::First), bell(&arena, Team::Second));
    go_to(&mut arena, ANN, away + Vec3::X);
    assert_eq!(carrier(&arena), Some(ANN));
    go_to(&mut arena, ANN, home);
    assert_eq!((arena.match_state().team_scores, arena.player_state(ANN).score), (Some([1, 0]), 5));
    assert_eq!(arena.authors_of(FeatKind::Delivery), [ANN]);
    take_box(&mut arena, BEN);

    let from = Scoreboard::of(&arena.game, &[]);
    let mut game = MatchSetup::for_mode("haul").resume_game(&CONTENT, REEF.clone(), 2, &from).unwrap();
    from.lines.iter().for_each(|line| _ = game.rejoin(line).unwrap());
    let mut arena = Arena::new(game, 0, 0);
    assert_eq!((carrier(&arena), arena.match_state().deadline), (None, from.match_state.deadline));
    for _ in 0..2 {
        take_box(&mut arena, CAT);
        go_to(&mut arena, CAT, home);
    }
    let state = arena.match_state();
    assert_eq!((state.end_reason, state.winner), (Some(EndReason::ScoreReached), Some(Winner::Team(Team::First))));
}

#[test]
fn bots_lure_hide_the_box_and_deliver_it_on_every_level() {
    for level in LEVELS.iter() {
        let mut arena = Arena::new(new_game(level, "haul", 1), 0, 4);
        let mut hidden_ticks = 0;
        let delivered = arena.wait_until(400.0, |arena| {
            hidden_ticks +=
                u32::from(carrier(arena).and_then(|id| arena.snapshot.diver(id)).is_some_and(|it| !it.marked));
            last_action(arena) == Some(StrongboxAction::Delivered)
        });
        assert!(delivered.is_some() && hidden_ticks > 3 * 60, "{}: {hidden_ticks}", level.name);
    }
}
