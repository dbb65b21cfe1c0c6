//! The [`Platform`] for phones, as the frame thread uses it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{
    DeviceStatus, DisplayMetrics, Haptic, MuteHook, PhoneBridge, Platform, PlatformEvent, RefreshRates, SystemRequest,
    SystemResources, TextEntry,
};
use crate::app::input::PadId;
use crate::engine::clock;

/// A phone's [`Platform`]. It reaches the system only through its [`PhoneBridge`], so a test can stand in for the phone.
pub struct PhonePlatform {
    bridge: PhoneBridge,
    data_folder: Option<PathBuf>,
    fields_opened: i32,
    /// The latest vibration, and when it ends.
    vibration: Option<(Haptic, Instant)>,
}

impl PhonePlatform {
    /// `data_folder` overrules the app's own folder.
    pub fn new(bridge: PhoneBridge, data_folder: Option<&Path>) -> Self {
        Self { bridge, data_folder: data_folder.map(Path::to_owned), fields_opened: 0, vibration: None }
    }

    /// Forgets the open text field and its queued events, which must not reach the next field. Returns its serial
    /// number.
    fn discard_open_field(&self) -> Option<i32> {
        let mut state = self.bridge.state();
        state.events.retain(|event| {
            !matches!(
                event,
                PlatformEvent::TextChanged(_) | PlatformEvent::TextSubmitted | PlatformEvent::KeyboardDismissed
            )
        });
        state.open_field.take()
    }
}

impl Platform for PhonePlatform {
    fn data_folder(&self) -> Option<PathBuf> {
        self.data_folder.clone().or_else(|| self.bridge.state().data_folder.clone())
    }

    fn language(&self) -> Option<String> {
        self.bridge.state().language.clone()
    }

    fn display_metrics(&self) -> DisplayMetrics {
        self.bridge.state().display
    }

    fn refresh_rates(&self) -> RefreshRates {
        self.bridge.state().refresh_rates.clone()
    }

    fn on_mute_change(&mut self, hook: MuteHook) {
        self.bridge.state().set_mute_hook(hook);
    }

    fn poll(&mut self) -> Vec<PlatformEvent> {
        std::mem::take(&mut self.bridge.state().events)
    }

    fn has_text_entry(&self) -> bool {
        true
    }

    fn open_text(&mut self, entry: &TextEntry) {
        self.discard_open_field();
        self.fields_opened += 1;
        let (serial, TextEntry { label, text, kind }) = (self.fields_opened, entry.clone());
        let mut state = self.bridge.state();
        state.open_field = Some(serial);
        state.request(SystemRequest::OpenText { serial, label, text, kind });
    }

    fn close_text(&mut self) {
        if self.discard_open_field().is_some() {
            self.bridge.state().request(SystemRequest::CloseText);
        }
    }

    fn has_gyroscope(&self) -> bool {
        self.bridge.state().has_gyroscope
    }

    fn vibrate(&mut self, haptic: Haptic) {
        let now = clock::now();
        // A new vibration cuts off the last, so each pellet of one shot would otherwise restart it.
        if self.vibration.is_some_and(|(playing, end)| playing >= haptic && now < end) {
            return;
        }
        let (milliseconds, strength) = haptic.vibration();
        self.vibration = Some((haptic, now + Duration::from_millis(milliseconds.into())));
        self.bridge.state().request(SystemRequest::Vibrate { milliseconds, strength });
    }

    fn rumble(&mut self, pad: PadId, haptic: Haptic) {
        let (milliseconds, strength) = haptic.rumble();
        self.bridge.state().request(SystemRequest::Rumble { pad, milliseconds, strength });
    }

    fn hold_resources(&mut self, resources: &SystemResources) {
        let mut state = self.bridge.state();
        if state.wanted != *resources {
            state.wanted = resources.clone();
            state.sync_resources();
        }
    }

    fn share(&mut self, title: &str, text: &str) -> bool {
        self.bridge.state().request(SystemRequest::Share { title: title.to_owned(), text: text.to_owned() });
        true
    }

    fn own_apk(&self) -> Option<PathBuf> {
        self.bridge.state().own_apk.clone()
    }

    fn send_apk(&mut self, name: &str) {
        self.bridge.state().request(SystemRequest::SendApk { name: name.to_owned() });
    }

    fn device_name(&self) -> String {
        self.bridge.state().device_name.clone()
    }

    fn device_status(&mut self) -> DeviceStatus {
        let mut state = self.bridge.state();
        state.request(SystemRequest::ReadDeviceStatus);
        state.device_status
    }

    fn report_folder(&self) -> Option<PathBuf> {
        let shared = self.bridge.state().shared_folder.clone();
        Some(shared.or_else(|| self.data_folder())?.join("reports"))
    }

    fn export(&mut self, file: &Path, offer: bool) -> bool {
        self.bridge.state().request(SystemRequest::Export { path: file.to_string_lossy().into_owned(), offer });
        true
    }

    fn quit(&mut self) {
        self.hold_resources(&SystemResources::default());
        self.bridge.state().request(SystemRequest::Quit);
    }
}
