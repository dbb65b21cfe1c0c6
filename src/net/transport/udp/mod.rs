//! UDP sockets that never block, for IPv4 and IPv6 together.

mod interface_cache;
mod packet_info;
mod routing;
mod system_routes;

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::{Duration, Instant};

use interface_cache::InterfaceCache;
use packet_info::PacketInfoSocket;
use routing::unspecified;
pub use routing::RoutingTable;
use socket2::{Domain, Type};
use system_routes::{system_source, BlockedRoutes};

use super::{LocalEnd, NetRoute, Socket};
use crate::engine::clock;

/// Every host on a machine shares the first of these ports that no other program keeps to itself, and receives
/// discovery broadcasts there.
pub const DISCOVERY_PORTS: [u16; 2] = [47_799, 27_799];
/// How many ports after the wanted one a host tries, before it lets the system choose.
pub const NEARBY_PORTS: u16 = 8;
/// Room for what a flood brings between two ticks, or for the probes that wait for ARP. The system may grant less.
const BUFFER_BYTES: usize = 1 << 20;
/// Windows reports each undelivered datagram as an error on a later read. This many are skipped in one call.
const MAX_ERRORS_SKIPPED: usize = 16;
/// Senders that are not local are logged this often at most.
const STRANGER_LOG_INTERVAL: Duration = Duration::from_secs(10);
const ANY_IP: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::UNSPECIFIED), IpAddr::V6(Ipv6Addr::UNSPECIFIED)];

type Preparation = fn(&socket2::Socket) -> io::Result<()>;

/// The system's UDP sockets. Each datagram leaves by the first socket of its address family.
pub struct UdpSockets {
    sockets: Vec<(SocketAddr, PacketInfoSocket)>,
    /// How many of the first sockets send. The rest only receive discovery broadcasts.
    senders: usize,
    /// Sockets are read round-robin, so that a flood on one cannot starve another.
    next_to_read: usize,
    interfaces: InterfaceCache,
    blocked: BlockedRoutes,
    /// A search never uses mobile data, and what it sends on one link never takes another.
    is_searching: bool,
    stranger_logged_at: Option<Instant>,
}

impl UdpSockets {
    /// For a client, on `port`. If that is taken or 0, the system chooses one.
    pub fn for_joining(port: u16) -> io::Result<Self> {
        Self::on_first_free(None, [port], |_| Ok(()))
    }

    /// For discovery: a client's sockets, which may also broadcast.
    pub fn for_searching() -> io::Result<Self> {
        let prepare: Preparation = |socket| {
            _ = socket.set_send_buffer_size(BUFFER_BYTES);
            // Some systems refuse this for IPv6, which has no broadcasts.
            socket.set_broadcast(true).or(Ok(()))
        };
        Ok(Self { is_searching: true, ..Self::on_first_free(None, [], prepare)? })
    }

    /// For a host, on `port` or another if that is taken. Without an `ip`, serves every address of this machine.
    pub fn for_hosting(ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let nearby = (0..=NEARBY_PORTS).filter_map(|step| port.checked_add(step)).filter(|_| port != 0);
        Self::on_first_free(ip, nearby, |socket| socket.set_recv_buffer_size(BUFFER_BYTES).or(Ok(())))
    }

    /// Also binds a discovery port. Returns whether one was free.
    pub fn listen_for_discovery(&mut self) -> bool {
        for own in self.addresses() {
            let any = unspecified(own.ip());
            self.sockets.extend(DISCOVERY_PORTS.into_iter().find_map(|port| open((any, port).into(), share_port).ok()));
        }
        self.sockets.len() > self.senders
    }

    /// The addresses that the sending sockets are bound to, IPv4 first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.sockets[..self.senders].iter().map(|&(own, _)| own).collect()
    }

    fn on_first_free(
        ip: Option<IpAddr>,
        wanted: impl IntoIterator<Item = u16>,
        prepare: Preparation,
    ) -> io::Result<Self> {
        // The port that the system chooses for IPv4 may be taken for IPv6.
        let mut ports = wanted.into_iter().chain([0; 4]).peekable();
        loop {
            match Self::on_port(ip, ports.next().unwrap_or(0), prepare) {
                Err(error) if is_taken(&error) && ports.peek().is_some() => {}
                outcome => return outcome,
            }
        }
    }

    fn on_port(ip: Option<IpAddr>, port: u16, prepare: Preparation) -> io::Result<Self> {
        let first = open((ip.unwrap_or(ANY_IP[0]), port).into(), prepare)?;
        let second = match ip.is_none().then(|| open((ANY_IP[1], first.0.port()).into(), prepare)) {
            Some(Err(error)) if is_taken(&error) => return Err(error),
            // A machine without IPv6 uses IPv4 alone.
            second => second.and_then(Result::ok),
        };
        let sockets = Vec::from_iter([first].into_iter().chain(second));
        Ok(Self {
            senders: sockets.len(),
            sockets,
            next_to_read: 0,
            interfaces: InterfaceCache::new(),
            blocked: BlockedRoutes::new(),
            is_searching: false,
            stranger_logged_at: None,
        })
    }

    /// Sends by the route's own local end, or by those that take its place. Returns whether all went as the route says.
    fn send_by_table(&self, to: NetRoute, datagram: &[u8]) -> bool {
        let table = &self.interfaces.table;
        if table.current_end(to).is_some_and(|local| self.send_from(Some(local), to.remote, datagram)) {
            return true;
        }
        let ends = match to.local {
            Some(_) if self.is_searching => vec![to.local],
            _ => table.choose_ends(to, !self.is_searching, || system_source(to.remote).ok()),
        };
        for local in ends {
            self.send_from(local, to.remote, datagram);
        }
        false
    }

    /// Returns false if the system refuses the route. A full buffer is only a lost datagram.
    fn send_from(&self, local: Option<LocalEnd>, remote: SocketAddr, datagram: &[u8]) -> bool {
        // A host that was bound to loopback keeps to it, whoever it hears.
        let reaches = |own: &SocketAddr| {
            own.is_ipv4() == remote.is_ipv4() && (remote.ip().is_loopback() || !own.ip().is_loopback())
        };
        let Some((own, socket)) = self.sockets[..self.senders].iter().find(|(own, _)| reaches(own)) else {
            return true;
        };
        // A socket that is bound to one address sends from no other.
        let local = local.map(|end| if own.ip().is_unspecified() { end } else { LocalEnd { ip: own.ip(), ..end } });
        match socket.send(NetRoute { remote, local }, datagram) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => {
                // A system that refuses packet information may still take the same way by itself.
                local.is_some_and(|end| system_source(remote).ok() == Some(end.ip))
                    && socket.send(remote.into(), datagram).is_ok()
            }
            _ => true,
        }
    }
}

impl Socket for UdpSockets {
    fn send(&mut self, to: NetRoute, datagram: &[u8]) {
        if self.blocked.contains(to.remote) {
            return;
        }
        if !to.remote.ip().is_loopback() && self.interfaces.table.current_end(to).is_none() {
            self.interfaces.refresh();
        }
        // A refusal is the first sign that this machine's address has changed.
        if !self.send_by_table(to, datagram) && !to.remote.ip().is_loopback() && self.interfaces.refresh() {
            self.send_by_table(to, datagram);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, NetRoute)> {
        let (length, route) = (0..self.sockets.len()).find_map(|_| {
            self.next_to_read = (self.next_to_read + 1) % self.sockets.len();
            let reads = (0..MAX_ERRORS_SKIPPED).map(|_| self.sockets[self.next_to_read].1.receive(buffer));
            reads
                .take_while(|read| !matches!(read, Err(error) if error.kind() == ErrorKind::WouldBlock))
                .flatten()
                .next()
        })?;
        // An address or an interface that is not listed is new.
        let table = &self.interfaces.table;
        if table.current_end(table.reply_route(route)).is_none() {
            self.interfaces.refresh();
        }
        Some((length, self.interfaces.table.reply_route(route)))
    }

    fn is_local(&mut self, route: NetRoute) -> bool {
        let is_local = self.interfaces.table.is_local(route);
        if !is_local && self.stranger_logged_at.is_none_or(|time| clock::elapsed(time) >= STRANGER_LOG_INTERVAL) {
            self.stranger_logged_at = Some(clock::now());
            log::info!("network: {} is not on a local network, so only a public room admits it", route.remote.ip());
        }
        is_local
    }

    fn port(&self) -> u16 {
        self.sockets[0].0.port()
    }
}

fn open(address: SocketAddr, prepare: Preparation) -> io::Result<(SocketAddr, PacketInfoSocket)> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    prepare(&socket)?;
    socket.set_nonblocking(true)?;
    let socket = PacketInfoSocket::bind(socket, address)?;
    Ok((socket.address()?, socket))
}

/// Lets other hosts bind the same port. Each of them gets its own copy of a broadcast.
fn share_port(socket: &socket2::Socket) -> io::Result<()> {
    #[cfg(target_vendor = "apple")]
    socket.set_reuse_port(true)?;
    socket.set_reuse_address(true)
}

/// Whether a bind failed because the port is taken. Windows denies permission for a port that it has reserved.
fn is_taken(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied)
}
