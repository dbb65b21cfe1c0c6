//! Languages, keys and the picture, changed on the screen: what each does at once, and after a restart.

use glam::Vec2;
use shoalfire::app::input::{InputAction, InputEvent, Key, KeyOrButton, MouseButton};
use shoalfire::app::platform::{Insets, PhoneBridge, PhonePlatform};
use shoalfire::app::store::{Settings, Store};
use shoalfire::app::{Launch, Shell};
use tempfile::TempDir;

use crate::input_method::InputMethod::Mouse;
use crate::test_phone::{test_launch, TestPhone};

/// A language whose name has a character that Unicode has not assigned, so no font has it.
const FONTLESS: (&str, &str) = ("strings/tlh/all.ftl", "language-name = Klingon \u{dfff0}\n");

fn computer(launch: Launch, system: &str, folder: TempDir) -> TestPhone {
    TestPhone::start(
        Launch { touch: false, ..launch },
        system,
        folder,
        Vec2::new(1280.0, 720.0),
        1.0,
        Insets::default(),
    )
}

fn in_settings(launch: Launch, system: &str, page: &str) -> TestPhone {
    let mut pc = computer(launch, system, TempDir::new().unwrap());
    ["login-guest", "menu-settings", page].into_iter().for_each(|key| pc.press(Mouse, key));
    pc
}

fn restart(old: TestPhone, system: &str) -> TestPhone {
    old.shell.close();
    computer(test_launch(), system, old.folder)
}

/// The settings, but for the one that the login has made up.
fn without_nickname(pc: &TestPhone) -> Settings {
    Settings { nickname: String::new(), ..pc.shell.store().settings.clone() }
}

fn forcing(code: &str) -> Launch {
    Launch { language: Some(code.to_owned()), ..test_launch() }
}

/// Chooses an action's first slot, and presses `switch`.
fn rebind(pc: &mut TestPhone, action: InputAction, switch: KeyOrButton) {
    pc.press_nth(Mouse, "keys-advice", 2 * InputAction::all(3).position(|listed| listed == action).unwrap());
    match switch {
        KeyOrButton::Key(key) => pc.key(key),
        KeyOrButton::Mouse(button) => pc.click(button),
    }
    pc.send(&[]);
}

fn keys_of(pc: &TestPhone, action: InputAction) -> Vec<&'static str> {
    pc.shell.store().settings.keys.of(action).filter_map(KeyOrButton::name).collect()
}

#[test]
fn the_language_follows_the_system_even_if_that_changes() {
    for (system, words) in
        [("ru-RU", "Играть как гость"), ("zh-Hans-CN", "以游客"), ("es-419", "Jugar"), ("fi", "Play as")]
    {
        assert!(computer(test_launch(), system, TempDir::new().unwrap()).shows(words), "{system}");
    }
    let mut phone = TestPhone::new("Ada");
    phone.go_to_background();
    phone.bridge.on_create(phone.folder.path().to_owned(), "es".to_owned(), 2.625, true);
    phone.return_to_foreground();
    assert!(phone.shows("Jugar como invitado"));
}

#[test]
fn a_chosen_language_overrules_the_flag_at_once_and_the_system_for_good() {
    let mut pc = in_settings(forcing("zh"), "es", "settings-language");
    assert!(pc.shows("完成") && pc.shows("Русский"));
    pc.press_nth(Mouse, "language-name", 3);
    pc.press(Mouse, "settings-done");
    assert!(pc.shows("Играть") && pc.shows("Настройки"));
    assert!(restart(pc, "es").shows("Играть как гость"));
}

#[test]
fn a_mod_s_language_is_offered_only_if_a_font_has_it() {
    let mut modded = test_launch();
    modded.assets.insert("strings/eo/all.ftl", "language-name = Esperanto\nsettings-done = Finiĝis\n");
    modded.assets.insert(FONTLESS.0, format!("{}settings-done = Qapla\n", FONTLESS.1));
    let mut pc = in_settings(modded, "tlh", "settings-language");
    assert!(pc.shows("Done") && pc.shows("Esperanto") && !pc.shows("Klingon"));
    pc.press_nth(Mouse, "language-name", 2);
    assert!(pc.shows("Finiĝis") && pc.shows("Picture"));
}

#[test]
fn a_forced_language_that_cannot_be_shown_is_refused_with_the_cause() {
    for (code, cause) in [("fi", "there are en, es, ru, tlh, zh"), ("tlh", "no font")] {
        let mut launch = forcing(code);
        launch.assets.insert(FONTLESS.0, FONTLESS.1);
        let error = Shell::new(launch, Box::new(PhonePlatform::new(PhoneBridge::new(drop), None))).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_key_is_rebound_swapped_cleared_and_reset() {
    let mut pc = in_settings(test_launch(), "en", "settings-controls");
    // The arrows and Tab normally move through the menu, and here must be bound instead.
    rebind(&mut pc, InputAction::Jump, KeyOrButton::Key(Key::Down));
    rebind(&mut pc, InputAction::Strike, KeyOrButton::Mouse(MouseButton::Middle));
    assert_eq!([InputAction::Jump, InputAction::Strike].map(|action| keys_of(&pc, action)), [["↓"], ["Middle button"]]);

    rebind(&mut pc, InputAction::Reload, KeyOrButton::Key(Key::Tab));
    assert_eq!([InputAction::Reload, InputAction::Scores].map(|action| keys_of(&pc, action)), [["Tab"], ["R"]]);
    assert!(pc.shows("“Scores” is now on R"));
    rebind(&mut pc, InputAction::Boost, KeyOrButton::Key(Key::Backspace));
    rebind(&mut pc, InputAction::Boost, KeyOrButton::Mouse(MouseButton::Left));
    assert!(keys_of(&pc, InputAction::Fire).is_empty() && pc.shows("“Fire” now has none"));

    for reserved in [Key::Escape, Key::Enter, Key::LeftSuper] {
        rebind(&mut pc, InputAction::Zoom, KeyOrButton::Key(reserved));
        assert_eq!((pc.screen(), keys_of(&pc, InputAction::Zoom)), ("settings", vec!["Right button"]));
    }
    let chosen = pc.shell.store().settings.clone();
    assert_eq!(Store::open(Some(pc.folder.path())).settings, chosen);
    pc.press(Mouse, "keys-reset");
    assert_eq!(without_nickname(&pc), Settings::default());
}

#[test]
fn a_slot_stops_waiting_for_a_player_who_has_only_a_mouse() {
    let mut pc = in_settings(test_launch(), "en", "settings-controls");
    pc.press(Mouse, "keys-advice");
    assert!(pc.shows("Press a key"));
    pc.shell.frame(Vec2::new(1280.0, 720.0), 6.0, |_, _| {}).unwrap();
    pc.send(&[]);
    pc.press(Mouse, "settings-done");
    assert_eq!((pc.screen(), without_nickname(&pc)), ("menu", Settings::default()));
}

#[test]
fn hints_and_the_list_of_controls_name_the_player_s_keys() {
    let mut pc = in_settings(test_launch(), "en", "settings-controls");
    rebind(&mut pc, InputAction::Lure, KeyOrButton::Key(Key::Kp7));
    rebind(&mut pc, InputAction::Scores, KeyOrButton::Key(Key::M));
    let mut pc = restart(pc, "en");
    ["login-guest", "title-aquarium"].into_iter().for_each(|key| pc.press(Mouse, key));
    pc.wait_for("aquarium");
    pc.press(Mouse, "aquarium-swim");
    assert!(pc.shows("Num 7 drops a lure"));
    pc.key(Key::Tab);
    pc.send(&[]);
    assert_eq!(pc.screen(), "match");
    pc.key(Key::M);
    pc.wait_for("sliders");
    ["loading-back", "results-menu", "setup-mode", "menu-play"].into_iter().for_each(|key| pc.press(Mouse, key));
    pc.wait_for("match");
    pc.send(&[InputEvent::FocusLost, InputEvent::FocusRegained]);
    pc.press(Mouse, "pause-controls");
    assert!(pc.shows("Num 7") && !pc.shows("Tab"));
}

#[test]
fn no_message_spells_out_a_key_that_can_be_rebound() {
    let assets = test_launch().assets;
    for path in assets.paths("strings", "ftl").filter(|path| !path.ends_with("/settings.ftl")) {
        let text = assets.text(path).unwrap();
        let words = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(|line| line.split(|next: char| !next.is_alphanumeric() && next != '°'));
        let keys = ["Shift", "Ctrl", "Tab", "Space", "WASD", "W", "C", "Q", "R", "F"];
        assert_eq!(Vec::from_iter(words.filter(|word| keys.contains(word))), [""; 0], "{path}");
    }
}

#[test]
fn field_of_view_and_quality_change_the_picture_behind_the_open_menu() {
    let mut pc = computer(test_launch(), "en", TempDir::new().unwrap());
    ["login-guest", "menu-play"].into_iter().for_each(|key| pc.press(Mouse, key));
    pc.wait_for("match");
    pc.key(Key::Escape);
    pc.wait_for("pause");
    ["pause-settings", "settings-picture"].into_iter().for_each(|key| pc.press(Mouse, key));
    let view = |pc: &TestPhone| {
        let (camera, detail) = pc.shell.view().unwrap();
        ((camera.tan_half_fov.y.atan() * 2.0).to_degrees().round(), detail.max_height)
    };
    assert_eq!(view(&pc), (70.0, 2160));
    pc.press(Mouse, "settings-quality");
    pc.send(&[InputEvent::PointerMoved(pc.control("settings-field-of-view").0.at(0.99, 0.7))]);
    pc.click(MouseButton::Left);
    assert_eq!(view(&pc), (100.0, 540));
}

#[test]
fn choosing_a_quality_or_a_number_of_fish_ends_the_automatic_choice_until_it_is_asked_for_again() {
    let mut pc = in_settings(test_launch(), "en", "settings-picture");
    let automatic = |pc: &TestPhone| [pc.shell.store().settings.auto_quality, pc.shell.store().settings.auto_fish];
    assert_eq!(automatic(&pc), [true, true]);
    pc.press(Mouse, "settings-quality");
    assert_eq!(automatic(&pc), [false, true]);
    pc.press(Mouse, "settings-fish");
    assert_eq!(automatic(&pc), [false, false]);
    (0..3).for_each(|_| pc.press(Mouse, "settings-quality"));
    pc.press(Mouse, "settings-auto-fish");
    assert_eq!(automatic(&restart(pc, "en")), [true, true]);
}

#[test]
fn the_interface_grows_at_once_and_never_past_the_room_that_layouts_need() {
    let mut pc = in_settings(test_launch(), "en", "settings-picture");
    let height_px = |pc: &TestPhone, key| pc.control(key).0.size().y * pc.shell.ui().painter.px_per_dp();
    let usual = height_px(&pc, "settings-done");
    (0..3).for_each(|_| pc.press(Mouse, "settings-size"));
    assert!((height_px(&pc, "settings-done") / usual - 1.5).abs() < 0.01);
    let mut pc = restart(pc, "en");
    assert_eq!(pc.shell.ui().painter.px_per_dp(), 1.5);
    pc.shell.frame(Vec2::new(800.0, 450.0), 0.1, |_, _| {}).unwrap();
    assert_eq!(pc.shell.ui().painter.screen().size(), Vec2::new(640.0, 360.0));
}

#[test]
fn every_accessibility_setting_reaches_the_painter_and_is_kept() {
    let mut pc = in_settings(test_launch(), "en", "settings-access");
    let flags = |pc: &TestPhone| {
        let accessibility = pc.shell.ui().painter.accessibility;
        [
            accessibility.reduced_motion,
            accessibility.reduced_flashes,
            accessibility.safe_marks,
            accessibility.sound_cues,
        ]
    };
    for (index, key) in
        ["settings-motion", "settings-flashes", "settings-marks", "settings-cues"].into_iter().enumerate()
    {
        pc.press(Mouse, key);
        assert_eq!(flags(&pc), [0, 1, 2, 3].map(|flag| flag <= index));
    }
    assert_eq!(flags(&restart(pc, "en")), [true; 4]);
}
