//! A diver steered by code. It reads only what a client knows, and returns the same [`Command`] as a player.

mod crew;
mod gunner;
mod lookout;
mod pilot;
mod reflex;
mod scramble;
mod skill;
mod tactics;

pub use crew::Crew;
use glam::Vec3;
use gunner::Gunner;
use lookout::Lookout;
use pilot::Pilot;
use reflex::Reflex;
pub use skill::Skill;
use tactics::Tactics;

use super::content::Content;
use super::diver::{Buttons, Command};
use super::level::Level;
use super::snapshot::{Figure, OwnDiver, Snapshot};
use super::upgrades::Outfit;
use crate::engine::random::Random;

/// What a bot may read.
pub struct Knowledge<'a> {
    /// The match as every client has it.
    pub snapshot: &'a Snapshot,
    /// Its own diver.
    pub own: OwnDiver,
    /// The rules.
    pub content: &'a Content,
    /// The map.
    pub level: &'a Level,
}

impl Knowledge<'_> {
    fn eye(&self) -> Vec3 {
        self.own.body.eye(&self.content.diver.frame)
    }

    /// The share that is left.
    fn health(&self) -> f32 {
        f32::from(self.own.health) / self.content.diver.health.points
    }

    /// Seen or not.
    fn foes(&self) -> impl Iterator<Item = &Figure> {
        self.snapshot.figures.iter().filter(|figure| self.snapshot.is_foe(figure, Some(self.own.id)))
    }

    fn can_walk_to(&self, place: Vec3) -> bool {
        self.level.can_walk(&self.content.diver.frame, self.own.body.position, place)
    }

    fn nearest(&self, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
        places.min_by(|a, b| a.distance(self.own.body.position).total_cmp(&b.distance(self.own.body.position)))
    }
}

/// One bot: a lookout who notices, tactics that choose a goal, a pilot who moves, a reflex that dodges and a gunner
/// who shoots.
pub struct Bot {
    /// The id of the body that the others' memories belong to.
    body: u32,
    skill: Skill,
    /// The rules for its upgrades, from its first thought on.
    outfit: Option<Outfit>,
    lookout: Lookout,
    tactics: Tactics,
    pilot: Pilot,
    reflex: Reflex,
    gunner: Gunner,
    random: Random,
}

impl Bot {
    /// A bot of the middle skill, whose every choice follows from `seed` and what it sees.
    pub fn new(seed: u64) -> Self {
        Self::with_skill(seed, Skill::default())
    }

    /// The same, of any skill.
    pub fn with_skill(seed: u64, skill: Skill) -> Self {
        Self::fresh(0, skill, Random::new(seed))
    }

    fn fresh(body: u32, skill: Skill, random: Random) -> Self {
        let (lookout, tactics, pilot, reflex, gunner) = Default::default();
        Self { body, skill, outfit: None, lookout, tactics, pilot, reflex, gunner, random }
    }

    /// Its command for one tick.
    pub fn think(&mut self, knowledge: &Knowledge) -> Command {
        if self.body != knowledge.own.id {
            *self = Self::fresh(knowledge.own.id, self.skill, self.random.clone());
        }
        let traits = &self.skill.traits();
        let Self { outfit, lookout, tactics, pilot, reflex, gunner, random, .. } = self;
        let suit = &knowledge.own.suit;
        let rules = outfit.get_or_insert_with(|| Outfit::new(knowledge.content, suit.upgrades));
        rules.fit(knowledge.content, suit.upgrades);
        lookout.watch(knowledge, &rules.perks, traits);
        let goal = tactics.choose(knowledge, rules, lookout, traits, random);
        let mut course = pilot.steer(knowledge, goal, lookout.foe.as_ref(), random);
        if let Some(dodge) = reflex.react(knowledge, traits, random).filter(|_| knowledge.own.body.grounded) {
            // A boost that was to break out of a ring of foes serves the dodge too.
            let boosts = dodge.boosts || course.buttons.has(Buttons::BOOST);
            (course.heading, course.buttons) = (dodge.heading, Buttons::BOOST.when(boosts));
        }
        let aim = gunner.aim(knowledge, rules, lookout, course.gaze, traits, random);
        let buttons =
            aim.buttons | course.buttons | Buttons::LURE.when(tactics::wants_lure(knowledge, &rules.perks, lookout));
        let command = Command::new(course.stick(aim.yaw), aim.yaw, aim.pitch);
        // It has no favourite, so that a sweep of bots tries every upgrade alike.
        let offered = suit.offer.iter().count();
        let pick = (offered > 0).then(|| suit.offer.iter().nth(random.index(offered))).flatten();
        Command { buttons, weapon: aim.weapon, pick, ..command }.seen_at(knowledge.snapshot.tick.into())
    }
}
