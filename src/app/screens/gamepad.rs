//! The gamepad's settings, and the editor of its bindings.

use glam::Vec2;

use super::binding_capture::BindingCapture;
use super::dialogs::top_anchored_dialog;
use super::sensitivity::sensitivity;
use crate::app::input::{InputAction, PadBindings};
use crate::app::store::Settings;
use crate::app::widgets::{Emphasis, SliderScale, Ui, UiSound, BODY, GAP, ROW_HEIGHT, TITLE};
use crate::view::paint::palette::{ALARM, AMBER, FOAM};
use crate::view::paint::{Align, Rect};

const CELL_HEIGHT: f32 = 54.0;
const STATUS_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct GamepadScreen {
    capture: BindingCapture<InputAction>,
}

impl GamepadScreen {
    /// Shows the screen for a diver with that many `weapons`. Returns whether the player is done.
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, weapons: u8) -> bool {
        let screen = ui.begin_screen("gamepad");
        let rows = 2 + (PadBindings::actions(weapons).count() + 1).div_ceil(2);
        let height = rows as f32 * (CELL_HEIGHT + GAP) - GAP;
        let whole = ROW_HEIGHT + GAP + height + STATUS_HEIGHT;
        let mut area = top_anchored_dialog(ui, screen, Vec2::new(760.0, whole), whole);
        let mut header = area.cut_row(ROW_HEIGHT, GAP);
        let done = header.cut_right((header.size().x * 0.2).round());
        ui.label("pad-title", header.inset(14.0, 0.0), TITLE);

        self.capture.show_status(ui, area.cut_bottom(STATUS_HEIGHT).cut_bottom(18.0), "pad-listening", "pad-advice");
        self.rebind(ui, &mut settings.pad_buttons, weapons);
        ui.scroll("pad-title", area, height, |ui, mut area| {
            let mut cells = std::iter::repeat_with(|| area.cut_row(CELL_HEIGHT, GAP).columns::<2>(2.0 * GAP)).flatten();
            let cell = &mut || cells.next().unwrap_or_default();
            feel(ui, cell, settings);
            for action in PadBindings::actions(weapons) {
                self.binding(ui, cell(), action, &settings.pad_buttons);
            }
            if ui.button("pad-reset", cell().inset(0.0, 2.0), Emphasis::Plain) {
                (settings.pad_buttons, *self) = Default::default();
            }
        });
        ui.button("settings-done", done, Emphasis::Primary) || ui.back_pressed()
    }

    fn binding(&mut self, ui: &mut Ui, area: Rect, action: InputAction, bindings: &PadBindings) {
        if ui.with_id(action, |ui| ui.card("pad-advice", area.inset(0.0, 2.0))) {
            self.capture.start(ui, action);
        }
        let (name, color) = match self.capture.show_timer(ui, action, area) {
            true => ("?".to_owned(), AMBER),
            false => {
                (bindings.title(action, ui.pad_style(), &ui.strings), bindings.button(action).map_or(ALARM, |_| FOAM))
            }
        };
        let mut row = area.inset(14.0, 0.0);
        let width = ui.painter.label(&name, row, BODY.bold().color(color).align(Align::Right));
        row.cut_right(width + GAP);
        ui.painter.label(&action.title(&ui.strings), row, BODY.size(16.0));
    }

    fn rebind(&mut self, ui: &mut Ui, bindings: &mut PadBindings, weapons: u8) {
        let Some((action, button)) = self.capture.poll(ui, Ui::capture_pad_button) else { return };
        let displaced = bindings.bind(action, Some(button)).filter(|other| other.is_available(weapons));
        let status = displaced.map(|other| {
            let (action, button) = (other.title(&ui.strings), bindings.title(other, ui.pad_style(), &ui.strings));
            ui.strings.format("pad-moved", &[("action", action.into()), ("button", button.into())])
        });
        self.capture.finish(ui, UiSound::Press, status);
    }
}

fn feel(ui: &mut Ui, cell: &mut impl FnMut() -> Rect, settings: &mut Settings) {
    sensitivity(ui, "pad-sensitivity", cell(), &mut settings.pad_sensitivity);
    ui.toggle("settings-aim-assist", cell(), &mut settings.aim_assist);
    let shown = ui.strings.format("unit-percent", &[("value", (settings.pad_dead_zone * 100.0).round().into())]);
    let scale = SliderScale::from_limits(Settings::PAD_DEAD_ZONE, 0.01);
    ui.slider("pad-dead-zone", cell(), &mut settings.pad_dead_zone, &scale, &shown);
    ui.toggle("pad-rumble", cell(), &mut settings.rumble);
}
