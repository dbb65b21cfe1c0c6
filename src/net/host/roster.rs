//! The seats of a room, and the ids and unique names of their members.

use std::net::SocketAddr;

use unicode_segmentation::UnicodeSegmentation;

use super::seat::Seat;
use crate::game::components::Team;
use crate::game::player_name;
use crate::net::identity::PublicKey;
use crate::net::room::{Inheritance, Member, MemberId, SeatRecord};
use crate::net::server::DEFAULT_NAME;

/// Everyone who has a seat, in order of arrival.
#[derive(Default)]
pub struct Roster {
    seats: Vec<Seat>,
    last_id: MemberId,
}

impl Roster {
    /// The seats of an inherited room, each kept for its key. The hosting player's is the one that `host` owns.
    pub fn inherit(Inheritance { room, succession, .. }: &Inheritance, host: PublicKey) -> Self {
        let seat = |member: &Member| {
            let SeatRecord { key, address, .. } = *succession.seats.iter().find(|record| record.member == member.id)?;
            let is_away = member.is_away && key != host;
            Some(Seat::new(Member { is_host: key == host, is_loaded: false, is_away, ..member.clone() }, key, address))
        };
        let last_id = MemberId(room.members.iter().map(|member| member.id.0).max().unwrap_or(0));
        Self { seats: room.members.iter().filter_map(seat).collect(), last_id }
    }

    /// Makes a seat for a newcomer in the smaller team, under a new id, and a name that no member has and that is not `reserved`.
    pub fn add(
        &mut self,
        name: &str,
        (key, address): (PublicKey, SocketAddr),
        is_host: bool,
        reserved: impl Fn(&str) -> bool,
    ) {
        let is_taken =
            |name: &str| reserved(name) || self.members().any(|member| player_name::same(&member.name, name));
        let name = unique_name(if name.is_empty() { DEFAULT_NAME } else { name }, is_taken);
        log::info!("host: {name} joined from {}", address.ip());
        self.last_id = MemberId(self.last_id.0.wrapping_add(1));
        let member = Member { id: self.last_id, name, is_host, team: self.smaller_team(), ..Member::default() };
        self.seats.push(Seat::new(member, key, address));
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

    /// The seat that `key` owns.
    pub fn seat_of(&mut self, key: PublicKey) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|seat| seat.key == key)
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

    pub fn team_size(&self, team: Team) -> usize {
        self.members().filter(|member| member.team == team).count()
    }

    /// The team with fewer people; of two equal ones, the first.
    pub fn smaller_team(&self) -> Team {
        Team::ALL[usize::from(self.team_size(Team::Second) < self.team_size(Team::First))]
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
