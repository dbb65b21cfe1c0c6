//! A single-line text field.

use glam::Vec2;

use super::controls::{CORNER_RADIUS, PADDING};
use super::input_queue::UiCommand;
use super::line_editor::{EditRefusal, LineEditor};
use super::ui::{Ui, UiSound};
use crate::app::platform::{TextEntry, TextKind};
use crate::view::direction::is_right_to_left;
use crate::view::paint::palette::{ABYSS, AMBER, LAGOON, MIST};
use crate::view::paint::{Painter, Rect, TextStyle};

const TEXT: TextStyle = TextStyle::new(18.0);
const CARET_SIZE: Vec2 = Vec2::new(2.0, 20.0);
/// A click adds to a double or triple click if it comes this soon after the last, and this many dp from it.
const MULTI_CLICK_SECONDS: f32 = 0.5;
const MULTI_CLICK_DISTANCE: f32 = 4.0;

/// A field's text, caret and selection.
pub struct TextField {
    editor: LineEditor,
    /// How many graphemes have scrolled out of view before the first that shows.
    scrolled: usize,
    last_click: Option<Click>,
}

#[derive(Clone, Copy)]
struct Click {
    point: Vec2,
    screen_seconds: f32,
    /// 2 for a double click, and 3 for a triple.
    count: u8,
}

impl TextField {
    /// An empty field that refuses any keystroke after which its text would not satisfy `is_valid`.
    pub fn new(kind: TextKind, is_valid: fn(&str) -> bool) -> Self {
        Self { editor: LineEditor::new(kind, is_valid), scrolled: 0, last_click: None }
    }

    pub fn text(&self) -> &str {
        self.editor.text()
    }

    pub fn clear(&mut self) {
        self.set("");
    }

    /// Replaces the text with the longest valid prefix of `text`. Returns whether that is all of it.
    pub fn set(&mut self, text: &str) -> bool {
        self.editor.set(text)
    }

    /// Selects the text, so that typing replaces it.
    pub fn select_all(&mut self) {
        self.editor.select_all();
    }

    /// Whether the text, as it is drawn, begins at the right.
    fn is_right_to_left(&self) -> bool {
        self.editor.kind != TextKind::Password && is_right_to_left(self.text())
    }

    /// The text between two grapheme boundaries, as it is drawn: bullets for a password.
    fn display_text(&self, from: usize, to: usize) -> String {
        self.editor.kind.display(&self.text()[from..to])
    }

    /// Scrolls by whole graphemes, just enough to show the caret and waste no `room`. Returns the part that shows.
    fn scroll(&mut self, painter: &mut Painter, room: f32) -> VisibleText {
        let (boundaries, caret) = (Vec::from_iter(self.editor.boundaries()), self.editor.caret());
        let mut width = |from, to| painter.measure(&self.display_text(from, to), TEXT);
        let mut earliest_with = |end| boundaries.partition_point(|&at| at < end && width(at, end) > room);
        let (least, most) = (earliest_with(caret), earliest_with(self.text().len()));
        let scrolled = self.scrolled.min(most).min(boundaries.partition_point(|&at| at < caret)).max(least);
        let (first, rest) = (boundaries[scrolled], &boundaries[scrolled..]);
        let shown = rest.partition_point(|&at| at <= caret || width(first, at) <= room);
        let text = self.display_text(first, rest[shown - 1]);
        let edges = painter.grapheme_edges(&text, TEXT);
        let start = edges.first().map_or(0.0, |&[start, _]| start);
        let visible = VisibleText {
            text,
            stops: rest.iter().copied().zip([start].into_iter().chain(edges.iter().map(|&[_, end]| end))).collect(),
            edges,
            before: boundaries[scrolled.saturating_sub(1)],
            after: *rest.get(shown).unwrap_or(&rest[shown - 1]),
        };
        self.scrolled = scrolled;
        visible
    }
}

/// The part of a field's text that is in view.
struct VisibleText {
    text: String,
    /// Each grapheme boundary in view, with its distance from the left in dp. There is at least one.
    stops: Vec<(usize, f32)>,
    /// Where each grapheme in view begins and ends.
    edges: Vec<[f32; 2]>,
    /// The boundaries just out of view on each side, or else the text's ends.
    before: usize,
    after: usize,
}

impl VisibleText {
    /// Where the caret would be on `boundary`, or on the nearest that is in view.
    fn x_of(&self, boundary: usize) -> f32 {
        self.stops.iter().rfind(|&&(at, _)| at <= boundary).unwrap_or(&self.stops[0]).1
    }

    fn nearest_boundary(&self, x: f32) -> usize {
        let nearest = self.stops.iter().min_by(|(_, one), (_, other)| (one - x).abs().total_cmp(&(other - x).abs()));
        nearest.map_or(self.before, |&(at, _)| at)
    }

    /// Each grapheme's first boundary, and its left and right.
    fn graphemes(&self) -> impl Iterator<Item = (usize, f32, f32)> + '_ {
        self.stops.iter().zip(&self.edges).map(|(&(at, _), &[start, end])| (at, start.min(end), start.max(end)))
    }
}

impl Ui {
    /// A text field with a floating label. Returns whether Enter was pressed in it.
    pub fn text_field(&mut self, key: &'static str, area: Rect, field: &mut TextField) -> bool {
        let response = self.interact(key, area, true);
        let edits = if response.focused { std::mem::take(&mut self.input.edits) } else { Vec::new() };
        for &edit in &edits {
            self.focus.scroll_into_view();
            let edit = if field.is_right_to_left() { edit.mirrored() } else { edit };
            if let Err(refusal) = field.editor.apply(edit, &mut self.clipboard) {
                self.report_refusal(refusal);
            }
        }

        let is_gamepad = self.input.pad_button.is_some();
        if response.activated && (self.input.release || is_gamepad) {
            self.soft_keyboard.open_for(is_gamepad);
        }
        let submitted = response.focused && self.sync_soft_keyboard(key, field);

        let mut line = area.inset(PADDING, 0.0);
        line.cut_top(16.0);
        let visible = field.scroll(&mut self.painter, line.size().x - CARET_SIZE.x);
        if let Some(pointer) = self.input_queue.pointer().filter(|_| response.grabbed) {
            self.select_by_pointer(field, &visible, line, pointer);
        }

        let (hover, focus) = (response.animation.hover, response.animation.focus);
        self.painter.rounded(area, CORNER_RADIUS, ABYSS.fade(0.55 + 0.2 * focus));
        self.painter.outline(area, CORNER_RADIUS, 1.0 + focus, MIST.fade(0.28 + 0.3 * hover).mix(AMBER, focus));
        let raised = self.ease_value(key, f32::from(response.focused || !field.text().is_empty()));
        let label = TextStyle::new(17.0 - 4.0 * raised).color(MIST.mix(AMBER, focus));
        let label_area = Rect::around(area.center() - Vec2::Y * 11.0 * raised, line.size());
        self.painter.label(&self.strings.get(key), label_area, label);

        let selection = field.editor.selection();
        let span = |left: f32, width| {
            Rect::new(line.at(0.0, 0.5) + Vec2::new(left, -CARET_SIZE.y / 2.0), CARET_SIZE.with_x(width))
        };
        for (_, left, right) in visible.graphemes().filter(|(at, ..)| response.focused && selection.contains(at)) {
            self.painter.rect(span(left, right - left), ABYSS.mix(LAGOON, 0.5));
        }
        self.painter.label(&visible.text, line, TEXT);
        if response.focused {
            let x = visible.x_of(field.editor.caret());
            if !edits.is_empty() || response.grabbed || self.screen_seconds().fract() < 0.65 {
                self.painter.rect(span(x, CARET_SIZE.x), AMBER);
            }
            // An input method would show a password, and turn an address into other characters.
            self.ime_position = (field.editor.kind == TextKind::Plain).then(|| line.at(0.0, 1.0) + Vec2::X * x);
        }
        submitted || (response.focused && self.input.command == Some(UiCommand::Confirm) && !is_gamepad)
    }

    /// A click places the caret, and with Shift or a drag selects. Two clicks select a word, and three select all.
    fn select_by_pointer(&mut self, field: &mut TextField, visible: &VisibleText, line: Rect, point: Vec2) {
        let (x, screen_seconds) = (point.x - line.min.x, self.screen_seconds());
        let is_near = |click: &Click| click.point.distance(point) <= MULTI_CLICK_DISTANCE;
        if !self.input_queue.is_mouse() {
            // A finger's drag scrolls the form, and it selects in the system's own field.
            if self.input.press {
                field.editor.move_to(visible.nearest_boundary(x), false);
            }
            return;
        }
        self.drag = None;
        if self.input.press {
            let is_recent = |last: &Click| (0.0..MULTI_CLICK_SECONDS).contains(&(screen_seconds - last.screen_seconds));
            let count = field.last_click.filter(is_near).filter(is_recent).map_or(1, |last| last.count % 3 + 1);
            field.last_click = Some(Click { point, screen_seconds, count });
            let under = visible.graphemes().find(|&(_, left, right)| (left..right).contains(&x));
            match count {
                1 => field.editor.move_to(visible.nearest_boundary(x), self.input_queue.is_shift_held()),
                2 => field.editor.select_word(under.map_or(visible.nearest_boundary(x), |(at, ..)| at)),
                _ => field.editor.select_all(),
            }
        } else if field.last_click.is_some_and(|click| click.count == 1) {
            // Beyond either end, the text scrolls by a grapheme in each frame.
            let (left, right) = if field.is_right_to_left() {
                (visible.after, visible.before)
            } else {
                (visible.before, visible.after)
            };
            let boundary = match point.x {
                beyond if beyond < line.min.x => left,
                beyond if beyond > line.max.x => right,
                _ => visible.nearest_boundary(x),
            };
            field.editor.move_to(boundary, true);
        }
    }

    pub(super) fn report_refusal(&mut self, refusal: EditRefusal) {
        self.play_sound(UiSound::Error);
        let key = match refusal {
            EditRefusal::Full => return,
            EditRefusal::NothingToPaste => "clipboard-empty",
            EditRefusal::PasteTooLong => "clipboard-too-long",
            EditRefusal::PasswordCopy => "clipboard-password",
            EditRefusal::CopyFailed => "clipboard-failed",
        };
        self.notify(self.strings.get(key));
    }

    /// Exchanges text with the soft keyboard. Returns whether its action key was pressed.
    fn sync_soft_keyboard(&mut self, key: &'static str, field: &mut TextField) -> bool {
        let (text, submitted) = self.soft_keyboard.take_changes((key, self.id_scope));
        if text.is_some_and(|text| !field.set(&text)) {
            self.play_sound(UiSound::Error);
        }
        let entry =
            || TextEntry { label: self.strings.get(key), text: field.text().to_owned(), kind: field.editor.kind };
        self.soft_keyboard.request_for((key, self.id_scope), entry);
        submitted
    }
}
