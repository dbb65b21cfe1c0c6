//! Android's system tracer. Its functions are looked up at run time, so that a build needs no stubs for them.

use std::ffi::{c_char, CStr};
use std::sync::LazyLock;

use libloading::Library;

use crate::engine::profile::{follow_system_trace, SystemTrace};

struct ATrace {
    is_enabled: unsafe extern "C" fn() -> bool,
    begin_section: unsafe extern "C" fn(*const c_char),
    end_section: unsafe extern "C" fn(),
    /// Keeps the three functions loaded.
    _library: Library,
}

/// Sends scopes to the system trace while one is being taken. Call it once a frame.
pub fn follow_if_tracing() {
    // SAFETY: the library is the system's, and <android/trace.h> gives the functions these types, from API 23.
    static LOADED: LazyLock<Option<ATrace>> = LazyLock::new(|| unsafe {
        let library = Library::new("libandroid.so").ok()?;
        Some(ATrace {
            is_enabled: *library.get(b"ATrace_isEnabled\0").ok()?,
            begin_section: *library.get(b"ATrace_beginSection\0").ok()?,
            end_section: *library.get(b"ATrace_endSection\0").ok()?,
            _library: library,
        })
    });
    if let Some(trace) = &*LOADED {
        follow_system_trace(trace);
    }
}

impl SystemTrace for ATrace {
    fn is_on(&self) -> bool {
        // SAFETY: it may be called from any thread at any time.
        unsafe { (self.is_enabled)() }
    }

    fn begin(&self, name: &CStr) {
        // SAFETY: as above, and the name ends with a NUL.
        unsafe { (self.begin_section)(name.as_ptr()) }
    }

    fn end(&self) {
        // SAFETY: as above.
        unsafe { (self.end_section)() }
    }
}
