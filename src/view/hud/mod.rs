//! The HUD, painted over a match. Whatever a colour says here, a shape or a word says too.

mod announcements;
mod boss_bar;
mod briefing;
mod crosshair;
mod gauges;
mod kill_feed;
mod match_panels;
pub mod score_table;
mod sound_cues;
mod threats;
mod tutorial;
mod world_markers;

use announcements::Announcements;
use crosshair::Crosshair;
use glam::Vec2;
use kill_feed::KillFeed;
use match_panels::MatchPanels;
use threats::ThreatIndicators;
pub use tutorial::skip_button;

use super::audio::HeardSound;
use super::draw::camera::Camera;
use super::entities::EntityViews;
use super::frame::aim::AimState;
use super::frame::own_player::OwnPlayer;
use super::frame::view_frame::ViewFrame;
use super::paint::palette::{DUSK, LAGOON};
use super::paint::{Color, Fill, Painter, Rect, TextStyle};
use super::strings::Strings;
use crate::engine::ecs::BlueprintId;
use crate::engine::profile::scope;
use crate::game::components::PlayerId;
use crate::game::scoreboard::Scoreboard;
use crate::net::session::ChatLine;
use score_table::ScoreTable;

/// The room that the touch controls' pause button takes in the top left corner, in dp.
const PAUSE_BUTTON_WIDTH: f32 = 56.0;
/// The height of the kill feed on a phone, which has buttons below it, in dp.
const COMPACT_FEED_HEIGHT: f32 = 60.0;
const SMALL: TextStyle = TextStyle::new(12.0).bold().tracking(0.08).shadow();
/// The colour of damage and enemies. It is stronger than the menus' `ALARM`, to stand out from coral.
const DANGER: Color = Color::hex(0xff_4a_3c);

/// Everything that the HUD reads in one frame.
pub struct HudInput<'a> {
    /// The match in this frame: its snapshot, events and elapsed time.
    pub frame: &'a ViewFrame<'a>,
    pub local_player: &'a OwnPlayer<'a>,
    pub camera: &'a Camera,
    /// The animated models of the entities in view.
    pub entities: &'a EntityViews,
    /// What the crosshair is on or near.
    pub aim: AimState,
    /// How far a weapon's scope is raised, from 0 to 1.
    pub scope_amount: f32,
    /// Every player's name and statistics.
    pub scoreboard: &'a Scoreboard,
    /// The room's chat, oldest first.
    pub chat: &'a [ChatLine],
    /// The recent sounds, for visual sound cues.
    pub heard: &'a [HeardSound],
    /// Whether the touch controls are in use, so that thumbs cover the lower corners.
    pub touch: bool,
    pub strings: &'a Strings,
}

impl HudInput<'_> {
    /// Projects a world position to the screen, in dp. `None` if it is out of view.
    fn on_screen(&self, point: glam::Vec3, screen: Rect) -> Option<Vec2> {
        self.camera.project_to_screen(screen, point).filter(|&place| screen.contains(place))
    }

    fn player_name(&self, player: PlayerId) -> &str {
        self.scoreboard.lines.iter().find(|line| line.player == player).map_or("", |line| &line.name)
    }

    /// The message called `key`, with `player`'s name filled in.
    fn message_about(&self, key: &str, player: PlayerId) -> String {
        self.strings.format(key, &[("name", self.player_name(player).into())])
    }

    /// The message called `key`, worded for the keyboard or for touch.
    fn instruction(&self, key: &str) -> String {
        self.strings.format(key, &[("controls", if self.touch { "touch" } else { "keys" }.into())])
    }

    /// Whether the player's diver moves too fast to be creeping.
    fn is_noisy(&self) -> bool {
        self.local_player.diver.is_some_and(|diver| self.frame.rules.is_noisy(&diver.body))
    }

    fn blueprint_title(&self, blueprint: BlueprintId) -> String {
        self.frame
            .content
            .blueprints
            .get(blueprint)
            .map(|blueprint| self.strings.title(&blueprint.name))
            .unwrap_or_default()
    }
}

/// The HUD's state between frames.
pub struct Hud {
    briefing: briefing::Briefing,
    crosshair: Crosshair,
    threats: ThreatIndicators,
    panels: MatchPanels,
    kill_feed: KillFeed,
    announcements: Announcements,
    gauges: gauges::Gauges,
}

impl Hud {
    /// `show_hints` adds hints for a player who is new to the game.
    pub fn new(show_hints: bool) -> Self {
        Self {
            briefing: Default::default(),
            crosshair: Crosshair::default(),
            threats: ThreatIndicators::default(),
            panels: MatchPanels::default(),
            kill_feed: KillFeed::default(),
            announcements: Announcements::new(show_hints),
            gauges: gauges::Gauges::default(),
        }
    }

    /// Advances by the frame's time, and reacts to its events.
    pub fn update(&mut self, input: &HudInput) {
        self.briefing.update(input);
        self.crosshair.update(input);
        self.threats.update(input);
        self.panels.update(input);
        self.kill_feed.update(input);
        self.announcements.update(input);
        self.gauges.update(input);
    }

    /// Paints the HUD. With `show_scoreboard`, the scoreboard replaces the crosshair and the announcements.
    pub fn paint(&self, input: &HudInput, show_scoreboard: bool, painter: &mut Painter) {
        scope!("hud");
        crosshair::paint_scope(input.scope_amount, painter);
        self.threats.paint(input, painter);
        world_markers::paint(input, painter);
        self.gauges.paint(input, painter);
        let mut area = hud_area(painter);
        let mut top = area.cut_row(if is_compact(painter) { 48.0 } else { 60.0 }, 6.0);
        top.cut_left(PAUSE_BUTTON_WIDTH * f32::from(input.touch));
        if let Some(task) = input.scoreboard.match_state.task {
            tutorial::paint(task, input, painter);
        } else {
            // Each element takes its room from what the previous one left, since their sizes differ from language to
            // language.
            let mut middle = Rect { max: top.max.with_y(area.max.y), ..top };
            [middle.min.x, middle.max.x] = self.panels.paint(input, top, painter);
            boss_bar::paint(input, &mut middle, painter);
            self.announcements.paint_hint(input, &mut middle, painter);
            if is_compact(painter) {
                let has_banner = self.announcements.has_banner() || self.briefing.is_showing();
                area.max.y =
                    if has_banner { banner_centre(painter).y - 38.0 } else { area.min.y + COMPACT_FEED_HEIGHT };
                area.min.y = area.min.y.max(middle.min.y);
            }
            self.kill_feed.paint(input, area, painter);
        }
        if show_scoreboard {
            paint_scoreboard(input, painter);
        } else {
            self.crosshair.paint(input, painter);
            // The banner for the player's own death must not be drawn over a briefing that is still fading.
            if !self.announcements.has_banner() {
                self.briefing.paint(input, painter);
            }
            self.announcements.paint(painter);
            if painter.accessibility.sound_cues {
                sound_cues::paint(input, painter);
            }
        }
    }
}

/// Whether the screen is as short as a phone's.
fn is_compact(painter: &Painter) -> bool {
    painter.screen().size().y < 500.0
}

/// The safe area less a margin. HUD elements are anchored to its corners.
fn hud_area(painter: &Painter) -> Rect {
    painter.safe_area().grow(if is_compact(painter) { -8.0 } else { -24.0 })
}

/// At most `width` of `room`, as near to the middle of the screen as it can be.
fn centred(room: Rect, width: f32, painter: &Painter) -> Rect {
    let width = width.min(room.size().x);
    let left = (painter.screen().center().x - width / 2.0).min(room.max.x - width).max(room.min.x);
    Rect::new(room.min.with_x(left), room.size().with_x(width))
}

/// The screen position of a banner or a briefing.
fn banner_centre(painter: &Painter) -> Vec2 {
    painter.screen().at(0.5, if is_compact(painter) { 0.355 } else { 0.32 })
}

/// Paints a strip that fades out at both ends.
fn paint_band(mut band: Rect, color: Color, painter: &mut Painter) {
    let end = band.size().x * 0.22;
    let (left, right) = (band.cut_left(end), band.cut_right(end));
    painter.rect(left, Fill::horizontal(left, color.fade(0.0), color));
    painter.rect(band, color);
    painter.rect(right, Fill::horizontal(right, color, color.fade(0.0)));
}

fn paint_scoreboard(input: &HudInput, painter: &mut Painter) {
    let table = ScoreTable { board: input.scoreboard, own_name: input.player_name(input.local_player.player) };
    let panel = Rect::around(
        painter.safe_area().center(),
        Vec2::new(660.0, table.height() + 24.0).min(hud_area(painter).size()),
    );
    painter.rounded(panel, 16.0, DUSK.fade(0.8));
    table.paint(panel.inset(16.0, 12.0), input.strings, painter);
}

/// Paints a dark panel, so that what is painted on it is readable over bright sand.
fn paint_backing(painter: &mut Painter, area: Rect) {
    painter.rounded(area, 12.0, Fill::vertical(area, DUSK.fade(0.66), DUSK.fade(0.78)));
    painter.outline(area, 12.0, 1.0, Fill::vertical(area, LAGOON.fade(0.35), LAGOON.fade(0.08)));
}

/// Paints a line with a dark edge, which shows on any background.
fn outlined_line(painter: &mut Painter, points: &[Vec2], width: f32, color: Color, opacity: f32) {
    painter.polyline(points, width + 2.5, DUSK.fade(0.8 * opacity));
    painter.polyline(points, width, color.fade(opacity));
}

/// Paints an arc with a dark edge, which shows on any background.
fn outlined_arc(
    painter: &mut Painter,
    middle: Vec2,
    radius: f32,
    (start, sweep): (f32, f32),
    width: f32,
    color: Color,
) {
    painter.arc(middle, radius, start, sweep, width + 2.0, DUSK.fade(0.45));
    painter.arc(middle, radius, start, sweep, width, color);
}
