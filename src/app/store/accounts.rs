//! Local accounts: a name and a password hash each.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use nanoserde::{DeRon, SerRon};

use super::file::Saved;
use super::{password, Player, MIN_PASSWORD_CHARACTERS};
use crate::engine::content::Record;
use crate::engine::name;

/// Keeps the file well inside the size that can be read back.
const MAX_ACCOUNTS: usize = 500;

/// Why a player was not let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// No name was given.
    NoName,
    /// Another account has that name.
    NameTaken,
    /// No account has that name.
    UnknownName,
    /// The new password has too few characters.
    ShortPassword,
    /// The new password was not typed the same twice.
    PasswordsDiffer,
    /// That is not the account's password.
    WrongPassword,
    /// The stored hash is malformed, or names absurd costs.
    DamagedAccount,
    /// There is no room for another account.
    TooManyAccounts,
    /// The system gave no thread, memory or random numbers.
    SystemFailure,
}

/// A password being hashed or checked on another thread. Dropping it abandons the attempt.
pub struct Attempt(Receiver<Result<Account, Refusal>>);

impl Attempt {
    fn start(work: impl FnOnce() -> Result<Account, Refusal> + Send + 'static) -> Result<Self, Refusal> {
        let (sender, receiver) = mpsc::channel();
        let spawned = thread::Builder::new().name("password".to_owned()).spawn(move || _ = sender.send(work()));
        spawned.map(|_| Self(receiver)).map_err(|_| Refusal::SystemFailure)
    }

    pub(super) fn poll(&self) -> Option<Result<Account, Refusal>> {
        match self.0.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Refusal::SystemFailure)),
        }
    }
}

/// One account, as it is stored.
#[derive(Clone, PartialEq, DeRon, SerRon)]
pub struct Account {
    name: String,
    password_hash: String,
}

/// Every account on this device.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Accounts {
    /// The name of the account that skips the login, or empty.
    remembered: String,
    accounts: Vec<Account>,
}

impl Accounts {
    pub fn start_creating(&self, typed_name: &str, password: &str, repeated: &str) -> Result<Attempt, Refusal> {
        let name = name::clean(typed_name);
        let checks = [
            (name.is_empty(), Refusal::NoName),
            (self.find(&name).is_some(), Refusal::NameTaken),
            (self.accounts.len() >= MAX_ACCOUNTS, Refusal::TooManyAccounts),
            (password.chars().count() < MIN_PASSWORD_CHARACTERS, Refusal::ShortPassword),
            (password != repeated, Refusal::PasswordsDiffer),
        ];
        if let Some((_, refusal)) = checks.into_iter().find(|&(failed, _)| failed) {
            return Err(refusal);
        }
        let password = password.to_owned();
        Attempt::start(move || Ok(Account { name, password_hash: password::hash(&password)? }))
    }

    pub fn start_signing_in(&self, typed_name: &str, password: &str) -> Result<Attempt, Refusal> {
        if name::clean(typed_name).is_empty() {
            return Err(Refusal::NoName);
        }
        let account = self.find(typed_name).ok_or(Refusal::UnknownName)?.clone();
        let password = password.to_owned();
        Attempt::start(move || password::verify(&password, &account.password_hash).map(|()| account))
    }

    /// Lets in the holder of an account that an [`Attempt`] has made or checked.
    pub fn admit(&mut self, account: Account, remember: bool) -> Result<Player, Refusal> {
        let name = name::clean(&account.name);
        match self.find(&name) {
            Some(known) if *known != account => return Err(Refusal::NameTaken),
            Some(_) => {}
            None => self.accounts.push(account),
        }
        self.remembered = if remember { name.clone() } else { String::new() };
        Ok(Player::Account(name))
    }

    pub fn remembered(&self) -> Option<Player> {
        let name = name::clean(&self.find(&self.remembered)?.name);
        (!name.is_empty()).then_some(Player::Account(name))
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
    }

    fn find(&self, wanted: &str) -> Option<&Account> {
        self.accounts.iter().find(|account| name::same(&account.name, wanted))
    }
}

impl Record for Accounts {}

impl Saved for Accounts {
    const FILE: &'static str = "accounts.ron";
    const VERSION: u32 = 1;
}
