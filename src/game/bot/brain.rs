//! One bot: the parts of its AI, and the order in which they run.

use super::aiming::AimController;
use super::dodging::DodgeReflex;
use super::navigator::BotNavigator;
use super::perception::BotPerception;
use super::skill::{BotSkill, SkillParams};
use super::strategy::Strategy;
use super::tactics::{self, Tactics};
use super::upgrade_use;
use super::view::BotView;
use crate::engine::random::Random;
use crate::game::components::{Buttons, Role};
use crate::game::messages::{Command, Event, Mark};
use crate::game::rules::DiverStats;
use crate::game::tools::Inspection;

/// One bot's AI. Each tick, perception picks an enemy, the strategy says what the mode asks, tactics choose a plan, the
/// navigator moves, the reflex dodges, and the aim controller shoots.
pub struct Bot {
    /// The entity id of the bot's diver. When it changes, the bot's memory is reset.
    body_id: u32,
    skill: BotSkill,
    /// Whether the bot hides, lures and reads flashes. One that does not shows what the fish are worth.
    pub(super) uses_schools: bool,
    /// The diver's stats with upgrades applied; `None` until the first call to `think`.
    stats: Option<DiverStats>,
    perception: BotPerception,
    strategy: Strategy,
    tactics: Tactics,
    navigator: BotNavigator,
    reflex: DodgeReflex,
    aiming: AimController,
    random: Random,
}

impl Bot {
    /// A bot of the middle skill, whose every choice follows from `seed` and what it sees.
    pub fn new(seed: u64) -> Self {
        Self::with_skill(seed, BotSkill::default())
    }

    /// A bot of the given skill, whose every choice follows from `seed` and what it sees.
    pub fn with_skill(seed: u64, skill: BotSkill) -> Self {
        Self::fresh(0, skill, Random::new(seed))
    }

    fn fresh(body_id: u32, skill: BotSkill, random: Random) -> Self {
        let (perception, strategy, tactics, navigator, reflex, aiming) = Default::default();
        Self {
            body_id,
            skill,
            uses_schools: true,
            stats: None,
            perception,
            strategy,
            tactics,
            navigator,
            reflex,
            aiming,
            random,
        }
    }

    /// Lets the bot hear an event that its player was told of, for its next command.
    pub fn hear(&mut self, event: &Event) {
        if let Event::Heard(sound) = *event {
            self.perception.hear(sound);
        }
    }

    /// Shows the bot a mate's mark, for its next command.
    pub(super) fn see_mark(&mut self, mark: &Mark) {
        self.perception.new_mark = Some(*mark);
    }

    /// Decides the bot's command for one tick.
    pub fn think(&mut self, view: &BotView) -> Command {
        if self.body_id != view.own.id {
            *self =
                Self { uses_schools: self.uses_schools, ..Self::fresh(view.own.id, self.skill, self.random.clone()) };
        }
        let params = &SkillParams { uses_schools: self.uses_schools, ..self.skill.params() };
        let Self { stats, perception, strategy, tactics, navigator, reflex, aiming, random, .. } = self;
        let state = &view.own.state;
        let stats = stats.get_or_insert_with(|| DiverStats::new(view.content, state.upgrades));
        stats.set_loadout(view.content, state.upgrades);
        perception.update(view, &stats.perks, params);
        let objective = strategy.objective(view, stats, perception, params, random);
        let plan = tactics.choose(view, stats, perception, params, objective);
        let mut movement = navigator.steer(view, &plan, perception.enemy.as_ref(), params, random);
        if let Some(dodge) = reflex.react(view, params, random).filter(|_| view.own.body.grounded) {
            // Keep a boost that was meant to break out of a ring of enemies: it serves the dodge too.
            let boosts = dodge.boosts || movement.buttons.contains(Buttons::BOOST);
            (movement.heading, movement.buttons) = (dodge.heading, Buttons::BOOST.when(boosts));
        }
        let aim = aiming.aim(view, stats, perception, (&plan, movement.gaze), params, random);
        let may_lure = params.uses_schools && state.role == Role::Armed;
        let lures = may_lure && tactics::wants_lure(view, perception);
        let buttons =
            aim.buttons | movement.buttons | Buttons::LURE.when(lures) | upgrade_use::buttons(view, stats, perception);
        let command = Command::new(movement.stick(aim.yaw), aim.yaw, aim.pitch);
        // Pick at random, so that many simulated runs try every upgrade equally.
        let offered = state.offer.iter().count();
        let upgrade_pick = (offered > 0).then(|| state.offer.iter().nth(random.index(offered))).flatten();
        Command { buttons, weapon: aim.weapon, upgrade_pick, ..command }.with_view_tick(view.snapshot.tick.into())
    }

    /// Adds the bot's AI state to `inspection`, if the bot controls the inspected body.
    pub(super) fn inspect(&self, inspection: &mut Inspection) {
        if self.body_id == inspection.id {
            inspection.components.insert(0, ("Bot", format!("skill: {:?}", self.skill)));
            inspection.path.extend(self.navigator.route().corners());
            self.tactics.describe(inspection);
        }
    }
}
