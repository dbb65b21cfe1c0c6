//! One end of an established connection.
//!
//! A connection is known by its id and key, not by an address, and silence does not end it. So a phone that sleeps, or
//! moves to another access point, simply carries on.

use super::cipher::{ChannelBinding, PacketCipher};
use super::datagram::{ConnectionId, ENCRYPTED_HEADER_BYTES};
use super::sent_packets::MAX_ACK_DELAY_SECONDS;
use super::{Channels, Datagram, NetRoute, Socket, TokenBucket};
use crate::net::link::Delivery;

/// After this long without a datagram in one direction or the other, a connection counts as interrupted.
pub const INTERRUPTED_SECONDS: f32 = 2.0;
/// After this long, an interrupted connection is given up: the two minutes that a player may be away, and time to come
/// back.
pub const TIMEOUT_SECONDS: f32 = 125.0;
/// With nothing to say, each end still sends this often.
const HEARTBEAT_SECONDS: f32 = 0.1;
/// While nothing is acknowledged, each end sends only an empty packet, at this interval.
const PROBE_SECONDS: f32 = 0.25;
/// The limit on incoming datagrams: six times what a client sends. The burst covers what queues up during a hitch.
const RECEIVE_LIMIT: TokenBucket = TokenBucket::new(400.0, 400.0);
/// Steps per second, in the byte that reports silence.
const SILENCE_STEPS: f32 = 10.0;

/// The bytes that a connection has carried, with the headers of UDP and IP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrafficStats {
    pub bytes_in: u64,
    pub bytes_out: u64,
}

/// Turns messages into encrypted datagrams and back.
///
/// A datagram holds one byte that says how long its sender has heard nothing, and then one packet of its [`Channels`].
/// The cipher's counter is the packet's number.
pub struct Connection {
    pub id: ConnectionId,
    /// Where datagrams are sent.
    pub route: NetRoute,
    /// Seconds since anything arrived.
    pub silence: f32,
    /// The other end's `silence`, as it last reported.
    pub remote_silence: f32,
    pub traffic: TrafficStats,
    cipher: PacketCipher,
    channels: Channels,
    receive_limit: TokenBucket,
    seconds_since_sent: f32,
    /// Whether the connection is closing, and has yet to send its backlog into a stall.
    owes_farewell: bool,
}

impl Connection {
    pub(super) fn new(id: ConnectionId, route: NetRoute, cipher: PacketCipher) -> Self {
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
            owes_farewell: false,
        }
    }

    /// Queues a message for the next flush.
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        self.channels.send(delivery, message);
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

    pub fn binding(&self) -> ChannelBinding {
        self.cipher.binding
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
        let Some((&remote_silence, packet)) = plaintext.split_first() else { return false };
        self.traffic.bytes_in += self.wire_bytes(ENCRYPTED_HEADER_BYTES + body.len());
        self.silence = 0.0;
        self.channels.accept(counter, packet);
        let is_newest = self.cipher.is_newest(counter);
        if is_newest {
            self.remote_silence = f32::from(remote_silence) / SILENCE_STEPS;
        }
        is_newest
    }

    /// Marks the messages that are queued as the last.
    pub(super) fn close(&mut self) {
        self.owes_farewell = true;
    }

    /// Sends the messages that the path can take, or else a heartbeat or a probe if one is due.
    pub(super) fn flush(&mut self, socket: &mut dyn Socket) {
        // The last messages go once even unheard: a sleeping phone finds them in its socket, after the host has gone.
        if self.channels.is_stalled() && std::mem::take(&mut self.owes_farewell) {
            while let Some(packet) = self.channels.backlog_packet(self.cipher.next_counter()) {
                self.encrypt_and_send(&packet, socket);
            }
        }
        while self.channels.is_packet_due() {
            self.send_packet(socket);
        }
        let interval = match (self.channels.owes_ack(), self.channels.is_stalled()) {
            (true, _) => MAX_ACK_DELAY_SECONDS,
            (false, false) => HEARTBEAT_SECONDS,
            (false, true) => PROBE_SECONDS,
        };
        self.transmit_after(interval, socket);
    }

    /// Sends an acknowledgement, unless the last datagram left within `seconds`.
    pub(super) fn transmit_after(&mut self, seconds: f32, socket: &mut dyn Socket) {
        if self.seconds_since_sent >= seconds {
            let packet = self.channels.empty_packet(self.cipher.next_counter());
            self.encrypt_and_send(&packet, socket);
        }
    }

    /// Sends at least one datagram, and every unreliable message, whatever the pacer says.
    pub(super) fn transmit(&mut self, socket: &mut dyn Socket) {
        self.send_packet(socket);
        while self.channels.has_unreliable() || self.channels.is_packet_due() {
            self.send_packet(socket);
        }
    }

    fn send_packet(&mut self, socket: &mut dyn Socket) {
        let packet = self.channels.packet(self.cipher.next_counter());
        self.encrypt_and_send(&packet, socket);
    }

    fn encrypt_and_send(&mut self, packet: &[u8], socket: &mut dyn Socket) {
        self.seconds_since_sent = 0.0;
        let plaintext = [&[(self.silence * SILENCE_STEPS) as u8], packet].concat();
        let Some((counter, body)) = self.cipher.encrypt(&plaintext) else { return };
        let datagram = Datagram::Encrypted { connection: self.id, counter, body: &body }.encode();
        self.traffic.bytes_out += self.wire_bytes(datagram.len());
        socket.send(self.route, &datagram);
    }

    fn wire_bytes(&self, payload: usize) -> u64 {
        payload as u64 + if self.route.remote.is_ipv4() { 28 } else { 48 }
    }
}
