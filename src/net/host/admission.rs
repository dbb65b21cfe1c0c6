//! Admission: which new connections get a seat, which get their old seat back, which get the room's mod, and which
//! are refused.

use super::ledger::ScoreLedger;
use super::lineup;
use super::mod_uploads::ModUploads;
use super::roster::Roster;
use super::seat::Seat;
use crate::game::TICK_SECONDS;
use crate::net::identity::{PublicKey, Signed};
use crate::net::link::Delivery;
use crate::net::mod_package::SharedMod;
use crate::net::room::{Ban, DismissReason, ScoreReceipt, SeatClaim, ToGuest, ToHost, MAX_MEMBERS};
use crate::net::transport::{ConnectionId, Listener};

const MAX_APPLICANTS: usize = 32;
/// How long a connection may go without saying hello.
const APPLICANT_TIMEOUT_SECONDS: f32 = 5.0;
/// Long enough to discourage, and short enough to forgive a slip of the thumb.
const BAN_SECONDS: u32 = 300;

/// The connections that wait for a seat, and the rules for giving one.
pub struct Admission {
    /// The key of the hosting player's seat.
    host: PublicKey,
    /// Oldest first.
    applicants: Vec<Applicant>,
    /// Oldest first.
    bans: Vec<Ban>,
    uploads: ModUploads,
    is_closed: bool,
}

/// A connection that has finished the handshake, and has yet to say hello.
struct Applicant {
    connection: ConnectionId,
    seconds_waited: f32,
}

/// The parts of the room that seating someone reads and writes.
pub struct Seating<'a> {
    pub listener: &'a mut Listener,
    pub roster: &'a mut Roster,
    pub ledger: &'a ScoreLedger,
    /// How many people the match that is on, or is next, has slots for.
    pub slots: usize,
    pub is_match_on: bool,
}

impl Admission {
    pub fn new(host: PublicKey, bans: Vec<Ban>, shared_mod: SharedMod) -> Self {
        Self { host, applicants: Vec::new(), bans, uploads: ModUploads::new(shared_mod), is_closed: false }
    }

    /// Refuses everyone from now on.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    pub fn bans(&self) -> &[Ban] {
        &self.bans
    }

    /// Refuses the key and the address of `seat` for [`BAN_SECONDS`].
    pub fn ban(&mut self, seat: &Seat, room_seconds: u32) {
        self.bans.drain(..self.bans.len().saturating_sub(Ban::MAX - 1));
        let ip = Some(seat.address.ip()).filter(|ip| !ip.is_loopback());
        self.bans.push(Ban { key: seat.key, ip, until: room_seconds.saturating_add(BAN_SECONDS) });
    }

    /// Takes on the new connections, and seats or refuses each one that has said hello. Returns the receipts that the
    /// seated have shown, unchecked.
    pub fn tick(
        &mut self,
        arrivals: Vec<ConnectionId>,
        room_seconds: u32,
        mut seating: Seating,
    ) -> Vec<Signed<ScoreReceipt>> {
        self.bans.retain(|ban| ban.until > room_seconds);
        let (mut applicants, mut receipts) = (std::mem::take(&mut self.applicants), Vec::new());
        applicants.extend(arrivals.into_iter().map(|connection| Applicant { connection, seconds_waited: 0.0 }));
        for oldest in applicants.drain(..applicants.len().saturating_sub(MAX_APPLICANTS)) {
            seating.listener.abort(oldest.connection);
        }
        applicants.retain_mut(|Applicant { connection: id, seconds_waited }| {
            *seconds_waited += TICK_SECONDS;
            let Some(connection) = seating.listener.connection(*id) else { return false };
            match connection.receive().map(|bytes| ToHost::decode(&bytes)) {
                Some(Ok(ToHost::Hello { claim, receipts: shown }))
                    if claim.statement.binding == connection.binding() && claim.is_authentic() =>
                {
                    match self.seat(*id, &claim, &mut seating) {
                        Ok(()) => receipts.extend(shown),
                        Err(reason) => dismiss(seating.listener, *id, &ToGuest::Dismissed(reason)),
                    }
                }
                Some(Ok(ToHost::AskForMod { wants_files })) => {
                    let ip = Some(connection.route.remote.ip());
                    match self.bans.iter().any(|ban| ban.ip == ip) {
                        true => dismiss(seating.listener, *id, &ToGuest::Dismissed(DismissReason::Kicked)),
                        false => self.uploads.answer(*id, wants_files, seating.listener),
                    }
                }
                None if *seconds_waited < APPLICANT_TIMEOUT_SECONDS => return true,
                _ => seating.listener.abort(*id),
            }
            false
        });
        self.applicants = applicants;
        if self.is_closed {
            self.uploads
                .drain()
                .for_each(|id| dismiss(seating.listener, id, &ToGuest::Dismissed(DismissReason::HostLeft)));
        }
        self.uploads.tick(seating.is_match_on, seating.listener);
        receipts
    }

    /// Gives a connection the seat of the key that it has proved, or a new one.
    fn seat(&self, id: ConnectionId, claim: &Signed<SeatClaim>, seating: &mut Seating) -> Result<(), DismissReason> {
        let Seating { listener, roster, ledger, slots, .. } = seating;
        let address = listener.connection(id).filter(|_| !self.is_closed).ok_or(DismissReason::HostLeft)?.route.remote;
        let (key, is_host) = (claim.signer, claim.signer == self.host);
        let is_banned = !is_host && self.bans.iter().any(|ban| ban.key == key || ban.ip == Some(address.ip()));
        let is_full = roster.seats().len() >= MAX_MEMBERS;
        match roster.seat_of(key) {
            Some(seat) => log::info!("host: {} joined again", seat.member.name),
            None if is_banned => return Err(DismissReason::Kicked),
            None if is_full => return Err(DismissReason::Full),
            None => {
                // Someone who returns to a match is the same player in it, under the same name.
                let name = ledger.name_of(key).unwrap_or(&claim.statement.name);
                roster.add(name, (key, address), is_host, |name| ledger.is_anothers(name, key));
                lineup::seat_newcomer(roster, *slots);
            }
        }
        let Some(seat) = roster.seat_of(key) else { return Ok(()) };
        match seat.attach(id, claim.statement.device) {
            // The same socket has dialled again, and no longer listens on the old connection.
            Some(old) if seat.address == address => listener.abort(old),
            Some(old) => dismiss(listener, old, &ToGuest::Dismissed(DismissReason::Replaced)),
            None => {}
        }
        seat.address = address;
        Ok(())
    }
}

/// Sends a guest its last message, and closes its connection once that has arrived.
pub fn dismiss(listener: &mut Listener, id: ConnectionId, farewell: &ToGuest) {
    if let Some(connection) = listener.connection(id) {
        connection.send(Delivery::Reliable, farewell.encode());
    }
    listener.close(id);
}
