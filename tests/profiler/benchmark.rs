//! The benchmark, as `android/profile` starts it.

use std::fs;
use std::time::Duration;

use serde_json::Value;
use shoalfire::app::platform::{DeviceStatus, SystemRequest};
use shoalfire::app::store::{FrameCap, Quality};

use crate::exclusive;
use crate::handset::TestPhone;
use crate::recording::exports;
use crate::trace::ChromeTrace;

/// Runs frames until the results are saved, telling the game that each took the `milliseconds` given for its fish
/// count.
fn run_to_results(phone: &mut TestPhone, mut milliseconds: impl FnMut(&TestPhone, f32) -> f32) {
    let deadline = phone.time.elapsed() + Duration::from_secs(1_200);
    while exports(phone).len() < 2 {
        assert!(phone.time.elapsed() < deadline, "it never ended, and shows {}", phone.screen());
        let fish = phone.shell.history().and_then(|history| history.recent(1).next()?.counter("fish"));
        let seconds = milliseconds(phone, fish.unwrap_or(0.0)) / 1e3;
        phone.time.advance(Duration::from_secs_f32(seconds));
        phone.frame_now(&[]);
    }
}

fn assert_fits_in_every_language(phone: &mut TestPhone) {
    for language in ["es", "ru", "zh", "en"] {
        phone.shell.force_language(language);
        phone.send(&[]);
        phone.assert_text_fits();
    }
}

#[test]
fn it_climbs_until_30_fps_is_missed_and_leaves_a_report_a_trace_and_a_preset() {
    let _guard = exclusive();
    let mut phone = TestPhone::new("Ada");
    let shared = phone.folder.path().join("shared");
    phone.bridge.set_device_info("Acme Minnow, Android 14".to_owned(), shared.to_str().unwrap());
    phone.bridge.request_benchmark(false);
    phone.wait_for("benchmark");
    assert!(phone.holds(SystemRequest::KeepScreenOn));
    run_to_results(&mut phone, |_, fish| if fish <= 5_000.0 { 31.0 } else { 80.0 });

    let [(trace, false), (report, false)] = &exports(&phone)[..] else { panic!("{:?}", exports(&phone)) };
    assert_eq!(*trace, shared.join("reports/shoalfire-trace-1.json"));
    assert_eq!(*report, shared.join("reports/shoalfire-benchmark-1.json"));
    assert_eq!(ChromeTrace::read(trace).counters["fish"].last(), Some(&10_000.0));
    let report: Value = serde_json::from_slice(&fs::read(report).unwrap()).unwrap();
    let stages =
        report["stages"].as_array().unwrap().iter().map(|stage| format!("{} {}", stage["quality"], stage["fish"]));
    assert_eq!(Vec::from_iter(stages).join(", "), r#""high" 2000, "medium" 2000, "low" 2000, "low" 5000, "low" 10000"#);
    assert_eq!(report["device"], "Acme Minnow, Android 14");
    assert_eq!(report["fish_at_30"], 5_000);
    for unknown in [report.get("fish_at_60"), report.get("renderer"), report["stages"][0].get("gpu_passes")] {
        assert_eq!(unknown, Some(&Value::Null));
    }

    phone.send(&[]);
    assert!(phone.screen() == "verdict" && !phone.holds(SystemRequest::KeepScreenOn));
    assert_fits_in_every_language(&mut phone);
    phone.tap("benchmark-apply");
    let settings = &phone.shell.store().settings;
    assert_eq!((settings.quality, settings.fish, settings.frame_cap), (Quality::Low, 3_000, FrameCap::Thirty));
    phone.tap("benchmark-done");
    assert!(phone.screen() == "menu" && phone.shell.history().is_none());
}

#[test]
fn the_ten_minute_run_charts_a_phone_that_warms_and_slows_and_blames_the_heat() {
    let _guard = exclusive();
    let mut phone = TestPhone::new("Ada");
    phone.tap("login-guest");
    phone.tap("benchmark-title");
    phone.wait_for("benchmark");
    phone.tap("benchmark-endurance");
    let start = phone.time.elapsed();
    run_to_results(&mut phone, |phone, _| {
        let minutes = (phone.time.elapsed() - start).as_secs_f32() / 60.0;
        let is_hot = minutes > 6.0;
        phone.bridge.set_device_status(DeviceStatus::from_java(
            2 * i32::from(is_hot),
            0,
            [90.0 - minutes, f32::NAN, 60.0],
        ));
        // Long frames keep the test short.
        if is_hot {
            900.0
        } else {
            600.0
        }
    });

    let report: Value = serde_json::from_slice(&fs::read(&exports(&phone)[1].0).unwrap()).unwrap();
    let stages = report["stages"].as_array().unwrap();
    let (first, last) = (&stages[0], &stages[stages.len() - 1]);
    assert!(stages.len() > 15 && stages.iter().all(|stage| stage["fish"] == 10_000 && stage["quality"] == "high"));
    assert!((600.0..660.0).contains(&last["end_seconds"].as_f64().unwrap()), "{last}");
    assert_eq!([&first["thermal_status"], &last["thermal_status"]], [0, 2]);
    assert!(first["battery_percent"].as_u64() > Some(87) && last["battery_percent"].as_u64() < Some(82));
    assert_eq!((last.get("battery_celsius"), &report["limit"]), (Some(&Value::Null), &"heat".into()));

    phone.send(&[]);
    assert_eq!(phone.screen(), "verdict");
    assert_fits_in_every_language(&mut phone);
    let lines = Vec::from_iter(phone.shell.ui().painter.painted_lines().map(|line| line.text.to_owned()));
    for text in ["Heat limits this device", "None → Moderate", "unavailable"] {
        assert!(lines.iter().any(|line| line.contains(text)), "no {text} in {lines:?}");
    }
}

#[test]
fn back_cancels_it_and_leaves_nothing() {
    let _guard = exclusive();
    let mut phone = TestPhone::new("Ada");
    phone.tap("login-guest");
    phone.tap("benchmark-title");
    phone.wait_for("benchmark");
    phone.back();
    assert!(phone.screen() == "menu" && !phone.folder.path().join("reports").exists());
}
