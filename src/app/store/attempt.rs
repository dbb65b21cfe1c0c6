//! A request that needs a password hashed or checked, which takes too long for a frame.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::password;

/// Why a request about an account was turned down.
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
    /// After several wrong passwords, the next try must wait this many seconds.
    TooSoon(u32),
    /// The stored hash is malformed, or names absurd costs.
    DamagedAccount,
    /// There is no room for another account.
    TooManyAccounts,
    /// The system gave no thread, memory or random numbers.
    SystemFailure,
}

/// What is to be done to an account.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Create,
    SignIn,
    ChangePassword,
    Delete,
}

/// The account that an attempt is about.
#[derive(Clone)]
pub struct Request {
    pub purpose: Purpose,
    pub name: String,
    /// What the account's hash was when the attempt began, unless it is new.
    pub checked_hash: Option<String>,
}

/// The hash of the new password, if there is one.
pub type Verdict = Result<Option<String>, Refusal>;

/// A password being hashed or checked on another thread. Dropping it abandons the attempt.
pub struct Attempt {
    pub(super) request: Request,
    verdict: Receiver<Verdict>,
}

impl Attempt {
    /// Checks `password` against any hash in the request, and then hashes any `new_password`.
    pub(super) fn start(request: Request, password: &str, new_password: Option<&str>) -> Result<Self, Refusal> {
        let (stored, password) = (request.checked_hash.clone(), password.to_owned());
        let new_password = new_password.map(str::to_owned);
        let work = move || {
            stored.map(|stored| password::verify(&password, &stored)).transpose()?;
            new_password.as_deref().map(password::hash).transpose()
        };
        let (sender, verdict) = mpsc::channel();
        let spawned = thread::Builder::new().name("password".to_owned()).spawn(move || _ = sender.send(work()));
        spawned.map(|_| Self { request, verdict }).map_err(|_| Refusal::SystemFailure)
    }

    pub(super) fn poll(&self) -> Option<Verdict> {
        match self.verdict.try_recv() {
            Ok(verdict) => Some(verdict),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Refusal::SystemFailure)),
        }
    }
}
