//! The loading screen: a progress bar, and a tip or the rules of a mode.

use glam::Vec2;

use super::logo;
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::view::art::pictograms::Sketch;
use crate::view::hud::ModePrimer;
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

/// What the player chose under the rules of a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrimerChoice {
    Cancel,
    /// The player has read enough.
    Dive,
}

/// Shows the progress. Returns whether the player cancelled.
pub fn show(ui: &mut Ui, progress: &LoadingStatus<'_>) -> bool {
    let screen = begin(ui);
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

/// Shows the progress under the `primer` of the mode with this `title`. While the match `waits` for the player to read
/// it, a button lets them go on. It comes first, so that it has the focus.
pub fn show_primer(
    ui: &mut Ui,
    progress: &LoadingStatus,
    title: &str,
    primer: ModePrimer,
    waits: bool,
) -> Option<PrimerChoice> {
    let screen = begin(ui);
    let (width, line_style, gap) =
        if ui.is_compact() { (540.0, BODY.size(15.0), GAP) } else { (760.0, BODY.size(20.0), 3.0 * GAP) };
    let width = f32::min(width, screen.size().x - 2.0 * gap);
    let (picture_height, line_height) = (width / Sketch::ASPECT, 2.0 * line_style.line_height() + 2.0);
    let height = 36.0 + picture_height + 2.0 * line_height + ROW_HEIGHT + 3.0 * gap;
    let mut area = Rect::around(screen.center(), Vec2::new(width, height));

    let mut heading = area.cut_row(36.0, gap);
    let title_width = ui.painter.label(title, heading, TITLE);
    heading.cut_left(title_width + gap);
    ui.painter.label(progress.level, heading, BODY.color(MIST).align(Align::Right));
    let seconds = ui.screen_seconds() * ui.painter.accessibility.motion_scale();
    let picture = area.cut_row(picture_height, gap);
    let sketch = Sketch::begin(picture, &mut ui.painter);
    (primer.paint)(sketch, seconds, &mut ui.painter);
    for key in primer.line_keys {
        let mut line = area.cut_top(line_height);
        ui.painter.rounded(line.cut_left(14.0).cut_left(3.0).inset(0.0, 4.0), 1.5, AMBER);
        ui.painter.paragraph(&ui.strings.get(key), line, line_style);
    }

    let mut row = area.cut_bottom(ROW_HEIGHT);
    let cancel = row.cut_left(150.0 + 2.0 * GAP).cut_left(150.0);
    let dives = waits && ui.button("loading-dive", row, Emphasis::Primary);
    if waits && progress.fraction < 1.0 {
        ui.progress("loading-heading", { picture }.cut_bottom(10.0).inset(16.0, 3.5), progress.fraction);
    } else if !waits {
        ui.painter.label(progress.stage, row.cut_top(30.0), BODY.size(15.0).color(MIST));
        ui.progress("loading-heading", row.cut_top(8.0), progress.fraction);
    }
    let cancels = ui.button("loading-cancel", cancel, Emphasis::Plain) || ui.back_pressed();
    cancels.then_some(PrimerChoice::Cancel).or(dives.then_some(PrimerChoice::Dive))
}

fn begin(ui: &mut Ui) -> Rect {
    let screen = ui.begin_screen("loading");
    ui.scrim(ui.painter.screen(), Fill::vertical(screen, DUSK.fade(0.72), ABYSS.fade(0.94)));
    screen
}
