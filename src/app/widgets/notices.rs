//! Notices: sentences that show over any screen, one at a time, where they hide nothing that can be pressed.

use std::collections::VecDeque;

use glam::Vec2;

use crate::view::paint::palette::{ABYSS, AMBER, CORAL};
use crate::view::paint::{Align, Fill, Painter, Rect, TextStyle};

const NOTICE_SECONDS: f32 = 9.0;
/// Good news comes in the middle of a fight, and the results repeat it.
const CELEBRATION_SECONDS: f32 = 5.0;
/// Good news takes this share of the width at most, to fit between the HUD's panels. It has the larger text only on a
/// screen that is wider than so many dp.
const CELEBRATION_SHARE: f32 = 0.38;
const LARGE_CELEBRATION_FROM: f32 = 1_000.0;
/// The sizes of text that are tried, each with the padding round it.
const FORMS: [(f32, Vec2); 2] = [(16.0, Vec2::new(20.0, 10.0)), (13.0, Vec2::new(10.0, 3.0))];
/// The widths that are tried, as shares of the safe area's.
const WIDTH_SHARES: [f32; 5] = [0.9, 0.66, 0.5, 0.38, 0.28];
const MAX_LINES: usize = 6;
/// The least room between a notice and a control or the screen's edge, in dp.
const CLEARANCE: f32 = 2.0;
/// Where a notice's top lies if nothing is in the way, in dp.
const USUAL_TOP: f32 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NoticeTone {
    Plain,
    Celebration,
}

#[derive(Default)]
pub(super) struct Notices {
    /// The notice that is showing, and then those that wait.
    queue: VecDeque<(String, NoticeTone)>,
    shown_seconds: f32,
    /// What can be pressed in this frame.
    pub pressable: Vec<Rect>,
    placement: Option<Placement>,
    /// Whether the current notice has found no free place on this screen.
    is_crowded: bool,
}

/// Where the current notice lies.
#[derive(Clone, Copy)]
struct Placement {
    area: Rect,
    /// An index into [`FORMS`].
    form: usize,
    /// The safe area that it was placed in.
    room: Rect,
    hides_text: bool,
    is_final: bool,
}

impl Notices {
    pub fn current(&self) -> Option<&str> {
        self.queue.front().map(|(sentence, _)| sentence.as_str())
    }

    pub fn area(&self) -> Option<Rect> {
        self.placement.map(|placement| placement.area)
    }

    pub fn push(&mut self, sentence: String, tone: NoticeTone) {
        if self.queue.iter().all(|(queued, _)| *queued != sentence) {
            self.queue.push_back((sentence, tone));
        }
    }

    /// If the current notice has found no free place, the height that it needs in a strip of this `width`.
    pub fn height_in(&self, width: f32, painter: &mut Painter) -> Option<f32> {
        let widest = WIDTH_SHARES.map(|share| share * painter.safe_area().size().x).into_iter().find(|&it| it <= width);
        Some(
            box_size(self.current().filter(|_| self.is_crowded)?, FORMS.len() - 1, widest?, painter).y
                + 2.0 * CLEARANCE,
        )
    }

    /// Paints the current notice, which has been showing for `seconds` longer, and drops it when its time is up. Over a
    /// menu it also avoids the text. `is_settled` is false while the screen is changing.
    pub fn paint(&mut self, seconds: f32, over_menu: bool, is_settled: bool, painter: &mut Painter) {
        let Some((sentence, tone)) = self.queue.front() else { return };
        let duration = if *tone == NoticeTone::Celebration { CELEBRATION_SECONDS } else { NOTICE_SECONDS };
        // A long frame must not use up the time for reading.
        self.shown_seconds += seconds.min(0.25);
        let is_clear = |old: &Placement| self.pressable.iter().all(|&control| overlap(old.area, control) == 0.0);
        let kept =
            self.placement.filter(|old| is_settled && old.is_final && old.room == painter.safe_area() && is_clear(old));
        let placement = kept.unwrap_or_else(|| place(sentence, *tone, &self.pressable, over_menu, painter));
        let (area, (size, padding)) = (placement.area, FORMS[placement.form]);

        painter.opacity = (self.shown_seconds.min(duration - self.shown_seconds) * 4.0).clamp(0.0, 1.0);
        let mut style = TextStyle::new(size).align(Align::Center);
        if *tone == NoticeTone::Celebration {
            let flare = (1.0 - self.shown_seconds).max(0.0) * painter.accessibility.flash_scale();
            painter.glow(area, 10.0 + 14.0 * flare, AMBER.fade(0.45 + 0.5 * flare));
            painter.rounded(area, padding.x * 0.6, Fill::horizontal(area, AMBER.mix(CORAL, 0.45), AMBER));
            style = style.color(ABYSS);
        } else {
            painter.rounded(area, padding.x * 0.6, ABYSS.fade(0.95));
            painter.outline(area, padding.x * 0.6, 1.0, AMBER);
        }
        painter.paragraph(sentence, area.inset(padding.x, padding.y), style);
        painter.opacity = 1.0;
        let was_crowded = self.is_crowded && is_settled;
        self.is_crowded = was_crowded || !is_clear(&placement) || placement.hides_text;
        // The next frame may make room, which is worth another search.
        self.placement = Some(Placement { is_final: was_crowded || !self.is_crowded, ..placement });
        if self.shown_seconds > duration {
            self.queue.pop_front();
            (self.shown_seconds, self.placement, self.is_crowded) = (0.0, None, false);
        }
    }
}

/// The place that hides least of the controls, then least of a menu's text, and then is nearest to the top centre.
fn place(sentence: &str, tone: NoticeTone, controls: &[Rect], avoids_text: bool, painter: &mut Painter) -> Placement {
    let room = painter.safe_area();
    let texts = Vec::from_iter(painter.painted_lines().filter(|_| avoids_text).map(|line| line.area));
    let mut best = (f32::INFINITY, Placement { area: room, form: 0, room, hides_text: false, is_final: true });
    let suits_tone = |&(form, share): &(usize, f32)| {
        tone == NoticeTone::Plain
            || (share <= CELEBRATION_SHARE && (form > 0 || room.size().x > LARGE_CELEBRATION_FROM))
    };
    for (form, share) in (0..FORMS.len()).flat_map(|form| WIDTH_SHARES.map(|share| (form, share))).filter(suits_tone) {
        let size = box_size(sentence, form, room.size().x * share, painter);
        let usual = Vec2::new(room.center().x - size.x / 2.0, room.min.y + USUAL_TOP);
        let (least, most) = (room.min + CLEARANCE, room.max - size - CLEARANCE);
        // A free place can be slid until it touches something, so only those positions need trying.
        let starts = |axis: usize| {
            let beside =
                controls.iter().flat_map(|it| [it.max[axis] + CLEARANCE, it.min[axis] - size[axis] - CLEARANCE]);
            let all = beside.chain([usual[axis], least[axis], most[axis]]);
            let mut starts = Vec::from_iter(all.map(|start| start.min(most[axis]).max(least[axis])));
            starts.sort_by(f32::total_cmp);
            starts.dedup();
            starts
        };
        let lefts = starts(0);
        for corner in starts(1).into_iter().flat_map(|top| lefts.iter().map(move |&left| Vec2::new(left, top))) {
            let area = Rect::new(corner, size);
            let hidden = |things: &[Rect]| things.iter().map(|&thing| overlap(area, thing)).sum::<f32>();
            let awkwardness = corner.distance(usual) + 2.0 * size.y + 200.0 * form as f32;
            let cost = 1e3 * hidden(controls) + awkwardness;
            let text = if cost < best.0 { hidden(&texts) } else { continue };
            if cost + 0.3 * text < best.0 {
                best = (cost + 0.3 * text, Placement { area, form, hides_text: text > 0.0, ..best.1 });
            }
        }
    }
    best.1
}

/// The size of a notice in one of the [`FORMS`], no wider than `width` unless that makes too many lines.
fn box_size(sentence: &str, form: usize, width: f32, painter: &mut Painter) -> Vec2 {
    let (style, padding) = (TextStyle::new(FORMS[form].0), FORMS[form].1);
    let (length, widest) = (painter.measure(sentence, style) + 2.0, painter.safe_area().size().x * WIDTH_SHARES[0]);
    let wrapped = |width: f32| length.min(width - 2.0 * padding.x);
    let width = wrapped(if painter.wrap(sentence, wrapped(width), style).len() > MAX_LINES { widest } else { width });
    let lines = painter.wrap(sentence, width, style).len().min(MAX_LINES);
    Vec2::new(width, lines as f32 * style.line_height()) + 2.0 * padding
}

/// The area that two rectangles share.
fn overlap(first: Rect, second: Rect) -> f32 {
    (first.max.min(second.max) - first.min.max(second.min)).max(Vec2::ZERO).element_product()
}
