//! Rebinding keys and buttons, the hints that name them, and their saves.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shoalfire::app::input::{Bindings, InputAction, KeyOrButton, KeyboardLayout, PadBindings, PadButton, SLOTS};
use shoalfire::app::widgets::Ui;
use shoalfire::engine::content::parse;
use shoalfire::view::strings::Strings;

use super::*;

#[test]
fn a_rebound_action_follows_its_new_key_and_not_its_old() {
    let mut harness = ControlsHarness::new();
    harness.settings.keys.bind(InputAction::Jump, 0, Some(KeyOrButton::Mouse(MouseButton::Middle)));
    harness.settings.keys.bind(InputAction::Fire, 0, Some(KeyOrButton::Key(Key::LeftAlt)));
    harness.settings.keys.bind(InputAction::Forward, 0, Some(KeyOrButton::Key(Key::Z)));
    let old = harness.tick(&[key(Key::Space), ButtonDown(MouseButton::Left), key(Key::W)]);
    assert_eq!((old.buttons, old.stick()), (Buttons::NONE, Vec2::ZERO));
    let new = harness.tick(&[ButtonDown(MouseButton::Middle), key(Key::RightAlt), key(Key::Z)]);
    assert_eq!((new.buttons, new.stick()), (Buttons::JUMP | Buttons::FIRE, Vec2::Y));
}

#[test]
fn sensitivity_scales_the_turn_and_invert_flips_only_its_pitch() {
    let turn = |sensitivity, invert_look| {
        let mut harness = ControlsHarness {
            settings: Settings { sensitivity, invert_look, ..Settings::default() },
            ..ControlsHarness::new()
        };
        harness.input.set_captured(true);
        harness.frame(&[MouseMoved(Vec2::new(40.0, 20.0))]);
        harness.controls.look
    };
    assert!(turn(1.0, false).max_element() < 0.0);
    assert_eq!(turn(2.0, true), turn(1.0, false) * Vec2::new(2.0, -2.0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_key_ever_has_two_actions_and_all_survive_a_save(
        changes in prop::collection::vec((0..17_usize, 0..SLOTS, prop::sample::select(&["W", "E", "C", "Shift", "Space", "\\", "↑", "Left button", "Num 4", "4", "?"][..])), 0..30),
    ) {
        let (mut settings, actions) = (Settings::default(), Vec::from_iter(InputAction::all(6)));
        for (action, slot, name) in changes {
            settings.keys.bind(actions[action], slot, KeyOrButton::from_name(name));
        }
        let bound = Vec::from_iter(actions.iter().flat_map(|&action| settings.keys.of(action)));
        prop_assert!(bound.iter().enumerate().all(|(index, button)| !bound[..index].contains(button)));
        let saved = parse("settings.ron", &nanoserde::SerRon::serialize_ron(&settings)).unwrap();
        prop_assert_eq!(saved.read::<Settings>().unwrap().keys, settings.keys);
    }
}

/// A layout from its four rows, as `KeyboardLayout` lists them.
fn layout(rows: &str) -> KeyboardLayout {
    let mut characters = rows.chars().filter(|&character| character != ' ');
    KeyboardLayout::from_fn(|_| characters.next())
}

const US: &str = "`1234567890-= qwertyuiop[]\\ asdfghjkl;' zxcvbnm,./";
const FRENCH: &str = "²&é\"'(-è_çà)= azertyuiop^$* qsdfghjklmù wxcvbn,;:! <";
const RUSSIAN: &str = "ё1234567890-= йцукенгшщзхъ\\ фывапролджэ ячсмитьбю.";

#[test]
fn hints_follow_the_layout_and_name_what_is_printed_on_each_key() {
    let (mut ui, mut input) = (Ui::new(Strings::load(&built_in_assets()).unwrap()), Input::default());
    let thai = "_ๅ/-ภถุึคตจขช ๆไำพะัีรนยบลฃ ฟหกดเ้่าสวง ผปแอิืทมใฝ";
    for (rows, names) in [(FRENCH, "ZQA2"), (RUSSIAN, "ЦФЙ2"), (thai, "WAQ2"), (US, "WAQ2")] {
        input.set_layout(layout(rows));
        ui.begin(&input, 0.1);
        let shown = ["forward", "left", "lure", "weapon2"].map(|action| ui.strings.key_name(action).unwrap());
        assert_eq!(shown.concat(), names);
    }
}

#[test]
fn keys_saved_by_their_letters_keep_their_place_or_stay_put_if_the_layout_lacks_the_letter() {
    let mut keys = Bindings::default();
    keys.bind(InputAction::Jump, 1, KeyOrButton::from_name("-"));
    let names = |keys: Bindings, action| Vec::from_iter(keys.of(action).filter_map(KeyOrButton::name));
    let french = keys.by_position(&layout(FRENCH));
    assert_eq!(names(french, InputAction::Forward), ["Z", "↑"]);
    assert_eq!(names(french, InputAction::Weapon(1)), ["2"]);
    // The French minus is on the 6, which had never worked.
    assert_eq!(names(french, InputAction::Jump), ["Space", "6"]);
    assert!(names(french, InputAction::Weapon(5)).is_empty());
    assert_eq!([RUSSIAN, US].map(|rows| keys.by_position(&layout(rows))), [keys; 2]);
}

#[test]
fn a_save_that_names_what_does_not_exist_loses_only_that() {
    let text = r#"[(action: "fly", keys: ["W"]), (action: "jump", keys: ["F3", "J", "K"])]"#;
    let keys: Bindings = nanoserde::DeRon::deserialize_ron(text).unwrap();
    assert_eq!(keys.slots(InputAction::Jump), [None, Some(KeyOrButton::Key(Key::J))]);
    assert_eq!(keys.slots(InputAction::Forward), Bindings::default().slots(InputAction::Forward));
}

#[test]
fn marking_takes_no_key_or_button_that_a_save_from_before_it_had_bound() {
    let text = r#"[(action: "strike", keys: ["E", "V"]), (action: "fire", keys: ["Middle button", ""])]"#;
    let keys: Bindings = nanoserde::DeRon::deserialize_ron(text).unwrap();
    for keys in [keys, keys.by_position(&layout(US))] {
        let names = |action| Vec::from_iter(keys.of(action).filter_map(KeyOrButton::name));
        let bound = [InputAction::Strike, InputAction::Fire, InputAction::Mark].map(names);
        assert_eq!(bound, [vec!["E", "V"], vec!["Middle button"], vec!["X"]]);
    }
    let pad: PadBindings = nanoserde::DeRon::deserialize_ron(r#"[("boost", "left stick")]"#).unwrap();
    let bound = [InputAction::Boost, InputAction::Mark].map(|action| pad.button(action));
    assert_eq!(bound, [Some(PadButton::LeftStick), Some(PadButton::East)]);
}
