//! The HUD, painted over a match. Whatever a colour says here, a shape or a word says too.

mod advice;
mod announcements;
mod boss_bar;
mod briefing;
mod chat_wheel;
mod crosshair;
mod gauges;
mod hints;
mod input;
mod kill_feed;
mod layout;
mod marks;
mod match_panels;
mod modes;
mod mutator_strip;
mod obstruction;
mod overhead_tags;
mod pin;
pub mod score_columns;
pub mod score_table;
mod sound_cues;
mod spectator_bar;
mod squad;
mod style;
mod threats;
mod tutorial;
mod world_markers;

pub use advice::Coaching;
use advice::{Advice, OtherAdvice};
use announcements::Announcements;
use briefing::Briefing;
pub use chat_wheel::ChatWheel;
use crosshair::Crosshair;
use gauges::Gauges;
use glam::Vec2;
pub use input::HudInput;
use kill_feed::KillFeed;
use layout::{banner_centre, hud_area, is_compact, PAUSE_BUTTON_WIDTH};
use marks::MarkPins;
use match_panels::MatchPanels;
pub use modes::{mode_goal, mode_primer, team_name, ModePrimer};
use mutator_strip::MutatorStrip;
pub use obstruction::Obstruction;
use overhead_tags::OverheadTags;
use score_table::ScoreTable;
pub use spectator_bar::SpectatorBar;
use threats::ThreatIndicators;
pub use tutorial::skip_button;

use super::paint::palette::DUSK;
use super::paint::{Painter, Rect};
use crate::engine::profile::scope;

/// The height of the kill feed on a phone, which has buttons below it, in dp.
const COMPACT_FEED_HEIGHT: f32 = 60.0;

/// The HUD's state between frames.
pub struct Hud {
    briefing: Briefing,
    crosshair: Crosshair,
    threats: ThreatIndicators,
    tags: OverheadTags,
    panels: MatchPanels,
    mutators: MutatorStrip,
    kill_feed: KillFeed,
    announcements: Announcements,
    advice: Advice,
    marks: MarkPins,
    gauges: Gauges,
    sounds: Vec<&'static str>,
}

impl Hud {
    pub fn new(coaching: Coaching) -> Self {
        Self {
            briefing: Briefing::default(),
            crosshair: Crosshair::default(),
            threats: ThreatIndicators::default(),
            tags: OverheadTags::default(),
            panels: MatchPanels::default(),
            mutators: MutatorStrip::default(),
            kill_feed: KillFeed::default(),
            announcements: Announcements::default(),
            advice: Advice::new(coaching),
            marks: MarkPins::default(),
            sounds: Vec::new(),
            gauges: Gauges::default(),
        }
    }

    /// Advances by the frame's time, and reacts to its events.
    pub fn update(&mut self, input: &HudInput) {
        self.sounds.clear();
        self.briefing.update(input);
        self.crosshair.update(input);
        self.threats.update(input);
        self.tags.update(input);
        self.panels.update(input);
        self.mutators.update(input);
        self.kill_feed.update(input, &mut self.sounds);
        self.announcements.update(input, &mut self.sounds);
        let (has_subtitle, has_briefing) = (self.announcements.has_subtitle(), self.briefing.is_showing());
        self.advice.update(input, OtherAdvice { has_subtitle, has_briefing });
        self.marks.update(input, &mut self.sounds);
        self.gauges.update(input);
    }

    /// The names of the sounds that go with the last update's announcements, marks and chat.
    pub fn sounds(&self) -> &[&'static str] {
        &self.sounds
    }

    /// The [`HudInput::thumb_label`], if it is its turn.
    pub fn thumb_label(&self) -> Option<&'static str> {
        self.advice.thumb_label()
    }

    /// Whether a hit or a coming attack may be marked round the crosshair.
    pub fn is_warning(&self) -> bool {
        self.threats.is_warning()
    }

    /// Paints the HUD. With `show_scoreboard`, the scoreboard replaces the crosshair and the announcements.
    pub fn paint(&self, input: &HudInput, show_scoreboard: bool, painter: &mut Painter) {
        scope!("hud");
        let start = painter.mark();
        crosshair::paint_scope(input.scope_amount, painter);
        self.threats.paint(input, painter);
        self.tags.paint(input, painter);
        world_markers::paint(input, painter);
        squad::paint_arrows(input, painter);
        self.marks.paint(input, painter);
        self.gauges.paint(input, painter);
        let has_briefing = self.briefing.is_showing() && self.advice.allows_briefing();
        let mut area = hud_area(painter);
        let mut top = area.cut_row(if is_compact(painter) { 48.0 } else { 60.0 }, 6.0);
        top.cut_left(PAUSE_BUTTON_WIDTH * f32::from(input.touch));
        if let Some(state) = input.scoreboard.match_state.mode.tutorial() {
            tutorial::paint(state, self.thumb_label().is_none(), input, painter);
        } else {
            // Each element takes its room from what the previous one left, since their sizes differ from language to
            // language.
            let mut middle = Rect { max: top.max.with_y(area.max.y), ..top };
            [middle.min.x, middle.max.x] = self.panels.paint(input, top, painter);
            boss_bar::paint(input, &mut middle, painter);
            self.mutators.paint(input, &mut middle, painter);
            self.advice.paint(input, &mut middle, painter);
            let has_banner = self.announcements.has_banner() || has_briefing;
            if is_compact(painter) {
                area.max.y =
                    if has_banner { banner_centre(painter).y - 38.0 } else { area.min.y + COMPACT_FEED_HEIGHT };
                area.min.y = area.min.y.max(middle.min.y);
                area = obstruction::between_buttons(area, input.obstructions);
            }
            // A phone has no room for the squad beside a banner.
            let has_squad = !(show_scoreboard || (has_banner && is_compact(painter)));
            let squad_height = if has_squad { squad::paint_list(input, area, painter) } else { 0.0 };
            self.kill_feed.paint(input, area, squad_height, painter);
        }
        if show_scoreboard {
            paint_scoreboard(input, painter);
        } else {
            self.crosshair.paint(input, painter);
            // The banner for the player's own death must not be drawn over a briefing that is still fading.
            if has_briefing && !self.announcements.has_banner() {
                self.briefing.paint(input, painter);
            }
            self.announcements.paint(painter);
            SpectatorBar::new(painter).paint(input, painter);
            if painter.accessibility.sound_cues {
                sound_cues::paint(input, painter);
            }
        }
        self.threats.paint_warnings(input, start, painter);
    }
}

fn paint_scoreboard(input: &HudInput, painter: &mut Painter) {
    let table = ScoreTable { scoreboard: input.scoreboard, own_name: input.player_name(input.local_player.player) };
    let panel = Rect::around(
        painter.safe_area().center(),
        Vec2::new(660.0, table.height() + 24.0).min(hud_area(painter).size()),
    );
    painter.rounded(panel, 16.0, DUSK.fade(0.8));
    table.paint(panel.inset(16.0, 12.0), input.strings, painter);
}
