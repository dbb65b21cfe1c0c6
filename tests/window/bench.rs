//! `bench scene`.

use std::process::Output;

use serde_json::Value;

use crate::support::window::VirtualDesktop;
use crate::TEST_ASSETS;

fn bench(desktop: &VirtualDesktop, interface: &str, more: &[&str]) -> Output {
    let mut command = desktop.command();
    command.env("SHOALFIRE_GL", interface).args(["bench", "scene", "--window", "320x180", "--fish", "3000"]);
    command.args(TEST_ASSETS).args(more).output().unwrap()
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn it_reports_frames_draws_and_gpu_passes_and_writes_a_trace() {
    let desktop = VirtualDesktop::start();
    for interface in ["glx", "egl"] {
        let trace = desktop.data_dir().with_file_name("trace.json");
        let output = bench(&desktop, interface, &["--seconds", "2", "--json", "--trace", trace.to_str().unwrap()]);
        assert!(output.status.success(), "{output:?}");
        let report: Value =
            serde_json::from_str(String::from_utf8_lossy(&output.stdout).lines().last().unwrap()).unwrap();
        let (stage, time) = (&report["stages"][0], &report["frame_ms"]);
        assert!(report["fish"] == 3_000 && report["frames"].as_u64() > Some(0), "{report}");
        assert!(time["p50"].as_f64() > Some(0.0) && time["p99"].as_f64() >= time["p50"].as_f64(), "{report}");
        assert!(report["draw_calls"].as_u64() > Some(5) && stage["triangles"].as_u64() > Some(10_000), "{report}");
        assert!(report["renderer"].as_str().is_some_and(|name| !name.is_empty()), "{report}");
        assert!(
            stage["gpu_passes"].as_array().is_some_and(|passes| passes.iter().any(|pass| pass["name"] == "seabed")),
            "{report}"
        );
        let trace: Value = serde_json::from_slice(&std::fs::read(trace).unwrap()).unwrap();
        assert!(trace["traceEvents"].as_array().unwrap().iter().any(|event| event["name"] == "present"));
    }
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn an_endurance_run_prints_a_chart_and_a_verdict_and_invents_no_reading() {
    let output = bench(&VirtualDesktop::start(), "glx", &["--endurance", "1", "--language", "en"]);
    let text = String::from_utf8_lossy(&output.stdout);
    let row = text.lines().find(|line| line.contains('█')).unwrap_or_else(|| panic!("{output:?}"));
    assert_eq!(row.matches("unavailable").count(), 3, "{text}");
    assert!(text.lines().last().unwrap().contains("this device"), "{text}");
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn a_trace_that_cannot_be_written_is_refused_before_the_flight() {
    let desktop = VirtualDesktop::start();
    let trace = desktop.data_dir().join("no such folder/trace.json");
    let output = bench(&desktop, "glx", &["--seconds", "3600", "--trace", trace.to_str().unwrap()]);
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("no such folder"));
}

#[test]
#[cfg_attr(not(has = "xvfb"), ignore = "needs Xvfb; see tools/test")]
fn a_phones_flight_counts_what_each_shader_shades() {
    let desktop = VirtualDesktop::start();
    let output = bench(&desktop, "glx", &["--phone", "--workload", "--seconds", "1", "--json"]);
    let report: Value = serde_json::from_str(String::from_utf8_lossy(&output.stdout).lines().last().unwrap()).unwrap();
    assert!(
        report["stages"][0]["quality"] == "medium" && report["canvas"] == serde_json::json!([320, 180]),
        "{output:?}"
    );
    let frames = report["workload"]["frames"].as_array().unwrap();
    let sum = |frame: &Value, count: &str, programs: &[&str]| -> u64 {
        let passes = frame.as_array().unwrap().iter();
        let wanted = passes.filter(|pass| programs.is_empty() || programs.iter().any(|name| pass["program"] == *name));
        wanted.map(|pass| pass[count].as_u64().unwrap()).sum()
    };
    assert_eq!(frames.len(), 2);
    assert_eq!(frames.iter().map(|frame| sum(frame, "triangles", &[])).max(), report["triangles"]["max"].as_u64());
    for frame in frames {
        assert_eq!(sum(frame, "pixels", &["upscale"]), 320 * 180);
        let opaque = sum(
            frame,
            "pixels",
            &["fish", "entity", "plant", "fading plant", "structure", "terrain", "dissolving", "background"],
        );
        assert!((320 * 180..2 * 320 * 180).contains(&(opaque + 10)), "{opaque}");
    }
}
