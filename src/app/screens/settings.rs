//! The settings, which change as the player touches them.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::dialog;
use crate::app::store::Settings;
use crate::app::widgets::{Emphasis, Scale, Ui, GAP, ROW, TITLE};
use crate::view::paint::{Align, Rect};

const SLIDER: f32 = 62.0;
const HEADING: f32 = 36.0;
/// Of the longer column.
const HEIGHT: f32 = 2.0 * HEADING + 3.0 * SLIDER + 2.0 * ROW + GAP;

/// Edits `settings` in place. Returns whether the player is done.
pub fn show(ui: &mut Ui, settings: &mut Settings) -> bool {
    let screen = ui.screen("settings");
    let mut area = dialog(ui, screen, Vec2::new(700.0, ROW + GAP + HEIGHT));
    let mut header = area.cut_row(ROW, GAP);
    let done = header.cut_right(160.0);
    ui.label("settings-title", header, TITLE);
    ui.scroll("settings-title", area, HEIGHT, |ui, area| controls(ui, area, settings));
    ui.button("settings-done", done, Emphasis::Primary) || ui.went_back()
}

fn controls(ui: &mut Ui, area: Rect, settings: &mut Settings) {
    let [mut left, mut right] = area.columns(20.0);
    heading(ui, "settings-mouse", &mut left);
    let shown = ui.strings.with("unit-times", &[("value", format!("{:.2}", settings.sensitivity).into())]);
    let row = left.cut_top(SLIDER);
    ui.slider("settings-sensitivity", row, &mut settings.sensitivity, &scale(Settings::SENSITIVITY, 0.05), &shown);
    ui.toggle("settings-invert", left.cut_top(ROW), &mut settings.invert_look);

    left.cut_top(GAP);
    heading(ui, "settings-picture", &mut left);
    let shown = ui.strings.with("unit-degrees", &[("value", settings.field_of_view.round().into())]);
    let row = left.cut_top(SLIDER);
    ui.slider("settings-field-of-view", row, &mut settings.field_of_view, &scale(Settings::FIELD_OF_VIEW, 1.0), &shown);
    let (shown, mut fish) = (ui.strings.count(settings.fish.into()), settings.fish as f32);
    ui.slider("settings-fish", left.cut_top(SLIDER), &mut fish, &scale(Settings::FISH, 2_000.0), &shown);
    settings.fish = fish.round() as u32;
    ui.toggle("settings-fullscreen", left.cut_top(ROW), &mut settings.fullscreen);

    heading(ui, "settings-sound", &mut right);
    for (key, volume) in [
        ("settings-master", &mut settings.master_volume),
        ("settings-effects", &mut settings.effects_volume),
        ("settings-music", &mut settings.music_volume),
    ] {
        let shown = ui.strings.with("unit-percent", &[("value", (*volume * 100.0).round().into())]);
        ui.slider(key, right.cut_top(SLIDER), volume, &scale(Settings::VOLUME, 0.05), &shown);
    }
}

fn heading(ui: &mut Ui, key: &str, column: &mut Rect) {
    ui.caption(key, column.cut_top(HEADING).inset(14.0, 0.0), Align::Left);
}

fn scale(range: RangeInclusive<f64>, step: f32) -> Scale {
    Scale { range: *range.start() as f32..=*range.end() as f32, step }
}
