//! What a bot knows of the match.

use glam::{Vec3, Vec3Swizzles};

use crate::game::components::{School, Team};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, OwnDiver, Snapshot};
use crate::game::state::SchoolShape;

/// Everything that a bot may read: the same data that a client has.
pub struct BotView<'a> {
    pub snapshot: &'a Snapshot,
    /// The bot's own diver.
    pub own: OwnDiver,
    pub content: &'a Content,
    pub level: &'a Level,
}

impl BotView<'_> {
    pub(super) fn eye(&self) -> Vec3 {
        self.own.body.eye(&self.content.diver.frame)
    }

    /// The bot's remaining health, from 0 to 1.
    pub(super) fn health_share(&self) -> f32 {
        f32::from(self.own.health) / self.content.diver.health.points
    }

    /// Every enemy in the snapshot, whether or not the bot can see it.
    pub(super) fn enemies(&self) -> impl Iterator<Item = &EntityState> {
        self.snapshot.entities.iter().filter(|entity| self.snapshot.is_enemy(entity, Some(self.own.id)))
    }

    /// The schools that reach down to the floor, where they can hide a diver.
    pub(super) fn low_schools(&self) -> impl Iterator<Item = &SchoolShape> + Clone {
        let is_low = |shape: &&SchoolShape| self.content.component_of(shape.blueprint).is_some_and(School::hugs_floor);
        self.snapshot.cover.schools.iter().filter(is_low)
    }

    /// The low school whose edge is less than `margin` metres from `point`; of several, the nearest.
    pub(super) fn school_near(&self, margin: f32, point: Vec3) -> Option<&SchoolShape> {
        let near = self.snapshot.cover.schools.iter().filter(|shape| shape.is_within(margin, point));
        let low = near.filter(|shape| self.content.component_of(shape.blueprint).is_some_and(School::hugs_floor));
        low.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// The other living divers of the bot's team.
    pub(super) fn mates(&self) -> impl Iterator<Item = &EntityState> + Clone {
        let team = self.team();
        let divers = self.snapshot.entities.iter().filter(|entity| entity.player.is_some() && entity.health > 0.0);
        divers.filter(move |diver| team.is_some() && diver.team == team && diver.id != self.own.id)
    }

    pub(super) fn team(&self) -> Option<Team> {
        self.snapshot.entity(self.own.id)?.team
    }

    /// The distance from the bot's feet to `place`.
    pub(super) fn distance(&self, place: Vec3) -> f32 {
        self.own.body.position.distance(place)
    }

    /// The floor under a point in the water.
    pub(super) fn floor_under(&self, point: Vec3) -> Vec3 {
        self.level.on_floor(self.level.floor.nearest_open(point.xz()))
    }

    pub(super) fn can_walk_to(&self, place: Vec3) -> bool {
        self.level.can_walk(&self.content.diver.frame, self.own.body.position, place)
    }

    pub(super) fn nearest(&self, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        places.min_by(|a, b| a.distance(self.own.body.position).total_cmp(&b.distance(self.own.body.position)))
    }
}
