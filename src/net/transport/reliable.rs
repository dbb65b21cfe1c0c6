//! The reliable channel: messages go in numbered pieces, which are resent until acknowledged and put back in order.

use std::collections::VecDeque;

use super::packet::{Packet, PacketFrame, MAX_FRAME_PAYLOAD};

pub const MAX_MESSAGE_BYTES: usize = 32 * 1024;
/// The sliding window: a piece is not sent while one this many before it is unacknowledged.
const WINDOW_PIECES: usize = 96;

/// The sending end. Times are seconds on its owner's clock.
#[derive(Default)]
pub struct ReliableSender {
    /// From the oldest unacknowledged piece on, with `None` for one that has been acknowledged.
    pieces: VecDeque<Option<OutgoingPiece>>,
    first_sequence: u16,
    backlog: usize,
}

struct OutgoingPiece {
    bytes: Vec<u8>,
    is_last: bool,
    queued_at: f64,
    sent_at: Option<f64>,
}

impl OutgoingPiece {
    fn is_due(&self, resend_before: f64) -> bool {
        self.sent_at.is_none_or(|sent_at| sent_at <= resend_before)
    }
}

impl ReliableSender {
    pub fn push(&mut self, message: &[u8], now: f64) {
        let count = message.len().div_ceil(MAX_FRAME_PAYLOAD);
        self.pieces.extend(message.chunks(MAX_FRAME_PAYLOAD).zip(1..).map(|(bytes, number)| {
            Some(OutgoingPiece { bytes: bytes.to_vec(), is_last: number == count, queued_at: now, sent_at: None })
        }));
        self.backlog += message.len();
    }

    /// Whether any piece has yet to be sent, or was last sent by the time `resend_before`.
    pub fn has_due(&self, resend_before: f64) -> bool {
        self.pieces.iter().take(WINDOW_PIECES).flatten().any(|piece| piece.is_due(resend_before))
    }

    /// Adds due pieces to `packet`, oldest first, until one does not fit. Returns their sequence numbers.
    pub fn fill<'a>(&'a mut self, packet: &mut Packet<'a>, resend_before: f64, now: f64) -> Vec<u16> {
        let mut sequences = Vec::new();
        for (piece, offset) in self.pieces.iter_mut().take(WINDOW_PIECES).zip(0..) {
            let Some(piece) = piece.as_mut().filter(|piece| piece.is_due(resend_before)) else { continue };
            let sequence = self.first_sequence.wrapping_add(offset);
            if !packet.try_add(PacketFrame::Piece { sequence, is_last: piece.is_last, bytes: &piece.bytes }) {
                break;
            }
            piece.sent_at = Some(now);
            sequences.push(sequence);
        }
        sequences
    }

    pub fn acknowledge(&mut self, sequence: u16) {
        let piece = self.pieces.get_mut(sequence.wrapping_sub(self.first_sequence).into()).and_then(Option::take);
        self.backlog -= piece.map_or(0, |piece| piece.bytes.len());
        while self.pieces.front().is_some_and(Option::is_none) {
            self.pieces.pop_front();
            self.first_sequence = self.first_sequence.wrapping_add(1);
        }
    }

    /// Bytes that have yet to be acknowledged.
    pub fn backlog(&self) -> usize {
        self.backlog
    }

    /// When the oldest piece that has never been sent was queued.
    pub fn unsent_since(&self) -> Option<f64> {
        self.pieces.iter().flatten().find(|piece| piece.sent_at.is_none()).map(|piece| piece.queued_at)
    }
}

/// The receiving end.
#[derive(Default)]
pub struct ReliableReceiver {
    /// The window, from `next_sequence` on: the bytes of each piece that has arrived, and whether it ends its message.
    pieces: VecDeque<Option<(Vec<u8>, bool)>>,
    next_sequence: u16,
    /// The start of a message whose last piece has yet to come.
    partial_message: Vec<u8>,
}

impl ReliableReceiver {
    /// Takes in a piece. One outside the window is a repeat.
    pub fn insert(&mut self, sequence: u16, is_last: bool, bytes: &[u8]) {
        let offset = usize::from(sequence.wrapping_sub(self.next_sequence));
        if offset < WINDOW_PIECES {
            self.pieces.resize(self.pieces.len().max(offset + 1), None);
            self.pieces[offset].get_or_insert_with(|| (bytes.to_vec(), is_last));
        }
    }

    /// The next whole message. Calling this until it has none moves the window on.
    pub fn pop(&mut self) -> Option<Vec<u8>> {
        loop {
            let (bytes, is_last) = self.pieces.front_mut()?.take()?;
            self.pieces.pop_front();
            self.next_sequence = self.next_sequence.wrapping_add(1);
            self.partial_message.extend(bytes);
            if is_last && !self.is_overlong() {
                return Some(std::mem::take(&mut self.partial_message));
            }
        }
    }

    /// Whether a message has passed [`MAX_MESSAGE_BYTES`], after which no more are given out.
    pub fn is_overlong(&self) -> bool {
        self.partial_message.len() > MAX_MESSAGE_BYTES
    }
}
