//! Taking turns to plan, so that a new wave causes no long tick.

/// Shares a budget of work among those who want plans. It resumes where it last ran out, so nobody starves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rota {
    next: usize,
}

impl Rota {
    /// Offers a turn to each of `count` in order, until they report `budget` work between them.
    pub fn serve(&mut self, count: usize, budget: u32, mut turn: impl FnMut(usize) -> u32) {
        let mut spent = 0;
        for _ in 0..count {
            let index = self.next % count;
            self.next = index + 1;
            spent += turn(index);
            if spent >= budget {
                break;
            }
        }
    }
}
