//! What the game can ask of a phone's system.

use super::{HostingNotice, TextKind};
use crate::app::input::PadId;

/// A request to Android or iOS. Each returns at once, and any answer is reported to the bridge later.
#[derive(Clone, Debug, PartialEq)]
pub enum SystemRequest {
    /// Shows the text field.
    OpenText {
        /// Identifies the field. The system sends it back with each of the field's events.
        serial: i32,
        /// Shown beside the field.
        label: String,
        /// The field's first contents.
        text: String,
        /// Which keyboard to show.
        kind: TextKind,
    },
    /// Hides the text field.
    CloseText,
    /// Vibrates once.
    Vibrate {
        milliseconds: u16,
        /// From 1 to 255.
        strength: u8,
    },
    /// Vibrates a gamepad once.
    Rumble { pad: PadId, milliseconds: u16, strength: u8 },
    /// Captures or frees the mouse.
    CapturePointer(bool),
    /// Keeps the screen on, or lets it dim.
    KeepScreenOn(bool),
    /// Acquires or releases the Wi-Fi lock.
    HoldWifi(bool),
    /// Acquires or releases the multicast lock.
    HoldMulticast(bool),
    /// Starts or stops the gyroscope.
    UseGyroscope(bool),
    /// Asks for the audio focus and watches for unplugged headphones, or gives both up. Asking is answered with an
    /// [`AudioChange`](super::AudioChange), every time.
    HoldAudioFocus(bool),
    /// Asks the display to refresh this many times a second, or with `None` leaves that to the system.
    SetRefreshRate(Option<f32>),
    /// Keeps the system's own gestures away from the screen's edges, or lets them back.
    ExcludeGestures(bool),
    /// Asks the player whether the game may show notifications, if they have not been asked.
    AskToNotify,
    /// Starts the foreground service, or changes its notification.
    StartHosting(HostingNotice),
    /// Stops the foreground service.
    StopHosting,
    /// Opens the share sheet.
    Share {
        /// The subject line.
        title: String,
        text: String,
    },
    /// Opens the share sheet on the game's own APK, as a file called `name`.
    SendApk { name: String },
    /// Asks for the thermal status, the battery's state and the refresh rate.
    ReadDeviceStatus,
    /// Copies a JSON file to Downloads.
    Export {
        path: String,
        /// Whether to open the share sheet on the copy.
        offer: bool,
    },
    /// Hands miniquad the view's surface if that still exists, or the placeholder. See [`FrameGate`](super::FrameGate).
    AttachSurface { placeholder: bool },
    /// Says why the game cannot go on, and quits once the player has read it.
    Fail(String),
    /// Ends the process.
    Quit,
}
