//! Sends the room's mod to those who ask for it, a few at a time, and slowly while a match is on.

use crate::game::TICK_SECONDS;
use crate::net::link::Delivery;
use crate::net::mod_package::{SharedMod, MAX_MOD_BYTES};
use crate::net::room::{ModReply, ToGuest};
use crate::net::transport::{Connection, ConnectionId, Listener, TokenBucket};

/// How many are sent the mod at once.
const MAX_SENDING: usize = 4;
/// With those who wait for their turn.
const MAX_UPLOADS: usize = 16;
/// The bytes a second of all uploads together, between matches and during one.
const LOBBY_RATE: f32 = 320_000.0;
const MATCH_RATE: f32 = 64_000.0;
/// No more is queued on a connection that has this many bytes unacknowledged.
const MAX_BACKLOG: usize = 24_000;
/// An upload ends when its guest has been silent, or has taken nothing, for this long.
const STALL_SECONDS: f32 = 5.0;
/// Nor may a guest hold a turn by taking less than this many bytes a second.
const MIN_RATE: f32 = 2_000.0;
const QUEUED_INTERVAL_SECONDS: f32 = 1.0;

pub struct ModUploads {
    shared: SharedMod,
    /// Oldest first. The first [`MAX_SENDING`] have their turn.
    uploads: Vec<Upload>,
    /// In bytes.
    pacer: TokenBucket,
}

struct Upload {
    connection: ConnectionId,
    sent: usize,
    /// Since the guest was last sent anything.
    quiet_seconds: f32,
    turn_seconds: f32,
}

impl ModUploads {
    pub fn new(shared: SharedMod) -> Self {
        Self { shared, uploads: Vec::new(), pacer: TokenBucket::new(0.0, 0.0) }
    }

    /// Tells a connection the mod's size, and then either queues it for the files or closes it.
    pub fn answer(&mut self, id: ConnectionId, wants_files: bool, listener: &mut Listener) {
        let Some(connection) = listener.connection(id) else { return };
        let SharedMod { files, bytes } = &self.shared;
        reply(connection, ModReply::Size { files: *files as u32, bytes: bytes.len() as u32 });
        if wants_files && bytes.len() <= MAX_MOD_BYTES {
            if self.uploads.len() < MAX_UPLOADS {
                return self.uploads.push(Upload { connection: id, sent: 0, quiet_seconds: 0.0, turn_seconds: 0.0 });
            }
            reply(connection, ModReply::Busy);
        }
        listener.close(id);
    }

    /// Ends every upload, and returns their connections.
    pub fn drain(&mut self) -> impl Iterator<Item = ConnectionId> + '_ {
        self.uploads.drain(..).map(|upload| upload.connection)
    }

    pub fn tick(&mut self, is_match_on: bool, listener: &mut Listener) {
        let rate = if is_match_on { MATCH_RATE } else { LOBBY_RATE };
        self.pacer.set_limit(rate * TICK_SECONDS, rate);
        self.pacer.refill(TICK_SECONDS);
        let mut place = 0;
        self.uploads.retain_mut(|upload| {
            let goes_on =
                listener.connection(upload.connection).is_some_and(|it| upload.advance(place < MAX_SENDING, it));
            place += usize::from(goes_on);
            if !goes_on {
                listener.abort(upload.connection);
            }
            goes_on
        });
        while self.pacer.has_tokens() && self.send_chunk(listener).is_some() {}
    }

    /// Sends a chunk to whoever has waited longest for one, and can take it.
    fn send_chunk(&mut self, listener: &mut Listener) -> Option<()> {
        let mut has_room = |id| listener.connection(id).is_some_and(|it| it.channels().backlog() < MAX_BACKLOG);
        let ready = self.uploads.iter().enumerate().take(MAX_SENDING).filter(|(_, it)| has_room(it.connection));
        let (index, _) = ready.max_by(|(_, one), (_, other)| one.quiet_seconds.total_cmp(&other.quiet_seconds))?;
        let (upload, bytes) = (&mut self.uploads[index], &self.shared.bytes);
        let chunk = bytes[upload.sent..].chunks(ModReply::MAX_CHUNK_BYTES).next()?;
        reply(listener.connection(upload.connection)?, ModReply::Chunk(chunk.to_vec()));
        self.pacer.spend(chunk.len() as f32);
        (upload.sent, upload.quiet_seconds) = (upload.sent + chunk.len(), 0.0);
        if upload.sent == bytes.len() {
            listener.close(self.uploads.remove(index).connection);
        }
        Some(())
    }
}

impl Upload {
    /// Advances by a tick. Returns whether the guest still wants the mod, and keeps up. Any message means that it leaves.
    fn advance(&mut self, has_turn: bool, connection: &mut Connection) -> bool {
        self.quiet_seconds += TICK_SECONDS;
        if has_turn {
            self.turn_seconds += TICK_SECONDS;
        } else if self.quiet_seconds >= QUEUED_INTERVAL_SECONDS {
            reply(connection, ModReply::Queued);
            self.quiet_seconds = 0.0;
        }
        let is_too_slow = self.turn_seconds > STALL_SECONDS + self.sent as f32 / MIN_RATE;
        connection.receive().is_none() && connection.silence.max(self.quiet_seconds) < STALL_SECONDS && !is_too_slow
    }
}

fn reply(connection: &mut Connection, reply: ModReply) {
    connection.send(Delivery::Reliable, ToGuest::Mod(reply).encode());
}
