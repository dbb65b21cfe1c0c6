//! The two panels at the top of the HUD: the state of the match, and the player's score.

use super::input::HudInput;
use super::modes::{self, PanelText};
use super::style::{paint_backing, SMALL};
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{AMBER, FOAM, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

#[derive(Default)]
pub struct MatchPanels {
    /// Eases towards the player's score, so that the number counts up.
    shown_score: f32,
}

impl MatchPanels {
    pub fn update(&mut self, input: &HudInput) {
        let frame = input.frame;
        self.shown_score = ease(
            self.shown_score,
            frame.snapshot.player_state(input.local_player.player).score as f32,
            12.0,
            frame.seconds,
        );
    }

    /// Paints both panels. Returns the left and right edges of the room between them.
    pub fn paint(&self, input: &HudInput, top: Rect, painter: &mut Painter) -> [f32; 2] {
        let hud = modes::hud_for(input.frame.snapshot.match_state.mode.kind());
        let score = input.strings.integer(self.shown_score.round() as u64);
        let left = paint_panel(top, Align::Left, &hud.match_panel(input), painter);
        let right = paint_panel(top, Align::Right, &hud.player_panel(input, score), painter);
        [left.max.x + 8.0, right.min.x - 8.0]
    }
}

/// Paints a panel at one end of `row`, and returns its area.
fn paint_panel(mut row: Rect, end: Align, text: &PanelText, painter: &mut Painter) -> Rect {
    let (headline, color) = (&text.headline, if text.is_highlighted { AMBER } else { FOAM });
    let (detail, small) = (text.detail.to_uppercase(), SMALL.color(MIST).tabular().align(end));
    let large = TextStyle::new((row.size().y * 0.43).round()).bold().tabular().color(color).align(end);
    let width = (painter.measure(headline, large).max(painter.measure(&detail, small)) + 30.0).clamp(100.0, 220.0);
    let panel = if end == Align::Left { row.cut_left(width) } else { row.cut_right(width) };
    paint_backing(painter, panel);
    let mut area = panel.inset(14.0, panel.size().y * 0.12);
    painter.label(&detail, area.cut_bottom(15.0), small);
    painter.label(headline, area, large);
    panel
}
