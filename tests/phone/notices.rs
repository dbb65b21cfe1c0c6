//! A notice hides nothing that can be pressed.

use glam::Vec2;
use shoalfire::app::platform::Insets;
use shoalfire::app::store::TouchLayout;
use shoalfire::app::touch::PlacedLayout;
use shoalfire::view::hud::skip_button;

use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_until, TestPhone};

/// A phone at the smallest size, whose broken saves give it a long notice after another.
fn with_notices() -> TestPhone {
    let folder = tempfile::tempdir().unwrap();
    for save in ["records.ron", "hosts.ron", "runs.ron"] {
        std::fs::write(folder.path().join(save), "(version: 99)").unwrap();
    }
    TestPhone::with("Ada", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default())
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_notice_covers_no_control_of_any_menu() {
    on_a_private_network(|| {
        let (mut phone, mut covered) = (with_notices(), Vec::new());
        let tour = "login-to-create login-guest setup-level loading-back menu-records records-bests records-matches \
            records-account settings-done menu-join loading-back menu-settings settings-picture settings-sound \
            settings-access settings-language settings-controls pad-title settings-done settings-layout layout-more \
            settings-done settings-done settings-done setup-mode menu-host host-open own_card loading-back lobby-say";
        for key in tour.split(' ') {
            run_until(&mut [&mut phone], key, |phone| phone.has_control(key));
            covered.extend(phone.controls_under_notice().iter().map(|it| format!("{it} before {key}")));
            assert!(phone.shell.ui().notice_area().is_some());
            phone.tap(key);
        }
        assert!(covered.is_empty(), "{covered:#?}");
    });
}

#[test]
fn a_notice_covers_no_button_of_a_match() {
    let mut phone = with_notices();
    ["login-guest", "menu-lesson"].into_iter().for_each(|key| phone.tap(key));
    phone.wait_for("match");
    phone.send(&[]);
    let ui = phone.shell.ui();
    let (notice, placed) =
        (ui.notice_area().unwrap(), PlacedLayout::new(&TouchLayout::default(), ui.painter.safe_area()));
    let mut buttons = Vec::from_iter(placed.buttons().map(|(_, it)| it.bounds()).chain([placed.pause.bounds()]));
    buttons.extend(phone.shell.scoreboard().unwrap().match_state.mode.tutorial().map(|_| skip_button(&ui.painter)));
    for button in buttons {
        assert!(
            (notice.max.min(button.max) - notice.min.max(button.min)).min_element() <= 0.0,
            "{notice:?} {button:?}"
        );
    }
}
