//! The state that a phone's main thread and the game share, and what the system reports into it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::Vec2;

use super::audio_focus::AudioFocus;
use super::gyroscope::GyroIntegrator;
use super::{
    AudioChange, DeviceStatus, DisplayMetrics, GyroSample, Insets, MuteHook, PlatformEvent, RefreshRates,
    SystemRequest, SystemResources, TouchPhase,
};
use crate::app::input::{InputEvent, PadReport};

/// The game's side of the glue to Android or iOS. It outlives any one activity, and none of its calls waits for a frame.
#[derive(Clone)]
pub struct PhoneBridge(Arc<Mutex<BridgeState>>);

pub(super) struct BridgeState {
    system: Box<dyn FnMut(SystemRequest) + Send>,
    pub data_folder: Option<PathBuf>,
    pub language: Option<String>,
    pub has_gyroscope: bool,
    pub device_name: String,
    /// The app's own folder that adb and a USB cable can reach.
    pub shared_folder: Option<PathBuf>,
    pub own_apk: Option<PathBuf>,
    pub device_status: DeviceStatus,
    pub display: DisplayMetrics,
    pub refresh_rates: RefreshRates,
    pub events: Vec<PlatformEvent>,
    /// The serial number of the text field that is open, if one is.
    pub open_field: Option<i32>,
    pub wanted: SystemResources,
    held: SystemResources,
    in_background: bool,
    has_focus: bool,
    /// Whether the last of the two events for that was `Interrupted`.
    is_interrupted: bool,
    audio: AudioFocus,
    mute_hook: Option<MuteHook>,
    gyroscope: GyroIntegrator,
}

impl PhoneBridge {
    /// `system` takes each request on the caller's thread. It runs under this bridge's lock, so it must not report
    /// anything back from there.
    pub fn new(system: impl FnMut(SystemRequest) + Send + 'static) -> Self {
        let state = BridgeState {
            system: Box::new(system),
            data_folder: None,
            language: None,
            has_gyroscope: false,
            device_name: String::new(),
            shared_folder: None,
            own_apk: None,
            device_status: DeviceStatus::default(),
            display: DisplayMetrics { px_per_dp: 1.0, insets: Insets::default() },
            refresh_rates: RefreshRates::default(),
            events: Vec::new(),
            open_field: None,
            wanted: SystemResources::default(),
            held: SystemResources::default(),
            in_background: false,
            has_focus: true,
            is_interrupted: false,
            audio: AudioFocus::default(),
            mute_hook: None,
            gyroscope: GyroIntegrator::default(),
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Reports the start of the app, or of an activity that replaces the last.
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

    /// Reports where Android keeps the APK that the game was installed from.
    pub fn set_own_apk(&self, path: PathBuf) {
        self.state().own_apk = Some(path);
    }

    /// Reports that another app has opened the game with a link, whether or not it was running.
    pub fn open_link(&self, link: String) {
        self.state().events.push(PlatformEvent::LinkOpened(link));
    }

    /// The system's answer to [`SystemRequest::ReadDeviceStatus`].
    pub fn set_device_status(&self, status: DeviceStatus) {
        self.state().device_status = status;
    }

    /// Reports that the intent that started the game asks for the benchmark.
    pub fn request_benchmark(&self, is_endurance: bool) {
        self.state().events.push(PlatformEvent::BenchmarkRequested { is_endurance });
    }

    /// Reports that the game has left the foreground, or has returned to it.
    pub fn set_in_background(&self, in_background: bool) {
        let mut state = self.state();
        if std::mem::replace(&mut state.in_background, in_background) != in_background {
            // Start the service again: Android may have refused it as the player left, or allowed its notification only
            // since.
            if !in_background && state.wanted.hosting.is_some() {
                state.held.hosting = None;
            }
            state.sync_resources();
            state.report_attention(in_background);
        }
    }

    /// Reports that something such as the notification shade has covered the game, or has gone.
    pub fn set_has_focus(&self, has_focus: bool) {
        let mut state = self.state();
        if std::mem::replace(&mut state.has_focus, has_focus) != has_focus {
            state.report_attention(!has_focus);
        }
    }

    pub fn on_audio_change(&self, change: AudioChange) {
        let mut state = self.state();
        // A report can cross the request that gave the focus up.
        if state.held.audio_focus {
            let interrupts = state.audio.change(change);
            state.report_attention(interrupts);
        }
    }

    pub fn on_touch(&self, finger: u64, phase: TouchPhase, pixels: Vec2) {
        self.state().push_input(PlatformEvent::Touch { finger, phase, pixels }, phase == TouchPhase::Started);
    }

    /// Reports what a key, a mouse or a gamepad did.
    pub fn on_input(&self, events: impl IntoIterator<Item = PlatformEvent>) {
        let mut state = self.state();
        for event in events {
            // No frames run in the background, where the queue would only grow.
            if !state.in_background || matches!(event, PlatformEvent::Pad(_, PadReport::Disconnected)) {
                let is_press = matches!(
                    event,
                    PlatformEvent::Input(InputEvent::KeyDown(..) | InputEvent::ButtonDown(_))
                        | PlatformEvent::Pad(_, PadReport::Button(_, true))
                );
                state.push_input(event, is_press);
            }
        }
    }

    /// Reports the display's refresh rates. Any that is not a positive number is left out.
    pub fn set_refresh_rates(&self, current: f32, supported: &[f32]) {
        let is_valid = |hertz: &f32| hertz.is_finite() && *hertz >= 1.0;
        self.state().refresh_rates = RefreshRates {
            current: Some(current).filter(is_valid),
            supported: supported.iter().copied().filter(is_valid).collect(),
        };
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

    pub(super) fn state(&self) -> MutexGuard<'_, BridgeState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BridgeState {
    pub fn request(&mut self, request: SystemRequest) {
        (self.system)(request);
    }

    pub fn set_mute_hook(&mut self, hook: MuteHook) {
        self.mute_hook = Some(hook);
        self.apply_mute();
    }

    /// Makes a request for each difference between the resources that the system holds and those that it should.
    pub fn sync_resources(&mut self) {
        let (effective, held) = (self.effective_resources(), std::mem::take(&mut self.held));
        let switches = [
            (held.screen_on != effective.screen_on, SystemRequest::KeepScreenOn(effective.screen_on)),
            (held.wifi != effective.wifi, SystemRequest::HoldWifi(effective.wifi)),
            (held.multicast != effective.multicast, SystemRequest::HoldMulticast(effective.multicast)),
            (held.gyroscope != effective.gyroscope, SystemRequest::UseGyroscope(effective.gyroscope)),
            (
                held.captures_pointer != effective.captures_pointer,
                SystemRequest::CapturePointer(effective.captures_pointer),
            ),
            (held.audio_focus != effective.audio_focus, SystemRequest::HoldAudioFocus(effective.audio_focus)),
            (held.refresh_hertz != effective.refresh_hertz, SystemRequest::SetRefreshRate(effective.refresh_hertz)),
            (
                held.excludes_gestures != effective.excludes_gestures,
                SystemRequest::ExcludeGestures(effective.excludes_gestures),
            ),
            (
                held.hosting != effective.hosting,
                effective.hosting.clone().map_or(SystemRequest::StopHosting, SystemRequest::StartHosting),
            ),
            (!held.may_ask_to_notify && effective.may_ask_to_notify, SystemRequest::AskToNotify),
        ];
        for (_, request) in switches.into_iter().filter(|(differs, _)| *differs) {
            self.request(request);
        }
        if held.audio_focus && !effective.audio_focus {
            self.audio = AudioFocus::default();
            self.apply_mute();
        }
        self.held = effective;
    }

    /// A press also asks again for an audio focus that was lost.
    fn push_input(&mut self, event: PlatformEvent, is_press: bool) {
        self.events.push(event);
        if is_press && self.held.audio_focus && self.audio.take_retry() {
            self.request(SystemRequest::HoldAudioFocus(true));
        }
    }

    fn is_attended(&self) -> bool {
        self.has_focus && !self.in_background
    }

    /// Tells the game and the sound of a change that `interrupts` the player, or that may have ended an interruption.
    fn report_attention(&mut self, interrupts: bool) {
        self.apply_mute();
        if interrupts {
            self.is_interrupted = true;
            self.events.push(PlatformEvent::Interrupted);
        }
        if self.is_attended() && std::mem::take(&mut self.is_interrupted) {
            self.events.push(PlatformEvent::Resumed);
        }
    }

    fn apply_mute(&self) {
        if let Some(hook) = &self.mute_hook {
            hook(!(self.is_attended() && self.audio.is_granted()));
        }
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

    /// Queues `event` only if its field is still open: the system learns of a new field late, and may still report on the old
    /// one.
    fn push_from_field(&mut self, serial: i32, event: PlatformEvent) {
        if self.open_field == Some(serial) {
            self.events.push(event);
        }
    }
}
