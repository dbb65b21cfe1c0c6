//! The main menu. Play and its choices stand out, the rest is a dock, and most of the window is left to the sea.

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::choices::Choices;
use super::{brand, confirm};
use crate::app::store::{Records, SavedRun};
use crate::app::widgets::{Emphasis, Icon, Ui, GAP, ROW};
use crate::game::content::Content;
use crate::net::room::Setup;
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, DUSK, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

const WIDTH: f32 = 360.0;
const PLAY: f32 = 62.0;
/// Play, two rows of pickers, and the row of Host and Join.
const BUTTONS_HEIGHT: f32 = PLAY + 3.0 * (ROW + GAP) + GAP;
const CARD_HEIGHT: f32 = 52.0;
/// The most that a tile of the dock takes. Eight fit across the smallest screen.
const TILE: Vec2 = Vec2::new(104.0, 58.0);

/// The dock, from left to right.
const DOCK: &[(&str, Icon, Choice)] = &[
    ("menu-lesson", Icon::Flag, Choice::Lesson),
    ("title-aquarium", Icon::Fish, Choice::Aquarium),
    ("menu-records", Icon::Trophy, Choice::Records),
    ("benchmark-title", Icon::Gauge, Choice::Benchmark),
    ("menu-settings", Icon::Gear, Choice::Settings),
    ("menu-sign-out", Icon::Door, Choice::SignOut),
    ("menu-quit", Icon::Power, Choice::Quit),
];

/// Where the parts of the menu go.
struct Places {
    title: Rect,
    buttons: Rect,
    card: Rect,
    dock: Rect,
}

/// Where the player wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Into a solo match.
    Play,
    /// Back into the saved run.
    Continue,
    /// Into one that opens with the lesson.
    Lesson,
    /// To choose a level.
    Levels,
    /// To open a room.
    Host,
    /// To find one.
    Join,
    /// To swim among the fish.
    Aquarium,
    /// To the player's records and account.
    Records,
    /// To find out what the device can do.
    Benchmark,
    /// To the settings.
    Settings,
    /// Back to the login.
    SignOut,
    /// Out of the game.
    Quit,
}

/// Shows the menu to the player called `name`, and lets them change the `setup` that Play starts.
pub fn show(
    ui: &mut Ui,
    name: &str,
    records: &Records,
    saved: Option<&SavedRun>,
    setup: &mut Setup,
    content: &Content,
) -> Option<Choice> {
    let screen = ui.screen("menu");
    let places = if ui.is_compact() { side_by_side(ui, screen) } else { in_a_column(ui, screen) };
    brand::title(ui, places.title);
    ui.stagger(3, |ui| player_card(ui, places.card, name, records));

    let mut area = places.buttons;
    let played = play(ui, area.cut_row(PLAY, GAP), saved);
    let mut choices = Choices { setup, content, people: 1, may_change: true };
    let [mode, level] = area.cut_row(ROW, GAP).columns(GAP);
    choices.mode(ui, mode);
    let levels = choices.level(ui, level).then_some(Choice::Levels);
    let [difficulty, bots] = area.cut_row(ROW, 2.0 * GAP).columns(GAP);
    choices.difficulty(ui, difficulty);
    choices.bots(ui, bots);
    let [host, join] = area.columns(GAP);
    let gathered = ui.choose([
        ("menu-host", host, Emphasis::Plain, Choice::Host),
        ("menu-join", join, Emphasis::Plain, Choice::Join),
    ]);
    played.or(levels).or(gathered).or(dock(ui, places.dock))
}

/// Warns that a new run will replace the `saved` one. Returns whether to start it, once the player has chosen.
pub fn confirm_new_run(ui: &mut Ui, saved: &SavedRun) -> Option<bool> {
    let screen = ui.screen("replace");
    let words = [("wave", saved.wave().into()), ("level", ui.strings.title(&saved.level).into())];
    let warning = ui.strings.with("replace-warning", &words);
    confirm(ui, screen, "replace-title", &warning, ["loading-back", "replace-confirm"])
}

/// Play, and beside it any run that can be continued.
fn play(ui: &mut Ui, area: Rect, saved: Option<&SavedRun>) -> Option<Choice> {
    let Some(run) = saved else { return ui.button("menu-play", area, Emphasis::Primary).then_some(Choice::Play) };
    let [left, right] = area.columns(GAP);
    let played = ui.button("menu-play", left, Emphasis::Primary).then_some(Choice::Play);
    let continued = ui.card("menu-continue", right).then_some(Choice::Continue);
    ui.painter.outline(right, 12.0, 1.5, Fill::across(right, CORAL, AMBER));
    let mut lines = right.inset(6.0, 9.0);
    ui.label("menu-continue", lines.cut_top(26.0), TextStyle::new(20.0).bold().color(AMBER).align(Align::Center));
    let words = [("wave", run.wave().into()), ("level", ui.strings.title(&run.level).into())];
    ui.painter.label(&ui.strings.with("menu-saved", &words), lines, TextStyle::new(12.0).align(Align::Center));
    played.or(continued)
}

fn dock(ui: &mut Ui, mut row: Rect) -> Option<Choice> {
    let share = (row.size().x + GAP) / DOCK.len() as f32;
    let step = if ui.is_compact() { share } else { share.min(TILE.x + GAP) };
    let mut chosen = None;
    for (turn, &(key, icon, choice)) in (1..).zip(DOCK) {
        if ui.stagger(turn, |ui| ui.tile(key, icon, row.cut_left(step).cut_left(step - GAP))) {
            chosen = Some(choice);
        }
    }
    chosen
}

fn in_a_column(ui: &mut Ui, screen: Rect) -> Places {
    let (mut rest, margin) = (ui.painter.screen(), (screen.size().x * 0.05).round());
    ui.scrim(rest.cut_left(screen.min.x + margin), DUSK.fade(0.74));
    let fading = rest.cut_left(WIDTH);
    ui.scrim(fading, Fill::across(fading, DUSK.fade(0.74), DUSK.fade(0.4)));
    let tail = rest.cut_left(280.0);
    ui.scrim(tail, Fill::across(tail, DUSK.fade(0.4), DUSK.fade(0.0)));
    let mut page = screen.inset(margin, (screen.size().y - 560.0).min(160.0) / 4.0 + 12.0);
    let (dock, mut top) = (page.cut_bottom(TILE.y), { page }.cut_top(CARD_HEIGHT));
    let height = WIDTH / brand::ASPECT + 16.0 + BUTTONS_HEIGHT;
    let mut column = Rect::around(page.cut_left(WIDTH).center(), Vec2::new(WIDTH, height));
    let card = top.cut_right((page.size().x - 24.0).min(290.0));
    Places { title: column.cut_row(WIDTH / brand::ASPECT, 16.0), buttons: column, card, dock }
}

/// For a phone, with the buttons under the right thumb.
fn side_by_side(ui: &mut Ui, screen: Rect) -> Places {
    let window = ui.painter.screen();
    ui.scrim(window, Fill::across(window, DUSK.fade(0.66), DUSK.fade(0.15)));
    let size = Vec2::new((screen.size().x - 32.0).min(800.0), BUTTONS_HEIGHT + 2.0 * GAP + TILE.y);
    let mut page = Rect::around(screen.center(), size);
    let dock = page.cut_bottom(TILE.y + 2.0 * GAP).cut_bottom(TILE.y);
    let buttons = page.cut_right((page.size().x * 0.57).min(WIDTH + 30.0));
    let mut side = page.cut_left((page.size().x - 20.0).min(320.0));
    Places { title: side.cut_top(side.size().x / brand::ASPECT), buttons, card: side.cut_bottom(CARD_HEIGHT), dock }
}

fn player_card(ui: &mut Ui, mut area: Rect, name: &str, records: &Records) {
    let best = match records.best_wave {
        0 => ui.strings.get("menu-no-dives"),
        _ => {
            let score = ui.strings.count(records.best_score.into());
            ui.strings.with("menu-best", &[("score", score.into()), ("wave", records.best_wave.into())])
        }
    };
    let (large, small) = (TextStyle::new(18.0).bold().shadow(), TextStyle::new(13.0).color(MIST).shadow());
    let width = (ui.painter.measure(name, large).max(ui.painter.measure(&best, small)) + 86.0).min(area.size().x);
    area = if ui.is_compact() { area.cut_left(width) } else { area.cut_right(width) };
    ui.painter.rounded(area, CARD_HEIGHT / 2.0, DUSK.fade(0.5));
    area.cut_right(12.0);
    let badge = area.cut_left(52.0);
    ui.painter.disc(badge.center(), 25.0, ABYSS.fade(0.6));
    ui.painter.ring(badge.center(), 25.0, 2.0, Fill::down(badge, AMBER, CORAL));
    let initial = name.graphemes(true).next().unwrap_or_default().to_uppercase();
    ui.painter.text(&initial, badge.center(), TextStyle::new(22.0).bold().color(AMBER).align(Align::Center));

    area.cut_left(10.0);
    let mut lines = area.inset(0.0, 5.0);
    ui.painter.label(name, lines.cut_top(24.0), large);
    ui.painter.label(&best, lines, small);
}
