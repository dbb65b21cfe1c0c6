//! Connections over UDP: a handshake that proves the password, encrypted datagrams, and paced channels inside them.
//!
//! Nothing above the sockets reads a clock. Callers say how much time has passed, so devices need not agree on it, and tests can run
//! a whole network in simulated time behind [`Socket`].

mod channels;
mod cipher;
mod congestion;
mod connection;
mod datagram;
mod dialer;
mod handshaker;
mod listener;
mod packet;
mod peer_address;
mod peer_socket;
mod random_token;
mod reliable;
mod round_trip;
mod route;
mod sent_packets;
mod socket;
mod token_bucket;
mod udp;

pub use channels::Channels;
pub use cipher::ChannelBinding;
pub use connection::{Connection, TrafficStats, INTERRUPTED_SECONDS, TIMEOUT_SECONDS};
pub use datagram::{ConnectionId, Connectionless, Datagram, ServerInfo, MAX_DATAGRAM_BYTES, RECEIVE_BUFFER_BYTES};
pub use dialer::Dialer;
pub use listener::Listener;
pub use packet::{Ack, Packet, PacketFrame, MAX_FRAME_PAYLOAD};
pub use peer_address::{as_told_by, page_url, Unicast};
pub use peer_socket::PeerSocket;
pub use random_token::random_token;
pub use route::{LocalEnd, NetRoute};
pub use socket::Socket;
pub use token_bucket::TokenBucket;
pub(super) use udp::RoutingTable;
pub use udp::{UdpSockets, DISCOVERY_PORTS, NEARBY_PORTS};
