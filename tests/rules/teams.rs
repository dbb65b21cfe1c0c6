//! Teams, in the modes that may have them.

use shoalfire::game::components::{PlayerId, Team};
use shoalfire::game::content::modes::MatchLimits;
use shoalfire::game::rules::interest::{Interest, Situation, Viewer};
use shoalfire::game::scoreboard::Scoreboard;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{EndReason, MatchPhase, Winner};

use crate::arena::{Arena, ANN, BEN, CAT};
use crate::scenario::{CONTENT, LEVELS, RANGE, REEF};

fn in_teams(mode: &str) -> MatchSetup {
    MatchSetup { teams: true, ..MatchSetup::for_mode(mode) }
}

/// Ann and Cat against Ben, once their shields have run out.
fn two_against_one(setup: &MatchSetup) -> Arena {
    let mut arena = Arena::new(setup.create_game(&CONTENT, RANGE.clone(), 1).unwrap(), 3, 0).after_countdown();
    arena.wait(3.0);
    arena
}

fn sizes(arena: &Arena) -> [usize; 2] {
    Team::ALL.map(|team| arena.game.players().on_team(team).count())
}

#[test]
fn only_modes_that_allow_teams_get_them() {
    for (mode, has_teams) in [("deathmatch", true), ("salvage", true), ("duel", false), ("survival", false)] {
        let arena = Arena::new(in_teams(mode).create_game(&CONTENT, RANGE.clone(), 1).unwrap(), 2, 0);
        assert_eq!(
            [ANN, BEN].map(|id| arena.player_state(id).team),
            Team::ALL.map(|it| has_teams.then_some(it)),
            "{mode}"
        );
    }
    assert_eq!(Arena::started(&RANGE, "deathmatch", 2).player_state(ANN).team, None);
}

#[test]
fn shots_pass_through_a_mate_to_the_rival_behind() {
    let mut arena = two_against_one(&in_teams("deathmatch"));
    arena.place(CAT, 0.0, 2.5);
    assert!(!arena.is_enemy(ANN, CAT) && arena.is_enemy(ANN, BEN));
    arena.kill(ANN, BEN);
    assert_eq!((arena.diver(CAT).health, arena.match_state().team_scores), (100, Some([1, 0])));
}

#[test]
fn a_team_wins_by_its_players_kills_together_and_keeps_those_of_one_who_leaves() {
    let limits = MatchLimits { score: Some(2), seconds: None };
    let mut arena = two_against_one(&MatchSetup { limits, ..in_teams("deathmatch") });
    arena.kill(CAT, BEN);
    arena.game.leave(CAT);
    arena.wait(6.0);
    assert_eq!(arena.match_state().phase, MatchPhase::Playing);
    arena.kill(ANN, BEN);
    let state = arena.match_state();
    assert_eq!((state.end_reason, state.winner), (Some(EndReason::ScoreReached), Some(Winner::Team(Team::First))));
}

#[test]
fn a_team_needs_twice_the_kills_unless_the_host_sets_a_limit() {
    assert_eq!(in_teams("deathmatch").mode_config(&CONTENT).unwrap().limits().score, Some(30));
    assert_eq!(in_teams("duel").mode_config(&CONTENT).unwrap().limits().score, Some(3));
}

#[test]
fn a_salvage_team_scores_what_its_players_do() {
    let mut arena = Arena::new(in_teams("salvage").create_game(&CONTENT, REEF.clone(), 1).unwrap(), 0, 4);
    arena.wait(30.0);
    let sums = Team::ALL.map(|team| arena.game.players().on_team(team).map(|player| player.state.score).sum::<u32>());
    assert!(sums.iter().all(|&sum| sum > 0));
    assert_eq!(arena.match_state().team_scores, Some(sums));
}

#[test]
fn a_latecomer_joins_the_smaller_team_and_bots_change_sides_to_keep_them_even() {
    let mut arena = Arena::new(in_teams("deathmatch").create_game(&CONTENT, RANGE.clone(), 1).unwrap(), 2, 3);
    assert_eq!(sizes(&arena), [3, 2]);
    let late = arena.bots.join_human(&mut arena.game, "Late").unwrap();
    assert_eq!(arena.game.players().get(late).unwrap().state.team, Some(Team::Second));

    [BEN, late].into_iter().for_each(|player| arena.game.set_team(player, Team::First));
    arena.bots.fill(&mut arena.game, 6);
    arena.tick(&[]);
    assert_eq!(sizes(&arena), [3, 3]);
    for (id, state) in &arena.snapshot.players {
        assert_eq!(state.team, Some(if state.is_bot { Team::Second } else { Team::First }));
        assert_eq!(arena.snapshot.diver(*id).unwrap().team, state.team);
    }
}

#[test]
fn teams_start_together_and_away_from_each_other_and_always_know_where_their_mates_are() {
    for level in LEVELS.iter() {
        let arena = Arena::new(in_teams("deathmatch").create_game(&CONTENT, level.clone(), 1).unwrap(), 8, 0);
        let slots = || (0..8).map(PlayerId);
        for player in slots() {
            let nearest = |is_mate: bool| {
                let others = slots().filter(|&it| it != player && arena.snapshot.are_mates(player, it) == is_mate);
                others.map(|other| arena.feet(other).distance(arena.feet(player))).fold(f32::MAX, f32::min)
            };
            assert!(nearest(false) > 20.0 && nearest(true) < nearest(false), "{}: {player:?}", level.name);

            let mut interest = Interest::default();
            let viewer = Viewer { player, diver: None, lag_seconds: 0.0, range: 1.0 };
            interest.update(&viewer, Situation { snapshot: &arena.snapshot, content: &CONTENT, level });
            let is_hidden = |other| interest.hidden_entities().any(|id| id == arena.diver(other).id);
            assert!(slots().all(|other| is_hidden(other) != arena.snapshot.are_mates(player, other)));
        }
    }
}

#[test]
fn teams_and_their_scores_outlive_the_host() {
    let setup = in_teams("deathmatch");
    let mut arena = two_against_one(&setup);
    arena.game.set_team(CAT, Team::Second);
    arena.kill(ANN, BEN);
    let from = Scoreboard::of(&arena.game, &[]);

    let mut game = setup.resume_game(&CONTENT, RANGE.clone(), 2, &from).unwrap();
    from.lines.iter().for_each(|line| _ = game.rejoin(line).unwrap());
    let mut resumed = Arena::new(game, 0, 0);
    resumed.wait(1.0);
    assert_eq!((sizes(&resumed), resumed.match_state().team_scores), ([1, 2], Some([1, 0])));
}
