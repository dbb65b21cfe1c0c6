//! The addresses that the player has typed to join a match, so that none needs typing twice.

use nanoserde::{DeRon, SerRon};

use super::file::Saved;
use crate::engine::content::Record;

const KEPT: usize = 6;

/// A host that was reached by its address.
#[derive(Clone, Debug, PartialEq, Eq, DeRon, SerRon)]
pub struct RecentHost {
    /// As it was typed.
    pub address: String,
    /// What its room was called.
    pub name: String,
}

#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Hosts {
    /// Newest first.
    recent: Vec<RecentHost>,
}

impl Hosts {
    /// A file that was edited by hand may hold more.
    pub fn recent(&self) -> &[RecentHost] {
        &self.recent[..self.recent.len().min(KEPT)]
    }

    pub fn add(&mut self, host: RecentHost) {
        self.recent.retain(|known| !known.address.eq_ignore_ascii_case(&host.address));
        self.recent.insert(0, host);
        self.recent.truncate(KEPT);
    }
}

impl Record for Hosts {}

impl Saved for Hosts {
    const FILE: &'static str = "hosts.ron";
    const VERSION: u32 = 1;
}
