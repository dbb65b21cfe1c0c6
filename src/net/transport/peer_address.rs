//! Addresses that one device tells another: their codec, and what they mean to the receiver.

use std::net::{IpAddr, SocketAddr};

use crate::net::wire::{BitReader, BitWriter, MalformedMessage, MessageCodec};

/// The codec of a unicast IP address, with or without a port. An IPv6 zone does not travel.
pub struct Unicast;

impl MessageCodec<IpAddr> for Unicast {
    fn write(&self, ip: &IpAddr, writer: &mut BitWriter) {
        writer.flag(ip.is_ipv4());
        match ip {
            IpAddr::V4(ip) => writer.bytes(&ip.octets()),
            IpAddr::V6(ip) => writer.bytes(&ip.octets()),
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<IpAddr, MalformedMessage> {
        let ip = if reader.flag()? { IpAddr::from(reader.bytes::<4>()?) } else { IpAddr::from(reader.bytes::<16>()?) };
        let is_broadcast = matches!(ip, IpAddr::V4(ip) if ip.is_broadcast());
        (!ip.is_multicast() && !is_broadcast).then_some(ip).ok_or(MalformedMessage)
    }
}

impl MessageCodec<SocketAddr> for Unicast {
    fn write(&self, address: &SocketAddr, writer: &mut BitWriter) {
        self.write(&address.ip(), writer);
        writer.bytes(&address.port().to_be_bytes());
    }

    fn read(&self, reader: &mut BitReader) -> Result<SocketAddr, MalformedMessage> {
        Ok(SocketAddr::new(self.read(reader)?, u16::from_be_bytes(reader.bytes()?)))
    }
}

/// Where this device reaches the `address` that it heard from `teller`. The teller's loopback is the teller's machine,
/// and a link-local address is on the link that the two share.
pub fn as_told_by(mut teller: SocketAddr, address: SocketAddr) -> SocketAddr {
    match (address, teller) {
        _ if address.ip().is_loopback() => {
            teller.set_port(address.port());
            teller
        }
        (SocketAddr::V6(mut address), SocketAddr::V6(teller)) if address.ip().is_unicast_link_local() => {
            address.set_scope_id(teller.scope_id());
            address.into()
        }
        _ => address,
    }
}

/// The address of the web page of the room at `host`. A browser takes no IPv6 zone, so a link-local host has none.
pub fn page_url(host: SocketAddr) -> Option<String> {
    let needs_zone = matches!(host.ip(), IpAddr::V6(ip) if ip.is_unicast_link_local());
    (!needs_zone).then(|| format!("http://{host}/"))
}
