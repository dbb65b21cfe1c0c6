//! The TCP listeners of a room's page, and who may reach them.
//!
//! When Wi-Fi has no internet, Android routes by mobile data whatever names no interface, a handshake's reply included.
//! A connection takes its listener's interface, so on Linux and Android each interface gets a listener of its own.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use crate::net::interfaces::InterfaceAddress;
use crate::net::transport::{LocalEnd, NetRoute, RoutingTable};

/// How often the interfaces are listed, since a hotspot may be switched on at any time.
const REFRESH_INTERVAL: Duration = Duration::from_secs(2);
const BACKLOG: i32 = 128;
/// A flood on one listener waits in its backlog, and takes no time from the downloads.
const MAX_ACCEPTS_PER_POLL: usize = 64;

pub struct TcpListeners {
    /// One for each of the room's sockets, on no interface in particular.
    general: Vec<TcpListener>,
    /// Each with its interface's index. The system prefers these.
    on_interfaces: Vec<(u32, TcpListener)>,
    interfaces: Vec<InterfaceAddress>,
    listed_at: Instant,
    is_public: bool,
}

impl TcpListeners {
    /// Listens at the addresses of a room's UDP sockets. Unless `is_public`, only local visitors are accepted.
    pub fn bind(addresses: &[SocketAddr], is_public: bool) -> io::Result<Self> {
        let general = addresses.iter().map(|&address| listen_anywhere(address)).collect::<io::Result<_>>()?;
        let mut listeners =
            Self { general, on_interfaces: Vec::new(), interfaces: Vec::new(), listed_at: Instant::now(), is_public };
        listeners.follow_interfaces();
        Ok(listeners)
    }

    /// The new connections, with their visitors. Those from beyond the room's reach are closed without a word.
    pub fn accept(&mut self) -> Vec<(TcpStream, IpAddr)> {
        if self.listed_at.elapsed() >= REFRESH_INTERVAL {
            self.follow_interfaces();
        }
        let general = self.general.iter().map(|listener| (None, listener));
        let mut accepted = Vec::new();
        for (interface, listener) in general.chain(self.on_interfaces.iter().map(|(index, it)| (Some(*index), it))) {
            for (stream, remote) in (0..MAX_ACCEPTS_PER_POLL).map_while(|_| listener.accept().ok()) {
                let Ok(ip) = stream.local_addr().map(|own| own.ip()) else { continue };
                let owner = || self.interfaces.iter().find(|own| own.ip == ip).map(|own| own.index);
                let local = LocalEnd { ip, interface: interface.or_else(owner).unwrap_or(0) };
                let route = NetRoute { remote, local: Some(local) };
                if self.is_public || RoutingTable::new(self.interfaces.clone()).is_local(route) {
                    accepted.push((stream, remote.ip()));
                }
            }
        }
        accepted
    }

    fn follow_interfaces(&mut self) {
        (self.interfaces, self.listed_at) = (InterfaceAddress::list(), Instant::now());
        self.on_interfaces.retain(|(index, _)| self.interfaces.iter().any(|own| own.index == *index));
        #[cfg(any(target_os = "linux", target_os = "android"))]
        for address in self.general.iter().flat_map(TcpListener::local_addr) {
            let is_served = |own: &&InterfaceAddress| {
                own.ip == address.ip() || (address.ip().is_unspecified() && own.ip.is_ipv4() == address.is_ipv4())
            };
            for own in self.interfaces.iter().filter(is_served).filter(|own| !own.ip.is_loopback() && own.index != 0) {
                let is_same =
                    |(index, it): &(u32, TcpListener)| *index == own.index && it.local_addr().ok() == Some(address);
                if !self.on_interfaces.iter().any(is_same) {
                    // Linux before 5.7 refuses an app this. The general listener then takes that interface's visitors.
                    self.on_interfaces.extend(listen_on(own.index, address).map(|listener| (own.index, listener)));
                }
            }
        }
    }
}

fn listen_anywhere(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = new_socket(address)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    // Set before binding, this would share a port that another program holds. Set before listening, it would make Linux
    // stop at this listener, and never look for that of the interface.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    socket.set_reuse_port(true)?;
    Ok(socket.into())
}

#[cfg(any(target_os = "linux", target_os = "android"))]
fn listen_on(interface: u32, address: SocketAddr) -> io::Result<TcpListener> {
    let socket = new_socket(address)?;
    // The option is the same for IPv6.
    socket.bind_device_by_index_v4(std::num::NonZeroU32::new(interface))?;
    socket.set_reuse_port(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

fn new_socket(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    // The last room's connections linger for a minute. On Windows they do no harm, and this would share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}
