//! The list of interfaces, kept until something shows that it is out of date. A steady match never asks for it again.

use std::time::{Duration, Instant};

use super::routing::RoutingTable;
use crate::engine::clock;
use crate::net::interfaces::InterfaceAddress;

/// However many datagrams cast doubt on the list, it is kept this long.
const MIN_AGE: Duration = Duration::from_millis(250);
/// Where listing is slow, as on Windows, the list is kept for this many times as long as it took, up to `MAX_AGE`.
const AGE_PER_LISTING_TIME: u32 = 50;
const MAX_AGE: Duration = Duration::from_secs(2);

pub struct InterfaceCache {
    pub table: RoutingTable,
    kept_until: Instant,
}

impl InterfaceCache {
    pub fn new() -> Self {
        let start = clock::now();
        let table = RoutingTable::new(InterfaceAddress::list());
        Self { table, kept_until: start + (clock::elapsed(start) * AGE_PER_LISTING_TIME).clamp(MIN_AGE, MAX_AGE) }
    }

    /// Lists the interfaces again, unless that was done a moment ago. Returns whether they have changed.
    pub fn refresh(&mut self) -> bool {
        clock::now() >= self.kept_until && std::mem::replace(self, Self::new()).table != self.table
    }
}
