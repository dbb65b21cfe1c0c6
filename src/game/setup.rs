//! Setting up a match. Solo play, a LAN host, the benchmark and `simulate` all go from a [`MatchSetup`] to a [`Game`]
//! through [`MatchSetup::create_game`].

use std::sync::Arc;

use crate::engine::content::ContentError;
use crate::game::components::MAX_PLAYERS;
use crate::game::content::modes::{MatchLimits, ModeConfig, TeamPlay};
use crate::game::content::{Content, Difficulty, MAX_ACTIVE_MUTATORS};
use crate::game::daily::Day;
use crate::game::level::Level;
use crate::game::{player_name, Game};

/// A team needs this many times the score with which one player wins.
const TEAM_SCORE_FACTOR: u32 = 2;

/// The choices that define a match: mode, level, difficulty, bots, limits, teams and mutators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSetup {
    /// The name of a file in `modes/`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    pub difficulty: Difficulty,
    /// How many bots play, as far as people leave slots for them.
    pub bots: usize,
    /// Overrides of the mode's limits. One that is `None` stays as the mode has it.
    pub limits: MatchLimits,
    /// Whether to play in two teams, if the mode leaves that open.
    pub teams: bool,
    /// Names of files in `mutators/`.
    pub mutators: Vec<String>,
    /// Set if this is the dive of that day, as [`MatchSetup::daily`] makes it. The day's seed then replaces any other.
    pub day: Option<Day>,
}

impl Default for MatchSetup {
    fn default() -> Self {
        Self::for_mode("survival")
    }
}

/// Why a set-up cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unknown(#[from] ContentError),
    #[error(
        "bots must number under {MAX_PLAYERS}, and the names of mode and level must fit in {} bytes",
        player_name::MAX_BYTES
    )]
    OutOfRange,
}

impl MatchSetup {
    /// The mode with this name, on the reef, at normal difficulty, with its own limits and no bots.
    pub fn for_mode(mode: &str) -> Self {
        Self {
            mode: mode.to_owned(),
            level: "reef".to_owned(),
            difficulty: Difficulty::default(),
            bots: 0,
            limits: MatchLimits::default(),
            teams: false,
            mutators: Vec::new(),
            day: None,
        }
    }

    /// The dive of `day`, with no bots.
    pub fn daily(day: Day) -> Self {
        Self { level: day.level().to_owned(), mutators: day.mutators(), day: Some(day), ..Self::default() }
    }

    /// The seed of the match, for a caller who would have it be `wanted`.
    pub fn seed(&self, wanted: u64) -> u64 {
        self.day.map_or(wanted, Day::seed)
    }

    /// This set-up with only the mutators that exist, and that its mode can have.
    pub fn without_unsuited_mutators(mut self, content: &Content) -> Self {
        let kind = content.mode(&self.mode).ok().map(ModeConfig::kind);
        self.mutators.retain(|name| content.mutator(name).is_ok_and(|it| kind.is_some_and(|kind| it.suits(kind))));
        self
    }

    /// The mode's configuration as this set-up plays it. Fails if there is no such mode, or it cannot have these
    /// mutators.
    pub fn mode_config(&self, content: &Content) -> Result<ModeConfig, ContentError> {
        let mode = content.mode(&self.mode)?;
        for (index, name) in self.mutators.iter().enumerate() {
            let refusal = |cause| Err(ContentError::in_file(&format!("mutators/{name}.ron"), cause));
            // The dive of the day has its mutators whatever a mod says of their modes, so that every day has a dive.
            if !content.mutator(name)?.suits(mode.kind()) && self.day.is_none() {
                return refusal(format!("this mutator is not offered in the mode {}", self.mode));
            } else if index == MAX_ACTIVE_MUTATORS {
                return refusal(format!("a match may have {MAX_ACTIVE_MUTATORS} mutators at most"));
            }
        }
        let pools_scores = self.teams && mode.kind().properties().teams == TeamPlay::Optional;
        let team_limit = mode.limits().score.filter(|_| pools_scores).map(|score| score * TEAM_SCORE_FACTOR);
        Ok(mode.with_limits(MatchLimits { score: self.limits.score.or(team_limit), ..self.limits }))
    }

    /// Whether the match has teams that a host may put people in.
    pub fn picks_teams(&self, content: &Content) -> bool {
        let teams = content.mode(&self.mode).map(|mode| mode.kind().properties().teams);
        teams.is_ok_and(|teams| teams.has_teams(self.teams) && teams != TeamPlay::Assigned)
    }

    /// The mode's configuration with these limits applied, if the set-up is valid.
    pub fn resolve_mode(&self, content: &Content) -> Result<ModeConfig, SetupError> {
        let mode = self.mode_config(content)?;
        content.level(&self.level)?;
        if self.bots >= MAX_PLAYERS || self.mode.len().max(self.level.len()) > player_name::MAX_BYTES {
            return Err(SetupError::OutOfRange);
        }
        Ok(mode)
    }

    /// The match at tick 0, with nobody in it yet. `level` is the baked level that the set-up names: baking is slow,
    /// so callers do it on a thread of their choice, and reuse the result. Fails as [`Self::mode_config`] does.
    ///
    /// The match plays by [`Game::content`], which has the mutators switched on. Its clients need the same.
    pub fn create_game(&self, content: &Arc<Content>, level: Arc<Level>, seed: u64) -> Result<Game, ContentError> {
        let config = self.mode_config(content)?;
        Ok(Game::new(content.mutated(&self.mutators), level, &config, self.difficulty, self.teams, self.seed(seed)))
    }

    /// How many bots to add to `game` beside so many `people`: those asked for, or more if the mode needs more players.
    /// So someone who starts a duel alone gets an opponent.
    pub fn bots_needed(&self, game: &Game, people: usize) -> usize {
        self.bots.max(game.match_state().properties().players.start().saturating_sub(people))
    }
}
