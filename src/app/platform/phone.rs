//! The [`Platform`] for Android, as the frame thread uses it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{
    Activity, DeviceStatus, DisplayMetrics, Haptic, JavaCall, Lifecycle, Platform, PlatformEvent, SystemResources,
    TextEntry,
};
use crate::engine::clock;

/// Android's [`Platform`]. It reaches Java only through its [`Activity`], so a test can stand in for the phone.
pub struct PhonePlatform {
    activity: Activity,
    data_folder: Option<PathBuf>,
    fields_opened: i32,
    /// The latest vibration, and when it ends.
    vibration: Option<(Haptic, Instant)>,
}

impl PhonePlatform {
    /// `data_folder` overrules the app's own folder.
    pub fn new(activity: Activity, data_folder: Option<&Path>) -> Self {
        Self { activity, data_folder: data_folder.map(Path::to_owned), fields_opened: 0, vibration: None }
    }

    /// Forgets the open text field and its queued events, which must not reach the next field. Returns its serial
    /// number.
    fn discard_open_field(&self) -> Option<i32> {
        let mut state = self.activity.state();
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
        self.data_folder.clone().or_else(|| self.activity.state().data_folder.clone())
    }

    fn language(&self) -> Option<String> {
        self.activity.state().language.clone()
    }

    fn display_metrics(&self) -> DisplayMetrics {
        self.activity.state().display
    }

    fn lifecycle(&self) -> Lifecycle {
        self.activity.lifecycle().clone()
    }

    fn poll(&mut self) -> Vec<PlatformEvent> {
        std::mem::take(&mut self.activity.state().events)
    }

    fn has_text_entry(&self) -> bool {
        true
    }

    fn open_text(&mut self, entry: &TextEntry) {
        self.discard_open_field();
        self.fields_opened += 1;
        let (serial, TextEntry { label, text, kind }) = (self.fields_opened, entry.clone());
        let mut state = self.activity.state();
        state.open_field = Some(serial);
        state.call(JavaCall::OpenText { serial, label, text, kind });
    }

    fn close_text(&mut self) {
        if self.discard_open_field().is_some() {
            self.activity.state().call(JavaCall::CloseText);
        }
    }

    fn has_gyroscope(&self) -> bool {
        self.activity.state().has_gyroscope
    }

    fn vibrate(&mut self, haptic: Haptic) {
        let now = clock::now();
        // A new vibration cuts off the last, so each pellet of one shot would otherwise restart it.
        if self.vibration.is_some_and(|(playing, end)| playing >= haptic && now < end) {
            return;
        }
        let (milliseconds, strength) = match haptic {
            Haptic::Hit => (18, 130),
            Haptic::Kill => (40, 200),
            Haptic::Hurt => (80, 255),
        };
        self.vibration = Some((haptic, now + Duration::from_millis(milliseconds.into())));
        self.activity.state().call(JavaCall::Vibrate { milliseconds, strength });
    }

    fn hold_resources(&mut self, resources: &SystemResources) {
        let mut state = self.activity.state();
        if state.wanted != *resources {
            state.wanted = resources.clone();
            state.sync_resources();
        }
    }

    fn share(&mut self, title: &str, text: &str) -> bool {
        self.activity.state().call(JavaCall::Share { title: title.to_owned(), text: text.to_owned() });
        true
    }

    fn device_name(&self) -> String {
        self.activity.state().device_name.clone()
    }

    fn device_status(&mut self) -> DeviceStatus {
        let mut state = self.activity.state();
        state.call(JavaCall::ReadDeviceStatus);
        state.device_status
    }

    fn report_folder(&self) -> Option<PathBuf> {
        let shared = self.activity.state().shared_folder.clone();
        Some(shared.or_else(|| self.data_folder())?.join("reports"))
    }

    fn export(&mut self, file: &Path, offer: bool) -> bool {
        self.activity.state().call(JavaCall::Export { path: file.to_string_lossy().into_owned(), offer });
        true
    }

    fn quit(&mut self) {
        self.hold_resources(&SystemResources::default());
        self.activity.state().call(JavaCall::Quit);
    }
}
