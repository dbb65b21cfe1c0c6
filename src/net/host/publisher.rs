//! Sends members what has changed: the room, the state for a change of host, their score receipts, and pings.

use super::roster::Roster;
use super::running_match::RunningMatch;
use super::seat::Seat;
use crate::game::state::PlayerState;
use crate::net::identity::SeatKeys;
use crate::net::link::Delivery;
use crate::net::room::{MatchId, Room, ScoreReceipt, Succession, ToGuest};
use crate::net::transport::{Connection, Listener};

/// The room's replicated state as it was last published. A member who is out of reach gets only the latest, on their
/// return.
#[derive(Default)]
pub struct Publisher {
    room: Room,
    succession: Succession,
    /// `succession`, encoded.
    succession_message: Vec<u8>,
    /// Counts the changes of `succession`.
    revision: u32,
}

impl Publisher {
    /// Records the latest state. Nothing is sent yet.
    pub fn update(&mut self, room: Room, succession: Succession, roster: &mut Roster) {
        if room != self.room {
            roster.seats_mut().iter_mut().for_each(|seat| seat.has_latest_room = false);
            self.room = room;
        }
        if succession != self.succession {
            self.succession_message = ToGuest::Succession(Box::new(succession.clone())).encode();
            (self.succession, self.revision) = (succession, self.revision.wrapping_add(1));
        }
    }

    /// Sends the room to each member who lacks it. A new connection gets the succession state first.
    pub fn send_rooms(&self, seconds_left: f32, roster: &mut Roster, listener: &mut Listener) {
        for seat in roster.seats_mut().iter_mut().filter(|seat| !seat.has_latest_room) {
            let Some(connection) = seat.connection(listener).filter(|it| it.is_keeping_up()) else { continue };
            if seat.succession_revision.is_none() {
                self.send_succession(seat, connection);
            }
            self.send_room(seconds_left, seat, connection);
        }
    }

    /// Sends the succession state to the one member who has waited longest for it. It is over a kilobyte in a full room,
    /// and sending it to all at once would hold up their snapshots.
    pub fn send_next_succession(&self, roster: &mut Roster, listener: &mut Listener) {
        let is_due = |seat: &&mut Seat| {
            seat.succession_revision.is_some_and(|sent| sent != self.revision)
                && seat.connection(listener).is_some_and(|connection| connection.is_keeping_up())
        };
        let Some(seat) = roster.seats_mut().iter_mut().filter(is_due).min_by_key(|seat| seat.succession_revision)
        else {
            return;
        };
        if let Some(connection) = seat.connection(listener) {
            self.send_succession(seat, connection);
        }
    }

    /// Sends one member all the state, as the last that they get from this host.
    pub fn send_everything(&self, seconds_left: f32, seat: &mut Seat, listener: &mut Listener) {
        if let Some(connection) = seat.connection(listener) {
            self.send_succession(seat, connection);
            self.send_room(seconds_left, seat, connection);
        }
    }

    fn send_room(&self, seconds_left: f32, seat: &mut Seat, connection: &mut Connection) {
        let (you, milliseconds_left) = (seat.member.id, (seconds_left * 1e3) as u32);
        let message = ToGuest::Room { you, milliseconds_left, room: Box::new(self.room.clone()) };
        connection.send(Delivery::Reliable, message.encode());
        seat.has_latest_room = true;
    }

    fn send_succession(&self, seat: &mut Seat, connection: &mut Connection) {
        connection.send(Delivery::Reliable, self.succession_message.clone());
        seat.succession_revision = Some(self.revision);
    }
}

/// Gives a signed receipt to each player whose score has changed, if anyone could take the room over.
pub fn send_receipts(
    (match_id, running): (MatchId, &RunningMatch),
    keys: &SeatKeys,
    roster: &mut Roster,
    listener: &mut Listener,
) {
    if !roster.members().any(|member| member.may_host) {
        return;
    }
    // Shots and hits change too often to earn a receipt by themselves.
    let earnings = |it: &PlayerState| (it.score, it.kills, it.deaths, it.revives, it.upgrades);
    for seat in roster.seats_mut() {
        let Some(player) = running.player(seat.member.id) else { continue };
        let receipted = seat.receipted.filter(|&(id, _)| id == match_id).map(|(_, state)| state).unwrap_or_default();
        let has_changed = earnings(&receipted) != earnings(&player.state);
        if let Some(connection) = seat.connection(listener).filter(|it| has_changed && it.is_keeping_up()) {
            let receipt =
                keys.sign(ScoreReceipt { holder: seat.key, match_id, player: player.id, state: player.state });
            connection.send(Delivery::Reliable, ToGuest::Receipt(Box::new(receipt)).encode());
            seat.receipted = Some((match_id, player.state));
        }
    }
}

pub fn send_pings(room_seconds: u32, roster: &Roster, listener: &mut Listener) {
    let ping = |seat: &Seat| {
        let seconds = seat.connection(listener)?.channels().round_trip_seconds();
        Some((seat.member.id, (seconds * 1e3) as u32))
    };
    let pings = roster.seats().iter().filter_map(ping).collect();
    broadcast(Delivery::Unreliable, &ToGuest::Pings { pings, room_seconds }, roster, listener);
}

/// Sends a message to every member whose connection is keeping up.
pub fn broadcast(delivery: Delivery, message: &ToGuest, roster: &Roster, listener: &mut Listener) {
    let bytes = message.encode();
    for seat in roster.seats() {
        if let Some(connection) = seat.connection(listener).filter(|connection| connection.is_keeping_up()) {
            connection.send(delivery, bytes.clone());
        }
    }
}
