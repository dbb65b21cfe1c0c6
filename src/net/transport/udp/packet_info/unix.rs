//! Packet information on Linux, Android and Apple's systems.

use std::io::{self, ErrorKind, IoSlice, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;

use nix::libc::{in6_addr, in6_pktinfo, in_addr, in_pktinfo};
use nix::sys::socket::{
    recvmsg, sendmsg, setsockopt, sockopt, ControlMessage, ControlMessageOwned, MsgFlags, SockaddrStorage,
};

use crate::net::transport::{LocalEnd, NetRoute};

pub struct PacketInfoSocket {
    socket: UdpSocket,
    /// Room for one datagram's control messages.
    control: Vec<u8>,
}

impl PacketInfoSocket {
    /// Binds `socket`. Linux notes a datagram's interface as it arrives, so the option is set first.
    pub fn bind(socket: socket2::Socket, address: SocketAddr) -> io::Result<Self> {
        match address {
            SocketAddr::V4(_) => setsockopt(&socket, sockopt::Ipv4PacketInfo, &true)?,
            SocketAddr::V6(_) => setsockopt(&socket, sockopt::Ipv6RecvPacketInfo, &true)?,
        }
        socket.bind(&address.into())?;
        Ok(Self { socket: socket.into(), control: nix::cmsg_space!(in6_pktinfo) })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    pub fn send(&self, NetRoute { remote, local }: NetRoute, datagram: &[u8]) -> io::Result<()> {
        let Some(LocalEnd { ip, interface }) = local else { return self.socket.send_to(datagram, remote).map(drop) };
        let send = |info: ControlMessage| {
            let (data, to) = ([IoSlice::new(datagram)], SockaddrStorage::from(remote));
            sendmsg(self.socket.as_raw_fd(), &data, &[info], MsgFlags::empty(), Some(&to))
        };
        match ip {
            IpAddr::V4(ip) => send(ControlMessage::Ipv4PacketInfo(&in_pktinfo {
                // Given an interface, Apple's systems ignore the address. Given the address, they find its interface.
                ipi_ifindex: if cfg!(target_vendor = "apple") && !ip.is_unspecified() { 0 } else { interface as _ },
                ipi_spec_dst: in_addr { s_addr: ip.to_bits().to_be() },
                ipi_addr: in_addr { s_addr: 0 },
            })),
            IpAddr::V6(ip) => send(ControlMessage::Ipv6PacketInfo(&in6_pktinfo {
                ipi6_ifindex: interface as _,
                ipi6_addr: in6_addr { s6_addr: ip.octets() },
            })),
        }?;
        Ok(())
    }

    pub fn receive(&mut self, buffer: &mut [u8]) -> io::Result<(usize, NetRoute)> {
        let mut data = [IoSliceMut::new(buffer)];
        let message =
            recvmsg::<SockaddrStorage>(self.socket.as_raw_fd(), &mut data, Some(&mut self.control), MsgFlags::empty())?;
        let remote = message.address.as_ref().and_then(socket_address).ok_or(ErrorKind::InvalidData)?;
        Ok((message.bytes, NetRoute { remote, local: message.cmsgs()?.find_map(local_end) }))
    }
}

fn socket_address(address: &SockaddrStorage) -> Option<SocketAddr> {
    address.as_sockaddr_in().map(|&v4| v4.into()).or_else(|| address.as_sockaddr_in6().map(|&v6| v6.into()))
}

fn local_end(message: ControlMessageOwned) -> Option<LocalEnd> {
    match message {
        // Not `ipi_spec_dst`: for a broadcast, Android fills that with the address of its default network.
        ControlMessageOwned::Ipv4PacketInfo(info) => Some(LocalEnd {
            ip: Ipv4Addr::from_bits(u32::from_be(info.ipi_addr.s_addr)).into(),
            interface: info.ipi_ifindex as _,
        }),
        ControlMessageOwned::Ipv6PacketInfo(info) => {
            Some(LocalEnd { ip: info.ipi6_addr.s6_addr.into(), interface: info.ipi6_ifindex as _ })
        }
        _ => None,
    }
}
