//! Saved data: accounts, settings, records, runs, lockers and recent hosts. `docs/saves.md` describes the files.
//!
//! Nothing here can stop play. When the disk fails, changes stay in memory and a [`SaveNotice`] tells the player.

mod accounts;
mod auth_error;
mod by_player;
mod days;
mod device_secret;
mod disk;
mod format;
mod hosts;
mod lockers;
mod match_record;
mod password;
mod password_job;
mod player;
mod records;
mod runs;
mod salvage;
mod save_file;
mod settings;
mod sign_in;
mod touch_layout;
mod traces;

use std::path::{Path, PathBuf};

use accounts::Accounts;
pub use accounts::MAX_ACCOUNTS;
pub use auth_error::AuthError;
use days::DaysFile;
pub use days::{DailyRecords, DayBest};
pub use device_secret::{SecretLease, SecretOwner};
use format::SaveFormat;
pub use hosts::RecentHost;
use hosts::RecentHosts;
use lockers::LockersFile;
pub use lockers::{count_of, raise_count, Counts, Locker, WaveAttempt};
pub use match_record::{MatchOutcome, MatchRecord, Party};
pub use password::{password_fits, MAX_PASSWORD_BYTES, MIN_PASSWORD_CHARACTERS};
pub use password_job::PasswordJob;
use password_job::{AccountAction, AccountRequest};
pub use player::PlayerIdentity;
pub use records::PlayerRecords;
use records::RecordsFile;
use runs::RunsFile;
pub use runs::SavedRun;
use save_file::{AnySaveFile, SaveFile};
pub use save_file::{SaveNotice, SaveProblem};
pub use settings::{FrameCap, Quality, Settings};
use sign_in::SignIn;
pub use touch_layout::{ButtonPlacement, OptionalButton, TouchLayout};

use crate::engine::clock;

/// How often changes that could not be saved are tried again.
const RETRY_SECONDS: u64 = 5;

/// All the save files of one folder.
pub struct Store {
    /// The settings in force. Change them freely, then call [`Store::save_settings`].
    pub settings: Settings,
    /// The touch layout in force, which [`Store::save_settings`] also saves.
    pub layout: TouchLayout,
    /// Gives the seconds since 1970. Tests replace it.
    pub clock: fn() -> u64,
    folder: Option<PathBuf>,
    /// When unsaved changes were last retried, by `clock`.
    retried_at: u64,
    /// `settings` and `layout` as of the last save, so that only this instance's changes are written.
    last_saved: (Settings, TouchLayout),
    settings_file: SaveFile<Settings>,
    layout_file: SaveFile<TouchLayout>,
    accounts: SaveFile<Accounts>,
    records: SaveFile<RecordsFile>,
    lockers: SaveFile<LockersFile>,
    hosts: SaveFile<RecentHosts>,
    runs: SaveFile<RunsFile>,
    days: SaveFile<DaysFile>,
    /// The account that was last signed in to, or remembered.
    sign_in: Option<SignIn>,
    /// Whether the player has been told that that account was deleted.
    has_told_of_deletion: bool,
}

impl Store {
    /// Loads the saves in `folder`, which is created if need be. With no folder, changes stay in memory.
    pub fn open(folder: Option<&Path>) -> Self {
        let (settings_file, layout_file) = (SaveFile::<Settings>::open(folder), SaveFile::open(folder));
        let (accounts, records, hosts) = (SaveFile::open(folder), SaveFile::open(folder), SaveFile::open(folder));
        let mut store = Self {
            settings: settings_file.get().clone(),
            layout: *layout_file.get(),
            clock: || clock::since_epoch().as_secs(),
            folder: folder.map(Path::to_owned),
            retried_at: 0,
            last_saved: (settings_file.get().clone(), *layout_file.get()),
            settings_file,
            layout_file,
            accounts,
            records,
            lockers: SaveFile::open(folder),
            hosts,
            runs: SaveFile::open(folder),
            days: SaveFile::open(folder),
            sign_in: None,
            has_told_of_deletion: false,
        };
        if let Some(PlayerIdentity::Account(name)) = store.remembered_player() {
            store.admit(&name);
        }
        store
    }

    /// The problems since the last call, for the player to be told of.
    pub fn take_notices(&mut self) -> Vec<SaveNotice> {
        self.files().flat_map(AnySaveFile::take_notices).collect()
    }

    /// Saves the settings that have changed. Every few seconds, also retries whatever could not be saved, and looks
    /// whether the signed-in account still exists.
    pub fn save_settings(&mut self) {
        self.settings_file.save_changed_fields(&mut self.last_saved.0, &self.settings);
        self.layout_file.save_changed_fields(&mut self.last_saved.1, &self.layout);
        let now = (self.clock)();
        if now.abs_diff(self.retried_at) >= RETRY_SECONDS {
            self.retried_at = now;
            self.files().for_each(AnySaveFile::retry);
            self.sign_in.as_mut().map(SignIn::refresh);
        }
    }

    /// Checks a new account's name and password, and starts to hash the password on another thread.
    pub fn create_account(&mut self, name: &str, password: &str, repeated: &str) -> Result<PasswordJob, AuthError> {
        self.accounts.refresh();
        self.accounts.get().start_creating(name, password, repeated)
    }

    /// Finds an account, and starts to check the password on another thread.
    pub fn sign_in(&mut self, name: &str, password: &str) -> Result<PasswordJob, AuthError> {
        self.start_password_check(AccountAction::SignIn, name, password, None)
    }

    /// Starts to give an account a `new` password, if the `old` one is right.
    pub fn change_password(
        &mut self,
        name: &str,
        old: &str,
        new: &str,
        repeated: &str,
    ) -> Result<PasswordJob, AuthError> {
        password::check_new(new, repeated)?;
        self.start_password_check(AccountAction::ChangePassword, name, old, Some(new))
    }

    /// Starts to delete an account with its records and run, if the password is right.
    pub fn delete_account(&mut self, name: &str, password: &str) -> Result<PasswordJob, AuthError> {
        self.start_password_check(AccountAction::Delete, name, password, None)
    }

    /// Applies `job` once it has finished, and returns who is playing now.
    ///
    /// With `remember`, the next start skips the login for an account that has been created or signed in to.
    pub fn poll_password_job(
        &mut self,
        job: &PasswordJob,
        remember: bool,
    ) -> Option<Result<PlayerIdentity, AuthError>> {
        let (result, request, now) = (job.poll()?, job.request.clone(), (self.clock)());
        let applied =
            self.accounts.change(move |accounts| accounts.apply_result(&request, result.clone(), remember, now));
        Some(applied.map(|()| match job.request.action {
            AccountAction::Delete => self.erase_account(&job.request),
            _ => self.admit(&job.request.name),
        }))
    }

    pub fn has_accounts(&self) -> bool {
        !self.accounts.get().is_empty()
    }

    /// The player who asked to be remembered.
    pub fn remembered_player(&self) -> Option<PlayerIdentity> {
        self.accounts.get().remembered()
    }

    /// Forgets the remembered player.
    pub fn sign_out(&mut self) {
        self.accounts.change(Accounts::forget_remembered);
        self.sign_in = None;
    }

    /// Whether `player` is signed in to an account that another instance of the game has deleted. Nothing is saved for
    /// such a player.
    pub fn is_deleted(&self, player: &PlayerIdentity) -> bool {
        self.sign_in.as_ref().is_some_and(|sign_in| sign_in.is_of(player) && sign_in.is_deleted())
    }

    /// The name of the signed-in account, once, when another instance of the game has deleted it.
    pub fn take_deleted_account(&mut self) -> Option<String> {
        let name = self.sign_in.as_ref().filter(|sign_in| sign_in.is_deleted())?.name();
        (!std::mem::replace(&mut self.has_told_of_deletion, true)).then(|| name.to_owned())
    }

    /// The secret that owns the seat of the player called `name`, for as long as the lease is held.
    pub fn lease_secret(&self, name: &str) -> SecretLease {
        let is_deleted = self.sign_in.clone().is_some_and(|mut sign_in| sign_in.name() == name && sign_in.refresh());
        SecretLease::take(self.folder.as_deref(), SecretOwner::Device, if is_deleted { "" } else { name })
    }

    /// The hosts that were last joined by address, newest first.
    pub fn recent_hosts(&self) -> &[RecentHost] {
        self.hosts.get().recent()
    }

    /// Puts a host at the head of the recent hosts.
    pub fn add_recent_host(&mut self, host: RecentHost) {
        self.hosts.change(move |hosts| hosts.add(host.clone()));
    }

    /// A player's totals, best runs and latest matches.
    pub fn records(&self, player: &PlayerIdentity) -> PlayerRecords {
        self.records.get().of(player).cloned().unwrap_or_default()
    }

    /// Reads in the records, runs and lockers that another instance of the game has saved.
    pub fn refresh_records(&mut self) {
        self.lockers.refresh();
        self.records.refresh();
        self.runs.refresh();
        self.days.refresh();
    }

    /// Saves any best that an unfinished run has set, in case the run never gets to finish.
    pub fn save_bests(&mut self, player: &PlayerIdentity, record: MatchRecord) {
        self.add_to_day(player, &record);
        let record = MatchRecord { at: (self.clock)(), ..record };
        change_for(player, &mut self.sign_in, &mut self.records, move |records, player| {
            records.of_mut(player).update_bests(&record)
        });
    }

    /// Adds a match that is over to a player's records, and says whether its score is a new best.
    pub fn add_match(&mut self, player: &PlayerIdentity, record: MatchRecord) -> bool {
        self.add_to_day(player, &record);
        let record = MatchRecord { at: (self.clock)(), ..record };
        change_for(player, &mut self.sign_in, &mut self.records, move |records, player| {
            records.of_mut(player).add(&record)
        })
    }

    /// Saves that the aquarium has named a species to a player.
    pub fn add_species_met(&mut self, player: &PlayerIdentity, species: String) {
        change_for(player, &mut self.sign_in, &mut self.records, move |records, player| {
            let met = &mut records.of_mut(player).species_met;
            if !met.contains(&species) {
                met.push(species.clone());
            }
        });
    }

    pub fn locker(&self, player: &PlayerIdentity) -> Locker {
        self.lockers.get().of(player).cloned().unwrap_or_default()
    }

    /// Applies `edit` to a player's locker as the disk has it now, and saves it.
    pub fn change_locker(&mut self, player: &PlayerIdentity, edit: impl Fn(&mut Locker) + Send + 'static) {
        change_for(player, &mut self.sign_in, &mut self.lockers, move |lockers, player| edit(lockers.of_mut(player)));
    }

    /// The run that a player can continue.
    pub fn saved_run(&self, player: &PlayerIdentity) -> Option<&SavedRun> {
        self.runs.get().of(player)?.run.as_ref()
    }

    /// Replaces a player's saved run, or with `None` deletes it.
    pub fn save_run(&mut self, player: &PlayerIdentity, run: Option<SavedRun>) {
        change_for(player, &mut self.sign_in, &mut self.runs, move |runs, player| {
            runs.of_mut(player).run.clone_from(&run)
        });
    }

    /// The run of a dive of the day that a player can continue. It is kept beside their other run.
    pub fn saved_daily_run(&self, player: &PlayerIdentity) -> Option<&SavedRun> {
        self.runs.get().of(player)?.daily_run.as_ref()
    }

    /// Replaces that run, or with `None` deletes it.
    pub fn save_daily_run(&mut self, player: &PlayerIdentity, run: Option<SavedRun>) {
        change_for(player, &mut self.sign_in, &mut self.runs, move |runs, player| {
            runs.of_mut(player).daily_run.clone_from(&run)
        });
    }

    /// A player's record in the dive of the day.
    pub fn daily_records(&self, player: &PlayerIdentity) -> DailyRecords {
        self.days.get().of(player).cloned().unwrap_or_default()
    }

    /// Counts `record` for its day, if it is of a dive of the day. Counting it twice does no harm.
    fn add_to_day(&mut self, player: &PlayerIdentity, record: &MatchRecord) {
        let (Some(day), record) = (record.day, record.clone()) else { return };
        change_for(player, &mut self.sign_in, &mut self.days, move |days, player| {
            days.of_mut(player).add(day, &record)
        });
    }

    /// Adds a solo match to a player's records, in place of the part of the same run that they had `counted` before.
    pub fn add_solo_match(&mut self, player: &PlayerIdentity, record: MatchRecord, counted: Option<MatchRecord>) {
        self.add_to_day(player, &record);
        let record = MatchRecord { at: (self.clock)(), ..record };
        change_for(player, &mut self.sign_in, &mut self.records, move |records, player| {
            let own = records.of_mut(player);
            if let Some(part) = &counted {
                own.subtract(part);
            }
            own.add(&record);
        });
    }

    /// Whether a player has finished or skipped the tutorial.
    pub fn has_done_tutorial(&self, player: &PlayerIdentity) -> bool {
        self.runs.get().of(player).is_some_and(|progress| progress.has_had_lesson)
    }

    /// Saves that a player has finished or skipped the tutorial.
    pub fn mark_tutorial_done(&mut self, player: &PlayerIdentity) {
        change_for(player, &mut self.sign_in, &mut self.runs, move |runs, player| {
            runs.of_mut(player).has_had_lesson = true
        });
    }

    fn start_password_check(
        &mut self,
        action: AccountAction,
        name: &str,
        old: &str,
        new: Option<&str>,
    ) -> Result<PasswordJob, AuthError> {
        self.accounts.refresh();
        PasswordJob::start(self.accounts.get().request_for(action, name, (self.clock)())?, old, new)
    }

    fn admit(&mut self, name: &str) -> PlayerIdentity {
        (self.sign_in, self.has_told_of_deletion) =
            (SignIn::new(self.folder.clone(), self.accounts.get(), name), false);
        PlayerIdentity::Account(name.to_owned())
    }

    /// Deletes what is kept for the account first, so that a crash leaves no records for a new account of that name to
    /// inherit. It does so again afterwards, since another instance may have saved more in between.
    fn erase_account(&mut self, request: &AccountRequest) -> PlayerIdentity {
        self.erase_data_of(request);
        let owner = request.name.clone();
        self.accounts.change(move |accounts| accounts.delete(&owner));
        self.erase_data_of(request);
        self.sign_in = None;
        PlayerIdentity::Guest
    }

    fn erase_data_of(&mut self, AccountRequest { name, checked_hash, .. }: &AccountRequest) {
        let owner = name.clone();
        self.days.change(move |days| days.delete(&owner));
        let owner = name.clone();
        self.records.change(move |records| records.delete(&owner));
        let owner = name.clone();
        self.runs.change(move |runs| runs.delete(&owner));
        let owner = name.clone();
        self.lockers.change(move |lockers| lockers.delete(&owner));
        let hash = checked_hash.as_deref().unwrap_or_default();
        self.lockers.erase_traces(name, hash);
        self.records.erase_traces(name, hash);
        self.runs.erase_traces(name, hash);
        self.days.erase_traces(name, hash);
        self.accounts.erase_traces(name, hash);
        if let Some(Err(error)) = self.folder.as_ref().map(|folder| device_secret::forget_name(folder, name)) {
            log::warn!("a seat's secret may keep the name of a deleted account: {error}");
        }
    }

    fn files(&mut self) -> impl Iterator<Item = &mut (dyn AnySaveFile + 'static)> {
        let Self { accounts, records, lockers, settings_file, layout_file, hosts, runs, days, .. } = self;
        [accounts as &mut dyn AnySaveFile, records, lockers, settings_file, layout_file, hosts, runs, days].into_iter()
    }
}

/// Applies `edit` to what `file` holds for `player`, unless they are signed in to an account that has been deleted.
fn change_for<T: SaveFormat, R: Default>(
    player: &PlayerIdentity,
    sign_in: &mut Option<SignIn>,
    file: &mut SaveFile<T>,
    edit: impl Fn(&mut T, &PlayerIdentity) -> R + Send + 'static,
) -> R {
    let mut sign_in = sign_in.as_mut().filter(|sign_in| sign_in.is_of(player));
    if sign_in.as_mut().is_some_and(|sign_in| sign_in.refresh()) {
        return R::default();
    }
    let (player, sign_in) = (player.clone(), sign_in.map(|sign_in| sign_in.clone()));
    // The account is looked for again under the lock, and at each retry of an edit that could not be saved.
    file.change(move |value| match sign_in.clone().is_some_and(|mut sign_in| sign_in.refresh()) {
        true => R::default(),
        false => edit(value, &player),
    })
}
