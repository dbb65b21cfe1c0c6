//! Host migration: how the members of a room find out who hosts it, and choose a successor when nobody does.
//!
//! A guest that has lost its host, and a host that has lost guests, ask the others with a [`PeerPoller`]. The guest
//! then follows whoever answers as a host, or holds an [`Election`]. Of two hosts, the one with the weaker
//! [`HostClaim`] yields. `docs/migration.md` explains the whole.

mod election;
mod messages;
mod poller;
mod status;

pub use election::{Election, Electorate, HOST_LOST_SECONDS};
pub use messages::{PeerMessage, StatusReport, QUERY_BYTES};
pub use poller::{FoundHost, PeerPoller};
pub use status::{Candidacy, HostClaim, HostDevice, PeerStatus, Placement, Term};
