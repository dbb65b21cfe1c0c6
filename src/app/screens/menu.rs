//! The main menu. It keeps to the left, and leaves the rest of the window to the sea.

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::brand;
use super::choices::Choices;
use crate::app::store::Records;
use crate::app::widgets::{Emphasis, Ui, GAP, ROW};
use crate::game::content::Content;
use crate::net::room::Setup;
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, DUSK, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

const WIDTH: f32 = 360.0;
const PLAY: f32 = 64.0;
const BUTTONS_HEIGHT: f32 = PLAY + 3.0 * (ROW + GAP) + GAP;
const CARD_HEIGHT: f32 = 76.0;

/// Where the player wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Into a solo match.
    Play,
    /// To open a room.
    Host,
    /// To find one.
    Join,
    /// To swim among the fish.
    Aquarium,
    /// To the settings.
    Settings,
    /// Back to the login.
    SignOut,
    /// Out of the game.
    Quit,
}

/// Shows the menu to the player called `name`, and lets them change the `setup` that Play starts.
pub fn show(ui: &mut Ui, name: &str, records: &Records, setup: &mut Setup, content: &Content) -> Option<Choice> {
    let screen = ui.screen("menu");
    let (title, buttons, card) = if ui.is_compact() { side_by_side(ui, screen) } else { in_a_column(ui, screen) };
    brand::title(ui, title);
    player_card(ui, card, name, records);

    let mut area = buttons;
    let played = ui.button("menu-play", area.cut_row(PLAY, GAP), Emphasis::Primary);
    let (mut row, mut choices) =
        (area.cut_row(ROW, 2.0 * GAP), Choices { setup, content, people: 1, may_change: true });
    choices.mode(ui, row.cut_left(row.size().x * 0.6));
    choices.bots(ui, row.cut_right(row.size().x - GAP));
    let ([host, join, aquarium], [settings, sign_out, quit]) = (area.cut_row(ROW, GAP).columns(GAP), area.columns(GAP));
    let chosen = ui.choose([
        ("menu-host", host, Emphasis::Plain, Choice::Host),
        ("menu-join", join, Emphasis::Plain, Choice::Join),
        ("title-aquarium", aquarium, Emphasis::Plain, Choice::Aquarium),
        ("menu-settings", settings, Emphasis::Plain, Choice::Settings),
        ("menu-sign-out", sign_out, Emphasis::Plain, Choice::SignOut),
        ("menu-quit", quit, Emphasis::Plain, Choice::Quit),
    ]);
    played.then_some(Choice::Play).or(chosen)
}

/// The places of the title, the buttons and the player's card.
fn in_a_column(ui: &mut Ui, screen: Rect) -> (Rect, Rect, Rect) {
    let mut rest = ui.painter.screen();
    ui.scrim(rest.cut_left(screen.min.x + (screen.size().x * 0.06).round()), DUSK.fade(0.74));
    let fading = rest.cut_left(WIDTH);
    ui.scrim(fading, Fill::across(fading, DUSK.fade(0.74), DUSK.fade(0.4)));
    let tail = rest.cut_left(280.0);
    ui.scrim(tail, Fill::across(tail, DUSK.fade(0.4), DUSK.fade(0.0)));
    let mut column = Rect::around(fading.center(), Vec2::new(WIDTH, 556.0));
    (column.cut_row(WIDTH / brand::ASPECT, 22.0), column.cut_top(BUTTONS_HEIGHT), column.cut_bottom(CARD_HEIGHT))
}

/// The same for a phone, with the buttons under the right thumb.
fn side_by_side(ui: &mut Ui, screen: Rect) -> (Rect, Rect, Rect) {
    let window = ui.painter.screen();
    ui.scrim(window, Fill::across(window, DUSK.fade(0.66), DUSK.fade(0.15)));
    let mut page = Rect::around(screen.center(), Vec2::new((screen.size().x - 40.0).min(800.0), BUTTONS_HEIGHT));
    let buttons = page.cut_right((page.size().x * 0.53).min(WIDTH));
    let mut side = page.cut_left((page.size().x - 28.0).min(320.0));
    (side.cut_top(side.size().x / brand::ASPECT), buttons, side.cut_bottom(CARD_HEIGHT))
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
    let best = match records.best_wave {
        0 => ui.strings.get("menu-no-dives"),
        _ => {
            let score = ui.strings.count(records.best_score.into());
            ui.strings.with("menu-best", &[("score", score.into()), ("wave", records.best_wave.into())])
        }
    };
    let mut lines = area.inset(0.0, 2.0);
    ui.painter.label(name, lines.cut_top(27.0), TextStyle::new(20.0).bold().shadow());
    ui.painter.label(&best, lines, TextStyle::new(14.0).color(MIST).shadow());
}
