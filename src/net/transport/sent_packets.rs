//! The packets in flight, and what their acknowledgements say about the path: its round trip, its capacity, and whether
//! it has stalled.

use std::collections::VecDeque;

use super::congestion::CongestionController;
use super::packet::{Ack, ACK_STEP_SECONDS};
use super::round_trip::RoundTripEstimator;

/// The longest that a piece waits for its acknowledgement to be sent, apart from the receiver's frame.
pub const MAX_ACK_DELAY_SECONDS: f32 = 0.02;
/// A path has stalled when nothing is acknowledged for this long beyond the retransmission timeout. That is four
/// heartbeats, and enough commands that a later packet can still repeat all the rest.
const STALL_SECONDS: f32 = 0.4;
/// A packet is lost once one that was sent this much later has arrived.
const REORDERING_SECONDS: f64 = 0.15;
/// A packet that is this old is forgotten.
const MAX_AGE_SECONDS: f64 = 10.0;

pub struct SentPacket {
    pub number: u32,
    /// In seconds on the sender's clock, like every time here.
    pub sent_at: f64,
    /// With headers.
    pub bytes: usize,
    /// The sequence numbers of the reliable pieces in it.
    pub pieces: Vec<u16>,
}

#[derive(Default)]
pub struct SentPackets {
    pub round_trip: RoundTripEstimator,
    pub congestion: CongestionController,
    /// Oldest first.
    in_flight: VecDeque<SentPacket>,
    newest_sent: u32,
    newest_acked: u32,
    /// When the first packet was sent since `newest_acked` last rose.
    unanswered_since: Option<f64>,
    remote_poll_interval: f32,
}

impl SentPackets {
    pub fn push(&mut self, packet: SentPacket) {
        while self.in_flight.front().is_some_and(|oldest| packet.sent_at - oldest.sent_at > MAX_AGE_SECONDS) {
            self.in_flight.pop_front();
        }
        self.newest_sent = packet.number;
        self.unanswered_since.get_or_insert(packet.sent_at);
        self.in_flight.push_back(packet);
    }

    /// Whether `ack` is of packets that have been sent.
    pub fn is_plausible(&self, ack: Ack) -> bool {
        ack.newest <= self.newest_sent
    }

    /// Takes in an acknowledgement that came in the last `poll_interval` seconds, and passes the sequence number of each
    /// piece that it newly covers to `on_piece`.
    pub fn acknowledge(&mut self, ack: Ack, now: f64, poll_interval: f32, mut on_piece: impl FnMut(u16)) {
        let has_resumed = ack.newest > self.newest_acked && self.is_stalled(now);
        let mut lost_before = f64::NEG_INFINITY;
        if ack.newest > self.newest_acked {
            (self.newest_acked, self.unanswered_since) = (ack.newest, None);
            self.remote_poll_interval = f32::from(ack.poll_interval) * ACK_STEP_SECONDS;
            if let Some(newest) = self.in_flight.iter().find(|packet| packet.number == ack.newest) {
                lost_before = newest.sent_at - REORDERING_SECONDS;
                if ack.delay < u8::MAX {
                    let seconds = ((now - newest.sent_at) as f32 - f32::from(ack.delay) * ACK_STEP_SECONDS).max(0.0);
                    self.round_trip.add_sample(seconds);
                    self.congestion.on_round_trip(seconds, poll_interval + self.remote_poll_interval, newest.bytes);
                }
            }
        }
        self.in_flight.retain(|packet| {
            let (has_arrived, is_lost) = (ack.contains(packet.number), packet.sent_at < lost_before);
            if has_arrived {
                self.congestion.on_delivered(packet.bytes);
                packet.pieces.iter().copied().for_each(&mut on_piece);
            } else if is_lost && !has_resumed {
                // What an outage swallowed says nothing about the link's capacity.
                self.congestion.on_lost();
            }
            !has_arrived && !is_lost
        });
        if has_resumed {
            self.congestion.restart();
        }
    }

    /// A piece that was last sent by this time is due again. While nothing is acknowledged, only what was already in
    /// flight is resent, and only once.
    pub fn resend_before(&self, now: f64) -> f64 {
        (now - f64::from(self.retransmission_timeout())).min(self.unanswered_since.unwrap_or(now))
    }

    /// Whether the path can take another message: it has not stalled, and holds no long queue.
    pub fn is_window_open(&self, now: f64) -> bool {
        let next_to_arrive = self.in_flight.iter().find(|packet| packet.number > self.newest_acked);
        let seconds_in_flight = next_to_arrive.map_or(0.0, |packet| (now - packet.sent_at) as f32);
        !self.is_stalled(now) && self.congestion.allows(seconds_in_flight - self.remote_poll_interval)
    }

    /// Seconds between the other end's reads of its socket.
    pub fn remote_poll_interval(&self) -> f32 {
        self.remote_poll_interval
    }

    fn retransmission_timeout(&self) -> f32 {
        self.round_trip.timeout() + MAX_ACK_DELAY_SECONDS + self.remote_poll_interval
    }

    /// Whether acknowledgements have stopped, so that only probes should be sent.
    pub fn is_stalled(&self, now: f64) -> bool {
        self.unanswered_since.is_some_and(|since| (now - since) as f32 > self.retransmission_timeout() + STALL_SECONDS)
    }
}
