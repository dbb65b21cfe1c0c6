//! Gathers every thread's finished scopes from puffin, until a recorder takes them.
//!
//! puffin's own collector grows without end while no frames run, as on a phone that hosts with its screen off.

use std::cell::Cell;
use std::num::NonZeroU32;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use puffin::{ProfilerScope, Reader, ScopeDetails, ScopeId, Stream, StreamInfoRef, ThreadInfo, ThreadProfiler};

/// The lane of the thread that draws. On Android that thread has no name.
pub const MAIN_LANE: &str = "main";
/// The most that wait for one frame to end. Later ones are dropped.
pub(super) const MAX_WAITING: usize = 8_192;

/// One run of a scope. Times are in nanoseconds since the program first asked for one.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The scope's.
    pub name: &'static str,
    /// The thread's name.
    pub lane: &'static str,
    /// Tells threads of one name apart, from 1 up.
    pub thread: u32,
    /// How many scopes were open around it.
    pub depth: u8,
    /// When it began.
    pub start_ns: i64,
    /// How long it lasted.
    pub duration_ns: i64,
    /// The part of that which was spent in no inner scope.
    pub own_ns: i64,
}

impl Span {
    /// When it ended.
    pub fn end_ns(&self) -> i64 {
        self.start_ns + self.duration_ns
    }
}

#[derive(Default)]
struct Inbox {
    /// By scope id, less one.
    names: Vec<&'static str>,
    lanes: Vec<&'static str>,
    threads: u32,
    waiting: Vec<Span>,
}

thread_local!(static THREAD: Cell<Option<(u32, &'static str)>> = const { Cell::new(None) });

fn inbox() -> MutexGuard<'static, Inbox> {
    static INBOX: LazyLock<Mutex<Inbox>> = LazyLock::new(Mutex::default);
    INBOX.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn now_ns() -> i64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as i64
}

pub(super) fn register(name: &'static str) -> ScopeId {
    let names = &mut inbox().names;
    names.push(name);
    ScopeId(NonZeroU32::MIN.saturating_add(names.len() as u32 - 1))
}

pub(super) fn begin(id: ScopeId) -> ProfilerScope {
    if THREAD.get().is_none() {
        enrol(std::thread::current().name().unwrap_or("unnamed"));
    }
    ProfilerScope::new(id, "")
}

/// Puts this thread's spans in the lane called `name`.
pub(super) fn enrol(name: &str) {
    let Inbox { lanes, threads, .. } = &mut *inbox();
    // The program has a fixed set of names for its threads, so each can be kept for good.
    let lane = lanes.iter().copied().find(|&known| known == name).unwrap_or_else(|| {
        lanes.push(name.to_owned().leak());
        lanes[lanes.len() - 1]
    });
    *threads += 1;
    THREAD.set(Some((THREAD.get().map_or(*threads, |(number, _)| number), lane)));
    ThreadProfiler::initialize(now_ns, report);
}

/// All that have ended since the last call. Each thread's are in order of their start, outer ones first.
pub(super) fn take() -> Box<[Span]> {
    inbox().waiting.drain(..).collect()
}

/// puffin calls this whenever a thread leaves its outermost scope.
fn report(_: ThreadInfo, _: &[ScopeDetails], scopes: &StreamInfoRef) {
    let (stream, mut inbox) = (Stream::from(scopes.stream.to_vec()), inbox());
    if inbox.waiting.len() + scopes.num_scopes <= MAX_WAITING {
        inbox.unpack(&stream, 0, 0);
    }
}

impl Inbox {
    /// Adds the scopes that follow one another from `offset`, and all inside them. Returns their time.
    fn unpack(&mut self, stream: &Stream, offset: u64, depth: u8) -> i64 {
        let (thread, lane) = THREAD.get().unwrap_or_default();
        let scopes = Reader::with_offset(stream, offset).into_iter().flatten().map_while(Result::ok);
        let add = |scope: puffin::Scope| {
            let (name, place) = (self.names[scope.id.0.get() as usize - 1], self.waiting.len());
            let (start_ns, duration_ns) = (scope.record.start_ns, scope.record.duration_ns);
            self.waiting.push(Span { name, lane, thread, depth, start_ns, duration_ns, own_ns: duration_ns });
            let inner_ns = self.unpack(stream, scope.child_begin_position, depth.saturating_add(1));
            self.waiting[place].own_ns -= inner_ns;
            duration_ns
        };
        scopes.map(add).sum()
    }
}
