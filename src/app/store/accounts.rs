//! Local accounts: a name and a password hash each.

use nanoserde::{DeRon, SerRon};

use super::attempt::{Attempt, Purpose, Refusal, Request, Verdict};
use super::file::Saved;
use super::{password, Player};
use crate::engine::content::Record;
use crate::engine::name;

/// Keeps the records of them all inside the size that can be read back.
pub const MAX_ACCOUNTS: usize = 100;
/// After this many wrong passwords in a row, each try must wait.
const FREE_TRIES: u32 = 3;
/// The first wait, which each further wrong password doubles, and the longest.
const WAIT_SECONDS: (u32, u32) = (5, 300);

/// One account, as it is stored.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct Account {
    name: String,
    password_hash: String,
    /// Since the last right password.
    #[nserde(default)]
    wrong_tries: u32,
    /// When the last of those was, in seconds since 1970.
    #[nserde(default)]
    wrong_at: u64,
}

impl Account {
    /// The seconds until the next try. A clock that is set back cannot lengthen it beyond one whole wait.
    fn wait(&self, now: u64) -> u32 {
        let Some(doublings) = self.wrong_tries.checked_sub(FREE_TRIES) else { return 0 };
        let whole = (WAIT_SECONDS.0 << doublings.min(16)).min(WAIT_SECONDS.1);
        u64::from(whole).saturating_sub(now.abs_diff(self.wrong_at)) as u32
    }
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
        self.check_room_for(&name)?;
        password::check_new(password, repeated)?;
        Attempt::start(Request { purpose: Purpose::Create, name, checked_hash: None }, "", Some(password))
    }

    /// Finds the account that a password is to be checked against, if it may be tried `now`.
    pub fn request(&self, purpose: Purpose, typed_name: &str, now: u64) -> Result<Request, Refusal> {
        if name::clean(typed_name).is_empty() {
            return Err(Refusal::NoName);
        }
        let account = &self.accounts[self.position(typed_name).ok_or(Refusal::UnknownName)?];
        match account.wait(now) {
            0 => Ok(Request {
                purpose,
                name: name::clean(&account.name),
                checked_hash: Some(account.password_hash.clone()),
            }),
            seconds => Err(Refusal::TooSoon(seconds)),
        }
    }

    /// Acts on a finished attempt, all but for deleting. Another copy of the game may have got in first.
    pub fn settle(&mut self, request: &Request, verdict: Verdict, remember: bool, now: u64) -> Result<(), Refusal> {
        let Request { purpose, name, checked_hash } = request;
        if *purpose == Purpose::Create {
            self.check_room_for(name)?;
            let password_hash = verdict?.ok_or(Refusal::SystemFailure)?;
            self.accounts.push(Account { name: name.clone(), password_hash, ..Account::default() });
        } else {
            let index = self.position(name).ok_or(Refusal::UnknownName)?;
            let account = &mut self.accounts[index];
            if verdict == Err(Refusal::WrongPassword) || Some(&account.password_hash) != checked_hash.as_ref() {
                (account.wrong_tries, account.wrong_at) = (account.wrong_tries.saturating_add(1), now);
                return Err(Refusal::WrongPassword);
            }
            if let Some(new_hash) = verdict? {
                account.password_hash = new_hash;
            }
            (account.wrong_tries, account.wrong_at) = (0, 0);
        }
        if matches!(purpose, Purpose::Create | Purpose::SignIn) {
            self.remembered = if remember { name.clone() } else { String::new() };
        }
        Ok(())
    }

    pub fn delete(&mut self, name: &str) {
        self.accounts.retain(|account| !name::same(&account.name, name));
        if name::same(&self.remembered, name) {
            self.forget();
        }
    }

    pub fn remembered(&self) -> Option<Player> {
        let name = name::clean(&self.accounts[self.position(&self.remembered)?].name);
        (!name.is_empty()).then_some(Player::Account(name))
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
    }

    fn check_room_for(&self, name: &str) -> Result<(), Refusal> {
        match self.position(name) {
            _ if name.is_empty() => Err(Refusal::NoName),
            Some(_) => Err(Refusal::NameTaken),
            None if self.accounts.len() >= MAX_ACCOUNTS => Err(Refusal::TooManyAccounts),
            None => Ok(()),
        }
    }

    fn position(&self, wanted: &str) -> Option<usize> {
        self.accounts.iter().position(|account| name::same(&account.name, wanted))
    }
}

impl Record for Accounts {}

impl Saved for Accounts {
    const FILE: &'static str = "accounts.ron";
    const VERSION: u32 = 2;
}
