//! Spawns machines.

use crate::engine::ai::{SquadId, Squads, TreeState};
use crate::engine::ecs::DeferredChanges;
use crate::game::components::{
    AiState, Blackboard, Body, Brain, Elite, Health, Intent, LagCompensation, Locomotion, SquadBlackboard,
};
use crate::game::content::Content;

/// How a machine differs from its blueprint.
#[derive(Clone, Copy, Debug)]
pub struct MachineGrade {
    pub health_scale: f32,
    pub bounty_scale: u32,
    pub elite: Option<Elite>,
}

impl Default for MachineGrade {
    fn default() -> Self {
        Self { health_scale: 1.0, bounty_scale: 1, elite: None }
    }
}

/// What spawning a machine reads and writes.
pub struct MachineSpawner<'a> {
    pub content: &'a Content,
    pub squads: &'a mut Squads<SquadBlackboard>,
    pub changes: &'a mut DeferredChanges,
}

impl MachineSpawner<'_> {
    /// Spawns machines of one blueprint into a squad. They appear at the end of the tick. Returns `None` if the
    /// blueprint is not a machine.
    pub fn spawn(&mut self, blueprint: &str, bodies: &[Body], squad: SquadId, grade: MachineGrade) -> Option<()> {
        let blueprint = self.content.blueprints.named(blueprint)?;
        let (tree, base) = (self.content.trees.get(&blueprint.get::<Brain>()?.tree)?, blueprint.get::<Health>()?);
        let health =
            Health { points: base.points * grade.health_scale, bounty: base.bounty * grade.bounty_scale, ..*base };
        for body in bodies {
            self.squads.join(squad);
            let (blackboard, ai) = (Blackboard { squad, ..Blackboard::default() }, AiState::new(TreeState::new(tree)));
            let (history, intent, locomotion) = (LagCompensation::new(body), Intent::default(), Locomotion::default());
            match grade.elite {
                Some(elite) => {
                    self.changes.spawn(blueprint, (*body, history, health, blackboard, ai, intent, locomotion, elite))
                }
                None => self.changes.spawn(blueprint, (*body, history, health, blackboard, ai, intent, locomotion)),
            }
        }
        Some(())
    }

    /// Spawns a new squad of these blueprints. Returns `None` if one is not a machine.
    pub fn spawn_squad(&mut self, members: &[(&str, Body)]) -> Option<()> {
        let squad = self.squads.new_id();
        members.iter().try_for_each(|&(blueprint, body)| self.spawn(blueprint, &[body], squad, MachineGrade::default()))
    }
}
