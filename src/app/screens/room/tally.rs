//! The table of the evening's results.

use glam::Vec2;

use super::view::RoomView;
use crate::app::widgets::{Icon, Ui, CAPTION};
use crate::net::room::{Tally, TallyLine};
use crate::view::paint::palette::{AMBER, FOAM, LAGOON, MIST, OCEAN};
use crate::view::paint::{Align, Rect, TextStyle};

const HEADING_HEIGHT: f32 = 16.0;
const ROW_HEIGHT: f32 = 26.0;
const COLUMN_WIDTH: f32 = 58.0;
/// A narrower table leaves out the number of matches, in dp.
const MIN_WIDTH_FOR_MATCHES: f32 = 340.0;

/// The message key of a column's heading, and the column's value.
type TallyColumn = (&'static str, fn(Tally) -> u32);
const COLUMNS: [TallyColumn; 3] =
    [("tally-wins", |it| it.wins), ("tally-points", |it| it.points), ("tally-matches", |it| it.matches)];

/// Shows the table. Under it, `footer` is given so many dp, and its result is returned.
pub fn show<T>(
    ui: &mut Ui,
    mut area: Rect,
    RoomView { room, me, .. }: RoomView,
    footer_height: f32,
    footer: impl FnOnce(&mut Ui, Rect) -> T,
) -> T {
    let columns = &COLUMNS[..if area.size().x < MIN_WIDTH_FOR_MATCHES { 2 } else { 3 }];
    let width = COLUMN_WIDTH.max(area.size().x * 0.17);
    let mut heading = area.cut_row(HEADING_HEIGHT, 4.0).inset(8.0, 0.0);
    for (key, _) in columns.iter().rev() {
        let style = CAPTION.size(11.0).tracking(0.02).align(Align::Right);
        ui.painter.label(&ui.strings.get(key).to_uppercase(), heading.cut_right(width), style);
    }
    let lines = room.tally();
    let is_own = |line: &TallyLine| line.member.is_some_and(|member| member.id == me.id);
    let own_bottom = lines.iter().position(is_own).map_or(0.0, |index| (index + 1) as f32 * ROW_HEIGHT);
    ui.start_scrolled("tally-title", area, own_bottom);
    ui.scroll("tally-title", area, lines.len() as f32 * ROW_HEIGHT + footer_height, |ui, mut area| {
        for (index, line) in lines.iter().enumerate() {
            let stripe = area.cut_top(ROW_HEIGHT);
            let mut style =
                TextStyle::new(16.0).tabular().color(if line.member.is_some() { FOAM } else { MIST.fade(0.7) });
            if is_own(line) {
                ui.painter.rounded(stripe, 8.0, OCEAN.fade(0.55));
                style = style.bold().color(AMBER);
            } else {
                ui.painter.rounded(stripe, 8.0, MIST.fade(0.07 * f32::from(index % 2 == 0)));
            }
            let mut row = stripe.inset(8.0, 0.0);
            for (_, value) in columns.iter().rev() {
                let text = ui.strings.integer(value(line.tally).into());
                ui.painter.label(&text, row.cut_right(width), style.align(Align::Right));
            }
            // The figures leave most of the first column free.
            row.max.x += width - 28.0;
            let standing = |line: &TallyLine| (line.tally.wins, line.tally.points);
            let place = 1 + lines.iter().filter(|other| standing(other) > standing(line)).count();
            let rank = row.cut_left(24.0);
            if place == 1 && line.tally.matches > 0 {
                Icon::Trophy.paint(rank.at(0.0, 0.5) + Vec2::X * 7.0, 14.0, AMBER, &mut ui.painter);
            } else if line.tally.matches > 0 {
                ui.painter.label(&place.to_string(), rank, style.size(13.0).color(MIST));
            }
            if let Some(member) = line.member.filter(|member| member.handicap > 0) {
                let mut badge = row.cut_right(34.0);
                Icon::Shield.paint(badge.cut_left(15.0).center(), 11.0, LAGOON, &mut ui.painter);
                ui.painter.label(&member.handicap.to_string(), badge, style.size(12.0).bold().color(LAGOON));
            }
            let name = ui.painter.ellipsise(line.name, row.size().x, style);
            ui.painter.label(&name, row, style);
        }
        footer(ui, area)
    })
}
