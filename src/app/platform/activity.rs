//! The state that Android's main thread and the frame thread share, and what Java reports into it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::gyroscope::Gyroscope;
use super::{Call, Event, Insets, Lifecycle, Needs, Screen, Spin, Vitals};

/// The Java activity, as Rust knows it. It outlives any one instance that Android makes.
#[derive(Clone)]
pub struct Activity {
    state: Arc<Mutex<State>>,
    lifecycle: Lifecycle,
}

pub(super) struct State {
    java: Box<dyn FnMut(Call) + Send>,
    pub data_folder: Option<PathBuf>,
    pub language: Option<String>,
    pub has_gyroscope: bool,
    pub device_name: String,
    /// The app's own folder that adb and a USB cable can reach.
    pub shared_folder: Option<PathBuf>,
    pub vitals: Vitals,
    pub screen: Screen,
    pub events: Vec<Event>,
    /// The serial number of the text field that is open.
    pub open_text: Option<i32>,
    pub wanted: Needs,
    held: Needs,
    in_background: bool,
    gyroscope: Gyroscope,
}

impl Activity {
    /// `java` carries out each call, on the caller's thread, and must not report anything back from there.
    pub fn new(java: impl FnMut(Call) + Send + 'static) -> Self {
        let state = State {
            java: Box::new(java),
            data_folder: None,
            language: None,
            has_gyroscope: false,
            device_name: String::new(),
            shared_folder: None,
            vitals: Vitals::default(),
            screen: Screen { px_per_dp: 1.0, insets: Insets::default() },
            events: Vec::new(),
            open_text: None,
            wanted: Needs::default(),
            held: Needs::default(),
            in_background: false,
            gyroscope: Gyroscope::default(),
        };
        Self { state: Arc::new(Mutex::new(state)), lifecycle: Lifecycle::default() }
    }

    /// `onCreate`, for the first time or again.
    pub fn created(&self, data_folder: PathBuf, language: String, px_per_dp: f32, has_gyroscope: bool) {
        let mut state = self.state();
        (state.data_folder, state.language) = (Some(data_folder), Some(language));
        (state.screen.px_per_dp, state.has_gyroscope) = (px_per_dp, has_gyroscope);
        // The old instance took its views with it.
        if state.open_text.take().is_some() {
            state.events.push(Event::KeyboardDismissed);
        }
    }

    /// The phone's make and system, and the app's folder on shared storage, which is empty if there is none.
    pub fn describe(&self, device_name: String, shared_folder: &str) {
        let mut state = self.state();
        (state.device_name, state.shared_folder) =
            (device_name, (!shared_folder.is_empty()).then(|| shared_folder.into()));
    }

    /// The answer to [`Call::ReadVitals`].
    pub fn set_vitals(&self, vitals: Vitals) {
        self.state().vitals = vitals;
    }

    /// The intent that started the game asks for the benchmark.
    pub fn benchmark_wanted(&self) {
        self.state().events.push(Event::BenchmarkWanted);
    }

    /// `onPause` or `onResume`. A pause returns once the game has had a frame to act on it.
    pub fn set_in_background(&self, in_background: bool) {
        let mut state = self.state();
        if std::mem::replace(&mut state.in_background, in_background) != in_background {
            state.events.push(if in_background { Event::Background } else { Event::Foreground });
            // Android may have refused a service as the player left, or allowed its notification only since.
            if !in_background && state.wanted.hosting.is_some() {
                state.held.hosting = None;
            }
            state.apply_needs();
            drop(state);
            self.lifecycle.set_in_background(in_background);
        }
    }

    /// The surface that the game draws on came or went.
    pub fn set_has_surface(&self, has_surface: bool) {
        self.lifecycle.set_has_surface(has_surface);
    }

    /// The cutouts or the system's bars moved.
    pub fn set_insets(&self, insets: Insets) {
        self.state().screen.insets = insets;
    }

    /// The text field with this serial number now holds `text`.
    pub fn text_changed(&self, serial: i32, text: String) {
        self.state().push_from_field(serial, Event::TextChanged(text));
    }

    /// Its keyboard's action key was pressed.
    pub fn text_submitted(&self, serial: i32) {
        self.state().push_from_field(serial, Event::TextSubmitted);
    }

    /// The player closed it.
    pub fn text_dismissed(&self, serial: i32) {
        let mut state = self.state();
        state.push_from_field(serial, Event::KeyboardDismissed);
        state.open_text.take_if(|open| *open == serial);
    }

    /// The gyroscope gave a reading.
    pub fn spun(&self, spin: Spin) {
        let mut state = self.state();
        let Some(turn) = state.gyroscope.turn(spin).filter(|_| state.held.gyroscope) else { return };
        match state.events.last_mut() {
            Some(Event::Turned(so_far)) => *so_far += turn,
            _ => state.events.push(Event::Turned(turn)),
        }
    }

    /// Says whether the game is in front, and holds its frames while it is not.
    pub fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    pub fn call(&mut self, call: Call) {
        (self.java)(call);
    }

    /// Tells Java of each difference between what it holds and what it should.
    pub fn apply_needs(&mut self) {
        let (due, held) = (self.needs_due(), std::mem::take(&mut self.held));
        let switches = [
            (held.screen_on != due.screen_on, Call::KeepScreenOn(due.screen_on)),
            (held.wifi != due.wifi, Call::HoldWifi(due.wifi)),
            (held.multicast != due.multicast, Call::HoldMulticast(due.multicast)),
            (held.gyroscope != due.gyroscope, Call::UseGyroscope(due.gyroscope)),
            (held.hosting != due.hosting, due.hosting.clone().map_or(Call::StopHosting, Call::StartHosting)),
        ];
        switches.into_iter().filter(|(differs, _)| *differs).for_each(|(_, call)| self.call(call));
        self.held = due;
    }

    fn needs_due(&self) -> Needs {
        if !self.in_background {
            return self.wanted.clone();
        }
        // Android lets a service stop in the background, but not start.
        let hosting = self.wanted.hosting.as_ref().and(self.held.hosting.clone());
        let serves = hosting.is_some();
        Needs {
            wifi: serves && self.wanted.wifi,
            multicast: serves && self.wanted.multicast,
            hosting,
            ..Needs::default()
        }
    }

    /// Java hears of a new field a little later, and meanwhile may still speak of the old one.
    fn push_from_field(&mut self, serial: i32, event: Event) {
        if self.open_text == Some(serial) {
            self.events.push(event);
        }
    }
}
