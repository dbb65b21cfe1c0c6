//! The seats of a room, and the ids, unique names and queue tickets of their members.

use std::net::SocketAddr;

use unicode_segmentation::UnicodeSegmentation;

use super::seat::Seat;
use crate::game::components::Team;
use crate::game::player_name;
use crate::net::identity::PublicKey;
use crate::net::room::{FormerMember, Inheritance, Member, MemberId, SeatRecord, MAX_MEMBERS};
use crate::net::server::DEFAULT_NAME;

/// A room that has been empty for this long begins a new evening, with an empty tally.
const EVENING_BREAK_SECONDS: f32 = 1_800.0;

/// Everyone who has a seat, in order of arrival.
#[derive(Default)]
pub struct Roster {
    seats: Vec<Seat>,
    last_id: MemberId,
    /// Oldest first.
    former_members: Vec<FormerMember>,
    /// For how long there has been no seat.
    empty_seconds: f32,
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
        let seats = room.members.iter().filter_map(seat).collect();
        Self { seats, last_id, former_members: room.former_members.clone(), empty_seconds: 0.0 }
    }

    /// Makes a seat for a newcomer, in the smaller team and at the back of the queue. Their name is one that no member
    /// has and that is not `reserved`. Someone who was here before gets their tally back.
    pub fn add(
        &mut self,
        name: &str,
        (key, address): (PublicKey, SocketAddr),
        is_host: bool,
        reserved: impl Fn(&str) -> bool,
    ) {
        self.last_id = MemberId(self.last_id.0.wrapping_add(1));
        let former = self.former_members.extract_if(.., |former| former.key == key.fingerprint()).last();
        let name = self.free_name(name, self.last_id, reserved);
        log::info!("host: {name} joined from {}", address.ip());
        let member = Member {
            id: self.last_id,
            name,
            is_host,
            ticket: self.next_ticket(),
            team: self.smaller_team(),
            tally: former.map(|former| former.tally).unwrap_or_default(),
            ..Member::default()
        };
        self.seats.push(Seat::new(member, key, address));
    }

    /// The name nearest to `wanted` that is not `reserved`, and that nobody but `member` has.
    pub fn free_name(&self, wanted: &str, member: MemberId, reserved: impl Fn(&str) -> bool) -> String {
        let is_taken = |name: &str| {
            reserved(name) || self.members().any(|other| other.id != member && player_name::same(&other.name, name))
        };
        unique_name(if wanted.is_empty() { DEFAULT_NAME } else { wanted }, is_taken)
    }

    /// Frees a seat, and keeps its member's results.
    pub fn remove(&mut self, id: MemberId) -> Option<Seat> {
        let seat = self.seats.extract_if(.., |seat| seat.member.id == id).next()?;
        let Member { name, tally, .. } = seat.member.clone();
        if tally.matches > 0 {
            self.former_members.drain(..self.former_members.len().saturating_sub(MAX_MEMBERS - 1));
            self.former_members.push(FormerMember { key: seat.key.fingerprint(), name, tally });
        }
        Some(seat)
    }

    pub fn remove_all(&mut self) -> Vec<Seat> {
        Vec::from_iter(self.members().map(|member| member.id)).into_iter().filter_map(|id| self.remove(id)).collect()
    }

    pub fn former_members(&self) -> &[FormerMember] {
        &self.former_members
    }

    /// Advances by `seconds`, and forgets the former members of an evening that is over.
    pub fn advance(&mut self, seconds: f32) {
        self.empty_seconds = if self.seats.is_empty() { self.empty_seconds + seconds } else { 0.0 };
        if self.empty_seconds > EVENING_BREAK_SECONDS {
            self.former_members.clear();
        }
    }

    /// Moves a member to the back of the queue for slots.
    pub fn send_to_back(&mut self, id: MemberId) {
        let ticket = self.next_ticket();
        if let Some(seat) = self.seat_mut(id) {
            seat.member.ticket = ticket;
        }
    }

    fn next_ticket(&self) -> u32 {
        self.members().map(|member| member.ticket.saturating_add(1)).max().unwrap_or(0)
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

    /// The members who have a slot in the match that is on, or is next.
    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.members().filter(|member| member.plays())
    }

    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members_mut().filter(|member| member.plays())
    }

    /// The members who are here and want to play, whether or not it is their turn.
    pub fn contenders(&self) -> impl Iterator<Item = &Member> {
        self.present().filter(|member| member.participation.wants_to_play())
    }

    pub fn team_size(&self, team: Team) -> usize {
        self.players().filter(|member| member.team == team).count()
    }

    /// The team with fewer players; of two equal ones, the first.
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
