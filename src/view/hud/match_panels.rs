//! The two panels at the top of the HUD: the state of the match, and the player's score.

use super::input::HudInput;
use super::modes::{self, PanelText};
use super::style::{paint_backing, SMALL};
use crate::view::art::player_colors::Livery;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{AMBER, FOAM, MIST};
use crate::view::paint::{Align, Painter, Rect, TextStyle};

/// The room for a team's marker beside a headline, in dp.
const MARKER_WIDTH: f32 = 22.0;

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
    let [before, after] = text.markers.map(|team| MARKER_WIDTH * f32::from(team.is_some()));
    let headline_width = before + painter.measure(headline, large) + after;
    let width = (headline_width.max(painter.measure(&detail, small)) + 30.0).clamp(100.0, 220.0);
    let panel = if end == Align::Left { row.cut_left(width) } else { row.cut_right(width) };
    paint_backing(painter, panel);
    let mut area = panel.inset(14.0, panel.size().y * 0.12);
    painter.label(&detail, area.cut_bottom(15.0), small);
    let used = (headline_width + 1.0).min(area.size().x);
    let mut line = if end == Align::Left { area.cut_left(used) } else { area.cut_right(used) };
    let places = [line.cut_left(before).at(0.35, 0.5), line.cut_right(after).at(0.65, 0.5)];
    for (team, place) in text.markers.into_iter().zip(places).filter_map(|(team, place)| Some((team?, place))) {
        Livery::Team(team).paint_marker(place, 6.5, painter);
    }
    painter.label(headline, line, large);
    panel
}
