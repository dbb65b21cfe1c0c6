//! The two ends of a datagram's way.

use std::net::{IpAddr, SocketAddr};

/// Where a datagram goes or came from. A reply takes the route by which the request came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NetRoute {
    pub remote: SocketAddr,
    /// With `None`, the socket chooses.
    pub local: Option<LocalEnd>,
}

/// This machine's end of a [`NetRoute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalEnd {
    pub ip: IpAddr,
    /// The system's index of the network interface.
    pub interface: u32,
}

impl From<SocketAddr> for NetRoute {
    fn from(remote: SocketAddr) -> Self {
        Self { remote, local: None }
    }
}
