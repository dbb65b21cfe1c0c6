//! The `android/profile` script, against a mock `adb` and a folder that stands in for the phone.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use tempfile::TempDir;

/// `$CASE` chooses how the mock phone behaves. The phone already holds the report of an earlier run.
const MOCK_ADB: &str = r#"#!/bin/sh
reports=/sdcard/Android/data/games.shoalfire/files/reports
case "$CASE: $*" in
    "unplugged: get-state") echo "error: no devices/emulators found" >&2; exit 1 ;;
    *": get-state" | *": shell input keyevent KEYCODE_WAKEUP") ;;
    "bare: shell pm path games.shoalfire") exit 1 ;;
    *": shell pm path games.shoalfire") echo package:/data/app/base.apk ;;
    "well: shell am start -S -W -n games.shoalfire/.MainActivity --ez benchmark true" | \
        "long: shell am start -S -W -n games.shoalfire/.MainActivity --ez endurance true")
        for kind in trace benchmark; do echo "new $kind" >"$PHONE/shoalfire-$kind-2.json"; done ;;
    *": shell am start "*) ;;
    "crashed: shell pidof games.shoalfire") exit 1 ;;
    *": shell pidof games.shoalfire") ;;
    *": shell ls $reports 2>/dev/null") ls "$PHONE" | sed 's/$/\r/' ;;
    *": pull $reports/"*) cp "$PHONE/${2##*/}" "$3" ;;
    *) echo "unexpected: adb $*" >&2; exit 9 ;;
esac
"#;

fn run_script(case: &str) -> (Output, TempDir) {
    let (phone, computer) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::write(phone.path().join("shoalfire-benchmark-1.json"), "old").unwrap();
    fs::write(computer.path().join("adb"), MOCK_ADB).unwrap();
    fs::set_permissions(computer.path().join("adb"), Permissions::from_mode(0o755)).unwrap();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/android/profile"));
    script.env("PATH", format!("{}:/usr/bin:/bin", computer.path().display())).env("SHOALFIRE_PROFILE_SECONDS", "0");
    script.env("CASE", case).env("PHONE", phone.path()).current_dir(computer.path());
    (script.args((case == "long").then_some("--endurance")).arg("my results").output().unwrap(), computer)
}

#[test]
fn it_fetches_the_new_report_and_its_trace() {
    let _guard = crate::exclusive();
    for (output, computer) in ["well", "long"].map(run_script) {
        assert!(output.status.success(), "{output:?}");
        for kind in ["trace", "benchmark"] {
            let file = computer.path().join(format!("my results/shoalfire-{kind}-2.json"));
            assert_eq!(fs::read_to_string(file).unwrap(), format!("new {kind}\n"));
        }
    }
}

#[test]
fn each_failure_is_named() {
    let _guard = crate::exclusive();
    let causes =
        [("unplugged", "no devices"), ("bare", "not on the phone"), ("crashed", "stopped"), ("locked", "in time")];
    for (case, cause) in causes {
        let (output, _) = run_script(case);
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
