//! The benchmark's progress card and its results screen.

use glam::Vec2;

use super::dialogs::dialog;
use super::endurance_chart;
use crate::app::benchmark::{BenchmarkReport, StageReport};
use crate::app::store::Quality;
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Rect, TextStyle};

const CHART_LABEL: TextStyle = TextStyle::new(11.0).color(MIST).align(Align::Center);

/// What to do with the results, or instead of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BenchmarkChoice {
    /// Apply the recommended preset.
    Apply,
    /// Send the report to someone.
    Share,
    /// Start the ten-minute run.
    Endurance,
    /// Go back to the menu.
    Done,
}

/// Shows the current stage, and the `share` of it that is done.
pub fn show_progress(
    ui: &mut Ui,
    fish: u32,
    quality: Quality,
    share: f32,
    offers_endurance: bool,
) -> Option<BenchmarkChoice> {
    let screen = ui.begin_screen("benchmark");
    let card = Rect::around(
        screen.at(0.5, 1.0) - Vec2::Y * 45.0,
        Vec2::new(if offers_endurance { 620.0 } else { 520.0 }, ROW_HEIGHT + 2.0 * GAP),
    );
    ui.painter.rounded(card, 16.0, DUSK.fade(0.72));
    let mut area = card.grow(-GAP);
    let cancel = area.cut_right(130.0);
    let endurance = offers_endurance.then(|| area.cut_right(160.0 + GAP).cut_left(160.0));
    area = area.inset(GAP + 4.0, 4.0);
    let arguments =
        [("fish", ui.strings.integer(fish.into()).into()), ("quality", ui.strings.get(quality.key()).into())];
    ui.painter.label(&ui.strings.format("benchmark-stage", &arguments), area.cut_top(28.0), BODY.bold());
    ui.progress("benchmark-stage", area.cut_bottom(6.0), share);
    let endures = endurance.is_some_and(|area| ui.button("benchmark-endurance", area, Emphasis::Plain));
    let cancels = ui.button("benchmark-cancel", cancel, Emphasis::Plain) || ui.back_pressed();
    cancels.then_some(BenchmarkChoice::Done).or(endures.then_some(BenchmarkChoice::Endurance))
}

/// Shows the results. `saved_location` says where the report was saved.
pub fn show_results(
    ui: &mut Ui,
    report: &BenchmarkReport,
    saved_location: &str,
    is_applied: bool,
) -> Option<BenchmarkChoice> {
    let screen = ui.begin_screen("verdict");
    let mut area = dialog(ui, screen, Vec2::new(820.0, 460.0));
    let buttons = area.cut_bottom(ROW_HEIGHT);
    let place = ui.painter.ellipsise(saved_location, area.size().x, SMALL.size(12.0));
    ui.painter.label(&place, area.cut_bottom(24.0), SMALL.size(12.0));
    let mut heading = area.cut_top(32.0);
    let title = ui.painter.label(&ui.strings.get("benchmark-title"), heading, TITLE);
    heading.cut_left(title + 2.0 * GAP);
    let hardware = report.renderer.as_ref().map_or(report.device.clone(), |gpu| format!("{gpu} · {}", report.device));
    let hardware = ui.painter.ellipsise(&hardware, heading.size().x, SMALL.size(12.0));
    ui.painter.label(&hardware, heading, SMALL.size(12.0).align(Align::Right));

    let style = BODY.size(14.0).bold().color(AMBER);
    let lines = ui.painter.wrap(&report.verdict, area.size().x, style).len();
    ui.painter.paragraph(&report.verdict, area.cut_row(19.0 * lines as f32 + 2.0, GAP / 2.0), style);

    let last_buttons = |[share, done]: [Rect; 2]| {
        [
            ("benchmark-share", share, Emphasis::Plain, BenchmarkChoice::Share),
            ("benchmark-done", done, Emphasis::Plain, BenchmarkChoice::Done),
        ]
    };
    let choice = if report.endurance_seconds.is_some() {
        endurance_chart::paint(ui, &report.stages, area);
        ui.buttons(last_buttons(buttons.columns(GAP)))
    } else {
        let [apply, endurance, share, done] = buttons.columns(GAP);
        let choice = show_ladder(ui, report, area, [apply, endurance], is_applied);
        choice.or(ui.buttons(last_buttons([share, done])))
    };
    choice.or(ui.back_pressed().then_some(BenchmarkChoice::Done))
}

fn show_ladder(
    ui: &mut Ui,
    report: &BenchmarkReport,
    mut area: Rect,
    [apply, endurance]: [Rect; 2],
    is_applied: bool,
) -> Option<BenchmarkChoice> {
    summary(ui, report, area.cut_right(200.0));
    area.cut_right(2.0 * GAP);
    chart(ui, &report.stages, area);
    let (label, emphasis) =
        if is_applied { ("benchmark-applied", Emphasis::Plain) } else { ("benchmark-apply", Emphasis::Primary) };
    let applies = ui.relabelled_button("benchmark-apply", label, apply, emphasis).then_some(BenchmarkChoice::Apply);
    applies.or(ui.button("benchmark-endurance", endurance, Emphasis::Plain).then_some(BenchmarkChoice::Endurance))
}

fn summary(ui: &mut Ui, report: &BenchmarkReport, mut area: Rect) {
    let strings = &ui.strings;
    let held = |fish: Option<u32>| fish.map_or(strings.get("benchmark-not-held"), |fish| strings.integer(fish.into()));
    let rate = |rate: u32| strings.format("benchmark-fish-at", &[("rate", rate.into())]);
    let height = (area.size().y / 3.0).min((area.size().y - 54.0) / 2.0);
    for (name, value) in [(rate(60), held(report.fish_at_60)), (rate(30), held(report.fish_at_30))] {
        let mut cell = area.cut_top(height);
        ui.painter.label(&name, cell.cut_top(18.0), SMALL);
        ui.painter.label(&value, cell.cut_top(32.0), TITLE.size(26.0).color(AMBER).tabular());
    }
    let preset = report.preset;
    let arguments =
        [("fish", strings.integer(preset.fish.into()).into()), ("quality", strings.get(preset.quality.key()).into())];
    let rate = strings.format("unit-fps", &[("value", preset.fps.into())]);
    ui.painter.label(&format!("{} · {rate}", strings.get("benchmark-preset")), area.cut_top(18.0), SMALL);
    ui.painter.paragraph(&strings.format("benchmark-stage", &arguments), area.cut_top(40.0), BODY.size(15.0).bold());
}

/// Paints a bar for each stage up to its median frame time, and a paler one on to the 99th percentile.
fn chart(ui: &mut Ui, stages: &[StageReport], mut area: Rect) {
    let (painter, strings) = (&mut ui.painter, &ui.strings);
    painter.label(&strings.get("benchmark-legend"), area.cut_top(18.0), SMALL.size(12.0));
    let (labels, mut plot) = (area.cut_bottom(28.0), area);
    painter.rounded(area, 6.0, ABYSS.fade(0.5));
    plot.cut_left(46.0);
    plot.cut_top(16.0);
    let top = stages.iter().map(|stage| stage.frame_ms.p50 * 1.3).fold(40.0, f32::max);
    let y = |milliseconds: f32| plot.at(0.0, 1.0 - (milliseconds / top).min(1.0)).y;
    let width = plot.size().x / stages.len() as f32;
    for (index, stage) in stages.iter().enumerate() {
        let x = plot.min.x + (index as f32 + 0.5) * width;
        let half = (width * 0.32).min(26.0);
        let bar =
            |milliseconds| Rect { min: Vec2::new(x - half, y(milliseconds)), max: Vec2::new(x + half, plot.max.y) };
        let color =
            [(60, LAGOON), (30, AMBER)].into_iter().find(|&(rate, _)| stage.sustains(rate)).map_or(CORAL, |it| it.1);
        painter.rect(bar(stage.frame_ms.p99), color.fade(0.3));
        painter.rect(bar(stage.frame_ms.p50), color);
        painter.text(
            &format!("{:.0}", stage.frame_ms.p50),
            Vec2::new(x, y(stage.frame_ms.p99) - 8.0),
            CHART_LABEL.color(FOAM),
        );
        let fish = strings.format("benchmark-thousands", &[("value", (stage.fish / 1_000).into())]);
        painter.text(&fish, Vec2::new(x, labels.min.y + 9.0), CHART_LABEL.color(FOAM));
        if index == 0 || stages[index - 1].quality != stage.quality {
            let quality = painter.ellipsise(&strings.get(stage.quality.key()), width, CHART_LABEL);
            painter.text(&quality, Vec2::new(x, labels.min.y + 22.0), CHART_LABEL);
        }
    }
    for rate in [30, 60].into_iter().filter(|&rate| rate == 30 || y(1e3 / 60.0) - y(1e3 / 30.0) > 10.0) {
        let start = Vec2::new(plot.min.x, y(1e3 / rate as f32));
        painter.rect(Rect::new(start, plot.size().with_y(1.0)), FOAM.fade(0.5));
        painter.text(
            &strings.format("unit-fps", &[("value", rate.into())]),
            start - Vec2::X * 3.0,
            CHART_LABEL.align(Align::Right),
        );
    }
}
