//! The server's state for one client: its command queue, and the baselines of its delta snapshots.

use std::collections::VecDeque;

use super::command_queue::CommandQueue;
use crate::game::components::PlayerId;
use crate::game::messages::{Command, Snapshot};
use crate::game::Game;
use crate::net::link::Link;
use crate::net::protocol::{CommandPacket, SnapshotPacket, ToClient, MAX_BASELINES};

/// Whether a client can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Connected,
    /// On a link that is full. The client is sent no effects of shots, which would crowd out its snapshots.
    Congested,
    /// Briefly out of reach, or seconds behind. The client is sent nothing, since all of it would be stale on arrival.
    Unreachable,
    /// Out of reach for some time. The player's diver is also taken out of the match.
    Away,
}

pub struct RemoteClient {
    pub player: PlayerId,
    pub presence: Presence,
    link: Box<dyn Link>,
    commands: CommandQueue,
    has_latest_roster: bool,
    /// The snapshots that were last sent, oldest first.
    baselines: VecDeque<SnapshotPacket>,
    /// The tick of the newest snapshot that the client has acknowledged.
    acked_snapshot: u32,
}

impl RemoteClient {
    pub fn new(link: impl Link + 'static, player: PlayerId) -> Self {
        Self {
            player,
            presence: Presence::Connected,
            link: Box::new(link),
            commands: CommandQueue::default(),
            has_latest_roster: false,
            baselines: VecDeque::new(),
            acked_snapshot: 0,
        }
    }

    /// Queues every command that has arrived.
    pub fn receive_commands(&mut self) {
        while let Some(bytes) = self.link.receive() {
            if let Ok(CommandPacket { acked_snapshot, last_command, commands }) = CommandPacket::read(&bytes) {
                self.acked_snapshot = self.acked_snapshot.max(acked_snapshot);
                self.commands.receive(last_command, &commands);
            }
        }
    }

    pub fn is_disconnected(&self) -> bool {
        self.link.is_closed()
    }

    /// Appends the client's commands for one tick.
    pub fn take_due_commands(&mut self, commands: &mut Vec<(PlayerId, Command)>) {
        self.commands.take_due(|command| commands.push((self.player, command)));
    }

    pub fn send_roster(&mut self, names: &[(PlayerId, String)], has_changed: bool) {
        self.has_latest_roster &= !has_changed;
        if self.is_connected() && !self.has_latest_roster {
            self.has_latest_roster = true;
            self.send(&ToClient::Roster { you: self.player, names: names.to_vec() });
        }
    }

    pub fn send(&mut self, message: &ToClient) {
        match message {
            ToClient::Events { first, events } if self.presence == Presence::Congested => {
                let events = Vec::from_iter(events.iter().copied().filter(|(_, event)| !event.is_effect_of_shot()));
                if !events.is_empty() {
                    ToClient::Events { first: *first, events }.send(None, &mut *self.link);
                }
            }
            _ if self.is_connected() => message.send(None, &mut *self.link),
            _ => {}
        }
    }

    pub fn send_snapshot(&mut self, game: &Game, snapshot: &Snapshot) {
        if !self.is_connected() {
            return;
        }
        let packet = SnapshotPacket::new(
            snapshot,
            game.own_diver(self.player),
            self.commands.last_applied(),
            self.commands.surplus(),
        );
        let baseline = self.baselines.iter().find(|sent| sent.tick == self.acked_snapshot);
        ToClient::Snapshot(Box::new(packet.clone())).send(baseline, &mut *self.link);
        if self.baselines.len() == MAX_BASELINES {
            self.baselines.pop_front();
        }
        self.baselines.push_back(packet);
    }

    fn is_connected(&self) -> bool {
        matches!(self.presence, Presence::Connected | Presence::Congested)
    }
}
