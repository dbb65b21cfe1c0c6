//! Languages, keys and the picture, changed on the screen: what each does at once, and after a restart.

use glam::Vec2;
use shoalfire::app::input::{Action, Event, Key, MouseButton, Switch};
use shoalfire::app::platform::{Activity, Insets, Phone};
use shoalfire::app::store::{Settings, Store};
use shoalfire::app::{Launch, Shell};
use tempfile::TempDir;

use crate::handset::{launch, Handset};
use crate::ways::Way::Mouse;

/// Its name has a character that Unicode has not assigned, so no font has it.
const FONTLESS: (&str, &str) = ("strings/tlh/all.ftl", "language-name = Klingon \u{dfff0}\n");

fn desk(launch: Launch, system: &str, folder: TempDir) -> Handset {
    Handset::start(Launch { touch: false, ..launch }, system, folder, Vec2::new(1280.0, 720.0), 1.0, Insets::default())
}

fn in_settings(launch: Launch, system: &str, page: &str) -> Handset {
    let mut desk = desk(launch, system, TempDir::new().unwrap());
    ["login-guest", "menu-settings", page].into_iter().for_each(|key| desk.press(Mouse, key));
    desk
}

fn restart(old: Handset, system: &str) -> Handset {
    old.shell.close();
    desk(launch(), system, old.folder)
}

fn forcing(code: &str) -> Launch {
    Launch { language: Some(code.to_owned()), ..launch() }
}

/// Chooses an action's first slot, and presses `switch`.
fn rebind(desk: &mut Handset, action: Action, switch: Switch) {
    desk.press_nth(Mouse, "keys-advice", 2 * Action::all(3).position(|listed| listed == action).unwrap());
    match switch {
        Switch::Key(key) => desk.key(key),
        Switch::Mouse(button) => desk.click(button),
    }
    desk.send(&[]);
}

fn keys_of(desk: &Handset, action: Action) -> Vec<&'static str> {
    desk.shell.store().settings.keys.of(action).filter_map(Switch::name).collect()
}

#[test]
fn the_language_follows_the_system_even_if_that_changes() {
    for (system, words) in
        [("ru-RU", "Играть как гость"), ("zh-Hans-CN", "以游客"), ("es-419", "Jugar"), ("fi", "Play as")]
    {
        assert!(desk(launch(), system, TempDir::new().unwrap()).shows(words), "{system}");
    }
    let mut phone = Handset::new("Ada");
    phone.leave();
    phone.activity.created(phone.folder.path().to_owned(), "es".to_owned(), 2.625, true);
    phone.come_back();
    assert!(phone.shows("Jugar como invitado"));
}

#[test]
fn a_chosen_language_overrules_the_flag_at_once_and_the_system_for_good() {
    let mut desk = in_settings(forcing("zh"), "es", "settings-language");
    assert!(desk.shows("完成") && desk.shows("Русский"));
    desk.press_nth(Mouse, "language-name", 3);
    desk.press(Mouse, "settings-done");
    assert!(desk.shows("Играть") && desk.shows("Гость"));
    assert!(restart(desk, "es").shows("Играть как гость"));
}

#[test]
fn a_mod_s_language_is_offered_only_if_a_font_has_it() {
    let mut modded = launch();
    modded.assets.insert("strings/eo/all.ftl", "language-name = Esperanto\nsettings-done = Finiĝis\n");
    modded.assets.insert(FONTLESS.0, format!("{}settings-done = Qapla\n", FONTLESS.1));
    let mut desk = in_settings(modded, "tlh", "settings-language");
    assert!(desk.shows("Done") && desk.shows("Esperanto") && !desk.shows("Klingon"));
    desk.press_nth(Mouse, "language-name", 2);
    assert!(desk.shows("Finiĝis") && desk.shows("Picture"));
}

#[test]
fn a_forced_language_that_cannot_be_shown_is_refused_with_the_cause() {
    for (code, cause) in [("fi", "there are en, es, ru, tlh, zh"), ("tlh", "no font")] {
        let mut launch = forcing(code);
        launch.assets.insert(FONTLESS.0, FONTLESS.1);
        let fault = Shell::new(launch, Box::new(Phone::new(Activity::new(drop), None))).err().unwrap();
        assert!(fault.to_string().contains(cause), "{fault}");
    }
}

#[test]
fn a_key_is_rebound_swapped_cleared_and_reset() {
    let mut desk = in_settings(launch(), "en", "settings-controls");
    // The arrows and Tab work the menu, and must be bound instead of obeyed.
    rebind(&mut desk, Action::Jump, Switch::Key(Key::Down));
    rebind(&mut desk, Action::Strike, Switch::Mouse(MouseButton::Middle));
    assert_eq!([Action::Jump, Action::Strike].map(|action| keys_of(&desk, action)), [["↓"], ["Middle button"]]);

    rebind(&mut desk, Action::Reload, Switch::Key(Key::Tab));
    assert_eq!([Action::Reload, Action::Scores].map(|action| keys_of(&desk, action)), [["Tab"], ["R"]]);
    assert!(desk.shows("“Scores” is now on R"));
    rebind(&mut desk, Action::Boost, Switch::Key(Key::Backspace));
    rebind(&mut desk, Action::Boost, Switch::Mouse(MouseButton::Left));
    assert!(keys_of(&desk, Action::Fire).is_empty() && desk.shows("“Fire” now has none"));

    for reserved in [Key::Escape, Key::Enter, Key::LeftSuper] {
        rebind(&mut desk, Action::Zoom, Switch::Key(reserved));
        assert_eq!((desk.screen(), keys_of(&desk, Action::Zoom)), ("settings", vec!["Right button"]));
    }
    let chosen = desk.shell.store().settings.clone();
    assert_eq!(Store::open(Some(desk.folder.path())).settings, chosen);
    desk.press(Mouse, "keys-reset");
    assert_eq!(desk.shell.store().settings, Settings::default());
}

#[test]
fn a_slot_stops_waiting_for_a_player_who_has_only_a_mouse() {
    let mut desk = in_settings(launch(), "en", "settings-controls");
    desk.press(Mouse, "keys-advice");
    assert!(desk.shows("Press a key"));
    desk.shell.frame(Vec2::new(1280.0, 720.0), 6.0, |_, _| {}).unwrap();
    desk.send(&[]);
    desk.press(Mouse, "settings-done");
    assert_eq!((desk.screen(), &desk.shell.store().settings), ("menu", &Settings::default()));
}

#[test]
fn hints_and_the_list_of_controls_name_the_player_s_keys() {
    let mut desk = in_settings(launch(), "en", "settings-controls");
    rebind(&mut desk, Action::Lure, Switch::Key(Key::Kp7));
    rebind(&mut desk, Action::Scores, Switch::Key(Key::M));
    let mut desk = restart(desk, "en");
    ["login-guest", "title-aquarium"].into_iter().for_each(|key| desk.press(Mouse, key));
    desk.wait_for("aquarium");
    desk.press(Mouse, "aquarium-swim");
    assert!(desk.shows("Num 7 drops a lure"));
    desk.key(Key::Tab);
    desk.send(&[]);
    assert_eq!(desk.screen(), "match");
    desk.key(Key::M);
    desk.wait_for("aquarium");
    ["results-menu", "setup-mode", "menu-play"].into_iter().for_each(|key| desk.press(Mouse, key));
    desk.wait_for("match");
    desk.send(&[Event::FocusLost, Event::FocusRegained]);
    desk.press(Mouse, "pause-controls");
    assert!(desk.shows("Num 7") && !desk.shows("Tab"));
}

#[test]
fn no_message_spells_out_a_key_that_can_be_rebound() {
    let assets = launch().assets;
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
    let mut desk = desk(launch(), "en", TempDir::new().unwrap());
    ["login-guest", "menu-play"].into_iter().for_each(|key| desk.press(Mouse, key));
    desk.wait_for("match");
    desk.key(Key::Escape);
    desk.wait_for("pause");
    ["pause-settings", "settings-picture"].into_iter().for_each(|key| desk.press(Mouse, key));
    let view = |desk: &Handset| {
        let (camera, detail) = desk.shell.view().unwrap();
        ((camera.lens.y.atan() * 2.0).to_degrees().round(), detail.rows)
    };
    assert_eq!(view(&desk), (70.0, 2160));
    desk.press(Mouse, "settings-quality");
    desk.send(&[Event::PointerMoved(desk.control("settings-field-of-view").0.at(0.99, 0.7))]);
    desk.click(MouseButton::Left);
    assert_eq!(view(&desk), (100.0, 540));
}

#[test]
fn the_interface_grows_at_once_and_never_past_the_room_that_layouts_need() {
    let mut desk = in_settings(launch(), "en", "settings-picture");
    let height_px = |desk: &Handset, key| desk.control(key).0.size().y * desk.shell.ui().painter.px_per_dp();
    let usual = height_px(&desk, "settings-done");
    (0..3).for_each(|_| desk.press(Mouse, "settings-size"));
    assert!((height_px(&desk, "settings-done") / usual - 1.5).abs() < 0.01);
    let mut desk = restart(desk, "en");
    assert_eq!(desk.shell.ui().painter.px_per_dp(), 1.5);
    desk.shell.frame(Vec2::new(800.0, 450.0), 0.1, |_, _| {}).unwrap();
    assert_eq!(desk.shell.ui().painter.screen().size(), Vec2::new(640.0, 360.0));
}

#[test]
fn every_setting_for_comfort_reaches_the_painter_and_is_kept() {
    let mut desk = in_settings(launch(), "en", "settings-access");
    let flags = |desk: &Handset| {
        let comfort = desk.shell.ui().painter.comfort;
        [comfort.reduced_motion, comfort.reduced_flashes, comfort.safe_marks, comfort.sound_cues]
    };
    for (index, key) in
        ["settings-motion", "settings-flashes", "settings-marks", "settings-cues"].into_iter().enumerate()
    {
        desk.press(Mouse, key);
        assert_eq!(flags(&desk), [0, 1, 2, 3].map(|flag| flag <= index));
    }
    assert_eq!(flags(&restart(desk, "en")), [true; 4]);
}
