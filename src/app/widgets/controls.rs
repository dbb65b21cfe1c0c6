//! Buttons, toggles and sliders.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::steps::Command;
use super::{Cue, Look, Ui, BODY};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

/// The radius of a control's corners.
pub(super) const CORNER: f32 = 12.0;
/// From a control's edge to what is in it.
pub(super) const PADDING: f32 = 14.0;

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// What the player most likely wants here.
    Primary,
    /// Any other.
    Plain,
}

/// The values that a slider offers.
#[derive(Clone, Debug)]
pub struct Scale {
    /// From its left end to its right.
    pub range: RangeInclusive<f32>,
    /// Values are multiples of this, and an arrow key moves by one.
    pub step: f32,
}

impl Ui {
    /// A button. Returns whether it was used.
    pub fn button(&mut self, key: &'static str, area: Rect, emphasis: Emphasis) -> bool {
        let response = self.interact(key, area, false);
        let Look { hover, press, focus, .. } = response.look;
        let lit = hover.max(focus);
        let face = area.grow(hover - 3.0 * press);
        let label = TextStyle::new((area.size().y * 0.35).round()).bold().align(Align::Center);
        let label = match emphasis {
            Emphasis::Primary => {
                let glow = Rect::around(face.center() + Vec2::Y * 4.0, face.size() - 4.0);
                self.painter.glow(glow, 14.0, ABYSS.fade(0.35).mix(CORAL.fade(0.55), lit));
                let [left, right] = [CORAL, CORAL.mix(AMBER, 0.7)].map(|color| color.mix(FOAM, 0.16 * lit));
                self.painter.rounded(face, CORNER, Fill::across(face, left, right));
                self.painter.outline(face, CORNER, 1.0, Fill::down(face, FOAM.fade(0.5), FOAM.fade(0.0)));
                label.color(ABYSS)
            }
            Emphasis::Plain => {
                self.painter.rounded(face, CORNER, NAVY.mix(OCEAN, 0.3 + 0.6 * lit).fade(0.8));
                self.painter.outline(face, CORNER, 1.0, MIST.fade(0.25 + 0.4 * lit));
                label
            }
        };
        self.painter.label(&self.strings.get(key), area.inset(PADDING, 0.0), label);
        if focus > 0.01 {
            self.painter.outline(face.grow(4.0), CORNER + 4.0, 2.0, AMBER.fade(focus));
        }
        self.cues.extend(response.activated.then_some(Cue::Press));
        response.activated
    }

    /// Several buttons, each with the choice that it stands for. Returns the one that was made.
    pub fn choose<T>(&mut self, buttons: impl IntoIterator<Item = (&'static str, Rect, Emphasis, T)>) -> Option<T> {
        let mut chosen = None;
        for (key, area, emphasis, choice) in buttons {
            if self.button(key, area, emphasis) {
                chosen = Some(choice);
            }
        }
        chosen
    }

    /// A switch with its label to the left.
    pub fn toggle(&mut self, key: &'static str, area: Rect, on: &mut bool) {
        let response = self.interact(key, area, false);
        if response.activated {
            *on = !*on;
            self.cue(Cue::Press);
        }
        self.row_highlight(area, response.look);
        let amount = self.ease_value(key, f32::from(*on));
        let mut row = area.inset(PADDING, 0.0);
        let track = Rect::around(row.cut_right(48.0).center(), Vec2::new(48.0, 28.0));
        self.painter.label(&self.strings.get(key), row, BODY);
        self.painter.rounded(track, 14.0, ABYSS.fade(0.7).mix(CORAL, amount));
        self.painter.outline(track, 14.0, 1.0, MIST.fade(0.4 * (1.0 - amount)));
        let knob = track.inset(14.0, 0.0).at(amount, 0.5);
        self.painter.disc(knob, 10.0 - 1.5 * response.look.press, MIST.mix(FOAM, amount));
        let tick = [Vec2::new(-4.5, 0.0), Vec2::new(-1.5, 3.2), Vec2::new(4.5, -3.5)].map(|point| knob + point);
        self.painter.polyline(&tick, 2.0, CORAL.fade(amount));
    }

    /// A slider under its label and `shown`, which is `value` in words.
    pub fn slider(&mut self, key: &'static str, area: Rect, value: &mut f32, scale: &Scale, shown: &str) {
        let response = self.interact(key, area, false);
        let (low, high) = (*scale.range.start(), *scale.range.end());
        let mut row = area.inset(PADDING, 8.0);
        let track = Rect::around(row.cut_bottom(20.0).center(), Vec2::new(row.size().x, 6.0));
        let travel = track.inset(9.0, 0.0);

        let sideways =
            |command: &mut Command| response.focused && matches!(command, Command::Towards(to) if to.y == 0.0);
        let dragged_to = self.steps.pointer().filter(|_| response.grabbed);
        let wanted = match self.step.command.take_if(sideways) {
            Some(Command::Towards(direction)) => Some(*value + direction.x * scale.step),
            _ => dragged_to.map(|pointer| low + (high - low) * (pointer.x - travel.min.x) / travel.size().x),
        };
        // Dividing by the inverse gives 0.15 where multiplying by the step would give 0.15000001.
        let snap = |wanted: f32| (wanted / scale.step).round() / scale.step.recip();
        if let Some(chosen) = wanted.map(|wanted| snap(wanted).clamp(low, high)).filter(|chosen| chosen != value) {
            *value = chosen;
            self.cue(Cue::Move);
        }

        self.row_highlight(area, response.look);
        let shown_width = self.painter.label(shown, row, BODY.bold().color(AMBER).align(Align::Right).tabular());
        row.cut_right(shown_width + 8.0);
        self.painter.label(&self.strings.get(key), row, BODY);
        let knob = travel.at(self.ease_value(key, (*value - low) / (high - low)), 0.5);
        self.painter.rounded(track, 3.0, MIST.fade(0.22));
        self.painter.rounded(Rect { max: track.max.with_x(knob.x), ..track }, 3.0, Fill::across(track, CORAL, AMBER));
        self.painter.disc(knob + Vec2::Y, 11.0, ABYSS.fade(0.35));
        self.painter.disc(knob, 9.0 + response.look.hover.max(response.look.focus), FOAM);
    }

    fn row_highlight(&mut self, area: Rect, look: Look) {
        if look.hover.max(look.focus) > 0.01 {
            self.painter.rounded(area, CORNER, OCEAN.fade(0.35 * look.hover.max(look.focus)));
            self.painter.outline(area, CORNER, 2.0, AMBER.fade(look.focus));
        }
    }
}
