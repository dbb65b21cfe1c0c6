//! The client of a match: it sends commands, predicts its own diver, interpolates every other entity, and releases
//! events when the interpolated view reaches them.

mod interpolation;
mod prediction;

use std::sync::Arc;

use glam::Vec3;
use interpolation::InterpolationBuffer;
use prediction::Prediction;

use super::link::Link;
use super::protocol::{CommandPacket, SnapshotPacket, ToClient, MAX_BASELINES, MAX_EVENTS, MAX_FEATS};
use crate::engine::profile::scope;
use crate::game::components::{DiverRules, PlayerId};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{Command, Event, Feat, Mark, MarkAim, OwnDiver, Snapshot};
use crate::game::rules::StepEvents;
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::game::TICK_SECONDS;

/// A longer frame counts as this many seconds, so that one stall cannot flood the server with commands.
const MAX_FRAME_SECONDS: f32 = 0.5;
/// The surplus of queued commands at the server that causes no slowdown: it absorbs jitter.
const TOLERATED_SURPLUS: u32 = 2;
/// Each surplus command beyond [`TOLERATED_SURPLUS`] slows the diver's time by this fraction, down to half speed.
const SLOWDOWN_PER_COMMAND: f32 = 1.0 / 40.0;
/// An effect, such as a flash or a bang, is dropped when it is this many ticks late. The limit allows for two frames a
/// second, or two lost packets.
const MAX_EFFECT_AGE_TICKS: f64 = 45.0;
/// News, such as a death or a new wave, is dropped when it is this many ticks late.
const MAX_NEWS_AGE_TICKS: f64 = 300.0;

/// A mark is repeated in this many packets, in case some are lost.
const MARK_REPEATS: u8 = 20;

/// Every player's slot and name.
type Names = Vec<(PlayerId, String)>;

/// One player's end of a match.
pub struct Client {
    /// The rules that prediction uses. They must equal the server's.
    pub content: Arc<Content>,
    /// The level that prediction collides with.
    pub level: Arc<Level>,
    link: Box<dyn Link>,
    /// The link's generation, when it was last read.
    link_generation: u32,
    /// Set from a change of server until the new one's match can be shown.
    handover: Option<Handover>,
    /// How often the shown match has passed to a new server.
    handovers: u32,
    player: Option<PlayerId>,
    names: Names,
    has_roster: bool,
    /// Whom the client asks to follow, and whose knowledge the newest snapshot is, if not its own.
    follow_request: Option<PlayerId>,
    followed: Option<PlayerId>,
    /// The player's latest mark after its serial number, and in how many more packets to send it.
    mark_request: (u32, MarkAim),
    mark_repeats: u8,
    marks: Vec<Mark>,
    /// The newest snapshots, oldest first, against which the next deltas are decoded.
    baselines: Vec<SnapshotPacket>,
    prediction: Prediction,
    interpolation: InterpolationBuffer,
    /// The id of the player's latest body, living or dead.
    body_id: Option<u32>,
    /// Seconds of the diver's time that have not yet become a command.
    accumulator: f32,
    /// The fraction of real time that becomes commands. It is below 1 while the server has a surplus of commands, as
    /// after a stall; otherwise every later command would wait behind the surplus for the rest of the match.
    time_scale: f32,
    /// The sequence number of the first event that has not been received.
    next_event: u32,
    /// Received events, each with its tick, that the interpolated view has yet to reach.
    pending_events: Vec<(u32, Event)>,
    events: Vec<Event>,
    step_events: Vec<StepEvents>,
    /// The sequence number of the first feat that has not been received.
    next_feat: u32,
    feats: Vec<Feat>,
}

/// A change of server in progress. The old view stays until both a roster and a snapshot have come, since slots may
/// have changed.
#[derive(Default)]
struct Handover {
    roster: Option<(Option<PlayerId>, Names)>,
}

impl Client {
    /// The client of a player whom the server at the other end of `link` has already added.
    pub fn new(link: impl Link + 'static, content: Arc<Content>, level: Arc<Level>) -> Self {
        Self {
            prediction: Prediction::new(&content),
            content,
            level,
            link_generation: link.generation(),
            link: Box::new(link),
            handover: None,
            handovers: 0,
            player: None,
            names: Vec::new(),
            has_roster: false,
            follow_request: None,
            followed: None,
            mark_request: Default::default(),
            mark_repeats: 0,
            marks: Vec::new(),
            baselines: Vec::new(),
            interpolation: InterpolationBuffer::default(),
            body_id: None,
            accumulator: 0.0,
            time_scale: 1.0,
            next_event: 0,
            pending_events: Vec::new(),
            events: Vec::new(),
            step_events: Vec::new(),
            next_feat: 0,
            feats: Vec::new(),
        }
    }

    /// Advances by `seconds`. For each tick in that time, `steer` makes a command from the interpolated snapshot and
    /// the predicted diver.
    pub fn update(&mut self, seconds: f32, mut steer: impl FnMut(&Snapshot, &OwnDiver) -> Command) {
        scope!("client");
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        self.events.clear();
        self.step_events.clear();
        let handovers = self.handovers;
        self.receive_messages();
        // The caller must see a new server's diver, and face as it does, before it steers.
        let can_steer = self.handover.is_none() && self.handovers == handovers;

        self.accumulator += seconds * self.time_scale;
        let is_tick_due = self.accumulator >= TICK_SECONDS;
        while self.accumulator >= TICK_SECONDS {
            self.accumulator -= TICK_SECONDS;
            let Some(diver) = self.prediction.ready_diver().filter(|_| can_steer) else {
                self.prediction.skip_tick();
                continue;
            };
            // Interpolation has not advanced yet, so the command is stamped, for lag compensation, with the moment that
            // the player aimed at.
            let command =
                steer(&self.interpolation.interpolated, &diver).with_view_tick(self.interpolation.render_tick);
            let command = command.with_enemy_collisions(
                &self.interpolation.interpolated,
                &diver,
                &self.prediction.stats,
                &self.content,
                &self.level,
            );
            self.step_events.push(self.prediction.predict(command, &self.content, &self.level));
        }
        if is_tick_due {
            let acked_snapshot = self.baselines.last().map_or(0, |packet| packet.tick);
            let (last_command, commands) = match self.handover {
                None => (self.prediction.last_command, self.prediction.commands_to_send()),
                Some(_) => (0, Vec::new()),
            };
            let mark = (self.mark_repeats > 0 && self.handover.is_none()).then_some(self.mark_request);
            self.mark_repeats = self.mark_repeats.saturating_sub(1);
            CommandPacket { acked_snapshot, last_command, commands, follow: self.follow_request, mark }
                .send(&mut *self.link);
        }

        self.prediction.smooth_error(seconds);
        self.interpolation.advance(seconds);
        if self.handover.is_some() {
            return;
        }
        let (clock, body_id) = (self.interpolation.render_tick, self.body_id);
        // Hits that the player deals or takes are released at once; other events wait for the interpolated view.
        let is_due = |&mut (tick, event): &mut (u32, Event)| {
            f64::from(tick) <= clock
                || matches!(event, Event::Hit { attacker, victim, .. } if [Some(attacker), Some(victim)].contains(&body_id))
        };
        let due = self.pending_events.extract_if(.., is_due);
        self.events.extend(
            due.filter(|&(tick, event)| clock - f64::from(tick) <= max_age_ticks(event)).map(|(_, event)| event),
        );
    }

    /// The match as it is drawn now: interpolated between two snapshots, slightly in the past.
    pub fn interpolated(&self) -> &Snapshot {
        &self.interpolation.interpolated
    }

    /// The player's diver as predicted, if it lives.
    pub fn own_diver(&self) -> Option<&OwnDiver> {
        self.prediction.diver.as_ref()
    }

    /// The rules of the player's diver, with its upgrades applied.
    pub fn rules(&self) -> &DiverRules {
        &self.prediction.stats
    }

    /// The id of the player's latest body, living or dead.
    pub fn body_id(&self) -> Option<u32> {
        self.body_id
    }

    /// Where to draw the feet of the player's body: between two ticks, and with prediction errors smoothed.
    pub fn render_position(&self) -> Option<Vec3> {
        let corpse = || Some(self.interpolated().entity(self.body_id?)?.position);
        self.prediction.render_position(self.accumulator / TICK_SECONDS).or_else(corpse)
    }

    /// The player's slot, once the server has given one. A watcher has none.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// Whether the client has a match to show, and no slot in it.
    pub fn is_watching(&self) -> bool {
        self.has_roster && self.player.is_none() && self.interpolation.newest().is_some()
    }

    /// Asks to be told what `player` knows. The server grants it as long as [`Snapshot::may_follow`] holds.
    pub fn follow(&mut self, player: Option<PlayerId>) {
        self.follow_request = player;
    }

    /// The player whom the server lets the client follow now.
    pub fn followed(&self) -> Option<PlayerId> {
        self.followed
    }

    /// Asks the server to show the player's mates a mark.
    pub fn mark(&mut self, aim: MarkAim) {
        (self.mark_request, self.mark_repeats) = ((self.mark_request.0.wrapping_add(1), aim), MARK_REPEATS);
    }

    /// The marks of the player and their mates, as of the newest snapshot.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// A player's name; empty if the roster has no such player.
    pub fn name(&self, player: PlayerId) -> &str {
        self.names.iter().find(|(id, _)| *id == player).map_or("", |(_, name)| name)
    }

    /// The interpolated state of the match, as a scoreboard.
    pub fn scoreboard(&self) -> Scoreboard {
        self.scoreboard_of(self.interpolated())
    }

    /// The scoreboard of the newest snapshot, from which a new server can resume the match; `None` before the first.
    /// During a change of server it is the old one's last.
    pub fn newest_scoreboard(&self) -> Option<Scoreboard> {
        self.interpolation.newest().map(|snapshot| self.scoreboard_of(snapshot))
    }

    /// How often the shown match has passed to a new server. Across each change, ids start again and the tick may go
    /// back.
    pub fn handovers(&self) -> u32 {
        self.handovers
    }

    /// The events that fell due in the last update. Each event is released once.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The player's feats that have arrived since the last call.
    pub fn take_feats(&mut self) -> Vec<Feat> {
        std::mem::take(&mut self.feats)
    }

    /// What the player's diver did in each tick of the last update, as predicted.
    pub fn step_events(&self) -> &[StepEvents] {
        &self.step_events
    }

    /// How often reconciliation has moved the diver from its predicted position.
    pub fn corrections(&self) -> u32 {
        self.prediction.corrections
    }

    /// Whether the link to the server has closed.
    pub fn is_disconnected(&self) -> bool {
        self.link.is_closed()
    }

    fn scoreboard_of(&self, snapshot: &Snapshot) -> Scoreboard {
        let line = |&(player, state)| ScoreLine { player, name: self.name(player).to_owned(), state, has_left: false };
        Scoreboard::ranked(snapshot.tick, snapshot.match_state, snapshot.players.iter().map(line).collect())
    }

    /// Forgets what was agreed with the last server, if the link has a new one.
    fn notice_new_server(&mut self) {
        let generation = self.link.generation();
        if std::mem::replace(&mut self.link_generation, generation) != generation {
            (self.handover, self.next_event, self.time_scale) = (Some(Handover::default()), 0, 1.0);
            self.next_feat = 0;
            self.baselines.clear();
            self.pending_events.clear();
        }
    }

    /// Replaces the old server's view with the new one's, once that is complete.
    fn finish_handover(&mut self) {
        let Some(packet) = self.baselines.last() else { return };
        let Some((you, names)) = self.handover.as_mut().and_then(|handover| handover.roster.take()) else { return };
        (self.player, self.names, self.handover) = (you, names, None);
        self.handovers += 1;
        (self.has_roster, self.follow_request, self.mark_repeats) = (true, None, 0);
        self.interpolation = InterpolationBuffer::default();
        self.interpolation.push(packet.snapshot());
        let corrections = self.prediction.corrections;
        (self.prediction, self.body_id) = (Prediction::new(&self.content), None);
        self.prediction.corrections = corrections;
        self.reconcile();
    }

    /// Restarts prediction from the newest snapshot.
    fn reconcile(&mut self) {
        let Some(packet) = self.baselines.last() else { return };
        self.prediction.reconcile(packet.own_diver(), packet.acked_command, &self.content, &self.level);
        self.marks.clear();
        self.marks.extend(packet.marks());
        // A player who returns while they are down has a corpse that they never saw alive.
        let corpse = || Some(self.interpolation.newest()?.diver(self.player?)?.id);
        let body_id = packet.own_diver().map(|diver| diver.id).or(self.body_id).or_else(corpse);
        if (self.body_id, self.followed) != (body_id, packet.followed) {
            (self.body_id, self.followed) = (body_id, packet.followed);
            self.interpolation.cut_to_newest();
        }
    }

    fn receive_messages(&mut self) {
        self.notice_new_server();
        let newest_before = self.baselines.last().map(|packet| packet.tick);
        while let Some(bytes) = self.link.receive() {
            match ToClient::read(&bytes, &self.baselines) {
                Ok(ToClient::Roster { you, names }) => match &mut self.handover {
                    Some(handover) => handover.roster = Some((you, names)),
                    None => (self.player, self.names, self.has_roster) = (you, names, true),
                },
                Ok(ToClient::Events { first, events }) => self.queue_events(first, events),
                Ok(ToClient::Feats { first, feats }) => self.queue_feats(first, feats),
                Ok(ToClient::Snapshot(packet))
                    if self.baselines.last().is_none_or(|newest| newest.tick < packet.tick) =>
                {
                    if self.handover.is_none() {
                        self.interpolation.push(packet.snapshot());
                    }
                    self.baselines.push(*packet);
                }
                Ok(ToClient::Snapshot(_)) | Err(_) => {}
            }
        }
        let new_packets = self.baselines.iter().filter(|packet| Some(packet.tick) > newest_before);
        if let Some(surplus) = new_packets.map(|packet| packet.surplus).max() {
            self.time_scale = (1.0 - surplus.saturating_sub(TOLERATED_SURPLUS) as f32 * SLOWDOWN_PER_COMMAND).max(0.5);
        }
        // Trim only now, since every packet of a long backlog may be a delta against the same old baseline.
        self.baselines.drain(..self.baselines.len().saturating_sub(MAX_BASELINES + 1));
        if self.handover.is_some() {
            self.finish_handover();
        } else if self.baselines.last().map(|packet| packet.tick) != newest_before {
            self.reconcile();
        }
    }

    fn queue_feats(&mut self, first: u32, feats: Vec<Feat>) {
        let already_seen = self.next_feat.saturating_sub(first) as usize;
        self.next_feat = self.next_feat.max(first.saturating_add(feats.len() as u32));
        self.feats.extend(feats.into_iter().skip(already_seen).take(MAX_FEATS - self.feats.len()));
    }

    fn queue_events(&mut self, first: u32, events: Vec<(u32, Event)>) {
        let already_seen = self.next_event.saturating_sub(first) as usize;
        self.next_event = self.next_event.max(first.saturating_add(events.len() as u32));
        self.pending_events.extend(events.into_iter().skip(already_seen));
        self.pending_events.drain(..self.pending_events.len().saturating_sub(MAX_EVENTS * 4));
    }
}

/// How many ticks late an event may be and still be shown, so that a stall does not end in all its effects at once.
fn max_age_ticks(event: Event) -> f64 {
    use Event::*;
    match event {
        Fired { .. } | Beamed { .. } | Hit { .. } | Scared { .. } | PickedUp { .. } | Sonar => MAX_EFFECT_AGE_TICKS,
        Heard(_) => MAX_EFFECT_AGE_TICKS,
        AttackTelegraphed { .. } | Blasted { .. } | ScoutCalled { .. } | SharkBit { .. } | Shocked { .. } => {
            MAX_EFFECT_AGE_TICKS
        }
        Died { .. } | KilledBy { .. } | Salvaged { .. } | Revived { .. } | PhaseChanged { .. } => MAX_NEWS_AGE_TICKS,
        WaveBegan { .. } | WaveCleared { .. } | Started | RoundEnded { .. } | Strongbox { .. } => MAX_NEWS_AGE_TICKS,
        WaveEventBegan(_) => MAX_NEWS_AGE_TICKS,
    }
}
