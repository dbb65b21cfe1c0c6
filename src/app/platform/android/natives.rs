//! JNI calls from Java's main thread to Rust. `tests/apk/main.rs` reads these declarations and checks them against the
//! dex.

use glam::Vec2;
use jni::objects::{JClass, JFloatArray, JObject, JString};
use jni::sys::{jboolean, jfloat, jint, jlong};
use jni::JNIEnv;

use super::instance::{BRIDGE, GATE};
use super::{java, logcat};
use crate::app::input::{InputEvent, Key, Modifiers, PadReport, PadStyle};
use crate::app::platform::android_input::{self, KeyReport};
use crate::app::platform::{AudioChange, DeviceStatus, GyroSample, Insets, PlatformEvent, TouchPhase};

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeLaunched(
    _: JNIEnv,
    _: JClass,
    verbose: jboolean,
    benchmark: jboolean,
    endurance: jboolean,
) {
    logcat::start(verbose != 0);
    if benchmark != 0 || endurance != 0 {
        BRIDGE.request_benchmark(endurance != 0);
    }
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeCreated(
    mut env: JNIEnv,
    _: JClass,
    activity: JObject,
    folder: JString,
    language: JString,
    density: jfloat,
    has_gyroscope: jboolean,
) {
    java::set_activity(&env, &activity).expect("a running activity can be referred to");
    BRIDGE.on_create(
        read_string(&mut env, &folder).into(),
        read_string(&mut env, &language),
        density,
        has_gyroscope != 0,
    );
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeBackground(_: JNIEnv, _: JClass, in_background: jboolean) {
    BRIDGE.set_in_background(in_background != 0);
    GATE.set_paused(in_background != 0);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeFocus(_: JNIEnv, _: JClass, has_focus: jboolean) {
    BRIDGE.set_has_focus(has_focus != 0);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeSurfaceChanged(_: JNIEnv, _: JClass) {
    GATE.surface_changed();
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeWantsSurface(_: JNIEnv, _: JClass) -> jboolean {
    GATE.wants_surface().into()
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeSurfaceQueued(_: JNIEnv, _: JClass) {
    GATE.surface_queued();
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeSurfaceDestroyed(_: JNIEnv, _: JClass) {
    GATE.surface_destroyed();
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeStopHosting(_: JNIEnv, _: JClass) {
    GATE.stop_hosting();
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeQuit(_: JNIEnv, _: JClass) {
    GATE.quit();
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeAudioAnswer(_: JNIEnv, _: JClass, is_granted: jboolean) {
    BRIDGE.on_audio_change(if is_granted != 0 { AudioChange::Granted } else { AudioChange::Refused });
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeAudioLost(_: JNIEnv, _: JClass) {
    BRIDGE.on_audio_change(AudioChange::Lost);
}

/// `action` is `MotionEvent`'s `ACTION_DOWN`, `ACTION_UP`, `ACTION_MOVE` or `ACTION_CANCEL`.
#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTouch(
    _: JNIEnv,
    _: JClass,
    finger: jint,
    action: jint,
    x: jfloat,
    y: jfloat,
) {
    let phase = match action {
        0 => TouchPhase::Started,
        1 => TouchPhase::Ended,
        2 => TouchPhase::Moved,
        _ => TouchPhase::Cancelled,
    };
    BRIDGE.on_touch(finger as u64, phase, Vec2::new(x, y));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeBack(_: JNIEnv, _: JClass) {
    let press = [InputEvent::KeyDown(Key::Back, Modifiers::default()), InputEvent::KeyUp(Key::Back)];
    BRIDGE.on_input(press.map(PlatformEvent::Input));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeRefreshRates(
    env: JNIEnv,
    _: JClass,
    current: jfloat,
    supported: JFloatArray,
) {
    let mut rates = vec![0.0; env.get_array_length(&supported).expect("Java passes no null array") as usize];
    env.get_float_array_region(&supported, 0, &mut rates).expect("the whole array is in bounds");
    BRIDGE.set_refresh_rates(current, &rates);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeInsets(
    _: JNIEnv,
    _: JClass,
    left: jint,
    top: jint,
    right: jint,
    bottom: jint,
) {
    let [left, top, right, bottom] = [left, top, right, bottom].map(|pixels| pixels as f32);
    BRIDGE.set_insets(Insets { left, top, right, bottom });
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTextChanged(
    mut env: JNIEnv,
    _: JClass,
    serial: jint,
    text: JString,
) {
    BRIDGE.text_changed(serial, read_string(&mut env, &text));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTextSubmitted(_: JNIEnv, _: JClass, serial: jint) {
    BRIDGE.text_submitted(serial);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTextDismissed(_: JNIEnv, _: JClass, serial: jint) {
    BRIDGE.text_dismissed(serial);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeSpin(
    _: JNIEnv,
    _: JClass,
    x: jfloat,
    y: jfloat,
    nanoseconds: jlong,
    quarter_turns: jint,
) {
    BRIDGE.on_gyro_sample(GyroSample { rates: Vec2::new(x, y), nanoseconds, quarter_turns });
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeDevice(
    mut env: JNIEnv,
    _: JClass,
    name: JString,
    shared_folder: JString,
) {
    BRIDGE.set_device_info(read_string(&mut env, &name), &read_string(&mut env, &shared_folder));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeApk(mut env: JNIEnv, _: JClass, path: JString) {
    BRIDGE.set_own_apk(read_string(&mut env, &path).into());
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeLink(mut env: JNIEnv, _: JClass, link: JString) {
    BRIDGE.open_link(read_string(&mut env, &link));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeVitals(
    _: JNIEnv,
    _: JClass,
    thermal_status: jint,
    plugged: jint,
    percent: jfloat,
    celsius: jfloat,
    hertz: jfloat,
) {
    BRIDGE.set_device_status(DeviceStatus::from_java(thermal_status, plugged, [percent, celsius, hertz]));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeKey(
    _: JNIEnv,
    _: JClass,
    key_code: jint,
    scan_code: jint,
    meta_state: jint,
    is_down: jboolean,
    code_point: jint,
) {
    let report = KeyReport { key_code, scan_code, meta_state, is_down: is_down != 0, code_point };
    BRIDGE.on_input(report.events().map(PlatformEvent::Input));
}

/// `x` and `y` are a movement while the mouse is captured, and otherwise a point.
#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeMouseMoved(
    _: JNIEnv,
    _: JClass,
    is_captured: jboolean,
    x: jfloat,
    y: jfloat,
) {
    let pixels = Vec2::new(x, y);
    BRIDGE.on_input([if is_captured != 0 {
        PlatformEvent::Input(InputEvent::MouseMoved(pixels))
    } else {
        PlatformEvent::Pointer(pixels)
    }]);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeMouseButtons(_: JNIEnv, _: JClass, before: jint, now: jint) {
    BRIDGE.on_input(android_input::mouse_buttons(before, now).map(PlatformEvent::Input));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeWheel(_: JNIEnv, _: JClass, notches: jfloat) {
    BRIDGE.on_input([PlatformEvent::Input(InputEvent::Wheel(notches))]);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativePadConnected(_: JNIEnv, _: JClass, pad: jint, vendor: jint) {
    BRIDGE.on_input([PlatformEvent::Pad(pad as u32, PadReport::Connected(PadStyle::of_vendor(vendor as u16)))]);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativePadRemoved(_: JNIEnv, _: JClass, pad: jint) {
    BRIDGE.on_input([PlatformEvent::Pad(pad as u32, PadReport::Disconnected)]);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativePadKey(
    _: JNIEnv,
    _: JClass,
    pad: jint,
    key_code: jint,
    is_down: jboolean,
) {
    BRIDGE
        .on_input(android_input::pad_key(key_code, is_down != 0).map(|report| PlatformEvent::Pad(pad as u32, report)));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativePadAxis(
    _: JNIEnv,
    _: JClass,
    pad: jint,
    axis: jint,
    value: jfloat,
) {
    BRIDGE.on_input(android_input::pad_axis(axis, value).map(|report| PlatformEvent::Pad(pad as u32, report)));
}

fn read_string(env: &mut JNIEnv, text: &JString) -> String {
    env.get_string(text).map(String::from).expect("Java passes no null string")
}
