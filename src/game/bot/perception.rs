//! A bot's sight and hearing: which enemy it targets, and where it last knew a rival diver to be.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};

use super::radar::Radar;
use super::skill::SkillParams;
use super::view::BotView;
use crate::engine::ecs::Blueprint;
use crate::engine::geometry::{Capsule, Ray};
use crate::game::components::{Crate, HitZone, Perks, Phases, Role, Scout, Stance};
use crate::game::messages::{EntityState, Mark, MarkKind, Sound, SoundSource};
use crate::game::TICK_SECONDS;

/// A bot's sight range in metres, and the cosine of half its field of view.
pub const SIGHT: (f32, f32) = (38.0, 0.5);
/// No body has its chest this many metres from its feet, since a `Frame` is 8 m high at most.
const MAX_CHEST_HEIGHT: f32 = 6.0;
/// The range in metres at which a bot hears a machine's steps, and a diver's, even behind it.
const HEARING_RANGE: (f32, f32) = (9.0, 3.0);
/// The carrier of the strongbox ranks as if they were at this share of their distance.
const CARRIER_WEIGHT: f32 = 0.7;
/// A foe whom a mate has marked ranks as if they were at this share of their distance.
const MARKED_WEIGHT: f32 = 0.3;
/// How long a rival's last known position is worth going to.
const RIVAL_MEMORY_SECONDS: f32 = 8.0;

#[derive(Default)]
pub struct BotPerception {
    /// The highest-priority enemy that the bot can see.
    pub enemy: Option<EntityState>,
    /// Where to aim at the enemy; `None` if only armour shows.
    pub aim_point: Option<Vec3>,
    /// Seconds since `enemy` last changed.
    pub seconds_on_enemy: f32,
    /// Where the bot last saw or heard a rival diver, or saw one scare fish, or where a mate has marked.
    pub rival_position: Option<Vec3>,
    pub seconds_since_rival: f32,
    /// A mate's mark since the last update.
    pub new_mark: Option<Mark>,
    /// The latest mark on a foe.
    marked_foe: Option<Mark>,
    radar: Radar,
    /// The nearest shot by an unseen diver since the last update.
    heard_shot: Option<Sound>,
    /// Scratch space for the enemies in range. Each has its rank in the upper 32 bits, as a float's bits, which sort as
    /// the float does, and its index in the snapshot in the lower.
    ranking: BinaryHeap<Reverse<u64>>,
    /// The [`distance_weight`] of each blueprint, by id.
    weights: Vec<f32>,
}

impl BotPerception {
    pub fn hear(&mut self, sound: Sound) {
        if matches!(sound.source, SoundSource::Shot { .. }) && self.heard_shot.is_none_or(|shot| sound.band < shot.band)
        {
            self.heard_shot = Some(sound);
        }
    }

    pub fn update(&mut self, view: &BotView, perks: &Perks, params: &SkillParams) {
        let (before, eye) = (self.enemy.map(|enemy| enemy.id), view.eye());
        let is_sensed = |entity: &EntityState| {
            view.snapshot.is_sensed(entity, eye, perks) && view.level.solids.is_clear(eye, entity.chest(view.content))
        };
        if self.weights.is_empty() {
            self.weights.extend(view.content.blueprints.iter().map(|blueprint| distance_weight(blueprint, params)));
        }
        let new_mark = self.new_mark.take();
        self.marked_foe = new_mark.filter(|mark| mark.kind == MarkKind::Foe).or(self.marked_foe);
        self.marked_foe.take_if(|mark| view.snapshot.tick.saturating_sub(mark.tick) >= Mark::LIFETIME_TICKS);
        let marked_foe = self.marked_foe.and_then(|mark| mark.body);
        let (entities, range) = (&view.snapshot.entities, perks.sense.max(SIGHT.0 + MAX_CHEST_HEIGHT));
        let rank = |(index, entity): (usize, &EntityState)| {
            let distance = entity.position.distance(eye);
            // Keep to one enemy unless another is much nearer, since every change costs a reaction time.
            let hysteresis = if Some(entity.id) == before { 0.45 } else { 1.0 };
            let urgency = if entity.role == Role::Carrier { CARRIER_WEIGHT } else { 1.0 };
            let urgency = if Some(entity.id) == marked_foe { MARKED_WEIGHT } else { urgency };
            let rank =
                distance * hysteresis * urgency * self.weights.get(usize::from(entity.blueprint)).unwrap_or(&1.0);
            (distance < range).then_some(Reverse(u64::from(rank.to_bits()) << 32 | index as u64))
        };
        // Line-of-sight tests are costly, so try enemies in order of rank and stop at the first that is seen.
        self.ranking.clear();
        self.ranking.reserve(entities.len());
        let enemies =
            entities.iter().enumerate().filter(|(_, entity)| view.snapshot.is_enemy(entity, Some(view.own.id)));
        self.ranking.extend(enemies.filter_map(rank));
        let mut ranked =
            std::iter::from_fn(|| self.ranking.pop()).map(|Reverse(entry)| &entities[entry as u32 as usize]);
        self.enemy =
            ranked.find(|entity| is_sensed(entity) || notices(view, entity, Some(entity.id) == before)).copied();
        self.aim_point = self.enemy.and_then(|enemy| unarmoured_point(view, &enemy));
        self.seconds_on_enemy =
            if self.enemy.map(|enemy| enemy.id) == before { self.seconds_on_enemy + TICK_SECONDS } else { 0.0 };

        self.seconds_since_rival += TICK_SECONDS;
        let rival = self.enemy.filter(|enemy| enemy.player.is_some()).or_else(|| revealed_rival(view));
        let heard = self.heard_shot.take().and_then(|shot| place_of_shot(view, shot));
        let reads_fish = params.uses_schools && view.snapshot.match_state.properties().is_versus();
        let flash = reads_fish.then(|| self.radar.read(view)).flatten();
        // A hider keeps away from this place, and so takes only a foe's for it.
        let is_heeded = |mark: &Mark| {
            mark.kind == MarkKind::Foe || (mark.kind == MarkKind::Place && view.own.state.role != Role::Hider)
        };
        let marked = new_mark.filter(is_heeded).map(|mark| view.floor_under(mark.at));
        if let Some(place) = rival.map(|rival| rival.position).or(marked).or(flash).or(heard) {
            (self.rival_position, self.seconds_since_rival) = (Some(place), 0.0);
        }
        self.rival_position.take_if(|position| {
            self.seconds_since_rival > RIVAL_MEMORY_SECONDS || position.distance(eye) < HEARING_RANGE.1
        });
    }

    /// The current enemy, unless it is a crate, which cannot fight back.
    pub fn threat(&self, view: &BotView) -> Option<&EntityState> {
        self.enemy.as_ref().filter(|enemy| enemy.as_crate(view.content).is_none())
    }
}

/// Multiplies an enemy's distance when ranking targets, so a lower weight is a higher priority.
fn distance_weight(enemy: &Blueprint, params: &SkillParams) -> f32 {
    match enemy.get::<Crate>() {
        Some(kind) if kind.gold => 1.5,
        Some(_) => 3.0,
        None if params.knows_machines && enemy.get::<Scout>().is_some() => 0.6,
        None if params.knows_machines && enemy.get::<Phases>().is_some() => 3.0,
        None => 1.0,
    }
}

/// The centre of the enemy's largest hitbox that is neither armour nor behind armour.
fn unarmoured_point(view: &BotView, enemy: &EntityState) -> Option<Vec3> {
    let (target, middle) = (enemy.target(view.content)?, |shape: &Capsule| shape.from.midpoint(shape.to));
    let shows = |shape: &Capsule| {
        let first_struck = target.intersect(&Ray::between(view.eye(), middle(shape)).0, 0.0);
        first_struck.is_some_and(|strike| strike.zone != HitZone::Armour)
    };
    let mut best: Option<(f32, Vec3)> = None;
    for (zone, shape) in target.hitboxes().filter(|&(zone, _)| zone != HitZone::Armour) {
        let preference = zone.multiplier().min(1.3) * shape.radius;
        if best.is_none_or(|(to_beat, _)| preference >= to_beat) && shows(&shape) {
            best = Some((preference, middle(&shape)));
        }
    }
    best.map(|(_, point)| point)
}

/// Whether the bot notices `entity`. Fish and rock hide it from a bot by the same rule as from a player's crosshair.
fn notices(view: &BotView, entity: &EntityState, is_followed: bool) -> bool {
    let &BotView { snapshot, own, content, level } = view;
    let (towards, distance) = (entity.chest(content) - view.eye()).normalize_and_length();
    let is_heard = match entity.player {
        Some(_) => distance < HEARING_RANGE.1 || entity.revealed,
        None => entity.as_crate(content).is_none() && (distance < HEARING_RANGE.0 || entity.stance != Stance::Ready),
    };
    let is_attended = is_followed || is_heard || towards.dot(own.body.aim()) > SIGHT.1;
    distance < SIGHT.0 * content.diver.sight && is_attended && snapshot.is_seen(entity, view.eye(), content, level)
}

/// Roughly where an enemy fired from, if the shot was near enough for a bot to heed.
fn place_of_shot(view: &BotView, shot: Sound) -> Option<Vec3> {
    let SoundSource::Shot { weapon } = shot.source else { return None };
    let is_heeded = view.snapshot.match_state.properties().is_versus()
        && shot.offset().length() < view.content.diver.weapon(weapon).noise;
    is_heeded.then(|| view.level.on_floor((view.own.body.position + shot.offset()).xz()))
}

/// The nearest rival who is given away by the sound of a shot, or by the mode.
fn revealed_rival(view: &BotView) -> Option<EntityState> {
    let distance = |entity: &EntityState| entity.position.distance(view.own.body.position);
    let is_heard =
        |entity: &EntityState| entity.revealed && distance(entity) < view.content.diver.weapon(entity.weapon).noise;
    let divers = view.snapshot.entities.iter().filter(|entity| entity.player.is_some());
    let rivals = divers.filter(|entity| view.snapshot.is_enemy(entity, Some(view.own.id)));
    let revealed =
        rivals.filter(|entity| view.snapshot.match_state.mode.reveals_rivals() || entity.marked || is_heard(entity));
    revealed.min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}
