//! One match, as one player's records keep it.

use nanoserde::{DeRon, SerRon};

use crate::game::difficulty::Difficulty;
use crate::game::modes::{ModeKind, Standing};
use crate::game::players::Tally;
use crate::game::TICKS_PER_SECOND;
use crate::net::room::Scoreboard;

/// How a match ended for a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub enum Outcome {
    /// It ran its course, with nobody to beat.
    #[default]
    Finished,
    /// They beat the other divers.
    Won,
    /// Another diver did.
    Lost,
    /// Nobody did.
    Drawn,
    /// They left before the end.
    Left,
}

/// What one player did in one match.
#[derive(Clone, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
#[nserde(default)]
pub struct Outing {
    /// Which rules: `survival`, `salvage`, `deathmatch` or `duel`.
    pub mode: String,
    /// The name of a file in `levels/`.
    pub level: String,
    /// How hard it was, in survival.
    pub difficulty: Option<Difficulty>,
    /// Whether they won.
    pub outcome: Outcome,
    /// Points; in a deathmatch, kills; in a duel, rounds.
    pub score: u32,
    /// The wave that was reached, in survival.
    pub wave: u32,
    /// Of machines and divers.
    pub kills: u32,
    /// Their own.
    pub deaths: u32,
    /// Shots fired.
    pub shots: u32,
    /// Shots that hit.
    pub hits: u32,
    /// Kills from inside a school.
    pub ambushes: u32,
    /// How long it ran.
    pub seconds: u32,
    /// When it ended, in seconds since 1970. The store sets it.
    pub at: u64,
}

impl Outing {
    /// That of the player called `name`, unless they left before anything happened.
    pub fn of(board: &Scoreboard, name: &str, level: &str) -> Option<Self> {
        let line = board.lines.iter().find(|line| line.name == name)?;
        let Tally { score, kills, deaths, shots, hits, ambushes, .. } = line.tally;
        let Standing { kind, difficulty, wave, winner, ending, .. } = board.standing;
        let outcome = match winner {
            _ if ending.is_none() || line.has_left => Outcome::Left,
            _ if kind == ModeKind::Survival || board.lines.len() == 1 => Outcome::Finished,
            Some(winner) if winner == line.player => Outcome::Won,
            Some(_) => Outcome::Lost,
            None => Outcome::Drawn,
        };
        (wave > 0 || shots > 0).then(|| Self {
            mode: Self::mode_name(kind).to_owned(),
            level: level.to_owned(),
            difficulty: (kind == ModeKind::Survival).then_some(difficulty),
            outcome,
            score,
            wave: wave.into(),
            kills,
            deaths,
            shots,
            hits,
            ambushes,
            seconds: board.ticks / TICKS_PER_SECOND,
            at: 0,
        })
    }

    /// What `mode` holds for these rules.
    pub fn mode_name(kind: ModeKind) -> &'static str {
        match kind {
            ModeKind::Survival => "survival",
            ModeKind::Salvage => "salvage",
            ModeKind::Deathmatch => "deathmatch",
            ModeKind::Duel => "duel",
        }
    }

    /// Each mode and difficulty in which a level has a best run. A score against other divers depends on who they were.
    pub fn contests() -> Vec<(ModeKind, Option<Difficulty>)> {
        let survival = Difficulty::ALL.map(|difficulty| (ModeKind::Survival, Some(difficulty)));
        survival.into_iter().chain([(ModeKind::Salvage, None)]).collect()
    }

    /// Whether it was played by the rules of `kind`.
    pub fn is(&self, kind: ModeKind) -> bool {
        self.mode == Self::mode_name(kind)
    }

    /// Whether its score is one to beat next time.
    pub(super) fn is_ranked(&self) -> bool {
        self.score > 0 && Self::contests().into_iter().any(|(kind, _)| self.is(kind))
    }

    /// Whether the two scores can be compared.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        (&self.mode, &self.level, &self.difficulty) == (&other.mode, &other.level, &other.difficulty)
    }
}
