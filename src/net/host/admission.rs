//! Who gets a seat, under what name, and how a seat is given up.

use std::net::IpAddr;

use unicode_segmentation::UnicodeSegmentation;

use super::seat::Seat;
use super::RoomServer;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::{player_name, ticks, TICK_SECONDS};
use crate::net::link::Delivery;
use crate::net::room::{DismissReason, Member, MemberId, ToGuest, ToHost};
use crate::net::server::DEFAULT_NAME;
use crate::net::transport::{ConnectionId, INTERRUPTED_SECONDS};

const MAX_APPLICANTS: usize = 32;
/// How long a connection may take to say hello.
const HELLO_TIMEOUT_SECONDS: f32 = 5.0;
/// A seat that has been quiet for this long has missed several heartbeats, and may have lost its program.
const QUIET_SECONDS: f32 = 0.3;
/// Long enough to discourage, and short enough to forgive a slip of the thumb.
const BAN_SECONDS: f32 = 300.0;
const MAX_BANS: usize = 64;

/// A connection without a seat.
pub struct Applicant {
    connection: ConnectionId,
    seconds: f32,
    /// Its name and key, once it has said hello.
    hello: Option<(String, u64)>,
}

/// Someone who was kicked.
pub struct Ban {
    origin: (IpAddr, String),
    until_tick: u64,
}

impl Ban {
    /// A new name does not help, except on the host's own machine, where it is all that tells players apart.
    fn covers(&self, (ip, name): &(IpAddr, String)) -> bool {
        self.origin.0 == *ip && (!ip.is_loopback() || player_name::same(&self.origin.1, name))
    }
}

impl RoomServer {
    pub(super) fn attend_door(&mut self, arrivals: Vec<ConnectionId>) {
        self.bans.retain(|ban| ban.until_tick > self.ticks);
        let mut visitors = std::mem::take(&mut self.visitors);
        visitors.extend(arrivals.into_iter().map(|connection| Applicant { connection, seconds: 0.0, hello: None }));
        let surplus = visitors.len().saturating_sub(MAX_APPLICANTS);
        visitors.drain(..surplus).for_each(|oldest| self.listener.abort(oldest.connection));
        visitors.retain_mut(|visitor| self.is_kept_waiting(visitor));
        self.visitors = visitors;
    }

    fn is_kept_waiting(&mut self, visitor: &mut Applicant) -> bool {
        visitor.seconds += TICK_SECONDS;
        let Some(connection) =
            self.listener.connection(visitor.connection).filter(|_| visitor.seconds < HELLO_TIMEOUT_SECONDS)
        else {
            self.listener.abort(visitor.connection);
            return false;
        };
        if visitor.hello.is_none() {
            if let Some(Ok(ToHost::Hello { name, host_key })) = connection.receive().map(|bytes| ToHost::decode(&bytes))
            {
                visitor.hello = Some((if name.is_empty() { DEFAULT_NAME.to_owned() } else { name }, host_key));
            }
        }
        let Some((name, key)) = &visitor.hello else { return true };
        let (origin, is_host) = ((connection.address.ip(), name.clone()), *key == self.host_key());

        // A program that was killed and started again comes back from the same address, under the same name.
        let is_former =
            |seat: &Seat| seat.origin == origin && seat.member.is_host == is_host && seat.interruption > QUIET_SECONDS;
        let former = self.seats.iter().position(is_former);
        match former {
            _ if self.is_closed => self.send_away(visitor.connection, DismissReason::HostLeft),
            Some(index) if self.seats[index].interruption < INTERRUPTED_SECONDS => return true,
            Some(index) => self.hand_over(index, visitor.connection),
            None if !is_host && self.bans.iter().any(|ban| ban.covers(&origin)) => {
                self.send_away(visitor.connection, DismissReason::Kicked);
            }
            None if self.seats.len() >= *self.plan.player_range().end() => {
                self.send_away(visitor.connection, DismissReason::Full)
            }
            None => self.seat(visitor.connection, origin, is_host),
        }
        false
    }

    fn seat(&mut self, connection: ConnectionId, origin: (IpAddr, String), is_host: bool) {
        let name =
            unique_name(&origin.1, |name| self.seats.iter().any(|seat| player_name::same(&seat.member.name, name)));
        log::info!("host: {name} joined from {}", origin.0);
        self.last_member = MemberId(self.last_member.0.wrapping_add(1));
        self.seats.push(Seat::new(
            Member { id: self.last_member, name, is_host, ..Member::default() },
            connection,
            origin,
        ));
    }

    /// Gives a seat, with its slot and score, to a new connection. That has to load the match again.
    fn hand_over(&mut self, index: usize, connection: ConnectionId) {
        let seat = &mut self.seats[index];
        log::info!("host: {} joined again", seat.member.name);
        (seat.member.is_loaded, seat.has_latest_room, seat.interruption) = (false, false, 0.0);
        let old = std::mem::replace(&mut seat.connection, connection);
        self.send_away(old, DismissReason::AwayTooLong);
    }

    pub(super) fn kick(&mut self, member: MemberId) {
        let Some(seat) = self.seats.iter().find(|seat| seat.member.id == member && !seat.member.is_host) else {
            return;
        };
        self.bans.drain(..self.bans.len().saturating_sub(MAX_BANS - 1));
        self.bans.push(Ban { origin: seat.origin.clone(), until_tick: self.ticks + u64::from(ticks(BAN_SECONDS)) });
        self.unseat(member, Some(DismissReason::Kicked));
    }

    /// Frees a seat. Without a reason, nobody is left to tell.
    pub(super) fn unseat(&mut self, member: MemberId, why: Option<DismissReason>) {
        let Some(index) = self.seats.iter().position(|seat| seat.member.id == member) else { return };
        let seat = self.seats.remove(index);
        log::info!("host: {} left{}", seat.member.name, why.map_or(String::new(), |why| format!(" ({why:?})")));
        if let Some(((slot, _), server)) = seat.diver.zip(self.server.as_mut()) {
            self.leavers.drain(..self.leavers.len().saturating_sub(Scoreboard::MAX_LEAVERS - 1));
            self.leavers
                .extend(server.game().players().get(slot).map(|player| ScoreLine { has_left: true, ..player.into() }));
            server.remove_client(slot);
        }
        match why {
            Some(why) => self.send_away(seat.connection, why),
            None => self.listener.abort(seat.connection),
        }
    }

    pub(super) fn send_away(&mut self, id: ConnectionId, why: DismissReason) {
        if let Some(connection) = self.listener.connection(id) {
            connection.send(Delivery::Reliable, ToGuest::Dismissed(why).encode());
        }
        self.listener.close(id);
    }
}

/// `wanted`, or else the same with the lowest free number after it, cut so that the number fits.
fn unique_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut candidate, mut number) = (wanted.to_owned(), 1);
    while is_taken(&candidate) {
        number += 1;
        let ends = wanted.grapheme_indices(true).map(|(start, grapheme)| start + grapheme.len());
        let fitting = ends.rev().map(|end| format!("{} {number}", &wanted[..end])).find(|text| player_name::fits(text));
        candidate = player_name::clean(&fitting.unwrap_or_else(|| format!("{DEFAULT_NAME} {number}")));
    }
    candidate
}
