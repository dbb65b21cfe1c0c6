//! Buttons, cards, pickers, toggles and sliders.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::decoration::{BODY, CAPTION};
use super::input_queue::UiCommand;
use super::scroll::TOUCH_SLOP;
use super::ui::{Ui, UiSound, WidgetAnimation};
use crate::view::paint::palette::{ABYSS, AMBER, CORAL, FOAM, MIST, NAVY, OCEAN};
use crate::view::paint::{Align, Fill, Rect, TextStyle};

/// The height of a control in dp: enough for a thumb.
pub const ROW_HEIGHT: f32 = 50.0;
/// The room between controls in dp.
pub const GAP: f32 = 8.0;
/// The radius of a control's corners, in dp.
pub(super) const CORNER_RADIUS: f32 = 12.0;
/// The room between a control's edge and its contents, in dp.
pub(super) const PADDING: f32 = 14.0;
const VALUE: TextStyle = BODY.bold().align(Align::Center);
const MAX_PAGE_DOTS: usize = 8;

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// For the action that the player most likely wants on this screen.
    Primary,
    Plain,
}

/// The values that a slider offers.
#[derive(Clone, Debug)]
pub struct SliderScale {
    /// The values at the slider's left and right ends.
    pub range: RangeInclusive<f32>,
    /// Values are multiples of this, and an arrow key moves by one step.
    pub step: f32,
}

impl SliderScale {
    /// A scale over the limits of a saved field.
    pub fn from_limits(limits: RangeInclusive<f64>, step: f32) -> Self {
        Self { range: *limits.start() as f32..=*limits.end() as f32, step }
    }
}

impl Ui {
    /// A button labelled with the message `key`. Returns whether it was activated.
    pub fn button(&mut self, key: &'static str, area: Rect, emphasis: Emphasis) -> bool {
        self.relabelled_button(key, key, area, emphasis)
    }

    /// A button that is identified by `key` but shows the message `shown`, so it keeps the focus when its label
    /// changes.
    pub fn relabelled_button(&mut self, key: &'static str, shown: &str, area: Rect, emphasis: Emphasis) -> bool {
        let response = self.interact(key, area, false);
        let WidgetAnimation { hover, press, focus, .. } = response.animation;
        let highlight = hover.max(focus);
        let face = area.grow(hover - 3.0 * press);
        let label = TextStyle::new((area.size().y * 0.34).round()).bold().align(Align::Center);
        let label = match emphasis {
            Emphasis::Primary => {
                let glow = Rect::around(face.center() + Vec2::Y * 4.0, face.size() - 4.0);
                self.painter.glow(glow, 14.0, ABYSS.fade(0.35).mix(CORAL.fade(0.55), highlight));
                let [left, right] = [CORAL, CORAL.mix(AMBER, 0.7)].map(|color| color.mix(FOAM, 0.16 * highlight));
                self.painter.rounded(face, CORNER_RADIUS, Fill::horizontal(face, left, right));
                self.painter.outline(face, CORNER_RADIUS, 1.0, Fill::vertical(face, FOAM.fade(0.5), FOAM.fade(0.0)));
                label.color(ABYSS)
            }
            Emphasis::Plain => {
                self.painter.rounded(face, CORNER_RADIUS, NAVY.mix(OCEAN, 0.3 + 0.6 * highlight).fade(0.8));
                self.painter.outline(face, CORNER_RADIUS, 1.0, MIST.fade(0.25 + 0.4 * highlight));
                label
            }
        };
        self.label(shown, area.inset(PADDING / 2.0, 0.0), label);
        if focus > 0.01 {
            self.painter.outline(face.grow(4.0), CORNER_RADIUS + 4.0, 2.0, AMBER.fade(focus));
        }
        self.sounds.extend(response.activated.then_some(UiSound::Press));
        response.activated
    }

    /// Several buttons, each with a value. Returns the value of the one that was activated.
    pub fn buttons<T>(&mut self, buttons: impl IntoIterator<Item = (&'static str, Rect, Emphasis, T)>) -> Option<T> {
        let mut chosen = None;
        for (key, area, emphasis, choice) in buttons {
            if self.button(key, area, emphasis) {
                chosen = Some(choice);
            }
        }
        chosen
    }

    /// A text tab, underlined while it is `open`. Returns whether it was activated.
    pub fn tab(&mut self, key: &'static str, area: Rect, open: bool) -> bool {
        let response = self.interact(key, area, false);
        self.row_highlight(area, response.animation);
        let amount = self.ease_value(key, f32::from(open));
        self.label(
            key,
            area.inset(4.0, 0.0),
            BODY.size(if self.is_compact() { 15.0 } else { 17.0 })
                .bold()
                .color(MIST.mix(FOAM, amount))
                .align(Align::Center),
        );
        let line =
            Rect::around(area.at(0.5, 1.0) - Vec2::Y * 4.0, Vec2::new((area.size().x - 2.0 * PADDING) * amount, 3.0));
        self.painter.rounded(line, 1.5, Fill::horizontal(line, CORAL.fade(amount), AMBER.fade(amount)));
        self.sounds.extend(response.activated.then_some(UiSound::Press));
        response.activated
    }

    /// A handle that the caller paints, and that a drag or the arrow keys move. While it is being moved, returns its
    /// new centre.
    pub fn drag_handle(&mut self, key: &'static str, area: Rect) -> Option<Vec2> {
        let response = self.interact(key, area, false);
        if let Some(pointer) = self.input_queue.pointer().filter(|_| response.grabbed) {
            if self.input.press {
                self.grab_offset = pointer - area.center();
            }
            return Some(pointer - self.grab_offset);
        }
        match self.input.command.take_if(|command| response.focused && matches!(command, UiCommand::Arrow(_))) {
            Some(UiCommand::Arrow(direction)) => Some(area.center() + direction * TOUCH_SLOP),
            _ => response.activated.then_some(area.center()),
        }
    }

    /// A clickable background that the caller paints on. Returns whether it was activated.
    pub fn card(&mut self, key: &'static str, area: Rect) -> bool {
        let response = self.interact(key, area, false);
        let WidgetAnimation { hover, press, focus, .. } = response.animation;
        self.painter.rounded(
            area.grow(-2.0 * press),
            CORNER_RADIUS,
            NAVY.mix(OCEAN, 0.3 + 0.5 * hover.max(focus)).fade(0.8),
        );
        self.painter.outline(area, CORNER_RADIUS, 1.0 + focus, MIST.fade(0.2 + 0.3 * hover).mix(AMBER, focus));
        self.sounds.extend(response.activated.then_some(UiSound::Press));
        response.activated
    }

    /// A picker that cycles `value` through `options`. `shown` is `value` as text.
    pub fn picker<T: Clone + PartialEq>(
        &mut self,
        key: &'static str,
        area: Rect,
        value: &mut T,
        options: &[T],
        shown: &str,
    ) {
        if options.iter().all(|option| option == value) {
            return self.read_only_value(key, area, shown);
        }
        let response = self.interact(key, area, false);
        let selected = options.iter().position(|option| option == value);
        let clicked_left =
            self.input.release && self.input_queue.pointer().is_some_and(|at| at.x < area.at(0.33, 0.0).x);
        let pressed = response.activated.then_some(if clicked_left { -1.0 } else { 1.0 });
        if let Some(direction) = self.take_horizontal_key(response.focused).or(pressed) {
            let index = selected.map_or(0, |index| index as isize + direction as isize);
            *value = options[index.rem_euclid(options.len() as isize) as usize].clone();
            self.play_sound(UiSound::Press);
        }

        let WidgetAnimation { hover, focus, .. } = response.animation;
        self.painter.rounded(area, CORNER_RADIUS, NAVY.mix(OCEAN, 0.15 + 0.5 * hover.max(focus)).fade(0.8));
        self.painter.outline(area, CORNER_RADIUS, 1.0 + focus, MIST.fade(0.25 + 0.3 * hover).mix(AMBER, focus));
        for (across, side) in [(0.0, -1.0), (1.0, 1.0)] {
            let tip = area.inset(13.0 - 2.0 * hover.max(focus), 0.0).at(across, 0.5);
            let chevron = [Vec2::new(-6.0 * side, -6.0), Vec2::ZERO, Vec2::new(-6.0 * side, 6.0)];
            self.painter.polyline(&chevron.map(|point| tip + point), 2.5, AMBER);
        }
        let value_area = self.caption_over_value(key, area.inset(24.0, 0.0));
        self.slide(key, selected.unwrap_or(0), |ui| ui.painter.label(shown, value_area, VALUE));
        self.page_dots(area, selected, options.len());
    }

    /// Paints a dot for each of a picker's options, if there are few, and highlights the selected one.
    fn page_dots(&mut self, area: Rect, selected: Option<usize>, count: usize) {
        for index in (0..count).filter(|_| count <= MAX_PAGE_DOTS) {
            let middle = area.at(0.5, 1.0) + Vec2::new((index as f32 - (count - 1) as f32 / 2.0) * 11.0, -4.5);
            let color = if selected == Some(index) { AMBER } else { MIST.fade(0.3) };
            self.painter.rounded(Rect::around(middle, Vec2::new(8.0, 2.0)), 1.0, color);
        }
    }

    /// Looks like a picker, for a choice that has a screen of its own. Returns whether it was activated.
    pub fn screen_picker(&mut self, key: &'static str, area: Rect, shown: &str) -> bool {
        let activated = self.card(key, area);
        let tip = area.inset(18.0, 0.0).at(1.0, 0.5) + Vec2::Y * 3.0;
        let chevron = [Vec2::new(-6.0, -6.0), Vec2::ZERO, Vec2::new(6.0, -6.0)];
        self.painter.polyline(&chevron.map(|point| tip + point), 2.5, AMBER);
        let value_area = self.caption_over_value(key, area.inset(26.0, 0.0));
        self.painter.label(shown, value_area, VALUE);
        activated
    }

    /// A picker's caption and value, for a player who cannot change it.
    pub fn read_only_value(&mut self, key: &str, area: Rect, shown: &str) {
        self.painter.rounded(area, CORNER_RADIUS, ABYSS.fade(0.3));
        let value_area = self.caption_over_value(key, area.inset(PADDING, 0.0));
        self.painter.label(shown, value_area, VALUE);
    }

    /// Paints a caption, and returns the room for a value under it.
    fn caption_over_value(&mut self, key: &str, area: Rect) -> Rect {
        let mut lines = Rect::around(area.center() - Vec2::Y * 1.5, area.size().with_y(37.0));
        self.painter.label(
            &self.strings.get(key).to_uppercase(),
            lines.cut_top(16.0),
            CAPTION.size(11.0).align(Align::Center),
        );
        lines
    }

    /// An on/off switch with its label to the left.
    pub fn toggle(&mut self, key: &'static str, area: Rect, on: &mut bool) {
        let response = self.interact(key, area, false);
        if response.activated {
            *on = !*on;
            self.play_sound(UiSound::Press);
        }
        self.row_highlight(area, response.animation);
        let amount = self.ease_value(key, f32::from(*on));
        let mut row = area.inset(PADDING, 0.0);
        let track = Rect::around(row.cut_right(48.0).center(), Vec2::new(48.0, 28.0));
        row.cut_right(6.0);
        self.painter.paragraph(&self.strings.get(key), row, BODY);
        self.paint_switch(track, amount, response.animation.press);
    }

    /// An on/off switch under its caption, as high as a picker and much narrower. It only shows `on` unless `is_editable`.
    pub fn small_toggle(&mut self, key: &'static str, area: Rect, on: &mut bool, is_editable: bool) {
        if is_editable {
            *on ^= self.card(key, area);
        } else {
            self.painter.rounded(area, CORNER_RADIUS, ABYSS.fade(0.3));
        }
        let (amount, below) =
            (self.ease_value(key, f32::from(*on)), self.caption_over_value(key, area.inset(2.0, 0.0)));
        self.paint_switch(Rect::around(below.center() + Vec2::Y * 2.0, Vec2::new(38.0, 20.0)), amount, 0.0);
    }

    /// Paints a switch that is on by `amount`, and pressed by `press`, both from 0 to 1.
    fn paint_switch(&mut self, track: Rect, amount: f32, press: f32) {
        let radius = track.size().y / 2.0;
        self.painter.rounded(track, radius, ABYSS.fade(0.7).mix(CORAL, amount));
        self.painter.outline(track, radius, 1.0, MIST.fade(0.4 * (1.0 - amount)));
        let (knob, scale) = (track.inset(radius, 0.0).at(amount, 0.5), radius / 14.0);
        self.painter.disc(knob, (10.0 - 1.5 * press) * scale, MIST.mix(FOAM, amount));
        let tick = [Vec2::new(-4.5, 0.0), Vec2::new(-1.5, 3.2), Vec2::new(4.5, -3.5)].map(|point| knob + point * scale);
        self.painter.polyline(&tick, 2.0, CORAL.fade(amount));
    }

    /// A slider under its label and `shown`, which is `value` as text.
    pub fn slider(&mut self, key: &'static str, area: Rect, value: &mut f32, scale: &SliderScale, shown: &str) {
        let response = self.interact(key, area, false);
        let (low, high) = (*scale.range.start(), *scale.range.end());
        let mut row = area.inset(PADDING, 8.0);
        let track = Rect::around(row.cut_bottom(20.0).center(), Vec2::new(row.size().x, 6.0));
        let travel = track.inset(9.0, 0.0);

        // In a scrolling area, a finger's press goes to the slider only once it has moved sideways or ended.
        let pointer = self.input_queue.pointer().filter(|_| response.grabbed);
        let is_mouse = !self.input_queue.is_finger();
        self.drag
            .take_if(|drag| pointer.is_some_and(|pointer| is_mouse || (pointer.x - drag.from.x).abs() > TOUCH_SLOP));
        let dragged_to = pointer.filter(|_| self.drag.is_none() || self.input.release);
        let wanted = match self.take_horizontal_key(response.focused) {
            Some(direction) => Some(*value + direction * scale.step),
            None => dragged_to.map(|pointer| low + (high - low) * (pointer.x - travel.min.x) / travel.size().x),
        };
        // Dividing by the inverse gives 0.15 where multiplying by the step would give 0.15000001.
        let snap = |wanted: f32| (wanted / scale.step).round() / scale.step.recip();
        if let Some(chosen) = wanted.map(|wanted| snap(wanted).clamp(low, high)).filter(|chosen| chosen != value) {
            *value = chosen;
            self.play_sound(UiSound::Move);
        }

        self.row_highlight(area, response.animation);
        let shown_width = self.painter.label(shown, row, BODY.bold().color(AMBER).align(Align::Right).tabular());
        row.cut_right(shown_width + 8.0);
        self.painter.label(&self.strings.get(key), row, BODY);
        let knob = travel.at(self.ease_value(key, (*value - low) / (high - low)), 0.5);
        self.painter.rounded(track, 3.0, MIST.fade(0.22));
        self.painter.rounded(
            Rect { max: track.max.with_x(knob.x), ..track },
            3.0,
            Fill::horizontal(track, CORAL, AMBER),
        );
        self.painter.disc(knob + Vec2::Y, 11.0, ABYSS.fade(0.35));
        self.painter.disc(knob, 9.0 + response.animation.hover.max(response.animation.focus), FOAM);
    }

    /// Consumes the left or right arrow key, as −1 or 1, if the widget has the focus.
    fn take_horizontal_key(&mut self, focused: bool) -> Option<f32> {
        let Some(UiCommand::Arrow(Vec2 { x, y: 0.0 })) = self.input.command.filter(|_| focused) else { return None };
        self.input.command = None;
        Some(x)
    }

    pub(super) fn row_highlight(&mut self, area: Rect, look: WidgetAnimation) {
        if look.hover.max(look.focus) > 0.01 {
            self.painter.rounded(area, CORNER_RADIUS, OCEAN.fade(0.35 * look.hover.max(look.focus)));
            self.painter.outline(area, CORNER_RADIUS, 2.0, AMBER.fade(look.focus));
        }
    }
}
