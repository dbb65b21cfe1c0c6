//! Two phones in one room.

use shoalfire::app::platform::Call;
use shoalfire::game::TICKS_PER_SECOND;

use crate::handset::{idle, is_on_a_private_network, run, Handset};

fn has(phone: &Handset, control: &str) -> bool {
    phone.shell.ui().controls().any(|(key, ..)| key == control)
}

/// In the lobby of a deathmatch.
fn hosting(password: &str) -> Handset {
    let mut host = Handset::new("Ada");
    ["login-guest", "setup-mode", "setup-mode", "menu-host", "host-password"].into_iter().for_each(|key| host.tap(key));
    host.type_and_submit(&[password]);
    host.wait_for("lobby");
    host
}

fn browsing() -> Handset {
    let mut guest = Handset::new("Grace");
    guest.tap("login-guest");
    guest.tap("menu-join");
    guest
}

/// Without any typing on the guest's part.
fn playing() -> (Handset, Handset) {
    let (mut host, mut guest) = (hosting(""), browsing());
    run(&mut [&mut guest], "a listing", |phone| has(phone, "join-title"));
    assert!(guest.holds(Call::HoldMulticast));
    guest.tap("join-title");
    run(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
    assert!(guest.holds(Call::HoldWifi) && !guest.holds(Call::HoldMulticast));
    host.tap("lobby-ready");
    guest.tap("lobby-ready");
    run(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
    (host, guest)
}

#[test]
fn the_match_goes_on_while_the_hosting_phone_is_dark_and_its_player_returns_to_it() {
    if !is_on_a_private_network() {
        return;
    }
    let (mut host, mut guest) = playing();
    host.leave();
    assert!(
        host.calls().contains(&Call::StartHosting("Hosting “Ada”".to_owned()))
            && !host.calls().contains(&Call::StopHosting)
    );
    assert!(host.holds(Call::HoldWifi) && !host.holds(Call::KeepScreenOn));
    let (before, is_away) = (guest.ticks(), |phone: &Handset| {
        phone.shell.scoreboard().unwrap().lines.iter().any(|line| line.name == "Ada" && line.tally.is_away)
    });
    run(&mut [&mut guest], "the host's diver leaving", is_away);
    assert!(guest.ticks() > before + 4 * TICKS_PER_SECOND && guest.screen() == "match");

    host.come_back();
    host.tap("pause-resume");
    let now = guest.ticks();
    run(&mut [&mut host, &mut guest], "the host's return", |phone| phone.ticks() > now && !is_away(phone));
    assert_eq!(guest.shell.scoreboard().unwrap().lines.len(), 2);
}

#[test]
fn a_rematch_needs_no_reconnecting_and_a_host_who_leaves_gives_everyone_the_scoreboard() {
    if !is_on_a_private_network() {
        return;
    }
    let (mut host, mut guest) = playing();
    host.back();
    host.tap("pause-end");
    host.tap("pause-end");
    run(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
    idle(&mut [&mut host, &mut guest], 0.6);
    host.tap("results-rematch");
    guest.tap("results-rematch");
    run(&mut [&mut host, &mut guest], "the rematch", |phone| phone.screen() == "match");

    host.back();
    host.tap("pause-leave");
    host.tap("leave-confirm");
    assert_eq!(host.screen(), "menu");
    assert!(
        host.calls().contains(&Call::StopHosting) && !host.holds(Call::HoldWifi) && !host.holds(Call::HoldMulticast)
    );
    guest.wait_for("results");
    idle(&mut [&mut guest], 0.6);
    guest.tap("results-menu");
    assert_eq!(guest.screen(), "menu");
}

#[test]
fn a_typed_address_asks_for_the_password_is_remembered_and_the_host_can_kick() {
    if !is_on_a_private_network() {
        return;
    }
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

    run(&mut [&mut host], "a guest", |phone| has(phone, "kick-confirm"));
    host.tap("kick-confirm");
    host.tap("kick-confirm");
    guest.wait_for("failed");
    guest.tap("loading-back");
    assert!(has(&guest, "join-recent"));
}
