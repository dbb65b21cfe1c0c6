//! How a dive went.

use glam::Vec2;

use super::dialog;
use crate::app::store::Run;
use crate::app::widgets::{Emphasis, Ui, BODY, CAPTION, GAP, ROW};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, MIST, OCEAN};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

/// A player who has just died is still hammering keys and buttons.
const DEAF_SECONDS: f32 = 0.5;
/// The score counts up for this long.
const COUNT_SECONDS: f32 = 0.9;

/// A finished dive.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The player's name.
    pub name: String,
    /// The figures that also go into the records.
    pub run: Run,
    /// Kills made from cover.
    pub ambushes: u32,
    /// How long the dive lasted.
    pub seconds: u32,
    /// Whether the score is the player's best so far.
    pub new_best: bool,
}

/// What the player wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Another dive.
    Again,
    /// The main menu.
    Menu,
}

/// Shows the summary.
pub fn show(ui: &mut Ui, summary: &Summary) -> Option<Choice> {
    let screen = ui.screen("results");
    if ui.screen_seconds() < DEAF_SECONDS {
        ui.ignore_input();
    }
    let mut area = dialog(ui, screen, Vec2::new(600.0, 420.0));
    ui.painter.label(&summary.name, area.cut_top(26.0), BODY.color(MIST).align(Align::Center));
    let wave = ui.strings.with("results-wave", &[("wave", summary.run.wave.into())]);
    ui.painter.label(&wave, area.cut_top(44.0), TextStyle::new(32.0).bold().align(Align::Center));

    let [again, menu] = area.cut_bottom(ROW).columns(GAP);
    let (gap, tiles) = if ui.is_compact() { (GAP, 68.0) } else { (24.0, 88.0) };
    area.cut_bottom(gap);
    figures(ui, area.cut_bottom(tiles), summary);
    score(ui, Rect::around(area.center(), area.size().with_y((area.size().y - 12.0).min(132.0))), summary);

    let choice = ui.choose([
        ("results-again", again, Emphasis::Primary, Choice::Again),
        ("results-menu", menu, Emphasis::Plain, Choice::Menu),
    ]);
    choice.or(ui.went_back().then_some(Choice::Menu))
}

fn score(ui: &mut Ui, mut area: Rect, summary: &Summary) {
    let counted = 1.0 - (1.0 - ui.screen_seconds() / COUNT_SECONDS).max(0.0).powi(3);
    let shown = ui.strings.count((f64::from(summary.run.score) * f64::from(counted)).round() as u64);
    let heading = area.cut_bottom(26.0);
    ui.painter.label(
        &shown,
        area,
        TextStyle::new((area.size().y * 0.72).round()).bold().color(AMBER).align(Align::Center),
    );
    if summary.new_best {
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

fn figures(ui: &mut Ui, area: Rect, summary: &Summary) {
    let Run { kills, shots, hits, .. } = summary.run;
    let accuracy = match (u64::from(hits) * 100).checked_div(shots.into()) {
        Some(percent) => ui.strings.with("unit-percent", &[("value", percent.min(100).into())]),
        None => ui.strings.get("results-no-shots"),
    };
    let figures = [
        ("results-kills", ui.strings.count(kills.into())),
        ("results-ambushes", ui.strings.count(summary.ambushes.into())),
        ("results-accuracy", accuracy),
        ("results-time", format!("{}:{:02}", summary.seconds / 60, summary.seconds % 60)),
    ];
    for ((key, value), tile) in figures.into_iter().zip(area.columns::<4>(GAP)) {
        ui.painter.rounded(tile, 12.0, OCEAN.fade(0.25));
        let mut inside = tile.inset(6.0, tile.size().y * 0.12);
        ui.caption(key, inside.cut_bottom(22.0), Align::Center);
        ui.painter.label(&value, inside, TextStyle::new(28.0).bold().align(Align::Center));
    }
}
