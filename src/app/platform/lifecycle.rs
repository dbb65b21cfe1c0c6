//! Tracks whether the game is in the foreground, tells other threads, and blocks the frame thread in the background.
//!
//! Without a surface, miniquad spins and calls none of the game's code. So the frame thread is blocked at the end of a
//! frame instead, for as long as there is nothing to show.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

/// How long the system's thread waits for a frame. Android reports an app as not responding after 5 s.
const FRAME_TIMEOUT: Duration = Duration::from_secs(1);

type BackgroundHook = dyn Fn(bool) + Send + Sync;

/// Whether the game is in the foreground and has a surface. Any thread may keep a clone.
#[derive(Clone, Default)]
pub struct Lifecycle(Arc<SharedLifecycle>);

/// Keeps a background hook registered until it is dropped.
#[must_use = "the hook ends when this is dropped"]
pub struct HookGuard {
    _hook: Arc<BackgroundHook>,
}

#[derive(Default)]
struct SharedLifecycle {
    state: Mutex<LifecycleState>,
    changed: Condvar,
}

#[derive(Default)]
struct LifecycleState {
    in_background: bool,
    has_surface: bool,
    frames_begun: u64,
    frames_ended: u64,
    /// Frames run until this many have ended, even in the background.
    run_until_frame: u64,
    /// Whether the frame thread is between two frames, inside `run_frame`.
    is_waiting: bool,
    hooks: Vec<Weak<BackgroundHook>>,
}

impl LifecycleState {
    fn may_draw(&self) -> bool {
        self.has_surface && (!self.in_background || self.frames_ended < self.run_until_frame)
    }
}

impl Lifecycle {
    /// Whether the game is hidden or paused by the system.
    pub fn in_background(&self) -> bool {
        self.state().in_background
    }

    /// Whether the frame thread has stopped, and will stay so until the game can be seen again.
    pub fn is_frame_thread_blocked(&self) -> bool {
        let state = self.state();
        state.is_waiting && !state.may_draw()
    }

    /// Calls `hook` with true when the game goes to the background, and with false when it returns. The hook runs at
    /// once on the system's thread, so it must be brief. If the game is in the background already, the first call is
    /// now.
    pub fn on_background_change(&self, hook: impl Fn(bool) + Send + Sync + 'static) -> HookGuard {
        let hook: Arc<BackgroundHook> = Arc::new(hook);
        let mut state = self.state();
        state.hooks.retain(|hook| hook.strong_count() > 0);
        state.hooks.push(Arc::downgrade(&hook));
        let mut reported = false;
        // The system's thread may report another change while the hook is running here.
        while reported != state.in_background {
            reported = state.in_background;
            drop(state);
            hook(reported);
            state = self.state();
        }
        HookGuard { _hook: hook }
    }

    /// Runs one frame, and then blocks until another could be seen.
    pub fn run_frame<T>(&self, draw: impl FnOnce() -> T) -> T {
        self.state().frames_begun += 1;
        let drawn = draw();
        let mut state = self.state();
        state.frames_ended = state.frames_begun;
        self.0.changed.notify_all();
        state.is_waiting = true;
        let woken = self.0.changed.wait_while(state, |state| !state.may_draw());
        woken.unwrap_or_else(PoisonError::into_inner).is_waiting = false;
        drawn
    }

    /// Going to the background returns only after one more whole frame, since the system may end the process from then
    /// on.
    pub(super) fn set_in_background(&self, in_background: bool) {
        let hooks: Vec<_> = {
            let mut state = self.state();
            state.in_background = in_background;
            state.hooks.iter().filter_map(Weak::upgrade).collect()
        };
        hooks.iter().for_each(|hook| hook(in_background));
        self.wake_frame_thread();
    }

    pub(super) fn set_has_surface(&self, has_surface: bool) {
        self.state().has_surface = has_surface;
        self.wake_frame_thread();
    }

    /// Wakes the frame thread. In the background it runs one frame, which also takes up any new surface while that
    /// still exists: miniquad panics on one that has been destroyed again.
    fn wake_frame_thread(&self) {
        let mut state = self.state();
        self.0.changed.notify_all();
        if state.in_background && state.has_surface {
            state.run_until_frame = state.frames_begun + 1;
            let is_pending = |state: &mut LifecycleState| state.frames_ended < state.run_until_frame;
            drop(self.0.changed.wait_timeout_while(state, FRAME_TIMEOUT, is_pending));
        }
    }

    fn state(&self) -> MutexGuard<'_, LifecycleState> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
