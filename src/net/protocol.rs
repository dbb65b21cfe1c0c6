//! The messages between a client and the server.

use super::link::{Delivery, Link};
use super::wire::{BitReader, BitWriter, Malformed, Row, Table};
use crate::game::diver::Command;
use crate::game::events::Event;
use crate::game::modes::Standing;
use crate::game::players::{PlayerId, Tally, MAX_PLAYERS};
use crate::game::schools::{Cover, Hole, Shape, MAX_HOLES};
use crate::game::snapshot::{Figure, OwnDiver, Snapshot};

/// Clients get a frame on one tick in this many: 20 a second.
pub const TICKS_PER_FRAME: u32 = 3;
/// The most commands in one message. A client repeats all that the server has yet to confirm.
pub const MAX_COMMANDS: usize = 40;
/// The most commands that a client makes ahead of the server's last word, and so the most that wait there.
pub const MAX_UNCONFIRMED: usize = 64;
/// The most events in one message.
pub const MAX_EVENTS: usize = 256;
/// How many recent frames each end keeps as bases for differences.
pub const KEPT_FRAMES: usize = 32;

/// All that a client says: its latest commands.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    /// The tick of the newest frame that it has; 0 if none.
    pub frame: u32,
    /// The number of the last command here. Commands count up from 1.
    pub last_command: u32,
    /// Oldest first.
    pub commands: Vec<Command>,
}

/// What the server says.
#[derive(Clone, Debug, PartialEq)]
pub enum ToClient {
    /// Who is in the match, and which of them the client is.
    Roster {
        /// The client's own slot.
        you: PlayerId,
        /// Every player's slot and name.
        names: Vec<(PlayerId, String)>,
    },
    /// What has happened since the last such message.
    Events {
        /// The number of the first event here. A client skips any that it has had.
        first: u32,
        /// Each with its tick.
        events: Vec<(u32, Event)>,
    },
    /// The state of the match.
    Frame(Box<Frame>),
}

/// All that one client is told of one tick, as the wire has rounded it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The tick at whose end it was taken; 0 for the empty frame.
    pub tick: u32,
    /// The number of the client's last command that its diver has obeyed.
    pub last_command: u32,
    /// By how many commands the client has run ahead of the match's time.
    pub surplus: u32,
    own: Table<OwnDiver>,
    standing: Table<Standing>,
    tallies: Table<(PlayerId, Tally)>,
    figures: Table<Figure>,
    schools: Table<Shape>,
    holes: Table<Hole>,
}

impl Frame {
    /// Rounds a snapshot for one client.
    pub fn new(snapshot: &Snapshot, own: Option<OwnDiver>, last_command: u32, surplus: u32) -> Self {
        Self {
            tick: snapshot.tick,
            last_command,
            surplus,
            own: own.into_iter().collect(),
            standing: [snapshot.standing].into_iter().collect(),
            tallies: snapshot.tallies.iter().copied().collect(),
            figures: snapshot.figures.iter().copied().collect(),
            schools: snapshot.cover.schools.iter().copied().collect(),
            holes: snapshot.cover.holes.iter().copied().collect(),
        }
    }

    /// The client's diver, if it lives.
    pub fn own(&self) -> Option<OwnDiver> {
        self.own.rows().next()
    }

    /// The rest of the match.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.tick,
            standing: self.standing.rows().next().unwrap_or_default(),
            tallies: self.tallies.rows().collect(),
            figures: self.figures.rows().collect(),
            cover: Cover {
                tick: self.tick.into(),
                schools: self.schools.rows().collect(),
                holes: self.holes.rows().take(MAX_HOLES).collect(),
            },
        }
    }

    fn write(&self, base: &Self, writer: &mut BitWriter) {
        writer.number(base.tick);
        writer.number(self.tick.wrapping_sub(base.tick));
        writer.number(self.last_command.wrapping_sub(base.last_command));
        writer.number(self.surplus);
        self.own.write(&base.own, writer);
        self.standing.write(&base.standing, writer);
        self.tallies.write(&base.tallies, writer);
        self.figures.write(&base.figures, writer);
        self.schools.write(&base.schools, writer);
        self.holes.write(&base.holes, writer);
    }

    fn read<'a>(known: impl IntoIterator<Item = &'a Self>, reader: &mut BitReader) -> Result<Self, Malformed> {
        let (base_tick, empty) = (reader.number()?, Self::default());
        let base = if base_tick == 0 {
            &empty
        } else {
            known.into_iter().find(|frame| frame.tick == base_tick).ok_or(Malformed)?
        };
        Ok(Self {
            tick: base.tick.wrapping_add(reader.number()?),
            last_command: base.last_command.wrapping_add(reader.number()?),
            surplus: reader.number()?,
            own: Table::read(&base.own, reader)?,
            standing: Table::read(&base.standing, reader)?,
            tallies: Table::read(&base.tallies, reader)?,
            figures: Table::read(&base.figures, reader)?,
            schools: Table::read(&base.schools, reader)?,
            holes: Table::read(&base.holes, reader)?,
        })
    }
}

impl Input {
    /// Like every message, it opens with the number of its kind.
    const KIND: u32 = 1;

    /// Encodes it and sends it.
    pub fn send(&self, link: &mut dyn Link) {
        let mut writer = BitWriter::default();
        let header = [Self::KIND, self.frame, self.last_command, self.commands.len() as u32];
        header.into_iter().for_each(|number| writer.number(number));
        self.commands.iter().fold(None, |previous, command| {
            command.write(previous, &mut writer);
            Some(*command)
        });
        link.send(Delivery::Latest, writer.finish());
    }

    /// Decodes bytes from anyone.
    pub fn read(bytes: &[u8]) -> Result<Self, Malformed> {
        let mut reader = BitReader::new(bytes);
        if reader.number()? != Self::KIND {
            return Err(Malformed);
        }
        let (frame, last_command, mut commands) = (reader.number()?, reader.number()?, Vec::new());
        for _ in 0..reader.count(MAX_COMMANDS.min(last_command as usize))? {
            commands.push(Command::read(commands.last().copied(), &mut reader)?);
        }
        reader.finish(Self { frame, last_command, commands })
    }
}

impl ToClient {
    /// Encodes it and sends it. A frame goes as its difference from `base`, which the client must have.
    pub fn send(&self, base: Option<&Frame>, link: &mut dyn Link) {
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
            Self::Frame(frame) => {
                writer.number(2);
                frame.write(base.unwrap_or(&Frame::default()), &mut writer);
                Delivery::Latest
            }
        };
        link.send(delivery, writer.finish());
    }

    /// Decodes bytes from anyone, given the frames that have been received.
    pub fn read<'a>(bytes: &[u8], known: impl IntoIterator<Item = &'a Frame>) -> Result<Self, Malformed> {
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
            2 => Self::Frame(Box::new(Frame::read(known, &mut reader)?)),
            _ => return Err(Malformed),
        };
        reader.finish(message)
    }
}
