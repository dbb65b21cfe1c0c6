//! The two panels at the top of the HUD: the state of the match, and the player's score.

use super::input::HudInput;
use super::score_table::format_clock;
use super::style::{paint_backing, SMALL};
use crate::game::content::modes::ModeKind;
use crate::game::state::MatchPhase;
use crate::view::draw::easing::ease;
use crate::view::paint::palette::{AMBER, FOAM, MIST};
use crate::view::paint::{Align, Color, Painter, Rect, TextStyle};

/// The match clock is highlighted for its last this many seconds.
const HURRY_SECONDS: u32 = 20;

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
        let (headline, detail, color) = match_text(input);
        let left = paint_panel(top, Align::Left, (&headline, color), &detail, painter);
        let (headline, detail) = self.player_text(input);
        let right = paint_panel(top, Align::Right, (&headline, AMBER), &detail, painter);
        [left.max.x + 8.0, right.min.x - 8.0]
    }

    fn player_text(&self, input: &HudInput) -> (String, String) {
        let (strings, lines, own) = (input.strings, &input.scoreboard.lines, input.local_player.player);
        let score = strings.integer(self.shown_score.round() as u64);
        match (input.scoreboard.match_state.kind, lines.iter().find(|line| line.player != own)) {
            (ModeKind::Survival, _) | (_, None) => (score, strings.get("results-score")),
            (ModeKind::Duel, Some(rival)) => {
                (format!("{score} – {}", rival.state.score), input.message_about("hud-against", rival.player))
            }
            _ => {
                let own_score = input.frame.snapshot.player_state(own).score;
                let place = 1 + lines.iter().filter(|line| line.state.score > own_score).count();
                (score, strings.format("hud-place", &[("place", place.into()), ("count", lines.len().into())]))
            }
        }
    }
}

fn match_text(input: &HudInput) -> (String, String, Color) {
    let (snapshot, strings) = (input.frame.snapshot, input.strings);
    let (match_state, seconds) = (snapshot.match_state, snapshot.match_state.seconds_left(snapshot.tick));
    let wave = |wave: u16| {
        let key = if wave <= match_state.last_wave { "hud-wave-of" } else { "hud-wave" };
        strings.format(key, &[("wave", wave.into()), ("last", match_state.last_wave.into())])
    };
    let goal = match match_state.score_limit {
        Some(limit) => strings.format("hud-first-to", &[("score", limit.into())]),
        None => strings.get("hud-time-left"),
    };
    match (match_state.kind, match_state.phase) {
        (ModeKind::Survival, MatchPhase::Countdown) => (
            wave(match_state.wave.saturating_add(1)),
            strings.format("hud-begins", &[("seconds", seconds.into())]),
            FOAM,
        ),
        (ModeKind::Survival, _) => (
            wave(match_state.wave),
            strings.format("hud-machines-left", &[("count", match_state.machines_left.into())]),
            FOAM,
        ),
        (_, MatchPhase::Playing) => (format_clock(seconds), goal, if seconds <= HURRY_SECONDS { AMBER } else { FOAM }),
        (ModeKind::Duel, _) => (strings.format("hud-round", &[("round", match_state.round.into())]), goal, FOAM),
        (_, MatchPhase::Countdown) => (strings.get("hud-get-ready"), goal, FOAM),
        _ => (strings.get("hud-over"), goal, FOAM),
    }
}

/// Paints a large headline over a small detail at one end of `row`, and returns the panel's area.
fn paint_panel(
    mut row: Rect,
    end: Align,
    (headline, color): (&str, Color),
    detail: &str,
    painter: &mut Painter,
) -> Rect {
    let (detail, small) = (detail.to_uppercase(), SMALL.color(MIST).tabular().align(end));
    let large = TextStyle::new((row.size().y * 0.43).round()).bold().tabular().color(color).align(end);
    let width = (painter.measure(headline, large).max(painter.measure(&detail, small)) + 30.0).clamp(100.0, 220.0);
    let panel = if end == Align::Left { row.cut_left(width) } else { row.cut_right(width) };
    paint_backing(painter, panel);
    let mut area = panel.inset(14.0, panel.size().y * 0.12);
    painter.label(&detail, area.cut_bottom(15.0), small);
    painter.label(headline, area, large);
    panel
}
