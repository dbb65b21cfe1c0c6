//! The traces that a hidden rival leaves in a snapshot: a hole in the fish, a thrown lure, a charge that is aimed at
//! them, or a pickup that is gone. A player learns of each only when they could see it.

use glam::Vec3;

use super::sight::{Occluders, Sight, Silhouette};
use crate::game::components::{Charge, Lure, Pickup};
use crate::game::content::Content;
use crate::game::messages::{EntityState, Snapshot};
use crate::game::state::Hole;
use crate::game::TICKS_PER_SECOND;

/// What happens within this many metres of a hidden rival's chest would give them away. It covers the reach for a
/// pickup, and a boost between two snapshots.
const TELLTALE_DISTANCE: f32 = 2.75;
/// The flash of fleeing fish spreads about this many metres beyond their hole.
const FLASH_SPREAD: f32 = 2.0;
/// By this many ticks a lure or a charge has landed, and is there for all to find.
const FLIGHT_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// After this many ticks, the news that a pickup has gone no longer says where its taker is.
const STALE_PICKUP_TICKS: u32 = 20 * TICKS_PER_SECOND;

/// The id and the chest of each rival whom a player does not know of.
#[derive(Clone, Debug, Default)]
pub struct HiddenRivals(Vec<(u32, Vec3)>);

impl HiddenRivals {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, id: u32, chest: Vec3) {
        self.0.push((id, chest));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = u32> + '_ {
        self.0.iter().map(|&(id, _)| id)
    }

    pub fn contains(&self, id: u32) -> bool {
        self.ids().any(|hidden| hidden == id)
    }

    /// Whether something at `place` would give one of them away.
    pub fn are_near(&self, place: Vec3) -> bool {
        self.0.iter().any(|(_, chest)| chest.distance(place) < TELLTALE_DISTANCE)
    }
}

/// The traces that one player has yet to see.
#[derive(Clone, Debug, Default)]
pub struct Traces {
    holes: Vec<(Hole, Occluders)>,
    /// Lures and charges.
    missiles: Vec<Unseen>,
    /// In order of id.
    taken_pickups: Vec<Unseen>,
    /// The entities of the last update, among which to find the pickups that have gone since.
    last_entities: Vec<EntityState>,
    /// Ids count up, so whatever is above these is new.
    newest_entity: u32,
    newest_hole: u32,
}

/// An entity whose coming or going is kept from the player until they could see it, or until a tick.
#[derive(Clone, Copy, Debug)]
struct Unseen {
    entity: EntityState,
    until: u32,
    occluders: Occluders,
}

impl Unseen {
    fn new(entity: EntityState, until: u32) -> Self {
        Self { entity, until, occluders: Occluders::default() }
    }

    fn stays_unseen(&mut self, tick: u32, place: Vec3, sight: &Sight) -> bool {
        tick < self.until && !sight.may_see(&Silhouette::item(place), &mut self.occluders)
    }
}

impl Traces {
    pub fn clear(&mut self) {
        self.holes.clear();
        self.missiles.clear();
        self.taken_pickups.clear();
        self.last_entities.clear();
    }

    /// Notes the new traces of `hidden`, and lets go of those that have come into `sight`.
    pub fn update(&mut self, snapshot: &Snapshot, content: &Content, hidden: &HiddenRivals, sight: &Sight) {
        self.update_holes(&snapshot.cover.holes, hidden, sight);
        self.update_missiles(snapshot, content, hidden, sight);
        self.update_pickups(snapshot, content, hidden, sight);
    }

    pub fn is_empty(&self) -> bool {
        self.holes.is_empty() && self.missiles.is_empty() && self.taken_pickups.is_empty()
    }

    pub fn hidden_entities(&self) -> impl Iterator<Item = u32> + '_ {
        self.missiles.iter().map(|missile| missile.entity.id)
    }

    pub fn hidden_holes(&self) -> impl Iterator<Item = u32> + '_ {
        self.holes.iter().map(|(hole, _)| hole.id)
    }

    pub fn hides_hole_at(&self, centre: Vec3) -> bool {
        self.holes.iter().any(|(hole, _)| hole.centre == centre)
    }

    pub fn stale_pickups(&self) -> impl Iterator<Item = &EntityState> {
        self.taken_pickups.iter().map(|pickup| &pickup.entity)
    }

    fn update_holes(&mut self, holes: &[Hole], hidden: &HiddenRivals, sight: &Sight) {
        let new = holes.iter().rev().take_while(|hole| hole.id > self.newest_hole);
        self.holes.extend(new.filter(|hole| hidden.are_near(hole.centre)).map(|&hole| (hole, Occluders::default())));
        self.newest_hole = holes.last().map_or(self.newest_hole, |hole| hole.id);
        self.holes.retain_mut(|(hole, occluders)| {
            let flash = Silhouette::disturbance(hole.centre, hole.radius + FLASH_SPREAD);
            holes.iter().any(|open| open.id == hole.id) && !sight.may_see(&flash, occluders)
        });
    }

    fn update_missiles(&mut self, snapshot: &Snapshot, content: &Content, hidden: &HiddenRivals, sight: &Sight) {
        let is_missile = |entity: &&EntityState| {
            content.component_of::<Lure>(entity.blueprint).is_some()
                || content.component_of::<Charge>(entity.blueprint).is_some()
        };
        let new = snapshot.entities.iter().rev().take_while(|entity| entity.id > self.newest_entity);
        let telltales = new.filter(|entity| hidden.are_near(entity.position)).filter(is_missile);
        self.missiles.extend(telltales.map(|&entity| Unseen::new(entity, snapshot.tick.saturating_add(FLIGHT_TICKS))));
        self.newest_entity = self.newest_entity.max(snapshot.entities.last().map_or(0, |entity| entity.id));
        self.missiles.retain_mut(|missile| {
            let now = snapshot.entity(missile.entity.id);
            now.is_some_and(|now| missile.stays_unseen(snapshot.tick, now.position, sight))
        });
    }

    fn update_pickups(&mut self, snapshot: &Snapshot, content: &Content, hidden: &HiddenRivals, sight: &Sight) {
        // Both lists are in order of id, so one pass finds what has gone.
        let (present, mut next) = (&snapshot.entities, 0);
        for old in &self.last_entities {
            while present.get(next).is_some_and(|entity| entity.id < old.id) {
                next += 1;
            }
            let is_present = present.get(next).is_some_and(|entity| entity.id == old.id);
            next += usize::from(is_present);
            if !is_present && hidden.are_near(old.position) && content.component_of::<Pickup>(old.blueprint).is_some() {
                let index = self.taken_pickups.partition_point(|pickup| pickup.entity.id < old.id);
                self.taken_pickups.insert(index, Unseen::new(*old, snapshot.tick.saturating_add(STALE_PICKUP_TICKS)));
            }
        }
        self.last_entities.clone_from(&snapshot.entities);
        self.taken_pickups.retain_mut(|pickup| {
            let EntityState { id, position, .. } = pickup.entity;
            snapshot.entity(id).is_none() && pickup.stays_unseen(snapshot.tick, position, sight)
        });
    }
}
