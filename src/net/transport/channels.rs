//! A reliable and an unreliable channel in one stream of packets, paced to what the path carries.

use std::collections::VecDeque;

use super::packet::{Ack, Packet, PacketFrame, ACK_STEP_SECONDS, MAX_FRAME_PAYLOAD};
use super::reliable::{ReliableReceiver, ReliableSender, MAX_MESSAGE_BYTES};
use super::sent_packets::{SentPacket, SentPackets};
use super::TokenBucket;
use crate::net::link::Delivery;

/// The most that waits in one channel, in one direction.
const CHANNEL_BYTES: usize = 128 * 1024;
/// The backlog at which a channel counts as busy.
const BUSY_BYTES: usize = 12 * 1024;
/// A link lags when a reliable message has waited this long for its first sending. An outage that is too short to count
/// as an interruption is too short for this.
const LAG_SECONDS: f64 = 2.0;
/// The bytes a second that a full match needs.
const MATCH_RATE: f32 = 8_000.0;
/// What the pacer counts for each packet's headers: those of IPv4, UDP and the encrypted datagram.
const OVERHEAD_BYTES: usize = 54;
/// The pacer saves up for this long at most, which is the time between two snapshots.
const BURST_SECONDS: f32 = 0.05;
/// An end that runs few frames cannot show every snapshot, and is sent messages this often in each frame at most.
const SENDS_PER_REMOTE_POLL: f32 = 4.0;

/// Turns messages into packets and back, resends reliable ones until they are acknowledged, and says when a packet is
/// due. Its owner numbers the packets, upwards from 1, and passes each in at most once.
pub struct Channels {
    /// Seconds since the start.
    now: f64,
    /// The seconds of the last advance.
    poll_interval: f32,
    is_broken: bool,

    reliable: ReliableSender,
    unreliable: VecDeque<Vec<u8>>,
    /// Whether `unreliable` has been held back for a tick, so that the next message replaces all of it.
    is_unreliable_stale: bool,
    sent: SentPackets,
    /// In bytes.
    pacer: TokenBucket,
    messages_sent_at: f64,

    reassembly: ReliableReceiver,
    reliable_inbox: MessageInbox,
    unreliable_inbox: MessageInbox,
    received: Ack,
    newest_received_at: f64,
    owes_ack: bool,
}

impl Default for Channels {
    fn default() -> Self {
        let sent = SentPackets::default();
        Self {
            now: 0.0,
            poll_interval: 0.0,
            is_broken: false,
            reliable: ReliableSender::default(),
            unreliable: VecDeque::new(),
            is_unreliable_stale: false,
            pacer: TokenBucket::new(sent.congestion.rate() * BURST_SECONDS, sent.congestion.rate()),
            sent,
            messages_sent_at: 0.0,
            reassembly: ReliableReceiver::default(),
            reliable_inbox: MessageInbox::default(),
            unreliable_inbox: MessageInbox::default(),
            received: Ack::default(),
            newest_received_at: 0.0,
            owes_ack: false,
        }
    }
}

impl Channels {
    pub fn advance(&mut self, seconds: f32) {
        self.now += f64::from(seconds);
        self.poll_interval = seconds;
        if self.is_stalled() {
            self.unreliable.clear();
        } else {
            self.sent.congestion.advance(seconds);
        }
        self.is_unreliable_stale = true;
        self.pace(seconds);
    }

    /// Queues a message. An unreliable one that the pacer holds back gives way to any from a later tick.
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        match delivery {
            Delivery::Reliable if self.backlog() + message.len() > CHANNEL_BYTES => self.is_broken = true,
            Delivery::Reliable => self.reliable.push(&message, self.now),
            Delivery::Unreliable if !(1..=MAX_MESSAGE_BYTES).contains(&message.len()) => {}
            Delivery::Unreliable => {
                if std::mem::take(&mut self.is_unreliable_stale) {
                    self.unreliable.clear();
                }
                self.unreliable.push_back(message);
            }
        }
    }

    /// The next whole message that has arrived.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        self.reliable_inbox.pop().or_else(|| self.unreliable_inbox.pop())
    }

    /// Whether there is something to send, and the path can take it now.
    pub fn is_packet_due(&self) -> bool {
        let has_message = || self.has_unreliable() || self.reliable.has_due(self.sent.resend_before(self.now));
        let spacing = f64::from(self.sent.remote_poll_interval() / SENDS_PER_REMOTE_POLL);
        let is_spaced = self.now == self.messages_sent_at || self.now - self.messages_sent_at >= spacing;
        is_spaced && self.pacer.has_tokens() && has_message() && self.sent.is_window_open(self.now) && !self.is_broken
    }

    /// The next packet, with as many waiting messages as fit.
    pub fn packet(&mut self, number: u32) -> Vec<u8> {
        self.packet_resending(number, self.sent.resend_before(self.now))
    }

    /// Takes in an untrusted packet from the other end.
    pub fn accept(&mut self, number: u32, packet: &[u8]) {
        let packet = Packet::decode(packet).filter(|packet| !self.is_broken && self.sent.is_plausible(packet.ack));
        let Some(Packet { ack, frames }) = packet else {
            self.is_broken = true;
            return;
        };
        self.sent.acknowledge(ack, self.now, self.poll_interval, |sequence| self.reliable.acknowledge(sequence));
        self.pace(0.0);
        if number > self.received.newest {
            self.newest_received_at = self.now;
        }
        self.received.insert(number);
        for frame in frames {
            match frame {
                PacketFrame::Unreliable(bytes) => _ = self.unreliable_inbox.try_push(bytes.to_vec()),
                PacketFrame::Piece { sequence, is_last, bytes } => {
                    self.owes_ack = true;
                    self.reassembly.insert(sequence, is_last, bytes);
                    while let Some(message) = self.reassembly.pop() {
                        self.is_broken = self.is_broken || !self.reliable_inbox.try_push(message);
                    }
                }
            }
        }
        self.is_broken |= self.reassembly.is_overlong();
    }

    /// Reliable bytes that the other end has yet to acknowledge.
    pub fn backlog(&self) -> usize {
        self.reliable.backlog()
    }

    /// Whether the backlog is so large or so old that messages which can wait should.
    pub fn is_busy(&self) -> bool {
        self.backlog() > BUSY_BYTES || self.is_lagging()
    }

    /// Whether reliable messages are queued faster than the link carries them, so that some must be left out.
    pub fn is_lagging(&self) -> bool {
        self.reliable.unsent_since().is_some_and(|since| self.now - since > LAG_SECONDS)
    }

    /// Whether the link is slower than a match, and reliable messages are waiting for it.
    pub fn is_congested(&self) -> bool {
        self.sent.congestion.rate() < MATCH_RATE && self.reliable.unsent_since().is_some()
    }

    /// The round trip, smoothed.
    pub fn round_trip_seconds(&self) -> f32 {
        self.sent.round_trip.seconds()
    }

    /// The fraction of the packets sent in the last few seconds that were never acknowledged.
    pub fn loss(&self) -> f32 {
        self.sent.congestion.loss()
    }

    /// Whether the other end has broken a limit, after which nothing passes.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// Whether the other end has stopped acknowledging.
    pub(super) fn is_stalled(&self) -> bool {
        self.sent.is_stalled(self.now)
    }

    /// Whether a reliable piece has arrived since the last packet was sent.
    pub(super) fn owes_ack(&self) -> bool {
        self.owes_ack
    }

    pub(super) fn has_unreliable(&self) -> bool {
        !self.unreliable.is_empty()
    }

    /// A packet with only an acknowledgement.
    pub(super) fn empty_packet(&mut self, number: u32) -> Vec<u8> {
        let packet = Packet { ack: self.ack(), frames: Vec::new() }.encode();
        self.record(number, &packet, Vec::new());
        packet
    }

    /// The next packet of the backlog that was not sent in this tick, whether or not it is due.
    pub(super) fn backlog_packet(&mut self, number: u32) -> Option<Vec<u8>> {
        let before_now = self.now.next_down();
        self.reliable.has_due(before_now).then(|| self.packet_resending(number, before_now))
    }

    fn packet_resending(&mut self, number: u32, resend_before: f64) -> Vec<u8> {
        // A message that fits no packet goes in reliable pieces, unless it would only grow stale behind others.
        let can_take_long =
            self.backlog() <= BUSY_BYTES && self.reliable.unsent_since().is_none_or(|it| it == self.now);
        self.unreliable.retain(|message| {
            let is_long = message.len() > MAX_FRAME_PAYLOAD;
            if is_long && can_take_long {
                self.reliable.push(message, self.now);
            }
            !is_long
        });
        let mut packet = Packet { ack: self.ack(), frames: Vec::new() };
        let taken = self.unreliable.iter().take_while(|bytes| packet.try_add(PacketFrame::Unreliable(bytes))).count();
        let pieces = self.reliable.fill(&mut packet, resend_before, self.now);
        let packet = packet.encode();
        self.unreliable.drain(..taken);
        self.messages_sent_at = self.now;
        self.record(number, &packet, pieces);
        packet
    }

    fn record(&mut self, number: u32, packet: &[u8], pieces: Vec<u16>) {
        let bytes = packet.len() + OVERHEAD_BYTES;
        self.pacer.spend(bytes as f32);
        self.sent.push(SentPacket { number, sent_at: self.now, bytes, pieces });
        self.owes_ack = false;
    }

    fn ack(&self) -> Ack {
        let steps = |seconds: f32| (seconds / ACK_STEP_SECONDS) as u8;
        let delay = steps((self.now - self.newest_received_at) as f32);
        Ack { delay, poll_interval: steps(self.poll_interval), ..self.received }
    }

    /// Refills the pacer for `seconds`, at the controller's present rate.
    fn pace(&mut self, seconds: f32) {
        let rate = self.sent.congestion.rate();
        self.pacer.set_limit(rate * BURST_SECONDS, rate);
        self.pacer.refill(seconds);
    }
}

/// Messages that have arrived and have yet to be read, up to [`CHANNEL_BYTES`].
#[derive(Default)]
struct MessageInbox {
    messages: VecDeque<Vec<u8>>,
    bytes: usize,
}

impl MessageInbox {
    fn try_push(&mut self, message: Vec<u8>) -> bool {
        let fits = self.bytes + message.len() <= CHANNEL_BYTES;
        if fits {
            self.bytes += message.len();
            self.messages.push_back(message);
        }
        fits
    }

    fn pop(&mut self) -> Option<Vec<u8>> {
        self.messages.pop_front().inspect(|message| self.bytes -= message.len())
    }
}
