//! The server's end of one client.

use std::collections::VecDeque;

use super::inbox::Inbox;
use crate::game::diver::Command;
use crate::game::players::PlayerId;
use crate::game::snapshot::Snapshot;
use crate::game::Game;
use crate::net::link::Link;
use crate::net::protocol::{Frame, Input, ToClient, KEPT_FRAMES};

/// Whether a client can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It can.
    Here,
    /// Not just now. It is sent nothing, since all of it would be stale by the time that it arrived.
    Unreachable,
    /// Not for some time. Its diver is out of the match too.
    Away,
}

pub struct Peer {
    pub player: PlayerId,
    pub presence: Presence,
    link: Box<dyn Link>,
    inbox: Inbox,
    knows_roster: bool,
    /// Recent frames, oldest first, as bases for the next.
    sent: VecDeque<Frame>,
    /// The tick of the newest of them that it has.
    confirmed: u32,
}

impl Peer {
    pub fn new(link: impl Link + 'static, player: PlayerId) -> Self {
        Self {
            player,
            presence: Presence::Here,
            link: Box::new(link),
            inbox: Inbox::default(),
            knows_roster: false,
            sent: VecDeque::new(),
            confirmed: 0,
        }
    }

    /// Reads all that it has sent.
    pub fn listen(&mut self) {
        while let Some(bytes) = self.link.receive() {
            if let Ok(Input { frame, last_command, commands }) = Input::read(&bytes) {
                self.confirmed = self.confirmed.max(frame);
                self.inbox.receive(last_command, &commands);
            }
        }
    }

    pub fn is_gone(&self) -> bool {
        self.link.is_closed()
    }

    /// Adds its commands for one tick.
    pub fn give_commands(&mut self, commands: &mut Vec<(PlayerId, Command)>) {
        self.inbox.take_due(|command| commands.push((self.player, command)));
    }

    pub fn tell_roster(&mut self, names: &[(PlayerId, String)], has_changed: bool) {
        self.knows_roster &= !has_changed;
        if self.is_here() && !self.knows_roster {
            self.knows_roster = true;
            self.tell(&ToClient::Roster { you: self.player, names: names.to_vec() });
        }
    }

    pub fn tell(&mut self, message: &ToClient) {
        if self.is_here() {
            message.send(None, &mut *self.link);
        }
    }

    pub fn tell_frame(&mut self, game: &Game, snapshot: &Snapshot) {
        if !self.is_here() {
            return;
        }
        let frame = Frame::new(snapshot, game.own_diver(self.player), self.inbox.last_obeyed(), self.inbox.surplus());
        let base = self.sent.iter().find(|sent| sent.tick == self.confirmed);
        ToClient::Frame(Box::new(frame.clone())).send(base, &mut *self.link);
        if self.sent.len() == KEPT_FRAMES {
            self.sent.pop_front();
        }
        self.sent.push_back(frame);
    }

    fn is_here(&self) -> bool {
        self.presence == Presence::Here
    }
}
