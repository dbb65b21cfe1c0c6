//! A solo run in the whole game: the tutorial, the upgrade cards, the briefings, and Continue.

use std::fs;
use std::path::Path;

use glam::Vec2;
use shoalfire::app::input::{InputEvent, Key};
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{MatchOutcome, MatchRecord, PlayerIdentity, PlayerRecords, SavedRun, Store};
use shoalfire::app::{Launch, Shortcut};
use shoalfire::game::content::{Content, Difficulty};
use shoalfire::game::modes::Checkpoint;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::state::{MatchState, TutorialStep};
use shoalfire::view::hud::skip_button;
use tempfile::TempDir;

use crate::input_method::InputMethod;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, test_launch, TestPhone};
use shoalfire::game::built_in::built_in_assets;

/// At the menu on the smallest screen, with the game's own waves in a level that has a low school and a shark.
fn at_menu(method: InputMethod, folder: TempDir) -> TestPhone {
    let mut launch = Launch { touch: method == InputMethod::Touch, ..test_launch() };
    let level = launch.assets.text("levels/reef.ron").unwrap().replace("fusilier", "sardine");
    launch.assets.insert(
        "levels/reef.ron",
        level.replace("pickups:", "animals: [(blueprint: \"shark\", at: (9, 9))], pickups:"),
    );
    launch.assets.insert("modes/survival.ron", built_in_assets().text("modes/survival.ron").unwrap());
    let insets = Insets { right: if launch.touch { 60.0 } else { 0.0 }, ..Insets::default() };
    let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, insets);
    phone.press(method, "login-guest");
    phone
}

fn with_a_first_wave_that_clears_itself(mut launch: Launch) -> Launch {
    launch.assets.insert("blueprints/mayfly.ron", "(extends: \"target\", components: (Expires: (seconds: 0.2)))");
    let waves = launch.assets.text("modes/survival.ron").unwrap().replace("target", "mayfly");
    launch.assets.insert("modes/survival.ron", waves.replace("rest_seconds: 9", "rest_seconds: 1, choice_seconds: 8"));
    launch
}

/// A folder in which the guest has a run saved.
fn with_saved_run(checkpoint: Checkpoint) -> TempDir {
    let (folder, mode, level) = (TempDir::new().unwrap(), "survival".to_owned(), "reef".to_owned());
    let run = SavedRun {
        mode,
        level,
        difficulty: Difficulty::Hard,
        bots: 0,
        seed: 1,
        ticks: 36_000,
        checkpoint,
        ..SavedRun::default()
    };
    Store::open(Some(folder.path())).save_run(&PlayerIdentity::Guest, Some(run));
    folder
}

fn after_wave(cleared: u16) -> Checkpoint {
    Checkpoint { cleared, score: 500, kills: 7, health: 1, ..Checkpoint::default() }
}

fn on_disk(phone: &TestPhone) -> Store {
    Store::open(Some(phone.folder.path()))
}

fn match_state(phone: &TestPhone) -> MatchState {
    phone.shell.scoreboard().unwrap().match_state
}

/// Whether the upgrade cards are showing, and past the first moment in which they ignore input.
fn are_cards_ready(phone: &TestPhone) -> bool {
    phone.screen() == "upgrades" && phone.shell.ui().screen_seconds() > 0.46
}

fn await_cards(phone: &mut TestPhone) {
    run_until(&mut [phone], "the cards", are_cards_ready);
}

fn await_saved_upgrades(phone: &mut TestPhone, count: usize) {
    run_until(&mut [phone], "a saved pick", |phone| {
        phone.shell.store().saved_run(&PlayerIdentity::Guest).unwrap().checkpoint.upgrades.len() == count
    });
}

fn leave_match(phone: &mut TestPhone, method: InputMethod) {
    phone.key(Key::Escape);
    phone.assert_text_fits();
    phone.press(method, "pause-leave");
    phone.assert_text_fits();
    phone.press(method, "leave-confirm");
}

#[test]
fn the_time_of_a_run_leaves_out_the_tutorial() {
    let mut phone = at_menu(InputMethod::Keyboard, TempDir::new().unwrap());
    phone.press(InputMethod::Keyboard, "menu-play");
    phone.wait_for("match");
    run_for(&mut [&mut phone], 8.0);
    phone.key(Key::Enter);
    let skipped_at = phone.ticks();
    run_until(&mut [&mut phone], "the first wave", |phone| match_state(phone).mode.wave() == Some(1));
    let seconds = (phone.ticks() - skipped_at) / 60;
    leave_match(&mut phone, InputMethod::Keyboard);
    let recorded = on_disk(&phone).records(&PlayerIdentity::Guest).recent[0].seconds;
    assert!(recorded.abs_diff(seconds) <= 1, "{recorded} s were recorded of {seconds}");
}

#[test]
fn the_menu_says_what_each_mode_is_in_every_language() {
    let mut launch = test_launch();
    launch.assets.insert("strings/en/mine.ftl", "about-duel = Pistols at dawn.\n");
    let insets = Insets { right: 60.0, ..Insets::default() };
    let mut phone = TestPhone::start(launch, "en", TempDir::new().unwrap(), Vec2::new(1280.0, 720.0), 2.0, insets);
    phone.tap("login-guest");
    for words in ["Outlast the waves", "Shoot crates", "All against all", "Pistols at dawn", "Hide among", "strongbox"]
    {
        assert!(phone.shows(words), "{words}");
        phone.assert_text_fits();
        phone.shell.force_language("en");
        phone.tap("setup-mode");
    }
}

#[test]
fn the_first_dive_opens_with_the_tutorial_which_is_skipped_remembered_and_replayed() {
    for method in [InputMethod::Touch, InputMethod::Keyboard] {
        let mut phone = at_menu(method, TempDir::new().unwrap());
        phone.press(method, "menu-play");
        phone.wait_for("match");
        run_for(&mut [&mut phone], 1.1);
        assert_eq!(match_state(&phone).mode.tutorial().map(|tutorial| tutorial.step), Some(TutorialStep::Hide));
        assert_eq!(
            [phone.shows("thumb"), phone.shows("mouse")],
            [method == InputMethod::Touch, method != InputMethod::Touch]
        );
        phone.assert_text_fits();
        match method {
            InputMethod::Touch => phone.send(&[
                InputEvent::FingerDown(0, skip_button(&phone.shell.ui().painter).center()),
                InputEvent::FingerUp(0),
            ]),
            _ => phone.key(Key::Enter),
        }
        run_until(&mut [&mut phone], "the first briefing", |phone| phone.shows("SKITTER"));
        assert!(on_disk(&phone).has_done_tutorial(&PlayerIdentity::Guest));

        for (button, task) in [("menu-play", None), ("menu-lesson", Some(TutorialStep::Hide))] {
            leave_match(&mut phone, method);
            phone.press(method, button);
            phone.wait_for("match");
            assert_eq!(match_state(&phone).mode.tutorial().map(|tutorial| tutorial.step), task);
        }
    }
}

#[test]
fn every_card_fits_in_every_language_and_is_listed_in_the_pause() {
    let count = Content::load(&built_in_assets()).unwrap().upgrades().count();
    let mut phone = at_menu(InputMethod::Touch, with_saved_run(after_wave(count as u16)));
    phone.assert_text_fits();
    phone.tap("menu-continue");
    for held in 1..=count {
        await_cards(&mut phone);
        phone.assert_text_fits();
        phone.tap("upgrades-choose");
        await_saved_upgrades(&mut phone, held);
    }
    phone.back();
    assert_eq!(phone.shell.ui().controls().filter(|(key, ..)| *key == "upgrades-held").count(), 1 + count);
    phone.assert_text_fits();
}

#[test]
fn cards_wait_for_a_solo_player_who_picks_by_mouse_arrows_or_number() {
    let mut phone = at_menu(InputMethod::Mouse, with_saved_run(after_wave(3)));
    phone.press(InputMethod::Mouse, "menu-continue");
    await_cards(&mut phone);
    run_for(&mut [&mut phone], 0.2);
    let ticks = phone.ticks();
    run_for(&mut [&mut phone], 0.3);
    assert!(phone.ticks() == ticks && !phone.shell.input().is_captured());
    let picks: [fn(&mut TestPhone); 3] = [
        |phone| phone.press_nth(InputMethod::Mouse, "upgrades-choose", 1),
        |phone| phone.press_nth(InputMethod::Keyboard, "upgrades-choose", 2),
        |phone| phone.key(Key::Key2),
    ];
    for (index, pick) in picks.into_iter().enumerate() {
        await_cards(&mut phone);
        pick(&mut phone);
        await_saved_upgrades(&mut phone, index + 1);
    }
    run_until(&mut [&mut phone], "the briefing", |phone| phone.shows("BULWARK"));
    assert!(phone.shell.input().is_captured());
}

#[test]
fn every_briefing_fits_in_every_language() {
    let upgrades = ["drum", "barbs", "choke", "moray"].map(str::to_owned).to_vec();
    for (cleared, name) in (0..).zip(["SKITTER", "LANCER", "DRIFTER", "BULWARK", "DREDGER"]) {
        let mut phone = at_menu(
            InputMethod::Touch,
            with_saved_run(Checkpoint { upgrades: upgrades.clone(), ..after_wave(cleared) }),
        );
        phone.tap("menu-continue");
        run_until(&mut [&mut phone], name, |phone| phone.shows(name));
        phone.assert_text_fits();
    }
}

#[test]
fn the_command_line_saves_its_run_only_where_there_is_none_to_lose() {
    for earlier in [Some(3), None] {
        let shortcut = Some(Shortcut::Play { setup: MatchSetup::default(), seed: None, tutorial: false });
        let folder = earlier.map_or_else(|| TempDir::new().unwrap(), |cleared| with_saved_run(after_wave(cleared)));
        let launch = with_a_first_wave_that_clears_itself(Launch { shortcut, ..test_launch() });
        let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default());
        await_cards(&mut phone);
        let cleared = on_disk(&phone).saved_run(&PlayerIdentity::Guest).map(|run| run.checkpoint.cleared);
        assert_eq!(cleared, earlier.or(Some(1)));
    }
}

#[test]
fn a_run_that_release_0_1_0_saved_goes_on_to_its_boss() {
    let folder = TempDir::new().unwrap();
    for (sample, save) in [("accounts.2.ron", "accounts.ron"), ("runs.1.ron", "runs.ron")] {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/samples");
        fs::copy(samples.join(sample), folder.path().join(save)).unwrap();
    }
    let mut launch = test_launch();
    launch.assets.insert(
        "modes/survival.ron",
        built_in_assets().text("modes/survival.ron").unwrap().replace("choice_seconds:", "// "),
    );
    let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default());
    phone.wait_for("menu");
    phone.tap("menu-continue");
    phone.wait_for("match");
    run_until(&mut [&mut phone], "wave 5", |phone| match_state(phone).mode.wave() == Some(5));
    let scoreboard = phone.shell.scoreboard().unwrap();
    let own = scoreboard.lines.iter().find(|line| line.name == "Zoë").unwrap().state;
    assert_eq!((own.score, own.kills, own.upgrades.len()), (3_850, 41, 2));
    assert!(
        scoreboard.match_state.difficulty == Difficulty::Hard
            && scoreboard.match_state.mode.featured_machine().is_some()
    );
}

#[test]
fn a_run_that_is_left_is_continued_and_one_that_is_lost_is_gone_and_counted_once() {
    // The records have another match and nothing of this run, as when Android kills the game.
    let folder = with_saved_run(Checkpoint { upgrades: vec!["drum".to_owned()], ..after_wave(1) });
    Store::open(Some(folder.path()))
        .add_match(&PlayerIdentity::Guest, MatchRecord { kills: 20, ..MatchRecord::default() });
    let mut phone = at_menu(InputMethod::Touch, folder);
    phone.tap("menu-continue");
    phone.wait_for("match");
    leave_match(&mut phone, InputMethod::Touch);
    assert!(phone.shows("Wave 2"));

    // Starting a new run asks first, and a new run that clears no wave leaves the saved one alone.
    phone.tap("menu-lesson");
    phone.assert_text_fits();
    phone.back();
    phone.tap("menu-play");
    assert!(phone.shows("Reef, wave 2"));
    phone.tap("replace-confirm");
    phone.wait_for("match");
    leave_match(&mut phone, InputMethod::Touch);
    let before = on_disk(&phone).records(&PlayerIdentity::Guest);
    phone.tap("menu-continue");
    run_until(&mut [&mut phone], "the results", |phone| {
        phone.screen() == "results" && phone.shell.ui().screen_seconds() > 1.0
    });
    assert!(phone.shows("Hard") && phone.shows("500") && phone.shows("10:"));
    phone.assert_text_fits();
    let store = on_disk(&phone);
    let PlayerRecords { dives, kills, recent, .. } = store.records(&PlayerIdentity::Guest);
    assert_eq!((store.saved_run(&PlayerIdentity::Guest), before.kills, kills), (None, 27, 27));
    assert_eq!((dives, recent.len(), recent[0].outcome), (before.dives, before.recent.len(), MatchOutcome::Finished));
    phone.tap("results-menu");
    assert!(!phone.shows("Continue"));
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn on_a_lan_each_picks_their_own_and_nobody_can_hold_up_the_next_wave() {
    on_a_private_network(|| {
        let [mut host, mut guest] = ["Ada", "Grace"].map(|name| {
            let launch =
                with_a_first_wave_that_clears_itself(Launch { guest_name: Some(name.to_owned()), ..test_launch() });
            TestPhone::start(launch, "en", TempDir::new().unwrap(), Vec2::new(1280.0, 720.0), 2.0, Insets::default())
        });
        ["login-guest", "menu-host", "host-open"].into_iter().for_each(|key| host.tap(key));
        host.wait_for("lobby");
        host.tap("setup-difficulty");
        ["login-guest", "menu-join"].into_iter().for_each(|key| guest.tap(key));
        run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
        guest.tap("join-title");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby" && phone.shows("Hard"));
        host.tap("lobby-start");
        run_until(&mut [&mut host, &mut guest], "the cards", are_cards_ready);
        guest.tap("upgrades-choose");

        let held = |phone: &TestPhone| {
            Vec::from_iter(phone.shell.scoreboard().unwrap().lines.iter().map(|line| line.state.upgrades.len()))
        };
        run_until(&mut [&mut host, &mut guest], "the guest's pick", |phone| held(phone) != [0, 0]);
        assert_eq!((host.screen(), guest.screen(), held(&host).iter().sum::<usize>()), ("upgrades", "match", 1));
        run_until(&mut [&mut host, &mut guest], "the second wave", |phone| match_state(phone).mode.wave() == Some(2));
        assert_eq!(
            (held(&guest), host.screen(), match_state(&guest).difficulty),
            (vec![1, 1], "match", Difficulty::Hard)
        );
        guest.shell.save_and_leave();
        let records = on_disk(&guest).records(&PlayerIdentity::Guest);
        assert_eq!((records.best_wave, records.best_together().map(|best| best.wave)), (0, Some(2)));
    });
}
