//! The wait for a level, and what is said if it never comes.

use glam::Vec2;

use super::{brand, dialog};
use crate::app::widgets::{Emphasis, Ui, BODY, ROW, TITLE};
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

const TIPS: [&str; 6] = ["tip-cover", "tip-radar", "tip-creep", "tip-lure", "tip-reveal", "tip-edge"];

/// How far loading has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The level's title, in the player's language.
    pub level: &'a str,
    /// What is being done now, in the player's language.
    pub stage: &'a str,
    /// From 0 to 1.
    pub fraction: f32,
    /// Picks the tip. Any number will do, such as the count of dives so far.
    pub tip: usize,
}

/// Shows the progress. Returns whether the player cancelled.
pub fn show(ui: &mut Ui, progress: &Progress<'_>) -> bool {
    let screen = ui.screen("loading");
    ui.scrim(screen, Fill::down(screen, DUSK.fade(0.72), ABYSS.fade(0.94)));
    let mut area = Rect::around(screen.center(), Vec2::new(560.0, 480.0));
    let seconds = ui.screen_seconds();
    brand::emblem(&mut ui.painter, area.cut_top(120.0).center(), 56.0, seconds * 3.0);
    area.cut_top(20.0);
    ui.caption("loading-heading", area.cut_top(24.0), Align::Center);
    ui.painter.label(progress.level, area.cut_top(56.0), TextStyle::new(44.0).bold().align(Align::Center));

    area.cut_top(24.0);
    ui.progress("loading-heading", area.cut_top(8.0), progress.fraction);
    let mut status = area.cut_top(40.0);
    let percent = ui.strings.with("unit-percent", &[("value", (progress.fraction * 100.0).floor().into())]);
    ui.painter.label(&percent, status.cut_right(64.0), BODY.bold().color(AMBER).align(Align::Right).tabular());
    ui.painter.label(progress.stage, status, BODY.color(MIST));

    let cancel = Rect::around(area.cut_bottom(ROW).center(), Vec2::new(180.0, ROW));
    ui.painter.paragraph(&ui.strings.get(TIPS[progress.tip % TIPS.len()]), area, BODY.align(Align::Center));
    ui.button("loading-cancel", cancel, Emphasis::Plain) || ui.went_back()
}

/// Shows why loading failed. Returns whether the player has read it and wants to go back.
pub fn show_failure(ui: &mut Ui, cause: &str) -> bool {
    const WIDTH: f32 = 500.0;
    let screen = ui.screen("failed");
    let lines = ui.painter.wrap(cause, WIDTH, BODY).len().min(10);
    let mut area = dialog(ui, screen, Vec2::new(WIDTH, 30.0 + lines as f32 * BODY.line_height() + 44.0 + ROW));
    ui.label("loading-failed", area.cut_top(30.0), TITLE);
    let back = area.cut_bottom(ROW).cut_right(180.0);
    ui.painter.paragraph(cause, area.inset(0.0, 20.0), BODY.color(MIST));
    ui.button("loading-back", back, Emphasis::Primary) || ui.went_back()
}
