//! A tour of the menus on the smallest screen: once by each way, and reading each stop in every language.

use std::collections::BTreeSet;

use glam::Vec2;
use shoalfire::app::input::Key;
use shoalfire::app::platform::Insets;
use shoalfire::app::Launch;

use crate::handset::{is_on_a_private_network, launch, run, Handset};
use crate::ways::Way;

struct Tourist {
    phone: Handset,
    way: Way,
    misprints: BTreeSet<String>,
}

impl Tourist {
    /// On 640 by 360 dp, less a cutout if it is a phone.
    fn new(way: Way, launch: Launch) -> Self {
        Self::with_saves(way, launch, tempfile::tempdir().unwrap())
    }

    fn with_saves(way: Way, launch: Launch, folder: tempfile::TempDir) -> Self {
        let launch = Launch { touch: way == Way::Touch, ..launch };
        let insets = Insets { right: if launch.touch { 60.0 } else { 0.0 }, ..Insets::default() };
        let mut phone = Handset::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, insets);
        phone.may_cut_text = true;
        Self { phone, way, misprints: BTreeSet::new() }
    }

    /// Reads the screen in each language, and gets to each of its controls.
    #[track_caller]
    fn look(&mut self) {
        self.misprints.extend(self.phone.misprints());
        for place in 0..self.phone.shell.ui().controls().count() {
            self.phone.reach(self.way, place);
        }
    }

    /// Uses each control in turn, and ends on `screen`.
    #[track_caller]
    fn go(&mut self, keys: &[&str], screen: &str) {
        for (index, key) in keys.iter().enumerate() {
            self.phone.press(self.way, key);
            if index + 1 == keys.len() {
                self.phone.wait_for(screen);
            }
            self.look();
        }
    }

    /// A match is no menu, and every way has Esc or Back.
    fn pause(&mut self) {
        self.phone.key(Key::Escape);
        self.phone.wait_for("pause");
        self.look();
    }

    fn settings(&mut self) {
        self.go(&["settings-picture", "settings-quality", "settings-frame-cap", "settings-sound"], "settings");
        self.go(&["settings-access", "settings-cues", "settings-language", "settings-controls"], "settings");
        if self.way == Way::Touch {
            self.go(&["settings-layout", "layout-mirror", "settings-done"], "settings");
        }
        assert!(self.phone.shell.store().settings.sound_cues);
    }

    fn alone(&mut self) {
        self.look();
        self.go(&["login-to-create", "login-create", "login-to-sign-in", "login-guest"], "menu");
        self.go(&["benchmark-title"], "benchmark");
        self.go(&["benchmark-cancel"], "menu");
        self.go(&["menu-settings"], "settings");
        self.settings();
        self.go(&["settings-done", "title-aquarium"], "aquarium");
        self.go(&["aquarium-explain", "aquarium-swim"], "match");
        self.phone.key(Key::Escape);
        self.phone.wait_for("aquarium");
        self.go(&["results-menu", "setup-level", "loading-back", "setup-difficulty"], "menu");
        self.go(&["setup-mode", "setup-mode", "setup-bots", "menu-play"], "match");
        self.pause();
        self.go(&["pause-controls", "pause-settings", "settings-done", "pause-leave", "leave-confirm"], "menu");
    }

    fn with_a_guest(&mut self, guest: &mut Self) {
        self.go(&["menu-host", "host-open"], "lobby");
        self.go(&["setup-level", "setup-level", "setup-difficulty"], "lobby");
        guest.go(&["login-guest", "menu-join"], "join");
        run(&mut [&mut guest.phone], "a listing", |phone| has(phone, "join-title"));
        guest.look();
        guest.phone.press(guest.way, "join-title");
        run(&mut [&mut self.phone, &mut guest.phone], "the lobby", |phone| phone.screen() == "lobby");
        run(&mut [&mut self.phone], "a guest", |phone| has(phone, "kick-confirm"));
        guest.go(&["lobby-say", "say-good-game"], "lobby");
        self.go(&["kick-confirm", "loading-cancel", "leave-confirm", "leave-stay"], "lobby");
        self.phone.press(self.way, "lobby-start");
        run(&mut [&mut self.phone, &mut guest.phone], "the match", |phone| phone.screen() == "match");
        self.pause();
        self.go(&["lobby-divers", "lobby-say", "pause-end"], "leave");
        self.phone.press(self.way, "pause-end");
        run(&mut [&mut self.phone, &mut guest.phone], "the results", |phone| {
            phone.shell.ui().screen_seconds() > 0.6 && phone.screen() == "results"
        });
        guest.look();
        guest.phone.press(guest.way, "results-rematch");
        run(&mut [&mut self.phone, &mut guest.phone], "a rematch", |phone| phone.shows("1 of 2"));
    }
}

fn has(phone: &Handset, control: &str) -> bool {
    phone.shell.ui().controls().any(|(key, ..)| key == control)
}

fn tour(way: Way) {
    if !is_on_a_private_network() {
        return;
    }
    let (mut host, mut guest) = (Tourist::new(way, launch()), Tourist::new(way, launch()));
    host.alone();
    host.with_a_guest(&mut guest);
    host.misprints.append(&mut guest.misprints);
    assert!(host.misprints.is_empty(), "{:#?}", host.misprints);
}

#[test]
fn every_menu_works_by_touch_alone_and_fits_in_every_language() {
    tour(Way::Touch);
}

#[test]
fn every_menu_works_by_mouse_alone_and_fits_in_every_language() {
    tour(Way::Mouse);
}

#[test]
fn every_menu_works_by_keyboard_alone_and_fits_in_every_language() {
    tour(Way::Keyboard);
}

#[test]
fn the_records_and_the_account_work_by_each_way_and_fit_in_every_language() {
    for way in [Way::Touch, Way::Mouse, Way::Keyboard] {
        let mut tourist = Tourist::with_saves(way, launch(), crate::account::veteran());
        tourist.go(&["menu-records", "records-bests", "records-matches", "records-account"], "records");
        tourist.go(&["account-change", "account-change", "loading-cancel", "account-delete"], "delete");
        tourist.go(&["loading-cancel", "settings-done", "menu-sign-out", "login-guest", "menu-records"], "records");
        tourist.go(&["records-bests", "records-matches", "records-account", "login-sign-in"], "login");
        assert!(tourist.misprints.is_empty(), "{:#?}", tourist.misprints);
    }
}

#[test]
fn a_translation_that_is_too_long_is_found() {
    let mut wordy = launch();
    wordy.assets.insert("strings/ru/wordy.ftl", "login-guest = Продолжить игру в качестве гостя без профиля\n");
    let mut tourist = Tourist::new(Way::Touch, wordy);
    tourist.look();
    assert_eq!(
        Vec::from_iter(tourist.misprints),
        ["ru login: no room for \"Продолжить игру в качестве гостя без профиля\""]
    );
}
