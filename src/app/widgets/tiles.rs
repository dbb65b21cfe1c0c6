//! Controls that carry an icon or a key's name.

use glam::Vec2;

use super::controls::{CORNER_RADIUS, PADDING};
use super::decoration::BODY;
use super::icons::Icon;
use super::ui::{Ui, UiSound, WidgetAnimation};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Color, Fill, Rect, TextStyle};

impl Ui {
    /// A small button, with an icon over its label. Returns whether it was activated.
    pub fn tile(&mut self, key: &'static str, icon: Icon, area: Rect) -> bool {
        let response = self.interact(key, area, false);
        let WidgetAnimation { hover, press, focus, .. } = response.animation;
        let (face, highlight) = (area.grow(-2.0 * press), hover.max(focus));
        self.painter.rounded(face, CORNER_RADIUS, NAVY.mix(OCEAN, 0.1 + 0.7 * highlight).fade(0.93));
        self.painter.outline(face, CORNER_RADIUS, 1.0 + focus, MIST.fade(0.12 + 0.4 * hover).mix(AMBER, focus));
        self.icon_over_label(key, icon, area, highlight, [MIST.mix(AMBER, highlight), FOAM]);
        self.sounds.extend(response.activated.then_some(UiSound::Press));
        response.activated
    }

    /// A tab with an icon, highlighted and underlined while it is `open`. Returns whether it was activated.
    pub fn icon_tab(&mut self, key: &'static str, icon: Icon, area: Rect, open: bool) -> bool {
        let response = self.interact(key, area, false);
        let amount = self.ease_value(key, f32::from(open));
        self.painter.rounded(area, CORNER_RADIUS, OCEAN.fade(0.4 * amount));
        self.row_highlight(area, response.animation);
        let colors = [MIST.mix(AMBER, amount), MIST.mix(FOAM, amount)];
        self.icon_over_label(key, icon, area, response.animation.hover, colors);
        let line = Rect::around(area.at(0.5, 1.0), Vec2::new((area.size().x - 2.0 * PADDING) * amount, 3.0));
        self.painter.rounded(line, 1.5, Fill::horizontal(line, CORAL.fade(amount), AMBER.fade(amount)));
        self.sounds.extend(response.activated.then_some(UiSound::Press));
        response.activated
    }

    /// A radio button labelled `shown`. Returns whether it was activated.
    pub fn radio_button(&mut self, key: &'static str, area: Rect, shown: &str, chosen: bool) -> bool {
        let activated = self.card(key, area);
        let (amount, mut row) = (self.ease_value(key, f32::from(chosen)), area.inset(PADDING, 0.0));
        let mark = row.cut_left(34.0).at(0.35, 0.5);
        self.painter.ring(mark, 10.0, 2.0, MIST.fade(0.6).mix(AMBER, amount));
        self.painter.disc(mark, 5.5 * amount, AMBER.fade(amount));
        self.painter.label(shown, row, if chosen { BODY.bold() } else { BODY });
        activated
    }

    /// Paints a key cap with `name` on it, and cuts its width from the right end of `row`.
    pub fn key_cap(&mut self, name: &str, row: &mut Rect) {
        const NAME: TextStyle = TextStyle::new(13.0).bold().align(Align::Center);
        let cap = row.cut_right((self.painter.measure(name, NAME) + 16.0).max(26.0));
        self.painter.rounded(cap, 6.0, ABYSS.fade(0.7));
        self.painter.rounded(Rect { max: cap.max - Vec2::Y * 2.5, ..cap }, 6.0, NAVY.mix(OCEAN, 0.55));
        self.painter.outline(cap, 6.0, 1.0, MIST.fade(0.3));
        self.painter.text(name, cap.center() - Vec2::Y, NAME);
        row.cut_right(5.0);
    }

    /// Paints an icon over a label. The icon rises a little with `highlight`.
    fn icon_over_label(
        &mut self,
        key: &str,
        icon: Icon,
        area: Rect,
        highlight: f32,
        [icon_color, label_color]: [Color; 2],
    ) {
        let size = (area.size().y * 0.38).round();
        let lift = Vec2::Y * 1.5 * highlight * self.painter.accessibility.motion_scale();
        icon.paint(area.at(0.5, 0.36) - lift, size, icon_color, &mut self.painter);
        let label = Rect::around(area.at(0.5, 0.76), Vec2::new(area.size().x - 6.0, 16.0));
        let style = TextStyle::new(if area.size().x < 90.0 { 12.0 } else { 13.0 });
        self.label(key, label, style.bold().color(label_color).align(Align::Center));
    }
}
