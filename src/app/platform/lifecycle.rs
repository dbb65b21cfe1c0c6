//! Whether the game is in front, for threads that outlive its frames; and where those frames wait.
//!
//! Without a surface miniquad calls none of the game's code, and spins. So the frame thread is held
//! at the end of a frame instead, for as long as there is nothing to show.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

/// How long the system's thread waits for a frame. Android calls an app frozen after 5 s.
const FRAME_PATIENCE: Duration = Duration::from_secs(1);

type Hook = dyn Fn(bool) + Send + Sync;

/// A handle that any thread may keep.
#[derive(Clone, Default)]
pub struct Lifecycle(Arc<Shared>);

/// Keeps a hook in force until it is dropped.
#[must_use = "the hook ends when this is dropped"]
pub struct Watch {
    _hook: Arc<Hook>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    in_background: bool,
    has_surface: bool,
    frames_begun: u64,
    frames_ended: u64,
    /// Frames run until this many have ended, even in the background.
    frames_owed: u64,
    hooks: Vec<Weak<Hook>>,
}

impl State {
    fn may_draw(&self) -> bool {
        self.has_surface && (!self.in_background || self.frames_ended < self.frames_owed)
    }
}

impl Lifecycle {
    /// Whether the game is out of the player's sight or reach.
    pub fn in_background(&self) -> bool {
        self.state().in_background
    }

    /// Calls `hook` with true on going to the background and false on coming back, at once and on the
    /// system's own thread, so it must be brief. If the game is there already, the first call is now.
    pub fn watch(&self, hook: impl Fn(bool) + Send + Sync + 'static) -> Watch {
        let hook: Arc<Hook> = Arc::new(hook);
        let mut state = self.state();
        state.hooks.retain(|hook| hook.strong_count() > 0);
        state.hooks.push(Arc::downgrade(&hook));
        let mut told = false;
        // The system's thread may report a change before this one has finished telling of the last.
        while told != state.in_background {
            told = state.in_background;
            drop(state);
            hook(told);
            state = self.state();
        }
        Watch { _hook: hook }
    }

    /// Runs one frame, and then waits until another can be seen.
    pub fn frame<T>(&self, draw: impl FnOnce() -> T) -> T {
        self.state().frames_begun += 1;
        let drawn = draw();
        let mut state = self.state();
        state.frames_ended = state.frames_begun;
        self.0.changed.notify_all();
        drop(self.0.changed.wait_while(state, |state| !state.may_draw()));
        drawn
    }

    /// On leaving, this returns after one more whole frame: the system may end the process from then on.
    pub(super) fn set_in_background(&self, in_background: bool) {
        let hooks: Vec<_> = {
            let mut state = self.state();
            state.in_background = in_background;
            state.hooks.iter().filter_map(Weak::upgrade).collect()
        };
        hooks.iter().for_each(|hook| hook(in_background));
        self.settle();
    }

    pub(super) fn set_has_surface(&self, has_surface: bool) {
        self.state().has_surface = has_surface;
        self.settle();
    }

    /// Wakes the frames. In the background they get one, which also takes up any new surface while
    /// that still exists: miniquad panics on one that has gone again.
    fn settle(&self) {
        let mut state = self.state();
        self.0.changed.notify_all();
        if state.in_background && state.has_surface {
            state.frames_owed = state.frames_begun + 1;
            let unpaid = |state: &mut State| state.frames_ended < state.frames_owed;
            drop(self.0.changed.wait_timeout_while(state, FRAME_PATIENCE, unpaid));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
