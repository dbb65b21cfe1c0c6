//! Whole matches of survival.

use std::sync::Arc;

use glam::Vec2;
use shoalfire::engine::geometry::{direction, level};
use shoalfire::game::bot::{Bot, Knowledge};
use shoalfire::game::content::Content;
use shoalfire::game::diver::{Buttons, Command};
use shoalfire::game::level::Level;
use shoalfire::game::modes::Phase;
use shoalfire::game::{ticks, Game};
use shoalfire::net::server::Server;

use crate::scenario::{edited, game, going, Scenario, CONTENT, REEF};

fn bots_play(level: &Arc<Level>, bots: usize, seed: u64, seconds: f32) -> Server {
    let mut server = Server::new(game(level, "survival", seed), bots, seed);
    while server.game().ticks() < ticks(seconds) && server.game().standing().phase != Phase::Over {
        server.tick();
    }
    server
}

#[test]
fn one_seed_gives_one_match_and_another_seed_another() {
    let hash = |level, seed| bots_play(level, 3, seed, 90.0).game().state_hash();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let baked_again = one_thread.install(|| Arc::new(Level::bake(&CONTENT, "reef", &|_| ()).unwrap()));
    assert_eq!(hash(&REEF, 7), hash(&baked_again, 7));
    assert_ne!(hash(&REEF, 7), hash(&REEF, 8));
}

#[test]
fn bots_clear_waves_and_in_the_end_are_beaten() {
    for (bots, seed) in [(1, 1), (1, 2), (1, 3), (1, 4), (2, 5), (4, 6)] {
        let server = bots_play(&REEF, bots, seed, 3_600.0);
        let standing = server.game().standing();
        println!("{bots} bots fell in wave {} after {} s", standing.wave, server.game().ticks() / 60);
        assert!(standing.wave >= 4 && standing.phase == Phase::Over, "{bots} bots, seed {seed}: {standing:?}");
    }
}

#[test]
fn a_fallen_diver_returns_when_a_mate_clears_the_wave() {
    let mut reef = Scenario::of(game(&REEF, "survival", 1));
    let mate = reef.game.join("Mate").unwrap();
    let (mut bot, mut has_fallen) = (Bot::new(1), false);
    // The mate holds fire, far out of the way, until the first diver is down.
    while reef.now.standing.phase != Phase::Resting || reef.now.standing.wave == 0 {
        has_fallen |= reef.game.own_diver(reef.player).is_none();
        let mut commands = Vec::new();
        match reef.game.own_diver(mate).filter(|_| has_fallen) {
            Some(own) => commands
                .push((mate, bot.think(&Knowledge { snapshot: &reef.now, own, content: &CONTENT, level: &REEF }))),
            None if reef.now.tick.is_multiple_of(30) => reef.game.revive(mate),
            None => {}
        }
        reef.game.tick(&commands);
        reef.game.capture(&mut reef.now);
        assert!(reef.now.tick < ticks(300.0) && reef.now.standing.phase != Phase::Over);
    }
    assert!(has_fallen);
    assert_eq!((reef.diver().health, reef.now.tally(reef.player).score), (100, 100));
}

/// Score and seconds of a diver who creeps along with the reef's first school, and aims and fires as a bot does.
fn lurk(content: &Arc<Content>, seed: u64) -> Vec2 {
    let mut reef = Scenario::of(Game::new(content.clone(), REEF.clone(), content.mode("survival").unwrap(), seed));
    let place = |reef: &Scenario| level(reef.now.cover.schools[0].middle());
    reef.move_diver(place(&reef));
    let mut bot = Bot::new(seed);
    let steer = |reef: &Scenario| {
        let command = bot.think(&Knowledge { snapshot: &reef.now, own: reef.diver(), content, level: &REEF });
        let heading = level(place(reef) - reef.feet()).clamp_length_max(0.49);
        let stick = going(heading, direction(command.look().0, 0.0)).stick;
        Command { stick, buttons: command.buttons.without(Buttons::BOOST | Buttons::JUMP), ..command }
    };
    let seconds = reef.play_until(1_200.0, steer, |reef| reef.game.own_diver(reef.player).is_none());
    Vec2::new(reef.now.tally(reef.player).score as f32, seconds.expect("hiding only puts off the end"))
}

#[test]
fn the_same_diver_lives_longer_and_scores_more_among_fish() {
    const MATCHES: u64 = 16;
    let overhead = Content::load(&edited("blueprints/sardine_school.ron", "altitude: 1.5", "altitude: 14")).unwrap();
    let [hidden, open] = [&CONTENT, &Arc::new(overhead)]
        .map(|content| (0..MATCHES).map(|seed| lurk(content, seed)).sum::<Vec2>() / MATCHES as f32);
    println!("score and seconds: {hidden:.0} among fish, {open:.0} with the fish overhead");
    assert!(hidden.x > open.x * 1.2 && hidden.y > open.y * 1.5);
}
