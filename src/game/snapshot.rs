//! Snapshots: the authoritative state of a match at one tick, as clients receive it.

use glam::Vec3;

use super::body::{Body, Frame};
use super::content::Content;
use super::crates::{self, Crate};
use super::diver::{DiverState, Revealed};
use super::health::{Health, Staggered};
use super::level::Level;
use super::machines::{AiState, Blackboard, Intent, Mood, Stance};
use super::modes::MatchState;
use super::pickups::Taken;
use super::players::{Player, PlayerId, PlayerState};
use super::schools::Cover;
use super::shark::SharkBlackboard;
use super::upgrades::Perks;
use super::weapons::{HitTarget, Hull};
use super::Game;
use crate::engine::ecs::{BlueprintId, Handle, Tag};

/// The replicated state of one body: a diver, a machine, a shark, a crate, a wreck, a pickup, a lure or a charge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntityState {
    pub id: u32,
    pub blueprint: BlueprintId,
    /// The position of the body's feet.
    pub position: Vec3,
    /// The heading, in radians.
    pub yaw: f32,
    /// How far up the body looks, in radians.
    pub pitch: f32,
    /// The share of health that is left; 0 for a body that is dead or has no health.
    pub health: f32,
    pub stance: Stance,
    /// A machine's state of mind.
    pub mood: Mood,
    /// A boss's phase, from 0 to 2, which decides which weak points are open.
    pub phase: u8,
    /// Whether the body is an animal, which takes no side. An animal's mood is `Hunting` only while it goes for a
    /// diver.
    pub neutral: bool,
    /// Whether the body shows through any cover.
    pub revealed: bool,
    /// Whether the body is a diver under spawn protection.
    pub shielded: bool,
    /// Whether the body is a crate that one more hit breaks, or has broken.
    pub small: bool,
    /// The player who owns the body, if it is a diver.
    pub player: Option<PlayerId>,
    /// The slot of a diver's current weapon.
    pub weapon: u8,
}

impl EntityState {
    /// The entity's `Crate` component, if it is a crate.
    pub fn as_crate<'a>(&self, content: &'a Content) -> Option<&'a Crate> {
        content.component_of(self.blueprint)
    }

    /// The scale of the entity's hitboxes and model.
    pub fn scale(&self, content: &Content) -> f32 {
        self.as_crate(content).filter(|_| self.small).map_or(1.0, |kind| kind.small_scale)
    }

    /// The entity's hitboxes in their current pose, if it has any.
    pub fn target<'a>(&self, content: &'a Content) -> Option<HitTarget<'a>> {
        let hull = content.component_of::<Hull>(self.blueprint)?;
        Some(HitTarget {
            id: self.id,
            hull,
            position: self.position,
            yaw: self.yaw,
            scale: self.scale(content),
            phase: self.phase,
        })
    }

    /// The point that sight tests and aiming use for the entity.
    pub fn chest(&self, content: &Content) -> Vec3 {
        let frame = content.component_of::<Frame>(self.blueprint);
        frame.map_or(self.position, |frame| frame.chest_above(self.position))
    }
}

/// A player's own living diver, without quantisation, so that client-side prediction can resume from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OwnDiver {
    /// The diver's entity id.
    pub id: u32,
    pub body: Body,
    /// The diver's boost, weapons and upgrades.
    pub state: DiverState,
    /// The health points that are left, rounded up.
    pub health: u16,
}

/// The state of the match that is the same for every client.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// The tick at whose end the snapshot was taken.
    pub tick: u32,
    pub match_state: MatchState,
    /// Every player, in order of slot.
    pub players: Vec<(PlayerId, PlayerState)>,
    /// Every body, in order of id.
    pub entities: Vec<EntityState>,
    /// The schools and their holes.
    pub cover: Cover,
}

impl Snapshot {
    pub fn entity(&self, id: u32) -> Option<&EntityState> {
        self.entities.binary_search_by_key(&id, |entity| entity.id).ok().map(|index| &self.entities[index])
    }

    /// One player's state; the default if the slot is empty.
    pub fn player_state(&self, player: PlayerId) -> PlayerState {
        self.players.iter().find(|(id, _)| *id == player).map(|&(_, state)| state).unwrap_or_default()
    }

    /// A player's diver, living or fallen.
    pub fn diver(&self, player: PlayerId) -> Option<&EntityState> {
        self.entities.iter().find(|entity| entity.player == Some(player))
    }

    /// Whether shots from the body whose id is `viewer` can hit `entity` now: a machine, a crate, a rival or an animal.
    pub fn is_target(&self, entity: &EntityState, viewer: Option<u32>) -> bool {
        let is_rival = self.match_state.divers_are_foes() && Some(entity.id) != viewer && !entity.shielded;
        entity.health > 0.0 && (entity.player.is_none() || is_rival)
    }

    /// Whether `entity` is a target that is worth aiming at. An animal is one only while it goes for a diver.
    pub fn is_enemy(&self, entity: &EntityState, viewer: Option<u32>) -> bool {
        self.is_target(entity, viewer) && (!entity.neutral || entity.mood == Mood::Hunting)
    }

    /// The hitboxes that shots from the body whose id is `viewer` can hit.
    pub fn targets<'a>(&'a self, viewer: Option<u32>, content: &'a Content) -> impl Iterator<Item = HitTarget<'a>> {
        let targets = self.entities.iter().filter(move |entity| self.is_target(entity, viewer));
        targets.filter_map(|entity| entity.target(content))
    }

    /// The hitboxes of the enemies of the body whose id is `viewer`. See [`Self::is_enemy`].
    pub fn enemies<'a>(&'a self, viewer: Option<u32>, content: &'a Content) -> impl Iterator<Item = HitTarget<'a>> {
        let enemies = self.entities.iter().filter(move |entity| self.is_enemy(entity, viewer));
        enemies.filter_map(|entity| entity.target(content))
    }

    /// How much of `entity` shows through the fish from `eye`, from 0 to 1.
    pub fn visibility(&self, entity: &EntityState, eye: Vec3, content: &Content) -> f32 {
        if entity.revealed {
            return 1.0;
        }
        self.cover.transparency(eye, entity.chest(content))
    }

    /// Whether the `sense` perk tells a diver at `eye` of `entity`, seen or not.
    pub fn is_sensed(&self, entity: &EntityState, eye: Vec3, perks: &Perks) -> bool {
        entity.position.distance(eye) < perks.sense
            && entity.player.is_none()
            && self.is_enemy(entity, None)
            && self.cover.is_among_fish(eye)
    }

    /// Whether neither fish nor rock hide `entity` from `eye`.
    pub fn is_seen(&self, entity: &EntityState, eye: Vec3, content: &Content, level: &Level) -> bool {
        self.visibility(entity, eye, content) >= super::schools::VISIBLE_TRANSPARENCY
            && level.solids.is_clear(eye, entity.chest(content))
    }
}

impl Game {
    /// Writes the current state over `snapshot`, reusing its memory.
    pub fn capture(&self, snapshot: &mut Snapshot) {
        snapshot.tick = self.tick;
        snapshot.match_state = self.match_state();
        snapshot.players.clear();
        snapshot.players.extend(self.players.iter().map(|player| (player.id, player.state)));
        snapshot.entities.clear();
        snapshot.entities.extend(self.sets.bodies.members().iter().filter_map(|&handle| self.entity_state(handle)));
        snapshot.cover.tick = self.cover.tick;
        snapshot.cover.schools.clone_from(&self.cover.schools);
        snapshot.cover.holes.clone_from(&self.cover.holes);
    }

    /// A player's diver, if it is alive.
    pub fn own_diver(&self, player: PlayerId) -> Option<OwnDiver> {
        let diver = self.players.get(player)?.body?;
        let health = self.world.copied::<Health>(diver)?.remaining().ceil() as u16;
        Some(OwnDiver { id: diver.id(), body: self.world.copied(diver)?, state: self.world.copied(diver)?, health })
    }

    fn entity_state(&self, handle: Handle) -> Option<EntityState> {
        let world = &self.world;
        let body = world.copied::<Body>(handle).filter(|_| !world.has::<Tag<Taken>>(handle))?;
        let health = world.copied::<Health>(handle);
        let stance = match world.copied::<Intent>(handle) {
            _ if health.is_none() && world.has::<Hull>(handle) => Stance::Dead,
            Some(intent) => intent.stance,
            None if world.has::<Tag<Staggered>>(handle) => Stance::Hurt,
            None => Stance::Ready,
        };
        let (combatant, state) = (self.combatant(handle), world.copied::<DiverState>(handle));
        if health.is_none() && combatant.player.and_then(|id| self.players.get(id)).is_some_and(Player::is_away) {
            return None;
        }
        let instinct = world.get::<SharkBlackboard>(handle).map(|instinct| instinct.mood());
        let mood = world.get::<Blackboard>(handle).map(|board| board.mood()).or(instinct);
        Some(EntityState {
            id: handle.id(),
            blueprint: combatant.blueprint,
            position: body.position,
            yaw: body.yaw,
            pitch: body.pitch,
            health: health.map_or(0.0, |health| health.fraction()),
            stance,
            mood: mood.filter(|_| health.is_some()).unwrap_or_default(),
            phase: world.get::<AiState>(handle).map_or(0, |mind| mind.phase()),
            neutral: instinct.is_some(),
            revealed: world.has::<Tag<Revealed>>(handle),
            shielded: state.is_some_and(|state| state.is_shielded(self.tick)),
            small: crates::is_small(world, handle),
            player: combatant.player,
            weapon: state.map_or(0, |state| state.weapon),
        })
    }
}
