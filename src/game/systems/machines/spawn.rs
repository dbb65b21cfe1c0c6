//! Spawns machines.

use crate::engine::ai::{SquadId, Squads, TreeState};
use crate::engine::ecs::DeferredChanges;
use crate::game::components::{
    AiState, Blackboard, Body, Brain, Health, Intent, LagCompensation, Locomotion, SquadBlackboard,
};
use crate::game::content::Content;

/// What spawning a machine reads and writes.
pub struct MachineSpawner<'a> {
    pub content: &'a Content,
    pub squads: &'a mut Squads<SquadBlackboard>,
    pub changes: &'a mut DeferredChanges,
}

impl MachineSpawner<'_> {
    /// Spawns machines of one blueprint into a squad, with their health scaled. They appear at the end of the tick.
    /// Returns `None` if the blueprint is not a machine.
    pub fn spawn(&mut self, blueprint: &str, bodies: &[Body], squad: SquadId, health_scale: f32) -> Option<()> {
        let blueprint = self.content.blueprints.named(blueprint)?;
        let (tree, base) = (self.content.trees.get(&blueprint.get::<Brain>()?.tree)?, blueprint.get::<Health>()?);
        let health = Health { points: base.points * health_scale, ..*base };
        let components = |body: &Body| {
            self.squads.join(squad);
            let (blackboard, ai) = (Blackboard { squad, ..Blackboard::default() }, AiState::new(TreeState::new(tree)));
            (*body, LagCompensation::new(body), health, blackboard, ai, Intent::default(), Locomotion::default())
        };
        self.changes.spawn_batch(blueprint, bodies.iter().map(components));
        Some(())
    }

    /// Spawns a new squad of these blueprints. Returns `None` if one is not a machine.
    pub fn spawn_squad(&mut self, members: &[(&str, Body)]) -> Option<()> {
        let squad = self.squads.new_id();
        members.iter().try_for_each(|&(blueprint, body)| self.spawn(blueprint, &[body], squad, 1.0))
    }
}
