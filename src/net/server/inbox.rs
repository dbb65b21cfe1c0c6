//! One client's commands, held to real time.

use std::collections::VecDeque;

use crate::game::diver::Command;
use crate::net::protocol::MAX_UNCONFIRMED;

/// The most ticks that a client may fall behind and then make up.
const MAX_CREDIT: u32 = 30;
/// After this many ticks without a command, the diver goes on as if every key had been let go.
const PATIENCE: u32 = 45;
/// One more command runs in a tick for each this many that wait. A few left waiting smooth out jitter.
const BACKLOG_PER_EXTRA: usize = 4;

/// Commands arrive in bursts, and more than once. They leave once each, and on average one a tick at most.
#[derive(Default)]
pub struct Inbox {
    waiting: VecDeque<Command>,
    /// The number of the newest command received.
    newest: u32,
    /// Ticks that have passed and not been used.
    credit: u32,
    silent_ticks: u32,
    last: Option<Command>,
}

impl Inbox {
    /// Takes those of `commands`, which end with number `last_command`, that are new.
    pub fn receive(&mut self, last_command: u32, commands: &[Command]) {
        let new = (last_command.saturating_sub(self.newest) as usize).min(commands.len());
        self.waiting.extend(&commands[commands.len() - new..]);
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_UNCONFIRMED));
        self.newest = self.newest.max(last_command);
    }

    /// The number of the last command that has left.
    pub fn last_obeyed(&self) -> u32 {
        self.newest - self.waiting.len() as u32
    }

    /// How many commands wait for time that has yet to pass. Only the client can undo this, by making fewer.
    pub fn surplus(&self) -> u32 {
        (self.waiting.len() as u32).saturating_sub(self.credit)
    }

    /// Hands over the commands for one tick.
    pub fn take_due(&mut self, mut obey: impl FnMut(Command)) {
        self.credit = (self.credit + 1).min(MAX_CREDIT);
        self.silent_ticks = if self.waiting.is_empty() { self.silent_ticks.saturating_add(1) } else { 0 };
        if let Some(last) = self.last.filter(|_| self.silent_ticks > PATIENCE) {
            self.credit -= 1;
            obey(last.released());
        }
        let due = (1 + self.waiting.len() / BACKLOG_PER_EXTRA).min(self.waiting.len()).min(self.credit as usize);
        for command in self.waiting.drain(..due) {
            self.credit -= 1;
            self.last = Some(command);
            obey(command);
        }
    }
}
