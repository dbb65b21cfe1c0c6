//! The seats of a room, and the ids and unique names of their members.

use unicode_segmentation::UnicodeSegmentation;

use super::seat::{Origin, Seat};
use crate::game::player_name;
use crate::net::room::{Member, MemberId};
use crate::net::server::DEFAULT_NAME;
use crate::net::transport::ConnectionId;

/// Everyone who has a seat, in order of arrival.
#[derive(Default)]
pub struct Roster {
    seats: Vec<Seat>,
    last_id: MemberId,
}

impl Roster {
    /// Seats a newcomer under a new id, and a name that no other member has.
    pub fn add(&mut self, connection: ConnectionId, origin: Origin, is_host: bool) {
        let name = unique_name(&origin.name, |name| self.members().any(|member| player_name::same(&member.name, name)));
        log::info!("host: {name} joined from {}", origin.ip);
        self.last_id = MemberId(self.last_id.0.wrapping_add(1));
        let member = Member { id: self.last_id, name, is_host, ..Member::default() };
        self.seats.push(Seat::new(member, connection, origin));
    }

    pub fn remove(&mut self, id: MemberId) -> Option<Seat> {
        let index = self.seats.iter().position(|seat| seat.member.id == id)?;
        Some(self.seats.remove(index))
    }

    pub fn remove_all(&mut self) -> Vec<Seat> {
        std::mem::take(&mut self.seats)
    }

    pub fn seat_mut(&mut self, id: MemberId) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.member.id == id)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seats_mut(&mut self) -> &mut [Seat] {
        &mut self.seats
    }

    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().map(|seat| &seat.member)
    }

    pub fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.seats.iter_mut().map(|seat| &mut seat.member)
    }

    /// The members who are not away.
    pub fn present(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| !member.is_away)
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
