//! One person's place in the room. It outlasts matches, connections, hosts, and absences of up to two minutes.

use std::net::SocketAddr;

use super::idle_timer::IdleTimer;
use crate::game::state::PlayerState;
use crate::net::identity::PublicKey;
use crate::net::migration::HostDevice;
use crate::net::room::{MatchId, Member};
use crate::net::server::Presence;
use crate::net::transport::{Connection, ConnectionId, Listener, TokenBucket, INTERRUPTED_SECONDS};

/// A player's body stays in the match for this long after they drop out.
const AWAY_SECONDS: f32 = 5.0;
/// A member who has been quiet for longer has missed several heartbeats.
const ALERT_SECONDS: f32 = 0.5;
const CHAT_LIMIT: TokenBucket = TokenBucket::new(4.0, 0.5);

pub struct Seat {
    pub member: Member,
    /// Whoever signs with this key has the seat.
    pub key: PublicKey,
    /// Where the member was last heard.
    pub address: SocketAddr,
    /// `None` in an inherited room, until the member follows.
    pub connection_id: Option<ConnectionId>,
    /// `None` if the member may not take the room over.
    pub device: Option<HostDevice>,
    /// Seconds for which nothing has passed in one direction or the other.
    pub interruption: f32,
    /// Limits changes of name too.
    pub chat_limit: TokenBucket,
    pub idle_timer: IdleTimer,
    /// Until the member may have a slot again in a match in which they gave theirs up.
    pub bench_seconds: f32,
    /// Whether the member has been sent the room as it is now.
    pub has_latest_room: bool,
    /// The revision of the succession state that this connection was last sent.
    pub succession_revision: Option<u32>,
    /// The score that this connection was last sent a receipt for.
    pub receipted: Option<(MatchId, PlayerState)>,
}

impl Seat {
    pub fn new(member: Member, key: PublicKey, address: SocketAddr) -> Self {
        Self {
            interruption: if member.is_away { AWAY_SECONDS } else { 0.0 },
            member,
            key,
            address,
            connection_id: None,
            device: None,
            chat_limit: CHAT_LIMIT,
            idle_timer: IdleTimer::default(),
            bench_seconds: 0.0,
            has_latest_room: false,
            succession_revision: None,
            receipted: None,
        }
    }

    /// Gives the seat to a new connection, which has to be told everything and to load the match. Returns the old one.
    pub fn attach(&mut self, connection: ConnectionId, device: Option<HostDevice>) -> Option<ConnectionId> {
        (self.member.is_loaded, self.member.may_host, self.device) = (false, device.is_some(), device);
        (self.has_latest_room, self.succession_revision, self.receipted) = (false, None, None);
        self.interruption = 0.0;
        self.connection_id.replace(connection)
    }

    pub fn connection<'a>(&self, listener: &'a mut Listener) -> Option<&'a mut Connection> {
        listener.connection(self.connection_id?)
    }

    /// Whether datagrams pass both ways.
    pub fn is_in_touch(&self) -> bool {
        self.connection_id.is_some() && self.interruption < INTERRUPTED_SECONDS
    }

    /// Whether datagrams have passed both ways just now.
    pub fn is_alert(&self) -> bool {
        self.connection_id.is_some() && self.interruption < ALERT_SECONDS
    }

    /// Advances by `seconds`, and returns whether the member can be reached.
    pub fn update_presence(&mut self, connection: Option<&Connection>, seconds: f32) -> Presence {
        self.chat_limit.refill(seconds);
        self.bench_seconds = (self.bench_seconds - seconds).max(0.0);
        self.address = connection.map_or(self.address, |connection| connection.route.remote);
        let flowing = connection.filter(|connection| connection.is_flowing());
        // Counted here, since the other end's report of its own silence stops growing.
        self.interruption = flowing.map_or(self.interruption + seconds, Connection::interruption);
        let is_away = self.interruption >= AWAY_SECONDS;
        if std::mem::replace(&mut self.member.is_away, is_away) != is_away {
            log::info!("host: {} is {}", self.member.name, if is_away { "away" } else { "back" });
        }
        match (flowing, self.member.is_away) {
            (Some(connection), _) if connection.channels().is_lagging() => Presence::Unreachable,
            (Some(connection), _) if connection.channels().is_congested() => Presence::Congested,
            (Some(_), _) => Presence::Connected,
            (None, false) => Presence::Unreachable,
            (None, true) => Presence::Away,
        }
    }
}
