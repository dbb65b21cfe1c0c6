//! Notices that quad-snd has failed. It reports the loss of its device by a panic on its own thread, and in no other way.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{panic, thread};

static FAILURES: Mutex<u64> = Mutex::new(0);

/// From now on, a panic in one of quad-snd's backends, such as `alsa_snd.rs`, is counted, and is neither printed nor
/// reported as a crash.
///
/// Call it after the hooks that report crashes have been set.
pub fn intercept_panics() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let next_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let file = panic.location().map_or("", |location| location.file());
            if !file.ends_with("_snd.rs") {
                return next_hook(panic);
            }
            log::info!("sound: quad-snd stopped: {}", panic.payload_as_str().unwrap_or_default());
            // A named thread is the caller's, which catches the panic and may be holding the count.
            if thread::current().name().is_none() {
                #[cfg(target_os = "linux")]
                super::alsa_hook::close_at_thread_exit();
                *count() += 1;
            }
        }));
    });
}

/// How many of quad-snd's threads have failed. While this is held none can end, so sending to one prints no complaint.
pub fn count() -> MutexGuard<'static, u64> {
    FAILURES.lock().unwrap_or_else(PoisonError::into_inner)
}
