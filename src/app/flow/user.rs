//! Who is playing, and their saves.

use crate::app::store::{DailyRecords, PlayerIdentity, PlayerRecords, SavedRun, Store};
use crate::game::player_name;
use crate::net::transport::random_token;
use crate::view::hud::Coaching;
use crate::view::strings::{suggest_nickname, Strings};

/// A player gets hints until they have reached this wave, or finished this many dives.
const HINTS_UNTIL: (u32, u32) = (3, 8);

/// The person at this device: a guest or a signed-in account, and the store that holds their settings and records.
pub struct User {
    pub identity: PlayerIdentity,
    /// The name that the player goes by as a guest.
    guest_name: String,
    /// Whether `guest_name` was made up, and has yet to be remembered.
    is_name_suggested: bool,
    pub store: Store,
}

impl User {
    /// As a guest, the player is called `given_name`, or else by the remembered nickname, or else by a made-up one.
    pub fn new(identity: PlayerIdentity, given_name: Option<String>, store: Store, strings: &Strings) -> Self {
        let chosen =
            given_name.into_iter().chain([player_name::clean(&store.settings.nickname)]).find(|it| !it.is_empty());
        let is_name_suggested = chosen.is_none();
        let guest_name = chosen.unwrap_or_else(|| suggest_nickname(strings, random_token()));
        Self { identity, guest_name, is_name_suggested, store }
    }

    pub fn guest_name(&self) -> &str {
        &self.guest_name
    }

    /// Calls the guest `typed` from now on, and in later runs. An empty name stands for the present one.
    pub fn set_nickname(&mut self, typed: &str) {
        let name = player_name::clean(typed);
        if !name.is_empty() {
            self.guest_name = name;
        }
        self.store.settings.nickname.clone_from(&self.guest_name);
        self.is_name_suggested = false;
    }

    /// Remembers a made-up name that the guest has skipped the login with, now that others know them by it.
    pub fn keep_suggested_name(&mut self) {
        if self.is_name_suggested && self.identity == PlayerIdentity::Guest {
            self.set_nickname("");
        }
    }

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

    /// Whether the player has neither played a match nor had the lesson.
    pub fn is_newcomer(&self) -> bool {
        self.records().dives == 0 && !self.store.has_done_tutorial(&self.identity)
    }

    /// The hints for the player's next match.
    pub fn coaching(&self) -> Coaching {
        let PlayerRecords { best_wave, dives, .. } = self.records();
        Coaching { ideas: self.is_newcomer(), hints: best_wave < HINTS_UNTIL.0 && dives < HINTS_UNTIL.1 }
    }

    pub fn daily_records(&self) -> DailyRecords {
        self.store.daily_records(&self.identity)
    }

    /// The time, in seconds since 1970.
    pub fn now(&self) -> u64 {
        (self.store.clock)()
    }

    /// The saved run of a dive of the day if `is_daily`, and otherwise the ordinary one.
    pub fn run_of_kind(&self, is_daily: bool) -> Option<&SavedRun> {
        if is_daily {
            self.store.saved_daily_run(&self.identity)
        } else {
            self.saved_run()
        }
    }

    /// Replaces that run, or with `None` deletes it.
    pub fn save_run_of_kind(&mut self, is_daily: bool, run: Option<SavedRun>) {
        if is_daily {
            self.store.save_daily_run(&self.identity, run);
        } else {
            self.store.save_run(&self.identity, run);
        }
    }

    /// The solo run that Continue would resume.
    pub fn saved_run(&self) -> Option<&SavedRun> {
        self.store.saved_run(&self.identity)
    }
}
