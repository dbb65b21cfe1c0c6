//! [`Game`]: the whole state of a match, and the tick that hands each system its part.

use std::sync::Arc;

use glam::Vec3;

use super::components::{Body, Health, Outfit, PlayerId, SquadBlackboard, Team};
use super::content::modes::ModeConfig;
use super::content::{Content, Difficulty};
use super::level::Level;
use super::messages::{Command, Event, Feat, OwnDiver, Snapshot};
use super::modes::{self, Checkpoint, GameMode, ModeContext};
use super::state::{Cover, EntitySets, MatchPhase, MatchState, Players};
use super::systems::divers::{self, DiverControl, EnemyCollider};
use super::systems::feats::{self, FeatLog};
use super::systems::locomotion::{self, PathPlanners};
use super::systems::machines::{self, AttackCoordinator, MachineAi, MachineAttacks, Perception};
use super::systems::respawn::{self, DiverSpawner};
use super::systems::shots::{self, ShotResolver, ShotScratch};
use super::systems::spawn_points::SpawnRules;
use super::systems::tuning::TuningOverrides;
use super::systems::{
    crates, damage, elites, entities, handicap, lag_compensation, loose_bodies, mutators, perks, pickups, replication,
    schools, scoring, shark,
};
use super::timestep::ticks;
use crate::engine::ai::Squads;
use crate::engine::ecs::{DeferredChanges, Signals, World};
use crate::engine::nav::Crowd;
use crate::engine::profile::scope;
use crate::engine::random::{mix_bits, Random};

/// One match, as the authoritative server runs it.
pub struct Game {
    pub(super) content: Arc<Content>,
    pub(super) level: Arc<Level>,
    pub(super) tick: u32,
    pub(super) random: Random,
    pub(super) world: World,
    pub(super) changes: DeferredChanges,
    pub(super) signals: Signals,
    pub(super) sets: EntitySets,
    events: Vec<Event>,
    feat_log: FeatLog,
    pub(super) players: Players,
    /// Once the match has begun, only the mode's rules write this.
    pub(super) match_state: MatchState,
    pub(super) mode: Box<dyn GameMode>,
    spawn_rules: SpawnRules,
    pub(super) cover: Cover,
    holes_opened: u32,
    pub(super) squads: Squads<SquadBlackboard>,
    attacks: AttackCoordinator,
    planners: PathPlanners,
    crowd: Crowd,
    shot_scratch: ShotScratch,
    machine_colliders: Vec<EnemyCollider>,
    pub(super) tuning: TuningOverrides,
}

/// Calls each system in a profiler scope that has its name.
macro_rules! run_systems {
    ($($module:ident::$system:ident $arguments:tt;)*) => {$({
        scope!(concat!(stringify!($module), "::", stringify!($system)));
        $module::$system $arguments;
    })*};
}

impl Game {
    /// A match at tick 0, with its schools and pickups in place and nobody in it yet.
    /// `MatchSetup::create_game` is the way in from outside.
    pub(super) fn new(
        content: Arc<Content>,
        level: Arc<Level>,
        config: &ModeConfig,
        difficulty: Difficulty,
        wants_teams: bool,
        seed: u64,
    ) -> Self {
        let mode = modes::create(config, &content, &level, seed);
        let (deadline, score_limit) = (ticks(mode.countdown_seconds()), config.limits().score);
        let team_scores = config.kind().properties().teams.has_teams(wants_teams).then_some([0; 2]);
        let match_state =
            MatchState { difficulty, deadline, score_limit, team_scores, mode: mode.state(), ..MatchState::default() };
        let mut game = Self {
            content,
            level,
            tick: 0,
            random: Random::new(seed),
            world: World::default(),
            changes: DeferredChanges::default(),
            signals: Signals::default(),
            sets: EntitySets::default(),
            events: Vec::new(),
            feat_log: FeatLog::default(),
            players: Players::default(),
            match_state,
            spawn_rules: mode.spawn_rules(),
            mode,
            cover: Cover::default(),
            holes_opened: 0,
            squads: Squads::default(),
            attacks: AttackCoordinator::default(),
            planners: PathPlanners::default(),
            crowd: locomotion::new_crowd(),
            shot_scratch: ShotScratch::default(),
            machine_colliders: Vec::new(),
            tuning: TuningOverrides::default(),
        };
        let Self { content, level, world, changes, signals, sets, match_state, cover, tuning, .. } = &mut game;
        let school_rules =
            content.active_mutators().iter().fold(config.schools(), |all, it| all.combined_with(it.schools));
        schools::spawn_schools(content, level, school_rules, changes);
        pickups::spawn_pickups(content, level, changes);
        shark::spawn_sharks(content, level, changes);
        entities::apply_changes(changes, world, sets, tuning);
        schools::move_schools(0, level, match_state, sets, world, signals, cover);
        game
    }

    /// Advances by one sixtieth of a second. A diver steps once for each of their commands, and not otherwise.
    pub fn tick(&mut self, commands: &[(PlayerId, Command)]) {
        scope!("tick");
        self.tick += 1;
        self.events.clear();
        let tick = self.tick;
        let Self { content, level, random, world, changes, signals, sets, events, players, match_state, .. } = self;
        let Self { mode, spawn_rules, cover, holes_opened, squads, attacks, planners, crowd, .. } = self;
        let Self { feat_log, shot_scratch, machine_colliders, tuning, .. } = self;
        let enemy_damage_scale = content.difficulty_scale(match_state.difficulty).damage * attacks.damage_scale;

        run_systems! {
            // Machines and sharks decide what to do.
            machines::perceive(Perception { tick, content, level, cover, sets, world, squads, signals });
            machines::assign_attack_slots(world, attacks);
            machines::decide(MachineAi { content, level, cover, sets, world, squads, attacks, random, events });
            shark::decide(content, level, match_state, cover, sets, world, random);

            // Everything moves.
            locomotion::plan_paths(level, sets, world, planners);
            locomotion::steer_walkers(level, world);
            locomotion::steer_swimmers(level, world);
            locomotion::avoid_collisions(sets, world, crowd);
            locomotion::move_walkers(level, sets, world, crowd, random, signals);
            locomotion::move_swimmers(level, sets, world, crowd, signals);
            divers::apply_commands(
                DiverControl {
                    tick, content, level, match_state, sets, world, players, changes, signals, machine_colliders
                },
                commands
            );
            loose_bodies::settle(level, world);

            // Attacks become `Damage` signals.
            perks::track_fish_contact(cover, world);
            shots::resolve_shots(ShotResolver {
                tick, content, level, match_state, cover, sets, world, players, changes, signals, events, shot_scratch
            });
            machines::attack(MachineAttacks { tick, content, level, cover, sets, world, changes, signals, events });
            shark::bite(match_state, sets, world, signals, events);
            perks::mend_in_cover(match_state, world);
            elites::mend(world);
            perks::sting(tick, sets, world, signals);
            perks::apply_shocks(level, cover, sets, world, signals, events);

            // Each kind of victim says what a hit costs it, the hits land, and others react to them.
            perks::modify_damage(enemy_damage_scale, world, signals);
            handicap::soften_hits(world, players, signals);
            elites::absorb_hits(world, signals);
            mutators::make_hits_lethal(content, world, signals);
            shark::shrug_off_hits(world, signals);
            crates::count_hits(world, signals);
            damage::apply_damage(tick, match_state, world, changes, signals, events);
            machines::notice_hits(world, signals);
            shark::take_fright(world, signals);
            perks::explode_kills(world, signals);
            elites::light_fuses(tick, content, level, world, changes, signals, events);
            crates::credit_salvage(world, signals, players, events);
            scoring::credit_kills(content, match_state, world, signals, players, events);
            scoring::time_hiding(tick, content, match_state, cover, world, players);
            feats::judge_hits(match_state, cover, world, signals, players, feat_log);

            // Loot and fish.
            entities::despawn_expired(world, changes);
            pickups::spawn_drops(content, sets, world, random, changes);
            pickups::collect_pickups(content, sets, world, changes, events);
            mutators::return_lures(tick, content, world);
            schools::update_lures(sets, world, changes);
            schools::follow_carrier(world, changes);
            schools::move_pulses(level, sets, world, changes, signals);
            schools::move_schools(tick, level, match_state, sets, world, signals, cover);
            schools::apply_scares(tick, world, cover, holes_opened, signals, events);

            // The mode has its say, and then entities appear and vanish.
            modes::apply_rules(mode.as_mut(), ModeContext {
                tick, content, level, spawn_rules, cover, sets,
                match_state, players, world, squads, attacks, random, changes, signals, events
            });
            feats::judge_events(match_state, world, players, events, feat_log);
            respawn::respawn_divers(DiverSpawner {
                tick, content, level, match_state, spawn_rules, sets, world, players, random, changes
            });
            entities::apply_changes(changes, world, sets, tuning);
            elites::equip(sets, world);
            mutators::shorten_sight(content, sets, world);
            respawn::link_divers_to_players(sets, world, players);
            respawn::freeze_divers(tick, match_state, world);
            lag_compensation::record_positions(world);
        }
    }

    /// Opens the match with the tutorial, if the mode has one and the level has a school to hide in.
    pub fn with_tutorial(mut self) -> Self {
        self.mode.begin_tutorial();
        self.match_state.mode = self.mode.state();
        self
    }

    /// Resumes a run from `checkpoint`, as the player `id`, if the mode has waves.
    /// Call it after that player joins and before the
    /// first tick. Other players catch up on their upgrades in the first rest.
    pub fn resume(&mut self, id: PlayerId, checkpoint: &Checkpoint) {
        let Some(player) = self.players.get_mut(id) else { return };
        if self.mode.skip_waves(checkpoint.cleared) {
            checkpoint.restore(&self.content, &self.level, player);
            self.match_state.mode = self.mode.state();
        }
    }

    /// Adds a player in the lowest free slot, at any time. They join the smaller team, and their diver appears in the
    /// next tick. Returns `None` if the mode has no room for another.
    pub fn join(&mut self, name: &str) -> Option<PlayerId> {
        let team = self.team_for_newcomer();
        let id = self.players.add(name, *self.match_state.properties().players.end(), self.tick)?;
        self.players.get_mut(id)?.state.team = team;
        Some(id)
    }

    pub(super) fn team_for_newcomer(&self) -> Option<Team> {
        self.match_state.standing_teams().map(|scores| self.players.smaller_team(scores))
    }

    /// Moves a player to `team`, with a new body. Does nothing if the mode picks the sides itself or has none, or if
    /// the match is over.
    pub fn set_team(&mut self, player: PlayerId, team: Team) {
        let may_move = self.match_state.standing_teams().is_some() && self.match_state.phase != MatchPhase::Over;
        if let Some(player) = self.players.get_mut(player).filter(|player| may_move && player.state.team != Some(team))
        {
            player.state.team = Some(team);
            player.state.respawn_tick.get_or_insert(self.tick);
        }
    }

    /// Lets a player's diver take so many percent more damage.
    pub fn set_handicap(&mut self, player: PlayerId, percent: u8) {
        if let Some(player) = self.players.get_mut(player) {
            player.state.handicap = percent;
        }
    }

    pub fn set_outfit(&mut self, player: PlayerId, outfit: Outfit) {
        if let Some(player) = self.players.get_mut(player) {
            player.state.outfit = outfit;
        }
    }

    /// Removes a player with their body and score, and frees their slot.
    pub fn leave(&mut self, player: PlayerId) {
        self.players.note_if_fallen(player, &self.world);
        if let Some(body) = self.players.get(player).and_then(|player| player.body) {
            // The body lasts until the end of the next tick, when the slot may be another's. Nothing may hurt it.
            if let Some(health) = self.world.query_one::<&mut Health>(body) {
                health.lost = health.points;
            }
            self.changes.despawn(body);
        }
        self.players.remove(player);
    }

    /// Takes a player's body out of the match in the next tick, or puts it back as it was. Their slot and score stay.
    pub fn set_away(&mut self, player: PlayerId, away: bool) {
        if let Some(player) = self.players.get_mut(player) {
            player.state.is_away = away;
        }
    }

    /// Writes the current state over `snapshot`, reusing its memory.
    #[deny(unused_variables, reason = "a field that is not captured would reach clients as its default")]
    pub fn capture(&self, snapshot: &mut Snapshot) {
        let Snapshot { tick, match_state, players, entities, cover } = snapshot;
        let Cover { tick: cover_tick, schools, holes } = cover;
        (*tick, *match_state, *cover_tick) = (self.tick, self.match_state, self.cover.tick);
        players.clear();
        players.extend(self.players.iter().map(|player| (player.id, player.state)));
        replication::capture_entities(self.tick, &self.world, &self.players, entities);
        schools.clone_from(&self.cover.schools);
        holes.clone_from(&self.cover.holes);
    }

    /// A player's diver, if it is alive.
    pub fn own_diver(&self, player: PlayerId) -> Option<OwnDiver> {
        replication::capture_own_diver(&self.world, self.players.get(player)?.body?)
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What each person did in the last tick that a challenge may count.
    pub fn feats(&self) -> &[(PlayerId, Feat)] {
        self.feat_log.feats()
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
}
