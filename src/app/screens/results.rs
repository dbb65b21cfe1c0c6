//! How a match went.

use glam::Vec2;

use super::{dialog, upgrades::badges};
use crate::app::widgets::{Emphasis, Ui, BODY, CAPTION, GAP, ROW};
use crate::game::modes::{Ending, ModeKind, Standing};
use crate::game::players::Tally;
use crate::game::TICKS_PER_SECOND;
use crate::view::emblem::Emblem;
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, MIST, OCEAN};
use crate::view::paint::{Align, Fill, Rect, TextStyle};
use crate::view::scores::{accuracy, clock, Table};
use crate::view::strings::Strings;

/// A player who has just died is still hammering keys and buttons.
const DEAF_SECONDS: f32 = 0.5;
/// The score counts up for this long.
const COUNT_SECONDS: f32 = 0.9;
/// The height of the row of upgrades, in dp.
const BADGES: f32 = 56.0;

/// A finished match.
#[derive(Clone, Copy)]
pub struct Summary<'a> {
    /// Who did what.
    pub table: Table<'a>,
    /// Those that the player held.
    pub upgrades: &'a [Emblem],
    /// Whether the score is the player's best so far.
    pub new_best: bool,
    /// What can follow.
    pub sequel: Sequel<'a>,
}

/// What can follow a match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Sequel<'a> {
    /// Another solo dive.
    Again,
    /// A rematch, for which `ready` of the room's `people` have asked. The lobby opens in `seconds`.
    Rematch { is_ready: bool, ready: usize, people: usize, seconds: f32 },
    /// Nothing, for this reason.
    Nothing(&'a str),
}

/// What the player wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Another match; or, having asked for one, not.
    Again,
    /// The main menu.
    Menu,
}

/// Shows a lone diver's figures, or the scoreboard of several.
pub fn show(ui: &mut Ui, Summary { table, upgrades, new_best, sequel }: Summary) -> Option<Choice> {
    let screen = ui.screen("results");
    if ui.screen_seconds() < DEAF_SECONDS {
        ui.ignore_input();
    }
    let lone = table.board.lines.first().filter(|_| table.board.lines.len() == 1);
    let height = if lone.is_some() { 420.0 } else { 70.0 + table.height() + 5.0 * GAP + ROW };
    let mut area = dialog(ui, screen, Vec2::new(600.0, height + if upgrades.is_empty() { 0.0 } else { BADGES }));
    let (remark, color) = match sequel {
        Sequel::Nothing(reason) => (reason.to_owned(), AMBER),
        _ if new_best && lone.is_none() => (ui.strings.get("results-new-best"), AMBER),
        _ => (cause(table, &ui.strings), MIST),
    };
    let (small, large) = if ui.is_compact() { (22.0, 36.0) } else { (26.0, 44.0) };
    ui.painter.label(&remark, area.cut_top(small), BODY.size(16.0).color(color).align(Align::Center));
    let style = TextStyle::new((large * 0.73_f32).round()).bold().align(Align::Center);
    ui.painter.label(&headline(table, &ui.strings), area.cut_top(large), style);

    let (gap, tiles) = if ui.is_compact() { (GAP, 68.0) } else { (3.0 * GAP, 88.0) };
    let buttons = area.cut_bottom(ROW + gap).cut_bottom(ROW);
    if !upgrades.is_empty() {
        let height = if ui.is_compact() { 0.7 * BADGES } else { BADGES };
        badges(ui, area.cut_bottom(height).cut_bottom(height * 0.82), upgrades);
    }
    if let Some(line) = lone {
        figures(ui, area.cut_bottom(tiles), &line.tally, table.board.ticks / TICKS_PER_SECOND);
        let place = Rect::around(area.center(), area.size().with_y((area.size().y - 12.0).min(132.0)));
        score(ui, place, line.tally.score, new_best);
    } else {
        area.cut_top(gap / 2.0);
        ui.scroll("results-score", area, table.height(), |ui, area| table.paint(area, &ui.strings, &mut ui.painter));
    }
    offer(ui, buttons, sequel)
}

fn headline(Table { board, own_name }: Table, strings: &Strings) -> String {
    let Standing { kind, wave, winner, ending, .. } = board.standing;
    let winner = board.lines.iter().find(|line| Some(line.player) == winner && !line.has_left);
    match (kind, ending, winner) {
        (ModeKind::Survival, ..) => strings.with("results-wave", &[("wave", wave.into())]),
        _ if ending.is_none() || board.lines.len() == 1 => strings.get("hud-over"),
        (.., Some(line)) if line.name == own_name => strings.get("results-won"),
        (.., Some(line)) => strings.with("results-winner", &[("name", line.name.as_str().into())]),
        (.., None) => strings.get("results-draw"),
    }
}

fn cause(Table { board, own_name }: Table, strings: &Strings) -> String {
    strings.get(match board.standing.ending {
        _ if board.lines.len() == 1 => {
            return format!("{own_name} · {}", strings.difficulty(board.standing.difficulty))
        }
        Some(Ending::AllDown) => "ending-all-down",
        Some(Ending::TimeUp) => "ending-time-up",
        Some(Ending::ScoreReached) => "ending-score",
        Some(Ending::Stalemate) => "ending-stalemate",
        Some(Ending::Forfeit) => "ending-forfeit",
        None => "ending-stopped",
    })
}

fn offer(ui: &mut Ui, row: Rect, sequel: Sequel) -> Option<Choice> {
    let [left, right] = row.columns(GAP);
    match sequel {
        Sequel::Again => {
            let buttons = [
                ("results-again", left, Emphasis::Primary, Choice::Again),
                ("results-menu", right, Emphasis::Plain, Choice::Menu),
            ];
            ui.choose(buttons).or(ui.went_back().then_some(Choice::Menu))
        }
        Sequel::Nothing(_) => {
            (ui.button("results-menu", right, Emphasis::Primary) || ui.went_back()).then_some(Choice::Menu)
        }
        // The lobby follows by itself, and has the way out.
        Sequel::Rematch { is_ready, ready, people, seconds } => {
            let counts =
                [("ready", ready.into()), ("people", people.into()), ("seconds", seconds.ceil().max(1.0).into())];
            ui.painter.paragraph(
                &ui.strings.with("results-next", &counts),
                right.inset(12.0, 0.0),
                BODY.size(15.0).color(MIST).tabular(),
            );
            let (shown, emphasis) =
                if is_ready { ("lobby-not-ready", Emphasis::Plain) } else { ("results-rematch", Emphasis::Primary) };
            ui.relabelled_button("results-rematch", shown, left, emphasis).then_some(Choice::Again)
        }
    }
}

fn score(ui: &mut Ui, mut area: Rect, score: u32, new_best: bool) {
    let counted = 1.0 - (1.0 - ui.screen_seconds() / COUNT_SECONDS).max(0.0).powi(3);
    let shown = ui.strings.count((f64::from(score) * f64::from(counted)).round() as u64);
    let heading = area.cut_bottom(26.0);
    ui.painter.label(
        &shown,
        area,
        TextStyle::new((area.size().y * 0.72).round()).bold().color(AMBER).align(Align::Center),
    );
    if new_best {
        let (text, style) =
            (ui.strings.get("results-new-best").to_uppercase(), CAPTION.color(ABYSS).align(Align::Center));
        let badge = Rect::around(heading.center(), Vec2::new(ui.painter.measure(&text, style) + 32.0, 28.0));
        ui.painter.glow(badge, 12.0, CORAL.fade(0.35 + 0.15 * (ui.screen_seconds() * 3.0).sin()));
        ui.painter.rounded(badge, 14.0, Fill::across(badge, CORAL, AMBER));
        ui.painter.text(&text, badge.center(), style);
    } else {
        ui.caption("results-score", heading, Align::Center);
    }
}

fn figures(ui: &mut Ui, area: Rect, tally: &Tally, seconds: u32) {
    let figures = [
        ("results-kills", ui.strings.count(tally.kills.into())),
        ("results-ambushes", ui.strings.count(tally.ambushes.into())),
        ("results-accuracy", accuracy(tally, &ui.strings)),
        ("results-time", clock(seconds)),
    ];
    for ((key, value), tile) in figures.into_iter().zip(area.columns::<4>(GAP)) {
        ui.painter.rounded(tile, 12.0, OCEAN.fade(0.25));
        let mut inside = tile.inset(6.0, tile.size().y * 0.12);
        ui.caption(key, inside.cut_bottom(22.0), Align::Center);
        ui.painter.label(&value, inside, TextStyle::new(28.0).bold().align(Align::Center));
    }
}
