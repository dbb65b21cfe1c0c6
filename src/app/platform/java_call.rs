//! Every method of the Java activity that Rust calls. `tests/apk/main.rs` checks them against the built dex.

use super::TextKind;

/// A request to Java. Each returns at once, and none has a result.
#[derive(Clone, Debug, PartialEq)]
pub enum JavaCall {
    /// Shows the text field.
    OpenText {
        /// Identifies the field. Java sends it back with each of the field's events.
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
    /// Keeps the screen on, or lets it dim.
    KeepScreenOn(bool),
    /// Acquires or releases the Wi-Fi lock.
    HoldWifi(bool),
    /// Acquires or releases the multicast lock.
    HoldMulticast(bool),
    /// Starts or stops the gyroscope.
    UseGyroscope(bool),
    /// Starts the foreground service, or changes its notification's text.
    StartHosting(String),
    /// Stops the foreground service.
    StopHosting,
    /// Opens the share sheet.
    Share {
        /// The subject line.
        title: String,
        text: String,
    },
    /// Asks for the thermal status, the battery's state and the refresh rate.
    ReadDeviceStatus,
    /// Copies a JSON file to Downloads.
    Export {
        path: String,
        /// Whether to open the share sheet on the copy.
        offer: bool,
    },
    /// Says why the game cannot go on, and quits once the player has read it.
    Fail(String),
    /// Finishes the activity, and with it the process.
    Quit,
}

/// One argument of a [`JavaCall`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JavaArgument<'a> {
    Boolean(bool),
    Int(i32),
    Text(&'a str),
}

impl JavaCall {
    /// The Java method's name and arguments.
    pub fn method(&self) -> (&'static str, Vec<JavaArgument<'_>>) {
        use JavaArgument::{Boolean, Int, Text};
        match self {
            Self::OpenText { serial, label, text, kind } => {
                let (secret, address) = (Boolean(*kind == TextKind::Password), Boolean(*kind == TextKind::Address));
                ("openText", vec![Int(*serial), Text(label), Text(text), secret, address])
            }
            Self::CloseText => ("closeText", vec![]),
            Self::Vibrate { milliseconds, strength } => {
                ("vibrate", vec![Int((*milliseconds).into()), Int((*strength).into())])
            }
            Self::KeepScreenOn(on) => ("keepScreenOn", vec![Boolean(*on)]),
            Self::HoldWifi(held) => ("holdWifi", vec![Boolean(*held)]),
            Self::HoldMulticast(held) => ("holdMulticast", vec![Boolean(*held)]),
            Self::UseGyroscope(on) => ("useGyroscope", vec![Boolean(*on)]),
            Self::StartHosting(text) => ("startHosting", vec![Text(text)]),
            Self::StopHosting => ("stopHosting", vec![]),
            Self::Share { title, text } => ("shareText", vec![Text(title), Text(text)]),
            Self::ReadDeviceStatus => ("readVitals", vec![]),
            Self::Export { path, offer } => ("exportFile", vec![Text(path), Boolean(*offer)]),
            Self::Fail(cause) => ("showFailure", vec![Text(cause)]),
            Self::Quit => ("quitGame", vec![]),
        }
    }

    /// The method's JNI signature, which follows from its arguments.
    pub fn signature(&self) -> String {
        let letters = self.method().1.into_iter().map(|argument| match argument {
            JavaArgument::Boolean(_) => "Z",
            JavaArgument::Int(_) => "I",
            JavaArgument::Text(_) => "Ljava/lang/String;",
        });
        format!("({})V", String::from_iter(letters))
    }
}
