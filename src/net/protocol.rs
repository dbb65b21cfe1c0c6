//! The messages of a match: commands from a client; delta snapshots, events and the roster from the server.

use std::borrow::Cow;

use super::link::{Delivery, Link};
use super::wire::codecs::{Boxed, DeltaList, List, Name, Nested, Optional, Quantised, Since, UpTo, Whole};
use super::wire::{net_message, BitReader, BitWriter, DeltaTable, MalformedMessage, MessageCodec};
use crate::game::components::{PlayerId, MAX_PLAYERS};
use crate::game::messages::{Command, EntityState, Event, Feat, Mark, MarkAim, OwnDiver, Snapshot};
use crate::game::rules::interest::Interest;
use crate::game::state::{Cover, Hole, MatchState, PlayerState, SchoolShape, MAX_HOLES};

/// Clients get a snapshot on one tick in this many: 20 a second.
pub const TICKS_PER_SNAPSHOT: u32 = 3;
/// The most commands in one packet. A client resends its unacknowledged commands in every packet, so a lost packet
/// loses no input.
pub const MAX_COMMANDS: usize = 40;
/// The most commands that a client predicts beyond the last acknowledged one, and so the most that the server queues.
pub const MAX_UNACKED_COMMANDS: usize = 64;
/// The most events in one message.
pub const MAX_EVENTS: usize = 256;
/// The most feats that wait to be sent to a client, or to be counted by it.
pub const MAX_FEATS: usize = 256;
/// How many recent snapshots each end keeps as baselines for delta coding.
pub const MAX_BASELINES: usize = 32;

/// The only message from a client: its unacknowledged commands, and its acknowledgement of a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandPacket {
    /// The tick of the newest snapshot that the client has, which the server takes as the next baseline; 0 if none.
    pub acked_snapshot: u32,
    /// The sequence number of the last of `commands`. Commands count up from 1.
    pub last_command: u32,
    /// Oldest first.
    pub commands: Vec<Command>,
    /// The player whom the client wants to follow.
    pub follow: Option<PlayerId>,
    /// A mark, after its serial number. It is repeated for a moment, in case packets are lost.
    pub mark: Option<(u32, MarkAim)>,
}

net_message!(
    struct CommandPacket {
        acked_snapshot: Whole,
        last_command: Whole,
        commands: DeltaList(MAX_COMMANDS),
        follow: Optional(Nested),
        mark: Optional((Whole, Quantised)),
    }
);

impl CommandPacket {
    /// Encodes the packet and sends it unreliably.
    pub fn send(&self, link: &mut dyn Link) {
        link.send(Delivery::Unreliable, Nested.encode(self));
    }

    /// Decodes untrusted bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let packet: Self = Nested.decode(bytes)?;
        (packet.commands.len() <= packet.last_command as usize).then_some(packet).ok_or(MalformedMessage)
    }
}

/// A message from the server.
#[derive(Clone, Debug, PartialEq)]
pub enum ToClient {
    /// Who is in the match, and which of them the client is.
    Roster {
        /// The client's own slot; `None` for a watcher.
        you: Option<PlayerId>,
        /// Every player's slot and name.
        names: Vec<(PlayerId, String)>,
    },
    /// The events since the last such message.
    Events {
        /// The sequence number of the first event here. A client skips any that it already has.
        first: u32,
        /// Each event with its tick.
        events: Vec<(u32, Event)>,
    },
    Snapshot(Box<SnapshotPacket>),
    /// What the client's own player has done since the last such message. Unlike events, these are never too late.
    Feats {
        /// The sequence number of the first feat here, as for events.
        first: u32,
        feats: Vec<Feat>,
    },
}

net_message!(enum ToClient, with baselines: Baselines<'_> {
    Roster { you: Optional(Nested), names: List(MAX_PLAYERS, (Nested, Name)) },
    Events { first: Whole, events: TimedEvents },
    Snapshot(packet: Boxed(*baselines)),
    Feats { first: Whole, feats: List(MAX_FEATS, Quantised) },
});
net_message!(struct PlayerId { 0: UpTo(MAX_PLAYERS as u8 - 1) });

impl ToClient {
    /// Encodes the message and sends it. A snapshot goes as a delta against `baseline`, which the client must have.
    pub fn send(&self, baseline: Option<&SnapshotPacket>, link: &mut dyn Link) {
        let delivery = match self {
            Self::Roster { .. } | Self::Events { .. } | Self::Feats { .. } => Delivery::Reliable,
            Self::Snapshot(_) => Delivery::Unreliable,
        };
        link.send(delivery, Baselines(baseline.map_or(&[], std::slice::from_ref)).encode(self));
    }

    /// Decodes untrusted bytes. `baselines` are the snapshots that have been received.
    pub fn read(bytes: &[u8], baselines: &[SnapshotPacket]) -> Result<Self, MalformedMessage> {
        Baselines(baselines).decode(bytes)
    }
}

/// The codec of a list of events, each after the number of ticks since the one before.
struct TimedEvents;

impl MessageCodec<Vec<(u32, Event)>> for TimedEvents {
    fn write(&self, events: &Vec<(u32, Event)>, writer: &mut BitWriter) {
        writer.number(events.len() as u32);
        let mut previous_tick = 0;
        for timed_event in events {
            (Since(previous_tick), Quantised).write(timed_event, writer);
            previous_tick = timed_event.0;
        }
    }

    fn read(&self, reader: &mut BitReader) -> Result<Vec<(u32, Event)>, MalformedMessage> {
        let mut events = Vec::new();
        for _ in 0..reader.count(MAX_EVENTS)? {
            let previous_tick = events.last().map_or(0, |&(tick, _)| tick);
            events.push((Since(previous_tick), Quantised).read(reader)?);
        }
        Ok(events)
    }
}

/// One client's view of one tick, quantised for the wire. It is sent as a delta against a baseline that the client has
/// acknowledged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SnapshotPacket {
    /// The tick at whose end the snapshot was taken; 0 for the empty baseline.
    pub tick: u32,
    /// The sequence number of the client's last command that the server has applied.
    pub acked_command: u32,
    /// By how many commands the client has run ahead of the match's time.
    pub surplus: u32,
    /// The player whose knowledge this is, if not the client's own.
    pub followed: Option<PlayerId>,
    own_diver: DeltaTable<OwnDiver>,
    match_state: DeltaTable<MatchState>,
    players: DeltaTable<(PlayerId, PlayerState)>,
    entities: DeltaTable<EntityState>,
    schools: DeltaTable<SchoolShape>,
    holes: DeltaTable<Hole>,
    marks: DeltaTable<Mark>,
}

// A baseline's table is the codec of the same table in a later packet.
net_message!(struct SnapshotPacket, with baseline: SnapshotPacket {
    tick: Since(baseline.tick),
    acked_command: Since(baseline.acked_command),
    surplus: Whole,
    followed: Optional(Nested),
    own_diver: baseline.own_diver,
    match_state: baseline.match_state,
    players: baseline.players,
    entities: baseline.entities,
    schools: baseline.schools,
    holes: baseline.holes,
    marks: baseline.marks,
});

impl SnapshotPacket {
    /// Quantises all of a snapshot.
    #[deny(unused_variables, reason = "every part of a snapshot travels, or is named as not sent")]
    pub fn new(snapshot: &Snapshot, own_diver: Option<OwnDiver>, acked_command: u32, surplus: u32) -> Self {
        let Snapshot { tick, match_state, players, entities, cover } = snapshot;
        // The receiver takes the cover's tick from the packet's.
        let Cover { tick: _not_sent, schools, holes } = cover;
        Self {
            tick: *tick,
            acked_command,
            surplus,
            followed: None,
            own_diver: DeltaTable::from_iter(&own_diver),
            match_state: DeltaTable::from_iter([match_state]),
            players: DeltaTable::from_iter(players),
            entities: DeltaTable::from_iter(entities),
            schools: DeltaTable::from_iter(schools),
            holes: DeltaTable::from_iter(holes),
            marks: DeltaTable::default(),
        }
    }

    /// What one client may know of this packet. Quantising the match once, and cutting it down for each client, is far
    /// cheaper than quantising each one's view.
    pub fn for_client(
        &self,
        interest: &Interest,
        own_diver: Option<OwnDiver>,
        acked_command: u32,
        surplus: u32,
    ) -> Self {
        Self {
            tick: self.tick,
            acked_command,
            surplus,
            followed: None,
            own_diver: DeltaTable::from_iter(&own_diver),
            match_state: self.match_state.clone(),
            players: self.players.clone(),
            entities: self.entities.edited(interest.hidden_entities(), interest.stale_pickups()),
            schools: self.schools.clone(),
            holes: self.holes.edited(interest.hidden_holes(), []),
            marks: self.marks.clone(),
        }
    }

    /// Adds the marks that the client is shown, in order of slot.
    pub fn set_marks<'a>(&mut self, marks: impl Iterator<Item = &'a Mark>) {
        self.marks = marks.collect();
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> + '_ {
        self.marks.values().take(MAX_PLAYERS)
    }

    /// The client's diver, if it lives.
    pub fn own_diver(&self) -> Option<OwnDiver> {
        self.own_diver.values().next()
    }

    /// The dequantised state of the match.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.tick,
            match_state: self.match_state.values().next().unwrap_or_default(),
            players: self.players.values().collect(),
            entities: self.entities.values().collect(),
            cover: Cover {
                tick: self.tick.into(),
                schools: self.schools.values().collect(),
                holes: self.holes.values().take(MAX_HOLES).collect(),
            },
        }
    }
}

/// The snapshots that both ends have. As a codec, it writes a snapshot as a delta against the last of them, or against
/// the empty one, after that baseline's tick. It reads a delta against any of them.
#[derive(Clone, Copy)]
struct Baselines<'a>(&'a [SnapshotPacket]);

impl MessageCodec<SnapshotPacket> for Baselines<'_> {
    fn write(&self, packet: &SnapshotPacket, writer: &mut BitWriter) {
        let baseline = self.0.last().map_or_else(Cow::default, Cow::Borrowed);
        writer.number(baseline.tick);
        baseline.write(packet, writer);
    }

    fn read(&self, reader: &mut BitReader) -> Result<SnapshotPacket, MalformedMessage> {
        match reader.number()? {
            0 => SnapshotPacket::default().read(reader),
            tick => self.0.iter().find(|baseline| baseline.tick == tick).ok_or(MalformedMessage)?.read(reader),
        }
    }
}
