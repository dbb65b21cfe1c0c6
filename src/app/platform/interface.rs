//! The [`Platform`] trait, and the values that pass through it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
pub use macroquad::miniquad::TouchPhase;
use unicode_segmentation::UnicodeSegmentation;

use super::DeviceStatus;
use crate::app::input::{InputEvent, PadId, PadReport};

/// Whether this build is for a phone or a tablet.
pub const IS_PHONE: bool = cfg!(any(target_os = "android", target_os = "ios"));

pub type MuteHook = Box<dyn Fn(bool) + Send>;

/// The system that the game runs on.
pub trait Platform {
    /// The app's own folder, for saves and crash reports. It may not exist yet.
    fn data_folder(&self) -> Option<PathBuf>;

    /// The user's language as a BCP 47 tag, such as `pt-BR`.
    fn language(&self) -> Option<String>;

    /// The display's present density and insets. The window must be open.
    fn display_metrics(&self) -> DisplayMetrics;

    fn refresh_rates(&self) -> RefreshRates;

    /// Calls `hook` with whether sound must be muted: now, and at each change. It runs on the system's thread,
    /// with no wait for a frame, so it must be brief.
    fn on_mute_change(&mut self, hook: MuteHook);

    /// The events since the last call, in order. Call it once a frame.
    fn poll(&mut self) -> Vec<PlatformEvent>;

    /// Whether [`open_text`](Self::open_text) does anything. If not, text comes from the window's keys.
    fn has_text_entry(&self) -> bool;

    /// Shows the system's text field and keyboard, in place of any that is open.
    fn open_text(&mut self, entry: &TextEntry);

    /// Hides the text field and keyboard, if open, with no [`PlatformEvent::KeyboardDismissed`].
    fn close_text(&mut self);

    /// Whether [`SystemResources::gyroscope`] can produce any [`PlatformEvent::Turned`].
    fn has_gyroscope(&self) -> bool;

    /// Vibrates, unless an equal or stronger vibration is still going.
    fn vibrate(&mut self, haptic: Haptic);

    /// Shakes a gamepad, if it has motors.
    fn rumble(&mut self, pad: PadId, haptic: Haptic);

    /// Holds exactly these resources from now on. Asking for the same again, as on every frame, costs nothing.
    fn hold_resources(&mut self, resources: &SystemResources);

    /// Offers `text` to other apps. Returns false where there is no share sheet.
    fn share(&mut self, title: &str, text: &str) -> bool;

    /// The APK that the game was installed from, on Android.
    fn own_apk(&self) -> Option<PathBuf>;

    /// Opens the share sheet on [`own_apk`](Self::own_apk), as a file called `name`.
    fn send_apk(&mut self, name: &str);

    /// The device's make and system, for reports.
    fn device_name(&self) -> String;

    /// The last reading of the device's status. This also asks for another, so call it about once a second.
    fn device_status(&mut self) -> DeviceStatus;

    /// The folder for traces and reports, which a computer can reach. It may not exist yet.
    fn report_folder(&self) -> Option<PathBuf>;

    /// Copies a file to Downloads, and opens the share sheet on it if `offer`. Returns false where there is neither.
    fn export(&mut self, file: &Path, offer: bool) -> bool;

    /// Ends the program at the system's next chance. Save first. Returning from the frame loop does the same.
    fn quit(&mut self);
}

/// Something that the system did.
#[derive(Clone, Debug, PartialEq)]
pub enum PlatformEvent {
    /// The player pressed Home or pulled down the shade, a call came, the screen went off or headphones were unplugged.
    /// The frame that receives this may be the last for a while: pause and save in it.
    Interrupted,
    /// The game has the player's attention again.
    Resumed,
    /// A finger came down, moved or left, at a point in pixels. `Cancelled` applies to every finger.
    Touch {
        finger: u64,
        phase: TouchPhase,
        pixels: Vec2,
    },
    /// A phone's Back, or a key or a mouse that is connected to it.
    Input(InputEvent),
    /// A phone's free mouse pointer is at this point, in pixels.
    Pointer(Vec2),
    Pad(PadId, PadReport),
    /// The open text field now holds exactly this.
    TextChanged(String),
    /// The keyboard's action key was pressed. The field stays open.
    TextSubmitted,
    /// The player or the system closed the text field.
    KeyboardDismissed,
    /// The device turned by this many radians: right and down, as the player sees the screen.
    Turned(Vec2),
    /// Another app opened the game with this link, which may hold anything.
    LinkOpened(String),
    /// The game was started by `android/profile`.
    BenchmarkRequested {
        is_endurance: bool,
    },
}

/// The display's density, and which edges of it are hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayMetrics {
    /// Pixels to a dp, which is 1/160 of an inch on a phone.
    pub px_per_dp: f32,
    /// What cutouts and system bars cover.
    pub insets: Insets,
}

/// How often the display refreshes, in hertz. A system that does not say leaves both empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RefreshRates {
    pub current: Option<f32>,
    /// The rates that it can switch to at its present resolution.
    pub supported: Arc<[f32]>,
}

/// Margins from each edge of the display, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// A request for a text field with the system's keyboard.
#[derive(Clone, Debug, PartialEq)]
pub struct TextEntry {
    /// What to type, shown beside the field.
    pub label: String,
    /// What the field starts with.
    pub text: String,
    /// Which keyboard to show.
    pub kind: TextKind,
}

/// What a text field holds, which decides the keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextKind {
    /// A name, with suggestions.
    Plain,
    /// Hidden, and never learnt by the keyboard.
    Password,
    /// A host's address, with no corrections.
    Address,
}

impl TextKind {
    /// `text` as a field shows it: bullets for a password.
    pub fn display(self, text: &str) -> String {
        match self {
            Self::Plain | Self::Address => text.to_owned(),
            Self::Password => "•".repeat(text.graphemes(true).count()),
        }
    }
}

/// A vibration, ordered from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haptic {
    /// A shot landed.
    Hit,
    /// A shot killed.
    Kill,
    /// The diver was harmed.
    Hurt,
}

impl Haptic {
    /// For a phone: the length in milliseconds, and the strength from 1 to 255.
    pub fn vibration(self) -> (u16, u8) {
        match self {
            Self::Hit => (18, 130),
            Self::Kill => (40, 200),
            Self::Hurt => (80, 255),
        }
    }

    /// The same for a gamepad, whose heavier motors take longer to spin up.
    pub fn rumble(self) -> (u16, u8) {
        let (milliseconds, strength) = self.vibration();
        (3 * milliseconds, strength)
    }
}

/// The system resources that cost battery, and so are held only while the game asks for them.
///
/// In the background all are released, except that a host keeps its service and network locks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SystemResources {
    /// Keeps the screen from dimming.
    pub screen_on: bool,
    /// Keeps Wi-Fi from sleeping between packets.
    pub wifi: bool,
    /// Lets broadcasts arrive, which some phones otherwise drop.
    pub multicast: bool,
    /// Runs the gyroscope, which sends [`PlatformEvent::Turned`].
    pub gyroscope: bool,
    /// Makes other apps stop their sound. Without it the game is muted.
    pub audio_focus: bool,
    /// The refresh rate to ask the display for.
    pub refresh_hertz: Option<f32>,
    /// Keeps a thumb that starts at the screen's edge from going Back.
    pub excludes_gestures: bool,
    /// Hides a mouse's pointer, and reports its movement instead.
    pub captures_pointer: bool,
    /// Keeps the process running in the background, under this notification.
    pub hosting: Option<HostingNotice>,
    /// Whether this is a good moment for the system's question about notifications, which stops the frames.
    pub may_ask_to_notify: bool,
}

/// The notification of a phone that hosts a room.
#[derive(Clone, Debug, PartialEq)]
pub struct HostingNotice {
    pub text: String,
    /// The label of the button that closes the room.
    pub stop: String,
}
