//! Mutators and the dive of the day in the whole game: choosing them, seeing them, saving a run, and the record.

use std::time::Duration;

use glam::Vec2;
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{MatchRecord, PlayerIdentity, SavedRun, Store};
use shoalfire::app::Launch;
use shoalfire::engine::clock::{self, SimulatedTime};
use shoalfire::game::daily::Day;
use shoalfire::game::modes::Checkpoint;
use shoalfire::game::setup::MatchSetup;
use tempfile::TempDir;

use crate::input_method::InputMethod::{self, Gamepad, Keyboard, Mouse, Touch};
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, test_launch, TestPhone};

const GUEST: &PlayerIdentity = &PlayerIdentity::Guest;
const A_DAY: Duration = Duration::from_secs(86_400);

fn today() -> Day {
    SimulatedTime::enter();
    Day::at(clock::since_epoch().as_secs())
}

/// At the menu on the smallest screen. Every level is a small one, the first wave clears itself, and the second kills.
fn at_menu(method: InputMethod, folder: TempDir) -> TestPhone {
    let mut launch = Launch { touch: method == Touch, ..test_launch() };
    let assets = &mut launch.assets;
    for (level, folder) in ["wreck", "trench"].into_iter().flat_map(|level| [(level, "levels"), (level, "scenery")]) {
        assets.insert(&format!("{folder}/{level}.ron"), assets.text(&format!("{folder}/reef.ron")).unwrap());
    }
    assets.insert("blueprints/mayfly.ron", "(extends: \"target\", components: (Expires: (seconds: 0.2)))");
    assets.insert("blueprints/killer.ron", "(extends: \"skitter\", components: (Leap: (damage: 1000)))");
    assets.insert(
        "modes/survival.ron",
        "Survival(first_rest_seconds: 1, rest_seconds: 2, waves: [[(\"mayfly\", 1)], [(\"killer\", 3)]], endless_growth: 0,
        growth_per_diver: 0, squad_size: 3, squad_seconds: 1, max_alive: 3, spawn_distance: 6, drop_height: 0,
        sonar_seconds: 1, wave_bonus: 250)",
    );
    let insets = Insets { right: if launch.touch { 60.0 } else { 0.0 }, ..Insets::default() };
    let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, insets);
    phone.press(method, "login-guest");
    phone
}

/// A folder in which the guest has an ordinary run saved, and has played the last two days' dives.
fn veteran_saves() -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut store = Store::open(Some(folder.path()));
    let checkpoint = Checkpoint { cleared: 7, health: 100, ..Checkpoint::default() };
    let (mode, level) = ("survival".to_owned(), "reef".to_owned());
    store.save_run(GUEST, Some(SavedRun { mode: mode.clone(), level, checkpoint, ..SavedRun::default() }));
    for ago in [2, 1] {
        let setup = MatchSetup::daily(Day { number: today().number - ago });
        let (mode, level) = (mode.clone(), setup.level.clone());
        store.add_match(
            GUEST,
            MatchRecord { mode, level, score: 128_400 / ago, wave: 28, ..MatchRecord::default() }.under(&setup),
        );
    }
    folder
}

#[track_caller]
fn assert_fits(phone: &mut TestPhone) {
    phone.assert_text_fits();
    phone.shell.force_language("en");
    phone.send(&[]);
}

fn active_mutators(phone: &mut TestPhone) -> Vec<String> {
    phone.on_server(|game| game.content().active_mutator_names().cloned().collect())
}

fn leave_after_the_first_wave(phone: &mut TestPhone) {
    run_until(&mut [phone], "a cleared wave", |phone| {
        phone.shell.scoreboard().is_some_and(|it| it.lines.iter().any(|line| line.state.score > 0))
    });
    run_for(&mut [phone], 0.2);
    phone.back();
    ["pause-leave", "leave-confirm"].into_iter().for_each(|key| phone.tap(key));
}

fn await_results(phone: &mut TestPhone) {
    run_until(&mut [phone], "the results", |phone| {
        phone.screen() == "results" && phone.shell.ui().screen_seconds() > 0.6
    });
}

#[test]
fn the_new_screens_work_by_each_input_method_and_fit_in_every_language() {
    for method in [Touch, Mouse, Keyboard, Gamepad] {
        let mut phone = at_menu(method, veteran_saves());
        let route = ["mutators-title", "mutator_card", "settings-done", "daily-title", "daily-dive"];
        for key in ["menu-records", "daily-tab", "records-matches", "settings-done"].into_iter().chain(route) {
            assert_fits(&mut phone);
            (0..phone.shell.ui().controls().count()).for_each(|index| _ = phone.reach(method, index));
            phone.press(method, key);
        }
        phone.wait_for("match");
        assert_eq!(active_mutators(&mut phone), today().mutators(), "and not the one that was switched on for Play");
    }
}

#[test]
fn every_days_card_and_screen_fit_in_every_language() {
    let (mut phone, mut seen) = (at_menu(Touch, veteran_saves()), Vec::new());
    let mut show_days_of_new_kinds = |phone: &mut TestPhone| {
        seen.clear();
        while seen.len() < 21 {
            phone.time.advance(A_DAY);
            let pair = today().mutators();
            if !seen.contains(&pair) && (phone.screen() == "menu" || today().level() == "reef") {
                seen.push(pair);
                phone.assert_text_fits();
            }
        }
    };
    show_days_of_new_kinds(&mut phone);
    phone.tap("daily-title");
    show_days_of_new_kinds(&mut phone);
}

#[test]
fn a_run_with_mutators_shows_them_is_continued_with_them_and_sets_no_best() {
    let mut phone = at_menu(Touch, TempDir::new().unwrap());
    phone.tap("mutators-title");
    assert!(phone.shows("Frenzy") && !phone.shows("Low Gravity"), "survival cannot have that");
    [0, 1, 2, 0].into_iter().for_each(|card| phone.press_nth(Touch, "mutator_card", card));
    ["settings-done", "menu-play"].into_iter().for_each(|key| phone.tap(key));
    phone.wait_for("match");
    run_for(&mut [&mut phone], 0.5);
    assert!(phone.shows("Frenzy") && phone.shows("Night"));
    assert_fits(&mut phone);
    leave_after_the_first_wave(&mut phone);

    let mut phone = at_menu(Touch, phone.folder);
    phone.tap("menu-continue");
    phone.wait_for("match");
    assert_eq!(active_mutators(&mut phone), ["frenzy", "night"]);
    phone.back();
    phone.tap("mutators-title");
    assert!(phone.shows("A full moon"));
    assert_fits(&mut phone);
    phone.tap("pause-resume");
    await_results(&mut phone);
    assert!(phone.shows("Frenzy + Night") && phone.shows("sets no best"));
    assert_fits(&mut phone);
    let records = phone.shell.store().records(GUEST);
    assert_eq!((records.dives, records.recent[0].score, records.best_score, records.bests.len()), (1, 250, 0, 0));
}

#[test]
fn a_run_of_the_day_that_is_continued_tomorrow_counts_for_its_own_day_and_spares_the_ordinary_run() {
    let (mut phone, began) = (at_menu(Touch, veteran_saves()), today());
    let ordinary = phone.shell.store().saved_run(GUEST).cloned();
    assert!(phone.shows("Not played yet"));
    ["daily-title", "daily-dive"].into_iter().for_each(|key| phone.tap(key));
    leave_after_the_first_wave(&mut phone);
    assert!(phone.shows("Best 250"));

    phone.time.advance(A_DAY);
    ["daily-title", "daily-dive"].into_iter().for_each(|key| phone.tap(key));
    assert_eq!(phone.screen(), "replace", "a new dive asks before it replaces that run");
    phone.tap("loading-back");
    assert_fits(&mut phone);
    phone.tap("menu-continue");
    phone.wait_for("match");
    assert_eq!(active_mutators(&mut phone), began.mutators());
    await_results(&mut phone);
    assert!(phone.shows("15 January · 3 days in a row") && phone.shows("Level with the day's best"));
    assert_fits(&mut phone);

    let store = Store::open(Some(phone.folder.path()));
    let days = store.daily_records(GUEST);
    assert_eq!(
        [began, today()].map(|day| days.best_of(day).map(|best| (best.score, best.wave))),
        [Some((250, 2)), None]
    );
    assert_eq!((store.saved_run(GUEST), store.saved_daily_run(GUEST)), (ordinary.as_ref(), None));

    phone.tap("results-again");
    phone.wait_for("match");
    assert_eq!(phone.on_server(|game| game.level().name.clone()), today().level());
    await_results(&mut phone);
    assert!(phone.shows("16 January · 4 days in a row") && phone.shows("Your best ever is 128,400"));
    assert_fits(&mut phone);
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_host_picks_mutators_or_the_dive_of_the_day_and_a_guest_sees_and_plays_them() {
    on_a_private_network(|| {
        let [mut host, mut guest] = [(); 2].map(|()| at_menu(Touch, TempDir::new().unwrap()));
        ["menu-host", "host-open"].into_iter().for_each(|key| host.tap(key));
        host.wait_for("lobby");
        host.tap("mutators-title");
        host.press_nth(Touch, "mutator_card", 2);
        host.tap("settings-done");
        run_for(&mut [&mut host], 0.5);
        guest.tap("menu-join");
        run_until(&mut [&mut guest], "a listing", |phone| phone.shows("Survival · The Reef · Night"));
        guest.tap("join-title");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
        ["mutators-title", "mutator_card"].into_iter().for_each(|key| guest.tap(key));
        run_for(&mut [&mut host, &mut guest], 0.3);
        assert!(guest.shows("A full moon") && !guest.shows("Frenzy"));
        guest.tap("settings-done");

        host.tap("daily-switch");
        run_until(&mut [&mut host, &mut guest], "the day's dive", |phone| phone.shows("Dive of the day · 15 January"));
        assert!(!host.has_control("setup-level") && host.has_control("setup-bots"));
        [&mut host, &mut guest].into_iter().for_each(assert_fits);
        host.tap("lobby-start");
        run_until(&mut [&mut host, &mut guest], "the match", |phone| phone.screen() == "match");
        assert_eq!(active_mutators(&mut host), today().mutators());
        guest.back();
        assert!(guest.has_control("mutator_card"));
        assert_fits(&mut guest);
        run_until(&mut [&mut host, &mut guest], "the results", |phone| phone.screen() == "results");
        assert_fits(&mut guest);
        let (records, days) = (guest.shell.store().records(GUEST), guest.shell.store().daily_records(GUEST));
        assert_eq!((records.dives, records.bests.len(), days.streak(today()), days.best_ever), (1, 0, 1, None));
    });
}
