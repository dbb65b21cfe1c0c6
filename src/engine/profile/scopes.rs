//! What `scope!` expands to, and who listens.

use std::ffi::{CStr, CString};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::OnceLock;

use puffin::{ProfilerScope, ScopeId};

use super::{heap, spans};

/// The lowest bit is the system's trace, and the others count recorders.
static LISTENERS: AtomicU32 = AtomicU32::new(0);
const SYSTEM: u32 = 1;
const RECORDER: u32 = 2;

static SYSTEM_TRACE: OnceLock<&'static dyn SystemTrace> = OnceLock::new();

/// A tracer outside the program, such as Android's ATrace.
pub trait SystemTrace: Sync {
    /// Whether it is recording now.
    fn is_on(&self) -> bool;
    /// Opens a section on this thread.
    fn begin(&self, name: &CStr);
    /// Closes this thread's innermost one.
    fn end(&self);
}

/// Sends scopes to `trace` as well if it is on now. Call it once a frame, always with the same one.
pub fn follow_system_trace(trace: &'static dyn SystemTrace) {
    if SYSTEM_TRACE.get_or_init(|| trace).is_on() {
        LISTENERS.fetch_or(SYSTEM, Relaxed);
    } else {
        LISTENERS.fetch_and(!SYSTEM, Relaxed);
    }
}

/// Keeps spans coming for as long as it lives.
pub(super) struct Listener(());

impl Listener {
    pub fn new() -> Self {
        LISTENERS.fetch_add(RECORDER, Relaxed);
        Self(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(RECORDER, Relaxed);
    }
}

/// One `scope!` in the source.
pub struct Site {
    name: &'static str,
    known_as: OnceLock<(ScopeId, CString)>,
}

/// A scope that is open. It ends when dropped, for those who heard it begin.
pub struct Scope {
    recorded: Option<ProfilerScope>,
    system: Option<&'static dyn SystemTrace>,
}

impl Site {
    /// With the name that its spans will have.
    pub const fn new(name: &'static str) -> Self {
        Self { name, known_as: OnceLock::new() }
    }

    /// Opens a scope, if anyone listens.
    #[inline]
    pub fn enter(&self) -> Option<Scope> {
        let listeners = LISTENERS.load(Relaxed);
        (listeners != 0).then(|| self.open(listeners))
    }

    fn open(&self, listeners: u32) -> Scope {
        heap::uncounted(|| {
            let (id, name) =
                self.known_as.get_or_init(|| (spans::register(self.name), CString::new(self.name).unwrap_or_default()));
            let system = SYSTEM_TRACE.get().copied().filter(|_| listeners & SYSTEM != 0);
            system.inspect(|trace| trace.begin(name));
            Scope { recorded: (listeners >= RECORDER).then(|| spans::begin(*id)), system }
        })
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        heap::uncounted(|| self.recorded = None);
        self.system.inspect(|trace| trace.end());
    }
}
