//! What the system's own routes say of an address. Connecting a UDP socket asks them, and sends nothing.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use super::routing::unspecified;
use crate::engine::clock;

/// How long a verdict is kept.
const VERDICT_AGE: Duration = Duration::from_millis(500);
/// How many addresses are looked up in that time, so that forged senders cost little. Any others count as open.
const MAX_VERDICTS: usize = 64;

/// The address that the system would send to `remote` from, if it has a route there.
pub fn system_source(remote: SocketAddr) -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((unspecified(remote.ip()), 0))?;
    _ = socket.set_broadcast(true);
    socket.connect(remote)?;
    Ok(socket.local_addr()?.ip())
}

/// Honours `blackhole`, `prohibit` and `unreachable` routes, which Linux overrides for IPv4 when a datagram names its
/// interface.
pub struct BlockedRoutes {
    verdicts: Vec<(IpAddr, bool)>,
    cleared_at: Instant,
}

impl BlockedRoutes {
    pub fn new() -> Self {
        Self { verdicts: Vec::new(), cleared_at: clock::now() }
    }

    pub fn contains(&mut self, remote: SocketAddr) -> bool {
        if !cfg!(any(target_os = "linux", target_os = "android")) || remote.is_ipv6() || remote.ip().is_loopback() {
            return false;
        }
        if clock::elapsed(self.cleared_at) >= VERDICT_AGE {
            *self = Self::new();
        }
        match self.verdicts.iter().find(|(ip, _)| *ip == remote.ip()) {
            Some(&(_, is_blocked)) => is_blocked,
            None if self.verdicts.len() >= MAX_VERDICTS => false,
            None => {
                // The mere lack of a route is `NetworkUnreachable`, and is what naming the interface is for.
                let is_blocked = system_source(remote).is_err_and(|error| {
                    matches!(
                        error.kind(),
                        ErrorKind::InvalidInput | ErrorKind::PermissionDenied | ErrorKind::HostUnreachable
                    )
                });
                self.verdicts.push((remote.ip(), is_blocked));
                is_blocked
            }
        }
    }
}
