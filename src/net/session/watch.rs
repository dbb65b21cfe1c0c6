//! Telling a connection that is in trouble from a device that was merely asleep.

use crate::net::failure::Trouble;
use crate::net::transport::{Connection, GIVE_UP_SECONDS, INTERRUPTED_SECONDS};

/// After its own stall, a client finds the host complaining of silence. It gets this long to be heard again.
const BENEFIT_OF_DOUBT_SECONDS: f32 = 1.0;
/// How often to try a new socket, in case the system closed the last while the program slept.
const REOPEN_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct Watch {
    /// Seconds since the connection was last seen to flow both ways.
    seconds: f32,
    pub trouble: Option<Trouble>,
    /// How often it has been interrupted and come back.
    pub recoveries: u32,
}

impl Watch {
    /// Lets `seconds` pass. Returns whether it is time for a new socket.
    pub fn observe(&mut self, connection: &Connection, seconds: f32) -> bool {
        if connection.is_flowing() {
            *self = Self { recoveries: self.recoveries + u32::from(self.seconds > 0.0), ..Self::default() };
            return false;
        }
        let reopenings = |seconds: f32| (seconds / REOPEN_SECONDS).ceil();
        let before = reopenings(self.seconds);
        self.seconds += seconds;
        self.trouble = if connection.silence >= INTERRUPTED_SECONDS {
            Some(Trouble::Silence)
        } else if self.seconds >= BENEFIT_OF_DOUBT_SECONDS {
            // The first datagram after a silence still says that the host has not heard us.
            self.trouble.or(Some(Trouble::OneWay))
        } else {
            self.trouble
        };
        self.trouble == Some(Trouble::Silence) && reopenings(self.seconds) > before
    }

    /// Until the host gives the seat away.
    pub fn seconds_left(&self) -> f32 {
        (GIVE_UP_SECONDS - INTERRUPTED_SECONDS - self.seconds).max(0.0)
    }
}
