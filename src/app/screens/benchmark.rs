//! The benchmark as it runs, and its results.

use glam::Vec2;

use super::dialog;
use crate::app::benchmark::{Report, StageReport};
use crate::app::store::Quality;
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW, SMALL, TITLE};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, DUSK, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Rect, TextStyle};

const FIGURE: TextStyle = TextStyle::new(11.0).color(MIST).align(Align::Center);

/// What to do with the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Take the preset.
    Apply,
    /// Send the report to someone.
    Share,
    /// Go back to the menu.
    Done,
}

/// Says which stage is on, and what `share` of it is over. Returns whether the player cancelled.
pub fn show_progress(ui: &mut Ui, fish: u32, quality: Quality, share: f32) -> bool {
    let screen = ui.screen("benchmark");
    let card = Rect::around(screen.at(0.5, 1.0) - Vec2::Y * 45.0, Vec2::new(520.0, ROW + 2.0 * GAP));
    ui.painter.rounded(card, 16.0, DUSK.fade(0.72));
    let mut area = card.grow(-GAP);
    let cancel = area.cut_right(130.0);
    area = area.inset(GAP + 4.0, 4.0);
    let facts = [("fish", ui.strings.count(fish.into()).into()), ("quality", ui.strings.get(quality.key()).into())];
    ui.painter.label(&ui.strings.with("benchmark-stage", &facts), area.cut_top(28.0), BODY.bold());
    ui.progress("benchmark-stage", area.cut_bottom(6.0), share);
    ui.button("benchmark-cancel", cancel, Emphasis::Plain) || ui.went_back()
}

/// `whereabouts` says where the report was saved.
pub fn show_results(ui: &mut Ui, report: &Report, whereabouts: &str, is_applied: bool) -> Option<Choice> {
    let screen = ui.screen("verdict");
    let mut area = dialog(ui, screen, Vec2::new(820.0, 460.0));
    let [apply, share, done] = area.cut_bottom(ROW).columns(GAP);
    let place = ui.painter.shorten(whereabouts, area.size().x, SMALL.size(12.0));
    ui.painter.label(&place, area.cut_bottom(24.0), SMALL.size(12.0));
    let mut heading = area.cut_row(32.0, GAP);
    let title = ui.painter.label(&ui.strings.get("benchmark-title"), heading, TITLE);
    heading.cut_left(title + 2.0 * GAP);
    let hardware = report.renderer.as_ref().map_or(report.device.clone(), |gpu| format!("{gpu} · {}", report.device));
    let hardware = ui.painter.shorten(&hardware, heading.size().x, SMALL.size(12.0));
    ui.painter.label(&hardware, heading, SMALL.size(12.0).align(Align::Right));

    verdicts(ui, report, area.cut_right(200.0));
    area.cut_right(2.0 * GAP);
    chart(ui, &report.stages, area);
    let (label, emphasis) =
        if is_applied { ("benchmark-applied", Emphasis::Plain) } else { ("benchmark-apply", Emphasis::Primary) };
    let applies = ui.relabelled_button("benchmark-apply", label, apply, emphasis).then_some(Choice::Apply);
    let others = [
        ("benchmark-share", share, Emphasis::Plain, Choice::Share),
        ("benchmark-done", done, Emphasis::Plain, Choice::Done),
    ];
    ui.choose(others).or(applies).or(ui.went_back().then_some(Choice::Done))
}

fn verdicts(ui: &mut Ui, report: &Report, mut area: Rect) {
    let strings = &ui.strings;
    let held = |fish: Option<u32>| fish.map_or(strings.get("benchmark-not-held"), |fish| strings.count(fish.into()));
    let rate = |rate: u32| strings.with("benchmark-fish-at", &[("rate", rate.into())]);
    let height = area.size().y / 3.0;
    for (name, value) in [(rate(60), held(report.fish_at_60)), (rate(30), held(report.fish_at_30))] {
        let mut cell = area.cut_top(height);
        ui.painter.label(&name, cell.cut_top(18.0), SMALL);
        ui.painter.label(&value, cell.cut_top(34.0), TITLE.size(26.0).color(AMBER).tabular());
    }
    let preset = report.preset;
    let facts =
        [("fish", strings.count(preset.fish.into()).into()), ("quality", strings.get(preset.quality.key()).into())];
    let rate = strings.with("unit-fps", &[("value", preset.fps.into())]);
    ui.painter.label(&format!("{} · {rate}", strings.get("benchmark-preset")), area.cut_top(18.0), SMALL);
    ui.painter.paragraph(&strings.with("benchmark-stage", &facts), area.cut_top(40.0), BODY.size(15.0).bold());
}

/// For each stage, a bar up to the median frame time and a paler one on to the 99th percentile.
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
            [(60, LAGOON), (30, AMBER)].into_iter().find(|&(rate, _)| stage.holds(rate)).map_or(CORAL, |it| it.1);
        painter.rect(bar(stage.frame_ms.p99), color.fade(0.3));
        painter.rect(bar(stage.frame_ms.p50), color);
        painter.text(
            &format!("{:.0}", stage.frame_ms.p50),
            Vec2::new(x, y(stage.frame_ms.p99) - 8.0),
            FIGURE.color(FOAM),
        );
        let fish = strings.with("benchmark-thousands", &[("value", (stage.fish / 1_000).into())]);
        painter.text(&fish, Vec2::new(x, labels.min.y + 9.0), FIGURE.color(FOAM));
        if index == 0 || stages[index - 1].quality != stage.quality {
            let quality = painter.shorten(&strings.get(stage.quality.key()), width, FIGURE);
            painter.text(&quality, Vec2::new(x, labels.min.y + 22.0), FIGURE);
        }
    }
    for rate in [30, 60].into_iter().filter(|&rate| rate == 30 || y(1e3 / 60.0) - y(1e3 / 30.0) > 10.0) {
        let start = Vec2::new(plot.min.x, y(1e3 / rate as f32));
        painter.rect(Rect::new(start, plot.size().with_y(1.0)), FOAM.fade(0.5));
        painter.text(
            &strings.with("unit-fps", &[("value", rate.into())]),
            start - Vec2::X * 3.0,
            FIGURE.align(Align::Right),
        );
    }
}
