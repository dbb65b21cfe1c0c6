//! A solo run in the whole game: the lesson, the cards, the briefings, and Continue.

use glam::Vec2;
use shoalfire::app::input::{Event, Key};
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{Outcome, Outing, Player, Records, SavedRun, Store};
use shoalfire::app::{Launch, Shortcut};
use shoalfire::engine::content::Assets;
use shoalfire::game::content::Content;
use shoalfire::game::difficulty::Difficulty;
use shoalfire::game::modes::{Checkpoint, Standing, Task};
use shoalfire::net::room::Setup;
use shoalfire::view::hud::skip_button;
use tempfile::TempDir;

use crate::handset::{idle, is_on_a_private_network, launch, run, Handset};
use crate::ways::Way;

/// At the menu on the smallest screen, with the game's own waves in a cove that has a low school and a shark.
fn at_menu(way: Way, folder: TempDir) -> Handset {
    let mut launch = Launch { touch: way == Way::Touch, ..launch() };
    let cove = launch.assets.text("levels/reef.ron").unwrap().replace("fusilier", "sardine");
    launch
        .assets
        .insert("levels/reef.ron", cove.replace("pickups:", "animals: [(blueprint: \"shark\", at: (9, 9))], pickups:"));
    launch.assets.insert("modes/survival.ron", Assets::built_in().text("modes/survival.ron").unwrap());
    let insets = Insets { right: if launch.touch { 60.0 } else { 0.0 }, ..Insets::default() };
    let mut phone = Handset::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, insets);
    phone.press(way, "login-guest");
    phone
}

fn with_a_first_wave_that_clears_itself(mut launch: Launch) -> Launch {
    launch.assets.insert("blueprints/mayfly.ron", "(extends: \"target\", components: (Expires: (seconds: 0.2)))");
    let waves = launch.assets.text("modes/survival.ron").unwrap().replace("target", "mayfly");
    launch.assets.insert("modes/survival.ron", waves.replace("rest_seconds: 9", "rest_seconds: 1, choice_seconds: 8"));
    launch
}

/// A folder in which the guest has a run saved.
fn saved(checkpoint: Checkpoint) -> TempDir {
    let (folder, mode, level) = (TempDir::new().unwrap(), "survival".to_owned(), "reef".to_owned());
    let run = SavedRun {
        mode,
        level,
        difficulty: Difficulty::Hard,
        bots: 0,
        seed: 1,
        ticks: 36_000,
        checkpoint,
        counted: None,
    };
    Store::open(Some(folder.path())).save_run(&Player::Guest, Some(run));
    folder
}

fn after(cleared: u16) -> Checkpoint {
    Checkpoint { cleared, score: 500, kills: 7, health: 1, ..Checkpoint::default() }
}

fn on_disk(phone: &Handset) -> Store {
    Store::open(Some(phone.folder.path()))
}

fn standing(phone: &Handset) -> Standing {
    phone.shell.scoreboard().unwrap().standing
}

/// And are past their first moment, in which they are deaf.
fn are_cards_up(phone: &Handset) -> bool {
    phone.screen() == "upgrades" && phone.shell.ui().screen_seconds() > 0.46
}

fn await_cards(phone: &mut Handset) {
    run(&mut [phone], "the cards", are_cards_up);
}

fn await_held(phone: &mut Handset, count: usize) {
    run(&mut [phone], "a saved pick", |phone| {
        phone.shell.store().saved_run(&Player::Guest).unwrap().checkpoint.upgrades.len() == count
    });
}

fn leave(phone: &mut Handset, way: Way) {
    phone.key(Key::Escape);
    phone.proofread();
    phone.press(way, "pause-leave");
    phone.proofread();
    phone.press(way, "leave-confirm");
}

#[test]
fn the_first_dive_opens_with_the_lesson_which_is_skipped_remembered_and_replayed() {
    for way in [Way::Touch, Way::Keyboard] {
        let mut phone = at_menu(way, TempDir::new().unwrap());
        phone.press(way, "menu-play");
        phone.wait_for("match");
        idle(&mut [&mut phone], 1.1);
        assert_eq!(standing(&phone).task, Some(Task::Hide));
        assert_eq!([phone.shows("thumb"), phone.shows("mouse")], [way == Way::Touch, way != Way::Touch]);
        phone.proofread();
        match way {
            Way::Touch => {
                phone.send(&[Event::FingerDown(0, skip_button(&phone.shell.ui().painter).center()), Event::FingerUp(0)])
            }
            _ => phone.key(Key::Enter),
        }
        run(&mut [&mut phone], "the first briefing", |phone| phone.shows("SKITTER"));
        assert!(on_disk(&phone).has_had_lesson(&Player::Guest));

        for (button, task) in [("menu-play", None), ("menu-lesson", Some(Task::Hide))] {
            leave(&mut phone, way);
            phone.press(way, button);
            phone.wait_for("match");
            assert_eq!(standing(&phone).task, task);
        }
    }
}

#[test]
fn every_card_fits_in_every_language_and_is_listed_in_the_pause() {
    let count = Content::load(&Assets::built_in()).unwrap().upgrades().count();
    let mut phone = at_menu(Way::Touch, saved(after(count as u16)));
    phone.proofread();
    phone.tap("menu-continue");
    for held in 1..=count {
        await_cards(&mut phone);
        phone.proofread();
        phone.tap("upgrades-choose");
        await_held(&mut phone, held);
    }
    phone.back();
    assert_eq!(phone.shell.ui().controls().filter(|(key, ..)| *key == "upgrades-held").count(), 1 + count);
    phone.proofread();
}

#[test]
fn cards_wait_for_a_solo_player_who_picks_by_mouse_arrows_or_number() {
    let mut phone = at_menu(Way::Mouse, saved(after(3)));
    phone.press(Way::Mouse, "menu-continue");
    await_cards(&mut phone);
    idle(&mut [&mut phone], 0.2);
    let ticks = phone.ticks();
    idle(&mut [&mut phone], 0.3);
    assert!(phone.ticks() == ticks && !phone.shell.input().is_captured());
    let picks: [fn(&mut Handset); 3] = [
        |phone| phone.press_nth(Way::Mouse, "upgrades-choose", 1),
        |phone| phone.press_nth(Way::Keyboard, "upgrades-choose", 2),
        |phone| phone.key(Key::Key2),
    ];
    for (index, pick) in picks.into_iter().enumerate() {
        await_cards(&mut phone);
        pick(&mut phone);
        await_held(&mut phone, index + 1);
    }
    run(&mut [&mut phone], "the briefing", |phone| phone.shows("BULWARK"));
    assert!(phone.shell.input().is_captured());
}

#[test]
fn every_briefing_fits_in_every_language() {
    let upgrades = ["drum", "barbs", "choke", "moray"].map(str::to_owned).to_vec();
    for (cleared, name) in (0..).zip(["SKITTER", "LANCER", "DRIFTER", "BULWARK", "DREDGER"]) {
        let mut phone = at_menu(Way::Touch, saved(Checkpoint { upgrades: upgrades.clone(), ..after(cleared) }));
        phone.tap("menu-continue");
        run(&mut [&mut phone], name, |phone| phone.shows(name));
        phone.proofread();
    }
}

#[test]
fn the_command_line_saves_its_run_only_where_there_is_none_to_lose() {
    for earlier in [Some(3), None] {
        let shortcut = Some(Shortcut::Play { setup: Setup::default(), seed: None, lesson: false });
        let folder = earlier.map_or_else(|| TempDir::new().unwrap(), |cleared| saved(after(cleared)));
        let launch = with_a_first_wave_that_clears_itself(Launch { shortcut, ..launch() });
        let mut phone = Handset::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default());
        await_cards(&mut phone);
        let cleared = on_disk(&phone).saved_run(&Player::Guest).map(|run| run.checkpoint.cleared);
        assert_eq!(cleared, earlier.or(Some(1)));
    }
}

#[test]
fn a_run_that_is_left_is_continued_and_one_that_is_lost_is_gone_and_counted_once() {
    // The records have another match, and nothing of this run, as when a phone ends the game unasked.
    let folder = saved(Checkpoint { upgrades: vec!["drum".to_owned()], ..after(1) });
    Store::open(Some(folder.path())).add_outing(&Player::Guest, Outing { kills: 20, ..Outing::default() });
    let mut phone = at_menu(Way::Touch, folder);
    phone.tap("menu-continue");
    phone.wait_for("match");
    leave(&mut phone, Way::Touch);
    assert!(phone.shows("Wave 2"));

    // A new run is asked about, and one that gets nowhere leaves it alone.
    phone.tap("menu-lesson");
    phone.proofread();
    phone.back();
    phone.tap("menu-play");
    assert!(phone.shows("Reef, wave 2"));
    phone.tap("replace-confirm");
    phone.wait_for("match");
    leave(&mut phone, Way::Touch);
    let before = on_disk(&phone).records(&Player::Guest);
    phone.tap("menu-continue");
    run(&mut [&mut phone], "the results", |phone| {
        phone.screen() == "results" && phone.shell.ui().screen_seconds() > 1.0
    });
    assert!(phone.shows("Hard") && phone.shows("500") && phone.shows("10:"));
    phone.proofread();
    let store = on_disk(&phone);
    let Records { dives, kills, recent, .. } = store.records(&Player::Guest);
    assert_eq!((store.saved_run(&Player::Guest), before.kills, kills), (None, 27, 27));
    assert_eq!((dives, recent.len(), recent[0].outcome), (before.dives, before.recent.len(), Outcome::Finished));
    phone.tap("results-menu");
    assert!(!phone.shows("Continue"));
}

#[test]
fn on_a_lan_each_picks_their_own_and_nobody_can_hold_up_the_next_wave() {
    if !is_on_a_private_network() {
        return;
    }
    let [mut host, mut guest] = ["Ada", "Grace"].map(|name| {
        let launch = with_a_first_wave_that_clears_itself(Launch { guest_name: Some(name.to_owned()), ..launch() });
        Handset::start(launch, "en", TempDir::new().unwrap(), Vec2::new(1280.0, 720.0), 2.0, Insets::default())
    });
    ["login-guest", "menu-host", "host-open"].into_iter().for_each(|key| host.tap(key));
    host.wait_for("lobby");
    host.tap("setup-difficulty");
    ["login-guest", "menu-join"].into_iter().for_each(|key| guest.tap(key));
    run(&mut [&mut guest], "a listing", |phone| phone.shell.ui().controls().any(|(key, ..)| key == "join-title"));
    guest.tap("join-title");
    run(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby" && phone.shows("Hard"));
    host.tap("lobby-start");
    run(&mut [&mut host, &mut guest], "the cards", are_cards_up);
    guest.tap("upgrades-choose");

    let held = |phone: &Handset| {
        Vec::from_iter(phone.shell.scoreboard().unwrap().lines.iter().map(|line| line.tally.upgrades.len()))
    };
    run(&mut [&mut host, &mut guest], "the guest's pick", |phone| held(phone) != [0, 0]);
    assert_eq!((host.screen(), guest.screen(), held(&host).iter().sum::<usize>()), ("upgrades", "match", 1));
    run(&mut [&mut host, &mut guest], "the second wave", |phone| standing(phone).wave == 2);
    assert_eq!((held(&guest), host.screen(), standing(&guest).difficulty), (vec![1, 1], "match", Difficulty::Hard));
}
