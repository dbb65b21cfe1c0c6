//! Bots: divers controlled by AI. A bot reads only what a client knows, and returns the same [`Command`] as a player.

mod aiming;
mod dodging;
mod navigator;
mod perception;
mod roster;
mod skill;
mod tactics;
mod unstick;

use aiming::AimController;
use dodging::DodgeReflex;
use glam::Vec3;
use navigator::BotNavigator;
use perception::BotPerception;
pub use roster::BotRoster;
pub use skill::BotSkill;
use tactics::Tactics;

use super::components::Buttons;
use super::content::Content;
use super::level::Level;
use super::messages::{Command, EntityState, OwnDiver, Snapshot};
use super::rules::DiverStats;
use crate::engine::random::Random;

/// Everything that a bot may read: the same data that a client has.
pub struct BotView<'a> {
    pub snapshot: &'a Snapshot,
    /// The bot's own diver.
    pub own: OwnDiver,
    pub content: &'a Content,
    pub level: &'a Level,
}

impl BotView<'_> {
    fn eye(&self) -> Vec3 {
        self.own.body.eye(&self.content.diver.frame)
    }

    /// The bot's remaining health, from 0 to 1.
    fn health_share(&self) -> f32 {
        f32::from(self.own.health) / self.content.diver.health.points
    }

    /// Every enemy in the snapshot, whether or not the bot can see it.
    fn enemies(&self) -> impl Iterator<Item = &EntityState> {
        self.snapshot.entities.iter().filter(|entity| self.snapshot.is_enemy(entity, Some(self.own.id)))
    }

    fn can_walk_to(&self, place: Vec3) -> bool {
        self.level.can_walk(&self.content.diver.frame, self.own.body.position, place)
    }

    fn nearest(&self, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        places.min_by(|a, b| a.distance(self.own.body.position).total_cmp(&b.distance(self.own.body.position)))
    }
}

/// One bot's AI. Each tick, perception picks an enemy, tactics choose a goal, the navigator moves, the reflex dodges,
/// and the aim controller shoots.
pub struct Bot {
    /// The entity id of the bot's diver. When it changes, the bot's memory is reset.
    body_id: u32,
    skill: BotSkill,
    /// The diver's stats with upgrades applied; `None` until the first call to `think`.
    stats: Option<DiverStats>,
    perception: BotPerception,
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
        let (perception, tactics, navigator, reflex, aiming) = Default::default();
        Self { body_id, skill, stats: None, perception, tactics, navigator, reflex, aiming, random }
    }

    /// Decides the bot's command for one tick.
    pub fn think(&mut self, view: &BotView) -> Command {
        if self.body_id != view.own.id {
            *self = Self::fresh(view.own.id, self.skill, self.random.clone());
        }
        let params = &self.skill.params();
        let Self { stats, perception, tactics, navigator, reflex, aiming, random, .. } = self;
        let state = &view.own.state;
        let rules = stats.get_or_insert_with(|| DiverStats::new(view.content, state.upgrades));
        rules.set_loadout(view.content, state.upgrades);
        perception.update(view, &rules.perks, params);
        let goal = tactics.choose(view, rules, perception, params, random);
        let mut movement = navigator.steer(view, goal, perception.enemy.as_ref(), random);
        if let Some(dodge) = reflex.react(view, params, random).filter(|_| view.own.body.grounded) {
            // Keep a boost that was meant to break out of a ring of enemies: it serves the dodge too.
            let boosts = dodge.boosts || movement.buttons.contains(Buttons::BOOST);
            (movement.heading, movement.buttons) = (dodge.heading, Buttons::BOOST.when(boosts));
        }
        let aim = aiming.aim(view, rules, perception, movement.gaze, params, random);
        let buttons =
            aim.buttons | movement.buttons | Buttons::LURE.when(tactics::wants_lure(view, &rules.perks, perception));
        let command = Command::new(movement.stick(aim.yaw), aim.yaw, aim.pitch);
        // Pick at random, so that many simulated runs try every upgrade equally.
        let offered = state.offer.iter().count();
        let upgrade_pick = (offered > 0).then(|| state.offer.iter().nth(random.index(offered))).flatten();
        Command { buttons, weapon: aim.weapon, upgrade_pick, ..command }.with_view_tick(view.snapshot.tick.into())
    }
}
