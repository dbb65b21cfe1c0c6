//! One end of an established connection.
//!
//! A connection is known by its id and key, not by an address, and silence does not end it. So a phone that sleeps, or
//! moves to another access point, simply carries on.

use super::cipher::{KeyProof, PacketCipher};
use super::datagram::{ConnectionId, ENCRYPTED_HEADER_BYTES};
use super::{Channels, Datagram, Route, Socket, TokenBucket, MAX_DATAGRAM_BYTES};
use crate::net::link::Delivery;

/// After this long without a datagram in one direction or the other, a connection counts as interrupted.
pub const INTERRUPTED_SECONDS: f32 = 2.0;
/// After this long, an interrupted connection is given up: the two minutes that a player may be away, and time to come
/// back.
pub const TIMEOUT_SECONDS: f32 = 125.0;
/// With nothing to say, each end still sends this often.
const HEARTBEAT_SECONDS: f32 = 0.1;
/// While interrupted, each end sends at this interval, whatever it has queued.
const PROBE_SECONDS: f32 = 0.25;
/// The limit on incoming datagrams: six times what a client sends. The burst covers what queues up during a hitch.
const RECEIVE_LIMIT: TokenBucket = TokenBucket::new(400.0, 400.0);
/// Steps per second, in the byte that reports silence.
const SILENCE_STEPS: f32 = 10.0;
const MAX_PLAINTEXT_BYTES: usize = MAX_DATAGRAM_BYTES - ENCRYPTED_HEADER_BYTES - size_of::<KeyProof>();

/// The bytes that a connection has carried, with the headers of UDP and IP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrafficStats {
    pub bytes_in: u64,
    pub bytes_out: u64,
}

/// Turns messages into encrypted datagrams and back.
///
/// A datagram holds one byte that says how long its sender has heard nothing, and then renet's packets, each after its
/// length. Packing them together saves two of every three datagrams.
pub struct Connection {
    pub id: ConnectionId,
    /// Where datagrams are sent.
    pub route: Route,
    /// Seconds since anything arrived.
    pub silence: f32,
    /// The other end's `silence`, as it last reported.
    pub remote_silence: f32,
    pub traffic: TrafficStats,
    cipher: PacketCipher,
    channels: Channels,
    receive_limit: TokenBucket,
    seconds_since_sent: f32,
    has_unsent: bool,
}

impl Connection {
    pub(super) fn new(id: ConnectionId, route: Route, cipher: PacketCipher) -> Self {
        Self {
            id,
            route,
            silence: 0.0,
            remote_silence: 0.0,
            traffic: TrafficStats::default(),
            cipher,
            channels: Channels::default(),
            receive_limit: RECEIVE_LIMIT,
            seconds_since_sent: 0.0,
            has_unsent: false,
        }
    }

    /// Queues a message for the next flush.
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.channels.send(delivery, message);
        self.has_unsent = true;
    }

    /// The next message that has arrived.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        self.channels.receive()
    }

    /// Seconds for which one direction or the other has carried nothing.
    pub fn interruption(&self) -> f32 {
        self.silence.max(self.remote_silence)
    }

    /// Whether datagrams pass both ways, so that it is worth sending what will soon be stale.
    pub fn is_flowing(&self) -> bool {
        self.interruption() < INTERRUPTED_SECONDS
    }

    /// Whether the connection is flowing, and has no large backlog.
    pub fn is_keeping_up(&self) -> bool {
        self.is_flowing() && !self.channels.is_busy()
    }

    pub fn channels(&self) -> &Channels {
        &self.channels
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.silence += seconds;
        self.seconds_since_sent += seconds;
        self.receive_limit.refill(seconds);
        self.channels.advance(seconds);
    }

    /// Takes in an encrypted datagram. Returns whether it is authentic, and the newest so far.
    pub(super) fn accept(&mut self, counter: u32, body: &[u8]) -> bool {
        // Only authentic datagrams count against the limit, or a forger could use it up.
        let Some(plaintext) = self.cipher.decrypt(counter, body).filter(|_| self.receive_limit.try_take()) else {
            return false;
        };
        let Some((&remote_silence, mut rest)) = plaintext.split_first() else { return false };
        self.traffic.bytes_in += self.wire_bytes(ENCRYPTED_HEADER_BYTES + body.len());
        self.silence = 0.0;
        while let Some((packet, after)) = split_packet(rest) {
            self.channels.accept(packet);
            rest = after;
        }
        let is_newest = self.cipher.is_newest(counter);
        if is_newest {
            self.remote_silence = f32::from(remote_silence) / SILENCE_STEPS;
        }
        is_newest
    }

    /// Sends if a message is queued, or a heartbeat is due.
    pub(super) fn flush(&mut self, socket: &mut dyn Socket) {
        match (self.is_flowing(), self.has_unsent) {
            (true, true) => self.transmit(socket),
            (true, false) => self.transmit_after(HEARTBEAT_SECONDS, socket),
            (false, _) => self.transmit_after(PROBE_SECONDS, socket),
        }
    }

    /// Sends, unless the last datagram left within `seconds`.
    pub(super) fn transmit_after(&mut self, seconds: f32, socket: &mut dyn Socket) {
        if self.seconds_since_sent >= seconds {
            self.transmit(socket);
        }
    }

    /// Sends at least one datagram.
    pub(super) fn transmit(&mut self, socket: &mut dyn Socket) {
        (self.seconds_since_sent, self.has_unsent) = (0.0, false);
        let mut plaintext = vec![(self.silence * SILENCE_STEPS) as u8];
        // Only a peer that lies about its sequence numbers can make an acknowledgement too long to send.
        for packet in self.channels.packets().iter().filter(|packet| 3 + packet.len() <= MAX_PLAINTEXT_BYTES) {
            if plaintext.len() + 2 + packet.len() > MAX_PLAINTEXT_BYTES {
                self.encrypt_and_send(&plaintext, socket);
                plaintext.truncate(1);
            }
            plaintext.extend((packet.len() as u16).to_le_bytes());
            plaintext.extend(packet);
        }
        self.encrypt_and_send(&plaintext, socket);
    }

    fn encrypt_and_send(&mut self, plaintext: &[u8], socket: &mut dyn Socket) {
        let Some((counter, body)) = self.cipher.encrypt(plaintext) else { return };
        let datagram = Datagram::Encrypted { connection: self.id, counter, body: &body }.encode();
        self.traffic.bytes_out += self.wire_bytes(datagram.len());
        socket.send(self.route, &datagram);
    }

    fn wire_bytes(&self, payload: usize) -> u64 {
        payload as u64 + if self.route.remote.is_ipv4() { 28 } else { 48 }
    }
}

fn split_packet(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u16::from_le_bytes(*length).into())
}
