//! Whole matches of every mode.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use shoalfire::engine::geometry::{direction, horizontal};
use shoalfire::engine::random::Random;
use shoalfire::game::bot::{Bot, BotRoster, BotSkill, BotView};
use shoalfire::game::components::{Body, Buttons, PlayerId};
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::game::messages::{Command, Event, OwnDiver};
use shoalfire::game::state::{EndReason, MatchPhase, Player};

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{built_in_modes, edited_assets, going, holding, new_game, Scenario, CONTENT, LAGOON, REEF};
use shoalfire::game::content::modes::ModeKind;
use shoalfire::game::setup::MatchSetup;

fn bots_play(level: &Arc<Level>, mode: &str, bots: usize, seed: u64, seconds: f32) -> Arena {
    let mut arena = Arena::new(new_game(level, mode, seed), 0, bots);
    arena.wait_until(seconds, |arena| arena.match_state().phase == MatchPhase::Over);
    arena
}

#[test]
fn one_seed_gives_one_match_and_another_seed_another() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let baked_again = one_thread.install(|| Arc::new(Level::bake(&CONTENT, "reef", &|_| ()).unwrap()));
    for mode in built_in_modes() {
        let hash = |level, seed| bots_play(level, mode, 3, seed, 90.0).game.state_hash();
        assert_eq!(hash(&REEF, 7), hash(&baked_again, 7), "{mode}");
        assert_ne!(hash(&REEF, 7), hash(&REEF, 8), "{mode}");
    }
}

#[test]
fn bots_clear_waves_and_in_the_end_are_beaten() {
    for (bots, seed) in [(1, 1), (1, 2), (1, 3), (4, 6)] {
        let arena = bots_play(&REEF, "survival", bots, seed, 3_600.0);
        let match_state = arena.match_state();
        println!("{bots} bots fell in wave {} after {} s", match_state.mode.wave().unwrap(), arena.snapshot.tick / 60);
        assert!(
            match_state.mode.wave().unwrap() >= 4 && match_state.phase == MatchPhase::Over,
            "{bots} bots, seed {seed}: {match_state:?}"
        );
    }
}

#[test]
fn every_bot_scores_in_a_full_match_and_bots_finish_their_duels() {
    for (mode, least) in [("salvage", 2_000), ("deathmatch", 2)] {
        // All bots have one skill, since a novice among veterans may well score nothing.
        let mut arena = Arena::new(new_game(&REEF, mode, 1), 0, 0);
        arena.bots = BotRoster::with_skill(1, BotSkill::Regular);
        arena.bots.fill(&mut arena.game, 16);
        arena.wait_for(MatchPhase::Over);
        assert!(
            arena.snapshot.players.iter().all(|(_, player)| player.score >= least),
            "{mode}: {:?}",
            arena.snapshot.players
        );
    }
    for seed in 0..8 {
        let duel = bots_play(&REEF, "duel", 2, seed, 400.0);
        assert_eq!(duel.match_state().end_reason, Some(EndReason::ScoreReached), "seed {seed}");
    }
}

#[test]
fn bots_use_pickups_and_fish_against_one_another() {
    let (mut alive, mut hiding, mut pickups) = (0, 0, 0);
    for seed in 1..=4 {
        let mut arena = Arena::new(new_game(&REEF, "deathmatch", seed), 0, 4);
        arena.wait_until(400.0, |arena| {
            for OwnDiver { body, .. } in (0..4).filter_map(|slot| arena.game.own_diver(PlayerId(slot))) {
                alive += 1;
                hiding += u32::from(
                    arena.snapshot.cover.is_among_fish(body.position + Vec3::Y) && !CONTENT.diver.is_noisy(&body),
                );
            }
            arena.match_state().phase == MatchPhase::Over
        });
        pickups += arena.count_events(|event| matches!(event, Event::PickedUp { .. }));
    }
    println!("{pickups} pickups; creeping among fish for {}% of their lives", hiding * 100 / alive);
    assert!(pickups >= 20 && hiding * 100 / alive >= 5);
}

#[test]
fn a_bot_does_not_shoot_an_enemy_diver_whom_fish_hide() {
    let shots_at_a_diver_who_is = |in_school: bool| {
        let mut duel = Arena::new(new_game(&LAGOON, "duel", 1), 1, 1).after_countdown();
        for _ in 0..60 {
            let centre = horizontal(duel.snapshot.cover.schools[0].centre());
            let place = if in_school { centre } else { centre + Vec3::Z * 4.0 };
            duel.game.place_diver(BEN, Body::at(centre + Vec3::Z * 12.0, 0.0)).unwrap();
            duel.place(ANN, place.x, place.z);
        }
        duel.player_state(BEN).shots
    };
    assert!(shots_at_a_diver_who_is(true) == 0 && shots_at_a_diver_who_is(false) > 0);
}

#[test]
fn in_every_mode_a_late_joiner_plays_and_an_away_player_returns_unchanged() {
    for mode in built_in_modes() {
        let mut arena = Arena::new(new_game(&REEF, mode, 1), 0, 16);
        // Long enough for a hunt's head start, after which a latecomer has a gun.
        arena.wait(if mode == "hunt" { 16.0 } else { 10.0 });
        let late = arena.bots.join_human(&mut arena.game, "Late").unwrap();
        arena.tick(&[]);
        arena.wait_for(MatchPhase::Playing);
        let start = arena.feet(late);
        // Firing ends the spawn shield, so it comes last.
        arena.hold(late, Command::new(Vec2::Y, 0.0, 1.0), 0.5);
        arena.tick(&[(late, holding(Buttons::FIRE, Command::new(Vec2::Y, 0.0, 1.0)))]);
        let state = |arena: &Arena| (arena.diver(late).body, arena.diver(late).state.ammo, arena.player_state(late));
        let before = state(&arena);
        assert!(before.0.position != start && before.2.shots > 0, "{mode}");

        arena.game.set_away(late, true);
        arena.wait(5.0);
        assert!(arena.snapshot.diver(late).is_none(), "{mode}");
        arena.game.set_away(late, false);
        arena.tick(&[]);
        assert_eq!(state(&arena), before, "{mode}");
    }
}

#[test]
fn however_players_come_and_go_each_has_one_body_at_most() {
    for (mode, seed) in built_in_modes().into_iter().flat_map(|mode| [(mode, 1), (mode, 2)]) {
        let (mut arena, mut random) = (Arena::new(new_game(&REEF, mode, seed), 0, 6), Random::new(seed));
        for _ in 0..5_000 {
            let player = PlayerId(random.index(8) as u8);
            match random.index(120) {
                0 => arena.game.leave(player),
                1 => _ = arena.bots.join_human(&mut arena.game, "Guest"),
                2 | 3 => arena.game.set_away(player, random.chance(0.3)),
                4 => _ = arena.game.kill_diver(player),
                5 => arena.bots.fill(&mut arena.game, 6),
                _ => {}
            }
            arena.tick(&[]);
            let owners = Vec::from_iter(arena.snapshot.entities.iter().filter_map(|entity| entity.player));
            let present = arena.game.players().iter().filter(|player| !player.is_away());
            let is_held =
                |player: &&Player| mode == "hunt" && player.body.is_none() && player.state.respawn_tick.is_some();
            let present = present.filter(|player| !is_held(player));
            let bodies = Vec::from_iter(present.map(|player| owners.iter().filter(|&&id| id == player.id).count()));
            assert!(bodies.iter().all(|&count| count == 1) && bodies.len() == owners.len(), "{mode}: {owners:?}");
        }
    }
}

/// The score and lifetime in seconds of a diver who creeps along with the reef's first school, and shoots as a bot
/// does.
fn play_hiding(content: &Arc<Content>, seed: u64) -> Vec2 {
    let mut reef = Scenario::new(MatchSetup::for_mode("survival").create_game(content, REEF.clone(), seed).unwrap());
    let place = |reef: &Scenario| horizontal(reef.snapshot.cover.schools[0].centre());
    reef.move_diver(place(&reef));
    let mut bot = Bot::new(seed);
    let steer = |reef: &Scenario| {
        let command = bot.think(&BotView { snapshot: &reef.snapshot, own: reef.diver(), content, level: &REEF });
        let heading = horizontal(place(reef) - reef.feet()).clamp_length_max(0.49);
        let stick = going(heading, direction(command.look().0, 0.0)).stick;
        Command { stick, buttons: command.buttons.without(Buttons::BOOST | Buttons::JUMP | Buttons::LURE), ..command }
    };
    let seconds = reef.play_until(1_200.0, steer, |reef| reef.game.own_diver(reef.player).is_none());
    Vec2::new(reef.snapshot.player_state(reef.player).score as f32, seconds.expect("hiding only puts off the end"))
}

#[test]
fn the_same_diver_lives_longer_and_scores_more_among_fish() {
    const MATCHES: u64 = 16;
    let overhead =
        Content::load(&edited_assets("blueprints/sardine_school.ron", "altitude: 1.5", "altitude: 14")).unwrap();
    let [hidden, open] = [&CONTENT, &Arc::new(overhead)]
        .map(|content| (0..MATCHES).map(|seed| play_hiding(content, seed)).sum::<Vec2>() / MATCHES as f32);
    println!("score and seconds: {hidden:.0} among fish, {open:.0} with the fish overhead");
    assert!(hidden.x > open.x * 1.2 && hidden.y > open.y * 1.5);
}

#[test]
fn every_kind_of_mode_is_listed_has_a_built_in_file_of_its_name_and_reports_its_own_state() {
    for name in CONTENT.mode_names() {
        let kind = CONTENT.mode(name).unwrap().kind();
        assert!(ModeKind::ALL.contains(&kind), "{name}");
        assert_eq!(
            MatchSetup::for_mode(name).create_game(&CONTENT, REEF.clone(), 1).unwrap().match_state().mode.kind(),
            kind
        );
    }
    for kind in ModeKind::ALL {
        assert_eq!(CONTENT.mode(kind.properties().name).unwrap().kind(), kind);
    }
}
