//! What `scope!` expands to, and the switches that send scopes to a recorder or to the system's tracer.

use std::ffi::{CStr, CString};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::OnceLock;

use puffin::{ProfilerScope, ScopeId};

use super::{heap, spans};

/// Who is recording: the lowest bit is set for the system's tracer, and the other bits count recorders.
static LISTENERS: AtomicU32 = AtomicU32::new(0);
const SYSTEM: u32 = 1;
const RECORDER: u32 = 2;

static SYSTEM_TRACE: OnceLock<&'static dyn SystemTrace> = OnceLock::new();

/// A tracer outside the program, such as Android's ATrace.
pub trait SystemTrace: Sync {
    /// Whether the tracer is recording now.
    fn is_on(&self) -> bool;
    /// Opens a section on this thread.
    fn begin(&self, name: &CStr);
    /// Closes this thread's innermost section.
    fn end(&self);
}

/// Also sends scopes to `trace` while it is on. Call it once a frame, always with the same tracer.
pub fn follow_system_trace(trace: &'static dyn SystemTrace) {
    if SYSTEM_TRACE.get_or_init(|| trace).is_on() {
        LISTENERS.fetch_or(SYSTEM, Relaxed);
    } else {
        LISTENERS.fetch_and(!SYSTEM, Relaxed);
    }
}

/// Keeps scopes recording spans for as long as it lives.
pub(super) struct RecordingGuard(());

impl RecordingGuard {
    pub fn new() -> Self {
        LISTENERS.fetch_add(RECORDER, Relaxed);
        Self(())
    }
}

impl Drop for RecordingGuard {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(RECORDER, Relaxed);
    }
}

/// The static data of one `scope!` in the source.
pub struct ScopeSite {
    name: &'static str,
    registration: OnceLock<(ScopeId, CString)>,
}

/// An open scope. Dropping it ends the scope for the listeners that saw it begin.
pub struct ScopeGuard {
    recorded: Option<ProfilerScope>,
    system: Option<&'static dyn SystemTrace>,
}

impl ScopeSite {
    pub const fn new(name: &'static str) -> Self {
        Self { name, registration: OnceLock::new() }
    }

    /// Opens a scope if anything is recording.
    #[inline]
    pub fn enter(&self) -> Option<ScopeGuard> {
        let listeners = LISTENERS.load(Relaxed);
        (listeners != 0).then(|| self.open(listeners))
    }

    fn open(&self, listeners: u32) -> ScopeGuard {
        heap::uncounted(|| {
            let (id, name) = self
                .registration
                .get_or_init(|| (spans::register_scope(self.name), CString::new(self.name).unwrap_or_default()));
            let system = SYSTEM_TRACE.get().copied().filter(|_| listeners & SYSTEM != 0);
            if let Some(trace) = system {
                trace.begin(name);
            }
            ScopeGuard { recorded: (listeners >= RECORDER).then(|| spans::begin(*id)), system }
        })
    }
}

impl Drop for ScopeGuard {
    fn drop(&mut self) {
        heap::uncounted(|| self.recorded = None);
        if let Some(trace) = self.system {
            trace.end();
        }
    }
}
