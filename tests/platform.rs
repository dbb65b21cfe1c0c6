//! Android's logic, with the test in Java's place.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{channel, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use glam::Vec2;
use shoalfire::app::platform::{
    report_panics, take_crash_report, Activity, Call, Event, Haptic, Insets, Needs, Phone, Platform, Spin, TextEntry,
    TextKind,
};

struct Rig {
    phone: Phone,
    java: Activity,
    calls: Receiver<Call>,
}

impl Rig {
    fn new() -> Self {
        let (sender, calls) = channel();
        let java = Activity::new(move |call| _ = sender.send(call));
        let rig = Self { phone: Phone::new(java.clone(), None), java, calls };
        rig.create();
        rig
    }

    fn create(&self) {
        self.java.created("/files".into(), "pt-BR".to_owned(), 2.75, true);
    }

    fn calls(&self) -> Vec<Call> {
        self.calls.try_iter().collect()
    }

    /// Opens a field, and gives the serial number that Java was told.
    fn open_text(&mut self) -> i32 {
        self.phone.open_text(&TextEntry { label: "Name".to_owned(), text: String::new(), kind: TextKind::Plain });
        let Some(Call::OpenText { serial, .. }) = self.calls().pop() else { panic!("no field opened") };
        serial
    }

    /// Turns the device for a second, and gives the turn that the game hears of.
    fn spin(&mut self, rates: Vec2, quarter_turns: i32) -> Vec2 {
        for step in 0..=100 {
            self.java.spun(Spin { rates, nanoseconds: step * 10_000_000, quarter_turns });
        }
        self.phone.poll().iter().map(|event| if let Event::Turned(by) = event { *by } else { Vec2::ZERO }).sum()
    }
}

fn in_a_match() -> Needs {
    Needs { screen_on: true, wifi: true, multicast: true, gyroscope: true, hosting: None }
}

fn hosting() -> Needs {
    Needs { hosting: Some("Hosting".to_owned()), ..in_a_match() }
}

/// Runs slow frames until it is dropped, as miniquad's thread does.
struct Frames {
    count: Arc<AtomicU32>,
    /// The events that finished frames have acted on.
    handled: Arc<Mutex<Vec<Event>>>,
    stop: Arc<AtomicBool>,
}

impl Frames {
    fn start(java: &Activity) -> Self {
        let frames = Self { count: Arc::default(), handled: Arc::default(), stop: Arc::default() };
        let (count, handled, stop) = (frames.count.clone(), frames.handled.clone(), frames.stop.clone());
        let mut phone = Phone::new(java.clone(), None);
        java.set_has_surface(true);
        thread::spawn(move || {
            while !stop.load(SeqCst) {
                phone.lifecycle().frame(|| {
                    let events = phone.poll();
                    thread::sleep(Duration::from_millis(5));
                    handled.lock().unwrap().extend(events);
                    count.fetch_add(1, SeqCst);
                });
            }
        });
        frames.assert_running();
        frames
    }

    #[track_caller]
    fn assert_running(&self) {
        let (before, start) = (self.count.load(SeqCst), Instant::now());
        while self.count.load(SeqCst) < before + 3 {
            assert!(start.elapsed() < Duration::from_secs(20), "the frames stand still");
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[track_caller]
    fn assert_idle(&self) {
        let before = self.count.load(SeqCst);
        thread::sleep(Duration::from_millis(100));
        assert_eq!(self.count.load(SeqCst), before, "frames still run");
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        self.stop.store(true, SeqCst);
    }
}

#[test]
fn the_game_learns_its_folder_language_density_and_cutouts() {
    let rig = Rig::new();
    let insets = Insets { left: 96.0, ..Insets::default() };
    rig.java.set_insets(insets);
    assert_eq!(rig.phone.data_folder().as_deref(), Some(Path::new("/files")));
    assert_eq!(rig.phone.language().as_deref(), Some("pt-BR"));
    assert_eq!((rig.phone.screen().px_per_dp, rig.phone.screen().insets), (2.75, insets));
}

#[test]
fn a_pause_returns_after_a_frame_has_acted_on_it_and_then_nothing_runs() {
    let rig = Rig::new();
    let frames = Frames::start(&rig.java);
    for _ in 0..5 {
        rig.java.set_in_background(true);
        assert_eq!(frames.handled.lock().unwrap().last(), Some(&Event::Background));
        frames.assert_idle();
        rig.java.set_in_background(false);
        frames.assert_running();
        assert_eq!(frames.handled.lock().unwrap().last(), Some(&Event::Foreground));
    }
}

#[test]
fn frames_wait_for_a_surface_and_take_up_one_that_comes_in_the_background() {
    let rig = Rig::new();
    let frames = Frames::start(&rig.java);
    rig.java.set_in_background(true);
    rig.java.set_has_surface(false);

    let before = frames.count.load(SeqCst);
    rig.java.set_has_surface(true);
    assert_eq!(frames.count.load(SeqCst), before + 1);
    frames.assert_idle();

    rig.java.set_has_surface(false);
    rig.java.set_in_background(false);
    frames.assert_idle();
    rig.java.set_has_surface(true);
    frames.assert_running();
}

#[test]
fn a_stuck_frame_does_not_freeze_the_system() {
    let rig = Rig::new();
    rig.java.set_has_surface(true);
    let start = Instant::now();
    rig.java.set_in_background(true);
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn a_hook_hears_of_the_background_with_no_frame_until_it_is_dropped() {
    let (rig, (tell, told)) = (Rig::new(), channel());
    rig.java.set_in_background(true);
    let watch = rig.phone.lifecycle().watch(move |in_background| tell.send(in_background).unwrap());
    for in_background in [false, false, true] {
        rig.java.set_in_background(in_background);
    }
    assert!(rig.phone.lifecycle().in_background());
    drop(watch);
    rig.java.set_in_background(false);
    assert_eq!(Vec::from_iter(told), [true, false, true]);
}

#[test]
fn java_hears_only_of_needs_that_change() {
    let mut rig = Rig::new();
    for _ in 0..3 {
        rig.phone.require(&Needs { screen_on: true, multicast: true, ..Needs::default() });
    }
    assert_eq!(rig.calls(), [Call::KeepScreenOn(true), Call::HoldMulticast(true)]);
    rig.phone.require(&Needs { screen_on: true, wifi: true, ..Needs::default() });
    assert_eq!(rig.calls(), [Call::HoldWifi(true), Call::HoldMulticast(false)]);
}

#[test]
fn a_guest_lets_go_of_everything_in_the_background_and_takes_it_back() {
    let mut rig = Rig::new();
    let all = |on| [Call::KeepScreenOn(on), Call::HoldWifi(on), Call::HoldMulticast(on), Call::UseGyroscope(on)];
    rig.phone.require(&in_a_match());
    assert_eq!(rig.calls(), all(true));
    rig.java.set_in_background(true);
    assert_eq!(rig.calls(), all(false));
    rig.java.set_in_background(false);
    assert_eq!(rig.calls(), all(true));
}

#[test]
fn a_host_keeps_its_service_and_network_through_the_background_and_a_new_activity() {
    let mut rig = Rig::new();
    rig.phone.require(&hosting());
    assert!(rig.calls().contains(&Call::StartHosting("Hosting".to_owned())));
    rig.java.set_in_background(true);
    rig.create();
    assert_eq!(rig.calls(), [Call::KeepScreenOn(false), Call::UseGyroscope(false)]);
    rig.java.set_in_background(false);
    let renewed = Call::StartHosting("Hosting".to_owned());
    assert_eq!(rig.calls(), [Call::KeepScreenOn(true), Call::UseGyroscope(true), renewed]);
}

#[test]
fn the_service_stops_in_the_background_but_starts_only_in_front() {
    let mut rig = Rig::new();
    rig.java.set_in_background(true);
    rig.phone.require(&hosting());
    assert_eq!(rig.calls(), []);
    rig.java.set_in_background(false);
    assert!(rig.calls().contains(&Call::StartHosting("Hosting".to_owned())));

    rig.java.set_in_background(true);
    rig.calls();
    rig.phone.require(&in_a_match());
    assert_eq!(rig.calls(), [Call::HoldWifi(false), Call::HoldMulticast(false), Call::StopHosting]);
}

#[test]
fn quitting_stops_the_service_first() {
    let mut rig = Rig::new();
    rig.phone.require(&hosting());
    rig.phone.quit();
    assert!(rig.calls().ends_with(&[Call::StopHosting, Call::Quit]));
}

#[test]
fn text_arrives_whole_and_in_order() {
    let mut rig = Rig::new();
    let (field, texts) = (rig.open_text(), ["Zoe", "Zo", "", "Zoë 潜水🐟"]);
    texts.iter().for_each(|&text| rig.java.text_changed(field, text.to_owned()));
    rig.java.text_submitted(field);
    rig.java.text_dismissed(field);
    let changes = texts.map(|text| Event::TextChanged(text.to_owned()));
    assert_eq!(rig.phone.poll(), [&changes[..], &[Event::TextSubmitted, Event::KeyboardDismissed]].concat());
    rig.phone.close_text();
    assert_eq!(rig.calls(), []);
}

#[test]
fn what_was_typed_in_one_field_never_reaches_the_next() {
    let mut rig = Rig::new();
    let password = rig.open_text();
    rig.java.text_changed(password, "secret".to_owned());
    let name = rig.open_text();
    rig.java.text_changed(password, "secret!".to_owned());
    rig.java.text_dismissed(password);
    rig.java.text_changed(name, "Ann".to_owned());
    assert_eq!(rig.phone.poll(), [Event::TextChanged("Ann".to_owned())]);

    rig.phone.close_text();
    rig.java.text_changed(name, String::new());
    assert_eq!((rig.calls(), rig.phone.poll()), (vec![Call::CloseText], vec![]));
}

#[test]
fn a_new_activity_has_no_field_open() {
    let mut rig = Rig::new();
    rig.open_text();
    rig.create();
    assert_eq!(rig.phone.poll(), [Event::KeyboardDismissed]);
}

#[test]
fn the_view_follows_the_phone_however_it_is_held() {
    let mut rig = Rig::new();
    rig.phone.require(&in_a_match());
    // The device's own axes that point to the sky and to the player's right.
    let holds = [(0, Vec2::Y, Vec2::X), (1, Vec2::X, -Vec2::Y), (2, -Vec2::Y, -Vec2::X), (3, -Vec2::X, Vec2::Y)];
    for (quarter_turns, sky, right) in holds {
        // Seen from above, turning to the right is clockwise; seen from the right, so is tipping the view down.
        assert!(rig.spin(-0.5 * sky, quarter_turns).abs_diff_eq(Vec2::new(0.5, 0.0), 1e-4), "{quarter_turns}");
        assert!(rig.spin(-0.5 * right, quarter_turns).abs_diff_eq(Vec2::new(0.0, 0.5), 1e-4), "{quarter_turns}");
    }
}

#[test]
fn drift_gaps_and_unwanted_readings_turn_nothing() {
    let mut rig = Rig::new();
    assert_eq!(rig.spin(Vec2::ONE, 1), Vec2::ZERO);
    rig.phone.require(&in_a_match());
    assert_eq!(rig.spin(Vec2::X * 0.4_f32.to_radians(), 1), Vec2::ZERO);
    assert_eq!(rig.spin(Vec2::INFINITY, 1), Vec2::ZERO);
    rig.java.spun(Spin { rates: Vec2::ONE, nanoseconds: 60_000_000_000, quarter_turns: 1 });
    assert_eq!(rig.phone.poll(), []);
}

#[test]
fn a_weaker_buzz_does_not_cut_off_a_stronger() {
    let mut rig = Rig::new();
    let start = Instant::now();
    [Haptic::Hit, Haptic::Hurt, Haptic::Hit, Haptic::Hurt].into_iter().for_each(|haptic| rig.phone.vibrate(haptic));
    // A busy machine may have let the buzz run out in between.
    let (calls, in_time) = (rig.calls().len(), start.elapsed() < Duration::from_millis(80));
    assert!(calls == 2 || !in_time, "{calls}");
    thread::sleep(Duration::from_millis(100));
    rig.phone.vibrate(Haptic::Hit);
    assert_eq!(rig.calls().len(), 1);
}

#[test]
fn the_first_panic_of_a_run_is_offered_once_at_the_next_start() {
    const NAME: &str = "the_first_panic_of_a_run_is_offered_once_at_the_next_start";
    // The hook is the whole process's, so the run that panics is this test again, in another.
    if let Some(folder) = env::var_os("CRASH_FOLDER") {
        report_panics(Path::new(&folder));
        let worker = thread::Builder::new().name("server".to_owned());
        _ = worker.spawn(|| panic!("the cause {}", "é".repeat(100_000))).unwrap().join();
        panic!("a consequence");
    }
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("not yet made");
    assert_eq!(take_crash_report(&folder), None);
    let run = Command::new(env::current_exe().unwrap()).arg(NAME).env("CRASH_FOLDER", &folder).output().unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains("a consequence"), "panics are still printed");

    let report = take_crash_report(&folder).unwrap();
    for part in [env!("CARGO_PKG_VERSION"), "server", "tests/platform.rs", "the cause"] {
        assert!(report.text.contains(part), "{part}");
    }
    assert!(report.text.len() <= 32 * 1024 && !report.text.contains("a consequence"));
    assert_eq!(std::fs::read_to_string(&report.path).unwrap(), report.text);
    assert_eq!(take_crash_report(&folder), None);
}
