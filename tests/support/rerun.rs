//! Runs the present test again in a child process, which can be in a namespace that this process is not.

use std::process::Command;
use std::thread;

/// Runs the calling test through `program`, which must start this test program, and fails unless it passes there.
/// Returns what it printed.
pub fn rerun_this_test(program: &mut Command) -> String {
    let output = program.args(["--include-ignored", "--exact", thread::current().name().unwrap()]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}{}", String::from_utf8_lossy(&output.stderr));
    report.into_owned()
}
