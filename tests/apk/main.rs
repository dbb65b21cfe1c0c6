//! Checks Rust and Java against each other in the built APK, where a mismatch would otherwise show only on a phone.
//!
//! `tools/test-platforms apk` builds the APK and runs these.

mod api_levels;
mod dex;

use std::collections::BTreeSet;
use std::fs;

use dex::{output, APK};
use shoalfire::app::platform::{HostingNotice, SystemRequest, TextKind};

const ACTIVITY: &str = "games/shoalfire/MainActivity";
const MINIQUAD: &str = "quad_native/QuadNative";

/// The activity's methods that miniquad's own Rust calls.
const MINIQUAD_CALLS: [&str; 4] = [
    "setFullScreen:(Z)V",
    "showKeyboard:(Z)V",
    "getClipboardText:()Ljava/lang/String;",
    "setClipboardText:(Ljava/lang/String;)V",
];

fn every_call() -> Vec<SystemRequest> {
    let text = String::new;
    let calls = vec![
        SystemRequest::OpenText { serial: 1, label: text(), text: text(), kind: TextKind::Plain },
        SystemRequest::CloseText,
        SystemRequest::Vibrate { milliseconds: 1, strength: 1 },
        SystemRequest::Rumble { pad: 1, milliseconds: 1, strength: 1 },
        SystemRequest::CapturePointer(true),
        SystemRequest::KeepScreenOn(true),
        SystemRequest::HoldWifi(true),
        SystemRequest::HoldMulticast(true),
        SystemRequest::UseGyroscope(true),
        SystemRequest::HoldAudioFocus(true),
        SystemRequest::SetRefreshRate(None),
        SystemRequest::ExcludeGestures(true),
        SystemRequest::AskToNotify,
        SystemRequest::AttachSurface { placeholder: true },
        SystemRequest::StartHosting(HostingNotice { text: text(), stop: text() }),
        SystemRequest::StopHosting,
        SystemRequest::Share { title: text(), text: text() },
        SystemRequest::SendApk { name: text() },
        SystemRequest::ReadDeviceStatus,
        SystemRequest::Export { path: text(), offer: true },
        SystemRequest::Fail(text()),
        SystemRequest::Quit,
    ];
    let in_source = include_str!("../../src/app/platform/java_call.rs").matches("\", vec![").count();
    assert_eq!(
        BTreeSet::from_iter(calls.iter().map(|call| call.java_method().0)).len(),
        in_source,
        "list every call here"
    );
    calls
}

/// Each exported name in `natives.rs`, with the JNI signature that its Rust types make.
fn rust_natives() -> BTreeSet<(String, String)> {
    let declarations = include_str!("../../src/app/platform/android/natives.rs").split("extern \"system\" fn ").skip(1);
    let native = |declaration: &str| {
        let (name, rest) = declaration.split_once('(').unwrap();
        let (parameters, rest) = rest.split_once(')').unwrap();
        let result = match rest.split_once('{').unwrap().0.trim() {
            "" => "V",
            "-> jboolean" => "Z",
            other => panic!("{name} returns {other}"),
        };
        let types = Vec::from_iter(parameters.split(',').filter_map(|each| Some(each.split_once(':')?.1.trim())));
        assert_eq!(types[..2], ["JNIEnv", "JClass"], "{name}");
        let letters = types[2..].iter().map(|&rust| match rust {
            "jboolean" => "Z",
            "jint" => "I",
            "jlong" => "J",
            "jfloat" => "F",
            "JFloatArray" => "[F",
            "JString" => "Ljava/lang/String;",
            "JObject" => "Ljava/lang/Object;",
            other => panic!("{name} takes {other}"),
        });
        (name.to_owned(), format!("({}){result}", String::from_iter(letters)))
    };
    declarations.map(native).collect()
}

/// The name that Java will look for in the library, and the signature, of each native method of `class`.
fn java_natives(class: &str) -> BTreeSet<(String, String)> {
    let natives = APK.classes[class].members.iter().filter(|(_, access)| access.contains("NATIVE"));
    let native = |(member, access): (&String, &String)| {
        assert!(access.contains("STATIC"), "{member}");
        let (name, signature) = member.split_once(':').unwrap();
        let mangled = format!("{class}/{name}").replace('_', "_1").replace('/', "_").replace('$', "_00024");
        (format!("Java_{mangled}"), signature.to_owned())
    };
    natives.map(native).collect()
}

#[test]
#[ignore = "needs the APK"]
fn java_has_every_method_that_rust_calls() {
    let library = String::from_utf8_lossy(&APK.library);
    let ours = every_call().into_iter().map(|call| format!("{}:{}", call.java_method().0, call.java_signature()));
    for method in ours.chain(MINIQUAD_CALLS.map(str::to_owned)) {
        let access = APK.classes[ACTIVITY].members.get(&method).unwrap_or_else(|| panic!("Java lacks {method}"));
        assert!(!access.contains("STATIC"), "{method}");
    }
    for call in every_call() {
        assert!(library.contains(call.java_method().0), "the library was built without {call:?}");
    }
}

#[test]
#[ignore = "needs the APK"]
fn rust_has_every_native_method_with_the_same_signature_and_no_other() {
    assert_eq!(java_natives(ACTIVITY), rust_natives());
    let declared = APK.classes.keys().flat_map(|class| java_natives(class)).map(|(name, _)| name);
    let exported = APK.exports.iter().filter(|name| name.starts_with("Java_")).cloned();
    assert_eq!(BTreeSet::from_iter(declared), BTreeSet::from_iter(exported));
    assert!(APK.exports.contains("JNI_OnLoad") && APK.exports.contains("quad_main"));
}

#[test]
#[ignore = "needs the APK"]
fn nothing_ends_miniquads_thread_when_the_activity_is_replaced() {
    let is_called =
        |member: &str| APK.classes.values().any(|class| class.uses.contains(&(MINIQUAD.to_owned(), member.to_owned())));
    let uncalled = APK.classes[MINIQUAD].members.keys().filter(|member| !member.starts_with('<') && !is_called(member));
    assert_eq!(Vec::from_iter(uncalled), ["activityOnDestroy:()V", "activityOnPause:()V", "activityOnResume:()V"]);
}

#[test]
#[ignore = "needs the APK"]
fn the_manifest_names_the_service_and_what_it_needs() {
    let manifest = output("aapt2", &[&"dump", &"xmltree", &"--file", &"AndroidManifest.xml", &APK.path]);
    let value = |name: &str| {
        let line =
            manifest.lines().find(|line| line.contains(&format!(":{name}("))).unwrap_or_else(|| panic!("{name}"));
        line.rsplit_once(")=").unwrap().1
    };
    assert!(manifest.contains("\".MainActivity$HostService\""));
    assert!(APK.classes[&format!("{ACTIVITY}$HostService")].members["<init>:()V"].contains("PUBLIC"));
    assert_eq!(value("foregroundServiceType"), "0x00000010", "connectedDevice");
    for permission in "FOREGROUND_SERVICE FOREGROUND_SERVICE_CONNECTED_DEVICE WAKE_LOCK VIBRATE".split(' ') {
        assert!(manifest.contains(&format!("\"android.permission.{permission}\"")), "{permission}");
    }
    assert!(value("targetSdkVersion").parse::<u32>().unwrap() >= 35);
    assert_eq!(value("screenOrientation"), "6", "sensorLandscape");
}

#[test]
#[ignore = "needs the APK"]
fn the_manifest_takes_links_and_has_a_provider_that_only_a_grant_opens() {
    let manifest = output("aapt2", &[&"dump", &"xmltree", &"--file", &"AndroidManifest.xml", &APK.path]);
    let (activity, provider) = manifest.split_once("E: provider").expect("a provider");
    for value in ["android.intent.action.VIEW", "android.intent.category.BROWSABLE", "shoalfire", "join"] {
        assert!(activity.contains(&format!("=\"{value}\"")), "{value}");
    }
    let value = |name: &str| provider.lines().find(|line| line.contains(name)).unwrap().split_once(")=").unwrap().1;
    assert_eq!([":exported(", ":grantUriPermissions("].map(value), ["false", "true"]);
    assert!(value(":name(").starts_with("\".MainActivity$ApkProvider\""));
    assert!(APK.classes[&format!("{ACTIVITY}$ApkProvider")].members["<init>:()V"].contains("PUBLIC"));
}

#[test]
#[ignore = "needs the APK"]
fn android_takes_the_apk_for_an_update_of_the_first_release() {
    let badging = output("aapt2", &[&"dump", &"badging", &APK.path]);
    let value = |name: &str| badging.split_once(&format!(" {name}='")).unwrap().1.split_once('\'').unwrap().0;
    assert_eq!((value("name"), value("versionName")), ("games.shoalfire", env!("CARGO_PKG_VERSION")));
    assert!(value("versionCode").parse::<u32>().unwrap() > 1);
}

#[test]
#[ignore = "needs the APK"]
fn the_apk_is_at_most_6_mib() {
    let bytes = fs::metadata(&APK.path).unwrap().len();
    assert!(bytes <= 6 << 20, "{bytes} bytes");
}
