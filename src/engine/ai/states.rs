//! A state machine whose states are values that carry their own data and behaviour.

/// One state of something that lives in a context `C`.
pub trait State<C>: Sized {
    /// Runs once, before its first update.
    fn enter(&mut self, _context: &mut C) {}
    /// Does one turn, `elapsed` seconds after it was entered. Gives the state to change to, if any.
    fn update(&mut self, context: &mut C, elapsed: f32) -> Option<Self>;
    /// Runs once, before the next state is entered.
    fn exit(&mut self, _context: &mut C) {}
}

/// The present state, and how long it has lasted. The first is entered at the first update.
#[derive(Clone, Copy, Debug)]
pub struct StateMachine<S> {
    state: S,
    elapsed: f32,
    has_begun: bool,
}

impl<S> StateMachine<S> {
    /// One that will begin in `state`.
    pub fn new(state: S) -> Self {
        Self { state, elapsed: 0.0, has_begun: false }
    }

    /// The present state.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Seconds of updates since it was entered.
    pub fn elapsed(&self) -> f32 {
        self.elapsed
    }

    /// Gives the state one turn that lasts `seconds`. It changes once at most, so states cannot loop within a turn.
    pub fn update<C>(&mut self, context: &mut C, seconds: f32)
    where
        S: State<C>,
    {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.state.enter(context);
        }
        match self.state.update(context, self.elapsed) {
            Some(next) => self.change(next, context),
            None => self.elapsed += seconds,
        }
    }

    /// Changes state from outside, for what may happen in any state.
    pub fn change<C>(&mut self, next: S, context: &mut C)
    where
        S: State<C>,
    {
        if self.has_begun {
            self.state.exit(context);
        }
        *self = Self { state: next, elapsed: 0.0, has_begun: true };
        self.state.enter(context);
    }
}
