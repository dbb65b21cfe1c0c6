//! The level screen: a card for each level, with a map of it in its own water's colours.

use std::cmp::Reverse;

use glam::Vec2;

use super::dialogs::dialog;
use crate::app::assets::AssetLibrary;
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::view::paint::palette::{ABYSS, AMBER, FOAM};
use crate::view::paint::{Align, Rect};

const COLUMNS: usize = 3;
const CARD_HEIGHT: f32 = 340.0;

/// Shows the cards, and changes `level` if the player picks another. Returns whether they are done.
pub fn show(ui: &mut Ui, level: &mut String, library: &AssetLibrary) -> bool {
    let screen = ui.begin_screen("levels");
    let gap = if ui.is_compact() { GAP } else { 2.0 * GAP };
    let mut area = dialog(ui, screen, Vec2::new(820.0, ROW_HEIGHT + gap + CARD_HEIGHT));
    let mut header = area.cut_row(ROW_HEIGHT, gap);
    // Levels are sorted by the brightness of their water: the clearest is the easiest, and comes first.
    let (mut names, light) =
        (Vec::from_iter(library.content.level_names()), |name| library.art.scenery(name).water.level);
    names.sort_by_key(|name| Reverse(light(name).map(u16::from).iter().sum::<u16>()));
    let rows = names.len().div_ceil(COLUMNS) as f32;
    // With several rows, a strip of the next one shows that the list scrolls.
    let height = area.size().y - if rows > 1.0 { 28.0 } else { 0.0 };
    let picked = ui.scroll("levels-title", area, rows * (height + gap) - gap, |ui, mut area| {
        let cells = std::iter::repeat_with(|| area.cut_row(height, gap).columns::<COLUMNS>(gap)).flatten();
        let cards = names
            .iter()
            .zip(cells)
            .map(|(&name, cell)| ui.with_id(name, |ui| card(ui, cell, name, name == level, library)).then_some(name));
        cards.fold(None, Option::or)
    });
    let back = ui.button("loading-back", header.cut_right(130.0), Emphasis::Plain) || ui.back_pressed();
    ui.label("levels-title", header, TITLE);
    picked.inspect(|&name| name.clone_into(level)).is_some() || back
}

fn card(ui: &mut Ui, area: Rect, name: &str, is_chosen: bool, library: &AssetLibrary) -> bool {
    if is_chosen && ui.screen_seconds() == 0.0 {
        ui.focus("setup-level");
    }
    let activated = ui.card("setup-level", area);
    let (mut inside, size) = (area.grow(-6.0), if ui.is_compact() { 13.0 } else { 15.0 });
    let about = inside.cut_bottom(3.0 * SMALL.size(size).line_height() + 4.0).inset(4.0, 0.0);
    let title = inside.cut_bottom(size * 2.3).inset(4.0, 0.0);
    if let Some(minimap) = library.art.preview(name) {
        let seconds = ui.screen_seconds();
        minimap.paint(&library.art.scenery(name).water, inside, seconds, &mut ui.painter);
    }
    let style = BODY.size(size + 6.0).bold().color(if is_chosen { AMBER } else { FOAM }).align(Align::Center);
    ui.painter.label(&ui.strings.title(name), { title }.cut_bottom(size * 1.8), style);
    ui.painter.paragraph(&ui.strings.description(name), about, SMALL.size(size).align(Align::Center));
    if is_chosen {
        let middle = inside.at(1.0, 0.0) + Vec2::new(-18.0, 18.0);
        let tick = [Vec2::new(-5.0, 0.0), Vec2::new(-1.5, 3.7), Vec2::new(5.0, -4.0)];
        ui.painter.disc(middle, 12.0, AMBER);
        ui.painter.polyline(&tick.map(|point| middle + point), 2.5, ABYSS);
    }
    activated
}
