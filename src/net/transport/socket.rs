//! UDP sockets that never block, for IPv4 and IPv6 together.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::{Domain, Type};

use super::Route;

/// Every host on a machine shares the first of these ports that no other program keeps to itself, and receives
/// discovery broadcasts there.
pub const DISCOVERY_PORTS: [u16; 2] = [47_799, 27_799];
/// How many ports after the wanted one a host tries, before it lets the system choose.
const NEARBY_PORTS: u16 = 8;
/// Room for what a flood brings between two ticks. The system may grant less.
const HOST_BUFFER_BYTES: usize = 1 << 20;
/// Windows reports each undelivered datagram as an error on a later read. This many are skipped in one call.
const MAX_ERRORS_SKIPPED: usize = 16;
const ANY_IP: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::UNSPECIFIED), IpAddr::V6(Ipv6Addr::UNSPECIFIED)];

/// A way to send and receive datagrams. No call blocks, and a failure is a lost datagram.
pub trait Socket: Send {
    fn send(&mut self, to: Route, datagram: &[u8]);
    /// Reads one datagram, cut to fit `buffer`, and returns its length and route.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Route)>;
    /// Whether the sender of a datagram that came by `route` is on a local network.
    fn is_local(&mut self, route: Route) -> bool;
    /// The port that datagrams leave from.
    fn port(&self) -> u16;
}

/// The system's UDP sockets. Each datagram leaves by the first socket of its address family.
pub struct UdpSockets {
    sockets: Vec<(SocketAddr, UdpSocket)>,
    /// How many of the first sockets send. The rest only receive discovery broadcasts.
    senders: usize,
    /// Sockets are read round-robin, so that a flood on one cannot starve another.
    next_to_read: usize,
}

impl UdpSockets {
    /// For a client, on `port`. If that is taken or 0, the system chooses one.
    pub fn for_joining(port: u16) -> io::Result<Self> {
        Self::on_first_free(None, [port].into_iter())
    }

    /// For discovery: a client's sockets, which may also broadcast.
    pub fn for_searching() -> io::Result<Self> {
        let udp = Self::for_joining(0)?;
        udp.sockets.iter().filter(|(own, _)| own.is_ipv4()).try_for_each(|(_, socket)| socket.set_broadcast(true))?;
        Ok(udp)
    }

    /// For a host, on `port` or another if that is taken. Without an `ip`, serves every address of this machine.
    pub fn for_hosting(ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let nearby = (0..=NEARBY_PORTS).filter_map(|step| port.checked_add(step)).filter(|_| port != 0);
        Self::on_first_free(ip, nearby)
    }

    fn on_first_free(ip: Option<IpAddr>, wanted: impl Iterator<Item = u16>) -> io::Result<Self> {
        // The port that the system chooses for IPv4 may be taken for IPv6.
        let mut ports = wanted.chain([0; 4]).peekable();
        loop {
            match Self::serve(ip, ports.next().unwrap_or(0)) {
                Err(error) if is_taken(&error) && ports.peek().is_some() => {}
                outcome => return outcome,
            }
        }
    }

    /// Also binds a discovery port. Returns whether one was free.
    pub fn listen_for_discovery(&mut self) -> bool {
        for own in self.addresses() {
            let any = ANY_IP[usize::from(own.is_ipv6())];
            self.sockets.extend(DISCOVERY_PORTS.into_iter().find_map(|port| open((any, port).into(), share_port).ok()));
        }
        self.sockets.len() > self.senders
    }

    /// The addresses that the sending sockets are bound to, IPv4 first.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.sockets[..self.senders].iter().map(|&(own, _)| own).collect()
    }

    fn of(sockets: Vec<(SocketAddr, UdpSocket)>) -> Self {
        Self { senders: sockets.len(), sockets, next_to_read: 0 }
    }

    fn serve(ip: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let enlarge = |socket: &socket2::Socket| socket.set_recv_buffer_size(HOST_BUFFER_BYTES).or(Ok(()));
        let first = open((ip.unwrap_or(ANY_IP[0]), port).into(), enlarge)?;
        let second = match ip.is_none().then(|| open((ANY_IP[1], first.0.port()).into(), enlarge)) {
            Some(Err(error)) if is_taken(&error) => return Err(error),
            // A machine without IPv6 hosts on IPv4 alone.
            second => second.and_then(Result::ok),
        };
        Ok(Self::of([first].into_iter().chain(second).collect()))
    }
}

impl Socket for UdpSockets {
    fn send(&mut self, Route { remote: to, .. }: Route, datagram: &[u8]) {
        // A host that was bound to loopback keeps to it, whoever it hears.
        let reaches =
            |own: &SocketAddr| own.is_ipv4() == to.is_ipv4() && (to.ip().is_loopback() || !own.ip().is_loopback());
        if let Some((_, socket)) = self.sockets[..self.senders].iter().find(|(own, _)| reaches(own)) {
            _ = socket.send_to(datagram, to);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Route)> {
        (0..self.sockets.len()).find_map(|_| {
            self.next_to_read = (self.next_to_read + 1) % self.sockets.len();
            let reads = (0..MAX_ERRORS_SKIPPED).map(|_| self.sockets[self.next_to_read].1.recv_from(buffer));
            reads
                .take_while(|read| !matches!(read, Err(error) if error.kind() == ErrorKind::WouldBlock))
                .flatten()
                .next()
                .map(|(length, sender)| (length, sender.into()))
        })
    }

    fn is_local(&mut self, _: Route) -> bool {
        true
    }

    fn port(&self) -> u16 {
        self.sockets[0].0.port()
    }
}

fn open(
    address: SocketAddr,
    prepare: impl Fn(&socket2::Socket) -> io::Result<()>,
) -> io::Result<(SocketAddr, UdpSocket)> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    prepare(&socket)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    let socket = UdpSocket::from(socket);
    Ok((socket.local_addr()?, socket))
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
