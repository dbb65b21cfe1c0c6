//! Crash reports: a panic writes one in the data folder, and the next start offers it to the player.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{fs, io, panic, thread};

/// The file of a report that the player has not been offered yet.
const PENDING_FILE: &str = "crash-new.txt";
/// The file of the last report that the player was offered.
const OFFERED_FILE: &str = "crash.txt";
/// A report is cut to this size, since Android passes shared text through a 1 MB buffer that the whole process uses.
const MAX_BYTES: usize = 32 * 1024;

/// The report that an earlier run wrote when it panicked.
#[derive(Clone, Debug, PartialEq)]
pub struct CrashReport {
    /// The version, the system, the message and the stack.
    pub text: String,
    /// The file that holds the report.
    pub path: PathBuf,
}

/// From now on a panic on any thread first writes a report in `folder`. Only the first call counts.
pub fn report_panics(folder: &Path) {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let (folder, next_hook, written) = (folder.to_owned(), panic::take_hook(), Once::new());
        panic::set_hook(Box::new(move |panic| {
            // Later panics are mostly the first one's consequences.
            written.call_once(|| {
                let (version, thread, stack) =
                    (env!("CARGO_PKG_VERSION"), thread::current(), Backtrace::force_capture());
                let thread = thread.name().unwrap_or("unnamed");
                let report = format!("Shoalfire {version} on {OS} {ARCH}\nThread {thread} {panic}\n\n{stack}");
                if let Err(error) = write(&folder, &report) {
                    log::error!("cannot write a crash report in {}: {error}", folder.display());
                }
            });
            next_hook(panic);
        }));
    });
}

/// The report that an earlier run left in `folder`. Each report is returned once, and its file stays until the next
/// crash.
pub fn take_crash_report(folder: &Path) -> Option<CrashReport> {
    let (pending, offered) = (folder.join(PENDING_FILE), folder.join(OFFERED_FILE));
    let text = truncated(&String::from_utf8_lossy(&fs::read(&pending).ok()?)).to_owned();
    let path = if fs::rename(&pending, &offered).is_ok() { offered } else { pending };
    (!text.is_empty()).then_some(CrashReport { text, path })
}

fn write(folder: &Path, report: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(PENDING_FILE), truncated(report))
}

fn truncated(report: &str) -> &str {
    &report[..report.floor_char_boundary(MAX_BYTES)]
}
