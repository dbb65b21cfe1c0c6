//! The client or the server stalls for a while: a pause, a hitch, a phone call.

use std::time::Duration;

use glam::{Vec2, Vec3};
use shoalfire::engine::clock::{self, SimulatedTime};
use shoalfire::game::components::{Buttons, PlayerId};
use shoalfire::game::messages::{Command, Event};
use shoalfire::game::TICK_SECONDS;
use shoalfire::net::client::Client;
use shoalfire::net::link::MemoryLink;
use shoalfire::net::server::{Server, ServerThread};

use crate::loopback::{untampered, Loopback};
use crate::scenario::{holding, new_game, CONTENT, RANGE, REEF};

fn forward() -> Command {
    Command::new(Vec2::Y, 0.0, 0.0)
}

fn feet_on_server(loopback: &Loopback) -> Vec3 {
    loopback.server.game().own_diver(PlayerId(0)).unwrap().body.position
}

/// Seconds from pulling the trigger until the server fires.
fn trigger_delay(loopback: &mut Loopback) -> f32 {
    let (start, events_before) = (loopback.server.game().ticks(), loopback.server_events.len());
    while !loopback.server_events[events_before..].iter().any(|event| matches!(event, Event::Fired { .. })) {
        loopback.play(1.0 / 64.0, 64.0, |_, _| holding(Buttons::FIRE, Command::default()));
        assert!(loopback.server.game().ticks() < start + 600, "the shot never came");
    }
    (loopback.server.game().ticks() - start) as f32 * TICK_SECONDS
}

#[test]
fn a_stalled_server_causes_no_misprediction_and_no_lasting_delay() {
    for stalled_ticks in [20, 50, 600] {
        let mut loopback = Loopback::perfect(new_game(&RANGE, "quiet", 1));
        loopback.play(1.0, 60.0, |_, _| Command::default());
        for _ in 0..3 {
            (0..stalled_ticks).for_each(|_| loopback.client.update(TICK_SECONDS, |_, _| forward()));
            loopback.play(4.0, 60.0, |_, _| Command::default());
        }
        let delay = trigger_delay(&mut loopback);
        assert!(delay < 0.1, "after stalls of {stalled_ticks} ticks, a shot takes {delay} s");
        assert_eq!(loopback.client.corrections(), 0);
        assert!(loopback.client.render_position().unwrap().distance(feet_on_server(&loopback)) < 0.01);
    }
}

#[test]
fn the_diver_of_a_stalled_client_stops_and_the_client_then_resumes_control() {
    let mut loopback = Loopback::perfect(new_game(&RANGE, "quiet", 1));
    loopback.play(1.0, 60.0, |_, _| forward());
    let left_at = feet_on_server(&loopback);
    loopback.run_server(60.0);
    assert!(feet_on_server(&loopback).distance(left_at) < 1.0);

    loopback.client.update(60.0, |_, _| Command::default());
    assert!(loopback.server.game().ticks() - loopback.client.interpolated().tick < 10, "it shows the present at once");
    loopback.play(1.0, 60.0, |_, _| forward());
    assert!(feet_on_server(&loopback).distance(left_at) > 4.0);
    assert!(loopback.client.corrections() <= 1);
    assert!(trigger_delay(&mut loopback) < 0.1);
}

#[test]
fn a_client_that_hitches_in_a_fight_misses_no_event() {
    let mut loopback = Loopback::perfect(new_game(&REEF, "survival", 1));
    for _ in 0..5 {
        loopback.play_with_bot(6.0, 60.0);
        loopback.run_server(0.6);
    }
    loopback.assert_each_event_arrived_once(60.0);
}

#[test]
fn after_a_long_stall_a_client_gives_recent_news_and_no_stale_effects() {
    let mut loopback = Loopback::joining(Server::new(new_game(&REEF, "survival", 1), 3, 1), untampered(), untampered());
    loopback.play_with_bot(10.0, 60.0);
    let is_shot = |event: &&Event| matches!(event, Event::Fired { .. });
    let is_death = |event: &&Event| matches!(event, Event::Died { .. });
    let (mut missed, mut deaths) = (0, 0);
    for _ in 0..10 {
        loopback.play_with_bot(1.0, 60.0);
        loopback.run_server(1.0);
        loopback.server_events.clear();
        loopback.run_server(3.0);
        let stale = loopback.server_events.len();
        loopback.run_server(1.0);
        loopback.client.update(5.0, |_, _| Command::default());
        let (received, (old, fresh)) = (loopback.client.events(), loopback.server_events.split_at(stale));
        assert!(received.iter().filter(is_shot).count() <= fresh.iter().filter(is_shot).count());
        assert!(received.iter().filter(is_death).count() >= old.iter().filter(is_death).count());
        missed += old.iter().filter(is_shot).count();
        deaths += old.iter().filter(is_death).count();
    }
    assert!(missed > 30 && deaths > 3, "too little happened: {missed} shots and {deaths} deaths");
}

/// Runs a client in simulated time until `is_done`.
fn run_until(client: &mut Client, is_done: impl Fn(&Client) -> bool) {
    const FRAME: Duration = Duration::from_millis(5);
    let (time, start) = (SimulatedTime::enter(), clock::now());
    while !is_done(client) {
        assert!(clock::elapsed(start) < Duration::from_secs(30), "it never happened");
        time.advance(FRAME);
        client.update(FRAME.as_secs_f32(), |_, _| forward());
    }
}

fn run_for(client: &mut Client, milliseconds: u64) {
    let end = clock::now() + Duration::from_millis(milliseconds);
    run_until(client, |_| clock::now() > end);
}

#[test]
fn a_server_thread_keeps_time_pauses_resumes_and_ends_when_dropped() {
    let (near, far) = MemoryLink::pair();
    let mut client = Client::new(near, CONTENT.clone(), RANGE.clone());
    let mut server = Server::new(new_game(&RANGE, "quiet", 1), 0, 1);
    server.add_client("Ann", far);
    let (time, thread) = (SimulatedTime::enter(), ServerThread::start(server).unwrap());
    run_until(&mut client, |client| {
        thread.set_paused(false);
        client.interpolated().tick >= 60
    });
    assert!((950..1_250).contains(&time.elapsed().as_millis()), "a second of the match took {:?}", time.elapsed());

    thread.set_paused(true);
    run_for(&mut client, 700);
    let paused_at = client.interpolated().tick;
    run_for(&mut client, 700);
    assert_eq!(client.interpolated().tick, paused_at);

    let resumed = clock::now();
    thread.set_paused(false);
    run_until(&mut client, |client| client.interpolated().tick >= paused_at + 36);
    assert!(clock::elapsed(resumed) > Duration::from_millis(500), "the match made up for the pause");
    assert!(!client.is_disconnected());

    thread.set_paused(true);
    drop(thread);
    run_until(&mut client, Client::is_disconnected);
}
