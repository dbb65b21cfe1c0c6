//! What a player keeps: accounts, settings, records, runs and recent hosts. `docs/saves.md` describes the files.
//!
//! Nothing here can stop play. When the disk fails, changes hold in memory and a [`Notice`] says so.

mod accounts;
mod attempt;
mod by_player;
mod disk;
mod file;
mod format;
mod hosts;
mod layout;
mod outing;
mod password;
mod records;
mod runs;
mod settings;

use std::path::Path;
use std::time::UNIX_EPOCH;

use accounts::Accounts;
pub use accounts::MAX_ACCOUNTS;
use attempt::Purpose;
pub use attempt::{Attempt, Refusal};
pub use file::{Notice, Trouble};
use file::{SaveFile, Upkeep};
use hosts::Hosts;
pub use hosts::RecentHost;
pub use layout::{Spot, TouchLayout};
pub use outing::{Outcome, Outing};
pub use password::{password_fits, MAX_PASSWORD_BYTES, MIN_PASSWORD_CHARACTERS};
use records::AllRecords;
pub use records::Records;
use runs::Runs;
pub use runs::SavedRun;
pub use settings::{FrameCap, Quality, Settings};

/// How often changes that could not be saved are tried again.
const RETRY_SECONDS: u64 = 5;

/// Who is playing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// Anyone without an account. All guests share one set of records.
    Guest,
    /// The holder of the account with this name, spelt as when it was created.
    Account(String),
}

/// The saves in one folder.
pub struct Store {
    /// The settings in force. Change them freely, then call [`Store::save_settings`].
    pub settings: Settings,
    /// The touch controls in force, which are saved with the settings.
    pub layout: TouchLayout,
    /// Gives the seconds since 1970.
    pub clock: fn() -> u64,
    /// When unsaved changes were last tried.
    retried_at: u64,
    /// The two above as of the last save, which tells this copy's changes from another's.
    unchanged: (Settings, TouchLayout),
    saved_settings: SaveFile<Settings>,
    saved_layout: SaveFile<TouchLayout>,
    accounts: SaveFile<Accounts>,
    records: SaveFile<AllRecords>,
    hosts: SaveFile<Hosts>,
    runs: SaveFile<Runs>,
}

impl Store {
    /// Reads whatever `folder` holds, and makes it if need be. With no folder, nothing is kept.
    pub fn open(folder: Option<&Path>) -> Self {
        let (saved_settings, saved_layout) = (SaveFile::<Settings>::open(folder), SaveFile::open(folder));
        let (accounts, records, hosts) = (SaveFile::open(folder), SaveFile::open(folder), SaveFile::open(folder));
        Self {
            settings: saved_settings.get().clone(),
            layout: *saved_layout.get(),
            clock: || UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs()),
            retried_at: 0,
            unchanged: (saved_settings.get().clone(), *saved_layout.get()),
            saved_settings,
            saved_layout,
            accounts,
            records,
            hosts,
            runs: SaveFile::open(folder),
        }
    }

    /// What has gone wrong since the last call, for the player to be told.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.files().flat_map(Upkeep::take_notices).collect()
    }

    /// Saves the settings that have changed. Every few seconds, it also tries again whatever could not be saved.
    pub fn save_settings(&mut self) {
        self.saved_settings.change_fields(&mut self.unchanged.0, &self.settings);
        self.saved_layout.change_fields(&mut self.unchanged.1, &self.layout);
        let now = (self.clock)();
        if now.abs_diff(self.retried_at) >= RETRY_SECONDS {
            self.retried_at = now;
            self.files().for_each(Upkeep::retry);
        }
    }

    /// Checks a new account's name and password, and starts to hash the password on another thread.
    pub fn create_account(&mut self, name: &str, password: &str, repeated: &str) -> Result<Attempt, Refusal> {
        self.accounts.refresh();
        self.accounts.get().start_creating(name, password, repeated)
    }

    /// Finds an account, and starts to check the password on another thread.
    pub fn sign_in(&mut self, name: &str, password: &str) -> Result<Attempt, Refusal> {
        self.challenge(Purpose::SignIn, name, password, None)
    }

    /// Starts to give an account a `new` password, if the `old` one is right.
    pub fn change_password(&mut self, name: &str, old: &str, new: &str, repeated: &str) -> Result<Attempt, Refusal> {
        password::check_new(new, repeated)?;
        self.challenge(Purpose::ChangePassword, name, old, Some(new))
    }

    /// Starts to delete an account and all that is kept for it, if the password is right.
    pub fn delete_account(&mut self, name: &str, password: &str) -> Result<Attempt, Refusal> {
        self.challenge(Purpose::Delete, name, password, None)
    }

    /// Carries out `attempt` once it is ready, and says who is playing now.
    /// With `remember`, the next start skips the login for an account that has been created or signed in to.
    pub fn finish(&mut self, attempt: &Attempt, remember: bool) -> Option<Result<Player, Refusal>> {
        let (verdict, request, now) = (attempt.poll()?, attempt.request.clone(), (self.clock)());
        let settled = self.accounts.change(move |accounts| accounts.settle(&request, verdict.clone(), remember, now));
        Some(settled.map(|()| match attempt.request.purpose {
            Purpose::Delete => self.erase(&attempt.request.name),
            _ => Player::Account(attempt.request.name.clone()),
        }))
    }

    /// The player who asked to be remembered.
    pub fn remembered(&self) -> Option<Player> {
        self.accounts.get().remembered()
    }

    /// Forgets the remembered player.
    pub fn sign_out(&mut self) {
        self.accounts.change(Accounts::forget);
    }

    /// The hosts that were last joined by address, newest first.
    pub fn recent_hosts(&self) -> &[RecentHost] {
        self.hosts.get().recent()
    }

    /// Puts a host at the head of those.
    pub fn add_recent_host(&mut self, host: RecentHost) {
        self.hosts.change(move |hosts| hosts.add(host.clone()));
    }

    /// A player's totals, best runs and latest matches.
    pub fn records(&self, player: &Player) -> Records {
        self.records.get().of(player).cloned().unwrap_or_default()
    }

    /// Takes in the records and runs that another copy of the game has saved.
    pub fn refresh_records(&mut self) {
        self.records.refresh();
        self.runs.refresh();
    }

    /// Saves a run that may never get to finish, if it is a player's best.
    pub fn keep_bests(&mut self, player: &Player, outing: Outing) {
        let (player, outing) = (player.clone(), Outing { at: (self.clock)(), ..outing });
        self.records.change(move |records| records.of_mut(&player).raise_bests(&outing));
    }

    /// Adds a match that is over to a player's records, and says whether its score is a new best.
    pub fn add_outing(&mut self, player: &Player, outing: Outing) -> bool {
        let (player, outing) = (player.clone(), Outing { at: (self.clock)(), ..outing });
        self.records.change(move |records| records.of_mut(&player).add(&outing))
    }

    fn challenge(&mut self, purpose: Purpose, name: &str, old: &str, new: Option<&str>) -> Result<Attempt, Refusal> {
        self.accounts.refresh();
        Attempt::start(self.accounts.get().request(purpose, name, (self.clock)())?, old, new)
    }

    /// The account goes last, so that a crash leaves nothing for a namesake to inherit.
    fn erase(&mut self, name: &str) -> Player {
        let owner = name.to_owned();
        self.records.change(move |records| records.delete(&owner));
        let owner = name.to_owned();
        self.runs.change(move |runs| runs.delete(&owner));
        let owner = name.to_owned();
        self.accounts.change(move |accounts| accounts.delete(&owner));
        Player::Guest
    }

    fn files(&mut self) -> impl Iterator<Item = &mut (dyn Upkeep + 'static)> {
        let Self { accounts, records, saved_settings, saved_layout, hosts, runs, .. } = self;
        [accounts as &mut dyn Upkeep, records, saved_settings, saved_layout, hosts, runs].into_iter()
    }
}
