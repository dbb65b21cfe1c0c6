//! The link that opens the game on a room: `shoalfire://join/192.168.1.20:47800`.

use std::fmt;
use std::net::SocketAddr;

use percent_encoding::percent_decode_str;

use crate::net::lan::address::{shortest_text, HostAddress};

const PREFIX: &str = "shoalfire://join/";
/// The longest name that DNS allows, with room to spare.
const MAX_BYTES: usize = 512;

/// Any web page or app can send one, so it holds an address and nothing else, and the player is always asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinLink(HostAddress);

impl JoinLink {
    pub const SCHEME: &str = "shoalfire:";

    /// Parses untrusted text. A query or a fragment is ignored.
    pub fn parse(link: &str) -> Option<Self> {
        let (prefix, rest) = link.split_at_checked(PREFIX.len()).filter(|_| link.len() <= MAX_BYTES)?;
        let path = rest.split(['?', '#']).next().filter(|_| prefix.eq_ignore_ascii_case(PREFIX))?;
        Self::to_authority(&percent_decode_str(path.strip_suffix('/').unwrap_or(path)).decode_utf8().ok()?)
    }

    /// The link to a host as a URL names one, with none of the slips that a typed address may have.
    pub(super) fn to_authority(authority: &str) -> Option<Self> {
        let is_plain = authority.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte));
        HostAddress::parse(authority).filter(|_| is_plain).map(Self)
    }

    pub fn to_socket(address: SocketAddr) -> Self {
        // An IPv6 zone means nothing on another device.
        Self(HostAddress::Numeric(SocketAddr::new(address.ip(), address.port())))
    }

    pub fn host(&self) -> &HostAddress {
        &self.0
    }

    /// The room's address, as a person would type it.
    pub fn address(&self) -> String {
        match &self.0 {
            HostAddress::Numeric(address) => shortest_text(*address),
            HostAddress::Named(name, port) => format!("{name}:{port}"),
        }
    }
}

impl fmt::Display for JoinLink {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            HostAddress::Numeric(address) => write!(formatter, "{PREFIX}{address}"),
            HostAddress::Named(name, port) => write!(formatter, "{PREFIX}{name}:{port}"),
        }
    }
}
