//! The host's thread and real sockets, on loopback.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};

use shoalfire::game::messages::Command;
use shoalfire::net::bot_session::BotSession;
use shoalfire::net::disconnect::DisconnectReason;
use shoalfire::net::failover::Failover;
use shoalfire::net::host::{Host, HostOptions};
use shoalfire::net::level_cache::LevelCache;
use shoalfire::net::session::{JoinRequest, Session, SessionState};

use crate::sim_room::{host_options, CONTENT, RANGE};

fn host_on(ip: impl Into<IpAddr>, port: u16) -> Host {
    Host::start(HostOptions { ip: Some(ip.into()), port, ..host_options("quiet", &RANGE) }, CONTENT.clone()).unwrap()
}

fn bot_session(session: Session) -> BotSession {
    BotSession::new(session, CONTENT.clone(), LevelCache::holding(RANGE.clone()), 1)
}

/// Runs frames of `bots` in real time, until `is_done`.
#[track_caller]
fn run_until(bots: &mut [BotSession], is_done: impl Fn(&[BotSession]) -> bool) {
    let (start, mut last) = (Instant::now(), Instant::now());
    while !is_done(bots) {
        assert!(start.elapsed() < Duration::from_secs(30), "stuck in {:?}", bots[0].session.state());
        sleep(Duration::from_millis(10));
        let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
        bots.iter_mut().for_each(|bot| bot.update_steered(seconds, |_, _| Command::default()).unwrap());
    }
}

fn outcome(address: &str) -> SessionState {
    let mut bots = [bot_session(Session::join(address, JoinRequest::new("Ann", ""), CONTENT.clone()))];
    run_until(&mut bots, |bots| bots[0].session.state() != SessionState::Connecting);
    bots[0].session.state()
}

fn shown_tick(bot: &BotSession) -> u32 {
    bot.client.as_ref().map_or(0, |client| client.interpolated().tick)
}

#[test]
fn an_address_connects_with_spaces_and_as_a_name() {
    let host = host_on(Ipv4Addr::LOCALHOST, 0);
    let port = host.bound().port();
    for address in [format!(" 127.0.0.1 : {port} "), format!("localhost:{port}"), format!("0.0.0.0:{port}")] {
        assert_eq!(outcome(&address), SessionState::Lobby, "{address}");
    }
    assert_eq!(outcome("127.0.0"), SessionState::Ended(DisconnectReason::BadAddress));
    assert!(host.addresses().is_empty(), "nobody else can reach loopback");
}

#[test]
#[cfg_attr(not(has = "ipv6"), ignore = "needs IPv6; see tools/test")]
fn an_ipv6_address_connects() {
    let host = host_on(Ipv6Addr::LOCALHOST, 0);
    assert_eq!(outcome(&host.bound().to_string()), SessionState::Lobby);
}

#[test]
fn a_host_whose_port_is_taken_uses_another() {
    let squatter = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let taken = squatter.local_addr().unwrap().port();
    let host = host_on(Ipv4Addr::LOCALHOST, taken);
    assert_ne!(host.bound().port(), taken);
    assert_eq!(outcome(&host.bound().to_string()), SessionState::Lobby);
}

#[test]
fn the_match_goes_on_while_the_hosting_player_has_no_frames_and_ends_when_the_host_is_dropped() {
    let options = HostOptions { ip: Some(Ipv4Addr::LOCALHOST.into()), port: 0, ..host_options("quiet", &RANGE) };
    let (host, hana) = Failover::open_room(options, JoinRequest::new("Hana", ""), CONTENT.clone()).unwrap();
    let guest = Session::join(&host.host().unwrap().bound().to_string(), JoinRequest::new("Ann", ""), CONTENT.clone());
    let mut bots = [bot_session(guest), bot_session(hana)];
    run_until(&mut bots, |bots| bots.iter().all(|bot| shown_tick(bot) > 0));
    assert_eq!(bots.each_ref().map(|bot| bot.session.me().unwrap().is_host), [false, true]);

    run_until(&mut bots[..1], |bots| shown_tick(&bots[0]) > 200);
    run_until(&mut bots, |bots| shown_tick(&bots[1]) > 200);
    drop(host);
    run_until(&mut bots, |bots| {
        bots.iter().all(|bot| bot.session.state() == SessionState::Ended(DisconnectReason::HostLeft))
    });
    assert_eq!(bots[0].session.room().scoreboard.lines.len(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_host_ticks_evenly_where_timed_waits_are_coarse() {
    use shoalfire::engine::clock::SimulatedTime;
    use shoalfire::net::transport::{Connectionless, RECEIVE_BUFFER_BYTES};

    let time = SimulatedTime::enter();
    time.coarsen_timed_waits(Duration::from_micros(15_625));
    let (host, caller) = (host_on(Ipv4Addr::LOCALHOST, 0), UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    caller.set_nonblocking(true).unwrap();
    // A host answers on its next tick, and Linux's loopback delivers at once.
    let millis_to_answer = |nonce| {
        caller.send_to(&Connectionless::InfoRequest { nonce }.encode(), host.bound()).unwrap();
        (1..100).find(|_| {
            time.advance(Duration::from_millis(1));
            caller.recv(&mut [0; RECEIVE_BUFFER_BYTES]).is_ok()
        })
    };
    let gaps = Vec::from_iter((0..30).map(millis_to_answer));
    assert!(gaps[1..].iter().all(|gap| matches!(gap, Some(15..=17))), "{gaps:?}");
    host.close();
}
