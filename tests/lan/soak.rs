//! A real host's memory, while sixteen clients come and go over loopback.

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use shoalfire::engine::random::Random;
use shoalfire::net::bot_session::BotSession;
use shoalfire::net::level_cache::LevelCache;
use shoalfire::net::session::{JoinRequest, Session, SessionState};

use crate::sim_room::{CONTENT, REEF, TEST_ASSETS};
use crate::support::program::{ChildProgram, HostReport};

const CLIENTS: usize = 16;
/// Covers the allocator's own slack, and a match that happens to be fuller than any before.
const ALLOWED_GROWTH_KB: u64 = 1_024;

#[test]
fn memory_stays_flat_while_clients_come_and_go() {
    // A salvage match fills up with crates and machines for longer than this runs.
    soak("deathmatch --score-limit 100", Duration::from_secs(20), Duration::from_millis(100));
}

#[test]
#[ignore = "takes half an hour; tools/soak runs it"]
fn memory_stays_flat_for_half_an_hour() {
    soak("salvage", Duration::from_secs(30 * 60), Duration::from_millis(500));
}

/// A client, and when it next runs a frame.
struct SoakClient {
    name: String,
    bot: BotSession,
    wakes: Instant,
}

/// At each `turn`, one client leaves and another comes, or one sleeps for a while.
fn soak(mode: &str, length: Duration, turn: Duration) {
    let level_cache = LevelCache::holding(REEF.clone());
    let mut command = Command::new(env!("CARGO_BIN_EXE_shoalfire"));
    command.args(["--assets", TEST_ASSETS]);
    let mut host = ChildProgram::start(
        command,
        &format!("host --bind 127.0.0.1 --port 0 --mode {mode} --time-limit 90 --password kelp --json"),
    );
    let (address, mut random, mut joins) = (host.listening_on(), Random::new(1), 0);
    let mut arrive = || {
        joins += 1;
        let name = format!("Soak {joins}");
        let session = Session::join(&address, JoinRequest::new(&name, "kelp"), CONTENT.clone());
        SoakClient {
            name,
            bot: BotSession::new(session, CONTENT.clone(), level_cache.clone(), joins),
            wakes: Instant::now(),
        }
    };
    let mut players = Vec::from_iter((0..CLIENTS).map(|_| arrive()));

    let (opened, mut start, mut last, mut turns) = (Instant::now(), Instant::now(), Instant::now(), 0);
    let (mut peaks_kb, mut fullest, mut matches) = ([0; 6], 0, 0);
    while start.elapsed() < length {
        sleep(Duration::from_millis(16));
        let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
        for player in players.iter_mut().filter(|player| player.wakes <= last) {
            player.bot.update(seconds).unwrap();
            let room = player.bot.session.room();
            (fullest, matches) = (
                fullest.max(room.members.iter().filter(|member| member.is_loaded).count()),
                matches.max(room.match_id.0),
            );
            if let SessionState::Ended(reason) = player.bot.session.state() {
                panic!("{}: {reason}", player.name);
            }
        }
        if fullest < CLIENTS {
            // The run begins when the first match is full, so that its parts are alike.
            assert!(opened.elapsed() < Duration::from_secs(60), "only {fullest} got in");
            start = last;
        } else if start.elapsed() > turn * turns {
            turns = (start.elapsed().as_secs_f32() / turn.as_secs_f32()) as u32 + 1;
            let player = &mut players[random.index(CLIENTS)];
            if player.bot.session.me().is_some() && random.chance(0.1) {
                player.wakes = last + Duration::from_secs_f32(random.between(1.0, 8.0));
            } else if player.bot.session.me().is_some() {
                *player = arrive();
            }
        }
        let part = (start.elapsed().as_secs_f32() / length.as_secs_f32() * 6.0) as usize;
        peaks_kb[part.min(5)] = peaks_kb[part.min(5)].max(memory_kb(host.id()));
    }
    host.signal("INT");
    let report: HostReport = host.report();
    println!("{joins} joins in {matches} matches. The host's peak in each sixth of the run: {peaks_kb:?} kB");
    assert!(joins > 50 && report.players.len() >= CLIENTS, "{joins} joins: {report:?}");
    let (settled, last) = (peaks_kb[..3].iter().max().unwrap(), peaks_kb[3..].iter().max().unwrap());
    assert!(*last <= settled + ALLOWED_GROWTH_KB, "it grew from {settled} to {last} kB");
}

/// Resident memory, less the program's own file.
fn memory_kb(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).expect("the host is running");
    line.trim().trim_end_matches(" kB").parse().unwrap()
}
