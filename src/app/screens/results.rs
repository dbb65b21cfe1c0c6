//! The results screen after a solo match.

use glam::Vec2;

use super::dialogs::dialog;
use super::locker::earned::{self, Earned};
use super::score_list;
use super::upgrades::badges;
use crate::app::widgets::{Emphasis, Ui, BODY, CAPTION, GAP, ROW_HEIGHT};
use crate::game::state::{EndReason, MatchState, PlayerState, Winner};
use crate::game::TICKS_PER_SECOND;
use crate::view::art::upgrade_badge::UpgradeBadge;
use crate::view::direction::isolate;
use crate::view::hud::score_columns::{accuracy, format_clock};
use crate::view::hud::score_table::ScoreTable;
use crate::view::hud::team_name;
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, MIST, OCEAN};
use crate::view::paint::{Align, Fill, Rect, TextStyle};
use crate::view::strings::Strings;

/// Input is ignored for this long, since a player who has just died is still pressing keys and buttons.
pub(super) const INPUT_DELAY_SECONDS: f32 = 0.5;
/// The score counts up for this long.
const COUNT_SECONDS: f32 = 0.9;
/// The height of the row of upgrades, in dp.
const BADGES_HEIGHT: f32 = 56.0;

/// What the results screen shows of a finished match.
#[derive(Clone, Copy)]
pub struct MatchSummary<'a> {
    /// The final scoreboard.
    pub table: ScoreTable<'a>,
    /// The upgrades that the player held.
    pub upgrades: &'a [UpgradeBadge],
    /// Whether the score is the player's best so far.
    pub new_best: bool,
    pub earned: Option<Earned<'a>>,
    pub notes: Option<&'a RunNotes>,
}

/// What is said of a match with mutators, or of a dive of the day, in place of the usual lines.
pub struct RunNotes {
    /// What the match was.
    pub heading: String,
    /// How a lone diver's score compares.
    pub verdict: String,
}

/// What the player wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultsChoice {
    Again,
    Locker,
    /// Return to the main menu.
    Menu,
}

/// Shows a lone diver's statistics, or the scoreboard of several.
pub fn show(
    ui: &mut Ui,
    MatchSummary { table, upgrades, new_best, earned, notes }: MatchSummary,
) -> Option<ResultsChoice> {
    let screen = ui.begin_screen("results");
    if ui.screen_seconds() < INPUT_DELAY_SECONDS {
        ui.ignore_input();
    }
    let lone = table.scoreboard.lines.first().filter(|_| table.scoreboard.lines.len() == 1);
    let height = if lone.is_some() { 420.0 } else { 70.0 + table.height() + 5.0 * GAP + ROW_HEIGHT };
    // A phone has no height to spare, so there the challenges stand between the buttons.
    let earned_height = f32::from(earned.is_some() && !ui.is_compact()) * (earned::CARD_HEIGHT + 2.0 * GAP);
    let height = height + earned_height;
    let mut area = dialog(ui, screen, Vec2::new(600.0, height + if upgrades.is_empty() { 0.0 } else { BADGES_HEIGHT }));
    let (remark, color) = match new_best && lone.is_none() {
        true => (ui.strings.get("results-new-best"), AMBER),
        false => (notes.map_or_else(|| ending_text(table, &ui.strings), |notes| notes.heading.clone()), MIST),
    };
    let (small, large) = if ui.is_compact() { (22.0, 36.0) } else { (26.0, 44.0) };
    ui.painter.label(&remark, area.cut_top(small), BODY.size(16.0).color(color).align(Align::Center));
    let style = TextStyle::new((large * 0.73_f32).round()).bold().align(Align::Center);
    ui.painter.label(&headline(table, &ui.strings), area.cut_top(large), style);

    let (gap, tiles) = if ui.is_compact() { (GAP, 68.0) } else { (3.0 * GAP, 88.0) };
    let mut buttons = area.cut_bottom(ROW_HEIGHT + gap).cut_bottom(ROW_HEIGHT);
    let mut strip = area.cut_bottom(earned_height).cut_bottom(earned::CARD_HEIGHT);
    if !upgrades.is_empty() {
        let height = if ui.is_compact() { 0.7 * BADGES_HEIGHT } else { BADGES_HEIGHT };
        badges(ui, area.cut_bottom(height).cut_bottom(height * 0.82), upgrades);
    }
    if let Some(line) = lone {
        stat_tiles(ui, area.cut_bottom(tiles), &line.state, table.scoreboard.ticks / TICKS_PER_SECOND);
        let place = Rect::around(area.center(), area.size().with_y((area.size().y - 12.0).min(132.0)));
        score(ui, place, line.state.score, new_best, notes.map(|notes| notes.verdict.as_str()));
    } else {
        area.cut_top(gap / 2.0);
        score_list::show(ui, area, table);
    }
    let [mut left, mut right] = buttons.columns(GAP);
    if earned.is_some() && ui.is_compact() {
        let width = buttons.size().x * 0.24;
        (left, right) = (buttons.cut_left(width), buttons.cut_right(width));
        strip = buttons.inset(GAP, 0.0);
    }
    let buttons = [
        ("results-again", left, Emphasis::Primary, ResultsChoice::Again),
        ("results-menu", right, Emphasis::Plain, ResultsChoice::Menu),
    ];
    let choice = ui.buttons(buttons);
    let opens_locker = earned.is_some_and(|earned| earned.strip(ui, strip));
    choice.or(opens_locker.then_some(ResultsChoice::Locker)).or(ui.back_pressed().then_some(ResultsChoice::Menu))
}

pub(super) fn headline(ScoreTable { scoreboard, own_name }: ScoreTable, strings: &Strings) -> String {
    let MatchState { winner, end_reason, mode, .. } = scoreboard.match_state;
    let has_won = scoreboard.is_winner(own_name);
    let champion = scoreboard.lines.iter().find(|line| scoreboard.has_won(line));
    match (mode.wave(), winner, champion) {
        (Some(wave), ..) => strings.format("results-wave", &[("wave", wave.into())]),
        _ if end_reason.is_none() || scoreboard.lines.len() == 1 => strings.get("hud-over"),
        (_, Some(Winner::Team(_)), _) if has_won => strings.get("results-team-won"),
        (_, Some(Winner::Team(team)), _) => {
            strings.format("results-team-winner", &[("team", team_name(mode.kind(), team, strings).into())])
        }
        _ if has_won => strings.get("results-won"),
        (.., Some(line)) => strings.format("results-winner", &[("name", line.name.as_str().into())]),
        (.., None) => strings.get("results-draw"),
    }
}

pub(super) fn ending_text(ScoreTable { scoreboard, own_name }: ScoreTable, strings: &Strings) -> String {
    strings.get(match scoreboard.match_state.end_reason {
        _ if scoreboard.lines.len() == 1 => {
            return format!("{} · {}", isolate(own_name), strings.difficulty(scoreboard.match_state.difficulty))
        }
        Some(EndReason::AllDown) => "ending-all-down",
        Some(EndReason::TimeUp) => "ending-time-up",
        Some(EndReason::ScoreReached) => "ending-score",
        Some(EndReason::Stalemate) => "ending-stalemate",
        Some(EndReason::Forfeit) => "ending-forfeit",
        None => "ending-stopped",
    })
}

fn score(ui: &mut Ui, mut area: Rect, score: u32, new_best: bool, verdict: Option<&str>) {
    let counted = 1.0 - (1.0 - ui.screen_seconds() / COUNT_SECONDS).max(0.0).powi(3);
    let shown = ui.strings.integer((f64::from(score) * f64::from(counted)).round() as u64);
    let heading = area.cut_bottom(26.0);
    ui.painter.label(
        &shown,
        area,
        TextStyle::new((area.size().y * 0.72).round()).bold().color(AMBER).align(Align::Center),
    );
    if new_best {
        let text = verdict.map_or_else(|| ui.strings.get("results-new-best"), str::to_owned).to_uppercase();
        let style = CAPTION.color(ABYSS).align(Align::Center);
        let badge = Rect::around(heading.center(), Vec2::new(ui.painter.measure(&text, style) + 32.0, 28.0));
        ui.painter.glow(badge, 12.0, CORAL.fade(0.35 + 0.15 * (ui.screen_seconds() * 3.0).sin()));
        ui.painter.rounded(badge, 14.0, Fill::horizontal(badge, CORAL, AMBER));
        ui.painter.text(&text, badge.center(), style);
    } else if let Some(verdict) = verdict {
        ui.painter.label(verdict, heading, BODY.size(16.0).color(MIST).align(Align::Center));
    } else {
        ui.caption("results-score", heading, Align::Center);
    }
}

fn stat_tiles(ui: &mut Ui, area: Rect, player_state: &PlayerState, seconds: u32) {
    let tiles = [
        ("results-kills", ui.strings.integer(player_state.kills.into())),
        ("results-ambushes", ui.strings.integer(player_state.ambushes.into())),
        ("results-accuracy", accuracy(player_state, &ui.strings)),
        ("results-time", format_clock(seconds)),
    ];
    for ((key, value), tile) in tiles.into_iter().zip(area.columns::<4>(GAP)) {
        ui.painter.rounded(tile, 12.0, OCEAN.fade(0.25));
        let mut inside = tile.inset(6.0, tile.size().y * 0.12);
        ui.caption(key, inside.cut_bottom(22.0), Align::Center);
        ui.painter.label(&value, inside, TextStyle::new(28.0).bold().align(Align::Center));
    }
}
