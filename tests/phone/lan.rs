//! Two phones in one LAN room.

use std::time::Duration;

use shoalfire::app::input::{InputEvent, Key, Modifiers};
use shoalfire::app::platform::{HostingNotice, SystemRequest};
use shoalfire::game::TICKS_PER_SECOND;

use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, TestPhone};

/// A host in the lobby of a deathmatch.
pub fn hosting(password: &str) -> TestPhone {
    let mut host = TestPhone::new("Ada");
    ["login-guest", "setup-mode", "setup-mode", "menu-host", "host-password"].into_iter().for_each(|key| host.tap(key));
    host.type_and_submit(&[password]);
    host.wait_for("lobby");
    host
}

fn start_hosting() -> SystemRequest {
    SystemRequest::StartHosting(HostingNotice { text: "Hosting “Ada”".to_owned(), stop: "Stop".to_owned() })
}

/// Lets `minutes` pass with the hosting phone in a pocket, and frames on the others.
fn pocket(host: &mut TestPhone, minutes: u64, others: &mut [&mut TestPhone]) {
    let end = host.time.elapsed() + Duration::from_secs(60 * minutes);
    while let Some(interval) = host.shell.hidden_interval().filter(|_| host.time.elapsed() < end) {
        if others.is_empty() {
            host.time.advance(interval);
        } else {
            run_for(others, interval.as_secs_f32());
        }
        host.shell.update_hidden();
    }
}

fn browsing() -> TestPhone {
    let mut guest = TestPhone::new("Grace");
    guest.tap("login-guest");
    guest.tap("menu-join");
    guest
}

/// A host and a guest in a match. The guest joins from the list, without typing.
pub fn playing() -> (TestPhone, TestPhone) {
    let (mut host, mut guest) = (hosting(""), browsing());
    run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
    assert!(guest.holds(SystemRequest::HoldMulticast));
    guest.tap("join-title");
    run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
    assert!(guest.holds(SystemRequest::HoldWifi) && !guest.holds(SystemRequest::HoldMulticast));
    host.tap("lobby-ready");
    guest.tap("lobby-ready");
    run_until(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
    (host, guest)
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn the_match_goes_on_while_the_hosting_phone_is_dark_and_its_player_returns_to_it() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        host.go_to_background();
        assert!(host.calls().contains(&start_hosting()) && !host.calls().contains(&SystemRequest::StopHosting));
        assert!(host.holds(SystemRequest::HoldWifi) && !host.holds(SystemRequest::KeepScreenOn));
        let (before, is_away) = (guest.ticks(), |phone: &TestPhone| {
            phone.shell.scoreboard().unwrap().lines.iter().any(|line| line.name == "Ada" && line.state.is_away)
        });
        run_until(&mut [&mut guest], "the host's diver leaving", is_away);
        assert!(guest.ticks() > before + 4 * TICKS_PER_SECOND && guest.screen() == "match");

        host.return_to_foreground();
        host.tap("pause-resume");
        let now = guest.ticks();
        run_until(&mut [&mut host, &mut guest], "the host's return", |phone| phone.ticks() > now && !is_away(phone));
        assert_eq!(guest.shell.scoreboard().unwrap().lines.len(), 2);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_rematch_needs_no_reconnecting_and_the_room_is_handed_over_and_outlives_its_host() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        host.back();
        host.tap("pause-end");
        host.tap("pause-end");
        run_until(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
        run_for(&mut [&mut host, &mut guest], 0.6);
        host.tap("results-rematch");
        guest.tap("results-rematch");
        run_until(&mut [&mut host, &mut guest], "the rematch", |phone| phone.screen() == "match");

        let is_hosting = |phone: &TestPhone| {
            let is_service =
                |call: &&SystemRequest| matches!(call, SystemRequest::StartHosting(_) | SystemRequest::StopHosting);
            phone.calls().iter().rfind(is_service) == Some(&start_hosting())
        };
        host.back();
        ["lobby-divers", "member_card", "handover-confirm", "handover-confirm"]
            .into_iter()
            .for_each(|key| host.tap(key));
        run_for(&mut [&mut host, &mut guest], 2.0);
        assert!(is_hosting(&guest) && guest.holds(SystemRequest::HoldMulticast) && !is_hosting(&host));
        assert!(guest.shows("You are the host now") && host.shows("Grace is the host now"));
        host.tap("member_card");
        assert!(!host.has_control("kick-confirm"));
        host.back();
        host.tap("pause-resume");

        let (mut host, mut guest) = (guest, host);
        host.back();
        host.tap("pause-leave");
        host.tap("leave-confirm");
        assert_eq!(host.screen(), "menu");
        assert!(
            host.calls().contains(&SystemRequest::StopHosting)
                && !host.holds(SystemRequest::HoldWifi)
                && !host.holds(SystemRequest::HoldMulticast)
        );
        run_for(&mut [&mut guest], 2.0);
        let before = guest.ticks();
        run_for(&mut [&mut guest], 1.0);
        assert!(is_hosting(&guest) && guest.screen() == "match" && guest.ticks() > before + 50);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_typed_address_asks_for_the_password_is_remembered_and_the_host_can_kick() {
    on_a_private_network(|| {
        let (mut host, mut guest) = (hosting("kelp"), browsing());
        guest.tap("join-address");
        guest.type_and_submit(&[" localhost "]);
        for password in ["krill", "kelp"] {
            guest.wait_for("password");
            assert!(guest.shell.store().recent_hosts().is_empty());
            guest.tap("login-password");
            guest.type_and_submit(&[password]);
        }
        guest.wait_for("lobby");
        let recent = &guest.shell.store().recent_hosts()[0];
        assert_eq!((recent.address.as_str(), recent.name.as_str()), ("localhost", "Ada"));

        run_until(&mut [&mut host], "a guest", |phone| phone.has_control("member_card"));
        ["member_card", "kick-confirm", "kick-confirm"].into_iter().for_each(|key| host.tap(key));
        guest.wait_for("failed");
        guest.tap("loading-back");
        assert!(guest.has_control("join-recent"));
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn the_lobby_shows_the_address_of_mobile_data_only_after_the_switch_for_a_public_room() {
    on_a_private_network(|| {
        let to_mobile_data = "ip link set eth0 down && ip link set eth0 name rmnet0 && ip link set rmnet0 up";
        assert!(std::process::Command::new("sh").args(["-c", to_mobile_data]).status().unwrap().success());
        for is_public in [false, true] {
            let mut host = TestPhone::new("Ada");
            let taps = ["login-guest", "menu-host"].into_iter().chain(is_public.then_some("host-public"));
            taps.chain(["host-open"]).for_each(|key| host.tap(key));
            host.wait_for("lobby");
            run_for(&mut [&mut host], 1.1);
            assert_eq!(host.shows("10.77.0.1"), is_public);
            host.shell.close();
        }
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn the_room_is_open_before_the_question_about_notifications_and_outlasts_it() {
    on_a_private_network(|| {
        let mut host = TestPhone::new("Ada");
        ["login-guest", "menu-host", "host-open"].into_iter().for_each(|key| host.tap(key));
        run_until(&mut [&mut host], "the question", |phone| phone.calls().contains(&SystemRequest::AskToNotify));
        assert_eq!(host.screen(), "lobby");
        // The game can be seen behind the question, so it is paused and not hidden.
        host.go_to_background();
        host.time.advance(Duration::from_secs(11 * 60));
        host.return_to_foreground();
        run_for(&mut [&mut host], 2.0);
        assert!(host.screen() == "lobby" && !host.calls().contains(&SystemRequest::StopHosting));
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_pocketed_room_admits_a_guest_and_closes_ten_minutes_after_the_last_has_left() {
    on_a_private_network(|| {
        let mut host = hosting("");
        host.go_to_background();
        pocket(&mut host, 9, &mut []);
        let mut guest = browsing();
        run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
        guest.tap("join-title");
        guest.wait_for("lobby");
        pocket(&mut host, 2, &mut [&mut guest]);
        assert_eq!(guest.screen(), "lobby");
        guest.shell.save_and_leave();

        pocket(&mut host, 9, &mut []);
        assert!(!host.calls().contains(&SystemRequest::StopHosting));
        pocket(&mut host, 2, &mut []);
        assert_eq!(host.calls().last(), Some(&SystemRequest::StopHosting));
        assert!(!host.holds(SystemRequest::HoldWifi) && host.shell.hidden_interval().is_none());
        host.return_to_foreground();
        assert!(host.shows("The room has closed"));
        host.assert_text_fits();
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn stop_in_the_notification_passes_the_match_on_with_no_frame() {
    on_a_private_network(|| {
        let (mut host, mut guest) = playing();
        host.go_to_background();
        host.shell.stop_hosting();
        assert_eq!(host.calls().last(), Some(&SystemRequest::StopHosting));
        run_for(&mut [&mut guest], 3.0);
        assert!(guest.calls().contains(&start_hosting()) && guest.screen() == "match");
        assert!(!guest.calls().contains(&SystemRequest::AskToNotify), "the question must not stop a fight");
        host.return_to_foreground();
        assert_eq!(host.screen(), "menu");
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn the_hosts_address_is_copied_from_the_lobby_and_pasted_into_a_field() {
    on_a_private_network(|| {
        let mut host = hosting("");
        host.tap("lobby-address");
        assert!(host.shows("COPIED"));
        let address = host.shell.ui().just_copied().unwrap().to_owned();
        assert!(host.shows(&address) && address.starts_with(|first: char| first.is_ascii_digit()), "{address}");
        ["leave-confirm", "menu-join", "join-address"].into_iter().for_each(|key| host.tap(key));
        host.send(&[InputEvent::KeyDown(Key::Insert, Modifiers { shift: true, ..Modifiers::default() })]);
        assert_eq!(host.keyboard().unwrap().1, address);
    });
}
