//! Controls that carry an icon or a key's name.

use glam::Vec2;

use super::controls::{CORNER, PADDING};
use super::{Cue, Icon, Look, Ui, BODY};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Color, Fill, Rect, TextStyle};

impl Ui {
    /// A small button, with an icon over its label. Returns whether it was used.
    pub fn tile(&mut self, key: &'static str, icon: Icon, area: Rect) -> bool {
        let response = self.interact(key, area, false);
        let Look { hover, press, focus, .. } = response.look;
        let (face, lit) = (area.grow(-2.0 * press), hover.max(focus));
        self.painter.rounded(face, CORNER, NAVY.mix(OCEAN, 0.1 + 0.7 * lit).fade(0.93));
        self.painter.outline(face, CORNER, 1.0 + focus, MIST.fade(0.12 + 0.4 * hover).mix(AMBER, focus));
        self.icon_over_label(key, icon, area, lit, [MIST.mix(AMBER, lit), FOAM]);
        self.cues.extend(response.activated.then_some(Cue::Press));
        response.activated
    }

    /// One of a row of pages, of which the `open` one is lit and underlined. Returns whether it was used.
    pub fn page_tab(&mut self, key: &'static str, icon: Icon, area: Rect, open: bool) -> bool {
        let response = self.interact(key, area, false);
        let amount = self.ease_value(key, f32::from(open));
        self.painter.rounded(area, CORNER, OCEAN.fade(0.4 * amount));
        self.row_highlight(area, response.look);
        let inks = [MIST.mix(AMBER, amount), MIST.mix(FOAM, amount)];
        self.icon_over_label(key, icon, area, response.look.hover, inks);
        let line = Rect::around(area.at(0.5, 1.0), Vec2::new((area.size().x - 2.0 * PADDING) * amount, 3.0));
        self.painter.rounded(line, 1.5, Fill::across(line, CORAL.fade(amount), AMBER.fade(amount)));
        self.cues.extend(response.activated.then_some(Cue::Press));
        response.activated
    }

    /// One of several, of which one is `chosen`. Returns whether it was used.
    pub fn option(&mut self, key: &'static str, area: Rect, shown: &str, chosen: bool) -> bool {
        let used = self.card(key, area);
        let (amount, mut row) = (self.ease_value(key, f32::from(chosen)), area.inset(PADDING, 0.0));
        let mark = row.cut_left(34.0).at(0.35, 0.5);
        self.painter.ring(mark, 10.0, 2.0, MIST.fade(0.6).mix(AMBER, amount));
        self.painter.disc(mark, 5.5 * amount, AMBER.fade(amount));
        self.painter.label(shown, row, if chosen { BODY.bold() } else { BODY });
        used
    }

    /// A key's cap with `name` on it, at the right end of `row`, which loses that room.
    pub fn key_cap(&mut self, name: &str, row: &mut Rect) {
        const NAME: TextStyle = TextStyle::new(13.0).bold().align(Align::Center);
        let cap = row.cut_right((self.painter.measure(name, NAME) + 16.0).max(26.0));
        self.painter.rounded(cap, 6.0, ABYSS.fade(0.7));
        self.painter.rounded(Rect { max: cap.max - Vec2::Y * 2.5, ..cap }, 6.0, NAVY.mix(OCEAN, 0.55));
        self.painter.outline(cap, 6.0, 1.0, MIST.fade(0.3));
        self.painter.text(name, cap.center() - Vec2::Y, NAME);
        row.cut_right(5.0);
    }

    /// The icon rises a little as it is `lit`.
    fn icon_over_label(&mut self, key: &str, icon: Icon, area: Rect, lit: f32, [icon_ink, ink]: [Color; 2]) {
        let size = (area.size().y * 0.38).round();
        let lift = Vec2::Y * 1.5 * lit * self.painter.comfort.motion();
        icon.paint(area.at(0.5, 0.36) - lift, size, icon_ink, &mut self.painter);
        let label = Rect::around(area.at(0.5, 0.76), Vec2::new(area.size().x - 6.0, 16.0));
        let style = TextStyle::new(if area.size().x < 90.0 { 12.0 } else { 13.0 });
        self.label(key, label, style.bold().color(ink).align(Align::Center));
    }
}
