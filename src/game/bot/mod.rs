//! A diver steered by code. It reads only what a client knows, and returns the same [`Command`] as a player.

mod gunner;
mod pilot;

use gunner::Gunner;
use pilot::Pilot;

use super::content::Content;
use super::diver::Command;
use super::level::Level;
use super::players::PlayerId;
use super::snapshot::{OwnDiver, Snapshot};
use super::Game;
use crate::engine::profile::scope;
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

/// One bot: a gunner who aims and shoots, and a pilot who moves.
pub struct Bot {
    gunner: Gunner,
    pilot: Pilot,
    random: Random,
}

impl Bot {
    /// A bot whose every choice follows from `seed` and what it sees.
    pub fn new(seed: u64) -> Self {
        Self { gunner: Gunner::default(), pilot: Pilot::default(), random: Random::new(seed) }
    }

    /// Its command for one tick.
    pub fn think(&mut self, knowledge: &Knowledge) -> Command {
        let foe = self.gunner.choose_foe(knowledge);
        let course = self.pilot.steer(knowledge, foe.as_ref(), &mut self.random);
        let aim = self.gunner.aim(knowledge, foe.as_ref(), course.heading, &mut self.random);
        let command = Command::new(course.stick(aim.yaw), aim.yaw, aim.pitch);
        Command { buttons: aim.buttons | course.buttons, weapon: aim.weapon, ..command }
            .seen_at(knowledge.snapshot.tick.into())
    }
}

/// The bots that play in a match on its server.
#[derive(Default)]
pub struct Crew {
    bots: Vec<(PlayerId, Bot)>,
}

/// What bots are called, by slot.
const NAMES: [&str; 16] = [
    "Wrasse", "Goby", "Tang", "Blenny", "Moray", "Remora", "Sprat", "Dory", "Ling", "Pollock", "Gurnard", "Bream",
    "Skate", "Tope", "Dab", "Brill",
];

impl Crew {
    /// Adds up to `count` bots to a match, for as long as it has room.
    pub fn join(game: &mut Game, count: usize, seed: u64) -> Self {
        let mut random = Random::new(!seed);
        let ids = NAMES.iter().take(count).map_while(|name| game.join(name));
        Self { bots: ids.map(|id| (id, Bot::new(random.bits()))).collect() }
    }

    /// Adds a command for each bot whose diver lives. `snapshot` is the match as it stands.
    pub fn think(&mut self, game: &Game, snapshot: &Snapshot, commands: &mut Vec<(PlayerId, Command)>) {
        scope!("bots");
        for (id, bot) in &mut self.bots {
            if let Some(own) = game.own_diver(*id) {
                commands
                    .push((*id, bot.think(&Knowledge { snapshot, own, content: game.content(), level: game.level() })));
            }
        }
    }
}
