//! Watches quad-snd's use of ALSA, since quad-snd neither closes its device nor says whether it is still mixing.
//!
//! quad-snd calls `snd_pcm_wait` before each buffer. The program defines that symbol, so the linker sends the call
//! here, where the handle and the time are noted before ALSA's own function runs.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use quad_alsa_sys::{snd_pcm_close, snd_pcm_t};

/// About ten buffers.
const STALLED_AFTER: Duration = Duration::from_secs(1);

type PcmWait = unsafe extern "C" fn(*mut snd_pcm_t, c_int) -> c_int;

static ALSA_WAIT: LazyLock<Option<PcmWait>> = LazyLock::new(|| {
    // SAFETY: the next definition of the symbol is ALSA's, which has this type. Null becomes `None`.
    unsafe {
        std::mem::transmute::<*mut c_void, Option<PcmWait>>(libc::dlsym(libc::RTLD_NEXT, c"snd_pcm_wait".as_ptr()))
    }
});

/// When quad-snd last began a buffer, or was started.
static LAST_BUFFER: Mutex<Option<Instant>> = Mutex::new(None);

thread_local! {
    static DEVICE: ThreadDevice = const { ThreadDevice { handle: Cell::new(null_mut()), is_abandoned: Cell::new(false) } };
}

struct ThreadDevice {
    /// The first handle that the thread waited on. ALSA's plugins may wait on others, which belong to that one.
    handle: Cell<*mut snd_pcm_t>,
    is_abandoned: Cell<bool>,
}

impl Drop for ThreadDevice {
    fn drop(&mut self) {
        if self.is_abandoned.get() && !self.handle.get().is_null() {
            // SAFETY: quad-snd keeps its handle only on the stack of this thread, which has ended, and never closes it.
            unsafe { snd_pcm_close(self.handle.get()) };
        }
    }
}

/// # Safety
/// As for ALSA's function: `pcm` must be open.
#[no_mangle]
unsafe extern "C" fn snd_pcm_wait(pcm: *mut snd_pcm_t, timeout: c_int) -> c_int {
    // This fails only while the device is being closed.
    _ = DEVICE.try_with(|device| {
        if device.handle.get().is_null() {
            device.handle.set(pcm);
        }
        if device.handle.get() == pcm {
            restart_stall_timer();
        }
    });
    // SAFETY: the caller makes the same promise.
    ALSA_WAIT.map_or(-libc::ENOSYS, |wait| unsafe { wait(pcm, timeout) })
}

/// Call on quad-snd's thread as it panics. Its device is closed once it has unwound.
pub fn close_at_thread_exit() {
    _ = DEVICE.try_with(|device| device.is_abandoned.set(true));
}

pub fn restart_stall_timer() {
    *LAST_BUFFER.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
}

/// Whether quad-snd has begun no buffer for too long.
pub fn is_stalled() -> bool {
    LAST_BUFFER.lock().unwrap_or_else(PoisonError::into_inner).is_some_and(|last| last.elapsed() > STALLED_AFTER)
}
