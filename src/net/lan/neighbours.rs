//! The machines on this one's links whose hardware addresses the system knows, from ARP and its like in IPv6.
//!
//! A host must ask for our hardware address before it can answer a broadcast. So it is in this table even when a
//! firewall has dropped its answer. Only Linux is asked: phones have no such firewall and keep the table to themselves,
//! and Windows' own firewall admits the answers to a broadcast.

use std::io::{self, Read};
use std::net::IpAddr;

use libc::{AF_NETLINK, NDA_DST, NLM_F_DUMP, NLM_F_REQUEST, NUD_FAILED, NUD_INCOMPLETE, NUD_NOARP};
use libc::{RTM_GETNEIGH, RTM_NEWNEIGH};
use socket2::{Socket, Type};

/// The sizes of `nlmsghdr`, `ndmsg` and `rtattr`: see rtnetlink(7).
const HEADER_BYTES: usize = 16;
const NEIGHBOUR_BYTES: usize = 12;
const ATTRIBUTE_HEADER_BYTES: usize = 4;
/// The most that the kernel puts in one datagram.
const REPLY_BYTES: usize = 32 * 1_024;

/// Each neighbour's address, with the index of its interface.
pub fn neighbours() -> io::Result<Vec<(IpAddr, u32)>> {
    let mut request = [0; HEADER_BYTES + NEIGHBOUR_BYTES];
    request[..4].copy_from_slice(&((HEADER_BYTES + NEIGHBOUR_BYTES) as u32).to_ne_bytes());
    request[4..6].copy_from_slice(&RTM_GETNEIGH.to_ne_bytes());
    request[6..8].copy_from_slice(&((NLM_F_REQUEST | NLM_F_DUMP) as u16).to_ne_bytes());
    let mut socket = Socket::new(AF_NETLINK.into(), Type::DGRAM, None)?;
    socket.set_nonblocking(true)?;
    socket.send(&request)?;

    // The kernel writes each part of its reply as the last is read, so the socket is empty only at the end.
    let (mut reply, mut found) = (vec![0; REPLY_BYTES], Vec::new());
    while let Ok(length @ 1..) = socket.read(&mut reply) {
        let messages = records(&reply[..length], |header| Some(u32::from_ne_bytes(field(header, 0)?) as usize));
        found.extend(messages.filter_map(parse_neighbour));
    }
    Ok(found)
}

fn parse_neighbour(message: &[u8]) -> Option<(IpAddr, u32)> {
    let (kind, body) = (u16::from_ne_bytes(field(message, 4)?), message.get(HEADER_BYTES..)?);
    let (interface, state) = (u32::from_ne_bytes(field(body, 4)?), u16::from_ne_bytes(field(body, 8)?));
    if kind != RTM_NEWNEIGH || state == 0 || state & (NUD_INCOMPLETE | NUD_FAILED | NUD_NOARP) != 0 {
        return None;
    }
    let mut attributes =
        records(body.get(NEIGHBOUR_BYTES..)?, |header| Some(u16::from_ne_bytes(field(header, 0)?).into()));
    let attribute = attributes.find(|attribute| field(attribute, 2) == Some(NDA_DST.to_ne_bytes()))?;
    let octets = &attribute[ATTRIBUTE_HEADER_BYTES..];
    let ip = <[u8; 4]>::try_from(octets).map(IpAddr::from).or(<[u8; 16]>::try_from(octets).map(IpAddr::from));
    Some((ip.ok()?, interface))
}

/// Splits `bytes` into records that each start with their `length`, and are padded to four bytes.
fn records(mut bytes: &[u8], length: fn(&[u8]) -> Option<usize>) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let record = bytes.get(..length(bytes)?).filter(|record| !record.is_empty())?;
        bytes = bytes.get(record.len().next_multiple_of(4)..).unwrap_or_default();
        Some(record)
    })
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}
