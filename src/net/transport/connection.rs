//! One end of an established connection.
//!
//! It is known by its id and key, not by an address, and silence does not end it. So a phone that sleeps, or moves
//! to another access point, simply carries on.

use std::net::SocketAddr;

use super::datagram::SEALED_HEADER_BYTES;
use super::seal::{Proof, Seal};
use super::{Allowance, Channels, Datagram, Socket, MAX_DATAGRAM_BYTES};
use crate::net::link::Delivery;

/// After this long without news in either direction, a connection counts as interrupted.
pub const INTERRUPTED_SECONDS: f32 = 2.0;
/// After this long it is given up: the two minutes that a player may be away, and time to come back.
pub const GIVE_UP_SECONDS: f32 = 125.0;
/// With nothing to say, each end still sends this often.
const HEARTBEAT_SECONDS: f32 = 0.1;
/// And this often while interrupted, whatever it has to say.
const PROBE_SECONDS: f32 = 0.25;
/// Six times what a client sends. The burst covers what queues up during a hitch.
const DATAGRAMS: Allowance = Allowance::new(400.0, 400.0);
/// Steps in a second, in the byte that reports silence.
const SILENCE_STEPS: f32 = 10.0;
const MAX_PLAIN_BYTES: usize = MAX_DATAGRAM_BYTES - SEALED_HEADER_BYTES - size_of::<Proof>();

/// Chosen at random by the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u32);

/// What a connection has carried, with the headers of UDP and IP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for what it counts")]
pub struct Traffic {
    pub bytes_in: u64,
    pub bytes_out: u64,
}

/// Messages in, sealed datagrams out, and the other way round.
///
/// A datagram holds one byte that says how long its sender has heard nothing, and then renet's packets, each after
/// its length. Packing them together saves two of every three datagrams.
pub struct Connection {
    /// What datagrams call it.
    pub id: ConnectionId,
    /// Where datagrams are sent.
    pub address: SocketAddr,
    /// Seconds since anything arrived.
    pub silence: f32,
    /// The other end's `silence`, as it last reported.
    pub unheard: f32,
    /// So far.
    pub traffic: Traffic,
    seal: Seal,
    channels: Channels,
    datagrams: Allowance,
    seconds_since_sent: f32,
    has_news: bool,
}

impl Connection {
    pub(super) fn new(id: ConnectionId, address: SocketAddr, seal: Seal) -> Self {
        Self {
            id,
            address,
            silence: 0.0,
            unheard: 0.0,
            traffic: Traffic::default(),
            seal,
            channels: Channels::default(),
            datagrams: DATAGRAMS,
            seconds_since_sent: 0.0,
            has_news: false,
        }
    }

    /// Queues a message for the next flush.
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.channels.send(delivery, message);
        self.has_news = true;
    }

    /// The next message that has arrived.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        self.channels.receive()
    }

    /// For how many seconds one direction or the other has carried nothing.
    pub fn interruption(&self) -> f32 {
        self.silence.max(self.unheard)
    }

    /// Whether it is worth sending anything that will soon be stale.
    pub fn is_flowing(&self) -> bool {
        self.interruption() < INTERRUPTED_SECONDS
    }

    /// Whether it is flowing, with no backlog that more news would add to.
    pub fn is_keeping_up(&self) -> bool {
        self.is_flowing() && !self.channels.is_busy()
    }

    /// What is under it.
    pub fn channels(&self) -> &Channels {
        &self.channels
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.silence += seconds;
        self.seconds_since_sent += seconds;
        self.datagrams.refill(seconds);
        self.channels.advance(seconds);
    }

    /// Takes in a sealed datagram. Returns whether it is genuine, and the newest so far.
    pub(super) fn accept(&mut self, counter: u32, body: &[u8]) -> bool {
        // Only genuine datagrams count against the limit, or a forger could use it up.
        let Some(plain) = self.seal.open(counter, body).filter(|_| self.datagrams.spend()) else { return false };
        let Some((&unheard, mut rest)) = plain.split_first() else { return false };
        self.traffic.bytes_in += self.wire_bytes(SEALED_HEADER_BYTES + body.len());
        self.silence = 0.0;
        while let Some((packet, after)) = split_packet(rest) {
            self.channels.accept(packet);
            rest = after;
        }
        let is_newest = self.seal.is_newest(counter);
        if is_newest {
            self.unheard = f32::from(unheard) / SILENCE_STEPS;
        }
        is_newest
    }

    /// Sends if there is news, or a heartbeat is due.
    pub(super) fn flush(&mut self, socket: &mut dyn Socket) {
        match (self.is_flowing(), self.has_news) {
            (true, true) => self.transmit(socket),
            (true, false) => self.transmit_after(HEARTBEAT_SECONDS, socket),
            (false, _) => self.transmit_after(PROBE_SECONDS, socket),
        }
    }

    /// Sends unless it has within the last `seconds`.
    pub(super) fn transmit_after(&mut self, seconds: f32, socket: &mut dyn Socket) {
        if self.seconds_since_sent >= seconds {
            self.transmit(socket);
        }
    }

    /// Sends at least one datagram.
    pub(super) fn transmit(&mut self, socket: &mut dyn Socket) {
        (self.seconds_since_sent, self.has_news) = (0.0, false);
        let mut plain = vec![(self.silence * SILENCE_STEPS) as u8];
        // Only a peer that lies about its sequence numbers can make an acknowledgement too long to send.
        for packet in self.channels.packets().iter().filter(|packet| 3 + packet.len() <= MAX_PLAIN_BYTES) {
            if plain.len() + 2 + packet.len() > MAX_PLAIN_BYTES {
                self.post(&plain, socket);
                plain.truncate(1);
            }
            plain.extend((packet.len() as u16).to_le_bytes());
            plain.extend(packet);
        }
        self.post(&plain, socket);
    }

    fn post(&mut self, plain: &[u8], socket: &mut dyn Socket) {
        let Some((counter, body)) = self.seal.close(plain) else { return };
        let datagram = Datagram::Sealed { connection: self.id, counter, body: &body }.encode();
        self.traffic.bytes_out += self.wire_bytes(datagram.len());
        socket.send(self.address, &datagram);
    }

    fn wire_bytes(&self, payload: usize) -> u64 {
        payload as u64 + if self.address.is_ipv4() { 28 } else { 48 }
    }
}

fn split_packet(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u16::from_le_bytes(*length).into())
}
