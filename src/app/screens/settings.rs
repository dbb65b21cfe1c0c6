//! The settings, which change as the player touches them.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::dialog;
use crate::app::store::Settings;
use crate::app::widgets::{Emphasis, Scale, Ui, GAP, ROW, TITLE};
use crate::view::paint::{Align, Rect};

const SLIDER: f32 = 62.0;
/// Controls reach this far into the panel's padding, so that their labels line up with the headings.
const OVERHANG: f32 = 14.0;

/// Edits `settings` in place. Returns whether the player is done.
pub fn show(ui: &mut Ui, settings: &mut Settings) -> bool {
    let screen = ui.screen("settings");
    let mut area = dialog(ui, screen, Vec2::new(700.0, 412.0));
    ui.label("settings-title", area.cut_top(40.0).cut_top(30.0), TITLE);
    let [mut left, mut right] = area.inset(-OVERHANG, 0.0).columns(20.0);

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

    let done = right.cut_bottom(ROW).inset(OVERHANG, 0.0);
    ui.button("settings-done", done, Emphasis::Primary) || ui.went_back()
}

fn heading(ui: &mut Ui, key: &str, column: &mut Rect) {
    ui.caption(key, column.cut_top(36.0).inset(OVERHANG, 0.0), Align::Left);
}

fn scale(range: RangeInclusive<f64>, step: f32) -> Scale {
    Scale { range: *range.start() as f32..=*range.end() as f32, step }
}
