//! The guide to a sea's species: a card for each, which is a silhouette until the visitor has met it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::Vec2;

use crate::app::screens::dialogs::dialog;
use crate::app::widgets::{Emphasis, Ui, BODY, GAP, ROW_HEIGHT, SMALL, TITLE};
use crate::view::art::models::Model;
use crate::view::art::portrait::{fish_portrait, portrait};
use crate::view::art::species::Species;
use crate::view::art::Art;
use crate::view::paint::palette::{AMBER, FOAM, MIST};
use crate::view::paint::{Align, Rect};

const COLUMNS: usize = 4;
const CARD_HEIGHT: f32 = 150.0;

/// What a species looks like.
#[derive(Clone, Copy)]
pub enum Likeness<'a> {
    Fish(&'a Species),
    Model(&'a Model),
}

pub struct GuideEntry<'a> {
    /// The name of the species' file.
    pub name: &'a str,
    pub likeness: Likeness<'a>,
    pub is_met: bool,
}

pub enum GuideChoice<'a> {
    /// Ride with the species of this name.
    Ride(&'a str),
    Back,
}

/// Shows the `entries` of one `level`. `tally` is how many species the visitor has met in all seas, and of how many.
pub fn show<'a>(
    ui: &mut Ui,
    level: &str,
    entries: &[GuideEntry<'a>],
    tally: (usize, usize),
    art: &Art,
) -> Option<GuideChoice<'a>> {
    let screen = ui.begin_screen("guide");
    let mut area = dialog(ui, screen, Vec2::new(720.0, ROW_HEIGHT + 2.0 * (GAP + CARD_HEIGHT)));
    let mut header = area.cut_row(ROW_HEIGHT, GAP);
    let rows = entries.len().div_ceil(COLUMNS) as f32;
    // With more than two rows, a strip of the third shows that the list scrolls.
    let height = ((area.size().y - GAP) / 2.0).floor() - if rows > 2.0 { 14.0 } else { 0.0 };
    let picked = ui.scroll("aquarium-guide", area, rows * (height + GAP) - GAP, |ui, mut area| {
        let cells = std::iter::repeat_with(|| area.cut_row(height, GAP).columns::<COLUMNS>(GAP)).flatten();
        let cards = entries.iter().zip(cells);
        let pressed =
            cards.map(|(entry, cell)| ui.with_id(entry.name, |ui| card(ui, cell, entry, art)).then_some(entry));
        pressed.fold(None, Option::or)
    });
    let back = ui.button("loading-back", header.cut_right(130.0), Emphasis::Plain) || ui.back_pressed();
    ui.painter.label(&ui.strings.title(level), header.cut_top(30.0), TITLE.size(24.0));
    let text = ui.strings.format("aquarium-tally", &[("met", tally.0.into()), ("all", tally.1.into())]);
    ui.painter.label(&text, header, SMALL.color(if tally.0 == tally.1 { AMBER } else { MIST }));
    picked.map(|entry| GuideChoice::Ride(entry.name)).or(back.then_some(GuideChoice::Back))
}

fn card(ui: &mut Ui, area: Rect, entry: &GuideEntry, art: &Art) -> bool {
    let activated = ui.card("aquarium-ride", area);
    let mut inside = area.grow(-5.0);
    let (title, color) = match entry.is_met {
        true => (ui.strings.title(entry.name), FOAM),
        false => (ui.strings.get("aquarium-unmet"), MIST),
    };
    ui.painter.paragraph(&title, inside.cut_bottom(34.0), BODY.size(14.0).bold().color(color).align(Align::Center));

    // A picture is kept under its key, which must change when a reload changes the look.
    let look = match entry.likeness {
        Likeness::Fish(species) => format!("{:?}", species.look),
        Likeness::Model(model) => model.digest.to_string(),
    };
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((look, entry.is_met));
    let side = (inside.size().y + 8.0).min(inside.size().x);
    ui.painter.picture(key, inside.center() + Vec2::Y * 3.0, side, |side_px| {
        let pixels = match entry.likeness {
            Likeness::Fish(species) => fish_portrait(&species.meshes()[0], side_px),
            Likeness::Model(model) => portrait(&art.models, model, side_px),
        };
        let silhouette = |[.., alpha]: [u8; 4]| [0, alpha / 20, alpha / 10, alpha];
        pixels.into_iter().map(|pixel| if entry.is_met { pixel } else { silhouette(pixel) }).collect()
    });
    activated
}
