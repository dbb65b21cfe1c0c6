//! One person's place in the room. It outlasts matches, and absences of up to two minutes.

use std::net::IpAddr;

use crate::net::room::Member;
use crate::net::server::Presence;
use crate::net::transport::{Connection, ConnectionId, TokenBucket};

/// A player's body stays in the match for this long after they drop out.
const AWAY_SECONDS: f32 = 5.0;
const CHAT_LIMIT: TokenBucket = TokenBucket::new(4.0, 0.5);

/// The address and name that someone joined with, by which they are recognised if they join again.
#[derive(Clone, PartialEq, Eq)]
pub struct Origin {
    pub ip: IpAddr,
    pub name: String,
}

pub struct Seat {
    pub member: Member,
    pub connection: ConnectionId,
    pub origin: Origin,
    /// Seconds for which nothing has passed in one direction or the other.
    pub interruption: f32,
    pub chat_limit: TokenBucket,
    /// Whether the member has been sent the room as it is now.
    pub has_latest_room: bool,
}

impl Seat {
    pub fn new(member: Member, connection: ConnectionId, origin: Origin) -> Self {
        Self { member, connection, origin, interruption: 0.0, chat_limit: CHAT_LIMIT, has_latest_room: false }
    }

    /// Advances by `seconds`, and returns whether the member can be reached.
    pub fn update_presence(&mut self, connection: &Connection, seconds: f32) -> Presence {
        self.chat_limit.refill(seconds);
        // Counted here, since the other end's report of its own silence stops growing.
        self.interruption =
            if connection.is_flowing() { connection.interruption() } else { self.interruption + seconds };
        let is_away = self.interruption >= AWAY_SECONDS;
        if std::mem::replace(&mut self.member.is_away, is_away) != is_away {
            log::info!("host: {} is {}", self.member.name, if is_away { "away" } else { "back" });
        }
        match (connection.is_flowing(), self.member.is_away) {
            (true, _) if connection.channels().is_lagging() => Presence::Unreachable,
            (true, _) if connection.channels().is_congested() => Presence::Congested,
            (true, _) => Presence::Connected,
            (false, false) => Presence::Unreachable,
            (false, true) => Presence::Away,
        }
    }
}
