//! The table of scores: over a match, in its menu, and at its end.

use glam::Vec2;

use super::paint::palette::{AMBER, FOAM, MIST, OCEAN};
use super::paint::{Align, Painter, Rect, TextStyle};
use super::strings::Strings;
use super::suits;
use crate::game::modes::ModeKind;
use crate::game::players::Tally;
use crate::game::upgrades::Loadout;
use crate::net::room::{ScoreLine, Scoreboard};

/// The height of a row, in dp, when there is room.
pub const ROW: f32 = 30.0;
const COLUMN: f32 = 84.0;
/// Columns are dropped from the right before a name gets fewer dp than this.
const NAME_WIDTH: f32 = 150.0;
const HEADING: TextStyle = TextStyle::new(12.0).bold().tracking(0.04).color(MIST);

/// A heading's key, and the figure under it.
type Column = (&'static str, fn(&Tally, &Strings) -> String);

const SCORE: Column = ("results-score", |tally, strings| strings.count(tally.score.into()));
const ROUNDS: Column = ("scores-rounds", SCORE.1);
const KILLS: Column = ("results-kills", |tally, strings| strings.count(tally.kills.into()));
const DEATHS: Column = ("scores-deaths", |tally, strings| strings.count(tally.deaths.into()));
const REVIVES: Column = ("scores-revives", |tally, strings| strings.count(tally.revives.into()));
const ACCURACY: Column = ("results-accuracy", accuracy);

/// A scoreboard as one player sees it.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// The figures.
    pub board: &'a Scoreboard,
    /// That player's name, which no other has.
    pub own_name: &'a str,
}

impl Table<'_> {
    /// Those that the player holds.
    pub fn own_upgrades(&self) -> Loadout {
        self.board
            .lines
            .iter()
            .find(|line| line.name == self.own_name)
            .map(|line| line.tally.upgrades)
            .unwrap_or_default()
    }

    /// With its headings, in dp.
    pub fn height(&self) -> f32 {
        (self.board.lines.len() + 1) as f32 * ROW
    }

    /// Paints it from the top of `area`, with tighter rows if that is too low.
    pub fn paint(&self, mut area: Rect, strings: &Strings, painter: &mut Painter) {
        let columns: &[Column] = match self.board.standing.kind {
            ModeKind::Survival => &[SCORE, KILLS, DEATHS, REVIVES],
            ModeKind::Salvage => &[SCORE, KILLS, DEATHS, ACCURACY],
            ModeKind::Deathmatch => &[SCORE, DEATHS, ACCURACY],
            ModeKind::Duel => &[ROUNDS, DEATHS, ACCURACY],
        };
        let columns = &columns[..columns.len().min(((area.size().x - NAME_WIDTH) / COLUMN) as usize).max(1)];
        let height = ROW * (area.size().y / self.height()).min(1.0);

        let mut row = area.cut_top(height).inset(10.0, 0.0);
        for (key, _) in columns.iter().rev() {
            painter.label(&strings.get(key).to_uppercase(), row.cut_right(COLUMN), HEADING.align(Align::Right));
        }
        painter.label(&strings.get("scores-diver").to_uppercase(), row, HEADING);
        for (index, line) in self.board.lines.iter().enumerate() {
            let row = area.cut_top(height);
            painter.rounded(row, 8.0, MIST.fade(0.07 * f32::from(index % 2 == 0)));
            self.paint_line(line, columns, row, strings, painter);
        }
    }

    fn paint_line(&self, line: &ScoreLine, columns: &[Column], row: Rect, strings: &Strings, painter: &mut Painter) {
        let mut style = TextStyle::new((row.size().y * 0.72).min(17.0).round()).tabular();
        style = style.color(if line.has_left || line.tally.is_away { MIST.fade(0.7) } else { FOAM });
        if line.name == self.own_name {
            painter.rounded(row, 8.0, OCEAN.fade(0.55));
            style = style.bold().color(AMBER);
        }
        let mut row = row.inset(10.0, 0.0);
        for (_, figure) in columns.iter().rev() {
            painter.label(&figure(&line.tally, strings), row.cut_right(COLUMN), style.align(Align::Right));
        }
        suits::paint_mark(line.player, row.cut_left(20.0).at(0.0, 0.5) + Vec2::X * 5.0, 5.0, painter);
        let name_width = painter.label(&line.name, row, style);
        row.cut_left(name_width + 10.0);
        let remarks =
            [(line.has_left, "scores-left"), (line.tally.is_away, "scores-away"), (line.tally.is_bot, "scores-bot")];
        if let Some((_, key)) = remarks.into_iter().find(|&(applies, _)| applies && row.size().x > 36.0) {
            painter.label(&strings.get(key).to_uppercase(), row, HEADING);
        }
    }
}

/// The share of a player's shots that hit, in words.
pub fn accuracy(tally: &Tally, strings: &Strings) -> String {
    match (u64::from(tally.hits) * 100).checked_div(tally.shots.into()) {
        Some(percent) => strings.with("unit-percent", &[("value", percent.min(100).into())]),
        None => strings.get("results-no-shots"),
    }
}

/// Minutes and seconds.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
