//! The host's thread and real sockets, on loopback.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};
use std::thread::sleep;
use std::time::{Duration, Instant};

use shoalfire::game::diver::Command;
use shoalfire::net::autopilot::Autopilot;
use shoalfire::net::failure::Failure;
use shoalfire::net::host::{Host, HostPlan};
use shoalfire::net::session::{Guest, Session, State};

use crate::party::{plan, CONTENT, RANGE};

fn host_on(ip: impl Into<IpAddr>, port: u16) -> Host {
    Host::start(HostPlan { ip: Some(ip.into()), port, ..plan("quiet", &RANGE) }, CONTENT.clone()).unwrap()
}

fn pilot(session: Session) -> Autopilot {
    Autopilot::new(session, CONTENT.clone(), Some(RANGE.clone()), 1)
}

/// Gives frames to `pilots`, in real time.
#[track_caller]
fn run_until(pilots: &mut [Autopilot], is_done: impl Fn(&[Autopilot]) -> bool) {
    let (start, mut last) = (Instant::now(), Instant::now());
    while !is_done(pilots) {
        assert!(start.elapsed() < Duration::from_secs(30), "stuck in {:?}", pilots[0].session.state());
        sleep(Duration::from_millis(10));
        let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32();
        pilots.iter_mut().for_each(|pilot| pilot.update_steered(seconds, |_, _| Command::default()).unwrap());
    }
}

fn outcome(address: &str) -> State {
    let mut pilots = [pilot(Session::join(address, Guest::new("Ann", ""), CONTENT.clone()))];
    run_until(&mut pilots, |pilots| pilots[0].session.state() != State::Connecting);
    pilots[0].session.state()
}

fn shown_tick(pilot: &Autopilot) -> u32 {
    pilot.client.as_ref().map_or(0, |client| client.shown().tick)
}

#[test]
fn an_address_connects_with_spaces_as_a_name_and_as_ipv6() {
    let host = host_on(Ipv4Addr::LOCALHOST, 0);
    let port = host.bound().port();
    for address in [format!(" 127.0.0.1 : {port} "), format!("localhost:{port}"), format!("0.0.0.0:{port}")] {
        assert_eq!(outcome(&address), State::Lobby, "{address}");
    }
    assert_eq!(outcome("127.0.0"), State::Ended(Failure::BadAddress));
    assert!(host.addresses().is_empty(), "nobody else can reach loopback");

    if UdpSocket::bind((Ipv6Addr::LOCALHOST, 0)).is_err() {
        return eprintln!("skipped the rest: there is no IPv6 here");
    }
    let host = host_on(Ipv6Addr::LOCALHOST, 0);
    assert_eq!(outcome(&host.bound().to_string()), State::Lobby);
}

#[test]
fn a_host_whose_port_is_taken_uses_another() {
    let squatter = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let taken = squatter.local_addr().unwrap().port();
    let host = host_on(Ipv4Addr::LOCALHOST, taken);
    assert_ne!(host.bound().port(), taken);
    assert_eq!(outcome(&host.bound().to_string()), State::Lobby);
}

#[test]
fn the_match_goes_on_while_the_hosting_player_has_no_frames_and_ends_when_the_host_is_dropped() {
    let host = host_on(Ipv4Addr::LOCALHOST, 0);
    let guest = Session::join(&host.bound().to_string(), Guest::new("Ann", ""), CONTENT.clone());
    let mut pilots = [pilot(guest), pilot(host.join("Hana"))];
    run_until(&mut pilots, |pilots| pilots.iter().all(|pilot| shown_tick(pilot) > 0));
    assert_eq!(pilots.each_ref().map(|pilot| pilot.session.me().unwrap().is_host), [false, true]);

    run_until(&mut pilots[..1], |pilots| shown_tick(&pilots[0]) > 200);
    run_until(&mut pilots, |pilots| shown_tick(&pilots[1]) > 200);
    drop(host);
    run_until(&mut pilots, |pilots| {
        pilots.iter().all(|pilot| pilot.session.state() == State::Ended(Failure::HostLeft))
    });
    assert_eq!(pilots[0].session.room().scoreboard.lines.len(), 2);
}
