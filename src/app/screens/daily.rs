//! The dive of the day: its card on the menu, its own screen, and what the results say of it.

use glam::Vec2;

use super::dialogs::dialog;
use super::mutators;
use super::results::RunNotes;
use crate::app::assets::AssetLibrary;
use crate::app::store::{DailyRecords, DayBest, SavedRun};
use crate::app::widgets::{Emphasis, Ui, BODY, CAPTION, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::game::daily::Day;
use crate::view::art::mutator_look::MUTATOR_COLOR;
use crate::view::paint::palette::{AMBER, CORAL, FOAM, MIST, OCEAN};
use crate::view::paint::{Align, Fill, Rect, TextStyle};
use crate::view::strings::Strings;

/// The height of the menu's card, in dp.
pub(super) const CARD_HEIGHT: f32 = 70.0;

#[derive(Clone, Copy)]
pub struct DailyView<'a> {
    /// Seconds since 1970.
    pub now: u64,
    pub records: &'a DailyRecords,
    pub library: &'a AssetLibrary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyChoice {
    /// Start today's dive.
    Dive,
    /// Continue the saved run, which may be of an earlier day.
    Continue,
    Back,
}

/// The menu's card: what today holds, and today's best. Returns whether it was activated.
pub(super) fn card(ui: &mut Ui, area: Rect, DailyView { now, records, library }: DailyView) -> bool {
    let (today, activated) = (Day::at(now), ui.card("daily-title", area));
    let (face, names) = (area.grow(-2.0), today.mutators());
    ui.painter.rounded(face, 10.0, Fill::horizontal(face, MUTATOR_COLOR.fade(0.3), MUTATOR_COLOR.fade(0.04)));
    let mut lines = area.inset(11.0, 6.0);
    let mut top = lines.cut_top(20.0);
    mutators::paint_badges(&library.art.mutator_badges(&names), top.cut_right(44.0), Align::Right, &mut ui.painter);
    ui.painter.label(&ui.strings.get("daily-title").to_uppercase(), top, CAPTION.size(11.0).color(AMBER));
    ui.painter.label(&mutators::summary(&names, &ui.strings), lines.cut_top(20.0), BODY.size(15.0).bold());
    let best = match records.best_of(today) {
        Some(best) => ui.strings.format("daily-card-best", &[("score", ui.strings.integer(best.score.into()).into())]),
        None => ui.strings.get("daily-card-new"),
    };
    let style = SMALL.size(13.0).color(MIST.mix(FOAM, 0.4));
    ui.painter.label(&format!("{} · {best}", ui.strings.title(today.level())), lines, style);
    activated
}

/// Shows today's dive, and the `saved` run of it or of an earlier day's.
pub fn show(
    ui: &mut Ui,
    view @ DailyView { now, records, library }: DailyView,
    saved: Option<&SavedRun>,
) -> Option<DailyChoice> {
    let (screen, today) = (ui.begin_screen("daily"), Day::at(now));
    let (mut area, gap) = (dialog(ui, screen, Vec2::new(760.0, 400.0)), if ui.is_compact() { GAP } else { 2.0 * GAP });
    let choice = buttons(ui, area.cut_bottom(ROW_HEIGHT + gap).cut_bottom(ROW_HEIGHT), saved);
    header(ui, area.cut_row(ROW_HEIGHT, gap), view);

    let (mut map, names) = (area.cut_left(area.size().x * 0.3), today.mutators());
    area.cut_left(gap);
    let name = map.cut_bottom(28.0);
    if let Some(preview) = library.art.preview(today.level()) {
        preview.paint(library.art.water_under(today.level(), &names), map, ui.screen_seconds(), &mut ui.painter);
    }
    ui.painter.label(&ui.strings.title(today.level()), name, BODY.bold().align(Align::Center));

    let tiles = area.cut_bottom(area.size().y * 0.33).columns::<3>(GAP);
    let stats = [
        ("daily-today", score_text(records.best_of(today), &ui.strings)),
        ("daily-ever", score_text(records.best_ever, &ui.strings)),
        ("daily-streak", records.streak(today).to_string()),
    ];
    stats.into_iter().zip(tiles).for_each(|((key, value), tile)| stat_tile(ui, tile, key, &value));
    let height = area.size().y / names.len() as f32 - GAP;
    for badge in library.art.mutator_badges(&names) {
        let row = area.cut_row(height, GAP);
        ui.painter.rounded(row, 12.0, Fill::horizontal(row, MUTATOR_COLOR.fade(0.22), MUTATOR_COLOR.fade(0.05)));
        mutators::describe(ui, row, badge);
    }
    choice.or(ui.back_pressed().then_some(DailyChoice::Back))
}

fn header(ui: &mut Ui, mut area: Rect, DailyView { now, .. }: DailyView) {
    let mut clock = area.cut_right(170.0);
    let minutes = Day::seconds_left(now).div_ceil(60);
    let next = ui.strings.format("daily-next", &[("hours", (minutes / 60).into()), ("minutes", (minutes % 60).into())]);
    let style = BODY.bold().color(AMBER).align(Align::Right);
    ui.painter.label(&date(Day::at(now), &ui.strings), clock.cut_top(31.0), style);
    ui.painter.label(&next, clock, SMALL.size(13.0).align(Align::Right).tabular());
    ui.label("daily-title", area.cut_top(31.0), TITLE.size(if ui.is_compact() { 24.0 } else { 28.0 }));
    ui.label("daily-about", area, SMALL);
}

fn buttons(ui: &mut Ui, mut row: Rect, saved: Option<&SavedRun>) -> Option<DailyChoice> {
    let back = row.cut_left(row.size().x * 0.3);
    row.cut_left(if ui.is_compact() { GAP } else { 2.0 * GAP });
    let [left, right] = row.columns(GAP);
    let dives = ui.button("daily-dive", if saved.is_some() { right } else { row }, Emphasis::Primary);
    let continues = saved.is_some_and(|run| {
        let activated = ui.card("menu-continue", left);
        ui.painter.outline(left, 12.0, 1.5, Fill::horizontal(left, CORAL, AMBER));
        let mut lines = left.inset(6.0, 5.0);
        ui.label("menu-continue", lines.cut_top(23.0), BODY.bold().color(AMBER).align(Align::Center));
        let began = date(Day { number: run.day.unwrap_or_default() }, &ui.strings);
        let text = ui.strings.format("menu-saved", &[("wave", run.wave().into()), ("level", began.into())]);
        ui.painter.label(&text, lines, TextStyle::new(12.0).align(Align::Center));
        activated
    });
    let goes_back = ui.button("loading-back", back, Emphasis::Plain);
    let choices = [(dives, DailyChoice::Dive), (continues, DailyChoice::Continue), (goes_back, DailyChoice::Back)];
    choices.into_iter().find_map(|(is_chosen, choice)| is_chosen.then_some(choice))
}

/// Paints a number over its caption.
pub(super) fn stat_tile(ui: &mut Ui, area: Rect, key: &str, value: &str) {
    ui.painter.rounded(area, 12.0, OCEAN.fade(0.25));
    let mut inside = area.inset(4.0, area.size().y * 0.1);
    let caption = CAPTION.size(if ui.is_compact() { 11.0 } else { 13.0 }).tracking(0.04).align(Align::Center);
    ui.painter.label(&ui.strings.get(key).to_uppercase(), inside.cut_bottom(20.0), caption);
    ui.painter.label(value, inside, TextStyle::new((area.size().y * 0.36).round()).bold().align(Align::Center));
}

/// A best's score, or a dash.
pub(super) fn score_text(best: Option<DayBest>, strings: &Strings) -> String {
    best.map_or_else(|| strings.get("results-no-shots"), |best| strings.integer(best.score.into()))
}

/// As in "31 January".
pub(super) fn date(day: Day, strings: &Strings) -> String {
    let (month, day) = day.month_and_day();
    strings.format("daily-date", &[("month", month.into()), ("day", day.into())])
}

/// How a `score` in the dive of `day` compares with the records from `before` it, and whether it is a new best.
/// `streak` is the number of days in a row, with this one.
pub fn compare(
    day: Day,
    score: u32,
    before: &DailyRecords,
    streak: u32,
    strings: &Strings,
) -> (Option<RunNotes>, bool) {
    let (days_best, best_ever) = (before.best_of(day).map(|it| it.score), before.best_ever.map(|it| it.score));
    let (key, points, is_best) = match (days_best, best_ever) {
        (_, Some(ever)) if score > ever => ("daily-beat-ever", score - ever, true),
        (Some(best), _) if score > best => ("daily-beat-day", score - best, true),
        (Some(best), _) if score == best => ("daily-equal", 0, false),
        (Some(best), _) => ("daily-short", best - score, false),
        (None, Some(ever)) => ("daily-first-of-day", ever, false),
        (None, None) => ("daily-first", 0, score > 0),
    };
    let mut parts = vec![strings.get("daily-title"), date(day, strings)];
    parts.extend((streak > 1).then(|| strings.format("daily-in-a-row", &[("count", streak.into())])));
    let verdict = strings.format(key, &[("points", strings.integer(points.into()).into())]);
    (Some(RunNotes { heading: parts.join(" · "), verdict }), is_best)
}
