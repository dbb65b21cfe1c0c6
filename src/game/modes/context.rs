//! [`ModeContext`]: what a mode's rules may read and write.

use crate::engine::ai::Squads;
use crate::engine::ecs::{DeferredChanges, Signals, World};
use crate::engine::random::Random;
use crate::game::components::SquadBlackboard;
use crate::game::content::{Content, DifficultyScale};
use crate::game::level::Level;
use crate::game::messages::Event;
use crate::game::state::{Cover, EndReason, EntitySets, MatchPhase, MatchState, Players, Winner};
use crate::game::systems::machines::{AttackCoordinator, MachineSpawner};
use crate::game::systems::respawn::DiverSpawner;
use crate::game::systems::spawn_points::SpawnRules;

/// The parts of a match that a mode works with. A mode decides what spawns and what scores, so it gets more than any
/// system does; but it cannot move the clock or the fish, and it knows nothing of navigation, shots or tuning.
pub struct ModeContext<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub level: &'a Level,
    pub spawn_rules: &'a SpawnRules,
    pub cover: &'a Cover,
    pub sets: &'a EntitySets,
    pub match_state: &'a mut MatchState,
    pub players: &'a mut Players,
    pub world: &'a mut World,
    pub squads: &'a mut Squads<SquadBlackboard>,
    pub attacks: &'a mut AttackCoordinator,
    pub random: &'a mut Random,
    pub changes: &'a mut DeferredChanges,
    pub signals: &'a mut Signals,
    pub events: &'a mut Vec<Event>,
}

impl ModeContext<'_> {
    pub fn difficulty_scale(&self) -> DifficultyScale {
        self.content.difficulty_scale(self.match_state.difficulty)
    }

    pub fn machine_spawner(&mut self) -> MachineSpawner<'_> {
        MachineSpawner { content: self.content, squads: self.squads, changes: self.changes }
    }

    pub fn diver_spawner(&mut self) -> DiverSpawner<'_> {
        let Self { tick, content, level, match_state, spawn_rules, sets, world, players, random, changes, .. } = self;
        DiverSpawner { tick: *tick, content, level, match_state, spawn_rules, sets, world, players, random, changes }
    }

    /// Ends the match, and cancels pending respawns and revivals.
    pub fn end_match(&mut self, end_reason: EndReason, winner: Option<Winner>) {
        let (phase, deadline, end_reason) = (MatchPhase::Over, self.tick, Some(end_reason));
        *self.match_state = MatchState { phase, deadline, end_reason, winner, paused: false, ..*self.match_state };
        for player in self.players.iter_mut().filter(|player| player.is_down(self.world)) {
            (player.state.respawn_tick, player.state.revival_percent) = (None, 0);
        }
    }
}
