//! [`Interest`]: which rivals one player knows of.

use glam::Vec3;

use super::events::EventFilter;
use super::sight::{Occluders, Sight, Silhouette};
use super::traces::{HiddenRivals, Traces};
use super::viewpoint::{Viewer, Viewpoint};
use crate::game::components::MAX_PLAYERS;
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, Event, Snapshot};
use crate::game::state::{Cover, MatchPhase};

/// A rival within this many metres is known, seen or not. A diver who boosts for as long as lag compensation allows
/// covers less, so prediction never meets a rival that it was not told of.
const TOUCH_DISTANCE: f32 = 4.75;
/// A rival stays known for this many ticks after a test has found them in sight, while their body fades from the screen.
const LINGER_TICKS: u32 = 45;
/// The ticks until the next test of a rival who is in sight, and of one who is not.
const RETEST_TICKS: (u32, u32) = (36, 3);

/// The whole truth about one tick.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub snapshot: &'a Snapshot,
    pub content: &'a Content,
    pub level: &'a Level,
}

/// What one player may know of the match, as of the last [`Self::update`].
#[derive(Clone, Debug, Default)]
pub struct Interest {
    /// The id of the player's own body, living or dead.
    body: Option<u32>,
    viewpoint: Viewpoint,
    range: f32,
    /// By slot.
    contacts: [Contact; MAX_PLAYERS],
    hidden: HiddenRivals,
    traces: Traces,
}

/// When the viewer last had one rival's body in sight.
#[derive(Clone, Copy, Debug, Default)]
struct Contact {
    body: u32,
    known_until: u32,
    next_test: u32,
    occluders: Occluders,
}

impl Interest {
    /// Decides what `viewer` knows of this tick. Call it at least with every snapshot that they are sent.
    pub fn update(&mut self, viewer: &Viewer, Situation { snapshot, content, level }: Situation) {
        let (match_state, rules) = (&snapshot.match_state, &content.diver);
        self.hidden.clear();
        let has_secrets = match_state.phase != MatchPhase::Over && !match_state.mode.reveals_rivals();
        let is_rival =
            |entity: &&EntityState| entity.player.is_some_and(|player| !snapshot.are_mates(viewer.player, player));
        let mut rivals = snapshot.entities.iter().filter(is_rival).peekable();
        if !has_secrets || rivals.peek().is_none() {
            return self.traces.clear();
        }

        let own = snapshot.diver(viewer.player);
        (self.body, self.range) = (own.map(|own| own.id), viewer.range);
        self.viewpoint = match (&viewer.diver, own) {
            (Some(diver), _) => Viewpoint::of_diver(diver, viewer.lag_seconds, rules, level),
            (None, Some(corpse)) => self.viewpoint.round_corpse(corpse.position + Vec3::Y * rules.frame.eye, level),
            (None, None) => Viewpoint::default(),
        };
        let sight =
            Sight { viewpoint: &self.viewpoint, range: self.range, cover: &snapshot.cover, solids: &level.solids };
        for rival in rivals {
            let Some(contact) = rival.player.and_then(|player| self.contacts.get_mut(usize::from(player.0))) else {
                continue;
            };
            let is_in_sight = contact.update(rival, snapshot.tick, |occluders| {
                sight.may_see(&Silhouette::body(rival.position, &rules.frame, rival.revealed), occluders)
            });
            let is_in_reach = own.is_some_and(|own| own.position.distance(rival.position) < TOUCH_DISTANCE);
            if !(is_in_sight || is_in_reach || rival.marked) {
                self.hidden.push(rival.id, rules.frame.chest_above(rival.position));
            }
        }
        self.traces.update(snapshot, content, &self.hidden, &sight);
    }

    /// The ids of the snapshot's entities that the player is not told of.
    pub fn hidden_entities(&self) -> impl Iterator<Item = u32> + '_ {
        self.hidden.ids().chain(self.traces.hidden_entities())
    }

    /// The ids of the holes that the player is not told of.
    pub fn hidden_holes(&self) -> impl Iterator<Item = u32> + '_ {
        self.traces.hidden_holes()
    }

    /// The pickups that hidden rivals have taken, and that the player has yet to find gone, in order of id.
    pub fn stale_pickups(&self) -> impl Iterator<Item = &EntityState> {
        self.traces.stale_pickups()
    }

    /// The player's view of `whole`: either that snapshot itself, or a copy in `scratch`.
    #[deny(unused_variables, reason = "a new part of a snapshot may give a rival away")]
    pub fn view<'a>(&self, whole: &'a Snapshot, scratch: &'a mut Snapshot) -> &'a Snapshot {
        if self.hidden.is_empty() && self.traces.is_empty() {
            return whole;
        }
        let Snapshot { tick, match_state, players, entities, cover } = whole;
        let Cover { tick: cover_tick, schools, holes } = cover;
        (scratch.tick, scratch.match_state, scratch.cover.tick) = (*tick, *match_state, *cover_tick);
        scratch.players.clone_from(players);
        scratch.entities.clear();
        scratch.entities.reserve(entities.len());
        // The rivals are in order of id, so the entities between them are copied in runs.
        let mut rest = &entities[..];
        for id in self.hidden.ids() {
            if let Ok(index) = rest.binary_search_by_key(&id, |entity| entity.id) {
                scratch.entities.extend_from_slice(&rest[..index]);
                rest = &rest[index + 1..];
            }
        }
        scratch.entities.extend_from_slice(rest);
        for id in self.traces.hidden_entities() {
            if let Ok(index) = scratch.entities.binary_search_by_key(&id, |entity| entity.id) {
                scratch.entities.remove(index);
            }
        }
        for &pickup in self.stale_pickups() {
            scratch.entities.insert(scratch.entities.partition_point(|entity| entity.id < pickup.id), pickup);
        }
        scratch.cover.schools.clone_from(schools);
        scratch.cover.holes.clear();
        scratch.cover.holes.extend(holes.iter().filter(|hole| self.hidden_holes().all(|id| id != hole.id)));
        scratch
    }

    /// What the player is told of an event since the update before last: all of it, a part, its sound or nothing.
    pub fn perceive(&self, event: Event, Situation { snapshot, content, level }: Situation) -> Option<Event> {
        let sight =
            Sight { viewpoint: &self.viewpoint, range: self.range, cover: &snapshot.cover, solids: &level.solids };
        EventFilter { body: self.body, rules: &content.diver, hidden: &self.hidden, traces: &self.traces, sight }
            .apply(event)
    }
}

impl Contact {
    /// Runs `test` if one is due, and returns whether `rival` is in sight or lately was.
    fn update(&mut self, rival: &EntityState, tick: u32, test: impl FnOnce(&mut Occluders) -> bool) -> bool {
        if self.body != rival.id {
            *self = Self { body: rival.id, ..Self::default() };
        }
        if tick >= self.next_test {
            if test(&mut self.occluders) {
                (self.known_until, self.next_test) =
                    (tick.saturating_add(LINGER_TICKS), tick.saturating_add(RETEST_TICKS.0));
            } else {
                self.next_test = tick.saturating_add(RETEST_TICKS.1);
            }
        }
        tick < self.known_until
    }
}
