//! What an encrypted datagram holds: an acknowledgement, and then frames of messages.

use super::cipher::KeyProof;
use super::datagram::{ENCRYPTED_HEADER_BYTES, MAX_DATAGRAM_BYTES};

/// The room in a datagram, after its header, the authentication tag and the byte that reports silence.
pub const MAX_PACKET_BYTES: usize = MAX_DATAGRAM_BYTES - ENCRYPTED_HEADER_BYTES - size_of::<KeyProof>() - 1;
/// The most bytes of a message that one frame holds.
pub const MAX_FRAME_PAYLOAD: usize = MAX_PACKET_BYTES - ACK_BYTES - FRAME_HEADER_BYTES;
/// An [`Ack`] gives times in steps of this many seconds.
pub const ACK_STEP_SECONDS: f32 = 0.004;
const ACK_BYTES: usize = 10;
/// The kind and length, and a piece's sequence number.
const FRAME_HEADER_BYTES: usize = 4;
/// A frame starts with 16 bits: its length in this many, and its kind above them.
const LENGTH_BITS: u16 = 14;
const UNRELIABLE: u16 = 0;
const PIECE: u16 = 1;
const LAST_PIECE: u16 = 2;

/// Which packets have arrived. Every packet carries one, so a lost acknowledgement costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ack {
    /// The highest packet number that has arrived; 0 if none has.
    pub newest: u32,
    /// Bit n says that packet `newest - 1 - n` has arrived.
    pub earlier: u32,
    /// The steps since `newest` was read. The maximum stands for any longer time.
    pub delay: u8,
    /// The steps between the last two reads of the socket, in which `newest` may have lain unread.
    pub poll_interval: u8,
}

impl Ack {
    pub(super) fn insert(&mut self, number: u32) {
        if number > self.newest {
            let shift = number - self.newest;
            self.earlier = self.earlier.unbounded_shl(shift) | 1_u32.unbounded_shl(shift - 1);
            self.newest = number;
        } else if number < self.newest {
            self.earlier |= 1_u32.unbounded_shl(self.newest - number - 1);
        }
    }

    pub(super) fn contains(&self, number: u32) -> bool {
        number == self.newest || number < self.newest && self.earlier.unbounded_shr(self.newest - number - 1) & 1 == 1
    }
}

/// A message, or a piece of one. It holds from 1 to [`MAX_FRAME_PAYLOAD`] bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacketFrame<'a> {
    Unreliable(&'a [u8]),
    /// A piece of a reliable message. Sequence numbers count pieces, and wrap.
    Piece {
        sequence: u16,
        is_last: bool,
        bytes: &'a [u8],
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet<'a> {
    pub ack: Ack,
    pub frames: Vec<PacketFrame<'a>>,
}

impl<'a> Packet<'a> {
    pub fn encode(&self) -> Vec<u8> {
        let Ack { newest, earlier, delay, poll_interval } = self.ack;
        let mut packet = Vec::with_capacity(MAX_PACKET_BYTES - self.room());
        packet.extend(newest.to_le_bytes().into_iter().chain(earlier.to_le_bytes()).chain([delay, poll_interval]));
        for &frame in &self.frames {
            let (kind, sequence, bytes) = match frame {
                PacketFrame::Unreliable(bytes) => (UNRELIABLE, None, bytes),
                PacketFrame::Piece { sequence, is_last, bytes } => {
                    (if is_last { LAST_PIECE } else { PIECE }, Some(sequence), bytes)
                }
            };
            packet.extend((kind << LENGTH_BITS | bytes.len() as u16).to_le_bytes());
            packet.extend(sequence.into_iter().flat_map(u16::to_le_bytes));
            packet.extend_from_slice(bytes);
        }
        packet
    }

    /// Decodes untrusted bytes; `None` if they are malformed.
    pub fn decode(mut rest: &'a [u8]) -> Option<Self> {
        let (newest, earlier) = (u32::from_le_bytes(take(&mut rest)?), u32::from_le_bytes(take(&mut rest)?));
        let [delay, poll_interval] = take(&mut rest)?;
        let mut frames = Vec::new();
        while !rest.is_empty() {
            let header = u16::from_le_bytes(take(&mut rest)?);
            let (kind, length) = (header >> LENGTH_BITS, usize::from(header % (1 << LENGTH_BITS)));
            let sequence = match kind {
                UNRELIABLE => None,
                PIECE | LAST_PIECE => Some(u16::from_le_bytes(take(&mut rest)?)),
                _ => return None,
            };
            // Empty messages would pile up outside any limit on bytes.
            let bytes = rest.split_off(..length).filter(|_| (1..=MAX_FRAME_PAYLOAD).contains(&length))?;
            frames.push(match sequence {
                Some(sequence) => PacketFrame::Piece { sequence, is_last: kind == LAST_PIECE, bytes },
                None => PacketFrame::Unreliable(bytes),
            });
        }
        Some(Self { ack: Ack { newest, earlier, delay, poll_interval }, frames })
    }

    /// Adds a frame if there is room for it, and returns whether there was.
    pub(super) fn try_add(&mut self, frame: PacketFrame<'a>) -> bool {
        let fits = frame.encoded_bytes() <= self.room();
        self.frames.extend(fits.then_some(frame));
        fits
    }

    fn room(&self) -> usize {
        (MAX_PACKET_BYTES - ACK_BYTES).saturating_sub(self.frames.iter().map(PacketFrame::encoded_bytes).sum())
    }
}

impl PacketFrame<'_> {
    fn encoded_bytes(&self) -> usize {
        match self {
            Self::Unreliable(bytes) => size_of::<u16>() + bytes.len(),
            Self::Piece { bytes, .. } => FRAME_HEADER_BYTES + bytes.len(),
        }
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}
