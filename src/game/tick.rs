//! The authoritative simulation: the state of a match, and the tick that runs every system in order.

use std::sync::Arc;

use glam::Vec3;

use super::body::{self, Body};
use super::content::Content;
use super::crates::Crate;
use super::diver::{self, Command, DiverState};
use super::events::{Combatant, Event};
use super::health::{self, Expires, Health};
use super::level::Level;
use super::machines::{self, AttackCoordinator, Brain, Charge, SquadBlackboard};
use super::modes::{MatchPhase, MatchState, ModeConfig, ModeRules};
use super::pickups::{self, Drops, Pickup};
use super::players::{PlayerId, PlayerState, Players};
use super::schools::{self, Bait, Cover, Lure, School};
use super::shark::{self, Shark};
use super::spawn_points::SpawnRules;
use super::tuning::TuningOverrides;
use super::{respawn, upgrades, weapons};
use crate::engine::ai::Squads;
use crate::engine::ecs::{DeferredChanges, Handle, OrderedQuery, Signals, World};
use crate::engine::profile::scope;
use crate::engine::random::{mix_bits, Random};

/// One match. Systems are plain functions that take all of it, and borrow the fields that they need.
pub struct Game {
    pub(super) content: Arc<Content>,
    pub(super) level: Arc<Level>,
    pub(super) tick: u32,
    pub(super) random: Random,
    pub(super) world: World,
    pub(super) changes: DeferredChanges,
    pub(super) signals: Signals,
    pub(super) sets: EntitySets,
    pub(super) events: Vec<Event>,
    pub(super) players: Players,
    /// Once the match has begun, only the mode's rules write this.
    pub(super) match_state: MatchState,
    pub(super) spawn_rules: SpawnRules,
    pub(super) squads: Squads<SquadBlackboard>,
    pub(super) sieges: AttackCoordinator,
    /// Multiplies the damage that machines do to divers, on top of the difficulty.
    pub(super) machine_damage_scale: f32,
    pub(super) cover: Cover,
    pub(super) holes_opened: u32,
    pub(super) traffic: machines::SharedNavigation,
    pub(super) tuning: TuningOverrides,
    pub(super) volley: weapons::ShotScratch,
    /// Absent only while the mode's own rules run, since they borrow everything else.
    mode: Option<ModeRules>,
}

/// The sets of entities that systems iterate over, each in order of age.
pub(super) struct EntitySets {
    pub bodies: OrderedQuery,
    /// Living divers.
    pub divers: OrderedQuery,
    /// Living machines.
    pub machines: OrderedQuery,
    /// Unbroken crates.
    pub crates: OrderedQuery,
    pub schools: OrderedQuery,
    pub sharks: OrderedQuery,
    pub charges: OrderedQuery,
    pub lures: OrderedQuery,
    pub baits: OrderedQuery,
    pub pickups: OrderedQuery,
    pub dropping: OrderedQuery,
    pub expiring: OrderedQuery,
}

impl Game {
    /// A match at tick 0, with its schools and pickups in place and nobody in it yet.
    pub fn new(content: Arc<Content>, level: Arc<Level>, mode: &ModeConfig, seed: u64) -> Self {
        let sets = EntitySets {
            bodies: OrderedQuery::of::<&Body>(),
            divers: OrderedQuery::of::<(&DiverState, &Health)>(),
            machines: OrderedQuery::of::<(&Brain, &Health)>(),
            crates: OrderedQuery::of::<(&Crate, &Health)>(),
            schools: OrderedQuery::of::<&School>(),
            sharks: OrderedQuery::of::<&Shark>(),
            charges: OrderedQuery::of::<&Charge>(),
            lures: OrderedQuery::of::<&Lure>(),
            baits: OrderedQuery::of::<&Bait>(),
            pickups: OrderedQuery::of::<&Pickup>(),
            dropping: OrderedQuery::of::<&Drops>(),
            expiring: OrderedQuery::of::<&Expires>(),
        };
        let mut game = Self {
            content,
            level,
            tick: 0,
            random: Random::new(seed),
            world: World::default(),
            changes: DeferredChanges::default(),
            signals: Signals::default(),
            sets,
            events: Vec::new(),
            players: Players::default(),
            match_state: mode.initial_state(),
            spawn_rules: mode.spawn_rules(),
            squads: Squads::default(),
            sieges: AttackCoordinator::default(),
            machine_damage_scale: 1.0,
            cover: Cover::default(),
            holes_opened: 0,
            traffic: machines::SharedNavigation::default(),
            tuning: TuningOverrides::default(),
            volley: weapons::ShotScratch::default(),
            mode: Some(ModeRules::new(mode)),
        };
        schools::spawn_schools(&mut game);
        pickups::spawn_pickups(&mut game);
        shark::spawn_sharks(&mut game);
        apply_changes(&mut game);
        schools::move_schools(&mut game);
        game
    }

    /// Advances the match by one tick. A diver steps once for each of their commands, and not otherwise.
    pub fn tick(&mut self, commands: &[(PlayerId, Command)]) {
        scope!("tick");
        self.tick += 1;
        self.events.clear();

        macro_rules! run {
            ($($system:path $([$argument:expr])?;)*) => {$({
                scope!(stringify!($system));
                $system(self $(, $argument)?);
            })*};
        }
        run! {
            machines::perceive;
            machines::assign_attack_slots;
            machines::decide;
            shark::decide;
            machines::plan_paths;
            machines::steer;
            machines::avoid_collisions;
            machines::move_walkers;
            machines::move_swimmers;
            diver::apply_commands[commands];
            body::settle_loose_bodies;
            weapons::resolve_shots;
            machines::attack;
            machines::detonate;
            shark::bite;
            upgrades::apply_perks;
            health::apply_damage;
            health::despawn_expired;
            pickups::spawn_drops;
            pickups::collect_pickups;
            schools::update_lures;
            schools::move_schools;
            schools::apply_scares;
            apply_mode_rules;
            respawn::respawn_divers;
            apply_changes;
            respawn::link_divers_to_players;
            respawn::freeze_divers;
            weapons::record_positions;
        }
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.tick
    }

    pub fn match_state(&self) -> MatchState {
        self.match_state
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// A hash of every body, school and score, and of the random source, exact to the last bit.
    pub fn state_hash(&self) -> u64 {
        let mut hash = self.random.clone().bits() ^ u64::from(self.tick);
        let mut add = |value: u32| hash = mix_bits(hash ^ u64::from(value));
        for &handle in self.sets.bodies.members() {
            let Body { position, velocity, yaw, pitch, .. } = self.world.copied(handle).unwrap_or_default();
            let health = self.world.copied::<Health>(handle).map_or(0.0, |health| health.remaining());
            add(handle.id());
            [position, velocity, Vec3::new(yaw, pitch, health)]
                .iter()
                .flat_map(Vec3::to_array)
                .for_each(|value| add(value.to_bits()));
        }
        self.cover
            .schools
            .iter()
            .flat_map(|school| school.spine)
            .flat_map(<[f32; 3]>::from)
            .for_each(|value| add(value.to_bits()));
        self.players
            .iter()
            .flat_map(|player| [player.state.score, player.state.shots, player.state.hits])
            .for_each(add);
        hash
    }

    /// The state of the player who owns `body`, for scoring. `None` once the match is over, when nothing more counts.
    pub(super) fn player_state_of(&mut self, body: Handle) -> Option<&mut PlayerState> {
        let id = self.world.copied(body).filter(|_| self.match_state.phase != MatchPhase::Over)?;
        self.players.get_mut(id).map(|player| &mut player.state)
    }

    /// An entity's blueprint and player, for events.
    pub(super) fn combatant(&self, handle: Handle) -> Combatant {
        let blueprint = self.world.blueprint(handle).map_or(0, |blueprint| blueprint.id);
        Combatant { blueprint, player: self.world.copied(handle) }
    }
}

fn apply_mode_rules(game: &mut Game) {
    if let Some(mut mode) = game.mode.take() {
        mode.update(game);
        game.mode = Some(mode);
    }
}

/// The one point at which entities spawn, despawn, and gain or lose components.
fn apply_changes(game: &mut Game) {
    game.changes.apply(&mut game.world);
    let EntitySets {
        bodies,
        divers,
        machines,
        crates,
        schools,
        sharks,
        charges,
        lures,
        baits,
        pickups,
        dropping,
        expiring,
    } = &mut game.sets;
    for set in [bodies, divers, machines, crates, schools, sharks, charges, lures, baits, pickups, dropping, expiring] {
        set.update(&game.world);
    }
    game.tuning.apply(&mut game.world, game.sets.bodies.entered());
}
