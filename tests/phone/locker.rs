//! Challenges and the locker in the whole game: earning by play, the notice, the results, and dressing for a room.

use std::fs;

use glam::{Vec2, Vec3Swizzles};
use shoalfire::app::input::{InputEvent, Key};
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{count_of, PlayerIdentity, Store, TouchLayout};
use shoalfire::app::touch::{PlacedLayout, TouchButton};
use shoalfire::app::{AssetLibrary, Launch, Shortcut};
use shoalfire::engine::geometry::direction;
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::components::{Body, Outfit, PlayerId};
use shoalfire::game::setup::MatchSetup;
use shoalfire::view::art::wardrobe::outfit_of;
use tempfile::TempDir;

use crate::input_method::InputMethod;
use crate::support::namespaces::on_a_private_network;
use crate::test_phone::{run_for, run_until, test_launch, TestPhone};

fn start(launch: Launch, folder: TempDir) -> TestPhone {
    let insets = Insets { right: if launch.touch { 60.0 } else { 0.0 }, ..Insets::default() };
    TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, insets)
}

/// The saves of a guest who has ambushed enough for the copper helmet.
fn with_a_helmet_unlocked() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("records.ron"), "(version: 2, data: (guest: (dives: 9, ambushes: 40)))").unwrap();
    folder
}

/// The small test level, whose rules are a mod, with two challenges of that mod's own. The first wave clears itself,
/// and the second is harmless.
fn with_own_challenges() -> Launch {
    let mut launch = test_launch();
    launch.assets.insert("challenges/pair.ron", "(feat: Kill, goal: 2, reward: \"suit_mint\")");
    launch.assets.insert("challenges/victor.ron", "(feat: Win, goal: 5, reward: \"suit_lime\")");
    launch.assets.insert("blueprints/mayfly.ron", "(extends: \"target\", components: (Expires: (seconds: 0.2)))");
    launch.assets.insert("blueprints/post.ron", "(extends: \"lancer\", components: (Brain: (tree: \"still\")))");
    let waves = launch.assets.text("modes/survival.ron").unwrap().replace("target", "mayfly");
    launch.assets.insert(
        "modes/survival.ron",
        waves.replace("\"skitter\", 12", "\"post\", 9").replace("rest_seconds: 9", "rest_seconds: 1"),
    );
    launch
}

fn count_on_disk(phone: &TestPhone, challenge: &str) -> u32 {
    count_of(&Store::open(Some(phone.folder.path())).locker(&PlayerIdentity::Guest).progress, challenge)
}

/// Puts a machine so many metres in front of the diver, and holds the trigger until it is dead.
fn kill_one(phone: &mut TestPhone, blueprint: &'static str, distance: f32) {
    let kills = |phone: &TestPhone| phone.shell.scoreboard().unwrap().lines[0].state.kills;
    let before = kills(phone);
    phone.on_server(move |game| {
        let Body { position, yaw, .. } = game.own_diver(PlayerId(0)).unwrap().body;
        let feet = game.level().on_floor((position + direction(yaw, 0.0) * distance).xz());
        game.add_machine(blueprint, Body::at(feet, yaw)).unwrap();
    });
    let placed = PlacedLayout::new(&TouchLayout::default(), phone.shell.ui().painter.safe_area());
    phone.send(&[InputEvent::FingerDown(1, placed.circle(TouchButton::Fire).center)]);
    run_until(&mut [phone], "a kill", |phone| kills(phone) > before);
    phone.send(&[InputEvent::FingerUp(1)]);
}

fn leave(phone: &mut TestPhone) {
    phone.back();
    ["pause-leave", "leave-confirm"].into_iter().for_each(|key| phone.tap(key));
}

fn await_second_wave(phone: &mut TestPhone) {
    run_until(&mut [phone], "the second wave", |phone| {
        phone.shell.scoreboard().is_some_and(|it| it.match_state.mode.wave() == Some(2))
    });
}

#[test]
fn a_kill_under_the_games_own_rules_counts_and_is_kept_when_the_match_is_left() {
    let shortcut = Some(Shortcut::Play { setup: MatchSetup::default(), seed: Some(1), tutorial: false });
    let launch = Launch { shortcut, touch: true, fish: Some(2_000), ..Launch::new(built_in_assets()) };
    let mut phone = start(launch, TempDir::new().unwrap());
    phone.wait_for("match");
    kill_one(&mut phone, "lancer", 2.0);
    leave(&mut phone);
    assert_eq!(count_on_disk(&phone, "scrap_merchant"), 1);
}

#[test]
fn a_challenge_is_earned_once_over_a_continued_run_announced_shown_in_the_results_and_worn() {
    let mut phone = start(with_own_challenges(), with_a_helmet_unlocked());
    ["login-guest", "menu-play"].into_iter().for_each(|key| phone.tap(key));
    await_second_wave(&mut phone);
    kill_one(&mut phone, "target", 7.0);
    leave(&mut phone);
    assert_eq!(count_on_disk(&phone, "pair"), 1);

    phone.tap("menu-continue");
    await_second_wave(&mut phone);
    kill_one(&mut phone, "target", 7.0);
    assert_eq!(phone.shell.ui().notice(), None, "the wave's first kill has been counted before");
    kill_one(&mut phone, "target", 7.0);
    assert_eq!(phone.shell.ui().notice(), Some("pair: done! You have unlocked the Seafoam Suit."));
    assert_eq!(["pair", "scrap_merchant"].map(|name| count_on_disk(&phone, name)), [2, 0]);

    phone.on_server(|game| game.kill_diver(PlayerId(0)));
    run_until(&mut [&mut phone], "the results", |it| it.screen() == "results" && it.shell.ui().notice().is_none());
    assert!(phone.shows("Unlocked: Seafoam Suit"));
    phone.assert_text_fits();
    phone.tap("earned");
    phone.press_nth(InputMethod::Touch, "cosmetic", 1);
    assert_eq!(Store::open(Some(phone.folder.path())).locker(&PlayerIdentity::Guest).worn, ["suit_mint"]);
    ["loading-back", "menu-play"].into_iter().for_each(|key| phone.tap(key));
    phone.wait_for("match");
    assert_ne!(phone.shell.scoreboard().unwrap().lines[0].state.outfit, Outfit::default());
}

#[test]
fn the_locker_works_by_each_input_method_and_keeps_on_only_what_is_unlocked() {
    for method in [InputMethod::Touch, InputMethod::Mouse, InputMethod::Keyboard, InputMethod::Gamepad] {
        let mut phone =
            start(Launch { touch: method == InputMethod::Touch, ..test_launch() }, with_a_helmet_unlocked());
        let worn = |phone: &TestPhone| phone.shell.store().locker(&PlayerIdentity::Guest).worn;
        ["login-guest", "locker-title"].into_iter().for_each(|key| phone.press(method, key));
        assert!(phone.shows("Old Copper Helmet") && phone.shows("New!") && phone.shows("1 of"));
        phone.press_nth(method, "cosmetic", 1);
        phone.press_nth(method, "cosmetic", 2);
        assert!(phone.shows("Read the Fish") && phone.shows("0 / 15") && phone.shows("trying it on"));
        assert_eq!(worn(&phone), ["helmet_copper"]);
        phone.press_nth(method, "cosmetic", 0);
        assert!(worn(&phone).is_empty());
        phone.press(method, "locker-challenges");
        phone.press_nth(method, "challenge", 3);
        assert!(phone.shows("trying it on"));
        phone.press(method, "loading-back");
        phone.press(method, "locker-title");
        assert!(phone.screen() == "locker" && !phone.shows("New!"));
        phone.key(Key::Escape);
        phone.wait_for("menu");
    }
}

#[test]
fn every_cosmetic_and_challenge_fits_in_every_language() {
    let mut phone = start(test_launch(), with_a_helmet_unlocked());
    ["login-guest", "locker-title"].into_iter().for_each(|key| phone.tap(key));
    let mut faults = phone.text_faults();
    phone.may_cut_text = true;
    for tab in ["locker-suits", "locker-helmets", "locker-trails"] {
        phone.tap(tab);
        for index in 0..phone.shell.ui().controls().filter(|(key, ..)| *key == "cosmetic").count() {
            phone.press_nth(InputMethod::Touch, "cosmetic", index);
            faults.extend(phone.text_faults());
        }
    }
    phone.tap("locker-challenges");
    faults.extend(phone.text_faults());
    faults.sort();
    faults.dedup();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[cfg_attr(not(has = "netns"), ignore = "needs network namespaces; see tools/test")]
fn a_guest_dresses_in_the_lobby_is_seen_so_by_the_host_and_has_their_win_counted_once() {
    on_a_private_network(|| {
        let [mut host, mut guest] = ["Ada", "Grace"].map(|name| {
            start(Launch { guest_name: Some(name.to_owned()), ..with_own_challenges() }, with_a_helmet_unlocked())
        });
        ["login-guest", "setup-mode", "setup-mode", "setup-mode", "menu-host", "host-open"]
            .into_iter()
            .for_each(|key| host.tap(key));
        host.wait_for("lobby");
        ["login-guest", "menu-join"].into_iter().for_each(|key| guest.tap(key));
        run_until(&mut [&mut guest], "a listing", |phone| phone.has_control("join-title"));
        guest.tap("join-title");
        run_until(&mut [&mut host, &mut guest], "the lobby", |phone| phone.screen() == "lobby");
        guest.tap("locker-title");
        guest.press_nth(InputMethod::Touch, "cosmetic", 1);
        host.tap("lobby-start");
        run_until(&mut [&mut host, &mut guest], "the duel", |phone| phone.screen() == "match");
        let copper = outfit_of(AssetLibrary::load(&built_in_assets()).unwrap().art.wardrobe.named("helmet_copper"));
        let lines = host.shell.scoreboard().unwrap().lines;
        assert!(lines.len() == 2 && lines.iter().all(|line| (line.state.outfit == copper) == (line.name == "Grace")));

        // The host forfeits by leaving, and the guest inherits the room and the result.
        run_for(&mut [&mut host, &mut guest], 4.0);
        host.shell.save_and_leave();
        run_until(&mut [&mut guest], "the recap", |it| {
            it.screen() == "results" && it.shell.ui().screen_seconds() > 0.6
        });
        guest.tap("locker-challenges");
        assert!(guest.shows("victor") && guest.shows("1 / 5"));
        guest.assert_text_fits();
        guest.shell.save_and_leave();
        assert_eq!([&host, &guest].map(|phone| count_on_disk(phone, "victor")), [0, 1]);
    });
}
