//! Android, as the frame thread sees it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Activity, Call, Event, Haptic, Lifecycle, Needs, Platform, Screen, TextEntry, Vitals};

/// A phone, which is whatever reports to its [`Activity`] and carries out that one's calls.
pub struct Phone {
    activity: Activity,
    data_folder: Option<PathBuf>,
    fields_opened: i32,
    /// The latest buzz, and when it ends.
    buzz: Option<(Haptic, Instant)>,
}

impl Phone {
    /// `data_folder` overrules the app's own.
    pub fn new(activity: Activity, data_folder: Option<&Path>) -> Self {
        Self { activity, data_folder: data_folder.map(Path::to_owned), fields_opened: 0, buzz: None }
    }

    /// What the old field said in its last moments must not reach the next one.
    fn forget_field(&self) -> Option<i32> {
        let mut state = self.activity.state();
        state
            .events
            .retain(|event| !matches!(event, Event::TextChanged(_) | Event::TextSubmitted | Event::KeyboardDismissed));
        state.open_text.take()
    }
}

impl Platform for Phone {
    fn data_folder(&self) -> Option<PathBuf> {
        self.data_folder.clone().or_else(|| self.activity.state().data_folder.clone())
    }

    fn language(&self) -> Option<String> {
        self.activity.state().language.clone()
    }

    fn screen(&self) -> Screen {
        self.activity.state().screen
    }

    fn lifecycle(&self) -> Lifecycle {
        self.activity.lifecycle().clone()
    }

    fn poll(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.activity.state().events)
    }

    fn has_text_entry(&self) -> bool {
        true
    }

    fn open_text(&mut self, entry: &TextEntry) {
        self.forget_field();
        self.fields_opened += 1;
        let (serial, TextEntry { label, text, kind }) = (self.fields_opened, entry.clone());
        let mut state = self.activity.state();
        state.open_text = Some(serial);
        state.call(Call::OpenText { serial, label, text, kind });
    }

    fn close_text(&mut self) {
        if self.forget_field().is_some() {
            self.activity.state().call(Call::CloseText);
        }
    }

    fn has_gyroscope(&self) -> bool {
        self.activity.state().has_gyroscope
    }

    fn vibrate(&mut self, haptic: Haptic) {
        let now = Instant::now();
        // A new buzz cuts off the last, so each pellet of one shot would otherwise restart it.
        if self.buzz.is_some_and(|(going, end)| going >= haptic && now < end) {
            return;
        }
        let (milliseconds, strength) = match haptic {
            Haptic::Hit => (18, 130),
            Haptic::Kill => (40, 200),
            Haptic::Hurt => (80, 255),
        };
        self.buzz = Some((haptic, now + Duration::from_millis(milliseconds.into())));
        self.activity.state().call(Call::Vibrate { milliseconds, strength });
    }

    fn require(&mut self, needs: &Needs) {
        let mut state = self.activity.state();
        if state.wanted != *needs {
            state.wanted = needs.clone();
            state.apply_needs();
        }
    }

    fn share(&mut self, title: &str, text: &str) -> bool {
        self.activity.state().call(Call::Share { title: title.to_owned(), text: text.to_owned() });
        true
    }

    fn device_name(&self) -> String {
        self.activity.state().device_name.clone()
    }

    fn vitals(&mut self) -> Vitals {
        let mut state = self.activity.state();
        state.call(Call::ReadVitals);
        state.vitals
    }

    fn report_folder(&self) -> Option<PathBuf> {
        let shared = self.activity.state().shared_folder.clone();
        Some(shared.or_else(|| self.data_folder())?.join("reports"))
    }

    fn export(&mut self, file: &Path, offer: bool) -> bool {
        self.activity.state().call(Call::Export { path: file.to_string_lossy().into_owned(), offer });
        true
    }

    fn quit(&mut self) {
        self.require(&Needs::default());
        self.activity.state().call(Call::Quit);
    }
}
