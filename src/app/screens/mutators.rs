//! The screen on which mutators are switched on, and the ways in which other screens show them.

use glam::Vec2;

use super::dialogs::dialog;
use super::results::RunNotes;
use crate::app::assets::AssetLibrary;
use crate::app::widgets::{Emphasis, Icon, Ui, BODY, CAPTION, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::game::content::MAX_ACTIVE_MUTATORS;
use crate::game::setup::MatchSetup;
use crate::view::art::mutator_look::{MutatorBadge, MUTATOR_COLOR};
use crate::view::paint::palette::{ABYSS, FOAM, MIST};
use crate::view::paint::{Align, Fill, Painter, Rect};
use crate::view::strings::Strings;

/// The height of a mutator's row in a [`list`], in dp.
const LISTED_HEIGHT: f32 = 62.0;

/// Shows a card for each mutator that the mode of `setup` can have, or unless `is_editable` for each that it has.
/// Returns whether the player is done.
pub fn show(ui: &mut Ui, setup: &mut MatchSetup, is_editable: bool, library: &AssetLibrary) -> bool {
    let all = Vec::from_iter(library.content.mutators().map(|mutator| mutator.name.clone()));
    let offered = match is_editable {
        true => MatchSetup { mutators: all, ..setup.clone() }.without_unsuited_mutators(&library.content).mutators,
        false => setup.mutators.clone(),
    };
    let screen = ui.begin_screen("mutators");
    let (gap, height) = if ui.is_compact() { (GAP, 76.0) } else { (2.0 * GAP, 88.0) };
    let total = offered.len().div_ceil(2).max(1) as f32 * (height + gap) - gap;
    let mut area = dialog(ui, screen, Vec2::new(820.0, ROW_HEIGHT + gap + total.min(440.0)));
    let mut header = area.cut_row(ROW_HEIGHT, gap);
    ui.scroll("mutators-title", area, total, |ui, mut area| {
        let cells = std::iter::repeat_with(|| area.cut_row(height, gap).columns::<2>(gap)).flatten();
        for (badge, cell) in library.art.mutator_badges(&offered).into_iter().zip(cells) {
            let was_on = setup.mutators.contains(&badge.name);
            if ui.with_id(&badge.name, |ui| card(ui, cell, badge, was_on)) && is_editable {
                setup.mutators.retain(|name| *name != badge.name);
                if !was_on && setup.mutators.len() < MAX_ACTIVE_MUTATORS {
                    setup.mutators.push(badge.name.clone());
                    setup.mutators.sort();
                }
            }
        }
    });
    let is_done = ui.button("settings-done", header.cut_right(120.0), Emphasis::Primary) || ui.back_pressed();
    header.cut_right(GAP);
    ui.label("mutators-title", header.cut_top(31.0), TITLE.size(if ui.is_compact() { 24.0 } else { 28.0 }));
    let is_full = is_editable && setup.mutators.len() >= MAX_ACTIVE_MUTATORS;
    ui.label(if is_full { "mutators-full" } else { "mutators-about" }, header, SMALL);
    is_done
}

fn card(ui: &mut Ui, area: Rect, badge: &MutatorBadge, is_on: bool) -> bool {
    let activated = ui.card("mutator_card", area);
    let amount = ui.ease_value("mutator_card", f32::from(is_on));
    let face = area.grow(-2.0);
    ui.painter.rounded(
        face,
        10.0,
        Fill::horizontal(face, MUTATOR_COLOR.fade(0.4 * amount), MUTATOR_COLOR.fade(0.1 * amount)),
    );
    let mut inside = area;
    let middle = inside.cut_right(34.0).at(0.4, 0.5);
    ui.painter.ring(middle, 10.0, 1.5, MIST.fade(0.5).mix(MUTATOR_COLOR, amount));
    ui.painter.disc(middle, 10.0 * amount, MUTATOR_COLOR.fade(amount));
    Icon::Tick.paint(middle, 11.0, ABYSS.fade(amount), &mut ui.painter);
    describe(ui, inside, badge);
    activated
}

/// Paints a mutator's badge, and beside it its name and what it does.
pub(super) fn describe(ui: &mut Ui, mut area: Rect, badge: &MutatorBadge) {
    let scale = if ui.is_compact() || area.size().y < 76.0 { 1.0 } else { 1.17 };
    badge.paint(area.cut_left(56.0 * scale).center(), 20.0 * scale, &mut ui.painter);
    area.cut_right(4.0);
    let (about, style) = (ui.strings.description(&badge.name), SMALL.size(12.0 * scale).color(MIST.mix(FOAM, 0.35)));
    let needed = 21.0 * scale + ui.painter.wrap(&about, area.size().x, style).len() as f32 * style.line_height();
    let mut text = Rect::around(area.center(), area.size().with_y(needed.min(area.size().y - 6.0)));
    ui.painter.label(&ui.strings.title(&badge.name), text.cut_top(20.0 * scale), BODY.size(15.0 * scale).bold());
    ui.painter.paragraph(&about, text, style);
}

/// The height of [`list`], in dp.
pub(super) fn list_height(badges: &[MutatorBadge]) -> f32 {
    badges.len() as f32 * (LISTED_HEIGHT + GAP)
}

/// Lists mutators at the top of `area`, and cuts them off. The rows can take the focus, so that the keyboard scrolls them.
pub(super) fn list(ui: &mut Ui, area: &mut Rect, badges: &[MutatorBadge]) {
    for badge in badges {
        let row = area.cut_row(LISTED_HEIGHT, GAP);
        ui.with_id(&badge.name, |ui| ui.card("mutator_card", row));
        describe(ui, row, badge);
    }
}

/// The menu's small button, which shows the badges of the mutators that are on. Returns whether it was activated.
pub(super) fn button(ui: &mut Ui, area: Rect, badges: &[&MutatorBadge]) -> bool {
    let activated = ui.card("mutators-title", area);
    let mut inside = area.inset(4.0, 6.0);
    let style = CAPTION.size(12.0).tracking(0.0).color(FOAM).align(Align::Center);
    ui.label("mutators-title", inside.cut_bottom(16.0), style);
    if badges.is_empty() {
        let middle = inside.center();
        ui.painter.ring(middle, 12.0, 1.5, MUTATOR_COLOR.fade(0.8));
        [Vec2::X, Vec2::Y]
            .into_iter()
            .for_each(|arm| ui.painter.line(middle - arm * 6.0, middle + arm * 6.0, 2.0, FOAM));
    }
    paint_badges(badges, inside.inset(0.0, 1.0), Align::Center, &mut ui.painter);
    activated
}

/// The lobby's picker. Anyone may open it to read about the mutators that are on. Returns whether it was activated.
pub(super) fn picker(ui: &mut Ui, area: Rect, badges: &[&MutatorBadge], is_editable: bool) -> bool {
    let shown = if badges.is_empty() { ui.strings.get("mutators-none") } else { String::new() };
    if badges.is_empty() && !is_editable {
        ui.read_only_value("mutators-title", area, &shown);
        return false;
    }
    let activated = ui.screen_picker("mutators-title", area, &shown);
    paint_badges(badges, area.inset(30.0, 4.0).cut_bottom(23.0), Align::Center, &mut ui.painter);
    activated
}

/// Paints badges side by side, as high as `area`. They overlap if there are many.
pub(super) fn paint_badges(badges: &[&MutatorBadge], area: Rect, align: Align, painter: &mut Painter) {
    let (Vec2 { x: width, y: size }, gaps) = (area.size(), badges.len().saturating_sub(1) as f32);
    let step = (size + 2.0).min((width - size) / gaps.max(1.0));
    let spare = width - size - step * gaps;
    let indent = match align {
        Align::Left => 0.0,
        Align::Center => spare / 2.0,
        Align::Right => spare,
    };
    for (index, badge) in badges.iter().enumerate() {
        badge.paint(area.at(0.0, 0.5) + Vec2::X * (indent + size / 2.0 + step * index as f32), size / 2.0, painter);
    }
}

/// The mutators' titles if there are one or two, and otherwise their number.
pub(super) fn summary(names: &[String], strings: &Strings) -> String {
    match names {
        [] => strings.get("mutators-none"),
        [_] | [_, _] => Vec::from_iter(names.iter().map(|name| strings.title(name))).join(" + "),
        _ => count(names.len(), strings),
    }
}

/// As in "3 mutators".
pub(super) fn count(count: usize, strings: &Strings) -> String {
    strings.format("mutators-count", &[("count", count.into())])
}

/// What the results of a match say of its mutators, if it had any.
pub fn notes(names: &[String], strings: &Strings) -> Option<RunNotes> {
    (!names.is_empty())
        .then(|| RunNotes { heading: summary(names, strings), verdict: strings.get("mutators-unranked") })
}
