//! A UDP socket that names this machine's end of each datagram, with `IP_PKTINFO` and `IPV6_PKTINFO`.
//!
//! A received route's local address is the one in the datagram's header, which may be a broadcast address. In sending,
//! an unspecified address or an interface of 0 is left to the system.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::PacketInfoSocket;
#[cfg(windows)]
pub use windows::PacketInfoSocket;
