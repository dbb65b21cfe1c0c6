//! Who the saves belong to: the guest or an account.

/// Who is playing on this device, and so whose records and run are used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerIdentity {
    /// Anyone without an account. All guests share one set of records.
    Guest,
    /// The holder of the account with this name, spelt as when it was created.
    Account(String),
}
