//! A guest that a bot steers: a real client in every way, and always ready.

use std::sync::Arc;

use super::client::Client;
use super::levels::Levels;
use super::room::Scoreboard;
use super::session::Session;
use crate::game::bot::{Bot, Knowledge};
use crate::game::content::Content;
use crate::game::diver::Command;
use crate::game::level::Level;
use crate::game::snapshot::{OwnDiver, Snapshot};

/// It says that it is ready at most this often, until the roster agrees.
const ASK_SECONDS: f32 = 0.5;

/// A session that plays every match of its room.
pub struct Autopilot {
    /// Its stay in the room.
    pub session: Session,
    /// That of the latest match.
    pub client: Option<Client>,
    content: Arc<Content>,
    levels: Levels,
    seed: u64,
    /// Each match gets a new one, with no routes from the last.
    bot: Option<Bot>,
    seconds_since_asking: f32,
}

impl Autopilot {
    /// `baked` is a level that it need not build again.
    pub fn new(session: Session, content: Arc<Content>, baked: Option<Arc<Level>>, seed: u64) -> Self {
        let (levels, seconds_since_asking) = (Levels::new(baked), ASK_SECONDS);
        Self { session, client: None, content, levels, seed, bot: None, seconds_since_asking }
    }

    /// Lets `seconds` pass. It fails only if a level cannot be built.
    pub fn update(&mut self, seconds: f32) -> Result<(), String> {
        self.attend(seconds)?;
        if let Some(client) = self.client.as_mut().filter(|client| !client.is_cut_off()) {
            let (bot, level) = (self.bot.get_or_insert_with(|| Bot::new(self.seed)), client.level.clone());
            client.update(seconds, |snapshot, &own| {
                bot.think(&Knowledge { snapshot, own, content: &self.content, level: &level })
            });
        }
        Ok(())
    }

    /// The same, with `steer` in the bot's place.
    pub fn update_steered(
        &mut self,
        seconds: f32,
        steer: impl FnMut(&Snapshot, &OwnDiver) -> Command,
    ) -> Result<(), String> {
        self.attend(seconds)?;
        if let Some(client) = self.client.as_mut().filter(|client| !client.is_cut_off()) {
            client.update(seconds, steer);
        }
        Ok(())
    }

    /// The host's own account of the last match if it has given one, or else the match as it was last shown.
    pub fn scoreboard(&self) -> Scoreboard {
        match (&self.session.room().scoreboard, &self.client) {
            (given, Some(client)) if given.lines.is_empty() => client.scoreboard(),
            (given, _) => given.clone(),
        }
    }

    fn attend(&mut self, seconds: f32) -> Result<(), String> {
        self.session.update(seconds);
        self.seconds_since_asking += seconds;
        if !self.session.room().stage.is_match_on()
            && self.seconds_since_asking >= ASK_SECONDS
            && self.session.me().is_some_and(|me| !me.is_ready)
        {
            self.session.set_ready(true);
            self.seconds_since_asking = 0.0;
        }
        let Some(setup) = self.session.match_to_load() else { return Ok(()) };
        if let Some(level) = self.levels.poll(&setup.level, &self.content)? {
            (self.client, self.bot) = (self.session.loaded(level), None);
        }
        Ok(())
    }
}
