//! Every screen, on phones and tablets of every shape.

use glam::Vec2;
use shoalfire::app::platform::Insets;

use crate::handset::{is_on_a_private_network, run, Handset};

/// Pixels, pixels to a dp, and the cutout on the left and on the right.
const DEVICES: [([f32; 2], f32, [f32; 2]); 4] = [
    ([1280.0, 720.0], 2.0, [0.0, 60.0]),
    ([2400.0, 1080.0], 3.0, [130.0, 0.0]),
    ([2520.0, 1080.0], 2.625, [0.0, 130.0]),
    ([2048.0, 1536.0], 2.0, [0.0, 0.0]),
];

#[track_caller]
fn check(phone: &Handset) {
    let (ui, screen) = (phone.shell.ui(), phone.screen());
    let (safe, controls) = (ui.painter.safe(), Vec::from_iter(ui.controls()));
    assert!(!controls.is_empty(), "{screen} has no controls");
    let in_view = Vec::from_iter(controls.iter().filter(|(.., showing)| showing.size().y > 0.0));
    for (key, area, _) in &controls {
        assert!(area.size().min_element() > 47.99, "{key} on {screen} is {} dp", area.size());
    }
    for (index, (key, _, showing)) in in_view.iter().enumerate() {
        assert!(
            showing.min.cmpge(safe.min).all() && showing.max.cmple(safe.max).all(),
            "{key} on {screen} is at {showing:?}, outside {safe:?}"
        );
        // The layout editor's buttons are round, and tests/controls.rs measures between their rims.
        for (other, _, place) in in_view[..index].iter().filter(|(other, ..)| other != key || screen != "layout") {
            let gap = (place.min - showing.max).max(showing.min - place.max).max_element();
            assert!(gap > 7.99, "{key} and {other} on {screen} are {gap} dp apart in {safe:?}");
        }
    }
}

/// Taps each key, and checks what follows.
#[track_caller]
fn walk(phone: &mut Handset, keys: &[&str]) {
    for key in keys {
        phone.tap(key);
        check(phone);
    }
}

#[test]
fn every_control_is_48_dp_and_8_apart_inside_the_safe_area() {
    if !is_on_a_private_network() {
        return;
    }
    for (screen_px, px_per_dp, [left, right]) in DEVICES {
        let start = |name| {
            let insets = Insets { left, right, ..Insets::default() };
            Handset::with(name, tempfile::tempdir().unwrap(), Vec2::from(screen_px), px_per_dp, insets)
        };
        let (mut host, mut guest) = (start("Ada"), start("Grace"));
        check(&host);
        walk(&mut host, &["login-to-create", "login-guest", "menu-settings", "settings-layout", "settings-done"]);
        walk(
            &mut host,
            &[
                "settings-picture",
                "settings-sound",
                "settings-done",
                "setup-mode",
                "setup-mode",
                "menu-host",
                "host-open",
            ],
        );
        host.wait_for("lobby");
        walk(&mut guest, &["login-guest", "menu-join"]);
        run(&mut [&mut guest], "a listing", |phone| phone.shell.ui().controls().any(|(key, ..)| key == "join-title"));
        check(&guest);
        guest.tap("join-title");
        run(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
        run(&mut [&mut host], "a guest", |phone| phone.shell.ui().controls().any(|(key, ..)| key == "kick-confirm"));
        walk(&mut guest, &["lobby-say", "say-goodbye"]);
        walk(&mut host, &["kick-confirm", "loading-cancel", "lobby-start"]);
        run(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
        host.back();
        walk(&mut host, &["pause-controls", "lobby-divers", "lobby-say", "pause-end", "pause-end"]);
        run(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
        check(&guest);
        drop(guest);
        // This waits for the room to close, so that the next guest cannot find it.
        host.shell.close();
    }
}
