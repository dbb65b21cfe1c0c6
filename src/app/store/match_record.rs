//! One player's result in one match, as their records keep it.

use nanoserde::{DeRon, SerRon};

use crate::game::content::modes::{BestRuns, ModeKind};
use crate::game::content::Difficulty;
use crate::game::daily::Day;
use crate::game::scoreboard::Scoreboard;
use crate::game::setup::MatchSetup;
use crate::game::state::{MatchState, PlayerState};
use crate::game::TICKS_PER_SECOND;

/// How a match ended for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub enum MatchOutcome {
    /// The match ran to its end, with no opponent to beat.
    #[default]
    Finished,
    Won,
    Lost,
    Drawn,
    /// The player left before the end.
    Left,
}

/// With whom a match was played, if not alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, DeRon, SerRon)]
pub enum Party {
    /// In a room, or with bots. Such a match has bests of its own, since others may have carried the player.
    Together,
    /// In a room, under a mod that the player does not have. It sets no best.
    HostsMod,
}

/// What one player did in one match.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[nserde(default)]
pub struct MatchRecord {
    /// The name of the mode's kind, such as `survival`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// Set only in a mode that keeps a best run for each difficulty.
    pub difficulty: Option<Difficulty>,
    pub party: Option<Party>,
    /// How many mutators the match had, if any.
    pub mutators: Option<u8>,
    /// For a dive of the day, its day, as days since 1970.
    pub day: Option<u32>,
    pub outcome: MatchOutcome,
    /// Points; in a deathmatch, kills; in a duel, rounds.
    pub score: u32,
    /// The wave that was reached, in survival.
    pub wave: u32,
    /// Machines and divers killed.
    pub kills: u32,
    pub deaths: u32,
    pub shots: u32,
    /// Shots that hit.
    pub hits: u32,
    /// Kills from inside a school.
    pub ambushes: u32,
    /// The length of the match.
    pub seconds: u32,
    /// When the match ended, in seconds since 1970. The store sets this.
    pub at: u64,
}

impl MatchRecord {
    /// The record of the player called `name`. `None` if they are not on `scoreboard`, or it had no wave, and no shot, point or win of theirs.
    pub fn from_scoreboard(scoreboard: &Scoreboard, name: &str, level: &str) -> Option<Self> {
        let line = scoreboard.lines.iter().find(|line| line.name == name)?;
        let PlayerState { score, kills, deaths, shots, hits, ambushes, .. } = line.state;
        let MatchState { difficulty, winner, end_reason, mode, .. } = scoreboard.match_state;
        let (properties, wave) = (scoreboard.match_state.properties(), mode.wave().unwrap_or(0));
        let outcome = match winner {
            _ if end_reason.is_none() || line.has_left => MatchOutcome::Left,
            _ if properties.is_cooperative() || scoreboard.lines.len() == 1 => MatchOutcome::Finished,
            _ if scoreboard.has_won(line) => MatchOutcome::Won,
            Some(_) => MatchOutcome::Lost,
            None => MatchOutcome::Drawn,
        };
        (wave > 0 || shots > 0 || score > 0 || outcome == MatchOutcome::Won).then(|| Self {
            mode: properties.name.to_owned(),
            level: level.to_owned(),
            difficulty: (properties.best_runs == BestRuns::OnePerDifficulty).then_some(difficulty),
            party: (scoreboard.lines.len() > 1).then_some(Party::Together),
            mutators: None,
            day: None,
            outcome,
            score,
            wave: wave.into(),
            kills,
            deaths,
            shots,
            hits,
            ambushes,
            seconds: scoreboard.ticks / TICKS_PER_SECOND,
            at: 0,
        })
    }

    /// This record, as one of a match with the mutators and the day of `setup`.
    pub fn under(self, setup: &MatchSetup) -> Self {
        let mutators = Some(setup.mutators.len() as u8).filter(|&count| count > 0);
        Self { mutators, day: setup.day.map(|day| day.min(Day::LAST).number), ..self }
    }

    /// Whether the match had neither a mutator nor a day's seed, which a player can learn by heart.
    pub fn is_ordinary(&self) -> bool {
        self.mutators.is_none() && self.day.is_none()
    }

    /// Each mode and difficulty in which a level has a best run. Versus modes have none, since their scores depend on
    /// the opponents.
    pub fn ranked_categories() -> Vec<(ModeKind, Option<Difficulty>)> {
        let categories = |kind: ModeKind| match kind.properties().best_runs {
            BestRuns::NotKept => Vec::new(),
            BestRuns::One => vec![(kind, None)],
            BestRuns::OnePerDifficulty => Difficulty::ALL.map(|difficulty| (kind, Some(difficulty))).into(),
        };
        ModeKind::ALL.into_iter().flat_map(categories).collect()
    }

    pub fn is_mode(&self, kind: ModeKind) -> bool {
        self.mode == kind.properties().name
    }

    /// Whether this match can count as a best run.
    pub(super) fn is_ranked(&self) -> bool {
        self.score > 0
            && self.is_ordinary()
            && self.party != Some(Party::HostsMod)
            && Self::ranked_categories().into_iter().any(|(kind, _)| self.is_mode(kind))
    }

    /// Whether the two matches share a mode, level, difficulty and party, so that their scores can be compared.
    pub(super) fn is_same_category(&self, other: &Self) -> bool {
        (&self.mode, &self.level, self.difficulty, self.party)
            == (&other.mode, &other.level, other.difficulty, other.party)
    }
}
