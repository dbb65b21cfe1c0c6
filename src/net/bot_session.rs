//! A guest that a bot plays: a real session and client, which is always ready for the next match.

use std::sync::Arc;

use super::client::Client;
use super::level_baker::LevelBaker;
use super::level_cache::LevelCache;
use super::session::Session;
use crate::game::bot::{Bot, BotView};
use crate::game::content::Content;
use crate::game::messages::{Command, OwnDiver, Snapshot};
use crate::game::scoreboard::Scoreboard;

/// The least time between two `Ready` messages. They repeat until the roster shows the mark.
const READY_RESEND_SECONDS: f32 = 0.5;

/// A session whose bot plays every match of its room.
pub struct BotSession {
    pub session: Session,
    /// The client of the latest match.
    pub client: Option<Client>,
    content: Arc<Content>,
    level_baker: LevelBaker,
    seed: u64,
    /// Replaced for each match, so that no route from the last match survives.
    bot: Option<Bot>,
    seconds_since_ready_sent: f32,
}

impl BotSession {
    pub fn new(session: Session, content: Arc<Content>, level_cache: LevelCache, seed: u64) -> Self {
        let (level_baker, seconds_since_ready_sent) = (LevelBaker::new(level_cache), READY_RESEND_SECONDS);
        Self { session, client: None, content, level_baker, seed, bot: None, seconds_since_ready_sent }
    }

    /// Advances the session and its client by `seconds`. Fails only if a level cannot be built.
    pub fn update(&mut self, seconds: f32) -> Result<(), String> {
        self.update_session(seconds)?;
        if let Some(client) = self.client.as_mut().filter(|client| !client.is_disconnected()) {
            let (bot, level) = (self.bot.get_or_insert_with(|| Bot::new(self.seed)), client.level.clone());
            let content = client.content.clone();
            client.update(seconds, |snapshot, &own| {
                bot.think(&BotView { snapshot, own, content: &content, level: &level })
            });
            client.events().iter().for_each(|event| bot.hear(event));
        }
        Ok(())
    }

    /// Like [`Self::update`], but `steer` makes the commands instead of the bot.
    pub fn update_steered(
        &mut self,
        seconds: f32,
        steer: impl FnMut(&Snapshot, &OwnDiver) -> Command,
    ) -> Result<(), String> {
        self.update_session(seconds)?;
        if let Some(client) = self.client.as_mut().filter(|client| !client.is_disconnected()) {
            client.update(seconds, steer);
        }
        Ok(())
    }

    /// The host's scoreboard of the last match if it has sent one; otherwise the client's view of the match.
    pub fn scoreboard(&self) -> Scoreboard {
        match (&self.session.room().scoreboard, &self.client) {
            (from_host, Some(client)) if from_host.lines.is_empty() => client.scoreboard(),
            (from_host, _) => from_host.clone(),
        }
    }

    fn update_session(&mut self, seconds: f32) -> Result<(), String> {
        self.session.update(seconds);
        self.seconds_since_ready_sent += seconds;
        if !self.session.room().stage.is_match_on()
            && self.seconds_since_ready_sent >= READY_RESEND_SECONDS
            && self.session.me().is_some_and(|me| !me.is_ready)
        {
            self.session.set_ready(true);
            self.seconds_since_ready_sent = 0.0;
        }
        let Some(setup) = self.session.match_to_load() else { return Ok(()) };
        if let Some(level) = self.level_baker.poll(&setup.level, &self.content)? {
            (self.client, self.bot) = (self.session.enter_match(level), None);
        }
        Ok(())
    }
}
