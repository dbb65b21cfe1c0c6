//! The state of a match, and the tick that orders every system.

use std::sync::Arc;

use glam::Vec3;

use super::body::{self, Body};
use super::content::Content;
use super::crates::Crate;
use super::diver::{self, Command, Suit};
use super::events::{Event, Party};
use super::health::{self, Expires, Health};
use super::level::Level;
use super::lives;
use super::machines::{self, Brain, Charge, Sieges, SquadBoard};
use super::modes::{Mode, ModePlan, Phase, Standing};
use super::pickups::{self, Drops, Pickup};
use super::players::{PlayerId, Players, Tally};
use super::schools::{self, Bait, Cover, Lure, School};
use super::shark::{self, Shark};
use super::spawns::Arrivals;
use super::tuning::Tunings;
use super::{upgrades, weapons};
use crate::engine::ai::Squads;
use crate::engine::ecs::{Changes, Handle, Signals, Watch, World};
use crate::engine::profile::scope;
use crate::engine::random::{scramble, Random};

/// One match. Systems are plain functions that take all of it, and borrow the fields that they need.
pub struct Game {
    pub(super) content: Arc<Content>,
    pub(super) level: Arc<Level>,
    pub(super) tick: u32,
    pub(super) random: Random,
    pub(super) world: World,
    pub(super) changes: Changes,
    pub(super) signals: Signals,
    pub(super) sets: Sets,
    pub(super) events: Vec<Event>,
    pub(super) players: Players,
    /// Once the match has begun, only the mode's rules write it.
    pub(super) standing: Standing,
    pub(super) arrivals: Arrivals,
    pub(super) squads: Squads<SquadBoard>,
    pub(super) sieges: Sieges,
    /// Multiplies what machines do to divers, besides the difficulty.
    pub(super) fury: f32,
    pub(super) cover: Cover,
    pub(super) holes_opened: u32,
    pub(super) traffic: machines::Traffic,
    pub(super) tunings: Tunings,
    pub(super) volley: weapons::Volley,
    /// Absent only while the mode's own rules run, since they borrow everything else.
    mode: Option<Mode>,
}

/// The sets of entities that systems go through, each in order of age.
pub(super) struct Sets {
    pub bodies: Watch,
    /// Living ones.
    pub divers: Watch,
    /// Living ones.
    pub machines: Watch,
    /// Unbroken ones.
    pub crates: Watch,
    pub schools: Watch,
    pub sharks: Watch,
    pub charges: Watch,
    pub lures: Watch,
    pub baits: Watch,
    pub pickups: Watch,
    pub dropping: Watch,
    pub expiring: Watch,
}

impl Game {
    /// A match at tick 0, with its schools and pickups in place and nobody in it yet.
    pub fn new(content: Arc<Content>, level: Arc<Level>, mode: &ModePlan, seed: u64) -> Self {
        let sets = Sets {
            bodies: Watch::of::<&Body>(),
            divers: Watch::of::<(&Suit, &Health)>(),
            machines: Watch::of::<(&Brain, &Health)>(),
            crates: Watch::of::<(&Crate, &Health)>(),
            schools: Watch::of::<&School>(),
            sharks: Watch::of::<&Shark>(),
            charges: Watch::of::<&Charge>(),
            lures: Watch::of::<&Lure>(),
            baits: Watch::of::<&Bait>(),
            pickups: Watch::of::<&Pickup>(),
            dropping: Watch::of::<&Drops>(),
            expiring: Watch::of::<&Expires>(),
        };
        let mut game = Self {
            content,
            level,
            tick: 0,
            random: Random::new(seed),
            world: World::default(),
            changes: Changes::default(),
            signals: Signals::default(),
            sets,
            events: Vec::new(),
            players: Players::default(),
            standing: mode.opening(),
            arrivals: mode.arrivals(),
            squads: Squads::default(),
            sieges: Sieges::default(),
            fury: 1.0,
            cover: Cover::default(),
            holes_opened: 0,
            traffic: machines::Traffic::default(),
            tunings: Tunings::default(),
            volley: weapons::Volley::default(),
            mode: Some(Mode::begin(mode)),
        };
        schools::place(&mut game);
        pickups::place(&mut game);
        shark::place(&mut game);
        apply_changes(&mut game);
        schools::swim(&mut game);
        game
    }

    /// Advances by one sixtieth of a second. A diver steps once for each of their commands, and not otherwise.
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
            machines::besiege;
            machines::decide;
            shark::prowl;
            machines::plan_paths;
            machines::steer;
            machines::avoid;
            machines::walk;
            machines::swim;
            diver::obey[commands];
            body::settle_loose_bodies;
            weapons::fire;
            machines::attack;
            machines::detonate;
            shark::bite;
            upgrades::work_perks;
            health::take_damage;
            health::expire;
            pickups::spill;
            pickups::collect;
            schools::work_lures;
            schools::swim;
            schools::scare;
            apply_mode_rules;
            lives::tend;
            apply_changes;
            lives::claim_bodies;
            lives::moor;
            weapons::record_history;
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

    /// The mode, its clock and its outcome.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Everyone in the match.
    pub fn players(&self) -> &Players {
        &self.players
    }

    /// The content that it is played with.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The level that it is played on.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// A digest of every body, school and score, and of the random source, to the last bit.
    pub fn state_hash(&self) -> u64 {
        let mut hash = self.random.clone().bits() ^ u64::from(self.tick);
        let mut add = |value: u32| hash = scramble(hash ^ u64::from(value));
        for &handle in self.sets.bodies.members() {
            let Body { position, velocity, yaw, pitch, .. } = self.world.copied(handle).unwrap_or_default();
            let health = self.world.copied::<Health>(handle).map_or(0.0, |health| health.left());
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
            .flat_map(|player| [player.tally.score, player.tally.shots, player.tally.hits])
            .for_each(add);
        hash
    }

    /// The tally of the player whose body this is. Once the match is over, nothing more counts.
    pub(super) fn tally_of(&mut self, body: Handle) -> Option<&mut Tally> {
        let id = self.world.copied(body).filter(|_| self.standing.phase != Phase::Over)?;
        self.players.get_mut(id).map(|player| &mut player.tally)
    }

    /// What an entity is, and whose.
    pub(super) fn party(&self, handle: Handle) -> Party {
        let blueprint = self.world.blueprint(handle).map_or(0, |blueprint| blueprint.id);
        Party { blueprint, player: self.world.copied(handle) }
    }
}

fn apply_mode_rules(game: &mut Game) {
    if let Some(mut mode) = game.mode.take() {
        mode.rule(game);
        game.mode = Some(mode);
    }
}

/// The one point at which entities appear, vanish, and gain or lose components.
fn apply_changes(game: &mut Game) {
    game.changes.apply(&mut game.world);
    let Sets { bodies, divers, machines, crates, schools, sharks, charges, lures, baits, pickups, dropping, expiring } =
        &mut game.sets;
    for set in [bodies, divers, machines, crates, schools, sharks, charges, lures, baits, pickups, dropping, expiring] {
        set.update(&game.world);
    }
    game.tunings.apply(&mut game.world, game.sets.bodies.entered());
}
