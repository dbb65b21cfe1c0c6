//! The ways in which a request about an account can fail.

/// Why a request to create, sign in to, change or delete an account failed. `--verbose` prints the variant's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuthError {
    NoName,
    NameTaken,
    UnknownName,
    ShortPassword,
    /// The new password and its confirmation differ.
    PasswordsDiffer,
    WrongPassword,
    /// After several wrong passwords, the next try must wait this many seconds.
    TooSoon(u32),
    /// The stored hash is malformed, or asks for more memory or time than is allowed.
    DamagedAccount,
    TooManyAccounts,
    /// The system could not supply a thread, memory or random numbers.
    SystemFailure,
}
