//! The server's queue of one client's commands: a jitter buffer that also holds the client to real time.

use std::collections::VecDeque;

use crate::game::messages::Command;
use crate::net::protocol::MAX_UNACKED_COMMANDS;

/// The most ticks that a client may fall behind and then make up.
const MAX_CREDIT_TICKS: u32 = 30;
/// After this many ticks without a command, the diver goes on as if every key had been released.
const INPUT_TIMEOUT_TICKS: u32 = 45;
/// One more command runs in a tick for each this many that are queued. Leaving a few queued absorbs jitter.
const BACKLOG_PER_EXTRA_COMMAND: usize = 4;

/// Commands arrive in bursts, and more than once. Each is applied once, and on average no more than one a tick, so
/// sending faster gains nothing.
#[derive(Default)]
pub struct CommandQueue {
    queued: VecDeque<Command>,
    /// The sequence number of the newest command received.
    newest: u32,
    /// Ticks that have passed without a command being applied. Each command spends one.
    credit: u32,
    silent_ticks: u32,
    last_input: Option<Command>,
}

impl CommandQueue {
    /// Queues those of `commands` that are new. `last_command` is the sequence number of the last.
    pub fn receive(&mut self, last_command: u32, commands: &[Command]) {
        let new = (last_command.saturating_sub(self.newest) as usize).min(commands.len());
        self.queued.extend(&commands[commands.len() - new..]);
        self.queued.drain(..self.queued.len().saturating_sub(MAX_UNACKED_COMMANDS));
        self.newest = self.newest.max(last_command);
    }

    /// The sequence number of the last command that has left the queue, which snapshots acknowledge.
    pub fn last_applied(&self) -> u32 {
        self.newest - self.queued.len() as u32
    }

    /// How many queued commands are ahead of the server's time. Only the client can reduce this, by making fewer.
    pub fn surplus(&self) -> u32 {
        (self.queued.len() as u32).saturating_sub(self.credit)
    }

    /// Passes the commands that are due in this tick to `apply`.
    pub fn take_due(&mut self, mut apply: impl FnMut(Command)) {
        self.credit = (self.credit + 1).min(MAX_CREDIT_TICKS);
        self.silent_ticks = if self.queued.is_empty() { self.silent_ticks.saturating_add(1) } else { 0 };
        if let Some(last) = self.last_input.filter(|_| self.silent_ticks > INPUT_TIMEOUT_TICKS) {
            self.credit -= 1;
            apply(last.released());
        }
        let due = (1 + self.queued.len() / BACKLOG_PER_EXTRA_COMMAND).min(self.queued.len()).min(self.credit as usize);
        for command in self.queued.drain(..due) {
            self.credit -= 1;
            self.last_input = Some(command);
            apply(command);
        }
    }
}
