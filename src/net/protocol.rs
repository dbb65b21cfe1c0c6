//! The messages of a match: commands from a client; delta snapshots, events and the roster from the server.

use super::link::{Delivery, Link};
use super::wire::{BitReader, BitWriter, DeltaTable, MalformedMessage, NetFields};
use crate::game::components::{PlayerId, MAX_PLAYERS};
use crate::game::messages::{Command, EntityState, Event, OwnDiver, Snapshot};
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
/// How many recent snapshots each end keeps as baselines for delta coding.
pub const MAX_BASELINES: usize = 32;

/// The only message from a client: its unacknowledged commands, and its acknowledgement of a snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandPacket {
    /// The tick of the newest snapshot that the client has, which the server takes as the next baseline; 0 if none.
    pub acked_snapshot: u32,
    /// The sequence number of the last of `commands`. Commands count up from 1.
    pub last_command: u32,
    /// Oldest first.
    pub commands: Vec<Command>,
}

/// A message from the server.
#[derive(Clone, Debug, PartialEq)]
pub enum ToClient {
    /// Who is in the match, and which of them the client is.
    Roster {
        /// The client's own slot.
        you: PlayerId,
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
    own_diver: DeltaTable<OwnDiver>,
    match_state: DeltaTable<MatchState>,
    players: DeltaTable<(PlayerId, PlayerState)>,
    entities: DeltaTable<EntityState>,
    schools: DeltaTable<SchoolShape>,
    holes: DeltaTable<Hole>,
}

impl SnapshotPacket {
    /// Quantises a snapshot for one client.
    pub fn new(snapshot: &Snapshot, own: Option<OwnDiver>, acked_command: u32, surplus: u32) -> Self {
        Self {
            tick: snapshot.tick,
            acked_command,
            surplus,
            own_diver: own.into_iter().collect(),
            match_state: [snapshot.match_state].into_iter().collect(),
            players: snapshot.players.iter().copied().collect(),
            entities: snapshot.entities.iter().copied().collect(),
            schools: snapshot.cover.schools.iter().copied().collect(),
            holes: snapshot.cover.holes.iter().copied().collect(),
        }
    }

    /// The client's diver, if it lives.
    pub fn own_diver(&self) -> Option<OwnDiver> {
        self.own_diver.rows().next()
    }

    /// The dequantised state of the match.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.tick,
            match_state: self.match_state.rows().next().unwrap_or_default(),
            players: self.players.rows().collect(),
            entities: self.entities.rows().collect(),
            cover: Cover {
                tick: self.tick.into(),
                schools: self.schools.rows().collect(),
                holes: self.holes.rows().take(MAX_HOLES).collect(),
            },
        }
    }

    fn write(&self, baseline: &Self, writer: &mut BitWriter) {
        writer.number(baseline.tick);
        writer.number(self.tick.wrapping_sub(baseline.tick));
        writer.number(self.acked_command.wrapping_sub(baseline.acked_command));
        writer.number(self.surplus);
        self.own_diver.write(&baseline.own_diver, writer);
        self.match_state.write(&baseline.match_state, writer);
        self.players.write(&baseline.players, writer);
        self.entities.write(&baseline.entities, writer);
        self.schools.write(&baseline.schools, writer);
        self.holes.write(&baseline.holes, writer);
    }

    fn read<'a>(
        baselines: impl IntoIterator<Item = &'a Self>,
        reader: &mut BitReader,
    ) -> Result<Self, MalformedMessage> {
        let (baseline_tick, empty) = (reader.number()?, Self::default());
        let baseline = if baseline_tick == 0 {
            &empty
        } else {
            baselines.into_iter().find(|frame| frame.tick == baseline_tick).ok_or(MalformedMessage)?
        };
        Ok(Self {
            tick: baseline.tick.wrapping_add(reader.number()?),
            acked_command: baseline.acked_command.wrapping_add(reader.number()?),
            surplus: reader.number()?,
            own_diver: DeltaTable::read(&baseline.own_diver, reader)?,
            match_state: DeltaTable::read(&baseline.match_state, reader)?,
            players: DeltaTable::read(&baseline.players, reader)?,
            entities: DeltaTable::read(&baseline.entities, reader)?,
            schools: DeltaTable::read(&baseline.schools, reader)?,
            holes: DeltaTable::read(&baseline.holes, reader)?,
        })
    }
}

impl CommandPacket {
    /// The message's kind, which is the first number of every message.
    const KIND: u32 = 1;

    /// Encodes the packet and sends it unreliably.
    pub fn send(&self, link: &mut dyn Link) {
        let mut writer = BitWriter::default();
        let header = [Self::KIND, self.acked_snapshot, self.last_command, self.commands.len() as u32];
        header.into_iter().for_each(|number| writer.number(number));
        self.commands.iter().fold(None, |previous, command| {
            command.write(previous, &mut writer);
            Some(*command)
        });
        link.send(Delivery::Unreliable, writer.finish());
    }

    /// Decodes untrusted bytes.
    pub fn read(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        let mut reader = BitReader::new(bytes);
        if reader.number()? != Self::KIND {
            return Err(MalformedMessage);
        }
        let (acked_snapshot, last_command, mut commands) = (reader.number()?, reader.number()?, Vec::new());
        for _ in 0..reader.count(MAX_COMMANDS.min(last_command as usize))? {
            commands.push(Command::read(commands.last().copied(), &mut reader)?);
        }
        reader.finish(Self { acked_snapshot, last_command, commands })
    }
}

impl ToClient {
    /// Encodes the message and sends it. A snapshot goes as a delta against `baseline`, which the client must have.
    pub fn send(&self, baseline: Option<&SnapshotPacket>, link: &mut dyn Link) {
        let mut writer = BitWriter::default();
        let delivery = match self {
            Self::Roster { you, names } => {
                [0, you.0.into()].into_iter().for_each(|number| writer.number(number));
                writer.list(names, |(id, name), writer| {
                    writer.number(id.0.into());
                    writer.text(name);
                });
                Delivery::Reliable
            }
            Self::Events { first, events } => {
                [1, *first, events.len() as u32].into_iter().for_each(|number| writer.number(number));
                events.iter().fold(0, |previous, &(tick, event)| {
                    writer.number(tick.wrapping_sub(previous));
                    event.write(None, &mut writer);
                    tick
                });
                Delivery::Reliable
            }
            Self::Snapshot(frame) => {
                writer.number(2);
                frame.write(baseline.unwrap_or(&SnapshotPacket::default()), &mut writer);
                Delivery::Unreliable
            }
        };
        link.send(delivery, writer.finish());
    }

    /// Decodes untrusted bytes. `baselines` are the snapshots that have been received.
    pub fn read<'a>(
        bytes: &[u8],
        baselines: impl IntoIterator<Item = &'a SnapshotPacket>,
    ) -> Result<Self, MalformedMessage> {
        let mut reader = BitReader::new(bytes);
        let slot = |reader: &mut BitReader| reader.count(MAX_PLAYERS - 1).map(|slot| PlayerId(slot as u8));
        let message = match reader.number()? {
            0 => {
                let you = slot(&mut reader)?;
                Self::Roster { you, names: reader.list(MAX_PLAYERS, |reader| Ok((slot(reader)?, reader.name()?)))? }
            }
            1 => {
                let (first, mut tick) = (reader.number()?, 0_u32);
                let events = (0..reader.count(MAX_EVENTS)?).map(|_| {
                    tick = tick.wrapping_add(reader.number()?);
                    Ok((tick, Event::read(None, &mut reader)?))
                });
                Self::Events { first, events: events.collect::<Result<_, _>>()? }
            }
            2 => Self::Snapshot(Box::new(SnapshotPacket::read(baselines, &mut reader)?)),
            _ => return Err(MalformedMessage),
        };
        reader.finish(message)
    }
}
