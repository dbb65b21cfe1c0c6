//! The first page of the records: accuracy, how it is changing, and the totals.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::stats::{accuracy, count_up, share, tile};
use crate::app::store::{MatchRecord, PlayerRecords};
use crate::app::widgets::{Ui, CAPTION, GAP, SMALL};
use crate::view::paint::palette::{AMBER, CORAL, FOAM, LAGOON, MIST};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

/// Shows the page. `progress` animates the numbers and bars, from 0 to 1.
pub fn show(ui: &mut Ui, mut area: Rect, name: &str, records: &PlayerRecords, progress: f32) {
    accuracy_dial(ui, area.cut_left((area.size().x * 0.3).round()), name, records, progress);
    area.cut_left(GAP);

    let count = |value| ui.strings.integer(count_up(value, progress).into());
    let minutes = count_up(records.seconds / 60, progress);
    let time = match [("hours", (minutes / 60).into()), ("minutes", (minutes % 60).into())] {
        parts if minutes < 60 => ui.strings.format("records-minutes", &parts),
        parts => ui.strings.format("records-hours", &parts),
    };
    let rows = [
        [("records-matches", count(records.dives)), ("records-wins", count(records.wins)), ("results-time", time)],
        [
            ("records-wave", count(records.best_wave)),
            ("results-kills", count(records.kills)),
            ("results-ambushes", count(records.ambushes)),
        ],
    ];
    let height = (area.size().y * 0.26).round();
    for row in rows {
        for ((key, value), place) in row.into_iter().zip(area.cut_row(height, GAP).columns::<3>(GAP)) {
            tile(ui, place);
            let mut inside = place.inset(4.0, height * 0.12);
            let caption = CAPTION.size(if ui.is_compact() { 11.0 } else { 13.0 }).align(Align::Center);
            ui.painter.label(&ui.strings.get(key).to_uppercase(), inside.cut_bottom(20.0), caption);
            ui.painter.label(&value, inside, TextStyle::new((height * 0.31).round()).bold().align(Align::Center));
        }
    }
    accuracy_trend(ui, area, &records.recent, progress);
}

fn accuracy_dial(ui: &mut Ui, area: Rect, name: &str, records: &PlayerRecords, progress: f32) {
    tile(ui, area);
    let mut inside = area.inset(10.0, area.size().y * 0.05);
    ui.painter.label(name, inside.cut_top(30.0), TextStyle::new(20.0).bold().align(Align::Center));
    let counts = [("hits", records.hits), ("shots", records.shots)];
    let counts = counts.map(|(name, value)| (name, ui.strings.integer(value.into()).into()));
    ui.painter.paragraph(
        &ui.strings.format("records-hits", &counts),
        inside.cut_bottom(40.0),
        SMALL.align(Align::Center),
    );

    let (middle, radius) = (inside.center(), inside.size().min_element() / 2.0 - 14.0);
    let (face, sweep) = (Rect::around(middle, Vec2::splat(2.0 * radius)), TAU * share(records.hits, records.shots));
    ui.painter.ring(middle, radius, 9.0, MIST.fade(0.16));
    if records.hits > 0 {
        ui.painter.arc(middle, radius, -FRAC_PI_2, sweep * progress, 9.0, Fill::vertical(face, AMBER, CORAL));
    }
    let value = accuracy(count_up(records.hits, progress), records.shots, &ui.strings);
    let style = TextStyle::new((radius * 0.5).round()).bold().color(AMBER).align(Align::Center);
    ui.painter.text(&value, middle - Vec2::Y * radius * 0.12, style);
    let under = Rect::around(middle + Vec2::Y * radius * 0.34, Vec2::new(radius * 1.6, 20.0));
    ui.painter.label(
        &ui.strings.get("results-accuracy").to_uppercase(),
        under,
        CAPTION.size(11.0).align(Align::Center),
    );
}

/// Paints a bar for the accuracy of each recent match, with the newest on the right.
fn accuracy_trend(ui: &mut Ui, area: Rect, recent: &[MatchRecord], progress: f32) {
    tile(ui, area);
    let mut inside = area.inset(14.0, 8.0);
    if recent.is_empty() {
        return ui.painter.paragraph(&ui.strings.get("records-empty"), inside, SMALL.align(Align::Center));
    }
    ui.painter.label(&ui.strings.get("records-trend").to_uppercase(), inside.cut_top(20.0), CAPTION.size(11.0));
    inside.cut_top(16.0);
    let tallest = recent.iter().map(|record| share(record.hits, record.shots)).fold(0.01, f32::max);
    for (age, mut slot) in inside.columns::<{ PlayerRecords::MAX_RECENT }>(6.0).into_iter().rev().enumerate() {
        let Some(record) = recent.get(age) else {
            ui.painter.rounded(slot.cut_bottom(3.0), 1.5, MIST.fade(0.16));
            continue;
        };
        let bar = slot.cut_bottom((slot.size().y * share(record.hits, record.shots) / tallest * progress).max(3.0));
        let (top, bottom, text) = if age == 0 { (AMBER, CORAL, FOAM) } else { (LAGOON, LAGOON.fade(0.3), MIST) };
        ui.painter.rounded(bar, 4.0, Fill::vertical(bar, top, bottom));
        let percent = (100.0 * share(record.hits, record.shots)) as u32;
        let style = SMALL.size(11.0).color(text).align(Align::Center);
        ui.painter.text(&percent.to_string(), bar.at(0.5, 0.0) - Vec2::Y * 9.0, style);
    }
}
