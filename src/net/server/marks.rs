//! The marks that stand in a match. A mark says no more than its marker knows.

use glam::Vec3;

use super::interests::Interests;
use crate::game::components::{Combatant, PlayerId, Team};
use crate::game::messages::{EntityState, Mark, MarkAim, MarkKind, Snapshot};
use crate::game::rules::interest::{Interest, Situation};
use crate::game::rules::marking::MARK_RANGE;

/// A mark may lie this many metres beyond [`MARK_RANGE`], since the client's diver is ahead of the server's.
const RANGE_SLACK: f32 = 10.0;

#[derive(Default)]
pub struct MarkBoard {
    /// In order of slot.
    marks: Vec<StandingMark>,
}

struct StandingMark {
    mark: Mark,
    target: Option<u32>,
    /// The team that the mark was made for. It goes if its marker changes sides.
    team: Option<Team>,
}

impl MarkBoard {
    /// Makes a mark in place of the player's last, if they have a living diver and a mate. `interest` is theirs.
    pub fn place(&mut self, by: PlayerId, aim: MarkAim, interest: &Interest, situation: Situation) -> Option<Mark> {
        let Situation { snapshot, content, .. } = situation;
        let eye = eye_of(by, situation).filter(|_| snapshot.mates_of(by).next().is_some())?;
        let known = aim.target.and_then(|id| known_entity(id, interest, snapshot));
        let place = Mark { by, tick: snapshot.tick, at: aim.at, ..Mark::default() };
        let mark = match known.and_then(|entity| Some((entity, snapshot.mark_kind(by, entity, content)?))) {
            Some((entity, kind)) => {
                let subject = Combatant { blueprint: entity.blueprint, player: entity.player, elite: entity.elite };
                Mark { kind, subject, body: Some(entity.id), at: entity.position, ..place }
            }
            None => place,
        };
        if mark.at.distance(eye) > MARK_RANGE + RANGE_SLACK {
            return None;
        }
        self.remove(by);
        let standing = StandingMark { mark, target: mark.body, team: snapshot.player_state(by).team };
        self.marks.insert(self.marks.partition_point(|other| other.mark.by < by), standing);
        Some(mark)
    }

    pub fn remove(&mut self, by: PlayerId) {
        self.marks.retain(|standing| standing.mark.by != by);
    }

    /// Moves the marks with what their markers see, and drops those that have expired or whose subject has gone.
    pub fn update(&mut self, interests: &Interests, situation: Situation) {
        let Situation { snapshot, content, level } = situation;
        self.marks.retain_mut(|StandingMark { mark, target, team }| {
            if snapshot.tick - mark.tick >= Mark::LIFETIME_TICKS || snapshot.player_state(mark.by).team != *team {
                return false;
            }
            let Some(id) = *target else { return true };
            let known = known_entity(id, interests.of(Some(mark.by)), snapshot);
            let is_seen = |entity: &&EntityState| {
                mark.kind == MarkKind::Pickup
                    || eye_of(mark.by, situation).is_some_and(|eye| snapshot.is_seen(entity, eye, content, level))
            };
            let seen = known.filter(is_seen);
            (mark.body, mark.at) = (seen.map(|entity| entity.id), seen.map_or(mark.at, |entity| entity.position));
            // A hidden rival's death is in everyone's kill feed, so the mark's going tells nothing new.
            known.or(snapshot.entity(id)).is_some_and(|entity| snapshot.mark_kind(mark.by, entity, content).is_some())
        });
    }

    /// The marks of `viewer` and of their mates.
    pub fn shown_to<'a>(&'a self, viewer: Option<PlayerId>, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a Mark> {
        let marks = self.marks.iter().map(|standing| &standing.mark);
        marks.filter(move |mark| viewer.is_some_and(|viewer| snapshot.are_mates(viewer, mark.by)))
    }
}

/// The entity as the player with `interest` is told of it, if they are.
fn known_entity<'a>(id: u32, interest: &'a Interest, snapshot: &'a Snapshot) -> Option<&'a EntityState> {
    let told = snapshot.entity(id).filter(|_| interest.hidden_entities().all(|hidden| hidden != id));
    told.or_else(|| interest.stale_pickups().find(|pickup| pickup.id == id))
}

fn eye_of(player: PlayerId, Situation { snapshot, content, .. }: Situation) -> Option<Vec3> {
    let diver = snapshot.diver(player).filter(|diver| diver.health > 0.0)?;
    Some(diver.position + Vec3::Y * content.diver.frame.eye)
}
