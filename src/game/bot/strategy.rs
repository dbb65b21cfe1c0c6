//! A bot's strategy: which part it plays in this mode, and so what the mode asks of it.

use super::hauling::Hauler;
use super::hiding::Hider;
use super::hunting::Hunter;
use super::perception::BotPerception;
use super::plan::{Objective, Priority};
use super::skill::SkillParams;
use super::stalking::Stalker;
use super::upgrade_use::CoverFighter;
use super::view::BotView;
use crate::engine::random::Random;
use crate::game::components::{DiverRules, Role};

/// What a bot remembers for each part that it may play.
#[derive(Default)]
pub struct Strategy {
    hider: Hider,
    hunter: Hunter,
    hauler: Hauler,
    stalker: Stalker,
    cover_fighter: CoverFighter,
}

impl Strategy {
    /// `None` if fighting and roaming are all that the mode needs.
    pub fn objective(
        &mut self,
        view: &BotView,
        rules: &DiverRules,
        perception: &BotPerception,
        params: &SkillParams,
        random: &mut Random,
    ) -> Option<Objective> {
        let match_state = &view.snapshot.match_state;
        match (view.own.state.role, match_state.mode.haul()) {
            (Role::Hider, _) => Some(Priority::Urgent.of(self.hider.plan(view, perception, random))),
            (Role::Hunter, _) => Some(Priority::Urgent.of(self.hunter.plan(view, perception, random))),
            (_, Some(haul)) => self.hauler.objective(view, haul, perception, params),
            _ if match_state.properties().is_versus() && params.uses_schools => {
                self.stalker.objective(view, perception, random)
            }
            _ if params.uses_schools => self.cover_fighter.objective(view, rules, perception),
            _ => None,
        }
    }
}
