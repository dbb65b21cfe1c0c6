//! Finding a host: by broadcast discovery, or by an address that a player types.

pub mod address;
pub mod discovery;
#[cfg(target_os = "linux")]
mod neighbours;
mod probes;
