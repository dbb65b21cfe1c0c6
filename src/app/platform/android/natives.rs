//! JNI calls from Java's main thread to Rust. `tests/apk/main.rs` reads these declarations and checks them against the
//! dex.

use glam::Vec2;
use jni::objects::{JClass, JObject, JString};
use jni::sys::{jboolean, jfloat, jint, jlong};
use jni::JNIEnv;

use super::instance::ACTIVITY;
use super::java;
use crate::app::platform::{DeviceStatus, GyroSample, Insets};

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
    ACTIVITY.on_create(
        read_string(&mut env, &folder).into(),
        read_string(&mut env, &language),
        density,
        has_gyroscope != 0,
    );
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeBackground(_: JNIEnv, _: JClass, in_background: jboolean) {
    ACTIVITY.set_in_background(in_background != 0);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeSurface(_: JNIEnv, _: JClass, exists: jboolean) {
    ACTIVITY.set_has_surface(exists != 0);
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
    ACTIVITY.set_insets(Insets { left, top, right, bottom });
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTextChanged(
    mut env: JNIEnv,
    _: JClass,
    serial: jint,
    text: JString,
) {
    ACTIVITY.text_changed(serial, read_string(&mut env, &text));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTextSubmitted(_: JNIEnv, _: JClass, serial: jint) {
    ACTIVITY.text_submitted(serial);
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeTextDismissed(_: JNIEnv, _: JClass, serial: jint) {
    ACTIVITY.text_dismissed(serial);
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
    ACTIVITY.on_gyro_sample(GyroSample { rates: Vec2::new(x, y), nanoseconds, quarter_turns });
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeDevice(
    mut env: JNIEnv,
    _: JClass,
    name: JString,
    shared_folder: JString,
) {
    ACTIVITY.set_device_info(read_string(&mut env, &name), &read_string(&mut env, &shared_folder));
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
    ACTIVITY.set_device_status(DeviceStatus::from_java(thermal_status, plugged, [percent, celsius, hertz]));
}

#[no_mangle]
extern "system" fn Java_games_shoalfire_MainActivity_nativeBenchmarkWanted(_: JNIEnv, _: JClass) {
    ACTIVITY.request_benchmark();
}

fn read_string(env: &mut JNIEnv, text: &JString) -> String {
    env.get_string(text).map(String::from).expect("Java passes no null string")
}
