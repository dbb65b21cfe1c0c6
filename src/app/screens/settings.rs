//! The settings screen. Each change takes effect at once.

use glam::Vec2;

use super::dialogs::top_anchored_dialog;
use super::fish_slider;
use super::gamepad::GamepadScreen;
use super::key_bindings::KeyBindingEditor;
use super::sensitivity::sensitivity;
use super::touch_layout::TouchLayoutEditor;
use crate::app::store::{FrameCap, Quality, Settings, Store};
use crate::app::widgets::{Emphasis, Icon, SliderScale, Ui, GAP, ROW_HEIGHT, SMALL};
use crate::game::components::DiverRules;
use crate::view::paint::palette::MIST;
use crate::view::paint::Rect;

const CELL_HEIGHT: f32 = 54.0;
/// The least height of the panel's page, in dp. It grows with the page as far as the screen allows, and then scrolls.
const MIN_HEIGHT: f32 = 4.0 * (CELL_HEIGHT + GAP) - GAP;
const MAX_HEIGHT: f32 = 520.0;
const STATUS_HEIGHT: f32 = 30.0;
const INTERFACE_SIZES: [f32; 6] = [0.75, 0.9, 1.0, 1.15, 1.3, 1.5];

#[derive(Clone, Copy, Default, PartialEq)]
enum SettingsPage {
    #[default]
    Controls,
    Graphics,
    Sound,
    Accessibility,
    Language,
}

const PAGES: [(&str, Icon, SettingsPage); 5] = [
    ("settings-controls", Icon::Sight, SettingsPage::Controls),
    ("settings-picture", Icon::Picture, SettingsPage::Graphics),
    ("settings-sound", Icon::Speaker, SettingsPage::Sound),
    ("settings-access", Icon::Eye, SettingsPage::Accessibility),
    ("settings-language", Icon::Globe, SettingsPage::Language),
];

/// What the page of controls needs to know, besides the settings.
#[derive(Clone, Copy)]
pub struct ControlsInfo<'a> {
    /// The diver's rules, for the number of weapons and the touch buttons' gauges.
    pub rules: &'a DiverRules,
    /// Whether gyroscope aiming is on offer.
    pub has_gyroscope: bool,
}

/// The settings screen. Start from the default each time that it opens.
#[derive(Default)]
pub struct SettingsScreen {
    page: SettingsPage,
    layout_editor: Option<TouchLayoutEditor>,
    gamepad: Option<GamepadScreen>,
    key_editor: KeyBindingEditor,
    /// The height of the open page in the last frame, in dp.
    page_height: f32,
}

impl SettingsScreen {
    /// Shows the screen, and edits the store's settings and touch layout in place. Returns whether the player is done.
    pub fn show(&mut self, ui: &mut Ui, store: &mut Store, info: ControlsInfo) -> bool {
        let Store { settings, layout, .. } = store;
        if let Some(editor) = &mut self.layout_editor {
            let done = editor.show(ui, layout, info.rules);
            self.layout_editor.take_if(|_| done);
            return false;
        }
        if let Some(gamepad) = &mut self.gamepad {
            let done = gamepad.show(ui, settings, info.rules.slots());
            self.gamepad.take_if(|_| done);
            return false;
        }
        let screen = ui.begin_screen("settings");
        let (header, gap) =
            if ui.is_compact() { (ROW_HEIGHT + 2.0, 1.5 * GAP) } else { (ROW_HEIGHT + 10.0, 4.0 * GAP) };
        let advice = STATUS_HEIGHT * f32::from(self.shows_key_bindings(ui));
        let height = ui.ease_value("settings-done", (self.page_height + advice).clamp(MIN_HEIGHT, MAX_HEIGHT));
        let mut area =
            top_anchored_dialog(ui, screen, Vec2::new(760.0, header + gap + height), header + gap + MAX_HEIGHT);
        let mut header = area.cut_top(header);
        let rule = area.cut_top(gap);
        ui.painter.line(rule.at(0.0, 0.5), rule.at(1.0, 0.5), 1.0, MIST.fade(0.18));
        let done = header.cut_right((header.size().x * 0.16).round());
        self.tabs(ui, header);

        let page = self.page as usize;
        self.page_height = ui.slide("menu-settings", page, |ui| {
            if self.shows_key_bindings(ui) {
                self.key_editor.show_status(ui, area.cut_bottom(STATUS_HEIGHT).cut_bottom(18.0));
            }
            let height = self.page_height;
            let contents = |ui: &mut Ui, area| self.show_page(ui, area, settings, info);
            ui.with_id(page, |ui| ui.scroll("settings-controls", area, height, contents))
        });
        ui.button("settings-done", done.inset(0.0, (done.size().y - ROW_HEIGHT) / 2.0), Emphasis::Primary)
            || ui.back_pressed()
    }

    fn shows_key_bindings(&self, ui: &Ui) -> bool {
        self.page == SettingsPage::Controls && ui.has_keyboard()
    }

    /// Shows the tabs, and leaves a gap at the right end of `row`.
    fn tabs(&mut self, ui: &mut Ui, mut row: Rect) {
        let width = row.size().x / PAGES.len() as f32;
        for (key, icon, page) in PAGES {
            if ui.icon_tab(key, icon, row.cut_left(width).cut_left(width - GAP), self.page == page) {
                (self.page, self.key_editor) = (page, KeyBindingEditor::default());
            }
        }
    }

    /// Shows the open page, and returns the height that it took.
    fn show_page(&mut self, ui: &mut Ui, mut area: Rect, settings: &mut Settings, info: ControlsInfo) -> f32 {
        let top = area.min.y;
        let mut cells = std::iter::repeat_with(|| area.cut_row(CELL_HEIGHT, GAP).columns::<2>(2.0 * GAP)).flatten();
        let cell = &mut || cells.next().unwrap_or_default();
        match self.page {
            SettingsPage::Controls => {
                self.layout_editor = controls_page(ui, cell, settings, info).then(TouchLayoutEditor::default);
                let button = cell().inset(0.0, (CELL_HEIGHT - ROW_HEIGHT) / 2.0);
                self.gamepad = ui.button("pad-title", button, Emphasis::Plain).then(GamepadScreen::default);
            }
            SettingsPage::Graphics => graphics_page(ui, cell, settings),
            SettingsPage::Sound => sound_page(ui, cell, settings),
            SettingsPage::Accessibility => accessibility_page(ui, cell, settings),
            SettingsPage::Language => language_page(ui, cell, &mut settings.language),
        }
        if self.shows_key_bindings(ui) {
            self.key_editor.show(ui, &mut area, &mut settings.keys, info.rules.slots());
        }
        area.min.y - top - GAP
    }
}

/// Shows the controls' settings. Returns whether the player wants to edit the touch layout.
fn controls_page(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings, info: ControlsInfo) -> bool {
    sensitivity(ui, "settings-sensitivity", cell(), &mut settings.sensitivity);
    sensitivity(ui, "settings-zoom-sensitivity", cell(), &mut settings.zoom_sensitivity);
    ui.toggle("settings-invert", cell(), &mut settings.invert_look);
    if !ui.touch {
        return false;
    }
    let edits_layout =
        ui.button("settings-layout", cell().inset(0.0, (CELL_HEIGHT - ROW_HEIGHT) / 2.0), Emphasis::Plain);
    if info.has_gyroscope {
        ui.toggle("settings-gyroscope", cell(), &mut settings.gyroscope);
        sensitivity(ui, "settings-gyroscope-sensitivity", cell(), &mut settings.gyroscope_sensitivity);
    }
    ui.toggle("settings-aim-assist", cell(), &mut settings.aim_assist);
    ui.toggle("settings-auto-fire", cell(), &mut settings.auto_fire);
    ui.toggle("settings-auto-creep", cell(), &mut settings.auto_creep);
    ui.toggle("settings-haptics", cell(), &mut settings.haptics);
    edits_layout
}

fn graphics_page(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    quality(ui, cell(), settings);
    let shown = match settings.frame_cap.rate() {
        Some(rate) => ui.strings.format("unit-fps", &[("value", rate.into())]),
        None => ui.strings.get("settings-uncapped"),
    };
    let caps = [FrameCap::Thirty, FrameCap::Sixty, FrameCap::Display];
    ui.picker("settings-frame-cap", cell(), &mut settings.frame_cap, &caps, &shown);

    let shown = ui.strings.format("unit-degrees", &[("value", settings.field_of_view.round().into())]);
    ui.slider(
        "settings-field-of-view",
        cell(),
        &mut settings.field_of_view,
        &SliderScale::from_limits(Settings::FIELD_OF_VIEW, 1.0),
        &shown,
    );
    fish(ui, cell(), settings);
    interface_size(ui, cell(), &mut settings.interface_size);
    ui.toggle("settings-auto-fish", cell(), &mut settings.auto_fish);
    ui.toggle("settings-governor", cell(), &mut settings.governor);
    ui.toggle("settings-profiler", cell(), &mut settings.profiler);
    if !ui.touch {
        ui.toggle("settings-fullscreen", cell(), &mut settings.fullscreen);
    }
}

/// The picker for the quality. Its first option is automatic, and shows what the game has chosen.
fn quality(ui: &mut Ui, area: Rect, settings: &mut Settings) {
    let mut shown = ui.strings.get(settings.quality.key());
    if settings.auto_quality {
        shown = ui.strings.format("settings-automatic", &[("value", shown.into())]);
    }
    let mut chosen = (!settings.auto_quality).then_some(settings.quality);
    let options = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];
    ui.picker("settings-quality", area, &mut chosen, &options, &shown);
    (settings.auto_quality, settings.quality) = (chosen.is_none(), chosen.unwrap_or(settings.quality));
}

/// The slider for the number of fish. Moving it ends the automatic choice.
fn fish(ui: &mut Ui, area: Rect, settings: &mut Settings) {
    if let Some(fish) = fish_slider::show(ui, area, settings.fish, *Settings::FISH.end() as u32) {
        (settings.fish, settings.auto_fish) = (fish, false);
    }
}

fn sound_page(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    for (key, volume) in [
        ("settings-master", &mut settings.master_volume),
        ("settings-effects", &mut settings.effects_volume),
        ("settings-music", &mut settings.music_volume),
        ("settings-ambience", &mut settings.ambience_volume),
    ] {
        let shown = percent(ui, *volume);
        ui.slider(key, cell(), volume, &SliderScale::from_limits(Settings::VOLUME, 0.05), &shown);
    }
}

/// Shows the accessibility settings, each with a remark beside it, since a name alone says too little.
fn accessibility_page(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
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

/// The picker for the interface's scale. It offers no size that this screen is too small for.
fn interface_size(ui: &mut Ui, area: Rect, size: &mut f32) {
    let mut sizes = INTERFACE_SIZES.to_vec();
    sizes.dedup_by_key(|&mut offered| (ui.painter.px_per_dp_at(offered) * 100.0).round());
    let shown = percent(ui, *size);
    ui.picker("settings-size", area, size, &sizes, &shown);
}

/// Lists each language under its own name, and leaves out any that no font can show.
fn language_page(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, chosen: &mut String) {
    let Ui { strings, painter, .. } = ui;
    let drawable = strings.languages().iter().filter(|language| painter.can_draw(language.non_ascii_characters()));
    let mut options = Vec::from_iter(drawable.map(|language| (language.code().to_owned(), language.name())));
    options.insert(0, (String::new(), strings.get("language-system")));
    for (code, name) in options {
        if ui.with_id(&code, |ui| ui.radio_button("language-name", cell(), &name, *chosen == code)) {
            *chosen = code;
        }
    }
    ui.painter.paragraph(&ui.strings.get("language-remark"), cell().inset(14.0, 0.0), SMALL);
}

fn percent(ui: &Ui, share: f32) -> String {
    ui.strings.format("unit-percent", &[("value", (share * 100.0).round().into())])
}
