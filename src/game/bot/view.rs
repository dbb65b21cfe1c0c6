//! What a bot knows of the match.

use glam::Vec3;

use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, OwnDiver, Snapshot};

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

    pub(super) fn can_walk_to(&self, place: Vec3) -> bool {
        self.level.can_walk(&self.content.diver.frame, self.own.body.position, place)
    }

    pub(super) fn nearest(&self, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        places.min_by(|a, b| a.distance(self.own.body.position).total_cmp(&b.distance(self.own.body.position)))
    }
}
