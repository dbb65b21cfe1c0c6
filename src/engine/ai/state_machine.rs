//! A finite state machine whose states are values that carry their own data and behaviour.

/// One state of a [`StateMachine`] that acts on a context `C`.
pub trait State<C>: Sized {
    /// Runs once, before the state's first update.
    fn enter(&mut self, _context: &mut C) {}
    /// Runs one tick, `elapsed` seconds after the state was entered. Returns the state to change to, if any.
    fn update(&mut self, context: &mut C, elapsed: f32) -> Option<Self>;
    /// Runs once, before the next state is entered.
    fn exit(&mut self, _context: &mut C) {}
}

/// The current state, and how long it has lasted. The initial state is entered at the first update.
#[derive(Clone, Copy, Debug)]
pub struct StateMachine<S> {
    state: S,
    elapsed: f32,
    has_entered: bool,
}

impl<S> StateMachine<S> {
    pub fn new(state: S) -> Self {
        Self { state, elapsed: 0.0, has_entered: false }
    }

    pub fn state(&self) -> &S {
        &self.state
    }

    /// Seconds of updates since the current state was entered.
    pub fn elapsed(&self) -> f32 {
        self.elapsed
    }

    /// Updates the state for one tick of `seconds`. The state changes once at most, so states cannot loop within a
    /// tick.
    pub fn update<C>(&mut self, context: &mut C, seconds: f32)
    where
        S: State<C>,
    {
        if !std::mem::replace(&mut self.has_entered, true) {
            self.state.enter(context);
        }
        match self.state.update(context, self.elapsed) {
            Some(next) => self.change(next, context),
            None => self.elapsed += seconds,
        }
    }

    /// Forces a transition from outside, for events that may happen in any state.
    pub fn change<C>(&mut self, next: S, context: &mut C)
    where
        S: State<C>,
    {
        if self.has_entered {
            self.state.exit(context);
        }
        *self = Self { state: next, elapsed: 0.0, has_entered: true };
        self.state.enter(context);
    }
}
