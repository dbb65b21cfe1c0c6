//! The settings, which change as the player touches them.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::dialog;
use super::layout::LayoutEditor;
use crate::app::store::{FrameCap, Quality, Settings, Store};
use crate::app::widgets::{Emphasis, Scale, Ui, GAP, ROW};
use crate::game::diver::DiverRules;
use crate::view::paint::Rect;

const CELL: f32 = 58.0;
/// The most rows that a page has.
const ROWS: f32 = 3.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Controls,
    Picture,
    Sound,
}

/// What the controls depend on.
#[derive(Clone, Copy)]
pub struct Device<'a> {
    /// What the touch buttons show.
    pub rules: &'a DiverRules,
    /// Whether aiming by tilting is on offer.
    pub has_gyroscope: bool,
}

/// Which page is open. Start from the default each time.
#[derive(Default)]
pub struct SettingsScreen {
    page: Page,
    editor: Option<LayoutEditor>,
}

impl SettingsScreen {
    /// Edits the store's settings and layout in place. Returns whether the player is done.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store, device: Device) -> bool {
        let Store { settings, layout, .. } = store;
        if let Some(editor) = &mut self.editor {
            let done = editor.show(ui, layout, device.rules);
            self.editor.take_if(|_| done);
            return false;
        }
        let (screen, height) = (ui.screen("settings"), (ROWS + f32::from(ui.touch)) * (CELL + GAP) - GAP);
        let mut area = dialog(ui, screen, Vec2::new(700.0, ROW + 2.0 * GAP + height));
        let mut header = area.cut_row(ROW, if ui.is_compact() { GAP } else { 2.0 * GAP });
        let done = header.cut_right(140.0 + 2.0 * GAP).cut_right(140.0);
        let pages = [
            ("settings-controls", Page::Controls),
            ("settings-picture", Page::Picture),
            ("settings-sound", Page::Sound),
        ];
        for ((key, page), tab) in pages.into_iter().zip(header.columns::<3>(GAP)) {
            if ui.tab(key, tab, self.page == page) {
                self.page = page;
            }
        }
        ui.scroll("settings-controls", area, height, |ui, mut area| {
            let mut cells = std::iter::repeat_with(|| area.cut_row(CELL, GAP).columns::<2>(2.0 * GAP)).flatten();
            let mut cell = || cells.next().unwrap_or_default();
            match self.page {
                Page::Controls => self.editor = controls(ui, &mut cell, settings, device).then(LayoutEditor::default),
                Page::Picture => picture(ui, &mut cell, settings),
                Page::Sound => sound(ui, &mut cell, settings),
            }
        });
        ui.button("settings-done", done, Emphasis::Primary) || ui.went_back()
    }
}

/// Returns whether the player wants to arrange the touch controls.
fn controls(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings, device: Device) -> bool {
    let shown = ui.strings.with("unit-times", &[("value", format!("{:.2}", settings.sensitivity).into())]);
    ui.slider("settings-sensitivity", cell(), &mut settings.sensitivity, &scale(Settings::SENSITIVITY, 0.05), &shown);
    ui.toggle("settings-invert", cell(), &mut settings.invert_look);
    if !ui.touch {
        return false;
    }
    ui.toggle("settings-aim-assist", cell(), &mut settings.aim_assist);
    ui.toggle("settings-auto-fire", cell(), &mut settings.auto_fire);
    if device.has_gyroscope {
        ui.toggle("settings-gyroscope", cell(), &mut settings.gyroscope);
    }
    ui.toggle("settings-haptics", cell(), &mut settings.haptics);
    ui.button("settings-layout", cell().inset(0.0, (CELL - ROW) / 2.0), Emphasis::Plain)
}

fn picture(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    let shown = ui.strings.get(match settings.quality {
        Quality::Low => "settings-low",
        Quality::Medium => "settings-medium",
        Quality::High => "settings-high",
    });
    ui.picker(
        "settings-quality",
        cell(),
        &mut settings.quality,
        &[Quality::Low, Quality::Medium, Quality::High],
        &shown,
    );
    let shown = match settings.frame_cap.rate() {
        Some(rate) => ui.strings.with("unit-fps", &[("value", rate.into())]),
        None => ui.strings.get("settings-uncapped"),
    };
    let caps = [FrameCap::Thirty, FrameCap::Sixty, FrameCap::Display];
    ui.picker("settings-frame-cap", cell(), &mut settings.frame_cap, &caps, &shown);

    let shown = ui.strings.with("unit-degrees", &[("value", settings.field_of_view.round().into())]);
    ui.slider(
        "settings-field-of-view",
        cell(),
        &mut settings.field_of_view,
        &scale(Settings::FIELD_OF_VIEW, 1.0),
        &shown,
    );
    let (shown, mut fish) = (ui.strings.count(settings.fish.into()), settings.fish as f32);
    ui.slider("settings-fish", cell(), &mut fish, &scale(Settings::FISH, 2_000.0), &shown);
    settings.fish = fish.round() as u32;
    ui.toggle("settings-governor", cell(), &mut settings.governor);
    if !ui.touch {
        ui.toggle("settings-fullscreen", cell(), &mut settings.fullscreen);
    }
}

fn sound(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    for (key, volume) in [
        ("settings-master", &mut settings.master_volume),
        ("settings-effects", &mut settings.effects_volume),
        ("settings-music", &mut settings.music_volume),
    ] {
        let shown = ui.strings.with("unit-percent", &[("value", (*volume * 100.0).round().into())]);
        ui.slider(key, cell(), volume, &scale(Settings::VOLUME, 0.05), &shown);
    }
}

pub(super) fn scale(range: RangeInclusive<f64>, step: f32) -> Scale {
    Scale { range: *range.start() as f32..=*range.end() as f32, step }
}
