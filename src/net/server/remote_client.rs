//! The server's state for one client: its command queue, whom it follows, and the baselines of its delta snapshots.

use std::collections::VecDeque;

use super::command_queue::CommandQueue;
use crate::game::components::{PlayerId, MAX_REWIND_TICKS};
use crate::game::messages::{Command, Event, Feat, Mark, MarkAim, OwnDiver, Snapshot};
use crate::game::rules::interest::{killed_by, Interest, Situation};
use crate::game::TICK_SECONDS;
use crate::net::link::Link;
use crate::net::protocol::{CommandPacket, SnapshotPacket, ToClient, MAX_BASELINES, MAX_EVENTS, MAX_FEATS};
use crate::net::transport::TokenBucket;

/// The peak of a client's lag falls by this many ticks with each command: a tick a second.
const LAG_DECAY: f32 = 1.0 / 60.0;

/// A player can make three marks at once, and then one in two seconds.
const MARK_LIMIT: TokenBucket = TokenBucket::new(3.0, 0.5);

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

/// What a client is to the match. No two clients have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientRole {
    Player(PlayerId),
    /// One without a slot, and its serial number.
    Watcher(u32),
}

impl ClientRole {
    pub fn player(self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(player),
            Self::Watcher(_) => None,
        }
    }
}

impl From<PlayerId> for ClientRole {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

pub struct RemoteClient {
    pub role: ClientRole,
    pub presence: Presence,
    link: Box<dyn Link>,
    commands: CommandQueue,
    has_latest_roster: bool,
    /// The snapshots that were last sent, oldest first.
    baselines: VecDeque<SnapshotPacket>,
    /// The tick of the newest snapshot that the client has acknowledged.
    acked_snapshot: u32,
    /// Whom the client last asked to follow, and whom it does.
    follow_request: Option<PlayerId>,
    followed: Option<PlayerId>,
    /// The serial number of the client's latest mark, and the mark until it is taken.
    mark_serial: u32,
    pending_mark: Option<MarkAim>,
    mark_limit: TokenBucket,
    /// The recent peak of how many ticks a command is applied after the moment that the client's screen showed.
    lag_ticks: f32,
    /// Each client's events are numbered apart, since a gap would tell of an event that was kept from it.
    events_sent: u32,
    /// The player's feats, while the client cannot be reached.
    unsent_feats: Vec<Feat>,
    feats_sent: u32,
}

impl RemoteClient {
    pub fn new(link: impl Link + 'static, role: ClientRole) -> Self {
        Self {
            role,
            presence: Presence::Connected,
            link: Box::new(link),
            commands: CommandQueue::default(),
            has_latest_roster: false,
            baselines: VecDeque::new(),
            acked_snapshot: 0,
            follow_request: None,
            followed: None,
            mark_serial: 0,
            pending_mark: None,
            mark_limit: MARK_LIMIT,
            lag_ticks: 0.0,
            events_sent: 0,
            unsent_feats: Vec::new(),
            feats_sent: 0,
        }
    }

    /// Starts afresh on a new link. Events and feats count on, in case the same client is at its end.
    pub fn relink(&mut self, link: impl Link + 'static) {
        let unsent_feats = std::mem::take(&mut self.unsent_feats);
        *self = Self {
            events_sent: self.events_sent,
            feats_sent: self.feats_sent,
            unsent_feats,
            ..Self::new(link, self.role)
        };
    }

    /// Queues every command that has arrived. Call it once a tick.
    pub fn receive_commands(&mut self) {
        self.mark_limit.refill(TICK_SECONDS);
        while let Some(bytes) = self.link.receive() {
            if let Ok(CommandPacket { acked_snapshot, last_command, commands, follow, mark }) =
                CommandPacket::read(&bytes)
            {
                if acked_snapshot >= self.acked_snapshot {
                    self.follow_request = follow;
                }
                if let Some((serial, aim)) = mark.filter(|&(serial, _)| serial > self.mark_serial) {
                    (self.mark_serial, self.pending_mark) = (serial, Some(aim));
                }
                self.acked_snapshot = self.acked_snapshot.max(acked_snapshot);
                self.commands.receive(last_command, &commands);
            }
        }
    }

    pub fn is_disconnected(&self) -> bool {
        self.link.is_closed()
    }

    /// Appends the client's commands for the tick after `last_tick`.
    pub fn take_due_commands(&mut self, last_tick: u32, commands: &mut Vec<(PlayerId, Command)>) {
        let Some(player) = self.role.player() else { return };
        let (first, applied_before) = (commands.len(), self.commands.last_applied());
        self.commands.take_due(|command| commands.push((player, command)));
        // The queue repeats the last command of a client that is silent, as the dead are. That says nothing of lag.
        if let Some((_, command)) = commands.get(first).filter(|_| self.commands.last_applied() != applied_before) {
            let lag = (f64::from(last_tick) + 1.0 - command.view_tick()) as f32;
            self.lag_ticks = lag.max(self.lag_ticks - LAG_DECAY).clamp(0.0, MAX_REWIND_TICKS as f32);
        }
    }

    pub fn send_roster(&mut self, names: &[(PlayerId, String)], has_changed: bool) {
        self.has_latest_roster &= !has_changed;
        if self.is_connected() && !self.has_latest_roster {
            self.has_latest_roster = true;
            self.send(&ToClient::Roster { you: self.role.player(), names: names.to_vec() });
        }
    }

    fn send(&mut self, message: &ToClient) {
        if self.is_connected() {
            message.send(None, &mut *self.link);
        }
    }

    /// How far the client's predicted diver runs ahead of the moment that its screen shows.
    pub fn lag_seconds(&self) -> f32 {
        self.lag_ticks * TICK_SECONDS
    }

    /// The mark that the client has asked for since the last call, and its player, unless it marks too often.
    pub fn take_mark(&mut self) -> Option<(PlayerId, MarkAim)> {
        self.role.player().zip(self.pending_mark.take()).filter(|_| self.mark_limit.try_take())
    }

    /// Grants the client's request to follow, if the rules allow it. A watcher always follows someone.
    pub fn choose_followed(&mut self, snapshot: &Snapshot) {
        let own = self.role.player();
        let players = || snapshot.players.iter().map(|&(id, _)| id);
        let anyone = self.followed.into_iter().chain(players().filter(|&id| snapshot.is_up(id))).chain(players());
        let mut choices = self.follow_request.into_iter().chain(anyone.filter(|_| own.is_none()));
        self.followed = choices.find(|&other| snapshot.may_follow(own, other));
    }

    /// The player whose knowledge the client is sent. Only the watcher of a match with no divers has none.
    pub fn viewer(&self) -> Option<PlayerId> {
        self.followed.or(self.role.player())
    }

    /// Sends what `interest` lets through of `events`, each of which comes with its tick.
    pub fn send_events(&mut self, events: &[(u32, Event)], interest: &Interest, situation: Situation) {
        let perceive = |&(tick, event): &(u32, Event)| Some((tick, interest.perceive(event, situation)?));
        let fits = |(_, event): &&(u32, Event)| self.presence != Presence::Congested || !event.is_effect_of_shot();
        let killer = self.viewer().and_then(|viewer| killed_by(viewer, events, situation.snapshot));
        let events = Vec::from_iter(events.iter().filter(fits).filter_map(perceive).chain(killer));
        for chunk in events.chunks(MAX_EVENTS) {
            let first = self.events_sent;
            self.events_sent = first.wrapping_add(chunk.len() as u32);
            self.send(&ToClient::Events { first, events: chunk.to_vec() });
        }
    }

    /// Sends the player's own among `feats`, and any that have had to wait.
    pub fn send_feats(&mut self, feats: &[(PlayerId, Feat)]) {
        let own = feats.iter().filter(|&&(player, _)| self.role == player.into()).map(|&(_, feat)| feat);
        self.unsent_feats.extend(own.take(MAX_FEATS - self.unsent_feats.len()));
        if self.is_connected() && !self.unsent_feats.is_empty() {
            let (first, feats) = (self.feats_sent, std::mem::take(&mut self.unsent_feats));
            self.feats_sent = first.wrapping_add(feats.len() as u32);
            self.send(&ToClient::Feats { first, feats });
        }
    }

    /// Sends what `interest` lets through of the `whole` match. `diver` is the client's own.
    pub fn send_snapshot<'a>(
        &mut self,
        diver: Option<OwnDiver>,
        interest: &Interest,
        marks: impl Iterator<Item = &'a Mark>,
        whole: &SnapshotPacket,
    ) {
        if !self.is_connected() {
            return;
        }
        let mut packet = whole.for_client(interest, diver, self.commands.last_applied(), self.commands.surplus());
        packet.followed = self.followed;
        packet.set_marks(marks);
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
