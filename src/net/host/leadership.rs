//! A host's claim to its room: who else may be hosting it, and when to yield to one of them.

use super::roster::Roster;
use super::seat::Seat;
use super::standby::Standby;
use crate::game::TICK_SECONDS;
use crate::net::identity::{PublicKey, SeatKeys};
use crate::net::migration::{FoundHost, HostClaim, PeerPoller, PeerStatus, Term, HOST_LOST_SECONDS};
use crate::net::room::{PossibleHost, Succession};
use crate::net::transport::Listener;

/// For this long a new host asks every absent member, which tells them of it and opens its own firewall to them.
const ANNOUNCE_SECONDS: f32 = 3.0;
const ANNOUNCE_INTERVAL_SECONDS: f32 = 0.25;
/// How often a host asks absent members who might have another host.
const SEARCH_INTERVAL_SECONDS: f32 = 2.0;
/// The search ends this long after a seat was last empty.
const SEARCH_SECONDS: f32 = 1_800.0;
/// A rival's claim must be the stronger for this long. Guests on the move change both claims, and both hosts could
/// otherwise yield at once.
const YIELD_SECONDS: f32 = 1.5;
/// How recently a rival must have answered to be yielded to.
const RIVAL_SILENCE_SECONDS: f32 = 0.5;

pub struct Leadership {
    pub keys: SeatKeys,
    pub term: Term,
    pub peer_token: u64,
    /// Only these are believed when they claim the room, or sign for a score. So a guest cannot do either just by
    /// saying so.
    possible_hosts: Vec<PossibleHost>,
    poller: PeerPoller,
    announce_seconds_left: f32,
    search_seconds_left: f32,
    /// For how long a rival has had the stronger claim.
    rival_seconds: f32,
}

impl Leadership {
    /// For a new room, `succession` is the default but for its token.
    pub fn new(keys: SeatKeys, succession: &Succession) -> Self {
        Self {
            poller: PeerPoller::new(keys.clone(), succession.peer_token),
            keys,
            term: succession.term,
            peer_token: succession.peer_token,
            possible_hosts: succession.possible_hosts.clone(),
            announce_seconds_left: if succession.seats.is_empty() { 0.0 } else { ANNOUNCE_SECONDS },
            search_seconds_left: SEARCH_SECONDS,
            rival_seconds: 0.0,
        }
    }

    pub fn possible_hosts(&self) -> &[PossibleHost] {
        &self.possible_hosts
    }

    pub fn is_possible_host(&self, key: PublicKey) -> bool {
        self.possible_hosts.iter().any(|known| known.key == key)
    }

    /// Stops looking for a member who has left of their own accord. What they signed as a host still holds.
    pub fn note_departure(&mut self, key: PublicKey) {
        self.possible_hosts.iter_mut().filter(|known| known.key == key).for_each(|known| known.addresses.clear());
    }

    /// Believes nothing more from someone who was kicked.
    pub fn distrust(&mut self, key: PublicKey) {
        self.possible_hosts.retain(|known| known.key != key);
    }

    /// Advances by one tick, answering members and asking the absent ones. Returns a rival to yield to.
    pub fn tick(&mut self, listener: &mut Listener, roster: &Roster) -> Option<FoundHost> {
        let guests = || roster.seats().iter().filter(|seat| !seat.member.is_host);
        let has_guests = guests().any(Seat::is_alert);
        self.note_absences(guests().filter(|seat| seat.interruption >= HOST_LOST_SECONDS));
        self.receive(listener, PeerStatus::Hosting { term: self.term, has_guests });

        self.announce_seconds_left -= TICK_SECONDS;
        let is_announcing = self.announce_seconds_left > 0.0;
        let is_in_touch = |key| roster.seats().iter().any(|seat| seat.key == key && seat.is_in_touch());
        let absent = self.possible_hosts.iter().filter(|known| !is_in_touch(known.key));
        let expected = guests().filter(|seat| is_announcing && !seat.is_in_touch()).map(|seat| seat.address);
        let addresses = absent.flat_map(|known| known.addresses.iter().copied()).chain(expected);
        let interval = if is_announcing { ANNOUNCE_INTERVAL_SECONDS } else { SEARCH_INTERVAL_SECONDS };
        self.poller.ask(listener, addresses.filter(|_| self.search_seconds_left > 0.0), interval, true);

        let own = HostClaim { key: self.keys.public(), term: self.term, has_guests };
        let rival = self.poller.strongest_host(SEARCH_INTERVAL_SECONDS);
        let rival = rival.filter(|rival| rival.claim.key != own.key && !is_in_touch(rival.claim.key));
        if let Some(FoundHost { claim, address }) = rival {
            PossibleHost::note(&mut self.possible_hosts, claim.key, Some(address));
            self.poller.hint(address);
        }
        let stronger = rival.filter(|rival| rival.claim.strength() > own.strength());
        self.rival_seconds = if stronger.is_some() { self.rival_seconds + TICK_SECONDS } else { 0.0 };
        stronger.filter(|&rival| {
            self.rival_seconds >= YIELD_SECONDS && self.poller.strongest_host(RIVAL_SILENCE_SECONDS) == Some(rival)
        })
    }

    /// A watch on the room from outside it, through all who had `seats` when it passed to `rival`.
    pub fn stand_by(&self, seats: &[Seat], rival: FoundHost) -> Standby {
        let mut members = self.possible_hosts.clone();
        for seat in seats {
            PossibleHost::note(&mut members, seat.key, Some(seat.address));
        }
        Standby::new(PeerPoller::new(self.keys.clone(), self.peer_token), members, rival)
    }

    /// An election takes two, so a guest who is absent alone is no possible host.
    fn note_absences<'a>(&mut self, absent: impl Iterator<Item = &'a Seat> + Clone) {
        let count = absent.clone().count();
        self.search_seconds_left = if count > 0 { SEARCH_SECONDS } else { self.search_seconds_left - TICK_SECONDS };
        for seat in absent {
            if count >= 2 || self.is_possible_host(seat.key) {
                PossibleHost::note(&mut self.possible_hosts, seat.key, Some(seat.address));
            }
        }
    }

    fn receive(&mut self, listener: &mut Listener, own: PeerStatus) {
        let Self { poller, possible_hosts, .. } = self;
        poller.receive(TICK_SECONDS, listener, Some(own), |key| possible_hosts.iter().any(|known| known.key == key));
    }
}
