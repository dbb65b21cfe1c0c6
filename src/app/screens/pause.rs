//! The menu over a paused match, with a reminder of the controls.

use glam::Vec2;

use super::{brand, dialog, question};
use crate::app::widgets::{Emphasis, Ui, GAP, ROW, TITLE};
use crate::view::paint::palette::{ABYSS, MIST};
use crate::view::paint::{Align, Rect, TextStyle};

/// Each action's message, and the message that names its keys, with `|` between alternatives.
const CONTROLS: [(&str, &str); 13] = [
    ("action-move", "keys-move"),
    ("action-look", "keys-look"),
    ("action-fire", "keys-fire"),
    ("action-zoom", "keys-zoom"),
    ("action-boost", "keys-boost"),
    ("action-creep", "keys-creep"),
    ("action-jump", "keys-jump"),
    ("action-reload", "keys-reload"),
    ("action-weapons", "keys-weapons"),
    ("action-lure", "keys-lure"),
    ("action-strike", "keys-strike"),
    ("action-scores", "keys-scores"),
    ("action-pause", "keys-pause"),
];
const CONTROL_HEIGHT: f32 = 31.0;
const HEADING_HEIGHT: f32 = 40.0;

/// What the player wants of a paused match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To go on with it.
    Resume,
    /// To see the settings first.
    Settings,
    /// To end it, and they have confirmed that.
    Leave,
}

/// The pause menu. Start from the default at each pause.
#[derive(Default)]
pub struct Pause {
    confirming: bool,
}

impl Pause {
    /// Shows the menu, or the question whether to leave.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        if self.confirming {
            let leave = confirm(ui)?;
            self.confirming = false;
            return leave.then_some(Choice::Leave);
        }
        let choice = menu(ui)?;
        self.confirming = choice == Choice::Leave;
        (!self.confirming).then_some(choice)
    }
}

fn menu(ui: &mut Ui) -> Option<Choice> {
    let screen = ui.screen("pause");
    let mut area = dialog(ui, screen, Vec2::new(620.0, HEADING_HEIGHT + CONTROLS.len() as f32 * CONTROL_HEIGHT));
    let mut left = area.cut_left(area.size().x * 0.42);
    let gutter = area.cut_left(area.size().x * 0.16);
    ui.painter.line(gutter.at(0.5, 0.0), gutter.at(0.5, 1.0), 1.0, MIST.fade(0.2));
    ui.caption("pause-controls", area.cut_top(HEADING_HEIGHT).cut_top(30.0), Align::Left);
    ui.scroll("pause-controls", area, CONTROLS.len() as f32 * CONTROL_HEIGHT, controls);

    ui.label("pause-title", left.cut_top(56.0).cut_top(30.0), TITLE);
    let choice = ui.choose([
        ("pause-resume", left.cut_top(60.0 + GAP).cut_top(60.0), Emphasis::Primary, Choice::Resume),
        ("pause-settings", left.cut_top(ROW), Emphasis::Plain, Choice::Settings),
        ("pause-leave", left.cut_bottom(ROW), Emphasis::Plain, Choice::Leave),
    ]);
    let seconds = ui.screen_seconds();
    brand::emblem(&mut ui.painter, left.center(), (left.size().y * 0.36).min(56.0), seconds);
    choice.or(ui.went_back().then_some(Choice::Resume))
}

fn controls(ui: &mut Ui, mut area: Rect) {
    const KEY: TextStyle = TextStyle::new(13.0).bold().align(Align::Center);
    for (action, keys) in CONTROLS {
        let mut row = area.cut_top(CONTROL_HEIGHT).inset(0.0, 3.0);
        for key in ui.strings.get(keys).rsplit('|').map(str::trim) {
            let cap = row.cut_right((ui.painter.measure(key, KEY) + 16.0).max(28.0));
            ui.painter.rounded(cap, 6.0, ABYSS.fade(0.6));
            ui.painter.outline(cap, 6.0, 1.0, MIST.fade(0.4));
            ui.painter.text(key, cap.center(), KEY);
            row.cut_right(6.0);
        }
        ui.label(action, row, TextStyle::new(16.0));
    }
}

/// Returns whether to leave, once the player has answered.
fn confirm(ui: &mut Ui) -> Option<bool> {
    let screen = ui.screen("leave");
    let [stay, leave] = question(ui, screen, "leave-title", &ui.strings.get("leave-warning")).columns(GAP);
    let answer =
        ui.choose([("leave-stay", stay, Emphasis::Primary, false), ("leave-confirm", leave, Emphasis::Plain, true)]);
    answer.or(ui.went_back().then_some(false))
}
