//! Client-side prediction stays exact through countdowns, pauses and respawns.

use std::collections::VecDeque;

use glam::Vec2;
use shoalfire::game::components::Buttons;
use shoalfire::game::messages::{Command, Event, OwnDiver};
use shoalfire::game::rules::step;
use shoalfire::game::ticks;
use shoalfire::net::wire::NetFields;

use crate::arena::{Arena, ANN, BEN};
use crate::scenario::{holding, new_game, CONTENT, REEF};

/// How far the client's view lags behind the newest snapshot.
const INTERPOLATION_DELAY_TICKS: f64 = 4.5;

fn over_the_wire(diver: OwnDiver) -> OwnDiver {
    let mut numbers = Vec::new();
    diver.pack(&mut numbers);
    OwnDiver::unpack(&numbers)
}

/// Ann runs, jumps and fires without pause, `lag` ticks from the server each way, while she and Ben die and he drops
/// out. Each command must leave her diver exactly where she predicted when she made it.
fn play_with_prediction(mode: &str, lag: usize) -> Arena {
    let mut arena = Arena::new(new_game(&REEF, mode, 1), 2, 0);
    let mut commands = VecDeque::<Option<(Command, OwnDiver)>>::new();
    let (mut last, mut moves) = (Command::default(), 0);
    for tick in 2..ticks(42.0) {
        match tick {
            300 | 1_700 => _ = arena.game.kill_diver(ANN),
            800 => _ = arena.game.kill_diver(BEN),
            1_000 | 1_100 | 1_400 | 1_450 => arena.game.set_away(BEN, tick % 200 == 0),
            _ => {}
        }
        // When no command has arrived, the server repeats the last one with everything released.
        let arrived = commands.len().checked_sub(2 * lag).and_then(|index| commands[index]);
        let (before, command) = (arena.game.own_diver(ANN), arrived.map(|(command, _)| command));
        last = command.unwrap_or(last.released());
        arena.game.tick(&[(ANN, last)]);
        arena.events.extend(arena.game.events());
        let authoritative = arena.game.own_diver(ANN);
        if let Some(((_, predicted), authoritative)) =
            arrived.zip(authoritative).filter(|((_, predicted), authoritative)| predicted.id == authoritative.id)
        {
            let compared =
                |OwnDiver { body, state, .. }| (body.position, body.velocity, state.shots_fired, state.boost_charge);
            assert_eq!(compared(predicted), compared(authoritative), "{mode} at tick {tick} with a lag of {lag}");
            moves += u32::from(before.is_some_and(|before| before.body.position != authoritative.body.position));
        }

        // The whole round trip is put on the way to the server, which a client cannot tell from an even split.
        let stick =
            Command::new(Vec2::Y, tick as f32 * 0.02, 1.0).with_view_tick(f64::from(tick) - INTERPOLATION_DELAY_TICKS);
        let command = holding(Buttons::JUMP | Buttons::FIRE | Buttons::BOOST.when(tick % 90 == 0), stick);
        commands.drain(..commands.len().saturating_sub(2 * lag - 1));
        let predicted = authoritative.map(over_the_wire).map(|mut diver| {
            for command in commands.iter().flatten().map(|(command, _)| command).chain([&command]) {
                step(&mut diver.body, &mut diver.state, command, &CONTENT.diver, &REEF);
            }
            diver
        });
        commands.push_back(predicted.map(|predicted| (command, predicted)));
    }
    assert!(moves > ticks(8.0), "{mode}: the diver hardly moved");
    arena
}

#[test]
fn no_countdown_pause_or_respawn_causes_a_misprediction() {
    for lag in [1, 4, 12] {
        let starts = ["deathmatch", "duel"]
            .map(|mode| play_with_prediction(mode, lag).count_events(|event| *event == Event::Started));
        assert_eq!(starts, [1, 5]);
    }
}
