//! Pacing and back-off: a client that is absent or slow gets what it can take, and costs the others nothing.

use std::net::IpAddr;
use std::ops::Range;

use shoalfire::game::messages::{Event, Sound, SoundSource};
use shoalfire::game::{ticks, TICK_SECONDS};
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::host::HostOptions;
use shoalfire::net::session::SessionState;

use crate::sim_network::{Bottleneck, LinkConditions};
use crate::sim_room::{host_options, machine, GuestScript, SimRoom, RANGE, REEF};

const ANN: usize = 0;
const DIVERS: usize = 16;
/// In bytes a second, with headers.
const ABSENT_RATE: f32 = 500.0;

/// A salvage of 16 divers that is under way. The host's own bots, which cost less to run, are those who are not guests.
fn salvage(guests: usize) -> SimRoom {
    let mut options = host_options("salvage", &REEF);
    options.setup.bots = DIVERS - guests;
    let mut room = SimRoom::new(options);
    (0..guests).for_each(|_| _ = room.join("Diver", GuestScript::Fights));
    room.wait_for_divers();
    room.run(6.0);
    assert_eq!(room.game().players().iter().len(), DIVERS);
    room
}

/// Runs for `seconds`, and returns the bytes a second that were sent to a machine.
fn rate_to(room: &mut SimRoom, ip: IpAddr, seconds: f32) -> f32 {
    room.network.state().bytes_to.clear();
    room.run(seconds);
    room.network.state().bytes_to.get(&ip).map_or(0.0, |&bytes| bytes as f32 / seconds)
}

/// Seconds by which a guest's screen is behind the host.
fn lag(room: &SimRoom, guest: usize) -> f32 {
    (room.game().ticks() - room.client(guest).interpolated().tick) as f32 * TICK_SECONDS
}

fn is_playing(room: &SimRoom, guest: usize) -> bool {
    room.state(guest) == SessionState::Playing && lag(room, guest) < 0.25
}

/// What a guest got in some seconds of play.
#[derive(Debug)]
struct Reception {
    /// Bytes a second, whether or not they arrived.
    sent: f32,
    /// Different snapshots shown in a second.
    snapshots: f32,
    mean_lag: f32,
    worst_lag: f32,
}

fn watch(room: &mut SimRoom, guest: usize, seconds: f32) -> Reception {
    room.network.state().bytes_to.clear();
    let (mut snapshots, mut total_lag, mut worst_lag) = (0.0, 0.0, 0.0_f32);
    for _ in 0..ticks(seconds) {
        let shown_before = room.client(guest).interpolated().tick;
        room.tick();
        snapshots += f32::from(room.client(guest).interpolated().tick != shown_before);
        (total_lag, worst_lag) = (total_lag + lag(room, guest), worst_lag.max(lag(room, guest)));
        assert_eq!(room.state(guest), SessionState::Playing);
    }
    let sent = room.network.state().bytes_to[&room.guests[guest].ip] as f32 / seconds;
    Reception { sent, snapshots: snapshots / seconds, mean_lag: total_lag / ticks(seconds) as f32, worst_lag }
}

#[test]
fn on_a_shared_link_three_sleeping_phones_add_under_20_ms_for_the_rest() {
    const SLEEPERS: Range<usize> = 0..3;
    let mut room = salvage(DIVERS);
    room.network.state().bottlenecks = vec![Bottleneck::new(machine(1), None, 2e6 / 8.0, 1.0)];
    let take_longest_wait = |room: &SimRoom| {
        let waits = std::mem::take(&mut room.network.state().longest_wait_to);
        room.guests[SLEEPERS.end..].iter().map(|guest| waits[&guest.ip] * 1e3).fold(0.0, f64::max)
    };
    let phone = room.guests[ANN].ip;
    let awake = rate_to(&mut room, phone, 3.0);
    let usual = take_longest_wait(&room);

    SLEEPERS.for_each(|guest| room.guests[guest].script = GuestScript::Sleeps);
    let [at_first, later] = [2.0, 5.0].map(|seconds| rate_to(&mut room, phone, seconds));
    let asleep = take_longest_wait(&room);

    SLEEPERS.for_each(|guest| room.guests[guest].script = GuestScript::Fights);
    let seconds = room.within(3.0, |room| SLEEPERS.into_iter().all(|guest| is_playing(room, guest)));
    room.run(2.0);
    let waking = take_longest_wait(&room);

    println!("B/s to a phone: {awake:.0} awake, {at_first:.0} for 2 s, then {later:.0}; back in {seconds:.2} s");
    println!("longest wait of the rest, in ms: {usual:.0} as usual, {asleep:.0} asleep, {waking:.0} waking");
    assert!(usual > 10.0, "the link was hardly used");
    assert!(asleep.max(waking) < usual + 20.0);
    assert!(at_first < awake * 0.5 && later < ABSENT_RATE);
}

#[test]
fn neither_end_sends_much_over_a_link_that_is_cut_either_way_and_play_resumes_soon_after() {
    let mut room = salvage(1);
    let (host, guest) = (machine(1), room.guests[ANN].ip);
    for cuts in [vec![(host, guest)], vec![(guest, host)], vec![(host, guest), (guest, host)]] {
        room.network.state().cuts.clone_from(&cuts);
        room.run(1.5);
        let rates = [guest, host].map(|ip| rate_to(&mut room, ip, 2.0));
        room.network.state().cuts.clear();
        let seconds = room.within(3.0, |room| is_playing(room, ANN));
        println!("{cuts:?}: {rates:.0?} B/s down and up; back in {seconds:.2} s");
        assert!(rates.iter().all(|&rate| rate < ABSENT_RATE) && seconds < 0.8);
        room.run(1.0);
    }
}

#[test]
fn a_closing_connection_to_a_sleeper_costs_little_and_tells_it_why_even_after_the_host_has_gone() {
    let mut room = salvage(1);
    room.guests[ANN].script = GuestScript::Sleeps;
    room.run(3.0);
    room.server.close();
    room.tick();
    let (host, guest) = (machine(1), room.guests[ANN].ip);
    room.network.state().cuts = vec![(host, guest), (guest, host)];
    let rate = rate_to(&mut room, guest, 3.0);
    assert!(rate < ABSENT_RATE, "{rate} B/s");
    room.guests[ANN].script = GuestScript::Watches;
    room.tick();
    assert_eq!(room.state(ANN), SessionState::Ended(DisconnectReason::HostLeft));
    assert_eq!(room.session(ANN).room().scoreboard.lines.len(), DIVERS);
}

#[test]
fn a_slow_link_gets_what_it_carries_with_a_delay_that_does_not_grow() {
    let mut room = salvage(1);
    let (host, guest) = (machine(1), room.guests[ANN].ip);
    let deaths = |events: &[Event]| events.iter().filter(|event| matches!(event, Event::Died { .. })).count();
    // Bytes a second in each direction, seconds of queue, and the most that may be sent, as a multiple of the rate.
    for (rate, queue, most) in [(3_000.0, 10.0, 1.1), (6_000.0, 10.0, 1.1), (3_000.0, 0.1, 2.0)] {
        room.network.state().bottlenecks =
            [(host, guest), (guest, host)].map(|(from, to)| Bottleneck::new(from, Some(to), rate, queue)).into();
        room.run(6.0);
        let slow = watch(&mut room, ANN, 12.0);
        room.network.state().bottlenecks.clear();
        room.run(5.0);
        let mended = watch(&mut room, ANN, 1.0);
        println!("{rate} B/s, {queue} s of queue: {slow:.2?}, then {mended:.2?}");
        assert!((0.7..most).contains(&(slow.sent / rate as f32)) && slow.snapshots > 2.0);
        assert!(slow.mean_lag < 1.2 && slow.worst_lag < 3.0);
        assert!(mended.snapshots > 18.0);
    }
    let (told, happened) = (deaths(&room.guests[ANN].received_events), deaths(&room.server_events));
    assert!(happened > 20 && told * 10 > happened * 9, "{told} of {happened} deaths");
}

#[test]
fn bad_wifi_is_not_throttled_and_heavy_loss_is_sent_less() {
    let mut room = salvage(1);
    let [bad, lossy, worse] = [0.05, 0.25, 0.5].map(|loss| {
        room.network.state().conditions = LinkConditions { loss, ..LinkConditions::BAD_WIFI };
        watch(&mut room, ANN, 10.0)
    });
    println!("5%: {bad:.2?}\n25%: {lossy:.2?}\n50%: {worse:.2?}");
    assert!(bad.snapshots > 17.5 && lossy.snapshots > 9.0 && worse.snapshots > 2.5);
    assert!(worse.sent < bad.sent * 0.9 && worse.mean_lag < 1.0);
}

#[test]
fn a_link_whose_delay_rises_for_good_is_soon_used_in_full_again() {
    let mut room = salvage(1);
    room.network.state().conditions.delay = 0.15;
    room.run(10.0);
    let distant = watch(&mut room, ANN, 3.0);
    assert!(distant.snapshots > 19.0, "{distant:?}");
}

#[test]
fn a_window_at_two_frames_a_second_misses_no_shot_and_is_sent_less() {
    let mut room = salvage(2);
    room.guests[ANN].script = GuestScript::Sleeps;
    // The shot of a hidden rival arrives as a sound.
    let is_shot = |event: &&Event| {
        matches!(event, Event::Fired { .. } | Event::Heard(Sound { source: SoundSource::Shot { .. }, .. }))
    };
    let shots = |events: &[Event]| events.iter().filter(is_shot).count();
    let run_frames = |room: &mut SimRoom, frames: usize| {
        let frame = |_| {
            room.run(0.5);
            room.guests[ANN].bot.update(0.5).unwrap();
            assert!(lag(room, ANN) < 0.9);
            shots(room.client(ANN).events())
        };
        (0..frames).map(frame).sum::<usize>()
    };
    run_frames(&mut room, 4);
    room.network.state().bytes_to.clear();
    room.server_events.clear();
    let (seen, fired) = (run_frames(&mut room, 20), shots(&room.server_events));
    let [slow, fast] = [0, 1].map(|guest| room.network.state().bytes_to[&room.guests[guest].ip] as f32 / 10.0);
    println!("{slow} B/s against {fast}; {seen} of {fired} shots");
    assert!(fired > 50 && seen * 10 > fired * 9);
    assert!(slow < fast);
}

#[test]
fn joining_on_bad_wifi_takes_about_half_a_second() {
    let join = |seed| {
        let mut room = SimRoom::new(HostOptions { seed: Some(seed), ..host_options("quiet", &RANGE) });
        room.network.state().conditions = LinkConditions::BAD_WIFI;
        room.join("Ann", GuestScript::Watches);
        room.within(4.0, |room| room.state(ANN) == SessionState::Lobby)
    };
    let mean = (1..=60).map(join).sum::<f32>() / 60.0;
    println!("{mean:.3} s");
    assert!(mean < 0.55);
}
