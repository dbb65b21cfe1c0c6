//! The table of scores, shown over a match, in its pause menu and on its results screen.

use glam::Vec2;

use super::modes;
use super::score_columns::ScoreColumn;
use crate::game::components::{Loadout, Team};
use crate::game::scoreboard::{ScoreLine, Scoreboard};
use crate::view::art::player_colors::Livery;
use crate::view::paint::palette::{AMBER, FOAM, LAGOON, MIST, OCEAN};
use crate::view::paint::{Align, Fill, Painter, Rect, TextStyle};
use crate::view::strings::Strings;

/// The height of a row, in dp, when there is room.
pub const ROW_HEIGHT: f32 = 30.0;
const COLUMN_WIDTH: f32 = 84.0;
/// Columns are dropped from the right until the name column is at least this wide, in dp.
const MIN_NAME_WIDTH: f32 = 150.0;
const HEADING: TextStyle = TextStyle::new(12.0).bold().tracking(0.04).color(MIST);

/// A scoreboard as one player sees it.
#[derive(Clone, Copy)]
pub struct ScoreTable<'a> {
    pub scoreboard: &'a Scoreboard,
    /// The viewing player's name, which is unique in the match. Their row is highlighted.
    pub own_name: &'a str,
}

impl ScoreTable<'_> {
    /// The upgrades that the viewing player holds.
    pub fn own_upgrades(&self) -> Loadout {
        self.scoreboard
            .lines
            .iter()
            .find(|line| line.name == self.own_name)
            .map(|line| line.state.upgrades)
            .unwrap_or_default()
    }

    /// The table's full height, heading included, in dp.
    pub fn height(&self) -> f32 {
        (self.scoreboard.lines.len()
            + 1
            + self.scoreboard.match_state.standing_teams().map_or(0, |scores| scores.len())) as f32
            * ROW_HEIGHT
    }

    /// How far from the table's top the viewing player's row ends, in dp; 0 if they have none.
    pub fn own_row_bottom(&self) -> f32 {
        let rows = |group: Option<_>| {
            group.map(|_| false).into_iter().chain(self.lines_of(group).map(|it| it.name == self.own_name))
        };
        self.groups()
            .into_iter()
            .flat_map(rows)
            .position(|is_own| is_own)
            .map_or(0.0, |row| (row + 2) as f32 * ROW_HEIGHT)
    }

    /// Paints the table from the top of `area`. Rows shrink if `area` is too low for them.
    pub fn paint(&self, mut area: Rect, strings: &Strings, painter: &mut Painter) {
        let columns = modes::hud_for(self.scoreboard.match_state.mode.kind()).score_columns();
        let columns = &columns[..columns.len().min(((area.size().x - MIN_NAME_WIDTH) / COLUMN_WIDTH) as usize).max(1)];
        let height = ROW_HEIGHT * (area.size().y / self.height()).min(1.0);

        let mut row = area.cut_top(height).inset(10.0, 0.0);
        for (key, _) in columns.iter().rev() {
            painter.label(&strings.get(key).to_uppercase(), row.cut_right(COLUMN_WIDTH), HEADING.align(Align::Right));
        }
        painter.label(&strings.get("scores-diver").to_uppercase(), row, HEADING);
        for group in self.groups() {
            if let Some((team, score)) = group {
                self.paint_team_row(team, score, columns.len(), area.cut_top(height), strings, painter);
            }
            for (index, line) in self.lines_of(group).enumerate() {
                let row = area.cut_top(height);
                painter.rounded(row, 8.0, MIST.fade(0.07 * f32::from((index % 2 == 0) == group.is_none())));
                self.paint_row(line, columns, row, strings, painter);
            }
        }
    }

    /// Each team with its score, the leader first; or one `None`, without teams.
    fn groups(&self) -> Vec<Option<(Team, u32)>> {
        match self.scoreboard.match_state.standing_teams() {
            Some([first, second]) if second > first => vec![Some((Team::Second, second)), Some((Team::First, first))],
            Some([first, second]) => vec![Some((Team::First, first)), Some((Team::Second, second))],
            None => vec![None],
        }
    }

    fn lines_of(&self, group: Option<(Team, u32)>) -> impl Iterator<Item = &ScoreLine> {
        let belongs =
            move |line: &&ScoreLine| group.is_none_or(|(team, _)| line.state.team.unwrap_or(Team::First) == team);
        self.scoreboard.lines.iter().filter(belongs)
    }

    /// Paints a team's heading, with its score in the first of so many `columns`.
    fn paint_team_row(
        &self,
        team: Team,
        score: u32,
        columns: usize,
        row: Rect,
        strings: &Strings,
        painter: &mut Painter,
    ) {
        let color = Livery::Team(team).color();
        let style =
            TextStyle::new((row.size().y * 0.72).min(18.0).round()).bold().tabular().color(color.mix(FOAM, 0.3));
        painter.rounded(row.inset(0.0, 1.0), 8.0, Fill::horizontal(row, color.fade(0.3), color.fade(0.06)));
        let mut row = row.inset(10.0, 0.0);
        let score_cell = row.cut_right(COLUMN_WIDTH * columns as f32).cut_left(COLUMN_WIDTH);
        painter.label(&strings.integer(score.into()), score_cell, style.align(Align::Right));
        painter.label(&modes::team_name(self.scoreboard.match_state.mode.kind(), team, strings), row, style);
    }

    fn paint_row(
        &self,
        line: &ScoreLine,
        columns: &[ScoreColumn],
        row: Rect,
        strings: &Strings,
        painter: &mut Painter,
    ) {
        let mut style = TextStyle::new((row.size().y * 0.72).min(17.0).round()).tabular();
        style = style.color(if line.has_left || line.state.is_away { MIST.fade(0.7) } else { FOAM });
        if line.name == self.own_name {
            painter.rounded(row, 8.0, OCEAN.fade(0.55));
            style = style.bold().color(AMBER);
        }
        let mut row = row.inset(10.0, 0.0);
        for (_, cell_text) in columns.iter().rev() {
            painter.label(&cell_text(&line.state, strings), row.cut_right(COLUMN_WIDTH), style.align(Align::Right));
        }
        Livery::new(line.player, line.state.team).paint_marker(
            row.cut_left(20.0).at(0.0, 0.5) + Vec2::X * 5.0,
            5.0,
            painter,
        );
        let name_width = painter.label(&line.name, row, style);
        row.cut_left(name_width + 10.0);
        let statuses =
            [(line.has_left, "scores-left"), (line.state.is_away, "scores-away"), (line.state.is_bot, "scores-bot")];
        if let Some((_, key)) = statuses.into_iter().find(|&(applies, _)| applies && row.size().x > 36.0) {
            painter.label(&strings.get(key).to_uppercase(), row, HEADING);
        } else if line.state.handicap > 0 && row.size().x > 36.0 {
            let percent = strings.format("unit-percent", &[("value", line.state.handicap.into())]);
            painter.label(&format!("+{percent}"), row, HEADING.color(LAGOON));
        }
    }
}
