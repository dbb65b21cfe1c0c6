//! renet's reliable and unreliable channels, behind a packet filter.
//!
//! renet 2.0 trusts its peer: a slice with a false index or count panics, and empty messages pile up outside its memory
//! limit. Anyone can join an open room, so packets with either never reach renet. A long message goes in pieces on the
//! reliable channel instead of in slices.

use std::time::Duration;

use octets::Octets;
use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

use crate::net::link::Delivery;

const RELIABLE: u8 = 0;
const UNRELIABLE: u8 = 1;
/// renet slices any longer message.
const UNSLICED_BYTES: usize = 1_200;
const MAX_MESSAGE_BYTES: usize = 32 * 1024;
/// The most that waits in one channel, in one direction.
const CHANNEL_BYTES: usize = 128 * 1024;
/// The backlog at which a channel counts as busy: about a second of a match. It is also the most that is sent at once.
const BUSY_BYTES: usize = 12 * 1024;
/// A little over the round trip of bad Wi-Fi.
const RESEND_AFTER: Duration = Duration::from_millis(160);
/// The last byte of a reliable piece that is not the end of its message.
const MORE_FOLLOWS: u8 = 1;

/// Turns messages into packets and back, and resends reliable ones until they are acknowledged.
pub struct Channels {
    renet: RenetClient,
    /// The start of a message whose last piece has yet to come.
    partial_message: Vec<u8>,
}

impl Default for Channels {
    fn default() -> Self {
        let channel =
            |channel_id, send_type| ChannelConfig { channel_id, max_memory_usage_bytes: CHANNEL_BYTES, send_type };
        let both = vec![
            channel(UNRELIABLE, SendType::Unreliable),
            channel(RELIABLE, SendType::ReliableOrdered { resend_time: RESEND_AFTER }),
        ];
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: BUSY_BYTES as u64,
            server_channels_config: both.clone(),
            client_channels_config: both,
        });
        renet.set_connected();
        Self { renet, partial_message: Vec::new() }
    }
}

impl Channels {
    /// Advances renet's clock by `seconds`.
    pub fn advance(&mut self, seconds: f32) {
        self.renet.update(Duration::try_from_secs_f32(seconds).unwrap_or_default());
    }

    /// Queues a message.
    pub fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        match delivery {
            Delivery::Unreliable if message.len() <= UNSLICED_BYTES => self.renet.send_message(UNRELIABLE, message),
            Delivery::Unreliable if self.is_busy() || message.len() > MAX_MESSAGE_BYTES => {}
            _ => {
                let mut pieces = message.chunks(UNSLICED_BYTES - 1).peekable();
                while let Some(piece) = pieces.next() {
                    let end = if pieces.peek().is_some() { MORE_FOLLOWS } else { 0 };
                    self.renet.send_message(RELIABLE, [piece, &[end]].concat());
                }
            }
        }
    }

    /// The next whole message that has arrived.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        while let Some(piece) = self.renet.receive_message(RELIABLE) {
            let (&end, piece) = piece.split_last()?;
            self.partial_message.extend_from_slice(piece);
            if self.partial_message.len() > MAX_MESSAGE_BYTES {
                self.renet.disconnect();
            } else if end != MORE_FOLLOWS {
                return Some(std::mem::take(&mut self.partial_message));
            }
        }
        self.renet.receive_message(UNRELIABLE).map(Vec::from)
    }

    /// The packets that are due to be sent.
    pub fn packets(&mut self) -> Vec<Vec<u8>> {
        self.renet.get_packets_to_send()
    }

    /// Takes in an untrusted packet from the other end.
    pub fn accept(&mut self, packet: &[u8]) {
        if is_safe(packet).unwrap_or(false) {
            self.renet.process_packet(packet);
        }
    }

    /// Reliable bytes that the other end has yet to acknowledge.
    pub fn backlog(&self) -> usize {
        CHANNEL_BYTES - self.renet.channel_available_memory(RELIABLE)
    }

    /// Whether the backlog is so large that messages which can wait should.
    pub fn is_busy(&self) -> bool {
        self.backlog() > BUSY_BYTES
    }

    /// The round trip, smoothed.
    pub fn round_trip_seconds(&self) -> f32 {
        self.renet.rtt() as f32
    }

    /// The fraction of the packets sent in the last few seconds that were never acknowledged.
    pub fn loss(&self) -> f32 {
        self.renet.packet_loss() as f32
    }

    /// Whether the other end has broken a limit, after which nothing passes.
    pub fn is_broken(&self) -> bool {
        self.renet.is_disconnected()
    }
}

/// Whether a packet holds no slice and no empty message. This parses renet's private packet format, so `Cargo.toml`
/// pins renet's exact version.
fn is_safe(packet: &[u8]) -> Result<bool, octets::BufferTooShortError> {
    // renet's numbers for its kinds of packet.
    const RELIABLE_MESSAGES: u8 = 0;
    const UNRELIABLE_MESSAGES: u8 = 1;
    const ACKNOWLEDGEMENT: u8 = 4;

    let mut reader = Octets::with_slice(packet);
    let kind = reader.get_u8()?;
    if !matches!(kind, RELIABLE_MESSAGES | UNRELIABLE_MESSAGES) {
        return Ok(kind == ACKNOWLEDGEMENT);
    }
    let (_sequence, _channel) = (reader.get_varint()?, reader.get_u8()?);
    for _ in 0..reader.get_u16()? {
        if kind == RELIABLE_MESSAGES {
            let _id = reader.get_varint()?;
        }
        if reader.get_bytes_with_varint_length()?.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
