//! The whole game on a simulated phone. The test stands in for both Android and the player.
//!
//! Time is simulated, and all the phones of a test share it. It passes only as the test runs frames, and servers, hosts
//! and discovery step with it. Loading and other background work take none of it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::Vec2;
use shoalfire::app::input::{InputEvent, Key, Modifiers};
use shoalfire::app::platform::{Insets, PhoneBridge, PhonePlatform, SystemRequest};
use shoalfire::app::store::TouchLayout;
use shoalfire::app::touch::{PlacedLayout, TouchButton};
use shoalfire::app::{Launch, Shell, Shortcut};
use shoalfire::engine::clock::SimulatedTime;
use shoalfire::game::setup::MatchSetup;
use shoalfire::game::Game;
use shoalfire::view::paint::Rect;
use tempfile::TempDir;

use crate::support::text_fit::{text_faults, LANGUAGES};
use shoalfire::game::built_in::built_in_assets;

/// The longest wait, in simulated time.
const TIMEOUT: Duration = Duration::from_secs(60);
/// The time between frames while a test waits.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The time between frames while a test works the controls: short, since any other phone gets no frames meanwhile.
const INPUT_FRAME: Duration = Duration::from_millis(1);
/// Where in its folder a phone says that its APK is.
pub const OWN_APK: &str = "base.apk";
pub const TEST_ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/assets");

pub struct TestPhone {
    pub shell: Shell,
    pub bridge: PhoneBridge,
    pub folder: TempDir,
    pub time: SimulatedTime,
    /// Turns off each frame's check that text fits, for a test that makes its own.
    pub may_cut_text: bool,
    screen_px: Vec2,
    calls: Arc<Mutex<Vec<SystemRequest>>>,
    last_frame: Duration,
}

impl TestPhone {
    /// A phone with a common screen, at the login.
    pub fn new(name: &str) -> Self {
        Self::with(name, TempDir::new().unwrap(), Vec2::new(2400.0, 1080.0), 2.625, Insets::default())
    }

    pub fn with(name: &str, folder: TempDir, screen_px: Vec2, px_per_dp: f32, insets: Insets) -> Self {
        let launch = Launch { guest_name: Some(name.to_owned()), ..test_launch() };
        Self::start(launch, "en", folder, screen_px, px_per_dp, insets)
    }

    /// Starts the game on a phone whose system language is `language`.
    pub fn start(
        launch: Launch,
        language: &str,
        folder: TempDir,
        screen_px: Vec2,
        px_per_dp: f32,
        insets: Insets,
    ) -> Self {
        let (time, calls) = (SimulatedTime::enter(), Arc::new(Mutex::new(Vec::new())));
        let java = calls.clone();
        let bridge = PhoneBridge::new(move |call| java.lock().unwrap().push(call));
        bridge.on_create(folder.path().to_owned(), language.to_owned(), px_per_dp, true);
        bridge.set_own_apk(folder.path().join(OWN_APK));
        bridge.set_insets(insets);
        let shell = Shell::new(launch, Box::new(PhonePlatform::new(bridge.clone(), None))).unwrap();
        let mut phone =
            Self { shell, bridge, folder, may_cut_text: false, screen_px, calls, last_frame: time.elapsed(), time };
        phone.send(&[]);
        phone
    }

    /// Lets a moment pass, and runs a frame with these events.
    pub fn frame(&mut self, events: &[InputEvent]) {
        self.time.advance(INPUT_FRAME);
        self.frame_now(events);
    }

    /// Runs a frame for all the time that has passed since this phone's last, and checks that its text has room.
    pub fn frame_now(&mut self, events: &[InputEvent]) {
        let now = self.time.elapsed();
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32();
        self.shell
            .frame(self.screen_px, seconds, |input, _| events.iter().for_each(|&event| input.push(event)))
            .unwrap();
        let cut =
            Vec::from_iter(self.shell.ui().painter.painted_lines().filter(|line| !line.fits).map(|line| line.text));
        assert!(cut.is_empty() || self.may_cut_text, "{} has no room for {cut:?}", self.screen());
    }

    /// Shows the screen at 640 by 360 dp in each language, and returns all that is wrong with its text.
    pub fn text_faults(&mut self) -> Vec<String> {
        let (smallest, mut found) = (Vec2::new(640.0, 360.0) * self.shell.ui().painter.px_per_dp(), Vec::new());
        for code in LANGUAGES {
            self.shell.force_language(code);
            self.shell.frame(smallest, 0.0, |_, _| {}).unwrap();
            let ui = self.shell.ui();
            assert_eq!(ui.strings.current().code(), code, "its font must be installed");
            found.extend(text_faults(&ui.painter).iter().map(|fault| format!("{code} {}: {fault}", self.screen())));
        }
        self.frame(&[]);
        found
    }

    /// Fails if any text on this screen does not fit, in any language.
    #[track_caller]
    pub fn assert_text_fits(&mut self) {
        let found = self.text_faults();
        assert!(found.is_empty(), "{found:#?}");
    }

    /// The keys of the controls that a notice hides any part of.
    pub fn controls_under_notice(&self) -> Vec<&'static str> {
        let ui = self.shell.ui();
        let is_under = |notice: Rect, it: Rect| (notice.max.min(it.max) - notice.min.max(it.min)).min_element() > 0.0;
        let hidden =
            ui.controls().filter(|&(.., visible)| ui.notice_area().is_some_and(|area| is_under(area, visible)));
        hidden.map(|(key, ..)| key).collect()
    }

    /// Whether these words are on the screen.
    pub fn shows(&self, words: &str) -> bool {
        self.shell.ui().painter.painted_lines().any(|line| line.text.contains(words))
    }

    /// Sends events, and gives the screen the frames to act on them.
    pub fn send(&mut self, events: &[InputEvent]) {
        self.frame(events);
        (0..4).for_each(|_| self.frame(&[]));
    }

    /// The name of the menu on the screen, or "match".
    pub fn screen(&self) -> &'static str {
        self.shell.ui().screen_name().unwrap_or("match")
    }

    pub fn back(&mut self) {
        self.send(&[InputEvent::KeyDown(Key::Back, Modifiers::default()), InputEvent::KeyUp(Key::Back)]);
    }

    /// Taps the first control with this key, after dragging it into view if need be.
    #[track_caller]
    pub fn tap(&mut self, key: &str) {
        for _ in 0..40 {
            let (area, visible) = self.control(key);
            if visible.size().y > 30.0 {
                return self.send(&[InputEvent::FingerDown(0, visible.center()), InputEvent::FingerUp(0)]);
            }
            let (start, direction) =
                if area.max.y > visible.max.y { (visible.max.y - 5.0, -30.0) } else { (visible.min.y + 5.0, 30.0) };
            let at = |y| Vec2::new(area.center().x, y);
            self.send(&[InputEvent::FingerDown(0, at(start)), InputEvent::FingerMoved(0, at(start + direction))]);
            self.send(&[InputEvent::FingerUp(0)]);
        }
        panic!("{key} never scrolled into view on {}", self.screen());
    }

    pub fn has_control(&self, key: &str) -> bool {
        self.shell.ui().controls().any(|(known, ..)| known == key)
    }

    /// The area of the first control with this key, and the part of that area in view.
    #[track_caller]
    pub fn control(&self, key: &str) -> (Rect, Rect) {
        let found = self.shell.ui().controls().find(|&(known, ..)| known == key);
        found.map(|(_, area, visible)| (area, visible)).unwrap_or_else(|| panic!("no {key} on {}", self.screen()))
    }

    /// The serial number of the text field that Java has open, and the text that it was opened with.
    pub fn keyboard(&self) -> Option<(i32, String)> {
        match self
            .calls()
            .into_iter()
            .rfind(|call| matches!(call, SystemRequest::OpenText { .. } | SystemRequest::CloseText))?
        {
            SystemRequest::OpenText { serial, text, .. } => Some((serial, text)),
            _ => None,
        }
    }

    /// Makes the open text field hold each of `texts` in turn, and presses its action key.
    pub fn type_and_submit(&mut self, texts: &[&str]) {
        let (serial, _) = self.keyboard().expect("the keyboard is open");
        for text in texts {
            self.bridge.text_changed(serial, text.to_string());
            self.frame(&[]);
        }
        self.bridge.text_submitted(serial);
        self.send(&[]);
    }

    /// Everything that Java has been asked to do.
    pub fn calls(&self) -> Vec<SystemRequest> {
        self.calls.lock().unwrap().clone()
    }

    /// Whether the last call of this kind to Java turned the resource on.
    pub fn holds(&self, switch: fn(bool) -> SystemRequest) -> bool {
        self.calls().into_iter().rfind(|call| [switch(true), switch(false)].contains(call)) == Some(switch(true))
    }

    /// Sends the game to the background, as Home or a call does. It gets one more frame, and then none until it
    /// returns.
    pub fn go_to_background(&mut self) {
        self.bridge.set_in_background(true);
        self.frame(&[]);
    }

    pub fn return_to_foreground(&mut self) {
        self.bridge.set_in_background(false);
        self.send(&[]);
    }

    /// A phone at the smallest size that is loading a solo match of `mode`. `edits` are new values for fields of its file.
    pub fn loading_mode(mode: &str, edits: &[(&str, &str)]) -> Self {
        let shortcut = Shortcut::Play { setup: MatchSetup::for_mode(mode), seed: Some(1), tutorial: false };
        let (mut launch, path) = (Launch { shortcut: Some(shortcut), ..test_launch() }, format!("modes/{mode}.ron"));
        let file = edits.iter().fold(launch.assets.text(&path).unwrap().to_owned(), |file, (field, value)| {
            let start = file.find(&format!("\n    {field}: ")).expect(field) + field.len() + 7;
            format!("{}{value}{}", &file[..start], &file[start + file[start..].find(',').unwrap()..])
        });
        launch.assets.insert(&path, file);
        Self::start(launch, "en", TempDir::new().unwrap(), Vec2::new(1280.0, 720.0), 2.0, Insets::default())
    }

    /// Taps where the default layout has a touch button, whether or not it shows now.
    pub fn tap_button(&mut self, button: TouchButton) {
        let placed = PlacedLayout::new(&TouchLayout::default(), self.shell.ui().painter.safe_area());
        self.send(&[InputEvent::FingerDown(1, placed.circle(button).center), InputEvent::FingerUp(1)]);
        run_for(&mut [self], 0.25);
    }

    /// Runs `task` on the match of a server in this phone, and returns its result.
    pub fn on_server<T: Send + 'static>(&mut self, task: impl FnOnce(&mut Game) -> T + Send + 'static) -> T {
        let result = Arc::new(Mutex::new(None));
        let slot = result.clone();
        self.shell.run_on_server(Box::new(move |server| *slot.lock().unwrap() = Some(task(server.game_mut()))));
        run_until(&mut [self], "the server's answer", |_| result.lock().unwrap().is_some());
        let answer = result.lock().unwrap().take();
        answer.unwrap()
    }

    pub fn ticks(&self) -> u32 {
        self.shell.scoreboard().expect("a match").ticks
    }

    #[track_caller]
    pub fn wait_for(&mut self, screen: &str) {
        run_until(&mut [self], screen, |phone| phone.screen() == screen);
    }
}

/// Launch options for a small level with few fish, and touch controls.
pub fn test_launch() -> Launch {
    Launch {
        touch: true,
        fish: Some(2_000),
        ..Launch::new(built_in_assets().with_folder(TEST_ASSETS.as_ref()).unwrap())
    }
}

/// Runs frames on every phone until all are `done`.
#[track_caller]
pub fn run_until(phones: &mut [&mut TestPhone], what: &str, done: impl Fn(&TestPhone) -> bool) {
    let time = SimulatedTime::enter();
    let deadline = time.elapsed() + TIMEOUT;
    while !phones.iter().all(|phone| done(phone)) {
        assert!(
            time.elapsed() < deadline,
            "never reached {what}: {:?}",
            Vec::from_iter(phones.iter().map(|phone| phone.screen()))
        );
        time.advance(FRAME);
        phones.iter_mut().for_each(|phone| phone.frame_now(&[]));
    }
}

/// Runs frames on every phone for `seconds`.
pub fn run_for(phones: &mut [&mut TestPhone], seconds: f32) {
    let end = SimulatedTime::enter().elapsed() + Duration::from_secs_f32(seconds);
    run_until(phones, "the end of a wait", |phone| phone.time.elapsed() > end);
}
