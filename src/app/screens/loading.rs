//! The loading screen: a progress bar and a tip.

use glam::Vec2;

use super::logo;
use crate::app::widgets::{Emphasis, Ui, BODY, ROW_HEIGHT};
use crate::view::paint::palette::{ABYSS, AMBER, DUSK, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

const TIPS: [&str; 6] = ["tip-cover", "tip-radar", "tip-creep", "tip-lure", "tip-reveal", "tip-edge"];

/// What the loading screen shows.
#[derive(Clone, Copy, Debug)]
pub struct LoadingStatus<'a> {
    /// The level's title, in the player's language.
    pub level: &'a str,
    /// What is being done now, in the player's language.
    pub stage: &'a str,
    /// The progress, from 0 to 1.
    pub fraction: f32,
    /// Selects the tip. Any number will do, such as the count of dives so far.
    pub tip: usize,
}

/// Shows the progress. Returns whether the player cancelled.
pub fn show(ui: &mut Ui, progress: &LoadingStatus<'_>) -> bool {
    let screen = ui.begin_screen("loading");
    ui.scrim(ui.painter.screen(), Fill::vertical(screen, DUSK.fade(0.72), ABYSS.fade(0.94)));
    let mut area = Rect::around(screen.center(), Vec2::new(560.0, if ui.is_compact() { 310.0 } else { 480.0 }));
    if !ui.is_compact() {
        let seconds = ui.screen_seconds();
        logo::emblem(&mut ui.painter, area.cut_row(120.0, 20.0).center(), 56.0, seconds * 3.0);
    }
    ui.caption("loading-heading", area.cut_top(24.0), Align::Center);
    ui.painter.label(progress.level, area.cut_top(56.0), TextStyle::new(44.0).bold().align(Align::Center));

    area.cut_top(24.0);
    ui.progress("loading-heading", area.cut_top(8.0), progress.fraction);
    let mut status = area.cut_top(40.0);
    let percent = ui.strings.format("unit-percent", &[("value", (progress.fraction * 100.0).floor().into())]);
    ui.painter.label(&percent, status.cut_right(64.0), BODY.bold().color(AMBER).align(Align::Right).tabular());
    ui.painter.label(progress.stage, status, BODY.color(MIST));

    let cancel = Rect::around(area.cut_bottom(ROW_HEIGHT).center(), Vec2::new(180.0, ROW_HEIGHT));
    ui.painter.paragraph(&ui.strings.get(TIPS[progress.tip % TIPS.len()]), area, BODY.align(Align::Center));
    ui.button("loading-cancel", cancel, Emphasis::Plain) || ui.back_pressed()
}
