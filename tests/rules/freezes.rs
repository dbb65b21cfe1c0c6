//! Prediction through countdowns, pauses and respawns.

use std::collections::VecDeque;

use glam::Vec2;
use shoalfire::game::diver::{step, Buttons, Command};
use shoalfire::game::events::Event;
use shoalfire::game::snapshot::OwnDiver;
use shoalfire::game::ticks;
use shoalfire::net::wire::Row;

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{game, holding, CONTENT, REEF};

/// How far behind the newest frame the shown moment lies, in ticks.
const INTERPOLATION: f64 = 4.5;

fn over_the_wire(diver: OwnDiver) -> OwnDiver {
    let mut numbers = Vec::new();
    diver.pack(&mut numbers);
    OwnDiver::unpack(&numbers)
}

/// Ann runs, jumps and fires without pause, `lag` ticks from the server each way, while she and Ben die and he drops
/// out. Each command must leave her diver just where she predicted when she made it.
fn play_blind(mode: &str, lag: usize) -> Arena {
    let mut arena = Arena::of(game(&REEF, mode, 1), 2, 0);
    let mut commands = VecDeque::<Option<(Command, OwnDiver)>>::new();
    let (mut last, mut moves) = (Command::default(), 0);
    for tick in 2..ticks(42.0) {
        match tick {
            300 | 1_700 => _ = arena.game.fell(ANN),
            800 => _ = arena.game.fell(BEN),
            1_000 | 1_100 | 1_400 | 1_450 => arena.game.set_away(BEN, tick % 200 == 0),
            _ => {}
        }
        // With no command to obey, a server goes on with the last one, released.
        let arrived = commands.len().checked_sub(2 * lag).and_then(|index| commands[index]);
        let (before, command) = (arena.game.own_diver(ANN), arrived.map(|(command, _)| command));
        last = command.unwrap_or(last.released());
        arena.game.tick(&[(ANN, last)]);
        arena.events.extend(arena.game.events());
        let truth = arena.game.own_diver(ANN);
        if let Some(((_, guess), truth)) = arrived.zip(truth).filter(|((_, guess), truth)| guess.id == truth.id) {
            let state = |OwnDiver { body, suit, .. }| (body.position, body.velocity, suit.shots, suit.charge);
            assert_eq!(state(guess), state(truth), "{mode} at tick {tick} with a lag of {lag}");
            moves += u32::from(before.is_some_and(|before| before.body.position != truth.body.position));
        }

        // The whole round trip is put on the way up, which a client cannot tell from an even split.
        let stick = Command::new(Vec2::Y, tick as f32 * 0.02, 1.0).seen_at(f64::from(tick) - INTERPOLATION);
        let command = holding(Buttons::JUMP | Buttons::FIRE | Buttons::BOOST.when(tick % 90 == 0), stick);
        commands.drain(..commands.len().saturating_sub(2 * lag - 1));
        let guess = truth.map(over_the_wire).map(|mut diver| {
            for command in commands.iter().flatten().map(|(command, _)| command).chain([&command]) {
                step(&mut diver.body, &mut diver.suit, command, &CONTENT.diver, &REEF);
            }
            diver
        });
        commands.push_back(guess.map(|guess| (command, guess)));
    }
    assert!(moves > ticks(8.0), "{mode}: the diver hardly moved");
    arena
}

#[test]
fn no_countdown_pause_or_respawn_corrects_a_prediction() {
    for lag in [1, 4, 12] {
        let starts = ["deathmatch", "duel"].map(|mode| play_blind(mode, lag).count(|event| *event == Event::Started));
        assert_eq!(starts, [1, 5]);
    }
}
