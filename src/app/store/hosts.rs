//! The addresses that the player has typed to join a match, so that none needs typing twice.

use nanoserde::{DeRon, SerRon};

use super::format::SaveFormat;
use crate::engine::content::FromRon;

const MAX_RECENT_HOSTS: usize = 6;

/// A host that was reached by its address.
#[derive(Clone, Debug, PartialEq, Eq, DeRon, SerRon)]
pub struct RecentHost {
    /// The address as the player typed it.
    pub address: String,
    /// The name of the host's room.
    pub name: String,
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct RecentHosts {
    /// Newest first.
    recent: Vec<RecentHost>,
}

impl RecentHosts {
    /// The recent hosts, newest first. Any that hand editing has added beyond the limit are left out.
    pub fn recent(&self) -> &[RecentHost] {
        &self.recent[..self.recent.len().min(MAX_RECENT_HOSTS)]
    }

    pub fn add(&mut self, host: RecentHost) {
        self.recent.retain(|known| !known.address.eq_ignore_ascii_case(&host.address));
        self.recent.insert(0, host);
        self.recent.truncate(MAX_RECENT_HOSTS);
    }
}

impl FromRon for RecentHosts {}

impl SaveFormat for RecentHosts {
    const FILE: &'static str = "hosts.ron";
    const VERSION: u32 = 1;
    const FIRST_RELEASED_VERSION: u32 = 1;
}
