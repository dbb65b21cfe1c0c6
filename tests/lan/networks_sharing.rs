//! A room's page across namespaces: Android's routing, who may reach it, and what downloads cost a match.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use shoalfire::net::bot_session::BotSession;
use shoalfire::net::level_cache::LevelCache;
use shoalfire::net::session::{JoinRequest, Session, SessionState};
use tempfile::TempDir;

use crate::networks::small_host;
use crate::networks_routing::add_ipv6;
use crate::sim_room::{CONTENT, RANGE};
use crate::support::http::{get, noise};
use crate::support::namespaces::{as_computer_on_a_lan, Namespace};
use crate::support::program::ChildProgram;
use crate::support::window::KillOnDrop;

/// A host that shares `game.apk`, a file of so many bytes.
fn sharing_host(machine: &Namespace, bytes: usize, flags: &str) -> (ChildProgram, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.apk"), noise(bytes)).unwrap();
    (small_host(machine, &format!("--share {}/game.apk {flags}", folder.path().display())), folder)
}

#[test]
#[cfg_attr(not(all(has = "netns", has = "ipv6")), ignore = "needs network namespaces and IPv6; see tools/test")]
fn a_phone_serves_its_wifi_and_only_a_public_room_serves_mobile_data() {
    as_computer_on_a_lan(2, &[0, 1], |lan, own| {
        let phone = lan.add_phone(1);
        add_ipv6(&phone, 1);
        own.ip("address add fd77::2/64 dev eth0 nodad");
        let _hosts = ["", "--public --port 5000"].map(|flags| sharing_host(&phone, 50_000, flags));
        for address in ["10.77.0.1:47800", "[fd77::1]:47800", "10.77.1.1:5000"] {
            assert!(get(address, "/game.apk", &[]).body == noise(50_000), "{address}");
            assert!(get(address, "/", &[]).text().contains(&format!("shoalfire://join/{address}")));
        }
        assert_eq!(get("10.77.1.1:47800", "/", &[]).status, 0);
        // Asking for the Wi-Fi's address by mobile data is no way round.
        own.ip("route add 10.77.0.1 via 10.77.1.1");
        assert_eq!(get("10.77.0.1:47800", "/", &[]).status, 0);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_public_address_from_beyond_the_link_is_served_only_by_a_public_room() {
    as_computer_on_a_lan(2, &[0], |lan, own| {
        let server = lan.add_computer(1, &[0]);
        server.ip("route add default via 10.77.0.2");
        own.ip_batch("address add 198.51.100.7/32 dev eth0; route add 10.77.0.1 dev eth0 src 198.51.100.7");
        let _hosts = ["", "--public --port 5000"].map(|flags| sharing_host(&server, 10, flags));
        assert_eq!(["10.77.0.1:47800", "10.77.0.1:5000"].map(|address| get(address, "/", &[]).status), [0, 200]);
    });
}

/// Plays until `is_done`, and returns the mean and the highest of the player's round trip, in milliseconds.
fn round_trip_until(player: &mut BotSession, is_done: impl Fn(&BotSession) -> bool) -> (f32, f32) {
    let (mut samples, start, mut last) = (Vec::new(), Instant::now(), Instant::now());
    while !is_done(player) {
        assert!(start.elapsed() < Duration::from_secs(90));
        thread::sleep(Duration::from_millis(2));
        player.update(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f32()).unwrap();
        samples.extend(player.session.round_trip_and_loss().map(|(seconds, _)| seconds * 1e3));
    }
    (samples.iter().sum::<f32>() / samples.len() as f32, samples.iter().copied().fold(0.0, f32::max))
}

#[test]
#[ignore = "takes a minute and a half of real time, and needs network namespaces, tc and python3"]
fn three_downloads_add_under_20_ms_to_a_players_round_trip() {
    const BYTES: usize = 6_000_000;
    as_computer_on_a_lan(2, &[0], |lan, _| {
        let server = lan.add_computer(1, &[0]);
        // The usual sender, which fills any queue that it finds.
        server.ip("route change 10.77.0.0/24 dev eth0 congctl cubic");
        let (_host, folder) = sharing_host(&server, BYTES, "--bots 7");
        let mut python = server.command("python3");
        python.args(["-m", "http.server", "8000"]).current_dir(folder.path());
        let _unpaced = KillOnDrop(python.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let session = Session::join("10.77.0.1", JoinRequest::new("Ann", ""), CONTENT.clone());
        let mut player = BotSession::new(session, CONTENT.clone(), LevelCache::holding(RANGE.clone()), 1);
        round_trip_until(&mut player, |player| player.session.state() == SessionState::Playing);

        let mut added_ms = |megabits: u32, port: u16, count: usize| {
            lan.limit_rate_to(2, 0, megabits);
            let [_, (quiet, _)] = [(); 2].map(|()| {
                let start = Instant::now();
                round_trip_until(&mut player, |_| start.elapsed() > Duration::from_secs(2))
            });
            let download = move || get(&format!("10.77.0.1:{port}"), "/game.apk", &[]).body;
            let (start, downloads) = (Instant::now(), Vec::from_iter((0..count).map(|_| thread::spawn(download))));
            let (mean, highest) = round_trip_until(&mut player, |_| downloads.iter().all(|it| it.is_finished()));
            println!(
                "{megabits} Mbit/s, port {port}, {count} at once: {:.1} s; round trip {quiet:.1} ms, then {mean:.1} ms and at most {highest:.1} ms",
                start.elapsed().as_secs_f32()
            );
            assert!(downloads.into_iter().all(|download| download.join().unwrap() == noise(BYTES)));
            mean - quiet
        };
        let [_, paced, _, unpaced] = [(20, 47_800, 1), (20, 47_800, 3), (5, 47_800, 3), (20, 8_000, 3)]
            .map(|(megabits, port, count)| added_ms(megabits, port, count));
        assert!(paced < 20.0 && unpaced > 20.0, "{paced} ms, and {unpaced} ms from a server that does not pace");
    });
}
