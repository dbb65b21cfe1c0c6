//! A diver steered by code. It reads only what a client knows, and returns the same [`Command`] as a player.

mod crew;
mod gunner;
mod pilot;

pub use crew::Crew;
use gunner::Gunner;
use pilot::Pilot;

use super::content::Content;
use super::diver::Command;
use super::level::Level;
use super::snapshot::{OwnDiver, Snapshot};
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
