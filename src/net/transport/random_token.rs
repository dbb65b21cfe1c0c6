//! Unguessable numbers, for nonces, ids and secrets.

/// 64 bits from the operating system's random source.
///
/// Panics if the system has none, as the key exchange and the standard library's hash maps also do.
pub fn random_token() -> u64 {
    getrandom::u64().expect("the operating system has a random source")
}
