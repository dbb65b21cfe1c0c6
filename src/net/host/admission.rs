//! Admission: which new connections get a seat, which get their old seat back, and which are refused.

use super::roster::Roster;
use super::seat::{Origin, Seat};
use crate::game::{player_name, ticks, TICK_SECONDS};
use crate::net::link::Delivery;
use crate::net::room::{DismissReason, ToGuest, ToHost};
use crate::net::server::DEFAULT_NAME;
use crate::net::transport::{random_token, ConnectionId, Listener, INTERRUPTED_SECONDS};

const MAX_APPLICANTS: usize = 32;
/// How long a connection may go without a seat.
const APPLICANT_TIMEOUT_SECONDS: f32 = 5.0;
/// A seat that has been quiet for this long has missed several heartbeats, and may have lost its program.
const QUIET_SECONDS: f32 = 0.3;
/// Long enough to discourage, and short enough to forgive a slip of the thumb.
const BAN_SECONDS: f32 = 300.0;
const MAX_BANS: usize = 64;

/// The connections that wait for a seat, and the rules for giving one.
pub struct Admission {
    /// The secret that gives the hosting player's rights. Never 0, which is what other guests send.
    host_key: u64,
    /// Oldest first.
    applicants: Vec<Applicant>,
    /// Oldest first.
    bans: Vec<Ban>,
    is_closed: bool,
}

/// A connection that has finished the handshake, and has no seat yet.
struct Applicant {
    connection: ConnectionId,
    seconds_waited: f32,
    /// The name and host key from its `Hello`, once that has arrived.
    hello: Option<(String, u64)>,
}

/// Keeps out someone who was kicked.
struct Ban {
    origin: Origin,
    ticks_left: u32,
}

impl Ban {
    /// A new name does not escape a ban, except on the host's own machine, where only names tell players apart.
    fn covers(&self, Origin { ip, name }: &Origin) -> bool {
        self.origin.ip == *ip && (!ip.is_loopback() || player_name::same(&self.origin.name, name))
    }
}

impl Admission {
    pub fn new() -> Self {
        Self { host_key: random_token() | 1, applicants: Vec::new(), bans: Vec::new(), is_closed: false }
    }

    pub fn host_key(&self) -> u64 {
        self.host_key
    }

    /// Refuses everyone from now on.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Refuses `origin` for [`BAN_SECONDS`].
    pub fn ban(&mut self, origin: Origin) {
        self.bans.drain(..self.bans.len().saturating_sub(MAX_BANS - 1));
        self.bans.push(Ban { origin, ticks_left: ticks(BAN_SECONDS) });
    }

    /// Takes on the new connections, and seats or refuses each one that has said hello. `capacity` is in seats.
    pub fn tick(&mut self, arrivals: Vec<ConnectionId>, listener: &mut Listener, roster: &mut Roster, capacity: usize) {
        self.bans.retain_mut(|ban| {
            ban.ticks_left -= 1;
            ban.ticks_left > 0
        });
        let mut applicants = std::mem::take(&mut self.applicants);
        applicants.extend(arrivals.into_iter().map(|connection| Applicant {
            connection,
            seconds_waited: 0.0,
            hello: None,
        }));
        for oldest in applicants.drain(..applicants.len().saturating_sub(MAX_APPLICANTS)) {
            listener.abort(oldest.connection);
        }
        applicants.retain_mut(|applicant| self.review(applicant, listener, roster, capacity));
        self.applicants = applicants;
    }

    /// Seats or refuses an applicant, if that can be decided yet. Returns whether it must go on waiting.
    fn review(&self, applicant: &mut Applicant, listener: &mut Listener, roster: &mut Roster, capacity: usize) -> bool {
        applicant.seconds_waited += TICK_SECONDS;
        let (id, is_in_time) = (applicant.connection, applicant.seconds_waited < APPLICANT_TIMEOUT_SECONDS);
        let Some(connection) = listener.connection(id).filter(|_| is_in_time) else {
            listener.abort(id);
            return false;
        };
        if applicant.hello.is_none() {
            if let Some(Ok(ToHost::Hello { name, host_key })) = connection.receive().map(|bytes| ToHost::decode(&bytes))
            {
                applicant.hello = Some((if name.is_empty() { DEFAULT_NAME.to_owned() } else { name }, host_key));
            }
        }
        let Some((name, host_key)) = &applicant.hello else { return true };
        let origin = Origin { ip: connection.route.remote.ip(), name: name.clone() };
        let (is_host, is_full) = (*host_key == self.host_key, roster.seats().len() >= capacity);

        // A program that was killed and started again comes back from the same address, under the same name.
        let former_seat = roster
            .seats_mut()
            .iter_mut()
            .find(|seat| seat.origin == origin && seat.member.is_host == is_host && seat.interruption > QUIET_SECONDS);
        match former_seat {
            _ if self.is_closed => dismiss(listener, id, DismissReason::HostLeft),
            Some(seat) if seat.interruption < INTERRUPTED_SECONDS => return true,
            Some(seat) => reclaim(seat, id, listener),
            None if !is_host && self.bans.iter().any(|ban| ban.covers(&origin)) => {
                dismiss(listener, id, DismissReason::Kicked);
            }
            None if is_full => dismiss(listener, id, DismissReason::Full),
            None => roster.add(id, origin, is_host),
        }
        false
    }
}

/// Gives a seat, with its slot and score, to a new connection, which has to load the match again.
fn reclaim(seat: &mut Seat, connection: ConnectionId, listener: &mut Listener) {
    log::info!("host: {} joined again", seat.member.name);
    (seat.member.is_loaded, seat.has_latest_room, seat.interruption) = (false, false, 0.0);
    let old = std::mem::replace(&mut seat.connection, connection);
    dismiss(listener, old, DismissReason::AwayTooLong);
}

/// Tells a guest why it has no seat, and closes its connection once the message has arrived.
pub fn dismiss(listener: &mut Listener, id: ConnectionId, reason: DismissReason) {
    if let Some(connection) = listener.connection(id) {
        connection.send(Delivery::Reliable, ToGuest::Dismissed(reason).encode());
    }
    listener.close(id);
}
