//! Packet information on Windows, where the source address also decides the interface.

use std::io::{self, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::os::windows::io::AsRawSocket;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use windows_sys::Win32::Networking::WinSock::{setsockopt, IPPROTO_IP, IPPROTO_IPV6, IPV6_DONTFRAG, IP_DONTFRAGMENT};

use crate::net::transport::{LocalEnd, NetRoute};

pub struct PacketInfoSocket {
    socket: UdpSocket,
    state: UdpSocketState,
}

impl PacketInfoSocket {
    pub fn bind(socket: socket2::Socket, address: SocketAddr) -> io::Result<Self> {
        socket.bind(&address.into())?;
        let socket = UdpSocket::from(socket);
        let state = UdpSocketState::new((&socket).into())?;
        // quinn-udp forbids fragments, but the largest datagrams need them in a VPN whose MTU is 1,280 bytes.
        let (level, option) =
            if address.is_ipv4() { (IPPROTO_IP, IP_DONTFRAGMENT) } else { (IPPROTO_IPV6, IPV6_DONTFRAG) };
        let off = 0_u32.to_ne_bytes();
        // SAFETY: the socket is open, and the pointer is to as many bytes as the length says.
        unsafe { setsockopt(socket.as_raw_socket() as _, level, option, off.as_ptr(), off.len() as _) };
        Ok(Self { socket, state })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    pub fn send(&self, NetRoute { remote, local }: NetRoute, datagram: &[u8]) -> io::Result<()> {
        let src_ip = local.map(|local| local.ip).filter(|ip| !ip.is_unspecified());
        if src_ip.is_none() {
            return self.socket.send_to(datagram, remote).map(drop);
        }
        let transmit = Transmit { destination: remote, ecn: None, contents: datagram, segment_size: None, src_ip };
        self.state.try_send((&self.socket).into(), &transmit)
    }

    pub fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, NetRoute)> {
        let mut received = [RecvMeta::default()];
        self.state.recv((&self.socket).into(), &mut [IoSliceMut::new(buffer)], &mut received)?;
        let [RecvMeta { len, addr, dst_ip, interface_index, .. }] = received;
        let local = dst_ip.zip(interface_index).map(|(ip, interface)| LocalEnd { ip, interface });
        Ok((len, NetRoute { remote: addr, local }))
    }
}
