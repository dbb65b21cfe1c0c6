//! What a player keeps: accounts, settings, records and recent hosts. `docs/saves.md` describes the files.
//!
//! Nothing here can stop play. When the disk fails, changes hold in memory and a [`Notice`] says so.

mod accounts;
mod file;
mod hosts;
mod layout;
mod password;
mod records;
mod runs;
mod settings;

use std::path::{Path, PathBuf};

use accounts::Accounts;
pub use accounts::{Attempt, Refusal};
use file::SaveFile;
pub use file::{Notice, Trouble};
use hosts::Hosts;
pub use hosts::RecentHost;
pub use layout::{Spot, TouchLayout};
pub use password::{password_fits, MIN_PASSWORD_CHARACTERS};
use records::AllRecords;
pub use records::{Records, Run};
use runs::Runs;
pub use runs::SavedRun;
pub use settings::{FrameCap, Quality, Settings};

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
    saved_settings: SaveFile<Settings>,
    saved_layout: SaveFile<TouchLayout>,
    accounts: SaveFile<Accounts>,
    records: SaveFile<AllRecords>,
    hosts: SaveFile<Hosts>,
    runs: SaveFile<Runs>,
}

/// The platform's usual place for saves, if the user has a home folder.
pub fn default_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Shoalfire").map(|folders| folders.data_local_dir().to_owned())
}

impl Store {
    /// Reads whatever `folder` holds; it is made when first needed. With no folder, nothing is kept.
    pub fn open(folder: Option<&Path>) -> Self {
        let (saved_settings, saved_layout) = (SaveFile::<Settings>::open(folder), SaveFile::open(folder));
        let (accounts, records, hosts) = (SaveFile::open(folder), SaveFile::open(folder), SaveFile::open(folder));
        Self {
            settings: saved_settings.get().clone(),
            layout: *saved_layout.get(),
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
        let Self { accounts, records, saved_settings, saved_layout, hosts, runs, .. } = self;
        [
            accounts.take_notices(),
            records.take_notices(),
            saved_settings.take_notices(),
            saved_layout.take_notices(),
            hosts.take_notices(),
            runs.take_notices(),
        ]
        .concat()
    }

    /// Writes the settings if they have changed.
    pub fn save_settings(&mut self) {
        self.saved_settings.change(|saved| saved.clone_from(&self.settings));
        self.saved_layout.change(|saved| *saved = self.layout);
    }

    /// Checks a new account's name and password, and starts to hash the password on another thread.
    pub fn create_account(&self, name: &str, password: &str, repeated: &str) -> Result<Attempt, Refusal> {
        self.accounts.get().start_creating(name, password, repeated)
    }

    /// Finds an account, and starts to check the password on another thread.
    pub fn sign_in(&self, name: &str, password: &str) -> Result<Attempt, Refusal> {
        self.accounts.get().start_signing_in(name, password)
    }

    /// The outcome of `attempt`, once it is ready. With `remember`, the next start skips the login.
    pub fn finish(&mut self, attempt: &Attempt, remember: bool) -> Option<Result<Player, Refusal>> {
        let proof = attempt.poll()?;
        Some(proof.and_then(|account| self.accounts.change(|accounts| accounts.admit(account, remember))))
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
        self.hosts.change(|hosts| hosts.add(host));
    }

    /// A player's totals and bests.
    pub fn records(&self, player: &Player) -> Records {
        self.records.get().of(player)
    }

    /// Saves the score and wave of a run that may never get to finish, if they are a player's best.
    pub fn keep_bests(&mut self, player: &Player, run: Run) {
        self.records.change(|records| records.keep_bests(player, run));
    }

    /// Adds a finished run to a player's records, and says whether its score is their new best.
    pub fn add_run(&mut self, player: &Player, run: Run) -> bool {
        self.records.change(|records| records.add(player, run))
    }
}
