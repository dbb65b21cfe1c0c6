//! The way into the locker, from the main menu and from the lobby.

use glam::Vec2;

use super::cards::paint_new_mark;
use crate::app::assets::AssetLibrary;
use crate::app::challenges::Achievements;
use crate::app::widgets::{Ui, BODY};
use crate::view::art::cosmetic_picture::paint_cosmetic;
use crate::view::art::wardrobe::CosmeticKind;
use crate::view::paint::palette::{AMBER, CORAL};
use crate::view::paint::{Align, Fill, Rect};

/// A tile with the player's helmet, and a dot while a reward is unseen. Returns whether it was activated.
pub fn entrance(ui: &mut Ui, area: Rect, achievements: &Achievements, library: &AssetLibrary) -> bool {
    let is_activated = ui.card("locker-title", area);
    ui.painter.outline(area, 12.0, 1.0, Fill::vertical(area, AMBER.fade(0.7), CORAL.fade(0.7)));
    let (mut inside, helmet) = (area.inset(3.0, 3.0), (CosmeticKind::Helmet, achievements.worn(CosmeticKind::Helmet)));
    ui.label("locker-title", inside.cut_bottom(14.0), BODY.size(12.0).bold().align(Align::Center));
    paint_cosmetic(
        helmet,
        inside.center(),
        inside.size().y * 1.05,
        0.0,
        (&library.art, &library.content),
        &mut ui.painter,
    );
    if achievements.new_cosmetics().next().is_some() {
        paint_new_mark(ui, area.at(1.0, 0.0) + Vec2::new(-5.0, 5.0));
    }
    is_activated
}
