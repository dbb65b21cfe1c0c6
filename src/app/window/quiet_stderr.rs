//! Silences Linux's graphics libraries while the window opens.
//!
//! When a driver cannot create the GL context, Xlib prints a report of its own and calls `exit`, and miniquad removes
//! any error handler just beforehand. So standard error is redirected to `/dev/null` meanwhile, and an exit handler
//! prints a one-line explanation.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::sync::Mutex;

use super::error::WindowError;

/// The real standard error, while it is redirected.
static SAVED_STDERR: Mutex<Option<OwnedFd>> = Mutex::new(None);

/// Discards everything written to standard error until [`end`], unless the player asked for a log.
pub fn begin() {
    if log::log_enabled!(log::Level::Info) {
        return;
    }
    let (real, null) = (io::stderr().as_fd().try_clone_to_owned(), File::create("/dev/null"));
    if let (Ok(real), Ok(null), Ok(mut kept)) = (real, null, SAVED_STDERR.lock()) {
        *kept = Some(real);
        point_stderr_at(&null);
        // SAFETY: the handler lives as long as the process, and does not call `exit` again.
        unsafe { libc::atexit(explain_exit) };
    }
}

/// Restores standard error. Returns whether it was redirected.
pub fn end() -> bool {
    let real = SAVED_STDERR.lock().ok().and_then(|mut kept| kept.take());
    real.inspect(point_stderr_at).is_some()
}

extern "C" fn explain_exit() {
    if end() {
        eprintln!("shoalfire: {}", WindowError::NoGl);
    }
}

fn point_stderr_at(file: &impl AsRawFd) {
    // SAFETY: both descriptors are open, and standard error stays open throughout.
    unsafe { libc::dup2(file.as_raw_fd(), libc::STDERR_FILENO) };
}
