//! Every screen, on phones and tablets of every shape.

use glam::Vec2;
use shoalfire::app::platform::Insets;

use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_until, TestPhone};

/// For each device: its size in pixels, its pixels to a dp, and its cutouts on the left and on the right.
const DEVICES: [([f32; 2], f32, [f32; 2]); 4] = [
    ([1280.0, 720.0], 2.0, [0.0, 60.0]),
    ([2400.0, 1080.0], 3.0, [130.0, 0.0]),
    ([2520.0, 1080.0], 2.625, [0.0, 130.0]),
    ([2048.0, 1536.0], 2.0, [0.0, 0.0]),
];

#[track_caller]
fn assert_layout(phone: &TestPhone) {
    let (ui, screen) = (phone.shell.ui(), phone.screen());
    let (safe, controls) = (ui.painter.safe_area(), Vec::from_iter(ui.controls()));
    assert!(!controls.is_empty(), "{screen} has no controls");
    let in_view = Vec::from_iter(controls.iter().filter(|(.., visible)| visible.size().y > 0.0));
    for (key, area, _) in &controls {
        assert!(area.size().min_element() > 47.99, "{key} on {screen} is {} dp", area.size());
    }
    for (index, (key, _, visible)) in in_view.iter().enumerate() {
        assert!(
            visible.min.cmpge(safe.min).all() && visible.max.cmple(safe.max).all(),
            "{key} on {screen} is at {visible:?}, outside {safe:?}"
        );
        // The layout editor's buttons are round, and tests/controls/layout.rs measures between their rims.
        for (other, _, place) in in_view[..index].iter().filter(|(other, ..)| other != key || screen != "layout") {
            let gap = (place.min - visible.max).max(visible.min - place.max).max_element();
            assert!(gap > 7.99, "{key} and {other} on {screen} are {gap} dp apart in {safe:?}");
        }
    }
}

/// Taps each control in turn, and checks the layout of the screen that follows.
#[track_caller]
fn tap_and_check(phone: &mut TestPhone, keys: &[&str]) {
    for key in keys {
        phone.tap(key);
        assert_layout(phone);
    }
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn every_control_is_48_dp_and_8_apart_inside_the_safe_area() {
    on_a_private_network(|| {
        for (screen_px, px_per_dp, [left, right]) in DEVICES {
            let start = |name| {
                let insets = Insets { left, right, ..Insets::default() };
                TestPhone::with(name, tempfile::tempdir().unwrap(), Vec2::from(screen_px), px_per_dp, insets)
            };
            let (mut host, mut guest) = (start("Ada"), start("Grace"));
            assert_layout(&host);
            tap_and_check(
                &mut host,
                &["login-to-create", "login-guest", "menu-settings", "settings-layout", "layout-more"],
            );
            tap_and_check(&mut host, &["layout-second-fire", "layout-reload", "layout-creep", "layout-weapons"]);
            tap_and_check(&mut host, &["settings-done", "settings-done"]);
            tap_and_check(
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
            guest.tap("login-guest");
            guest.tap("title-aquarium");
            guest.wait_for("aquarium");
            tap_and_check(&mut guest, &["aquarium-guide", "loading-back", "aquarium-sliders", "aquarium-explain"]);
            tap_and_check(&mut guest, &["rule-cohesion", "loading-back", "results-menu", "menu-join"]);
            run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
            assert_layout(&guest);
            guest.tap("join-title");
            run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
            run_until(&mut [&mut host], "a guest", |phone| phone.has_control("member_card"));
            tap_and_check(&mut guest, &["lobby-say", "say-goodbye"]);
            tap_and_check(
                &mut host,
                &[
                    "member_card",
                    "kick-confirm",
                    "loading-cancel",
                    "own_card",
                    "loading-back",
                    "vote-title",
                    "lobby-start",
                ],
            );
            run_until(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
            host.back();
            tap_and_check(&mut host, &["pause-controls", "lobby-divers", "lobby-say", "pause-end", "pause-end"]);
            run_until(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
            assert_layout(&guest);
            drop(guest);
            // Closing waits for the room to end, so that the next guest cannot find it.
            host.shell.close();
        }
    });
}
