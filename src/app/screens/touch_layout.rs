//! The editor for the touch layout, which shows the buttons where they will be in a match.

use glam::Vec2;

use super::dialogs::dialog;
use crate::app::store::TouchLayout;
use crate::app::touch::paint::{self, ButtonGauges};
use crate::app::touch::{Circle, PlacedLayout, TouchButton, SPACING, TOP_MARGIN};
use crate::app::widgets::{Emphasis, SliderScale, Ui, GAP, ROW_HEIGHT, SMALL};
use crate::game::components::{DiverRules, DiverState};
use crate::view::paint::palette::{AMBER, DUSK, FOAM};
use crate::view::paint::{Align, Rect};

pub struct TouchLayoutEditor {
    /// The button that the size slider changes.
    selected: TouchButton,
    /// Whether the dialog of optional buttons is open.
    is_adding: bool,
}

impl Default for TouchLayoutEditor {
    fn default() -> Self {
        Self { selected: TouchButton::Fire, is_adding: false }
    }
}

impl TouchLayoutEditor {
    /// Shows the editor, and edits `layout` in place. Returns whether the player is done.
    pub fn show(&mut self, ui: &mut Ui, layout: &mut TouchLayout, rules: &DiverRules) -> bool {
        if self.is_adding {
            self.is_adding = !optional_buttons_dialog(ui, layout, rules.slots());
            if self.selected.shown_mut(layout).is_some_and(|shown| !*shown) {
                self.selected = TouchButton::Fire;
            }
            return false;
        }
        let screen = ui.begin_screen("layout");
        let mut window = ui.painter.screen();
        ui.scrim(window.cut_top(screen.min.y + TOP_MARGIN - SPACING), DUSK.fade(0.85));
        ui.scrim(window, DUSK.fade(0.15));
        let place = |layout: &TouchLayout| PlacedLayout::new(layout, screen).for_weapons(rules.slots());
        let placed = place(layout);
        let advice = Rect::around(placed.stick_home(), Vec2::new(190.0, 120.0));
        ui.painter.rounded(advice, 16.0, DUSK.fade(0.55));
        ui.painter.paragraph(
            &ui.strings.get("layout-advice"),
            advice.grow(-12.0),
            SMALL.color(FOAM).align(Align::Center),
        );

        let done = self.toolbar(ui, { screen }.cut_top(TOP_MARGIN - SPACING).inset(GAP, 4.0), layout);
        for (button, circle) in placed.buttons() {
            if let Some(center) = ui.with_id(button, |ui| ui.drag_handle("layout-size", circle.bounds())) {
                self.selected = button;
                *button.placement_mut(layout) = placed.placement_for(button, Circle { center, ..circle });
            }
        }
        self.preview(ui, &place(layout), layout.opacity, rules);
        done || ui.back_pressed()
    }

    fn toolbar(&mut self, ui: &mut Ui, mut area: Rect, layout: &mut TouchLayout) -> bool {
        let [hand, add, done] =
            area.cut_right(area.size().x * 0.44).inset(0.0, (area.size().y - ROW_HEIGHT) / 2.0).columns(GAP);
        area.cut_right(GAP);
        let [size, opacity] = area.columns(GAP);
        let placement = self.selected.placement_mut(layout);
        let shown = placement.size.round().to_string();
        ui.slider("layout-size", size, &mut placement.size, &SliderScale::from_limits(TouchLayout::SIZE, 4.0), &shown);
        let shown = ui.strings.format("unit-percent", &[("value", (layout.opacity * 100.0).round().into())]);
        ui.slider(
            "layout-opacity",
            opacity,
            &mut layout.opacity,
            &SliderScale::from_limits(TouchLayout::OPACITY, 0.05),
            &shown,
        );
        layout.left_handed ^= ui.button("layout-mirror", hand, Emphasis::Plain);
        self.is_adding = ui.button("layout-more", add, Emphasis::Plain);
        ui.button("settings-done", done, Emphasis::Primary)
    }

    fn preview(&self, ui: &mut Ui, placed: &PlacedLayout, opacity: f32, rules: &DiverRules) {
        let (diver_state, fading) = (DiverState::new(rules), ui.painter.opacity);
        ui.painter.opacity *= opacity;
        for (button, circle) in placed.buttons() {
            let gauges = ButtonGauges { diver: &diver_state, rules, strings: &ui.strings, restock_seconds: None };
            paint::paint_button(button, circle, false, gauges, &mut ui.painter);
        }
        ui.painter.opacity = fading;
        let selected = placed.circle(self.selected);
        ui.painter.ring(selected.center, selected.radius + 4.0, 2.0, AMBER);
    }
}

/// Adds and removes the optional buttons for a diver with this many `weapons`. Returns whether the player is done.
fn optional_buttons_dialog(ui: &mut Ui, layout: &mut TouchLayout, weapons: u8) -> bool {
    let screen = ui.begin_screen("buttons");
    let slots = Vec::from_iter((0..weapons).map(TouchButton::Slot));
    let rows = [
        ("layout-second-fire", &[TouchButton::SecondFire][..]),
        ("layout-reload", &[TouchButton::Reload]),
        ("layout-creep", &[TouchButton::Creep]),
        ("layout-weapons", &slots),
    ];
    let mut area = dialog(ui, screen, Vec2::new(440.0, rows.len() as f32 * (ROW_HEIGHT + GAP) + ROW_HEIGHT));
    for (key, buttons) in rows {
        let was_on = buttons.iter().all(|button| button.shown_mut(layout).is_some_and(|shown| *shown));
        let mut is_on = was_on;
        ui.toggle(key, area.cut_row(ROW_HEIGHT, GAP), &mut is_on);
        for button in buttons.iter().filter(|_| is_on != was_on) {
            if let Some(shown) = button.shown_mut(layout) {
                *shown = is_on;
            }
        }
    }
    let [reset, done] = area.columns(GAP);
    let is_reset = ui.button("layout-reset-all", reset, Emphasis::Plain);
    if is_reset {
        *layout = TouchLayout::default();
    }
    ui.button("settings-done", done, Emphasis::Primary) || is_reset || ui.back_pressed()
}
