//! Hashes and checks passwords with Argon2id. Both are slow on purpose, so keep them off the frame thread.

use argon2::password_hash::Error;
use argon2::{Argon2, Params, PasswordHash, PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use super::AuthError;

pub const MIN_PASSWORD_CHARACTERS: usize = 6;
pub const MAX_PASSWORD_BYTES: usize = 256;

// A stored hash names its own costs. These bounds are far above the 19 MiB and two passes that new
// hashes use, and keep an edited file from exhausting memory or running for hours.
const MAX_MEMORY_KIB: u32 = 256 * 1024;
const MAX_PASSES: u32 = 16;
const MAX_LANES: u32 = 16;

/// Whether `typed` is short enough for a password field.
pub fn password_fits(typed: &str) -> bool {
    typed.len() <= MAX_PASSWORD_BYTES
}

/// Whether a new password is long enough, and was typed the same twice.
pub(super) fn check_new(password: &str, repeated: &str) -> Result<(), AuthError> {
    match normalized(password) {
        password if password.chars().count() < MIN_PASSWORD_CHARACTERS => Err(AuthError::ShortPassword),
        password if password != normalized(repeated) => Err(AuthError::PasswordsDiffer),
        _ => Ok(()),
    }
}

/// An Argon2id hash with a fresh salt, as a PHC string.
pub(super) fn hash(password: &str) -> Result<String, AuthError> {
    let hash = Argon2::default().hash_password(normalized(password).as_bytes());
    hash.map(|hash| hash.to_string()).map_err(|_| AuthError::SystemFailure)
}

pub(super) fn verify(password: &str, stored: &str) -> Result<(), AuthError> {
    let stored = PasswordHash::new(stored).map_err(|_| AuthError::DamagedAccount)?;
    let costs = Params::try_from(&stored).map_err(|_| AuthError::DamagedAccount)?;
    if costs.m_cost() > MAX_MEMORY_KIB || costs.t_cost() > MAX_PASSES || costs.p_cost() > MAX_LANES {
        return Err(AuthError::DamagedAccount);
    }
    Argon2::default().verify_password(normalized(password).as_bytes(), &stored).map_err(|error| match error {
        Error::PasswordInvalid => AuthError::WrongPassword,
        _ => AuthError::DamagedAccount,
    })
}

/// Converts to Unicode NFC, since keyboards differ in whether they send an accented letter as one character or two.
fn normalized(password: &str) -> String {
    password.nfc().collect()
}
