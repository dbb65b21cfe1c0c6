//! Time-slices path requests, so that a new wave of agents causes no long tick.

/// Shares a budget of work among agents round-robin. It resumes where the budget last ran out, so no agent starves.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathScheduler {
    next: usize,
}

impl PathScheduler {
    /// Calls `plan_for` with each index below `count` in turn, until the work that it returns adds up to `budget`.
    pub fn run(&mut self, count: usize, budget: u32, mut plan_for: impl FnMut(usize) -> u32) {
        let mut spent = 0;
        for _ in 0..count {
            let index = self.next % count;
            self.next = index + 1;
            spent += plan_for(index);
            if spent >= budget {
                break;
            }
        }
    }
}
