//! Gathers every thread's finished scopes from puffin, until a recorder takes them.
//!
//! puffin's own collector grows without end while no frames run, as on a phone that hosts with its screen off.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use puffin::{ProfilerScope, Reader, ScopeDetails, ScopeId, Stream, StreamInfoRef, ThreadInfo, ThreadProfiler};

/// The name given to the thread that draws, which has none of its own on Android.
pub const MAIN_THREAD_NAME: &str = "main";
/// The most spans that wait for one frame to end. Later ones are dropped.
pub(super) const MAX_PENDING: usize = 8_192;

/// One run of a scope. Times are in nanoseconds since the profiler first read the clock.
#[derive(Clone, Copy, Debug)]
pub struct ProfileSpan {
    /// The scope's name.
    pub name: &'static str,
    pub thread_name: &'static str,
    /// The thread's number, from 1 up, which tells threads of one name apart.
    pub thread: u32,
    /// How many scopes were open around this one.
    pub depth: u8,
    pub start_ns: i64,
    pub duration_ns: i64,
    /// Self time: the part of the duration spent in no nested scope.
    pub own_ns: i64,
}

impl ProfileSpan {
    pub fn end_ns(&self) -> i64 {
        self.start_ns + self.duration_ns
    }
}

#[derive(Default)]
struct SpanCollector {
    /// Indexed by scope id less one.
    scope_names: Vec<&'static str>,
    thread_names: Vec<&'static str>,
    threads: u32,
    pending: Vec<ProfileSpan>,
}

thread_local!(static THREAD: Cell<Option<(u32, &'static str)>> = const { Cell::new(None) });

fn collector() -> MutexGuard<'static, SpanCollector> {
    static INBOX: LazyLock<Mutex<SpanCollector>> = LazyLock::new(Mutex::default);
    INBOX.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn now_ns() -> i64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as i64
}

pub(super) fn register_scope(name: &'static str) -> ScopeId {
    let names = &mut collector().scope_names;
    names.push(name);
    ScopeId(NonZeroU32::MIN.saturating_add(names.len() as u32 - 1))
}

pub(super) fn begin(id: ScopeId) -> ProfilerScope {
    if THREAD.get().is_none() {
        register_thread(std::thread::current().name().unwrap_or("unnamed"));
    }
    ProfilerScope::new(id, "")
}

/// Records this thread's spans under `name`.
pub(super) fn register_thread(name: &str) {
    let SpanCollector { thread_names, threads, .. } = &mut *collector();
    // The program has a fixed set of names for its threads, so leaking each one is bounded.
    let thread_name = thread_names.iter().copied().find(|&known| known == name).unwrap_or_else(|| {
        thread_names.push(name.to_owned().leak());
        thread_names[thread_names.len() - 1]
    });
    *threads += 1;
    THREAD.set(Some((THREAD.get().map_or(*threads, |(number, _)| number), thread_name)));
    ThreadProfiler::initialize(now_ns, report);
}

/// The spans that have ended since the last call. Each thread's are in order of their start, outer ones first.
pub(super) fn take() -> Box<[ProfileSpan]> {
    collector().pending.drain(..).collect()
}

/// puffin calls this whenever a thread leaves its outermost scope.
fn report(_: ThreadInfo, _: &[ScopeDetails], scopes: &StreamInfoRef) {
    let (stream, mut locked) = (Stream::from(scopes.stream.to_vec()), collector());
    if locked.pending.len() + scopes.num_scopes <= MAX_PENDING {
        locked.unpack(&stream, 0, 0);
    }
}

impl SpanCollector {
    /// Adds the sibling scopes from `offset` on, and all nested in them. Returns the siblings' total duration.
    fn unpack(&mut self, stream: &Stream, offset: u64, depth: u8) -> i64 {
        let (thread, thread_name) = THREAD.get().unwrap_or_default();
        let scopes = Reader::with_offset(stream, offset).into_iter().flatten().map_while(Result::ok);
        let add = |scope: puffin::Scope| {
            let (name, index) = (self.scope_names[scope.id.0.get() as usize - 1], self.pending.len());
            let (start_ns, duration_ns) = (scope.record.start_ns, scope.record.duration_ns);
            self.pending.push(ProfileSpan {
                name,
                thread_name,
                thread,
                depth,
                start_ns,
                duration_ns,
                own_ns: duration_ns,
            });
            let inner_ns = self.unpack(stream, scope.child_begin_position, depth.saturating_add(1));
            self.pending[index].own_ns -= inner_ns;
            duration_ns
        };
        scopes.map(add).sum()
    }
}
