//! Who is playing, and their saves.

use crate::app::store::{PlayerIdentity, PlayerRecords, SavedRun, Store};

/// The person at this device: a guest or a signed-in account, and the store that holds their settings and records.
pub struct User {
    pub identity: PlayerIdentity,
    /// The name that the player goes by as a guest.
    pub guest_name: String,
    pub store: Store,
}

impl User {
    /// The name that other players see.
    pub fn name(&self) -> &str {
        match &self.identity {
            PlayerIdentity::Guest => &self.guest_name,
            PlayerIdentity::Account(name) => name,
        }
    }

    pub fn records(&self) -> PlayerRecords {
        self.store.records(&self.identity)
    }

    /// The solo run that Continue would resume.
    pub fn saved_run(&self) -> Option<&SavedRun> {
        self.store.saved_run(&self.identity)
    }
}
