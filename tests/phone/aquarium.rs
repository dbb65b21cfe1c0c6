//! A visit to the aquarium: watching, riding, meeting its species, and changing sea.

use std::collections::BTreeSet;
use std::time::Duration;

use glam::Vec2;
use shoalfire::app::input::{InputEvent, Key, Modifiers, MouseButton, PadButton};
use shoalfire::app::platform::Insets;
use shoalfire::app::store::{PlayerIdentity, Store};
use shoalfire::app::touch::TouchButton;
use shoalfire::app::{Launch, Shortcut};
use shoalfire::game::built_in::built_in_assets;
use shoalfire::game::content::Content;
use shoalfire::game::level::Level;
use shoalfire::view::draw::camera::Camera;
use shoalfire::view::strings::Strings;
use tempfile::TempDir;

use crate::input_method::InputMethod;
use crate::test_phone::{test_launch, TestPhone};

/// Long frames keep these tests quick.
const FRAME_SECONDS: f32 = 0.1;
/// What lives on the real reef, in the order of a ride's hops.
const REEF: [&str; 8] = [
    "Sardine",
    "Bigeye snapper",
    "Yellowback fusilier",
    "Lyretail anthias",
    "Blackfin barracuda",
    "Glassfish",
    "Shark",
    "Reef manta ray",
];

fn visit(launch: Launch, folder: TempDir) -> TestPhone {
    let shortcut = Some(Shortcut::Aquarium { level: "reef".to_owned(), fish: Some(2_000) });
    let launch = Launch { shortcut, ..launch };
    let mut phone = TestPhone::start(launch, "en", folder, Vec2::new(1280.0, 720.0), 2.0, Insets::default());
    phone.wait_for("aquarium");
    phone.send(&[]);
    phone
}

fn visit_real_reef() -> TestPhone {
    visit(Launch { assets: built_in_assets(), ..test_launch() }, TempDir::new().unwrap())
}

fn camera(phone: &TestPhone) -> Camera {
    phone.shell.view().unwrap().0
}

/// Lets `seconds` pass, and returns the camera of each frame.
fn watch(phone: &mut TestPhone, seconds: f32) -> Vec<Camera> {
    let frame = |_| {
        phone.time.advance(Duration::from_secs_f32(FRAME_SECONDS));
        phone.frame_now(&[]);
        camera(phone)
    };
    (0..(seconds / FRAME_SECONDS) as u32).map(frame).collect()
}

fn distance_covered(cameras: &[Camera]) -> f32 {
    cameras.windows(2).map(|pair| pair[0].eye.distance(pair[1].eye)).sum()
}

fn species_met(phone: &TestPhone) -> Vec<String> {
    phone.shell.store().records(&PlayerIdentity::Guest).species_met
}

#[test]
#[ignore = "watches for minutes; see docs/testing.md"]
fn left_alone_it_shows_every_species_from_open_water_and_turns_gently() {
    let level = Level::bake(&Content::load(&built_in_assets()).unwrap(), "reef", &|_| {}).unwrap();
    let mut phone = visit_real_reef();
    assert!(!phone.has_control("rule-cohesion") && phone.has_control("aquarium-sliders"));
    let mut cameras = Vec::new();
    while species_met(&phone).len() < REEF.len() {
        cameras.extend(watch(&mut phone, 5.0));
        assert!(cameras.len() < 6_000, "ten minutes showed only {:?}", species_met(&phone));
    }
    assert!(cameras.iter().all(|camera| level.solids.distance(camera.eye) > 0.2));
    let turns = cameras.windows(2).map(|pair| pair[0].rotation.angle_between(pair[1].rotation) / FRAME_SECONDS);
    // Each cut is one such frame.
    let sharp = turns.filter(|&rate| rate > 1.0).count();
    assert!(sharp * 50 < cameras.len(), "{sharp} sharp turns in {} frames", cameras.len());
}

#[test]
fn a_ride_hops_through_every_species_and_names_each_in_every_language() {
    let mut phone = visit_real_reef();
    phone.tap("aquarium-guide");
    assert!(phone.shows("Not met yet") && !phone.shows("manta") && phone.shows(" of 19"));
    phone.tap("aquarium-ride");
    for name in REEF {
        watch(&mut phone, 4.5);
        assert!(phone.shows(name), "{name} is not named");
        phone.assert_text_fits();
        phone.shell.force_language("en");
        phone.tap_button(TouchButton::Fire);
    }
    phone.back();
    phone.tap("aquarium-guide");
    assert!(phone.shows("manta") && phone.shows("8 of 19") && !phone.shows("Not met yet"));
    phone.assert_text_fits();
}

#[test]
fn each_device_rides_until_it_swims_and_the_tour_returns_when_it_is_put_down() {
    for method in [InputMethod::Touch, InputMethod::Mouse, InputMethod::Gamepad] {
        let mut phone = visit(Launch { touch: method == InputMethod::Touch, ..test_launch() }, TempDir::new().unwrap());
        phone.press(method, "aquarium-swim");
        assert!(distance_covered(&watch(&mut phone, 3.0)) < 0.1, "{method:?} has the camera");
        match method {
            InputMethod::Touch => phone.tap_button(TouchButton::Fire),
            InputMethod::Gamepad => phone.pad(PadButton::RightTrigger),
            _ => phone.click(MouseButton::Left),
        }
        watch(&mut phone, 4.0);
        assert!(distance_covered(&watch(&mut phone, 3.0)) > 3.0, "{method:?} rides");
        assert!(phone.shows("Caesio teres") || phone.shows("Mobula alfredi"), "{method:?} is told with what");
        match method {
            InputMethod::Touch => phone.tap_button(TouchButton::Jump),
            InputMethod::Gamepad => phone.pad(PadButton::South),
            _ => phone.key(Key::Space),
        }
        watch(&mut phone, 2.0);
        assert!(distance_covered(&watch(&mut phone, 20.0)) < 0.1, "{method:?} lets go");
        assert!(distance_covered(&watch(&mut phone, 12.0)) > 4.0 && phone.screen() == "aquarium");
    }
}

#[test]
fn a_drag_or_a_movement_key_takes_the_camera_but_a_tap_on_a_faded_tool_only_shows_it() {
    let mut phone = visit(test_launch(), TempDir::new().unwrap());
    watch(&mut phone, 7.0);
    phone.tap("results-menu");
    assert_eq!(phone.screen(), "aquarium");
    let (from, before) = (Vec2::new(400.0, 200.0), camera(&phone));
    phone.send(&[InputEvent::FingerDown(0, from), InputEvent::FingerMoved(0, from + Vec2::X * 20.0)]);
    phone.send(&[InputEvent::FingerMoved(0, from + Vec2::X * 150.0), InputEvent::FingerUp(0)]);
    assert!(phone.screen() == "match" && camera(&phone).forward().dot(before.right()) > 0.3);

    phone.back();
    phone.send(&[InputEvent::KeyDown(Key::W, Modifiers::default())]);
    assert!(phone.screen() == "match" && distance_covered(&watch(&mut phone, 1.0)) > 2.0);
}

#[test]
fn with_reduced_motion_the_tour_is_of_still_pictures() {
    let folder = TempDir::new().unwrap();
    let mut store = Store::open(Some(folder.path()));
    store.settings.reduced_motion = true;
    store.save_settings();
    let cameras = watch(&mut visit(test_launch(), folder), 45.0);
    let is_moved = |pair: &&[Camera]| pair[0].eye.distance(pair[1].eye) > 0.01 || pair[0].rotation != pair[1].rotation;
    assert_eq!(cameras.windows(2).filter(is_moved).count(), 2, "one cut after each of two shots");
}

#[test]
fn another_sea_keeps_the_sliders_and_a_mod_s_species_needs_no_messages() {
    let mut launch = test_launch();
    let (cove, sardine) =
        (launch.assets.text("levels/reef.ron").unwrap(), launch.assets.text("species/sardine.ron").unwrap());
    launch.assets.insert("levels/wreck.ron", cove.replace("fusilier_school", "sprat_school"));
    launch.assets.insert("species/sprat.ron", sardine);
    let school = r#"(extends: "fusilier_school", components: (School: (species: "sprat")))"#;
    launch.assets.insert("blueprints/sprat_school.ron", school);
    let mut phone = visit(launch, TempDir::new().unwrap());
    ["aquarium-sliders", "aquarium-explain", "loading-back", "aquarium-seas"]
        .into_iter()
        .for_each(|key| phone.tap(key));
    phone.press_nth(InputMethod::Touch, "setup-level", 1);
    phone.wait_for("aquarium");
    phone.send(&[]);
    ["aquarium-guide", "aquarium-ride"].into_iter().for_each(|key| phone.tap(key));
    watch(&mut phone, 5.0);
    assert!(phone.shows("It sees"), "the overlay is still on");
    phone.back();
    ["aquarium-sliders", "aquarium-explain", "aquarium-swim"].into_iter().for_each(|key| phone.tap(key));
    watch(&mut phone, 1.0);
    assert!(phone.shows("sprat") && !phone.shows("taxon") && !phone.shows("about"));

    phone.shell.close();
    assert_eq!(Store::open(Some(phone.folder.path())).records(&PlayerIdentity::Guest).species_met, ["sprat"]);
}

#[test]
fn every_creature_has_a_title_a_scientific_name_and_a_fact_of_its_own() {
    let assets = built_in_assets();
    let strings = Strings::load(&assets).unwrap();
    let names = Vec::from_iter(assets.names("species").chain(["shark", "manta", "turtle", "whale"]));
    let texts =
        names.iter().flat_map(|name| [strings.title(name), strings.scientific_name(name), strings.description(name)]);
    let proper = BTreeSet::from_iter(texts.filter(|text| text.starts_with(char::is_uppercase)));
    assert_eq!(proper.len(), 3 * names.len());
}
