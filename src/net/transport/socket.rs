//! What the transport needs of a network, real or simulated.

use super::NetRoute;

/// A way to send and receive datagrams. No call blocks, and a failure is a lost datagram.
pub trait Socket: Send {
    fn send(&mut self, to: NetRoute, datagram: &[u8]);
    /// Reads one datagram, cut to fit `buffer`, and returns its length and route.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, NetRoute)>;
    /// Whether the sender of a datagram that came by `route` is on a local network.
    fn is_local(&mut self, route: NetRoute) -> bool;
    /// The port that datagrams leave from.
    fn port(&self) -> u16;
}
