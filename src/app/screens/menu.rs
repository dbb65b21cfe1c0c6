//! The main menu. Play and its pickers stand out, the rest is a dock of tiles, and most of the window shows the scene
//! behind.

use glam::Vec2;

use super::daily::{self, DailyView};
use super::dialogs::confirm;
use super::setup_pickers::SetupPickers;
use super::{locker, logo, mutators};
use crate::app::challenges::Achievements;
use crate::app::store::{PlayerRecords, SavedRun};
use crate::app::widgets::{Emphasis, Icon, Ui, GAP, ROW_HEIGHT};
use crate::game::content::Content;
use crate::game::setup::MatchSetup;
use crate::view::hud::mode_goal;
use crate::view::paint::palette::{AMBER, CORAL, DUSK, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};
use crate::view::strings::Strings;

const WIDTH: f32 = 360.0;
const PLAY_HEIGHT: f32 = 62.0;
/// The room for the sentence about the mode, which may take two lines.
const ABOUT_HEIGHT: f32 = 34.0;
/// The height of Play, two rows of pickers with that sentence between them, and the row of Host and Join.
const BUTTONS_HEIGHT: f32 = PLAY_HEIGHT + 3.0 * (ROW_HEIGHT + GAP) + ABOUT_HEIGHT;
const MUTATORS_WIDTH: f32 = 76.0;
const CARD_HEIGHT: f32 = 52.0;
const LOCKER_WIDTH: f32 = 66.0;
/// The largest size of a tile of the dock, in dp. Eight fit across the smallest screen.
const MAX_TILE_SIZE: Vec2 = Vec2::new(104.0, 58.0);

/// The dock's tiles, from left to right.
const DOCK: &[(&str, Icon, MenuChoice)] = &[
    ("menu-lesson", Icon::Flag, MenuChoice::Tutorial),
    ("title-aquarium", Icon::Fish, MenuChoice::Aquarium),
    ("menu-records", Icon::Trophy, MenuChoice::Records),
    ("benchmark-title", Icon::Gauge, MenuChoice::Benchmark),
    ("menu-send", Icon::Share, MenuChoice::SendApp),
    ("menu-settings", Icon::Gear, MenuChoice::Settings),
    ("menu-sign-out", Icon::Door, MenuChoice::SignOut),
    ("menu-quit", Icon::Power, MenuChoice::Quit),
];

/// The areas of the menu's parts.
struct MenuLayout {
    title: Rect,
    buttons: Rect,
    card: Rect,
    daily: Rect,
    dock: Rect,
}

/// Where the player wants to go from the main menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuChoice {
    /// Start a solo match.
    Play,
    /// Continue the saved run.
    Continue,
    /// Start a solo match that opens with the tutorial.
    Tutorial,
    /// Choose a level.
    Levels,
    /// Choose mutators.
    Mutators,
    /// Look at the dive of the day.
    Daily,
    /// Host a room.
    Host,
    /// Find a room to join.
    Join,
    Aquarium,
    Records,
    Locker,
    Benchmark,
    /// Offer the game's own APK to other apps.
    SendApp,
    Settings,
    /// Return to the login screen.
    SignOut,
    Quit,
}

/// Shows the menu to the player called `name`, and lets them change the `setup` that Play starts.
pub fn show(
    ui: &mut Ui,
    name: &str,
    (records, achievements): (&PlayerRecords, &Achievements),
    saved: Option<&SavedRun>,
    setup: &mut MatchSetup,
    today: DailyView,
    has_apk: bool,
) -> Option<MenuChoice> {
    let (screen, content) = (ui.begin_screen("menu"), &today.library.content);
    let layout = if ui.is_compact() { compact_layout(ui, screen) } else { column_layout(ui, screen) };
    logo::title(ui, layout.title);
    let locker = ui.stagger(3, |ui| player_card(ui, layout.card, name, records));

    let mut area = layout.buttons;
    let mut row = area.cut_row(PLAY_HEIGHT, GAP);
    let played = play_buttons(ui, row.cut_left(row.size().x - MUTATORS_WIDTH - GAP), saved);
    let beside_play = row.cut_right(MUTATORS_WIDTH);
    let mut pickers = SetupPickers { setup, content, humans: 1, suggests_bots: true, is_editable: true };
    let [mode, level] = area.cut_top(ROW_HEIGHT).columns(GAP);
    pickers.mode(ui, mode);
    let levels = pickers.level(ui, level).then_some(MenuChoice::Levels);
    let about = about_mode(pickers.setup, content, &ui.strings);
    ui.painter.paragraph(&about, area.cut_top(ABOUT_HEIGHT).inset(4.0, 0.0), TextStyle::new(13.0).shadow());
    let mut row = area.cut_row(ROW_HEIGHT, 2.0 * GAP);
    let teams = pickers.cut_teams(&mut row);
    // Beside the switch, the longer of the two captions needs more than half.
    let difficulty = row.cut_left((row.size().x - GAP) * if teams.is_some() { 0.58 } else { 0.5 });
    row.cut_left(GAP);
    pickers.difficulty(ui, difficulty);
    pickers.bots(ui, row);
    pickers.teams(ui, teams);
    let [host, join] = area.columns(GAP);
    let lan_choice = ui.buttons([
        ("menu-host", host, Emphasis::Plain, MenuChoice::Host),
        ("menu-join", join, Emphasis::Plain, MenuChoice::Join),
    ]);
    // Tab reaches the usual choices first.
    let badges = today.library.art.mutator_badges(&setup.mutators);
    let mutators = mutators::button(ui, beside_play, &badges).then_some(MenuChoice::Mutators);
    let daily = ui.stagger(2, |ui| daily::card(ui, layout.daily, today)).then_some(MenuChoice::Daily);
    let locker =
        ui.stagger(3, |ui| locker::entrance(ui, locker, achievements, today.library)).then_some(MenuChoice::Locker);
    played.or(mutators).or(levels).or(lan_choice).or(daily).or(locker).or(dock(ui, layout.dock, has_apk))
}

/// Warns that a new run will replace the `saved` one. Returns whether to start it, once the player has chosen.
pub fn confirm_new_run(ui: &mut Ui, saved: &SavedRun) -> Option<bool> {
    let screen = ui.begin_screen("replace");
    let arguments = [("wave", saved.wave().into()), ("level", ui.strings.title(&saved.level).into())];
    let warning = ui.strings.format("replace-warning", &arguments);
    confirm(ui, screen, "replace-title", &warning, ["loading-back", "replace-confirm"])
}

/// What the chosen mode is: its own description if it has one, and otherwise the goal of its kind.
fn about_mode(setup: &MatchSetup, content: &Content, strings: &Strings) -> String {
    match (strings.description(&setup.mode), content.mode(&setup.mode)) {
        (about, Ok(mode)) if about.is_empty() => mode_goal(mode.kind(), setup.picks_teams(content), strings),
        (about, _) => about,
    }
}

/// Shows Play, and beside it Continue if there is a saved run.
fn play_buttons(ui: &mut Ui, area: Rect, saved: Option<&SavedRun>) -> Option<MenuChoice> {
    let Some(run) = saved else { return ui.button("menu-play", area, Emphasis::Primary).then_some(MenuChoice::Play) };
    let [left, right] = area.columns(GAP);
    let played = ui.button("menu-play", left, Emphasis::Primary).then_some(MenuChoice::Play);
    let continued = ui.card("menu-continue", right).then_some(MenuChoice::Continue);
    ui.painter.outline(right, 12.0, 1.5, Fill::horizontal(right, CORAL, AMBER));
    let mut lines = right.inset(6.0, 9.0);
    ui.label("menu-continue", lines.cut_top(26.0), TextStyle::new(20.0).bold().color(AMBER).align(Align::Center));
    let arguments = [("wave", run.wave().into()), ("level", ui.strings.title(&run.level).into())];
    ui.painter.label(&ui.strings.format("menu-saved", &arguments), lines, TextStyle::new(12.0).align(Align::Center));
    played.or(continued)
}

fn dock(ui: &mut Ui, mut row: Rect, has_apk: bool) -> Option<MenuChoice> {
    let tiles = DOCK.iter().filter(|(.., choice)| has_apk || *choice != MenuChoice::SendApp);
    let share = (row.size().x + GAP) / tiles.clone().count() as f32;
    let step = if ui.is_compact() { share } else { share.min(MAX_TILE_SIZE.x + GAP) };
    // Where equal tiles would be too narrow for a label, each gets what its own needs and a share of the rest.
    let least_step = |(key, ..): &(&str, _, _)| {
        ui.painter.measure(&ui.strings.get(key), TextStyle::new(10.5).bold()).max(42.0) + 6.0 + GAP
    };
    let least = Vec::from_iter(tiles.clone().map(least_step));
    let is_tight = least.iter().any(|&least| least > step);
    let spare = step - least.iter().sum::<f32>() / least.len() as f32;
    let mut chosen = None;
    for ((order, &(key, icon, choice)), least) in (1..).zip(tiles).zip(least) {
        let step = if is_tight { least + spare } else { step };
        if ui.stagger(order, |ui| ui.tile(key, icon, row.cut_left(step).cut_left(step - GAP))) {
            chosen = Some(choice);
        }
    }
    chosen
}

fn column_layout(ui: &mut Ui, screen: Rect) -> MenuLayout {
    let (mut rest, margin) = (ui.painter.screen(), (screen.size().x * 0.05).round());
    ui.scrim(rest.cut_left(screen.min.x + margin), DUSK.fade(0.74));
    let fading = rest.cut_left(WIDTH);
    ui.scrim(fading, Fill::horizontal(fading, DUSK.fade(0.74), DUSK.fade(0.4)));
    let tail = rest.cut_left(280.0);
    ui.scrim(tail, Fill::horizontal(tail, DUSK.fade(0.4), DUSK.fade(0.0)));
    let mut page = screen.inset(margin, (screen.size().y - 560.0).min(160.0) / 4.0 + 12.0);
    let (dock, mut top) = (page.cut_bottom(MAX_TILE_SIZE.y), { page }.cut_top(CARD_HEIGHT));
    let height = WIDTH / logo::ASPECT + 16.0 + BUTTONS_HEIGHT;
    let mut column = Rect::around(page.cut_left(WIDTH).center(), Vec2::new(WIDTH, height));
    let card = top.cut_right((page.size().x - 24.0).min(290.0));
    let daily = Rect::new(card.at(0.0, 1.0) + Vec2::Y * 2.0 * GAP, card.size().with_y(daily::CARD_HEIGHT));
    MenuLayout { title: column.cut_row(WIDTH / logo::ASPECT, 16.0), buttons: column, card, daily, dock }
}

/// The layout for a phone, with the buttons under the right thumb.
fn compact_layout(ui: &mut Ui, screen: Rect) -> MenuLayout {
    let window = ui.painter.screen();
    ui.scrim(window, Fill::horizontal(window, DUSK.fade(0.66), DUSK.fade(0.15)));
    let size = Vec2::new((screen.size().x - 32.0).min(800.0), BUTTONS_HEIGHT + 2.0 * GAP + MAX_TILE_SIZE.y);
    let mut page = Rect::around(screen.center(), size);
    let dock = page.cut_bottom(MAX_TILE_SIZE.y + 2.0 * GAP).cut_bottom(MAX_TILE_SIZE.y);
    let buttons = page.cut_right((page.size().x * 0.57).min(WIDTH + 30.0));
    let mut side = page.cut_left((page.size().x - 20.0).min(320.0));
    let daily = side.cut_bottom(daily::CARD_HEIGHT + GAP).cut_bottom(daily::CARD_HEIGHT);
    let card = side.cut_bottom(CARD_HEIGHT);
    let width = side.size().x.min((side.size().y - GAP) * logo::ASPECT);
    MenuLayout { title: side.cut_left(width).cut_top(width / logo::ASPECT), buttons, card, daily, dock }
}

/// Returns the place at its left end, which is for the way into the locker.
fn player_card(ui: &mut Ui, mut area: Rect, name: &str, records: &PlayerRecords) -> Rect {
    let describe = |key, score: u32, wave: u32| {
        ui.strings.format(key, &[("score", ui.strings.integer(score.into()).into()), ("wave", wave.into())])
    };
    let best = match (records.best_wave, records.best_together()) {
        (0, None) => ui.strings.get("menu-no-dives"),
        (0, Some(run)) => describe("menu-best-together", run.score, run.wave),
        (wave, _) => describe("menu-best", records.best_score, wave),
    };
    let (large, small) = (TextStyle::new(18.0).bold().shadow(), TextStyle::new(13.0).color(MIST).shadow());
    let width = (ui.painter.measure(name, large).max(ui.painter.measure(&best, small)) + LOCKER_WIDTH + 24.0)
        .min(area.size().x);
    area = if ui.is_compact() { area.cut_left(width) } else { area.cut_right(width) };
    ui.painter.rounded(area, 12.0, DUSK.fade(0.5));
    area.cut_right(6.0);
    let locker = area.cut_left(LOCKER_WIDTH);
    area.cut_left(8.0);
    let mut lines = area.inset(0.0, 5.0);
    ui.painter.label(name, lines.cut_top(24.0), large);
    ui.painter.label(&best, lines, small);
    locker
}
