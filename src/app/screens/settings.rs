//! The settings, which change as the player touches them.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::hanging_dialog;
use super::keys::KeyEditor;
use super::layout::LayoutEditor;
use crate::app::store::{FrameCap, Quality, Settings, Store};
use crate::app::widgets::{Emphasis, Icon, Scale, Ui, GAP, ROW, SMALL};
use crate::game::diver::DiverRules;
use crate::view::paint::palette::MIST;
use crate::view::paint::Rect;

const CELL: f32 = 54.0;
/// The least height of the panel's page, in dp. It grows with the page as far as the screen allows, and then scrolls.
const LEAST_HEIGHT: f32 = 4.0 * (CELL + GAP) - GAP;
const MOST_HEIGHT: f32 = 520.0;
const ADVICE: f32 = 30.0;
const INTERFACE_SIZES: [f32; 6] = [0.75, 0.9, 1.0, 1.15, 1.3, 1.5];

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Controls,
    Picture,
    Sound,
    Access,
    Language,
}

const PAGES: [(&str, Icon, Page); 5] = [
    ("settings-controls", Icon::Sight, Page::Controls),
    ("settings-picture", Icon::Picture, Page::Picture),
    ("settings-sound", Icon::Speaker, Page::Sound),
    ("settings-access", Icon::Eye, Page::Access),
    ("settings-language", Icon::Globe, Page::Language),
];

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
    keys: KeyEditor,
    /// Of the open page in the last frame, in dp.
    height: f32,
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
        let screen = ui.screen("settings");
        let (header, gap) = if ui.is_compact() { (ROW + 2.0, 1.5 * GAP) } else { (ROW + 10.0, 4.0 * GAP) };
        let advice = ADVICE * f32::from(self.has_keys(ui));
        let height = ui.ease_value("settings-done", (self.height + advice).clamp(LEAST_HEIGHT, MOST_HEIGHT));
        let mut area = hanging_dialog(ui, screen, Vec2::new(760.0, header + gap + height), header + gap + MOST_HEIGHT);
        let mut header = area.cut_top(header);
        let rule = area.cut_top(gap);
        ui.painter.line(rule.at(0.0, 0.5), rule.at(1.0, 0.5), 1.0, MIST.fade(0.18));
        let done = header.cut_right((header.size().x * 0.16).round());
        self.tabs(ui, header);

        let page = self.page as usize;
        self.height = ui.slide("menu-settings", page, |ui| {
            if self.has_keys(ui) {
                self.keys.advise(ui, area.cut_bottom(ADVICE).cut_bottom(18.0));
            }
            let height = self.height;
            let contents = |ui: &mut Ui, area| self.fill(ui, area, settings, device);
            ui.for_item(page, |ui| ui.scroll("settings-controls", area, height, contents))
        });
        ui.button("settings-done", done.inset(0.0, (done.size().y - ROW) / 2.0), Emphasis::Primary) || ui.went_back()
    }

    fn has_keys(&self, ui: &Ui) -> bool {
        self.page == Page::Controls && !ui.touch
    }

    /// Leaves a gap at the right end of `row`.
    fn tabs(&mut self, ui: &mut Ui, mut row: Rect) {
        let width = row.size().x / PAGES.len() as f32;
        for (key, icon, page) in PAGES {
            if ui.page_tab(key, icon, row.cut_left(width).cut_left(width - GAP), self.page == page) {
                (self.page, self.keys) = (page, KeyEditor::default());
            }
        }
    }

    /// Returns the height that the page took.
    fn fill(&mut self, ui: &mut Ui, mut area: Rect, settings: &mut Settings, device: Device) -> f32 {
        let top = area.min.y;
        let mut cells = std::iter::repeat_with(|| area.cut_row(CELL, GAP).columns::<2>(2.0 * GAP)).flatten();
        let cell = &mut || cells.next().unwrap_or_default();
        match self.page {
            Page::Controls => self.editor = controls(ui, cell, settings, device).then(LayoutEditor::default),
            Page::Picture => picture(ui, cell, settings),
            Page::Sound => sound(ui, cell, settings),
            Page::Access => access(ui, cell, settings),
            Page::Language => language(ui, cell, &mut settings.language),
        }
        if self.has_keys(ui) {
            self.keys.show(ui, &mut area, &mut settings.keys, device.rules.slots());
        }
        area.min.y - top - GAP
    }
}

/// Returns whether the player wants to arrange the touch controls.
fn controls(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings, device: Device) -> bool {
    let shown = ui.strings.with("unit-times", &[("value", ui.strings.decimal(settings.sensitivity, 2).into())]);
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
    let shown = ui.strings.get(settings.quality.key());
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
    interface_size(ui, cell(), &mut settings.interface_size);
    ui.toggle("settings-governor", cell(), &mut settings.governor);
    ui.toggle("settings-profiler", cell(), &mut settings.profiler);
    if !ui.touch {
        ui.toggle("settings-fullscreen", cell(), &mut settings.fullscreen);
    }
}

fn sound(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    for (key, volume) in [
        ("settings-master", &mut settings.master_volume),
        ("settings-effects", &mut settings.effects_volume),
        ("settings-music", &mut settings.music_volume),
        ("settings-ambience", &mut settings.ambience_volume),
    ] {
        let shown = percent(ui, *volume);
        ui.slider(key, cell(), volume, &scale(Settings::VOLUME, 0.05), &shown);
    }
}

/// Each setting has a remark beside it, since a name alone says too little.
fn access(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    for (key, remark, on) in [
        ("settings-motion", "remark-motion", &mut settings.reduced_motion),
        ("settings-flashes", "remark-flashes", &mut settings.reduced_flashes),
        ("settings-marks", "remark-marks", &mut settings.safe_marks),
        ("settings-cues", "remark-cues", &mut settings.sound_cues),
    ] {
        ui.toggle(key, cell(), on);
        ui.painter.paragraph(&ui.strings.get(remark), cell(), SMALL);
    }
}

/// Offers no size that this screen is too small for.
fn interface_size(ui: &mut Ui, area: Rect, size: &mut f32) {
    let mut sizes = INTERFACE_SIZES.to_vec();
    sizes.dedup_by_key(|&mut offered| (ui.painter.density(offered) * 100.0).round());
    let shown = percent(ui, *size);
    ui.picker("settings-size", area, size, &sizes, &shown);
}

/// Each language is named in its own words, and one that no font has is left out.
fn language(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, chosen: &mut String) {
    let Ui { strings, painter, .. } = ui;
    let drawable = strings.languages().iter().filter(|language| painter.can_draw(language.characters()));
    let mut options = Vec::from_iter(drawable.map(|language| (language.code().to_owned(), language.name())));
    options.insert(0, (String::new(), strings.get("language-system")));
    for (code, name) in options {
        if ui.for_item(&code, |ui| ui.option("language-name", cell(), &name, *chosen == code)) {
            *chosen = code;
        }
    }
    ui.painter.paragraph(&ui.strings.get("language-remark"), cell().inset(14.0, 0.0), SMALL);
}

fn percent(ui: &Ui, share: f32) -> String {
    ui.strings.with("unit-percent", &[("value", (share * 100.0).round().into())])
}

pub(super) fn scale(range: RangeInclusive<f64>, step: f32) -> Scale {
    Scale { range: *range.start() as f32..=*range.end() as f32, step }
}
