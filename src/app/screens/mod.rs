//! The screens around a match. Each lays out its widgets and returns the player's choice; what a
//! choice leads to is the flow's business.
//!
//! Every layout fits in 640 by 360 dp, the least that the painter offers.

mod account;
pub mod aquarium;
pub mod benchmark;
mod brand;
pub mod browse;
mod choices;
pub mod host;
mod keys;
mod layout;
pub mod levels;
pub mod loading;
pub mod lobby;
pub mod login;
pub mod menu;
pub mod pause;
mod petition;
pub mod records;
pub mod results;
pub mod roster;
pub mod settings;
pub mod trouble;
pub mod upgrades;

use glam::Vec2;

use super::widgets::{Emphasis, Ui, BODY, GAP, ROW, TITLE};
use crate::view::paint::palette::{DUSK, MIST};
use crate::view::paint::Rect;

/// The least room round a panel, in dp.
const MARGIN: f32 = 8.0;

/// Dims the scene, and puts a panel in the middle of `screen` with `room` dp inside it, or as much as fits.
fn dialog(ui: &mut Ui, screen: Rect, room: Vec2) -> Rect {
    hanging_dialog(ui, screen, room, room.y)
}

/// The same for a panel whose height changes, up to `tallest`. Its top stays put, and with it whatever is there.
fn hanging_dialog(ui: &mut Ui, screen: Rect, room: Vec2, tallest: f32) -> Rect {
    ui.scrim(ui.painter.screen(), DUSK.fade(0.45));
    let outer = |room: Vec2| (room + 2.0 * ui.panel_padding()).min(screen.size() - 2.0 * MARGIN);
    let (mut most, height) = (Rect::around(screen.center(), outer(room.with_y(tallest))), outer(room).y);
    ui.panel(most.cut_top(height))
}

/// A dialog that says something, and leaves one row for the answers.
fn question(ui: &mut Ui, screen: Rect, title: &str, text: &str) -> Rect {
    const WIDTH: f32 = 480.0;
    let lines = ui.painter.wrap(text, WIDTH, BODY).len().min(10);
    let mut area = dialog(ui, screen, Vec2::new(WIDTH, 30.0 + lines as f32 * BODY.line_height() + 40.0 + ROW));
    ui.label(title, area.cut_top(30.0), TITLE);
    let answers = area.cut_bottom(ROW);
    ui.painter.paragraph(text, area.inset(0.0, 10.0), BODY.color(MIST));
    answers
}

/// Asks a question whose safe answer is `no`. Returns whether the answer was `yes`, once there is one.
fn confirm(ui: &mut Ui, screen: Rect, title: &str, text: &str, [no, yes]: [&'static str; 2]) -> Option<bool> {
    let [left, right] = question(ui, screen, title, text).columns(GAP);
    let answer = ui.choose([(no, left, Emphasis::Primary, false), (yes, right, Emphasis::Plain, true)]);
    answer.or(ui.went_back().then_some(false))
}
