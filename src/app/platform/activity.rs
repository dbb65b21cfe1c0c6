//! The state that Android's main thread and the frame thread share, and what Java reports into it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::gyroscope::GyroIntegrator;
use super::{DeviceStatus, DisplayMetrics, GyroSample, Insets, JavaCall, Lifecycle, PlatformEvent, SystemResources};

/// Rust's side of the Java activity. It outlives any one instance that Android creates.
#[derive(Clone)]
pub struct Activity {
    state: Arc<Mutex<ActivityState>>,
    lifecycle: Lifecycle,
}

pub(super) struct ActivityState {
    java: Box<dyn FnMut(JavaCall) + Send>,
    pub data_folder: Option<PathBuf>,
    pub language: Option<String>,
    pub has_gyroscope: bool,
    pub device_name: String,
    /// The app's own folder that adb and a USB cable can reach.
    pub shared_folder: Option<PathBuf>,
    pub device_status: DeviceStatus,
    pub display: DisplayMetrics,
    pub events: Vec<PlatformEvent>,
    /// The serial number of the text field that is open, if one is.
    pub open_field: Option<i32>,
    pub wanted: SystemResources,
    held: SystemResources,
    in_background: bool,
    gyroscope: GyroIntegrator,
}

impl Activity {
    /// `java` carries out each call on the caller's thread. It runs under this activity's lock, so it must not report
    /// anything back from there.
    pub fn new(java: impl FnMut(JavaCall) + Send + 'static) -> Self {
        let state = ActivityState {
            java: Box::new(java),
            data_folder: None,
            language: None,
            has_gyroscope: false,
            device_name: String::new(),
            shared_folder: None,
            device_status: DeviceStatus::default(),
            display: DisplayMetrics { px_per_dp: 1.0, insets: Insets::default() },
            events: Vec::new(),
            open_field: None,
            wanted: SystemResources::default(),
            held: SystemResources::default(),
            in_background: false,
            gyroscope: GyroIntegrator::default(),
        };
        Self { state: Arc::new(Mutex::new(state)), lifecycle: Lifecycle::default() }
    }

    /// Android's `onCreate`, for the first activity or for one that replaces it.
    pub fn on_create(&self, data_folder: PathBuf, language: String, px_per_dp: f32, has_gyroscope: bool) {
        let mut state = self.state();
        (state.data_folder, state.language) = (Some(data_folder), Some(language));
        (state.display.px_per_dp, state.has_gyroscope) = (px_per_dp, has_gyroscope);
        // The old activity's text field was destroyed with it.
        if state.open_field.take().is_some() {
            state.events.push(PlatformEvent::KeyboardDismissed);
        }
    }

    /// Reports the phone's make and system, and the app's folder on shared storage, which is empty if there is none.
    pub fn set_device_info(&self, device_name: String, shared_folder: &str) {
        let mut state = self.state();
        (state.device_name, state.shared_folder) =
            (device_name, (!shared_folder.is_empty()).then(|| shared_folder.into()));
    }

    /// Java's answer to [`JavaCall::ReadDeviceStatus`].
    pub fn set_device_status(&self, status: DeviceStatus) {
        self.state().device_status = status;
    }

    /// Reports that the intent that started the game asks for the benchmark.
    pub fn request_benchmark(&self) {
        self.state().events.push(PlatformEvent::BenchmarkRequested);
    }

    /// Android's `onPause` or `onResume`. A pause returns once the game has had a frame to act on it.
    pub fn set_in_background(&self, in_background: bool) {
        let mut state = self.state();
        if std::mem::replace(&mut state.in_background, in_background) != in_background {
            state.events.push(if in_background { PlatformEvent::Background } else { PlatformEvent::Foreground });
            // Start the service again: Android may have refused it as the player left, or allowed its notification only
            // since.
            if !in_background && state.wanted.hosting.is_some() {
                state.held.hosting = None;
            }
            state.sync_resources();
            drop(state);
            self.lifecycle.set_in_background(in_background);
        }
    }

    /// Reports that the surface that the game draws on was created or destroyed.
    pub fn set_has_surface(&self, has_surface: bool) {
        self.lifecycle.set_has_surface(has_surface);
    }

    /// Reports that the cutouts or the system's bars moved.
    pub fn set_insets(&self, insets: Insets) {
        self.state().display.insets = insets;
    }

    /// Reports that the text field with this serial number now holds `text`.
    pub fn text_changed(&self, serial: i32, text: String) {
        self.state().push_from_field(serial, PlatformEvent::TextChanged(text));
    }

    /// Reports that the keyboard's action key was pressed in the text field with this serial number.
    pub fn text_submitted(&self, serial: i32) {
        self.state().push_from_field(serial, PlatformEvent::TextSubmitted);
    }

    /// Reports that the player closed the text field with this serial number.
    pub fn text_dismissed(&self, serial: i32) {
        let mut state = self.state();
        state.push_from_field(serial, PlatformEvent::KeyboardDismissed);
        state.open_field.take_if(|open| *open == serial);
    }

    /// Reports a gyroscope reading. Turns that follow one another are merged into one event.
    pub fn on_gyro_sample(&self, sample: GyroSample) {
        let mut state = self.state();
        let Some(turn) = state.gyroscope.integrate(sample).filter(|_| state.held.gyroscope) else { return };
        match state.events.last_mut() {
            Some(PlatformEvent::Turned(so_far)) => *so_far += turn,
            _ => state.events.push(PlatformEvent::Turned(turn)),
        }
    }

    /// Tracks whether the game is in the foreground, and blocks its frames while it is not.
    pub fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    pub(super) fn state(&self) -> MutexGuard<'_, ActivityState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ActivityState {
    pub fn call(&mut self, call: JavaCall) {
        (self.java)(call);
    }

    /// Calls Java for each difference between the resources that it holds and those that it should.
    pub fn sync_resources(&mut self) {
        let (effective, held) = (self.effective_resources(), std::mem::take(&mut self.held));
        let switches = [
            (held.screen_on != effective.screen_on, JavaCall::KeepScreenOn(effective.screen_on)),
            (held.wifi != effective.wifi, JavaCall::HoldWifi(effective.wifi)),
            (held.multicast != effective.multicast, JavaCall::HoldMulticast(effective.multicast)),
            (held.gyroscope != effective.gyroscope, JavaCall::UseGyroscope(effective.gyroscope)),
            (
                held.hosting != effective.hosting,
                effective.hosting.clone().map_or(JavaCall::StopHosting, JavaCall::StartHosting),
            ),
        ];
        switches.into_iter().filter(|(differs, _)| *differs).for_each(|(_, call)| self.call(call));
        self.held = effective;
    }

    fn effective_resources(&self) -> SystemResources {
        if !self.in_background {
            return self.wanted.clone();
        }
        // Android lets a service stop in the background, but not start.
        let hosting = self.wanted.hosting.as_ref().and(self.held.hosting.clone());
        let is_hosting = hosting.is_some();
        SystemResources {
            wifi: is_hosting && self.wanted.wifi,
            multicast: is_hosting && self.wanted.multicast,
            hosting,
            ..SystemResources::default()
        }
    }

    /// Queues `event` only if its field is still open: Java learns of a new field late, and may still report on the old
    /// one.
    fn push_from_field(&mut self, serial: i32, event: PlatformEvent) {
        if self.open_field == Some(serial) {
            self.events.push(event);
        }
    }
}
