//! Tells a failing connection from a device that was merely asleep.

use crate::net::disconnect::LinkProblem;
use crate::net::transport::{Connection, INTERRUPTED_SECONDS, TIMEOUT_SECONDS};

/// After its own stall, a client finds the host reporting silence. It gets this long to be heard again before the link
/// counts as one-way.
const ONE_WAY_GRACE_SECONDS: f32 = 1.0;
/// How often to try a new socket, in case the system closed the last while the program slept.
const REOPEN_SECONDS: f32 = 3.0;
/// A change of host is over within this long, so a guest who is still without one is out of reach.
const HOST_CHANGE_SECONDS: f32 = 15.0;

#[derive(Default)]
pub struct LinkMonitor {
    /// Seconds since the connection was last seen to flow both ways.
    interrupted_seconds: f32,
    pub problem: Option<LinkProblem>,
    /// How often the connection has been interrupted and has recovered.
    pub reconnects: u32,
}

impl LinkMonitor {
    /// Advances by `seconds`, with no `connection` while the guest is between hosts. Returns whether it is time for a
    /// new socket.
    pub fn observe(&mut self, connection: Option<&Connection>, seconds: f32) -> bool {
        if connection.is_some_and(Connection::is_flowing) {
            *self = Self { reconnects: self.reconnects + u32::from(self.interrupted_seconds > 0.0), ..Self::default() };
            return false;
        }
        let reopenings = |seconds: f32| (seconds / REOPEN_SECONDS).ceil();
        let before = reopenings(self.interrupted_seconds);
        self.interrupted_seconds += seconds;
        self.problem = match connection {
            None if self.interrupted_seconds < HOST_CHANGE_SECONDS => Some(LinkProblem::HostChanging),
            None => Some(LinkProblem::Silence),
            Some(connection) if connection.silence >= INTERRUPTED_SECONDS => Some(LinkProblem::Silence),
            // The first datagram after a silence still says that the host has not heard us.
            Some(_) if self.interrupted_seconds >= ONE_WAY_GRACE_SECONDS => self.problem.or(Some(LinkProblem::OneWay)),
            Some(_) => self.problem,
        };
        self.problem == Some(LinkProblem::Silence) && reopenings(self.interrupted_seconds) > before
    }

    /// The time until the host gives the seat away.
    pub fn seconds_left(&self) -> f32 {
        (TIMEOUT_SECONDS - INTERRUPTED_SECONDS - self.interrupted_seconds).max(0.0)
    }
}
