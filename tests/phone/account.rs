//! The records, and what can be done to an account.

use std::fs;

use glam::Vec2;
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{Outcome, Outing, Player, Store};
use tempfile::TempDir;

use crate::handset::{run, Handset};

/// That of the sample's account, Zoë.
const PASSWORD: &str = "café au lait";

/// The saves of a remembered player, with every kind of match and long figures.
pub fn veteran() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("accounts.ron"), include_str!("../saves/samples/accounts.2.ron")).unwrap();
    let mut store = Store::open(Some(folder.path()));
    store.clock = || 1_700_000_000;
    let (zoe, level) = (Player::Account("Zoë".to_owned()), "trench".to_owned());
    let long =
        Outing { level, score: 128_400, kills: 1_280, shots: 9_900, hits: 9_900, seconds: 6_000, ..Outing::default() };
    for outcome in [Outcome::Won, Outcome::Lost, Outcome::Drawn, Outcome::Left] {
        store.add_outing(&zoe, Outing { mode: "deathmatch".to_owned(), outcome, ..long.clone() });
    }
    for (kind, difficulty) in Outing::contests() {
        let (mode, wave) = (Outing::mode_name(kind).to_owned(), difficulty.map_or(0, |_| 28));
        store.add_outing(&zoe, Outing { mode, difficulty, wave, ..long.clone() });
    }
    folder
}

fn at_the_records() -> Handset {
    let mut phone = Handset::with("Ada", veteran(), Vec2::new(2400.0, 1080.0), 2.625, Insets::default());
    phone.tap("menu-records");
    phone
}

fn wait_to_see(phone: &mut Handset, words: &str) {
    run(&mut [phone], words, |phone| phone.shows(words));
}

#[test]
fn the_records_show_the_totals_the_best_runs_and_the_latest_matches() {
    let mut phone = at_the_records();
    for (page, words) in [("records-totals", "13 h 20 m"), ("records-bests", "128,400"), ("records-matches", "Wave 28")]
    {
        phone.tap(page);
        wait_to_see(&mut phone, words);
    }
}

#[test]
fn a_password_is_changed_and_the_new_one_deletes_the_account() {
    let mut phone = at_the_records();
    phone.tap("records-account");
    phone.tap("account-change");
    phone.tap("account-present");
    [PASSWORD, "kelp forest", "kelp forest"].iter().for_each(|typed| phone.type_and_submit(&[typed]));
    phone.wait_for("records");

    phone.tap("account-delete");
    for (typed, words) in [(PASSWORD, "password is wrong"), ("kelp forest", "Play as guest")] {
        phone.tap("account-present");
        phone.type_and_submit(&[typed]);
        assert_eq!(phone.screen(), "delete", "the keyboard's own key deletes nothing");
        phone.tap("account-delete");
        wait_to_see(&mut phone, words);
    }
    let store = Store::open(Some(phone.folder.path()));
    assert_eq!((store.remembered(), store.records(&Player::Account("Zoë".to_owned())).dives), (None, 0));
}

#[test]
fn the_login_counts_down_the_wait_after_wrong_passwords() {
    let folder = veteran();
    let (path, now) = (folder.path().join("accounts.ron"), std::time::UNIX_EPOCH.elapsed().unwrap().as_secs());
    let guessed_at = fs::read_to_string(&path).unwrap().replace("0, wrong_at: 0", &format!("99, wrong_at: {now}"));
    fs::write(path, guessed_at).unwrap();
    let mut phone = Handset::with("Ada", folder, Vec2::new(2400.0, 1080.0), 2.625, Insets::default());
    phone.tap("menu-sign-out");
    phone.tap("login-name");
    ["Zoë", PASSWORD].iter().for_each(|typed| phone.type_and_submit(&[typed]));
    wait_to_see(&mut phone, "Too many wrong passwords");
    let text = |phone: &Handset| String::from_iter(phone.shell.ui().painter.lines().map(|line| line.text));
    let first = text(&phone);
    run(&mut [&mut phone], "the next second", |phone| text(phone) != first && phone.shows("Too many wrong passwords"));
}
