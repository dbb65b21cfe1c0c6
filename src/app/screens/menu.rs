//! The main menu. It keeps to the left, and leaves the rest of the window to the sea.

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::brand;
use crate::app::store::Records;
use crate::app::widgets::{Emphasis, Ui, GAP, ROW};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, DUSK, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

const TITLE_WIDTH: f32 = 400.0;
const BUTTON_WIDTH: f32 = 320.0;

/// Where the player wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Into a match.
    Play,
    /// To the settings.
    Settings,
    /// Back to the login.
    SignOut,
    /// Out of the game.
    Quit,
}

/// Shows the menu to the player called `name`.
pub fn show(ui: &mut Ui, name: &str, records: &Records) -> Option<Choice> {
    let screen = ui.screen("menu");
    let margin = (screen.size().x * 0.06).round();
    let mut rest = screen;
    ui.scrim(rest.cut_left(margin), DUSK.fade(0.74));
    let fading = rest.cut_left(TITLE_WIDTH);
    ui.scrim(fading, Fill::across(fading, DUSK.fade(0.74), DUSK.fade(0.36)));
    let tail = rest.cut_left(260.0);
    ui.scrim(tail, Fill::across(tail, DUSK.fade(0.36), DUSK.fade(0.0)));

    let mut column = Rect::around(fading.center(), Vec2::new(TITLE_WIDTH, 526.0));
    brand::title(ui, column.cut_top(TITLE_WIDTH / brand::ASPECT));
    let mut column = column.cut_left(BUTTON_WIDTH);
    column.cut_top(22.0);
    let play = column.cut_top(68.0 + GAP).cut_top(68.0);
    let settings = column.cut_top(ROW + GAP).cut_top(ROW);
    let [sign_out, quit] = column.cut_top(ROW).columns(GAP);
    player_card(ui, column.cut_bottom(84.0), name, records);

    let buttons = [
        ("menu-play", play, Emphasis::Primary, Choice::Play),
        ("menu-settings", settings, Emphasis::Plain, Choice::Settings),
        ("menu-sign-out", sign_out, Emphasis::Plain, Choice::SignOut),
        ("menu-quit", quit, Emphasis::Plain, Choice::Quit),
    ];
    ui.choose(buttons)
}

fn player_card(ui: &mut Ui, mut area: Rect, name: &str, records: &Records) {
    ui.painter.line(area.min, area.at(1.0, 0.0), 1.0, Fill::across(area, MIST.fade(0.5), MIST.fade(0.0)));
    area.cut_top(24.0);
    let badge = area.cut_left(52.0);
    ui.painter.disc(badge.center(), 25.0, ABYSS.fade(0.6));
    ui.painter.ring(badge.center(), 25.0, 2.0, Fill::down(badge, AMBER, CORAL));
    let initial = name.graphemes(true).next().unwrap_or_default().to_uppercase();
    ui.painter.text(&initial, badge.center(), TextStyle::new(22.0).bold().color(AMBER).align(Align::Center));

    area.cut_left(14.0);
    area.max.x += TITLE_WIDTH - BUTTON_WIDTH;
    let best = match records.dives {
        0 => ui.strings.get("menu-no-dives"),
        _ => {
            let score = ui.strings.count(records.best_score.into());
            ui.strings.with("menu-best", &[("score", score.into()), ("wave", records.best_wave.into())])
        }
    };
    let mut lines = area.inset(0.0, 5.0);
    ui.painter.label(name, lines.cut_top(27.0), TextStyle::new(20.0).bold().shadow());
    ui.painter.label(&best, lines, TextStyle::new(15.0).color(MIST).shadow());
}
