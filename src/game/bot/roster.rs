//! The bots on a server. They fill empty slots, and give them up to human players.

use super::brain::Bot;
use super::perception::SIGHT;
use super::skill::BotSkill;
use super::view::BotView;
use crate::engine::profile::scope;
use crate::engine::random::{mix_bits, Random};
use crate::game::components::{Outfit, PlayerId, MAX_PLAYERS};
use crate::game::content::Difficulty;
use crate::game::messages::{Command, Mark, Snapshot};
use crate::game::rules::interest::{Interest, Situation, Viewer};
use crate::game::scoreboard::ScoreLine;
use crate::game::state::{MatchPhase, PlayerState};
use crate::game::tools::Inspection;
use crate::game::{player_name, Game};

/// Bot names. There is one for each slot, so enough are left whatever people call themselves.
const NAMES: [&str; MAX_PLAYERS] = [
    "Wrasse", "Goby", "Tang", "Blenny", "Moray", "Remora", "Sprat", "Dory", "Ling", "Pollock", "Gurnard", "Bream",
    "Skate", "Tope", "Dab", "Brill",
];

/// The skill of the bot in each slot, repeating. A person's first teammate or rival is of the middle skill.
const MIXED_SKILLS: [BotSkill; 4] = [BotSkill::Regular, BotSkill::Regular, BotSkill::Novice, BotSkill::Veteran];

/// What a bot may know is decided once in this many ticks, as it is for a client. The bots take turns.
const INTEREST_TICKS: u32 = 3;

/// The bots that play in one match.
pub struct BotRoster {
    bots: Vec<(PlayerId, Bot)>,
    /// What the bot in each slot may know, by the same rule as a client.
    interests: [Interest; MAX_PLAYERS],
    /// The highest entity id of the last tick. A new entity may be one to hide, and so cannot wait for an update.
    newest_entity: u32,
    /// Scratch space for one bot's view of the match.
    view: Snapshot,
    /// The skill of every bot. With `None`, skills are mixed, or follow the difficulty when bots are rivals.
    skill: Option<BotSkill>,
    random: Random,
    /// The outfit of the bot in slot 0. Each later slot takes the next of everything, so that bots look unlike.
    first_outfit: Outfit,
}

impl BotRoster {
    /// An empty roster that adds bots of mixed skill, whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            bots: Vec::new(),
            interests: Default::default(),
            newest_entity: 0,
            view: Snapshot::default(),
            skill: None,
            random: Random::new(!seed),
            first_outfit: Outfit([0, 8, 16].map(|shift| u16::from((mix_bits(seed) >> shift) as u8))),
        }
    }

    /// An empty roster that adds bots of one skill, whose choices follow from `seed`.
    pub fn with_skill(seed: u64, skill: BotSkill) -> Self {
        Self { skill: Some(skill), ..Self::new(seed) }
    }

    /// Adds or removes bots until the match has `divers_wanted` players, as far as the mode and the human players
    /// allow. Once the match is over nobody is added or removed, so its scoreboard stays.
    pub fn fill(&mut self, game: &mut Game, divers_wanted: usize) {
        self.remove_departed(game);
        if game.match_state().phase != MatchPhase::Over {
            while game.players.iter().len() > divers_wanted && self.remove_weakest_bot(game).is_some() {}
            while game.players.iter().len() < divers_wanted && self.add_bot(game).is_some() {}
        }
        self.even_teams(game);
        self.resolve_name_clashes(game);
    }

    /// Joins a person to the match, replacing a bot if it is full. Returns `None` if it is full of people.
    pub fn join_human(&mut self, game: &mut Game, name: &str) -> Option<PlayerId> {
        self.remove_departed(game);
        let player = game.join(name).or_else(|| self.remove_weakest_bot(game).and_then(|()| game.join(name)))?;
        self.resolve_name_clashes(game);
        Some(player)
    }

    /// Takes a person back with the score of `line`. A bot that has their old slot moves to another, or leaves if the
    /// match is full. Returns `None` if it is full of people.
    pub fn rejoin_human(&mut self, game: &mut Game, line: &ScoreLine) -> Option<PlayerId> {
        self.remove_departed(game);
        let line = ScoreLine { state: PlayerState { is_bot: false, ..line.state }, ..line.clone() };
        // The result of a match names the winner's slot.
        let may_move = game.match_state.phase != MatchPhase::Over;
        let displaced = game.players.get(line.player).filter(|player| player.is_bot() && may_move).map(ScoreLine::from);
        if displaced.is_some() {
            game.leave(line.player);
            self.bots.retain(|&(id, _)| id != line.player);
        }
        let player = game.rejoin(&line).or_else(|| self.remove_weakest_bot(game).and_then(|()| game.rejoin(&line)))?;
        if let Some(bot) = displaced {
            self.rejoin_bot(game, &bot);
        }
        self.resolve_name_clashes(game);
        Some(player)
    }

    /// Brings back the bot whose line this is, if the match has room.
    pub fn rejoin_bot(&mut self, game: &mut Game, line: &ScoreLine) -> Option<()> {
        let name = Some(player_name::clean(&line.name)).filter(|name| !name.is_empty());
        let name = name.or_else(|| free_name(game).map(str::to_owned))?;
        let id = game.rejoin(&ScoreLine { name, ..line.clone() })?;
        self.take_control(game, id)
    }

    /// Appends a command for each bot whose diver is alive. `snapshot` must be the current state of `game`.
    pub fn think(&mut self, game: &Game, snapshot: &Snapshot, commands: &mut Vec<(PlayerId, Command)>) {
        scope!("bots");
        self.remove_departed(game);
        let (content, level) = (game.content(), game.level());
        let situation = Situation { snapshot, content, level };
        let newest_entity = snapshot.entities.last().map_or(0, |entity| entity.id);
        let has_newcomer = std::mem::replace(&mut self.newest_entity, newest_entity) < newest_entity;
        for (id, bot) in &mut self.bots {
            // Bots stand still during the tutorial, whose machines are for the learner.
            if let Some(own) = game.own_diver(*id).filter(|_| game.match_state.mode.tutorial().is_none()) {
                let interest = &mut self.interests[usize::from(id.0)];
                if has_newcomer || (snapshot.tick + u32::from(id.0)).is_multiple_of(INTEREST_TICKS) {
                    let viewer = Viewer { player: *id, diver: Some(own), lag_seconds: 0.0, range: SIGHT.0 };
                    interest.update(&viewer, situation);
                }
                let perceived = game.events().iter().filter_map(|&event| interest.perceive(event, situation));
                perceived.for_each(|event| bot.hear(&event));
                let snapshot = interest.view(snapshot, &mut self.view);
                commands.push((*id, bot.think(&BotView { snapshot, own, content, level })));
            }
        }
    }

    /// Tells the bots among a marker's mates of a new mark.
    pub fn show_mark(&mut self, mark: &Mark, snapshot: &Snapshot) {
        self.bots.iter_mut().filter(|(id, _)| snapshot.are_mates(*id, mark.by)).for_each(|(_, bot)| bot.see_mark(mark));
    }

    /// Makes the bots for whose slots `ignores` holds play as if there were no fish, to measure what the fish are worth.
    pub fn ignore_schools(&mut self, ignores: impl Fn(PlayerId) -> bool) {
        self.bots.iter_mut().for_each(|(id, bot)| bot.uses_schools = !ignores(*id));
    }

    /// Adds a bot's AI state to `inspection`, if a bot controls the inspected body.
    pub fn inspect(&self, inspection: &mut Inspection) {
        for (_, bot) in &self.bots {
            bot.inspect(inspection);
        }
    }

    /// Drops bots that are no longer in the match: anyone may call [`Game::leave`] on one, and a person may then take
    /// its slot.
    fn remove_departed(&mut self, game: &Game) {
        self.bots.retain(|&(id, _)| game.players.get(id).is_some_and(|player| player.is_bot()));
    }

    fn add_bot(&mut self, game: &mut Game) -> Option<()> {
        let id = game.join(free_name(game)?)?;
        game.set_outfit(id, Outfit(self.first_outfit.0.map(|first| first + u16::from(id.0))));
        self.take_control(game, id)
    }

    /// Makes the player `id` a bot.
    fn take_control(&mut self, game: &mut Game, id: PlayerId) -> Option<()> {
        game.players.get_mut(id)?.state.is_bot = true;
        let are_rivals = !game.match_state.properties().is_cooperative();
        let skill = self.skill.unwrap_or(match game.match_state.difficulty {
            Difficulty::Easy if are_rivals => BotSkill::Novice,
            Difficulty::Hard if are_rivals => BotSkill::Veteran,
            _ => MIXED_SKILLS[usize::from(id.0) % MIXED_SKILLS.len()],
        });
        self.interests[usize::from(id.0)] = Interest::default();
        self.bots.push((id, Bot::with_skill(self.random.bits(), skill)));
        Some(())
    }

    /// Removes the bot with the lowest score; of several, the newest.
    fn remove_weakest_bot(&mut self, game: &mut Game) -> Option<()> {
        let score = |&index: &usize| game.players.get(self.bots[index].0).map(|player| player.state.score);
        let weakest = (0..self.bots.len()).rev().min_by_key(score)?;
        game.leave(self.bots.remove(weakest).0);
        Some(())
    }

    /// Moves bots until the teams differ by one player at most, or the larger has no bots.
    fn even_teams(&self, game: &mut Game) {
        for &(id, _) in self.bots.iter().rev() {
            let Some(team) = game.players.get(id).and_then(|bot| bot.state.team) else { continue };
            if game.players.on_team(team).count() > game.players.on_team(team.other()).count() + 1 {
                game.set_team(id, team.other());
            }
        }
    }

    /// Renames any bot whose name a person has.
    fn resolve_name_clashes(&self, game: &mut Game) {
        for &(id, _) in &self.bots {
            let Some(bot) = game.players.get(id) else { continue };
            if !game.players.iter().any(|other| !other.is_bot() && player_name::same(&other.name, &bot.name)) {
                continue;
            }
            if let (Some(name), Some(bot)) = (free_name(game), game.players.get_mut(id)) {
                name.clone_into(&mut bot.name);
            }
        }
    }
}

fn free_name(game: &Game) -> Option<&'static str> {
    NAMES.into_iter().find(|free| !game.players.iter().any(|player| player_name::same(&player.name, free)))
}
