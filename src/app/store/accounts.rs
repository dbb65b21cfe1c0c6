//! Local accounts: a name and a password hash each.

use nanoserde::{DeRon, SerRon};

use super::format::SaveFormat;
use super::password_job::{AccountAction, AccountRequest, PasswordJob, PasswordResult};
use super::{password, AuthError, PlayerIdentity};
use crate::engine::content::{ContentHasher, FromRon};
use crate::game::player_name;

/// The most accounts on a device. The limit keeps `records.ron` under the size that can be read back.
pub const MAX_ACCOUNTS: usize = 100;
/// After this many wrong passwords in a row, each further try must wait.
const TRIES_BEFORE_BACKOFF: u32 = 3;
/// The first wait and the longest, in seconds. Each further wrong password doubles the wait.
const BACKOFF_SECONDS: (u32, u32) = (5, 300);

/// One account, as it is stored.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Account {
    name: String,
    password_hash: String,
    /// Wrong passwords since the last right one.
    #[nserde(default)]
    wrong_tries: u32,
    /// When the last wrong password was tried, in seconds since 1970.
    #[nserde(default)]
    wrong_at: u64,
    /// Tells the account from a deleted one of the same name. It is 0 for those of release 0.1.0.
    #[nserde(default)]
    id: u64,
}

impl Account {
    /// Seconds until a password may be tried again. Setting the clock back cannot lengthen this beyond one full
    /// backoff.
    fn backoff_seconds(&self, now: u64) -> u32 {
        let Some(doublings) = self.wrong_tries.checked_sub(TRIES_BEFORE_BACKOFF) else { return 0 };
        let full_backoff = (BACKOFF_SECONDS.0 << doublings.min(16)).min(BACKOFF_SECONDS.1);
        u64::from(full_backoff).saturating_sub(now.abs_diff(self.wrong_at)) as u32
    }
}

/// The contents of `accounts.ron`: every account on this device.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Accounts {
    /// The name of the account that skips the login, or empty.
    remembered: String,
    accounts: Vec<Account>,
}

impl Accounts {
    pub fn start_creating(&self, typed_name: &str, password: &str, repeated: &str) -> Result<PasswordJob, AuthError> {
        let name = player_name::clean(typed_name);
        self.check_can_create(&name)?;
        password::check_new(password, repeated)?;
        PasswordJob::start(
            AccountRequest { action: AccountAction::Create, name, checked_hash: None },
            "",
            Some(password),
        )
    }

    /// Finds the account to check a password against. Fails while that account's backoff lasts, at `now` in seconds
    /// since 1970.
    pub fn request_for(&self, action: AccountAction, typed_name: &str, now: u64) -> Result<AccountRequest, AuthError> {
        if player_name::clean(typed_name).is_empty() {
            return Err(AuthError::NoName);
        }
        let account = &self.accounts[self.position(typed_name).ok_or(AuthError::UnknownName)?];
        match account.backoff_seconds(now) {
            0 => Ok(AccountRequest {
                action,
                name: player_name::clean(&account.name),
                checked_hash: Some(account.password_hash.clone()),
            }),
            seconds => Err(AuthError::TooSoon(seconds)),
        }
    }

    /// Applies the result of a finished [`PasswordJob`]; the caller does any deleting. The request is checked again,
    /// because another instance of the game may have changed the account meanwhile.
    pub fn apply_result(
        &mut self,
        request: &AccountRequest,
        result: PasswordResult,
        remember: bool,
        now: u64,
    ) -> Result<(), AuthError> {
        let AccountRequest { action, name, checked_hash } = request;
        if *action == AccountAction::Create {
            self.check_can_create(name)?;
            let password_hash = result?.ok_or(AuthError::SystemFailure)?;
            // The hash has a random salt, and an edit that is applied again must give the same id.
            let mut hasher = ContentHasher::default();
            hasher.add_text(&password_hash);
            let id = hasher.finish();
            self.accounts.push(Account { name: name.clone(), password_hash, id, ..Account::default() });
        } else {
            let index = self.position(name).ok_or(AuthError::UnknownName)?;
            let account = &mut self.accounts[index];
            if result == Err(AuthError::WrongPassword) || Some(&account.password_hash) != checked_hash.as_ref() {
                (account.wrong_tries, account.wrong_at) = (account.wrong_tries.saturating_add(1), now);
                return Err(AuthError::WrongPassword);
            }
            if let Some(new_hash) = result? {
                account.password_hash = new_hash;
            }
            (account.wrong_tries, account.wrong_at) = (0, 0);
        }
        if matches!(action, AccountAction::Create | AccountAction::SignIn) {
            self.remembered = if remember { name.clone() } else { String::new() };
        }
        Ok(())
    }

    pub fn delete(&mut self, name: &str) {
        self.accounts.retain(|account| !player_name::same(&account.name, name));
        if player_name::same(&self.remembered, name) {
            self.forget_remembered();
        }
    }

    pub fn id_of(&self, name: &str) -> Option<u64> {
        self.position(name).map(|index| self.accounts[index].id)
    }

    pub fn is_empty(&self) -> bool {
        self.accounts.is_empty()
    }

    pub fn remembered(&self) -> Option<PlayerIdentity> {
        let name = player_name::clean(&self.accounts[self.position(&self.remembered)?].name);
        (!name.is_empty()).then_some(PlayerIdentity::Account(name))
    }

    pub fn forget_remembered(&mut self) {
        self.remembered.clear();
    }

    fn check_can_create(&self, name: &str) -> Result<(), AuthError> {
        match self.position(name) {
            _ if name.is_empty() => Err(AuthError::NoName),
            Some(_) => Err(AuthError::NameTaken),
            None if self.accounts.len() >= MAX_ACCOUNTS => Err(AuthError::TooManyAccounts),
            None => Ok(()),
        }
    }

    fn position(&self, wanted: &str) -> Option<usize> {
        self.accounts.iter().position(|account| player_name::same(&account.name, wanted))
    }
}

impl FromRon for Accounts {}

impl SaveFormat for Accounts {
    const FILE: &'static str = "accounts.ron";
    const VERSION: u32 = 3;
    const FIRST_RELEASED_VERSION: u32 = 2;
}
