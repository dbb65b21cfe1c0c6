//! Every method of the Java activity that Rust calls. `tests/apk.rs` holds them to the built dex.

use super::TextKind;

/// A request to Java. Each returns at once, and none has a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    /// Shows the text field.
    OpenText {
        /// Comes back with each of the field's events.
        serial: i32,
        /// Shown beside it.
        label: String,
        /// What it starts with.
        text: String,
        /// Which keyboard to show.
        kind: TextKind,
    },
    /// Hides the text field.
    CloseText,
    /// Buzzes once.
    Vibrate {
        /// For how long.
        milliseconds: u16,
        /// From 1 to 255.
        strength: u8,
    },
    /// Keeps the screen on, or lets it dim.
    KeepScreenOn(bool),
    /// Takes or frees the Wi-Fi lock.
    HoldWifi(bool),
    /// Takes or frees the multicast lock.
    HoldMulticast(bool),
    /// Starts or stops the gyroscope.
    UseGyroscope(bool),
    /// Starts the foreground service, or changes its notification's text.
    StartHosting(String),
    /// Stops the foreground service.
    StopHosting,
    /// Opens the share sheet.
    Share {
        /// The subject.
        title: String,
        /// What is shared.
        text: String,
    },
    /// Asks for a report of heat, battery and refresh rate.
    ReadVitals,
    /// Copies a JSON file to Downloads.
    Export {
        /// The file.
        path: String,
        /// Whether to open the share sheet on the copy.
        offer: bool,
    },
    /// Says why the game cannot go on, and quits once the player has read it.
    Fail(String),
    /// Finishes the activity, and with it the process.
    Quit,
}

/// A value on its way to Java.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument<'a> {
    /// A `boolean`.
    Flag(bool),
    /// An `int`.
    Number(i32),
    /// A `String`.
    Text(&'a str),
}

impl Call {
    /// The Java method's name and arguments.
    pub fn method(&self) -> (&'static str, Vec<Argument<'_>>) {
        use Argument::{Flag, Number, Text};
        match self {
            Self::OpenText { serial, label, text, kind } => {
                let (secret, address) = (Flag(*kind == TextKind::Password), Flag(*kind == TextKind::Address));
                ("openText", vec![Number(*serial), Text(label), Text(text), secret, address])
            }
            Self::CloseText => ("closeText", vec![]),
            Self::Vibrate { milliseconds, strength } => {
                ("vibrate", vec![Number((*milliseconds).into()), Number((*strength).into())])
            }
            Self::KeepScreenOn(on) => ("keepScreenOn", vec![Flag(*on)]),
            Self::HoldWifi(held) => ("holdWifi", vec![Flag(*held)]),
            Self::HoldMulticast(held) => ("holdMulticast", vec![Flag(*held)]),
            Self::UseGyroscope(on) => ("useGyroscope", vec![Flag(*on)]),
            Self::StartHosting(text) => ("startHosting", vec![Text(text)]),
            Self::StopHosting => ("stopHosting", vec![]),
            Self::Share { title, text } => ("shareText", vec![Text(title), Text(text)]),
            Self::ReadVitals => ("readVitals", vec![]),
            Self::Export { path, offer } => ("exportFile", vec![Text(path), Flag(*offer)]),
            Self::Fail(cause) => ("showFailure", vec![Text(cause)]),
            Self::Quit => ("quitGame", vec![]),
        }
    }

    /// The method's JNI signature, which follows from its arguments.
    pub fn signature(&self) -> String {
        let letters = self.method().1.into_iter().map(|argument| match argument {
            Argument::Flag(_) => "Z",
            Argument::Number(_) => "I",
            Argument::Text(_) => "Ljava/lang/String;",
        });
        format!("({})V", String::from_iter(letters))
    }
}
