//! The bots on a server. They fill empty places, and give them up to people.

use super::{Bot, Knowledge, Skill};
use crate::engine::name;
use crate::engine::profile::scope;
use crate::engine::random::Random;
use crate::game::difficulty::Difficulty;
use crate::game::diver::Command;
use crate::game::inspect::Dossier;
use crate::game::modes::{ModeKind, Phase};
use crate::game::players::{PlayerId, MAX_PLAYERS};
use crate::game::snapshot::Snapshot;
use crate::game::Game;

/// What bots are called. There is one for each slot, so whatever people call themselves, enough are left.
const NAMES: [&str; MAX_PLAYERS] = [
    "Wrasse", "Goby", "Tang", "Blenny", "Moray", "Remora", "Sprat", "Dory", "Ling", "Pollock", "Gurnard", "Bream",
    "Skate", "Tope", "Dab", "Brill",
];

/// The skills of a mixed crew, by slot. A person's first mate or rival is of the middle skill.
const MIX: [Skill; 4] = [Skill::Regular, Skill::Regular, Skill::Novice, Skill::Veteran];

/// The bots that play in one match.
pub struct Crew {
    bots: Vec<(PlayerId, Bot)>,
    /// That of every bot; with none, they are mixed, or as rivals suit the difficulty.
    skill: Option<Skill>,
    random: Random,
}

impl Crew {
    /// No bots yet. Those that come are of mixed skill, and their choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { bots: Vec::new(), skill: None, random: Random::new(!seed) }
    }

    /// The same, but all of one skill.
    pub fn with_skill(seed: u64, skill: Skill) -> Self {
        Self { skill: Some(skill), ..Self::new(seed) }
    }

    /// Adds or removes bots until the match has `divers_wanted` players, as far as its mode and its people allow.
    /// A match that is over keeps its scoreboard.
    pub fn fill(&mut self, game: &mut Game, divers_wanted: usize) {
        self.forget_leavers(game);
        if game.standing().phase != Phase::Over {
            while game.players.iter().len() > divers_wanted && self.dismiss(game).is_some() {}
            while game.players.iter().len() < divers_wanted && self.recruit(game).is_some() {}
        }
        self.yield_names(game);
    }

    /// Joins a person to the match, in a bot's place if it is full. Gives `None` if it is full of people.
    pub fn admit(&mut self, game: &mut Game, name: &str) -> Option<PlayerId> {
        self.forget_leavers(game);
        let player = game.join(name).or_else(|| self.dismiss(game).and_then(|()| game.join(name)))?;
        self.yield_names(game);
        Some(player)
    }

    /// Adds a command for each bot whose diver lives. `snapshot` is the match as it stands.
    pub fn think(&mut self, game: &Game, snapshot: &Snapshot, commands: &mut Vec<(PlayerId, Command)>) {
        scope!("bots");
        self.forget_leavers(game);
        for (id, bot) in &mut self.bots {
            // The lesson's machines are the pupil's.
            if let Some(own) = game.own_diver(*id).filter(|_| game.standing.task.is_none()) {
                let knowledge = Knowledge { snapshot, own, content: game.content(), level: game.level() };
                commands.push((*id, bot.think(&knowledge)));
            }
        }
    }

    /// Adds what a bot has in mind, if one steers the dossier's body.
    pub fn inspect(&self, dossier: &mut Dossier) {
        if let Some((_, bot)) = self.bots.iter().find(|(_, bot)| bot.body == dossier.id) {
            dossier.components.insert(0, ("Bot", format!("skill: {:?}", bot.skill)));
            dossier.path.extend(bot.pilot.route().corners());
            bot.tactics.describe(dossier);
        }
    }

    /// Anyone may call [`Game::leave`] on a bot, and its slot may then be a person's.
    fn forget_leavers(&mut self, game: &Game) {
        self.bots.retain(|&(id, _)| game.players.get(id).is_some_and(|player| player.is_bot()));
    }

    fn recruit(&mut self, game: &mut Game) -> Option<()> {
        let id = game.join(free_name(game)?)?;
        game.players.get_mut(id)?.tally.is_bot = true;
        let are_rivals = game.standing.kind != ModeKind::Survival;
        let skill = self.skill.unwrap_or(match game.standing.difficulty {
            Difficulty::Easy if are_rivals => Skill::Novice,
            Difficulty::Hard if are_rivals => Skill::Veteran,
            _ => MIX[usize::from(id.0) % MIX.len()],
        });
        self.bots.push((id, Bot::with_skill(self.random.bits(), skill)));
        Some(())
    }

    /// Removes the bot with the lowest score; of several, the newest.
    fn dismiss(&mut self, game: &mut Game) -> Option<()> {
        let score = |&index: &usize| game.players.get(self.bots[index].0).map(|player| player.tally.score);
        let weakest = (0..self.bots.len()).rev().min_by_key(score)?;
        game.leave(self.bots.remove(weakest).0);
        Some(())
    }

    /// Renames any bot whose name a person has.
    fn yield_names(&self, game: &mut Game) {
        for &(id, _) in &self.bots {
            let Some(bot) = game.players.get(id) else { continue };
            if !game.players.iter().any(|other| !other.is_bot() && name::same(&other.name, &bot.name)) {
                continue;
            }
            if let (Some(name), Some(bot)) = (free_name(game), game.players.get_mut(id)) {
                name.clone_into(&mut bot.name);
            }
        }
    }
}

fn free_name(game: &Game) -> Option<&'static str> {
    NAMES.into_iter().find(|free| !game.players.iter().any(|player| name::same(&player.name, free)))
}
