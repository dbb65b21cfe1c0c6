//! The message link between a client and the server, and its in-memory form.

use std::sync::mpsc::{channel, Receiver, Sender, TryRecvError};

/// The delivery guarantee that a message needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The message arrives once, and in order with other reliable messages.
    Reliable,
    /// The message may be lost or overtaken, since a later one will replace it.
    Unreliable,
}

/// One end of a connection. No call blocks.
pub trait Link: Send {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>);
    /// The next message that has arrived.
    fn receive(&mut self) -> Option<Vec<u8>>;
    /// Whether the other end is known to be gone.
    fn is_closed(&self) -> bool;
    /// A number that changes when a new server replaces the other end. From then on, no message of the old one arrives.
    fn generation(&self) -> u32 {
        0
    }
}

/// A lossless link within one process.
pub struct MemoryLink {
    sender: Sender<(Delivery, Vec<u8>)>,
    receiver: Receiver<(Delivery, Vec<u8>)>,
    closed: bool,
}

impl MemoryLink {
    /// Two ends that are joined to each other.
    pub fn pair() -> (Self, Self) {
        let ((to_second, from_first), (to_first, from_second)) = (channel(), channel());
        let end = |sender, receiver| Self { sender, receiver, closed: false };
        (end(to_second, from_second), end(to_first, from_first))
    }

    /// The next message and the delivery that it was sent with, for a relay to pass on.
    pub fn receive_with_delivery(&mut self) -> Option<(Delivery, Vec<u8>)> {
        self.receiver.try_recv().inspect_err(|&error| self.closed = error == TryRecvError::Disconnected).ok()
    }
}

impl Link for MemoryLink {
    fn send(&mut self, delivery: Delivery, message: Vec<u8>) {
        // A lost peer shows in `receive`, once all that it sent has been read.
        _ = self.sender.send((delivery, message));
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        self.receive_with_delivery().map(|(_, message)| message)
    }

    fn is_closed(&self) -> bool {
        self.closed
    }
}
