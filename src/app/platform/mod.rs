//! What the game asks of the system beyond a window: lifecycle, text entry, sensors, locks and sharing.
//!
//! ```text
//! game → Platform → Phone → Call → JNI → Java        Java → JNI → Activity → Event → game
//! ```
//!
//! [`Phone`] and [`Activity`] hold all of Android's logic and run anywhere, so a test can play Java's
//! part. Only `android` needs a device. `docs/platforms.md` describes the whole.

mod activity;
#[cfg(target_os = "android")]
mod android;
mod calls;
mod crash;
mod desktop;
mod gyroscope;
mod lifecycle;
mod phone;
mod vitals;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use glam::Vec2;

pub use activity::Activity;
pub use calls::{Argument, Call};
pub use crash::{report_panics, take_crash_report, CrashReport};
pub use desktop::Desktop;
pub use gyroscope::Spin;
pub use lifecycle::{Lifecycle, Watch};
pub use phone::Phone;
pub use vitals::{resident_bytes, Vitals};

#[cfg(target_os = "android")]
pub(super) use android::{fail, pace};

use super::Launch;
use crate::engine::content::Assets;

/// Whether this build is for a phone or a tablet.
pub const IS_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

/// The system that the game runs on.
pub trait Platform {
    /// The app's own folder, for saves and crash reports. It may not exist yet.
    fn data_folder(&self) -> Option<PathBuf>;

    /// The user's language as a BCP 47 tag, such as `pt-BR`.
    fn language(&self) -> Option<String>;

    /// The display as it is now. It needs an open window.
    fn screen(&self) -> Screen;

    /// Tells other threads of the background, where no frames run.
    fn lifecycle(&self) -> Lifecycle;

    /// What has happened since the last call, in order. Call it once a frame.
    fn poll(&mut self) -> Vec<Event>;

    /// Whether [`open_text`](Self::open_text) does anything. If not, text comes from the window's keys.
    fn has_text_entry(&self) -> bool;

    /// Shows the system's text field and keyboard, in place of any that is open.
    fn open_text(&mut self, entry: &TextEntry);

    /// Hides them, with no [`Event::KeyboardDismissed`]. With none open, it does nothing.
    fn close_text(&mut self);

    /// Whether [`Needs::gyroscope`] can bring any [`Event::Turned`].
    fn has_gyroscope(&self) -> bool;

    /// Buzzes, unless a stronger buzz is still going.
    fn vibrate(&mut self, haptic: Haptic);

    /// Says what the game needs from now on. Saying the same again, as on every frame, costs nothing.
    fn require(&mut self, needs: &Needs);

    /// Offers `text` to other apps. It returns false where there is no share sheet.
    fn share(&mut self, title: &str, text: &str) -> bool;

    /// The make and system, for reports.
    fn device_name(&self) -> String;

    /// The last reading. It also asks for another, so call it about once a second.
    fn vitals(&mut self) -> Vitals;

    /// Where traces and reports go, within a computer's reach. It may not exist yet.
    fn report_folder(&self) -> Option<PathBuf>;

    /// Copies a file to Downloads, and opens the share sheet on it if `offer`. It returns false where there is neither.
    fn export(&mut self, file: &Path, offer: bool) -> bool;

    /// Ends the program at the system's next chance. Save first. Returning from the frame loop does the same.
    fn quit(&mut self);
}

/// Something that the system did.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Home, a call or a dark screen. The frame that receives this is the last for a while: pause and save in it.
    Background,
    /// The game is in front again.
    Foreground,
    /// The open text field now holds exactly this.
    TextChanged(String),
    /// The keyboard's action key was pressed. The field stays open.
    TextSubmitted,
    /// The player or the system closed the text field.
    KeyboardDismissed,
    /// The device turned by this many radians: right and down, as the player sees the screen.
    Turned(Vec2),
    /// The game was started by `android/profile`.
    BenchmarkWanted,
}

/// How large things are on the display, and which edges of it are hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// Pixels to a dp, which is 1/160 of an inch on a phone.
    pub px_per_dp: f32,
    /// What cutouts and system bars cover.
    pub insets: Insets,
}

/// Margins, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    /// From the left edge.
    pub left: f32,
    /// From the top edge.
    pub top: f32,
    /// From the right edge.
    pub right: f32,
    /// From the bottom edge.
    pub bottom: f32,
}

/// A field for the system's keyboard.
#[derive(Clone, Debug, PartialEq)]
pub struct TextEntry {
    /// What to type, shown beside the field.
    pub label: String,
    /// What the field starts with.
    pub text: String,
    /// Which keyboard to show.
    pub kind: TextKind,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextKind {
    /// A name, with suggestions.
    Plain,
    /// Hidden, and never learnt by the keyboard.
    Password,
    /// A host's address, with no corrections.
    Address,
}

/// A buzz, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haptic {
    /// A shot landed.
    Hit,
    /// A shot killed.
    Kill,
    /// The diver was harmed.
    Hurt,
}

/// What costs battery, and so is held only while it is asked for.
///
/// In the background all of it is let go, except by a host, which keeps its network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs {
    /// The screen does not dim.
    pub screen_on: bool,
    /// Wi-Fi does not doze between packets.
    pub wifi: bool,
    /// Broadcasts arrive, which some phones otherwise drop.
    pub multicast: bool,
    /// [`Event::Turned`] arrives.
    pub gyroscope: bool,
    /// The process runs on in the background, under a notification with this text.
    pub hosting: Option<String>,
}

/// The system that this process runs on. `data_folder` overrules its usual place for saves.
pub fn connect(data_folder: Option<&Path>) -> Box<dyn Platform> {
    #[cfg(target_os = "android")]
    return Box::new(android::connect(data_folder));
    #[cfg(not(target_os = "android"))]
    Box::new(Desktop::new(data_folder))
}

/// Starts the game on a system that has no command line.
pub fn run_without_arguments() -> ExitCode {
    #[cfg(target_os = "android")]
    if !android::begin() {
        return ExitCode::SUCCESS;
    }
    match super::run(Launch::new(Assets::built_in())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            super::window::fail(cause);
            ExitCode::FAILURE
        }
    }
}
