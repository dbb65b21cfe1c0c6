//! A tour of the menus on the smallest screen: once with each input method, checking each screen's text in every
//! language.

use std::collections::BTreeSet;

use glam::Vec2;
use shoalfire::app::input::{Key, PadButton};
use shoalfire::app::platform::Insets;
use shoalfire::app::Launch;

use crate::input_method::InputMethod;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, test_launch, TestPhone};

struct MenuTour {
    phone: TestPhone,
    method: InputMethod,
    text_faults: BTreeSet<String>,
}

impl MenuTour {
    /// Starts on a screen of 640 by 360 dp, less a cutout if the input is touch.
    fn new(method: InputMethod, launch: Launch) -> Self {
        Self::with_saves(method, launch, tempfile::tempdir().unwrap())
    }

    fn with_saves(method: InputMethod, launch: Launch, folder: tempfile::TempDir) -> Self {
        let launch = Launch { touch: method == InputMethod::Touch, ..launch };
        let insets = Insets { right: if launch.touch { 60.0 } else { 0.0 }, ..Insets::default() };
        let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, insets);
        phone.may_cut_text = true;
        Self { phone, method, text_faults: BTreeSet::new() }
    }

    /// Checks the screen's text in each language, and that each of its controls can be reached.
    #[track_caller]
    fn inspect_screen(&mut self) {
        self.text_faults.extend(self.phone.text_faults());
        for index in 0..self.phone.shell.ui().controls().count() {
            self.phone.reach(self.method, index);
        }
    }

    /// Uses each control in turn, and ends on `screen`.
    #[track_caller]
    fn go(&mut self, keys: &[&str], screen: &str) {
        for (index, key) in keys.iter().enumerate() {
            self.phone.press(self.method, key);
            if index + 1 == keys.len() {
                self.phone.wait_for(screen);
            }
            self.inspect_screen();
        }
    }

    /// Leaves a match or the aquarium for its menu. Every device but a gamepad has Esc or Back.
    fn escape(&mut self) {
        if self.method == InputMethod::Gamepad {
            self.phone.pad(PadButton::Start)
        } else {
            self.phone.key(Key::Escape)
        }
    }

    fn pause(&mut self) {
        self.escape();
        self.phone.wait_for("pause");
        self.inspect_screen();
    }

    fn visit_settings(&mut self) {
        self.go(&["settings-picture", "settings-quality", "settings-frame-cap", "settings-sound"], "settings");
        self.go(&["settings-access", "settings-cues", "settings-language", "settings-controls"], "settings");
        if self.method == InputMethod::Touch {
            self.go(&["settings-layout", "layout-mirror", "layout-more", "layout-second-fire"], "buttons");
            self.go(&["layout-reload", "layout-creep", "layout-weapons", "settings-done"], "layout");
            self.go(&["settings-done"], "settings");
        }
        self.go(&["pad-title", "pad-rumble", "pad-reset", "settings-done"], "settings");
        assert!(self.phone.shell.store().settings.sound_cues);
    }

    fn visit_solo_screens(&mut self) {
        self.inspect_screen();
        self.go(&["login-to-create", "login-create", "login-to-sign-in", "login-guest"], "menu");
        self.go(&["benchmark-title"], "benchmark");
        self.go(&["benchmark-cancel"], "menu");
        self.go(&["menu-settings"], "settings");
        self.visit_settings();
        self.go(&["settings-done", "title-aquarium"], "aquarium");
        self.go(&["aquarium-guide", "loading-back", "aquarium-seas", "loading-back", "aquarium-sliders"], "sliders");
        self.go(&["aquarium-explain", "aquarium-swim"], "match");
        self.escape();
        self.phone.wait_for("aquarium");
        self.go(&["results-menu", "setup-level", "loading-back", "setup-difficulty"], "menu");
        self.go(&["setup-mode", "setup-mode", "setup-bots", "menu-play"], "match");
        self.pause();
        self.go(&["pause-controls", "pause-settings", "settings-done", "pause-leave", "leave-confirm"], "menu");
    }

    fn visit_lan_screens(&mut self, guest: &mut Self) {
        self.go(&["menu-host", "host-public", "host-public", "host-open"], "lobby");
        self.go(&["setup-level", "setup-level", "setup-difficulty"], "lobby");
        guest.go(&["login-guest", "menu-join"], "join");
        run_until(&mut [&mut guest.phone], "a listing", |phone| phone.has_control("join-title"));
        guest.inspect_screen();
        guest.phone.press(guest.method, "join-title");
        run_until(&mut [&mut self.phone, &mut guest.phone], "the lobby", |phone| phone.screen() == "lobby");
        run_until(&mut [&mut self.phone], "a guest", |phone| phone.has_control("member_card"));
        self.go(&["invite-title", "invite-share", "invite-share", "lobby-address"], "invite");
        self.go(&["loading-back"], "lobby");
        guest.go(&["invite-title", "loading-back"], "lobby");
        guest.go(&["lobby-say", "say-good-game"], "lobby");
        guest.go(&["own_card", "room-rename", "loading-cancel", "vote-title", "tally-title"], "lobby");
        self.go(&["member_card", "kick-confirm", "loading-cancel", "leave-confirm", "leave-stay"], "lobby");
        self.go(&["member_card", "handover-confirm", "loading-cancel", "setup-handicap", "vote-title"], "lobby");
        self.go(&["vote-call"], "lobby");
        run_until(&mut [&mut self.phone], "a ballot", |phone| phone.has_control("ballot_card"));
        self.inspect_screen();
        self.phone.press(self.method, "lobby-start");
        run_until(&mut [&mut self.phone, &mut guest.phone], "the match", |phone| phone.screen() == "match");
        self.pause();
        self.go(
            &["lobby-divers", "invite-title", "loading-back", "own_card", "loading-back", "lobby-say", "pause-end"],
            "leave",
        );
        self.phone.press(self.method, "pause-end");
        run_until(&mut [&mut self.phone, &mut guest.phone], "the results", |phone| {
            phone.shell.ui().screen_seconds() > 0.6 && phone.screen() == "results"
        });
        guest.go(&["pause-scores", "tally-title", "recap-podium", "results-rematch"], "results");
        run_until(&mut [&mut self.phone, &mut guest.phone], "the lobby", |phone| phone.screen() == "lobby");
        assert!(self.phone.shows("2 divers · 1 ready"));
        self.go(&["tally-title"], "lobby");
        self.phone.press(self.method, "tally-last");
        run_for(&mut [&mut self.phone], 0.6);
        self.go(&["pause-scores", "loading-back"], "lobby");
    }
}

fn tour(method: InputMethod) {
    on_a_private_network(|| {
        let (mut host, mut guest) = (MenuTour::new(method, test_launch()), MenuTour::new(method, test_launch()));
        host.visit_solo_screens();
        host.visit_lan_screens(&mut guest);
        host.text_faults.append(&mut guest.text_faults);
        assert!(host.text_faults.is_empty(), "{:#?}", host.text_faults);
    });
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn every_menu_works_by_touch_alone_and_fits_in_every_language() {
    tour(InputMethod::Touch);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn every_menu_works_by_mouse_alone_and_fits_in_every_language() {
    tour(InputMethod::Mouse);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn every_menu_works_by_keyboard_alone_and_fits_in_every_language() {
    tour(InputMethod::Keyboard);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn every_menu_works_by_gamepad_alone_and_fits_in_every_language() {
    tour(InputMethod::Gamepad);
}

#[test]
fn the_records_and_the_account_work_by_each_input_method_and_fit_in_every_language() {
    for method in [InputMethod::Touch, InputMethod::Mouse, InputMethod::Keyboard, InputMethod::Gamepad] {
        let mut menu_tour = MenuTour::with_saves(method, test_launch(), crate::account::veteran_saves());
        menu_tour.go(&["menu-records", "records-bests", "records-matches", "records-account"], "records");
        menu_tour.go(&["account-change", "account-change", "loading-cancel", "account-delete"], "delete");
        menu_tour.go(&["loading-cancel", "settings-done", "menu-sign-out", "login-guest", "menu-records"], "records");
        menu_tour.go(&["records-bests", "records-matches", "records-account", "login-sign-in"], "login");
        assert!(menu_tour.text_faults.is_empty(), "{:#?}", menu_tour.text_faults);
    }
}

#[test]
fn a_translation_that_is_too_long_is_found() {
    let mut wordy = test_launch();
    wordy.assets.insert("strings/ru/wordy.ftl", "login-guest = Продолжить игру в качестве гостя без профиля\n");
    let mut menu_tour = MenuTour::new(InputMethod::Touch, wordy);
    menu_tour.inspect_screen();
    assert_eq!(
        Vec::from_iter(menu_tour.text_faults),
        ["ru login: no room for \"Продолжить игру в качестве гостя без профиля\""]
    );
}
