//! The method of the Java activity that carries out each request. `tests/apk/main.rs` checks them against the built dex.

use super::{HostingNotice, SystemRequest, TextKind};

/// One argument of a Java method.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JavaArgument<'a> {
    Boolean(bool),
    Int(i32),
    Float(f32),
    Text(&'a str),
}

impl SystemRequest {
    /// The Java method's name and arguments.
    pub fn java_method(&self) -> (&'static str, Vec<JavaArgument<'_>>) {
        use JavaArgument::{Boolean, Float, Int, Text};
        match self {
            Self::OpenText { serial, label, text, kind } => {
                let (secret, address) = (Boolean(*kind == TextKind::Password), Boolean(*kind == TextKind::Address));
                ("openText", vec![Int(*serial), Text(label), Text(text), secret, address])
            }
            Self::CloseText => ("closeText", vec![]),
            Self::Vibrate { milliseconds, strength } => {
                ("vibrate", vec![Int((*milliseconds).into()), Int((*strength).into())])
            }
            Self::Rumble { pad, milliseconds, strength } => {
                ("rumble", vec![Int(*pad as i32), Int((*milliseconds).into()), Int((*strength).into())])
            }
            Self::CapturePointer(captured) => ("capturePointer", vec![Boolean(*captured)]),
            Self::KeepScreenOn(on) => ("keepScreenOn", vec![Boolean(*on)]),
            Self::HoldWifi(held) => ("holdWifi", vec![Boolean(*held)]),
            Self::HoldMulticast(held) => ("holdMulticast", vec![Boolean(*held)]),
            Self::UseGyroscope(on) => ("useGyroscope", vec![Boolean(*on)]),
            Self::HoldAudioFocus(held) => ("holdAudioFocus", vec![Boolean(*held)]),
            Self::SetRefreshRate(hertz) => ("setRefreshRate", vec![Float(hertz.unwrap_or(0.0))]),
            Self::ExcludeGestures(excluded) => ("excludeGestures", vec![Boolean(*excluded)]),
            Self::AskToNotify => ("askToNotify", vec![]),
            Self::StartHosting(HostingNotice { text, stop }) => ("startHosting", vec![Text(text), Text(stop)]),
            Self::StopHosting => ("stopHosting", vec![]),
            Self::Share { title, text } => ("shareText", vec![Text(title), Text(text)]),
            Self::SendApk { name } => ("sendApk", vec![Text(name)]),
            Self::ReadDeviceStatus => ("readVitals", vec![]),
            Self::Export { path, offer } => ("exportFile", vec![Text(path), Boolean(*offer)]),
            Self::AttachSurface { placeholder } => ("attachSurface", vec![Boolean(*placeholder)]),
            Self::Fail(cause) => ("showFailure", vec![Text(cause)]),
            Self::Quit => ("quitGame", vec![]),
        }
    }

    /// The method's JNI signature, which follows from its arguments.
    pub fn java_signature(&self) -> String {
        let letters = self.java_method().1.into_iter().map(|argument| match argument {
            JavaArgument::Boolean(_) => "Z",
            JavaArgument::Int(_) => "I",
            JavaArgument::Float(_) => "F",
            JavaArgument::Text(_) => "Ljava/lang/String;",
        });
        format!("({})V", String::from_iter(letters))
    }
}
