//! A phone with the game running on it, and a test in the parts of both Android and the player.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use glam::Vec2;
use shoalfire::app::input::{Event, Key, Modifiers};
use shoalfire::app::platform::{Activity, Call, Insets, Phone};
use shoalfire::app::{Launch, Shell};
use shoalfire::engine::content::Assets;
use shoalfire::view::paint::Rect;
use tempfile::TempDir;

use crate::support::namespaces::Lan;
use crate::support::proof::{misprints, LANGUAGES};

/// A passing test never waits it out.
const PATIENCE: Duration = Duration::from_secs(60);
pub const COVE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/assets");

pub struct Handset {
    pub shell: Shell,
    pub activity: Activity,
    pub folder: TempDir,
    /// For a test that types more than a box holds, or that looks for itself.
    pub may_cut_text: bool,
    screen_px: Vec2,
    calls: Arc<Mutex<Vec<Call>>>,
    last_frame: Instant,
}

impl Handset {
    /// A common phone, at the login.
    pub fn new(name: &str) -> Self {
        Self::with(name, TempDir::new().unwrap(), Vec2::new(2400.0, 1080.0), 2.625, Insets::default())
    }

    pub fn with(name: &str, folder: TempDir, screen_px: Vec2, px_per_dp: f32, insets: Insets) -> Self {
        let launch = Launch { guest_name: Some(name.to_owned()), ..launch() };
        Self::start(launch, "en", folder, screen_px, px_per_dp, insets)
    }

    /// With the system set to `language`.
    pub fn start(
        launch: Launch,
        language: &str,
        folder: TempDir,
        screen_px: Vec2,
        px_per_dp: f32,
        insets: Insets,
    ) -> Self {
        let calls = Arc::new(Mutex::new(Vec::new()));
        let java = calls.clone();
        let activity = Activity::new(move |call| java.lock().unwrap().push(call));
        activity.created(folder.path().to_owned(), language.to_owned(), px_per_dp, true);
        activity.set_insets(insets);
        let shell = Shell::new(launch, Box::new(Phone::new(activity.clone(), None))).unwrap();
        let mut handset =
            Self { shell, activity, folder, may_cut_text: false, screen_px, calls, last_frame: Instant::now() };
        handset.send(&[]);
        handset
    }

    /// One frame, in which all text must have room.
    pub fn frame(&mut self, events: &[Event]) {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        self.shell
            .frame(self.screen_px, seconds, |input, _| events.iter().for_each(|&event| input.push(event)))
            .unwrap();
        let cut = Vec::from_iter(self.shell.ui().painter.lines().filter(|line| !line.fits).map(|line| line.text));
        assert!(cut.is_empty() || self.may_cut_text, "{} has no room for {cut:?}", self.screen());
    }

    /// Shows the screen at 640 by 360 dp in each language, and returns all that is wrong with its text.
    pub fn misprints(&mut self) -> Vec<String> {
        let (smallest, mut found) = (Vec2::new(640.0, 360.0) * self.shell.ui().painter.px_per_dp(), Vec::new());
        for code in LANGUAGES {
            self.shell.force_language(code);
            self.shell.frame(smallest, 0.0, |_, _| {}).unwrap();
            let ui = self.shell.ui();
            assert_eq!(ui.strings.spoken().code(), code, "its font must be installed");
            found.extend(misprints(&ui.painter).iter().map(|fault| format!("{code} {}: {fault}", self.screen())));
        }
        self.frame(&[]);
        found
    }

    /// Fails if there is any.
    #[track_caller]
    pub fn proofread(&mut self) {
        let found = self.misprints();
        assert!(found.is_empty(), "{found:#?}");
    }

    /// Whether these words are on the screen.
    pub fn shows(&self, words: &str) -> bool {
        self.shell.ui().painter.lines().any(|line| line.text.contains(words))
    }

    /// Sends events, and gives the screen the frames to act on them.
    pub fn send(&mut self, events: &[Event]) {
        self.frame(events);
        (0..4).for_each(|_| self.frame(&[]));
    }

    /// The name of the menu that shows, or "match".
    pub fn screen(&self) -> &'static str {
        self.shell.ui().screen_name().unwrap_or("match")
    }

    pub fn back(&mut self) {
        self.send(&[Event::KeyDown(Key::Back, Modifiers::default()), Event::KeyUp(Key::Back)]);
    }

    /// Taps the first control with this key, after dragging it into view if need be.
    #[track_caller]
    pub fn tap(&mut self, key: &str) {
        for _ in 0..40 {
            let (area, showing) = self.control(key);
            if showing.size().y > 30.0 {
                return self.send(&[Event::FingerDown(0, showing.center()), Event::FingerUp(0)]);
            }
            let (start, way) =
                if area.max.y > showing.max.y { (showing.max.y - 5.0, -30.0) } else { (showing.min.y + 5.0, 30.0) };
            let at = |y| Vec2::new(area.center().x, y);
            self.send(&[Event::FingerDown(0, at(start)), Event::FingerMoved(0, at(start + way))]);
            self.send(&[Event::FingerUp(0)]);
        }
        panic!("{key} never scrolled into view on {}", self.screen());
    }

    /// Its place, and the part of that in view.
    #[track_caller]
    pub fn control(&self, key: &str) -> (Rect, Rect) {
        let found = self.shell.ui().controls().find(|&(known, ..)| known == key);
        found.map(|(_, area, showing)| (area, showing)).unwrap_or_else(|| panic!("no {key} on {}", self.screen()))
    }

    /// The serial number of the text field that Java has open, and the text that it was opened with.
    pub fn keyboard(&self) -> Option<(i32, String)> {
        match self.calls().into_iter().rfind(|call| matches!(call, Call::OpenText { .. } | Call::CloseText))? {
            Call::OpenText { serial, text, .. } => Some((serial, text)),
            _ => None,
        }
    }

    /// Makes the open text field hold each of `texts` in turn, and presses its action key.
    pub fn type_and_submit(&mut self, texts: &[&str]) {
        let (serial, _) = self.keyboard().expect("the keyboard is open");
        for text in texts {
            self.activity.text_changed(serial, text.to_string());
            self.frame(&[]);
        }
        self.activity.text_submitted(serial);
        self.send(&[]);
    }

    /// Everything that Java has been asked to do.
    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    /// Whether the last call of this kind turned it on.
    pub fn holds(&self, switch: fn(bool) -> Call) -> bool {
        self.calls().into_iter().rfind(|call| [switch(true), switch(false)].contains(call)) == Some(switch(true))
    }

    /// Home, a call or a dark screen. The game gets one more frame, and then none until it is back.
    pub fn leave(&mut self) {
        self.activity.set_in_background(true);
        self.frame(&[]);
    }

    pub fn come_back(&mut self) {
        self.activity.set_in_background(false);
        self.send(&[]);
    }

    pub fn ticks(&self) -> u32 {
        self.shell.scoreboard().expect("a match").ticks
    }

    #[track_caller]
    pub fn wait_for(&mut self, screen: &str) {
        run(&mut [self], screen, |phone| phone.screen() == screen);
    }
}

/// The game on a small level with few fish, by touch.
pub fn launch() -> Launch {
    Launch { touch: true, fish: Some(2_000), ..Launch::new(Assets::with_folder(COVE.as_ref()).unwrap()) }
}

/// Runs frames on every phone until all are `done`.
#[track_caller]
pub fn run(phones: &mut [&mut Handset], what: &str, done: impl Fn(&Handset) -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !phones.iter().all(|phone| done(phone)) {
        assert!(
            Instant::now() < deadline,
            "never reached {what}: {:?}",
            Vec::from_iter(phones.iter().map(|phone| phone.screen()))
        );
        phones.iter_mut().for_each(|phone| phone.frame(&[]));
        thread::sleep(Duration::from_millis(15));
    }
}

/// Runs frames for a while.
pub fn idle(phones: &mut [&mut Handset], seconds: f32) {
    let start = Instant::now();
    run(phones, "the end of a wait", |_| start.elapsed().as_secs_f32() > seconds);
}

/// Whether this test is on a network of its own, where it may host and search. If not, this runs it again on one.
pub fn is_on_a_private_network() -> bool {
    const INSIDE: &str = "SHOALFIRE_TEST_ON_PRIVATE_NETWORK";
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    if let Some(lan) = Lan::start() {
        let (machine, test) = (lan.machine(1, &[0]), thread::current());
        let mut again = machine.command(env::current_exe().unwrap());
        let output = again.args(["--exact", test.name().unwrap()]).env(INSIDE, "1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains(" 1 passed"), "{report}{}", String::from_utf8_lossy(&output.stderr));
    }
    false
}
