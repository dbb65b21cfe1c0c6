//! Each player's totals and bests.

use nanoserde::{DeRon, SerRon};

use super::file::Saved;
use super::Player;
use crate::engine::content::Record;
use crate::engine::name;
use crate::game::modes::ModeKind;
use crate::game::players::Tally;
use crate::net::room::Scoreboard;

/// What one finished dive adds to the records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// Points earned.
    pub score: u32,
    /// The wave that was reached.
    pub wave: u32,
    /// Machines wrecked.
    pub kills: u32,
    /// Shots fired.
    pub shots: u32,
    /// Shots that hit.
    pub hits: u32,
}

impl Run {
    /// That of the player called `name`, unless they left before anything happened. Only survival's score can be a best.
    pub fn of(board: &Scoreboard, name: &str) -> Option<Self> {
        let Tally { score, kills, shots, hits, .. } = board.lines.iter().find(|line| line.name == name)?.tally;
        let score = if board.standing.kind == ModeKind::Survival { score } else { 0 };
        Some(Self { score, wave: board.standing.wave.into(), kills, shots, hits })
            .filter(|run| run.wave > 0 || shots > 0)
    }
}

/// One player's records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, DeRon, SerRon)]
pub struct Records {
    /// Dives finished.
    #[nserde(default)]
    pub dives: u32,
    /// The highest score of any dive.
    #[nserde(default)]
    pub best_score: u32,
    /// The furthest wave of any dive.
    #[nserde(default)]
    pub best_wave: u32,
    /// Machines wrecked in all dives.
    #[nserde(default)]
    pub kills: u32,
    /// Shots fired in all dives.
    #[nserde(default)]
    pub shots: u32,
    /// Shots that hit in all dives.
    #[nserde(default)]
    pub hits: u32,
}

/// The records of everyone on this device.
#[derive(Clone, Default, PartialEq, DeRon, SerRon)]
pub struct AllRecords {
    guest: Records,
    accounts: Vec<AccountRecords>,
}

#[derive(Clone, PartialEq, DeRon, SerRon)]
struct AccountRecords {
    name: String,
    records: Records,
}

impl AllRecords {
    pub fn of(&self, player: &Player) -> Records {
        match player {
            Player::Guest => self.guest,
            Player::Account(name) => self.position(name).map(|index| self.accounts[index].records).unwrap_or_default(),
        }
    }

    /// Returns whether the run's score is a new best.
    pub fn add(&mut self, player: &Player, run: Run) -> bool {
        let before = self.of(player);
        let records = Records {
            dives: before.dives.saturating_add(1),
            kills: before.kills.saturating_add(run.kills),
            shots: before.shots.saturating_add(run.shots),
            hits: before.hits.saturating_add(run.hits),
            ..before
        };
        self.set(player, records, run);
        run.score > before.best_score
    }

    /// Raises a player's bests to those of a run that is not over.
    pub fn keep_bests(&mut self, player: &Player, run: Run) {
        self.set(player, self.of(player), run);
    }

    fn set(&mut self, player: &Player, records: Records, run: Run) {
        let records = Records {
            best_score: records.best_score.max(run.score),
            best_wave: records.best_wave.max(run.wave),
            ..records
        };
        match player {
            Player::Guest => self.guest = records,
            Player::Account(name) => match self.position(name) {
                Some(index) => self.accounts[index].records = records,
                None => self.accounts.push(AccountRecords { name: name.clone(), records }),
            },
        }
    }

    fn position(&self, wanted: &str) -> Option<usize> {
        self.accounts.iter().position(|account| name::same(&account.name, wanted))
    }
}

impl Record for AllRecords {}

impl Saved for AllRecords {
    const FILE: &'static str = "records.ron";
    const VERSION: u32 = 1;
}
