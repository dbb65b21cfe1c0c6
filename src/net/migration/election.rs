//! Decides whether a guest that has lost its host is to take the room over.
//!
//! No votes are cast. Each guest ranks the candidates that answer it, and waits longer the more of them are better
//! than itself. The best thus goes first, and the others hear of it and follow.

use super::status::{Candidacy, PeerStatus, Term};
use crate::net::identity::PublicKey;

/// A guest counts its host as lost after this long without a datagram in one direction or the other: ten heartbeats.
pub const HOST_LOST_SECONDS: f32 = 1.0;
/// How long half of the guests must agree that the host is lost. Roaming or a hitch ends sooner.
const QUORUM_SECONDS: f32 = 5.0;
/// The same, when the host is known to have gone, and only its chosen successor is waited for.
const VACANCY_SECONDS: f32 = 3.0;
/// The same for fewer guests, who are more likely to be in a dead spot than to have lost the host.
const MINORITY_SECONDS: f32 = 20.0;
/// How long each better candidate is given to take over.
const TURN_SECONDS: f32 = 2.0;
/// A candidate whose state of the room is older than the newest by more than this goes after the rest.
const STALE_SECONDS: u32 = 3;

/// Who was in touch with the host when it was lost.
#[derive(Clone, Copy, Debug)]
pub struct Electorate {
    /// The guests, this one included.
    pub guests: usize,
    pub has_hosting_player: bool,
    /// Whether the host has said that it is going, or has been replaced by another program.
    pub is_host_gone: bool,
}

#[derive(Default)]
pub struct Election {
    /// Seconds for which another guest has lost the host too, and nobody has known of one.
    agreed_seconds: f32,
}

impl Election {
    /// Advances by `seconds`, given the other members' `statuses`. Returns the new term, if this guest is to take over.
    pub fn advance(
        &mut self,
        seconds: f32,
        (own_key, own): (PublicKey, Candidacy),
        statuses: impl Iterator<Item = (PublicKey, PeerStatus)>,
        electorate: Electorate,
    ) -> Option<Term> {
        let seeking = statuses.map(|(key, status)| match status {
            PeerStatus::Seeking(candidacy) => Some((key, candidacy)),
            PeerStatus::Hosting { .. } | PeerStatus::Following { .. } => None,
        });
        // Without a witness, a guest cannot tell a dead host from its own dead link.
        let Some(witnesses) = seeking.collect::<Option<Vec<_>>>().filter(|witnesses| !witnesses.is_empty()) else {
            self.agreed_seconds = 0.0;
            return None;
        };
        self.agreed_seconds += seconds;

        let everyone = || witnesses.iter().map(|&(_, candidacy)| candidacy).chain([own]);
        let newest = everyone().map(|candidacy| candidacy.room_seconds).max()?;
        let rank = |key, Candidacy { room_seconds, placement, .. }| {
            Some((newest - room_seconds <= STALE_SECONDS, placement?.merit(), key))
        };
        let own_rank = Some(rank(own_key, own)?);
        let better = witnesses.iter().filter(|&&(key, candidacy)| rank(key, candidacy) > own_rank).count();

        let agreeing = witnesses.len() + 1;
        let wait = match electorate {
            Electorate { is_host_gone: true, .. } => VACANCY_SECONDS,
            Electorate { guests, .. } if agreeing * 2 >= guests => QUORUM_SECONDS,
            _ => MINORITY_SECONDS,
        };
        let is_majority = agreeing * 2 > electorate.guests + usize::from(electorate.has_hosting_player);
        let last_term = everyone().map(|candidacy| candidacy.term).max_by_key(|term| term.rank())?;
        (self.agreed_seconds >= wait + better as f32 * TURN_SECONDS).then(|| last_term.next(is_majority))
    }
}
