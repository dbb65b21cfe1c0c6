//! Hashes and checks passwords on a worker thread, because Argon2 takes too long for a frame.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::{password, AuthError};
use crate::engine::clock;

/// What a request does to an account.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AccountAction {
    Create,
    SignIn,
    ChangePassword,
    Delete,
}

/// The account that a [`PasswordJob`] is about, and what to do to it.
#[derive(Clone)]
pub struct AccountRequest {
    pub action: AccountAction,
    pub name: String,
    /// The account's password hash when the job began. `None` for an account that is being created.
    pub checked_hash: Option<String>,
}

/// The result of a [`PasswordJob`]: the hash of the new password, if the request set one.
pub type PasswordResult = Result<Option<String>, AuthError>;

/// A password being hashed or checked on another thread. Dropping the job discards its result.
pub struct PasswordJob {
    pub(super) request: AccountRequest,
    result: Receiver<PasswordResult>,
}

impl PasswordJob {
    /// Checks `password` against any hash in the request, and then hashes any `new_password`.
    pub(super) fn start(
        request: AccountRequest,
        password: &str,
        new_password: Option<&str>,
    ) -> Result<Self, AuthError> {
        let (stored, password) = (request.checked_hash.clone(), password.to_owned());
        let new_password = new_password.map(str::to_owned);
        let work = move || {
            stored.map(|stored| password::verify(&password, &stored)).transpose()?;
            new_password.as_deref().map(password::hash).transpose()
        };
        let (sender, result) = mpsc::channel();
        let spawned = clock::spawn("password", move || _ = sender.send(work()));
        spawned.map(|_| Self { request, result }).map_err(|_| AuthError::SystemFailure)
    }

    pub(super) fn poll(&self) -> Option<PasswordResult> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(AuthError::SystemFailure)),
        }
    }
}
