//! What can be marked, and what a tap of the mark button means.

use glam::Vec3;

use crate::engine::geometry::Ray;
use crate::game::components::{Pickup, PlayerId, Strongbox};
use crate::game::content::Content;
use crate::game::level::Level;
use crate::game::messages::{EntityState, MarkAim, MarkKind, Snapshot};

/// Nothing further from a diver than this can be marked, in metres.
pub const MARK_RANGE: f32 = 70.0;
/// A pickup is a speck beyond this many metres, and must not steal a mark that was meant for a place.
const PICKUP_RANGE: f32 = 30.0;
/// An entity counts as aimed at within this many radians of its edge, which forgives a thumb.
const AIM_SLACK: f32 = 0.09;
/// A mark in open water is this many metres away.
const OPEN_WATER_DISTANCE: f32 = 25.0;
/// A pickup lies on the floor, so sight of it is tested this many metres higher.
const LEAST_HEIGHT: f32 = 0.4;

impl Snapshot {
    /// The players who get `player`'s marks, but for that player.
    pub fn mates_of(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> + '_ {
        self.players.iter().map(|&(id, _)| id).filter(move |&id| id != player && self.are_mates(player, id))
    }

    /// What a mark by `player` on `entity` would be, if it can be marked.
    pub fn mark_kind(&self, player: PlayerId, entity: &EntityState, content: &Content) -> Option<MarkKind> {
        let is_loot = content.component_of::<Pickup>(entity.blueprint).is_some()
            || content.component_of::<Strongbox>(entity.blueprint).is_some();
        match entity.player {
            _ if is_loot => Some(MarkKind::Pickup),
            _ if entity.health <= 0.0 => None,
            Some(other) => (!self.are_mates(player, other)).then_some(MarkKind::Foe),
            None => Some(if entity.as_crate(content).is_some() { MarkKind::Pickup } else { MarkKind::Foe }),
        }
    }

    /// What `player` marks by looking along `ray`: the entity in sight that is nearest to it, or else the first rock or
    /// school that it meets.
    pub fn aim_mark(&self, player: PlayerId, ray: &Ray, content: &Content, level: &Level) -> MarkAim {
        let miss = |entity: &EntityState| {
            let is_foe = self.mark_kind(player, entity, content)? == MarkKind::Foe;
            let middle = entity.chest(content).max(entity.position + Vec3::Y * LEAST_HEIGHT);
            let (towards, range) = Ray::between(ray.origin, middle);
            let miss = ray.direction.distance(towards.direction) - (middle.y - entity.position.y) / range.max(1.0);
            let is_seen =
                || !self.is_hidden_by_fish(entity, ray.origin, content) && level.solids.is_clear(ray.origin, middle);
            (miss < AIM_SLACK && range < if is_foe { MARK_RANGE } else { PICKUP_RANGE } && is_seen()).then_some((
                miss,
                entity.id,
                entity.position,
            ))
        };
        if let Some((_, id, at)) = self.entities.iter().filter_map(miss).min_by(|a, b| a.0.total_cmp(&b.0)) {
            return MarkAim { target: Some(id), at };
        }
        let rock = level.solids.raycast(ray, MARK_RANGE);
        let fish = self.cover.first_fish_along(ray, rock.unwrap_or(MARK_RANGE)).map(|at| at.distance(ray.origin));
        // A school that the diver is in is not what they point at.
        let fish = fish.filter(|_| !self.cover.is_among_fish(ray.origin));
        MarkAim { target: None, at: ray.at(fish.chain(rock).min_by(f32::total_cmp).unwrap_or(OPEN_WATER_DISTANCE)) }
    }
}
