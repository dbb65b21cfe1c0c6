//! A client: it predicts its own diver, interpolates everyone else, and passes on events in time.

mod prediction;
mod timeline;

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;
use prediction::Prediction;
use timeline::Timeline;

use super::link::Link;
use super::protocol::{Frame, Input, ToClient, KEPT_FRAMES, MAX_EVENTS};
use super::room::{ScoreLine, Scoreboard};
use crate::engine::profile::scope;
use crate::game::content::Content;
use crate::game::diver::{Command, Deeds, DiverRules};
use crate::game::events::Event;
use crate::game::level::Level;
use crate::game::players::PlayerId;
use crate::game::snapshot::{OwnDiver, Snapshot};
use crate::game::TICK_SECONDS;

/// A longer frame counts as this many seconds, so that one stall cannot bury the server in commands.
const MAX_FRAME_SECONDS: f32 = 0.5;
/// A surplus of this many commands at the server is left alone: it smooths out jitter.
const HARMLESS_SURPLUS: u32 = 2;
/// Each command beyond that slows the diver's time by this share, down to half speed.
const SLOWING_PER_COMMAND: f32 = 1.0 / 40.0;
/// After this many ticks a flash or a bang would be a lie. It allows for two frames a second, or two lost packets.
const EFFECT_TICKS: f64 = 45.0;
/// News, such as a death or a new wave, is still worth telling for this many.
const NEWS_TICKS: f64 = 300.0;

/// One player's end of a match.
pub struct Client {
    /// The rules that it predicts with.
    pub content: Arc<Content>,
    /// The level that it predicts on.
    pub level: Arc<Level>,
    link: Box<dyn Link>,
    player: Option<PlayerId>,
    names: Vec<(PlayerId, String)>,
    frames: VecDeque<Frame>,
    prediction: Prediction,
    timeline: Timeline,
    /// The id of the player's latest body, living or dead.
    body: Option<u32>,
    /// Seconds since the last command was made.
    unspent: f32,
    /// The share of real time that becomes commands. It is below 1 while the server has a surplus of them,
    /// as after it stalls; otherwise every later command would wait behind those for the rest of the match.
    pace: f32,
    /// The number of the next event that is news.
    next_event: u32,
    /// Events whose tick the shown moment has yet to reach.
    upcoming: Vec<(u32, Event)>,
    events: Vec<Event>,
    deeds: Vec<Deeds>,
}

impl Client {
    /// The client of a player whom the server at the other end of `link` has admitted.
    pub fn seated(link: impl Link + 'static, content: Arc<Content>, level: Arc<Level>) -> Self {
        Self {
            prediction: Prediction::new(&content),
            content,
            level,
            link: Box::new(link),
            player: None,
            names: Vec::new(),
            frames: VecDeque::new(),
            timeline: Timeline::default(),
            body: None,
            unspent: 0.0,
            pace: 1.0,
            next_event: 0,
            upcoming: Vec::new(),
            events: Vec::new(),
            deeds: Vec::new(),
        }
    }

    /// Lets `seconds` pass. For each tick in them, `steer` makes a command from what is on the screen.
    pub fn update(&mut self, seconds: f32, mut steer: impl FnMut(&Snapshot, &OwnDiver) -> Command) {
        scope!("client");
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        self.events.clear();
        self.deeds.clear();
        self.listen();

        self.unspent += seconds * self.pace;
        let is_tick_due = self.unspent >= TICK_SECONDS;
        while self.unspent >= TICK_SECONDS {
            self.unspent -= TICK_SECONDS;
            let Some(diver) = self.prediction.ready_diver() else {
                self.prediction.hold_still();
                continue;
            };
            // The clock has not moved on yet: it is still the moment that the player aimed at.
            let command = steer(&self.timeline.shown, &diver).seen_at(self.timeline.clock);
            let command =
                command.among(&self.timeline.shown, &diver, &self.prediction.outfit, &self.content, &self.level);
            self.deeds.push(self.prediction.obey(command, &self.content, &self.level));
        }
        if is_tick_due {
            let (frame, last_command) =
                (self.frames.back().map_or(0, |frame| frame.tick), self.prediction.last_command);
            Input { frame, last_command, commands: self.prediction.unconfirmed() }.send(&mut *self.link);
        }

        self.prediction.ease(seconds);
        self.timeline.advance(seconds);
        let (clock, body) = (self.timeline.clock, self.body);
        // Blows that the player gives or takes are felt at once; the rest wait to match what is shown.
        let is_due = |&mut (tick, event): &mut (u32, Event)| {
            f64::from(tick) <= clock
                || matches!(event, Event::Hit { attacker, victim, .. } if [Some(attacker), Some(victim)].contains(&body))
        };
        let due = self.upcoming.extract_if(.., is_due);
        self.events
            .extend(due.filter(|&(tick, event)| clock - f64::from(tick) <= shelf_life(event)).map(|(_, event)| event));
    }

    /// The match as it is to be shown now.
    pub fn shown(&self) -> &Snapshot {
        &self.timeline.shown
    }

    /// The player's diver as predicted, if it lives.
    pub fn own(&self) -> Option<&OwnDiver> {
        self.prediction.diver.as_ref()
    }

    /// The rules for that diver's upgrades.
    pub fn rules(&self) -> &DiverRules {
        &self.prediction.outfit
    }

    /// The id of the player's latest body, living or dead.
    pub fn body(&self) -> Option<u32> {
        self.body
    }

    /// Where to show the feet of that body, between ticks and with corrections eased.
    pub fn position(&self) -> Option<Vec3> {
        let corpse = || Some(self.shown().figure(self.body?)?.position);
        self.prediction.shown_position(self.unspent / TICK_SECONDS).or_else(corpse)
    }

    /// The player's slot, once the server has given one.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// What a player is called.
    pub fn name(&self, player: PlayerId) -> &str {
        self.names.iter().find(|(id, _)| *id == player).map_or("", |(_, name)| name)
    }

    /// The match as it is shown now, in the form in which a host gives its outcome.
    pub fn scoreboard(&self) -> Scoreboard {
        let line = |&(player, tally)| ScoreLine { player, name: self.name(player).to_owned(), tally, has_left: false };
        let shown = self.shown();
        Scoreboard::ranked(shown.tick, shown.standing, shown.tallies.iter().map(line).collect())
    }

    /// The events that fell due in the last update. Each is given once.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What the player's diver did in each tick of the last update, as predicted.
    pub fn deeds(&self) -> &[Deeds] {
        &self.deeds
    }

    /// How often the server has moved the diver from where it was predicted.
    pub fn corrections(&self) -> u32 {
        self.prediction.corrections
    }

    /// Whether the server is gone.
    pub fn is_cut_off(&self) -> bool {
        self.link.is_closed()
    }

    fn listen(&mut self) {
        let newest_before = self.frames.back().map(|frame| frame.tick);
        while let Some(bytes) = self.link.receive() {
            match ToClient::read(&bytes, &self.frames) {
                Ok(ToClient::Roster { you, names }) => (self.player, self.names) = (Some(you), names),
                Ok(ToClient::Events { first, events }) => self.queue_events(first, events),
                Ok(ToClient::Frame(frame)) if self.frames.back().is_none_or(|newest| newest.tick < frame.tick) => {
                    self.timeline.push(frame.snapshot());
                    self.frames.push_back(*frame);
                }
                Ok(ToClient::Frame(_)) | Err(_) => {}
            }
        }
        let news = self.frames.iter().filter(|frame| Some(frame.tick) > newest_before);
        if let Some(surplus) = news.map(|frame| frame.surplus).max() {
            self.pace = (1.0 - surplus.saturating_sub(HARMLESS_SURPLUS) as f32 * SLOWING_PER_COMMAND).max(0.5);
        }
        // Only now, since every frame of a long backlog may rest on the same old base.
        self.frames.drain(..self.frames.len().saturating_sub(KEPT_FRAMES + 1));
        if let Some(frame) = self.frames.back().filter(|frame| Some(frame.tick) != newest_before) {
            self.prediction.reconcile(frame.own(), frame.last_command, &self.content, &self.level);
            self.body = frame.own().map(|diver| diver.id).or(self.body);
        }
    }

    fn queue_events(&mut self, first: u32, events: Vec<(u32, Event)>) {
        let had = self.next_event.saturating_sub(first) as usize;
        self.next_event = self.next_event.max(first.saturating_add(events.len() as u32));
        self.upcoming.extend(events.into_iter().skip(had));
        self.upcoming.drain(..self.upcoming.len().saturating_sub(MAX_EVENTS * 4));
    }
}

/// How many ticks late an event may be and still be shown, so that a stall does not end in all its effects at once.
fn shelf_life(event: Event) -> f64 {
    use Event::{Beamed, Bit, Blasted, Called, Fired, Hit, Marked, PickedUp, Scared, Shocked, Sonar};
    match event {
        Fired { .. } | Beamed { .. } | Hit { .. } | Scared { .. } | PickedUp { .. } | Sonar => EFFECT_TICKS,
        Marked { .. } | Blasted { .. } | Called { .. } | Bit { .. } | Shocked { .. } => EFFECT_TICKS,
        _ => NEWS_TICKS,
    }
}
