//! Arranging the touch controls, in the places where they will be in a match.

use glam::Vec2;

use super::settings::scale;
use crate::app::store::TouchLayout;
use crate::app::touch::paint::{self, Dials};
use crate::app::touch::{Control, Disc, Placed, HEADROOM, SPACING};
use crate::app::widgets::{Emphasis, Ui, GAP, ROW, SMALL};
use crate::game::diver::{DiverRules, Suit};
use crate::view::paint::palette::{AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Rect};

/// The editor.
pub struct LayoutEditor {
    /// The button that the slider sizes.
    chosen: Control,
}

impl Default for LayoutEditor {
    fn default() -> Self {
        Self { chosen: Control::Fire }
    }
}

impl LayoutEditor {
    /// Edits `layout` in place. Returns whether the player is done.
    pub fn show(&mut self, ui: &mut Ui, layout: &mut TouchLayout, rules: &DiverRules) -> bool {
        let screen = ui.screen("layout");
        let mut window = ui.painter.screen();
        ui.scrim(window.cut_top(screen.min.y + HEADROOM - SPACING), DUSK.fade(0.85));
        ui.scrim(window, DUSK.fade(0.15));
        let placed = Placed::new(layout, screen);
        let advice = Rect::around(placed.stick_home(), Vec2::new(190.0, 120.0));
        ui.painter.rounded(advice, 16.0, DUSK.fade(0.55));
        ui.painter.paragraph(
            &ui.strings.get("layout-advice"),
            advice.grow(-12.0),
            SMALL.color(FOAM).align(Align::Center),
        );

        let done = self.toolbar(ui, { screen }.cut_top(HEADROOM - SPACING).inset(GAP, 4.0), layout);
        for control in Control::ALL {
            let disc = placed.disc(control);
            if let Some(middle) = ui.for_item(control, |ui| ui.handle("layout-size", disc.bounds())) {
                self.chosen = control;
                *control.spot(layout) = placed.spot_for(Disc { middle, ..disc });
            }
        }
        self.preview(ui, &Placed::new(layout, screen), layout.opacity, rules);
        done || ui.went_back()
    }

    fn toolbar(&self, ui: &mut Ui, mut area: Rect, layout: &mut TouchLayout) -> bool {
        let [hand, reset, done] =
            area.cut_right(area.size().x * 0.44).inset(0.0, (area.size().y - ROW) / 2.0).columns(GAP);
        area.cut_right(GAP);
        let [size, opacity] = area.columns(GAP);
        let spot = self.chosen.spot(layout);
        let shown = spot.size.round().to_string();
        ui.slider("layout-size", size, &mut spot.size, &scale(TouchLayout::SIZE, 4.0), &shown);
        let shown = ui.strings.with("unit-percent", &[("value", (layout.opacity * 100.0).round().into())]);
        ui.slider("layout-opacity", opacity, &mut layout.opacity, &scale(TouchLayout::OPACITY, 0.05), &shown);
        layout.left_handed ^= ui.button("layout-mirror", hand, Emphasis::Plain);
        if ui.button("layout-reset", reset, Emphasis::Plain) {
            *layout = TouchLayout::default();
        }
        ui.button("settings-done", done, Emphasis::Primary)
    }

    fn preview(&self, ui: &mut Ui, placed: &Placed, opacity: f32, rules: &DiverRules) {
        let (suit, fading) = (Suit::new(rules), ui.painter.opacity);
        ui.painter.opacity *= opacity;
        for control in Control::ALL {
            let dials = Dials { suit: &suit, rules, strings: &ui.strings };
            paint::button(control, placed.disc(control), false, dials, &mut ui.painter);
        }
        ui.painter.opacity = fading;
        let chosen = placed.disc(self.chosen);
        ui.painter.ring(chosen.middle, chosen.radius + 4.0, 2.0, AMBER);
    }
}
